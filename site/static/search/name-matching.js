// Measure how far a query spells out a document's names. See asl_ref/search/name_matching.py.
"use strict";

/** Compares the names of documents with one query. */
class AslNameMatcher {
  /**
   * @param {Retrieval} retrieval
   * @param {AslSearchIndex} index
   */
  constructor(retrieval, index) {
    this.retrieval = retrieval;
    this.index = index;
    /** @type {Map<string, KeyWord[]>} For each stem, the key words that it can stand for. */
    this.keyWordsByStem = new Map();
    for (const word of retrieval.keyWords) {
      for (const { stems } of word.alternatives) {
        for (const stem of stems) aslCollections.append(this.keyWordsByStem, stem, word);
      }
    }
    /** @type {Map<number, number>} Many candidates share a section or a parent. */
    this.knownNameIdfs = new Map([[aslIndexFiles.NO_DOCUMENT, 0]]);
  }

  /**
   * The IDF of the key words that spell out a whole name of a document, or else 0. "Can a tank use
   * bypass" spells out the title "Bypass", but not "Bypass Movement".
   * @param {number} document
   */
  nameIdf(document) {
    const known = this.knownNameIdfs.get(document);
    if (known !== undefined) return known;
    let best = 0;
    for (const stems of this.index.namesOf(document)) {
      if (stems.every((stem) => this.keyWordsByStem.has(stem))) {
        best = Math.max(best, this.idfOfStems(stems));
      }
    }
    this.knownNameIdfs.set(document, best);
    return best;
  }

  /**
   * The best `nameIdf` of the rules between a document and its section.
   * @param {number} document
   */
  bestNameIdfAbove(document) {
    const { parents, sections } = this.index.columns;
    let best = 0;
    let ancestor = parents[document];
    while (ancestor !== sections[document] && ancestor !== aslIndexFiles.NO_DOCUMENT) {
      best = Math.max(best, this.nameIdf(ancestor));
      ancestor = parents[ancestor];
    }
    return best;
  }

  /**
   * How much of the query stands anywhere in a document's names, from 0 to 1.
   * @param {number} document
   */
  shareInNames(document) {
    return this.idfOfStems(this.index.namesOf(document).flat()) / this.retrieval.totalIdf;
  }

  /**
   * The IDF of the key words that some stems stand for, each once.
   * @param {string[]} stems
   */
  idfOfStems(stems) {
    let total = 0;
    for (const word of new Set(stems.flatMap((stem) => this.keyWordsByStem.get(stem) ?? []))) {
      total += word.idf;
    }
    return total;
  }
}
