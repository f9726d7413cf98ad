// Link the citations on somebody else's page. It changes nothing but text nodes.

const aslRef = (() => {
  const { root, options } = aslEmbedData;
  const SKIPPED =
    "a, button, code, kbd, math, noscript, option, pre, samp, script, style, svg, textarea, tt, " +
    'var, .no-asl-ref, [contenteditable]:not([contenteditable="false"])';
  /** @type {WeakSet<Node>} The pieces that were split off a text node, which need no second scan. */
  const scannedNodes = new WeakSet();
  /** @type {Promise<CitationScan> | undefined} */
  let loadingScanner;

  /** The function that finds citations, once its data is loaded. */
  function scanner() {
    loadingScanner ??= aslEmbedData
      .load("embed")
      .then((file) => aslScanner.create(/** @type {ScannerFile} */ (file)));
    return loadingScanner;
  }

  /**
   * The text nodes that hold a digit, and so may hold a citation.
   * @param {Node} top
   */
  function nodesToScan(top) {
    const walker = document.createTreeWalker(top, NodeFilter.SHOW_TEXT);
    const nodes = [top];
    while (walker.nextNode()) nodes.push(walker.currentNode);
    const texts = nodes.filter(
      (node) => node.nodeType === Node.TEXT_NODE && !scannedNodes.has(node),
    );
    return /** @type {Text[]} */ (texts).filter((node) => /\d/.test(node.data));
  }

  /**
   * @param {Text} node
   * @param {CitationScan} scan
   */
  function linkTextNode(node, scan) {
    if (!node.parentElement || node.parentElement.closest(SKIPPED)) return;
    // From the last to the first, so that splitting the node moves none that is still to come.
    for (const citation of scan(node.data, options.chapter).reverse()) {
      const { start, end, id, address, title = "" } = citation;
      if (!address || node.data[start - 1] === "!") continue;
      scannedNodes.add(node.splitText(end));
      const anchor = document.createElement("a");
      anchor.href = root + address;
      anchor.className = "asl-ref";
      anchor.title = title;
      anchor.dataset.id = id;
      anchor.dataset.page = address.split(".html")[0];
      anchor.append(node.splitText(start));
      node.after(anchor);
    }
  }

  /**
   * Link the citations within a node: the text "See A7.9" becomes `See <a href="…">A7.9</a>`.
   * @param {Node} [top]
   */
  async function link(top = document.body) {
    const nodes = nodesToScan(top);
    if (!nodes.length) return;
    const scan = await scanner();
    for (const node of nodes) linkTextNode(node, scan);
  }

  /** Link the page, and whatever is added to it later. */
  function start() {
    /** @param {Node} node */
    function linkQuietly(node) {
      link(node).catch(() => {});
    }
    aslEmbedCard.listen();
    const observer = new MutationObserver((changes) => {
      for (const change of changes) change.addedNodes.forEach(linkQuietly);
    });
    observer.observe(document.body, { childList: true, subtree: true });
    linkQuietly(document.body);
  }

  if (!("manual" in options)) {
    if (document.readyState === "loading") document.addEventListener("DOMContentLoaded", start);
    else start();
  }
  return { link, scanner };
})();

Object.assign(window, { aslRef });
