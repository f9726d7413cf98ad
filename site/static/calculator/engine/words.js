// Numbers and names, as players write them and as the steps show them: asl_ref/tables/words.py.
"use strict";
{
  const { ratio, add, multiply, subtract, negate, abs, floor, compare, isWhole } = aslSite.engine.numbers;
  const GLYPHS = new Map([["¼", ratio(1n, 4n)], ["½", ratio(1n, 2n)], ["¾", ratio(3n, 4n)]]);
  const DECIMAL = /^([+-]?) ?(?:([0-9]{1,9})\.?|([0-9]{0,9})\.([0-9]{1,20}))$/;
  const FRACTION = /^([+-]?) ?(?:(?:([0-9]{1,9}) ?)?([¼½¾])|(?:([0-9]{1,9}) )?([0-9]{1,9})\/([0-9]{1,9}))$/;
  const LONGEST_SHOWN = 60;

  /** Text in lower case, with single spaces and one kind of dash. @param {string} text */
  const tidy = (text) => text.replace(/[−–—‐‑]/g, "-").toLowerCase().replace(/[\s\x1c-\x1f\x85]+/g, " ").trim();

  /** Read `7`, `-1`, `2.5`, `2½`, `2 1/2` or `5/2` exactly, or give null. @param {string} text */
  function number(text) {
    const signedAs = (sign, size) => (sign === "-" ? negate(size) : size);
    const decimal = DECIMAL.exec(tidy(text));
    if (decimal) {
      const [, sign, whole, before, after = ""] = decimal;
      return signedAs(sign, ratio(BigInt((whole ?? before) + after), 10n ** BigInt(after.length)));
    }
    const [, sign, beforeGlyph, glyph, beforeRatio, top, under] = FRACTION.exec(tidy(text)) ?? [];
    if (!glyph && !Number(under)) return null;
    return signedAs(sign, add(Number(beforeGlyph ?? beforeRatio ?? 0), GLYPHS.get(glyph) ?? ratio(BigInt(top), BigInt(under))));
  }

  const minus = (value) => (compare(value, 0) < 0 ? "-" : "");

  /** `241.2`, or `about 11.923` where three places are not exact. It never rounds up. */
  function decimal(value) {
    const digits = `${floor(multiply(abs(value), 1000))}`.padStart(4, "0");
    const text = `${minus(value)}${digits.slice(0, -3)}.${digits.slice(-3)}`.replace(/\.?0{0,3}$/, "");
    return isWhole(multiply(value, 1000)) ? text : `about ${text}`;
  }

  /** `7`, `2½`, `1.125` or `7/3`: always exact. */
  function shown(value) {
    if (isWhole(value)) return `${value}`;
    const whole = floor(abs(value));
    for (const [glyph, size] of GLYPHS) {
      if (!compare(subtract(abs(value), whole), size)) return `${minus(value)}${whole || ""}${glyph}`;
    }
    return isWhole(multiply(value, 1000)) ? decimal(value) : `${value}`;
  }

  /** `27.8%`. Only a certainty is 100%. */
  function percent(chance) {
    if (chance === 1) return "100%";
    const tenths = floor(add(multiply(chance, 1000), GLYPHS.get("½")));
    if (tenths === 0) return "<0.1%";
    return tenths === 1000 ? ">99.9%" : `${(tenths / 10).toFixed(1)}%`;
  }

  /** A cell as a name: `K/1` is k-1, and `-` is no-effect. @param {string} text */
  function nameOf(text) {
    const plain = tidy(text).replace(/^-(?=[0-9])/, "minus ").replaceAll("+", " plus ").replace(/['’]/g, "");
    return plain.match(/[\p{L}\p{N}]+/gu)?.join("-") ?? (plain === "-" ? "no-effect" : plain);
  }

  /** What the user typed, cut to a length that a message can hold. @param {string} typed */
  function quoted(typed) {
    const characters = [...typed];
    const cut = characters.length > LONGEST_SHOWN ? `${characters.slice(0, LONGEST_SHOWN).join("")}…` : typed;
    return `'${cut.replace(/[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]/g, "?")}'`;
  }

  aslSite.engine.words = {
    tidy,
    number,
    decimal,
    shown,
    percent,
    nameOf,
    quoted,
    signed: (value) => (compare(value, 0) > 0 ? "+" : "") + shown(value),
    spoken: (name) => name.replace(/[-_]/g, " ").replace(/^./u, (first) => first.toUpperCase()),
    either: (choices) => [choices.slice(0, -1).join(", "), choices.at(-1)].filter(Boolean).join(" or "),
  };
}
