"""An extension for Python-Markdown, and so for MkDocs. Its name there is `asl_ref`."""

from typing import Any

from markdown import Extension, Markdown
from markdown.postprocessors import Postprocessor

from asl_ref.citations.ids import DEFAULT_BOOK
from asl_ref.integrations.linker import Linker

__all__ = ["AslRefExtension"]


class _Links(Postprocessor):
    def __init__(self, md: Markdown, linker: Linker) -> None:
        super().__init__(md)
        self._linker = linker

    def run(self, text: str) -> str:
        with self._linker.library:
            return self._linker.link_html(text)


class AslRefExtension(Extension):
    """Links the citations in every page, but for those in code and in links."""

    def __init__(self, **settings: Any) -> None:
        self.config = {
            "base_url": ["", "The address of the site to link to"],
            "book": [DEFAULT_BOOK, "The book that the pages cite"],
            "chapter": ["", "The chapter of numbers that have no letter"],
        }
        super().__init__(**settings)

    def extendMarkdown(self, md: Markdown) -> None:
        """Run last, on the finished HTML: before that, a writer's own tags are hidden."""
        base_url, book, chapter = map(self.getConfig, ("base_url", "book", "chapter"))
        md.postprocessors.register(
            _Links(md, Linker(base_url, book, chapter or None)), "asl_ref", 0
        )
