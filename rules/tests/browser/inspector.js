// Runs in each page under inspection. Every function returns a list of faults in words.
globalThis.inspector = {
  async violations(runOnly) {
    const { violations } = await axe.run({ runOnly, resultTypes: ["violations"], preload: false, selectors: false });
    return violations.map(({ id, nodes: [first] }) => `${id} at ${first.html.slice(0, 150)}: ${first.failureSummary}`);
  },

  // Only a table, and a box that one types in, may scroll inside itself.
  spills() {
    const root = document.documentElement;
    const describe = (element) => `${element.cloneNode().outerHTML.slice(0, 100)} “${element.textContent.trim().slice(0, 40)}”`;
    const elements = [...document.body.querySelectorAll(":not(.table-scroll *, svg *, option)")];
    const sticksOut = (element) => element.getBoundingClientRect().right > root.clientWidth + 1 && element.checkVisibility();
    const scrolls = (element) =>
      element.scrollWidth > element.clientWidth + 1 &&
      ["auto", "scroll"].includes(getComputedStyle(element).overflowX) &&
      !element.matches(".table-scroll, textarea");
    const faults = elements.filter(scrolls).map((element) => `${describe(element)} scrolls sideways`);
    // What is fixed to the screen is cut off at its edge, and adds nothing to the page's width.
    const widest = elements.find(sticksOut);
    if (widest) faults.push(`${describe(widest)} sticks out`);
    else if (root.scrollWidth > root.clientWidth) faults.push("the page scrolls sideways");
    return faults;
  },

  unfold() {
    for (const details of document.querySelectorAll("details")) {
      details.removeAttribute("name");
      details.open = true;
    }
  },

  // As if everyone had given everything a name with no place to break it.
  lengthen(names) {
    const escaped = names.map((name) => name.replace(/[^\w ]/g, "\\$&"));
    const pattern = new RegExp(`\\b(${escaped.join("|")})(?!\\w)`, "g");
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
      const text = texts.currentNode;
      if (!text.parentElement.matches("script, style")) text.data = text.data.replace(pattern, `$&${"W".repeat(40)}`);
    }
  },
};
