// Find the citations in a post's prose, and write their links.
"use strict";

const aslLinker = (() => {
  /**
   * A citation, and where it stands in the source.
   * @typedef {ScannedReference & {kind: PostPieceKind, label?: string}} Mention A forced link has a
   *   `label`, which shows in place of its source.
   */

  /** @type {Record<string, string>} */
  const NAMED_ENTITIES = { "&": "&amp;", '"': "&quot;", "<": "&lt;", ">": "&gt;" };

  /**
   * A tooltip that no format can take for markup.
   * @param {string} label
   */
  function escapedTooltip(label) {
    const tooltip = label.replaceAll(" › ", ": ").trim().replace(/\s+/g, " ");
    return tooltip.replace(/[^A-Za-z0-9 !#%'()+,./:;=?-]/gu, (sign) => {
      return NAMED_ENTITIES[sign] ?? `&#${sign.codePointAt(0)};`;
    });
  }

  /**
   * @param {PostFormat} format
   * @param {{words: string, url: string, tooltip: string}} link
   */
  function writeLink(format, { words, url, tooltip }) {
    if (format === "bbcode") return `[url=${url}]${words}[/url]`;
    const title = escapedTooltip(tooltip);
    if (format === "html") {
      const attribute = title ? ` title="${title}"` : "";
      return `<a href="${url}"${attribute}>${words}</a>`;
    }
    return title ? `[${words}](${url} "${title}")` : `[${words}](${url})`;
  }

  class Linker {
    /**
     * @param {AslPostSyntax} syntax
     * @param {CitationScan} scan
     * @param {Catalog} catalog
     * @param {Map<string, string>} titles By id.
     */
    constructor(syntax, scan, catalog, titles) {
      this.syntax = syntax;
      this.scan = scan;
      this.titles = titles;
      this.byId = catalog.byId;
      this.ids = new AslIdFinder(catalog);
    }

    /**
     * Make each citation of a known id a link. The result also has how many links those are, and
     * the cited ids that the site lacks.
     * @param {string} source
     * @param {PostFormat} format
     * @param {string} base The site's address, which ends in a slash.
     * @example link("A7.2", "bbcode", "/").text // "[url=/A7.html#A7.2]A7.2[/url]"
     */
    link(source, format, base) {
      const mentions = this.mentions(source, format);
      let text = "";
      let links = 0;
      let position = 0;
      for (const mention of mentions) {
        const link = this.linkFor(mention, source, format, base);
        if (!link) continue;
        text += source.slice(position, mention.start) + link;
        links += 1;
        position = mention.end;
      }
      const citedIds = new Set(mentions.flatMap(({ id, until }) => (until ? [id, until] : [id])));
      const unknown = [...citedIds].filter((id) => !this.byId.has(id));
      return { text: text + source.slice(position), links, unknown };
    }

    /**
     * The markup that takes a citation's place, or null if it must stay as it is.
     * @param {Mention} mention
     * @param {string} source
     * @param {PostFormat} postFormat
     * @param {string} base
     */
    linkFor(mention, source, postFormat, base) {
      const entry = this.byId.get(mention.id);
      if (!entry || mention.kind === "linked") return null;
      // Markdown's own links do not work in its blocks of HTML.
      const format = mention.kind === "raw" ? "html" : postFormat;
      if (format === "markdown" && this.wouldChangeMarkdown(source, mention)) return null;
      return writeLink(format, {
        words: mention.label ?? source.slice(mention.start, mention.end),
        url: base + entry.url.slice(aslSite.root.length),
        tooltip: this.titles.get(mention.id) ?? entry.label,
      });
    }

    /**
     * The citations that the writer has not suppressed with "!" or a backslash, in order.
     * @param {string} source
     * @param {PostFormat} format
     */
    mentions(source, format) {
      const prose = new AslPostProse(this.readPieces(source, format));
      const mentions = [...this.scannedMentions(prose), ...this.forcedMentions(prose)];
      mentions.sort((first, second) => first.start - second.start);
      return mentions.filter(({ start }) => !["!", "\\"].includes(source[start - 1]));
    }

    /**
     * @param {string} source
     * @param {PostFormat} format
     */
    readPieces(source, format) {
      if (format === "markdown") return aslMarkdown.readPieces(source, this.syntax);
      const reader = new AslTagReader(source, this.syntax);
      reader.read(format, 0, source.length);
      return reader.pieces;
    }

    /**
     * @param {AslPostProse} prose
     * @returns {Generator<Mention>}
     */
    *scannedMentions(prose) {
      for (const reference of this.scan(prose.text)) {
        let span = prose.locate(reference.start, reference.end);
        let { until } = reference;
        if (span.reached < reference.end) {
          span = prose.locate(reference.start, this.endOfFirstId(prose, reference, span.reached));
          until = undefined;
        }
        const { kind, start, end } = span;
        if (kind !== "shut" && start < end) yield { kind, start, end, id: reference.id, until };
      }
    }

    /**
     * Where markup cuts a range, only its first id is linked. An id that is cut gets no link, and
     * this then gives its start.
     * @param {AslPostProse} prose
     * @param {ScannedReference} reference
     * @param {number} cut Where the markup stands in the prose.
     */
    endOfFirstId(prose, { start, id, until }, cut) {
      const written = this.syntax.match("first_id", prose.text.slice(0, cut), start);
      if (!until || !written) return start;
      const ending = id.slice(Math.max(id.lastIndexOf("."), 0));
      return written[0].toUpperCase().endsWith(ending.toUpperCase()) ? written.end : start;
    }

    /**
     * The links that the writer has forced with double brackets.
     * @param {AslPostProse} prose
     * @returns {Generator<Mention>}
     */
    *forcedMentions(prose) {
      for (const { start, end, kind, shown, target } of prose.pieces) {
        if (!target || !["open", "raw"].includes(kind)) continue;
        const named = this.namedBy(target);
        if (named) yield { start, end, kind, label: shown, id: named.id, until: named.until };
      }
    }

    /**
     * What a forced link names, if anything. Double brackets also serve wikis and programs.
     * @param {string} target
     * @returns {{id: string, until?: string} | undefined}
     */
    namedBy(target) {
      const text = `rule ${target}`;
      const citation = this.scan(text).find(({ start, end }) => text.slice(start, end) === target);
      if (citation) return citation;
      const isVariable = /^[a-z]$/.test(target);
      return isVariable ? undefined : this.ids.find(target);
    }

    /**
     * Whether a link would become a bracket's label, or make or break emphasis within a word.
     * @param {string} source
     * @param {ScannedSpan} span
     */
    wouldChangeMarkdown(source, { start, end }) {
      const before = source.slice(Math.max(start - 4, 0), start);
      const { syntax } = this;
      return Boolean(
        syntax.search("binds_next", before) || syntax.match("binds_last", source, end),
      );
    }
  }

  /** The linker, once its data is loaded. */
  const load = aslSite.memoize(async () => {
    const [linkerFile, scannerFile, scan, catalog] = await Promise.all([
      aslSite.loadData("linker"),
      aslSite.loadData("embed"),
      aslRef.scanner(),
      aslCatalog.load(),
      aslSite.loadScript("static/ids.js"),
    ]);
    const syntax = new AslPostSyntax(/** @type {LinkerFile} */ (linkerFile));
    const { entries } = /** @type {ScannerFile} */ (scannerFile);
    const titles = new Map(entries.map(([id, , title]) => [id, title]));
    return new Linker(syntax, scan, catalog, titles);
  });

  return { load };
})();
