// The search index, opened for queries, as in asl_ref/search/index.py.
"use strict";

/** A document's number is the place of its entry in `entries`. */
class AslSearchIndex {
  static CACHED_TERMS = 600;
  /** The encoded postings of a term that no document has. */
  static NO_POSTINGS = " ";

  /**
   * @param {SearchIndexFile | FirstFormatIndexFile} storedFile
   * @param {SearchSettings} settings
   * @param {Catalog} catalog
   */
  constructor(storedFile, settings, catalog) {
    const { entries } = catalog;
    const file =
      "documents" in storedFile
        ? storedFile
        : aslFirstFormat.upgrade(storedFile, entries, settings);
    this.settings = settings;
    this.tuning = settings.tuning;
    this.catalog = catalog;
    this.entries = entries;
    this.entryCount = entries.length;
    this.documentsById = new Map(entries.map((entry, document) => [entry.id, document]));
    this.idFinder = new AslIdFinder(catalog);
    this.columns = file.documents;
    /** For each document, whether it is attached to a rule, as a ruling or a note is. */
    this.isItem = entries.map(({ kind }) => settings.kinds.items.includes(kind));
    /** For each document, whether it is a checklist or a chart. */
    this.isPlayAid = entries.map(({ kind }) => settings.kinds.play_aids.includes(kind));
    /** For each document, whether it is a Q&A or an erratum that was not withdrawn. */
    this.isRuling = entries.map(
      ({ kind }, document) =>
        settings.kinds.rulings.includes(kind) && !this.hasFlag(document, "OBSOLETE"),
    );
    this.tokenizer = new AslTokenizer(settings.tokenizer);
    this.thesaurus = new AslThesaurus(file.thesaurus);
    this.gameTerms = new Set(file.game_terms);
    this.specialTerms = new Set(file.special_terms);
    this.spellings = file.spellings.split("\n").sort();
    this.tables = file.tables;
    this.rowsByStem = new Map(file.rowNames);
    const terms = file.terms.split("\n");
    this.encodedPostings = new Map(terms.map((term, place) => [term, file.postings[place]]));
    this.postings = aslCollections.cached(AslSearchIndex.CACHED_TERMS, this.decode.bind(this));
    this.namesOf = aslCollections.cached(Infinity, this.splitNames.bind(this));
  }

  /** @param {string} term */
  decode(term) {
    return new AslPostings(this.encodedPostings.get(term) ?? AslSearchIndex.NO_POSTINGS);
  }

  /**
   * How common a term is, roughly, without decoding it. It is 0 unless `hasTerm`.
   * @param {string} term
   */
  roughFrequency(term) {
    const encoded = this.encodedPostings.get(term) ?? AslSearchIndex.NO_POSTINGS;
    const hasPositions = !encoded.endsWith(" ");
    return hasPositions ? encoded.length : 0;
  }

  /**
   * Whether any entry has a term in its own text.
   * @param {string} term
   */
  hasTerm(term) {
    return this.roughFrequency(term) > 0;
  }

  /**
   * @param {number} document
   * @param {SearchFlag} flag
   * @returns {boolean}
   */
  hasFlag(document, flag) {
    return (this.columns.flags[document] & this.settings.flags[flag]) !== 0;
  }

  /**
   * The document of an id that the site's own data named.
   * @param {string} id
   */
  documentOf(id) {
    const document = this.documentsById.get(id);
    if (document === undefined) throw new Error(`There is no ${id} on this site.`);
    return document;
  }

  /**
   * The names of a document, each as its stems: [["movement", "factor"], ["mf"]].
   * @param {number} document
   */
  splitNames(document) {
    return this.columns.names[document].split("|").map((name) => name.split(" "));
  }

  /**
   * Whether any word of the library starts with some letters.
   * @param {string} prefix In lower case.
   */
  hasCompletions(prefix) {
    const first = aslCollections.countBelow(this.spellings, prefix);
    return this.spellings[first]?.startsWith(prefix) ?? false;
  }

  /**
   * The terms of the library's words that start with some letters.
   * @param {string} prefix In lower case.
   */
  completions(prefix) {
    /** @type {Set<string>} */
    const terms = new Set();
    const first = aslCollections.countBelow(this.spellings, prefix);
    for (let place = first; this.spellings[place]?.startsWith(prefix); place++) {
      terms.add(this.tokenizer.stems(this.spellings[place]).join(" "));
    }
    return [...terms];
  }
}
