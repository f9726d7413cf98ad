// Choose the excerpts that answer a query best, and mark the words in them that match.
// See asl_ref/search/highlighter.py.
"use strict";

/**
 * An excerpt with the spans of it that match, in characters.
 * @typedef {Excerpt & {highlights: SearchSpan[]}} MarkedPassage
 */

/**
 * What one text has of a query. The spans are in characters.
 * @typedef {object} TextMatches
 * @property {Set<number>} keyWords The numbers of its key words, counted through all branches.
 * @property {SearchSpan[]} terms Where they stand.
 * @property {SearchSpan[]} phrases
 */

/** Finds the words of one query in texts. */
class AslHighlighter {
  /**
   * @param {Retrieval[]} retrievals
   * @param {AslSearchIndex} index
   */
  constructor(retrievals, index) {
    this.retrievals = retrievals;
    this.index = index;
    const keyWords = retrievals.flatMap((retrieval) => retrieval.keyWords);
    this.idfs = keyWords.map((word) => word.idf);
    /** @type {Map<string, {parts: string[], keyWord: number}[]>} */
    this.termsByFirstStem = new Map();
    for (const [keyWord, word] of keyWords.entries()) {
      for (const { parts, stems } of word.alternatives) {
        aslCollections.append(this.termsByFirstStem, stems[0], { parts, keyWord });
      }
    }
  }

  /**
   * The key words and the phrases that a text has.
   * @param {string} text
   */
  matches(text) {
    const words = this.index.tokenizer.cachedWords(text);
    /** @type {TextMatches} */
    const matches = { keyWords: new Set(), terms: [], phrases: [] };
    words.forEach((word, first) => {
      for (const { parts, keyWord } of this.termsByFirstStem.get(word.stem) ?? []) {
        if (!AslThesaurus.standsAt(parts, words, first)) continue;
        matches.keyWords.add(keyWord);
        matches.terms.push({ start: word.start, end: words[first + parts.length - 1].end });
      }
    });
    for (const { expanded, keyWords } of this.retrievals) {
      // Only a text with all key words can have the phrase.
      if (matches.keyWords.size > 0 && matches.keyWords.size >= keyWords.length) {
        matches.phrases.push(...AslHighlighter.phrasesIn(words, expanded));
      }
    }
    return matches;
  }

  /**
   * @param {SearchWord[]} words
   * @param {ExpandedText} expanded
   * @returns {SearchSpan[]} In characters.
   */
  static phrasesIn(words, expanded) {
    const positions = words.map((word) => word.position);
    const spans = aslPhrases.phraseSpans(expanded, ({ parts }) =>
      AslThesaurus.termPositions(parts, words),
    );
    return spans.map(({ start, end }) => ({
      start: words[positions.indexOf(start)].start,
      end: words[positions.indexOf(end - 1)].end,
    }));
  }

  /**
   * The IDF of a text's key words. Those that the reader was `shown` already count little.
   * @param {TextMatches} matches
   * @param {Set<number>} [shown]
   */
  relevance(matches, shown) {
    let total = 0;
    for (const keyWord of [...matches.keyWords].sort((one, other) => one - other)) {
      const weight = shown?.has(keyWord) ? this.index.tuning.shown_word_weight : 1;
      total += this.idfs[keyWord] * weight;
    }
    return total;
  }

  /**
   * So many excerpts that match, best first, each chosen for what it adds. Or else the first.
   * @param {string} title
   * @param {Excerpt[]} excerpts
   * @param {number} count
   */
  bestPassages(title, excerpts, count) {
    const inTitle = this.matches(title);
    const titleHasPhrase = inTitle.phrases.length > 0;
    const options = excerpts.map((excerpt, place) => ({
      excerpt,
      matches: this.matches(excerpt.text),
      // A rule whose title is the query says best what it is in its own opening words.
      opensNamedRule: place === 0 && titleHasPhrase,
    }));
    let remaining = options.filter(
      ({ matches, opensNamedRule }) => matches.keyWords.size || opensNamedRule,
    );
    if (!remaining.length) remaining = options.slice(0, 1);
    const shown = new Set(inTitle.keyWords);
    /** @param {{excerpt: Excerpt, matches: TextMatches}} option */
    const relevance = ({ excerpt, matches }) =>
      this.relevance(matches, shown) * this.index.settings.passage_weights[excerpt.part];
    const passages = [];
    while (remaining.length && passages.length < count) {
      const [best] = [...remaining].sort(
        (one, other) =>
          Number(other.opensNamedRule) - Number(one.opensNamedRule) ||
          Math.sign(other.matches.phrases.length) - Math.sign(one.matches.phrases.length) ||
          relevance(other) - relevance(one),
      );
      for (const keyWord of best.matches.keyWords) shown.add(keyWord);
      passages.push({ ...best.excerpt, highlights: AslHighlighter.highlightsOf(best.matches) });
      remaining = remaining.filter(
        (option) => option !== best && AslHighlighter.addsSomething(option, shown),
      );
    }
    return passages;
  }

  /**
   * A row or a link's reason mostly repeats the rule, unless it has a further word.
   * @param {{excerpt: Excerpt, matches: TextMatches}} option
   * @param {Set<number>} shown
   */
  static addsSomething({ excerpt, matches }, shown) {
    const isSecondary = aslPassages.SECONDARY_PARTS.includes(excerpt.part);
    return !isSecondary || !aslCollections.isSubset(matches.keyWords, shown);
  }

  /**
   * What to mark in a text: for "cower", "It cowers" has one span, from 3 to 9.
   * @param {string} text
   */
  highlights(text) {
    return AslHighlighter.highlightsOf(this.matches(text));
  }

  /**
   * The spans to mark, in order. Where the phrase stands, its single words are not worth marking.
   * @param {TextMatches} matches
   */
  static highlightsOf({ phrases, terms }) {
    const spans = phrases.length ? [...phrases] : [...terms];
    /** @type {SearchSpan[]} */
    const merged = [];
    for (const { start, end } of spans.sort((one, other) => one.start - other.start)) {
      const last = merged.at(-1);
      if (last && start <= last.end) last.end = Math.max(end, last.end);
      else merged.push({ start, end });
    }
    return merged;
  }
}
