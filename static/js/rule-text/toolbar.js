// Gives a textarea marked `data-rule-text` a toolbar once it is in use. Each script beside this one
// adds a tool. Events are caught at the document, so fields that are added later need no setting up.
// Words and markup are in templates/pictures/tools.html.
window.ruleText ??= (() => {
  const FIELD = "textarea[data-rule-text]";
  const tools = new Map();

  const copyOf = (id) => document.importNode(document.getElementById(id).content.firstElementChild, true);
  const toolbarOf = (field) => (field.nextElementSibling?.matches(".text-tools") ? field.nextElementSibling : null);

  function refresh(field) {
    const isWanted = field === document.activeElement || [...tools.values()].some((tool) => tool.isNeeded?.(field));
    if (!toolbarOf(field) && isWanted) field.after(copyOf("text-tools"));
    const toolbar = toolbarOf(field);
    if (toolbar) for (const tool of tools.values()) tool.refresh?.(field, toolbar);
  }

  function replace(field, text, start, end) {
    field.setRangeText(text, start, end, "end");
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }

  // Puts text after the block that the caret is in, so as never to cut a sentence or a table in two.
  // Returns where it starts.
  function insertBlock(field, text) {
    const { value, selectionEnd: caret } = field;
    const opensBlock = /(^|\n\n)$/.test(value.slice(Math.max(caret - 2, 0), caret));
    const gap = value.indexOf("\n\n", Math.max(caret - 1, 0));
    const at = opensBlock ? caret : gap < 0 ? value.length : gap;
    const before = at ? "\n\n".slice(value.slice(Math.max(at - 2, 0), at).match(/\n*$/)[0].length) : "";
    const after = "\n\n".slice(value.slice(at, at + 2).match(/^\n*/)[0].length);
    replace(field, before + text + after, at, at);
    return at + before.length;
  }

  // A dialog stands outside the form, so that its fields are neither sent nor kept with the text.
  function openDialog(id) {
    const dialog = document.body.appendChild(copyOf(id));
    dialog.addEventListener("click", ({ target }) => target.closest("[data-dismiss]") && dialog.close());
    dialog.addEventListener("close", () => dialog.remove());
    dialog.showModal();
    return dialog;
  }

  for (const type of ["focusin", "input"]) {
    document.addEventListener(type, ({ target }) => target.matches?.(FIELD) && refresh(target));
  }
  for (const type of ["DOMContentLoaded", "keep:restored", "htmx:afterSettle"]) {
    document.addEventListener(type, () => document.querySelectorAll(FIELD).forEach(refresh));
  }
  document.addEventListener("click", ({ target }) => {
    const button = target.closest(".text-tools [data-tool]");
    if (button) tools.get(button.dataset.tool).open(button.parentElement.previousElementSibling, button);
  });

  return { tools, copyOf, replace, insertBlock, openDialog };
})();
