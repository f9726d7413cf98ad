"""Search: the index of a library, and the steps from a query to its hits.

`pipeline.search` runs the steps, and is the place to start reading:

1. `query` parses the text into branches, phrases and filters.
2. `spelling` corrects the words that the library lacks.
3. `expansion` adds each word's synonyms from the `thesaurus`.
4. `retrieval` finds the documents that have those terms, and scores them by BM25.
5. `features` measures the best of them, with `proximity` and `name_matching`.
6. `ranking` orders them, and `hits` merges the branches, the `filters` and the `named_rules`.
7. `hit_details` gives each hit its `passages`, marked by the `highlighter`, and its `rulings`.
   `table_rows` finds the rows that the query names.

The `tokenizer` cuts every text into words. `index_builder` turns entries into `documents` and
stores their `postings`, `index` opens the result, and `export` hands it to the site. There,
`site/static/search/` has the same steps in files of the same names.

Words used throughout:

- A *document* is the number by which the index knows an entry.
- A *term* is what the index looks up: a stem ("rout"), an abbreviation whose letter case matters
  ("=DR"), or several of those that the thesaurus treats as one ("close combat").
- A *key word* is a word of the query that carries meaning, so not "the" or "can".
- A word's *IDF*, or inverse document frequency, is higher the fewer documents have it.
- An *item* is an entry that is attached to rules: a Q&A, an erratum, a note or the like.
"""
