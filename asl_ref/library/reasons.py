"""Give each rule its links, with a relation and a reason, and find what changes it."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from asl_ref.citations.ids import RuleId, entry_key, split_example
from asl_ref.citations.outline import Outline
from asl_ref.citations.scanner import scan
from asl_ref.library.attachments import covered
from asl_ref.library.books import Book
from asl_ref.library.clauses import Clauses
from asl_ref.library.entries import Entry, plain_text
from asl_ref.library.links import Link

# An example or a chart that makes an exception only shows one that a rule makes.
_RULE_KINDS = ("section", "rule")


class Outgoing(NamedTuple):
    """What an entry cites, and the links that start from it."""

    cites: list[str]
    links: list[Link]


def outgoing(bundled: Entry | None, imported: Mapping[str, Entry], outline: Outline) -> Outgoing:
    """The citations and links of an entry's layers. `imported` has the user's, by source.

    A link that someone wrote keeps its reason. Any other citation has the clause around it.
    """
    cites: list[str] = []
    # Each by the id that it leads to: the links that someone wrote, and those found in the text.
    links: dict[str, Link] = {}
    quoted: dict[str, Link] = {}
    # As in a `Link`, the bundled layer has no source.
    layers = {"": bundled, **imported} if bundled else imported
    for source, entry in layers.items():
        in_text = _links_in_text(entry, source, outline)
        for ids in (*entry.cites, *(link.id for link in in_text)):
            cites += covered(ids, outline)
        links |= _one_per_rule((link._replace(source=source) for link in entry.links), outline)
        # Of two citations of a rule, one that makes an exception tells more.
        in_text.sort(key=lambda link: link.relation == "see")
        quoted |= _one_per_rule(in_text, outline)
    for target, link in quoted.items():
        kept = links.setdefault(target, link)
        if link.relation == "exception" and kept.relation != "changes":
            links[target] = kept._replace(relation="exception")
    own_id = next(iter(layers.values())).id
    links.pop(own_id, None)
    cited = dict.fromkeys(target for target in cites if target != own_id)
    marked = [link._replace(implied=link.id not in cited) for link in links.values()]
    return Outgoing(list(cited), marked)


def _links_in_text(entry: Entry, source: str, outline: Outline) -> list[Link]:
    """A link for each citation in an entry's text. The `source` of a bundled text is "".

    Only the user's own text has bare numbers, and is trusted to say what is an exception.
    """
    is_imported = bool(source)
    text = plain_text(entry.blocks)
    clauses = Clauses(text)
    links = []
    for reference in scan(text, outline, entry.chapter if is_imported else None):
        relation, why = clauses.around(reference.start, reference.end)
        if not is_imported or (relation == "changes" and entry.kind not in _RULE_KINDS):
            relation = "see"
        links.append(Link(reference.ids, relation, why, quoted=True, source=source))
    return links


def _one_per_rule(links: Iterable[Link], outline: Outline) -> dict[str, Link]:
    """A link to `A7.5-A7.52` gives three. Of two links to a rule the narrower counts."""
    by_target: dict[str, Link] = {}
    widths: dict[str, int] = {}
    for link in links:
        targets = dict.fromkeys(covered(link.id, outline))
        for target in targets:
            if target not in by_target or len(targets) < widths[target]:
                widths[target] = len(targets)
                by_target[target] = link._replace(
                    id=target, range=link.id if len(targets) > 1 else ""
                )
    return by_target


def incoming(links: Mapping[str, Collection[Link]]) -> dict[str, list[Link]]:
    """For each id the links that end there, each with the id that it starts from."""
    backlinks = defaultdict(list)
    for start, starting in links.items():
        for link in starting:
            backlinks[link.id].append(link._replace(id=start))
    return backlinks


def changes(
    rule: str,
    links: Iterable[Link],
    backlinks: Iterable[Link],
    book: Book,
    entries: Mapping[str, Entry],
) -> list[Link]:
    """What changes a rule: the exceptions that it names, and the rules that say they change it.

    Its own section comes first, then the basic rules in the book's order, then the special ones.
    """
    changing = [link for link in links if link.relation == "exception"]
    changing += [link for link in backlinks if link.relation == "changes"]
    by_rule: dict[str, Link] = {}
    for link in sorted(changing, key=lambda link: link.quoted):
        by_rule.setdefault(link.id, link)

    def order(link: Link) -> tuple[object, ...]:
        section = _section(link.id)
        return section != _section(rule), book.is_special(section), entry_key(link.id, book.scheme)

    def subject(link: Link) -> str:
        section = _section(link.id)
        # Many books head their section 7 as "7.0".
        head = entries.get(section) or entries.get(f"{section}.0")
        return (head and head.title) or section

    return [link._replace(subject=subject(link)) for link in sorted(by_rule.values(), key=order)]


def _section(local: str) -> str:
    """`A7` for A7.9, and the chapter `A` for an introductory rule such as A.15."""
    rule = RuleId.parse(split_example(local)[0])
    return str(RuleId(rule.chapter, rule.section)) if rule else local
