// Typed rolls, every way that dice can fall, and rolls in words: asl_ref/tables/interpreter/dice.py.
"use strict";
{
  const { numbers, words, Refusal } = aslSite.engine;
  /** @typedef {{total: number, faces: number[]}} Roll A throw's total, and its dice if they are known. */

  const range = (count) => [...Array(count).keys()];
  const rollOf = (faces) => ({ total: numbers.sum(faces), faces });

  /** `3,4`, `3+4` and `3 4` are all [3, 4]. @param {string} typed */
  function typedNumbers(typed) {
    const parts = words.tidy(typed).split(/ ?[,+ ] ?/);
    if (parts.every((part) => /^-?[0-9]{1,6}$/.test(part))) return parts.map((part) => Number(part) || 0);
    throw new Refusal(`${words.quoted(typed)} is no roll. Give whole numbers, such as 7 or 3,4`);
  }

  /** A throw's total, or each of its dice. @param {number[]} given @returns {Roll} */
  function readRoll({ number, sides, label, rule }, given) {
    if (given.length === 1 && given[0] >= number && given[0] <= number * sides) return { total: given[0], faces: [] };
    if (given.length === number && given.every((each) => each >= 1 && each <= sides)) return rollOf(given);
    const dice = number > 1 ? `, or each die, as in ${range(number).map((n) => ((n + 2) % sides) + 1)}` : "";
    throw new Refusal(`${number}d${sides} cannot roll ${given.slice(0, 12)}. Give the Original ${label}, ${number} to ${number * sides}${dice}`, rule);
  }

  /** In how many ways each total can come up, from the lowest on. */
  function ways(number, sides) {
    let counts = [1n];
    for (let die = 0; die < number; die++) {
      const next = Array(counts.length + sides - 1).fill(0n);
      counts.forEach((count, total) => range(sides).forEach((face) => (next[total + face] += count)));
      counts = next;
    }
    return counts;
  }

  /** Each [roll, chance] of a throw that agrees with what is given. @param {Roll} [given] */
  function falls({ number, sides, dice }, given) {
    if (given && (given.faces.length || !dice.length)) return [[given, 1]];
    if (!dice.length) {
      const whole = BigInt(sides) ** BigInt(number);
      return ways(number, sides).map((count, n) => [{ total: number + n, faces: [] }, numbers.ratio(count, whole)]);
    }
    const every = range(number).reduce((all) => all.flatMap((faces) => range(sides).map((n) => [...faces, n + 1])), [[]]);
    const rolls = every.map(rollOf).filter(({ total }) => !given || total === given.total);
    const chance = numbers.divide(1, rolls.length);
    return rolls.map((roll) => [roll, chance]);
  }

  /** Each set of dice that can tie for highest, by their places, with its chance. */
  function highestOf(number, sides) {
    if (!number) return [[[], 1]];
    return range(2 ** number).slice(1).map((chosen) => {
      const places = range(number).filter((place) => (chosen >> place) & 1);
      const count = range(sides).reduce((total, lower) => total + BigInt(lower) ** BigInt(number - places.length), 0n);
      return [places, numbers.ratio(count, BigInt(sides) ** BigInt(number))];
    });
  }

  const rising = (totals) => [...new Set(totals)].sort((a, b) => a - b);

  /** Numbers in runs, each with its first: 2, 3, 4, 7 gives `2-4` and `7`. */
  function runs(totals) {
    const found = [];
    for (const total of rising(totals)) {
      if (found.at(-1)?.[1] === total - 1) found.at(-1)[1] = total;
      else found.push([total, total]);
    }
    return found.map(([low, high]) => [low, low === high ? `${low}` : `${low}${low < 0 ? " to " : "-"}${high}`]);
  }

  /** What sets some falls, each [total, doubles, second total], apart from the others: `5-7, 8 (doubles)`. */
  function described(some, others) {
    const [ownKeys, otherKeys] = [some, others].map((all) => [...new Set(all.map(String))].sort().join(" "));
    if (ownKeys === otherKeys) return "";
    const [whole, partly, parts] = [[], [], []];
    for (const total of rising(some.map((fall) => fall[0]))) {
      const [own, rest] = [some, others].map((all) => all.filter((fall) => fall[0] === total));
      const later = own.map((fall) => fall[2]).filter((second) => second !== null);
      const restKeys = new Set(rest.map(String));
      if (!rest.length) whole.push(total);
      else if (own.some((fall) => restKeys.has(String(fall)))) partly.push(total);
      else if (later.length) parts.push([total, `${total} then ${runs(later).map(([, text]) => text).join("/")}`]);
      else parts.push([total, `${total} (${own[0][1] ? "" : "not "}doubles)`]);
    }
    parts.push(...runs(whole), ...runs(partly).map(([low, text]) => [low, `${text} (some)`]));
    return parts.sort(([a], [b]) => a - b).map(([, text]) => text).join(", ");
  }

  /** A roll as it is typed: `3,4`. @param {Roll} roll */
  const written = ({ total, faces }) => (faces.length ? faces.join() : `${total}`);
  aslSite.engine.dice = { typedNumbers, readRoll, falls, highestOf, described, written };
}
