// Find the citations in a post's prose, and write their links: asl_ref/linking/citations.py and writing.py.
"use strict";
{
  const NAMED_ENTITIES = { "&": "&amp;", '"': "&quot;", "<": "&lt;", ">": "&gt;" };

  /** What goes before and after a link's words. */
  function linkEnds(format, url, label) {
    if (format === "bbcode") return [`[url=${url}]`, "[/url]"];
    const entity = (sign) => NAMED_ENTITIES[sign] ?? `&#${sign.codePointAt(0)};`;
    const tooltip = label.replaceAll(" › ", ": ").trim().replace(/\s+/g, " ");
    const title = tooltip.replace(/[^A-Za-z0-9 !#%'()+,./:;=?-]/gu, entity);
    if (format === "html") return [`<a href="${url}"${title && ` title="${title}"`}>`, "</a>"];
    return ["[", `](${url}${title && ` "${title}"`})`];
  }

  class Linker {
    constructor(syntax, scan, catalog, titles) {
      Object.assign(this, { syntax, scan, titles, byId: catalog.byId, ids: new aslSite.Ids(catalog) });
    }

    /**
     * A post with each citation of a known id made a link, how many those are, and the ids that the site lacks.
     * @param {string} source
     * @param {"bbcode" | "markdown" | "html"} format
     * @param {string} base The site's address, which ends in a slash.
     * @returns {{text: string, links: number, unknown: string[]}}
     * @example link("A7.2", "bbcode", "/").text // "[url=/A7.html#A7.2]A7.2[/url]"
     */
    link(source, format, base) {
      const [parts, unknown] = [[], new Set()];
      let done = 0;
      for (const { start, end, id, until, kind, label } of this.places(source, format)) {
        for (const each of [id, until]) if (each && !this.byId.has(each)) unknown.add(each);
        const entry = this.byId.get(id);
        // Markdown's own links do not work in its blocks of HTML.
        const own = kind === "raw" ? "html" : format;
        if (!entry || kind === "linked" || (own === "markdown" && this.changesMarkdown(source, start, end))) continue;
        const url = base + entry.url.slice(aslSite.root.length);
        const [opening, closing] = linkEnds(own, url, this.titles.get(id) ?? entry.label);
        parts.push(source.slice(done, start) + opening + (label ?? source.slice(start, end)) + closing);
        done = end;
      }
      return { text: parts.join("") + source.slice(done), links: parts.length, unknown: [...unknown] };
    }

    /** The citations that the writer has not suppressed, in order. */
    places(source, format) {
      const prose = new aslLinker.Prose(this.pieces(source, format));
      const found = [...this.scanned(prose), ...this.forced(prose)];
      return found.filter(({ start }) => !["!", "\\"].includes(source[start - 1])).sort((a, b) => a.start - b.start);
    }

    pieces(source, format) {
      if (format === "markdown") return aslLinker.readMarkdown(source, this.syntax);
      const reader = new aslLinker.TagReader(source, this.syntax);
      reader.read(format, 0, source.length);
      return reader.pieces;
    }

    *scanned(prose) {
      for (const found of this.scan(prose.text)) {
        let place = { ...prose.locate(found.start, found.end), until: found.until };
        if (place.reached < found.end) place = prose.locate(found.start, this.firstEnd(prose, found, place.reached));
        if (place.kind !== "shut" && place.start < place.end) yield { ...place, id: found.id };
      }
    }

    /** Where markup cuts a range, the end of its first id. An id that is cut gets no link. */
    firstEnd(prose, { start, id, until }, reached) {
      const first = this.syntax.match("first_id", prose.text.slice(0, reached), start);
      const ending = id.slice(Math.max(id.lastIndexOf("."), 0));
      return until && first?.[0].toUpperCase().endsWith(ending.toUpperCase()) ? first.end : start;
    }

    *forced(prose) {
      for (const { start, end, kind, shown, target } of prose.pieces) {
        const named = target && (kind === "open" || kind === "raw") && this.named(target);
        if (named) yield { start, end, kind, label: shown, id: named.id, until: named.until };
      }
    }

    /** What a forced link names. Double brackets also serve wikis and programs. */
    named(target) {
      const text = `rule ${target}`;
      const scanned = this.scan(text).find(({ start, end }) => text.slice(start, end) === target);
      return scanned ?? (/^[a-z]$/.test(target) ? null : this.ids.find(target));
    }

    /** Whether a link would become a bracket's label, or make or break emphasis within a word. */
    changesMarkdown(source, start, end) {
      const before = source.slice(Math.max(start - 4, 0), start);
      return this.syntax.search("binds_next", before) || this.syntax.match("binds_last", source, end);
    }
  }

  /** Resolves to the linker, once its data is loaded. */
  aslLinker.load = aslSite.once(async () => {
    const [data, scan, catalog] = await Promise.all([aslSite.data("linker"), aslRef.scanner(), aslSite.catalog()]);
    const titles = new Map((await aslSite.data("embed")).entries.map(([id, , title]) => [id, title]));
    return new Linker(new aslLinker.Syntax(data), scan, catalog, titles);
  });
}
