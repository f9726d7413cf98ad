// The layout of the two data files that asl_ref/search/export.py writes.
// asl_ref/search/__init__.py explains the words of search: document, term, key word, IDF and item.
"use strict";

/**
 * data/search.js: the index. Packs hold it too, so its layout must not change. A document's number
 * is the place of its entry in the catalog.
 * @typedef {object} SearchIndexFile
 * @property {string} terms Every term, one a line.
 * @property {string[]} postings For each of those terms: its headers, a space, and its positions.
 *   Each document that has the term has a header of three numbers: the step from the document
 *   before, the term's frequency, and the count of its positions. Within a document, each position
 *   is the step from the one before. A number is written in base 34, lowest digit first. Its last
 *   digit counts from "]", and the others from "#".
 * @property {SearchColumns} documents
 * @property {ThesaurusTables} thesaurus
 * @property {string[]} game_terms The stems that the book writes with a capital.
 * @property {string[]} special_terms The stems that name the subject of special rules: "night".
 * @property {string} spellings Every word as it is spelled, in lower case, one a line.
 * @property {SearchTable[]} tables The tables whose rows a query can name.
 * @property {[stem: string, rows: [table: number, row: number][]][]} rowNames For each stem, the
 *   rows that have it in their name. `table` is a place in `tables`.
 */

/**
 * What the catalog does not say of the entries: `parents[7]` is the parent of document 7.
 * @typedef {object} SearchColumns
 * @property {number[]} parents NO_DOCUMENT where there is none.
 * @property {number[]} sections The section that it is, or stands in, or NO_DOCUMENT.
 * @property {string[]} names Those in its title and the terms that it defines, as stems:
 *   "movement factor|mf".
 * @property {number[][]} links The documents that it links to. For an item, those of its rules.
 * @property {number[]} points The number of its key points.
 * @property {number[]} flags A sum of the settings' `flags`.
 */

/**
 * @typedef {object} ThesaurusTables
 * @property {string[]} case_sensitive The abbreviations whose letter case matters: AT, DR, dr.
 * @property {Record<string, string[]>} equivalents From an abbreviation to its words, and back.
 * @property {Record<string, string[]>} slang From a player's word to the book's.
 */

/**
 * @typedef {object} SearchTable
 * @property {number} document The entry that holds it.
 * @property {string} title That entry's title.
 * @property {string} caption
 * @property {string[]} header
 * @property {string[][]} rows
 * @property {string | null} source The user's source that it is from, unless it is bundled.
 */

/**
 * data/search-settings.js: the constants of Python's search. No pack holds it.
 * @typedef {object} SearchSettings
 * @property {Record<string, number>} weights Each feature's, from weights.json.
 * @property {Record<TuningName, number>} tuning See tuning.py.
 * @property {Record<string, number>} passage_weights By an excerpt's `part`.
 * @property {TokenizerSettings} tokenizer
 * @property {Record<SearchPatternName, string>} patterns Regular expressions, which are explained
 *   in query.py, named_rules.py and passages.py.
 * @property {Record<SearchLimitName, number>} limits
 * @property {Record<"all" | "items" | "play_aids" | "rulings", string[]>} kinds Kinds of entry.
 * @property {Record<SearchFlag, number>} flags The bits of `SearchColumns.flags`.
 * @property {string[]} opening_words The words that a question opens with.
 * @property {string[]} sentence_words The words that sentences have, and key words do not.
 * @property {string} english_filter The Bloom filter of dictionary.py, in hexadecimal.
 */

/**
 * @typedef {"frequency_scale" | "saturation" | "slang_weight" | "multiword_weight"
 *   | "rule_candidates" | "item_candidates" | "neighbour_distance" | "few_words"
 *   | "rare_word_share" | "items_in_phrase_tier" | "vote_threshold" | "ruling_min_coverage"
 *   | "ruling_min_score" | "rulings_per_hit" | "repeat_min_words" | "repeat_min_coverage"
 *   | "repeat_min_pairs" | "passage_length" | "shown_word_weight" | "detailed_hits"
 *   | "further_passages"} TuningName
 * @typedef {"keyword_part" | "prose_filter" | "phrase_or_filter" | "wildcard" | "tag_question"
 *   | "id_among_words" | "lone_number" | "bare_number" | "between_sentences" | "calculator_mark"
 *   | "row_key"} SearchPatternName
 * @typedef {"keywords_length" | "question_length" | "wildcards" | "long_text_words" | "rows"
 *   | "row_key_words" | "default_hits" | "few_hits"} SearchLimitName
 * @typedef {"NO_TEXT" | "OTHER_GAME" | "SPECIAL" | "OBSOLETE" | "DEFINES_TERM"} SearchFlag
 */

/**
 * @typedef {object} TokenizerSettings
 * @property {string} word_or_sentence_end A regular expression whose one group is the word.
 * @property {string} plural_abbreviation A regular expression for words such as "DRMs".
 * @property {Record<string, string>} irregular_forms From "threw" to "throw".
 * @property {string[]} stop_stems
 */

const aslIndexFiles = {
  /** It stands in place of a document's number where there is none. */
  NO_DOCUMENT: -1,
  /** The term whose positions are those at which sentences start. */
  SENTENCE_START: ".",
  /** The term of an abbreviation whose letter case matters is this mark and its letters: "=DR". */
  CASE_MARK: "=",
};
