// A calculator's inputs, settings and refusals in the words of its form.
"use strict";

const aslCalcWording = (() => {
  const { toName, toLabel, parseNumber, formatSigned, splitAtEquals } = aslCalcWords;
  const { modifiersByName } = aslCalcPrograms;
  const LONGEST_LABEL = 24;

  /**
   * What the form calls an input, a throw or a modifier.
   * @param {CalcProgram} program
   * @param {string} name
   */
  function titleOf(program, name) {
    const labelled = [...program.inputs, ...program.throws].find((part) => part.name === name);
    return labelled?.label ?? modifiersByName(program).get(name)?.title ?? name;
  }

  /**
   * A refusal as a sentence.
   * @param {CalcProgram} program
   * @param {CalcRefusal} refusal
   */
  function reasonOf(program, refusal) {
    const reason = refusal.withNames((name) => `“${titleOf(program, name)}”`);
    return reason.endsWith(".") ? reason : `${reason}.`;
  }

  /**
   * The named values that a text consists of, as `squad+leader` does. Otherwise there are none.
   * @param {CalcInput} input
   * @param {string} typed
   */
  function namedIn(input, typed) {
    const names = typed.split(/[+,]/).map(toName);
    const named = names.flatMap(
      (name) => input.named.find((modifier) => modifier.name === name) ?? [],
    );
    return named.length === names.length ? named : [];
  }

  /**
   * An input's name where there is little room.
   * @param {CalcInput} input
   */
  function shortLabel({ name, label }) {
    const [opening] = label.split(/[,:]| \(/);
    return opening.length <= LONGEST_LABEL ? opening : toLabel(name);
  }

  /**
   * A number with its sign. Any other text stays as it is.
   * @param {string} typed
   */
  function withSign(typed) {
    const number = parseNumber(typed);
    return number === null ? typed : formatSigned(number);
  }

  /**
   * `Stone building`, `Total FP 8` or `Hand-to-Hand`.
   * @param {CalcInput} input
   * @param {string} typed
   */
  function inputInWords(input, typed) {
    const named = namedIn(input, typed);
    if (named.length) return named.map(({ title }) => title).join(" + ");
    const label = shortLabel(input);
    if (input.kind === "flag" && typed === "true") return label;
    const choice = input.choice_labels[input.choices.indexOf(typed)];
    if (choice) return `${label}: ${choice}`;
    return `${label} ${input.kind === "integer" && input.minimum < 0 ? withSign(typed) : typed}`;
  }

  /**
   * `Leadership -1`, `2 × Hindrance` or `FFMO`.
   * @param {CalcProgram} program
   * @param {string} use
   */
  function modifierInWords(program, use) {
    const { name, value } = splitAtEquals(use);
    const number = value ?? "1";
    const modifier = modifiersByName(program).get(name);
    if (!modifier) return use;
    if (modifier.effect === "given") return `${modifier.title} ${withSign(number)}`;
    return number === "1" ? modifier.title : `${number} × ${modifier.title}`;
  }

  /**
   * All that is set, each with the situation that lacks it.
   * @param {CalcSituation} situation
   * @returns {{text: string, isRequired: boolean, without: CalcSituation}[]}
   */
  function settingsOf(situation) {
    const { program } = situation;
    /** @param {string} name */
    const placeOf = (name) => program.inputs.findIndex((input) => input.name === name);
    const inFormOrder = [...situation.inputs].sort(([a], [b]) => placeOf(a) - placeOf(b));
    const inputs = inFormOrder.map(([name, typed]) => {
      const input = program.inputs[placeOf(name)];
      return {
        text: input ? inputInWords(input, typed) : `${name} ${typed}`,
        isRequired: Boolean(input?.required),
        without: situation.withInput(name, ""),
      };
    });
    const modifiers = situation.modifiers.map((use, place) => ({
      text: modifierInWords(program, use),
      isRequired: false,
      without: situation.copy({
        modifiers: situation.modifiers.toSpliced(place, 1),
        rolls: new Map(),
      }),
    }));
    return [...inputs, ...modifiers];
  }

  return { titleOf, reasonOf, namedIn, shortLabel, withSign, settingsOf };
})();
