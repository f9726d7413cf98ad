// Exact numbers, in place of Python's Fraction.
"use strict";

/**
 * A whole number of safe size is a JavaScript number. Any other is a ratio in its lowest terms,
 * whose denominator is above 0. In a template string, either reads as Python writes it: "5/2".
 * @typedef {number | {numerator: bigint, denominator: bigint}} Exact
 */

const aslCalcNumbers = (() => {
  const LARGEST_SAFE = BigInt(Number.MAX_SAFE_INTEGER);

  class Ratio {
    /**
     * @param {bigint} numerator
     * @param {bigint} denominator
     */
    constructor(numerator, denominator) {
      this.numerator = numerator;
      this.denominator = denominator;
    }

    toString() {
      if (this.denominator === 1n) return `${this.numerator}`;
      return `${this.numerator}/${this.denominator}`;
    }
  }

  /** @param {bigint} whole */
  const magnitude = (whole) => (whole < 0n ? -whole : whole);
  /** @param {Exact} value */
  const numeratorOf = (value) => (typeof value === "number" ? BigInt(value) : value.numerator);
  /** @param {Exact} value */
  const denominatorOf = (value) => (typeof value === "number" ? 1n : value.denominator);

  /**
   * The number numerator/denominator, in its simplest form.
   * @param {bigint} numerator
   * @param {bigint} denominator
   * @returns {Exact}
   */
  function ratio(numerator, denominator) {
    // Euclid's algorithm finds the greatest common divisor.
    let divisor = magnitude(numerator);
    let rest = magnitude(denominator);
    while (rest) {
      const remainder = divisor % rest;
      divisor = rest;
      rest = remainder;
    }
    if (denominator < 0n) divisor = -divisor;
    const reduced = numerator / divisor;
    if (denominator === divisor && magnitude(reduced) <= LARGEST_SAFE) return Number(reduced);
    return new Ratio(reduced, denominator / divisor);
  }

  /**
   * @param {Exact} a
   * @param {Exact} b
   * @returns {Exact}
   */
  function add(a, b) {
    if (typeof a === "number" && typeof b === "number" && Number.isSafeInteger(a + b)) return a + b;
    const numerator = numeratorOf(a) * denominatorOf(b) + numeratorOf(b) * denominatorOf(a);
    return ratio(numerator, denominatorOf(a) * denominatorOf(b));
  }

  /**
   * @param {Exact} a
   * @param {Exact} b
   * @returns {Exact}
   */
  function multiply(a, b) {
    if (a === 1) return b;
    if (b === 1) return a;
    if (typeof a === "number" && typeof b === "number" && Number.isSafeInteger(a * b)) {
      // JavaScript has a negative zero.
      return a * b || 0;
    }
    return ratio(numeratorOf(a) * numeratorOf(b), denominatorOf(a) * denominatorOf(b));
  }

  /**
   * @param {Exact} a
   * @param {Exact} b Not 0.
   */
  function divide(a, b) {
    return ratio(numeratorOf(a) * denominatorOf(b), denominatorOf(a) * numeratorOf(b));
  }

  /**
   * Below 0 if a is less than b, and above 0 if it is more.
   * @param {Exact} a
   * @param {Exact} b
   */
  function compare(a, b) {
    if (typeof a === "number" && typeof b === "number") return a - b;
    return Math.sign(Number(numeratorOf(a) * denominatorOf(b) - numeratorOf(b) * denominatorOf(a)));
  }

  /**
   * @param {Exact} value
   * @returns {Exact}
   */
  function floor(value) {
    if (typeof value === "number") return value;
    const towardZero = value.numerator / value.denominator;
    return ratio(value.numerator % value.denominator < 0n ? towardZero - 1n : towardZero, 1n);
  }

  /**
   * The nearest floating-point number.
   * @param {Exact} value
   */
  function approximate(value) {
    if (typeof value === "number") return value;
    return Number(`${(value.numerator * 10n ** 120n) / value.denominator}e-120`);
  }

  /**
   * @param {Exact} value
   * @param {number} times
   */
  function power(value, times) {
    return ratio(numeratorOf(value) ** BigInt(times), denominatorOf(value) ** BigInt(times));
  }

  /** @param {Exact} value */
  const negate = (value) => multiply(value, -1);
  /**
   * @param {Exact} a
   * @param {Exact} b
   */
  const subtract = (a, b) => add(a, negate(b));
  /** @param {Exact} value */
  const ceil = (value) => negate(floor(negate(value)));
  /** @param {Exact} value */
  const abs = (value) => (compare(value, 0) < 0 ? negate(value) : value);
  /** @param {Exact[]} values */
  const sum = (values) => values.reduce((total, value) => add(total, value), 0);
  /** @param {Exact} value */
  const isWhole = (value) => typeof value === "number" || value.denominator === 1n;
  /**
   * @param {unknown} value
   * @returns {value is Exact}
   */
  const isExact = (value) => typeof value === "number" || value instanceof Ratio;

  return {
    ratio,
    magnitude,
    add,
    subtract,
    multiply,
    divide,
    power,
    negate,
    abs,
    floor,
    ceil,
    sum,
    compare,
    approximate,
    isWhole,
    isExact,
  };
})();
