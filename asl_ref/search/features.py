"""What is measured of a candidate. Its score is the sum of these features times their weights."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import log1p, sqrt

from asl_ref.search import index_files as files
from asl_ref.search.documents import SENTENCE_START
from asl_ref.search.index import Index
from asl_ref.search.retrieval import Retrieved, asking_sentence_start
from asl_ref.search.tuning import TUNING

Features = dict[str, float]


class Measurer:
    """Measures the candidates of one query. `rulings` are those most like it, which vote."""

    def __init__(
        self, found: Retrieved, candidates: Sequence[int], rulings: Sequence[int], index: Index
    ) -> None:
        self._found, self._index = found, index
        self._documents, self._words = index.documents, found.key_words
        self._rarities = [word.rarity for word in self._words]
        # A long question has more to match, and its matches tell less each.
        self._scale = sqrt(found.rarity)
        rules = [number for number in candidates if number not in index.items]
        self._best = max((found.scores[each] for each in rules or candidates), default=0) or 1
        self._read_words()
        self._read_company(rules, rulings)

    def _read_words(self) -> None:
        pattern, words = self._found.pattern, self._words
        asking = asking_sentence_start(pattern.text)
        self._early = [1 - word.places[0] / len(pattern.words) for word in words]
        self._asked = [pattern.words[word.places[-1]].start >= asking for word in words]
        self._termed = [pattern.words[w.places[0]].stem in self._index.game_terms for w in words]
        # For each stem, the key words that it can stand for.
        self._standing_for: dict[str, set[int]] = defaultdict(set)
        self._special = []
        for number, word in enumerate(words):
            found = {stem for reading in word.readings for stem in reading.stems}
            for stem in found:
                self._standing_for[stem].add(number)
            self._special.append(not found.isdisjoint(self._index.special_terms))
        typed = sorted((at, number) for number, word in enumerate(words) for at in word.places)
        self.pairs = {(min(a, b), max(a, b)) for (_, a), (_, b) in pairwise(typed) if a != b}
        self._beside: list[list[int]] = [[] for _ in words]
        for one, other in self.pairs:
            self._beside[one].append(other)
            self._beside[other].append(one)
        self._named: dict[int, float] = {}

    def _read_company(self, rules: Sequence[int], rulings: Sequence[int]) -> None:
        self._votes: dict[int, float] = defaultdict(float)
        for ruling in rulings:
            for rule in self._documents.links[ruling]:
                self._votes[rule] += max(0, self._share(ruling) - TUNING.voting_share) ** 1.5
        self._linked: dict[int, float] = defaultdict(float)
        self._below: dict[int, float] = defaultdict(float)
        for number in rules:
            share, parent = self._share(number), self._documents.parents[number]
            self._below[parent] = max(share, self._below[parent])
            # An aid cites dozens of rules, which says little for any one of them.
            if self._documents.kinds[number] not in files.AIDS:
                for target in self._documents.links[number]:
                    self._linked[target] += share**3

    def _share(self, number: int) -> float:
        """A document's BM25 score, as a share of the best rule's."""
        return 0 if number == files.NO_DOCUMENT else self._found.scores[number] / self._best

    def features(self, number: int) -> Features:
        """All features of a document."""
        held = [n for n, word in enumerate(self._words) if number in word.frequencies]
        return {
            **self._of_words(number, held),
            **self._of_closeness(number, held),
            **self._of_names(number),
            **self._of_company(number),
            **self._of_entry(number, held),
        }

    def _of_words(self, number: int, held: list[int]) -> Features:
        """BM25: of all the words, and of the kinds that tell the most."""
        total = early = asked = termed = best = 0.0
        for word in held:
            score = self._words[word].score(number) / self._scale
            total += score
            early += score * self._early[word]
            asked += score * self._asked[word]
            termed += score * self._termed[word]
            best = max(best, score)
        return {
            "words": total,
            "share_of_best": self._share(number),
            "best_word": best,
            "early_words": early,
            "words_of_asking_sentence": asked,
            "game_terms": termed,
            "all_words": number in self._found.holding_all,
        }

    def _of_closeness(self, number: int, held: list[int]) -> Features:
        """The query's neighbours that are neighbours here too, and the most in one sentence."""
        places = self._places(number, held)
        pairs = sorted(set(self._neighbours(places)))
        starts = self._index.postings(SENTENCE_START).get(number, ())
        sentences: dict[int, float] = defaultdict(float)
        for sentence, word in dict.fromkeys((bisect_right(starts, at), w) for at, w in places):
            sentences[sentence] += self._rarities[word]
        paired = sum(min(self._rarities[one], self._rarities[other]) for one, other in pairs)
        return {
            "word_pairs": paired / self._scale,
            "words_in_one_sentence": max(sentences.values(), default=0) / self._scale,
        }

    def _places(self, number: int, held: Sequence[int]) -> list[tuple[int, int]]:
        """The position of each key word in a document, with the word's number, in order."""
        found = [
            (at, word)
            for word in held
            for postings in self._words[word].postings
            for at in postings.get(number, ())
        ]
        return sorted(found)

    def _neighbours(self, places: list[tuple[int, int]]) -> Iterator[tuple[int, int]]:
        last: dict[int, int] = {}
        for at, word in places:
            for other in self._beside[word]:
                if other in last and at - last[other] <= TUNING.neighbourhood:
                    yield min(word, other), max(word, other)
            last[word] = at

    def share_of_pairs(self, number: int) -> float:
        """How many of the query's neighbours are neighbours in a document, from 0 to 1."""
        places = self._places(number, range(len(self._words)))
        return len(set(self._neighbours(places))) / (len(self.pairs) or 1)

    def _of_names(self, number: int) -> Features:
        """Whether the query names the rule, its section, or a rule above it."""
        parents, section = self._documents.parents, self._documents.sections[number]
        own, above, parent = self._naming(number), 0.0, parents[number]
        while parent not in (section, files.NO_DOCUMENT):
            above, parent = max(above, self._naming(parent)), parents[parent]
        whole = own >= self._found.rarity - 1e-9
        defines = number == section or bool(self._documents.flags[number] & files.DEFINES)
        return {
            "own_name": own / self._scale,
            "name_is_whole_query": whole,
            "defines_whole_query": whole and defines,
            "name_of_rule_above": above / self._scale,
            "name_of_section": self._naming(section) / self._scale,
        }

    def _naming(self, number: int) -> float:
        """The rarity of the key words that spell out one of a document's names."""
        if number not in self._named:
            names = self._documents.names[number].split("|") if number >= 0 else []
            spelled = [
                sorted(set().union(*(self._standing_for[stem] for stem in stems)))
                for stems in map(str.split, names)
                if self._standing_for.keys() >= {*stems}
            ]
            rarities = (sum(self._rarities[word] for word in words) for words in spelled)
            self._named[number] = max(rarities, default=0)
        return self._named[number]

    def _share_in_names(self, number: int) -> float:
        """How much of the query stands anywhere in a document's names, from 0 to 1."""
        stems = self._documents.names[number].replace("|", " ").split()
        words = set().union(*(self._standing_for.get(stem, ()) for stem in stems))
        return sum(self._rarities[word] for word in sorted(words)) / self._found.rarity

    def _of_company(self, number: int) -> Features:
        """How well the entries around it match."""
        return {
            "section_summary": self._share(self._documents.sections[number]),
            "best_sub_rule": self._below.get(number, 0),
            "links_from_hits": log1p(self._linked.get(number, 0)),
            "votes_of_rulings": self._votes.get(number, 0),
        }

    def _of_entry(self, number: int, held: list[int]) -> Features:
        """What kind of entry it is."""
        documents = self._documents
        kind, flags = documents.kinds[number], documents.flags[number]
        is_item, is_aid = number in self._index.items, kind in files.AIDS
        asked = any(self._special[word] for word in held)
        # A long question may leave its setting unsaid.
        brevity = 1 / sqrt(len(self._words))
        rules = documents.links[number] if kind in ("qa", "errata") else ()
        under_a_hit = not self._found.holding_some.isdisjoint(rules)
        return {
            "key_points": log1p(documents.points[number]),
            "links": 0 if is_item or is_aid else log1p(len(documents.links[number])),
            "no_text": bool(flags & files.NO_TEXT),
            "section": kind in ("chapter", "section"),
            "aid": is_aid,
            "aid_on_the_subject": is_aid and self._share_in_names(number),
            "special_unasked": (bool(flags & files.SPECIAL) and not asked) * brevity,
            "other_game": bool(flags & files.OTHER_GAME),
            # A ruling is shown under the hit of its rule, and needs a place of its own only if it
            # holds all of the query.
            "ruling_under_a_hit": under_a_hit,
            "partial_ruling_under_a_hit": under_a_hit and number not in self._found.holding_all,
            "item": is_item,
            "obsolete": bool(flags & files.OBSOLETE),
        }
