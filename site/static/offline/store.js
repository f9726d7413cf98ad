// Where the player's own book is kept on the device. The home page and the worker both use it.
"use strict";

const bookStore = (() => {
  // asl_ref/publish/pack.py has the same number. Every earlier format is read too.
  const FORMAT = 2;
  const STORE = "files";
  // Several sites may share an origin, as they do on GitHub Pages.
  const NAME = `asl-ref ${new URL(".", location.href).pathname}`;

  function opened() {
    return new Promise((resolve, reject) => {
      const request = indexedDB.open(NAME, 1);
      request.onupgradeneeded = () => request.result.createObjectStore(STORE);
      request.onsuccess = () => resolve(request.result);
      request.onerror = () => reject(request.error);
    });
  }

  /** Run one transaction: all of it happens, or none. */
  async function transact(mode, action) {
    const database = await opened();
    return new Promise((resolve, reject) => {
      const transaction = database.transaction(STORE, mode);
      transaction.onabort = () => reject(transaction.error);
      try {
        const requests = action(transaction.objectStore(STORE));
        transaction.oncomplete = () => resolve(requests.map((each) => each.result));
      } catch (error) {
        reject(error);
        transaction.abort();
      }
    }).finally(() => database.close());
  }

  return {
    FORMAT,
    /** Whether this site can show a book of that format. */
    canShow: (format) => Number.isInteger(format) && format >= 1 && format <= FORMAT,
    /** Resolves to [what the book says of itself, its file at a path]. Either may be missing. */
    read: (path = "") => transact("readonly", (store) => [store.get(""), store.get(path)]),
    /** Keep these [path, file] pairs and no others. The path of the book's description is "". */
    replace: (files) =>
      transact("readwrite", (store) => [store.clear(), ...files.map(([path, file]) => store.put(file, path))]),
  };
})();
