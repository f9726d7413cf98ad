// Read a question as a player puts it: asl_ref/tables/interpreter/question.py.
"use strict";

/**
 * A modifier in a question, with its count, or with its value if the player gives that.
 * @typedef {{modifier: CalcModifier, number: number}} CalcModifierUse
 */

/**
 * What the player gave, with each part checked by itself.
 * @typedef {object} CalcQuestion
 * @property {Map<string, CalcValue>} values The inputs that are no numbers.
 * @property {Map<string, Exact[]>} terms For each number, the terms of its sum.
 * @property {CalcModifierUse[]} uses
 */

const aslCalcQuestion = (() => {
  const { normalize, parseNumber, toName, quoted, formatSigned, either, splitAtEquals } =
    aslCalcWords;
  const { Refusal } = aslCalcRefusals;
  const { readValue, readSum, findNamed } = aslCalcInputs;
  const MAX_TYPED = 2000;
  // A modifier's value may be typed as a whole counter. This matches the 8 of `8-1`.
  const COUNTER_PREFIX = /^(?:[6-9]|10)(?=[+-][0-9]$)/;

  /**
   * Read every input and modifier.
   * @param {CalcProgram} program
   * @param {Map<string, string>} inputs As typed.
   * @param {string[]} modifiers Each `name` or `name=N`, or several with commas.
   */
  function readQuestion(program, inputs, modifiers) {
    /** @type {CalcQuestion} */
    const question = { values: new Map(), terms: new Map(), uses: [] };
    for (const [key, typed] of inputs) addInput(program, question, findInput(program, key), typed);
    const texts = modifiers.flatMap((text) => text.split(",")).filter(normalize);
    for (const text of texts) question.uses.push(readUse(program, text));
    return question;
  }

  /**
   * The input that a key names, with `-` or `_` in it.
   * @param {CalcProgram} program
   * @param {string} key
   */
  function findInput(program, key) {
    const name = key.replaceAll("-", "_");
    const match = program.inputs.find(
      (input) => input.name === name || input.aliases.includes(name),
    );
    if (!match) throw new Refusal(`${program.name} has no input ${quoted(key)}`);
    return match;
  }

  /**
   * @param {CalcProgram} program
   * @param {CalcQuestion} question
   * @param {CalcInput} input
   * @param {string} typed
   */
  function addInput(program, question, input, typed) {
    const { name } = input;
    if (question.values.has(name) || question.terms.has(name))
      throw new Refusal(`\`${name}\` is given twice. Give it once`);
    if ([...typed].length > MAX_TYPED)
      throw new Refusal(`\`${name}\` has over ${MAX_TYPED} characters`);
    const isNumber = input.kind === "number" || input.kind === "integer";
    if (!isNumber || input.choices.includes(toName(typed))) {
      question.values.set(name, readValue(input, typed));
      return;
    }
    const { terms, named } = readSum(input, typed);
    question.terms.set(name, terms);
    for (const modifier of replaceSecondName(program, input, named))
      question.uses.push({ modifier, number: 1 });
  }

  /**
   * In a pair such as `squad+leader`, the name that only joins the other becomes a modifier.
   * @param {CalcProgram} program
   * @param {CalcInput} input
   * @param {CalcModifier[]} named
   */
  function replaceSecondName(program, input, named) {
    const names = named.map((modifier) => modifier.name);
    const second = input.second_names.find((name) => names.includes(name));
    const standIn = program.modifiers.find((modifier) => modifier.name === input.second_counts_as);
    if (named.length !== 2 || !second || !standIn) return named;
    return [names[0] === second ? named[1] : named[0], standIn];
  }

  /**
   * A modifier by its name or an alias. `by-` or `vs-` may be left out if it has one side.
   * @param {CalcProgram} program
   * @param {string} typed
   */
  function findModifier(program, typed) {
    const name = toName(typed);
    const known = aslCalcPrograms.modifiersByName(program);
    const meant = program.spellings.get(name) ?? [];
    if (meant.length > 1) throw new Refusal(`Say whose state ${name} is: use ${either(meant)}`);
    const exact = known.get(meant[0]);
    if (exact) return exact;
    const typable = [...known.values()].filter((modifier) => program.spellings.has(modifier.name));
    const similar = findNamed(typable, name);
    if (!similar) throw new Refusal(`${program.name} has no modifier ${quoted(normalize(typed))}`);
    return similar;
  }

  /**
   * Read `name` or `name=N`.
   * @param {CalcProgram} program
   * @param {string} text
   * @returns {CalcModifierUse}
   */
  function readUse(program, text) {
    const { name, value } = splitAtEquals(text);
    const modifier = findModifier(program, name);
    if (modifier.effect === "given")
      return { modifier, number: readGivenValue(modifier, value ?? "") };
    const count = value === null ? 1 : parseNumber(value);
    if (typeof count === "number" && count >= 0 && count <= modifier.most)
      return { modifier, number: count };
    const advice =
      modifier.most === 1
        ? "it counts once, and takes no number"
        : `give how many times it counts, 0 to ${modifier.most}`;
    throw new Refusal(`\`${modifier.name}\` is ${modifier.value}: ${advice}`, modifier.rule);
  }

  /**
   * @param {CalcModifier} modifier
   * @param {string} written
   */
  function readGivenValue(modifier, written) {
    const value = parseNumber(normalize(written).replace(COUNTER_PREFIX, ""));
    const [low, high] = modifier.limits;
    if (typeof value === "number" && value >= low && value <= high) return value;
    const wanted = `a whole number from ${formatSigned(low)} to ${formatSigned(high)}`;
    throw new Refusal(`\`${modifier.name}\` needs its value, ${wanted}`, modifier.rule);
  }

  return { readQuestion, findInput, findModifier };
})();
