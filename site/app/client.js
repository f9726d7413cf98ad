// What the app's scripts share: the way to its server, and the way to show what that answers.
"use strict";

/**
 * @typedef {{goal: string, option: string, value: string, ask: string}} Retry
 * @typedef {{goal: string, command: string[]}} Command
 * @typedef {{text: string, retries?: Retry[], commands?: Command[]}} Message
 */
const aslApp = (() => {
  const { element, root } = aslSite;
  const SECRET = new URL(root).pathname.split("/")[1];
  const GONE = "The app has stopped, or was started again. Start it, and go on in the tab that it opens.";

  /**
   * Ask the server. A failure is an Error whose `advice` is a Message.
   * @param {string} action such as "notes/add"
   * @param {BodyInit} [body] makes the request a change
   * @returns {Promise<Response>}
   */
  async function request(action, body) {
    // With no referrer at all, some browsers would send no Origin either.
    const change = { method: "POST", body, headers: { "X-App-Secret": SECRET }, referrerPolicy: "same-origin" };
    const response = await fetch(`${root}app/${action}`, body === undefined ? {} : change).catch(() => null);
    if (response?.ok) return response;
    const advice = (await response?.json().catch(() => null))?.error ?? { text: GONE };
    throw Object.assign(new Error(advice.text), { advice });
  }

  /** What a query such as "notes" gives. */
  const get = async (query) => (await request(query)).json();

  /** Make a change such as "notes/add", and give its answer. */
  const post = async (action, fields = {}) => (await request(action, JSON.stringify(fields))).json();

  /** A button that is disabled until its action is over. */
  function button(label, action, style = "button") {
    const made = element("button", { class: style, type: "button" }, label);
    made.onclick = () => whileBusy(made, action);
    return made;
  }

  /** Run an action once, however often its control is pressed meanwhile. */
  async function whileBusy(control, action) {
    control.disabled = true;
    try {
      await action();
    } finally {
      control.disabled = false;
    }
  }

  /**
   * A message, with whatever controls answer it.
   * @param {Message} message
   * @param {Node[]} [controls]
   */
  function notice(message, controls = []) {
    const actions = controls.length ? element("div", { class: "actions" }, controls) : null;
    return element("div", { class: "notice" }, element("p", {}, message.text), actions);
  }

  /** The Message of anything that was thrown. */
  const adviceOf = (error) => error.advice ?? { text: error.message };

  /** "1 entry", "1,017 entries". */
  function counted(number, noun) {
    const plural = noun.replace(/y$/, "ie") + "s";
    return `${number.toLocaleString("en")} ${number === 1 ? noun : plural}`;
  }

  const capitalized = (text) => text[0].toUpperCase() + text.slice(1);

  /** A link to an entry of the site. */
  const entryLink = (id) => element("a", { href: `${root}index.html#${encodeURI(id)}` }, id);

  /** Text that outlasts the window until it is saved. A browser may refuse to keep it. */
  const drafts = {
    read(key) {
      try {
        return localStorage.getItem(`asl-ref draft ${key}`);
      } catch {
        return null;
      }
    },
    write(key, text) {
      try {
        if (text) localStorage.setItem(`asl-ref draft ${key}`, text);
        else localStorage.removeItem(`asl-ref draft ${key}`);
      } catch {
        // The text is still in its field.
      }
    },
  };

  const bar = document.querySelector(".bar");
  const link = element("a", { class: "to-library", href: `${root}library.html` }, "My library");
  bar.insertBefore(link, bar.querySelector(".open-contents"));

  /** The state of the library that this page's text shows. */
  const shownKey = document.documentElement.dataset.app;

  return { shownKey, request, get, post, button, whileBusy, notice, adviceOf, counted, capitalized, entryLink, drafts };
})();
