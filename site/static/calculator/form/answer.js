// An answer in two parts: the summary that stays in view, and the steps that unfold beneath it.
"use strict";

const aslCalcAnswerView = (() => {
  const { element, childNodes, root } = aslSite;
  const { toLabel, percent } = aslCalcWords;
  const { Refusal } = aslCalcRefusals;
  const { painter, bar, legend, oddsTable } = aslCalcOddsView;

  /**
   * `rof_kept` is "ROF kept", if the calculator's labels write ROF in capitals.
   * @param {CalcProgram} program
   * @param {string} name
   */
  function nameInWords({ title, inputs, modifiers, throws }, name) {
    const labels = [...inputs, ...modifiers].map(({ label, unit }) => `${label} ${unit}`);
    labels.push("DRM", title, ...throws.map(({ label }) => label));
    const acronyms = new Set(labels.join(" ").match(/\b[A-Z]{2,}\b/g));
    return toLabel(name).replace(/\w+/g, (word) =>
      acronyms.has(word.toUpperCase()) ? word.toUpperCase() : word,
    );
  }

  /** @param {CalcValue} value */
  function valueInWords(value) {
    if (typeof value === "boolean") return value ? "yes" : "no";
    return aslCalcFunctions.toText(value);
  }

  /**
   * What a calculator reports besides its outcome, such as `Column 8`.
   * @param {CalcProgram} program
   * @param {CalcAnswer} answer
   */
  function reportedValues(program, answer) {
    const results = [...answer.results].map(([name, value]) => ({
      name,
      text: valueInWords(value),
    }));
    // "Column used 8" says nothing beside "Column 8".
    const informative = results.filter(
      ({ name, text }) =>
        !results.some((other) => name.startsWith(`${other.name}_`) && other.text === text),
    );
    return informative.map(({ name, text }) =>
      element(
        "span",
        { "data-result": name },
        `${nameInWords(program, name)} `,
        element("b", {}, text),
      ),
    );
  }

  /**
   * A link to the calculator that a result calls for, filled in.
   * @param {CalcNextRoll} nextRoll
   */
  function nextRollLink({ table, label, inputs, modifiers }) {
    const query = aslCalcSituation.queryOf([
      ["calc", table],
      ...Object.entries(inputs),
      ["with", modifiers.join()],
    ]);
    return element(
      "a",
      { class: "button calc-next", href: `${root}calculators.html?${query}&my-options` },
      `${label} →`,
    );
  }

  /**
   * A sentence about the outcome that is likelier than any other, if there is one.
   * @param {CalcOdds[]} odds
   */
  function likeliest(odds) {
    const { compare } = aslCalcNumbers;
    const [first, second] = odds.toSorted((a, b) => compare(b.probability, a.probability));
    if (!first || (second && compare(first.probability, second.probability) === 0)) return "";
    return `Likeliest is ${first.label}: ${percent(first.probability)}.`;
  }

  /**
   * The outcome. While that is open, the chance that matters most, and then what it is of.
   * @param {CalcAnswer} answer
   * @returns {Child[]}
   */
  function headline({ label, needed, odds }) {
    if (label !== null) return [label];
    const sentence = needed || likeliest(odds);
    const [, words, chance] = /^(.*): (\S+%)\.$/.exec(sentence) ?? [];
    return chance ? [element("b", {}, chance), " ", element("span", {}, words)] : [sentence];
  }

  /**
   * @param {CalcProgram} program
   * @param {CalcAnswer} answer
   */
  function headlineRow(program, answer) {
    const { outcome, label, results, needs, rolls } = answer;
    const attributes = {
      class: label ? "outcome is-settled" : "outcome",
      "data-outcome": outcome,
      "data-column": results.has("column") ? aslCalcFunctions.toText(results.get("column")) : null,
    };
    const hasRolled = Object.keys(rolls).length > 0;
    const prompt =
      hasRolled && needs && element("span", {}, "Next: ", element("b", {}, needs.label));
    return element(
      "div",
      { class: "calc-headline" },
      element("p", attributes, headline(answer)),
      element("p", { class: "calc-results" }, reportedValues(program, answer), prompt),
    );
  }

  /**
   * The chances of an outcome that is open.
   * @param {CalcAnswer} answer
   * @returns {Child[]}
   */
  function openOdds({ odds, success }) {
    const paint = painter([odds], success.outcomes);
    return odds.length ? [bar(odds, paint), legend(odds, paint)] : [];
  }

  /**
   * Where a settled outcome fell among the chances that it had, and what it means.
   * @param {CalcSituation} situation
   * @param {CalcAnswer} answer
   * @param {string} label
   * @returns {Child[]}
   */
  function settledOutcome(situation, answer, label) {
    const unrolled = situation.rolls.size ? situation.attack.calculate() : answer;
    const { odds, success } = unrolled instanceof Refusal ? answer : unrolled;
    // The step that tells the outcome, and what follows from it. If none names it, the last step.
    const start = answer.steps.findLastIndex(({ text }) =>
      text.toLowerCase().includes(label.toLowerCase()),
    );
    const meaning = answer.steps.slice(start).map(({ text }) => text.replace(/\.?$/, "."));
    return [
      odds.length > 1 && bar(odds, painter([odds], success.outcomes), answer.outcome),
      meaning.length > 0 && element("p", { class: "calc-meaning" }, meaning.join(" ")),
    ];
  }

  /** @param {CalcChances} chances */
  function furtherChances({ title, odds }) {
    const paint = painter([odds]);
    return element(
      "div",
      { class: "calc-further" },
      element("span", {}, title),
      bar(odds, paint),
      legend(odds, paint),
    );
  }

  /**
   * What stays in view: the answer in short, or why there is none.
   * @param {CalcSituation} situation
   * @param {CalcAnswer | CalcRefusal} answer
   * @param {CalcFormContext["cite"]} cite
   */
  function summary(situation, answer, cite) {
    if (answer instanceof Refusal) return [refusalNotice(situation.program, answer, cite)];
    const { label, nextRolls } = answer;
    return childNodes([
      headlineRow(situation.program, answer),
      ...(label ? settledOutcome(situation, answer, label) : openOdds(answer)),
      ...answer.chances.map(furtherChances),
      label &&
        nextRolls.length > 0 &&
        element("p", { class: "calc-next-rolls" }, nextRolls.map(nextRollLink)),
    ]);
  }

  /**
   * The cited steps, and the exact chances.
   * @param {CalcAnswer} answer
   * @param {CalcFormContext["cite"]} cite
   */
  function stepsAndOdds({ steps, label, odds, rolled, chances }, cite) {
    const items = steps.map(({ text, rule }) =>
      element("li", {}, cite(rule) || element("span"), " ", element("span", {}, text)),
    );
    const rollsHeading = odds.some(({ rolls }) => rolls) ? rolled : "";
    return childNodes([
      element("ol", { class: "working" }, items),
      !label && odds.length > 0 && oddsTable("Outcome", rollsHeading, odds),
      ...chances.map((further) => oddsTable(further.title, "", further.odds)),
    ]);
  }

  /**
   * In place of an answer: what is still missing, or why the question is impossible.
   * @param {CalcProgram} program
   * @param {CalcRefusal} refusal
   * @param {CalcFormContext["cite"]} cite
   */
  function refusalNotice(program, refusal, cite) {
    if (refusal.missing) {
      const title = aslCalcWording.titleOf(program, refusal.missing);
      return element("p", { class: "calc-hint" }, `Give “${title}”, and the answer shows here.`);
    }
    return element(
      "p",
      { class: "notice" },
      aslCalcWording.reasonOf(program, refusal),
      " ",
      cite(refusal.rule),
    );
  }

  return { summary, stepsAndOdds, refusalNotice, reportedValues, nextRollLink };
})();
