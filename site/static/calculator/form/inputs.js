// A field for each kind of input. Whatever is usual takes one tap, and all else can be typed.
"use strict";

const aslCalcInputFields = (() => {
  const { element } = aslSite;
  const numbers = aslCalcNumbers;
  const { parseNumber, formatNumber, normalize } = aslCalcWords;
  const { namedIn, withSign } = aslCalcWording;
  const { button, toggleKey, staticControl, combine, numberPad, numbersFrom, dropDown } =
    aslCalcControls;
  // Up to this many values get a key each.
  const MOST_NUMBERS = 18;
  const MOST_CHOICES = 10;
  const MOST_NAMES = 9;
  const MOST_RECENT_COUNTERS = 6;
  const SHORT_RANGE = 8;
  const LONG_LABEL = 36;
  const PLAIN_TYPING = {
    autocomplete: "off",
    autocapitalize: "none",
    autocorrect: "off",
    spellcheck: "false",
    enterkeyhint: "done",
  };
  let boxesMade = 0;

  /**
   * @param {string} style
   * @param {CalcControl[]} keys
   */
  const keyRow = (style, keys) => combine(element("div", { class: `calc-keys ${style}` }), keys);
  /** @param {CalcInput} input */
  const lowestOf = (input) => (input.above_minimum ? input.minimum + 1 : input.minimum);

  function newBoxId() {
    boxesMade += 1;
    return `calc_box_${boxesMade}`;
  }

  /**
   * A key that gives an input one value. A second tap takes it back, unless it is the default.
   * @param {CalcFormContext} form
   * @param {CalcInput} input
   * @param {string} value
   * @param {string} text
   */
  function valueKey(form, input, value, text) {
    const byDefault = `${input.default}`;
    /** @param {CalcSituation} situation */
    const isPressed = (situation) =>
      normalize(situation.typed(input) || byDefault) === normalize(value);
    /** @type {CalcChange} */
    const onTap = (situation) =>
      situation.withInput(input.name, value === byDefault || isPressed(situation) ? "" : value);
    return toggleKey(form, { isPressed, onTap }, text);
  }

  /**
   * A box to type in. It shows no text that the keys already show by name.
   * @param {CalcFormContext} form
   * @param {CalcInput} input
   * @param {Attributes} attributes
   * @returns {CalcControl}
   */
  function textBox(form, input, attributes) {
    const box = element("input", {
      id: newBoxId(),
      name: input.name,
      ...PLAIN_TYPING,
      ...attributes,
    });
    box.oninput = () => form.change((situation) => situation.withInput(input.name, box.value));
    box.addEventListener("keydown", ({ key }) => {
      if (key === "Enter" && aslCalcControls.isTouchScreen()) box.blur();
    });
    return {
      element: box,
      show(situation) {
        const typed = situation.typed(input);
        const isChoice = input.kind !== "list" && input.choices.includes(typed);
        if (typed !== box.value.trim())
          box.value = isChoice || namedIn(input, typed).length ? "" : typed;
      },
    };
  }

  /**
   * A label, perhaps of a `box`, with what stands `beside` it, over `rows` of keys.
   * @param {CalcInput} input
   * @param {{box?: CalcControl, beside?: CalcControl[], rows: CalcControl[]}} parts
   */
  function field(input, { box, beside = [], rows }) {
    const label = element(
      box ? "label" : "span",
      { class: "calc-label", for: box?.element.id },
      input.label,
    );
    const head = combine(element("div", { class: "calc-head" }, label), beside);
    // A box's label would be read twice if the group had the same name.
    const asGroup = box ? {} : { role: "group", "aria-label": input.label };
    const wrapper = element("div", { class: "calc-field", "data-input": input.name, ...asGroup });
    return combine(wrapper, [head, ...rows]);
  }

  /**
   * The values that get a key: those to compare by, or else all of a short range.
   * @param {CalcInput} input
   */
  function usualNumbers(input) {
    const values = input.compare.flatMap((written) => {
      const range = /^(-?\d+)\.\.(-?\d+)$/.exec(written);
      if (!range) return written;
      const low = Number(range[1]);
      return numbersFrom(low, Math.min(Number(range[2]), low + MOST_NUMBERS)).map(String);
    });
    const isShort =
      input.kind === "integer" &&
      !input.named.length &&
      input.maximum - input.minimum < SHORT_RANGE;
    if (isShort && !values.length) return numbersFrom(lowestOf(input), input.maximum).map(String);
    return values.filter((value) => parseNumber(value) !== null).slice(0, MOST_NUMBERS);
  }

  /**
   * What is typed after one more or one less. What is no sum of numbers counts as 0.
   * @param {CalcInput} input
   * @param {string} typed
   * @param {number} step
   */
  function afterStep(input, typed, step) {
    const terms = (typed || `${input.default ?? ""}`)
      .replace(/^\+/, "")
      .split("+")
      .map(parseNumber);
    let next = terms.every(numbers.isExact) ? numbers.sum([...terms, step]) : step;
    if (numbers.compare(next, lowestOf(input)) < 0) next = lowestOf(input);
    if (numbers.compare(next, input.maximum) > 0) next = input.maximum;
    return next === input.default ? "" : formatNumber(next);
  }

  /**
   * A phone's pad of digits has no minus, and one more is quicker tapped than typed.
   * @param {CalcFormContext} form
   * @param {CalcInput} input
   * @param {number} step
   */
  function stepKey(form, input, step) {
    const attributes = {
      class: "calc-key calc-step",
      "aria-label": step > 0 ? "One more" : "One less",
      "aria-description": input.label,
    };
    /** @type {CalcChange} */
    const change = (situation) =>
      situation.withInput(input.name, afterStep(input, situation.typed(input), step));
    return staticControl(button(attributes, () => form.change(change), step > 0 ? "+" : "−"));
  }

  /**
   * What is typed after a tap on a name. It replaces the others, unless it only joins another.
   * @param {CalcInput} input
   * @param {string} typed
   * @param {string} tapped
   */
  function afterName(input, typed, tapped) {
    const names = namedIn(input, typed).map(({ name }) => name);
    if (names.includes(tapped)) return names.filter((name) => name !== tapped).join("+");
    const partner = names.find((name) => !input.second_names.includes(name));
    return partner && input.second_names.includes(tapped) ? `${partner}+${tapped}` : tapped;
  }

  /**
   * @param {CalcInput} input
   * @param {string} name
   * @returns {CalcChange}
   */
  const tapName = (input, name) => (situation) =>
    situation.withInput(input.name, afterName(input, situation.typed(input), name));
  /** @param {CalcModifier} named */
  const amountOf = ({ effect, value }) => (effect === "none" ? "" : value.split(" ")[0]);

  /**
   * Keys for the usual named values, such as kinds of terrain, and a list of the rest.
   * @param {CalcFormContext} form
   * @param {CalcInput} input
   */
  function nameKeys(form, input) {
    const usable = input.named.filter(({ effect }) => effect !== "barred");
    const withKey = usable.length <= MOST_NAMES ? usable : usable.filter(({ usual }) => usual);
    const keys = withKey.map((named) => {
      /** @param {CalcSituation} situation */
      const isPressed = (situation) => namedIn(input, situation.typed(input)).includes(named);
      const amount = element("b", {}, amountOf(named));
      return toggleKey(
        form,
        { isPressed, onTap: tapName(input, named.name) },
        named.title,
        " ",
        amount,
      );
    });
    const rest = usable.filter((named) => !withKey.includes(named));
    if (rest.length) keys.push(nameList(form, input, rest, withKey.length ? "Other…" : "By name…"));
    return keyRow("calc-words", keys);
  }

  /**
   * @param {CalcFormContext} form
   * @param {CalcInput} input
   * @param {CalcModifier[]} listed
   * @param {string} prompt
   * @returns {CalcControl}
   */
  function nameList(form, input, listed, prompt) {
    const sorted = listed.toSorted((a, b) => a.title.localeCompare(b.title));
    const options = sorted.map((named) => ({
      value: named.name,
      text: `${named.title} ${amountOf(named)}`,
    }));
    const list = dropDown({ class: "calc-key", "aria-label": `${input.label}, by name` }, [
      { value: "", text: prompt },
      ...options,
    ]);
    list.onchange = () => {
      if (list.value) form.change(tapName(input, list.value));
      else form.change((situation) => situation.withInput(input.name, ""));
    };
    return {
      element: list,
      show(situation) {
        const chosen = namedIn(input, situation.typed(input)).find((named) =>
          listed.includes(named),
        );
        list.value = chosen?.name ?? "";
        list.classList.toggle("is-set", Boolean(chosen));
      },
    };
  }

  /** @param {CalcInput} input */
  const choicesOf = (input) =>
    input.choices.map((value, place) => ({ value, text: input.choice_labels[place] }));

  /**
   * @param {CalcFormContext} form
   * @param {CalcInput} input
   */
  function choiceKeys(form, input, choices = choicesOf(input)) {
    return keyRow(
      "calc-words",
      choices.map(({ value, text }) => valueKey(form, input, value, text)),
    );
  }

  /**
   * @param {CalcFormContext} form
   * @param {CalcInput} input
   */
  function numberField(form, input) {
    const isSigned = input.minimum < 0;
    const keys = usualNumbers(input).map((value) =>
      valueKey(form, input, value, isSigned ? withSign(value) : value),
    );
    const rows = [];
    if (keys.length) rows.push(numberPad(keys));
    if (input.choices.length) rows.push(choiceKeys(form, input));
    if (input.named.length) rows.push(nameKeys(form, input));
    const hasAllKeys =
      input.kind === "integer" &&
      keys.length > input.maximum - input.minimum &&
      !input.named.length;
    if (hasAllKeys) return field(input, { rows });
    const box = textBox(form, input, {
      inputmode: isSigned ? null : "decimal",
      placeholder: input.default ?? input.example,
    });
    return field(input, {
      box,
      beside: [stepKey(form, input, -1), box, stepKey(form, input, 1)],
      rows,
    });
  }

  /**
   * @param {CalcFormContext} form
   * @param {CalcInput} input
   */
  function choiceField(form, input) {
    if (input.choices.length <= MOST_CHOICES)
      return field(input, { rows: [choiceKeys(form, input)] });
    const options = choicesOf(input).map(({ value, text }) => ({
      value: value === input.default ? "" : value,
      text,
    }));
    if (!input.default) options.unshift({ value: "", text: "Choose…" });
    const list = dropDown({ id: newBoxId(), class: "calc-key", name: input.name }, options);
    list.onchange = () => form.change((situation) => situation.withInput(input.name, list.value));
    /** @type {CalcControl} */
    const box = {
      element: list,
      show(situation) {
        list.value = situation.typed(input);
      },
    };
    const usual = choicesOf(input).filter(({ value }) => input.compare.includes(value));
    return field(input, {
      box,
      beside: [box],
      rows: usual.length ? [choiceKeys(form, input, usual)] : [],
    });
  }

  /**
   * @param {CalcFormContext} form
   * @param {CalcInput} input
   */
  function flagField(form, input) {
    const width = input.label.length > LONG_LABEL ? " calc-wide" : "";
    return toggleKey(
      form,
      {
        attributes: { class: `calc-key calc-toggle calc-flag${width}`, "data-input": input.name },
        isPressed: (situation) => (situation.typed(input) || `${input.default}`) === "true",
        onTap: (situation) =>
          situation.withInput(input.name, situation.typed(input) ? "" : `${!input.default}`),
      },
      element("span", {}, input.label),
    );
  }

  /**
   * The declared counters, which keep their places, and then the player's own.
   * @param {CalcProgram} program
   * @param {CalcInput} input
   */
  function usualCounters(program, input) {
    const written = input.compare.length ? input.compare : input.example.split(/[,;\s]+/);
    const declared = new Map(written.filter(Boolean).map((text) => [normalize(text), text]));
    const recent = aslCalcMemory
      .countersOf(program, input)
      .filter((text) => !declared.has(normalize(text)));
    return [...declared.values(), ...recent.slice(0, MOST_RECENT_COUNTERS)].map((text) => ({
      value: text,
      text,
    }));
  }

  /**
   * @param {CalcFormContext} form
   * @param {CalcInput} input
   */
  function counterField(form, input) {
    const box = textBox(form, input, { placeholder: input.example.split(",")[0] });
    const keys = usualCounters(form.program, input).map(({ value, text }) =>
      valueKey(form, input, value, text),
    );
    return field(input, { box, beside: [box], rows: [keyRow("calc-counters", keys)] });
  }

  /**
   * Each key adds an item, or after the joining key a word to the last item.
   * @param {CalcFormContext} form
   * @param {CalcInput} input
   */
  function listField(form, input) {
    const joiner = input.joined_by;
    const hasCounters = input.forms.length > 0;
    const box = textBox(form, input, { placeholder: input.example && `such as ${input.example}` });

    /**
     * @param {Attributes} attributes
     * @param {string} text
     * @param {(typed: string) => string} edit
     */
    function editKey(attributes, text, edit) {
      function onTap() {
        form.change((situation) =>
          situation.withInput(input.name, edit(situation.typed(input).replace(/[,;\s]+$/, ""))),
        );
        box.element.scrollLeft = box.element.scrollWidth;
      }
      return staticControl(button({ class: "calc-key", ...attributes }, onTap, text));
    }

    /** @param {string} typed */
    const awaitsWord = (typed) => !typed || (joiner !== "" && typed.endsWith(joiner));
    const words = hasCounters ? usualCounters(form.program, input) : choicesOf(input);
    const keys = words.map(({ value, text }) =>
      editKey({}, text, (typed) => (awaitsWord(typed) ? typed + value : `${typed}, ${value}`)),
    );
    if (joiner) {
      keys.push(
        editKey({ class: "calc-key calc-join" }, `${joiner} with…`, (typed) =>
          awaitsWord(typed) ? typed : typed + joiner,
        ),
      );
    }
    const lastItem = hasCounters ? /[,;\s]*[^,;\s]*$/ : /[,;]?[^,;]*$/;
    const backspace = editKey(
      { class: "calc-key calc-step", "aria-label": "Take the last one off" },
      "⌫",
      (typed) => typed.replace(lastItem, ""),
    );
    const typing = combine(element("div", { class: "calc-head calc-list" }), [box, backspace]);
    return field(input, {
      box,
      rows: [typing, keyRow(hasCounters ? "calc-counters" : "calc-words", keys)],
    });
  }

  const FIELDS = {
    number: numberField,
    integer: numberField,
    choice: choiceField,
    flag: flagField,
    counter: counterField,
    list: listField,
  };

  /**
   * The field of an input.
   * @param {CalcFormContext} form
   * @param {CalcInput} input
   * @returns {CalcControl}
   */
  const inputField = (form, input) => FIELDS[input.kind](form, input);

  return { inputField };
})();
