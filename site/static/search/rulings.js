// The rulings that stand under a hit, as in asl_ref/search/rulings.py.
"use strict";
{
  const ANSWER_MARKER = "A. ";

  /** The ids of the Q&A items that match well enough to be shown, best first. */
  aslSite.search.matchingRulings = (branches, index) => {
    const scores = new Map();
    for (const found of branches) {
      const own = found.holdingSome.filter((number) => index.isRuling(number) && index.entries[number].kind === "qa");
      const least = index.tuning.ruling_score * own.reduce((most, number) => Math.max(most, found.scores[number]), 0);
      for (const number of own) {
        if (found.scores[number] < least || aslSite.search.coverage(number, found) < index.tuning.ruling_coverage) continue;
        scores.set(number, Math.max(found.scores[number], scores.get(number) ?? 0));
      }
    }
    return [...scores].sort((a, b) => b[1] - a[1] || a[0] - b[0]).map(([number]) => index.entries[number].id);
  };

  /** The questions of an item, each with the answer that follows it. */
  function exchanges({ blocks }) {
    const [found, asked] = [[], []];
    for (const runs of blocks.filter(Array.isArray)) {
      if (runs[0] === ANSWER_MARKER) found.push({ question: asked.splice(0).join(" "), answer: aslSite.search.plain(runs.slice(1)) });
      else asked.push(aslSite.search.plain(runs));
    }
    return asked.length || !found.length ? [...found, { question: "", answer: asked.join(" ") }] : found;
  }

  /** Resolves to the `question` and `answer` of an item that match the query best, with its `entry` and `record`. */
  aslSite.search.rulingOf = async (entry, highlighter) => {
    const record = await aslSite.record(entry);
    const found = exchanges(record);
    const worths = found.map(({ question, answer }) => highlighter.worth(highlighter.marks({ text: `${question} ${answer}` })));
    return { entry, record, ...found[worths.indexOf(Math.max(...worths))] };
  };
}
