// Fill the folds under a rule when they are opened: its tree, its map, and the uses of its terms.
"use strict";

/** @typedef {"cites" | "changedBy" | "citedBy" | "subRules"} TreeRelation */

const aslTrees = (() => {
  /**
   * What Back restores of a tree.
   * @typedef {object} TreeState
   * @property {TreeRelation} relation
   * @property {string[]} open The unfolded nodes, each as in "cites>A7.2>A7.21".
   */

  const { element, find, loadScript } = aslSite;
  const { entryOf, loadRecord } = aslCatalog;
  /** @type {{relation: TreeRelation, name: string}[]} The chips above a tree. */
  const CHIPS = [
    { relation: "cites", name: "Cites" },
    { relation: "changedBy", name: "Changed by" },
    { relation: "citedBy", name: "Cited by" },
    { relation: "subRules", name: "Sub-rules" },
  ];
  const LEGEND = "Reasons are model-written, unless they are in quotation marks.";

  /**
   * The rules that a relation leads to from a record, each with its reason if it has one.
   * @param {EntryRecord} record
   * @param {TreeRelation} relation
   * @returns {RuleLink[]}
   */
  function relatives(record, relation) {
    if (relation === "changedBy") return record.changedBy ?? [];
    const reasons = { cites: record.links, citedBy: record.backlinks, subRules: [] }[relation];
    const byId = new Map(reasons?.map((link) => [link.id, link]));
    return record[relation].map((id) => byId.get(id) ?? { id });
  }

  /**
   * A link's reason. The words of the user's own source stand in quotation marks.
   * @param {RuleLink} link
   */
  function reasonOf({ why = "", source }) {
    return source ? `“${why}”` : why;
  }

  /**
   * An entry's number, as a link, and its label.
   * @param {CatalogEntry} entry
   */
  function linkedName(entry) {
    const number = aslCatalog.printedId(entry);
    if (!number) return [aslCatalog.link(entry, entry.label)];
    return [aslCatalog.link(entry, number), ` ${entry.label}`];
  }

  /**
   * The badges that say how many errata and rulings stand beside a rule.
   * @param {EntryRecord} record
   */
  function itemBadges({ errata, rulings }) {
    const badges = [];
    if (errata) {
      const noun = errata === 1 ? "erratum" : "errata";
      badges.push(" ", element("span", { class: "count errata" }, `${errata} ${noun}`));
    }
    if (rulings) badges.push(" ", element("span", { class: "count qa" }, `${rulings} Q&A`));
    return badges;
  }

  /**
   * The line under a node that says why it is there.
   * @param {RuleLink} link
   * @param {TreeRelation} relation
   */
  function reasonLine(link, relation) {
    if (!link.why) return null;
    let tag = "";
    if (link.relation === "exception") tag = "Exception";
    else if (link.relation === "changes" && relation !== "cites") tag = "Change";
    return element(
      "span",
      { class: "why" },
      tag && [element("b", { class: "tag" }, tag), " "],
      reasonOf(link),
      link.implied && element("small", { class: "implied" }, " implied"),
    );
  }

  /**
   * Put new content under the summary of a fold.
   * @param {HTMLDetailsElement} details
   * @param {...Node} content
   */
  function fillFold(details, ...content) {
    details.replaceChildren(find("summary", HTMLElement, details), ...content);
  }

  /** One tree on the page. It keeps its state in `data-state`, for Back and reload. */
  class Tree {
    /**
     * @param {HTMLDetailsElement} details
     * @param {Catalog} catalog
     * @param {string} id The rule at its root.
     * @param {EntryRecord} record That rule's record.
     */
    constructor(details, catalog, id, record) {
      this.details = details;
      this.catalog = catalog;
      this.id = id;
      this.record = record;
      this.branches = element("div");
      this.chips = CHIPS.map(({ relation, name }) => this.makeChip(relation, name));
      const firstUseful = CHIPS.find(({ relation }) => relatives(record, relation).length);
      /** @type {TreeState} */
      this.state = { relation: firstUseful?.relation ?? "cites", open: [] };
      if (details.dataset.state) this.state = JSON.parse(details.dataset.state);
    }

    /**
     * @param {TreeRelation} relation
     * @param {string} name
     * @returns {HTMLButtonElement}
     */
    makeChip(relation, name) {
      const count = element("i", {}, ` ${relatives(this.record, relation).length}`);
      const chip = element(
        "button",
        { class: "chip", type: "button", value: relation },
        name,
        count,
      );
      chip.onclick = () => this.show({ relation, open: [] });
      return chip;
    }

    /** @param {TreeState} state */
    async show(state) {
      this.state = state;
      this.saveState();
      for (const chip of this.chips) {
        chip.setAttribute("aria-pressed", String(chip.value === state.relation));
      }
      const parts = [await this.branch([this.id], state.relation)];
      if (state.relation !== "subRules" && this.record.subRules.length) {
        parts.push(element("p", { class: "own" }, "Its sub-rules"));
        parts.push(await this.branch([this.id], "subRules"));
      }
      // The reader may have chosen another chip meanwhile.
      if (this.state === state) this.branches.replaceChildren(...parts);
    }

    saveState() {
      this.details.dataset.state = JSON.stringify(this.state);
    }

    /**
     * The list of a rule's relatives.
     * @param {string[]} path The ids from the root down to that rule.
     * @param {TreeRelation} relation
     * @returns {Promise<HTMLElement>}
     */
    async branch(path, relation) {
      try {
        const links = relatives(await loadRecord(entryOf(this.catalog, path.at(-1))), relation);
        if (!links.length) return element("p", {}, "None.");
        const nodes = await Promise.all(links.map((link) => this.node(link, path, relation)));
        return element("ul", { class: relation }, nodes);
      } catch (error) {
        return element("p", {}, /** @type {Error} */ (error).message);
      }
    }

    /**
     * One rule of a branch. One that is on the path already does not unfold again.
     * @param {RuleLink} link
     * @param {string[]} path
     * @param {TreeRelation} relation
     */
    async node(link, path, relation) {
      const reason = reasonLine(link, relation);
      const entry = this.catalog.byId.get(link.id);
      if (!entry) return element("li", {}, `${link.id} is not in this library`, reason);
      const record = await loadRecord(entry);
      const isAbove = path.includes(link.id);
      const size = isAbove ? 0 : relatives(record, relation).length;
      const note = (isAbove || size > 0) && element("i", {}, isAbove ? " (above)" : ` (${size})`);
      const item = element("li", {}, linkedName(entry), note, itemBadges(record), reason);
      if (size) await this.makeUnfoldable(item, [...path, link.id], relation);
      return item;
    }

    /**
     * Give a node the button that unfolds it.
     * @param {HTMLElement} item
     * @param {string[]} path
     * @param {TreeRelation} relation
     */
    async makeUnfoldable(item, path, relation) {
      const key = [relation, ...path.slice(1)].join(">");
      const label = `Unfold ${path.at(-1)}`;
      const button = element("button", { class: "unfold", type: "button", "aria-label": label });
      const below = element("div");
      /** @param {boolean} open */
      const setOpen = async (open) => {
        button.setAttribute("aria-expanded", String(open));
        below.hidden = !open;
        if (open && !below.querySelector("ul")) {
          below.replaceChildren(await this.branch(path, relation));
        }
      };
      button.onclick = () => {
        const open = Boolean(below.hidden);
        this.state.open = this.state.open.filter((openKey) => openKey !== key);
        if (open) this.state.open.push(key);
        this.saveState();
        setOpen(open);
      };
      item.prepend(button);
      item.append(below);
      await setOpen(this.state.open.includes(key));
    }
  }

  /**
   * Put the chips and the tree's first level in place of the plain list.
   * @param {HTMLDetailsElement} details
   */
  async function fillTree(details) {
    const catalog = await aslCatalog.load();
    const entry = entryOf(catalog, details.dataset.tree);
    const tree = new Tree(details, catalog, entry.id, await loadRecord(entry));
    await tree.show(tree.state);
    const chips = element("p", { class: "chips" }, tree.chips);
    fillFold(details, chips, tree.branches, element("p", { class: "legend" }, LEGEND));
  }

  /**
   * List the rules that use a term.
   * @param {HTMLDetailsElement} details
   */
  async function fillUses(details) {
    const catalog = await aslCatalog.load();
    const { terms } = await loadRecord(entryOf(catalog, details.dataset.defines));
    const ids = terms?.find(({ term }) => term === details.dataset.term)?.usedIn ?? [];
    const items = ids.map((id) => element("li", {}, linkedName(entryOf(catalog, id))));
    fillFold(details, element("ul", {}, items));
  }

  /**
   * @param {HTMLDetailsElement} details
   * @returns {Promise<void>}
   */
  async function fillMap(details) {
    const scripts = ["static/trees/map-layout.js", "static/trees/map.js"];
    await Promise.all(scripts.map((path) => loadScript(path)));
    await aslRuleMap.draw(details);
  }

  const FILLERS = [
    { selector: "[data-tree]", fill: fillTree },
    { selector: "[data-term]", fill: fillUses },
    { selector: "[data-map]", fill: fillMap },
  ];
  /** @type {WeakSet<HTMLDetailsElement>} */
  const filledFolds = new WeakSet();

  /**
   * Fill a fold when it is first opened. If that fails, it is tried at the next opening.
   * @param {Event} event
   */
  function onToggle({ target: details }) {
    if (!(details instanceof HTMLDetailsElement) || !details.open) return;
    const filler = FILLERS.find(({ selector }) => details.matches(selector));
    if (!filler || filledFolds.has(details)) return;
    filledFolds.add(details);
    filler.fill(details).catch((error) => {
      filledFolds.delete(details);
      details.querySelector(".failed")?.remove();
      details.append(element("p", { class: "failed" }, error.message));
    });
  }

  /**
   * A rule's tree, folded, to stand anywhere. It is filled when it is opened.
   * @param {string} id
   */
  function foldedTree(id) {
    const summary = element("summary", {}, "Rule tree");
    return element("details", { class: "tree", "data-tree": id }, summary);
  }

  document.addEventListener("toggle", onToggle, { capture: true });
  return { LEGEND, relatives, reasonOf, fillFold, foldedTree };
})();
