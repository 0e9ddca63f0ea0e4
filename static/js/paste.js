// Sends the clipboard's HTML along with a pasted post, for as long as the text is what was pasted.
(() => {
  const area = document.querySelector("[data-paste]");
  const rich = area.form.elements.rich;
  const note = document.getElementById("rich-note");
  // A text editor also offers HTML, but only to colour the words.
  const STRUCTURE = /<(h[1-6]|p|li|table|b|strong|i|em|img)[\s>]/i;
  const LONGEST = 8_000_000;
  let arriving = "";

  const showNote = () => (note.hidden = !rich.value);

  area.addEventListener("paste", ({ clipboardData }) => {
    const html = clipboardData.getData("text/html");
    const rest = area.value.slice(0, area.selectionStart) + area.value.slice(area.selectionEnd);
    arriving = STRUCTURE.test(html) && !rest.trim() && html.length < LONGEST ? html : "";
  });
  area.addEventListener("input", () => {
    [rich.value, arriving] = [arriving, ""];
    showNote();
  });
  area.form.addEventListener("keep:restored", showNote);
  area.after(note);
  showNote();
})();
