"""Tell whether a stem is that of an ordinary English word.

The stems of pyspellchecker's list are kept as a Bloom filter, which is small enough for the site to
carry. It knows every one of them, and takes about one other stem in 500 for English too.
"""

from collections.abc import Iterable
from pathlib import Path

from asl_ref.library import cache
from asl_ref.search.stemmer import stem_all

_FILE_NAME = "stems.bin"
_FILTER_BITS = 1 << 20
_BITS_PER_STEM = 7
_FNV_OFFSET = 0x811C9DC5
_FNV_PRIME = 0x01000193


def load_english_filter(cache_folder: Path, key: str) -> bytes:
    """The Bloom filter of English stems. It is built on first use, and then cached."""

    def build(folder: Path, previous: Path | None) -> None:
        from spellchecker import SpellChecker

        words = [word for word in SpellChecker().word_frequency.words() if word.isalpha()]
        (folder / _FILE_NAME).write_bytes(bloom_filter(set(stem_all(words))))

    return (cache.cached(cache_folder, "english", key, build) / _FILE_NAME).read_bytes()


def bloom_filter(stems: Iterable[str]) -> bytes:
    """A Bloom filter that has these stems."""
    bits = bytearray(_FILTER_BITS // 8)
    for stem in stems:
        for bit in _bit_numbers(stem):
            bits[bit >> 3] |= 1 << (bit & 7)
    return bytes(bits)


def is_english(stem: str, english_filter: bytes) -> bool:
    """Whether the filter has a stem.

    >>> english_filter = bloom_filter(["think", "jeep"])
    >>> is_english("jeep", english_filter), is_english("berzerk", english_filter)
    (True, False)
    """
    return all(english_filter[bit >> 3] & (1 << (bit & 7)) for bit in _bit_numbers(stem))


def _bit_numbers(stem: str) -> list[int]:
    """The bits that stand for a stem: double hashing, from its 32-bit FNV-1a hash."""
    digest = _FNV_OFFSET
    for letter in stem:
        digest = ((digest ^ ord(letter)) * _FNV_PRIME) & 0xFFFFFFFF
    step = (digest >> 12) | 1
    return [(digest + probe * step) % _FILTER_BITS for probe in range(_BITS_PER_STEM)]
