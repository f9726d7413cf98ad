// The calculators page: the list of them all, or the one that the address names.
"use strict";

/**
 * An item of data/calculator-list.js: `ListedCalculator` of asl_ref/publish/calculators.py.
 * @typedef {{name: string, title: string, short_title: string, entry: string, heading: string}}
 *   CalcListing
 */

(() => {
  const { element, childNodes, find, root } = aslSite;
  const MOST_RECENT = 5;
  const LONGEST_NAME = 60;
  const PAGE = `${root}calculators.html`;
  const tabs = find("#calculator_tabs", HTMLElement);
  const place = find("#calculator_place", HTMLElement);
  const siteTitle = document.title;
  /** @type {CalcWidget | null} */
  let widget = null;
  let latestRequest = 0;

  const wantedName = () => new URLSearchParams(location.search).get("calc");

  /**
   * A link to this page with another query.
   * @param {string} query
   * @param {...Child} content
   */
  const link = (query, ...content) =>
    element("a", { href: query ? `${PAGE}?${query}` : PAGE }, content);

  /**
   * Links to those that have a short title.
   * @param {CalcListing[]} all
   * @param {string} [current]
   */
  function usualLinks(all, current) {
    return all
      .filter((listing) => listing.short_title)
      .map((listing) => {
        const tab = link(`calc=${listing.name}`, listing.short_title);
        if (listing.name === current) tab.setAttribute("aria-current", "page");
        return tab;
      });
  }

  /**
   * @param {CalcListing[]} all
   * @param {string} [current]
   */
  function showTabs(all, current) {
    tabs.replaceChildren(link("", "All"), ...usualLinks(all, current));
    tabs.hidden = !current;
    const [shown] = aslSite.findAll("[aria-current]", HTMLElement, tabs);
    tabs.scrollLeft = shown ? shown.offsetLeft - (tabs.clientWidth - shown.offsetWidth) / 2 : 0;
  }

  /**
   * The attacks that were worked out lately, with any calculator.
   * @param {CalcListing[]} all
   */
  function recentSection(all) {
    const links = aslCalcMemory.recentAttacks().flatMap(({ calculator, query, words }) => {
      const listing = all.find(({ name }) => name === calculator);
      return listing
        ? link(query, element("b", {}, listing.short_title || listing.title), " ", words)
        : [];
    });
    if (!links.length) return null;
    const section = element("section", {}, element("h2", {}, "Recent"));
    function forget() {
      aslCalcMemory.forgetAttacks();
      section.remove();
    }
    section.append(
      element(
        "div",
        { class: "calc-recalls" },
        links.slice(0, MOST_RECENT),
        aslCalcControls.button({}, forget, "Forget these"),
      ),
    );
    return section;
  }

  /**
   * @param {CalcListing[]} all
   * @param {string} heading
   */
  function chapterSection(all, heading) {
    const tiles = all
      .filter((listing) => listing.heading === heading)
      .map(({ name, title, entry }) =>
        link(`calc=${name}`, title, " ", element("small", {}, aslCatalog.printedId({ id: entry }))),
      );
    return element(
      "section",
      {},
      element("h2", {}, heading),
      element("div", { class: "calc-tiles" }, tiles),
    );
  }

  /**
   * @param {CalcListing[]} all
   * @param {string | null} unknownName
   * @returns {Child[]}
   */
  function listOfAll(all, unknownName) {
    const usual = usualLinks(all);
    const headings = new Set(all.map((listing) => listing.heading));
    return [
      element("h1", {}, "Calculators"),
      unknownName &&
        alertNotice(
          `This site has no calculator called “${unknownName.slice(0, LONGEST_NAME)}”. Choose one of these.`,
        ),
      usual.length > 0 && element("div", { class: "calc-usual" }, usual),
      recentSection(all),
      ...[...headings].map((heading) => chapterSection(all, heading)),
    ];
  }

  /** @param {string} text */
  const alertNotice = (text) => element("p", { class: "notice", role: "alert" }, text);

  /**
   * A calculator under its heading. On a large screen its steps are open.
   * @param {{name: string, title: string, entry: string}} calculator
   */
  async function openCalculator({ name, title, entry }) {
    const [opened, catalog] = await Promise.all([
      aslCalculators.open(name, location.search),
      aslCatalog.load(),
    ]);
    const { steps } = opened;
    steps.open =
      matchMedia("(min-width: 50rem) and (min-height: 30rem)").matches ||
      Boolean(history.state?.steps);
    steps.ontoggle = () => history.replaceState({ ...history.state, steps: steps.open }, "");
    const rule = catalog.byId.get(entry);
    const ruleLink = rule && aslCatalog.link(rule, aslCatalog.printedId(rule) || "Rule");
    return { widget: opened, parts: [element("h1", {}, title, " ", ruleLink), opened.element] };
  }

  /**
   * A pack made by an earlier version holds its owner's calculators, and no list of them.
   * @param {string | null} name
   */
  async function findUnlisted(name) {
    if (!name || !/^[\w-]+$/.test(name)) return null;
    return aslCalcEngine.loadProgram(name).catch(() => null);
  }

  /** Show what the address asks for. Of two that are asked for in a row, the later counts. */
  async function show() {
    const name = wantedName();
    latestRequest += 1;
    const request = latestRequest;
    widget?.keepAttack();
    try {
      const [list] = await Promise.all([
        aslSite.loadData("calculator-list"),
        aslCalculators.loadScripts(),
      ]);
      const all = /** @type {CalcListing[]} */ (list);
      const wanted = all.find((listing) => listing.name === name) ?? (await findUnlisted(name));
      const opened = wanted && (await openCalculator(wanted));
      if (request !== latestRequest) return;
      widget = opened?.widget ?? null;
      place.replaceChildren(...childNodes(opened?.parts ?? listOfAll(all, name)));
      document.title = wanted ? `${wanted.title} · ${siteTitle}` : siteTitle;
      showTabs(all, wanted?.name);
    } catch (error) {
      place.replaceChildren(alertNotice(/** @type {Error} */ (error).message));
    }
  }

  // From one calculator to the next, the page and the interpreter stay loaded.
  aslSite.on("click", "#page_main a[href]", async (target, event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    if (!(target instanceof HTMLAnchorElement) || target.href.split("?")[0] !== PAGE) return;
    event.preventDefault();
    aslReadingPosition.save();
    history.pushState({}, "", location.pathname + target.search);
    await show();
    scrollTo(0, 0);
    place.focus({ preventScroll: true });
  });

  /** @param {CalcSituation} situation */
  function isInAddress({ program, query }) {
    return (
      program.name === wantedName() &&
      query === aslCalcSituation.Situation.read(program, location.search).query
    );
  }

  // Back from the search results finds the form as it was left.
  addEventListener("popstate", () => {
    if (!widget || !isInAddress(widget.situation)) show();
  });
  addEventListener("pagehide", () => widget?.keepAttack());
  show();
})();
