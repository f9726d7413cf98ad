// Snowball's English stemming algorithm, in its version 3.1. A test holds it to Python's stemmer.
//
// The steps have Snowball's numbers. "Region 1" of a word starts after its first vowel and
// consonant, and "region 2" after the next such pair. A "y" that is a consonant is written "Y".
"use strict";

const aslStemmer = (() => {
  const INVARIANT_WORDS = new Set("andes atlas bias cosmos howe news sky".split(" "));
  const EXCEPTIONS = new Map([
    ["skis", "ski"],
    ["skies", "sky"],
    ["idly", "idl"],
    ["gently", "gentl"],
    ["ugly", "ugli"],
    ["early", "earli"],
    ["only", "onli"],
    ["singly", "singl"],
  ]);
  /** @type {Record<string, string>} */
  const STEP_2_REPLACEMENTS = {
    tional: "tion",
    enci: "ence",
    anci: "ance",
    abli: "able",
    entli: "ent",
    izer: "ize",
    ization: "ize",
    ational: "ate",
    ation: "ate",
    ator: "ate",
    alism: "al",
    aliti: "al",
    alli: "al",
    fulness: "ful",
    fulli: "ful",
    ousli: "ous",
    ousness: "ous",
    iveness: "ive",
    iviti: "ive",
    biliti: "ble",
    bli: "ble",
    ogist: "og",
    ogi: "og",
    lessli: "less",
    li: "",
  };
  /** @type {Record<string, string>} */
  const STEP_3_REPLACEMENTS = {
    tional: "tion",
    ational: "ate",
    alize: "al",
    icate: "ic",
    iciti: "ic",
    ical: "ic",
    ful: "",
    ness: "",
    ative: "",
  };
  // The leftmost match at the end of a word is its longest ending.
  const STEP_2_ENDING = new RegExp(`(?:${Object.keys(STEP_2_REPLACEMENTS).join("|")})$`);
  const STEP_3_ENDING = new RegExp(`(?:${Object.keys(STEP_3_REPLACEMENTS).join("|")})$`);
  const STEP_4_ENDING =
    /(?:al|ance|ence|er|ic|able|ible|ant|ement|ment|ent|ism|ate|iti|ous|ive|ize|ion)$/;
  const ENDS_IN_SHORT_SYLLABLE = /(?:[^aeiouy][aeiouy][^aeiouywxY]|^[aeiouy][^aeiouy]|past)$/;
  const PREFIX_BEFORE_REGION_1 = /^(?:arsen|commun|emerg|gener|inter|later|organ|past|univers)/;

  /**
   * The place after the first vowel and consonant that follow a place.
   * @param {string} word
   * @param {number} start
   */
  function regionAfter(word, start) {
    const match = /[aeiouy][^aeiouy]/.exec(word.slice(start));
    return match ? start + match.index + 2 : word.length;
  }

  /**
   * A word's ending, and the root before it. Null if it has no such ending.
   * @param {string} word
   * @param {RegExp} pattern
   */
  function splitEnding(word, pattern) {
    const match = pattern.exec(word);
    return match && { root: word.slice(0, match.index), ending: match[0] };
  }

  /**
   * Remove a possessive and a plural.
   * @param {string} written
   */
  function step1a(written) {
    const word = written.replace(/'(?:s'?)?$/, "");
    if (word.endsWith("sses")) return word.slice(0, -2);
    if (/ie[ds]$/.test(word)) return word.slice(0, word.length > 4 ? -2 : -1);
    return /[aeiouy].*[^us]s$/.test(word) ? word.slice(0, -1) : word;
  }

  /**
   * Remove "ed" and "ing".
   * @param {string} word
   * @param {number} region1
   */
  function step1b(word, region1) {
    const parts = splitEnding(word, /(?:eed|ed|ing)(?:ly)?$/);
    if (!parts) return word;
    const { root, ending } = parts;
    if (ending.startsWith("eed")) return keepsEed(root, region1) ? word : `${root}ee`;
    if (ending === "ing" && /^[^aeiouy]y$/.test(root)) return `${root[0]}ie`;
    if (ending === "ing" && /^(?:inn|out|cann|herr|earr|even)$/.test(root)) return word;
    return /[aeiouy]/.test(root) ? restoreRoot(root, region1) : word;
  }

  /**
   * "Agreed" becomes "agree", but "speed" and "proceed" stay.
   * @param {string} root
   * @param {number} region1
   */
  function keepsEed(root, region1) {
    return root.length < region1 || /^(?:proc|exc|succ)$/.test(root);
  }

  /**
   * Undo what "ed" or "ing" did to a root: "hop" is "hope", and "hopp" is "hop".
   * @param {string} root
   * @param {number} region1
   */
  function restoreRoot(root, region1) {
    if (/(?:at|bl|iz)$/.test(root)) return `${root}e`;
    if (/([bdfgmnprt])\1$/.test(root)) return /^[aeo]..$/.test(root) ? root : root.slice(0, -1);
    return root.length === region1 && ENDS_IN_SHORT_SYLLABLE.test(root) ? `${root}e` : root;
  }

  /**
   * Turn a last "y" after a consonant into "i".
   * @param {string} word
   */
  function step1c(word) {
    return word.replace(/(.[^aeiouy])[yY]$/, "$1i");
  }

  /**
   * @param {string} word
   * @param {number} region1
   */
  function step2(word, region1) {
    const parts = splitEnding(word, STEP_2_ENDING);
    if (!parts || parts.root.length < region1) return word;
    if (parts.ending === "ogi" && !parts.root.endsWith("l")) return word;
    if (parts.ending === "li" && !/[cdeghkmnrt]$/.test(parts.root)) return word;
    return parts.root + STEP_2_REPLACEMENTS[parts.ending];
  }

  /**
   * @param {string} word
   * @param {number} region1
   * @param {number} region2
   */
  function step3(word, region1, region2) {
    const parts = splitEnding(word, STEP_3_ENDING);
    if (!parts || parts.root.length < (parts.ending === "ative" ? region2 : region1)) return word;
    return parts.root + STEP_3_REPLACEMENTS[parts.ending];
  }

  /**
   * @param {string} word
   * @param {number} region2
   */
  function step4(word, region2) {
    const parts = splitEnding(word, STEP_4_ENDING);
    if (!parts || parts.root.length < region2) return word;
    return parts.ending === "ion" && !/[st]$/.test(parts.root) ? word : parts.root;
  }

  /**
   * Remove a last "e", or the second of two "l".
   * @param {string} word
   * @param {number} region1
   * @param {number} region2
   */
  function step5(word, region1, region2) {
    const root = word.slice(0, -1);
    if (word.endsWith("ll")) return root.length >= region2 ? root : word;
    if (!word.endsWith("e")) return word;
    const followsLongSyllable = root.length >= region1 && !ENDS_IN_SHORT_SYLLABLE.test(root);
    return root.length >= region2 || followsLongSyllable ? root : word;
  }

  /**
   * The stem of a word in lower case: "routing" gives "rout".
   * @param {string} lowercaseWord
   */
  function stem(lowercaseWord) {
    if (lowercaseWord.length < 3 || INVARIANT_WORDS.has(lowercaseWord)) return lowercaseWord;
    const exception = EXCEPTIONS.get(lowercaseWord);
    if (exception) return exception;
    let word = lowercaseWord.replace(/^'/, "").replace(/(^|[aeiouy])y/g, "$1Y");
    const region1 = PREFIX_BEFORE_REGION_1.exec(word)?.[0].length ?? regionAfter(word, 0);
    const region2 = regionAfter(word, region1);
    word = step1a(word);
    word = step1b(word, region1);
    word = step1c(word);
    word = step2(word, region1);
    word = step3(word, region1, region2);
    word = step4(word, region2);
    word = step5(word, region1, region2);
    return word.replaceAll("Y", "y");
  }

  return { stem };
})();
