// Unfold a rule's tree in place, each node with its reason; and its map, and the uses of its terms.
"use strict";
{
  const { element } = aslSite;

  /**
   * One end of a link between two rules, as publish/records.py writes it.
   * @typedef {object} Link
   * @property {string} id The rule at the other end.
   * @property {string} [relation] exception, changes, uses or see.
   * @property {string} [why]
   * @property {boolean} [implied] The book prints no citation there.
   * @property {string} [source] The user's source that gave the reason; else it is model-written.
   */

  /** @typedef {{relation: string, open: string[]}} TreeState What Back restores of a tree. */

  const RELATIONS = { cites: "Cites", changedBy: "Changed by", citedBy: "Cited by", subRules: "Sub-rules" };

  /**
   * The rules that a relation leads to from a record, each with its link if it has one.
   * @param {any} record
   * @param {string} relation A key of RELATIONS.
   * @returns {Link[]}
   */
  function relatives(record, relation) {
    if (relation === "changedBy") return record.changedBy ?? [];
    const links = { cites: record.links, citedBy: record.backlinks }[relation] ?? [];
    const byId = new Map(links.map((link) => [link.id, link]));
    return record[relation].map((id) => byId.get(id) ?? { id });
  }

  /**
   * A link's reason. The words of the user's own source stand in quotation marks.
   * @param {Link} link
   */
  const reason = ({ why = "", source }) => (source ? `“${why}”` : why);

  /**
   * An entry's number, as a link, and its label.
   * @param {any} entry An entry of the catalog.
   */
  function name(entry) {
    const number = aslSite.number(entry);
    return number ? [aslSite.link(entry, number), ` ${entry.label}`] : [aslSite.link(entry, entry.label)];
  }

  /**
   * How many errata and rulings stand beside a rule.
   * @param {{errata?: number, rulings?: number}} record
   */
  function counts({ errata, rulings }) {
    const badge = (kind, words) => [" ", element("span", { class: `count ${kind}` }, words)];
    return [
      ...(errata ? badge("errata", `${errata} ${errata === 1 ? "erratum" : "errata"}`) : []),
      ...(rulings ? badge("qa", `${rulings} Q&A`) : []),
    ];
  }

  /**
   * The line under a node that says why it is there.
   * @param {Link} link
   * @param {string} relation
   */
  function why(link, relation) {
    if (!link.why) return null;
    const changes = link.relation === "changes" && relation !== "cites";
    const tag = link.relation === "exception" ? "Exception" : changes ? "Change" : "";
    const implied = link.implied && element("small", { class: "implied" }, " implied");
    return element("span", { class: "why" }, tag && [element("b", { class: "tag" }, tag), " "], reason(link), implied);
  }

  /** One tree on the page. It keeps its state in `data-state`, for Back and reload. */
  class Tree {
    /** @param {HTMLDetailsElement} details */
    constructor(details) {
      this.details = details;
      this.id = details.dataset.tree;
      this.place = element("div");
      /** @type {TreeState} */
      this.state = { relation: "", open: [] };
    }

    /** Put the chips and the first level in place of the plain list. */
    async start() {
      this.byId = (await aslSite.catalog()).byId;
      this.record = await aslSite.record(this.byId.get(this.id));
      const sizes = Object.keys(RELATIONS).map((each) => [each, relatives(this.record, each).length]);
      this.chips = sizes.map(([value, size]) => {
        const chip = element("button", { class: "chip", type: "button", value }, RELATIONS[value], element("i", {}, ` ${size}`));
        chip.onclick = () => this.show({ relation: value, open: [] });
        return chip;
      });
      const saved = JSON.parse(this.details.dataset.state || "null");
      await this.show(saved ?? { relation: sizes.find(([, size]) => size)?.[0] ?? "cites", open: [] });
      const legend = element("p", { class: "legend" }, "Reasons are model-written, unless they are in quotation marks.");
      this.details.replaceChildren(this.details.firstElementChild, element("p", { class: "chips" }, this.chips), this.place, legend);
    }

    /** @param {TreeState} state */
    async show(state) {
      this.state = state;
      this.save();
      for (const chip of this.chips) chip.setAttribute("aria-pressed", chip.value === state.relation);
      const parts = [this.branch([this.id], state.relation)];
      if (state.relation !== "subRules" && this.record.subRules.length) {
        parts.push(element("p", { class: "own" }, "Its sub-rules"), this.branch([this.id], "subRules"));
      }
      const ready = await Promise.all(parts);
      if (this.state === state) this.place.replaceChildren(...ready);
    }

    save() {
      this.details.dataset.state = JSON.stringify(this.state);
    }

    /**
     * The relatives of the last id of a path.
     * @param {string[]} path
     * @param {string} relation
     */
    async branch(path, relation) {
      try {
        const links = relatives(await aslSite.record(this.byId.get(path.at(-1))), relation);
        const nodes = await Promise.all(links.map((link) => this.node(link, path, relation)));
        return nodes.length ? element("ul", { class: relation }, nodes) : element("p", {}, "None.");
      } catch (error) {
        return element("p", {}, error.message);
      }
    }

    /**
     * A rule that is on the path already does not unfold again.
     * @param {Link} link
     * @param {string[]} path
     * @param {string} relation
     */
    async node(link, path, relation) {
      const entry = this.byId.get(link.id);
      if (!entry) return element("li", {}, `${link.id} is not in this library`, why(link, relation));
      const record = await aslSite.record(entry);
      const above = path.includes(link.id);
      const size = above ? 0 : relatives(record, relation).length;
      const more = (above || size > 0) && element("i", {}, above ? " (above)" : ` (${size})`);
      const item = element("li", {}, name(entry), more, counts(record), why(link, relation));
      if (size) await this.addFold(item, [...path, link.id], relation);
      return item;
    }

    /**
     * Give a node the button that unfolds it.
     * @param {HTMLElement} item
     * @param {string[]} path
     * @param {string} relation
     */
    async addFold(item, path, relation) {
      const key = [relation, ...path.slice(1)].join(">");
      const button = element("button", { class: "unfold", type: "button", "aria-label": `Unfold ${path.at(-1)}` });
      const below = element("div");
      const set = async (open) => {
        button.setAttribute("aria-expanded", open);
        below.hidden = !open;
        if (open && !below.querySelector("ul")) below.replaceChildren(await this.branch(path, relation));
      };
      button.onclick = () => {
        const open = below.hidden;
        this.state.open = [...this.state.open.filter((each) => each !== key), ...(open ? [key] : [])];
        this.save();
        set(open);
      };
      item.prepend(button);
      item.append(below);
      await set(this.state.open.includes(key));
    }
  }

  /**
   * List the rules that use a term.
   * @param {HTMLDetailsElement} details
   */
  async function listUses(details) {
    const { byId } = await aslSite.catalog();
    const { terms } = await aslSite.record(byId.get(details.dataset.defines));
    const { usedIn } = terms.find((each) => each.term === details.dataset.term);
    const items = usedIn.map((id) => element("li", {}, name(byId.get(id))));
    details.replaceChildren(details.firstElementChild, element("ul", {}, items));
  }

  const FILLERS = {
    "details[data-tree]": (details) => new Tree(details).start(),
    "details[data-term]": listUses,
    "details[data-map]": (details) => aslSite.script("static/trees/map.js").then(() => aslSite.drawMap(details)),
  };
  const filled = new WeakSet();

  document.addEventListener(
    "toggle",
    ({ target }) => {
      const fill = Object.entries(FILLERS).find(([selector]) => target.matches(selector))?.[1];
      if (!fill || !target.open || filled.has(target)) return;
      filled.add(target);
      fill(target).catch((error) => {
        filled.delete(target);
        target.querySelector(".failed")?.remove();
        target.append(element("p", { class: "failed" }, error.message));
      });
    },
    true,
  );

  /**
   * A rule's tree, folded, to stand anywhere. It loads when it is opened.
   * @param {string} id
   * @returns {HTMLElement}
   */
  aslSite.foldedTree = (id) => element("details", { class: "tree", "data-tree": id }, element("summary", {}, "Rule tree"));

  /**
   * The runs of a record's paragraph or point, with each citation as a link that previews.
   * @param {(string | [string, string])[]} runs Strings, and pairs of a citation and its id.
   * @returns {(string | HTMLElement)[]}
   */
  aslSite.linkedRuns = (runs) =>
    runs.map((run) => {
      if (typeof run === "string") return run;
      const [text, id] = run;
      // The home page leads to any id. The catalog then gives the direct address.
      const link = aslSite.link({ id, url: `${aslSite.root}index.html#${id}` }, text);
      aslSite.catalog().then(({ byId }) => byId.has(id) && link.setAttribute("href", byId.get(id).url), () => {});
      return link;
    });

  /**
   * Whether a key point is an exception to its rule.
   * @param {string} point
   */
  aslSite.isException = (point) => point.startsWith("Except:");

  /**
   * What a preview shows under a record's text: a doubt of the import, or else the key points.
   * @param {any} record
   * @returns {HTMLElement[]}
   */
  aslSite.underText = ({ doubt, source, points = [] }) => {
    if (doubt) return [element("p", { class: "notice" }, doubt)];
    if (source || !points.length) return [];
    const look = ([first]) => (typeof first === "string" && aslSite.isException(first) ? "except" : null);
    const items = points.map((runs) => element("li", { class: look(runs) }, aslSite.linkedRuns(runs)));
    return [element("ul", { class: "point-list", "aria-label": "Key points" }, items)];
  };

  aslSite.trees = { relatives, reason };
}
