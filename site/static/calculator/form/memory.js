// What the calculators keep on this device: recent attacks, counters, and remembered options.
"use strict";

const aslCalcMemory = (() => {
  const MOST_ATTACKS = 30;
  const MOST_COUNTERS = 60;

  /**
   * A stored list of records whose fields are all text. Storage may be barred, or damaged.
   * @template {string} Field
   * @param {string} name
   * @param {Field[]} fields
   * @returns {Record<Field, string>[]}
   */
  function load(name, fields) {
    try {
      /** @type {Record<Field, string>[]} */
      const records = JSON.parse(localStorage.getItem(`asl-ref-${name}`) ?? "[]");
      return records.filter((record) =>
        fields.every((field) => typeof record?.[field] === "string"),
      );
    } catch {
      return [];
    }
  }

  /**
   * @param {string} name
   * @param {Record<string, string>[]} records
   */
  function store(name, records) {
    try {
      localStorage.setItem(`asl-ref-${name}`, JSON.stringify(records));
    } catch {
      // The form works without a memory.
    }
  }

  // Of attacks and counters, the latest comes first.
  const recentAttacks = () => load("attacks", ["calculator", "query", "words"]);
  const recentCounters = () => load("counters", ["calculator", "input", "text"]);
  const rememberedOptions = () => load("options", ["input", "typed"]);

  /**
   * Keep a situation that has an answer, without its roll.
   * @param {CalcSituation} situation
   */
  function keepAttack({ attack }) {
    if (attack.isEmpty) return;
    const words = aslCalcWording.settingsOf(attack).map(({ text }) => text);
    const latest = {
      calculator: attack.program.name,
      query: attack.query,
      words: words.join(" · "),
    };
    const earlier = recentAttacks().filter(({ query }) => query !== latest.query);
    store("attacks", [latest, ...earlier].slice(0, MOST_ATTACKS));
    keepCounters(attack);
  }

  /** @param {CalcSituation} situation */
  function keepCounters(situation) {
    const { program } = situation;
    const used = [];
    for (const input of program.inputs.filter(({ forms }) => forms.length)) {
      const typed = situation.typed(input);
      const texts = input.kind === "list" ? typed.split(/[,;\s]+/) : [typed];
      for (const text of texts.filter(Boolean))
        used.push({ calculator: program.name, input: input.name, text });
    }
    if (!used.length) return;
    const distinct = new Map(
      [...used, ...recentCounters()].map((counter) => [JSON.stringify(counter), counter]),
    );
    store("counters", [...distinct.values()].slice(0, MOST_COUNTERS));
  }

  function forgetAttacks() {
    store("attacks", []);
    store("counters", []);
  }

  /**
   * The counters that were lately typed into an input.
   * @param {CalcProgram} program
   * @param {CalcInput} input
   */
  function countersOf(program, input) {
    const counters = recentCounters().filter(
      (counter) => counter.calculator === program.name && counter.input === input.name,
    );
    return counters.map(({ text }) => text);
  }

  /**
   * Keep the options that the player has just changed. Calculators share one of the same name.
   * @param {CalcSituation} before
   * @param {CalcSituation} after
   */
  function keepOptions(before, after) {
    for (const input of after.program.inputs) {
      if (!input.remembered || before.typed(input) === after.typed(input)) continue;
      const others = rememberedOptions().filter((option) => option.input !== input.name);
      store("options", [...others, { input: input.name, typed: after.typed(input) }]);
    }
  }

  /**
   * A situation with the remembered options that it does not set itself.
   * @param {CalcSituation} situation
   */
  function withOptions(situation) {
    const inputs = new Map(situation.inputs);
    for (const { input: name, typed } of rememberedOptions()) {
      const isTaken = situation.program.inputs.some(
        (input) => input.name === name && input.remembered,
      );
      if (isTaken && typed && !inputs.has(name)) inputs.set(name, typed);
    }
    return situation.copy({ inputs });
  }

  return { recentAttacks, keepAttack, forgetAttacks, countersOf, keepOptions, withOptions };
})();
