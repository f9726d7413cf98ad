"""Tell whether a stem is that of an ordinary English word.

The stems of pyspellchecker's list are kept as a Bloom filter, which is small enough for the site to
carry. It knows every one of them, and takes about one other stem in 500 for English too.
"""

from collections.abc import Iterator
from pathlib import Path

from asl_ref.library import cache
from asl_ref.search.stemmer import stem_all

_FILE, _BYTES, _PROBES = "stems.bin", 1 << 17, 7


def english_filter(cache_folder: Path, key: str) -> bytes:
    """The filter, which is made on first use."""

    def build(folder: Path, previous: Path | None) -> None:
        from spellchecker import SpellChecker

        listed = [word for word in SpellChecker().word_frequency.words() if word.isalpha()]
        bits = bytearray(_BYTES)
        for stem in set(stem_all(listed)):
            for bit in _bits_of(stem):
                bits[bit >> 3] |= 1 << (bit & 7)
        (folder / _FILE).write_bytes(bits)

    return (cache.cached(cache_folder, "english", key, build) / _FILE).read_bytes()


def is_english(stem: str, bits: bytes) -> bool:
    """True for "think" and "jeep", and False for "berzerk"."""
    return all(bits[bit >> 3] >> (bit & 7) & 1 for bit in _bits_of(stem))


def _bits_of(stem: str) -> Iterator[int]:
    """Double hashing, from the two ends of the stem's 32-bit FNV-1a hash."""
    value = 0x811C9DC5
    for letter in stem:
        value = (value ^ ord(letter)) * 0x01000193 & 0xFFFFFFFF
    return ((value + probe * (value >> 12 | 1)) % (8 * _BYTES) for probe in range(_PROBES))
