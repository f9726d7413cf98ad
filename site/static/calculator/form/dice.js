// One picker for each die of the throws that are made or come next, and "Roll for me".
"use strict";
{
  const { element, engine } = aslSite;
  const { button, press, span, select } = aslSite.form;
  const MOST_FACES = 12;

  const dieName = ({ number, dice }, place) => (dice[place] ? `${engine.words.spoken(dice[place])} die` : number > 1 ? `Die ${place + 1}` : "Die");
  const dieStyle = ({ number }, place) => `calc-die${number > 1 && place === 0 ? " is-first" : ""}`;

  /** A situation with each throw rolled that it still lacks. If it lacks none, all are rolled anew. */
  function rolledForMe(situation, needs) {
    const rolls = new Map(needs ? situation.rolls : []);
    const lacking = () => engine.calculate(situation.program, ...situation.copy({ rolls }).asked).needs;
    for (let next = lacking(); next; next = lacking()) rolls.set(next.name, engine.rollDice(next).join());
    return situation.copy({ rolls });
  }

  /** The faces of one die. @param {(face: ?number) => void} pick */
  function diePicker(thrown, place, pick) {
    const name = dieName(thrown, place);
    const faces = span(1, thrown.sides);
    const wrapper = element("div", { class: "calc-faces", role: "group", "aria-label": `${thrown.label}: ${name}` }, element("span", {}, name));
    if (faces.length > MOST_FACES) {
      const list = select({ class: "calc-key", "aria-label": name }, [["", "–"], ...faces.map((face) => [face, `${face}`])]);
      list.onchange = () => pick(Number(list.value) || null);
      wrapper.append(list);
      return { element: wrapper, show: (face) => (list.value = face ?? "") };
    }
    const keys = faces.map((face) => button({ class: dieStyle(thrown, place) }, () => pick(face), `${face}`));
    wrapper.append(element("div", {}, keys));
    return { element: wrapper, show: (shown) => keys.forEach((each, n) => press(each, faces[n] === shown)) };
  }

  /** The pickers of a throw. Its roll is given once every die has a face. A past one unfolds at a tap. */
  function throwPicker(thrown, give) {
    let [faces, given] = [[], undefined];
    const pickers = span(0, thrown.number - 1).map((place) => diePicker(thrown, place, (face) => pick(place, face)));
    const heading = button({}, () => wrapper.classList.remove("is-past"));
    const wrapper = element("div", { class: "calc-throw", "data-throw": thrown.name }, heading, pickers.map((each) => each.element));
    const draw = () => pickers.forEach((each, place) => each.show(faces[place]));
    function pick(place, face) {
      faces[place] = face;
      draw();
      if (faces.filter(Boolean).length === thrown.number) give(thrown, faces.join(), !given);
    }
    function show(roll) {
      const typed = roll?.split(",").map(Number) ?? [];
      [faces, given] = [typed.length === thrown.number ? typed : [], roll];
      heading.textContent = `Original ${thrown.label}${roll ? `: ${engine.numbers.sum(typed)}` : ""}`;
      draw();
    }
    return { element: wrapper, show };
  }

  /** Small dice that show a roll, or that none is made yet. */
  function smallDice(thrown, roll) {
    const faces = roll?.split(",") ?? Array(Math.min(thrown.number, 3)).fill("?");
    return faces.map((face, place) => element("span", { class: dieStyle({ number: faces.length }, place) }, face));
  }

  /**
   * The `tray` of pickers, and the `buttons` that open it and that roll.
   * @param {Desk} desk
   */
  aslSite.form.dice = ({ program, change }) => {
    const tray = element("div", { class: "calc-tray" });
    const opener = button({ class: "calc-open-dice", "aria-label": "Enter my dice", "aria-expanded": false }, () => open(!tray.classList.contains("is-open")));
    const roller = button({ class: "button calc-roll" }, () => (change((situation) => rolledForMe(situation, needs)), open(false)), "Roll for me");
    const pickers = new Map(program.throws.map((thrown) => [thrown, throwPicker(thrown, give)]));
    let [inPlay, needs] = [[], null];
    tray.append(...[...pickers.values()].map((each) => each.element));

    function open(isOpen) {
      tray.classList.toggle("is-open", isOpen);
      opener.setAttribute("aria-expanded", isOpen);
    }

    /** The throws after this one followed from its old roll, and go with it. */
    function give(thrown, roll, isNew) {
      const earlier = inPlay.slice(0, inPlay.indexOf(thrown));
      change((situation) => situation.copy({ rolls: new Map([...earlier.map(({ name }) => [name, situation.rolls.get(name)]), [thrown.name, roll]]) }));
      if (isNew && !needs) open(false);
    }

    /** @param {?Answer} answer */
    function show(situation, answer) {
      needs = answer?.needs ?? null;
      const made = [...situation.rolls.keys()].filter((name) => answer?.rolls[name]).map((name) => program.throws.find((each) => each.name === name));
      inPlay = answer ? [...made, needs].filter(Boolean) : [];
      for (const [thrown, picker] of pickers) {
        picker.element.hidden = !inPlay.includes(thrown);
        picker.element.classList.toggle("is-past", thrown !== inPlay.at(-1));
        picker.show(answer?.rolls[thrown.name]);
      }
      // There is room for one pair of dice, or for two single ones.
      const latest = inPlay.length ? inPlay.slice(inPlay.every(({ number }) => number === 1) ? -2 : -1) : program.throws.slice(0, 1);
      opener.replaceChildren(...latest.flatMap((thrown) => smallDice(thrown, answer?.rolls[thrown.name])));
      opener.disabled = roller.disabled = !inPlay.length;
    }

    return { tray, buttons: [opener, roller], show };
  };
}
