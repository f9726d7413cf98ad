// A modifier's button: a toggle, a count, or a row of the values that it can be given.
"use strict";

const aslCalcModifierFields = (() => {
  const { element } = aslSite;
  const { titleOf, reasonOf, shortLabel } = aslCalcWording;
  const {
    button,
    setPressed,
    toggleKey,
    staticControl,
    combine,
    numberPad,
    numbersFrom,
    dropDown,
  } = aslCalcControls;
  const MOST_KEYS = 14;
  const FEWEST_LETTERS = 8;
  const LONG_TITLE = 36;

  /**
   * Under the heading "Attacker", "Attacker, CX" is "CX".
   * @param {CalcModifier} modifier
   */
  function titleInGroup({ title, group }) {
    const [side, ...rest] = title.split(", ");
    if (!rest.length || side.toLowerCase() !== group.toLowerCase()) return title;
    return aslCalcWords.capitalized(rest.join(", "));
  }

  /**
   * Why a modifier cannot apply, in the few words that fit on its button.
   * @param {CalcProgram} program
   * @param {CalcModifier} modifier
   * @param {CalcRefusal} refusal
   */
  function shortReason(program, modifier, refusal) {
    /** @param {string} name */
    function shortTitle(name) {
      const input = program.inputs.find((candidate) => candidate.name === name);
      return input ? shortLabel(input) : titleOf(program, name);
    }
    const clash = /^`([^`]+)` cannot go with `([^`]+)`/.exec(refusal.reason);
    if (clash) return `Not with ${shortTitle(clash[1] === modifier.name ? clash[2] : clash[1])}`;
    return refusal.withNames(shortTitle).replace(`${modifier.title} needs`, "Needs");
  }

  /** @param {CalcModifier} modifier */
  function wrapperOf(modifier) {
    const letters = titleInGroup(modifier).length;
    const wrapper = element("div", { class: "calc-modifier", "data-modifier": modifier.name });
    wrapper.classList.toggle("calc-given", modifier.effect === "given");
    wrapper.classList.toggle("calc-wide", modifier.effect === "given" || letters > LONG_TITLE);
    // One that can count again needs room for its count and its minus.
    const roomToCount = modifier.most > 1 ? FEWEST_LETTERS : 0;
    wrapper.style.setProperty("--letters", `${Math.max(letters, FEWEST_LETTERS) + roomToCount}`);
    return wrapper;
  }

  /**
   * A modifier's control. While something is in its way it is disabled, and a tap says why.
   * @param {CalcFormContext} form
   * @param {CalcModifier} modifier
   * @returns {CalcControl}
   */
  function modifierField(form, modifier) {
    const { program } = form;
    const note = element("small");
    const wholeReason = element("p", { class: "notice calc-wide", role: "status", hidden: "" });
    const wrapper = wrapperOf(modifier);
    /** @type {CalcRefusal | undefined} */
    let obstacle;

    /** @param {CalcChange} wanted */
    function change(wanted) {
      if (!obstacle) return form.change(wanted);
      wholeReason.replaceChildren(
        element("span", {}, reasonOf(program, obstacle), " ", form.cite(obstacle.rule)),
      );
      wholeReason.hidden = !wholeReason.hidden;
    }

    const makeControls = modifier.effect === "given" ? valueKeys : countKeys;
    const controls = combine(wrapper, makeControls({ ...form, change }, modifier, note));
    return {
      element: element("div", { class: "calc-cell" }, wrapper, wholeReason),
      show(situation, obstacles) {
        obstacle = obstacles?.get(modifier.name);
        controls.show(situation);
        wholeReason.hidden = true;
        note.textContent = obstacle ? shortReason(program, modifier, obstacle) : "";
        wrapper.title = obstacle
          ? reasonOf(program, obstacle)
          : `${modifier.heading} (${modifier.rule})`;
        for (const key of wrapper.querySelectorAll("button, select"))
          key.setAttribute("aria-disabled", `${Boolean(obstacle)}`);
      },
    };
  }

  /**
   * One tap sets it. Another takes it off or, if it can count again, adds one.
   * @param {CalcFormContext} form
   * @param {CalcModifier} modifier
   * @param {HTMLElement} note
   * @returns {CalcControl[]}
   */
  function countKeys(form, modifier, note) {
    /** @param {CalcSituation} situation */
    const countIn = (situation) => situation.numberOf(modifier.name) ?? 0;
    /** @param {number} step */
    function countOn(step) {
      form.change((situation) => {
        const count = countIn(situation) + step;
        return situation.withModifier(modifier, count > 0 && count <= modifier.most ? count : null);
      });
    }
    const times = element("i");
    const title = element("span", {}, times, titleInGroup(modifier));
    const amount = element(
      "b",
      {},
      modifier.effect === "none" ? "" : modifier.value.replace(/ each.*/, ""),
    );
    const more = button({ class: "calc-key calc-toggle" }, () => countOn(1), [
      title,
      " ",
      amount,
      " ",
      note,
    ]);
    const less = button(
      { class: "calc-key calc-step", "aria-label": `One less: ${modifier.title}` },
      () => countOn(-1),
      "−",
    );
    /** @param {CalcSituation} situation */
    function show(situation) {
      const count = countIn(situation);
      setPressed(more, count > 0);
      times.textContent = count > 1 ? `${count} × ` : "";
      less.hidden = !count;
    }
    const main = { element: more, show };
    return modifier.most > 1 ? [main, staticControl(less)] : [main];
  }

  /**
   * A key for each value, or a list if there are too many.
   * @param {CalcFormContext} form
   * @param {CalcModifier} modifier
   * @param {HTMLElement} note
   * @returns {CalcControl[]}
   */
  function valueKeys(form, modifier, note) {
    const { name, title } = modifier;
    const [low, high] = modifier.limits;
    const options = numbersFrom(low, high).map((value) => ({
      value,
      text: low < 0 ? aslCalcWords.formatSigned(value) : `${value}`,
    }));
    const label = staticControl(
      element("span", { class: "calc-label" }, titleInGroup(modifier), " ", note),
    );
    if (options.length > MOST_KEYS) {
      const list = dropDown({ class: "calc-key", "aria-label": title }, [
        { value: "", text: "–" },
        ...options,
      ]);
      list.onchange = () =>
        form.change((situation) =>
          situation.withModifier(modifier, list.value ? Number(list.value) : null),
        );
      return [
        label,
        {
          element: list,
          show(situation) {
            list.value = `${situation.numberOf(name) ?? ""}`;
          },
        },
      ];
    }
    const keys = options.map(({ value, text }) => {
      /** @param {CalcSituation} situation */
      const isPressed = (situation) => situation.numberOf(name) === value;
      /** @type {CalcChange} */
      const onTap = (situation) =>
        situation.withModifier(modifier, isPressed(situation) ? null : value);
      return toggleKey(
        form,
        { isPressed, onTap, attributes: { "aria-label": `${title} ${text}` } },
        text,
      );
    });
    return [label, numberPad(keys)];
  }

  return { modifierField };
})();
