// The rules that a query names by their ids, as in asl_ref/search/named_rules.py.
"use strict";
{
  const [MOST_IDS, MOST_SUGGESTIONS] = [20, 3];
  const isBareNumber = (typed, index) => new RegExp(`^(?:${index.settings.patterns.bare_number})$`, "i").test(typed);

  function entriesOf(typed, book, index, ids) {
    if (isBareNumber(typed, index)) return ids.sameNumber(typed);
    const full = book && !typed.includes(":") ? `${book}:${typed}` : typed;
    const covered = ids.range(full);
    return covered.length ? covered : [ids.find(full)].filter(Boolean);
  }

  /** The `entries` that a text names, the `unknown` ids in it, and whether they stand `alone`. */
  aslSite.search.namedRules = (text, book, index, ids) => {
    const whole = entriesOf(text, book, index, ids);
    if (whole.length) return { entries: whole, unknown: [], alone: true };
    const pattern = new RegExp(index.settings.patterns.among_words, "gi");
    const among = [...text.matchAll(pattern)].map((each) => each[1] ?? each[2]).slice(0, MOST_IDS);
    const saysNothing = (rest) => index.tokenizer.stems(rest).every((stem) => index.tokenizer.small.has(stem));
    const [lone] = new RegExp(index.settings.patterns.lone_number, "i").exec(text) ?? [];
    const isLone = Boolean(lone) && saysNothing(text.replaceAll(lone, " "));
    const typed = isLone ? [lone] : among;
    const found = typed.map((each) => entriesOf(each, book, index, ids));
    return {
      entries: [...new Set(found.flat())],
      unknown: typed.filter((_, n) => !found[n].length),
      alone: isLone || (typed.length > 0 && saysNothing(text.replace(pattern, " "))),
    };
  };

  /** The entries that an unknown id may have been meant for: 11.99 gives A11.9, or else A11. */
  aslSite.search.nearestRules = (typed, ids) => {
    if (!/^\d/.test(typed)) return ids.nearest(typed);
    for (let number = typed; number.includes("."); ) {
      number = number.slice(0, -1).replace(/\.$/, "");
      if (ids.sameNumber(number).length) return ids.sameNumber(number).slice(0, MOST_SUGGESTIONS);
    }
    return [];
  };
}
