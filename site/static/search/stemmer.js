// Snowball's English stemming algorithm, in its version 3.1. A test holds it to Python's stemmer.
"use strict";
{
  const EXCEPTIONS = new Map([
    ..."andes atlas bias cosmos howe news sky".split(" ").map((word) => [word, word]),
    ...Object.entries({ skis: "ski", skies: "sky", idly: "idl", gently: "gentl", ugly: "ugli", early: "earli", only: "onli", singly: "singl" }),
  ]);
  const STEP_2 = {
    tional: "tion", enci: "ence", anci: "ance", abli: "able", entli: "ent", izer: "ize", ization: "ize",
    ational: "ate", ation: "ate", ator: "ate", alism: "al", aliti: "al", alli: "al", fulness: "ful", fulli: "ful",
    ousli: "ous", ousness: "ous", iveness: "ive", iviti: "ive", biliti: "ble", bli: "ble", ogist: "og", ogi: "og",
    lessli: "less", li: "",
  };
  const STEP_3 = { tional: "tion", ational: "ate", alize: "al", icate: "ic", iciti: "ic", ical: "ic", ful: "", ness: "", ative: "" };
  // The leftmost match at the end of a word is its longest ending.
  const endings = (list) => new RegExp(`(?:${list.join("|")})$`);
  const [ENDINGS_2, ENDINGS_3] = [STEP_2, STEP_3].map((step) => endings(Object.keys(step)));
  const ENDINGS_4 = endings("al ance ence er ic able ible ant ement ment ent ism ate iti ous ive ize ion".split(" "));
  const SHORT_SYLLABLE = /(?:[^aeiouy][aeiouy][^aeiouywxY]|^[aeiouy][^aeiouy]|past)$/;

  /** Where the region after the first vowel and consonant starts. */
  function regionAfter(word, start) {
    const found = /[aeiouy][^aeiouy]/.exec(word.slice(start));
    return found ? start + found.index + 2 : word.length;
  }

  function withoutPlural(written) {
    const word = written.replace(/'(?:s'?)?$/, "");
    if (word.endsWith("sses")) return word.slice(0, -2);
    if (/ie[ds]$/.test(word)) return word.slice(0, word.length > 4 ? -2 : -1);
    return /[aeiouy].*[^us]s$/.test(word) ? word.slice(0, -1) : word;
  }

  function withoutTense(word, region1) {
    const found = /(?:eed|ed|ing)(?:ly)?$/.exec(word);
    if (!found) return word;
    const root = word.slice(0, found.index);
    if (found[0].startsWith("eed")) return root.length >= region1 && !/^(?:proc|exc|succ)$/.test(root) ? `${root}ee` : word;
    if (found[0] === "ing" && /^[^aeiouy]y$/.test(root)) return `${root[0]}ie`;
    if (found[0] === "ing" && /^(?:inn|out|cann|herr|earr|even)$/.test(root)) return word;
    if (!/[aeiouy]/.test(root)) return word;
    if (/(?:at|bl|iz)$/.test(root)) return `${root}e`;
    if (/([bdfgmnprt])\1$/.test(root)) return /^[aeo]..$/.test(root) ? root : root.slice(0, -1);
    return root.length === region1 && SHORT_SYLLABLE.test(root) ? `${root}e` : root;
  }

  /** Replace a word's longest ending with what `change` gives, unless that is false. */
  function changed(word, pattern, change) {
    const found = pattern.exec(word);
    const replacement = found ? change(found[0], word.slice(0, found.index)) : false;
    return replacement === false ? word : word.slice(0, found.index) + replacement;
  }

  function withoutSuffixes(inflected, region1, region2) {
    let word = inflected.replace(/(.[^aeiouy])[yY]$/, "$1i");
    word = changed(word, ENDINGS_2, (ending, root) => {
      const fits = ending === "ogi" ? root.endsWith("l") : ending !== "li" || /[cdeghkmnrt]$/.test(root);
      return root.length >= region1 && fits && STEP_2[ending];
    });
    word = changed(word, ENDINGS_3, (ending, root) => root.length >= (ending === "ative" ? region2 : region1) && STEP_3[ending]);
    word = changed(word, ENDINGS_4, (ending, root) => root.length >= region2 && (ending !== "ion" || /[st]$/.test(root)) && "");
    return changed(word, /[el]$/, (ending, root) => {
      if (ending === "l") return root.length >= region2 && root.endsWith("l") && "";
      return (root.length >= region2 || (root.length >= region1 && !SHORT_SYLLABLE.test(root))) && "";
    });
  }

  /**
   * @param {string} folded A word in lower case, such as "routing".
   * @returns {string} Its stem: "rout".
   */
  aslSite.search.stem = (folded) => {
    if (EXCEPTIONS.has(folded)) return EXCEPTIONS.get(folded);
    if (folded.length < 3) return folded;
    const word = folded.replace(/^'/, "").replace(/(^|[aeiouy])y/g, "$1Y");
    const region1 = /^(?:arsen|commun|emerg|gener|inter|later|organ|past|univers)/.exec(word)?.[0].length ?? regionAfter(word, 0);
    const inflected = withoutTense(withoutPlural(word), region1);
    return withoutSuffixes(inflected, region1, regionAfter(word, region1)).replaceAll("Y", "y");
  };
}
