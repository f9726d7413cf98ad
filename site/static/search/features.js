// Measure the features of a candidate, as asl_ref/search/features.py does.
"use strict";

/**
 * The value of each feature, by its name in weights.json. True counts as 1.
 * @typedef {Record<string, number | boolean>} RankingFeatures
 */

/**
 * What tells how much a key word matters in its query.
 * @typedef {object} KeyWordTraits
 * @property {number} earliness 1 for the query's first word, and nearly 0 for its last.
 * @property {boolean} isAsked Whether it stands in or after the sentence that asks.
 * @property {boolean} isGameTerm
 * @property {boolean} isSpecial Whether it names the subject of special rules, such as "night".
 */

/** Measures the candidates of one query. */
class AslFeatureExtractor {
  static ROUNDING_ERROR = 1e-9;

  /**
   * @param {Retrieval} retrieval
   * @param {number[]} candidates
   * @param {number[]} voters The rulings that are most like the query.
   * @param {AslSearchIndex} index
   */
  constructor(retrieval, candidates, voters, index) {
    this.retrieval = retrieval;
    this.index = index;
    this.columns = index.columns;
    this.proximity = new AslProximity(retrieval, index);
    this.names = new AslNameMatcher(retrieval, index);
    const askingStart = AslFeatureExtractor.askingSentenceStart(retrieval.expanded.text);
    this.traits = retrieval.keyWords.map((word) => this.traitsOf(word, askingStart));
    /** Sums of IDF are divided by this, since a long question has more to match. */
    this.queryScale = Math.sqrt(retrieval.totalIdf);
    const rules = candidates.filter((document) => !index.isItem[document]);
    const scores = (rules.length ? rules : candidates).map(
      (document) => retrieval.scores[document],
    );
    this.bestScore = Math.max(0, ...scores) || 1;
    this.votes = this.countVotes(voters);
    this.bestSubRules = this.findBestSubRules(rules);
    this.linkSupport = this.addUpLinks(rules);
  }

  /**
   * Where the first sentence with a question mark starts, after those that set the scene.
   * @param {string} text
   */
  static askingSentenceStart(text) {
    const beforeQuestionMark = text.slice(0, Math.max(0, text.indexOf("?")));
    const lastEnd = [...beforeQuestionMark.matchAll(/[.!]\s+(?=[A-Z])/g)].at(-1);
    return lastEnd ? lastEnd.index + lastEnd[0].length : 0;
  }

  /**
   * @param {KeyWord} keyWord
   * @param {number} askingStart
   * @returns {KeyWordTraits}
   */
  traitsOf({ wordNumbers, alternatives }, askingStart) {
    const { words } = this.retrieval.expanded;
    const { gameTerms, specialTerms } = this.index;
    const firstNumber = wordNumbers[0];
    const lastNumber = wordNumbers[wordNumbers.length - 1];
    return {
      earliness: 1 - firstNumber / words.length,
      isAsked: words[lastNumber].start >= askingStart,
      isGameTerm: gameTerms.has(words[firstNumber].stem),
      isSpecial: alternatives.some(({ stems }) => stems.some((stem) => specialTerms.has(stem))),
    };
  }

  /**
   * A document's BM25 score, as a share of the best rule's.
   * @param {number} document
   * @returns {number}
   */
  relativeScore(document) {
    if (document === aslIndexFiles.NO_DOCUMENT) return 0;
    return this.retrieval.scores[document] / this.bestScore;
  }

  /**
   * For each rule, how well the rulings on it match.
   * @param {number[]} voters
   */
  countVotes(voters) {
    /** @type {Map<number, number>} */
    const votes = new Map();
    for (const ruling of voters) {
      const vote =
        Math.max(0, this.relativeScore(ruling) - this.index.tuning.vote_threshold) ** 1.5;
      for (const rule of this.columns.links[ruling]) aslCollections.addTo(votes, rule, vote);
    }
    return votes;
  }

  /**
   * For each parent of a candidate, the relative score of its best one.
   * @param {number[]} rules
   */
  findBestSubRules(rules) {
    /** @type {Map<number, number>} */
    const best = new Map();
    for (const rule of rules) {
      aslCollections.keepHighest(best, this.columns.parents[rule], this.relativeScore(rule));
    }
    return best;
  }

  /**
   * For each document, how well the candidates match that link to it.
   * @param {number[]} rules
   */
  addUpLinks(rules) {
    /** @type {Map<number, number>} */
    const support = new Map();
    for (const rule of rules) {
      // A play aid cites dozens of rules, which says little for any one of them.
      if (this.index.isPlayAid[rule]) continue;
      const ruleSupport = this.relativeScore(rule) ** 3;
      for (const target of this.columns.links[rule])
        aslCollections.addTo(support, target, ruleSupport);
    }
    return support;
  }

