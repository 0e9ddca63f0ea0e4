// The page's half of hands.py. A fault is a sentence, and no fault is null.
globalThis.hands = (() => {
  const LEAST_TARGET = 44;
  const BUSY = ".htmx-request, .htmx-swapping, .htmx-settling";
  const describe = (element) => `<${element.localName}> “${(element.labels?.[0] ?? element).textContent.trim().slice(0, 40)}”`;
  let awaitsClick = false;
  let wasPressed = false;
  let isLeaving = false;
  let hasJumped = false;

  addEventListener("click", () => (awaitsClick = false), true);
  addEventListener("submit", (event) => (isLeaving ||= !event.defaultPrevented && event.target.method !== "dialog"));
  addEventListener("pageshow", () => (isLeaving = false));
  globalThis.navigation?.addEventListener("navigate", ({ destination, hashChange }) => {
    isLeaving ||= !destination.sameDocument;
    hasJumped ||= hashChange;
  });

  function isCovered(element) {
    return ![...element.getClientRects()].some(({ left, top, width, height }) => {
      // A tall box counts as seen if its first line or its middle is.
      const seen = [Math.min(height / 2, 22), height / 2].map((down) => document.elementFromPoint(left + width / 2, top + down));
      return seen.some((each) => element.contains(each));
    });
  }

  function focusFault(element) {
    const { outlineStyle, outlineWidth, opacity } = getComputedStyle(element);
    if (isCovered(element) || opacity === "0") return `${describe(element)} has the focus out of sight`;
    // A date's calendar button has the browser's own ring, inside the field.
    const isRinged = (outlineStyle !== "none" && parseFloat(outlineWidth) > 0) || element.type === "date";
    return isRinged ? null : `${describe(element)} has the focus and doesn't show it`;
  }

  return {
    // A link inside a sentence is as tall as its line, which WCAG allows.
    sizeFault(element) {
      const isInSentence = getComputedStyle(element).display === "inline" && element.parentElement.innerText.trim() !== element.innerText.trim();
      const boxes = [element.closest("a, button, summary") ?? element, ...(element.labels ?? [])].map((each) => each.getBoundingClientRect());
      if (boxes.some(({ width, height }) => Math.min(width, height) > LEAST_TARGET - 0.5) || (element.matches("a") && isInSentence)) return null;
      return `${describe(element)} is only ${Math.round(boxes[0].width)} × ${Math.round(boxes[0].height)} px`;
    },

    /** The key that leads towards `target`, and what is wrong with where the last one led. */
    wayTo(target, hasMoved) {
      target = target.closest("a, button, summary") ?? target;
      const here = document.activeElement;
      const fault = hasMoved && !here.matches("body, main, iframe") ? focusFault(here) : null;
      if (here === target) return [null, fault];
      if (here.matches(".skip") && target.closest("main")) return ["Enter", fault];
      const isRadioOfGroup = here.type === "radio" && target.type === "radio" && here.name === target.name;
      const isBehind = here !== document.body && here.compareDocumentPosition(target) & Node.DOCUMENT_POSITION_PRECEDING;
      if (isRadioOfGroup) return [isBehind ? "ArrowUp" : "ArrowDown", fault];
      return [isBehind ? "Shift+Tab" : "Tab", fault];
    },

    expectClick() {
      [awaitsClick, wasPressed, hasJumped] = [true, true, false];
    },

    keyFor(control) {
      if (control.matches("[type=radio]:checked")) return null;
      this.expectClick();
      return control.matches("input, [role=switch]") ? "Space" : "Enter";
    },

    /** Waits until the press has had its effect. If it leaves the page, this ends with the page. */
    async settled(patience) {
      const deadline = performance.now() + patience;
      while (awaitsClick || isLeaving || document.readyState !== "complete" || document.querySelector(BUSY)) {
        if (performance.now() > deadline) return { stuck: true };
        await new Promise((resolve) => setTimeout(resolve, 25));
      }
      const root = document.documentElement;
      const isFocusLost = wasPressed && !hasJumped && document.activeElement === document.body;
      return { isFocusLost, spills: root.scrollWidth > root.clientWidth };
    },
  };
})();
