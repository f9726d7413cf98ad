// The form of any calculator: what is usual first, in groups, and a filter for the rest.
"use strict";
{
  const { element, engine } = aslSite;
  const { together, group, inputField, modifierField } = aslSite.form;
  // Fewer than these are not worth folding away.
  const FEWEST_FOLDED = 7;

  /** @typedef {{group: string, isUsual: boolean, words: string, make: () => Control}} Field */

  const searchable = (...texts) => ` ${engine.words.nameOf(texts.join(" ")).replaceAll("-", " ")}`;

  /** Every input and modifier. @returns {Field[]} */
  function fieldsOf(desk) {
    const { inputs, modifiers, spellings } = desk.program;
    const aliasesOf = (name) => [...spellings].filter(([, meant]) => meant.includes(name)).map(([alias]) => alias);
    // A value that the player gives, such as a leader's, is wanted more often than any one tick.
    const givenFirst = modifiers.toSorted((a, b) => Number(b.usual && b.effect === "given") - Number(a.usual && a.effect === "given"));
    return [
      ...inputs.map((input) => ({
        group: input.group,
        isUsual: input.required || input.usual,
        words: searchable(input.label, input.name, input.group, ...input.aliases, ...input.choice_labels, ...input.named.map(({ title }) => title)),
        make: () => inputField(desk, input),
      })),
      ...givenFirst.filter(({ effect }) => effect !== "barred").map((modifier) => ({
        group: modifier.group,
        isUsual: modifier.usual,
        words: searchable(modifier.title, modifier.name, modifier.label, modifier.group, modifier.rule, ...aliasesOf(modifier.name)),
        make: () => modifierField(desk, modifier),
      })),
    ];
  }

  /** Fields under their headings, in the order in which those first come. @param {Field[]} fields */
  function inGroups(fields) {
    const made = fields.map((field) => ({ ...field, control: field.make() }));
    const groups = [...new Set(made.map((each) => each.group))].map((heading) => {
      const members = made.filter((each) => each.group === heading);
      return { members, ...group(heading, members.map(({ control }) => control)) };
    });
    return { groups, ...together(element("div", {}), groups) };
  }

  /** The other fields, folded. The filter finds the usual ones too. @returns {Control} */
  function theRest(fields, count) {
    const filter = element("input", { type: "search", "aria-label": "Find a modifier", placeholder: "Find a modifier", autocomplete: "off", autocapitalize: "none" });
    const nothing = element("p", { class: "calc-hint", hidden: "" }, "No modifier has those words.");
    const fold = element("details", { class: "calc-rest" }, element("summary", {}, `${count} more`), nothing);
    let [list, now] = [null, null];

    function draw() {
      if (!fold.open) return;
      if (!list) fold.append((list = inGroups(fields)).element);
      const wanted = searchable(filter.value).split(" ").filter((word) => word && filter.value.trim());
      const isShown = ({ words, isUsual }) => (wanted.length ? wanted.every((word) => words.includes(` ${word}`)) : !isUsual);
      for (const { members, element: fieldset } of list.groups) {
        for (const each of members) each.control.element.hidden = !isShown(each);
        fieldset.hidden = !members.some(isShown);
      }
      nothing.hidden = fields.some(isShown);
      list.show(...now);
    }

    fold.ontoggle = draw;
    filter.oninput = () => ((fold.open = true), draw());
    // The matches stand below the filter, where the answer or the keyboard would cover them.
    filter.onfocus = () => matchMedia("(hover: none)").matches && filter.scrollIntoView();
    return { element: element("div", { class: "calc-more" }, filter, fold), show: (...shown) => ((now = shown), draw()) };
  }

  /** The form. @param {Desk} desk @returns {Control} */
  aslSite.form.fields = (desk) => {
    const fields = fieldsOf(desk);
    const [usual, others] = [true, false].map((wanted) => fields.filter(({ isUsual }) => isUsual === wanted));
    const form = element("form", { class: "calc-form", "aria-label": desk.program.title });
    form.onsubmit = (event) => event.preventDefault();
    if (usual.length && others.length >= FEWEST_FOLDED) return together(form, [inGroups(usual), theRest(fields, others.length)]);
    // A plain number for all else belongs after what has a name.
    const [grouped, loose] = [true, false].map((wanted) => others.filter((each) => Boolean(each.group) === wanted));
    return together(form, [inGroups([...usual, ...grouped]), inGroups(loose)]);
  };
}
