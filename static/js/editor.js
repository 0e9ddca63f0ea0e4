// The entry editor's extras: rows that come back after a reload, and suggestions for rule names.
(() => {
  const form = document.getElementById("editor");
  const names = document.getElementById("rule-names");
  const SUGGEST_AFTER = 200;
  const DOUBLE_CLICK = 1000;
  let suggesting;
  let sentAt = -Infinity;

  // A reload must bring back what was typed last, not send an earlier form again.
  history.replaceState(history.state, "", location.href);

  // Only the server can draw the rows that were added, so it is sent the kept values.
  form.addEventListener("keep:restoring", ({ detail: kept }) => {
    const rowsIn = (keys) => keys.filter((key) => key.endsWith("-mode")).sort().join();
    const shown = new FormData(form);
    const isSameRevision = (kept.opened?.[0] ?? null) === shown.get("opened");
    if (isSameRevision && rowsIn(Object.keys(kept)) === rowsIn([...shown.keys()])) return;
    const values = { ...structuredClone(kept), add: "kept", csrfmiddlewaretoken: shown.get("csrfmiddlewaretoken") };
    form.inert = true;
    htmx
      .ajax("POST", form.action, { source: names, target: "#fields", select: "#fields", swap: "outerHTML", values })
      .finally(() => (form.inert = false));
  });

  // The server makes one entry of two requests, but the browser would show the reply to the second.
  form.addEventListener("submit", (event) => {
    if (event.timeStamp - sentAt < DOUBLE_CLICK) event.preventDefault();
    else sentAt = event.timeStamp;
  });

  // An expired sign-in is no lost signal, which is what the page would otherwise say.
  form.addEventListener("htmx:responseError", (event) => {
    if (event.detail.xhr.status === 401) event.stopPropagation();
  });
  form.addEventListener("htmx:afterRequest", ({ detail }) => {
    document.getElementById("signed-out").hidden = detail.xhr.status !== 401;
  });

  // A new row is something to keep and to preview, just as typing is.
  form.addEventListener("htmx:afterSettle", ({ target }) => {
    if (!["changes", "questions", "examples"].includes(target.id)) return;
    if (target.id === "changes") form.elements.another.value = "";
    form.dispatchEvent(new Event("input", { bubbles: true }));
  });

  form.addEventListener("input", ({ target, inputType }) => {
    if (target.list !== names || !inputType || inputType === "insertReplacementText") return;
    clearTimeout(suggesting);
    const suggest = () => htmx.ajax("GET", names.dataset.url, { source: names, target: names, values: { q: target.value } });
    suggesting = setTimeout(suggest, SUGGEST_AFTER);
  });
})();
