import pytest

import asl_ref
from tests.search.answers import (  # noqa: F401
    held_out_answers_with_rulings,
    library_with_rulings,
    real_answers,
    written_answers,
)

# An invented book, so that these tests hold whatever the bundled summaries come to say.
RULES = """\
1.1 SQUADS: A 4-6-7 squad led by an 8-1 or a 6+1 attacks at 1-2 odds. Each leader’s B# is 12.

1.2 RESULTS: A K/2 removes the "?" from the stack [EXC: fire from a cellar]. The TH# drops by one.

1.3 ONE DIE: Make a dr for the lantern.

1.4 TWO DICE: Make a DR for the lantern.

1.5 BRAWLS: Two walruses in close combat keep their line of sight.

1.6 SCUFFLES: A walrus in CC has no LOS, and FFMO/FFNAM never apply.

1.7 GUNS: An AT rifle fires HE at a walrus.

1.8 WATCHING: He looks at the purple lantern. Walrus counters stay.

1.9 COLOURS: A lantern may be purple or green, as 1.8 says.

2.1 PURPLE THINGS: Grapes count, and so do plums.

2.2 MARKUP: A span of <b>href</b> text (1.8).
"""


@pytest.fixture(scope="package")
def toy(with_caches, tmp_path_factory):
    """The bundled library and the book `toy`."""
    folder = with_caches(tmp_path_factory.mktemp("toy"))
    (folder / "toy.txt").write_text(RULES, "utf-8")
    with asl_ref.Library(folder) as library:
        library.import_files([folder / "toy.txt"], book="toy")
        yield library


def ids(result):
    """The ids of a result's hits, best first."""
    return [hit.entry.id for hit in result.hits]


def marked(hit):
    """The highlighted stretches of a hit's snippet."""
    return [hit.snippet[start:end] for start, end in hit.highlights]
