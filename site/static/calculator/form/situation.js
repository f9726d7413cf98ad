// What the player has told a calculator, and how that stands in an address.
"use strict";
{
  const { engine } = aslSite;
  const { tidy, nameOf, number, signed, spoken } = engine.words;
  // The search box's parameter, and those that forums add to a link.
  const NOT_OURS = /^(q|fbclid|gclid|utm_.*)$/;
  const LONGEST_LABEL = 24;

  /** What an engine's look-up finds, or null. An unknown name is kept, to be refused with its cause. */
  function found(lookUp) {
    try {
      return lookUp();
    } catch (error) {
      if (error instanceof engine.Refusal) return null;
      throw error;
    }
  }

  /** `leadership=-1` gives ["leadership", "-1"], and `cx` gives ["cx", "1"]. @param {string} use */
  function nameAndNumber(use) {
    const [name, ...rest] = use.split("=");
    return [name, rest.length ? rest.join("=") : "1"];
  }

  /** A value as the form's buttons hold it: the flag `yes` is "true", and a choice's default is "". */
  function usualSpelling(input, typed) {
    const name = nameOf(typed);
    const [isYes, isNo] = [["true", "yes", "1"], ["false", "no", "0"]].map((words) => words.includes(name));
    if (input?.choices.includes(name) && input.kind !== "list") return name === input.default ? "" : name;
    if (input?.kind !== "flag" && !input?.bare) return typed;
    if (isYes) return input.bare || "true";
    return isNo && !input.default ? "" : typed;
  }

  /** One question to a calculator. It never changes: each `with…` gives another. */
  class Situation {
    /** @type {Map<string, string>} Each input that is filled in, as typed. */
    inputs = new Map();
    /** @type {string[]} Each `name` or `name=N`. */
    modifiers = [];
    /** @type {Map<string, string>} Each throw's roll, such as "3,4". */
    rolls = new Map();
    /** The input to compare by, perhaps with its values: "range=1..6". */
    vary = "";

    constructor(program) {
      this.program = program;
    }

    /** `Situation.read(ift, "calc=ift&fp=8&with=cx,leadership=-1&roll=3,4")`. */
    static read(program, query) {
      const situation = new Situation(program);
      for (const [key, value] of new URLSearchParams(query)) {
        if (key !== "calc" && !NOT_OURS.test(key) && value.trim()) situation.take(key.replaceAll("-", "_"), value.trim());
      }
      return situation;
    }

    take(key, value) {
      const { program } = this;
      if (key === "vary") this.vary = value;
      else if (key === "with") this.modifiers.push(...value.split(",").filter(tidy).map((use) => this.usualUse(use)));
      else if (["roll", "rolls"].includes(key) || program.throws.some(({ name }) => name === key)) this.rolls.set(key, value);
      else {
        const input = found(() => engine.findInput(program, key));
        const typed = usualSpelling(input, value);
        if (typed) this.inputs.set(input?.name ?? key, typed);
      }
    }

    /** A modifier under its own name, not an alias. */
    usualUse(use) {
      const [typed] = nameAndNumber(use);
      return (found(() => engine.findModifier(this.program, typed))?.name ?? typed) + use.slice(typed.length);
    }

    /** The query that `read` takes, without its `?`. */
    get query() {
      const pairs = [["calc", this.program.name], ...this.inputs, ["with", this.modifiers.join()], ...this.rolls, ["vary", this.vary]];
      return queryOf(pairs.filter(([, value]) => value));
    }

    /** The query for this page's address, which keeps the parameters of others. */
    get pageQuery() {
      const others = [...new URLSearchParams(location.search)].filter(([key]) => key === "q");
      return [this.query, queryOf(others)].filter(Boolean).join("&");
    }

    /** The same attack, with nothing rolled or compared. */
    get attack() {
      return this.copy({ rolls: new Map(), vary: "" });
    }

    get isEmpty() {
      return !this.inputs.size && !this.modifiers.length && !this.rolls.size;
    }

    /** The inputs and the modifiers, as the engine takes them. */
    get asked() {
      return [Object.fromEntries([...this.inputs, ...this.rolls]), this.modifiers];
    }

    copy(changes) {
      return Object.assign(new Situation(this.program), this, changes);
    }

    /** An empty text leaves the input out. Any change of the attack clears the roll. */
    withInput(name, typed) {
      const inputs = new Map(this.inputs).set(name, typed.trim());
      if (!typed.trim()) inputs.delete(name);
      return this.copy({ inputs, rolls: new Map() });
    }

    /** How often a modifier counts, or its given value. It is null if the modifier is not set. */
    numberOf(name) {
      const numbers = this.modifiers.map(nameAndNumber).filter(([each]) => each === name);
      return numbers.length ? numbers.reduce((total, [, typed]) => total + Number(typed), 0) : null;
    }

    /** With null the modifier is taken off. */
    withModifier({ name, effect }, count) {
      const others = this.modifiers.filter((use) => nameAndNumber(use)[0] !== name);
      const use = effect === "given" || count > 1 ? `${name}=${count}` : name;
      return this.copy({ modifiers: count === null ? others : [...others, use], rolls: new Map() });
    }

    /** Without the modifiers and the roll, and with only the inputs that `isKept`. */
    cleared(isKept) {
      const kept = this.program.inputs.filter(isKept).map(({ name }) => name);
      return this.copy({ inputs: new Map([...this.inputs].filter(([name]) => kept.includes(name))), modifiers: [], rolls: new Map() });
    }

    /**
     * All that is set, in the form's words.
     * @returns {{text: string, isRequired: boolean, without: Situation}[]}
     */
    get settings() {
      const { program } = this;
      const place = (name) => program.inputs.findIndex((each) => each.name === name);
      const inputs = [...this.inputs].sort(([a], [b]) => place(a) - place(b)).map(([name, typed]) => {
        const input = program.inputs[place(name)];
        return { text: input ? inputInWords(input, typed) : `${name} ${typed}`, isRequired: Boolean(input?.required), without: this.withInput(name, "") };
      });
      const modifiers = this.modifiers.map((use, own) => {
        const without = this.copy({ modifiers: this.modifiers.filter((_, n) => n !== own), rolls: new Map() });
        return { text: useInWords(program, use), isRequired: false, without };
      });
      return [...inputs, ...modifiers];
    }
  }

  /** Commas and equals signs stay, so that a link can be read. @param {[string, any][]} pairs */
  function queryOf(pairs) {
    const written = (value) => new URLSearchParams({ _: value }).toString().slice(2);
    return pairs.map(([key, value]) => `${written(key)}=${written(value).replace(/%(2C|3D|3A)/g, decodeURIComponent)}`).join("&");
  }

  /** The named values that a text consists of, as `squad+leader` does. Otherwise there are none. */
  function namedIn(input, typed) {
    const named = typed.split(/[+,]/).map((part) => input.named.find(({ name }) => name === nameOf(part)));
    return named.every(Boolean) ? named : [];
  }

  /** An input's name where there is little room. */
  function shortLabel({ name, label }) {
    const [opening] = label.split(/[,:]| \(/);
    return opening.length <= LONGEST_LABEL ? opening : spoken(name);
  }

  /** `Stone building`, `Total FP 8`, `Hand-to-Hand`. */
  function inputInWords(input, typed) {
    if (namedIn(input, typed).length) return namedIn(input, typed).map(({ title }) => title).join(" + ");
    if (input.kind === "flag" && typed === "true") return shortLabel(input);
    const choice = input.choice_labels[input.choices.indexOf(typed)];
    const value = input.kind === "integer" && input.minimum < 0 && number(typed) !== null ? signed(number(typed)) : typed;
    return choice ? `${shortLabel(input)}: ${choice}` : `${shortLabel(input)} ${value}`;
  }

  /** `Leadership -1`, `2 × Hindrance`, `FFMO`. */
  function useInWords(program, use) {
    const [name, typed] = nameAndNumber(use);
    const modifier = engine.modifiersByName(program).get(name);
    if (!modifier) return use;
    if (modifier.effect === "given") return `${modifier.title} ${number(typed) === null ? typed : signed(number(typed))}`;
    return typed === "1" ? modifier.title : `${typed} × ${modifier.title}`;
  }

  aslSite.form = { Situation, queryOf, namedIn, shortLabel };
}
