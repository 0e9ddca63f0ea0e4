// The toolbar's icon tool. The game is named by the nearest `data-game`, or else by the page's URL.
(() => {
  const { tools, replace, openDialog } = window.ruleText;

  const gameOf = (field) =>
    field.closest("[data-game]")?.dataset.game ?? location.pathname.match(/^\/games\/([^/]+)\//)?.[1];

  async function load(dialog, game) {
    const choices = dialog.querySelector(".icon-choices");
    try {
      const response = await fetch(dialog.dataset.url.replace("/-/", `/${game}/`), { redirect: "error" });
      if (!response.ok) throw new Error(response.statusText);
      choices.innerHTML = await response.text();
    } catch {
      choices.textContent = dialog.dataset.unreachable;
    }
  }

  function open(field) {
    const dialog = openDialog("icon-dialog");
    const reload = () => document.hidden || load(dialog, gameOf(field));
    reload();
    // They may be back from adding an icon in another tab.
    document.addEventListener("visibilitychange", reload);
    dialog.addEventListener("close", () => document.removeEventListener("visibilitychange", reload));
    dialog.addEventListener("click", ({ target }) => {
      const choice = target.closest("button[value]");
      if (!choice) return;
      dialog.close();
      field.focus();
      replace(field, choice.value, field.selectionStart, field.selectionEnd);
    });
  }

  function refresh(field, toolbar) {
    toolbar.querySelector("[data-tool=icon]").hidden = !gameOf(field);
  }

  tools.set("icon", { open, refresh });
})();
