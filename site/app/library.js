// "My library": the sources and the notes, the backup, and the pack for the phone.
"use strict";
{
  const { element } = aslSite;
  const { button, counted, notice } = aslApp;
  const byId = (id) => document.getElementById(id);
  const KINDS = { qa: "Q&A", errata: "Errata", notes: "Notes" };
  const ROLES = { printing: "A whole book", excerpt: "Some rules", damaged: "Damaged" };
  const MOST_NOTES = 200;

  /** Run an action, and show in a place what it gives, or why it failed. */
  async function reporting(place, action) {
    try {
      byId(place).replaceChildren(...((await action()) ?? []));
    } catch (error) {
      byId(place).replaceChildren(notice(aslApp.adviceOf(error)));
    }
  }

  /** @param {string} name @param {boolean} [isTyped] whether it holds notes that the user typed */
  function removeSource(name, isTyped = false) {
    const question = isTyped
      ? `Delete all the notes in ${name}? There is no other copy, unless you have saved a backup.`
      : `Remove ${name}? What it hides will show again. Your own file is not touched.`;
    if (!confirm(question)) return;
    return reporting("source_state", async () => {
      await aslApp.post("sources/remove", { name, force: isTyped });
      await draw();
      return [element("p", {}, `Removed ${name}.`)];
    });
  }

  function recoverSources() {
    return reporting("source_state", async () => {
      const { warnings } = await aslApp.post("sources/recover");
      await draw();
      return warnings.map((each) => notice(each));
    });
  }

  /** A button for each of a message's commands that this page can carry out. @param {Message} message */
  function commandButtons({ commands = [] }) {
    return commands.flatMap(({ goal, command: [verb, argument] }) => {
      const action = {
        remove: () => removeSource(argument),
        sources: argument === "--recover" && recoverSources,
        import: () => aslImport.follow(aslApp.post("import/left-behind")),
      }[verb];
      return action ? [button(aslApp.capitalized(goal), action)] : [];
    });
  }

  function sourceRow(source) {
    const files = source.paths.map((path) => (path === "-" ? "a paste" : path.split(/[\\/]/).pop()));
    const about = [
      (ROLES[source.role] ?? KINDS[source.kind]) + (source.book === "asl" ? "" : ` of ${source.book}`),
      source.edition,
      counted(source.entries, "entry") + (source.showing < source.entries ? `, ${source.showing.toLocaleString("en")} showing` : ""),
      source.figures && counted(source.figures, "figure"),
      `${files.length ? `from ${files.join(", ")}, ` : "since "}${source.imported.slice(0, 10)}`,
    ];
    const remove = button("Remove", () => removeSource(source.name, !files.length));
    remove.setAttribute("aria-label", `Remove ${source.name}`);
    return element("li", {}, element("div", {}, element("b", {}, source.name), element("small", {}, about.filter(Boolean).join(" · "))), remove);
  }

  async function draw() {
    const { sources, notices, folder, limit } = await aslApp.get("library");
    aslImport.hooks.limit = limit;
    byId("data_folder").textContent = folder;
    byId("library_notices").replaceChildren(...notices.map((each) => notice(each, commandButtons(each))));
    const none = sources ? "None yet. Until you add your rulebook, each rule shows a model-written summary." : "They cannot be listed now.";
    byId("source_list").replaceChildren(...(sources?.length ? sources.map(sourceRow) : [element("li", {}, none)]));
    const { notes } = sources ? await aslApp.get("notes") : { notes: [] };
    const rows = notes.slice(-MOST_NOTES).map(({ entry, text }) => element("li", {}, element("div", {}, entry && aslApp.entryLink(entry), " ", text)));
    if (notes.length > MOST_NOTES) rows.unshift(element("li", {}, `These are the latest of ${counted(notes.length, "note")}.`));
    byId("note_list").replaceChildren(...rows);
  }

  /** Let a button have the app make a file, which the browser then saves. */
  function downloading(control, place, action, fields, name) {
    const download = async () => {
      byId(place).replaceChildren(element("p", {}, "Making it… ", element("progress", { "aria-label": "Progress" })));
      const response = await aslApp.request(action, JSON.stringify(fields()));
      const file = await response.blob();
      const link = element("a", { href: URL.createObjectURL(file), download: name() }, name());
      link.click();
      const warnings = JSON.parse(decodeURIComponent(response.headers.get("X-Warnings") ?? "[]"));
      const size = Math.max(file.size / 1e6, 0.1).toFixed(1);
      return [element("p", {}, link, ` (${size} MB) has gone to your browser’s downloads.`), ...warnings.map((each) => notice(each))];
    };
    byId(control).onclick = () => aslApp.whileBusy(byId(control), () => reporting(place, download));
  }

  // Swedish writes a date as 2026-01-31.
  const today = () => new Date().toLocaleDateString("sv");
  downloading("make_pack", "pack_state", "pack", () => ({ figures: byId("pack_figures").checked }), () => "my-book.aslpack");
  downloading("make_backup", "backup_state", "backup", () => ({}), () => `asl-ref-backup-${today()}.zip`);
  byId("quit_app").onclick = () =>
    reporting("quit_state", async () => {
      await aslApp.post("quit");
      return [element("p", {}, "The app has stopped, and all is saved. You can close this tab.")];
    });

  const redraw = () => draw().catch((error) => byId("library_notices").replaceChildren(notice(aslApp.adviceOf(error))));
  Object.assign(aslImport.hooks, { changed: redraw, commands: commandButtons });
  // Another tab, or the terminal, may have changed the library meanwhile.
  addEventListener("focus", redraw);
  redraw();
}
