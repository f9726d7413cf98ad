// A field for each kind of input. Whatever is usual takes one tap, and all else can be typed.
"use strict";
{
  const { element, engine } = aslSite;
  const { button, key, together, numberPad, span, select, namedIn, memory } = aslSite.form;
  const { number, signed, shown, tidy } = engine.words;
  const [MOST_NUMBERS, MOST_CHOICES, MOST_NAMES, MOST_RECENT_COUNTERS] = [18, 10, 9, 6];
  let boxes = 0;

  const typedIn = (situation, input) => situation.inputs.get(input.name) ?? "";
  const row = (style, controls) => together(element("div", { class: `calc-keys ${style}` }), controls);
  const still = (made) => ({ element: made, show() {} });

  /** A key that gives an input one value. A second tap takes it back, unless it is the default. */
  function valueKey(desk, input, value, ...text) {
    const isDefault = value === `${input.default}`;
    const isPressed = (situation) => tidy(typedIn(situation, input) || `${input.default}`) === tidy(value);
    return key(desk, { isPressed, tapped: (situation) => situation.withInput(input.name, isDefault || isPressed(situation) ? "" : value) }, ...text);
  }

  /** A box to type in. It shows no text that the keys already show by name. */
  function textBox({ change }, input, attributes) {
    const plain = { autocomplete: "off", autocapitalize: "none", autocorrect: "off", spellcheck: "false", enterkeyhint: "done" };
    const box = element("input", { id: `calc_box_${++boxes}`, name: input.name, ...plain, ...attributes });
    box.oninput = () => change((situation) => situation.withInput(input.name, box.value));
    box.addEventListener("keydown", ({ key: typedKey }) => typedKey === "Enter" && matchMedia("(hover: none)").matches && box.blur());
    function show(situation) {
      const typed = typedIn(situation, input);
      const isNamed = namedIn(input, typed).length > 0 || (input.kind !== "list" && input.choices.includes(typed));
      if (typed !== box.value.trim()) box.value = isNamed ? "" : typed;
    }
    return { element: box, show };
  }

  /** A label with what stands beside it, over rows of keys. */
  function field(input, box, beside, rows) {
    const label = element(box ? "label" : "span", { class: "calc-label", for: box?.element.id }, input.label);
    const head = together(element("div", { class: "calc-head" }, label), beside);
    // A box's label would be read twice if the group had the same name.
    const wrapper = element("div", { class: "calc-field", "data-input": input.name, ...(!box && { role: "group", "aria-label": input.label }) });
    return together(wrapper, [head, ...rows]);
  }

  /** The values that get a key: those to compare by, or else all of a short range. */
  function usualNumbers({ compare, kind, minimum, maximum, above_minimum: isAbove, named }) {
    const spans = compare.map((each) => /^(-?\d+)\.\.(-?\d+)$/.exec(each)?.slice(1).map(Number) ?? each);
    const listed = spans.flatMap((each) => (Array.isArray(each) ? span(each[0], Math.min(each[1], each[0] + MOST_NUMBERS)) : [each]));
    const isShort = kind === "integer" && !named.length && maximum - minimum < 8;
    const values = listed.length || !isShort ? listed : span(minimum + Number(isAbove), maximum);
    return values.map(String).filter((each) => number(each) !== null).slice(0, MOST_NUMBERS);
  }

  /** A phone's pad of digits has no minus, and one more is quicker tapped than typed. */
  function stepKey({ change }, input, step) {
    const lowest = input.minimum + Number(input.above_minimum);
    function stepped(situation) {
      const terms = (typedIn(situation, input) || `${input.default ?? ""}`).replace(/^\+/, "").split("+").map(number);
      const next = terms.includes(null) ? step : engine.numbers.add(engine.numbers.sum(terms), step);
      const within = engine.functions.FUNCTIONS.min(engine.functions.FUNCTIONS.max(next, lowest), input.maximum);
      return situation.withInput(input.name, within === input.default ? "" : shown(within));
    }
    const [name, sign] = step > 0 ? ["One more", "+"] : ["One less", "−"];
    return still(button({ class: "calc-key calc-step", "aria-label": name, "aria-description": input.label }, () => change(stepped), sign));
  }

  /** The text after a tap on a name. It replaces the others, unless one only joins another. */
  function withName(input, typed, name) {
    const names = namedIn(input, typed).map((each) => each.name);
    if (names.includes(name)) return names.filter((each) => each !== name).join("+");
    const isSecond = (each) => input.second_names.includes(each);
    const partner = names.find((each) => isSecond(each) !== isSecond(name));
    return partner && isSecond(name) ? `${partner}+${name}` : name;
  }

  /** Keys for the usual named values, such as kinds of terrain, and a list of the rest. */
  function nameKeys(desk, input) {
    const usable = input.named.filter(({ effect }) => effect !== "barred");
    const first = usable.length <= MOST_NAMES ? usable : usable.filter(({ usual }) => usual);
    const rest = usable.filter((each) => !first.includes(each));
    const tap = (name) => (situation) => situation.withInput(input.name, withName(input, typedIn(situation, input), name));
    const setIn = (situation) => namedIn(input, typedIn(situation, input));
    const amount = ({ effect, value }) => (effect === "none" ? "" : value.replace(/ .*/, ""));
    const keys = first.map((each) =>
      key(desk, { isPressed: (situation) => setIn(situation).includes(each), tapped: tap(each.name) }, each.title, " ", element("b", {}, amount(each))),
    );
    if (!rest.length) return row("calc-words", keys);
    const options = rest.toSorted((a, b) => a.title.localeCompare(b.title)).map((each) => [each.name, `${each.title} ${amount(each)}`]);
    const list = select({ class: "calc-key", "aria-label": `${input.label}, by name` }, [["", first.length ? "Other…" : "By name…"], ...options]);
    list.onchange = () => desk.change(list.value ? tap(list.value) : (situation) => situation.withInput(input.name, ""));
    function show(situation) {
      list.value = setIn(situation).find((each) => rest.includes(each))?.name ?? "";
      list.classList.toggle("is-set", Boolean(list.value));
    }
    return row("calc-words", [...keys, { element: list, show }]);
  }

  const choiceKeys = (desk, input) => input.choices.map((choice, n) => valueKey(desk, input, choice, input.choice_labels[n]));

  function numberField(desk, input) {
    const box = textBox(desk, input, { inputmode: input.minimum >= 0 ? "decimal" : null, placeholder: input.default ?? input.example });
    const written = (value) => (input.minimum < 0 ? signed(number(value)) : value);
    const numbers = usualNumbers(input).map((value) => valueKey(desk, input, value, written(value)));
    const hasAllKeys = input.kind === "integer" && numbers.length > input.maximum - input.minimum && !input.named.length;
    const rows = [
      numbers.length > 0 && numberPad(numbers),
      input.choices.length > 0 && row("calc-words", choiceKeys(desk, input)),
      input.named.length > 0 && nameKeys(desk, input),
    ];
    if (hasAllKeys) return field(input, null, [], rows.filter(Boolean));
    return field(input, box, [stepKey(desk, input, -1), box, stepKey(desk, input, 1)], rows.filter(Boolean));
  }

  function choiceField(desk, input) {
    if (input.choices.length <= MOST_CHOICES) return field(input, null, [], [row("calc-words", choiceKeys(desk, input))]);
    const options = input.choices.map((choice, n) => [choice === input.default ? "" : choice, input.choice_labels[n]]);
    const list = select({ id: `calc_box_${++boxes}`, class: "calc-key", name: input.name }, input.default ? options : [["", "Choose…"], ...options]);
    list.onchange = () => desk.change((situation) => situation.withInput(input.name, list.value));
    const control = { element: list, show: (situation) => (list.value = typedIn(situation, input)) };
    const usual = choiceKeys(desk, input).filter((_, n) => input.compare.includes(input.choices[n]));
    return field(input, control, [control], usual.length ? [row("calc-words", usual)] : []);
  }

  function flagField(desk, input) {
    const isPressed = (situation) => (typedIn(situation, input) || `${input.default}`) === "true";
    const tapped = (situation) => situation.withInput(input.name, typedIn(situation, input) ? "" : `${!input.default}`);
    const style = `calc-key calc-toggle calc-flag${input.label.length > 36 ? " calc-wide" : ""}`;
    return key(desk, { class: style, "data-input": input.name, isPressed, tapped }, element("span", {}, input.label));
  }

  /** The declared counters, which keep their places, and then the player's own. */
  function usualCounters({ program }, input) {
    const declared = input.compare.length ? input.compare : input.example.split(/[,;\s]+/);
    const texts = new Map(declared.filter(Boolean).map((text) => [tidy(text), text]));
    const own = memory.counters(program, input).filter((text) => !texts.has(tidy(text)));
    return [...texts.values(), ...own.slice(0, MOST_RECENT_COUNTERS)];
  }

  function counterField(desk, input) {
    const box = textBox(desk, input, { placeholder: input.example.split(",")[0] });
    const keys = usualCounters(desk, input).map((text) => valueKey(desk, input, text, text));
    return field(input, box, [box], [row("calc-counters", keys)]);
  }

  /** Each key adds an item, or after the joining key a word to the last item. */
  function listField(desk, input) {
    const joiner = input.joined_by;
    const box = textBox(desk, input, { placeholder: input.example && `such as ${input.example}` });
    function editKey(attributes, edit, text) {
      const edited = (situation) => situation.withInput(input.name, edit(typedIn(situation, input).replace(/[,;\s]+$/, "")));
      const tapped = () => (desk.change(edited), (box.element.scrollLeft = box.element.scrollWidth));
      return still(button({ class: "calc-key", ...attributes }, tapped, text));
    }
    const added = (word) => (typed) => (!typed || (joiner && typed.endsWith(joiner)) ? typed + word : `${typed}, ${word}`);
    const words = input.forms.length ? usualCounters(desk, input).map((text) => [text, text]) : input.choices.map((choice, n) => [choice, input.choice_labels[n]]);
    const keys = words.map(([word, text]) => editKey({}, added(word), text));
    if (joiner) keys.push(editKey({ class: "calc-key calc-join" }, (typed) => (!typed || typed.endsWith(joiner) ? typed : typed + joiner), `${joiner} with…`));
    const last = input.forms.length ? /[,;\s]*[^,;\s]*$/ : /[,;]?[^,;]*$/;
    const back = editKey({ class: "calc-key calc-step", "aria-label": "Take the last one off" }, (typed) => typed.replace(last, ""), "⌫");
    const typing = together(element("div", { class: "calc-head calc-list" }), [box, back]);
    return field(input, box, [], [typing, row(input.forms.length ? "calc-counters" : "calc-words", keys)]);
  }

  const FIELDS = { number: numberField, integer: numberField, choice: choiceField, flag: flagField, counter: counterField, list: listField };

  /** The field of an input. @param {Desk} desk @returns {Control} */
  aslSite.form.inputField = (desk, input) => FIELDS[input.kind](desk, input);
}
