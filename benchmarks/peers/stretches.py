"""The least work that gives the counters of n-grams their input."""

from collections.abc import Iterator
from pathlib import Path


def stretches(corpus: str) -> Iterator[list[str]]:
    """The lower-cased forms between punctuation marks and the ends of sentences."""
    words = []
    with Path(corpus).open(encoding="utf-8") as file:
        for line in file:
            fields = line.split("\t", 4)
            is_word = fields[0].isdigit()
            if is_word and fields[3] != "PUNCT":
                words.append(fields[1].lower())
            elif words and (is_word or line == "\n"):
                yield words
                words = []
