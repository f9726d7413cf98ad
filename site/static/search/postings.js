// One term in all documents. index-files.js describes the text that this decodes.
"use strict";

class AslPostings {
  static BASE = 34;
  static ZERO_OF_INNER_DIGITS = "#".charCodeAt(0);
  static ZERO_OF_LAST_DIGIT = "]".charCodeAt(0);
  static HEADER_SIZE = 3;

  /** @param {string} encoded */
  constructor(encoded) {
    const space = encoded.indexOf(" ");
    const headers = AslPostings.decodeNumbers(encoded.slice(0, space));
    /** @type {number[]} The documents to whose score it adds, if only through their context. */
    this.scoredDocuments = [];
    /** @type {number[]} Its frequency in each of those. */
    this.frequencies = [];
    /** @type {number[]} The documents that have it in their own text, in order. */
    this.documents = [];
    /** For each of `documents`, where its positions start. The next one's start is their end. */
    this.starts = [0];
    let document = 0;
    let positionsSoFar = 0;
    for (let header = 0; header < headers.length; header += AslPostings.HEADER_SIZE) {
      document += headers[header];
      this.scoredDocuments.push(document);
      this.frequencies.push(headers[header + 1]);
      const positionCount = headers[header + 2];
      if (positionCount) {
        positionsSoFar += positionCount;
        this.documents.push(document);
        this.starts.push(positionsSoFar);
      }
    }
    this.encodedPositions = encoded.slice(space + 1);
    /** @type {Uint32Array | null} They are decoded only if somebody asks for positions. */
    this.positionSteps = null;
  }

  /**
   * The term's positions in a document, in order.
   * @param {number} document
   */
  positions(document) {
    /** @type {number[]} */
    const positions = [];
    const place = aslCollections.countBelow(this.documents, document);
    if (this.documents[place] !== document) return positions;
    this.positionSteps ??= AslPostings.decodeNumbers(this.encodedPositions);
    let position = 0;
    for (let step = this.starts[place]; step < this.starts[place + 1]; step++) {
      position += this.positionSteps[step];
      positions.push(position);
    }
    return positions;
  }

  /**
   * The numbers of a text: "_%^" is 2 and 36.
   * @param {string} text
   */
  static decodeNumbers(text) {
    const { BASE, ZERO_OF_INNER_DIGITS, ZERO_OF_LAST_DIGIT } = AslPostings;
    const numbers = new Uint32Array(text.length);
    let count = 0;
    let value = 0;
    let digitValue = 1;
    for (let place = 0; place < text.length; place++) {
      const code = text.charCodeAt(place);
      if (code < ZERO_OF_LAST_DIGIT) {
        value += (code - ZERO_OF_INNER_DIGITS) * digitValue;
        digitValue *= BASE;
      } else {
        numbers[count++] = value + (code - ZERO_OF_LAST_DIGIT) * digitValue;
        value = 0;
        digitValue = 1;
      }
    }
    return numbers.subarray(0, count);
  }
}