  /**
   * All features of a document, in their groups.
   * @param {number} document
   * @returns {RankingFeatures[]}
   */
  featureGroups(document) {
    const { keyWords } = this.retrieval;
    const matched = [];
    for (let number = 0; number < keyWords.length; number++) {
      if (keyWords[number].scores[document]) matched.push(number);
    }
    return [
      this.wordFeatures(document, matched),
      this.proximityFeatures(document, matched),
      this.nameFeatures(document),
      this.relatedEntryFeatures(document),
      this.entryFeatures(document, matched),
    ];
  }

  /** @param {number} document */
  hasAllWords(document) {
    const { withAllWords } = this.retrieval;
    return withAllWords[aslCollections.countBelow(withAllWords, document)] === document;
  }

  /**
   * BM25 scores: of all the key words that match, and of the kinds that tell the most.
   * @param {number} document
   * @param {number[]} matched
   */
  wordFeatures(document, matched) {
    const features = {
      words: 0,
      share_of_best: this.relativeScore(document),
      best_word: 0,
      early_words: 0,
      words_of_asking_sentence: 0,
      game_terms: 0,
      all_words: this.hasAllWords(document),
    };
    for (const number of matched) {
      const score = this.retrieval.keyWords[number].scores[document] / this.queryScale;
      const traits = this.traits[number];
      features.words += score;
      features.best_word = Math.max(features.best_word, score);
      features.early_words += score * traits.earliness;
      if (traits.isAsked) features.words_of_asking_sentence += score;
      if (traits.isGameTerm) features.game_terms += score;
    }
    return features;
  }

  /**
   * How close together it has the key words.
   * @param {number} document
   * @param {number[]} matched
   */
  proximityFeatures(document, matched) {
    const { proximity, queryScale } = this;
    const occurrences = proximity.occurrences(document, matched);
    return {
      word_pairs: proximity.pairsIdf(occurrences) / queryScale,
      words_in_one_sentence: proximity.bestSentenceIdf(document, occurrences) / queryScale,
    };
  }

  /**
   * Whether the query names the rule, a rule above it, or its section.
   * @param {number} document
   */
  nameFeatures(document) {
    const { names, queryScale } = this;
    const section = this.columns.sections[document];
    const nameIdf = names.nameIdf(document);
    const isWholeQuery = nameIdf >= this.retrieval.totalIdf - AslFeatureExtractor.ROUNDING_ERROR;
    const definesItsName = document === section || this.index.hasFlag(document, "DEFINES_TERM");
    return {
      own_name: nameIdf / queryScale,
      name_is_whole_query: isWholeQuery,
      defines_whole_query: isWholeQuery && definesItsName,
      name_of_rule_above: names.bestNameIdfAbove(document) / queryScale,
      name_of_section: names.nameIdf(section) / queryScale,
    };
  }

  /**
   * How well its section, its sub-rules, the rules that link to it and its rulings match.
   * @param {number} document
   */
  relatedEntryFeatures(document) {
    return {
      section_summary: this.relativeScore(this.columns.sections[document]),
      best_sub_rule: this.bestSubRules.get(document) ?? 0,
      links_from_hits: Math.log1p(this.linkSupport.get(document) ?? 0),
      votes_of_rulings: this.votes.get(document) ?? 0,
    };
  }

  /**
   * What kind of entry it is.
   * @param {number} document
   * @param {number[]} matched
   */
  entryFeatures(document, matched) {
    const { index } = this;
    const { kind } = index.entries[document];
    const links = this.columns.links[document];
    const isItem = index.isItem[document];
    const isAid = index.isPlayAid[document];
    // A ruling is shown under the hit of its rule. It needs a place of its own only if it has all
    // of the query.
    const isUnderAHit =
      index.settings.kinds.rulings.includes(kind) && links.some((rule) => this.hasAnyWord(rule));
    return {
      key_points: Math.log1p(this.columns.points[document]),
      links: isItem || isAid ? 0 : Math.log1p(links.length),
      no_text: index.hasFlag(document, "NO_TEXT"),
      section: kind === "chapter" || kind === "section",
      aid: isAid,
      aid_on_the_subject: isAid ? this.names.shareInNames(document) : 0,
      special_unasked: index.hasFlag(document, "SPECIAL") ? this.specialUnasked(matched) : 0,
      other_game: index.hasFlag(document, "OTHER_GAME"),
      ruling_under_a_hit: isUnderAHit,
      partial_ruling_under_a_hit: isUnderAHit && !this.hasAllWords(document),
      item: isItem,
      obsolete: index.hasFlag(document, "OBSOLETE"),
    };
  }

  /** @param {number} document */
  hasAnyWord(document) {
    return this.retrieval.keyWords.some((word) => word.isInDocument[document]);
  }

  /**
   * How surely the query does not mean a special rule, such as one on night.
   * @param {number[]} matched
   */
  specialUnasked(matched) {
    if (matched.some((number) => this.traits[number].isSpecial)) return 0;
    // A long question may leave its setting unsaid.
    return 1 / Math.sqrt(this.traits.length);
  }
}
