// A post as its reader sees it: asl_ref/linking/prose.py and tags.py, function for function.
// Every pattern and list of tags comes from there, in the data file "linker".
"use strict";

/**
 * @typedef {object} Piece What the source shows from `start` up to `end`.
 * @property {number} start
 * @property {number} end
 * @property {string} shown
 * @property {"open" | "raw" | "linked" | "shut"} kind Whether it may get a link; "raw" is HTML in Markdown.
 * @property {string} [target] The id that a forced link names.
 */

const aslLinker = { OBJECT: "\ufffc", PARAGRAPH: "\n\n" };

/** The patterns and the names of tags, as Python gives them. */
aslLinker.Syntax = class {
  constructor({ patterns, tags, signsOfBlocks, blockElements }) {
    Object.assign(this, { patterns, tags, signsOfBlocks, blockElements, compiled: new Map() });
  }

  /** The first match of a pattern from a place on, or with the flag "y", just at that place. */
  search(name, text, place = 0, flag = "g") {
    const [source, flags] = this.patterns[name];
    if (!this.compiled.has(name + flag)) this.compiled.set(name + flag, new RegExp(source, flags + flag));
    const pattern = this.compiled.get(name + flag);
    pattern.lastIndex = place;
    const match = pattern.exec(text);
    return match && Object.assign(match, { end: match.index + match[0].length });
  }

  /** The match of a pattern just at a place. */
  match(name, text, place = 0) {
    return this.search(name, text, place, "y");
  }

  /** Every match from a place on, of a pattern that is never empty. */
  *all(name, text, place = 0) {
    for (let match; (match = this.search(name, text, place)); place = match.end) yield match;
  }

  /** Whether a list, such as "shut_bbcode", has a tag's name. */
  lists(list, name) {
    return this.tags[list].includes(name);
  }
};

