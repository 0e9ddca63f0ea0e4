// Keeps what is typed into a form marked `data-keep`, so that a reload, a lost connection or an
// expired sign-in loses nothing. The copy goes once the server confirms a save, or on signing out.
// After a restore, a form gets the event `keep:restored`; before it, `keep:restoring`.
(() => {
  const PREFIX = "keep:";
  const SENT = "keep-sent";
  const MOST_AGE = 14 * 24 * 60 * 60 * 1000;
  const UNKEPT = ["password", "file", "submit", "button"];
  const isChoice = (field) => ["checkbox", "radio"].includes(field.type);
  const keyOf = (form) => `${PREFIX}${form.dataset.keep}:${location.pathname}${location.search}:${form.id}`;

  function fieldsOf(form) {
    return [...form.elements].filter(
      (field) => field.name && field.name !== "csrfmiddlewaretoken" && !UNKEPT.includes(field.type),
    );
  }

  function valuesOf(form) {
    const values = {};
    for (const field of fieldsOf(form)) {
      values[field.name] ??= [];
      if (!isChoice(field) || field.checked) values[field.name].push(field.value);
    }
    return values;
  }

  function keep(form) {
    try {
      localStorage.setItem(keyOf(form), JSON.stringify({ at: Date.now(), values: valuesOf(form) }));
    } catch {
      // A whole pasted book can be more than the browser will hold. The form itself still has it.
    }
  }

  function restore(form) {
    const kept = JSON.parse(localStorage.getItem(keyOf(form)));
    if (!kept || JSON.stringify(kept.values) === JSON.stringify(valuesOf(form))) return;
    form.dispatchEvent(new CustomEvent("keep:restoring", { bubbles: true, detail: kept.values }));
    for (const field of fieldsOf(form)) {
      const values = kept.values[field.name];
      if (values && isChoice(field)) field.checked = values.includes(field.value);
      else if (values) field.value = values.shift() ?? "";
    }
    const notice = Object.assign(document.createElement("p"), { className: "notice", role: "status" });
    const discard = Object.assign(document.createElement("button"), {
      type: "button",
      className: "button button--quiet",
      textContent: form.dataset.discard,
    });
    discard.addEventListener("click", () => {
      localStorage.removeItem(keyOf(form));
      location.replace(location.pathname + location.search);
    });
    notice.append(`${form.dataset.restored} `, discard);
    form.prepend(notice);
    form.dispatchEvent(new CustomEvent("keep:restored", { bubbles: true }));
  }

  function forgetOld() {
    for (const key of Object.keys(localStorage).filter((each) => each.startsWith(PREFIX))) {
      if (Date.now() - JSON.parse(localStorage.getItem(key)).at > MOST_AGE) localStorage.removeItem(key);
    }
  }

  document.addEventListener("input", ({ target }) => {
    const form = target.closest("form[data-keep]");
    if (form) keep(form);
  });
  document.addEventListener("submit", ({ target: form }) => {
    if (form.matches("[data-keep]")) sessionStorage.setItem(SENT, keyOf(form));
    // Sent again after signing in, it stands for the form that was kept at this URL.
    const here = `${PREFIX}${form.dataset.resends}:${location.pathname}${location.search}:`;
    const resent = Object.keys(localStorage).find((key) => key.startsWith(here));
    if (resent) sessionStorage.setItem(SENT, resent);
  });
  addEventListener("DOMContentLoaded", () => {
    forgetOld();
    for (const form of document.querySelectorAll("form[data-keep]")) {
      if ("sent" in form.dataset) keep(form);
      else restore(form);
    }
  });
})();
