"""From a source in any format to its prose."""

from asl_ref.errors import AslRefError, either
from asl_ref.linking.formats import FORMATS, LINK_FORMATS
from asl_ref.linking.prose import OPEN, Piece, Prose


def checked_format(name: str, choices: tuple[str, ...] = FORMATS) -> str:
    """The name of a format, if it is one of these."""
    if name not in choices:
        raise AslRefError(f"The format cannot be {name!r} here. Use {either(choices)}.")
    return name


def read_prose(source: str, markup: str, output: str | None = None) -> Prose:
    """The prose of a source in `markup`, which may also hold links in the format `output`.

    >>> read_prose("See <b>A7.2</b> &amp; A7.3.", "html").text
    'See A7.2 & A7.3.'
    """
    if output is not None:
        checked_format(output, LINK_FORMATS)
    if checked_format(markup) == "text" and not output and "[[" not in source:
        return Prose([Piece(0, len(source), source, OPEN)])
    if markup == "markdown":
        from asl_ref.linking.markdown import read_markdown

        return Prose(read_markdown(source, output))
    from asl_ref.linking.tags import TagReader, markup_pattern

    reader = TagReader(source)
    reader.read(markup_pattern(markup, output), 0, len(source))
    return Prose(reader.pieces)
