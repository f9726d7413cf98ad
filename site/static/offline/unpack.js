// Read a file that `asl-ref pack` made. It may have come from anyone, so nothing in it is trusted.
"use strict";

/**
 * A pack, which is this as gzipped JSON.
 * @typedef {object} PackFile
 * @property {"asl-ref"} pack It comes first, so that a pack is known by its first bytes.
 * @property {number} format
 * @property {string[]} sources The names of the player's sources.
 * @property {[path: string, title: string, html: string][]} pages Each without its frame.
 * @property {[name: string, value: unknown][]} data The data files.
 * @property {[name: string, base64: string][]} [figures] From format 2 on.
 */

const aslPack = (() => {
  const MAX_SIZE = 200e6;
  const SIGNATURE = '{"pack":"asl-ref",';
  const NOT_A_PACK = "This is not a file that asl-ref pack made.";
  const DAMAGED = "This file is damaged. Pack it again, and copy it once more.";

  // A page may hold only what the site's templates write, none of which runs anything or loads
  // anything but the pack's own pictures.
  const TAG_NAMES = `a abbr article aside b br button caption code dd details div dl dt em
    figcaption figure footer h1 h2 h3 h4 h5 h6 header i li main mark nav ol p section small span
    strong sub summary sup table tbody td th thead tr ul`.replace(/\s+/g, "|");
  const ATTRIBUTE_NAMES =
    "aria-[a-z]+|class|colspan|data-[a-z-]+|id|rel|role|rowspan|scope|tabindex|title|type";
  const HREF = String.raw`href="(?:\.\./){0,8}(?:\w[\w./-]*)?(?:[?#][\w%=./#-]*)?"`;
  const ATTRIBUTE = `${HREF}|(?:${ATTRIBUTE_NAMES})="[^"<>]*"|hidden|open`;
  const ALLOWED_TAG = new RegExp(`</?(?:${TAG_NAMES})(?: (?:${ATTRIBUTE})){0,16}>`, "g");

  const PICTURE_NAME = String.raw`[0-9a-f]{32}\.(png|jpg|webp)`;
  const SRC = String.raw`src="(?:\.\./){0,8}figures/${PICTURE_NAME}"`;
  const IMAGE_ATTRIBUTE = `${SRC}|(?:${ATTRIBUTE_NAMES}|alt|decoding|height|loading|width)="[^"<>]*"`;
  const ALLOWED_IMAGE = new RegExp(`<img(?: (?:${IMAGE_ATTRIBUTE})){1,16}>`, "g");
  /** @type {Record<string, string>} */
  const PICTURE_TYPES = { png: "image/png", jpg: "image/jpeg", webp: "image/webp" };

  // A path that stays within the site, as "texts/books/caos/entries/turn-order" does.
  const INNER_PATH = /^(?:[\w-]+\/){0,8}[\w-][\w.-]*$/;
  // A tool's page, such as link.html, is the site's own, though early packs hold it.
  const TOOL_PAGE = /^\s*<div class="sheet plain-page/;

  /** An error whose message is for the reader. Any other means that the file is damaged. */
  class PackError extends Error {}

  /** @param {boolean} isSound */
  function check(isSound) {
    if (!isSound) throw new PackError(DAMAGED);
  }

  /**
   * The text in a gzipped file. Reading stops as soon as it proves to be no pack, or too large.
   * @param {Blob} file
   */
  async function decompress(file) {
    const [first, second] = new Uint8Array(await file.slice(0, 2).arrayBuffer());
    const isGzip = first === 0x1f && second === 0x8b;
    if (!isGzip) throw new PackError(NOT_A_PACK);
    const reader = file.stream().pipeThrough(new DecompressionStream("gzip")).getReader();
    const decoder = new TextDecoder();
    let text = "";
    let size = 0;
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      const isOpening = text.length < SIGNATURE.length;
      text += decoder.decode(chunk.value, { stream: true });
      size += chunk.value.length;
      if (isOpening && !SIGNATURE.startsWith(text.slice(0, SIGNATURE.length))) {
        throw new PackError(NOT_A_PACK);
      }
      if (size > MAX_SIZE) throw new PackError("This file unpacks to over 200 MB.");
    }
    return text;
  }

  /**
   * @param {string} path
   * @param {string} title
   * @param {string} html
   * @returns {StoredPage}
   */
  function checkedPage(path, title, html) {
    check(INNER_PATH.test(path) && path.endsWith(".html") && !title.includes("<"));
    const withoutAllowedTags = html.replace(ALLOWED_TAG, " ").replace(ALLOWED_IMAGE, " ");
    check(!withoutAllowedTags.includes("<"));
    return { title, html };
  }

  /**
   * The script of a data file.
   * @param {string} name
   * @param {unknown} value
   */
  function checkedDataFile(name, value) {
    check(INNER_PATH.test(name));
    if (name === "catalog") {
      // Its paths become links.
      const { pages } = /** @type {CatalogFile} */ (value);
      check(pages.every(([path]) => INNER_PATH.test(path)));
    }
    return `aslSite.receive(${JSON.stringify(name)},${JSON.stringify(value)});`;
  }

  /**
   * A picture as bytes, since Safari cannot keep a Blob in a private window.
   * @param {string} name
   * @param {string} base64
   * @returns {StoredPicture}
   */
  function checkedPicture(name, base64) {
    const extension = new RegExp(`^${PICTURE_NAME}$`).exec(name)?.[1];
    if (!extension) throw new PackError(DAMAGED);
    const binary = atob(base64);
    const picture = new Uint8Array(binary.length);
    for (let index = 0; index < binary.length; index++) picture[index] = binary.charCodeAt(index);
    return { picture, type: PICTURE_TYPES[extension] };
  }

  /**
   * @param {PackFile} pack
   * @returns {StoredBook}
   */
  function checkedBook({ format, sources, pages, data, figures = [] }) {
    if (!aslBookStore.canShow(format)) {
      const older = format > aslBookStore.FORMAT ? "this site" : "the file";
      const remedy = `make ${older} again with the newest asl-ref`;
      throw new PackError(`The file and this site do not fit: ${remedy}.`);
    }
    check(sources.length > 0 && sources.every((name) => typeof name === "string"));
    check(pages.length > 0);
    /** @type {Map<string, StoredFile>} */
    const files = new Map();
    for (const [path, title, html] of pages) {
      if (!TOOL_PAGE.test(html)) files.set(path, checkedPage(path, title, html));
    }
    for (const [name, value] of data) files.set(`data/${name}.js`, checkedDataFile(name, value));
    for (const [name, base64] of figures)
      files.set(`figures/${name}`, checkedPicture(name, base64));
    return { description: { format, sources }, files };
  }

  /**
   * The book in a pack, ready to be stored. The message of any error is for the reader.
   * @param {Blob} file
   */
  async function unpack(file) {
    if (!window.DecompressionStream) {
      throw new PackError("This browser is too old. An iPhone needs iOS 16.4.");
    }
    try {
      return checkedBook(JSON.parse(await decompress(file)));
    } catch (error) {
      throw error instanceof PackError ? error : new PackError(DAMAGED);
    }
  }

  return { unpack };
})();
