// Where the player's own book is kept on the device. The home page and the worker both use it.
"use strict";

/** @typedef {{format: number, sources: string[]}} BookDescription */
/** @typedef {{title: string, html: string}} StoredPage A page without its frame. */
/** @typedef {{picture: Uint8Array<ArrayBuffer>, type: string}} StoredPicture */
/** @typedef {StoredPage | StoredPicture | string} StoredFile A string is a data file's script. */
/** @typedef {{description: BookDescription, files: Map<string, StoredFile>}} StoredBook */

const aslBookStore = (() => {
  // asl_ref/publish/pack.py has the same number. Every earlier format is read too.
  const FORMAT = 2;
  // One object store holds each file under its path, and the description under this key.
  const STORE = "files";
  const DESCRIPTION_KEY = "";
  // Several sites may share an origin, as they do on GitHub Pages.
  const DATABASE = `asl-ref ${new URL(".", location.href).pathname}`;

  /** @returns {Promise<IDBDatabase>} */
  function openDatabase() {
    return new Promise((resolve, reject) => {
      const request = indexedDB.open(DATABASE, 1);
      request.onupgradeneeded = () => request.result.createObjectStore(STORE);
      request.onsuccess = () => resolve(request.result);
      request.onerror = () => reject(request.error);
    });
  }

  /**
   * Run one transaction: all of it happens, or none.
   * @template Requests
   * @param {IDBTransactionMode} mode
   * @param {(store: IDBObjectStore) => Requests} makeRequests
   * @returns {Promise<Requests>} What `makeRequests` gave, once those have their results.
   */
  async function transact(mode, makeRequests) {
    const database = await openDatabase();
    return new Promise((resolve, reject) => {
      const transaction = database.transaction(STORE, mode);
      transaction.onabort = () => reject(transaction.error);
      try {
        const requests = makeRequests(transaction.objectStore(STORE));
        transaction.oncomplete = () => resolve(requests);
      } catch (error) {
        reject(error);
        transaction.abort();
      }
    }).finally(() => database.close());
  }

  /**
   * Whether this site can show a book of a format.
   * @param {number} format
   */
  function canShow(format) {
    return Number.isInteger(format) && format >= 1 && format <= FORMAT;
  }

  /** @returns {Promise<BookDescription | undefined>} Nothing, if no book is loaded. */
  async function readDescription() {
    return (await transact("readonly", (store) => store.get(DESCRIPTION_KEY))).result;
  }

  /**
   * The book's file at a path, if it has one that this site can show.
   * @param {string} path
   * @returns {Promise<StoredFile | undefined>}
   */
  async function readFile(path) {
    const { description, file } = await transact("readonly", (store) => ({
      description: store.get(DESCRIPTION_KEY),
      file: store.get(path),
    }));
    return canShow(description.result?.format) ? file.result : undefined;
  }

  /**
   * Keep a book in place of any other.
   * @param {StoredBook} book
   */
  function save({ description, files }) {
    return transact("readwrite", (store) => {
      store.clear();
      store.put(description, DESCRIPTION_KEY);
      for (const [path, file] of files) store.put(file, path);
    });
  }

  function remove() {
    return transact("readwrite", (store) => store.clear());
  }

  return { FORMAT, canShow, readDescription, readFile, save, remove };
})();
