// Read the programs that asl_ref/tables/export.py writes. Their fields are those of program.py.
"use strict";
{
  const { engine } = aslSite;
  const FORMAT = 2;

  function revived(value) {
    if (Array.isArray(value)) return value.map(revived);
    if (value === null || typeof value !== "object") return value;
    if (value.$fraction) return engine.numbers.ratio(...value.$fraction.split("/").map(BigInt));
    if (value.$map ?? value.$record) return new Map(revived(value.$map ?? value.$record));
    return Object.fromEntries(Object.entries(value).map(([name, each]) => [name, revived(each)]));
  }

  /** The first program of a data file, with those that it calls. */
  engine.readProgram = (data) => {
    if (data.format !== FORMAT) throw new Error("This calculator is from another version of asl-ref. Pack your book again to use it.");
    const programs = revived(data.programs);
    const calls = new Map(programs.map((each) => [each.name, each]));
    for (const each of programs) each.calls = calls;
    return programs[0];
  };

  /** The program of a calculator of this site. @type {(name: string) => Promise<object>} */
  engine.program = aslSite.once(async (name) => {
    const data = await aslSite.data(`calculators/${name}`);
    if (!data.format) await aslSite.script("static/calculator/engine/upgrade.js");
    return (!data.format && engine.upgraded(data)) || engine.readProgram(data);
  });

  /** What a form calls an input, a modifier or a throw: for `Refusal.spelled`. */
  engine.titleOf = (program, name) => {
    const asked = [...program.inputs, ...program.throws].find((each) => each.name === name);
    return `“${asked?.label ?? engine.modifiersByName(program).get(name)?.title ?? name}”`;
  };
}
