// "My library": the sources and the notes, the backup, and the pack for the phone.
"use strict";

/**
 * One of the user's sources. `SourceInfo` in asl_ref/library/sources.py explains each field.
 * @typedef {object} LibrarySource
 * @property {string} name
 * @property {string} book
 * @property {string} kind
 * @property {string} role
 * @property {number} entries
 * @property {number} showing
 * @property {number} figures
 * @property {string | null} edition
 * @property {string} imported
 * @property {string[]} paths The notes that the user typed have none.
 */

/**
 * The answer to the query "library".
 * @typedef {object} LibraryState
 * @property {string} folder where the user's data is kept
 * @property {string} default_book
 * @property {LibrarySource[] | null} sources null if they cannot be listed, and a notice says why
 * @property {AppMessage[]} notices
 */

(() => {
  const { element, find } = aslSite;
  const { button, counted, notice } = aslApp;
  /** @type {Record<string, string>} */
  const ROLE_NAMES = { printing: "A whole book", excerpt: "Some rules", damaged: "Damaged" };
  /** @type {Record<string, string>} */
  const KIND_NAMES = { qa: "Q&A", errata: "Errata", notes: "Notes" };
  const MAX_LISTED_NOTES = 200;

  /**
   * Put new content in an element of the page.
   * @param {string} selector
   * @param {(Node | string)[]} content
   */
  function fill(selector, content) {
    find(selector, HTMLElement).replaceChildren(...content);
  }

  /**
   * Run an action, and show what it gives, or why it failed.
   * @param {string} selector of the element that shows it
   * @param {() => Promise<Node[]>} action
   */
  async function showOutcome(selector, action) {
    try {
      fill(selector, await action());
    } catch (error) {
      fill(selector, [aslApp.errorNotice(error)]);
    }
  }

  /**
   * @param {string} name
   * @param {boolean} holdsTypedNotes
   */
  async function removeSource(name, holdsTypedNotes) {
    const question = holdsTypedNotes
      ? "Delete all the notes that you typed? There is no other copy, unless you have saved a backup."
      : `Remove ${name}? What it hides will show again. Your own file is not touched.`;
    if (!confirm(question)) return;
    await showOutcome("#source_state", async () => {
      await aslApp.post("sources/remove", { name, force: holdsTypedNotes });
      await drawLibrary();
      return [element("p", {}, `Removed ${name}.`)];
    });
  }

  function recoverSources() {
    return showOutcome("#source_state", async () => {
      const answer = /** @type {{warnings: AppMessage[]}} */ (await aslApp.post("sources/recover"));
      await drawLibrary();
      return answer.warnings.map((warning) => notice(warning));
    });
  }

  /**
   * What this page does in place of a command of the terminal, or null if it cannot.
   * @param {string[]} command such as ["remove", "my-paste"]
   * @returns {(() => unknown) | null}
   */
  function actionFor([verb, argument]) {
    if (verb === "remove") return () => removeSource(argument, false);
    if (verb === "sources" && argument === "--recover") return recoverSources;
    if (verb === "import") return () => aslImport.follow(aslApp.post("import/left-behind"));
    return null;
  }

  /**
   * A button for each of a message's commands that this page can carry out.
   * @param {AppMessage} message
   */
  function commandButtons(message) {
    const buttons = [];
    for (const { goal, command } of message.commands ?? []) {
      const action = actionFor(command);
      if (action) buttons.push(button(aslApp.capitalized(goal), action));
    }
    return buttons;
  }

  /**
   * The last part of a path. In the terminal, the path "-" stands for pasted text.
   * @param {string} path
   */
  function fileName(path) {
    return path === "-" ? "a paste" : path.replace(/.*[\\/]/, "");
  }

  /**
   * A line such as "Some rules · 482 entries · 81 figures · from rules.pdf, 2026-01-31".
   * @param {LibrarySource} source
   * @param {string} defaultBook
   */
  function describeSource(source, defaultBook) {
    let kind = ROLE_NAMES[source.role] ?? KIND_NAMES[source.kind];
    if (source.book !== defaultBook) kind += ` of ${source.book}`;
    let size = counted(source.entries, "entry");
    if (source.showing < source.entries) size += `, ${aslApp.formatNumber(source.showing)} showing`;
    const figures = source.figures > 0 && counted(source.figures, "figure");
    const date = source.imported.slice(0, "2026-01-31".length);
    const files = source.paths.map(fileName).join(", ");
    const origin = files ? `from ${files}, ${date}` : `since ${date}`;
    return [kind, source.edition, size, figures, origin].filter(Boolean).join(" · ");
  }

  /** @param {LibraryState} library */
  function sourceRows({ sources, default_book }) {
    if (!sources) return [element("li", {}, "They cannot be listed now.")];
    if (sources.length === 0) {
      const text =
        "None yet. Until you add your rulebook, each rule shows a model-written summary.";
      return [element("li", {}, text)];
    }
    return sources.map((source) => {
      const remove = button("Remove", () => removeSource(source.name, source.paths.length === 0));
      remove.setAttribute("aria-label", `Remove ${source.name}`);
      const name = element("b", {}, source.name);
      const description = element("small", {}, describeSource(source, default_book));
      return element("li", {}, element("div", {}, name, description), remove);
    });
  }

  /** @param {AppNote[]} notes */
  function noteRows(notes) {
    const rows = notes.slice(-MAX_LISTED_NOTES).map(({ entry, text }) => {
      return element("li", {}, element("div", {}, entry && aslApp.entryLink(entry), " ", text));
    });
    if (notes.length > MAX_LISTED_NOTES) {
      rows.unshift(element("li", {}, `These are the latest of ${counted(notes.length, "note")}.`));
    }
    return rows;
  }

  async function drawLibrary() {
    const library = /** @type {LibraryState} */ (await aslApp.get("library"));
    const notices = library.notices.map((message) => notice(message, commandButtons(message)));
    fill("#data_folder", [library.folder]);
    fill("#library_notices", notices);
    fill("#source_list", sourceRows(library));
    fill("#note_list", noteRows(library.sources ? await aslApp.loadNotes() : []));
  }

  function redraw() {
    drawLibrary().catch((error) => fill("#library_notices", [aslApp.errorNotice(error)]));
  }

  /**
   * Have the app make a file, which the browser then saves.
   * @param {"pack" | "backup"} action
   * @param {object} fields
   * @param {string} name of the file
   */
  function download(action, fields, name) {
    const statusSelector = `#${action}_state`;
    const bar = element("progress", { "aria-label": "Progress" });
    fill(statusSelector, [element("p", {}, "Making it… ", bar)]);
    return showOutcome(statusSelector, async () => {
      const response = await aslApp.request(action, JSON.stringify(fields));
      const file = await response.blob();
      const link = element("a", { href: URL.createObjectURL(file), download: name }, name);
      link.click();
      /** @type {AppMessage[]} */
      const warnings = JSON.parse(decodeURIComponent(response.headers.get("X-Warnings") ?? "[]"));
      const megabytes = Math.max(file.size / 1e6, 0.1).toFixed(1);
      const done = element(
        "p",
        {},
        link,
        ` (${megabytes} MB) has gone to your browser’s downloads.`,
      );
      return [done, ...warnings.map((warning) => notice(warning))];
    });
  }

  function downloadPack() {
    const figures = find("#pack_figures", HTMLInputElement).checked;
    return download("pack", { figures }, "my-book.aslpack");
  }

  function downloadBackup() {
    // Swedish writes a date as 2026-01-31.
    const today = new Date().toLocaleDateString("sv");
    return download("backup", {}, `asl-ref-backup-${today}.zip`);
  }

  function quitApp() {
    return showOutcome("#quit_state", async () => {
      await aslApp.post("quit");
      return [element("p", {}, "The app has stopped, and all is saved. You can close this tab.")];
    });
  }

  aslApp.onPress(find("#make_pack", HTMLButtonElement), downloadPack);
  aslApp.onPress(find("#make_backup", HTMLButtonElement), downloadBackup);
  aslApp.onPress(find("#quit_app", HTMLButtonElement), quitApp);
  aslImport.hooks.onSaved = redraw;
  aslImport.hooks.commandButtons = commandButtons;
  // Another tab, or the terminal, may have changed the library meanwhile.
  addEventListener("focus", redraw);
  redraw();
})();
