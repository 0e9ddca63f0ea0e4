// On every page of a packet: has the worker save it, and says how that stands.
(() => {
  const RETRY_MS = 20_000;
  const CHECK_MS = 120_000;
  const parts = document.getElementById("offline-parts");
  const { code, audience, worker } = parts.dataset;
  const number = Number(parts.dataset.number);
  const newestWhenMade = Number(parts.dataset.newest);
  const isPinned = /^\/p\/[^/]+\/v\d+\//.test(location.pathname);
  const part = (name) => parts.content.querySelector(`[data-part="${name}"]`).cloneNode(true);
  const chip = part("chip");
  const notices = part("notices");
  const seenKey = `packet-seen:${code}`;
  let state = "unknown";
  let newest = newestWhenMade;
  let takesFeedback;
  let timer;
  let installer;

  function showState(next = state) {
    state = document.documentElement.dataset.offline = next;
    for (const each of document.querySelectorAll("[data-when-offline]")) {
      each.hidden = !each.dataset.whenOffline.split(" ").includes(state);
    }
    for (const button of document.querySelectorAll("[data-install]")) button.hidden = !installer;
    for (const link of document.querySelectorAll("[data-feedback]")) link.hidden = !(takesFeedback ?? !link.hidden);
  }

  /** Shows one notice or none. Saying the same again would have a screen reader repeat it. */
  function announce(name, about) {
    if (notices.dataset.saying === `${name} ${about}`) return;
    notices.dataset.saying = `${name} ${about}`;
    notices.replaceChildren(...(name ? [part(name)] : []));
    for (const slot of notices.querySelectorAll("[data-number]")) slot.textContent = about;
    const seen = Number(localStorage.getItem(seenKey));
    const since = seen < about - 1 ? `?since=${seen}` : "";
    for (const link of notices.querySelectorAll("[data-path]")) link.href = `/p/${code}/v${about}/${link.dataset.path}${since}`;
  }

  function showNews() {
    const seen = Number(localStorage.getItem(seenKey));
    if (!seen || (seen < number && location.pathname.endsWith("/whats-new/"))) {
      localStorage.setItem(seenKey, number);
    }
    if (state === "gone") announce("gone");
    else if (newest > newestWhenMade) announce("newer", newest);
    // The newer version may have been saved before the reader noticed that there was one.
    else if (Number(localStorage.getItem(seenKey)) < number && newest === number) announce("updated", number);
    else announce(null);
  }

  function hear({ data }) {
    const { activity, isSaved } = data;
    newest = data.newest;
    takesFeedback = data.takesFeedback ?? takesFeedback;
    const unsaved = { checking: state === "unsaved" ? state : "saving", saving: "saving", full: "full", gone: "gone" };
    showState(isSaved ? "saved" : (unsaved[activity] ?? "unsaved"));
    showNews();
    clearTimeout(timer);
    if (activity !== "gone") timer = setTimeout(look, activity === "done" ? CHECK_MS : RETRY_MS);
  }

  async function look() {
    if (state === "gone" || (document.hidden && state === "saved")) return;
    // Not awaited: on a connection that hangs, registering can wait behind an update.
    navigator.serviceWorker.register(worker, { scope: "/p/" }).catch(() => {
      if (navigator.serviceWorker.controller) return;
      showState("unsaved");
      timer = setTimeout(look, RETRY_MS);
    });
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = hear;
    const { active } = await navigator.serviceWorker.ready;
    active.postMessage({ code, number, audience, isPinned, newest: newestWhenMade }, [port2]);
  }

  document.querySelector(".masthead").append(chip);
  document.querySelector(".masthead").after(notices);
  document.addEventListener("htmx:afterSwap", () => showState());
  document.addEventListener("htmx:historyRestore", () => showState());
  document.addEventListener("htmx:beforeRequest", (event) => {
    if (isPinned || newest === number || event.detail.target.id !== "page") return;
    // The newer version may answer, and its text mustn't stand under this one's number.
    event.preventDefault();
    location.assign(event.detail.pathInfo.finalRequestPath);
  });
  document.addEventListener("click", ({ target }) => {
    if (target.closest("[data-install]")) {
      installer.prompt();
      installer = null;
      showState();
    } else if (target.closest("[data-seen]")) {
      localStorage.setItem(seenKey, number);
      announce(null);
    }
  });
  addEventListener("beforeinstallprompt", (event) => {
    // The browser's own banner would cover the rule that they came to read.
    event.preventDefault();
    installer = event;
    showState();
  });

  if (!isSecureContext) return showState("insecure");
  if (!navigator.serviceWorker) return showState("unsupported");
  for (const event of ["load", "online"]) addEventListener(event, look);
  document.addEventListener("visibilitychange", () => document.hidden || look());
})();
