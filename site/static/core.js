// What every script of the site shares: its root, its data files, and a safe way to make elements.
// These are classic scripts, because a page opened from a disk cannot load modules.
"use strict";

const aslSite = (() => {
  const root = new URL("..", document.currentScript.src).href;
  const received = new Map();
  document.documentElement.classList.add("scripted", location.protocol === "file:" ? "on-disk" : "hosted");

  /** Remember what an async function gave for each key. A failure is tried again. */
  function once(load) {
    const promises = new Map();
    return (key) => {
      if (!promises.has(key)) {
        promises.set(key, load(key));
        promises.get(key).catch(() => promises.delete(key));
      }
      return promises.get(key);
    };
  }

  /** Run a script of the site. Those asked for together run in that order, unless they are data. */
  const script = once(
    (path) =>
      new Promise((resolve, reject) => {
        const tag = document.createElement("script");
        tag.src = root + path;
        tag.async = path.startsWith("data/");
        tag.onload = resolve;
        tag.onerror = () => reject(new Error(`Cannot load ${path}.`));
        document.head.append(tag);
      }),
  );

  async function data(name) {
    await script(`data/${name}.js`);
    if (!received.has(name)) throw new Error(`The file data/${name}.js is damaged.`);
    return received.get(name);
  }

  /** Strings among the children are always text, never markup. Empty ones are left out. */
  function element(tag, attributes, ...children) {
    const made = document.createElement(tag);
    for (const [name, value] of Object.entries(attributes ?? {})) {
      if (value !== null && value !== undefined) made.setAttribute(name, value);
    }
    made.append(...children.flat().filter((child) => child || child === 0));
    return made;
  }

  /** Handle an event on whatever matches a selector, now or later. */
  function on(type, selector, handle) {
    document.addEventListener(type, (event) => {
      const target = event.target.closest?.(selector);
      if (target) handle(target, event);
    });
  }

  const receive = (name, value) => received.set(name, value);
  return { root, once, script, data, receive, element, on };
})();
