// Rulings wait here until the server says that it has them. It knows a resend, so we resend freely.
// The document gets `outbox:changed` whenever what waits does, and `outbox:sent` with each reply.
globalThis.Outbox ??= (() => {
  // Signing out clears all that starts with "keep:". With no `at`, these are never too old.
  const PREFIX = "keep:rulings:waiting:";
  const GIVE_UP_MS = 8000;
  const RETRY_MS = 10_000;
  const REFUSALS = { 401: "signed-out", 403: "forbidden", 404: "forbidden" };
  const tell = (name, detail) => document.dispatchEvent(new CustomEvent(`outbox:${name}`, { detail }));
  const keyOf = (ruling) => PREFIX + ruling.fields.token;
  let isFlushing = false;
  let timer;

  /** @returns {{url, fields, words, state, problem, audience}[]} oldest first */
  function waiting() {
    return Object.keys(localStorage)
      .filter((key) => key.startsWith(PREFIX))
      .map((key) => JSON.parse(localStorage.getItem(key)))
      .sort((a, b) => new Date(a.fields.made_at) - new Date(b.fields.made_at));
  }

  function store(ruling) {
    localStorage.setItem(keyOf(ruling), JSON.stringify(ruling));
    tell("changed");
  }

  function remove(ruling) {
    localStorage.removeItem(keyOf(ruling));
    tell("changed");
  }

  function post({ url, fields }) {
    // The page's own token may be from an earlier sign-in. To htmx, an expired one answers 401.
    const token = document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1] ?? "";
    const headers = { "X-CSRFToken": token, "HX-Request": "true" };
    return fetch(url, { method: "POST", headers, body: new URLSearchParams(fields), signal: AbortSignal.timeout(GIVE_UP_MS) });
  }

  /** Only our own JSON counts as sent: a hall's Wi-Fi may answer anything with its welcome page. */
  async function send(ruling) {
    let response = await post(ruling);
    if (response.status === 403) {
      // The form, or the sign-in page that it leads to, gives a new CSRF cookie.
      await fetch(ruling.url, { signal: AbortSignal.timeout(GIVE_UP_MS) });
      response = await post(ruling);
    }
    if (response.status in REFUSALS) return { state: REFUSALS[response.status] };
    const reply = await response.json();
    if (response.ok && reply.published) return { reply };
    return response.status === 400 ? { state: "refused", problem: reply.message, audience: reply.audience } : { state: "no-signal" };
  }

  async function flush() {
    if (isFlushing) return;
    isFlushing = true;
    clearTimeout(timer);
    const tried = new Set();
    const untried = () => waiting().filter((each) => each.state !== "refused" && !tried.has(keyOf(each)));
    // It may have been discarded, or sent by another tab, in the meantime.
    const mark = (ruling, outcome) => localStorage.getItem(keyOf(ruling)) && store({ ...ruling, ...outcome });
    for (let ruling; (ruling = untried()[0]); ) {
      tried.add(keyOf(ruling));
      const { reply, ...outcome } = await send(ruling).catch(() => ({ state: "no-signal" }));
      if (reply) {
        remove(ruling);
        tell("sent", { url: ruling.url, ...reply });
      } else if (outcome.state === "no-signal") {
        // The rest wait behind it, so that rulings are numbered in the order that they were made.
        for (const each of [ruling, ...untried()]) mark(each, outcome);
        break;
      } else {
        mark(ruling, outcome);
      }
    }
    isFlushing = false;
    if (waiting().some((each) => each.state !== "refused")) timer = setTimeout(flush, RETRY_MS);
  }

  addEventListener("online", flush);
  addEventListener("storage", ({ key }) => key?.startsWith(PREFIX) && tell("changed"));
  document.addEventListener("visibilitychange", () => document.hidden || flush());
  flush();
  return { waiting, store, remove, flush };
})();
