// Show a search's rows and hits. Each hit's passages follow when its text has been loaded.
"use strict";
{
  const { element, link, search } = aslSite;
  const [FIRST, MORE, SETTLING_MS] = [5, 20, 300];
  const CHAPTER_FILTER = /(?<!NOT)(?:^|\s+)chapter: ?[a-z](?:,[a-z])*(?!\w)/gi;
  const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

  /** Give an element a child for each key. Those that it has are left alone, which saves their layout. */
  function sync(parent, keys, make) {
    const held = new Map([...parent.children].map((child) => [child.dataset.key, child]));
    for (const [key, child] of held) if (!keys.includes(key)) child.remove();
    keys.forEach((key, n) => {
      const child = held.get(key) ?? make(key, n);
      if (!held.has(key)) child.dataset.key = key;
      if (parent.children[n] !== child) parent.insertBefore(child, parent.children[n] ?? null);
    });
  }

  /** The results of one search box. `ask` starts another query. */
  search.Results = class {
    constructor(searcher, ask) {
      Object.assign(this, { searcher, ask, index: searcher.index });
      this.chips = element("p", { class: "chips" });
      this.notice = element("p", { class: "notice", hidden: "" });
      this.rows = element("div");
      this.list = element("ol", { class: "hits" });
      this.more = element("button", { class: "button", type: "button", hidden: "" }, "More hits");
      this.more.onclick = () => this.extend(this.list.children.length + MORE);
      this.parts = [this.chips, this.notice, this.rows, this.list, this.more];
    }

    /** What to say of an answer in the line above it. */
    static summary({ ranked: { documents }, correction }) {
      if (!documents.length) return "Nothing was found. Try fewer or other words.";
      return `${documents.length} ${documents.length === 1 ? "hit" : "hits"}${correction && ` for “${correction}”`}`;
    }

    /** What the reader has unfolded, to come back to: the `count` of hits, and their open `trees`. */
    state() {
      const open = [...this.list.querySelectorAll(":scope > li > details[open]")];
      return { count: this.list.children.length, trees: open.map((tree) => [tree.parentNode.dataset.key, tree.dataset.state]) };
    }

    /** Show an answer: as it was left, if there is an `earlier` state. */
    async show(answer, earlier) {
      Object.assign(this, { answer, earlier });
      this.showNotice();
      const keys = answer.rows.map(({ table, cells, columns }, n) => [n, table.document, cells, columns].join());
      sync(this.rows, keys, (_, n) => search.rowCard(answer.rows[n], this.index));
      await this.extend(Math.max(earlier?.count ?? 0, FIRST), 0);
      // The rest is off a phone's screen, and waits until the typing stops.
      if (!earlier) await pause(SETTLING_MS);
      if (this.answer !== answer) return;
      this.extend(Math.max(this.list.children.length, answer.ranked.usualCount()));
      await this.showChapters();
    }

    showNotice() {
      const { nearest, loosened } = this.answer;
      const suggested = nearest.flatMap((each) => [" or ", link(each, each.id)]).slice(1);
      const parts = [
        ...(nearest.length ? ["Did you mean ", ...suggested, "? "] : []),
        ...(loosened ? ["Nothing meets the query’s quotes, AND or NOT. These hits only have its words."] : []),
      ];
      if (parts.length || !this.notice.hidden) this.notice.replaceChildren(...parts);
      this.notice.hidden = !parts.length;
    }

    /** A button for each chapter that would have hits. Those of the query's filter are pressed. */
    async showChapters() {
      const { answer, index } = this;
      const chosen = answer.query.filters.flatMap(({ name, values, negated }) => (name === "chapter" && !negated ? values.map((x) => x.toUpperCase()) : []));
      const plain = answer.typed.replace(CHAPTER_FILTER, "").trim();
      const { ranked } = chosen.length ? await this.searcher.search(plain) : answer;
      const found = new Set([...chosen, ...ranked.documents.map((number) => index.entries[number].chapter)]);
      if (this.answer !== answer) return;
      sync(this.chips, ["", ...[...found].filter((letter) => /^[A-Z]$/.test(letter)).sort()], (letter) => {
        const label = letter ? `Chapter ${letter}` : "All chapters";
        const chip = element("button", { class: `chip chapter-${letter}`, type: "button", "aria-label": label }, letter || "All");
        chip.onclick = () => this.ask(this.answer.typed.replace(CHAPTER_FILTER, "").trim() + (letter && ` chapter:${letter}`));
        return chip;
      });
      for (const chip of this.chips.children) chip.setAttribute("aria-pressed", chip.dataset.key ? chosen.includes(chip.dataset.key) : !chosen.length);
    }

    /** List so many hits, and give those from `start` on their passages. */
    async extend(count, start = this.list.children.length) {
      const { answer, list, index } = this;
      const best = answer.ranked.best(count);
      sync(list, best.map((number) => index.entries[number].id), (_, n) => search.hitItem(index.entries[best[n]]));
      this.more.hidden = count >= answer.ranked.documents.length;
      list.setAttribute("aria-busy", true);
      // The titles are painted first, and a further key cancels the rest.
      await new Promise(requestAnimationFrame).then(() => pause());
      if (this.answer === answer) await Promise.allSettled(best.slice(start).map((number) => aslSite.record(index.entries[number])));
      for (let place = start; place < best.length && this.answer === answer; place++) {
        const found = await answer.describe(best[place], place).catch(() => null);
        if (found && this.answer === answer) this.fill(list.children[place], index.entries[best[place]], found);
        if (place % FIRST === 0 && place > start) await pause();
      }
      if (this.answer === answer) list.removeAttribute("aria-busy");
    }

    fill(item, entry, found) {
      // A ruling is shown once, where it first comes up.
      const [earlier, { id }] = [[...this.list.children].slice(0, [...this.list.children].indexOf(item)), entry];
      item.rulings = found.rulings.map((ruling) => ruling.entry.id);
      const rulings = found.rulings.filter((each) => each.entry.id === id || !earlier.some((other) => other.rulings?.includes(each.entry.id)));
      const [old, made] = [item.children[1], element("div", { class: "found" }, search.hitDetails(entry, { ...found, rulings }, this.answer))];
      if (!old.isEqualNode(made)) old.replaceWith(made);
      const { cites, citedBy, subRules } = found.record;
      if (item.children[2] || this.index.isItem[this.index.numbers.get(id)] || !(cites.length + citedBy.length + subRules.length)) return;
      const tree = item.appendChild(aslSite.foldedTree(id));
      const left = this.earlier?.trees.find(([key]) => key === id);
      if (left?.[1]) tree.dataset.state = left[1];
      tree.open = Boolean(left);
    }
  };
}
