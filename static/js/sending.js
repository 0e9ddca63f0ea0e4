// Refuses an upload that is over the limits before it is sent, and shows that a slow form is working.
(() => {
  function isTooLarge(form) {
    const { mostFiles, mostBytes, mostText } = form.dataset;
    const files = [...form.elements.chosen.files];
    const pasted = new Blob([form.elements.pasted.value]).size;
    const bytes = files.reduce((sum, file) => sum + file.size, pasted);
    return files.length > Number(mostFiles) || bytes > Number(mostBytes) || pasted > Number(mostText);
  }

  function showWorking(form, isWorking) {
    form.querySelector(".working").hidden = !isWorking;
    form.querySelector(".actions button").disabled = isWorking;
    if (isWorking) form.querySelector(".working").scrollIntoView({ block: "nearest" });
  }

  document.addEventListener("change", ({ target: { form } }) => {
    if (!form?.dataset.tooLarge) return;
    form.elements.chosen.setCustomValidity(isTooLarge(form) ? form.dataset.tooLarge : "");
    form.elements.chosen.reportValidity();
  });
  document.addEventListener("submit", ({ target: form, defaultPrevented }) => {
    if (form.matches("[data-slow]") && !defaultPrevented) showWorking(form, true);
  });
  // The Back button can bring the page back just as it was left.
  addEventListener("pageshow", () => {
    for (const form of document.querySelectorAll("[data-slow]")) showWorking(form, false);
  });
})();
