// Load a calculator when it is wanted. In a rule, the one that the address names opens by itself.
"use strict";

const aslCalculators = (() => {
  const { findAll } = aslSite;
  // In the order in which they must run.
  const FORM_PARTS =
    "situation wording memory controls inputs modifiers dice odds answer chart cells";
  // Safari refuses more than a few changes of address a second.
  const TRY_AGAIN_MS = 1000;
  /**
   * The calculators of this page that were opened, by their places.
   * @type {Map<HTMLElement, CalcWidget>}
   */
  const widgets = new Map();
  let retryTimer = 0;

  /** Run the scripts of the interpreter and of the form. */
  const loadScripts = aslSite.memoize(async () => {
    const names = [
      ...FORM_PARTS.split(" ").map((name) => `form/${name}`),
      "form",
      "panel",
      "widget",
    ];
    await Promise.all([
      aslCalcEngine.load(),
      ...names.map((name) => aslSite.loadScript(`static/calculator/${name}.js`)),
    ]);
  });

  /** @param {CalcSituation} situation */
  function putInAddress(situation) {
    clearTimeout(retryTimer);
    try {
      history.replaceState(history.state, "", `?${situation.pageQuery}${location.hash}`);
    } catch {
      retryTimer = setTimeout(putInAddress, TRY_AGAIN_MS, situation);
    }
  }

  /**
   * The calculator of a name, filled in from a query. Each change goes into the page's address.
   * @param {string} name
   * @param {string} query
   * @param {(situation: CalcSituation) => void} [onChange]
   */
  async function open(name, query, onChange) {
    const [program, catalog] = await Promise.all([
      aslCalcEngine.loadProgram(name),
      aslCatalog.load(),
      loadScripts(),
    ]);
    return new aslCalcWidget.Widget(program, catalog, query, (situation) => {
      putInAddress(situation);
      onChange?.(situation);
    });
  }

  /** @param {HTMLElement} place */
  const isInAddress = (place) =>
    new URLSearchParams(location.search).get("calc") === place.dataset.calculator;

  /**
   * The address holds the form that was used last. Any other keeps its state in `data-state`.
   * @param {HTMLElement} place
   */
  async function contentOf(place) {
    const query = isInAddress(place) ? location.search : (place.dataset.state ?? "");
    try {
      const widget = await open(place.dataset.calculator ?? "", query, (situation) => {
        place.dataset.state = situation.query;
      });
      widgets.set(place, widget);
      return widget.element;
    } catch (error) {
      delete place.dataset.loaded;
      return aslSite.element("p", { class: "notice" }, /** @type {Error} */ (error).message);
    }
  }

  /** @param {Event} event */
  async function fillWhenOpened({ target: place }) {
    if (
      !(place instanceof HTMLElement) ||
      !place.matches(".calculator[open]") ||
      place.dataset.loaded
    )
      return;
    place.dataset.loaded = "true";
    const content = await contentOf(place);
    place.replaceChildren(place.children[0], content);
    if (place === linkedPlace && !aslReadingPosition.isRestoring()) place.scrollIntoView();
  }

  function openInLinkedRule() {
    const entry = document.getElementById(location.hash.slice(1));
    if (!entry?.matches("article")) return;
    for (const place of findAll(".calculator", HTMLDetailsElement, entry)) place.open = true;
  }

  const linkedPlace = findAll(".calculator", HTMLDetailsElement).find(isInAddress);
  document.addEventListener("toggle", fillWhenOpened, true);
  addEventListener("hashchange", openInLinkedRule);
  addEventListener("popstate", () => {
    for (const [place, widget] of widgets) {
      if (isInAddress(place)) widget.load(location.search);
    }
  });
  addEventListener("pagehide", () => {
    for (const widget of widgets.values()) widget.keepAttack();
  });
  if (linkedPlace) linkedPlace.open = true;
  openInLinkedRule();

  return { loadScripts, open };
})();
