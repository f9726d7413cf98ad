// Apply modifiers as asl_ref/tables/applying.py does, and look up the result that Python worked out.
"use strict";
{
  const GLYPHS = { 0.25: "¼", 0.5: "½", 0.75: "¾" };
  const shown = (value) => (GLYPHS[value % 1] ? `${Math.trunc(value) || ""}${GLYPHS[value % 1]}` : `${+value.toFixed(6)}`);
  const signed = (value) => (value > 0 ? "+" : "") + shown(value);
  const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);

  function culprits({ any, beside, without, then }, present) {
    const found = any.flatMap((name) => Array(present.get(name) ?? 0).fill(name));
    const others = beside.filter((name) => present.get(name));
    if (!found.length || (beside.length && !others.length) || without.some((name) => present.get(name))) return [];
    if (beside.length || without.length || then.length) return [found[0], ...others.slice(0, 1)];
    return found[1] ? found.slice(0, 2) : [];
  }

  function change(values, modifier, number) {
    const { changes, effect, amount, unit } = modifier;
    const before = values[changes] ?? 0;
    if (effect === "none") return "";
    if (effect === "add" || effect === "given") {
      const added = effect === "given" ? number : amount * number;
      values[changes] = before + added;
      return `: ${changes === "terrain" ? "TEM" : unit} ${signed(added)}`;
    }
    const multiplies = effect === "multiply";
    values[changes] = multiplies ? before * amount ** number : number * Math.ceil(before / number + amount);
    const how = multiplies ? `×${shown(amount ** number)}` : `${signed(amount)} each, rounded up`;
    return `: ${unit} ${shown(before)} ${how} = ${shown(values[changes])}`;
  }

  /** `given` holds the inputs that were set, and `uses` pairs of a modifier and its number. */
  function apply(table, given, uses) {
    const values = { ...table.hidden, ...Object.fromEntries(table.inputs.map((each) => [each.name, each.default])), ...given };
    const present = new Map(Object.entries(given).map(([name, value]) => [name, +(value > 0)]));
    for (const [modifier] of uses) {
      present.set(modifier.name, 1);
      const input = table.inputs.find(({ named }) => named.includes(modifier));
      if (input && modifier.amount > 0) present.set(input.name, (present.get(input.name) ?? 0) + 1);
    }
    const refusal = table.refusals.find((each) => culprits(each, present).length);
    if (refusal) throw [`These do not go together: ${refusal.step[0].replace(/, so add --.*/, "")}`, refusal.step[1]];
    const [steps, implied, rows] = [[], [], new Set()];
    for (const each of table.implications) {
      if (!culprits(each, present).length || Object.keys(each.settings).some((name) => name in given)) continue;
      Object.assign(values, each.settings);
      for (const modifier of table.modifiers.filter(({ name }) => each.then.includes(name) && !present.get(name))) {
        uses = [...uses, [modifier, 1]];
        present.set(modifier.name, 1);
      }
      implied.push(each.step);
    }
    for (const [modifier, number] of uses.sort(([a], [b]) => a.order - b.order)) {
      const again = rows.has(`${modifier.changes} ${modifier.row}`);
      rows.add(`${modifier.changes} ${modifier.row}`);
      const how = again ? ": counted once already" : change(values, modifier, number) + (modifier.note && `. ${modifier.note}`);
      steps.push([modifier.heading + how, modifier.rule]);
    }
    for (const [name, limit, isCeiling, step] of table.limits.filter(([name]) => values[name] !== null)) {
      if (!isCeiling && values[name] < limit) throw step;
      if (isCeiling && values[name] > limit) {
        values[name] = limit;
        implied.push(step);
      }
    }
    return [values, [...steps, ...implied]];
  }

  function column({ strengths, bounds, values: titles, step }, values) {
    const [top, under = 1] = strengths.map((name) => values[name]);
    const title = titles[bounds.filter(([n, d, open]) => top * d > n * under || (top * d === n * under && !open)).length];
    const text = step[0].replace(/\{(\d)\}/g, (_, n) => shown(values[strengths[n]])).replace("{column}", () => title);
    return [title, [text, step[1]]];
  }

  function fates(table, values, chances) {
    const effects = table.effects[table.targetAxes.map((name) => values[name]).join()];
    if (!effects) return null;
    const [target, step, names, whole, shares] = effects;
    const all = sum(table.cases.map((each) => each[2]));
    const ways = (n) => sum(chances.map(([outcome, , top, under]) => ((top * all) / under) * shares[outcome][n]));
    return { target, step, odds: names.map((name, n) => [...name, ways(n), all * whole]).filter((each) => each[2]) };
  }

  /** The answer, for the case numbered `roll` if there is one. It throws a step that refuses. */
  aslSite.workOut = (table, given, uses, roll) => {
    const [values, steps] = apply(table, given, uses);
    const answer = { steps };
    let place = 0;
    for (const axis of table.axes) {
      const [value, step] = axis.strengths ? column(axis, values) : [values[axis.name]];
      if (!axis.values.includes(value)) throw [`That ${axis.name} is off this table. The terminal can work it out`, table.entry];
      if (step) [answer.column] = [value, steps.push(step)];
      place = place * axis.values.length + axis.values.indexOf(value);
    }
    const [lowest, byDrm, explained, cells] = table.situations[place];
    const drms = table.throws.map(({ drm }) => sum(drm.map((name) => values[name])));
    const at = drms[0] - sum(drms.slice(1)) - lowest;
    const [odds, ...readings] = table.rows[byDrm[Math.max(0, Math.min(byDrm.length - 1, at))]];
    steps.push(...explained);
    table.throws.forEach(({ name }, n) => drms[n] && steps.push([`In all, ${signed(drms[n])} on the ${name}`, table.entry]));
    [answer.odds, answer.needed] = table.odds[odds];
    answer.cells = cells;
    if (roll !== null) {
      const [outcome, label, more, lit, lostDrm] = table.readings[readings[roll]];
      const [totals] = table.cases[roll];
      table.throws.forEach(({ name, after }, n) => {
        const final = drms[n] - lostDrm ? `: Final ${totals[n] + drms[n] - lostDrm}` : "";
        if (after === null) steps.push([`Original ${name} ${totals[n]}${final}`, table.entry]);
      });
      steps.push(...more, ...table.notes.filter(([original]) => original === totals[0]).map(([, step]) => step));
      Object.assign(answer, { outcome, label, cells: [...cells, ...lit] });
    }
    answer.effects = fates(table, values, roll === null ? answer.odds : [[answer.outcome, "", 1, 1]]);
    if (answer.effects) steps.push(answer.effects.step);
    return answer;
  };
}
