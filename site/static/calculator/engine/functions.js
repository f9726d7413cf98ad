// The operators and plain functions of formulas: asl_ref/tables/interpreter/functions.py.
"use strict";

const aslCalcFunctions = (() => {
  const numbers = aslCalcNumbers;
  const words = aslCalcWords;
  const { FormulaError } = aslCalcRefusals;
  const MAX_DIGITS = 60;
  const MAX_ITEMS = 1000;
  const MAX_TEXT = 2000;
  const TOO_LARGE = 10n ** BigInt(MAX_DIGITS);

  /**
   * A value as a step shows it: `2½`, `4-6-7, 8-1`, or nothing for null.
   * @param {CalcValue | undefined} value
   * @returns {string}
   */
  function toText(value) {
    if (typeof value === "string") return value;
    if (value === null || value === undefined) return "";
    if (Array.isArray(value)) return value.map(toText).join(", ");
    if (value instanceof Map) return toText(value.get("text"));
    return typeof value === "boolean" ? `${value}` : words.formatNumber(value);
  }

  /**
   * A record is never changed, so its key can be kept.
   * @type {WeakMap<object, string>}
   */
  const recordKeys = new WeakMap();

  /**
   * A text that two values share just if they are equal. As in Python, true equals 1.
   * @param {CalcValue} value
   * @returns {string}
   */
  function keyOf(value) {
    if (typeof value === "string") return `"${value.length}"${value}`;
    if (typeof value === "boolean") return value ? "1" : "0";
    if (Array.isArray(value)) return `[${value.map(keyOf).join()}]`;
    if (!(value instanceof Map)) return `${value}`;
    let key = recordKeys.get(value);
    if (key === undefined) {
      /** @type {string[]} */
      const fields = [];
      value.forEach((field, name) => {
        fields.push(keyOf(name) + keyOf(field));
      });
      key = `{${fields.sort().join()}}`;
      recordKeys.set(value, key);
    }
    return key;
  }

  /**
   * @param {CalcValue} a
   * @param {CalcValue} b
   */
  function equal(a, b) {
    if (a === b) return true;
    if (a === null || b === null) return false;
    return (typeof a !== typeof b || typeof a === "object") && keyOf(a) === keyOf(b);
  }

  /**
   * The items of a list or a record. Any other value gives null.
   * @param {CalcValue} value
   */
  function itemsOf(value) {
    if (Array.isArray(value)) return value;
    return value instanceof Map ? [...value.values()] : null;
  }

  /**
   * Whether a value counts as true. As in Python, an empty list or record does not.
   * @param {CalcValue} value
   */
  function isTrue(value) {
    if (Array.isArray(value)) return value.length > 0;
    return value instanceof Map ? value.size > 0 : Boolean(value);
  }

  /**
   * How many items a value holds, those of its own lists and records included.
   * @param {CalcValue} value
   * @returns {number}
   */
  function countItems(value) {
    const items = itemsOf(value);
    return items ? items.map(countItems).reduce((total, count) => total + count, items.length) : 0;
  }

  /**
   * How deeply lists and records nest in a value.
   * @param {CalcValue} value
   * @returns {number}
   */
  function nestingDepth(value) {
    const items = itemsOf(value);
    return items ? 1 + Math.max(0, ...items.map(nestingDepth)) : 0;
  }

  /**
   * @param {CalcValue} value
   * @param {string} wanted
   */
  function typeError(value, wanted) {
    const shown = value === null ? "none" : words.quoted(toText(value));
    return new FormulaError(`${shown} is no ${wanted}`);
  }

  /**
   * A value that must be a number. True counts 1, and false 0.
   * @param {CalcValue} value
   * @returns {Exact}
   */
  function asNumber(value) {
    if (numbers.isExact(value)) return value;
    if (typeof value === "boolean") return Number(value);
    throw typeError(value, "number");
  }

  /**
   * A value that must be a whole number.
   * @param {CalcValue} value
   */
  function asWhole(value) {
    if (typeof value === "boolean") return Number(value);
    if (numbers.isExact(value) && numbers.isWhole(value)) return numbers.approximate(value);
    throw typeError(value, "whole number");
  }

  /**
   * A value that must be a list.
   * @param {CalcValue} value
   */
  function asList(value) {
    if (Array.isArray(value)) return value;
    throw typeError(value, "list");
  }

  /** @param {Exact} value */
  function withinLimits(value) {
    if (typeof value === "number") return value;
    if (numbers.magnitude(value.numerator) >= TOO_LARGE || value.denominator >= TOO_LARGE) {
      throw new FormulaError(`a number has over ${MAX_DIGITS} digits`);
    }
    return value;
  }

  /**
   * @param {CalcValue[]} parts
   * @param {CalcValue} between
   */
  function join(parts, between = ", ") {
    const whole = parts.map(toText).join(toText(between));
    // Python counts characters, and a string's length counts some of them twice.
    if (whole.length > MAX_TEXT && [...whole].length > MAX_TEXT) {
      throw new FormulaError(`a text has over ${MAX_TEXT} characters`);
    }
    return whole;
  }

  /**
   * @param {CalcValue} left
   * @param {CalcValue} right
   */
  function add(left, right) {
    if (typeof left === "string" && typeof right === "string") return join([left, right], "");
    if (Array.isArray(left)) return [...left, ...asList(right)];
    return withinLimits(numbers.add(asNumber(left), asNumber(right)));
  }

  /**
   * @param {CalcValue} left
   * @param {CalcValue} right
   */
  function divide(left, right) {
    const dividend = asNumber(left);
    const divisor = asNumber(right);
    if (divisor === 0) throw new FormulaError("it divides by zero");
    return withinLimits(numbers.divide(dividend, divisor));
  }

  /**
   * @param {CalcValue} left
   * @param {CalcValue} right
   */
  function remainder(left, right) {
    const quotient = numbers.floor(divide(left, right));
    return withinLimits(
      numbers.subtract(asNumber(left), numbers.multiply(quotient, asNumber(right))),
    );
  }

  /**
   * @param {CalcValue} values
   * @param {CalcValue} place
   */
  function item(values, place) {
    const list = asList(values);
    const value = list.at(asWhole(place));
    if (value === undefined)
      throw new FormulaError(`a list of ${list.length} has no item ${asNumber(place)}`);
    return value;
  }

  /**
   * @param {CalcValue} record
   * @param {CalcValue} name
   */
  function field(record, name) {
    if (record === null) return null;
    if (record instanceof Map) return record.get(toText(name)) ?? null;
    throw typeError(record, "record");
  }

  /** @param {...CalcValue} namesAndValues */
  function record(...namesAndValues) {
    /** @type {Map<string, CalcValue>} */
    const fields = new Map();
    for (let place = 0; place < namesAndValues.length; place += 2) {
      fields.set(toText(namesAndValues[place]), namesAndValues[place + 1]);
    }
    return fields;
  }

  /**
   * @param {CalcValue} values
   * @param {CalcValue} wanted
   */
  function place(values, wanted) {
    const index = asList(values).findIndex((value) => equal(value, wanted));
    return index < 0 ? null : index;
  }

  /**
   * The arguments of `min(a, b)` or of `min(list)`, in rising order.
   * @param {CalcValue[]} values
   */
  function rising(values) {
    return (values.length > 1 ? values : asList(values[0])).map(asNumber).sort(numbers.compare);
  }

  /** @param {CalcValue} values */
  function sum(values) {
    /** @type {Exact} */
    let total = 0;
    for (const value of asList(values)) total = withinLimits(numbers.add(total, asNumber(value)));
    return total;
  }

  /**
   * @param {CalcValue} left
   * @param {CalcValue} right
   */
  const order = (left, right) => numbers.compare(asNumber(left), asNumber(right));

  /** @type {Record<string, (...values: CalcValue[]) => CalcValue>} */
  const FUNCTIONS = {
    "+": add,
    "-": (left, right) => withinLimits(numbers.subtract(asNumber(left), asNumber(right))),
    "*": (left, right) => withinLimits(numbers.multiply(asNumber(left), asNumber(right))),
    "/": divide,
    "//": (left, right) => numbers.floor(divide(left, right)),
    "%": remainder,
    "<": (left, right) => order(left, right) < 0,
    "<=": (left, right) => order(left, right) <= 0,
    ">": (left, right) => order(left, right) > 0,
    ">=": (left, right) => order(left, right) >= 0,
    "==": equal,
    "!=": (left, right) => !equal(left, right),
    in: (value, values) => place(values, value) !== null,
    not: (value) => !isTrue(value),
    list: (...values) => values,
    record,
    item,
    field,
    sentence: (...parts) => join(parts, ""),
    abs: (value) => numbers.abs(asNumber(value)),
    floor: (value) => numbers.floor(asNumber(value)),
    ceil: (value) => numbers.ceil(asNumber(value)),
    min: (...values) => rising(values)[0] ?? null,
    max: (...values) => rising(values).at(-1) ?? null,
    sum,
    len: (values) => asList(values).length,
    any: (values) => asList(values).some(isTrue),
    all: (values) => asList(values).every(isTrue),
    first: (values) => asList(values)[0] ?? null,
    sorted: (values) => rising([values]),
    place,
    places: (values) => [...asList(values).keys()],
    join: (values, between) => join(asList(values), between),
    text: (value) => join([value]),
    signed: (value) => words.formatSigned(asNumber(value)),
    decimal: (value) => words.formatDecimal(asNumber(value)),
    name: (value) => words.toName(toText(value)),
    names: (value) => toText(value).split(",").map(words.toName),
    digits: (value) => Number(/[0-9]{1,9}/.exec(toText(value))?.[0] ?? 0),
    is_number: (value) => typeof value === "boolean" || numbers.isExact(value),
  };
  // A program may come from a pack, and must not reach "constructor" or the like.
  Object.setPrototypeOf(FUNCTIONS, null);

  return {
    FUNCTIONS,
    MAX_ITEMS,
    toText,
    keyOf,
    equal,
    isTrue,
    countItems,
    nestingDepth,
    asNumber,
    asWhole,
    asList,
  };
})();
