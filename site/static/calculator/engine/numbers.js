// Exact numbers. A whole number of safe size is a JavaScript number, and any other is a Ratio.
"use strict";
{
  class Ratio {
    /** @param {bigint} top @param {bigint} under Above 0, and with no factor in common. */
    constructor(top, under) {
      this.top = top;
      this.under = under;
    }

    toString() {
      return this.under === 1n ? `${this.top}` : `${this.top}/${this.under}`;
    }
  }
  /** @typedef {number | Ratio} Exact */

  const magnitude = (whole) => (whole < 0n ? -whole : whole);
  const parts = (value) => (value instanceof Ratio ? [value.top, value.under] : [BigInt(value), 1n]);
  const arePlain = (a, b) => typeof a === "number" && typeof b === "number";

  /** The exact number top/under, in its simplest type. @param {bigint} top @param {bigint} under */
  function ratio(top, under) {
    let [a, b] = [magnitude(top), magnitude(under)];
    while (b) [a, b] = [b, a % b];
    const common = under < 0n ? -a : a;
    const reduced = new Ratio(top / common, under / common);
    return reduced.under === 1n && Number.isSafeInteger(Number(reduced.top)) ? Number(reduced.top) : reduced;
  }

  /** @param {Exact} a @param {Exact} b */
  function add(a, b) {
    if (arePlain(a, b) && Number.isSafeInteger(a + b)) return a + b;
    const [[p, q], [r, s]] = [parts(a), parts(b)];
    return ratio(p * s + r * q, q * s);
  }

  /** @param {Exact} a @param {Exact} b */
  function multiply(a, b) {
    if (arePlain(a, b) && Number.isSafeInteger(a * b)) return a * b || 0;
    const [[p, q], [r, s]] = [parts(a), parts(b)];
    return ratio(p * r, q * s);
  }

  /** @param {Exact} a @param {Exact} b Not 0. */
  function divide(a, b) {
    const [[p, q], [r, s]] = [parts(a), parts(b)];
    return ratio(p * s, q * r);
  }

  /** Below 0 if a is less than b, and above 0 if it is more. @param {Exact} a @param {Exact} b */
  function compare(a, b) {
    if (arePlain(a, b)) return a - b;
    const [[p, q], [r, s]] = [parts(a), parts(b)];
    return Math.sign(Number(p * s - r * q));
  }

  /** @param {Exact} value */
  function floor(value) {
    const [top, under] = parts(value);
    return ratio(top / under - (top % under < 0n ? 1n : 0n), 1n);
  }

  /** The nearest floating-point number. @param {Exact} value */
  function approximate(value) {
    if (typeof value === "number") return value;
    const scaled = `${(value.top * 10n ** 120n) / value.under}`;
    return Number(`${scaled}e-120`);
  }

  const negate = (value) => multiply(value, -1);
  aslSite.engine ??= {};
  aslSite.engine.numbers = {
    Ratio,
    ratio,
    parts,
    add,
    multiply,
    divide,
    compare,
    floor,
    negate,
    approximate,
    magnitude,
    subtract: (a, b) => add(a, negate(b)),
    ceil: (value) => negate(floor(negate(value))),
    abs: (value) => (compare(value, 0) < 0 ? negate(value) : value),
    power: (value, times) => ratio(...parts(value).map((each) => each ** BigInt(times))),
    sum: (values) => values.reduce((total, each) => add(total, each), 0),
    isExact: (value) => typeof value === "number" || value instanceof Ratio,
    isWhole: (value) => typeof value === "number" || (value instanceof Ratio && value.under === 1n),
  };
}
