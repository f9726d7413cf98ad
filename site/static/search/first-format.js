// A pack of format 1 holds an index with the same postings, but no columns for the ranking's features.
"use strict";

/** That index in today's layout, with the columns that the catalog can give. */
aslSite.search.fromFirstFormat = (stored, { entries, numbers, tokenizer, settings }) => {
  const NONE = -1;
  const isItem = ({ kind }) => settings.kinds.items.includes(kind);
  function parentOf({ id }) {
    for (let end = id.length - 1; id.includes(".") && end > 0; end--) {
      if (numbers.has(id.slice(0, end))) return numbers.get(id.slice(0, end));
    }
    return NONE;
  }
  const [case_sensitive, equivalents, slang] = stored.thesaurus;
  const namesOf = ({ label }) => tokenizer.names(label.split(" › ").at(-1)).map((name) => name.join(" "));
  return {
    ...stored,
    thesaurus: { case_sensitive, equivalents, slang },
    spellings: stored.words.stems.replace(/ .*/g, ""),
    documents: {
      parents: entries.map(parentOf),
      sections: entries.map(({ id }) => numbers.get(id.split(".")[0]) ?? NONE),
      names: entries.map((entry) => (isItem(entry) ? "" : namesOf(entry).join("|"))),
      links: entries.map(() => []),
      points: entries.map(() => 0),
      // Only another game's bundled rule had so low a factor.
      flags: entries.map((entry, n) => (!isItem(entry) && stored.priors[n] < 0.7 ? settings.flags.other_game : 0)),
    },
  };
};
