// The list of all entries, and the text of each, loaded when first needed.
"use strict";
{
  const { data, element, once, root } = aslSite;

  /** Resolves to `entries`, in the books' order, `byId`, and `books`, from name to title. */
  aslSite.catalog = once(async () => {
    const { books, pages, entries: rows } = await data("catalog");
    const entries = rows.map(([id, label, kind, chapter, page, anchor = id]) => {
      const [path, book, hasTexts] = pages[page];
      const url = root + path + (anchor ? `#${anchor}` : "");
      return { id, label, kind, chapter, book, url, texts: hasTexts && path.slice(0, -5) };
    });
    return { entries, byId: new Map(entries.map((each) => [each.id, each])), books: new Map(books) };
  });

  const texts = once(async (name) => new Map(await data(`texts/${name}`)));
  const EMPTY = { blocks: [], cites: [], citedBy: [], subRules: [], attached: [] };

  /** An entry's blocks and relatives. A paragraph is a list of strings and of [citation, id]. */
  aslSite.record = async (entry) => ({
    ...EMPTY,
    ...(entry.texts && (await texts(entry.texts)).get(entry.id)),
  });

  /** The id to print before a label. An unnumbered entry or an attached item has none. */
  aslSite.number = ({ id }) => (/^([a-z0-9-]+:)?[a-z0-9-]*[a-z-][a-z0-9-]*$|\//.test(id) ? "" : id);

  aslSite.link = (entry, text) => element("a", { href: entry.url, "data-rule": entry.id }, text);

  /** Which layer a text is from. */
  aslSite.layer = (entry, source) =>
    source
      ? element("span", { class: "layer imported" }, `From ${source}`)
      : element("span", { class: "layer summary" }, entry.kind === "checklist" ? "Memory aid" : "Summary");
}
