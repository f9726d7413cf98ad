// Read the index in a pack of format 1. It has today's postings, but no columns for the ranking.
"use strict";

/**
 * data/search.js in such a pack.
 * @typedef {Pick<SearchIndexFile, "terms" | "postings" | "tables" | "rowNames"> & {
 *   thesaurus: [string[], Record<string, string[]>, Record<string, string[]>],
 *   words: {stems: string},
 *   priors: number[],
 * }} FirstFormatIndexFile `thesaurus` has the three `ThesaurusTables` in their order. Each line of
 *   `words.stems` is a spelling, a space and its stem. `priors` has a factor for each document.
 */

const aslFirstFormat = (() => {
  const { NO_DOCUMENT } = aslIndexFiles;
  // Of the entries that are no items, only another game's bundled rule had a lower factor.
  const LOWEST_PRIOR_OF_MAIN_GAME = 0.7;

  /**
   * The parent of A7.21 is A7.2, or else A7: the longest start of its id that is an id too.
   * @param {string} id
   * @param {Map<string, number>} documentsById
   */
  function parentOf(id, documentsById) {
    if (!id.includes(".")) return NO_DOCUMENT;
    for (let end = id.length - 1; end > 0; end--) {
      const parent = documentsById.get(id.slice(0, end));
      if (parent !== undefined) return parent;
    }
    return NO_DOCUMENT;
  }

  /**
   * The names in the last part of a label, such as "Buildings › TEM".
   * @param {string} label
   * @param {AslTokenizer} tokenizer
   */
  function namesOf(label, tokenizer) {
    const title = label.split(" › ").at(-1) ?? "";
    const names = tokenizer.namesIn(title).map((stems) => stems.join(" "));
    return names.join("|");
  }

  /**
   * That index in today's layout, with the columns that the catalog can give.
   * @param {FirstFormatIndexFile} file
   * @param {CatalogEntry[]} entries
   * @param {SearchSettings} settings
   * @returns {SearchIndexFile}
   */
  function upgrade(file, entries, settings) {
    const tokenizer = new AslTokenizer(settings.tokenizer);
    const documentsById = new Map(entries.map((entry, document) => [entry.id, document]));
    const isItem = entries.map(({ kind }) => settings.kinds.items.includes(kind));
    const [caseSensitive, equivalents, slang] = file.thesaurus;
    return {
      ...file,
      thesaurus: { case_sensitive: caseSensitive, equivalents, slang },
      game_terms: [],
      special_terms: [],
      spellings: file.words.stems.replace(/ .*/g, ""),
      documents: {
        parents: entries.map(({ id }) => parentOf(id, documentsById)),
        sections: entries.map(({ id }) => documentsById.get(id.split(".")[0]) ?? NO_DOCUMENT),
        names: entries.map(({ label }, document) =>
          isItem[document] ? "" : namesOf(label, tokenizer),
        ),
        links: entries.map(() => []),
        points: entries.map(() => 0),
        flags: entries.map((_, document) => {
          const isOfOtherGame =
            !isItem[document] && file.priors[document] < LOWEST_PRIOR_OF_MAIN_GAME;
          return isOfOtherGame ? settings.flags.OTHER_GAME : 0;
        }),
      },
    };
  }

  return { upgrade };
})();
