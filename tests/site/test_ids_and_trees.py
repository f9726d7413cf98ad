"""The page reads a typed id, and lists a rule's relatives, as Python does."""

import json

import asl_ref

READ_IDS = """async (typedIds) => {
  const [catalog] = await Promise.all([aslCatalog.load(), aslSite.loadScript("static/ids.js")]);
  const finder = new AslIdFinder(catalog);
  return JSON.stringify(typedIds.map((typed) => finder.find(typed)?.id ?? null));
}"""
READ_RANGES = """async (ranges) => {
  const [catalog] = await Promise.all([aslCatalog.load(), aslSite.loadScript("static/ids.js")]);
  const finder = new AslIdFinder(catalog);
  return ranges.map((typed) => finder.range(typed).map((entry) => entry.id));
}"""
LIST_RELATIVES = """async (ids) => {
  const catalog = await aslCatalog.load();
  const records = await Promise.all(ids.map((id) => aslCatalog.loadRecord(catalog.byId.get(id))));
  return records.map((record) =>
    ["cites", "changedBy", "citedBy", "subRules"].map((relation) =>
      aslTrees.relatives(record, relation).map((link) => [link.id, link.why || null]),
    ),
  );
}"""
ODD_SPELLINGS = [
    *("a 11.19", "(A.11.19)", "A11.19.", "d7.22-ex", "D7.22EX", "D7.22 EX1", "step 3.41a"),
    *("asop 3.41A", "Chapter A", "asl:A7.9", "CAOS:1.3", "OVR Flowchart", "A.15", "A15"),
    *("A11.77", "A7.30", "nope:1.3", "11.19", "smoke"),
]
RANGES = ["A7.35-.353", "A7.35-A7.353", "A7.35–7.353", "A7.5-A7.55", "E4-E6", "caos:1.2-1.4"]


def id_in_python(library, typed):
    try:
        return library.get(typed).id
    except asl_ref.NotFoundError:
        return None


def test_both_find_the_same_entry_for_a_typed_id(page, site_url, library):
    typed_ids = [entry.id.swapcase() for entry in library.entries()] + ODD_SPELLINGS
    page.goto(site_url)
    in_page = json.loads(page.evaluate(READ_IDS, typed_ids))
    in_python = [id_in_python(library, typed) for typed in typed_ids]
    assert list(zip(typed_ids, in_page, strict=True)) == list(
        zip(typed_ids, in_python, strict=True)
    )


def test_both_give_a_range_the_same_rules(page, site_url, library):
    page.goto(site_url)
    for typed, in_page in zip(RANGES, page.evaluate(READ_RANGES, RANGES), strict=True):
        entries = library.read(typed)
        # `read` also gives what stands under each rule or section.
        assert in_page == [entry.id for entry in entries if entry.kind == entries[0].kind], typed


def test_both_give_a_tree_the_same_branches(page, site_url, library):
    ids = [entry.id for entry in library.entries() if entry.id.startswith(("A7.", "caos:"))]
    page.goto(f"{site_url}A7.html")
    for entry_id, in_page in zip(ids, page.evaluate(LIST_RELATIVES, ids), strict=True):
        trees = [
            library.tree(entry_id, relation=relation, depth=1)
            for relation in ("cites", "changed_by", "cited_by", "sub_rules")
        ]
        in_python = [[[node.id, node.why or None] for node in tree.root.children] for tree in trees]
        assert in_page == in_python, entry_id
