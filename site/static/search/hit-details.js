// Give each hit its passages, its rulings and its errata, as asl_ref/search/hit_details.py does.
"use strict";

/**
 * @typedef {object} HitDetails
 * @property {CatalogEntry} entry
 * @property {EntryRecord} record
 * @property {MarkedPassage[]} passages The best first. A Q&A item has none.
 * @property {ShownRuling[]} rulings The Q&A on it that match best. A Q&A item has itself.
 * @property {ShownRuling[]} errata All errata on it, whether they match or not.
 */

/** Describes the documents that one query found. */
class AslHitDescriber {
  /** @type {WeakMap<CatalogEntry, Excerpt[]>} The same hits come up again at every key. */
  static knownExcerpts = new WeakMap();

  /**
   * @param {SearchHits} hits
   * @param {boolean} isQuestion
   */
  constructor(hits, isQuestion) {
    this.hits = hits;
    this.index = hits.index;
    this.isQuestion = isQuestion;
    this.highlighter = new AslHighlighter(hits.retrievals, hits.index);
    this.matchingRulings = aslRulings.matchingRulings(hits.retrievals, hits.index);
  }

  /**
   * @param {number} document
   * @param {number} place It counts from 0, and the first hits get more passages.
   * @returns {Promise<HitDetails>}
   */
  async describe(document, place) {
    const { index } = this;
    const entry = index.entries[document];
    const record = await aslCatalog.loadRecord(entry);
    const isQa = entry.kind === "qa";
    const [rulings, errata] = await Promise.all([
      this.bestExchanges(isQa ? [entry.id] : this.rulingsOn(record)),
      this.bestExchanges(this.errataOn(record)),
    ]);
    const isDetailed = place < index.tuning.detailed_hits;
    const passages = isQa ? [] : this.passages(document, record, isDetailed);
    return { entry, record, passages, rulings, errata };
  }

  /** @param {string[]} ids */
  bestExchanges(ids) {
    const items = ids.map((id) => aslCatalog.entryOf(this.index.catalog, id));
    return Promise.all(items.map((item) => aslRulings.bestExchange(item, this.highlighter)));
  }

  /**
   * The ids of the Q&A on an entry that match best.
   * @param {EntryRecord} record
   */
  rulingsOn(record) {
    const ids = this.matchingRulings.filter((id) => record.attached.includes(id));
    return ids.slice(0, this.index.tuning.rulings_per_hit);
  }

  /**
   * The ids of all errata on an entry that were not withdrawn.
   * @param {EntryRecord} record
   */
  errataOn(record) {
    const { index } = this;
    return record.attached.filter((id) => {
      const item = index.documentOf(id);
      return index.entries[item].kind === "errata" && index.isRuling[item];
    });
  }

  /**
   * @param {number} document
   * @param {EntryRecord} record
   * @param {boolean} isDetailed
   * @returns {MarkedPassage[]}
   */
  passages(document, record, isDetailed) {
    const { index } = this;
    const entry = index.entries[document];
    const excerpts =
      AslHitDescriber.knownExcerpts.get(entry) ??
      aslPassages.excerptsOf(record, index.isItem[document], index.settings);
    AslHitDescriber.knownExcerpts.set(entry, excerpts);
    if (!excerpts.length) return [];
    const opening = excerpts[0];
    const furtherCount = this.isQuestion && isDetailed ? index.tuning.further_passages : 0;
    const passages = this.bestPassages(entry.label, excerpts, 1 + furtherCount);
    if (this.hits.isNamed(document)) {
      // Whoever names a rule wants its own words first.
      const further = passages.filter(
        ({ text, highlights }) => text !== opening.text && highlights.length,
      );
      return [{ ...opening, highlights: [] }, ...further.slice(0, furtherCount)];
    }
    // A key point or a row is hard to follow without the rule that it adds to.
    const hasProse = passages.some(({ part }) => part === "text" || part === "summary");
    if (isDetailed && opening.part === "text" && !hasProse) {
      passages.push({ ...opening, highlights: this.highlighter.highlights(opening.text) });
    }
    return passages;
  }

  /**
   * @param {string} title
   * @param {Excerpt[]} excerpts
   * @param {number} count
   */
  bestPassages(title, excerpts, count) {
    // Rows and reasons are much to read, so a question's later hits try without them first.
    if (this.isQuestion && count === 1) {
      const primary = excerpts.filter(({ part }) => !aslPassages.SECONDARY_PARTS.includes(part));
      const passages = this.highlighter.bestPassages(title, primary, count);
      if (passages[0]?.highlights.length) return passages;
    }
    return this.highlighter.bestPassages(title, excerpts, count);
  }
}
