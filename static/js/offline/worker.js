// The service worker of every packet, with the scope /p/. A saved copy answers before the network.
(() => {
  const PACKET_URL = /^\/p\/([^/]+)(?:\/v([1-9]\d*))?(?:\/(.*))?$/s;
  const NETWORK_WAIT_MS = 4000;
  const SWEEP_EVERY_MS = 10 * 60_000;
  const lastSweeps = new Map();

  function parse(request, url) {
    const [, typed, number, path = ""] = decodeURIComponent(url.pathname).match(PACKET_URL);
    const code = typed.replace(/[\s-]/g, "").toUpperCase();
    return {
      code,
      number: Number(number ?? 0),
      root: number ? `p/${code}/v${number}` : `p/${code}`,
      path,
      query: url.searchParams,
      isFragment: request.headers.has("HX-Request") && !request.headers.has("HX-History-Restore-Request"),
      target: request.headers.get("HX-Target"),
    };
  }

  async function packetPage(request, url) {
    const asked = parse(request, url);
    const shelf = await Shelf.of(asked.code);
    const saved = shelf.copy(asked.number);
    const nearest = saved ?? shelf.copy();
    if (!nearest) return fetch(request);
    const copy = await Copy.open(nearest.name);
    const isOutdated = !asked.number && nearest.number < shelf.newestShown;
    const answer = saved && !isOutdated && (await copy.answer(asked));
    // A copy knows only what is new since the version before it, which is better than nothing.
    if (answer && !asked.query.has("since")) return answer;
    // A file may be slow to make, but a page that is slow to come isn't coming. The feedback form and
    // the discussion are worth the wait, since no copy holds them.
    const isFile = asked.path.includes(".");
    const isPage = !isFile && !/^(feedback|discussion)\//.test(asked.path);
    const giveUp = new Promise((_, reject) => isPage && setTimeout(reject, NETWORK_WAIT_MS));
    const reply = fetch(request);
    if (request.mode !== "navigate") return reply;
    const root = `p/${asked.code}/v${nearest.number}`;
    // A site that has lost its database is no more use than no signal.
    const working = reply.then((response) => (isFile || response.status < 500 ? response : Promise.reject()));
    return Promise.race([working, giveUp]).catch(() => answer || copy.apology(root, isOutdated ? "outdated" : "no-signal"));
  }

  /** Brings the copy of one version into line with the server. Gives its answer: null if gone. */
  async function refresh(code, number, onSaving) {
    const version = await Saving.ask(code, number);
    const shelf = await Shelf.of(code);
    if (!version) {
      await shelf.drop((item) => item.number === number);
    } else if (shelf.copy(number)?.name !== Shelf.nameOf(version)) {
      await onSaving?.(version);
      await Saving.save(version);
    }
    return version;
  }

  /** The other versions kept here may have been withdrawn or replaced too. */
  async function sweep(code, checked, isUrgent) {
    if (!isUrgent && Date.now() - (lastSweeps.get(code) ?? 0) < SWEEP_EVERY_MS) return;
    for (const number of (await Shelf.of(code)).numbers) {
      if (!checked.includes(number)) await refresh(code, number);
    }
    lastSweeps.set(code, Date.now());
  }

  /** A page has opened. Saves its version and any newer one, and tells it how things stand. */
  async function look(page, port) {
    const { code, number } = page;
    let newest = page.newest;
    let takesFeedback;
    const tell = async (activity) => {
      const shelf = await Shelf.of(code);
      newest = Math.max(newest, ...shelf.numbers);
      port.postMessage({ activity, newest, takesFeedback, isSaved: Boolean(shelf.copy(number)) });
    };
    try {
      await Shelf.mark(page, "shown");
      if (page.isPinned) await Shelf.mark(page, "pinned");
      await tell("checking");
      const version = await refresh(code, number, (found) => {
        newest = found.newest;
        takesFeedback = found.takes_feedback;
        return tell("saving");
      });
      newest = version?.newest ?? number;
      takesFeedback = version?.takes_feedback ?? false;
      if (newest > number) {
        await tell("saving");
        await refresh(code, newest);
      }
      await tell(version ? "done" : "gone");
      await sweep(code, [number, newest], !version).catch(() => {});
    } catch (error) {
      await tell(error.name === "QuotaExceededError" ? "full" : "failed");
    }
  }

  addEventListener("install", () => skipWaiting());
  addEventListener("activate", (event) => event.waitUntil(clients.claim()));
  addEventListener("message", (event) => event.waitUntil(look(event.data, event.ports[0])));
  addEventListener("fetch", (event) => {
    const { request } = event;
    const url = new URL(request.url);
    if (request.method !== "GET" || url.origin !== location.origin) return;
    if (PACKET_URL.test(url.pathname)) {
      // A copy that can't be read mustn't stand between the reader and the site.
      event.respondWith(packetPage(request, url).catch(() => fetch(request)));
    } else if (/^\/(static|pictures)\//.test(url.pathname)) {
      event.respondWith(caches.match(url.pathname).then((saved) => saved ?? fetch(request)));
    }
  });
})();
