"""From a file's bytes to clean text, however it was saved."""

import codecs
import re
import unicodedata
import zlib
from contextlib import suppress

from asl_ref.errors import AslRefError
from asl_ref.importers.text.charsets import NAMES, WESTERN, declared_charset, likeliest_charset

# The text of the whole rulebook is about 4 MB, or twice that as UTF-16.
MAX_BYTES = 50_000_000
# Pictures make up most of a PDF.
MAX_PDF_BYTES = 400_000_000

_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_NOT_TEXT = {
    b"%PDF-": "a PDF",
    b"PK\x03\x04": "a Word document or a zip file",
    b"\xd0\xcf\x11\xe0": "an old or a locked Word document",
    b"{\\rtf": "an RTF document",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
}
_GZIP = b"\x1f\x8b"
# A pack is compressed JSON that opens so.
_PACK = re.compile(rb'\{\s*"pack":\s*"asl-ref"')
# Quotes, dashes, signs and common accents in UTF-8.
_UTF8_SIGNS = re.compile(
    rb"\xe2[\x80-\x89][\x80-\xbf]|\xc2[\xa0-\xbe]|\xc3[\x97\xa4\xa9\xb6\xb7\xbc]"
)
_UTF8_QUOTE = b"\xe2\x80"
# An apostrophe, or a pair of quotes, as an old Mac writes them.
_MAC_QUOTES = re.compile(rb"[A-Za-z]\xd5[st]\b|\xd2[^\xd2\xd3\r\n]{1,40}\xd3")
# UTF-8 that was once read as Windows-1252 and saved again: "â€™" for "’".
_MOJIBAKE = re.compile("â[€‰ˆ][^\\x00-\\x7f]|[ÂÃ][\xa0-\xbf—]")
_LINE_END = re.compile("\r\r\n|\r\n|\r|\x0b|\x0c|\x85|\u2028|\u2029")
# Some PDF readers copy a hyphen at a line's end as one of these.
_PDF_HYPHEN = re.compile("[\ufffe\x02]\n?")
_TERMINAL_ESCAPE = re.compile(r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b\n]{0,2000}(?:\x07|\x1b\\))")
_CONTROL = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f]")
# Joiners shape emoji and some scripts. Beside an ASCII character they only hide a word.
_INVISIBLE = re.compile(
    "[\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]"
    "(?:(?<![\u200c\u200d])|(?<![^\0-\x7f].)|(?![^\0-\x7f]))"
)
_ODD_SPACE = re.compile("[\t\xa0\u2000-\u200a\u202f\u205f\u3000]")
_SEVERAL_SPACES = re.compile("  +")
_LIGATURE = re.compile("[\ufb00-\ufb06]")
# A text without any of these needs only its spaces and accents put right.
_NEEDS_REPAIR = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\xadâÂÃ\u200b-\u2011\u2028-\u202e\u2060-\u2069\ufb00-\ufb06"
    "\ufeff\ufffe]"
)


def is_pdf(data: bytes) -> bool:
    """Whether a file is a PDF. Readers allow a little junk before its signature."""
    return bool(re.search(rb"\A\s*%PDF-|%PDF-[12]\.[0-9][ \r\n]+(?:%|[0-9]+ 0 obj)", data[:1024]))


def decode(data: bytes, name: str) -> str:
    """The text of a file, with its line ends as they are. `name` is for the error messages."""
    if len(data) > MAX_BYTES:
        raise AslRefError(
            f"{name} is over the limit of {MAX_BYTES // 1_000_000} MB, many whole rulebooks. "
            "Check that it is the right file, or split it."
        )
    if data.startswith(_GZIP):
        raise _compressed_file_error(data, name)
    for signature, what in _NOT_TEXT.items():
        if data.startswith(signature):
            raise AslRefError(
                f"{name} is {what}, not plain text. Copy its text into a .txt file and use that."
            )
    try:
        text = _decode_in_its_encoding(data)
    except UnicodeDecodeError as error:
        raise AslRefError(
            f"{name} is binary, or damaged at byte {error.start:,}. Save it again as UTF-8 text."
        ) from error
    sample = _TERMINAL_ESCAPE.sub("", text[:100_000])
    controls = len(_CONTROL.findall(sample.rstrip("\0")))
    # A stray control code is no reason to refuse a text.
    if controls > min(10, len(sample) / 5) + len(sample) / 50:
        raise AslRefError(f"{name} is binary, not text. Save the rules as a plain .txt file.")
    return text


