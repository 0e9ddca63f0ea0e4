// Answers a packet's calculator in place, with no network. It follows
// rules/publishing/scoring/awarding.py step for step, and a test holds the two together.
(() => {
  // A page that is swapped in brings this script again.
  if (globalThis.ErrataScore) return;
  const OPPONENT = { a: "b", b: "a" };

  function workOut(scoring, ending) {
    const working = [];

    function note(name, figures) {
      working.push(scoring.words[name].replace(/%\((\w+)\)s|%%/g, (_, key) => (key ? figures[key] : "%")));
    }

    function total(player) {
      let score = ending[player] ?? 0;
      const extra = ending[`${player}_extra`] ?? 0;
      if (scoring.wipeout_value !== null && [OPPONENT[player], "both"].includes(ending.wiped_out)) {
        score = scoring.wipeout_value;
        note(`wipeout_${player}`, { score });
      }
      if (extra) note(`extra_${player}`, { score, extra, total: score + extra });
      return score + extra;
    }

    function winnerOf({ a, b }) {
      if (ending.conceded) {
        note(`conceded_${ending.conceded}`, { points: scoring.conceder_points });
        return OPPONENT[ending.conceded];
      }
      let winner, reason;
      if (ending.wiped_out in OPPONENT) [winner, reason] = [OPPONENT[ending.wiped_out], "survivor"];
      else if (a !== b) [winner, reason] = [a > b ? "a" : "b", "ahead"];
      else if (scoring.tie !== "draw") [winner, reason] = [scoring.tie === "first" ? "a" : "b", "tie"];
      if (winner) note(`${reason}_${winner}`);
      return winner;
    }

    function marginOf(winner, loser) {
      const margin = Math.max(winner - loser, 0);
      note(margin ? "margin" : "no_lead", { winner, loser, margin });
      if (!ending.conceded || margin >= scoring.concession_margin) return margin;
      note("concession", { margin: scoring.concession_margin });
      return scoring.concession_margin;
    }

    function decided(lead) {
      const margin = Math.min(lead, scoring.margin_cap ?? Infinity);
      if (margin < lead) note("cap", { margin });
      const band = scoring.bands.filter(({ start }) => start <= margin).pop();
      if (band) note(band.end === null ? "last_band" : "band", { margin, ...band });
      const { win, loss } = band ?? scoring;
      note(ending.bye || ending.conceded ? "win" : "win_and_loss", { win, loss });
      return [{ points: win, margin }, { points: ending.conceded ? scoring.conceder_points : loss, margin: 0 }];
    }

    if (ending.bye) {
      note(`bye_${ending.bye}`, { margin: scoring.bye_margin });
      return { [ending.bye]: decided(scoring.bye_margin)[0], working };
    }
    const totals = { a: total("a"), b: total("b") };
    const winner = winnerOf(totals);
    if (!winner) {
      const drawn = { points: scoring.draw_points, margin: 0 };
      note("draw", { score: totals.a, ...drawn });
      return { a: drawn, b: drawn, working };
    }
    const [won, lost] = decided(marginOf(totals[winner], totals[OPPONENT[winner]]));
    return { [winner]: won, [OPPONENT[winner]]: lost, working };
  }

  function endingIn(form) {
    const filled = [...form.elements].filter(({ name, value }) => name && value);
    return Object.fromEntries(filled.map(({ name, type, value }) => [name, type === "number" ? Number(value) : value]));
  }

  function problemWith(form, ending) {
    const endedEarly = ending.wiped_out || ending.conceded;
    if (form.querySelector("input:invalid")) return "not_whole";
    if (ending.bye && endedEarly) return "no_game";
    if (!(ending.bye || endedEarly || ("a" in ending && "b" in ending))) return "no_scores";
  }

  function answer(form, { isTyping = false } = {}) {
    const scoring = JSON.parse(form.dataset.scoring);
    const ending = endingIn(form);
    const problem = problemWith(form, ending);
    const notice = form.querySelector("[data-problem]");
    // Half-way through typing, a missing score is no mistake.
    notice.hidden = !problem || (isTyping && problem !== "no_game");
    notice.textContent = scoring.words[problem] ?? "";
    form.querySelector("[data-answer]").hidden = Boolean(problem);
    if (problem) return;
    const result = workOut(scoring, ending);
    for (const card of form.querySelectorAll("[data-player]")) {
      const award = result[card.dataset.player];
      card.hidden = !award;
      card.querySelector("[data-points]").textContent = award?.points ?? "";
      card.querySelector("[data-margin]").textContent = award?.margin ?? "";
    }
    const items = result.working.map((textContent) => Object.assign(document.createElement("li"), { textContent }));
    form.querySelector("ol").replaceChildren(...items);
  }

  // A saved copy of the page is served whatever its link asks, so the link is answered here.
  function answerLink() {
    const form = document.querySelector("form[data-scoring]");
    if (!form || Object.keys(endingIn(form)).length) return;
    const asked = [...new URLSearchParams(location.search)].filter(([name, value]) => value && form.elements[name]?.name);
    for (const [name, value] of asked) {
      form.elements[name].value = value;
      form.elements[name].closest("details")?.setAttribute("open", "");
    }
    if (asked.length) answer(form);
  }

  document.addEventListener("input", ({ target }) => {
    if (target.form?.matches("[data-scoring]")) answer(target.form, { isTyping: true });
  });
  document.addEventListener("submit", (event) => {
    if (!event.target.matches("[data-scoring]")) return;
    event.preventDefault();
    answer(event.target);
    event.target.querySelector("[role=status]").scrollIntoView({ block: "nearest" });
  });
  answerLink();
  globalThis.ErrataScore = { workOut };
})();
