// Find the documents that have the key words of an expanded text, and score them by BM25.
// See asl_ref/search/retrieval.py.
"use strict";

/**
 * What the index has of all the alternatives of one word.
 * @typedef {object} WordStatistics
 * @property {AslPostings[]} postings Those of its terms that have positions.
 * @property {number[]} documents The documents that have it in their own text.
 * @property {Uint8Array} isInDocument For every document, 1 if it is one of those.
 * @property {number[]} scoredDocuments Those, and the ones that only have it in their context.
 * @property {Float64Array} scores For every document, what it adds to the BM25 score.
 * @property {number} idf
 */

/**
 * A word of the query that carries meaning. It has several numbers if it was typed more than once.
 * @typedef {WordStatistics & {wordNumbers: number[], alternatives: TermAlternative[]}} KeyWord
 */

/**
 * What the index has for one branch of a query. Its lists of documents are in order.
 * @typedef {object} Retrieval
 * @property {ExpandedText} expanded
 * @property {KeyWord[]} keyWords Only those that some document has.
 * @property {number} totalIdf That of all key words together.
 * @property {Float64Array} scores The BM25 score of every document.
 * @property {number[]} withAnyWord
 * @property {number[]} withAllWords
 * @property {number[]} withPhrase
 */

class AslRetriever {
  static CACHED_WORDS = 150;

  /** @param {AslSearchIndex} index */
  constructor(index) {
    this.index = index;
    /**
     * While a question is typed, most of its words stay the same.
     * @type {Map<string, WordStatistics>}
     */
    this.knownStatistics = new Map();
  }

  /**
   * Score every document that has any key word.
   * @param {ExpandedText} expanded
   * @returns {Retrieval}
   */
  retrieve(expanded) {
    const { index } = this;
    /** @type {Map<string, number[]>} */
    const numbersByTerm = new Map();
    for (const number of expanded.keyWordNumbers) {
      aslCollections.append(numbersByTerm, expanded.terms[number], number);
    }
    const typedWords = [...numbersByTerm.values()].map((numbers) =>
      this.keyWord(expanded, numbers),
    );
    const keyWords = typedWords.filter((word) => word.documents.length);
    const scores = new Float64Array(index.entryCount);
    const wordCounts = new Uint16Array(index.entryCount);
    let totalIdf = 0;
    for (const word of keyWords) {
      AslRetriever.addWord(word, scores, wordCounts);
      totalIdf += word.idf;
    }
    const withAnyWord = [];
    for (let document = 0; document < index.entryCount; document++) {
      if (wordCounts[document]) withAnyWord.push(document);
    }
    const withAllWords = withAnyWord.filter(
      (document) => wordCounts[document] === typedWords.length,
    );
    const withPhrase = aslPhrases.documentsWithPhrase(expanded, index, withAllWords);
    return { expanded, keyWords, totalIdf, scores, withAnyWord, withAllWords, withPhrase };
  }

  /**
   * Add a key word to each document's score, and to its count of key words.
   * @param {KeyWord} word
   * @param {Float64Array} scores
   * @param {Uint16Array} wordCounts
   */
  static addWord(word, scores, wordCounts) {
    for (const document of word.scoredDocuments) {
      scores[document] += word.scores[document];
      wordCounts[document] += word.isInDocument[document];
    }
  }

  /**
   * The share of the query that a document has, from 0 to 1. Rare words count for more.
   * @param {Retrieval} retrieval
   * @param {number} document
   */
  static coverage({ keyWords, totalIdf }, document) {
    let idfInDocument = 0;
    for (const word of keyWords) {
      if (word.isInDocument[document]) idfInDocument += word.idf;
    }
    return idfInDocument / totalIdf;
  }

  /**
   * @param {ExpandedText} expanded
   * @param {number[]} wordNumbers
   * @returns {KeyWord}
   */
  keyWord(expanded, wordNumbers) {
    const { index, knownStatistics } = this;
    const alternatives = wordNumbers.flatMap((number) => expanded.alternativesOfWord[number]);
    /** @type {Map<string, number>} */
    const weights = new Map();
    for (const { term, isSlang } of alternatives) {
      if (!index.encodedPostings.has(term)) continue;
      aslCollections.keepHighest(weights, term, isSlang ? index.tuning.slang_weight : 1);
    }
    const isPartOfLongerTerm = alternatives.some(
      ({ start, end, term }) => end - start > 1 && index.hasTerm(term),
    );
    const idfFactor = isPartOfLongerTerm ? index.tuning.multiword_weight : 1;
    const key = [idfFactor, ...weights].join();
    if (knownStatistics.size > AslRetriever.CACHED_WORDS) knownStatistics.clear();
    const statistics = knownStatistics.get(key) ?? this.statistics(weights, idfFactor);
    knownStatistics.set(key, statistics);
    return { wordNumbers, alternatives, ...statistics };
  }

  /**
   * @param {Map<string, number>} weights What each term of the word counts.
   * @param {number} idfFactor
   * @returns {WordStatistics}
   */
  statistics(weights, idfFactor) {
    const { entryCount, tuning } = this.index;
    const frequencies = new Float64Array(entryCount);
    const isInDocument = new Uint8Array(entryCount);
    const scoredDocuments = [];
    const postings = [];
    for (const [term, weight] of weights) {
      const termPostings = this.index.postings(term);
      if (termPostings.documents.length) postings.push(termPostings);
      for (let place = 0; place < termPostings.scoredDocuments.length; place++) {
        const document = termPostings.scoredDocuments[place];
        if (!frequencies[document]) scoredDocuments.push(document);
        frequencies[document] += weight * termPostings.frequencies[place];
      }
      for (const document of termPostings.documents) isInDocument[document] = 1;
    }
    const documents = scoredDocuments.filter((document) => isInDocument[document]);
    const idf =
      Math.log(1 + (entryCount - documents.length + 0.5) / (documents.length + 0.5)) * idfFactor;
    const saturation = tuning.saturation * tuning.frequency_scale;
    const scores = new Float64Array(entryCount);
    for (const document of scoredDocuments) {
      scores[document] = (idf * frequencies[document]) / (frequencies[document] + saturation);
    }
    return { postings, documents, isInDocument, scoredDocuments, scores, idf };
  }
}
