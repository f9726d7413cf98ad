// An import's report, as the page "My library" shows it.
"use strict";

/**
 * What importing one source does. asl_ref/importers/reports.py explains each field, and
 * asl_ref/app/import_job.py adds `is_default_book` and `texts`.
 * @typedef {object} SourceReport
 * @property {string} source
 * @property {string} book
 * @property {boolean} is_default_book
 * @property {"new" | "updated" | "unchanged"} status
 * @property {boolean} restored
 * @property {string | null} edition
 * @property {string[]} ids
 * @property {Record<string, number>} counts
 * @property {number} figures
 * @property {Record<string, number>} chapters
 * @property {Record<string, number>} hides
 * @property {Record<string, number>} hidden_by
 * @property {{since: string, added: string[], changed: string[], removed: string[]} | null} changes
 * @property {string[]} missing
 * @property {string[]} duplicates
 * @property {number[]} empty_pages
 * @property {number} skipped_lines
 * @property {string} skipped_at
 * @property {Record<string, number>} words
 * @property {string[]} checks_made
 * @property {Record<string, string>} checks_not_made
 * @property {{id: string, reason: string, where: string}[]} doubts
 * @property {Record<string, string>} texts The text of each doubtful rule as it was read, by its id.
 * @property {AppMessage[]} warnings
 */

