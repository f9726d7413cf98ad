// An import's report, as the page shows it. Its fields are those of `asl-ref import --json`.
"use strict";

const aslReport = (() => {
  const { element } = aslSite;
  const { counted, entryLink } = aslApp;
  const NOUNS = { qa: "Q&A item", errata: "errata item", index: "index entry" };
  const MOST_LINKS = 40;
  const MOST_OPEN = 8;

  /** Ids as links, with commas between them. */
  function links(ids) {
    const shown = ids.slice(0, MOST_LINKS).flatMap((id, place) => [place ? ", " : "", entryLink(id)]);
    return [...shown, ids.length > MOST_LINKS ? ` and ${(ids.length - MOST_LINKS).toLocaleString("en")} more` : ""];
  }

  /** A list under a heading, folded if it is long. An empty one is left out. */
  function folded(title, items, open = items.length <= MOST_OPEN) {
    if (!items.length) return null;
    const summary = element("summary", {}, `${title} (${items.length.toLocaleString("en")})`);
    return element("details", { open: open ? "" : null }, summary, element("ul", {}, items.map((each) => element("li", {}, each))));
  }

  function headline(report, isSaved) {
    const held = Object.entries(report.counts).map(([kind, number]) => counted(number, NOUNS[kind] ?? kind));
    if (report.figures) held.push(counted(report.figures, "figure"));
    const done = report.restored ? "Restored" : "Imported";
    const outcome = { new: isSaved ? done : "Found", updated: isSaved ? "Updated" : "An update", unchanged: "Already in your library" };
    return element("h3", {}, report.source, element("span", {}, `${outcome[report.status]}: ${held.join(", ")}`));
  }

  /** What it does to the library, and what was read, as [name, value] rows. */
  function facts(report) {
    const chapters = Object.entries(report.chapters).filter(([letter]) => letter);
    const replaced = Object.entries(report.hides).map(([origin, number]) => `${counted(number, "rule")} of ${origin === "bundled" ? "the summaries" : origin}`);
    const hidden = Object.entries(report.hidden_by).map(([origin, number]) => `${origin} hides ${number.toLocaleString("en")} of its entries`);
    const words = Object.entries(report.words).filter(([, number]) => number);
    const { since, added = [], changed = [], removed = [] } = report.changes ?? {};
    return [
      ["Book", report.book === "asl" ? "" : report.book],
      ["Edition", report.edition],
      ["Entries", !report.restored && report.ids.length <= MOST_LINKS && links(report.ids)],
      ["By chapter", chapters.map(([letter, number]) => `${letter} ${number.toLocaleString("en")}`).join(", ")],
      ["Shows in place of", replaced.join(" and ")],
      ["Does not show", hidden.join("; ")],
      [`Added since ${since}`, added.length && links(added)],
      [`Changed since ${since}`, changed.length && links(changed)],
      [`Removed since ${since}`, removed.length && removed.join(", ")],
      ["Missing rules", report.missing.length && links(report.missing)],
      ["Found twice", report.duplicates.length && links(report.duplicates)],
      ["Pages that gave nothing", report.empty_pages.join(", ")],
      ["Left out", report.skipped_lines && `${counted(report.skipped_lines, "line")} outside any entry${report.skipped_at && ` (${report.skipped_at})`}`],
      ["Words", words.map(([fate, number]) => `${number.toLocaleString("en")} ${fate}`).join(", ")],
      ["Checked", report.checks_made.join(", ")],
      ["Not checked", Object.entries(report.checks_not_made).map(([check, why]) => `${check} (${why})`).join("; ")],
    ].filter(([, value]) => value);
  }

  /** A doubtful rule: a link, its page, the reason, and its text as it was read. */
  function doubt({ id, reason, where }, texts) {
    const text = texts[id] && element("details", {}, element("summary", {}, "As it was read"), element("blockquote", {}, texts[id]));
    return [id ? entryLink(id) : "The file", where ? ` (${where}): ` : ": ", reason, text];
  }

  /**
   * The whole report on one source.
   * @param {object} report
   * @param {boolean} isSaved whether the import is done, or only previewed
   * @param {(message: Message) => Node[]} controls the buttons for a warning's remedies
   */
  return function view(report, isSaved, controls) {
    const rows = facts(report).flatMap(([name, value]) => [element("dt", {}, name), element("dd", {}, value)]);
    const warnings = report.warnings.map((each) => [each.text, " ", ...(isSaved ? controls(each) : [])]);
    return element(
      "div",
      { class: "report" },
      headline(report, isSaved),
      element("dl", {}, rows),
      folded("Rules to check against your book", report.doubts.map((each) => doubt(each, report.texts)), report.doubts.length <= MOST_LINKS),
      folded("Warnings", warnings),
    );
  };
})();
