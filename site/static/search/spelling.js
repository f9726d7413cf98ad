// Mend the words that the library lacks, as asl_ref/search/spelling.py does, and finish one that is being typed.
"use strict";
{
  const [SHORTEST, LONGEST, LONG, MOST_MENDED, PROBES] = [4, 40, 7, 12, 7];
  const { Pattern } = aslSite.search;

  /** The slips between two words, a swap of neighbours being one; or more than `most`. */
  function distance(one, other, most) {
    let [older, above] = [[], [...Array(other.length + 1).keys()]];
    for (let i = 1; i <= one.length; i++) {
      const row = [i];
      let least = i;
      for (let j = 1; j <= other.length; j++) {
        row[j] = Math.min(above[j] + 1, row[j - 1] + 1, above[j - 1] + (one[i - 1] !== other[j - 1]));
        if (j > 1 && one[i - 1] === other[j - 2] && one[i - 2] === other[j - 1]) row[j] = Math.min(row[j], older[j - 2] + 1);
        if (row[j] < least) least = row[j];
      }
      if (least > most) return least;
      older = above;
      above = row;
    }
    return above.at(-1);
  }

  /** The letters of a word, as bits. */
  function letters(word) {
    let bits = 0;
    for (let at = 0; at < word.length; at++) bits |= 1 << word.charCodeAt(at) % 32;
    return bits;
  }

  /** Whether at most so many bits are set. */
  const atMost = (bits, count) => (count ? atMost(bits & (bits - 1), count - 1) : !bits);

  /** Whether one list of numbers and strings sorts before another. */
  function isBefore(one, other) {
    const differs = one.findIndex((each, n) => each !== other[n]);
    return one[differs] < other[differs];
  }

  function nearest(word, index) {
    const [slips, own] = [word.length >= LONG ? 2 : 1, letters(word)];
    let best = null;
    for (const other of index.spellings) {
      if (Math.abs(other.length - word.length) > slips) continue;
      const most = other[0] === word[0] ? slips : 1;
      const bits = letters(other);
      if (!atMost(own & ~bits, most) || !atMost(bits & ~own, most)) continue;
      const far = distance(word, other, most);
      if (far > most || !/^\p{L}+$/u.test(other)) continue;
      const holders = Math.max(...new Pattern(other, index).readings.map(({ term }) => index.postings(term).holders.length));
      const merit = [far, other[0] !== word[0], -holders, other];
      if (holders && (!best || isBefore(merit, best))) best = merit;
    }
    return best?.at(-1);
  }

  /** The two words of a closed compound, if the library has them side by side. */
  function writtenApart(word, index) {
    for (let cut = 3; cut < word.length - 2; cut++) {
      const apart = `${word.slice(0, cut)} ${word.slice(cut)}`;
      const stems = index.tokenizer.stems(apart);
      if (!stems.every((stem) => index.weight(stem))) continue;
      const pattern = new Pattern(apart, index);
      if (pattern.holding(pattern.readingsOf[0].flatMap(({ term }) => index.postings(term).holders)).length) return apart;
    }
    return null;
  }

  /** The key words of a text that are letters alone, and that no entry has. */
  function unknownWords(text, index) {
    const { words, keyWords, readingsOf } = new Pattern(text, index, 0);
    const isPlain = ({ form, end }) => /^\p{L}+$/u.test(form) && text[end] !== "*";
    return keyWords.filter((n) => isPlain(words[n]) && !readingsOf[n].some(({ term }) => index.weight(term))).map((n) => words[n]);
  }

  /** Whether the Bloom filter of asl_ref/search/dictionary.py, in hexadecimal, has a stem. */
  aslSite.search.isEnglish = (stem, filter) => {
    let value = 0x811c9dc5;
    for (const letter of stem) value = Math.imul(value ^ letter.codePointAt(0), 0x01000193) >>> 0;
    const bits = Array.from({ length: PROBES }, (_, probe) => (value + probe * ((value >>> 12) | 1)) % (4 * filter.length));
    return bits.every((bit) => (parseInt(filter.slice(2 * (bit >> 3), 2 * (bit >> 3) + 2), 16) >> (bit & 7)) & 1);
  };

  const remembered = new WeakMap();

  function mend({ form, stem }, index) {
    const known = remembered.get(index) ?? remembered.set(index, new Map()).get(index);
    if (!known.has(form)) {
      const apart = writtenApart(form.toLowerCase(), index);
      const isSlip = !apart && !aslSite.search.isEnglish(stem, index.settings.english);
      known.set(form, { apart, meant: isSlip && nearest(form.toLowerCase(), index) });
    }
    return known.get(form);
  }

  /** What to put in place of a query's words: `all` of it, and the `slips` alone. */
  aslSite.search.mending = ({ branches }, index) => {
    const unknown = branches.flatMap(({ text }) => unknownWords(text, index));
    const fitting = unknown.filter(({ form }) => form.length >= SHORTEST && form.length <= LONGEST);
    const found = { all: new Map(), slips: new Map() };
    for (const word of [...new Map(fitting.map((each) => [each.form, each])).values()].slice(0, MOST_MENDED)) {
      const { apart, meant } = mend(word, index);
      if (apart || meant) found.all.set(word.form, apart || meant);
      if (meant) found.slips.set(word.form, meant);
    }
    return found;
  };

  /** A text with some of its words replaced. */
  aslSite.search.replaced = (text, words) =>
    text.replace(/(?<![\p{L}\p{N}_:])\p{L}+(?![\p{L}\p{N}_])/gu, (word) => words.get(word) ?? word);

  /** A text whose last word may still be being typed: "close comb" gives "close comb*". */
  aslSite.search.finished = (text, index) => {
    const last = unknownWords(text, index).at(-1);
    if (last?.end !== text.length) return text;
    // Two letters could become anything, and would only shake the results.
    if (last.start && last.end - last.start < 3) return text.slice(0, last.start).trimEnd();
    return index.completions(text.slice(last.start).toLowerCase()).length ? `${text}*` : text;
  };
}
