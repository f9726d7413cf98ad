// Read a question as a player puts it: asl_ref/tables/interpreter/question.py.
"use strict";
{
  const { numbers, Refusal } = aslSite.engine;
  const { tidy, number, nameOf, quoted, signed, either } = aslSite.engine.words;
  const [MAX_TYPED, MAX_LISTED] = [2000, 40];
  const FLAGS = new Map([["true", true], ["yes", true], ["1", true], ["false", false], ["no", false], ["0", false]]);

  const cannotBe = (asked, typed, wanted) => new Refusal(`\`${asked.name}\` cannot be ${quoted(typed)}. ${wanted}`, asked.rule);

  /** The input that a key names, with `-` or `_` in it. */
  function findInput(program, key) {
    const name = key.replaceAll("-", "_");
    const found = program.inputs.find((each) => each.name === name || each.aliases.includes(name));
    if (!found) throw new Refusal(`${program.name} has no input ${quoted(key)}`);
    return found;
  }

  function readFlag(asked, typed) {
    if (!FLAGS.has(nameOf(typed))) throw cannotBe(asked, typed, "Use true or false");
    return FLAGS.get(nameOf(typed));
  }

  function readChoice(asked, typed) {
    const word = nameOf(typed);
    if (asked.choices.includes(word)) return word;
    if (asked.bare && FLAGS.has(word)) return FLAGS.get(word) ? asked.bare : asked.default;
    throw cannotBe(asked, typed, `Use ${either(asked.choices)}`);
  }

  /** `4-6-7` is a record of its kind, its text and its fields. */
  function readCounter(asked, typed) {
    const plain = tidy(typed).replaceAll(" ", "");
    for (const { kind, pattern, fields } of asked.forms) {
      const match = new RegExp(`^(?:${pattern})$`).exec(plain);
      if (!match) continue;
      const counter = new Map([["kind", kind], ["text", plain.toUpperCase()]]);
      fields.forEach(([name, low, high], place) => {
        const value = number(match[place + 1]);
        if (numbers.compare(value, low) < 0 || numbers.compare(value, high) > 0) throw cannotBe(asked, typed, `Its ${name} must be ${low} to ${high}`);
        counter.set(name, value);
      });
      return counter;
    }
    throw cannotBe(asked, typed, `Write it like ${asked.example || either(asked.forms.map(({ written }) => written))}`);
  }

  /** Counters may be parted by spaces as well as by commas. */
  function readList(asked, typed) {
    const items = tidy(typed).split(asked.forms.length ? /[,; ]/ : /[,;]/).map((each) => each.trim()).filter(Boolean);
    if (items.length > MAX_LISTED || (asked.required && !items.length)) throw new Refusal(`\`${asked.name}\` must list 1 to ${MAX_LISTED} items`);
    const read = (item) => (asked.forms.length ? readCounter : readChoice)(asked, item);
    return items.map((item) => (asked.joined_by ? item.split(asked.joined_by).map(read) : read(item)));
  }

  const READERS = { flag: readFlag, choice: readChoice, counter: readCounter, list: readList };
  const stems = (name) => name.split("-").map((word) => word.replace(/s$/, "")).sort().join("-");

  /** `dry stream` finds stream-dry, and `shellhole` shellholes. */
  function findNamed(modifiers, typed) {
    const name = nameOf(typed);
    return modifiers.find((each) => each.name === name) ?? modifiers.find((each) => stems(each.name) === stems(name));
  }

  function noNumber(asked, typed) {
    if (asked.named.length) return cannotBe(asked, typed, "Give a number, or one of its names");
    const wanted = asked.kind === "integer" ? "a whole number" : "a number, such as 7, 2.5 or 4+4+1";
    return new Refusal(`\`${asked.name}\` must be ${either([wanted, ...asked.choices])}, not ${quoted(typed)}`);
  }

  function inRange({ name, kind, minimum, maximum, above_minimum: above, rule }, terms) {
    const total = numbers.sum(terms);
    if (kind === "integer" && !numbers.isWhole(total)) throw new Refusal(`\`${name}\` must be a whole number`);
    const overMinimum = numbers.compare(total, minimum);
    if (terms.length && ((above ? overMinimum <= 0 : overMinimum < 0) || numbers.compare(total, maximum) > 0)) {
      throw new Refusal(`\`${name}\` must be ${above ? `above ${minimum} and at most` : `${minimum} to`} ${maximum}`, rule);
    }
    return terms;
  }

  /** Of two names, one that only joins the other stands for a modifier. */
  function withSecond(program, asked, named) {
    const names = named.map(({ name }) => name);
    const second = asked.second_names.find((name) => names.includes(name));
    const standIn = program.modifiers.find(({ name }) => name === asked.second_counts_as);
    return named.length === 2 && second && standIn ? [named[1 - names.indexOf(second)], standIn] : named;
  }

  /** Numbers and names, such as `4+4+1` or `woods+1`. */
  function readSum(program, asked, typed, question) {
    const [plain, terms, named] = [tidy(typed), [], []];
    // Only names are listed with commas: 2,5 may be meant as 2.5.
    const separator = asked.named.length ? /\+|,(?! ?[0-9])/ : "+";
    for (const part of findNamed(asked.named, plain) ? [plain] : plain.replace(/^\+/, "").split(separator)) {
      const found = number(asked.label.includes("percent") ? part.replace(/%$/, "") : part);
      if (found !== null) terms.push(found);
      else if (findNamed(asked.named, part)) named.push(findNamed(asked.named, part));
      else throw noNumber(asked, typed);
    }
    question.terms.set(asked.name, inRange(asked, terms));
    question.uses.push(...withSecond(program, asked, named).map((modifier) => ({ modifier, number: 1 })));
  }

  /** The modifiers, and the names that stand for an input's number. */
  const modifiersByName = (program) => new Map([...program.inputs.flatMap(({ named }) => named), ...program.modifiers].map((each) => [each.name, each]));

  /** A modifier by its name or an alias. `by-` or `vs-` may be left out if it has one side. */
  function findModifier(program, typed) {
    const [name, known] = [nameOf(typed), modifiersByName(program)];
    const meant = program.spellings.get(name) ?? [];
    if (meant.length > 1) throw new Refusal(`Say whose state ${name} is: use ${either(meant)}`);
    const found = known.get(meant[0]) ?? findNamed([...known.values()].filter((each) => program.spellings.has(each.name)), name);
    if (!found) throw new Refusal(`${program.name} has no modifier ${quoted(tidy(typed))}`);
    return found;
  }

  function readUse(program, text) {
    const [, typed, equals, written] = /^([^=]*)(=?)(.*)$/s.exec(text);
    const modifier = findModifier(program, typed);
    const { name, rule, most, limits } = modifier;
    const isWithin = (value, low, high) => typeof value === "number" && value >= low && value <= high;
    if (modifier.effect === "given") {
      // A counter may be typed whole: 8-1 gives -1.
      const value = number(tidy(written).replace(/^(?:[6-9]|10)(?=[+-][0-9]$)/, ""));
      if (isWithin(value, ...limits)) return { modifier, number: value };
      throw new Refusal(`\`${name}\` needs its value, a whole number from ${limits.map(signed).join(" to ")}`, rule);
    }
    const count = equals ? number(written) : 1;
    if (isWithin(count, 0, most)) return { modifier, number: count };
    const wanted = most === 1 ? "it counts once, and takes no number" : `give how many times it counts, 0 to ${most}`;
    throw new Refusal(`\`${name}\` is ${modifier.value}: ${wanted}`, rule);
  }

  /**
   * Check every input and modifier by itself.
   * @param {Map<string, string>} inputs As typed.
   * @param {string[]} modifiers Each `name` or `name=N`, or several with commas.
   */
  function readQuestion(program, inputs, modifiers) {
    const question = { values: new Map(), terms: new Map(), uses: [] };
    for (const [key, typed] of inputs) {
      const asked = findInput(program, key);
      if (question.values.has(asked.name) || question.terms.has(asked.name)) throw new Refusal(`\`${asked.name}\` is given twice. Give it once`);
      if ([...typed].length > MAX_TYPED) throw new Refusal(`\`${asked.name}\` has over ${MAX_TYPED} characters`);
      if (READERS[asked.kind]) question.values.set(asked.name, READERS[asked.kind](asked, typed));
      else if (asked.choices.includes(nameOf(typed))) question.values.set(asked.name, nameOf(typed));
      else readSum(program, asked, typed, question);
    }
    question.uses.push(...modifiers.flatMap((text) => text.split(",")).filter(tidy).map((text) => readUse(program, text)));
    return question;
  }

  Object.assign(aslSite.engine, { readQuestion, findInput, findModifier, modifiersByName });
}
