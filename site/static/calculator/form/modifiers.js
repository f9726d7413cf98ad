// A modifier's button: a toggle, a count, or a row of the values that it can be given.
"use strict";
{
  const { element, engine } = aslSite;
  const { button, press, key, together, numberPad, span, select, reasonOf, shortLabel } = aslSite.form;
  const [MOST_KEYS, FEWEST_LETTERS] = [14, 8];

  /** Under the heading "Attacker", "Attacker, CX" is "CX". */
  function titleInGroup({ title, group }) {
    const [side, ...rest] = title.split(", ");
    return rest.length && side.toLowerCase() === group.toLowerCase() ? rest.join(", ").replace(/^./, (first) => first.toUpperCase()) : title;
  }

  /** Why a modifier cannot apply, in the few words that fit on its button. */
  function shortReason(program, modifier, refusal) {
    const input = (name) => program.inputs.find((each) => each.name === name);
    const title = (name) => (input(name) ? shortLabel(input(name)) : engine.titleOf(program, name).slice(1, -1));
    const clash = /^`([^`]+)` cannot go with `([^`]+)`/.exec(refusal.reason);
    if (clash) return `Not with ${title(clash[1] === modifier.name ? clash[2] : clash[1])}`;
    return refusal.spelled(title).replace(`${modifier.title} needs`, "Needs");
  }

  /**
   * A modifier's cell. While something is in its way it is disabled, and a tap gives the whole reason.
   * @param {(desk: Desk, note: HTMLElement) => Control[]} makeControls `note` is where the short reason goes.
   */
  function cell(desk, modifier, style, makeControls) {
    const note = element("small", {});
    const reason = element("p", { class: "notice calc-wide", role: "status", hidden: "" });
    const wrapper = element("div", { class: `calc-modifier ${style}`, "data-modifier": modifier.name });
    // One that can count again needs room for its count and its minus.
    wrapper.style.setProperty("--letters", Math.max(titleInGroup(modifier).length, FEWEST_LETTERS) + (modifier.most > 1 ? FEWEST_LETTERS : 0));
    let obstacle = null;
    function change(changed) {
      if (!obstacle) return desk.change(changed);
      reason.replaceChildren(element("span", {}, reasonOf(desk.program, obstacle), " ", desk.cite(obstacle.rule)));
      reason.hidden = !reason.hidden;
    }
    const controls = together(wrapper, makeControls({ ...desk, change }, note));
    function show(situation, obstacles) {
      obstacle = obstacles.get(modifier.name);
      controls.show(situation);
      reason.hidden = true;
      note.textContent = obstacle ? shortReason(desk.program, modifier, obstacle) : "";
      wrapper.title = obstacle ? reasonOf(desk.program, obstacle) : `${modifier.heading} (${modifier.rule})`;
      for (const each of wrapper.querySelectorAll("button, select")) each.setAttribute("aria-disabled", Boolean(obstacle));
    }
    return { element: element("div", { class: "calc-cell" }, wrapper, reason), show };
  }

  /** One tap sets it. Another takes it off or, if it can count again, adds one. */
  function toggle(desk, modifier, note) {
    const { name, most, effect, value } = modifier;
    const countIn = (situation) => situation.numberOf(name) ?? 0;
    const withCount = (situation, count) => situation.withModifier(modifier, count > 0 && count <= most ? count : null);
    const times = element("i", {});
    const text = [element("span", {}, times, titleInGroup(modifier)), " ", element("b", {}, effect === "none" ? "" : value.replace(/ each.*/, "")), " ", note];
    const main = button({ class: "calc-key calc-toggle" }, () => desk.change((situation) => withCount(situation, countIn(situation) + 1)), ...text);
    const less = button({ class: "calc-key calc-step", "aria-label": `One less: ${modifier.title}` }, () => desk.change((situation) => withCount(situation, countIn(situation) - 1)), "−");
    function show(situation) {
      press(main, countIn(situation) > 0);
      times.textContent = countIn(situation) > 1 ? `${countIn(situation)} × ` : "";
    }
    const lessControl = { element: less, show: (situation) => (less.hidden = !countIn(situation)) };
    return [{ element: main, show }, ...(most > 1 ? [lessControl] : [])];
  }

  /** A key for each value, or a list if there are too many. */
  function givenValues(desk, modifier, note) {
    const { name, title, limits } = modifier;
    const written = (value) => (limits[0] < 0 ? engine.words.signed(value) : `${value}`);
    const head = { element: element("span", { class: "calc-label" }, titleInGroup(modifier), " ", note), show() {} };
    if (limits[1] - limits[0] >= MOST_KEYS) {
      const list = select({ class: "calc-key", "aria-label": title }, [["", "–"], ...span(...limits).map((value) => [value, written(value)])]);
      list.onchange = () => desk.change((situation) => situation.withModifier(modifier, list.value ? Number(list.value) : null));
      return [head, { element: list, show: (situation) => (list.value = situation.numberOf(name) ?? "") }];
    }
    const keys = span(...limits).map((value) => {
      const isPressed = (situation) => situation.numberOf(name) === value;
      const tapped = (situation) => situation.withModifier(modifier, isPressed(situation) ? null : value);
      return key(desk, { "aria-label": `${title} ${written(value)}`, isPressed, tapped }, written(value));
    });
    return [head, numberPad(keys)];
  }

  /** The control of a modifier. @param {Desk} desk @returns {Control} */
  aslSite.form.modifierField = (desk, modifier) => {
    const isGiven = modifier.effect === "given";
    const style = isGiven ? "calc-given calc-wide" : titleInGroup(modifier).length > 36 ? "calc-wide" : "";
    return cell(desk, modifier, style, (own, note) => (isGiven ? givenValues : toggle)(own, modifier, note));
  };
}
