// One picker for each die of the throws that are made or come next, and "Roll for me".
"use strict";

const aslCalcDiceTray = (() => {
  const { element } = aslSite;
  const { Refusal } = aslCalcRefusals;
  const { button, setPressed, numbersFrom, dropDown } = aslCalcControls;
  const MOST_FACES = 12;
  const MOST_SMALL_DICE = 3;

  /**
   * @param {CalcThrow} thrown
   * @param {number} place
   */
  function dieName({ number, dice }, place) {
    if (dice[place]) return `${aslCalcWords.toLabel(dice[place])} die`;
    return number > 1 ? `Die ${place + 1}` : "Die";
  }

  /**
   * The first of several dice is coloured.
   * @param {number} count
   * @param {number} place
   */
  const dieStyle = (count, place) => (count > 1 && place === 0 ? "calc-die is-first" : "calc-die");

  /**
   * A situation with each throw rolled that it still lacks.
   * @param {CalcSituation} situation
   */
  function withAllRolled(situation) {
    const rolls = new Map(situation.rolls);
    for (;;) {
      const answer = situation.copy({ rolls }).calculate();
      if (answer instanceof Refusal || !answer.needs) return situation.copy({ rolls });
      rolls.set(answer.needs.name, aslCalcDice.rollDice(answer.needs).join());
    }
  }

  /**
   * The faces of one die.
   * @param {CalcThrow} thrown
   * @param {number} place
   * @param {(face: number | null) => void} pick
   * @returns {{element: HTMLElement, show: (face: number | null) => void}}
   */
  function diePicker(thrown, place, pick) {
    const name = dieName(thrown, place);
    const faces = numbersFrom(1, thrown.sides);
    const wrapper = element(
      "div",
      { class: "calc-faces", role: "group", "aria-label": `${thrown.label}: ${name}` },
      element("span", {}, name),
    );
    if (faces.length > MOST_FACES) {
      const options = faces.map((face) => ({ value: face, text: `${face}` }));
      const list = dropDown({ class: "calc-key", "aria-label": name }, [
        { value: "", text: "–" },
        ...options,
      ]);
      list.onchange = () => pick(Number(list.value) || null);
      wrapper.append(list);
      return {
        element: wrapper,
        show(face) {
          list.value = `${face ?? ""}`;
        },
      };
    }
    const keys = faces.map((face) =>
      button({ class: dieStyle(thrown.number, place) }, () => pick(face), face),
    );
    wrapper.append(element("div", {}, keys));
    return {
      element: wrapper,
      show(shown) {
        for (const face of faces) setPressed(keys[face - 1], face === shown);
      },
    };
  }

  /**
   * The pickers of a throw. Its roll is given once every die has a face.
   * @param {CalcThrow} thrown
   * @param {(roll: string, isNew: boolean) => void} give
   */
  function throwPicker(thrown, give) {
    /** @type {(number | null)[]} */
    let faces = [];
    let isGiven = false;
    const pickers = numbersFrom(0, thrown.number - 1).map((place) =>
      diePicker(thrown, place, (face) => pick(place, face)),
    );
    // A past throw is folded, and unfolds at a tap.
    const heading = button({}, () => wrapper.classList.remove("is-past"));
    /** @type {HTMLElement} */
    const wrapper = element(
      "div",
      { class: "calc-throw", "data-throw": thrown.name },
      heading,
      pickers.map((picker) => picker.element),
    );

    function draw() {
      for (const [place, picker] of pickers.entries()) picker.show(faces[place]);
    }
    /**
     * @param {number} place
     * @param {number | null} face
     */
    function pick(place, face) {
      faces[place] = face;
      draw();
      if (faces.filter(Boolean).length === thrown.number) give(faces.join(), !isGiven);
    }
    /** @param {string | undefined} roll */
    function show(roll) {
      const typed = roll?.split(",").map(Number) ?? [];
      faces = typed.length === thrown.number ? typed : [];
      isGiven = Boolean(roll);
      heading.textContent = `Original ${thrown.label}${roll ? `: ${aslCalcNumbers.sum(typed)}` : ""}`;
      draw();
    }
    return { thrown, element: wrapper, show };
  }

  /**
   * Small dice that show a roll, or that none is made yet.
   * @param {CalcThrow} thrown
   * @param {string | undefined} roll
   */
  function smallDice(thrown, roll) {
    const faces = roll?.split(",") ?? [..."?".repeat(Math.min(thrown.number, MOST_SMALL_DICE))];
    return faces.map((face, place) =>
      element("span", { class: dieStyle(faces.length, place) }, face),
    );
  }

  /** The `tray` of pickers, and the `buttons` that open it and that roll. */
  class DiceTray {
    /**
     * The throws that are made, in their order, and the one that comes next.
     * @type {CalcThrow[]}
     */
    #inPlay = [];
    #lacksRoll = false;
    #form;
    #pickers;
    #opener = button(
      { class: "calc-open-dice", "aria-label": "Enter my dice", "aria-expanded": false },
      () => this.#setOpen(!this.tray.classList.contains("is-open")),
    );
    #roller = button({ class: "button calc-roll" }, () => this.#rollForMe(), "Roll for me");
    tray = element("div", { class: "calc-tray" });
    buttons = [this.#opener, this.#roller];

    /** @param {CalcFormContext} form */
    constructor(form) {
      this.#form = form;
      this.#pickers = form.program.throws.map((thrown) =>
        throwPicker(thrown, (roll, isNew) => this.#give(thrown, roll, isNew)),
      );
      this.tray.append(...this.#pickers.map((picker) => picker.element));
    }

    /** @param {boolean} isOpen */
    #setOpen(isOpen) {
      this.tray.classList.toggle("is-open", isOpen);
      this.#opener.setAttribute("aria-expanded", `${isOpen}`);
    }

    /** If no roll is lacking, all are rolled anew. */
    #rollForMe() {
      this.#form.change((situation) =>
        withAllRolled(this.#lacksRoll ? situation : situation.copy({ rolls: new Map() })),
      );
      this.#setOpen(false);
    }

    /**
     * The throws after this one followed from its old roll, and go with it.
     * @param {CalcThrow} thrown
     * @param {string} roll
     * @param {boolean} isNew
     */
    #give(thrown, roll, isNew) {
      const earlier = this.#inPlay.slice(0, this.#inPlay.indexOf(thrown)).map(({ name }) => name);
      this.#form.change((situation) => {
        const kept = [...situation.rolls].filter(([name]) => earlier.includes(name));
        return situation.copy({ rolls: new Map(kept).set(thrown.name, roll) });
      });
      if (isNew && !this.#lacksRoll) this.#setOpen(false);
    }

    /**
     * @param {CalcSituation} situation
     * @param {CalcAnswer | null} answer
     */
    show(situation, answer) {
      const { throws } = this.#form.program;
      const made = [...situation.rolls.keys()].filter((name) => answer?.rolls[name]);
      const inPlay = made.flatMap((name) => throws.filter((thrown) => thrown.name === name));
      if (answer?.needs) inPlay.push(answer.needs);
      this.#inPlay = inPlay;
      this.#lacksRoll = Boolean(answer?.needs);
      for (const picker of this.#pickers) {
        picker.element.hidden = !inPlay.includes(picker.thrown);
        picker.element.classList.toggle("is-past", picker.thrown !== inPlay.at(-1));
        picker.show(answer?.rolls[picker.thrown.name]);
      }
      // There is room for one pair of dice, or for two single ones.
      const room = inPlay.every(({ number }) => number === 1) ? 2 : 1;
      const latest = inPlay.length ? inPlay.slice(-room) : throws.slice(0, 1);
      this.#opener.replaceChildren(
        ...latest.flatMap((thrown) => smallDice(thrown, answer?.rolls[thrown.name])),
      );
      for (const key of this.buttons) key.disabled = !inPlay.length;
    }
  }

  return { DiceTray };
})();
