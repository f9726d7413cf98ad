// The operators and plain functions of formulas: asl_ref/tables/interpreter/functions.py.
// A value is null, a boolean, an exact number, a string, an array, or a record, which is a Map.
"use strict";
{
  const { numbers, words, FormulaError } = aslSite.engine;
  const [MAX_DIGITS, MAX_ITEMS, MAX_TEXT] = [60, 1000, 2000];
  const TOO_LARGE = 10n ** BigInt(MAX_DIGITS);

  /** A value as a step shows it: `2½`, `4-6-7, 8-1`, or nothing for null. @returns {string} */
  function text(value) {
    if (value === null || value === undefined) return "";
    if (Array.isArray(value)) return value.map(text).join(", ");
    if (value instanceof Map) return text(value.get("text"));
    return numbers.isExact(value) ? words.shown(value) : `${value}`;
  }

  // A record is never changed, so its key can be kept.
  const recordKeys = new WeakMap();

  /** A text that two values share just if they are equal. True is 1, and false 0. */
  function keyOf(value) {
    if (typeof value === "string") return `"${value.length}"${value}`;
    if (typeof value === "boolean") return value ? "1" : "0";
    if (Array.isArray(value)) return `[${value.map(keyOf).join()}]`;
    if (!(value instanceof Map)) return `${value ?? null}`;
    if (!recordKeys.has(value)) recordKeys.set(value, `{${[...value].map(keyOf).sort().join()}}`);
    return recordKeys.get(value);
  }

  const equal = (a, b) => a === b || ((typeof a !== typeof b || typeof a === "object") && keyOf(a) === keyOf(b));
  const itemsOf = (value) => (value instanceof Map ? [...value.values()] : value);
  const isNested = (value) => Array.isArray(value) || value instanceof Map;
  const holds = (value) => (isNested(value) ? itemsOf(value).length > 0 : Boolean(value));
  const size = (value) => (isNested(value) ? itemsOf(value).reduce((total, each) => total + 1 + size(each), 0) : 0);
  const depth = (value) => (isNested(value) ? 1 + Math.max(0, ...itemsOf(value).map(depth)) : 0);

  function wrong(value, wanted) {
    throw new FormulaError(`${value === null ? "none" : words.quoted(text(value))} is no ${wanted}`);
  }

  const counted = (value) => (typeof value === "boolean" ? Number(value) : value);
  const asNumber = (value) => (numbers.isExact(counted(value)) ? counted(value) : wrong(value, "number"));
  const asWhole = (value) => (numbers.isWhole(counted(value)) ? numbers.approximate(counted(value)) : wrong(value, "whole number"));
  const asList = (value) => (Array.isArray(value) ? value : wrong(value, "list"));

  function bounded(value) {
    if (typeof value !== "number" && numbers.parts(value).some((part) => numbers.magnitude(part) >= TOO_LARGE)) {
      throw new FormulaError(`a number has over ${MAX_DIGITS} digits`);
    }
    return value;
  }

  function joined(parts, between = ", ") {
    const whole = parts.map(text).join(text(between));
    if (whole.length > MAX_TEXT && [...whole].length > MAX_TEXT) throw new FormulaError(`a text has over ${MAX_TEXT} characters`);
    return whole;
  }

  function add(left, right) {
    if (typeof left === "string" && typeof right === "string") return joined([left, right], "");
    if (Array.isArray(left)) return [...left, ...asList(right)];
    return bounded(numbers.add(asNumber(left), asNumber(right)));
  }

  function divide(left, right) {
    const [top, under] = [asNumber(left), asNumber(right)];
    if (under === 0) throw new FormulaError("it divides by zero");
    return bounded(numbers.divide(top, under));
  }

  function remainder(left, right) {
    const times = numbers.floor(divide(left, right));
    return bounded(numbers.subtract(asNumber(left), numbers.multiply(times, asNumber(right))));
  }

  function item(values, place) {
    if (asList(values).at(asWhole(place)) === undefined) throw new FormulaError(`a list of ${values.length} has no item ${asNumber(place)}`);
    return values.at(asWhole(place));
  }

  function field(record, name) {
    if (record !== null && !(record instanceof Map)) wrong(record, "record");
    return record?.get(name) ?? null;
  }

  function place(values, value) {
    const found = asList(values).findIndex((each) => equal(each, value));
    return found < 0 ? null : found;
  }

  /** The arguments of `min(a, b)` or of `min(list)`, in rising order. */
  const rising = (values) => (values.length > 1 ? values : asList(values[0])).map(asNumber).sort(numbers.compare);
  const comparison = (test) => (left, right) => test(numbers.compare(asNumber(left), asNumber(right)));
  const arithmetic = (operate) => (left, right) => bounded(operate(asNumber(left), asNumber(right)));

  const FUNCTIONS = {
    __proto__: null,
    "+": add,
    "-": arithmetic(numbers.subtract),
    "*": arithmetic(numbers.multiply),
    "/": divide,
    "//": (left, right) => numbers.floor(divide(left, right)),
    "%": remainder,
    "<": comparison((order) => order < 0),
    "<=": comparison((order) => order <= 0),
    ">": comparison((order) => order > 0),
    ">=": comparison((order) => order >= 0),
    "==": equal,
    "!=": (left, right) => !equal(left, right),
    in: (value, values) => place(values, value) !== null,
    not: (value) => !holds(value),
    list: (...values) => values,
    record: (...pairs) => new Map(pairs.flatMap((name, n) => (n % 2 ? [] : [[name, pairs[n + 1]]]))),
    item,
    field,
    sentence: (...parts) => joined(parts, ""),
    abs: (value) => numbers.abs(asNumber(value)),
    floor: (value) => numbers.floor(asNumber(value)),
    ceil: (value) => numbers.ceil(asNumber(value)),
    min: (...values) => rising(values)[0] ?? null,
    max: (...values) => rising(values).at(-1) ?? null,
    sum: (values) => asList(values).reduce(arithmetic(numbers.add), 0),
    len: (values) => asList(values).length,
    any: (values) => asList(values).some(holds),
    all: (values) => asList(values).every(holds),
    first: (values) => asList(values)[0] ?? null,
    sorted: (values) => rising([values]),
    place,
    places: (values) => [...asList(values).keys()],
    join: (values, between) => joined(asList(values), between),
    text: (value) => joined([value]),
    signed: (value) => words.signed(asNumber(value)),
    decimal: (value) => words.decimal(asNumber(value)),
    name: (value) => words.nameOf(text(value)),
    names: (value) => text(value).split(",").map(words.nameOf),
    digits: (value) => Number(/[0-9]{1,9}/.exec(text(value))?.[0] ?? 0),
    is_number: (value) => numbers.isExact(counted(value)),
  };

  aslSite.engine.functions = { FUNCTIONS, MAX_ITEMS, text, keyOf, equal, holds, isNested, size, depth, asNumber, asWhole, asList };
}
