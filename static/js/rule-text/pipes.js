// Finds and writes pipe tables, as rules/text/structure/tables.py does.
window.ruleText.pipes = (() => {
  function splitRow(line) {
    const cells = line.trim().split(/(?<!\\)\|/);
    if (cells.length > 1 && !cells[0]) cells.shift();
    if (cells.length > 1 && !cells.at(-1)) cells.pop();
    return cells.map((cell) => cell.trim().replaceAll("\\|", "|"));
  }

  const isDelimiter = (line = "") => line.includes("|") && splitRow(line).every((cell) => /^:?-+:?$/.test(cell));

  // Rows of equal width, header first. A table with no header gets an empty one.
  function parse(lines) {
    const rows = (isDelimiter(lines[1]) ? [lines[0], ...lines.slice(2)] : ["", ...lines]).map(splitRow);
    const width = Math.max(...rows.map((row) => row.length));
    return rows.map((row) => Array.from({ length: width }, (_, column) => row[column] ?? ""));
  }

  // `box` is the "> " before each line of a table in an example box.
  function linesOf(text) {
    return [...text.matchAll(/^((?: *>)+ ?)?(.*)$/gm)].map((match) => ({
      box: match[1] ?? "",
      text: match[2],
      start: match.index,
      end: match.index + match[0].length,
    }));
  }

  function find(text) {
    const lines = text.includes("|") ? linesOf(text) : [];
    const tables = [];
    let fence = null;
    for (let at = 0; at < lines.length; at++) {
      const { box, start, text: raw } = lines[at];
      const line = raw.trim();
      if (fence) {
        if (line.startsWith(fence)) fence = null;
        continue;
      }
      fence = line.match(/^(`{3,}(?=[^`]*$)|~{3,})/)?.[0];
      if (fence || !(line.startsWith("|") || (line.includes("|") && isDelimiter(lines[at + 1]?.text)))) continue;
      const own = [line];
      while (lines[at + 1]?.text.includes("|") && !lines[at + 1].box === !box) own.push(lines[++at].text);
      tables.push({ box, start, end: lines[at].end, rows: parse(own) });
    }
    return tables;
  }

  function format({ box, rows: [header, ...body] }) {
    const line = (cells) => `${box}| ${cells.map((cell) => cell.trim().replaceAll("|", "\\|")).join(" | ")} |`;
    return [header, header.map(() => "---"), ...body].map(line).join("\n");
  }

  return { find, format };
})();
