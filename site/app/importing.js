// "My library": take files or a paste, show the progress and the report, and confirm or cancel.
// The import lives in the app, so a reload, or a closed window, finds it where it was.
"use strict";

/**
 * The import under way, as asl_ref/app/import_job.py sends it.
 * @typedef {object} ImportJob
 * @property {string} id It is empty while the files are still being sent.
 * @property {"reading" | "ready" | "saving" | "done" | "failed"} state
 * @property {string[]} names of the files
 * @property {{task: string, done: number, total: number} | null} progress
 * @property {SourceReport[]} reports
 * @property {AppMessage | null} error
 */

const aslImport = (() => {
  const { element, find } = aslSite;
  const { button, drafts, notice } = aslApp;
  const POLL_MS = 250;
  const PASTE_NAME = "paste.txt";

  const importForm = find("#import_form", HTMLElement);
  const optionsForm = find("#import_options", HTMLFormElement);
  const pasteField = find("#pasted_text", HTMLTextAreaElement);
  const jobPanel = find("#import_job", HTMLElement);
  const errorBox = find("#import_error", HTMLElement);

  /**
   * What library.js fills in: what to do once an import is saved, and the buttons for a warning's
   * commands.
   * @type {{onSaved: () => void, commandButtons: (message: AppMessage) => Node[]}}
   */
  const hooks = { onSaved() {}, commandButtons: () => [] };
  /** The id and state of the job in the panel. It is drawn again only when they change. */
  let shownState = "";
  let pollTimer = 0;

  /** The options that the user set under "Options". */
  function chosenOptions() {
    const { no_figures, override, ...textFields } = Object.fromEntries(new FormData(optionsForm));
    /** @type {ImportOptions} */
    const options = { override: Boolean(override), figures: !no_figures };
    for (const [name, value] of Object.entries(textFields)) {
      const text = String(value).trim();
      if (text) options[name] = text;
    }
    return options;
  }

  /**
   * Show the job that a request answers with, or why there is none.
   * @param {Promise<unknown>} answer
   */
  async function follow(answer) {
    clearTimeout(pollTimer);
    try {
      const { job } = /** @type {{job: ImportJob | null}} */ (await answer);
      errorBox.replaceChildren();
      showJob(job);
    } catch (error) {
      showJob(null);
      errorBox.replaceChildren(aslApp.errorNotice(error));
    }
  }

  /**
   * Send files to be read.
   * @param {File[]} files
   * @param {ImportOptions} options
   */
  function startImport(files, options) {
    if (files.length === 0) return;
    const names = files.map((file) => file.name);
    showJob({ id: "", state: "reading", names, progress: null, reports: [], error: null });
    follow(aslApp.upload(files, options));
  }

  /**
   * @param {ImportJob} job
   * @param {"confirm" | "cancel" | "retry"} action
   * @param {ImportOptions} [options] what a retry changes
   */
  function actOn(job, action, options) {
    return follow(aslApp.post(`import/${action}`, { job: job.id, options }));
  }

  /**
   * A remedy as a button, or as a small form if it asks for a value.
   * @param {ImportJob} job
   * @param {RetryRemedy} remedy
   */
  function retryControl(job, { goal, option, value, ask }) {
    const label = aslApp.capitalized(goal);
    if (!ask) return button(label, () => actOn(job, "retry", { [option]: value || true }));

    // The field is a copy of the one under "Options", so that a list of choices stays a list.
    const original = optionsForm.querySelector(`[name="${option}"]`);
    const field = /** @type {HTMLInputElement | HTMLSelectElement} */ (
      original?.cloneNode(true) ?? element("input")
    );
    field.required = true;
    const form = element(
      "form",
      { class: "remedy" },
      element("label", {}, `${label}: `, field),
      element("button", { class: "button" }, "Try again"),
    );
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      actOn(job, "retry", { [option]: field.value.trim() });
    });
    return form;
  }

  /**
   * What stands in the panel for a job in each state.
   * @param {ImportJob} job
   * @returns {Child[]}
   */
  function jobView(job) {
    const isSaved = job.state === "done";
    const reports = job.reports.map((report) =>
      aslImportReport.render(report, isSaved, hooks.commandButtons),
    );
    const cancel = button(isSaved ? "Close" : "Cancel", () => actOn(job, "cancel"));
    const actions = element("p", { class: "actions" }, cancel);
    if (job.error) {
      const remedies = (job.error.retries ?? []).map((remedy) => retryControl(job, remedy));
      return [notice(job.error, remedies), actions];
    }
    if (job.state === "ready") {
      actions.prepend(button("Add to my library", () => actOn(job, "confirm"), "button primary"));
      const status = "Nothing has changed yet. This is what was read:";
      return [element("p", { role: "status" }, status), ...reports, actions];
    }
    if (isSaved) {
      const status = element("p", { class: "ready", role: "status" }, "It is in your library.");
      return [status, ...reports, actions];
    }
    const progress = element("label", {}, element("span", { role: "status" }), element("progress"));
    const canCancel = job.state === "reading" && job.id !== "";
    return [progress, canCancel && actions];
  }

  /**
   * @param {ImportJob} job
   * @param {HTMLProgressElement} bar
   */
  function showProgress({ state, names, progress }, bar) {
    const status = find("[role=status]", HTMLElement, jobPanel);
    if (progress) {
      status.textContent = `${progress.task}…`;
      bar.max = progress.total;
      bar.value = progress.done;
    } else {
      status.textContent = `${state === "saving" ? "Saving" : "Reading"} ${names.join(", ")}…`;
      bar.removeAttribute("value");
    }
  }

  /** @param {ImportJob | null} job */
  function showJob(job) {
    // After a failure the next step is often another file, or a change to the pasted text.
    importForm.hidden = job !== null && job.state !== "done" && job.state !== "failed";
    jobPanel.hidden = job === null;
    if (!job) {
      shownState = "";
      jobPanel.replaceChildren();
      return;
    }
    if (shownState !== `${job.id} ${job.state}`) {
      shownState = `${job.id} ${job.state}`;
      jobPanel.replaceChildren(...aslSite.childNodes(jobView(job)));
      jobPanel.focus();
      if (job.state === "done") clearFormAfter(job);
    }
    const bar = jobPanel.querySelector("progress");
    if (!bar) return;
    showProgress(job, bar);
    if (job.id) pollTimer = setTimeout(() => follow(aslApp.get("import")), POLL_MS);
  }

  /**
   * The options were for this import alone, and a paste is safe in the library now.
   * @param {ImportJob} job
   */
  function clearFormAfter(job) {
    optionsForm.reset();
    if (job.names[0] === PASTE_NAME && pasteField.value === drafts.read("sent paste")) {
      pasteField.value = "";
      drafts.write("paste", "");
      drafts.write("sent paste", "");
    }
    hooks.onSaved();
  }

  /**
   * Let a button open a hidden file chooser, and import what is chosen.
   * @param {string} buttonSelector
   * @param {string} chooserSelector
   * @param {() => ImportOptions} options
   */
  function connectChooser(buttonSelector, chooserSelector, options) {
    const chooser = find(chooserSelector, HTMLInputElement);
    find(buttonSelector, HTMLElement).addEventListener("click", () => chooser.click());
    chooser.addEventListener("change", () => {
      startImport([...(chooser.files ?? [])], options());
      chooser.value = "";
    });
  }

  function connectPasteBox() {
    pasteField.value = drafts.read("paste") ?? "";
    if (pasteField.value) find("#paste_box", HTMLDetailsElement).open = true;
    pasteField.addEventListener("input", () => drafts.write("paste", pasteField.value));
    find("#import_paste", HTMLElement).addEventListener("click", () => {
      if (!pasteField.value.trim()) {
        errorBox.replaceChildren(
          notice({ text: "The box is empty. Paste the text into it first." }),
        );
        return;
      }
      // The page may be left and opened again before the import is confirmed.
      drafts.write("sent paste", pasteField.value);
      startImport([new File([pasteField.value], PASTE_NAME)], chosenOptions());
    });
  }

  connectChooser("#choose_files", "#import_files", chosenOptions);
  // A backup names its own sources and books, so it takes no options.
  connectChooser("#restore_backup", "#backup_file", () => ({}));
  connectPasteBox();
  aslFileDrop.onFiles = (files) => startImport(files, chosenOptions());
  aslFileDrop.onRefusal = (text) => errorBox.replaceChildren(notice({ text }));
  optionsForm.addEventListener("submit", (event) => event.preventDefault());
  follow(aslApp.get("import"));
  return { hooks, follow };
})();
