// Answers queries in the page, in the form of `comparable` in tests/search/answers.py.
// A query that the page refuses gives null.
async ({ queries, hitCount, describedCount }) => {
  const searcher = await aslSearchBox.loadSearcher();

  function passagesOf({ passages }) {
    return passages.map(({ text, highlights }) => ({
      text,
      highlights: highlights.map(({ start, end }) => [start, end]),
    }));
  }

  function rulingsOf({ rulings, errata }) {
    return [...rulings, ...errata].map(({ entry, answer }) => ({ id: entry.id, answer }));
  }

  async function comparable({ query, hits, rows, loosened }) {
    const documents = hits.best(hitCount);
    const describer = new AslHitDescriber(hits, query.isQuestion);
    const described = await Promise.all(
      documents
        .slice(0, describedCount)
        .map((document, place) => describer.describe(document, place)),
    );
    return {
      ids: documents.map((document) => searcher.index.entries[document].id),
      rows: rows.map(({ cells, columns }) => ({ name: cells[0], columns })),
      passages: described.map(passagesOf),
      rulings: described.map(rulingsOf),
      loosened,
    };
  }

  const answers = [];
  for (const query of queries) {
    const result = await searcher.search(query).catch(() => null);
    answers.push(result && (await comparable(result)));
  }
  // One string crosses to Python many times faster than the same as objects.
  return JSON.stringify(answers);
}
