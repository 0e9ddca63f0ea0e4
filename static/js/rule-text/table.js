// The toolbar's table editor. Each keystroke is written to the text, so previews follow it and a
// reload loses nothing.
(() => {
  const { tools, pipes, copyOf, replace, insertBlock, openDialog } = window.ruleText;
  const blanks = (length) => Array(length).fill("");

  // Each alters the rows (the header is row 0), and returns the row and column to focus.
  const STEPS = {
    addRow(rows, at = rows.length) {
      rows.splice(at, 0, blanks(rows[0].length));
      return [at, 0];
    },
    removeRow(rows, at) {
      rows.splice(at, 1);
      return [Math.min(at, rows.length - 1), 0];
    },
    addColumn(rows) {
      for (const row of rows) row.push("");
      return [0, rows[0].length - 1];
    },
    removeColumn(rows, at) {
      for (const row of rows) row.splice(at, 1);
      return [0, Math.max(at - 1, 0)];
    },
  };

  class Editor {
    constructor(field, table) {
      this.field = field;
      this.table = table ?? { box: "", rows: [blanks(2), blanks(2), blanks(2)] };
      this.original = field.value;
      this.dialog = openDialog("table-dialog");
      this.dialog.addEventListener("input", ({ target }) => this.type(target));
      this.dialog.addEventListener("click", ({ target }) => this.press(target));
      this.draw();
      // Over a table that has to be read first, a phone's keyboard would only be in the way.
      this.dialog.querySelector(table ? "h2" : "input").focus();
    }

    type({ dataset: { row, column }, value }) {
      this.table.rows[row][column] = value;
      if (row === "0") this.nameColumn(Number(column));
      this.write();
    }

    press({ dataset }) {
      if ("revert" in dataset) replace(this.field, this.original, 0, this.field.value.length);
      if (!dataset.do) return;
      const [row, column] = STEPS[dataset.do](this.table.rows, dataset.at && Number(dataset.at));
      this.draw();
      this.write();
      this.dialog.querySelector(`[data-row="${row}"][data-column="${column}"]`).focus();
    }

    write() {
      const { field, table } = this;
      const text = pipes.format(table);
      if (table.start === undefined) table.start = insertBlock(field, text);
      else replace(field, text, table.start, table.end);
      table.end = table.start + text.length;
    }

    draw() {
      const [header, ...body] = this.table.rows;
      this.dialog.querySelector("[data-headings]").replaceChildren(...header.map((_, at) => this.heading(at)));
      this.dialog.querySelector("[data-rows]").replaceChildren(...body.map((_, at) => this.row(at + 1)));
      header.forEach((_, column) => this.nameColumn(column));
    }

    heading(column) {
      const heading = this.cell("table-heading", 0, column);
      const remove = heading.querySelector("button");
      heading.querySelector("span").textContent = this.columnNumber(column);
      number(remove, column, column + 1);
      remove.disabled = this.table.rows[0].length === 1;
      return heading;
    }

    row(at) {
      const row = copyOf("table-row");
      const legend = row.querySelector("legend");
      legend.textContent = legend.textContent.replace("#", at);
      row.querySelector(".cells").append(...this.table.rows[at].map((_, column) => this.cell("table-cell", at, column)));
      for (const button of row.querySelectorAll("button")) number(button, at, at);
      return row;
    }

    cell(template, row, column) {
      const cell = copyOf(template);
      const input = cell.querySelector("input");
      input.value = this.table.rows[row][column];
      Object.assign(input.dataset, { row, column });
      return cell;
    }

    columnNumber(column) {
      return this.dialog.dataset.column.replace("#", column + 1);
    }

    nameColumn(column) {
      const name = plain(this.table.rows[0][column]) || this.columnNumber(column);
      for (const input of this.dialog.querySelectorAll(`[data-rows] [data-column="${column}"]`)) {
        input.previousElementSibling.textContent = name;
      }
    }
  }

  const plain = (cell) => cell.replaceAll("<br>", " ").replace(/[*_`]/g, "").trim();

  function number(button, at, shown) {
    button.dataset.at = at;
    button.setAttribute("aria-label", button.getAttribute("aria-label").replace("#", shown));
  }

  // Buttons are reused, so that focus can go back to the one that opened the editor.
  function refresh(field, toolbar) {
    const tables = pipes.find(field.value);
    const buttons = [...toolbar.querySelectorAll("[data-table]")];
    for (const spare of buttons.slice(tables.length)) spare.remove();
    tables.forEach(({ rows }, at) => {
      const button = buttons[at] ?? toolbar.appendChild(copyOf("edit-table"));
      button.dataset.table = at;
      button.querySelector("small").textContent = (rows.find((row) => row.some(Boolean)) ?? []).map(plain).join(" · ");
    });
  }

  tools.set("table", {
    refresh,
    isNeeded: (field) => pipes.find(field.value).length > 0,
    open: (field, button) => new Editor(field, pipes.find(field.value)[button.dataset.table]),
  });
})();
