// Read HTML or BBCode into the pieces that its reader sees.
"use strict";

/**
 * It adds the pieces of one match of markup, and gives the position from which to read on.
 * @typedef {(match: PostMatch) => number} MarkupHandler
 */

class AslTagReader {
  /**
   * @param {string} source
   * @param {AslPostSyntax} syntax
   */
  constructor(source, syntax) {
    this.source = source;
    this.syntax = syntax;
    /** @type {PostPiece[]} */
    this.pieces = [];
    /** The source up to the end of the stretch that is being read. No pattern may look past it. */
    this.stretch = source;
    /** @type {PostPieceKind} The kind of that stretch's plain text. */
    this.stretchKind = "open";
    /** @type {{tag: string, hasAddress: boolean} | null} The link that is open. */
    this.link = null;
    /** The open element whose content gets no link, such as "code", and how deep it is nested. */
    this.shutElement = { name: "", depth: 0 };
    /** @type {Set<string>} The closing tags that were sought in vain, and are not sought again. */
    this.missingClosers = new Set();
    /** @type {Record<string, MarkupHandler>} By the name of the pattern's group that matched. */
    this.handlers = {
      hidden: (match) => match.end,
      opaque: (match) => this.addMarkup(match.index, match.end, AslPostProse.OBJECT),
      template: (match) => this.addMarkup(match.index, match.end, AslPostProse.OBJECT),
      forced: (match) => this.readForcedLink(match),
      entity: (match) => this.readEntity(match),
      tag: (match) => this.readHtmlTag(match),
      bbcode: (match) => this.readBbcodeTag(match),
    };
  }

  /**
   * Add the pieces of one stretch of the source.
   * @param {PostFormat} format
   * @param {number} start
   * @param {number} end
   * @param {PostPieceKind} [kind]
   */
  read(format, start, end, kind = "open") {
    this.stretchKind = kind;
    this.stretch = this.source.slice(0, end);
    let position = start;
    while (position < end) {
      const match = this.syntax.search(format, this.stretch, position);
      if (!match) break;
      this.addText(position, match.index);
      const [group] = Object.keys(this.handlers).filter((name) => match.groups[name]);
      position = this.handlers[group](match);
    }
    this.addText(position, end);
  }

  /** @returns {PostPieceKind} The kind of plain text at this point. */
  textKind() {
    if (this.shutElement.depth) return "shut";
    return this.link ? "linked" : this.stretchKind;
  }

  /**
   * @param {number} start
   * @param {number} end
   */
  addText(start, end) {
    if (start >= end) return;
    this.pieces.push({ start, end, shown: this.source.slice(start, end), kind: this.textKind() });
  }

  /**
   * Add markup that shows as something, but that no link may cover. It gives the markup's end.
   * @param {number} start
   * @param {number} end
   * @param {string} shown
   */
  addMarkup(start, end, shown) {
    this.pieces.push({ start, end, shown, kind: "shut" });
    return end;
  }

  /**
   * Add a tag that parts the words before it from those after it.
   * @param {PostMatch} match
   * @param {string} name
   */
  addBreak(match, name) {
    let shown = AslPostProse.PARAGRAPH;
    if (name === "br") shown = "\n";
    else if (this.syntax.lists("object_tags", name)) shown = AslPostProse.OBJECT;
    return this.addMarkup(match.index, match.end, shown);
  }

  /** @param {PostMatch} match As in "[[B7]]" and "[[B7|bridges]]". */
  readForcedLink({ index: start, end, groups: { id, label } }) {
    this.pieces.push({ start, end, shown: label ?? id, kind: this.textKind(), target: id });
    return end;
  }

  /** @param {PostMatch} match As in "&amp;". */
  readEntity(match) {
    const decoder = document.createElement("textarea");
    // The pattern admits only letters, digits and "#", so this makes no element.
    decoder.innerHTML = match[0];
    const shown = decoder.value;
    const couldBePartOfId = /^(\.|[\p{L}\p{N}]+)$/u.test(shown);
    const kind = couldBePartOfId ? "shut" : this.textKind();
    this.pieces.push({ start: match.index, end: match.end, shown, kind });
    return match.end;
  }

  /** @param {PostMatch} match */
  readHtmlTag(match) {
    const { syntax } = this;
    const tag = match[0];
    const { name, closes } = this.parseTag(tag);
    if (syntax.lists("raw_elements", name) && !closes) {
      const end = this.endOfCloser(`</${name}\\s*>`, match.end) ?? this.source.length;
      return this.addMarkup(match.index, end, AslPostProse.PARAGRAPH);
    }
    this.trackShutElement(tag, name, closes);
    const isInline = syntax.lists("inline_elements", name);
    if (name === "a") {
      this.link = closes ? null : { tag: name, hasAddress: Boolean(syntax.search("href", tag)) };
    } else if (this.link?.hasAddress === false && !isInline) {
      // An anchor such as <a name="x"> is often left unclosed.
      this.link = null;
    }
    return isInline ? match.end : this.addBreak(match, name);
  }

  /**
   * @param {string} tag
   * @param {string} name
   * @param {boolean} closes
   */
  trackShutElement(tag, name, closes) {
    const { syntax, shutElement } = this;
    const opens = !closes && !tag.endsWith("/>");
    if (shutElement.depth) {
      if (name === shutElement.name && closes) shutElement.depth -= 1;
      if (name === shutElement.name && opens) shutElement.depth += 1;
    } else if (opens && !syntax.lists("void_elements", name)) {
      const shuts = syntax.lists("shut_elements", name) || syntax.search("opt_out", tag);
      if (shuts) this.shutElement = { name, depth: 1 };
    }
  }

  /** @param {PostMatch} match */
  readBbcodeTag(match) {
    const { syntax } = this;
    const { name, closes } = this.parseTag(match[0]);
    if (closes) {
      if (this.link?.tag === name) this.link = null;
    } else if (syntax.lists("link_bbcode", name)) {
      if (this.opensLink(name, match.end)) this.link = { tag: name, hasAddress: true };
    } else if (syntax.lists("shut_bbcode", name)) {
      const end = this.endOfCloser(`\\[/${name}\\]`, match.end);
      if (end) return this.addMarkup(match.index, end, AslPostProse.OBJECT);
    }
    return syntax.lists("inline_bbcode", name) ? match.end : this.addBreak(match, name);
  }

  /**
   * [url] always opens a link. A tag such as [thread] does only if the next of its name closes it.
   * @param {string} name
   * @param {number} position
   */
  opensLink(name, position) {
    if (name === "url") return true;
    return !this.link && Boolean(this.findInSource(`\\[(/?)${name}[\\]= ]`, position)?.[1]);
  }

  /**
   * Where the next closing tag ends, or null if there is none.
   * @param {string} closer Its pattern.
   * @param {number} position
   */
  endOfCloser(closer, position) {
    const match = this.missingClosers.has(closer) ? null : this.findInSource(closer, position);
    if (!match) this.missingClosers.add(closer);
    return match && match.index + match[0].length;
  }

  /**
   * @param {string} source A pattern, in any letter case.
   * @param {number} position
   */
  findInSource(source, position) {
    const pattern = new RegExp(source, "gi");
    pattern.lastIndex = position;
    return pattern.exec(this.source);
  }

  /** @param {string} tag "</B>" has the name "b", and closes. */
  parseTag(tag) {
    const [, slash, name = ""] = this.syntax.match("name", tag) ?? [];
    return { name: name.toLowerCase(), closes: Boolean(slash) };
  }
}
