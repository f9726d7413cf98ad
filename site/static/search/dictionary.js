// Tell whether a stem is that of an ordinary English word, as asl_ref/search/dictionary.py does.
"use strict";

const aslDictionary = (() => {
  const BITS_PER_STEM = 7;
  const BITS_PER_HEX_DIGIT = 4;
  const FNV_OFFSET = 0x811c9dc5;
  const FNV_PRIME = 0x01000193;

  /**
   * Whether the Bloom filter has a stem: it has "jeep", and lacks "berzerk".
   * @param {string} stem
   * @param {string} englishFilter In hexadecimal.
   */
  function isEnglish(stem, englishFilter) {
    let digest = FNV_OFFSET;
    for (const letter of stem) {
      digest = Math.imul(digest ^ (letter.codePointAt(0) ?? 0), FNV_PRIME) >>> 0;
    }
    const step = (digest >>> 12) | 1;
    for (let probe = 0; probe < BITS_PER_STEM; probe++) {
      const bit = (digest + probe * step) % (BITS_PER_HEX_DIGIT * englishFilter.length);
      const byteStart = 2 * (bit >> 3);
      const byte = Number.parseInt(englishFilter.slice(byteStart, byteStart + 2), 16);
      if (!(byte & (1 << (bit & 7)))) return false;
    }
    return true;
  }

  return { isEnglish };
})();