const aslImportReport = (() => {
  const { element } = aslSite;
  const { counted, entryLink, formatNumber } = aslApp;
  /** @type {Record<string, string>} */
  const KIND_NOUNS = { qa: "Q&A item", errata: "errata item", index: "index entry" };
  /**
   * What became of a file's words, where the report's own key would puzzle a player.
   * @type {Record<string, string>}
   */
  const WORD_FATES = { furniture: "in page headers and the like", struck: "struck through" };
  const MAX_LINKS = 40;
  // A longer list starts folded.
  const MAX_OPEN_DOUBTS = 40;
  const MAX_OPEN_WARNINGS = 8;

  /**
   * The rows of the report's table: each value by its heading. An empty value has no row.
   * @typedef {Record<string, string | null | Child[]>} Facts
   */

  /**
   * Ids as links, with commas between them.
   * @param {string[]} ids
   */
  function linkList(ids) {
    /** @type {Child[]} */
    const parts = [];
    for (const id of ids.slice(0, MAX_LINKS)) {
      if (parts.length > 0) parts.push(", ");
      parts.push(entryLink(id));
    }
    if (ids.length > MAX_LINKS) parts.push(` and ${formatNumber(ids.length - MAX_LINKS)} more`);
    return parts;
  }

  /**
   * A list under a heading that folds it away. An empty list gives null.
   * @param {string} title
   * @param {Child[][]} items
   * @param {number} maxOpen
   */
  function foldingList(title, items, maxOpen) {
    if (items.length === 0) return null;
    const summary = element("summary", {}, `${title} (${formatNumber(items.length)})`);
    const rows = items.map((item) => element("li", {}, item));
    const details = element("details", {}, summary, element("ul", {}, rows));
    details.open = items.length <= maxOpen;
    return details;
  }

  /**
   * @param {SourceReport} report
   * @param {boolean} isSaved
   */
  function outcome(report, isSaved) {
    if (report.status === "unchanged") return "Already in your library";
    if (report.status === "updated") return isSaved ? "Updated" : "An update";
    if (!isSaved) return "Found";
    return report.restored ? "Restored" : "Imported";
  }

  /**
   * The source's name, over a line such as "Found: 317 rules, 81 figures".
   * @param {SourceReport} report
   * @param {boolean} isSaved
   */
  function headline(report, isSaved) {
    const contents = Object.entries(report.counts).map(([kind, count]) =>
      counted(count, KIND_NOUNS[kind] ?? kind),
    );
    if (report.figures) contents.push(counted(report.figures, "figure"));
    const line = `${outcome(report, isSaved)}: ${contents.join(", ")}`;
    return element("h3", {}, report.source, element("span", {}, line));
  }

  /**
   * What the source holds.
   * @param {SourceReport} report
   * @param {boolean} isSaved Until then, a link to one of its entries may lead nowhere.
   * @returns {Facts}
   */
  function contentFacts(report, isSaved) {
    const chapters = Object.entries(report.chapters)
      .filter(([letter]) => letter)
      .map(([letter, count]) => `${letter} ${formatNumber(count)}`);
    const listsEntries = !report.restored && report.ids.length <= MAX_LINKS;
    const entries = isSaved ? linkList(report.ids) : report.ids.join(", ");
    return {
      Book: report.is_default_book ? null : report.book,
      Edition: report.edition,
      Entries: listsEntries ? entries : null,
      "By chapter": chapters.join(", "),
    };
  }

  /**
   * What the source does to the library.
   * @param {SourceReport} report
   * @returns {Facts}
   */
  function effectFacts(report) {
    const replaced = Object.entries(report.hides).map(([origin, count]) => {
      if (origin === "bundled") return counted(count, "model-written summary");
      return `${counted(count, "rule")} of ${origin}`;
    });
    const hidden = Object.entries(report.hidden_by).map(
      ([origin, count]) => `${origin} hides ${formatNumber(count)} of its entries`,
    );
    /** @type {Facts} */
    const facts = {
      "Shows in place of": replaced.join(" and "),
      "Does not show": hidden.join("; "),
    };
    if (report.changes) {
      const { since, added, changed, removed } = report.changes;
      facts[`Added since ${since}`] = linkList(added);
      facts[`Changed since ${since}`] = linkList(changed);
      facts[`Removed since ${since}`] = removed.join(", ");
    }
    return facts;
  }

  /**
   * How well the file was read.
   * @param {SourceReport} report
   * @returns {Facts}
   */
  function auditFacts(report) {
    let leftOut = "";
    if (report.skipped_lines) {
      leftOut = `${counted(report.skipped_lines, "line")} outside any entry`;
      if (report.skipped_at) leftOut += ` (${report.skipped_at})`;
    }
    const words = Object.entries(report.words)
      .filter(([, count]) => count > 0)
      .map(([fate, count]) => `${formatNumber(count)} ${WORD_FATES[fate] ?? fate}`);
    const notChecked = Object.entries(report.checks_not_made).map(
      ([check, reason]) => `${check} (${reason})`,
    );
    return {
      "Missing rules": linkList(report.missing),
      "Found twice": linkList(report.duplicates),
      "Pages that gave nothing": report.empty_pages.join(", "),
      "Left out": leftOut,
      Words: words.join(", "),
      Checked: report.checks_made.join(", "),
      "Not checked": notChecked.join("; "),
    };
  }

  /**
   * @param {SourceReport} report
   * @param {boolean} isSaved
   */
  function factTable(report, isSaved) {
    const facts = {
      ...contentFacts(report, isSaved),
      ...effectFacts(report),
      ...auditFacts(report),
    };
    const table = element("dl");
    for (const [heading, value] of Object.entries(facts)) {
      if (value?.length) table.append(element("dt", {}, heading), element("dd", {}, value));
    }
    return table;
  }

  /**
   * A doubtful rule: a link, its page, the reason, and its text as it was read.
   * @param {SourceReport["doubts"][number]} doubt
   * @param {string | undefined} text
   * @returns {Child[]}
   */
  function doubtItem({ id, reason, where }, text) {
    const parts = [id ? entryLink(id) : "The file", where && ` (${where})`, ": ", reason];
    if (!text) return parts;
    const summary = element("summary", {}, "As it was read");
    return [...parts, element("details", {}, summary, element("blockquote", {}, text))];
  }

  /**
   * The whole report on one source.
   * @param {SourceReport} report
   * @param {boolean} isSaved whether the import is done, or only previewed
   * @param {(warning: AppMessage) => Node[]} remedyButtons They show once the import is done.
   */
  function render(report, isSaved, remedyButtons) {
    const doubts = report.doubts.map((doubt) => doubtItem(doubt, report.texts[doubt.id]));
    const warnings = report.warnings.map((warning) => {
      const buttons = isSaved ? remedyButtons(warning) : [];
      return [warning.text, " ", ...buttons];
    });
    return element(
      "div",
      { class: "report" },
      headline(report, isSaved),
      factTable(report, isSaved),
      foldingList("Rules to check against your book", doubts, MAX_OPEN_DOUBTS),
      foldingList("Warnings", warnings, MAX_OPEN_WARNINGS),
    );
  }

  return { render };
})();
