// The scanner of asl_ref/citations/, function for function. Its patterns and words come from there.
function makeScanner({ patterns, words, chapters, sectionNames, campaigns, entries }) {
  const known = new Map(entries.map((entry) => [entry[0], entry]));
  const compiled = {};
  let text, chapter, last;

  function run(name, flag, subject, at) {
    const pattern = (compiled[name + flag] ??= new RegExp(patterns[name][0], patterns[name][1] + flag));
    pattern.lastIndex = at;
    return pattern.exec(subject);
  }
  const at = (name, place, subject = text) => run(name, "y", subject, place);
  const search = (name, subject, place = 0) => run(name, "g", subject, place);
  const endOf = (match) => match.index + match[0].length;
  const among = (name, word) => words[name].includes(word);
  const isUpper = (sign) => sign !== sign.toLowerCase();

  // Ids: { letter, section, parts, suffix, id }.
  function rule(letter, section, parts = [], suffix = "") {
    return { letter, section, parts, suffix, id: [letter + (section ?? ""), ...parts].join(".") + suffix };
  }
  function parse(typed) {
    const [, letter = "", number, suffix = ""] =
      /^([a-z])?(\.\d{1,3}|\d{1,3}(?:\.\d{1,5}){0,4})([a-z])?$/i.exec(typed) ?? [];
    const [head, ...parts] = number?.split(".") ?? [];
    if (!number || (suffix && !parts.length) || !(head || letter)) return null;
    if (!head) return rule(letter.toUpperCase(), null, [`${+parts[0]}`], suffix.toUpperCase());
    return rule(letter.toUpperCase(), +head, parts, suffix.toLowerCase());
  }
  const order = ({ section, parts, suffix }) =>
    `${1001 + (section ?? -1)}${section === null ? 1000 + +parts[0] : parts.join("")} ${suffix}`;
  const fits = (one) => (one.parts.length <= 1 && "abcdefgh".includes(one.suffix.toLowerCase())) || known.has(one.id);
  const hasSection = ({ letter, section }) => ["", ".0"].some((end) => known.has(letter + (section ?? "") + end));
  const isFraction = (digits) => among("fractions", digits);

  // Context.
  const before = (start, size = 60) => text.slice(Math.max(0, start - size), start);
  const reversed = (string) => string.split("").reverse().join("");
  function wordBefore(start) {
    const match = at("word_before", 0, reversed(before(start, 24).toLowerCase()));
    const word = match ? reversed(match[2]) : "";
    return match?.[1] && !among("abbreviations", word) ? "" : word;
  }
  const wordAfter = (end) => at("word_after", end)?.[1].toLowerCase() ?? "";
  function markBefore(start) {
    const kept = before(start).trimEnd();
    return search("blank_line", before(start), kept.length) ? "" : kept.slice(-1);
  }
  const opensLine = (start) => "\r\n".includes(before(start, 1));
  const opensBracket = (start) => /[([{;]/.test(markBefore(start));
  const hasUnit = (end) =>
    among("units", wordAfter(end)) || among("units", wordAfter(end).split("-")[0]) || at("sign_after", end);
  const isEnclosed = (start, end) => opensBracket(start) && at("close_after", end);
  const isCued = ({ start, end }) => among("cues", wordBefore(start)) || among("rule_verbs", wordAfter(end));
  const isCalled = (found) =>
    isCued(found) || isEnclosed(found.start, found.end) || search("cue_before", before(found.start, 24));
  const standsAlone = (end) =>
    among("joiners", wordAfter(end)) || among("rule_verbs", wordAfter(end)) || at("pause_after", end);

  // Lists and ranges.
  function joiner(start) {
    const match = last && at("joiner", last.end);
    return match && endOf(match) === start ? match : null;
  }
  const previous = () => last && parse(last.until ?? last.id);
  function withRange(start, end, first) {
    const match = at("range_end", end);
    const until = match && rangeEnd(match, first);
    return until ? { start, end: endOf(match), id: first.id, until } : { start, end, id: first.id };
  }
  function rangeEnd(match, first) {
    const { letter, number, dash, after } = match.groups;
    const loose = match.groups.before || dash === "—" || dash === "--";
    const short = !letter && number[0] === ".";
    const dotless = !letter && !number.includes(".") && first.parts.length;
    const stem = rule(first.letter, first.section, first.parts.slice(0, -1)).id;
    const end = parse(short || dotless ? `${stem}.${number.replace(/^\./, "")}` : (letter ?? first.letter) + number);
    if (!end || end.letter !== first.letter || !fits(end) || order(end) <= order(first)) return null;
    if (!letter && !short && hasUnit(endOf(match))) return null;
    const [has, near] = [known.has(end.id), end.section === first.section];
    if (dotless) return has && (number.length > 1 || standsAlone(endOf(match))) && !loose && !after && end.id;
    return (loose && !short ? has && near : has || short || letter || near) && end.id;
  }

  // Numbers without a letter.
  function readBare(start, end) {
    const joined = joiner(start);
    const number = (chapter || joined) && parse(text.slice(start, end));
    if (!number) return null;
    if (!number.parts.length) return bareSection(start, end, number);
    let prior = joined && previous();
    if (joined?.groups.span && prior?.section !== number.section) prior = null;
    const letters = [chapter, prior?.letter].filter(Boolean);
    const options = letters.map((letter) => rule(letter, number.section, number.parts, number.suffix));
    const one = options.find(({ id }) => known.has(id)) ?? options.at(prior?.section === number.section ? -1 : 0);
    if (!one || !fits(one)) return null;
    const found = withRange(start, end, one);
    if (hasUnit(found.end) || among("labels", wordBefore(start)) || search("sign_before", before(start, 4))) return null;
    return ((prior && continuesList(found, one, prior)) || isOwnRule(found, one)) && found;
  }
  function readShort() {
    const match = at("listed_short", last.end);
    const base = match && previous();
    if (!base?.parts.length) return null;
    const { number } = match.groups;
    const one = rule(base.letter, base.section, [...base.parts.slice(0, -1), number.slice(1)]);
    const found = withRange(endOf(match) - number.length, endOf(match), one);
    return (known.has(found.id) || standsAlone(found.end)) && !hasUnit(found.end) && found;
  }
  function continuesList(found, one, prior) {
    if (one.letter === prior.letter && one.section === prior.section) return true;
    const [alone, precise] = [standsAlone(found.end), !isFraction(one.parts[0])];
    return known.has(found.id) ? precise || alone : precise && alone && hasSection(one);
  }
  function isOwnRule(found, one) {
    const { start, end } = found;
    if (one.letter !== chapter) return false;
    const digits = one.parts.join(".");
    const fraction = isFraction(digits) && !found.until;
    if (!known.has(found.id)) return isCalled(found) && !fraction && hasSection(one);
    if (isCalled(found) || (opensLine(start) && at("heading_after", end))) return true;
    if (fraction) return (opensBracket(start) || wordBefore(start) === "in") && standsAlone(end);
    return (
      digits.length > 1 ||
      /[-–]\./.test(text.slice(start, end)) ||
      among("weak_cues", wordBefore(start)) ||
      opensBracket(start) ||
      at("listed_number", end) ||
      (markBefore(start) === "," && at("close_after", end))
    );
  }
  function bareSection(start, end, number) {
    const [id, word] = [chapter + number.id, wordBefore(start)];
    const called = word === "section" || (word === "rule" && standsAlone(end));
    const opened = word === "see" || word === "per" || opensBracket(start);
    return known.has(id) && (called || (opened && at("section_dot", end))) && { start, end, id };
  }

  // Sections, whose ids also name hexes, scenarios and tanks.
  function readSection(start, end, { letter, section }) {
    const found = withRange(start, end, rule(letter, section));
    const [capital, word, after] = [isUpper(text[start]), wordBefore(start), wordAfter(found.end)];
    const called = word === "rule" || word === "section";
    if (among("section_labels", word)) return null;
    if (!known.has(found.id) || letter === "Q") return called && capital && found;
    if (among("hex_nouns", after) && !called) return null;
    const [names, window, offBoard] = [sectionNames[found.id] ?? "", before(start), section > 10];
    const couldBe = () => !search("not_a_section", window);
    function isTitled() {
      const title = names.split(/[|(]/)[0].trim().toLowerCase();
      const shown = text.slice(found.end, found.end + 60).replace(/^[ .:(]+/, "");
      return title && isUpper(shown.slice(0, 1)) && shown.toLowerCase().startsWith(title);
    }
    function cued() {
      if (among("section_nouns", after)) return true;
      if (word === "also") return search("see_also", window);
      if (word === "read") return couldBe();
      if (word !== "see") return among("section_cues", word);
      if (at("scenario_title", found.end) && letter === "A") return isTitled();
      return (offBoard || after === "for" || search("advice", window)) && !search("sight", window);
    }
    function isListed() {
      const joined = joiner(start);
      if (!joined) return (!word || text[found.end] === ".") && at("listed_rule", found.end);
      return !last.id.includes(".") || joined[0].includes("&") || (!joined.groups.span && standsAlone(found.end));
    }
    const headsQuestion = () =>
      (letter !== "A" || offBoard) && opensLine(start) && ".?!}".includes(markBefore(start)) && at("question_after", found.end);
    const spans = () => known.has(found.until) && parse(found.until).section > Math.max(section + 1, 10) && couldBe();
    function isAside() {
      const dotted = text[found.end] === ".";
      if (!isEnclosed(start, found.end + dotted)) return false;
      const nearby = window.trim().split(/\s+/).slice(-5).join(" ");
      const isNamed = (name) =>
        name === name.toUpperCase()
          ? new RegExp(`\\b${name}s?\\b`).test(nearby)
          : name.length > 3 && new RegExp(`\\b${name.replace(/s$/, "").slice(0, 5)}`, "i").test(nearby);
      if (names.match(new RegExp(patterns.section_name[0], "g"))?.some(isNamed)) return true;
      return (chapter || dotted || (offBoard && !/^B1[12]$/.test(found.id))) && couldBe();
    }
    return (cued() || (capital && [isListed, isTitled, headsQuestion, spans, isAside].some((test) => test()))) && found;
  }

  // Ids with their letter.
  function lettered(match) {
    const [start, end, { letter, gap, number }] = [match.index, endOf(match), match.groups];
    if (!chapters.includes(letter.toUpperCase()) || search("initial", before(start, 3))) return null;
    const dotted = number.includes(".");
    const one = parse(letter + (gap === "." && !dotted ? "." : "") + number);
    if (!one || !fits(one) || among("rule_labels", wordBefore(start))) return null;
    if (!one.parts.length) return !gap && (broken(start, end, one) || readSection(start, end, one));
    const found = withRange(start, end, one);
    if (!dotted) return isIntroductory(found, one) && found;
    if (gap && gap !== ".") return isSpaced(found, one) && found;
    return (known.has(found.id) || isUnknownRule(found, one, !isUpper(letter) || gap)) && found;
  }
  function isUnknownRule(found, one, sloppy) {
    const precise = one.parts[0].length > 1;
    if (sloppy) return (precise || isCalled(found)) && hasSection(one) && !hasUnit(found.end);
    return known.has(`${one.letter}1`) || precise || isCued(found);
  }
  function isIntroductory(found, one) {
    if (wordBefore(found.start) === "table") return false;
    if (known.has(found.id)) return true;
    if (!isUpper(text[found.start]) || one.parts[0].length > 2) return false;
    return known.has(`${one.letter}.1`) || (!"PQ".includes(one.letter) && isCalled(found));
  }
  function isSpaced(found, one) {
    const letter = text[found.start];
    if (!known.has(found.id) || hasUnit(found.end) || /^(case|company)$/.test(wordBefore(found.start))) return false;
    const precise = one.parts[0].length > 1 && !isFraction(one.parts[0]);
    if (!isUpper(letter)) return precise && (letter !== "a" || isCalled(found));
    return !(letter === "A" && '.!?:"“'.includes(markBefore(found.start))) || precise || standsAlone(found.end);
  }
  function broken(start, end, { letter, section }) {
    const match = at("broken_digits", end);
    const found = match && withRange(start, endOf(match), rule(letter, section, [match.groups.digits]));
    if (!found || !known.has(found.id) || hasUnit(found.end)) return null;
    const numbersItem = /^[.)] /.test(text.slice(found.end, found.end + 2)) && markBefore(start) !== "(";
    return (match.groups.digits.length > 1 || (standsAlone(found.end) && !numbersItem)) && found;
  }
  function step(start, end) {
    const number = text.slice(start, end).toUpperCase();
    if (!at("step_number", 0, number)) return null;
    const [id, named] = [`ASOP ${number}`, search("asop_before", before(start, 16))?.[0]];
    if (named) return { start: start - (named.includes("(") ? 0 : named.length), end, id };
    const listed = last?.id.startsWith("ASOP ") && joiner(start);
    return /[A-Z]$/.test(number) && (listed || /^steps?$/.test(wordBefore(start))) && { start, end, id };
  }
  function campaignRule(match) {
    let [start, letter] = [match.index, match.groups.campaign[0]];
    if (match.groups.campaign.trim() === "CG") {
      const game = search("campaign_before", before(start, 12));
      if (!game) return null;
      [start, letter] = [start - game[0].length, campaigns[game.groups.game]];
    }
    if (!Object.values(campaigns).includes(letter) || start < last?.end) return null;
    return { start, end: endOf(match), id: `${letter}CG${+match.groups.campaign_rule}` };
  }

  return (given, letter = null) => {
    [text, chapter, last] = [given, letter, null];
    const references = [];
    for (let place = 0, match; (match = search("candidate", text, place)); ) {
      const [start, end, { letter, gap, number, campaign }] = [match.index, endOf(match), match.groups];
      let found = letter ? lettered(match) : number ? step(start, end) || readBare(start, end) : campaign && campaignRule(match);
      place = !gap || gap === "." ? end : end - number.length;
      for (; found; found = readShort()) {
        const [, address, title] = known.get(found.id) ?? [];
        references.push({ ...(last = found), address, title });
        place = found.end;
      }
    }
    return references;
  };
}
