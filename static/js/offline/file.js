// Search in the one-file copy. Everything else there is plain HTML.
(() => {
  const form = document.querySelector("form.search");
  const results = document.getElementById("results");
  let search;
  let timer;

  function show(page) {
    search ??= Results.open(JSON.parse(document.getElementById("search-kit").textContent));
    results.innerHTML = search(form.elements.q.value, page).html;
  }

  form.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(show, 100, 1);
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    clearTimeout(timer);
    show(1);
  });
  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[href^='#search']");
    if (event.target.closest("[data-print]")) print();
    if (!link) return;
    event.preventDefault();
    const page = new URLSearchParams(link.hash.split("?")[1]).get("page");
    if (page) show(Number(page));
    form.scrollIntoView();
    if (!page) form.elements.q.focus();
  });
  addEventListener("hashchange", () => {
    const target = document.querySelector(":target");
    if (target instanceof HTMLDetailsElement) target.open = true;
  });
})();
