// Read the value of one input as a player types it: asl_ref/tables/interpreter/inputs.py.
"use strict";

const aslCalcInputs = (() => {
  const numbers = aslCalcNumbers;
  const { normalize, parseNumber, toName, quoted, either } = aslCalcWords;
  const { Refusal } = aslCalcRefusals;
  const MAX_LISTED = 40;
  const FLAG_WORDS = new Map(
    Object.entries({ true: true, yes: true, 1: true, false: false, no: false, 0: false }),
  );

  /**
   * The value of an input that is no number: `yes` is true for a flag.
   * @param {CalcInput} input
   * @param {string} typed
   * @returns {CalcValue}
   */
  function readValue(input, typed) {
    if (input.kind === "flag") return readFlag(input, typed);
    if (input.kind === "list") return readList(input, typed);
    if (input.kind === "counter") return readCounter(input, typed);
    return readChoice(input, typed);
  }

  /**
   * @param {CalcInput} input
   * @param {string} typed
   * @param {string} advice
   */
  function cannotBe(input, typed, advice) {
    return new Refusal(`\`${input.name}\` cannot be ${quoted(typed)}. ${advice}`, input.rule);
  }

  /**
   * @param {CalcInput} input
   * @param {string} typed
   */
  function readFlag(input, typed) {
    const flag = FLAG_WORDS.get(toName(typed));
    if (flag === undefined) throw cannotBe(input, typed, "Use true or false");
    return flag;
  }

  /**
   * @param {CalcInput} input
   * @param {string} typed
   */
  function readChoice(input, typed) {
    const word = toName(typed);
    if (input.choices.includes(word)) return word;
    if (input.bare && FLAG_WORDS.has(word))
      return FLAG_WORDS.get(word) ? input.bare : input.default;
    throw cannotBe(input, typed, `Use ${either(input.choices)}`);
  }

  /**
   * A counter such as `4-6-7` is a record of its kind, its text and its fields.
   * @param {CalcInput} input
   * @param {string} typed
   */
  function readCounter(input, typed) {
    const compact = normalize(typed).replaceAll(" ", "");
    for (const form of input.forms) {
      const match = new RegExp(`^(?:${form.pattern})$`).exec(compact);
      if (!match) continue;
      /** @type {Map<string, CalcValue>} */
      const counter = new Map();
      counter.set("kind", form.kind).set("text", compact.toUpperCase());
      form.fields.forEach(([name, low, high], place) => {
        const value = parseNumber(match[place + 1]);
        if (value === null || numbers.compare(value, low) < 0 || numbers.compare(value, high) > 0) {
          throw cannotBe(input, typed, `Its ${name} must be ${low} to ${high}`);
        }
        counter.set(name, value);
      });
      return counter;
    }
    const example = input.example || either(input.forms.map((form) => form.written));
    throw cannotBe(input, typed, `Write it like ${example}`);
  }

  /**
   * Counters may be separated by spaces as well as by commas.
   * @param {CalcInput} input
   * @param {string} typed
   */
  function readList(input, typed) {
    const parts = normalize(typed).split(input.forms.length ? /[,; ]/ : /[,;]/);
    const items = parts.map((part) => part.trim()).filter(Boolean);
    if (items.length > MAX_LISTED || (input.required && !items.length)) {
      throw new Refusal(`\`${input.name}\` must list 1 to ${MAX_LISTED} items`);
    }
    const readWord = input.forms.length ? readCounter : readChoice;
    if (!input.joined_by) return items.map((item) => readWord(input, item));
    return items.map((item) => item.split(input.joined_by).map((word) => readWord(input, word)));
  }

  /**
   * Read numbers and names that are added up: `woods+1` has the term 1 and the name `woods`.
   * @param {CalcInput} input
   * @param {string} typed
   */
  function readSum(input, typed) {
    const terms = [];
    const named = [];
    for (const part of partsOfSum(input, normalize(typed))) {
      const number = parseNumber(input.label.includes("percent") ? part.replace(/%$/, "") : part);
      const modifier = findNamed(input.named, part);
      if (number !== null) terms.push(number);
      else if (modifier) named.push(modifier);
      else throw notANumber(input, typed);
    }
    checkRange(input, terms);
    return { terms, named };
  }

  /**
   * @param {CalcInput} input
   * @param {string} text
   */
  function partsOfSum(input, text) {
    if (findNamed(input.named, text)) return [text];
    // Only names are listed with commas: 2,5 may be meant as 2.5.
    const separator = input.named.length ? /\+|,(?! ?[0-9])/ : "+";
    return text.replace(/^\+/, "").split(separator);
  }

  /**
   * @param {CalcInput} input
   * @param {string} typed
   */
  function notANumber(input, typed) {
    if (input.named.length) return cannotBe(input, typed, "Give a number, or one of its names");
    const wanted =
      input.kind === "integer" ? "a whole number" : "a number, such as 7, 2.5 or 4+4+1";
    return new Refusal(
      `\`${input.name}\` must be ${either([wanted, ...input.choices])}, not ${quoted(typed)}`,
    );
  }

  /**
   * Refuse terms whose sum the input cannot take.
   * @param {CalcInput} input
   * @param {Exact[]} terms
   */
  function checkRange(input, terms) {
    const { name, minimum, maximum } = input;
    const total = numbers.sum(terms);
    if (input.kind === "integer" && !numbers.isWhole(total))
      throw new Refusal(`\`${name}\` must be a whole number`);
    const overMinimum = numbers.compare(total, minimum);
    const isTooLow = input.above_minimum ? overMinimum <= 0 : overMinimum < 0;
    if (terms.length && (isTooLow || numbers.compare(total, maximum) > 0)) {
      const low = input.above_minimum ? `above ${minimum} and at most` : `${minimum} to`;
      throw new Refusal(`\`${name}\` must be ${low} ${maximum}`, input.rule);
    }
  }

  /**
   * `dry stream` finds stream-dry, and `shellhole` finds shellholes.
   * @param {CalcModifier[]} modifiers
   * @param {string} typed
   */
  function findNamed(modifiers, typed) {
    const name = toName(typed);
    const stems = stemsOf(name);
    return (
      modifiers.find((modifier) => modifier.name === name) ??
      modifiers.find((modifier) => stemsOf(modifier.name) === stems)
    );
  }

  /** @param {string} name */
  function stemsOf(name) {
    const stems = name.split("-").map((word) => word.replace(/s$/, ""));
    return stems.sort().join("-");
  }

  return { FLAG_WORDS, readValue, readSum, findNamed };
})();
