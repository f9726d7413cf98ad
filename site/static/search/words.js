// Cut text into words, and find the other ways to say them, as asl_ref/search/ does.
"use strict";
{
  const LONGEST_TERM = 6;
  // What may be taken off a word that no text has, and what may then be put on it.
  const ENDINGS = /(?:ies|ied|es|s|ed|ing|ings|ly|er|ers|ment|ments|ness|ation|ations|ion|ions|able|al|e)$/;

  aslSite.Words = class {
    constructor({ words, thesaurus: [caseSensitive, equivalents, slang] }) {
      this.pattern = new RegExp(words.word, "gu");
      this.plural = new RegExp(`^(?:${words.plural})$`);
      this.small = new Set(words.small);
      this.caseSensitive = new Set(caseSensitive);
      [this.equivalents, this.slang] = [equivalents, slang].map((table) => new Map(Object.entries(table)));
      this.stems = new Map();
      for (const line of words.stems.split("\n")) {
        const cut = line.indexOf(" ");
        this.stems.set(cut < 0 ? line : line.slice(0, cut), line.slice(cut + 1));
      }
      this.allStems = new Set(this.stems.values());
      this.forms = new Map();
    }

    stem(folded) {
      if (this.stems.has(folded)) return this.stems.get(folded);
      const once = folded.replace(ENDINGS, "");
      const roots = [folded, folded.replace(/s$/, ""), once, once.replace(/(.)\1$/, "$1")];
      const guesses = roots.filter((root) => root.length > 2).flatMap((root) => [root, `${root}e`, `${root}y`]);
      const found = guesses.find((each) => this.stems.has(each) || this.allStems.has(each));
      return found ? (this.stems.get(found) ?? found) : folded;
    }

    formAndStem(written) {
      let form = written.replaceAll("’", "'").replaceAll("–", "-").replace(/'s$/i, "");
      if (form.endsWith(".")) form = form.replaceAll(".", "");
      if (this.plural.test(form.slice(-40))) form = form.slice(0, -1);
      let folded = form.toLowerCase().replaceAll("ß", "ss").normalize("NFKD").replace(/\p{M}/gu, "");
      if (form !== folded && folded.length > 2 && this.plural.test(folded.slice(-40))) folded = folded.slice(0, -1);
      return { form, stem: this.stem(folded) };
    }

    /** The words of a text. Positions skip one between sentences, so that no phrase spans two. */
    cut(text) {
      const found = [];
      let position = 0;
      for (const { 0: whole, 1: written, index } of text.matchAll(this.pattern)) {
        if (written) {
          if (!this.forms.has(written)) this.forms.set(written, this.formAndStem(written));
          const { form, stem } = this.forms.get(written);
          const end = index + whole.length;
          found.push({ form, stem, position, start: end - written.length, end });
        }
        position++;
      }
      return found;
    }

    term({ form, stem }) {
      return this.caseSensitive.has(form) ? `=${form}` : stem;
    }

    /** A run of a query's words, with each index term that stands for some of them. */
    read(text, completions) {
      const words = this.cut(text);
      const readings = new Map();
      const add = (first, last, term, slang = false) =>
        readings.set([first, last, term, slang].join(), { first, last, term, slang, parts: term.split(" ") });
      words.forEach((word, first) => {
        add(first, first + 1, this.term(word));
        if (text[word.end] === "*") {
          for (const stem of completions(text.slice(word.start, word.end))) add(first, first + 1, stem);
        }
        for (let last = first + 1; last <= Math.min(first + LONGEST_TERM, words.length); last++) {
          const run = words.slice(first, last);
          const upper = (each) => this.term({ ...each, form: each.form.toUpperCase() });
          const ways = [(each) => this.term(each), ...(run.length > 1 ? [(each) => each.stem, upper] : [])];
          for (const key of ways.map((way) => run.map(way).join(" "))) {
            for (const term of this.equivalents.get(key) ?? []) add(first, last, term);
            for (const term of this.slang.get(key) ?? []) add(first, last, term, true);
          }
        }
        const pair = words.slice(first, first + 2);
        const joined = pair.map((each) => each.form).join("").toLowerCase();
        if (pair[1] && /^\p{L}+$/u.test(joined) && !pair.some((each) => this.small.has(each.stem))) {
          add(first, first + 2, this.stem(joined), true);
        }
      });
      const all = [...words.keys()];
      const meaningful = all.filter((n) => !this.small.has(this.term(words[n])));
      return { words, readings: [...readings.values()], keyWords: meaningful.length ? meaningful : all };
    }

    /** The places in a text's words at which a reading starts. */
    static places(found, { parts }) {
      const places = [];
      const is = (word, part) => (part[0] === "=" ? word.form === part.slice(1) : word.stem === part);
      found.forEach((word, at) => {
        if (!is(word, parts[0])) return;
        const follows = (part, n) => found[at + n]?.position === word.position + n && is(found[at + n], part);
        if (parts.every(follows)) places.push(at);
      });
      return places;
    }

    /** The [start, end] positions of a whole phrase, given each reading's positions in one text. */
    static phrases({ words, readings }, positions) {
      const reached = words.map(() => new Map()).concat(new Map());
      for (const reading of readings) {
        const { first, last, slang, parts } = reading;
        if (slang || (first && !reached[first].size)) continue;
        const slack = first && words[first].position - words[first - 1].position - 1;
        for (const at of positions(reading)) {
          const start = first ? (reached[first].get(at) ?? (slack ? reached[first].get(at - 1) : undefined)) : at;
          if (start !== undefined) reached[last].set(at + parts.length, start);
        }
      }
      return [...reached.at(-1)].map(([end, start]) => [start, end]);
    }
  };
}
