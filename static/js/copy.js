// A button with `data-copy` puts that link on the clipboard.
document.addEventListener("click", async ({ target }) => {
  const button = target.closest("button[data-copy]");
  if (!button) return;
  try {
    await navigator.clipboard.writeText(button.dataset.copy);
  } catch {
    // A site on a club's own network has no HTTPS, and so no clipboard API.
    getSelection().selectAllChildren(button.previousElementSibling);
    if (!document.execCommand("copy")) return;
  }
  button.textContent = button.dataset.copied;
});
