// Asks the server about a version, and downloads its copy.
globalThis.Saving = (() => {
  const GONE = [404, 410, 451];
  const PATIENCE_MS = 10_000;
  // The first to ask for a bundle waits while the server makes it.
  const BUNDLE_PATIENCE_MS = 60_000;
  const PAUSE_MS = 1000;
  const LONGEST_PAUSE_MS = 16_000;
  const MOST_TRIES = 60;
  const FILES_AT_ONCE = 4;
  const underWay = new Map();

  /** The whole reply. It gives up on silence, not on slowness, so one bar of signal is enough. */
  async function download(url, patience = PATIENCE_MS) {
    const stop = new AbortController();
    let timer;
    const keepWaiting = () => {
      clearTimeout(timer);
      timer = setTimeout(() => stop.abort(), patience);
    };
    try {
      keepWaiting();
      const response = await fetch(url, { signal: stop.signal, redirect: "error" });
      const chunks = [];
      const reader = response.body.getReader();
      for (let read; !(read = await reader.read()).done; keepWaiting()) chunks.push(read.value);
      const headers = new Headers(response.headers);
      for (const name of ["Content-Encoding", "Content-Length", "Vary"]) headers.delete(name);
      return new Response(new Blob(chunks), { status: response.status, headers });
    } finally {
      clearTimeout(timer);
    }
  }

  async function need(url, patience) {
    const response = await download(url, patience);
    if (!response.ok) throw new Error(`${url} answered ${response.status}`);
    return response;
  }

  /**
   * What the server says of a version, or null if it no longer gives it out.
   * @returns {Promise<?{code, number, newest, audience, takes_feedback, stamp, bundle}>}
   */
  async function ask(code, number) {
    const response = await download(`/p/${code}/v${number}/offline.json`);
    if (GONE.includes(response.status)) return null;
    if (!response.ok) throw new Error(`The server answered ${response.status}`);
    return response.json();
  }

  /** 202 means that the server is making it for someone else. */
  async function bundleOf(version) {
    for (let tries = MOST_TRIES; tries > 0; tries--) {
      const response = await need(version.bundle, BUNDLE_PATIENCE_MS);
      if (response.status !== 202) return response;
      // A hall that asked every second would take the time that the server needs to make it.
      const pause = Math.min(PAUSE_MS * 2 ** (MOST_TRIES - tries), LONGEST_PAUSE_MS);
      await new Promise((resume) => setTimeout(resume, pause * (1 + Math.random())));
    }
    throw new Error("The server is still making the bundle");
  }

  /** Null if the site withholds it: the pages do without it, as they do with signal. */
  async function picture(url) {
    // A picture is named by its bytes, so another version's will do.
    const response = (await caches.match(url)) ?? (await download(url));
    if (GONE.includes(response.status)) return null;
    if (!response.ok) throw new Error(`${url} answered ${response.status}`);
    return response;
  }

  async function keepFiles(cache, urls) {
    const waiting = [...urls];
    const work = async () => {
      for (let url; (url = waiting.pop()); ) {
        if (await cache.match(url)) continue;
        const file = await (url.startsWith("/pictures/") ? picture(url) : need(url));
        if (file) await cache.put(url, file);
      }
    };
    await Promise.all(Array.from({ length: FILES_AT_ONCE }, work));
  }

  /** Takes up where an interrupted save stopped. The seal goes in last. */
  async function fill(version) {
    // Opened first, so that a sign-out meanwhile leaves the rest writing to a deleted cache.
    const cache = await caches.open(Shelf.nameOf(version));
    if (!(await Copy.filesOf(cache))) await Copy.store(cache, await bundleOf(version));
    await keepFiles(cache, await Copy.filesOf(cache));
    await cache.put(Shelf.SEAL, new Response(""));
    await (await Shelf.of(version.code)).tidy(version);
  }

  function save(version) {
    const name = Shelf.nameOf(version);
    if (!underWay.has(name)) underWay.set(name, fill(version).finally(() => underWay.delete(name)));
    return underWay.get(name);
  }

  return { ask, need, save, keepFiles };
})();
