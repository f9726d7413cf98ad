"""Give each hit what stands under its heading: its passages, its rulings and its errata."""

from itertools import islice

from asl_ref.library.linked import LinkedEntry
from asl_ref.library.snapshot import Snapshot
from asl_ref.search.highlighter import Highlighter
from asl_ref.search.hits import Hits
from asl_ref.search.passages import SECONDARY_PARTS, Excerpt, excerpts_of
from asl_ref.search.ranking import Tier
from asl_ref.search.results import Hit, Passage, Ruling
from asl_ref.search.rulings import ANSWER_MARKER, best_exchange, matching_rulings
from asl_ref.search.tuning import TUNING

_PROSE_PARTS = ("text", "summary")


class HitDescriber:
    """Turns the documents that one query found into `Hit`s."""

    def __init__(self, hits: Hits, snapshot: Snapshot, *, is_question: bool) -> None:
        self._hits = hits
        self._snapshot = snapshot
        self._index = hits.index
        self._is_question = is_question
        self._highlighter = Highlighter(hits.retrievals, hits.index)
        self._matching_rulings = matching_rulings(hits.retrievals, hits.index)

    def describe(self, document: int, place: int) -> Hit:
        """The hit of a document. `place` counts from 0, and the first hits get more passages."""
        entry = self._snapshot[self._index.columns.ids[document]]
        match = self._hits.match(document)
        if entry.kind == "qa":
            rulings = [best_exchange(entry, self._highlighter)]
            passages = [self._whole_exchange(rulings[0])]
        else:
            rulings = self._rulings_on(entry)
            passages = self._passages(entry, match, is_detailed=place < TUNING.detailed_hits)
        snippet, *further_passages = passages
        return Hit(
            entry=entry,
            snippet=snippet.text,
            origin=snippet.origin,
            highlights=snippet.highlights,
            match=match.name.lower(),
            score=round(self._hits.score(document), 6),
            part=snippet.part,
            more=tuple(further_passages),
            rulings=tuple(rulings),
            errata=tuple(self._errata_on(entry)),
        )

    def _passages(self, entry: LinkedEntry, match: Tier, *, is_detailed: bool) -> list[Passage]:
        """The passages to show of an entry, the best first. There is always one."""
        excerpts = excerpts_of(entry)
        if not excerpts:
            return [Passage("", entry.origin, (), "text")]
        opening = excerpts[0]
        further_count = TUNING.further_passages if self._is_question and is_detailed else 0
        passages = self._best_passages(entry.distinct_label, excerpts, 1 + further_count)
        if match == Tier.NAMED:
            # Whoever names a rule wants its own words first.
            marked = [passage for passage in passages if passage.highlights]
            further = [passage for passage in marked if passage.text != opening.text]
            unmarked_opening = Passage(opening.text, opening.origin, (), opening.part)
            return [unmarked_opening, *further[:further_count]]
        # A key point or a row is hard to follow without the rule that it adds to.
        has_prose = any(passage.part in _PROSE_PARTS for passage in passages)
        if is_detailed and opening.part == "text" and not has_prose:
            passages.append(self._highlighter.highlight(opening))
        return passages

    def _best_passages(self, title: str, excerpts: list[Excerpt], count: int) -> list[Passage]:
        # Rows and reasons are much to read, so a question's later hits try without them first.
        if self._is_question and count == 1:
            primary = [excerpt for excerpt in excerpts if excerpt.part not in SECONDARY_PARTS]
            best = next(self._highlighter.best_passages(title, primary), None)
            if best and best.highlights:
                return [best]
        return list(islice(self._highlighter.best_passages(title, excerpts), count))

    def _whole_exchange(self, ruling: Ruling) -> Passage:
        """A ruling's snippet never stops before its answer."""
        text = ruling.answer
        if ruling.question:
            text = f"{ruling.question} {ANSWER_MARKER} {ruling.answer}"
        return self._highlighter.highlight(Excerpt(text, ruling.origin, "text"))

    def _rulings_on(self, entry: LinkedEntry) -> list[Ruling]:
        """The Q&A on an entry that match best."""
        ids = [item_id for item_id in self._matching_rulings if item_id in entry.attached]
        items = [self._snapshot[item_id] for item_id in ids[: TUNING.rulings_per_hit]]
        return [best_exchange(item, self._highlighter) for item in items]

    def _errata_on(self, entry: LinkedEntry) -> list[Ruling]:
        """All errata on an entry that were not withdrawn."""
        errata = []
        for item_id in entry.attached:
            document = self._index.documents_by_id[item_id]
            if self._index.columns.kinds[document] == "errata" and document in self._index.rulings:
                item = self._snapshot[item_id]
                text = " ".join(item.text.split())
                errata.append(Ruling(item.id, "", text, item.origin, item.pdf_page))
        return errata
