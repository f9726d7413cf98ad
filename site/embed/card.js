// The preview of a citation on somebody else's page. It brings its own styles, and inherits none.

const aslEmbedCard = (() => {
  const LONGEST_TEXT = 600;
  const CARD_STYLE =
    "all:initial;position:fixed;z-index:99999;box-sizing:border-box;padding:10px 14px;" +
    "border:1px solid #bbb;border-radius:8px;background:#fffefb;color:#222;" +
    "box-shadow:0 6px 24px #0004;font:14px/1.45 system-ui,sans-serif;white-space:pre-line";
  const card = document.createElement("div");
  /** @type {HTMLElement | null} The link whose preview is shown, or is being loaded. */
  let currentLink = null;
  let isTouching = false;

  function hide() {
    currentLink = null;
    card.remove();
  }

  /**
   * @param {Partial<EntryRecord>} record
   * @returns {string}
   */
  function textOf({ blocks = [] }) {
    /** @param {TextRun} run */
    const wordsOf = (run) => (typeof run === "string" ? run : run[0]);
    const paragraphs = blocks.filter((block) => Array.isArray(block));
    const text = paragraphs.map((runs) => runs.map(wordsOf).join("")).join("\n\n");
    return text.length > LONGEST_TEXT ? `${text.slice(0, LONGEST_TEXT)} …` : text;
  }

  /**
   * @param {string} heading
   * @param {Partial<EntryRecord>} record
   */
  function fill(heading, record) {
    const title = document.createElement("b");
    title.textContent = `${heading}\n`;
    const text = textOf(record);
    const origin = document.createElement("small");
    origin.style.cssText = "display:block;margin-top:6px;color:#666";
    if (!text) origin.textContent = "No summary.";
    else if (record.source) origin.textContent = `From ${record.source}`;
    else origin.textContent = "Model-written summary; the rulebook decides.";
    card.replaceChildren(title, text, origin);
  }

  /**
   * Put the card above or under a link, whichever has more room.
   * @param {HTMLElement} link
   */
  function place(link) {
    const box = link.getBoundingClientRect();
    const width = Math.min(420, document.documentElement.clientWidth - 16);
    const { style } = card;
    style.cssText = CARD_STYLE;
    style.width = `${width}px`;
    style.left = `${Math.max(8, Math.min(box.left, innerWidth - width - 24))}px`;
    if (box.top > innerHeight / 2) style.bottom = `${innerHeight - box.top + 6}px`;
    else style.top = `${box.bottom + 6}px`;
    // A tap on the card closes it, and must not reach a link underneath.
    style.pointerEvents = isTouching ? "auto" : "none";
    document.documentElement.append(card);
  }

  /** @param {HTMLElement} link */
  async function show(link) {
    currentLink = link;
    const { id = "", page } = link.dataset;
    const records = await aslEmbedData.load(`texts/${page}`).catch(() => []);
    if (currentLink !== link) return;
    fill(`${id} ${link.title}`, new Map(/** @type {RecordsFile} */ (records)).get(id) ?? {});
    place(link);
  }

  /**
   * @param {Event} event
   * @returns {HTMLElement | null}
   */
  function linkOf({ target }) {
    return target instanceof Element ? target.closest("a.asl-ref") : null;
  }

  /** @param {Event} event */
  function onHoverOrFocus(event) {
    if (isTouching) return;
    const link = linkOf(event);
    if (link) show(link);
    else hide();
  }

  /** Preview our links from now on. */
  function listen() {
    addEventListener("pointerover", (event) => {
      isTouching = event.pointerType !== "mouse";
      onHoverOrFocus(event);
    });
    addEventListener("focusin", onHoverOrFocus);
    addEventListener("keydown", (event) => {
      isTouching = false;
      if (event.key === "Escape") hide();
    });
    addEventListener("wheel", hide, { passive: true });
    addEventListener("touchmove", hide, { passive: true });
    // A first tap previews, and a second follows the link.
    addEventListener("click", (event) => {
      const link = linkOf(event);
      if (!isTouching || !link || link === currentLink) return hide();
      event.preventDefault();
      show(link);
    });
  }

  card.className = "no-asl-ref";
  card.role = "tooltip";
  card.onclick = hide;
  return { listen };
})();
