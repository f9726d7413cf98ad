// A post as its reader sees it, with the way back to the source that its writer typed.
"use strict";

/**
 * Whether a piece may get a link. "open" text may, and so may "raw" text, which is in a block of
 * HTML within Markdown. "linked" text is in a link already, and "shut" text is code or markup.
 * @typedef {"open" | "raw" | "linked" | "shut"} PostPieceKind
 */

/**
 * What the source shows from `start` up to `end`.
 * @typedef {object} PostPiece
 * @property {number} start
 * @property {number} end
 * @property {string} shown
 * @property {PostPieceKind} kind
 * @property {string} [target] The id that a forced link, such as [[B7]], names.
 */

class AslPostProse {
  /** What stands for a picture or for code. */
  static OBJECT = "\ufffc";
  /** What stands for markup that ends a paragraph. */
  static PARAGRAPH = "\n\n";

  /**
   * Whether only markup parts two words, as in "<b>A7.2</b>Title".
   * @param {PostPiece} piece
   * @param {PostPiece} next
   */
  static needsSpace(piece, next) {
    const isParted = piece.end !== next.start || Boolean(piece.target || next.target);
    return isParted && /[\p{L}\p{N}]$/u.test(piece.shown.slice(-2)) && /^\p{L}/u.test(next.shown);
  }

  /**
   * Whether one link may cover two pieces.
   * @param {PostPiece} piece
   * @param {PostPiece} next
   */
  static runsOn(piece, next) {
    return piece.end === next.start && piece.kind === next.kind && !next.target;
  }

  /** @param {PostPiece[]} pieces */
  constructor(pieces) {
    /** @type {PostPiece[]} */
    this.pieces = [];
    for (const piece of pieces.filter(({ shown }) => shown)) {
      const previous = this.pieces.at(-1);
      if (previous && AslPostProse.needsSpace(previous, piece)) {
        this.pieces.push({ start: piece.start, end: piece.start, shown: " ", kind: "shut" });
      }
      this.pieces.push(piece);
    }
    this.text = "";
    /** Where each piece starts in `text`, and where the last one ends. */
    this.starts = [0];
    for (const { shown } of this.pieces) {
      this.text += shown;
      this.starts.push(this.text.length);
    }
  }

  /**
   * Find in the source the longest beginning of a span of `text` that no markup cuts.
   * @param {number} start
   * @param {number} end
   * @returns {{kind: PostPieceKind, start: number, end: number, reached: number}} `reached` is where
   *   that beginning ends in `text`.
   */
  locate(start, end) {
    const { pieces, starts } = this;
    const first = starts.findIndex((pieceStart) => pieceStart > start) - 1;
    let last = first;
    while (starts[last + 1] < end && AslPostProse.runsOn(pieces[last], pieces[last + 1])) last += 1;
    const reached = Math.min(end, starts[last + 1]);
    return {
      kind: pieces[first].target ? "shut" : pieces[first].kind,
      start: pieces[first].start + start - starts[first],
      end: pieces[last].end - (starts[last + 1] - reached),
      reached,
    };
  }
}
