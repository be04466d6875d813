"""Reads word2vec files, as text (.vec) or binary (.bin). Only wanted words are kept, so any size fits in memory."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import chain
from typing import BinaryIO

import numpy as np
import pyarrow as pa
import xxhash

from colloc_duck.arrays import table_of_rows
from colloc_duck.errors import CollocError
from colloc_duck.ingest.inputs import Input, extension
from colloc_duck.paths import as_typed
from colloc_duck.ranking.vectors import LARGEST_NUMBER, MAX_DIMENSIONS, Embedding, vector_column

_TAGS = "ADJ|ADP|ADV|AUX|CCONJ|DET|INTJ|NOUN|NUM|PART|PRON|PROPN|PUNCT|SCONJ|SYM|VERB|X"
_KEY = re.compile(rf"(.+?)(?:[_#|]({_TAGS}))?", re.DOTALL)
_HEADER = re.compile(rb"(?:\xef\xbb\xbf)?\s*(\d{1,12})\s+(\d{1,12})\s*")
_FASTTEXT_MAGIC = b"\xba\x16\x4f\x2f"
_SPARE_NUMBER = re.compile(rb"\s-?\d[\d.,e-]*$")
_LONGEST_LINE = 32 * MAX_DIMENSIONS

Entries = Iterator[tuple[int, bytes, bytes]]
"""A line or entry number, a word, and its numbers, not yet parsed."""


def read_vectors(file: Input, name: str, words: pa.Table) -> tuple[Embedding, pa.Table]:
    """The vectors of these lemmas. A key may end in a UD tag, as `walk_NOUN`; letter case counts only to break ties."""
    wanted: dict[str, list[str]] = {}
    for lemma in words["lemma"].unique().to_pylist():
        wanted.setdefault(_loose(lemma), []).append(lemma)
    found: dict[tuple[str, str], np.ndarray] = {}
    binary, digest, dimensions = extension(file.name) == ".bin", xxhash.xxh3_64(), 0
    for number, key, numbers in _entries(file, binary):
        digest.update(numbers)
        # word2vec cuts long words in the middle of a character.
        parts = _KEY.fullmatch(unicodedata.normalize("NFC", key.decode(errors="replace" if binary else "strict")))
        word, pos = parts.groups("") if parts else ("", "")
        for lemma in wanted.get(_loose(word), ()):
            if word == lemma or (lemma, pos) not in found:
                found[lemma, pos] = _parsed(numbers, binary, f"{file.name}:{number}")
                dimensions = len(found[lemma, pos])
    if not found:
        raise CollocError(f"{file.name}: none of its words is in a corpus or gold. Check that it is in their language.")
    keys = table_of_rows(found, {"lemma": pa.string(), "pos": pa.string()})
    vectors = keys.append_column("vector", vector_column(np.array(list(found.values()))))
    return Embedding(name, as_typed(file.name), digest.hexdigest(), dimensions), vectors


def _entries(file: Input, binary: bool) -> Entries:
    with file.open() as stream:
        try:
            yield from (_binary_entries if binary else _text_entries)(stream, file.name)
        except CollocError:
            raise
        except Exception as error:  # Each decompressor has its own.
            raise CollocError(f"{file.name}: the file is cut off or damaged ({error}). Fetch it again.") from error


def _loose(word: str) -> str:
    return word.lower().replace("::", " ").replace("_", " ")


def _parsed(numbers: bytes, binary: bool, place: str) -> np.ndarray:
    try:
        vector = np.frombuffer(numbers, "<f4") if binary else np.array(numbers.replace(b",", b".").split(), float)
    except ValueError:
        vector = np.array([np.nan])
    if not (np.abs(vector) < LARGEST_NUMBER).all():
        raise CollocError(f"{place}: the vector has something that is not a finite number. Fix or remove the line.")
    return vector.astype(np.float32)


def _checked(dimensions: int, name: str) -> int:
    if not 1 < dimensions <= MAX_DIMENSIONS:
        raise CollocError(f"{name}:1: expected a word and 2 to {MAX_DIMENSIONS:,} numbers a line, as in a .vec file.")
    return dimensions


def _text_entries(stream: BinaryIO, name: str) -> Entries:
    lines = enumerate(iter(lambda: stream.readline(_LONGEST_LINE), b""), 1)
    filled = ((number, line.removeprefix(b"\xef\xbb\xbf")) for number, line in lines if line.strip())
    number, first = next(filled, (1, b""))
    if b"\r" in first.strip():
        raise CollocError(f"{name}: its lines end in CR alone. Save it with LF or CRLF line ends.")
    header = _HEADER.fullmatch(first)
    dimensions = _checked(int(header[2]) if header else len(first.split()) - 1, name)
    count = 0
    for count, (place, line) in enumerate(chain([] if header else [(number, first)], filled), 1):  # noqa: B007
        word, *numbers = line.strip().rsplit(None, dimensions)
        if len(numbers) < dimensions or _SPARE_NUMBER.search(word):
            raise CollocError(f"{name}:{place}: expected a word and {dimensions} numbers. Fix or remove the line.")
        if not word.isascii() and word.decode(errors="ignore").encode() != word:
            raise CollocError(f"{name}:{place}: the text is not UTF-8. Convert it, or name a binary file .bin.")
        yield place, word, b" ".join(numbers)
    if header and count < int(header[1]):
        raise CollocError(
            f"{name}: it ends after {count:,} of {int(header[1]):,} vectors. Get it again, or fix line 1."
        )


def _binary_entries(stream: BinaryIO, name: str) -> Entries:
    first = stream.readline(100)
    if first.startswith(_FASTTEXT_MAGIC):
        raise CollocError(f"{name}: this is a whole fastText model. Use the .vec file that comes with it.")
    if not (header := _HEADER.fullmatch(first)):
        raise CollocError(f"{name}: not a binary word2vec file, which begins with its numbers of words and dimensions.")
    size = 4 * _checked(int(header[2]), name)
    for number in range(1, int(header[1]) + 1):
        word = bytearray()
        while len(word) < _LONGEST_LINE and (byte := stream.read(1)) not in (b" ", b""):
            word += byte
        if len(numbers := stream.read(size)) < size:
            raise CollocError(f"{name}: it ends in vector {number:,} of {int(header[1]):,}. Get the file again.")
        yield number, bytes(word.strip()), numbers
