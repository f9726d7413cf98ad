// From an id as a person types it to the entries that it names, or nearly names.
"use strict";
{
  /** One key for every spelling of an id: "a 11.19", "D7.22-EX", "step 3.41a", "OVR Flowchart". */
  const key = (typed) =>
    typed
      .trim()
      .toLowerCase()
      .replace(/^[([]+|[)\],;?!.]+$|'/g, "")
      .replace(/^asl:|^chapter (?=[a-z]$)/, "")
      .replace(/^([a-z])\.(?=\d+\.\d)/, "$1")
      .replace(/^(asop[ -])?step /, "asop")
      .replace(/(\d[a-z]?[ -]?ex) ?1$/, "$1")
      .replace(/(\d)[ -]+(?=\d)/g, "$1~")
      .replace(/[^\p{L}\p{N}.:/~]+/gu, "");

  const RANGE = /^((?:[\w-]+:)?([a-z]?)(\d*)(?:\.[\d.]+)?[a-z]?) ?[-‐-—] ?([a-z]?)([\d.]+[a-z]?)$/i;

  aslSite.Ids = class {
    constructor({ entries, books }) {
      this.entries = entries;
      this.byKey = new Map(entries.map((entry) => [key(entry.id), entry]).reverse());
      const letters = new Set(entries.map((entry) => entry.chapter ?? ""));
      const names = [...books.keys()].map((book) => `${book}:`);
      this.prefixes = names.flatMap((book) => ["", ...letters, "asop "].map((each) => book + each));
    }

    find(typed) {
      return this.byKey.get(key(typed));
    }

    /** Every rule that a bare number could mean: 11.19 in each chapter, and in each book. */
    sameNumber(number) {
      return [...new Set(this.prefixes.map((prefix) => this.find(prefix + number)))].filter(Boolean);
    }

    /** The entries that a range such as A7.35-.353 covers. */
    range(typed) {
      const [, start, letter, section, otherLetter, rest] = RANGE.exec(typed.trim()) ?? [];
      const first = start && this.find(start);
      if (!first) return [];
      const number = rest.startsWith(".") ? section + rest : rest;
      const last = this.find(`${first.book}:${otherLetter || letter}${number}`);
      const covered = this.entries.slice(this.entries.indexOf(first), this.entries.indexOf(last) + 1);
      const sections = first.kind === "section" && last?.kind === "section";
      return covered.filter(({ kind }) => kind === "section" || (kind === "rule" && !sections));
    }

    /** The rules that an unknown id was most likely meant to be. */
    nearest(typed) {
      const id = key(typed);
      if (/^\d+(\.\d+)+[a-z]?$/.test(id)) return this.sameNumber(id).slice(0, 3);
      if (!/^([\w-]+:)?[a-z]?\d*\.\d/.test(id) || id.length > 80) return [];
      const digits = [...id.matchAll(/\d/g)].map((match) => match.index);
      const swapped = digits.slice(1).map((right, n) => {
        const characters = [...id];
        [characters[digits[n]], characters[right]] = [id[right], id[digits[n]]];
        return characters.join("");
      });
      const shorter = [...id].map((_, n) => id.slice(0, -n - 1)).filter((each) => /\d$/.test(each));
      const longer = [..."123456789"].map((digit) => id + digit);
      const known = (ids) => ids.map((each) => this.byKey.get(each)).filter(Boolean);
      const above = known(shorter);
      const guesses = [...known(swapped), ...above.slice(0, 1), ...known(longer), ...above];
      return [...new Set(guesses)].slice(0, 3);
    }
  };
}
