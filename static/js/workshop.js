// Keeps a packet's preview in step with what is typed and switched, without losing its place.
(() => {
  const PAUSE_MS = 400;
  const frame = document.querySelector("#preview iframe");
  const form = document.getElementById("draft");
  let timer, pending, hasChanged;

  const shownPath = () => frame.contentDocument?.location.pathname;
  const frontPath = new URL(frame.src).pathname;
  const isShowing = () => frame.offsetParent && shownPath()?.startsWith(frontPath);
  const showFront = () => frame.contentWindow.location.replace(frame.src);

  // Typing changes only the front page. A switch can change whichever page is open.
  function request(signal) {
    const options = { signal, headers: { "HX-Request": "true" } };
    if (!form) return fetch(frame.contentDocument.location.href, options);
    const typed = [...new FormData(form)].filter(([, value]) => typeof value === "string");
    return fetch(frame.src, { ...options, method: "POST", body: new URLSearchParams(typed) });
  }

  async function refresh() {
    if (!hasChanged || !isShowing()) return;
    if (form && shownPath() !== frontPath) return showFront();
    pending?.abort();
    pending = new AbortController();
    try {
      const reply = await request(pending.signal);
      if (reply.headers.has("HX-Redirect")) return;
      if (!reply.ok) return form ? undefined : showFront();
      const fresh = await reply.text();
      const page = frame.contentDocument.getElementById("page");
      page.innerHTML = fresh;
      frame.contentWindow.htmx.process(page);
    } catch {
      // With no signal the last preview stays, and the next change tries again.
    }
  }

  function changed(pause) {
    hasChanged = true;
    clearTimeout(timer);
    timer = setTimeout(refresh, pause);
  }

  for (const type of ["input", "keep:restored"]) form?.addEventListener(type, () => changed(PAUSE_MS));
  if (form && "sent" in form.dataset) changed(0);
  document.addEventListener("htmx:afterSwap", () => changed(0));
  addEventListener("hashchange", refresh);

  function closeOnEscape({ key }) {
    if (key === "Escape" && location.hash === "#preview") location.hash = "editing";
  }

  document.addEventListener("keydown", closeOnEscape);
  addEventListener("hashchange", () => {
    if (location.hash === "#editing") document.querySelector("a[href='#preview']").focus({ preventScroll: true });
  });
  frame.addEventListener("load", () => {
    if (shownPath() === frontPath) refresh();
    frame.contentDocument?.addEventListener("keydown", closeOnEscape);
    // Other pages refuse to be framed.
    frame.contentDocument?.addEventListener("click", ({ target }) => {
      const link = target.closest("a[href]:not([target])");
      if (link && !link.href.startsWith(frame.src)) link.target = "_blank";
      else if (link && form && link.pathname !== frontPath) {
        // An update for earlier typing would take them back to the front page.
        clearTimeout(timer);
        pending?.abort();
      }
    });
  });

  // A switch redraws the list. Words half typed into a mod's label outlast that.
  let unsent = [];
  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    const typed = [...document.querySelectorAll(".mod-label [name=words]")];
    unsent = typed.filter((field) => field.value !== field.defaultValue && field.form !== detail.requestConfig.elt);
  });
  document.addEventListener("htmx:afterSettle", () => {
    for (const { id, value } of unsent) Object.assign(document.getElementById(id) ?? {}, { value });
  });
})();
