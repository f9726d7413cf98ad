// Read a file that `asl-ref pack` made. It may have come from anyone, so nothing in it is trusted.
"use strict";
{
  const MAX_SIZE = 200e6;
  const SIGNATURE = '{"pack":"asl-ref",';
  const NOT_A_PACK = "This is not a file that asl-ref pack made.";
  const DAMAGED = "This file is damaged. Pack it again, and copy it once more.";

  // A page may hold only what the site's templates write, none of which runs anything or loads
  // anything but the pack's own pictures.
  const TAGS = `a abbr article aside b br button caption code dd details div dl dt em figcaption figure
    footer h1 h2 h3 h4 h5 h6 header i li main mark nav ol p section small span strong sub summary sup
    table tbody td th thead tr ul`.split(/\s+/);
  const NAMES = "aria-[a-z]+|class|colspan|data-[a-z-]+|id|rel|role|rowspan|scope|tabindex|title|type";
  const HREF = String.raw`href="(?:\.\./){0,8}(?:\w[\w./-]*)?(?:[?#][\w%=./#-]*)?"`;
  const TAG = new RegExp(`</?(?:${TAGS.join("|")})(?: (?:${HREF}|(?:${NAMES})="[^"<>]*"|hidden|open)){0,16}>`, "g");
  const PICTURE = String.raw`[0-9a-f]{32}\.(png|jpg|webp)`;
  const PICTURE_TYPES = { png: "image/png", jpg: "image/jpeg", webp: "image/webp" };
  const SOURCE = String.raw`src="(?:\.\./){0,8}figures/${PICTURE}"`;
  const IMAGE = new RegExp(`<img(?: (?:${SOURCE}|(?:${NAMES}|alt|decoding|height|loading|width)="[^"<>]*")){1,16}>`, "g");
  // It stays within the site, as "texts/books/caos/entries/turn-order" does.
  const PATH = /^(?:[\w-]+\/){0,8}[\w-][\w.-]*$/;

  // A tool's page, such as link.html, is the site's own. Earlier packs hold it for its list of contents.
  const isOfBook = ([, , html]) => !/^\s*<div class="sheet plain-page/.test(html);
  const isText = (value) => typeof value === "string";
  const isInert = (html) => isText(html) && !html.replace(TAG, " ").replace(IMAGE, " ").includes("<");

  async function inflated(file) {
    const [first, second] = new Uint8Array(await file.slice(0, 2).arrayBuffer());
    if (first !== 0x1f || second !== 0x8b) throw new RangeError(NOT_A_PACK);
    const reader = file.stream().pipeThrough(new DecompressionStream("gzip")).getReader();
    const decoder = new TextDecoder();
    let [text, size] = ["", 0];
    for (let chunk; !(chunk = await reader.read()).done; ) {
      const isOpening = text.length < SIGNATURE.length;
      text += decoder.decode(chunk.value, { stream: true });
      if (isOpening && !SIGNATURE.startsWith(text.slice(0, SIGNATURE.length))) throw new RangeError(NOT_A_PACK);
      if ((size += chunk.value.length) > MAX_SIZE) throw new RangeError("This file unpacks to over 200 MB.");
    }
    return text;
  }

  function page([path, title, html]) {
    if (!PATH.test(path) || !path.endsWith(".html") || title.includes("<") || !isInert(html)) {
      throw new RangeError(DAMAGED);
    }
    return [path, { title, html }];
  }

  function dataFile([name, value]) {
    if (!PATH.test(name)) throw new RangeError(DAMAGED);
    // The catalog's paths become links.
    if (name === "catalog" && !value.pages.every(([path]) => PATH.test(path))) throw new RangeError(DAMAGED);
    return [`data/${name}.js`, `aslSite.receive(${JSON.stringify(name)},${JSON.stringify(value)});`];
  }

  /** A picture as bytes: Safari cannot keep a Blob in a private window. */
  function figure([name, base64]) {
    const [, extension] = new RegExp(`^${PICTURE}$`).exec(name);
    const text = atob(base64);
    const picture = new Uint8Array(text.length);
    for (let place = 0; place < text.length; place++) picture[place] = text.charCodeAt(place);
    return [`figures/${name}`, { picture, type: PICTURE_TYPES[extension] }];
  }

  /** The [path, file] pairs of a pack, to be stored. The error's message is for the reader. */
  aslSite.unpack = async (file) => {
    if (!window.DecompressionStream) throw new Error("This browser is too old. An iPhone needs iOS 16.4.");
    try {
      const { format, sources, pages, data, figures = [] } = JSON.parse(await inflated(file));
      if (!bookStore.canShow(format)) {
        const older = format > bookStore.FORMAT ? "this site" : "the file";
        throw new RangeError(`The file and this site do not fit: make ${older} again with the newest asl-ref.`);
      }
      if (!sources.length || !sources.every(isText) || !pages.length) throw new RangeError(DAMAGED);
      return [["", { format, sources }], ...pages.filter(isOfBook).map(page), ...data.map(dataFile), ...figures.map(figure)];
    } catch (error) {
      throw error instanceof RangeError ? error : new Error(DAMAGED);
    }
  };
}
