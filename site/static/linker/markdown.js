// Read Markdown into the pieces that its reader sees.
"use strict";

const aslMarkdown = (() => {
  const { OBJECT, PARAGRAPH } = AslPostProse;

  /** Reads the markup within blocks. Markdown may hold HTML, so it knows that too. */
  class InlineReader extends AslTagReader {
    /**
     * @param {string} source
     * @param {AslPostSyntax} syntax
     * @param {Set<string>} definedLabels
     */
    constructor(source, syntax, definedLabels) {
      super(source, syntax);
      this.definedLabels = definedLabels;
      /** @type {number[]} The numbers of the pieces, "[" or "![", that may yet open a link. */
      this.openers = [];
      /** Links do not nest, so no "[" before the piece of this number can open one. */
      this.firstPossibleOpener = 0;
      this.handlers.escape = (match) => this.addMarkup(match.index, match.end, match[0][1]);
      this.handlers.emphasis = (match) => match.end;
      this.handlers.ticks = (match) => this.readCodeSpan(match);
      this.handlers.opener = (match) => this.readOpeningBracket(match);
      this.handlers.closer = (match) => this.readClosingBracket(match);
    }

    /**
     * Add a block's pieces, and give the position that they reach.
     * @param {number} start
     * @param {number} end
     * @param {PostPieceKind} kind
     */
    readBlock(start, end, kind) {
      this.openers = [];
      this.read(kind === "raw" ? "html" : "markdown", start, end, kind);
      const reached = Math.max(end, this.pieces.at(-1)?.end ?? 0);
      return this.addMarkup(reached, reached, PARAGRAPH);
    }

    /** @param {PostMatch} opening Backticks, which open code if as many follow. */
    readCodeSpan(opening) {
      for (const closing of this.syntax.matchAll("ticks", this.stretch, opening.end)) {
        if (closing[0] === opening[0]) return this.addMarkup(opening.index, closing.end, OBJECT);
      }
      return this.addMarkup(opening.index, opening.end, opening[0]);
    }

    /** @param {PostMatch} match */
    readOpeningBracket(match) {
      this.openers.push(this.pieces.length);
      return this.addMarkup(match.index, match.end, match[0]);
    }

    /** @param {PostMatch} match It ends the text of a link or a picture, or is a plain bracket. */
    readClosingBracket(match) {
      const number = this.openers.pop();
      if (number === undefined) return this.addMarkup(match.index, match.end, "]");
      const opener = this.pieces[number];
      const isPicture = opener.shown === "![";
      const canOpen = isPicture || number >= this.firstPossibleOpener;
      const end = canOpen ? this.linkEnd(opener.end, match.end) : null;
      if (!end) return this.addMarkup(match.index, match.end, "]");

      const inside = this.pieces.splice(number).slice(1);
      if (isPicture) {
        this.firstPossibleOpener = Math.min(this.firstPossibleOpener, number);
        return this.addMarkup(opener.start, end, OBJECT);
      }
      for (const piece of inside) {
        this.pieces.push(piece.kind === "shut" ? piece : { ...piece, kind: "linked" });
      }
      this.firstPossibleOpener = this.pieces.length;
      return end;
    }

    /**
     * Where a link ends, or null if the brackets make none. It is one of `[text](address)`,
     * `[text][label]` and `[label]`.
     * @param {number} textStart The position after its opening bracket.
     * @param {number} afterText The position after its closing bracket.
     */
    linkEnd(textStart, afterText) {
      const { syntax, stretch } = this;
      const address = syntax.match("target", stretch, afterText);
      if (address) return address.end;
      const firstBrackets = syntax.match("label", stretch, textStart - 1);
      const secondBrackets = syntax.match("label", stretch, afterText);
      const textAsLabel = firstBrackets?.end === afterText ? firstBrackets[1] : "";
      const label = secondBrackets?.[1] || textAsLabel;
      if (!this.definedLabels.has(aslMarkdownBlocks.labelKey(label))) return null;
      return secondBrackets?.end ?? afterText;
    }
  }

  /**
   * A quick way to the blocks of Markdown that has neither code nor HTML.
   * @param {string} source
   * @param {number} position
   * @param {AslPostSyntax} syntax
   * @returns {MarkdownBlocks}
   */
  function plainBlocks(source, position, syntax) {
    /** @type {MarkdownBlocks["blocks"]} */
    const blocks = [];
    let start = position;
    for (const gap of syntax.matchAll("block_end", source, position)) {
      blocks.push({ start, end: gap.index, kind: "open" });
      start = gap.end;
    }
    blocks.push({ start, end: source.length, kind: "open" });
    return { blocks, definedLabels: new Set() };
  }

  /**
   * The pieces of all that is neither front matter, a block of code nor a link's definition.
   * @param {string} source
   * @param {AslPostSyntax} syntax
   * @returns {PostPiece[]}
   */
  function readPieces(source, syntax) {
    const isPlain = !syntax.signsOfBlocks.some((sign) => source.includes(sign));
    const findBlocks = isPlain ? plainBlocks : aslMarkdownBlocks.parse;
    const afterFrontMatter = syntax.match("front_matter", source)?.end ?? 0;
    const { blocks, definedLabels } = findBlocks(source, afterFrontMatter, syntax);
    const reader = new InlineReader(source, syntax, definedLabels);
    let reached = 0;
    for (const { start, end, kind } of blocks) {
      // A script or a comment may run on through several blocks.
      if (end > reached) reached = reader.readBlock(Math.max(start, reached), end, kind);
    }
    return reader.pieces;
  }

  return { readPieces };
})();
