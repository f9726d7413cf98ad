// What every script of the site shares: its root, its data files, and a safe way to make elements.
//
// These are classic scripts, because a page opened from a disk cannot load modules. A script that
// offers something to others declares one global constant, as this one declares `aslSite`.
"use strict";

/**
 * What an element may be given as a child. A string is always text, never markup. An empty string,
 * null, undefined and false are left out, so that `condition && child` can be passed.
 * @typedef {Node | string | number | false | null | undefined} Child
 */

/**
 * An element's attributes. One whose value is null or undefined is left out.
 * @typedef {Record<string, string | number | boolean | null | undefined>} Attributes
 */

const aslSite = (() => {
  const thisScript = /** @type {HTMLScriptElement} */ (document.currentScript);
  /** The address of the site's top folder. It ends in a slash. */
  const root = new URL("..", thisScript.src).href;
  const isOnDisk = location.protocol === "file:";
  /** @type {Map<string, unknown>} */
  const receivedData = new Map();

  document.documentElement.classList.add("scripted", isOnDisk ? "on-disk" : "hosted");

  /** Whether `asl-ref app` serves this page, and not a disk or a static host. */
  function isApp() {
    return "app" in document.documentElement.dataset;
  }

  /**
   * Make an async function remember its result for each value of its first argument, if it has
   * one. A call that failed is forgotten, so the next call tries again.
   * @template {[] | [unknown]} Arguments
   * @template Result
   * @param {(...key: Arguments) => Promise<Result>} load
   * @returns {(...key: Arguments) => Promise<Result>}
   */
  function memoize(load) {
    /** @type {Map<unknown, Promise<Result>>} */
    const promises = new Map();
    return (...parameters) => {
      const key = parameters[0];
      let promise = promises.get(key);
      if (!promise) {
        promise = load(...parameters);
        promises.set(key, promise);
        promise.catch(() => promises.delete(key));
      }
      return promise;
    };
  }

  /**
   * @param {string} path
   * @returns {Promise<void>}
   */
  function addScriptTag(path) {
    return new Promise((resolve, reject) => {
      const tag = document.createElement("script");
      tag.src = root + path;
      tag.async = path.startsWith("data/");
      tag.onload = () => resolve();
      tag.onerror = () => reject(new Error(`Cannot load ${path}.`));
      document.head.append(tag);
    });
  }

  /**
   * Run a script of the site once, as in `loadScript("static/ids.js")`. Scripts that are asked for
   * together run in that order, unless they are data. Never ask for one that the page's HTML loads.
   */
  const loadScript = memoize(addScriptTag);

  /**
   * The value in a data file: `loadData("glossary")` reads data/glossary.js. The caller casts it
   * to the typedef that documents that file.
   * @param {string} name
   * @returns {Promise<unknown>}
   */
  async function loadData(name) {
    await loadScript(`data/${name}.js`);
    if (!receivedData.has(name)) throw new Error(`The file data/${name}.js is damaged.`);
    return receivedData.get(name);
  }

  /**
   * Each data file is a script that calls this with its name and its value.
   * @param {string} name
   * @param {unknown} value
   */
  function receive(name, value) {
    receivedData.set(name, value);
  }

  /**
   * Make an element: `element("a", { href: "A7.html" }, "A7")` is `<a href="A7.html">A7</a>`.
   * @template {keyof HTMLElementTagNameMap} Tag
   * @param {Tag} tag
   * @param {Attributes | null} [attributes]
   * @param {...(Child | Child[])} children
   * @returns {HTMLElementTagNameMap[Tag]}
   */
  function element(tag, attributes, ...children) {
    const newElement = document.createElement(tag);
    for (const [name, value] of Object.entries(attributes ?? {})) {
      if (value !== null && value !== undefined) newElement.setAttribute(name, String(value));
    }
    newElement.append(...childNodes(children.flat()));
    return newElement;
  }

  /**
   * The children that show, in the form that `append` and `replaceChildren` take.
   * @param {Child[]} children
   * @returns {(Node | string)[]}
   */
  function childNodes(children) {
    return children.flatMap((child) => (typeof child === "number" ? String(child) : child || []));
  }

  /**
   * The first element that matches a selector, where the page is sure to have one. The class gives
   * the result its type: `find("#search_box", HTMLInputElement)`.
   * @template {Element} Kind
   * @param {string} selector
   * @param {new () => Kind} kind
   * @param {ParentNode} [within]
   * @returns {Kind}
   */
  function find(selector, kind, within = document) {
    const match = within.querySelector(selector);
    if (!(match instanceof kind)) throw new Error(`The page lacks ${selector}.`);
    return match;
  }

  /**
   * All elements of a class that match a selector, as an array.
   * @template {Element} Kind
   * @param {string} selector
   * @param {new () => Kind} kind
   * @param {ParentNode} [within]
   * @returns {Kind[]}
   */
  function findAll(selector, kind, within = document) {
    const matches = [...within.querySelectorAll(selector)];
    return matches.flatMap((match) => (match instanceof kind ? [match] : []));
  }

  /**
   * The nearest element at or above an event's target that matches a selector, if there is one.
   * @param {EventTarget | null} target
   * @param {string} selector
   * @returns {HTMLElement | null}
   */
  function closest(target, selector) {
    return target instanceof Element ? target.closest(selector) : null;
  }

  /**
   * Handle an event on every element that matches a selector, even one that is added later.
   * @template {keyof DocumentEventMap} Type
   * @param {Type} type
   * @param {string} selector
   * @param {(target: HTMLElement, event: DocumentEventMap[Type]) => unknown} handle
   */
  function on(type, selector, handle) {
    document.addEventListener(type, (event) => {
      const target = closest(event.target, selector);
      if (target) handle(target, event);
    });
  }

  return {
    root,
    isOnDisk,
    isApp,
    memoize,
    loadScript,
    loadData,
    receive,
    element,
    childNodes,
    find,
    findAll,
    closest,
    on,
  };
})();
