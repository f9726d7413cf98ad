// Count the edits between two words. Python has rapidfuzz for this.
"use strict";

const aslEditDistance = (() => {
  /**
   * The set of a word's letters, as bits.
   * @param {string} word
   */
  function letterBits(word) {
    let bits = 0;
    for (let place = 0; place < word.length; place++) bits |= 1 << (word.charCodeAt(place) % 32);
    return bits;
  }

  /** @param {number} bits */
  function countBits(bits) {
    let count = 0;
    for (let rest = bits; rest !== 0; rest &= rest - 1) count++;
    return count;
  }

  /**
   * A quick test that most pairs of words fail: are their lengths and their letters close enough?
   * @param {string} one
   * @param {string} other
   * @param {number} maxEdits
   */
  function mayBeWithin(one, other, maxEdits) {
    if (Math.abs(one.length - other.length) > maxEdits) return false;
    const oneBits = letterBits(one);
    const otherBits = letterBits(other);
    return (
      countBits(oneBits & ~otherBits) <= maxEdits && countBits(otherBits & ~oneBits) <= maxEdits
    );
  }

  /**
   * The letters to add, drop, change or swap: "bocgae" is 1 from "bocage". Where there are more
   * than `maxEdits`, it gives any larger number.
   * @param {string} one
   * @param {string} other
   * @param {number} maxEdits
   */
  function editsBetween(one, other, maxEdits) {
    if (!mayBeWithin(one, other, maxEdits)) return Infinity;
    // Cell j of row i has the edits between one's first i letters and the other's first j.
    /** @type {number[]} */
    let twoRowsUp = [];
    let rowAbove = [...Array(other.length + 1).keys()];
    for (let i = 1; i <= one.length; i++) {
      const row = [i];
      for (let j = 1; j <= other.length; j++) {
        const change = Number(one[i - 1] !== other[j - 1]);
        row[j] = Math.min(rowAbove[j] + 1, row[j - 1] + 1, rowAbove[j - 1] + change);
        const isSwap = j > 1 && one[i - 1] === other[j - 2] && one[i - 2] === other[j - 1];
        if (isSwap) row[j] = Math.min(row[j], twoRowsUp[j - 2] + 1);
      }
      twoRowsUp = rowAbove;
      rowAbove = row;
    }
    return rowAbove[other.length];
  }

  return { editsBetween };
})();
