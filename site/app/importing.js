// "My library": take files or a paste, show the progress and the report, and confirm or cancel.
// The import lives in the app, so a reload, or a closed window, finds it where it was.
"use strict";

const aslImport = (() => {
  const { element } = aslSite;
  const { button, drafts, notice } = aslApp;
  const byId = (id) => document.getElementById(id);
  const [form, panel, failure, pasted] = ["import_form", "import_job", "import_error", "pasted_text"].map(byId);
  const POLL_MS = 250;
  const PASTE = "paste.txt";
  /** What library.js gives: the limit in bytes, a redraw, and the buttons for a message's commands. */
  const hooks = { limit: Infinity, changed: () => {}, commands: () => [] };
  let shown = "";
  let timer;

  /** The options that the user set, as `Library.import_files` names them. */
  function options() {
    const { no_figures, override, ...texts } = Object.fromEntries(new FormData(byId("import_options")));
    const given = Object.entries(texts).map(([name, value]) => [name, value.trim()]).filter(([, value]) => value);
    return { ...Object.fromEntries(given), override: Boolean(override), figures: !no_figures };
  }

  /** Show the job that a request gives, or why there is none. */
  async function follow(answer) {
    clearTimeout(timer);
    try {
      const { job } = await answer;
      failure.replaceChildren();
      show(job);
    } catch (error) {
      show(null);
      failure.replaceChildren(notice(aslApp.adviceOf(error)));
    }
  }

  /**
   * Send files to be read.
   * @param {File[]} files
   * @param {object} [how] options; a backup takes none
   */
  function start(files, how = options()) {
    if (!files.length) return;
    if (files.reduce((sum, file) => sum + file.size, 0) > hooks.limit) {
      return follow(Promise.reject(new Error(`That is over the limit of ${hooks.limit / 1e6} MB. Import a smaller copy, or fewer files at once.`)));
    }
    const query = new URLSearchParams(files.flatMap((file) => [["name", file.name], ["size", file.size]]));
    query.set("options", JSON.stringify(how));
    show({ id: "", state: "sending", names: files.map((file) => file.name) });
    return follow(aslApp.request(`import/start?${query}`, new Blob(files)).then((response) => response.json()));
  }

  const act = (job, action, fields) => follow(aslApp.post(`import/${action}`, { job: job.id, ...fields }));

  /** A remedy as a button, with a field if it asks for a value. @param {Retry} retry */
  function retryControl(job, { goal, option, value, ask }) {
    const label = aslApp.capitalized(goal);
    if (!ask) return button(label, () => act(job, "retry", { options: { [option]: value || true } }));
    const like = byId("import_options").elements[option];
    const field = like ? like.cloneNode(true) : element("input");
    field.required = true;
    const ownForm = element("form", { class: "remedy" }, element("label", {}, `${label}: `, field), element("button", { class: "button" }, "Try again"));
    ownForm.onsubmit = (event) => {
      event.preventDefault();
      act(job, "retry", { options: { [option]: field.value.trim() } });
    };
    return ownForm;
  }

  /** What stands in the panel for a job in each state. */
  function view(job) {
    const cancel = (label) => button(label, () => act(job, "cancel"));
    const row = (...buttons) => element("p", { class: "actions" }, buttons);
    const reports = () => job.reports.map((each) => aslReport(each, job.state === "done", hooks.commands));
    if (job.state === "failed") {
      return [notice(job.error, job.error.retries.map((each) => retryControl(job, each))), row(cancel("Cancel"))];
    }
    if (job.state === "ready") {
      const confirm = button("Add to my library", () => act(job, "confirm"), "button primary");
      return [element("p", { role: "status" }, "Nothing has changed yet. This is what was read:"), ...reports(), row(confirm, cancel("Cancel"))];
    }
    if (job.state === "done") return [element("p", { class: "ready", role: "status" }, "It is in your library."), ...reports(), row(cancel("Close"))];
    return [element("label", {}, element("span", { role: "status" }), element("progress")), job.state === "reading" ? row(cancel("Cancel")) : ""];
  }

  function showProgress({ state, names, progress }) {
    const bar = panel.querySelector("progress");
    const usual = state === "saving" ? "Saving" : "Reading";
    panel.querySelector("[role=status]").textContent = `${progress?.task ?? `${usual} ${names.join(", ")}`}…`;
    if (progress) Object.assign(bar, { max: progress.total, value: progress.done });
    else bar.removeAttribute("value");
  }

  function show(job) {
    const key = job ? `${job.id} ${job.state}` : "";
    form.hidden = Boolean(job) && job.state !== "done";
    panel.hidden = !job;
    if (key !== shown) {
      shown = key;
      panel.replaceChildren(...(job ? view(job) : []));
      if (job) panel.focus();
      if (job?.state === "done") finish(job);
    }
    if (panel.querySelector("progress")) {
      showProgress(job);
      if (job.id) timer = setTimeout(() => follow(aslApp.get("import")), POLL_MS);
    }
  }

  /** The options were for this import alone, and a paste is safe now. */
  function finish(job) {
    byId("import_options").reset();
    if (job.names[0] === PASTE && pasted.dataset.sent === pasted.value) drafts.write("paste", (pasted.value = ""));
    hooks.changed();
  }

  /** Let a button choose files for an import. */
  function choosing(opener, chooser, how) {
    byId(opener).onclick = () => byId(chooser).click();
    byId(chooser).onchange = ({ target }) => {
      start([...target.files], how);
      target.value = "";
    };
  }

  choosing("choose_files", "import_files");
  choosing("restore_backup", "backup_file", {});
  byId("import_options").onsubmit = (event) => event.preventDefault();
  byId("import_paste").onclick = () => start([new File([(pasted.dataset.sent = pasted.value)], PASTE)]);
  pasted.value = drafts.read("paste") ?? "";
  pasted.oninput = () => drafts.write("paste", pasted.value);
  if (pasted.value) byId("paste_box").open = true;

  // A file that misses the box must not take the browser away from the page.
  const holdsFiles = (event) => event.dataTransfer.types.includes("Files");
  const light = (isLit) => byId("drop_zone").classList.toggle("lit", isLit);
  document.addEventListener("dragover", (event) => holdsFiles(event) && (event.preventDefault(), light(true)));
  document.addEventListener("dragleave", () => light(false));
  document.addEventListener("drop", (event) => {
    if (!holdsFiles(event)) return;
    event.preventDefault();
    light(false);
    const isFolder = [...event.dataTransfer.items].some((item) => item.webkitGetAsEntry?.()?.isDirectory);
    if (isFolder) failure.replaceChildren(notice({ text: "That is a folder. Drop the files in it, or zip it if it is a backup." }));
    else start([...event.dataTransfer.files]);
  });

  follow(aslApp.get("import"));
  return { hooks, follow };
})();
