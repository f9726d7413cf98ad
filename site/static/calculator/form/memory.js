// What the calculators keep on this device: recent attacks, counters, and options that are remembered.
"use strict";
{
  const [MOST_ATTACKS, MOST_COUNTERS] = [30, 60];
  const isText = (value) => typeof value === "string";

  /** A stored list of records whose fields are all text. Storage may be barred, or damaged. */
  function stored(name, fields) {
    try {
      return JSON.parse(localStorage.getItem(`asl-ref-${name}`)).filter((each) => fields.every((field) => isText(each?.[field])));
    } catch {
      return [];
    }
  }

  function store(name, records) {
    try {
      localStorage.setItem(`asl-ref-${name}`, JSON.stringify(records));
    } catch {
      // The form works without a memory.
    }
  }

  /** The latest first. @returns {{calculator: string, query: string, words: string}[]} */
  const recentAttacks = () => stored("attacks", ["calculator", "query", "words"]);
  const recentCounters = () => stored("counters", ["calculator", "input", "text"]);
  const options = () => stored("options", ["input", "typed"]);

  function keepCounters({ program, inputs }) {
    const used = program.inputs.filter(({ name, forms }) => forms.length && inputs.has(name)).flatMap(({ name, kind }) => {
      const texts = kind === "list" ? inputs.get(name).split(/[,;\s]+/) : [inputs.get(name)];
      return texts.filter(Boolean).map((text) => ({ calculator: program.name, input: name, text }));
    });
    const distinct = new Map([...used, ...recentCounters()].map((each) => [JSON.stringify(each), each]));
    if (used.length) store("counters", [...distinct.values()].slice(0, MOST_COUNTERS));
  }

  aslSite.form.memory = {
    recentAttacks,

    /** Keep a situation that has an answer, without its roll. */
    keepAttack({ attack }) {
      if (attack.isEmpty) return;
      const { query, program, settings } = attack;
      const latest = { calculator: program.name, query, words: settings.map(({ text }) => text).join(" · ") };
      store("attacks", [latest, ...recentAttacks().filter((each) => each.query !== query)].slice(0, MOST_ATTACKS));
      keepCounters(attack);
    },

    forgetAttacks: () => ["attacks", "counters"].forEach((name) => store(name, [])),

    /** The counters that were lately typed into an input. @returns {string[]} */
    counters: (program, input) => recentCounters().filter((each) => each.calculator === program.name && each.input === input.name).map(({ text }) => text),

    /** Keep the options that the player has just changed. All calculators share one of the same name. */
    keepOptions(before, after) {
      for (const { name } of after.program.inputs.filter(({ name, remembered }) => remembered && before.inputs.get(name) !== after.inputs.get(name))) {
        store("options", [...options().filter(({ input }) => input !== name), { input: name, typed: after.inputs.get(name) ?? "" }]);
      }
    },

    /** A situation with the remembered options that it does not set itself. */
    withOptions(situation) {
      const isOpen = (name) => !situation.inputs.has(name) && situation.program.inputs.some((each) => each.name === name && each.remembered);
      const wanted = options().filter(({ input, typed }) => typed && isOpen(input));
      return situation.copy({ inputs: new Map([...situation.inputs, ...wanted.map(({ input, typed }) => [input, typed])]) });
    },
  };
}
