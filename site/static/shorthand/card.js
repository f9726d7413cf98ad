// What stands above the hits: how a query was read, its answer, and the way into the form.
"use strict";

const aslShorthandCard = (() => {
  const { element, root } = aslSite;
  const { normalize, mayBeShorthand, isSituation } = aslShorthandQueries;
  const { couldRead, bestByCues } = aslShorthandPrefilter;

  /** @typedef {{name: string, title: string, slots: ShorthandFilledSlot[]}} Reading */

  /**
   * @param {string} query
   * @param {string} words
   */
  const formLink = (query, words) =>
    element("a", { class: "to-calculator", href: `${root}calculators.html?${query}` }, words);

  /**
   * The answer to shorthand, or the offer of a calculator, or null.
   * @param {string} typed
   */
  async function cardFor(typed) {
    const settings = /** @type {ShorthandSettings} */ (await aslSite.loadData("shorthand"));
    const text = normalize(typed);
    const readings = mayBeShorthand(settings, text) ? await allReadings(settings, text) : [];
    if (readings.length === 1) return answerCard(readings[0]);
    const offered = isSituation(settings, text) && bestByCues(settings.calculators, text);
    if (!offered) return null;
    return element(
      "p",
      { class: "quick-offer", "data-calculator": offered.name },
      "Work it out: ",
      formLink(`calc=${offered.name}`, offered.title),
    );
  }

  /**
   * Each way in which any calculator can read a query.
   * @param {ShorthandSettings} settings
   * @param {string} text
   * @returns {Promise<Reading[]>}
   */
  async function allReadings(settings, text) {
    const candidates = settings.calculators.filter((calculator) => couldRead(calculator, text));
    const byCalculator = candidates.map(async ({ name, title }) => {
      const grammar = /** @type {ShorthandGrammar} */ (await aslSite.loadData(`shorthand/${name}`));
      const readings = aslShorthandParser.parseQuery({ ...settings, ...grammar }, text);
      return readings.map((slots) => ({ name, title, slots }));
    });
    return (await Promise.all(byCalculator)).flat();
  }

  /**
   * The filled form, with the options that this device remembers.
   * @param {Reading} reading
   */
  async function situationOf({ name, slots }) {
    const [program] = await Promise.all([
      aslCalcEngine.loadProgram(name),
      aslCalculators.loadScripts(),
    ]);
    const parameters = new URLSearchParams();
    for (const slot of slots) {
      if (slot.isModifier)
        parameters.append("with", slot.value ? `${slot.name}=${slot.value}` : slot.name);
      else parameters.append(slot.name, asFormWouldType(program, slot));
    }
    return aslCalcMemory.withOptions(aslCalcSituation.Situation.read(program, `${parameters}`));
  }

  /**
   * As the form's own buttons would give it: `75L`, and `2` for `+2`.
   * @param {CalcProgram} program
   * @param {ShorthandFilledSlot} slot
   */
  function asFormWouldType(program, { name, value }) {
    const kind = program.inputs.find((input) => input.name === name)?.kind;
    return kind === "counter" ? value.toUpperCase() : value.replace(/^\+/, "");
  }

  /** @param {Reading} reading */
  async function answerCard(reading) {
    const situation = await situationOf(reading);
    const words = aslCalcWording.settingsOf(situation).map(({ text }) => text);
    for (const roll of situation.rolls.values()) words.push(`rolled ${roll}`);
    const summary = aslCalcAnswerView.summary(
      situation,
      situation.calculate(),
      (rule) => rule && `(${rule})`,
    );
    return element(
      "section",
      { class: "quick-answer calc", "data-calculator": reading.name, "aria-label": reading.title },
      element(
        "p",
        { class: "quick-reading" },
        "Read as ",
        element("b", {}, reading.title),
        `: ${words.join(" · ")}`,
      ),
      element("div", { class: "calc-gist" }, summary),
      element(
        "p",
        { class: "quick-open" },
        formLink(situation.query, "Change it, or see the steps"),
      ),
    );
  }

  return { cardFor };
})();
