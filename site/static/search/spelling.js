// Finish a word that is still being typed, and mend the ones that no entry has.
"use strict";
{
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

  function nearest(index, word) {
    const [slips, own] = [word.length >= 7 ? 2 : 1, letters(word)];
    let [best, merit] = [null, -Infinity];
    for (const other of index.spellings) {
      if (Math.abs(other.length - word.length) > slips) continue;
      const most = other[0] === word[0] ? slips : 1;
      const bits = letters(other);
      if (!atMost(own & ~bits, most) || !atMost(bits & ~own, most)) continue;
      const [far, size] = [distance(word, other, most), index.size(index.words.stem(other))];
      const worth = size - far * 1e9 + (other[0] === word[0]) * 1e8;
      if (far <= most && size && worth > merit && /^\p{L}+$/u.test(other)) [best, merit] = [other, worth];
    }
    return best;
  }

  /** The text to search for, and whether a word of it was corrected. */
  aslSite.mend = (index, text, unfinished) => {
    const { words, readings, keyWords } = index.read(text);
    const mended = (index.mended ??= new Map());
    let corrected = false;
    for (const n of [...keyWords].reverse()) {
      const { start, end } = words[n];
      const typed = text.slice(start, end).toLowerCase();
      const occurs = readings.some(({ first, last, term }) => first <= n && n < last && index.size(term));
      if (occurs || text[end] === "*" || !/^\p{L}+$/u.test(typed)) continue;
      const isOpen = unfinished && end === text.length;
      if (isOpen && n && typed.length < 3) {
        // Two letters could become anything, and would only shake the results.
        text = text.slice(0, start);
      } else if (isOpen && index.completions(typed).length) {
        text += "*";
      } else if (typed.length >= 4 && typed.length <= 40) {
        if (!mended.has(typed)) mended.set(typed, nearest(index, typed));
        text = text.slice(0, start) + (mended.get(typed) ?? typed) + text.slice(end);
        corrected ||= Boolean(mended.get(typed));
      }
    }
    return { text, corrected };
  };
}
