// On an event's page: remembers what has been ticked, and offers the phone's own way to share.
(() => {
  // Ticks are kept by their wording, so they outlast a new version that reorders the list.
  const keyOf = (list) => `packet-ticks:${list.dataset.ticks}`;

  function restore() {
    for (const button of document.querySelectorAll("[data-share]")) button.hidden = !navigator.share;
    for (const list of document.querySelectorAll("[data-ticks]")) {
      try {
        const ticked = JSON.parse(localStorage.getItem(keyOf(list))) ?? [];
        for (const box of list.querySelectorAll("input")) box.checked = ticked.includes(box.value);
      } catch {
        // With storage blocked, ticks last as long as the page.
      }
    }
  }

  document.addEventListener("change", ({ target }) => {
    const list = target.closest("[data-ticks]");
    if (!list) return;
    const ticked = [...list.querySelectorAll(":checked")].map((box) => box.value);
    try {
      localStorage.setItem(keyOf(list), JSON.stringify(ticked));
    } catch {
      // As above.
    }
  });
  document.addEventListener("click", ({ target }) => {
    const text = target.closest("[data-share]")?.dataset.share;
    // Closing the share sheet is a rejection, and no fault.
    if (text) navigator.share({ text }).catch(() => {});
  });
  for (const event of ["DOMContentLoaded", "htmx:historyRestore"]) document.addEventListener(event, restore);
})();
