// Numbers and names, as players write them and as the steps show them: asl_ref/tables/words.py.
"use strict";

const aslCalcWords = (() => {
  const { ratio, add, multiply, subtract, negate, abs, floor, compare, isWhole } = aslCalcNumbers;
  const HALF = ratio(1n, 2n);
  const GLYPHS = new Map(Object.entries({ "¼": ratio(1n, 4n), "½": HALF, "¾": ratio(3n, 4n) }));
  const DECIMAL = /^(?:([0-9]{1,9})\.?|([0-9]{0,9})\.([0-9]{1,20}))$/;
  const WITH_GLYPH = /^(?:([0-9]{1,9}) ?)?([¼½¾])$/;
  const WITH_RATIO = /^(?:([0-9]{1,9}) )?([0-9]{1,9})\/([0-9]{1,9})$/;
  // biome-ignore lint/suspicious/noControlCharactersInRegex: Python counts these as spaces.
  const SPACES = /[\s\x1c-\x1f\x85]+/g;
  // biome-ignore lint/suspicious/noControlCharactersInRegex: these are what it must find.
  const UNPRINTABLE = /[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]/g;
  const LONGEST_QUOTE = 60;

  /**
   * Text in lower case, with single spaces and one kind of dash.
   * @param {string} text
   */
  function normalize(text) {
    return text
      .replace(/[−–—‐‑]/g, "-")
      .toLowerCase()
      .replace(SPACES, " ")
      .trim();
  }

  /**
   * Read `7`, `-1`, `2.5`, `2½`, `2 1/2` or `5/2` exactly, or give null.
   * @param {string} text
   * @returns {Exact | null}
   */
  function parseNumber(text) {
    const plain = normalize(text);
    const size = parseUnsigned(plain.replace(/^[+-] ?/, ""));
    return size !== null && plain.startsWith("-") ? negate(size) : size;
  }

  /**
   * @param {string} text
   * @returns {Exact | null}
   */
  function parseUnsigned(text) {
    const decimal = DECIMAL.exec(text);
    if (decimal) {
      const [, whole, beforePoint, afterPoint = ""] = decimal;
      return ratio(BigInt((whole ?? beforePoint) + afterPoint), 10n ** BigInt(afterPoint.length));
    }
    const withGlyph = WITH_GLYPH.exec(text);
    if (withGlyph) return add(Number(withGlyph[1] ?? 0), GLYPHS.get(withGlyph[2]) ?? 0);
    const [, whole = "0", numerator, denominator] = WITH_RATIO.exec(text) ?? [];
    if (!Number(denominator)) return null;
    return add(Number(whole), ratio(BigInt(numerator), BigInt(denominator)));
  }

  /** @param {Exact} value */
  const minusSign = (value) => (compare(value, 0) < 0 ? "-" : "");
  /** @param {Exact} value */
  const fitsThreePlaces = (value) => isWhole(multiply(value, 1000));

  /**
   * `241.2`, or `about 11.923` where three places are not exact. It never rounds up.
   * @param {Exact} value
   */
  function formatDecimal(value) {
    const digits = `${floor(multiply(abs(value), 1000))}`.padStart(4, "0");
    const padded = `${minusSign(value)}${digits.slice(0, -3)}.${digits.slice(-3)}`;
    const text = padded.replace(/\.?0{0,3}$/, "");
    return fitsThreePlaces(value) ? text : `about ${text}`;
  }

  /**
   * A number in its shortest exact form: `7`, `2½`, `1.125` or `7/3`.
   * @param {Exact} value
   */
  function formatNumber(value) {
    if (isWhole(value)) return `${value}`;
    const whole = floor(abs(value));
    const part = subtract(abs(value), whole);
    for (const [glyph, size] of GLYPHS) {
      if (compare(part, size) === 0) return `${minusSign(value)}${whole || ""}${glyph}`;
    }
    return fitsThreePlaces(value) ? formatDecimal(value) : `${value}`;
  }

  /**
   * A number as a modifier is written: `+1`, `0` or `-2`.
   * @param {Exact} value
   */
  function formatSigned(value) {
    return (compare(value, 0) > 0 ? "+" : "") + formatNumber(value);
  }

  /**
   * A chance as a percentage, such as `27.8%`. Only a certainty is 100%.
   * @param {Exact} chance
   */
  function percent(chance) {
    if (chance === 1) return "100%";
    const tenths = Number(floor(add(multiply(chance, 1000), HALF)));
    if (tenths === 0) return "<0.1%";
    return tenths === 1000 ? ">99.9%" : `${(tenths / 10).toFixed(1)}%`;
  }

  /**
   * A table's cell as a name: `K/1` is k-1, and `-` is no-effect.
   * @param {string} text
   */
  function toName(text) {
    const plain = normalize(text)
      .replace(/^-(?=[0-9])/, "minus ")
      .replaceAll("+", " plus ")
      .replace(/['’]/g, "");
    if (plain === "-") return "no-effect";
    // The pattern for all scripts takes milliseconds to compile, so it is spared where it can be.
    const word = /^[ -~]*$/.test(plain) ? /[a-z0-9]+/g : /[\p{L}\p{N}]+/gu;
    return plain.match(word)?.join("-") ?? plain;
  }

  /** @param {string} text */
  const capitalized = (text) => text.replace(/^./u, (first) => first.toUpperCase());

  /**
   * A name as words: `Stone building` for stone-building.
   * @param {string} name
   */
  const toLabel = (name) => capitalized(name.replace(/[-_]/g, " "));

  /**
   * What the user typed, in quotes, and cut to a length that a message can hold.
   * @param {string} typed
   */
  function quoted(typed) {
    const characters = [...typed];
    const ending = characters.length > LONGEST_QUOTE ? "…" : "";
    return `'${characters.slice(0, LONGEST_QUOTE).join("").replace(UNPRINTABLE, "?")}${ending}'`;
  }

  /**
   * Join choices for a message: `a, b or c`.
   * @param {string[]} choices
   */
  function either(choices) {
    return [choices.slice(0, -1).join(", "), choices.at(-1)].filter(Boolean).join(" or ");
  }

  /**
   * Split `name=value` at its first `=`. Without one, the value is null.
   * @param {string} text
   */
  function splitAtEquals(text) {
    const place = text.indexOf("=");
    if (place < 0) return { name: text, value: null };
    return { name: text.slice(0, place), value: text.slice(place + 1) };
  }

  return {
    normalize,
    parseNumber,
    formatDecimal,
    formatNumber,
    formatSigned,
    percent,
    toName,
    capitalized,
    toLabel,
    quoted,
    either,
    splitAtEquals,
  };
})();
