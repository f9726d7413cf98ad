// Typed rolls, every roll that a throw can give, and rolls in words:
// asl_ref/tables/interpreter/dice.py.
"use strict";

/**
 * A throw's total, and its dice if they are known.
 * @typedef {{total: number, faces: number[]}} CalcRoll
 */

/**
 * What the odds say of a path's dice.
 * @typedef {{total: number, isDoubles: boolean, secondTotal: number | null}} CalcRollSummary
 */

const aslCalcDice = (() => {
  const { ratio, divide } = aslCalcNumbers;
  const { normalize, quoted } = aslCalcWords;
  const { Refusal } = aslCalcRefusals;
  const MOST_SHOWN = 12;

  /**
   * The numbers from 0 to count - 1.
   * @param {number} count
   */
  const range = (count) => [...Array(count).keys()];
  /**
   * @param {number[]} faces
   * @returns {CalcRoll}
   */
  const rollOf = (faces) => ({ total: faces.reduce((total, face) => total + face), faces });
  /**
   * A roll as it is typed: `3,4`.
   * @param {CalcRoll} roll
   */
  const formatRoll = ({ total, faces }) => (faces.length ? faces.join() : `${total}`);

  /**
   * `3,4`, `3+4` and `3 4` are all [3, 4].
   * @param {string} typed
   */
  function parseNumbers(typed) {
    const parts = normalize(typed).split(/ ?[,+ ] ?/);
    if (!parts.every((part) => /^-?[0-9]{1,6}$/.test(part))) {
      throw new Refusal(`${quoted(typed)} is no roll. Give whole numbers, such as 7 or 3,4`);
    }
    return parts.map((part) => Number(part) || 0);
  }

  /**
   * Check that numbers are a throw's total, or each of its dice.
   * @param {CalcThrow} thrown
   * @param {number[]} given
   * @returns {CalcRoll}
   */
  function readRoll({ number, sides, label, rule }, given) {
    const highest = number * sides;
    if (given.length === 1 && given[0] >= number && given[0] <= highest)
      return { total: given[0], faces: [] };
    if (given.length === number && given.every((face) => face >= 1 && face <= sides))
      return rollOf(given);
    let advice = `Give the Original ${label}, ${number} to ${highest}`;
    if (number > 1)
      advice += `, or each die, as in ${range(number).map((die) => ((die + 2) % sides) + 1)}`;
    throw new Refusal(
      `${number}d${sides} cannot roll ${given.slice(0, MOST_SHOWN)}. ${advice}`,
      rule,
    );
  }

  /**
   * In how many ways some dice can give each total, from the lowest on.
   * @param {number} number
   * @param {number} sides
   */
  function waysByTotal(number, sides) {
    let ways = [1n];
    for (let die = 0; die < number; die++) {
      /** @type {bigint[]} */
      const next = Array(ways.length + sides - 1).fill(0n);
      ways.forEach((count, total) => {
        for (let face = 0; face < sides; face++) next[total + face] += count;
      });
      ways = next;
    }
    return ways;
  }

  /**
   * Each roll of a throw that agrees with what the player gave, and its chance. Dice without names
   * are told apart only by their total.
   * @param {CalcThrow} thrown
   * @param {CalcRoll} [given]
   * @returns {{roll: CalcRoll, chance: Exact}[]}
   */
  function possibleRolls({ number, sides, dice }, given) {
    if (given && (given.faces.length || !dice.length)) return [{ roll: given, chance: 1 }];
    if (!dice.length) {
      const allWays = BigInt(sides) ** BigInt(number);
      return waysByTotal(number, sides).map((ways, place) => ({
        roll: { total: number + place, faces: [] },
        chance: ratio(ways, allWays),
      }));
    }
    /** @type {number[][]} */
    let allFaces = [[]];
    for (let die = 0; die < number; die++) {
      allFaces = allFaces.flatMap((faces) => range(sides).map((face) => [...faces, face + 1]));
    }
    const rolls = allFaces.map(rollOf).filter((roll) => !given || roll.total === given.total);
    const chance = divide(1, rolls.length);
    return rolls.map((roll) => ({ roll, chance }));
  }

  /**
   * Each set of dice that can tie for highest, by their places, with its chance.
   * @param {number} number
   * @param {number} sides
   * @returns {{places: number[], chance: Exact}[]}
   */
  function tiesForHighest(number, sides) {
    if (!number) return [{ places: [], chance: 1 }];
    const ties = [];
    for (let bits = 1; bits < 2 ** number; bits++) {
      const places = range(number).filter((place) => (bits >> place) & 1);
      // For each face that the highest may show, every other die shows one of the lower faces.
      let ways = 0n;
      for (const lowerFaces of range(sides))
        ways += BigInt(lowerFaces) ** BigInt(number - places.length);
      ties.push({ places, chance: ratio(ways, BigInt(sides) ** BigInt(number)) });
    }
    return ties;
  }

  /** @param {number[]} totals */
  const rising = (totals) => [...new Set(totals)].sort((a, b) => a - b);

  /**
   * Numbers as ranges, each with its lowest: 2, 3, 4, 7 gives `2-4` and `7`.
   * @param {number[]} totals
   */
  function asRanges(totals) {
    /** @type {{low: number, high: number}[]} */
    const ranges = [];
    for (const total of rising(totals)) {
      const last = ranges.at(-1);
      if (last?.high === total - 1) last.high = total;
      else ranges.push({ low: total, high: total });
    }
    return ranges.map(({ low, high }) => {
      const between = low < 0 ? " to " : "-";
      return { low, text: low === high ? `${low}` : `${low}${between}${high}` };
    });
  }

  /**
   * A text that equal summaries share.
   * @param {CalcRollSummary} roll
   */
  const summaryKey = (roll) => `${roll.total} ${roll.isDoubles} ${roll.secondTotal}`;

  /**
   * What a total needs besides: `then 4-6`, `(doubles)` or `(not doubles)`.
   * @param {CalcRollSummary[]} rolls
   */
  function whatElseItTakes(rolls) {
    const ranges = asRanges(rolls.flatMap((roll) => roll.secondTotal ?? []));
    if (ranges.length) return `then ${ranges.map(({ text }) => text).join("/")}`;
    return rolls[0].isDoubles ? "(doubles)" : "(not doubles)";
  }

  /**
   * What sets some rolls apart from the others: `5-7, 8 (doubles)`, or `2 then 4-6`.
   * @param {CalcRollSummary[]} wanted
   * @param {CalcRollSummary[]} others
   */
  function describeRolls(wanted, others) {
    const wantedKeys = new Set(wanted.map(summaryKey));
    const otherKeys = new Set(others.map(summaryKey));
    if (wantedKeys.size === otherKeys.size && [...wantedKeys].every((key) => otherKeys.has(key)))
      return "";
    const always = [];
    const sometimes = [];
    const parts = [];
    for (const total of rising(wanted.map((roll) => roll.total))) {
      const wantedHere = wanted.filter((roll) => roll.total === total);
      if (!others.some((roll) => roll.total === total)) always.push(total);
      else if (wantedHere.some((roll) => otherKeys.has(summaryKey(roll)))) sometimes.push(total);
      else parts.push({ low: total, text: `${total} ${whatElseItTakes(wantedHere)}` });
    }
    parts.push(...asRanges(always));
    parts.push(...asRanges(sometimes).map(({ low, text }) => ({ low, text: `${text} (some)` })));
    parts.sort((a, b) => a.low - b.low);
    return parts.map(({ text }) => text).join(", ");
  }

  /**
   * Roll fair dice for a throw.
   * @param {CalcThrow} thrown
   */
  function rollDice({ number, sides }) {
    return range(number).map(() => 1 + Math.floor(Math.random() * sides));
  }

  return {
    parseNumbers,
    readRoll,
    formatRoll,
    possibleRolls,
    tiesForHighest,
    summaryKey,
    describeRolls,
    rollDice,
  };
})();
