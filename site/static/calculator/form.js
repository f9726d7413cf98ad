// The form of any calculator: what is usual first, in groups, and a filter for the rest.
"use strict";

const aslCalcForm = (() => {
  const { element } = aslSite;
  const { combine, fieldset } = aslCalcControls;
  // Fewer than these are not worth folding away.
  const FEWEST_FOLDED = 7;

  /**
   * An input or a modifier, with the `words` by which the filter finds it.
   * @typedef {{group: string, isUsual: boolean, words: string[], makeControl: () => CalcControl}}
   *   Field
   */

  /** @param {...string} texts */
  const wordsOf = (...texts) => aslCalcWords.toName(texts.join(" ")).split(/[- ]/).filter(Boolean);

  /**
   * Every input and modifier.
   * @param {CalcFormContext} form
   * @returns {Field[]}
   */
  function fieldsOf(form) {
    const { inputs, modifiers, spellings } = form.program;
    const inputFields = inputs.map((input) => ({
      group: input.group,
      isUsual: input.required || input.usual,
      words: wordsOf(
        input.label,
        input.name,
        input.group,
        ...input.aliases,
        ...input.choice_labels,
        ...input.named.map(({ title }) => title),
      ),
      makeControl: () => aslCalcInputFields.inputField(form, input),
    }));
    /** @param {string} name */
    const aliasesOf = (name) =>
      [...spellings.keys()].filter((alias) => spellings.get(alias)?.includes(name));
    // A value that the player gives, such as a leader's, is wanted more often than any one tick.
    const usable = modifiers.filter(({ effect }) => effect !== "barred");
    const first = usable.filter(({ usual, effect }) => usual && effect === "given");
    const modifierFields = [...new Set([...first, ...usable])].map((modifier) => ({
      group: modifier.group,
      isUsual: modifier.usual,
      words: wordsOf(
        modifier.title,
        modifier.name,
        modifier.label,
        modifier.group,
        modifier.rule,
        ...aliasesOf(modifier.name),
      ),
      makeControl: () => aslCalcModifierFields.modifierField(form, modifier),
    }));
    return [...inputFields, ...modifierFields];
  }

  /**
   * Fields under their headings, in the order in which those first come.
   * @param {Field[]} fields
   */
  function inGroups(fields) {
    const headings = new Set(fields.map((field) => field.group));
    const groups = [...headings].map((heading) => {
      const members = fields.filter((field) => field.group === heading);
      const controls = members.map((field) => field.makeControl());
      return { members, controls, ...fieldset(heading, controls) };
    });
    /**
     * Hide all but some fields, and each heading that has none of them.
     * @param {(field: Field) => boolean} isShown
     */
    function filter(isShown) {
      for (const group of groups) {
        for (const [place, field] of group.members.entries())
          group.controls[place].element.hidden = !isShown(field);
        group.element.hidden = !group.members.some(isShown);
      }
    }
    return { filter, ...combine(element("div"), groups) };
  }

  /**
   * Whether a field fits what is typed in the filter. With nothing typed, the unusual ones do.
   * @param {Field} field
   * @param {string[]} wanted
   */
  function fitsFilter({ words, isUsual }, wanted) {
    if (!wanted.length) return !isUsual;
    return wanted.every((start) => words.some((word) => word.startsWith(start)));
  }

  function filterBox() {
    const box = element("input", {
      type: "search",
      "aria-label": "Find a modifier",
      placeholder: "Find a modifier",
      autocomplete: "off",
      autocapitalize: "none",
    });
    // The matches stand below the filter, where the answer or the keyboard would cover them.
    box.onfocus = () => {
      if (aslCalcControls.isTouchScreen()) box.scrollIntoView();
    };
    return box;
  }

  /**
   * The unusual fields, which are made when the fold opens. The filter finds the usual ones too.
   * @param {Field[]} fields
   * @param {number} count
   * @returns {CalcControl}
   */
  function foldedFields(fields, count) {
    const box = filterBox();
    const nothingFound = element(
      "p",
      { class: "calc-hint", hidden: "" },
      "No modifier has those words.",
    );
    const fold = element(
      "details",
      { class: "calc-rest" },
      element("summary", {}, `${count} more`),
      nothingFound,
    );
    /** @type {ReturnType<typeof inGroups> | undefined} */
    let list;
    /** @type {Parameters<CalcControl["show"]> | undefined} */
    let latest;

    function draw() {
      if (!fold.open || !latest) return;
      if (!list) {
        list = inGroups(fields);
        fold.append(list.element);
      }
      const wanted = wordsOf(box.value);
      list.filter((field) => fitsFilter(field, wanted));
      nothingFound.hidden = fields.some((field) => fitsFilter(field, wanted));
      list.show(...latest);
    }

    fold.ontoggle = draw;
    box.oninput = () => {
      fold.open = true;
      draw();
    };
    return {
      element: element("div", { class: "calc-more" }, box, fold),
      show(situation, obstacles) {
        latest = [situation, obstacles];
        draw();
      },
    };
  }

  /**
   * All the fields of a calculator.
   * @param {CalcFormContext} form
   * @returns {CalcControl}
   */
  function allFields(form) {
    const fields = fieldsOf(form);
    const usual = fields.filter((field) => field.isUsual);
    const others = fields.filter((field) => !field.isUsual);
    const wrapper = element("form", { class: "calc-form", "aria-label": form.program.title });
    wrapper.onsubmit = (event) => event.preventDefault();
    if (usual.length && others.length >= FEWEST_FOLDED)
      return combine(wrapper, [inGroups(usual), foldedFields(fields, others.length)]);
    // A plain number for all else belongs after what has a name.
    const grouped = others.filter((field) => field.group);
    const ungrouped = others.filter((field) => !field.group);
    return combine(wrapper, [inGroups([...usual, ...grouped]), inGroups(ungrouped)]);
  }

  return { allFields };
})();
