"""Measure how a book's text is set: its type, the spacing of its lines, and its columns."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise

from asl_ref.importers.house_style import HouseStyle
from asl_ref.importers.layout.columns import column_edges
from asl_ref.importers.layout.model import BodyType, PlacedPage, TextSpan
from asl_ref.importers.layout.runs import WordRun, commonest, runs_of

# Some pages of a book, each with its runs.
PageSample = Sequence[tuple[PlacedPage, list[WordRun]]]


def sample_pages(pages: Sequence[PlacedPage]) -> PageSample:
    """About a hundred pages at most. The step is odd, so that left and right pages are both met."""
    step = 1 + len(pages) // 120 * 2
    return [(page, runs_of(page.spans)) for page in pages[::step]]


def measure_body(sample: PageSample, style: HouseStyle) -> BodyType:
    """The type of the text, as its long lines show it."""
    lengths = [run.length for _, runs in sample for run in runs]
    usual_length = commonest(((length // 5 * 5, length) for length in lengths), default=50)
    long_line = int(min(25, max(12, 0.7 * usual_length)))
    sizes: list[tuple[float, int]] = []
    families: Counter[str] = Counter()
    leadings: Counter[float] = Counter()
    for _, runs in sample:
        long_runs = [run for run in runs if run.length > long_line]
        sizes += [(run.size, run.length) for run in long_runs or runs]
        spans = [run.main._replace(left=run.left) for run in long_runs] or [
            run.main for run in runs
        ]
        families.update(span.font.family for span in spans)
        leadings.update(_leadings(spans))
    common_families = [name for name, count in families.items() if count > families.total() / 20]
    # Where most paragraphs are one line long, the commonest step is that between paragraphs.
    common_leadings = [step for step, count in leadings.items() if count > leadings.total() / 6]
    return BodyType(
        size=commonest(sizes, default=10),
        families=frozenset(common_families),
        leading=min(common_leadings, default=1.2),
        long_line=long_line,
        style=style,
    )


def _leadings(lines: Sequence[TextSpan]) -> list[float]:
    """The steps, in ems, from each line to the one under it."""
    by_column = sorted(lines, key=lambda span: (round(span.left / 20), span.y))
    steps = [(lower.y - upper.y) / upper.size for upper, lower in pairwise(by_column)]
    return [round(step, 2) for step in steps if 0.9 < step < 2.5]


class UsualColumns:
    """Where columns most often start, on the left and on the right pages of each width."""

    def __init__(self, sample: PageSample, long_line: int) -> None:
        counts: dict[tuple[int, int], Counter[tuple[float, ...]]] = defaultdict(Counter)
        for page, runs in sample:
            counts[round(page.width), page.number % 2][
                tuple(column_edges(runs, (), long_line))
            ] += 1
        self._edges = {kind: seen.most_common(1)[0][0] for kind, seen in counts.items()}

    def edges(self, page: PlacedPage) -> Sequence[float]:
        """The usual edges of such a page, or else those of the page that would face it."""
        width, side = round(page.width), page.number % 2
        return self._edges.get((width, side)) or self._edges.get((width, 1 - side), ())
