// The patterns and the names of tags by which a post is read. They come from
// asl_ref/linking/syntax.py. The other files here follow those of asl_ref/linking/, and a test
// compares the two.
"use strict";

/**
 * data/linker.js.
 * @typedef {object} LinkerFile
 * @property {Record<string, [source: string, flags: string]>} patterns By their names in Python.
 *   Each format, such as "bbcode", names the pattern that finds all of its markup.
 * @property {Record<string, string[]>} tags Lists of tags' names, such as "void_elements".
 * @property {string[]} signsOfBlocks Markdown without any of these has neither code nor HTML.
 * @property {string[]} blockElements
 */

/** @typedef {"bbcode" | "markdown" | "html"} PostFormat */
/** @typedef {RegExpExecArray & {end: number, groups: Record<string, string>}} PostMatch */

class AslPostSyntax {
  /** @param {LinkerFile} file */
  constructor({ patterns, tags, signsOfBlocks, blockElements }) {
    this.patterns = patterns;
    this.tags = tags;
    this.signsOfBlocks = signsOfBlocks;
    this.blockElements = blockElements;
    /** @type {Record<string, RegExp>} */
    this.compiled = {};
  }

  /**
   * The first match of a pattern from a position on, or with the flag "y", just at that position.
   * @param {string} name
   * @param {string} text
   */
  search(name, text, position = 0, flag = "g") {
    const [source, flags] = this.patterns[name];
    this.compiled[name + flag] ??= new RegExp(source, flags + flag);
    const pattern = this.compiled[name + flag];
    pattern.lastIndex = position;
    const match = pattern.exec(text);
    return match && /** @type {PostMatch} */ (Object.assign(match, { end: pattern.lastIndex }));
  }

  /**
   * The match of a pattern just at a position.
   * @param {string} name
   * @param {string} text
   */
  match(name, text, position = 0) {
    return this.search(name, text, position, "y");
  }

  /**
   * Every match from a position on, of a pattern that never matches an empty text.
   * @param {string} name
   * @param {string} text
   */
  *matchAll(name, text, position = 0) {
    let match = this.search(name, text, position);
    while (match) {
      yield match;
      match = this.search(name, text, match.end);
    }
  }

  /**
   * Whether a list, such as "void_elements", has a tag's name.
   * @param {string} list
   * @param {string} name
   */
  lists(list, name) {
    return this.tags[list].includes(name);
  }
}
