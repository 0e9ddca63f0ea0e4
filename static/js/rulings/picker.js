// Finds a rule from a few letters of its name, with no network.
globalThis.RulePicker = (() => {
  const byId = (id) => document.getElementById(id);
  const fold = (text) => text.normalize("NFKD").toLowerCase().replace(/[\u0300-\u036f'‘’]/g, "").replace(/[^\p{L}\p{N}]+/gu, " ").trim();
  const list = byId("suggestions");
  const { about } = list.form.elements;
  const rules = JSON.parse(byId("rule-names").textContent).map(([slug, name, where]) => ({ slug, name, where, key: fold(name) }));

  /** Words may also name the heading above: "tug actions". */
  function matches(typed) {
    const words = typed.split(" ");
    const nearness = ({ key }) => [key === typed, key.startsWith(typed), ` ${key}`.includes(` ${typed}`), key.includes(typed), true].indexOf(true);
    return rules
      .filter(({ key }) => words.some((word) => key.includes(word)))
      .filter(({ key, where }) => words.every((word) => key.includes(word) || fold(where).includes(word)))
      .sort((a, b) => nearness(a) - nearness(b));
  }

  function option({ slug, name, where }, chosen) {
    const label = byId("suggestion").content.firstElementChild.cloneNode(true);
    Object.assign(label.querySelector("input"), { value: slug, checked: slug === chosen, required: true });
    label.querySelector("[data-name]").textContent = name;
    label.querySelector("small").textContent = where;
    return label;
  }

  function suggest(typed, chosen) {
    const { most, none, noneName, noneWhere, unlisted } = list.dataset;
    const key = fold(typed);
    const picked = rules.find((rule) => rule.slug === chosen);
    const found = picked ? [picked] : key ? matches(key).slice(0, Number(most)) : [];
    if (found.length) {
      const exact = found.filter((rule) => rule.key === key);
      chosen ??= exact.length === 1 ? exact[0].slug : undefined;
      list.replaceChildren(...[...found, { slug: none, name: noneName, where: noneWhere }].map((each) => option(each, chosen)));
    } else {
      list.replaceChildren(...(key ? [Object.assign(document.createElement("p"), { className: "hint", textContent: unlisted })] : []));
    }
  }

  /** The fields to send. The name goes too, in case the rule is gone by the time that it is sent. */
  function choice() {
    const rule = rules.find(({ slug }) => slug === list.querySelector(":checked")?.value);
    return rule ? { rule: rule.slug, about: rule.name.slice(0, about.maxLength) } : { rule: list.dataset.none, about: about.value };
  }

  function set(typed, chosen) {
    about.value = typed;
    suggest(typed, chosen);
  }

  about.addEventListener("input", () => suggest(about.value));
  list.form.addEventListener("keep:restoring", ({ detail }) => suggest(detail.about[0], detail.rule?.[0]));
  // The page that is kept for no signal is the same whatever the link asked for.
  const preset = rules.find(({ slug }) => slug === new URLSearchParams(location.search).get("rule"));
  if (preset && !("sent" in list.form.dataset)) set(preset.name, preset.slug);
  return { choice, set };
})();
