// The calculators page: the list of them all, or the one that the address names.
"use strict";
{
  const { element, on, root } = aslSite;
  const MOST_RECENT = 5;
  const [tabs, place] = ["calculator_tabs", "calculator_place"].map((id) => document.getElementById(id));
  const siteTitle = document.title;
  let [widget, turn] = [null, 0];

  /** @typedef {{name: string, title: string, short_title: string, entry: string, heading: string}} Listed */

  const wantedName = () => new URLSearchParams(location.search).get("calc");
  const link = (query, attributes, ...text) => element("a", { href: `${root}calculators.html${query && "?"}${query}`, ...attributes }, ...text);

  /** Tabs for those that have a short title. @param {Listed[]} all */
  function showTabs(all, current) {
    const tab = ({ name, short_title: text }) => link(`calc=${name}`, { "aria-current": name === current ? "page" : null }, text);
    tabs.replaceChildren(link("", {}, "All"), ...all.filter((each) => each.short_title).map(tab));
    tabs.hidden = !current;
    const shown = tabs.querySelector("[aria-current]");
    tabs.scrollLeft = shown ? shown.offsetLeft - (tabs.clientWidth - shown.offsetWidth) / 2 : 0;
  }

  /** The attacks that were worked out lately, with any calculator. @param {Listed[]} all */
  function recentSection(all) {
    const { memory } = aslSite.form;
    const rows = memory.recentAttacks().flatMap(({ calculator, query, words }) => {
      const listed = all.find(({ name }) => name === calculator);
      return listed ? [link(query, {}, element("b", {}, listed.short_title || listed.title), " ", words)] : [];
    });
    const forget = aslSite.form.button({}, () => (memory.forgetAttacks(), section.remove()), "Forget these");
    const section = element("section", {}, element("h2", {}, "Recent"), element("div", { class: "calc-recalls" }, rows.slice(0, MOST_RECENT), forget));
    return rows.length > 0 && section;
  }

  /** @param {Listed[]} all */
  function listOfAll(all, unknown) {
    const tile = ({ name, title, entry }) => link(`calc=${name}`, {}, title, " ", element("small", {}, aslSite.number({ id: entry })));
    const shelf = (title) => element("section", {}, element("h2", {}, title), element("div", { class: "calc-tiles" }, all.filter((each) => each.heading === title).map(tile)));
    const usual = all.filter((each) => each.short_title).map(({ name, short_title: text }) => link(`calc=${name}`, {}, text));
    return [
      element("h1", {}, "Calculators"),
      unknown && element("p", { class: "notice", role: "alert" }, `This site has no calculator called “${unknown.slice(0, 60)}”. Choose one of these.`),
      usual.length > 0 && element("div", { class: "calc-usual" }, usual),
      recentSection(all),
      ...[...new Set(all.map((each) => each.heading))].map(shelf),
    ];
  }

  /** @param {Listed} listed */
  async function oneCalculator({ name, title, entry }) {
    const [opened, { byId }] = await Promise.all([aslSite.openCalculator(name, location.search), aslSite.catalog()]);
    opened.steps.open = matchMedia("(min-width: 50rem) and (min-height: 30rem)").matches || Boolean(history.state?.steps);
    opened.steps.ontoggle = () => history.replaceState({ ...history.state, steps: opened.steps.open }, "");
    const rule = byId.get(entry);
    return [opened, [element("h1", {}, title, " ", rule && aslSite.link(rule, aslSite.number(rule) || "Rule")), opened.element]];
  }

  /** A pack made by an earlier version holds its owner's calculators, and no list of them. */
  const unlisted = (engine, name) => (/^[\w-]+$/.test(name ?? "") ? engine.program(name).catch(() => null) : null);

  /** Show what the address asks for. Of two that are asked for in a row, the later counts. */
  async function show() {
    const [name, ownTurn] = [wantedName(), ++turn];
    widget?.leave();
    try {
      const [all, engine] = await Promise.all([aslSite.data("calculator-list"), aslSite.loadCalculatorScripts()]);
      const listed = all.find((each) => each.name === name) ?? (await unlisted(engine, name));
      const [opened, parts] = listed ? await oneCalculator(listed) : [null, listOfAll(all, name)];
      if (ownTurn !== turn) return;
      widget = opened;
      place.replaceChildren(...parts.filter(Boolean));
      document.title = listed ? `${listed.title} · ${siteTitle}` : siteTitle;
      showTabs(all, listed?.name);
    } catch (error) {
      place.replaceChildren(element("p", { class: "notice", role: "alert" }, error.message));
    }
  }

  // From one calculator to the next, the page and the engine stay loaded.
  on("click", "#page_main a[href]", async (target, event) => {
    const isPlain = !(event.ctrlKey || event.metaKey || event.shiftKey || event.altKey);
    if (!isPlain || target.href.split("?")[0] !== `${root}calculators.html`) return;
    event.preventDefault();
    aslSite.savePlace();
    history.pushState({}, "", location.pathname + target.search);
    await show();
    scrollTo(0, 0);
    place.focus({ preventScroll: true });
  });

  // Back from the search results finds the form as it was left.
  const isShown = (situation) => situation.program.name === wantedName() && situation.query === aslSite.form.Situation.read(situation.program, location.search).query;
  addEventListener("popstate", () => (widget && isShown(widget.situation())) || show());
  addEventListener("pagehide", () => widget?.leave());
  show();
}
