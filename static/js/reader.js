// Makes reading quicker: panels that load when opened, and a page that keeps its place.
// Every link and form works without it.
(() => {
  const wide = matchMedia("(min-width: 72rem)");
  const byId = (id) => document.getElementById(id);
  const isSheetOpen = () => document.body.classList.contains("switches-open");
  const opened = new Map();

  function load(target, url) {
    if (!target || !url || target.dataset.url === url) return;
    target.dataset.url = url;
    htmx.ajax("GET", url, { source: target, target, select: "#panel-content", swap: "innerHTML show:none ignoreTitle:true" });
  }

  function loadPanels() {
    const outline = document.querySelector("[data-outline]");
    if (wide.matches) load(byId("outline-panel"), outline?.dataset.outline);
    if (wide.matches || isSheetOpen()) {
      load(document.querySelector("#switches-panel > div"), byId("open-switches")?.getAttribute("href"));
    }
  }

  function showSwitches(isOpen) {
    document.body.classList.toggle("switches-open", isOpen);
    loadPanels();
    byId(isOpen ? "switches-panel" : "open-switches").focus({ preventScroll: true });
  }

  /** Moves the keyboard's place to anything, a control or not, and leaves the tab order as it was. */
  function focusOn(element, options) {
    if (element.tabIndex < 0 && !element.hasAttribute("tabindex")) {
      element.tabIndex = -1;
      element.addEventListener("blur", () => element.removeAttribute("tabindex"), { once: true });
    }
    element.focus(options);
  }

  function openTarget() {
    const target = location.hash && byId(decodeURIComponent(location.hash.slice(1)));
    if (target instanceof HTMLDetailsElement) target.open = true;
  }

  // The other half of keep.js: a save ends on any page, with a message that says so.
  function forgetKeptForms() {
    const sent = sessionStorage.getItem("keep-sent");
    if (sent && document.querySelector(".message--success")) localStorage.removeItem(sent);
    sessionStorage.removeItem("keep-sent");
    if (!document.querySelector(".message.signed-out")) return;
    for (const key of Object.keys(localStorage)) if (key.startsWith("keep:")) localStorage.removeItem(key);
  }

  // See offline/shelf.js. Browsers have no `caches` on plain HTTP.
  async function forgetMembersCopies() {
    if (!globalThis.caches || !document.querySelector(".message.signed-out")) return;
    for (const name of await caches.keys()) if (name.startsWith("errata/members/")) caches.delete(name);
  }

  // Only an organiser's browser pays for these: they send a waiting ruling from any page.
  function loadRulingScripts() {
    const isOrganiser = document.querySelector("[data-add-ruling]:not([hidden])") || Object.keys(localStorage).some((key) => key.startsWith("keep:rulings:"));
    if (!isOrganiser || globalThis.Outbox) return;
    for (const src of document.querySelector("script[data-rulings]")?.dataset.rulings.split(" ") ?? []) {
      document.head.append(Object.assign(document.createElement("script"), { src, async: false }));
    }
  }

  // A comment is on one paragraph, so a longer selection is cut at the end of its first.
  function selectedWords() {
    const selection = getSelection();
    if (selection.isCollapsed) return null;
    const range = selection.getRangeAt(0).cloneRange();
    const start = range.startContainer instanceof Element ? range.startContainer : range.startContainer.parentElement;
    const paragraph = start.closest(".block") ?? start.closest(".text > *, .instruction");
    const subject = paragraph?.closest("[data-discuss]");
    if (!subject || start.closest(".mark, .problem, .governor")) return null;
    if (!paragraph.contains(range.endContainer)) range.setEnd(paragraph, paragraph.childNodes.length);
    const words = range.toString().trim().slice(0, 400);
    range.collapse(true);
    range.setStart(paragraph, 0);
    const url = new URL(subject.dataset.discuss, location.href);
    url.pathname += "discussion/new/";
    url.searchParams.set("words", words);
    url.searchParams.set("before", range.toString().slice(-40));
    url.searchParams.set("block", paragraph.id.match(/-p(\d+)$/)?.[1] ?? "");
    return words ? url : null;
  }

  // Touching the button clears the selection before the tap lands, so it lingers for a moment.
  let lingering;
  document.addEventListener("selectionchange", () => {
    const button = byId("comment-on-selection");
    if (!button) return;
    const url = selectedWords();
    clearTimeout(lingering);
    if (url) Object.assign(button, { href: url, hidden: false });
    else lingering = setTimeout(() => (button.hidden = true), 600);
  });

  document.addEventListener("click", (event) => {
    if (event.target.closest("#open-switches") && byId("switches-panel")) {
      event.preventDefault();
      showSwitches(!isSheetOpen());
    } else if (event.target.closest("#switches-panel [data-close]")) {
      showSwitches(false);
    } else if (event.target.closest("[data-print]")) {
      print();
    } else if (event.target.closest(".skip")) {
      // `#main` would outlast a form's redirect, and scroll past the message that follows it.
      event.preventDefault();
      focusOn(byId("main"));
    }
  });
  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape" && isSheetOpen()) showSwitches(false);
  });

  // htmx gives the focus back to a control with the same id. Any other hands it to what came before.
  let heirs = [];
  document.addEventListener("htmx:beforeSwap", ({ detail: { target } }) => {
    const focused = target.querySelector(":focus-visible");
    if (!focused) return;
    const isBefore = (each) => focused.compareDocumentPosition(each) & Node.DOCUMENT_POSITION_PRECEDING;
    // A field would bring up a phone's keyboard.
    heirs = [target, ...target.querySelectorAll("[id]:not(input, textarea)")].filter(isBefore).map(({ id }) => id);
  });
  document.addEventListener("htmx:afterSettle", () => {
    const heir = heirs.splice(0).map(byId).findLast((each) => each?.getClientRects().length);
    if (heir && document.activeElement === document.body) focusOn(heir);
  });

  // A swap brings back fresh <details>, so remember which ones the reader had opened.
  document.addEventListener("toggle", ({ target }) => target.id && opened.set(target.id, target.open), true);
  document.addEventListener("htmx:afterSwap", ({ target }) => {
    for (const details of target.querySelectorAll("details[id]")) {
      details.open = opened.get(details.id) ?? details.open;
    }
    if (target.id === "outline-panel") {
      const current = target.querySelector("[aria-current]");
      if (current) target.scrollTop = current.offsetTop - target.clientHeight / 3;
    }
    byId("trouble").hidden = true;
    loadPanels();
  });
  document.addEventListener("htmx:historyRestore", loadPanels);
  const noSignal = byId("trouble")?.textContent;
  for (const failure of ["htmx:sendError", "htmx:timeout", "htmx:responseError"]) {
    document.addEventListener(failure, ({ target, detail: { xhr } }) => {
      delete target.dataset?.url;
      const saysWhy = xhr?.status === 503 && xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
      byId("trouble").textContent = saysWhy ? xhr.responseText : noSignal;
      byId("trouble").hidden = false;
    });
  }

  wide.addEventListener("change", loadPanels);
  addEventListener("hashchange", openTarget);
  addEventListener("DOMContentLoaded", () => {
    loadPanels();
    openTarget();
    forgetMembersCopies();
    forgetKeptForms();
    loadRulingScripts();
  });
})();
