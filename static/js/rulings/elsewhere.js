// For an organiser's browser, on every page but the ruling form. reader.js loads it, after the outbox.
(() => {
  const banner = Object.assign(document.createElement("p"), { className: "message", role: "status", hidden: true });

  function showWaiting() {
    const [first] = Outbox.waiting();
    banner.hidden = !first;
    if (!first) return;
    const link = Object.assign(document.createElement("a"), { href: first.url, textContent: first.words.open });
    banner.className = "message";
    banner.replaceChildren(`${first.words.unsent} `, link);
  }

  function showSent({ detail }) {
    if (Outbox.waiting().length) return;
    Object.assign(banner, { className: "message message--success", textContent: detail.message, hidden: false });
  }

  /** So that the form opens with no signal even if it has never been visited: see offline/form.js. */
  async function keepForm(url, worker) {
    if (!navigator.serviceWorker || (await caches.match(url))) return;
    const response = await fetch(url, { redirect: "error" });
    if (response.status >= 500) return;
    if (!response.ok) return localStorage.removeItem(`keep:rulings:editor:${url}`);
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    const used = page.querySelectorAll("script[src], link[rel=stylesheet], link[rel=icon]");
    const files = [...used].map((each) => each.getAttribute("src") ?? each.getAttribute("href"));
    const registration = await navigator.serviceWorker.register(worker, { scope: url });
    const keeper = registration.active ?? registration.waiting ?? registration.installing;
    keeper.postMessage(files, [new MessageChannel().port2]);
  }

  function offerLink() {
    const offer = document.querySelector("[data-add-ruling]");
    if (!offer) return;
    const key = `keep:rulings:editor:${offer.dataset.addRuling}`;
    if (!offer.hidden) localStorage.setItem(key, JSON.stringify({ at: Date.now() }));
    offer.hidden = !localStorage.getItem(key);
    if (!offer.hidden) keepForm(offer.dataset.addRuling, offer.dataset.worker).catch(() => {});
  }

  // The form names this script only so that it is kept for no signal.
  if (document.getElementById("ruling-form")) return;
  offerLink();
  document.addEventListener("htmx:afterSwap", offerLink);
  document.querySelector(".masthead").after(banner);
  showWaiting();
  document.addEventListener("outbox:changed", showWaiting);
  document.addEventListener("outbox:sent", showSent);
  document.addEventListener("submit", (event) => {
    const [first] = Outbox.waiting();
    const isSigningOut = new URL(event.target.getAttribute("action") ?? "", location).pathname === "/accounts/logout/";
    if (first && isSigningOut && !confirm(first.words.signingOut)) event.preventDefault();
  });
})();
