// The ruling form: dates a ruling, hands it to the outbox, and shows what is waiting there.
(() => {
  const byId = (id) => document.getElementById(id);
  const form = byId("ruling-form");
  const url = form.getAttribute("action");
  const { author, unsent, open, signingOut } = form.dataset;

  /** As ISO 8601, with this phone's offset from UTC. */
  function now() {
    const date = new Date();
    const east = -date.getTimezoneOffset();
    const pad = (number) => String(Math.floor(number)).padStart(2, "0");
    const offset = `${east < 0 ? "-" : "+"}${pad(Math.abs(east) / 60)}:${pad(Math.abs(east) % 60)}`;
    return new Date(date.getTime() + east * 60_000).toISOString().replace("Z", offset);
  }

  function card(ruling) {
    const { text, about, rule, made_at: madeAt } = ruling.fields;
    const template = byId("waiting-ruling");
    const shown = template.content.firstElementChild.cloneNode(true);
    const part = (selector) => shown.querySelector(selector);
    for (const each of shown.querySelectorAll("[data-when]")) each.hidden = !each.dataset.when.split(" ").includes(ruling.state);
    part("time").textContent = madeAt.slice(11, 16);
    part(".ruling-rule").textContent = about;
    part(".typed").textContent = text;
    part("[data-problem]").textContent = ruling.problem ?? "";
    part("[data-retry]").onclick = () => {
      Outbox.store({ ...ruling, state: "sending" });
      Outbox.flush();
    };
    part("[data-discard]").onclick = () => confirm(template.dataset.discarding) && Outbox.remove(ruling);
    part("[data-edit]").onclick = () => {
      form.elements.text.value = [form.elements.text.value, text].filter(Boolean).join("\n\n");
      RulePicker.set(about, rule);
      // The refusal may know of a wider audience than this page does.
      if (ruling.audience === "public") {
        form.dataset.audience = ruling.audience;
        byId("readers").textContent = byId("readers").dataset.public;
      }
      form.dispatchEvent(new Event("input", { bubbles: true }));
      Outbox.remove(ruling);
      form.elements.text.focus();
    };
    return shown;
  }

  let showing;
  /** Each retry stores its outcome. Redrawing the same would move focus and be read out again. */
  function showWaiting() {
    const ours = Outbox.waiting().filter((each) => each.url === url && each.fields.author === author);
    if (showing === JSON.stringify(ours)) return;
    showing = JSON.stringify(ours);
    byId("waiting").replaceChildren(...ours.map(card));
  }

  function clearForm() {
    form.elements.text.value = "";
    RulePicker.set("");
    form.querySelector(".notice")?.remove();
    for (const stale of document.querySelectorAll(".errors, .errorlist, .message--success")) stale.remove();
    localStorage.removeItem(`keep:${author}:${location.pathname}${location.search}:${form.id}`);
    history.replaceState(null, "", location.pathname);
  }

  form.addEventListener("submit", (event) => {
    const text = form.elements.text.value;
    form.elements.made_at.value = now();
    if (!text.trim()) return;
    const token = crypto.getRandomValues(new Uint32Array(4)).join("-");
    const fields = { author, token, text, audience: form.dataset.audience, made_at: form.elements.made_at.value, ...RulePicker.choice() };
    try {
      Outbox.store({ url, fields, words: { unsent, open, signingOut }, state: "sending" });
    } catch {
      // With no room on the phone, it goes as a plain form.
      return;
    }
    event.preventDefault();
    event.stopPropagation();
    clearForm();
    // The outcome appears under the heading. Leaving the field also puts a phone's keyboard away.
    document.querySelector("h1").focus();
    scrollTo(0, 0);
    Outbox.flush();
  });
  // The second half of a double tap finds the form empty, which is no mistake to point out.
  form.querySelector(".actions button").addEventListener("click", (event) => event.detail > 1 && event.preventDefault());

  document.addEventListener("outbox:changed", showWaiting);
  document.addEventListener("outbox:sent", ({ detail }) => {
    if (detail.url !== url) return;
    byId("sent").replaceChildren(Object.assign(document.createElement("p"), { className: "message message--success", textContent: detail.message }));
    byId("published").innerHTML = detail.published;
  });
  localStorage.setItem(`keep:rulings:editor:${url}`, JSON.stringify({ at: Date.now() }));
  showWaiting();
})();
