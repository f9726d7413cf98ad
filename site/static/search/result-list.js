// Show a search's rows and hits. Each hit's passages follow when its text has been loaded.
"use strict";

/**
 * What the reader has unfolded, to come back to. It is kept in the browser's history.
 * @typedef {object} ResultListState
 * @property {number} count How many hits were listed.
 * @property {[id: string, treeState: string | undefined][]} trees The hits whose trees were open.
 */

/** The results of one search box. */
class AslResultList {
  /** So many hits fill a phone's screen. */
  static FIRST_HITS = 5;
  static HITS_PER_CLICK = 20;
  /** Typing has stopped when no key came for so long. */
  static TYPING_PAUSE_MS = 300;
  static CHAPTER_FILTER = /(?<!NOT)(?:^|\s+)chapter: ?[a-z](?:,[a-z])*(?!\w)/gi;

  /**
   * @param {AslSearcher} searcher
   * @param {(query: string) => void} searchFor It puts another query into the box.
   */
  constructor(searcher, searchFor) {
    const { element } = aslSite;
    this.searcher = searcher;
    this.searchFor = searchFor;
    this.index = searcher.index;
    /** @type {SearchResult | null} What is shown. Work on any other result is given up. */
    this.result = null;
    /** @type {ResultListState | undefined} */
    this.stateToRestore = undefined;
    /** @type {WeakMap<Element, string[]>} The ids of the rulings that match each hit. */
    this.rulingsOfItems = new WeakMap();
    this.chips = element("p", { class: "chips" });
    this.notice = element("p", { class: "notice", hidden: "" });
    this.rows = element("div");
    this.list = element("ol", { class: "hits" });
    this.moreButton = element(
      "button",
      { class: "button", type: "button", hidden: "" },
      "More hits",
    );
    this.moreButton.onclick = () => this.showMoreHits();
    this.elements = [this.chips, this.notice, this.rows, this.list, this.moreButton];
  }

  /**
   * The line above the hits, such as "12 hits for “berserk”".
   * @param {SearchResult} result
   */
  static summary({ hits, correction }) {
    const count = hits.documents.length;
    if (!count) return "Nothing was found. Try fewer or other words.";
    const counted = count === 1 ? "1 hit" : `${count} hits`;
    return correction ? `${counted} for “${correction}”` : counted;
  }

  /**
   * Let the browser handle keys and paint.
   * @param {number} milliseconds
   */
  static pause(milliseconds = 0) {
    return new Promise((resolve) => setTimeout(resolve, milliseconds));
  }

  /**
   * Give an element a child for each key. Those that it has stay, which saves their layout.
   * @param {HTMLElement} parent
   * @param {string[]} keys
   * @param {(key: string, place: number) => HTMLElement} makeChild
   */
  static updateChildren(parent, keys, makeChild) {
    /** @type {Map<string, Element>} */
    const keptChildren = new Map();
    for (const child of [...parent.children]) {
      const key = child.getAttribute("data-key") ?? "";
      if (keys.includes(key)) keptChildren.set(key, child);
      else child.remove();
    }
    keys.forEach((key, place) => {
      const child = keptChildren.get(key) ?? makeChild(key, place);
      if (!keptChildren.has(key)) child.setAttribute("data-key", key);
      if (parent.children[place] !== child)
        parent.insertBefore(child, parent.children[place] ?? null);
    });
  }

  /** @returns {ResultListState} */
  state() {
    const openTrees = aslSite.findAll(":scope > li > details[open]", HTMLDetailsElement, this.list);
    return {
      count: this.list.children.length,
      trees: openTrees.map((tree) => [tree.parentElement?.dataset.key ?? "", tree.dataset.state]),
    };
  }

  /**
   * @param {SearchResult} result
   * @param {ResultListState} [stateToRestore] It shows the result as it was left.
   */
  async show(result, stateToRestore) {
    const { FIRST_HITS, TYPING_PAUSE_MS } = AslResultList;
    this.result = result;
    this.stateToRestore = stateToRestore;
    this.showNotice(result);
    this.showRows(result.rows);
    await this.showHits(result, Math.max(stateToRestore?.count ?? 0, FIRST_HITS), 0);
    // The rest is off a phone's screen, and waits until the typing stops.
    if (!stateToRestore) await AslResultList.pause(TYPING_PAUSE_MS);
    if (this.result !== result) return;
    const listed = this.list.children.length;
    this.showHits(result, Math.max(listed, result.hits.defaultLimit()), listed);
    await this.showChapterChips(result);
  }

  showMoreHits() {
    const listed = this.list.children.length;
    if (this.result) this.showHits(this.result, listed + AslResultList.HITS_PER_CLICK, listed);
  }

  /** @param {SearchResult} result */
  showNotice({ suggestions, loosened }) {
    /** @type {Child[]} */
    const parts = [];
    if (suggestions.length)
      parts.push("Did you mean ", ...aslHitViews.idLinks(suggestions, " or "), "? ");
    if (loosened)
      parts.push("Nothing meets the query’s quotes, AND or NOT. These hits only have its words.");
    if (parts.length || !this.notice.hidden)
      this.notice.replaceChildren(...aslSite.childNodes(parts));
    this.notice.hidden = !parts.length;
  }

