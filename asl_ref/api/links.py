"""The methods of `Library` for a writer's own text."""

from __future__ import annotations

from typing import TYPE_CHECKING

from asl_ref.api.base import LibraryBase
from asl_ref.citations.ids import DEFAULT_BOOK

if TYPE_CHECKING:
    from asl_ref.linking.citations import Citation


class LinkMethods(LibraryBase):
    """Find and link citations."""

    def citations(
        self, text: str, *, book: str = DEFAULT_BOOK, chapter: str | None = None, base_url: str = ""
    ) -> list[Citation]:
        """The citations in a text. Bare numbers count if the text stands in a `chapter`."""
        from asl_ref.linking.citations import find_citations

        outline = self._using(lambda snapshot: snapshot.outline(book))
        return find_citations(
            text, book.lower(), outline, outline.checked_chapter(chapter), base_url
        )
