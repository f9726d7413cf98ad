// Where each box of a rule's map stands. The rule is in the middle, what it leans on is at the left,
// and what changes it is at the right.
// asl_ref/cli/map_views.py lays out the wide map too, and a test holds the two together.
"use strict";

/**
 * A rule on a map.
 * @typedef {object} MapNode
 * @property {string} name Its number and its label.
 * @property {string} why
 * @property {CatalogEntry} [entry] It is missing if the library lacks the rule.
 * @property {string} [relation]
 * @property {boolean} [implied]
 */

/** @typedef {{root: MapNode, leansOn: MapNode[], changedBy: MapNode[]}} MapNodes */

/**
 * @typedef {object} MapBox
 * @property {MapNode} node
 * @property {"root" | "plain" | "exception" | "change"} look Its class in map.css.
 * @property {number} x
 * @property {number} y
 * @property {number} width
 * @property {number} height
 * @property {string[]} lines
 */

/**
 * The sizes of a wide or a narrow map. Widths are in pixels.
 * @typedef {object} MapSizes
 * @property {number} width
 * @property {number} sideWidth Of a box at either side.
 * @property {number} rootWidth
 * @property {number} sideLetters How many characters fit in a line of a box at either side.
 * @property {number} rootLetters
 * @property {number} nameLines How many lines a name may take.
 * @property {boolean} showsReasons
 */

const aslMapLayout = (() => {
  /** @type {MapSizes} */
  const WIDE = {
    width: 640,
    sideWidth: 240,
    rootWidth: 104,
    sideLetters: 31,
    rootLetters: 12,
    nameLines: 1,
    showsReasons: true,
  };
  /** @type {MapSizes} On a phone the reasons are left to the tree. */
  const NARROW = {
    width: 328,
    sideWidth: 118,
    rootWidth: 68,
    sideLetters: 14,
    rootLetters: 8,
    nameLines: 3,
    showsReasons: false,
  };
  // In pixels.
  const LINE_HEIGHT = 15;
  const PADDING = 5;
  const GAP = 6;
  const TOP = 24;
  // In a tall map the root stays this near the top, so that it shows without scrolling.
  const LOWEST_MIDDLE = 260;

  const REASON_LETTERS = 37;
  const REASON_LINES = 3;
  const ROOT_LINES = 4;
  // A side with more rules than this is crowded. It shows no reasons, and shorter names.
  const MOST_EXPLAINED = 12;
  const CROWDED_NAME_LINES = 2;

  /** @param {number} size */
  const half = (size) => Math.floor(size / 2);
  /** @param {string[]} lines */
  const heightOf = (lines) => lines.length * LINE_HEIGHT + 2 * PADDING;

  /**
   * Break a text into lines: `wrap("one two three", 7, 1)` is ["one tw…"].
   * @param {string} text
   * @param {number} letters The most in a line.
   * @param {number} mostLines
   */
  function wrap(text, letters, mostLines) {
    /** @type {string[]} */
    const lines = [];
    for (const word of text.split(/\s+/).filter(Boolean)) {
      const joined = `${lines.at(-1)} ${word}`;
      const joinsLast =
        lines.length > 0 && (lines.length === mostLines || joined.length <= letters);
      if (joinsLast) lines[lines.length - 1] = joined;
      else lines.push(word);
    }
    return lines.map((line) => {
      return line.length <= letters ? line : `${line.slice(0, letters - 1).trimEnd()}…`;
    });
  }

  /**
   * The boxes of one side, from the top down.
   * @param {MapNode[]} nodes
   * @param {"left" | "right"} side
   * @param {MapSizes} sizes
   */
  function column(nodes, side, sizes) {
    const isCrowded = nodes.length > MOST_EXPLAINED;
    const nameLines = isCrowded ? Math.min(CROWDED_NAME_LINES, sizes.nameLines) : sizes.nameLines;
    const showsReasons = sizes.showsReasons && !isCrowded;
    const x = side === "left" ? 0 : sizes.width - sizes.sideWidth;
    /** @type {MapBox[]} */
    const boxes = [];
    let y = TOP;
    for (const node of nodes) {
      const lines = wrap(node.name, sizes.sideLetters, nameLines);
      if (showsReasons) lines.push(...wrap(node.why, REASON_LETTERS, REASON_LINES));
      const height = heightOf(lines);
      boxes.push({ node, look: lookOf(node, side), x, y, width: sizes.sideWidth, height, lines });
      y += height + GAP;
    }
    return boxes;
  }

  /**
   * @param {MapNode} node
   * @param {"left" | "right"} side
   */
  function lookOf(node, side) {
    if (side === "left") return "plain";
    return node.relation === "exception" ? "exception" : "change";
  }

  /** @param {MapBox[]} boxes */
  function columnHeight(boxes) {
    const last = boxes.at(-1);
    return last ? last.y + last.height - TOP : 0;
  }

  /**
   * The root's box, and then those of both sides.
   * @param {MapNodes} nodes
   * @param {MapSizes} sizes
   * @returns {MapBox[]}
   */
  function layOut({ root, leansOn, changedBy }, sizes) {
    const columns = [column(leansOn, "left", sizes), column(changedBy, "right", sizes)];
    const rootName = sizes.showsReasons ? root.name : root.name.split(" ")[0];
    const lines = wrap(rootName, sizes.rootLetters, ROOT_LINES);
    const height = heightOf(lines);
    const middle = Math.min(half(Math.max(...columns.map(columnHeight), height)), LOWEST_MIDDLE);
    for (const boxes of columns) {
      const drop = Math.max(0, middle - half(columnHeight(boxes)));
      for (const box of boxes) box.y += drop;
    }
    const x = half(sizes.width - sizes.rootWidth);
    const y = TOP + middle - half(height);
    const width = sizes.rootWidth;
    return [{ node: root, look: "root", x, y, width, height, lines }, ...columns.flat()];
  }

  return { WIDE, NARROW, LINE_HEIGHT, PADDING, GAP, half, layOut };
})();
