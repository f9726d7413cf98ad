// What the app's scripts share: the way to its server, and the way to show what that answers.
"use strict";

/**
 * A remedy that tries an import again with another option. With no `value` the option is a switch,
 * unless `ask` says that the user must choose its value. `goal` completes "To …".
 * @typedef {{goal: string, option: string, value: string, ask: string}} RetryRemedy
 */

/**
 * A remedy that is a command of the terminal, as its words: ["remove", "my-paste"].
 * @typedef {{goal: string, command: string[]}} CommandRemedy
 */

/**
 * An error or a warning, as asl_ref/app/messages.py sends it.
 * @typedef {{text: string, retries?: RetryRemedy[], commands?: CommandRemedy[]}} AppMessage
 */

/**
 * A note that the user typed, and the id of the entry that it stands under.
 * @typedef {{id: string, entry: string | null, text: string}} AppNote
 */

/**
 * Keyword arguments of `Library.prepare_import`, such as `{ chapter: "A", figures: false }`.
 * @typedef {Record<string, string | boolean>} ImportOptions
 */

const aslApp = (() => {
  const { element, root } = aslSite;
  const SECRET = new URL(root).pathname.split("/")[1];
  const APP_IS_GONE =
    "The app has stopped, or was started again. Start it, and go on in the tab that it opens.";

  /** A request that the app refused, or that did not reach it. */
  class RequestError extends Error {
    /** @param {AppMessage} advice */
    constructor(advice) {
      super(advice.text);
      this.advice = advice;
    }
  }

  /**
   * Send a request to the app's server. If it fails, `messageOf` tells why.
   * @param {string} action such as "notes/add"
   * @param {BodyInit} [body] makes the request a change
   * @returns {Promise<Response>}
   */
  async function request(action, body) {
    /** @type {RequestInit} */
    const change = {
      method: "POST",
      body,
      headers: { "X-App-Secret": SECRET },
      // With no referrer at all, some browsers would send no Origin either.
      referrerPolicy: "same-origin",
    };
    const options = body === undefined ? {} : change;
    const response = await fetch(`${root}app/${action}`, options).catch(() => null);
    if (response?.ok) return response;
    /** @type {{error?: AppMessage} | null | undefined} */
    const refusal = await response?.json().catch(() => null);
    throw new RequestError(refusal?.error ?? { text: APP_IS_GONE });
  }

  /**
   * The answer to a query such as "notes". The caller casts it to that query's typedef.
   * @param {string} query
   * @returns {Promise<unknown>}
   */
  async function get(query) {
    const response = await request(query);
    return response.json();
  }

  /**
   * Make a change, as in `post("notes/add", { entry: "A7.2", text: "Mine." })`, and give its answer.
   * @param {string} action
   * @param {object} [fields]
   * @returns {Promise<unknown>}
   */
  async function post(action, fields = {}) {
    const response = await request(action, JSON.stringify(fields));
    return response.json();
  }

  /**
   * Send files to be read. The answer is that of the query "import".
   * @param {File[]} files
   * @param {ImportOptions} options
   * @returns {Promise<unknown>}
   */
  async function upload(files, options) {
    const body = new Blob(files);
    // A browser shows no answer to an upload that is refused half way, so the limit is asked first.
    const { limit } = /** @type {{limit: number}} */ (await get("upload-limit"));
    if (body.size > limit) {
      const remedy = "Import a smaller copy, or fewer files at once.";
      throw new Error(`That is over the limit of ${limit / 1e6} MB. ${remedy}`);
    }
    const query = new URLSearchParams({ options: JSON.stringify(options) });
    for (const file of files) {
      query.append("name", file.name);
      query.append("size", String(file.size));
    }
    const response = await request(`import/start?${query}`, body);
    return response.json();
  }

  /** All of the user's typed notes, oldest first. */
  async function loadNotes() {
    const answer = /** @type {{notes: AppNote[]}} */ (await get("notes"));
    return answer.notes;
  }

  /**
   * The message of anything that was thrown.
   * @param {unknown} error
   * @returns {AppMessage}
   */
  function messageOf(error) {
    if (error instanceof RequestError) return error.advice;
    return { text: error instanceof Error ? error.message : String(error) };
  }

  /**
   * Run a button's action when it is pressed. The button is disabled until the action is over.
   * @param {HTMLButtonElement} control
   * @param {() => unknown} action
   */
  function onPress(control, action) {
    control.addEventListener("click", async () => {
      control.disabled = true;
      try {
        await action();
      } finally {
        control.disabled = false;
      }
    });
  }

  /**
   * A new button that runs an action.
   * @param {string} label
   * @param {() => unknown} action
   * @param {string} [className]
   */
  function button(label, action, className = "button") {
    const control = element("button", { class: className, type: "button" }, label);
    onPress(control, action);
    return control;
  }

  /**
   * A box that shows a message, with the controls that answer it.
   * @param {AppMessage} message
   * @param {Node[]} [controls]
   */
  function notice(message, controls = []) {
    const actions = controls.length > 0 && element("div", { class: "actions" }, controls);
    return element("div", { class: "notice" }, element("p", {}, message.text), actions);
  }

  /**
   * A box that shows what was thrown.
   * @param {unknown} error
   */
  function errorNotice(error) {
    return notice(messageOf(error));
  }

  /**
   * 1017 gives "1,017".
   * @param {number} number
   */
  function formatNumber(number) {
    return number.toLocaleString("en");
  }

  /**
   * A number with its noun: "1 entry", "1,017 entries".
   * @param {number} number
   * @param {string} noun
   */
  function counted(number, noun) {
    const plural = `${noun.replace(/y$/, "ie")}s`;
    return `${formatNumber(number)} ${number === 1 ? noun : plural}`;
  }

  /** @param {string} text */
  function capitalized(text) {
    return text[0].toUpperCase() + text.slice(1);
  }

  /**
   * A link to an entry of the site.
   * @param {string} id
   */
  function entryLink(id) {
    return element("a", { href: `${root}index.html#${encodeURI(id)}` }, id);
  }

  /** Text that is being typed, kept until it is saved. A browser may refuse to keep it. */
  const drafts = {
    /** @param {string} key */
    read(key) {
      try {
        return localStorage.getItem(`asl-ref draft ${key}`);
      } catch {
        return null;
      }
    },
    /**
     * @param {string} key
     * @param {string} text An empty one deletes the draft.
     */
    write(key, text) {
      try {
        if (text) localStorage.setItem(`asl-ref draft ${key}`, text);
        else localStorage.removeItem(`asl-ref draft ${key}`);
      } catch {
        // The text is still in its field.
      }
    },
  };

  const bar = aslSite.find(".bar", HTMLElement);
  const linkAttributes = { class: "to-library", href: `${root}library.html` };
  bar.insertBefore(element("a", linkAttributes, "My library"), bar.querySelector(".open-contents"));

  return {
    /** The key of the library's state that this page's text shows. A note's change moves it on. */
    shownKey: document.documentElement.dataset.app,
    request,
    get,
    post,
    upload,
    loadNotes,
    messageOf,
    onPress,
    button,
    notice,
    errorNotice,
    formatNumber,
    counted,
    capitalized,
    entryLink,
    drafts,
  };
})();