def _compressed_file_error(data: bytes, name: str) -> AslRefError:
    with suppress(zlib.error):
        start = zlib.decompressobj(wbits=31).decompress(data[:100_000], 100)
        if _PACK.match(start):
            return AslRefError(
                f'{name} is a pack for the phone, which only "Load my book" on the site takes. To '
                "move a library to another computer, import a backup."
            )
    return AslRefError(f"{name} is a compressed file. Unpack it, and use what it holds.")


def _decode_in_its_encoding(data: bytes) -> str:
    for mark, encoding in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return data.decode(encoding)
    # In UTF-16 without its mark, every other byte of English text is zero.
    even, odd = data[0:4000:2], data[1:4000:2]
    for zeros, others, encoding in ((odd, even, "utf-16-le"), (even, odd, "utf-16-be")):
        if zeros.count(0) > len(zeros) * 0.7 and others.count(0) < len(others) * 0.1:
            return data.decode(encoding)
    if _is_utf8(data):
        return data.decode("utf-8")
    declared = declared_charset(data)
    if declared and declared != WESTERN:
        return data.decode(declared)
    charset = declared or likeliest_charset(data)
    if (charset in (None, WESTERN) and _UTF8_SIGNS.search(data)) or _UTF8_QUOTE in data:
        # Two files run together: each byte that is not UTF-8 is Windows-1252.
        mixed = data.decode("utf-8", "surrogateescape")
        return re.sub("[\udc80-\udcff]", lambda bad: _as_windows_character(bad[0]), mixed)
    charset = charset or WESTERN
    return data.decode("mac-roman" if charset == WESTERN and _MAC_QUOTES.search(data) else charset)


def encoding_warnings(data: bytes, name: str) -> list[str]:
    """Say so if a file's character set had to be guessed, and is not the usual one."""
    if data.isascii() or b"\0" in data[:4000] or declared_charset(data) or _is_utf8(data):
        return []
    language = NAMES.get(likeliest_charset(data) or WESTERN)
    advice = "If its letters are wrong, save it as UTF-8 and import it again."
    return [f"{name} was read as {language} text of Windows. {advice}"] if language else []


def _is_utf8(data: bytes) -> bool:
    try:
        data.decode("utf-8")
    except UnicodeDecodeError:
        return False
    return True


def _as_windows_character(escaped: str) -> str:
    return escaped.encode("utf-8", "surrogateescape").decode("cp1252")


def cleaned(text: str, *, keep_spaces: bool = False) -> str:
    r"""Text with one kind of line end and of space, and nothing that could steer a terminal.

    >>> cleaned("The  \x1b[31mﬁrst\r\nplayerâ€™s")
    'The first\nplayer’s'
    """
    if _NEEDS_REPAIR.search(text):
        text = _repair(text)
    if keep_spaces:
        text = text.replace("\xa0", " ")
    else:
        text = _SEVERAL_SPACES.sub(" ", _ODD_SPACE.sub(" ", text))
    return unicodedata.normalize("NFC", text)


def _repair(text: str) -> str:
    text = _MOJIBAKE.sub(_repair_mojibake, text)
    text = _LINE_END.sub("\n", text)
    text = _PDF_HYPHEN.sub("-\n", text)
    # A soft hyphen stays only at a line's end, with a real one after it. Joining lines drops both.
    text = text.replace("\xad\n", "\xad-\n")
    for unwanted in (_TERMINAL_ESCAPE, _CONTROL, _INVISIBLE):
        text = unwanted.sub("", text)
    text = re.sub("\xad(?!-\n)", "", text)
    text = _LIGATURE.sub(lambda ligature: unicodedata.normalize("NFKC", ligature[0]), text)
    return text.replace("\u2010", "-").replace("\u2011", "-")


def _repair_mojibake(match: re.Match[str]) -> str:
    try:
        # The five bytes that Windows-1252 lacks come through as control codes.
        parts = [one.encode("latin-1" if one < "\xa0" else "cp1252") for one in match[0]]
        return b"".join(parts).decode("utf-8")
    except UnicodeError:
        return match[0]
