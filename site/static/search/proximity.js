// Measure how close together a document has the key words. See asl_ref/search/proximity.py.
"use strict";

/**
 * Compares documents with one query. A key word's number is its place in `keyWords`.
 *
 * Plain numbers sort and compare fastest. So an occurrence is `position * MAX_WORDS + keyWord`, and
 * a pair of key words is `lower * MAX_WORDS + higher`.
 */
class AslProximity {
  /** No query is long enough to have so many key words. */
  static MAX_WORDS = 4096;

  /**
   * @param {Retrieval} retrieval
   * @param {AslSearchIndex} index
   */
  constructor({ keyWords }, index) {
    this.keyWords = keyWords;
    this.maxDistance = index.tuning.neighbour_distance;
    this.sentenceStarts = index.postings(aslIndexFiles.SENTENCE_START);
    const typed = keyWords.flatMap((word, keyWord) =>
      word.wordNumbers.map((number) => ({ number, keyWord })),
    );
    typed.sort((one, other) => one.number - other.number);
    /** @type {Set<number>[]} */
    const neighbours = keyWords.map(() => new Set());
    for (let place = 1; place < typed.length; place++) {
      const one = typed[place - 1].keyWord;
      const other = typed[place].keyWord;
      if (one === other) continue;
      neighbours[one].add(other);
      neighbours[other].add(one);
    }
    /** For each key word, those that stand next to it in the query, stop words aside. */
    this.queryNeighbours = neighbours.map((others) => [...others]);
  }

  /**
   * Where some key words stand in a document, in order.
   * @param {number} document
   * @param {number[]} keyWords
   */
  occurrences(document, keyWords) {
    const occurrences = [];
    for (const keyWord of keyWords) {
      for (const postings of this.keyWords[keyWord].postings) {
        for (const position of postings.positions(document)) {
          occurrences.push(position * AslProximity.MAX_WORDS + keyWord);
        }
      }
    }
    return new Float64Array(occurrences).sort();
  }

  /**
   * The neighbours of the query that are neighbours in the document too.
   * @param {Float64Array} occurrences
   */
  neighbourPairs(occurrences) {
    const { MAX_WORDS } = AslProximity;
    /** @type {Set<number>} */
    const pairs = new Set();
    const lastPositions = this.keyWords.map(() => -Infinity);
    for (const occurrence of occurrences) {
      const position = Math.floor(occurrence / MAX_WORDS);
      const keyWord = occurrence - position * MAX_WORDS;
      for (const other of this.queryNeighbours[keyWord]) {
        if (position - lastPositions[other] <= this.maxDistance) {
          pairs.add(Math.min(keyWord, other) * MAX_WORDS + Math.max(keyWord, other));
        }
      }
      lastPositions[keyWord] = position;
    }
    return pairs;
  }

  /**
   * The sum over the `neighbourPairs`, each of which counts as its commoner word.
   * @param {Float64Array} occurrences
   */
  pairsIdf(occurrences) {
    let total = 0;
    for (const pair of this.neighbourPairs(occurrences)) {
      const lower = this.keyWords[Math.floor(pair / AslProximity.MAX_WORDS)];
      const higher = this.keyWords[pair % AslProximity.MAX_WORDS];
      total += Math.min(lower.idf, higher.idf);
    }
    return total;
  }

  /**
   * How many of the query's neighbours are neighbours in a document, from 0 to 1.
   * @param {number} document
   */
  shareOfPairs(document) {
    const occurrences = this.occurrences(document, [...this.keyWords.keys()]);
    const queryPairCount = this.queryNeighbours.flat().length / 2;
    return this.neighbourPairs(occurrences).size / (queryPairCount || 1);
  }

  /**
   * The most IDF that the key words of any one sentence add up to.
   * @param {number} document
   * @param {Float64Array} occurrences
   */
  bestSentenceIdf(document, occurrences) {
    const { MAX_WORDS } = AslProximity;
    const starts = this.sentenceStarts.positions(document);
    const lastSentences = this.keyWords.map(() => -1);
    let sentence = 0;
    let idfOfSentence = 0;
    let best = 0;
    for (const occurrence of occurrences) {
      const position = Math.floor(occurrence / MAX_WORDS);
      const keyWord = occurrence - position * MAX_WORDS;
      while (sentence < starts.length && starts[sentence] <= position) {
        sentence++;
        idfOfSentence = 0;
      }
      if (lastSentences[keyWord] === sentence) continue;
      lastSentences[keyWord] = sentence;
      idfOfSentence += this.keyWords[keyWord].idf;
      best = Math.max(best, idfOfSentence);
    }
    return best;
  }
}
