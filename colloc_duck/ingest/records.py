"""Words with all that a format may say of them, written as the lines that the vertical reader takes."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from colloc_duck.errors import CollocError
from colloc_duck.ingest.columns import LINE
from colloc_duck.ingest.limits import LONG_LINE, MAX_SENTENCE_BYTES, not_utf8

COLUMNS = ("id", "form", "lemma", "upos", "xpos", "feats", "head", "deprel", "misc", LINE)


@dataclass(slots=True)
class Record:
    """A word on a `line` of its file, or a written token whose `parts` are words. `id` and `head` are as given."""

    line: int
    form: str
    lemma: str = "_"
    upos: str = "_"
    xpos: str = "_"
    feats: str = "_"
    id: str = ""
    head: str = "_"
    deprel: str = "_"
    is_glued: bool = False
    parts: Sequence["Record"] = ()

    def written(self, id: object = "_", head: object = "_", is_glued: bool = False) -> str:
        word = f"{self.form}\t{self.lemma}\t{self.upos}\t{self.xpos}\t{self.feats}"
        return f"{id}\t{word}\t{head}\t{self.deprel}\t{'SpaceAfter=No' if is_glued else '_'}\t{self.line}\n"


def sentence_lines(tokens: Sequence[Record], is_whole: bool = True) -> Iterator[str]:
    """The words of a sentence, numbered from 1. Those of a mere stretch of text get neither numbers nor heads."""
    words = (word for token in tokens for word in token.parts or [token])
    heads = {"0": 0} | {word.id: number for number, word in enumerate(words, 1)} | {"_": "_"}
    number = 0
    for token in tokens:
        if token.parts and is_whole:
            yield token.written(f"{number + 1}-{number + len(token.parts)}", "_", token.is_glued)
        for word in token.parts or [token]:
            number += 1
            # The reader refuses a head that is no word of the sentence, since it is then no number.
            head = 0 if word.deprel == "root" else heads.get(word.head, f"#{word.head}")
            yield word.written(number, head, word.is_glued) if is_whole else word.written(is_glued=word.is_glued)


def invalid_line(line: int, cause: str) -> str:
    """What has the reader refuse a sentence, or skip it."""
    return f"{cause}\t{line}\n"


def whole_lines(name: str, blocks: Iterator[bytes]) -> Iterator[tuple[int, str]]:
    """The text of a file in runs of whole lines, each with the number of its first."""
    number, rest = 1, b""
    for block in blocks:
        lines, newline, rest = (rest + block).rpartition(b"\n")
        if newline:
            yield number, _decoded(name, number, lines + newline)
            number += lines.count(b"\n") + 1
        if len(rest) > MAX_SENTENCE_BYTES:
            raise CollocError(f"{name}:{number}: {LONG_LINE}.")
    if rest:
        yield number, _decoded(name, number, rest + b"\n")


def _decoded(name: str, number: int, lines: bytes) -> str:
    text = lines.decode(errors="replace")
    if found := re.search("[\0\ufffd]", text) if "\0" in text or text.encode() != lines else None:
        number += text.count("\n", 0, found.start())
        raise CollocError(f"{name}:{number}: {not_utf8()}.")
    return text.replace("\ufeff", "")
