// Apply a question's modifiers to its inputs: asl_ref/tables/interpreter/modifiers.py.
"use strict";
{
  const { numbers, Refusal, modifiersByName } = aslSite.engine;
  const { shown, signed, either } = aslSite.engine.words;
  const { FUNCTIONS, asNumber } = aslSite.engine.functions;
  // Factors come after sums, and what rounds comes last.
  const ORDER = { multiply: 1, "add-round-up": 2 };

  /** The value of each variable that nothing has set. @returns {Map<string, any>} */
  const defaultValues = (program) => new Map([...program.start, ...program.inputs.map((each) => [each.name, each.kind === "list" ? [] : each.default])]);
  const isNamedFor = (input, { modifier }) => input.named.includes(modifier);

  /** Each modifier once, with its counts added up. */
  function merged(uses) {
    const found = new Map();
    for (const { modifier, number } of uses) {
      const { name, rule, effect, most } = modifier;
      const key = `${modifier.changes} ${name}`;
      if (effect === "barred") throw new Refusal(`\`${name}\` cannot be used: ${`${modifier.label}. ${modifier.note}`.replace(/[. ]+$/, "")}`, rule);
      if (effect === "given" && found.has(key)) throw new Refusal(`Only one \`${name}\` counts`, rule);
      const total = number + (found.get(key)?.number ?? 0);
      if (effect !== "given" && total > most && most > 1) throw new Refusal(`\`${name}\` counts at most ${most} times`, rule);
      if (total || effect === "given") found.set(key, { modifier, number: total });
    }
    return [...found.values()];
  }

  /** What conditions see: each modifier, each flag that is set, and each positive term. */
  function presentIn(program, question, uses) {
    const present = new Map();
    const count = (name, times) => present.set(name, (present.get(name) ?? 0) + times);
    const isPositive = (value) => numbers.compare(value, 0) > 0;
    for (const { modifier } of uses) count(modifier.name, 1);
    for (const [name, value] of question.values) count(name, Number(value === true));
    for (const [name, terms] of question.terms) count(name, terms.filter(isPositive).length);
    for (const input of program.inputs) {
      for (const use of uses) if (isNamedFor(input, use) && isPositive(use.modifier.amount)) count(input.name, use.number);
    }
    return present;
  }

  /** The names that make a condition hold; none if it does not. */
  function culprits({ any, beside, without, brings, sets }, present) {
    const found = any.flatMap((name) => Array(present.get(name) ?? 0).fill(name));
    const others = beside.filter((name) => present.get(name));
    if (!found.length || (beside.length && !others.length) || without.some((name) => present.get(name))) return [];
    if (beside.length || without.length || brings.length || sets.size) return [found[0], ...others.slice(0, 1)];
    return found.length > 1 ? found.slice(0, 2) : [];
  }

  function refuseCombinations(program, present) {
    for (const condition of program.refusals) {
      const [first, second] = culprits(condition, present);
      if (!first) continue;
      let fault = `\`${first}\` cannot go with \`${second}\``;
      if (first === second) fault = `Give only one \`${first}\``;
      else if (condition.without.length) fault = `\`${first}\` needs ${either(condition.without.map((name) => `\`${name}\``))}`;
      throw new Refusal(`${fault}: ${condition.step.text}`, condition.step.rule);
    }
  }

  function givenValues(program, question, uses) {
    const values = new Map([...defaultValues(program), ...question.values]);
    for (const input of program.inputs) {
      const { name } = input;
      if (question.terms.has(name) || uses.some((use) => isNamedFor(input, use))) values.set(name, numbers.sum(question.terms.get(name) ?? []));
      else if (input.required && !question.values.has(name)) throw Object.assign(new Refusal(`${program.name} needs \`${name}\``), { missing: name });
    }
    return values;
  }

  /** Add what the question's modifiers bring with them, unless the player has set it himself. */
  function* implied(program, question, values, uses, present) {
    for (const condition of program.implications) {
      if (!culprits(condition, present).length || [...condition.sets.keys()].some((name) => question.values.has(name))) continue;
      for (const [name, value] of condition.sets) values.set(name, value);
      for (const name of condition.brings.filter((each) => !present.get(each))) {
        uses.push({ modifier: modifiersByName(program).get(name), number: 1 });
        present.set(name, 1);
      }
      yield condition.step;
    }
  }

  /** A typed number has a step of its own where modifiers add to it. The DRM always has one, since stages add to it too. */
  function* typedSteps(program, question, uses) {
    for (const { name, unit, minimum } of program.inputs) {
      const typed = numbers.sum(question.terms.get(name) ?? []);
      if (typed && (name === "drm" || uses.some(({ modifier }) => modifier.changes === name && ["add", "given"].includes(modifier.effect)))) {
        yield { text: `As typed: ${unit} ${(minimum < 0 ? signed : shown)(typed)}`, rule: program.entry };
      }
    }
  }

  function changed({ effect, amount, unit, value }, before, count) {
    if (effect === "multiply") {
      const factor = numbers.power(amount, count);
      const after = FUNCTIONS["*"](before, factor);
      return [after, `: ${unit} ${shown(before)} ×${shown(factor)} = ${shown(after)}`];
    }
    if (effect === "add-round-up") {
      const after = numbers.multiply(count, numbers.ceil(numbers.add(numbers.divide(before, count), amount)));
      return [after, `: ${unit} ${shown(before)} ${signed(amount)} each, rounded up = ${after}`];
    }
    if (effect === "given") return [numbers.add(before, count), `: ${unit} ${signed(count)}`];
    const times = count > 1 ? ` (${count} × ${signed(amount)})` : "";
    return [numbers.add(before, amount * count), `: ${unit} ${signed(amount * count)}${value.endsWith("%") ? "%" : ""}${times}`];
  }

  /** Change a number, and say how. */
  function change(program, values, { modifier, number }) {
    const { effect, changes, most, note } = modifier;
    let how = "";
    if (effect !== "none") {
      const count = effect === "given" ? number : Math.min(number, most);
      const [after, said] = changed(modifier, asNumber(values.get(changes) || 0), count);
      values.set(changes, after);
      // What starts at 1 and is multiplied only gathers factors, for a number yet to come.
      const isFactor = effect === "multiply" && program.start.get(changes) === 1;
      how = isFactor ? `: ${modifier.unit} ×${shown(numbers.power(modifier.amount, count))}` : said;
    }
    if (effect !== "given" && number > most) how += `, once only, though it was given ${number} times`;
    return { text: modifier.heading + how + (note && `. ${note}`), rule: modifier.rule };
  }

  /** The values that the stages start from, and the steps that led to them. */
  function applyModifiers(program, question) {
    const uses = merged(question.uses);
    const present = presentIn(program, question, uses);
    refuseCombinations(program, present);
    const values = givenValues(program, question, uses);
    const consequences = [...implied(program, question, values, uses, present)];
    const [steps, rows, used] = [[...typedSteps(program, question, uses)], new Set(), new Map()];
    for (const use of uses.sort((a, b) => (ORDER[a.modifier.effect] ?? 0) - (ORDER[b.modifier.effect] ?? 0))) {
      const { name, changes, row, most, heading, rule, effect } = use.modifier;
      const before = values.get(changes) || 0;
      steps.push(rows.has(`${changes} ${row}`) && most === 1 ? { text: `${heading}: counted once already`, rule } : change(program, values, use));
      rows.add(`${changes} ${row}`);
      used.set(name, [use.number, effect === "none" ? 0 : numbers.subtract(values.get(changes) || 0, before)]);
    }
    const sums = [...question.terms].filter(([, terms]) => terms.length).map(([name, terms]) => [name, numbers.sum(terms)]);
    values.set("_uses", used).set("_typed", new Map([...question.values, ...sums]));
    return { values, steps: [...steps, ...consequences] };
  }

  Object.assign(aslSite.engine, { defaultValues, applyModifiers });
}
