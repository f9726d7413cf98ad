// What the player has told a calculator, and how that stands in an address.
"use strict";

/** @typedef {InstanceType<typeof aslCalcSituation.Situation>} CalcSituation */

const aslCalcSituation = (() => {
  // The search box's parameter, and those that forums add to a link.
  const OTHERS_PARAMETERS = /^(q|fbclid|gclid|utm_.*)$/;
  const { normalize, toName, splitAtEquals } = aslCalcWords;
  const { Refusal, orRefusal } = aslCalcRefusals;

  /**
   * A value as the form's buttons hold it: the flag `yes` is "true", and a default choice is "".
   * @param {CalcInput} input
   * @param {string} typed
   */
  function usualSpelling(input, typed) {
    const name = toName(typed);
    if (input.choices.includes(name) && input.kind !== "list")
      return name === input.default ? "" : name;
    if (input.kind !== "flag" && !input.bare) return typed;
    const flag = aslCalcInputs.FLAG_WORDS.get(name);
    if (flag) return input.bare || "true";
    return flag === false && !input.default ? "" : typed;
  }

  /** One question to a calculator. It never changes: each `with…` gives another. */
  class Situation {
    /**
     * Each input that is filled in, as typed.
     * @type {Map<string, string>}
     */
    inputs = new Map();
    /**
     * Each `name` or `name=N`.
     * @type {string[]}
     */
    modifiers = [];
    /**
     * Each throw's roll, such as "3,4".
     * @type {Map<string, string>}
     */
    rolls = new Map();
    /** The input to compare by, perhaps with its values: "range=1..6". */
    vary = "";

    /** @param {CalcProgram} program */
    constructor(program) {
      this.program = program;
    }

    /**
     * `Situation.read(ift, "calc=ift&fp=8&with=cx,leadership=-1&roll=3,4")`. An unknown name is
     * kept, so that it is refused with its cause.
     * @param {CalcProgram} program
     * @param {string} query
     */
    static read(program, query) {
      const situation = new Situation(program);
      for (const [key, value] of new URLSearchParams(query)) {
        if (key === "calc" || OTHERS_PARAMETERS.test(key) || !value.trim()) continue;
        situation.#readParameter(key.replaceAll("-", "_"), value.trim());
      }
      return situation;
    }

    /**
     * @param {string} key
     * @param {string} value
     */
    #readParameter(key, value) {
      const rollKeys = ["roll", "rolls", ...this.program.throws.map(({ name }) => name)];
      if (key === "vary") {
        this.vary = value;
      } else if (key === "with") {
        for (const use of value.split(",").filter(normalize)) this.#readModifier(use);
      } else if (rollKeys.includes(key)) {
        this.rolls.set(key, value);
      } else {
        this.#readInput(key, value);
      }
    }

    /**
     * @param {string} key
     * @param {string} value
     */
    #readInput(key, value) {
      const input = orRefusal(() => aslCalcQuestion.findInput(this.program, key));
      if (input instanceof Refusal) this.inputs.set(key, value);
      else if (usualSpelling(input, value))
        this.inputs.set(input.name, usualSpelling(input, value));
    }

    /**
     * A modifier is kept under its own name, not an alias.
     * @param {string} use
     */
    #readModifier(use) {
      const { name } = splitAtEquals(use);
      const modifier = orRefusal(() => aslCalcQuestion.findModifier(this.program, name));
      this.modifiers.push(
        modifier instanceof Refusal ? use : modifier.name + use.slice(name.length),
      );
    }

    /** The query that `read` takes, without its `?`. */
    get query() {
      return queryOf([
        ["calc", this.program.name],
        ...this.inputs,
        ["with", this.modifiers.join()],
        ...this.rolls,
        ["vary", this.vary],
      ]);
    }

    /** The query for this page's address, which keeps the search box's parameter. */
    get pageQuery() {
      const search = [...new URLSearchParams(location.search)].filter(([key]) => key === "q");
      return [this.query, queryOf(search)].filter(Boolean).join("&");
    }

    /**
     * The same attack, with nothing rolled or compared.
     * @returns {Situation}
     */
    get attack() {
      return this.copy({ rolls: new Map(), vary: "" });
    }

    get isEmpty() {
      return !this.inputs.size && !this.modifiers.length && !this.rolls.size;
    }

    /**
     * The inputs and the rolls, as the interpreter takes them.
     * @returns {CalcTypedInputs}
     */
    get typedInputs() {
      return Object.fromEntries([...this.inputs, ...this.rolls]);
    }

    /** The answer, or why there is none. */
    calculate() {
      return orRefusal(() =>
        aslCalculation.calculate(this.program, this.typedInputs, this.modifiers),
      );
    }

    /**
     * @param {{inputs?: Map<string, string>, modifiers?: string[], rolls?: Map<string, string>,
     *   vary?: string}} changes
     * @returns {Situation}
     */
    copy(changes) {
      return Object.assign(new Situation(this.program), this, changes);
    }

    /**
     * What is typed for an input. It is empty if nothing is.
     * @param {CalcInput} input
     */
    typed(input) {
      return this.inputs.get(input.name) ?? "";
    }

    /**
     * An empty text leaves the input out. Any change of the attack clears the roll.
     * @param {string} name
     * @param {string} typed
     */
    withInput(name, typed) {
      const inputs = new Map(this.inputs).set(name, typed.trim());
      if (!typed.trim()) inputs.delete(name);
      return this.copy({ inputs, rolls: new Map() });
    }

    /**
     * How often a modifier counts, or its given value. It is null if the modifier is not set.
     * @param {string} name
     */
    numberOf(name) {
      const uses = this.modifiers.map(splitAtEquals).filter((use) => use.name === name);
      if (!uses.length) return null;
      return uses.reduce((total, use) => total + Number(use.value ?? 1), 0);
    }

    /**
     * @param {CalcModifier} modifier
     * @param {number | null} count With null it is taken off.
     */
    withModifier({ name, effect }, count) {
      const modifiers = this.modifiers.filter((use) => splitAtEquals(use).name !== name);
      if (count !== null)
        modifiers.push(effect === "given" || count > 1 ? `${name}=${count}` : name);
      return this.copy({ modifiers, rolls: new Map() });
    }

    /**
     * Without the modifiers and the roll, and with only some inputs.
     * @param {(input: CalcInput) => boolean} isKept
     */
    cleared(isKept) {
      const kept = this.program.inputs.filter(isKept).map(({ name }) => name);
      const inputs = new Map([...this.inputs].filter(([name]) => kept.includes(name)));
      return this.copy({ inputs, modifiers: [], rolls: new Map() });
    }
  }

  /**
   * A query of the pairs that have a value. Commas and the like stay, so that it can be read.
   * @param {[string, string | boolean][]} pairs
   */
  function queryOf(pairs) {
    /** @param {string | boolean} text */
    const encode = (text) => new URLSearchParams({ _: `${text}` }).toString().slice("_=".length);
    /** @param {string} encoded */
    const readable = (encoded) => encoded.replace(/%(2C|3D|3A)/g, decodeURIComponent);
    const filled = pairs.filter(([, value]) => value);
    return filled.map(([key, value]) => `${encode(key)}=${readable(encode(value))}`).join("&");
  }

  return { Situation, queryOf };
})();
