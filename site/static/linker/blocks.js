// Find Markdown's blocks, by the rules of CommonMark. Python has markdown-it for this.
"use strict";
{
  const QUOTE = /^ {0,3}> ?/;
  const ITEM = /^( {0,3}(?:[-*+]|(\d{1,9})[.)]))( {1,4}(?=\S)| |$)/;
  const FENCE = /^ {0,3}(`{3,}(?=[^`]*$)|~{3,})/;
  const HEADING = /^ {0,3}#{1,6}(?: |$)/;
  const RULER = /^ {0,3}([-*_])(?: *\1){2,} *$/;
  const UNDERLINE = /^ {0,3}(?:=+|-+) *$/;
  const DEFINITION = /^ {0,3}\[((?:[^[\]\\]|\\.)+)\]: *(?:<[^<>]*>|[^\s<]\S*)(?: +(?:"[^"]*"|'[^']*'|\([^()]*\)))? *$/;
  const BLANK = /^ *$/;
  // The blocks of HTML that run on through blank lines.
  const ENCLOSED_HTML = [
    { opening: /^<(?:script|pre|style|textarea)(?=[\s>]|$)/i, closing: /<\/(?:script|pre|style|textarea)>/i },
    { opening: /^<!--/, closing: /-->/ },
    { opening: /^<\?/, closing: /\?>/ },
    { opening: /^<![A-Z]/, closing: />/ },
    { opening: /^<!\[CDATA\[/, closing: /\]\]>/ },
  ];
  const ELEMENT = /^<\/?([a-z][a-z0-9]*)(?=\s|\/?>|$)/i;
  const LONE_TAG = /^(?:<[a-z][a-z0-9-]*(?:\s+[a-z_:][\w:.-]*(?:\s*=\s*(?:[^\s"'=<>`]+|'[^']*'|"[^"]*"))?)*\s*\/?>|<\/[a-z][a-z0-9-]*\s*>)\s*$/i;

  /** The one spelling of a link's label. */
  aslLinker.labelKey = (label) => label.trim().replace(/\s+/g, " ").toLowerCase().toUpperCase();

  const withoutTabs = (line) =>
    line.split("\t").reduce((done, part) => done + " ".repeat(4 - (done.length % 4)) + part);

  class BlockReader {
    constructor(syntax) {
      this.syntax = syntax;
      /** @type {{start: number, end: number, kind: string}[]} */
      this.blocks = [];
      this.references = new Set();
      // The quotations and list items that are open. An item has the indent of its content.
      this.containers = [];
      // The paragraph, fence or HTML that the next line may go on with.
      this.leaf = null;
    }

    /** Read the line of the source from `start` up to `end`. */
    read(line, start, end) {
      let { rest, depth } = this.withinContainers(line);
      const inAll = depth === this.containers.length;
      if (inAll && this.goesOnVerbatim(rest, end)) return;
      const paragraph = this.leaf?.kind === "open" ? this.leaf : null;
      if (paragraph && inAll && UNDERLINE.test(rest)) return void (this.leaf = null);
      if (paragraph && !this.interrupts(rest, inAll)) return void (paragraph.end = end);
      this.containers.length = depth;
      rest = this.openContainers(rest);
      this.leaf = this.openLeaf(rest, start, end);
    }

    /** How many of the open containers a line stays in, and what is left of it. */
    withinContainers(rest) {
      let depth = 0;
      for (const container of this.containers) {
        const isBlank = BLANK.test(rest);
        if (container.isQuote && QUOTE.test(rest)) rest = rest.replace(QUOTE, "");
        else if (container.isQuote || (isBlank ? container.isEmpty : rest.search(/\S/) < container.indent)) break;
        else rest = rest.slice(container.indent);
        container.isEmpty = false;
        depth += 1;
      }
      return { rest, depth };
    }

    /** Take a line into the open fence or HTML, if there is one. */
    goesOnVerbatim(rest, end) {
      const { leaf } = this;
      if (!leaf?.closing) return false;
      if (leaf.closing.test(rest)) this.leaf = null;
      if (this.leaf || !BLANK.test(rest)) leaf.end = end;
      return true;
    }

    /** Whether a line ends a paragraph. */
    interrupts(rest, inAll) {
      const item = ITEM.exec(rest);
      const isFirstItem = item && Number(item[2] ?? 1) === 1 && !BLANK.test(rest.slice(item[0].length));
      if (isFirstItem || (item && !inAll)) return true;
      return [BLANK, QUOTE, FENCE, HEADING, RULER].some((each) => each.test(rest)) || this.html(rest)?.interrupts;
    }

    openContainers(rest) {
      for (let marker; !RULER.test(rest) && (marker = QUOTE.exec(rest) ?? ITEM.exec(rest)); ) {
        rest = rest.slice(marker[0].length);
        const indent = marker[0].length + Number(marker[3] === "");
        this.containers.push({ isQuote: !marker[1], indent, isEmpty: BLANK.test(rest) });
      }
      return rest;
    }

    /** Start the block that a line opens, and give it if the next line may go on with it. */
    openLeaf(rest, start, end) {
      if (BLANK.test(rest) || rest.startsWith("    ") || RULER.test(rest)) return null;
      const [fence, definition, html] = [FENCE.exec(rest)?.[1], DEFINITION.exec(rest), this.html(rest)];
      if (fence) return { closing: new RegExp(`^ {0,3}${fence}+ *$`) };
      if (definition?.[1].trim()) return void this.references.add(aslLinker.labelKey(definition[1]));
      const block = { start, end, kind: html ? "raw" : "open", closing: html?.closing };
      this.blocks.push(block);
      return (html ? html.closing.test(rest) : HEADING.test(rest)) ? null : block;
    }

    /** The kind of HTML block that a line opens. */
    html(rest) {
      const text = rest.replace(/^ {0,3}/, "");
      const enclosed = ENCLOSED_HTML.find(({ opening }) => opening.test(text));
      if (enclosed) return { closing: enclosed.closing, interrupts: true };
      const interrupts = this.syntax.blockElements.includes(ELEMENT.exec(text)?.[1].toLowerCase());
      return interrupts || LONE_TAG.test(text) ? { closing: BLANK, interrupts } : null;
    }
  }

  /**
   * The paragraphs, headings and HTML of a source from `start` on, and the labels of its link definitions.
   * @example parsedBlocks("a\n```\nb", 0, syntax).blocks // [{start: 0, end: 2, kind: "open"}]
   */
  aslLinker.parsedBlocks = (source, start, syntax) => {
    const reader = new BlockReader(syntax);
    for (const { index, end } of [...syntax.all("line_end", source, start), { index: source.length, end: source.length }]) {
      if (start < end) reader.read(withoutTabs(source.slice(start, index)), start, end);
      start = end;
    }
    return reader;
  };
}
