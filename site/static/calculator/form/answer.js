// An answer in two parts: the gist that stays in view, and the working that unfolds beneath it.
"use strict";
{
  const { element, engine, root } = aslSite;
  const { palette, bar, legend, oddsTable, queryOf, reasonOf } = aslSite.form;
  const { spoken, percent } = engine.words;

  /** `rof_kept` is "ROF kept", if the calculator's labels write ROF in capitals. */
  function nameInWords({ title, inputs, modifiers, throws }, name) {
    const labels = ["DRM", title, ...[...inputs, ...modifiers, ...throws].map(({ label, unit }) => `${label} ${unit}`)];
    const capitals = new Set(labels.join(" ").match(/\b[A-Z]{2,}\b/g));
    return spoken(name).replace(/\w+/g, (word) => (capitals.has(word.toUpperCase()) ? word.toUpperCase() : word));
  }

  /** What a calculator reports besides its outcome: `Column 8`. */
  function reported(program, { results }) {
    const written = (value) => (typeof value === "boolean" ? (value ? "yes" : "no") : engine.functions.text(value));
    // "Column used 8" says nothing beside "Column 8".
    const isEcho = ([key, value]) => [...results].some(([other, same]) => key.startsWith(`${other}_`) && written(same) === written(value));
    const item = ([key, value]) => element("span", { "data-result": key }, `${nameInWords(program, key)} `, element("b", {}, written(value)));
    return [...results].filter((each) => !isEcho(each)).map(item);
  }

  /** A link to the calculator that a result calls for, filled in. */
  function nextRoll({ table, label, inputs, modifiers }) {
    const pairs = [["calc", table], ...Object.entries(inputs), ["with", modifiers.join()]].filter(([, value]) => value !== "");
    return element("a", { class: "button calc-next", href: `${root}calculators.html?${queryOf(pairs)}&my-options` }, `${label} →`);
  }

  /** The outcome, or the roll that is needed, or failing that the outcome that is likelier than any other. */
  function headline({ label, needed, odds }) {
    const likeliest = odds.find((each) => odds.every((other) => other === each || engine.numbers.compare(each.probability, other.probability) > 0));
    const sentence = label ?? (needed || (likeliest && `Likeliest is ${likeliest.label}: ${percent(likeliest.probability)}.`));
    const [, words, chance] = (!label && /^(.*): (\S+%)\.$/.exec(sentence)) || [];
    return chance ? [element("b", {}, chance), " ", element("span", {}, words)] : sentence;
  }

  function furtherChances({ title, odds }) {
    const paint = palette([odds]);
    return element("div", { class: "calc-further" }, element("span", {}, title), bar(odds, paint), legend(odds, paint));
  }

  /**
   * What stays in view.
   * @param {Answer} answer
   * @param {Answer} unrolled The answer before any roll, to show where a settled outcome fell.
   */
  function gist({ program }, answer, unrolled) {
    const { outcome, label, results, needs, rolls, chances, nextRolls } = answer;
    const { odds, success } = label ? unrolled : answer;
    const paint = palette([odds], success.outcomes);
    const prompt = needs && Object.keys(rolls).length > 0 && element("span", {}, "Next: ", element("b", {}, needs.label));
    const attributes = { class: `outcome${label ? " is-settled" : ""}`, "data-outcome": outcome, "data-column": results.get("column") };
    return [
      element("div", { class: "calc-headline" }, element("p", attributes, headline(answer)), element("p", { class: "calc-results" }, reported(program, answer), prompt)),
      odds.length > (label ? 1 : 0) && bar(odds, paint, outcome),
      !label && odds.length > 0 && legend(odds, paint),
      label && answer.steps.length > 0 && element("p", { class: "calc-meaning" }, meaning(answer)),
      ...chances.map(furtherChances),
      label && nextRolls.length > 0 && element("p", { class: "calc-next-rolls" }, nextRolls.map(nextRoll)),
    ].filter(Boolean);
  }

  /** The step that tells the outcome, and what follows from it. If none names it, the last step. */
  function meaning({ steps, label }) {
    const telling = steps.findLastIndex(({ text }) => text.toLowerCase().includes(label.toLowerCase()));
    return steps.slice(telling).map(({ text }) => text.replace(/\.?$/, ".")).join(" ");
  }

  /** The cited steps, and the exact chances. @param {Answer} answer */
  function working({ cite }, { steps, label, odds, rolled, chances }) {
    return [
      element("ol", { class: "working" }, steps.map(({ text, rule }) => element("li", {}, cite(rule) || element("span", {}), " ", element("span", {}, text)))),
      !label && odds.length > 0 && oddsTable("Outcome", odds.some(({ rolls }) => rolls) ? rolled : "", odds),
      ...chances.map((each) => oddsTable(each.title, "", each.odds)),
    ].filter(Boolean);
  }

  /** In place of an answer: what is still missing, or why the question is impossible. */
  function refused({ program, cite }, refusal) {
    if (refusal.missing) return element("p", { class: "calc-hint" }, `Give ${engine.titleOf(program, refusal.missing)}, and the answer shows here.`);
    return element("p", { class: "notice" }, reasonOf(program, refusal), " ", cite(refusal.rule));
  }

  Object.assign(aslSite.form, { gist, nextRoll, working, refused, reported });
}
