// Under every rule: write a note, and change or delete one. A note shows as soon as it is
// stored, and gets its links when the app has rendered the page again.
"use strict";

(() => {
  const { element, find, findAll } = aslSite;
  const { button, drafts, errorNotice } = aslApp;
  // The library refuses a longer note.
  const MAX_NOTE_LENGTH = 20000;
  const MAX_QUOTED_LENGTH = 300;

  /**
   * The text of each note as this page shows it, by the note's id.
   * @type {Promise<Map<string, string>> | undefined}
   */
  let shownNoteTexts;
  /** Counts the requests for this page. The answer to an older one may lack a note. */
  let pageRequests = 0;

  /**
   * The text of each rule on a page. Its `data-entry` is the rule's id.
   * @param {Document} page
   */
  function ruleTexts(page) {
    return findAll("main .text[data-entry]", HTMLElement, page);
  }

  /** @param {HTMLElement} ruleText */
  function notesUnder(ruleText) {
    return findAll(":scope > .item.note", HTMLElement, ruleText);
  }

  function loadNoteTexts() {
    shownNoteTexts = aslApp
      .loadNotes()
      .then((notes) => new Map(notes.map((note) => [note.id, note.text])));
    // A failure is shown when the user tries to change a note.
    shownNoteTexts.catch(() => {});
  }

  /**
   * A note that is stored, but not yet rendered with its links.
   * @param {string} text
   */
  function plainNote(text) {
    const label = element("p", { class: "about" }, element("b", {}, "Note"));
    const paragraphs = text.split("\n\n").map((paragraph) => element("p", {}, paragraph));
    return element("div", { class: "item note" }, label, paragraphs);
  }

  /**
   * A form for a note's text. What is typed is kept as a draft until it is saved or cancelled.
   * @param {object} settings
   * @param {string} settings.draftKey
   * @param {string} settings.text what the form starts with, if there is no draft
   * @param {string} settings.label
   * @param {(text: string) => Promise<AppNote>} settings.store
   * @param {() => void} settings.onClose
   */
  function noteEditor({ draftKey, text, label, store, onClose }) {
    const field = element("textarea", { rows: 3, maxlength: MAX_NOTE_LENGTH, "aria-label": label });
    const errorBox = element("div", { role: "alert" });
    const saveButton = button("Save", save, "button primary");
    const actions = element("p", { class: "actions" }, saveButton, button("Cancel", close));
    const editor = element("div", { class: "note-editor" }, field, errorBox, actions);

    function close() {
      drafts.write(draftKey, "");
      editor.remove();
      onClose();
    }

    async function save() {
      try {
        const note = await store(field.value);
        (editor.closest(".note-place") ?? editor).before(plainNote(note.text));
        close();
        await redrawNotes();
      } catch (error) {
        errorBox.replaceChildren(errorNotice(error));
      }
    }

    field.value = drafts.read(draftKey) ?? text;
    field.addEventListener("input", () => drafts.write(draftKey, field.value));
    field.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) saveButton.click();
    });
    return editor;
  }

  /**
   * Put "Add a note" under a rule. A draft from an earlier visit opens by itself.
   * @param {HTMLElement} ruleText
   */
  function offerNewNote(ruleText) {
    const entry = ruleText.dataset.entry;
    const draftKey = `note on ${entry}`;
    const addButton = element(
      "button",
      { class: "note-tool add-note", type: "button", "aria-label": `Add a note to ${entry}` },
      "Add a note",
    );
    const place = element("div", { class: "note-place" }, addButton);

    function openEditor() {
      addButton.hidden = true;
      const editor = noteEditor({
        draftKey,
        text: "",
        label: `Note on ${entry}`,
        store: async (text) =>
          /** @type {AppNote} */ (await aslApp.post("notes/add", { entry, text })),
        onClose() {
          addButton.hidden = false;
          addButton.focus({ preventScroll: true });
        },
      });
      place.append(editor);
      return editor;
    }

    addButton.addEventListener("click", () => find("textarea", HTMLElement, openEditor()).focus());
    ruleText.insertBefore(place, ruleText.querySelector(":scope > .relations"));
    if (drafts.read(draftKey)) openEditor();
  }

  /**
   * Put an editor in a note's place.
   * @param {HTMLElement} note
   * @param {string} shownText The app refuses the change if the note no longer says this.
   */
  function changeNote(note, shownText) {
    const id = note.dataset.item;
    const editor = noteEditor({
      draftKey: `${id} ${shownText}`,
      text: shownText,
      label: "Your note",
      async store(text) {
        const changed = await aslApp.post("notes/change", { id, was: shownText, text });
        note.remove();
        return /** @type {AppNote} */ (changed);
      },
      onClose() {
        note.hidden = false;
      },
    });
    note.hidden = true;
    note.after(editor);
    find("textarea", HTMLElement, editor).focus();
  }

  /**
   * @param {HTMLElement} note
   * @param {string} shownText The app refuses to delete a note that no longer says this.
   */
  async function deleteNote(note, shownText) {
    const quoted = shownText.slice(0, MAX_QUOTED_LENGTH);
    if (!confirm(`Delete this note? There is no other copy.\n\n${quoted}`)) return;
    await aslApp.post("notes/delete", { id: note.dataset.item, was: shownText });
    note.remove();
    await redrawNotes();
  }

  /**
   * Put "Change" and "Delete" on a note.
   * @param {HTMLElement} note
   */
  function offerChanges(note) {
    const errorBox = element("div", { role: "alert" });

    /** @param {(note: HTMLElement, shownText: string) => unknown} action */
    async function run(action) {
      try {
        const texts = await shownNoteTexts;
        await action(note, texts?.get(note.dataset.item ?? "") ?? "");
      } catch (error) {
        errorBox.replaceChildren(errorNotice(error));
      }
    }

    find(".about", HTMLElement, note).append(
      button("Change", () => run(changeNote), "note-tool"),
      button("Delete", () => run(deleteNote), "note-tool"),
    );
    note.append(errorBox);
  }

  /** Take the notes of every rule from the page as it now is, and leave all else as it stands. */
  async function redrawNotes() {
    pageRequests += 1;
    const thisRequest = pageRequests;
    const response = await fetch(location.pathname);
    const html = await response.text();
    if (!response.ok || thisRequest !== pageRequests) return;

    const newPage = new DOMParser().parseFromString(html, "text/html");
    const newNotes = new Map(
      ruleTexts(newPage).map((text) => [text.dataset.entry, notesUnder(text)]),
    );
    for (const ruleText of ruleTexts(document)) {
      for (const oldNote of notesUnder(ruleText)) oldNote.remove();
      for (const note of newNotes.get(ruleText.dataset.entry) ?? []) {
        find(":scope > .note-place", HTMLElement, ruleText).before(note);
        offerChanges(note);
      }
    }
    aslApp.shownKey = newPage.documentElement.dataset.app;
    loadNoteTexts();
  }

  const notesOnPage = ruleTexts(document).flatMap(notesUnder);
  for (const ruleText of ruleTexts(document)) offerNewNote(ruleText);
  for (const note of notesOnPage) offerChanges(note);
  if (notesOnPage.length > 0) loadNoteTexts();
})();