  /** @param {RowHit[]} rows */
  showRows(rows) {
    const keys = rows.map(({ table, cells, columns }, place) =>
      [place, table.document, cells, columns].join(),
    );
    AslResultList.updateChildren(this.rows, keys, (_, place) =>
      aslHitViews.rowCard(rows[place], this.index.catalog),
    );
  }

  /**
   * A button for each chapter that would have hits. Those of the query's filter are pressed.
   * @param {SearchResult} result
   */
  async showChapterChips(result) {
    const chosen = result.query.filters
      .filter(({ name, negated }) => name === "chapter" && !negated)
      .flatMap(({ values }) => values.map((value) => value.toUpperCase()));
    const unfiltered = chosen.length
      ? await this.searcher.search(this.queryForChapter(""))
      : result;
    if (this.result !== result) return;
    const chapters = new Set(chosen);
    for (const document of unfiltered.hits.documents)
      chapters.add(this.index.entries[document].chapter ?? "");
    const keys = ["", ...[...chapters].filter((chapter) => /^[A-Z]$/.test(chapter)).sort()];
    AslResultList.updateChildren(this.chips, keys, (letter) => this.chapterChip(letter));
    keys.forEach((letter, place) => {
      const isPressed = letter ? chosen.includes(letter) : !chosen.length;
      this.chips.children[place].setAttribute("aria-pressed", String(isPressed));
    });
  }

  /** @param {string} letter It is "" for all chapters. */
  chapterChip(letter) {
    const label = letter ? `Chapter ${letter}` : "All chapters";
    const attributes = { class: `chip chapter-${letter}`, type: "button", "aria-label": label };
    const chip = aslSite.element("button", attributes, letter || "All");
    chip.onclick = () => this.searchFor(this.queryForChapter(letter));
    return chip;
  }

  /**
   * The query that is shown, with another chapter's filter.
   * @param {string} letter It is "" for all chapters.
   */
  queryForChapter(letter) {
    const unfiltered = (this.result?.typed ?? "").replace(AslResultList.CHAPTER_FILTER, "").trim();
    return letter ? `${unfiltered} chapter:${letter}` : unfiltered;
  }

  /**
   * List so many hits, and give those from `start` on their details.
   * @param {SearchResult} result
   * @param {number} count
   * @param {number} start
   */
  async showHits(result, count, start) {
    const { list } = this;
    const documents = result.hits.best(count);
    const entries = documents.map((document) => this.index.entries[document]);
    const ids = entries.map((entry) => entry.id);
    AslResultList.updateChildren(list, ids, (_, place) => aslHitViews.hitItem(entries[place]));
    this.moreButton.hidden = count >= result.hits.documents.length;
    list.setAttribute("aria-busy", "true");
    // The titles are painted first, and a further key cancels the rest.
    await new Promise(requestAnimationFrame);
    await AslResultList.pause();
    if (this.result !== result) return;
    await Promise.allSettled(entries.slice(start).map((entry) => aslCatalog.loadRecord(entry)));
    const describer = new AslHitDescriber(result.hits, result.query.isQuestion);
    for (let place = start; place < documents.length && this.result === result; place++) {
      // A hit whose text cannot be loaded keeps its bare heading.
      const details = await describer.describe(documents[place], place).catch(() => null);
      if (details && this.result === result) this.fillItem(place, details, describer.highlighter);
      if (place > start && place % AslResultList.FIRST_HITS === 0) await AslResultList.pause();
    }
    if (this.result === result) list.removeAttribute("aria-busy");
  }

  /**
   * Put a hit's details under its heading.
   * @param {number} place
   * @param {HitDetails} details
   * @param {AslHighlighter} highlighter
   */
  fillItem(place, details, highlighter) {
    const item = this.list.children[place];
    const earlierItems = [...this.list.children].slice(0, place);
    // A ruling is shown once, where it first comes up.
    const shownIds = earlierItems.flatMap((earlier) => this.rulingsOfItems.get(earlier) ?? []);
    const rulings = details.rulings.filter(
      ({ entry }) => entry === details.entry || !shownIds.includes(entry.id),
    );
    const rulingIds = details.rulings.map(({ entry }) => entry.id);
    this.rulingsOfItems.set(item, rulingIds);
    const oldView = aslSite.find(":scope > .found", HTMLElement, item);
    const newView = aslHitViews.detailsView({ ...details, rulings }, highlighter);
    if (!oldView.isEqualNode(newView)) oldView.replaceWith(newView);
    if (!item.querySelector(":scope > details")) this.addTree(item, details);
  }

  /**
   * Add a rule's folded tree, if it has relatives. It is open if it was left so.
   * @param {Element} item
   * @param {HitDetails} details
   */
  addTree(item, { entry, record }) {
    const hasRelatives = record.cites.length || record.citedBy.length || record.subRules.length;
    if (!hasRelatives || this.index.isItem[this.index.documentOf(entry.id)]) return;
    const tree = item.appendChild(aslTrees.foldedTree(entry.id));
    const treeStates = new Map(this.stateToRestore?.trees);
    const treeState = treeStates.get(entry.id);
    if (treeState) tree.dataset.state = treeState;
    tree.open = treeStates.has(entry.id);
  }
}
