// The map of a rule's neighborhood: what it leans on, and across from that what changes it.
// asl_ref/cli/map_views.py draws the wide one too, and a test holds the two together.
"use strict";
{
  const { element } = aslSite;

  /**
   * @typedef {object} MapNode
   * @property {string} name Its number and its label.
   * @property {string} why
   * @property {any} [entry] Its entry in the catalog, unless the library lacks it.
   * @property {string} [relation]
   * @property {boolean} [implied]
   */
  /** @typedef {{node: MapNode, look: string, x: number, y: number, width: number, height: number, lines: string[]}} Box */

  // In pixels: the picture, a box at its side, and the box in its middle. Then the characters in a
  // line of each, and the lines of a name. On a phone the reasons are left to the list.
  const WIDE = { width: 640, side: 240, middle: 104, sideLetters: 31, middleLetters: 12, nameLines: 1, explains: true };
  const NARROW = { width: 328, side: 118, middle: 68, sideLetters: 14, middleLetters: 8, nameLines: 3, explains: false };
  const [LINE, PADDING, GAP, TOP, LOWEST_MIDDLE] = [15, 5, 6, 24, 260];
  // The letters and lines of a reason. A side of more rules than the last shows no reasons.
  const [REASON_LETTERS, MOST_LINES, MOST_EXPLAINED] = [37, 3, 12];
  const LEANING = ["uses", "changes", "see"];
  // Below this width the wide picture's letters would be too small.
  const NARROWEST_WIDE = 560;
  const half = (size) => Math.floor(size / 2);

  /**
   * A text in at most so many lines of so many letters.
   * @param {string} text
   * @param {number} letters
   * @param {number} most
   */
  function wrapped(text, letters, most) {
    const lines = [];
    for (const word of text.split(/\s+/).filter(Boolean)) {
      const fits = lines.length && (lines.length === most || lines.at(-1).length + 1 + word.length <= letters);
      lines.push(fits ? `${lines.pop()} ${word}` : word);
    }
    return lines.map((line) => (line.length <= letters ? line : `${line.slice(0, letters - 1).trimEnd()}…`));
  }

  /**
   * Boxes from the top down. At x = 0 stands what the rule leans on.
   * @param {MapNode[]} nodes
   * @param {number} x
   * @param {typeof WIDE} sizes
   * @returns {Box[]}
   */
  function column(nodes, x, sizes) {
    let y = TOP;
    const few = nodes.length <= MOST_EXPLAINED;
    return nodes.map((node) => {
      const name = wrapped(node.name, sizes.sideLetters, few ? sizes.nameLines : Math.min(2, sizes.nameLines));
      const lines = [...name, ...wrapped(few && sizes.explains ? node.why : "", REASON_LETTERS, MOST_LINES)];
      const look = !x ? "plain" : node.relation === "exception" ? "exception" : "change";
      const box = { node, look, x, y, width: sizes.side, height: lines.length * LINE + 2 * PADDING, lines };
      y += box.height + GAP;
      return box;
    });
  }

  /**
   * The rule's own box, and then those of both sides.
   * @param {MapNode} root
   * @param {MapNode[]} leaning
   * @param {MapNode[]} changes
   * @param {typeof WIDE} sizes
   * @returns {Box[]}
   */
  function layOut(root, leaning, changes, sizes) {
    const sides = [column(leaning, 0, sizes), column(changes, sizes.width - sizes.side, sizes)];
    const heights = sides.map((side) => (side.length ? side.at(-1).y + side.at(-1).height - TOP : 0));
    const lines = wrapped(sizes.explains ? root.name : root.name.split(" ")[0], sizes.middleLetters, MOST_LINES + 1);
    const height = lines.length * LINE + 2 * PADDING;
    const middle = Math.min(half(Math.max(...heights, height)), LOWEST_MIDDLE);
    const own = { node: root, look: "root", x: half(sizes.width - sizes.middle), y: TOP + middle - half(height), width: sizes.middle, height, lines };
    const lowered = (side, number) => side.map((box) => ({ ...box, y: box.y + Math.max(0, middle - half(heights[number])) }));
    return [own, ...sides.flatMap(lowered)];
  }

  /**
   * An element of SVG. Strings among the children are text.
   * @param {string} tag
   * @param {Record<string, string | number>} attributes
   * @param {...any} children
   */
  function shape(tag, attributes, ...children) {
    const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
    for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
    made.append(...children.flat());
    return made;
  }

  /**
   * From the root to a box, by a trunk halfway between them.
   * @param {Box} root
   * @param {Box} box
   */
  function line(root, box) {
    const [start, end] = box.x ? [root.x + root.width, box.x] : [root.x, box.width];
    return shape("path", { class: box.look, d: `M${start} ${root.y + half(root.height)}H${half(start + end)}V${box.y + half(box.height)}H${end}` });
  }

  /** @param {Box} box */
  function drawn({ node, look, x, y, width, height, lines }) {
    const texts = lines.map((words, number) =>
      shape("text", { class: number && look !== "root" ? "why" : "name", x: x + PADDING + 1, y: y + (number + 1) * LINE + 1 }, words),
    );
    const group = shape("g", { class: look + (node.implied ? " implied" : "") }, shape("rect", { x, y, width, height, rx: 5 }), texts);
    if (!node.entry) return group;
    const label = [node.name, node.why].filter(Boolean).join(" — ");
    return shape("a", { href: node.entry.url, "data-rule": node.entry.id, "aria-label": label }, group);
  }

  /**
   * @param {Box[]} boxes
   * @param {typeof WIDE} sizes
   */
  function picture(boxes, sizes) {
    const [root, ...others] = boxes;
    const height = Math.max(...boxes.map((box) => box.y + box.height)) + GAP;
    return shape(
      "svg",
      { class: "rule-map", role: "group", "aria-label": `Map of ${root.node.name}`, width: sizes.width + 2, viewBox: `-1 0 ${sizes.width + 2} ${height}` },
      shape("text", { class: "heading", x: 0, y: LINE }, "It leans on"),
      shape("text", { class: "heading", x: sizes.width - sizes.side, y: LINE }, "What changes it"),
      others.map((box) => line(root, box)),
      boxes.map(drawn),
    );
  }

  /**
   * Narrow the lines that a wide font would push out of their boxes.
   * @param {HTMLElement} place
   */
  function squeeze(place) {
    const room = (text) => text.parentNode.firstChild.width.baseVal.value - 2 * PADDING;
    for (const text of [...place.querySelectorAll("g text")].filter((each) => each.getComputedTextLength() > room(each))) {
      text.setAttribute("textLength", room(text));
      text.setAttribute("lengthAdjust", "spacingAndGlyphs");
    }
  }

  /**
   * The rule, what it leans on, and what changes it. What it relies on stands highest.
   * @param {string} id
   * @returns {Promise<[MapNode, MapNode[], MapNode[]]>}
   */
  async function neighborhood(id) {
    const { byId } = await aslSite.catalog();
    const record = await aslSite.record(byId.get(id));
    const node = (link) => {
      const entry = byId.get(link.id);
      const number = (entry ? aslSite.number(entry) : link.id).replace(/^[^:]*:/, "");
      const whole = entry?.label ?? "";
      // A long label loses its context first.
      const label = number.length + 1 + whole.length > WIDE.sideLetters ? whole.split(" › ").at(-1) : whole;
      return { ...link, entry, name: `${number} ${label}`.trim(), why: aslSite.trees.reason(link) };
    };
    const changes = aslSite.trees.relatives(record, "changedBy");
    const leaning = aslSite.trees.relatives(record, "cites").filter((link) => !changes.some((each) => each.id === link.id));
    const rank = ({ relation }) => LEANING.indexOf(LEANING.includes(relation) ? relation : "see");
    return [node({ id }), leaning.sort((a, b) => rank(a) - rank(b)).map(node), changes.map(node)];
  }

  /**
   * The words under a map, with the way to the same rules as a list.
   * @param {HTMLDetailsElement} details
   */
  function legend(details) {
    const toList = element("button", { class: "as-list", type: "button" }, "Read it as a list");
    toList.onclick = () => {
      const tree = details.parentElement.querySelector("details[data-tree]");
      tree.open = true;
      tree.querySelector("summary").focus();
    };
    const words = "Filled: an exception that the rule names. Dashed: the book cites nothing there. ";
    return element("p", { class: "legend" }, words, "Reasons are model-written, unless they are in quotation marks. ", toList);
  }

  /**
   * Draw a map in its fold, and again when the fold's width calls for the other layout.
   * @param {HTMLDetailsElement} details
   */
  aslSite.drawMap = async (details) => {
    const nodes = await neighborhood(details.dataset.map);
    const place = element("div");
    details.replaceChildren(details.firstElementChild, place, legend(details));
    let shown = null;
    const draw = () => {
      const sizes = place.clientWidth < NARROWEST_WIDE ? NARROW : WIDE;
      if (!place.clientWidth || sizes === shown) return;
      shown = sizes;
      place.replaceChildren(picture(layOut(...nodes, sizes), sizes));
      squeeze(place);
    };
    draw();
    new ResizeObserver(() => requestAnimationFrame(draw)).observe(place);
  };
}
