// Draw the map of a rule's neighborhood: what it leans on, and across from that what changes it.
"use strict";

const aslRuleMap = (() => {
  const { element, find, findAll } = aslSite;
  const { WIDE, NARROW, LINE_HEIGHT, PADDING, GAP, half } = aslMapLayout;
  // What a rule leans on stands in this order, from the top. Any other relation counts as the last.
  const RELATION_ORDER = ["uses", "changes", "see"];
  // Below this width, in pixels, the wide map's letters would be too small.
  const LEAST_WIDE_WIDTH = 560;

  /**
   * An element of SVG. Strings among the children are text.
   * @param {keyof SVGElementTagNameMap} tag
   * @param {Record<string, string | number>} attributes
   * @param {...(SVGElement | string)} children
   * @returns {SVGElement}
   */
  function svgElement(tag, attributes, ...children) {
    const shape = document.createElementNS("http://www.w3.org/2000/svg", tag);
    for (const [name, value] of Object.entries(attributes)) shape.setAttribute(name, String(value));
    shape.append(...children);
    return shape;
  }

  /**
   * The line from the root to a box, by way of a trunk halfway between them.
   * @param {MapBox} root
   * @param {MapBox} box
   */
  function connector(root, box) {
    const isAtRight = box.x > 0;
    const startX = isAtRight ? root.x + root.width : root.x;
    const endX = isAtRight ? box.x : box.width;
    const startY = root.y + half(root.height);
    const endY = box.y + half(box.height);
    const path = `M${startX} ${startY}H${half(startX + endX)}V${endY}H${endX}`;
    return svgElement("path", { class: box.look, d: path });
  }

  /** @param {MapBox} box */
  function drawBox({ node, look, x, y, width, height, lines }) {
    const texts = lines.map((words, number) => {
      const role = number > 0 && look !== "root" ? "why" : "name";
      const baseline = y + (number + 1) * LINE_HEIGHT + 1;
      return svgElement("text", { class: role, x: x + PADDING + 1, y: baseline }, words);
    });
    const frame = svgElement("rect", { x, y, width, height, rx: 5 });
    const classes = node.implied ? `${look} implied` : look;
    const group = svgElement("g", { class: classes }, frame, ...texts);
    if (!node.entry) return group;
    const label = node.why ? `${node.name} — ${node.why}` : node.name;
    const attributes = { href: node.entry.url, "data-rule": node.entry.id, "aria-label": label };
    return svgElement("a", attributes, group);
  }

  /**
   * @param {MapBox[]} boxes The root's is first.
   * @param {MapSizes} sizes
   */
  function drawPicture(boxes, sizes) {
    const [root, ...others] = boxes;
    const height = Math.max(...boxes.map((box) => box.y + box.height)) + GAP;
    // A pixel at each side leaves room for the frames.
    const width = sizes.width + 2;
    const rightX = sizes.width - sizes.sideWidth;
    const attributes = {
      class: "rule-map",
      role: "group",
      "aria-label": `Map of ${root.node.name}`,
      width,
      viewBox: `-1 0 ${width} ${height}`,
    };
    return svgElement(
      "svg",
      attributes,
      svgElement("text", { class: "heading", x: 0, y: LINE_HEIGHT }, "It leans on"),
      svgElement("text", { class: "heading", x: rightX, y: LINE_HEIGHT }, "What changes it"),
      ...others.map((box) => connector(root, box)),
      ...boxes.map(drawBox),
    );
  }

  /**
   * Narrow the lines that a wide font would push out of their boxes.
   * @param {HTMLElement} container
   */
  function fitLines(container) {
    // All are measured before any is changed, so that the page is laid out only once.
    const tooLong = findAll("g", SVGGElement, container).flatMap((group) => {
      const room = find("rect", SVGRectElement, group).width.baseVal.value - 2 * PADDING;
      const lines = findAll("text", SVGTextElement, group).map((line) => ({ line, room }));
      return lines.filter(({ line }) => line.getComputedTextLength() > room);
    });
    for (const { line, room } of tooLong) {
      line.setAttribute("textLength", String(room));
      line.setAttribute("lengthAdjust", "spacingAndGlyphs");
    }
  }

  /**
   * @param {RuleLink} link
   * @param {Catalog} catalog
   * @returns {MapNode}
   */
  function nodeOf(link, catalog) {
    const entry = catalog.byId.get(link.id);
    const number = (entry ? aslCatalog.printedId(entry) : link.id).replace(/^[^:]*:/, "");
    let label = entry?.label ?? "";
    // A long label, such as "Rout › Low Crawl", loses its context first.
    if (`${number} ${label}`.length > WIDE.sideLetters) label = label.split(" › ").at(-1) ?? "";
    return { ...link, entry, name: `${number} ${label}`.trim(), why: aslTrees.reasonOf(link) };
  }

  /** @param {RuleLink} link */
  function rankOf({ relation = "" }) {
    const rank = RELATION_ORDER.indexOf(relation);
    return rank < 0 ? RELATION_ORDER.length - 1 : rank;
  }

  /**
   * @param {string | undefined} id
   * @returns {Promise<MapNodes>}
   */
  async function loadNodes(id) {
    const catalog = await aslCatalog.load();
    const entry = aslCatalog.entryOf(catalog, id);
    const record = await aslCatalog.loadRecord(entry);
    const changedBy = aslTrees.relatives(record, "changedBy");
    const changers = new Set(changedBy.map((link) => link.id));
    const leansOn = aslTrees.relatives(record, "cites").filter((link) => !changers.has(link.id));
    leansOn.sort((first, second) => rankOf(first) - rankOf(second));
    return {
      root: nodeOf({ id: entry.id }, catalog),
      leansOn: leansOn.map((link) => nodeOf(link, catalog)),
      changedBy: changedBy.map((link) => nodeOf(link, catalog)),
    };
  }

  /**
   * The words under a map, with the way to the same rules as a list.
   * @param {HTMLDetailsElement} details
   */
  function legend(details) {
    const button = element("button", { class: "as-list", type: "button" }, "Read it as a list");
    button.onclick = () => {
      const tree = find("details[data-tree]", HTMLDetailsElement, details.parentElement ?? details);
      tree.open = true;
      find("summary", HTMLElement, tree).focus();
    };
    const key = "Filled: an exception that the rule names. Dashed: the book cites nothing there.";
    return element("p", { class: "legend" }, `${key} ${aslTrees.LEGEND} `, button);
  }

  /**
   * Draw a map in its fold, and again when the fold's width calls for the other layout.
   * @param {HTMLDetailsElement} details
   * @returns {Promise<void>}
   */
  async function draw(details) {
    const nodes = await loadNodes(details.dataset.map);
    const container = element("div");
    aslTrees.fillFold(details, container, legend(details));
    /** @type {MapSizes | null} */
    let drawnSizes = null;
    function drawToFit() {
      const sizes = container.clientWidth < LEAST_WIDE_WIDTH ? NARROW : WIDE;
      if (!container.clientWidth || sizes === drawnSizes) return;
      drawnSizes = sizes;
      container.replaceChildren(drawPicture(aslMapLayout.layOut(nodes, sizes), sizes));
      fitLines(container);
    }
    drawToFit();
    new ResizeObserver(() => requestAnimationFrame(drawToFit)).observe(container);
  }

  return { draw };
})();
