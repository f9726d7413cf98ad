// What is measured of a candidate. asl_ref/search/features.py has the same features, with their reasons.
"use strict";
{
  const [NO_DOCUMENT, SENTENCE_START] = [-1, "."];
  // A position and a word's number are packed into one number, since those sort fastest.
  const WORDS = 4096;

  function askingSentenceStart(text) {
    const last = [...text.slice(0, Math.max(0, text.indexOf("?"))).matchAll(/[.!]\s+(?=[A-Z])/g)].at(-1);
    return last ? last.index + last[0].length : 0;
  }

  /** Measures the candidates of one query. `rulings` are those most like it, which vote. */
  aslSite.search.Measurer = class {
    constructor(found, candidates, rulings, index) {
      Object.assign(this, { found, index, documents: index.documents, words: found.keyWords, named: new Map() });
      this.holdingAll = new Set(found.holdingAll);
      this.scale = Math.sqrt(found.rarity);
      const rules = candidates.filter((number) => !index.isItem[number]);
      this.best = Math.max(0, ...(rules.length ? rules : candidates).map((number) => found.scores[number])) || 1;
      this.readWords();
      this.readCompany(rules, rulings);
    }

    readWords() {
      const { words, index } = this;
      const { pattern } = this.found;
      const asking = askingSentenceStart(pattern.text);
      this.early = words.map(({ places }) => 1 - places[0] / pattern.words.length);
      this.asked = words.map(({ places }) => pattern.words[places.at(-1)].start >= asking);
      this.termed = words.map(({ places }) => index.gameTerms.has(pattern.words[places[0]].stem));
      this.standingFor = new Map();
      this.special = words.map(({ readings }, number) => {
        const stems = readings.flatMap((reading) => pattern.stemsOf(reading));
        for (const stem of stems) this.standingFor.set(stem, [...(this.standingFor.get(stem) ?? []), number]);
        return stems.some((stem) => index.specialTerms.has(stem));
      });
      const typed = words.flatMap(({ places }, number) => places.map((at) => [at, number])).sort((a, b) => a[0] - b[0]);
      const beside = words.map(() => new Set());
      typed.slice(1).forEach(([, word], n) => {
        const before = typed[n][1];
        if (word !== before) beside[word].add(before), beside[before].add(word);
      });
      this.beside = beside.map((each) => [...each]);
      this.pairCount = this.beside.flat().length / 2;
    }

    readCompany(rules, rulings) {
      const { parents, links } = this.documents;
      [this.linked, this.below, this.votes] = [new Map(), new Map(), new Map()];
      for (const ruling of rulings) {
        const vote = Math.max(0, this.share(ruling) - this.index.tuning.voting_share) ** 1.5;
        for (const rule of links[ruling]) this.votes.set(rule, (this.votes.get(rule) ?? 0) + vote);
      }
      for (const number of rules) {
        const share = this.share(number);
        this.below.set(parents[number], Math.max(share, this.below.get(parents[number]) ?? 0));
        for (const target of this.index.isAid[number] ? [] : links[number]) this.linked.set(target, (this.linked.get(target) ?? 0) + share ** 3);
      }
    }

    share(number) {
      return number === NO_DOCUMENT ? 0 : this.found.scores[number] / this.best;
    }

    /** All features of a document, by their names. */
    features(number) {
      const [held, features] = [[], {}];
      this.words.forEach(({ frequencies }, word) => frequencies[number] && held.push(word));
      this.ofWords(features, number, held);
      this.ofCloseness(features, number, held);
      this.ofNames(features, number);
      this.ofCompany(features, number);
      this.ofEntry(features, number, held);
      return features;
    }

    ofWords(features, number, held) {
      features.words = features.best_word = features.early_words = features.words_of_asking_sentence = features.game_terms = 0;
      features.share_of_best = this.share(number);
      features.all_words = this.holdingAll.has(number);
      for (const word of held) {
        const score = this.words[word].scores[number] / this.scale;
        features.words += score;
        features.early_words += score * this.early[word];
        features.words_of_asking_sentence += score * this.asked[word];
        features.game_terms += score * this.termed[word];
        features.best_word = Math.max(features.best_word, score);
      }
    }

    ofCloseness(features, number, held) {
      const { words } = this;
      const places = this.places(number, held);
      const starts = this.index.postings(SENTENCE_START).positions(number);
      let [sentence, sum, best, paired] = [0, 0, 0, 0];
      const lastSentence = [];
      for (const place of places) {
        const word = place % WORDS;
        for (; starts[sentence] * WORDS <= place; sum = 0) sentence++;
        if (lastSentence[word] !== sentence) best = Math.max(best, (sum += words[word].rarity));
        lastSentence[word] = sentence;
      }
      for (const pair of this.neighbours(places)) paired += Math.min(words[pair % WORDS].rarity, words[Math.floor(pair / WORDS)].rarity);
      features.word_pairs = paired / this.scale;
      features.words_in_one_sentence = best / this.scale;
    }

    /** The position of each key word in a document, packed with the word's number, in order. */
    places(number, held) {
      const found = [];
      for (const word of held) {
        for (const postings of this.words[word].postings) for (const at of postings.positions(number)) found.push(at * WORDS + word);
      }
      return Float64Array.from(found).sort();
    }

    /** The query's neighbours that are neighbours in a document too, each pair packed into one number. */
    neighbours(places) {
      const [pairs, last] = [new Set(), []];
      for (const place of places) {
        const word = place % WORDS;
        const at = (place - word) / WORDS;
        for (const other of this.beside[word]) {
          if (at - last[other] <= this.index.tuning.neighbourhood) pairs.add(Math.min(word, other) * WORDS + Math.max(word, other));
        }
        last[word] = at;
      }
      return pairs;
    }

    shareOfPairs(number) {
      return this.neighbours(this.places(number, this.words.keys())).size / (this.pairCount || 1);
    }

    ofNames(features, number) {
      const { parents, sections } = this.documents;
      let above = 0;
      for (let parent = parents[number]; parent !== sections[number] && parent !== NO_DOCUMENT; parent = parents[parent]) {
        above = Math.max(above, this.naming(parent));
      }
      features.own_name = this.naming(number) / this.scale;
      features.name_is_whole_query = this.naming(number) >= this.found.rarity - 1e-9;
      features.defines_whole_query = features.name_is_whole_query && (number === sections[number] || this.index.hasFlag(number, "defines"));
      features.name_of_rule_above = above / this.scale;
      features.name_of_section = this.naming(sections[number]) / this.scale;
    }

    /** The rarity of the key words that spell out one of a document's names. */
    naming(number) {
      if (!this.named.has(number)) {
        const names = (this.documents.names[number] ?? "").split("|").map((name) => name.split(" "));
        const rarities = names
          .filter((stems) => stems.every((stem) => this.standingFor.has(stem)))
          .map((stems) => [...new Set(stems.flatMap((stem) => this.standingFor.get(stem)))])
          .map((words) => words.reduce((sum, word) => sum + this.words[word].rarity, 0));
        this.named.set(number, Math.max(0, ...rarities));
      }
      return this.named.get(number);
    }

    /** How much of the query stands anywhere in a document's names, from 0 to 1. */
    shareInNames(number) {
      const words = new Set(this.documents.names[number].split(/[| ]/).flatMap((stem) => this.standingFor.get(stem) ?? []));
      return [...words].reduce((sum, word) => sum + this.words[word].rarity, 0) / this.found.rarity;
    }

    ofCompany(features, number) {
      features.section_summary = this.share(this.documents.sections[number]);
      features.best_sub_rule = this.below.get(number) ?? 0;
      features.links_from_hits = Math.log1p(this.linked.get(number) ?? 0);
      features.votes_of_rulings = this.votes.get(number) ?? 0;
    }

    ofEntry(features, number, held) {
      const { index, documents } = this;
      const [{ kind }, links] = [index.entries[number], documents.links[number].length];
      const brevity = 1 / Math.sqrt(this.words.length);
      features.key_points = Math.log1p(documents.points[number]);
      features.links = index.isItem[number] || index.isAid[number] ? 0 : Math.log1p(links);
      features.no_text = index.hasFlag(number, "no_text");
      features.section = kind === "chapter" || kind === "section";
      features.aid = index.isAid[number];
      features.aid_on_the_subject = index.isAid[number] && this.shareInNames(number);
      features.special_unasked = (index.hasFlag(number, "special") && !held.some((word) => this.special[word])) * brevity;
      features.other_game = index.hasFlag(number, "other_game");
      const isHit = (rule) => this.words.some(({ holds }) => holds[rule]);
      features.ruling_under_a_hit = (kind === "qa" || kind === "errata") && documents.links[number].some(isHit);
      features.partial_ruling_under_a_hit = features.ruling_under_a_hit && !features.all_words;
      features.item = index.isItem[number];
      features.obsolete = index.hasFlag(number, "obsolete");
    }
  };
}
