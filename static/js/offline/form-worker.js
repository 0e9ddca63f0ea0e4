// Lets one signed-in page, such as the ruling form, open with no signal. Its scope is that page.
// The network answers first, because the page may have news of what was just sent.
(() => {
  const NETWORK_WAIT_MS = 3000;
  const GONE = [403, 404, 410, 451];
  const page = new URL(registration.scope).pathname;
  const cacheName = `errata/members/form${page}`;

  async function openPage(request) {
    const saved = await caches.match(page, { cacheName });
    if (!saved) return fetch(request);
    const reply = fetch(request).then(async (response) => {
      if (GONE.includes(response.status)) await caches.delete(cacheName);
      return response.status < 500 ? response : saved;
    });
    const giveUp = new Promise((resolve) => setTimeout(resolve, NETWORK_WAIT_MS, saved));
    return Promise.race([reply, giveUp]).catch(() => saved);
  }

  /** Fetched afresh: the page as it was shown may hold a message, or a refused form. */
  async function keep(files) {
    const cache = await caches.open(cacheName);
    const fresh = await Saving.need(page);
    await Saving.keepFiles(cache, files);
    await cache.put(page, fresh);
  }

  addEventListener("install", () => skipWaiting());
  addEventListener("activate", (event) => event.waitUntil(clients.claim()));
  addEventListener("message", (event) => {
    event.waitUntil(keep(event.data).then(() => event.ports[0].postMessage("kept"), () => {}));
  });
  addEventListener("fetch", (event) => {
    const { request } = event;
    const { pathname } = new URL(request.url);
    if (request.method !== "GET") return;
    if (request.mode === "navigate" && pathname === page) {
      event.respondWith(openPage(request));
    } else if (pathname.startsWith("/static/")) {
      event.respondWith(caches.match(pathname, { cacheName }).then((saved) => saved ?? fetch(request)));
    }
  });
})();
