// Load a calculator when it is opened. That of the rule which the address names opens by itself.
"use strict";
{
  async function load(place) {
    await aslSite.script("static/calculator/start.js");
    const engine = await aslSite.loadEngine();
    const scripts = ["form", "widget"].map((name) => aslSite.script(`static/calculator/${name}.js`));
    const [program, catalog] = await Promise.all([engine.program(place.dataset.calculator), aslSite.catalog(), ...scripts]);
    return aslSite.calculator(program, catalog);
  }

  async function toggled({ target: place }) {
    if (!place.matches(".calculator[open]") || place.dataset.loaded) return;
    place.dataset.loaded = true;
    const parts = await load(place).catch((error) => {
      delete place.dataset.loaded;
      return [aslSite.element("p", { class: "notice" }, error.message)];
    });
    place.replaceChildren(place.firstElementChild, ...parts);
  }

  function openNamed() {
    const entry = document.getElementById(location.hash.slice(1));
    for (const place of entry?.matches("article") ? entry.querySelectorAll(".calculator") : []) place.open = true;
  }

  document.addEventListener("toggle", toggled, true);
  addEventListener("hashchange", openNamed);
  openNamed();
}
