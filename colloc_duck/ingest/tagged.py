"""Running text with a tag on each word, such as Brown's `made/vbd` and the `made_VVD` of CLAWS and TagAnt."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice, starmap

from colloc_duck.ingest.columns import SKIP, Columns
from colloc_duck.ingest.leipzig import ROW_NUMBER, is_leipzig
from colloc_duck.ingest.records import Record, invalid_line
from colloc_duck.ingest.tagmap import are_ud, fitting_tagmap
from colloc_duck.ingest.vertical import CLOSING_FORMS, FINAL_FORMS, NAME

# A tag of XML, or else a word. Penn's files have brackets around noun phrases, and rules between paragraphs.
_PIECE = re.compile(rf"(<(?:[?!][^<>]*|/?{NAME}(?:\s[^<>=]*=[^<>]*)?/?)>)(?![/_])|((?:[^\s<]+|<(?!/{NAME}>))++)")
_LAYOUT = re.compile(r"[\[\]]|={3,}")
# What a spreadsheet puts around a line: empty cells, a row's number, and quotes. By a sign, each is a word or a tag.
_EMPTY_CELLS = re.compile(r'^(?:""(?=[,;\t])|[,;\t])+(?![/_|])|(?<![/_|$])[,;]{1,99}\s*$')
_HEADER = re.compile(r'[\w "]*[,;\t][\w "]+\s*')
_QUOTED = re.compile(r'\s*"(?![/_|])((?:[^"]|"")*+)"\s*')
_SAMPLED_LINES = 500
_ORDERS = [("form", "xpos"), ("form", "xpos", "lemma"), ("form", "lemma", "xpos")]


@dataclass(frozen=True)
class Saving:
    """How a spreadsheet has saved the lines, if one has."""

    is_numbered: bool
    is_padded: bool

    def cell(self, number: int, line: str) -> str:
        if self.is_numbered:
            line = "" if number == 1 and _HEADER.fullmatch(line) else ROW_NUMBER.sub("", line)
        if self.is_padded:
            line = _EMPTY_CELLS.sub("", line)
        return found[1].replace('""', '"') if (found := _QUOTED.fullmatch(line)) else line


@dataclass(frozen=True)
class Tagging:
    """The sign between the parts of a word, what those are, and whether a sentence may go on past a line's end."""

    sign: str
    columns: Columns
    is_wrapped: bool
    saving: Saving

    def __call__(self, runs: Iterable[tuple[int, str]]) -> Iterator[str]:
        for first, text in runs:
            lines = enumerate(text.split("\n")[:-1], first)
            yield "".join(written for number, line in lines for written in self._written(number, line))

    def _written(self, number: int, line: str) -> Iterator[str]:
        for markup, word in _PIECE.findall(line := self.saving.cell(number, line)):
            cells = word.rsplit(self.sign, len(self.columns) - 1)
            if markup:
                yield f"{markup}\n"
            elif len(cells) == len(self.columns) and cells[0]:
                given = dict(zip(self.columns, cells, strict=True))
                lemma, upos, xpos = given.get("lemma", "_"), given.get("upos", "_"), given.get("xpos", "_")
                yield Record(number, given["form"].replace("\\/", "/"), lemma, upos, xpos).written()
            elif not _LAYOUT.fullmatch(word):
                shape = self.sign.join(name for name in self.columns if name != SKIP)
                yield invalid_line(number, f"{word[:40]!r} is not written as {shape}")
        if not (self.is_wrapped and line.strip()):
            yield "</ab>\n"


def tagging_of(text: str, columns: Columns | None = None, is_sure: bool = False) -> Tagging | None:
    """How a text is tagged, if it is. Where that `is_sure`, any tags will do."""
    lines = text.split("\n", _SAMPLED_LINES)[:_SAMPLED_LINES]
    padded = sum(bool(_EMPTY_CELLS.search(line.lstrip("\t"))) for line in lines)
    saving = Saving(is_leipzig(text), 3 * padded > sum(bool(line.strip()) for line in lines))
    text = "\n".join(starmap(saving.cell, enumerate(lines, 1)))
    pieces = (found[2] for found in _PIECE.finditer(text))
    words = list(islice((word for word in pieces if word and not _LAYOUT.fullmatch(word)), 500))
    sign = max("/_|", key=lambda sign: sum(sign in word[1:] for word in words))
    for order in [columns] if columns else reversed(_ORDERS):
        rows = [cells for word in words if len(cells := word.rsplit(sign, len(order) - 1)) == len(order) > 1]
        if 2 * len(rows) > len(words):
            is_given = bool(columns) or (is_sure and len(order) == 2)
            if is_given or _are_tags(Counter(row[order.index("xpos")] for row in rows)):
                return Tagging(sign, order, not saving.is_numbered and _is_wrapped(text, sign), saving)
    return None


def _are_tags(cells: Counter[str]) -> bool:
    is_code = 2 * sum(count for cell, count in cells.items() if cell[:1].isupper()) > cells.total()
    return are_ud(cells) or bool(fitting_tagmap(cells)) or (is_code and 3 * len(cells) <= cells.total())


def _is_wrapped(text: str, sign: str) -> bool:
    """Whether most lines that are followed by another stop in mid-sentence."""
    lasts = re.findall(r"(?<!\S)(\S++)[ \t\r]*\n(?=[ \t]*\S)", text)
    endings = tuple(form + sign for form in (*FINAL_FORMS, *CLOSING_FORMS, '"'))
    return 2 * sum(not word.startswith(endings) for word in lasts) > len(lasts)