/** Reads a source into pieces. Each kind of markup has a method of its name, which gives the place to go on from. */
aslLinker.TagReader = class {
  constructor(source, syntax) {
    Object.assign(this, { source, syntax, pieces: [], kind: "open", link: null, shutBy: "", depth: 0 });
    this.unclosed = new Set();
  }

  /** Add the pieces of one stretch of the source, which is in a format such as "bbcode". */
  read(format, start, end, kind = "open") {
    const handlerOf = (name) => `on${name[0].toUpperCase()}${name.slice(1)}`;
    // No pattern may look past the stretch.
    [this.kind, this.stretch] = [kind, this.source.slice(0, end)];
    for (let match; start < end && (match = this.syntax.search(format, this.stretch, start)); ) {
      this.addText(start, match.index);
      const markup = Object.keys(match.groups).find((name) => match.groups[name] && handlerOf(name) in this);
      start = this[handlerOf(markup)](match);
    }
    this.addText(start, end);
  }

  state() {
    return this.depth ? "shut" : this.link ? "linked" : this.kind;
  }

  addText(start, end) {
    if (start < end) this.pieces.push({ start, end, shown: this.source.slice(start, end), kind: this.state() });
  }

  /** Add markup that shows as something, which no link may cover. */
  show(start, end, shown) {
    this.pieces.push({ start, end, shown, kind: "shut" });
    return end;
  }

  onHidden({ end }) {
    return end;
  }

  onOpaque({ index, end }) {
    return this.show(index, end, aslLinker.OBJECT);
  }

  onTemplate(match) {
    return this.onOpaque(match);
  }

  onForced({ index: start, end, groups: { id, label } }) {
    this.pieces.push({ start, end, shown: label ?? id, kind: this.state(), target: id });
    return end;
  }

  onEntity({ 0: entity, index: start, end }) {
    // The pattern admits only letters, digits and "#", so this makes no element.
    const shown = Object.assign(document.createElement("textarea"), { innerHTML: entity }).value;
    this.pieces.push({ start, end, shown, kind: /^(\.|[\p{L}\p{N}]+)$/u.test(shown) ? "shut" : this.state() });
    return end;
  }

  onTag(match) {
    const { syntax } = this;
    const [tag, { closes, name }] = [match[0], this.nameOf(match[0])];
    if (syntax.lists("raw_elements", name) && !closes) {
      return this.show(match.index, this.closed(`</${name}\\s*>`, match.end) ?? this.source.length, aslLinker.PARAGRAPH);
    }
    const opens = !closes && !tag.endsWith("/>");
    if (name === this.shutBy && this.depth) {
      this.depth += closes ? -1 : Number(opens);
    } else if (opens && !this.depth && this.shuts(tag, name)) {
      [this.shutBy, this.depth] = [name, 1];
    }
    const isInline = syntax.lists("inline_elements", name);
    if (name === "a") this.link = closes ? null : { name, leads: Boolean(syntax.search("href", tag)) };
    else if (this.link?.leads === false && !isInline) this.link = null;
    return isInline ? match.end : this.addBreak(match, name);
  }

  /** Whether an element's content must get no link. */
  shuts(tag, name) {
    const { syntax } = this;
    return !syntax.lists("void_elements", name) && (syntax.lists("shut_elements", name) || syntax.search("opt_out", tag));
  }

  onBbcode(match) {
    const { closes, name } = this.nameOf(match[0]);
    if (closes) {
      if (this.link?.name === name) this.link = null;
    } else if (this.syntax.lists("link_bbcode", name)) {
      if (name === "url" || (!this.link && this.closesNext(name, match.end))) this.link = { name, leads: true };
    } else if (this.syntax.lists("shut_bbcode", name)) {
      const end = this.closed(`\\[/${name}\\]`, match.end);
      if (end) return this.show(match.index, end, aslLinker.OBJECT);
    }
    return this.syntax.lists("inline_bbcode", name) ? match.end : this.addBreak(match, name);
  }

  addBreak({ index, end }, name) {
    const { OBJECT, PARAGRAPH } = aslLinker;
    return this.show(index, end, name === "br" ? "\n" : this.syntax.lists("object_tags", name) ? OBJECT : PARAGRAPH);
  }

  /** Whether the next BBCode tag of a name is a closing one. */
  closesNext(name, start) {
    return Boolean(this.next(`\\[(/?)${name}[\\]= ]`, start)?.[1]);
  }

  /** Where the next closing tag ends. One that was not found is never sought again. */
  closed(closing, start) {
    const match = this.unclosed.has(closing) ? null : this.next(closing, start);
    if (!match) this.unclosed.add(closing);
    return match && match.index + match[0].length;
  }

  next(pattern, start) {
    return Object.assign(new RegExp(pattern, "gi"), { lastIndex: start }).exec(this.source);
  }

  nameOf(tag) {
    const [, slash, name = ""] = this.syntax.match("name", tag) ?? [];
    return { closes: Boolean(slash), name: name.toLowerCase() };
  }
};

/** The pieces of a source, joined, with the way back to the source. */
aslLinker.Prose = class {
  /** @param {Piece[]} pieces */
  constructor(pieces) {
    this.pieces = [];
    for (const piece of pieces.filter((each) => each.shown)) {
      // Keep apart two words that only markup parts, as in "<b>A7.2</b>Title".
      const previous = this.pieces.at(-1);
      const parted = previous && (previous.end !== piece.start || previous.target || piece.target);
      if (parted && /^\p{L}/u.test(piece.shown) && /[\p{L}\p{N}]$/u.test(previous.shown.slice(-2))) {
        this.pieces.push({ start: piece.start, end: piece.start, shown: " ", kind: "shut" });
      }
      this.pieces.push(piece);
    }
    this.text = this.pieces.map((piece) => piece.shown).join("");
    this.starts = [0];
    for (const { shown } of this.pieces) this.starts.push(this.starts.at(-1) + shown.length);
  }

  /** The longest beginning of a span that no markup cuts: its kind, its span in the source, and how far it `reached`. */
  locate(start, end) {
    const { pieces, starts } = this;
    const runsOn = (piece, next) => piece.end === next.start && piece.kind === next.kind && !next.target;
    const first = starts.findIndex((each) => each > start) - 1;
    let last = first;
    while (starts[last + 1] < end && runsOn(pieces[last], pieces[last + 1])) last += 1;
    const reached = Math.min(end, starts[last + 1]);
    return {
      kind: pieces[first].target ? "shut" : pieces[first].kind,
      start: pieces[first].start + start - starts[first],
      end: pieces[last].end - (starts[last + 1] - reached),
      reached,
    };
  }
};
