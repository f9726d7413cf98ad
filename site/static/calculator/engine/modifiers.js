// Apply a question's modifiers to its inputs: asl_ref/tables/interpreter/modifiers.py.
"use strict";

const aslCalcModifiers = (() => {
  const numbers = aslCalcNumbers;
  const { formatNumber, formatSigned, either } = aslCalcWords;
  const { Refusal } = aslCalcRefusals;
  const { FUNCTIONS, asNumber } = aslCalcFunctions;
  /**
   * Sums come first, then factors, and what rounds comes last.
   * @type {Record<string, number>}
   */
  const ORDER = { multiply: 1, "add-round-up": 2 };
  /** @typedef {Map<string, CalcValue>} Values */
  /**
   * How often each name is in the question.
   * @typedef {Map<string, number>} Present
   */

  /**
   * The value of each variable that nothing has set.
   * @param {CalcProgram} program
   * @returns {Values}
   */
  function defaultValues(program) {
    const values = new Map(program.start);
    for (const input of program.inputs)
      values.set(input.name, input.kind === "list" ? [] : input.default);
    return values;
  }

  /**
   * The values that the stages start from, and the steps that led to them.
   * @param {CalcProgram} program
   * @param {CalcQuestion} question
   */
  function applyModifiers(program, question) {
    const uses = combineRepeats(question.uses);
    const present = countPresent(program, question, uses);
    refuseCombinations(program, present);
    const values = givenValues(program, question, uses);
    const impliedSteps = [];
    for (const condition of program.implications) {
      if (!matchingNames(condition, present).length) continue;
      // What the player has set is never overridden.
      if ([...condition.sets.keys()].some((name) => question.values.has(name))) continue;
      for (const [name, value] of condition.sets) values.set(name, value);
      uses.push(...broughtUses(program, condition, present));
      impliedSteps.push(condition.step);
    }
    const steps = [...typedSteps(program, question, uses), ...applyInOrder(program, values, uses)];
    values.set("_typed", typedValues(question));
    return { values, steps: [...steps, ...impliedSteps] };
  }

  /**
   * Each input that was given, before any modifier.
   * @param {CalcQuestion} question
   */
  function typedValues(question) {
    const typed = new Map(question.values);
    for (const [name, terms] of question.terms) {
      if (terms.length) typed.set(name, numbers.sum(terms));
    }
    return typed;
  }

  /**
   * The modifiers that a condition adds. They are present from now on.
   * @param {CalcProgram} program
   * @param {CalcCondition} condition
   * @param {Present} present
   */
  function broughtUses(program, condition, present) {
    return condition.brings.flatMap((name) => {
      const modifier = aslCalcPrograms.modifiersByName(program).get(name);
      if (!modifier || present.get(name)) return [];
      present.set(name, 1);
      return { modifier, number: 1 };
    });
  }

  /**
   * Each modifier once, with its counts added up.
   * @param {CalcModifierUse[]} uses
   */
  function combineRepeats(uses) {
    /** @type {Map<string, CalcModifierUse>} */
    const combined = new Map();
    for (const { modifier, number } of uses) {
      const key = `${modifier.changes} ${modifier.name}`;
      const total = number + (combined.get(key)?.number ?? 0);
      checkUse(modifier, total, combined.has(key));
      if (total || modifier.effect === "given") combined.set(key, { modifier, number: total });
    }
    return [...combined.values()];
  }

  /**
   * @param {CalcModifier} modifier
   * @param {number} total
   * @param {boolean} isRepeat
   */
  function checkUse({ name, rule, effect, most, label, note }, total, isRepeat) {
    if (effect === "barred") {
      const why = `${label}. ${note}`.replace(/[. ]+$/, "");
      throw new Refusal(`\`${name}\` cannot be used: ${why}`, rule);
    }
    if (effect === "given" && isRepeat) throw new Refusal(`Only one \`${name}\` counts`, rule);
    if (effect !== "given" && total > most && most > 1)
      throw new Refusal(`\`${name}\` counts at most ${most} times`, rule);
  }

  /**
   * What conditions see: each modifier, each flag that is set, and each positive term.
   * @param {CalcProgram} program
   * @param {CalcQuestion} question
   * @param {CalcModifierUse[]} uses
   */
  function countPresent(program, question, uses) {
    /** @type {Present} */
    const present = new Map();
    /**
     * @param {string} name
     * @param {number} times
     */
    const count = (name, times) => present.set(name, (present.get(name) ?? 0) + times);
    /** @param {Exact} value */
    const isPositive = (value) => numbers.compare(value, 0) > 0;
    for (const { modifier } of uses) count(modifier.name, 1);
    for (const [name, value] of question.values) count(name, Number(value === true));
    for (const [name, terms] of question.terms) count(name, terms.filter(isPositive).length);
    for (const { modifier, number } of uses.filter((use) => isPositive(use.modifier.amount))) {
      const input = program.inputs.find(({ named }) => named.includes(modifier));
      if (input) count(input.name, number);
    }
    return present;
  }

  /**
   * The one or two names that make a condition hold. It is empty if that does not hold.
   * @param {CalcCondition} condition
   * @param {Present} present
   * @returns {string[]}
   */
  function matchingNames({ any, beside, without, brings, sets }, present) {
    /** @param {string} name */
    const isPresent = (name) => Boolean(present.get(name));
    if (!any.some(isPresent) || without.some(isPresent)) return [];
    const matches = any.flatMap((name) => Array(present.get(name) ?? 0).fill(name));
    if (beside.length) {
      const partner = beside.find(isPresent);
      return partner ? [matches[0], partner] : [];
    }
    if (without.length || brings.length || sets.size) return matches.slice(0, 1);
    return matches.length > 1 ? matches.slice(0, 2) : [];
  }

  /**
   * @param {CalcProgram} program
   * @param {Present} present
   */
  function refuseCombinations(program, present) {
    for (const condition of program.refusals) {
      const names = matchingNames(condition, present);
      if (!names.length) continue;
      const [first, second] = names;
      let fault = `\`${first}\` cannot go with \`${second}\``;
      if (first === second) {
        fault = `Give only one \`${first}\``;
      } else if (condition.without.length) {
        fault = `\`${first}\` needs ${either(condition.without.map((name) => `\`${name}\``))}`;
      }
      throw new Refusal(`${fault}: ${condition.step.text}`, condition.step.rule);
    }
  }

  /**
   * Each variable before the modifiers. An input that is given only by a name starts at 0.
   * @param {CalcProgram} program
   * @param {CalcQuestion} question
   * @param {CalcModifierUse[]} uses
   */
  function givenValues(program, question, uses) {
    const values = defaultValues(program);
    for (const [name, value] of question.values) values.set(name, value);
    for (const { name, named, required } of program.inputs) {
      if (question.terms.has(name) || uses.some((use) => named.includes(use.modifier))) {
        values.set(name, numbers.sum(question.terms.get(name) ?? []));
      } else if (required && !question.values.has(name)) {
        throw new Refusal(`${program.name} needs \`${name}\``, "", name);
      }
    }
    return values;
  }

  /**
   * A typed number has a step of its own where modifiers add to it. The DRM always has one, since
   * stages add to it too.
   * @param {CalcProgram} program
   * @param {CalcQuestion} question
   * @param {CalcModifierUse[]} uses
   */
  function typedSteps(program, question, uses) {
    const adding = uses.filter(({ modifier }) => ["add", "given"].includes(modifier.effect));
    const addedTo = new Set(["drm", ...adding.map(({ modifier }) => modifier.changes)]);
    const steps = [];
    for (const { name, unit, minimum } of program.inputs) {
      const typed = numbers.sum(question.terms.get(name) ?? []);
      if (!typed || !addedTo.has(name)) continue;
      const written = minimum < 0 ? formatSigned(typed) : formatNumber(typed);
      steps.push({ text: `As typed: ${unit} ${written}`, rule: program.entry });
    }
    return steps;
  }

  /**
   * Apply each modifier with a step, and note for formulas what each of them added.
   * @param {CalcProgram} program
   * @param {Values} values
   * @param {CalcModifierUse[]} uses
   */
  function applyInOrder(program, values, uses) {
    /** @param {CalcModifierUse} use */
    const rank = (use) => ORDER[use.modifier.effect] ?? 0;
    const steps = [];
    const rowsApplied = new Set();
    /** @type {Values} */
    const applied = new Map();
    for (const use of uses.toSorted((a, b) => rank(a) - rank(b))) {
      const { modifier } = use;
      const before = values.get(modifier.changes) || 0;
      const row = `${modifier.changes} ${modifier.row}`;
      if (rowsApplied.has(row) && modifier.most === 1) {
        steps.push({ text: `${modifier.heading}: counted once already`, rule: modifier.rule });
      } else {
        steps.push(applyOne(program, values, use));
      }
      rowsApplied.add(row);
      const after = values.get(modifier.changes) || 0;
      const added =
        modifier.effect === "none" ? 0 : numbers.subtract(asNumber(after), asNumber(before));
      applied.set(modifier.name, [use.number, added]);
    }
    values.set("_uses", applied);
    return steps;
  }

  /**
   * Change a number, and say how.
   * @param {CalcProgram} program
   * @param {Values} values
   * @param {CalcModifierUse} use
   * @returns {CalcStep}
   */
  function applyOne(program, values, { modifier, number }) {
    const { effect, changes, most } = modifier;
    let text = modifier.heading;
    if (effect !== "none") {
      const count = effect === "given" ? number : Math.min(number, most);
      const change = changedNumber(modifier, asNumber(values.get(changes) || 0), count);
      values.set(changes, change.after);
      // What starts at 1 and is multiplied only gathers factors, for a number yet to come.
      if (effect === "multiply" && program.start.get(changes) === 1) {
        change.arithmetic = `×${formatNumber(numbers.power(modifier.amount, count))}`;
      }
      text += `: ${modifier.unit} ${change.arithmetic}`;
    }
    if (effect !== "given" && number > most)
      text += `, once only, though it was given ${number} times`;
    if (modifier.note) text += `. ${modifier.note}`;
    return { text, rule: modifier.rule };
  }

  /**
   * The number after a modifier, and the arithmetic for its step, such as `8 ×½ = 4`.
   * @param {CalcModifier} modifier
   * @param {Exact} before
   * @param {number} count
   */
  function changedNumber({ effect, amount, value }, before, count) {
    if (effect === "given")
      return { after: numbers.add(before, count), arithmetic: formatSigned(count) };
    const start = formatNumber(before);
    if (effect === "multiply") {
      const factor = numbers.power(amount, count);
      const after = asNumber(FUNCTIONS["*"](before, factor));
      return { after, arithmetic: `${start} ×${formatNumber(factor)} = ${formatNumber(after)}` };
    }
    if (effect === "add-round-up") {
      const share = numbers.ceil(numbers.add(numbers.divide(before, count), amount));
      const after = numbers.multiply(count, share);
      return { after, arithmetic: `${start} ${formatSigned(amount)} each, rounded up = ${after}` };
    }
    const added = numbers.multiply(amount, count);
    let arithmetic = formatSigned(added);
    if (value.endsWith("%")) arithmetic += "%";
    if (count > 1) arithmetic += ` (${count} × ${formatSigned(amount)})`;
    return { after: numbers.add(before, added), arithmetic };
  }

  return { defaultValues, applyModifiers };
})();
