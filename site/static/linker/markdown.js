// Read Markdown into pieces: asl_ref/linking/markdown.py, function for function.
"use strict";
{
  const { OBJECT, PARAGRAPH } = aslLinker;

  class InlineReader extends aslLinker.TagReader {
    constructor(source, syntax, references) {
      super(source, syntax);
      // `openers` are the brackets that may yet open a link. None before the piece `floor` can.
      Object.assign(this, { references, openers: [], floor: 0 });
    }

    /** Add a block's pieces, and give the place that they reach. */
    readBlock(start, end, kind) {
      this.openers = [];
      this.read(kind === "raw" ? "html" : "markdown", start, end, kind);
      const reached = Math.max(end, this.pieces.at(-1)?.end ?? 0);
      return this.show(reached, reached, PARAGRAPH);
    }

    onEscape({ 0: text, index, end }) {
      return this.show(index, end, text[1]);
    }

    onEmphasis({ end }) {
      return end;
    }

    onTicks({ 0: ticks, index, end }) {
      for (const run of this.syntax.all("ticks", this.stretch, end)) {
        if (run[0] === ticks) return this.show(index, run.end, OBJECT);
      }
      return this.show(index, end, ticks);
    }

    onOpener({ 0: text, index, end }) {
      this.openers.push(this.pieces.length);
      return this.show(index, end, text);
    }

    onCloser(match) {
      const first = this.openers.pop();
      const opener = this.pieces[first];
      const isPicture = opener?.shown === "![";
      const end = opener && (isPicture || first >= this.floor) && this.linkEnd(opener.end, match.end);
      if (!end) return this.show(match.index, match.end, "]");
      const inside = this.pieces.splice(first).slice(1);
      if (isPicture) {
        this.floor = Math.min(this.floor, first);
        return this.show(opener.start, end, OBJECT);
      }
      for (const piece of inside) this.pieces.push(piece.kind === "shut" ? piece : { ...piece, kind: "linked" });
      this.floor = this.pieces.length;
      return end;
    }

    /** Where a link ends whose text is from `start` to the bracket before `after`. */
    linkEnd(start, after) {
      const { syntax, stretch } = this;
      const target = syntax.match("target", stretch, after);
      if (target) return target.end;
      const [own, second] = [syntax.match("label", stretch, start - 1), syntax.match("label", stretch, after)];
      const label = second?.[1] || (own?.end === after && own[1]) || "";
      return this.references.has(aslLinker.labelKey(label)) && (second?.end ?? after);
    }
  }

  /** The blocks of Markdown that has neither code nor HTML. */
  function plainBlocks(source, start, syntax) {
    const gaps = [...syntax.all("block_end", source, start), { index: source.length }];
    const blocks = gaps.map(({ index }, n) => ({ start: gaps[n - 1]?.end ?? start, end: index, kind: "open" }));
    return { blocks, references: new Set() };
  }

  /**
   * The pieces of all that is neither front matter, a block of code nor a link's definition.
   * @returns {Piece[]}
   */
  aslLinker.readMarkdown = (source, syntax) => {
    const findBlocks = syntax.signsOfBlocks.some((sign) => source.includes(sign)) ? aslLinker.parsedBlocks : plainBlocks;
    const { blocks, references } = findBlocks(source, syntax.match("front_matter", source)?.end ?? 0, syntax);
    const reader = new InlineReader(source, syntax, references);
    let reached = 0;
    for (const { start, end, kind } of blocks) {
      // A script or a comment may run on through several blocks.
      if (end > reached) reached = reader.readBlock(Math.max(start, reached), end, kind);
    }
    return reader.pieces;
  };
}
