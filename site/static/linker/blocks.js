// Find Markdown's blocks, by the rules of CommonMark. Python has markdown-it for this.
"use strict";

/**
 * @typedef {object} MarkdownBlocks
 * @property {{start: number, end: number, kind: PostPieceKind}[]} blocks The paragraphs and
 *   headings, which are "open", and the blocks of HTML, which are "raw".
 * @property {Set<string>} definedLabels The labels of the link definitions, as `labelKey` has them.
 */

const aslMarkdownBlocks = (() => {
  /**
   * A quotation or a list item, which holds other blocks.
   * @typedef {object} Container
   * @property {boolean} isQuote
   * @property {number} indent How far an item's content is indented.
   * @property {boolean} isEmpty Whether nothing follows an item's marker so far.
   */

  /**
   * A paragraph, a fenced block of code, or a block of HTML.
   * @typedef {object} Leaf
   * @property {number} start
   * @property {number} end
   * @property {PostPieceKind} kind
   * @property {RegExp} [closing] The line that ends it. A paragraph has none.
   */

  const QUOTE = /^ {0,3}> ?/;
  const ITEM = /^ {0,3}(?:[-*+]|(?<number>\d{1,9})[.)])(?<gap> {1,4}(?=\S)| |$)/;
  const FENCE = /^ {0,3}(`{3,}(?=[^`]*$)|~{3,})/;
  const HEADING = /^ {0,3}#{1,6}(?: |$)/;
  const RULER = /^ {0,3}([-*_])(?: *\1){2,} *$/;
  const UNDERLINE = /^ {0,3}(?:=+|-+) *$/;
  const DEFINITION =
    /^ {0,3}\[((?:[^[\]\\]|\\.)+)\]: *(?:<[^<>]*>|[^\s<]\S*)(?: +(?:"[^"]*"|'[^']*'|\([^()]*\)))? *$/;
  const BLANK = /^ *$/;
  // The blocks of HTML that run on through blank lines.
  const ENCLOSED_HTML = [
    {
      opening: /^<(?:script|pre|style|textarea)(?=[\s>]|$)/i,
      closing: /<\/(?:script|pre|style|textarea)>/i,
    },
    { opening: /^<!--/, closing: /-->/ },
    { opening: /^<\?/, closing: /\?>/ },
    { opening: /^<![A-Z]/, closing: />/ },
    { opening: /^<!\[CDATA\[/, closing: /\]\]>/ },
  ];
  const ELEMENT = /^<\/?([a-z][a-z0-9]*)(?=\s|\/?>|$)/i;
  const LONE_TAG =
    /^(?:<[a-z][a-z0-9-]*(?:\s+[a-z_:][\w:.-]*(?:\s*=\s*(?:[^\s"'=<>`]+|'[^']*'|"[^"]*"))?)*\s*\/?>|<\/[a-z][a-z0-9-]*\s*>)\s*$/i;

  /**
   * The one spelling of a link's label: " my  link" gives "MY LINK".
   * @param {string} label
   */
  function labelKey(label) {
    return label.trim().replace(/\s+/g, " ").toLowerCase().toUpperCase();
  }

  /** @param {string} line */
  function expandTabs(line) {
    const [first, ...others] = line.split("\t");
    let expanded = first;
    for (const part of others) expanded += " ".repeat(4 - (expanded.length % 4)) + part;
    return expanded;
  }

  /**
   * What is left of a line within a container, or null if the line is outside it.
   * @param {string} line
   * @param {Container} container
   */
  function withinContainer(line, { isQuote, indent, isEmpty }) {
    if (isQuote) return QUOTE.test(line) ? line.replace(QUOTE, "") : null;
    const leavesItem = BLANK.test(line) ? isEmpty : line.search(/\S/) < indent;
    return leavesItem ? null : line.slice(indent);
  }

  /** Reads a source line by line. `rest` is always a line without the markers of its containers. */
  class BlockReader {
    /** @param {AslPostSyntax} syntax */
    constructor(syntax) {
      this.syntax = syntax;
      /** @type {Leaf[]} */
      this.blocks = [];
      /** @type {Set<string>} */
      this.definedLabels = new Set();
      /** @type {Container[]} Those that are open, from the outermost. */
      this.containers = [];
      /** @type {Leaf | null} The block that the next line may go on with. */
      this.leaf = null;
    }

    /**
     * @param {string} line
     * @param {number} start Where it starts in the source.
     * @param {number} end Where the next line starts.
     */
    readLine(line, start, end) {
      const { rest, depth } = this.enterContainers(line);
      const isInAll = depth === this.containers.length;
      if (isInAll && this.continueVerbatim(rest, end)) return;
      if (this.continueParagraph(rest, end, isInAll)) return;
      this.containers.length = depth;
      this.leaf = this.openLeaf(this.openContainers(rest), start, end);
    }

    /**
     * How many of the open containers a line stays in, and what is left of it.
     * @param {string} line
     */
    enterContainers(line) {
      let rest = line;
      let depth = 0;
      for (const container of this.containers) {
        const within = withinContainer(rest, container);
        if (within === null) break;
        container.isEmpty = false;
        rest = within;
        depth += 1;
      }
      return { rest, depth };
    }

    /**
     * Take a line into the open fence or HTML, and say whether there is one.
     * @param {string} rest
     * @param {number} end
     */
    continueVerbatim(rest, end) {
      const { leaf } = this;
      if (!leaf?.closing) return false;
      if (leaf.closing.test(rest)) this.leaf = null;
      if (this.leaf || !BLANK.test(rest)) leaf.end = end;
      return true;
    }

    /**
     * Take a line into the open paragraph, or as its underline, and say whether it was taken.
     * @param {string} rest
     * @param {number} end
     * @param {boolean} isInAll Whether the line stays in all open containers.
     */
    continueParagraph(rest, end, isInAll) {
      if (this.leaf?.kind !== "open") return false;
      if (isInAll && UNDERLINE.test(rest)) this.leaf = null;
      else if (this.interruptsParagraph(rest, isInAll)) return false;
      else this.leaf.end = end;
      return true;
    }

    /**
     * @param {string} rest
     * @param {boolean} isInAll
     */
    interruptsParagraph(rest, isInAll) {
      const item = ITEM.exec(rest);
      if (item) {
        const hasContent = !BLANK.test(rest.slice(item[0].length));
        const startsList = Number(item.groups?.number ?? 1) === 1 && hasContent;
        if (startsList || !isInAll) return true;
      }
      if ([BLANK, QUOTE, FENCE, HEADING, RULER].some((pattern) => pattern.test(rest))) return true;
      return Boolean(this.htmlOpenedBy(rest)?.interruptsParagraph);
    }

    /**
     * Open the containers whose markers start a line, and give what is left of it.
     * @param {string} line
     */
    openContainers(line) {
      let rest = line;
      while (!RULER.test(rest)) {
        const quote = QUOTE.exec(rest);
        const marker = quote ?? ITEM.exec(rest);
        if (!marker) break;
        rest = rest.slice(marker[0].length);
        // A marker that ends its line still counts one space.
        const indent = marker[0].length + (marker.groups?.gap === "" ? 1 : 0);
        this.containers.push({ isQuote: Boolean(quote), indent, isEmpty: BLANK.test(rest) });
      }
      return rest;
    }

    /**
     * Start the block that a line opens, and give it if the next line may go on with it.
     * @param {string} rest
     * @param {number} start
     * @param {number} end
     * @returns {Leaf | null}
     */
    openLeaf(rest, start, end) {
      if (BLANK.test(rest) || rest.startsWith("    ") || RULER.test(rest)) return null;
      const fence = FENCE.exec(rest)?.[1];
      if (fence) return { start, end, kind: "shut", closing: new RegExp(`^ {0,3}${fence}+ *$`) };
      const label = DEFINITION.exec(rest)?.[1];
      if (label?.trim()) {
        this.definedLabels.add(labelKey(label));
        return null;
      }
      const closing = this.htmlOpenedBy(rest)?.closing;
      /** @type {Leaf} */
      const block = { start, end, kind: closing ? "raw" : "open", closing };
      this.blocks.push(block);
      const endsOnThisLine = (closing ?? HEADING).test(rest);
      return endsOnThisLine ? null : block;
    }

    /**
     * The kind of HTML block that a line opens, if any.
     * @param {string} rest
     */
    htmlOpenedBy(rest) {
      const text = rest.replace(/^ {0,3}/, "");
      const enclosed = ENCLOSED_HTML.find(({ opening }) => opening.test(text));
      if (enclosed) return { closing: enclosed.closing, interruptsParagraph: true };
      const name = ELEMENT.exec(text)?.[1].toLowerCase() ?? "";
      const isBlockElement = this.syntax.blockElements.includes(name);
      if (!isBlockElement && !LONE_TAG.test(text)) return null;
      return { closing: BLANK, interruptsParagraph: isBlockElement };
    }
  }

  /**
   * The blocks of a source from a position on. "One\n\n    code" has one, from 0 up to 4.
   * @param {string} source
   * @param {number} position
   * @param {AslPostSyntax} syntax
   * @returns {MarkdownBlocks}
   */
  function parse(source, position, syntax) {
    const reader = new BlockReader(syntax);
    const endOfSource = { index: source.length, end: source.length };
    let start = position;
    for (const { index, end } of [...syntax.matchAll("line_end", source, position), endOfSource]) {
      if (start < end) reader.readLine(expandTabs(source.slice(start, index)), start, end);
      start = end;
    }
    return reader;
  }

  return { labelKey, parse };
})();
