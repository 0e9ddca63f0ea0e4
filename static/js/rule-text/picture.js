// The toolbar's picture tool. A failure leaves the dialog as it was, ready to send again.
(() => {
  const { tools, insertBlock, openDialog } = window.ruleText;
  const LONGEST_SIDE = 2000;
  const SMALL_BYTES = 1024 * 1024;
  const MOST_BYTES = 20 * 1024 * 1024;
  const PATIENCE_MS = 120_000;

  // Saves a phone's data, and makes a JPEG of a HEIC photo in the browsers that can read one.
  async function scaledDown(file) {
    if (file.size < SMALL_BYTES && !/hei[cf]/.test(file.type)) return file;
    try {
      const bitmap = await createImageBitmap(file);
      const scale = Math.min(1, LONGEST_SIDE / Math.max(bitmap.width, bitmap.height));
      const [width, height] = [bitmap.width, bitmap.height].map((side) => Math.max(1, Math.round(side * scale)));
      const canvas = Object.assign(document.createElement("canvas"), { width, height });
      const context = Object.assign(canvas.getContext("2d"), { imageSmoothingQuality: "high" });
      context.drawImage(bitmap, 0, 0, width, height);
      bitmap.close();
      const type = /jpeg|hei[cf]/.test(file.type) ? "image/jpeg" : "image/png";
      return (await new Promise((resolve) => canvas.toBlob(resolve, type, 0.9))) ?? file;
    } catch {
      // The server says what is wrong with it.
      return file;
    }
  }

  // Signing in again in another tab renews the cookie, but not this page's form.
  const csrfToken = (field) =>
    document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1] ?? field.form?.elements.csrfmiddlewaretoken?.value;

  // Resolves to `{markdown}` or `{errors}`.
  async function send(form, field, words, signal) {
    const body = new FormData(form);
    const file = body.get("picture");
    const picture = await scaledDown(file);
    if (picture.size > MOST_BYTES) return { errors: [words.tooLarge] };
    body.set("picture", picture, file.name);
    // As an htmx request, it gets a 401 from an expired sign-in rather than the sign-in page.
    const headers = { Accept: "application/json", "HX-Request": "true", "X-CSRFToken": csrfToken(field) };
    try {
      const response = await fetch(form.action, { method: "POST", body, headers, signal });
      if (response.status === 503) return { errors: [(await response.json()).detail] };
      const refusal = { 401: words.signedOut, 403: words.signedOut, 413: words.tooLarge }[response.status];
      return refusal ? { errors: [refusal] } : await response.json();
    } catch {
      return { errors: [words.unreachable] };
    }
  }

  function open(field) {
    const dialog = openDialog("picture-dialog");
    const [form, button, status, alert] = ["form", ".button", "[role=status]", "[role=alert]"].map((part) =>
      dialog.querySelector(part),
    );
    form.addEventListener("submit", async (event) => {
      event.preventDefault();
      button.disabled = true;
      status.textContent = dialog.dataset.sending;
      alert.textContent = "";
      const { markdown, errors } = await send(form, field, dialog.dataset, AbortSignal.timeout(PATIENCE_MS));
      if (!dialog.open) return;
      button.disabled = false;
      status.textContent = "";
      if (errors) {
        alert.textContent = errors.join(" ");
        button.focus();
      } else {
        dialog.close();
        insertBlock(field, markdown);
      }
    });
  }

  tools.set("picture", { open });
})();
