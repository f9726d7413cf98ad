// Under every rule: write a note, and change or delete one. A note shows as soon as it is
// stored, and gets its links when the app has rendered the page again.
"use strict";
{
  const { element } = aslSite;
  const { button, drafts } = aslApp;
  const NOTES = ":scope > .item.note";
  // An item may stand under several rules of a page, and each rule's text knows its id.
  const textsOf = (page) => [...page.querySelectorAll("main .text[data-entry]")];
  /** The notes as this page shows them, by id. @type {Promise<Map<string, {id: string, text: string}>>} */
  let shownNotes;
  /** The newest request for this page. An older one may lack a note. */
  let latest;

  function loadNotes() {
    shownNotes = aslApp.get("notes").then(({ notes }) => new Map(notes.map((note) => [note.id, note])));
    shownNotes.catch(() => {});
  }

  /** A note that is stored, but not yet rendered. */
  function plainNote(text) {
    const paragraphs = text.split("\n\n").map((each) => element("p", {}, each));
    return element("div", { class: "item note" }, element("p", { class: "about" }, element("b", {}, "Note")), paragraphs);
  }

  /**
   * A form for a note's text. What is typed is kept until it is saved or cancelled.
   * @param {{key: string, text: string, label: string, save: (text: string) => Promise<{text: string}>, close: () => void}} note
   */
  function editor({ key, text, label, save, close }) {
    const field = element("textarea", { rows: 3, maxlength: 20000, "aria-label": label });
    const failure = element("div", { role: "alert" });
    field.value = drafts.read(key) ?? text;
    field.oninput = () => drafts.write(key, field.value);
    const finish = () => {
      drafts.write(key, "");
      form.remove();
      close();
    };
    const saveButton = button("Save", async () => {
      try {
        const note = await save(field.value);
        (form.closest(".note-place") ?? form).before(plainNote(note.text));
        finish();
        await showNotes();
      } catch (error) {
        failure.replaceChildren(aslApp.notice(aslApp.adviceOf(error)));
      }
    }, "button primary");
    field.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) saveButton.click();
    });
    const actions = element("p", { class: "actions" }, saveButton, button("Cancel", finish));
    const form = element("div", { class: "note-editor" }, field, failure, actions);
    return form;
  }

  /** Put "Add a note" under a rule. A draft from an earlier visit opens by itself. */
  function offerNewNote(text) {
    const entry = text.dataset.entry;
    const key = `note on ${entry}`;
    const add = element("button", { class: "note-tool add-note", type: "button", "aria-label": `Add a note to ${entry}` }, "Add a note");
    const place = element("div", { class: "note-place" }, add);
    const close = () => {
      add.hidden = false;
      add.focus({ preventScroll: true });
    };
    const open = () => {
      add.hidden = true;
      const save = (words) => aslApp.post("notes/add", { entry, text: words });
      return place.appendChild(editor({ key, text: "", label: `Note on ${entry}`, save, close }));
    };
    add.onclick = () => open().querySelector("textarea").focus();
    text.insertBefore(place, text.querySelector(":scope > .relations"));
    if (drafts.read(key)) open();
  }

  /** Put "Change" and "Delete" on a note. */
  function offerChanges(item) {
    const id = item.dataset.item;
    const failure = element("div", { role: "alert" });
    const withNote = (action) => async () => {
      try {
        await action((await shownNotes).get(id)?.text ?? "");
      } catch (error) {
        failure.replaceChildren(aslApp.notice(aslApp.adviceOf(error)));
      }
    };
    const change = withNote((was) => {
      const save = (text) => aslApp.post("notes/change", { id, was, text }).then((note) => (item.remove(), note));
      const close = () => (item.hidden = false);
      const form = editor({ key: `${id} ${was}`, text: was, label: "Your note", save, close });
      item.hidden = true;
      item.after(form);
      form.querySelector("textarea").focus();
    });
    const remove = withNote(async (was) => {
      if (!confirm(`Delete this note? There is no other copy.\n\n${was.slice(0, 300)}`)) return;
      await aslApp.post("notes/delete", { id, was });
      item.remove();
      await showNotes();
    });
    item.querySelector(".about").append(button("Change", change, "note-tool"), button("Delete", remove, "note-tool"));
    item.append(failure);
  }

  /** Take the notes of every rule from the page as it now is, and leave all else as it stands. */
  async function showNotes() {
    const asked = (latest = fetch(location.pathname).then((page) => (page.ok ? page.text() : null)));
    const html = await asked;
    if (!html || asked !== latest) return;
    const page = new DOMParser().parseFromString(html, "text/html");
    const fresh = new Map(textsOf(page).map((text) => [text.dataset.entry, text]));
    for (const text of textsOf(document)) {
      const notes = [...(fresh.get(text.dataset.entry)?.querySelectorAll(NOTES) ?? [])];
      text.querySelectorAll(NOTES).forEach((note) => note.remove());
      text.querySelector(":scope > .note-place").before(...notes);
      notes.forEach(offerChanges);
    }
    aslApp.shownKey = page.documentElement.dataset.app;
    loadNotes();
  }

  const texts = textsOf(document);
  const notes = texts.flatMap((text) => [...text.querySelectorAll(NOTES)]);
  texts.forEach(offerNewNote);
  notes.forEach(offerChanges);
  if (notes.length) loadNotes();
}
