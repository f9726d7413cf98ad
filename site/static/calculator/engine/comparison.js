// Vary one input, and give the answers side by side: asl_ref/tables/interpreter/comparison.py.
"use strict";
{
  const { engine } = aslSite;
  const { numbers, words, Refusal } = engine;
  const [MAX_VALUES, NEARBY] = [40, 3];
  const SPAN = /^([+-]?[0-9]{1,6}) ?(?:\.\.|to) ?([+-]?[0-9]{1,6})(?: ?(?:by|:) ?([1-9][0-9]{0,5}))?$/;

  /** `1..4,8` is 1, 2, 3, 4 and 8; `0..12 by 6` is 0, 6 and 12. */
  function listedValues(written) {
    const values = [];
    for (const part of written.split(written.includes(";") ? ";" : ",").map(words.tidy).filter(Boolean)) {
      const [, low, high, step = 1] = SPAN.exec(part) ?? [];
      if (low === undefined) values.push(part);
      for (let value = Number(low); value <= Number(high) && values.length <= MAX_VALUES; value += Number(step)) values.push(`${value}`);
    }
    return values;
  }

  /** The values worth comparing when none are listed. */
  function usualValues(asked, typed) {
    if (asked.compare.length) return listedValues(asked.compare.join());
    if (asked.kind === "flag") return ["false", "true"];
    if (asked.kind !== "number" && asked.kind !== "integer") return asked.choices;
    const lowest = asked.minimum + Number(asked.above_minimum);
    const centre = numbers.approximate(numbers.floor(words.number(`${typed ?? asked.default}`) ?? Math.max(0, lowest)));
    return listedValues(`${Math.max(lowest, centre - NEARBY)}..${Math.min(asked.maximum, centre + NEARBY)}`);
  }

  const oddsOf = ({ odds, outcome, label }) => (odds.length || outcome === null ? odds : [{ outcome, label, probability: 1, rolls: "" }]);

  function rowOf(value, ask) {
    try {
      const answer = ask();
      return { value, answer, odds: oddsOf(answer), success: answer.success.probability, refusal: null };
    } catch (refusal) {
      if (!(refusal instanceof Refusal)) throw refusal;
      return { value, answer: null, odds: [], success: 0, refusal };
    }
  }

  /**
   * `compare(shot, "range=1..12", inputs)`. With no values, as in `"ammo"`, it takes the usual ones.
   * @returns {{table: string, input: object, success: string, rows: {value: string, answer: ?object,
   *   odds: object[], success: any, refusal: ?Refusal}[]}} `success` is the chance of what its label names.
   * @throws {Refusal} If every value is refused.
   */
  engine.compare = (program, vary, inputs, modifiers = []) => {
    const [, key, equals, written] = /^([^=]*)(=?)(.*)$/s.exec(vary);
    const input = engine.findInput(program, words.tidy(key));
    const isVaried = (name) => [input.name, ...input.aliases].includes(name.replaceAll("-", "_"));
    const others = Object.fromEntries(Object.entries(inputs).filter(([name]) => !isVaried(name)));
    const values = equals ? listedValues(written) : usualValues(input, Object.entries(inputs).find(([name]) => isVaried(name))?.[1]);
    if (!values.length || values.length > MAX_VALUES) throw new Refusal(`List 1 to ${MAX_VALUES} values of \`${input.name}\`, as in 1..6 or 4,8,12`);
    const rows = values.map((value) => rowOf(value, () => engine.calculate(program, { ...others, [input.name]: value }, modifiers)));
    if (rows.every(({ refusal }) => refusal)) throw rows[0].refusal;
    const labels = new Set(rows.flatMap(({ answer }) => answer?.success.label ?? []));
    return { table: program.name, input, success: [...labels].join(" / "), rows };
  };
}
