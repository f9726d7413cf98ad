// Load a calculator when it is wanted. In a rule, the one that the address names opens by itself.
"use strict";
{
  const PARTS = ["situation", "memory", "keys", "inputs", "modifiers", "dice", "odds", "answer", "chart", "cells"].map((name) => `form/${name}`);
  // Safari refuses more than a few changes of address a second.
  const TRY_AGAIN_MS = 1000;
  const widgets = new Map();
  let retrying = 0;

  /** The engine, once it and the form are loaded. */
  aslSite.loadCalculatorScripts = aslSite.once(async () => {
    await aslSite.script("static/calculator/start.js");
    const engine = aslSite.loadEngine();
    await Promise.all([engine, ...[...PARTS, "form", "widget"].map((name) => aslSite.script(`static/calculator/${name}.js`))]);
    return engine;
  });

  function putInAddress(situation) {
    clearTimeout(retrying);
    try {
      history.replaceState(history.state, "", `?${situation.pageQuery}${location.hash}`);
    } catch {
      retrying = setTimeout(putInAddress, TRY_AGAIN_MS, situation);
    }
  }

  /**
   * The calculator of a name, filled in from a query. Each change goes into the page's address.
   * @param {(situation: object) => void} [onChange]
   */
  aslSite.openCalculator = async (name, query, onChange) => {
    const [program, catalog] = await Promise.all([aslSite.loadCalculatorScripts().then((engine) => engine.program(name)), aslSite.catalog()]);
    return aslSite.calculator(program, catalog, query, (situation) => (putInAddress(situation), onChange?.(situation)));
  };

  const isAddressed = (place) => new URLSearchParams(location.search).get("calc") === place.dataset.calculator;

  /** The address holds the form that was used last. Others on the page keep their state for place.js. */
  async function fill(place) {
    const query = isAddressed(place) ? location.search : (place.dataset.state ?? "");
    const widget = await aslSite.openCalculator(place.dataset.calculator, query, (situation) => (place.dataset.state = situation.query));
    widgets.set(place, widget);
    return widget.element;
  }

  async function toggled({ target: place }) {
    if (!place.matches(".calculator[open]") || place.dataset.loaded) return;
    place.dataset.loaded = true;
    const filled = await fill(place).catch((error) => {
      delete place.dataset.loaded;
      return aslSite.element("p", { class: "notice" }, error.message);
    });
    place.replaceChildren(place.firstElementChild, filled);
    if (place === arrivedAt && !aslSite.isReturning()) place.scrollIntoView();
  }

  function openNamed() {
    const entry = document.getElementById(location.hash.slice(1));
    for (const place of entry?.matches("article") ? entry.querySelectorAll(".calculator") : []) place.open = true;
  }

  const arrivedAt = [...document.querySelectorAll(".calculator")].find(isAddressed);
  document.addEventListener("toggle", toggled, true);
  addEventListener("hashchange", openNamed);
  addEventListener("popstate", () => widgets.forEach((widget, place) => isAddressed(place) && widget.load(location.search)));
  addEventListener("pagehide", () => widgets.forEach((widget) => widget.leave()));
  if (arrivedAt) arrivedAt.open = true;
  openNamed();
}
