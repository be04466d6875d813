"""Looks at the opening of a file to tell how it is laid out.

A corpus may be a great many small files. So Python looks at few lines, and regular expressions search the rest.
"""

import re
from collections import Counter
from functools import cache
from itertools import islice
from typing import Literal

from colloc_duck.ingest.columns import SKIP, TREETAGGER, Columns, declared_columns
from colloc_duck.ingest.sources import OPENING_BYTES
from colloc_duck.ingest.tagmap import are_ud, fitting_tagmap
from colloc_duck.ingest.vertical import DOCUMENTS, FINAL_FORMS, PARAGRAPHS, SENTENCES, TAG
from colloc_duck.text_files import UTF8

FEW_ROWS = 10
_MOST_CELLS = 2000
_WITHIN_DOCUMENTS = (*SENTENCES, *PARAGRAPHS)
# A pattern that begins with a line feed is searched for far faster than one that begins with ^.
_TAG = re.compile(rf"\n{TAG}[^\S\n]*$", re.MULTILINE)
_ROW = re.compile(rf"\n(?!{TAG}[^\S\n]*$|#(?!\t.*\S))(?P<row>.*\S)", re.MULTILINE)
_FINAL = re.compile(rf"\n(?:{'|'.join(map(re.escape, FINAL_FORMS))})(?![^\t\r\n])")
_BLANK = re.compile(r"\n[ \t\r]*\n\s*(?=\S)")
_DECLARATION = re.compile(r"(?i)\n(?:#\s*global\.columns\s*=(.*)|<!--\s*#vrt positional-attributes:(.*)-->)")
_CONLL_COMMENT = re.compile(r"\s*#\s*(global\.col|sent_id|newdoc)")
_JSON = re.compile(r'\s*(\[\s*)?\{\s*"')
_CONLL_LINE = re.compile(r"[0-9]+([-.][0-9]+)?(\t[^\t]*){7}|1(\s+\S+){5}\s+([0-9]+|_)(\s+\S+){3}$")
_HEADINGS = {"lemma": "lemma", "upos": "upos", "pos|tag": "xpos", "tok|word|form": "form", "feat": "feats"}
_FORM_HEADING = re.compile("tok|word|form")


@cache
def _cell_pattern(index: int) -> re.Pattern[str]:
    return re.compile(r"\n(?!#[^\t])" + r"[^\t\n]*+\t" * index + r"([^\t\n]*+)" + r"\t" * (index == 0))


class Sample:
    """The whole lines of an opening. `rows` are the fields of those that are not blank, tags or comments.

    With `glance`, the first few rows stand for all, if they are alike in width. `width` is the usual one.
    """

    def __init__(self, opening: bytes, glance: bool = False) -> None:
        whole = opening if len(opening) < OPENING_BYTES else opening[: opening.rfind(b"\n") + 1] or opening
        self.text = whole.decode(UTF8, errors="replace").replace("\n\ufeff", "\n")
        self._lines = "\n" + self.text
        self.structures = {name.lower() for _, name in set(_TAG.findall(self._lines))} if "<" in self.text else set()
        rows = (found["row"].split("\t") for found in _ROW.finditer(self._lines))
        self.rows = list(islice(rows, FEW_ROWS))
        self.width = len(self.rows[0]) if self.rows else 0
        if not glance or self.width == 1 or len(set(map(len, self.rows))) > 1:
            self.rows += rows
            self.width = Counter(map(len, self.rows)).most_common(1)[0][0] if self.rows else 0

    def kind(self) -> Literal["conll", "vertical", "jsonl", "text"]:
        """The format, going by content alone. The CoNLL reader knows what to say of empty and binary files."""
        if not self.text.strip() or "\0" in self.text or _CONLL_COMMENT.match(self.text):
            return "conll"
        if _JSON.match(self.text):
            return "jsonl"
        if not self.structures and self.rows and _CONLL_LINE.match("\t".join(self.rows[0])):
            return "conll"
        spaced = sum(" " in field.strip() for row in self.rows for field in row[:2])
        is_marked = not self.structures.isdisjoint((*SENTENCES, *DOCUMENTS))
        return "vertical" if (self.width > 1 or is_marked) and 2 * spaced <= len(self.rows) else "text"

    def column(self, index: int) -> Counter[str]:
        """How often each text fills a cell of a column."""
        cells = Counter(map(str.strip, _cell_pattern(index).findall(self._lines)[:_MOST_CELLS]))
        cells.pop("", None)
        cells.pop("_", None)
        return cells

    def declared(self) -> Columns | None:
        """The columns of a CoNLL-U Plus or VRT declaration."""
        found = "#" in self.text and _DECLARATION.search(self._lines)
        return declared_columns((found[1] or found[2] or "").split()) if found else None

    def header(self) -> Columns | None:
        """The columns of a first line such as `Word⇥POS⇥Lemma`."""
        line = self.text.partition("\n")[0].rstrip().lower()
        if not _FORM_HEADING.search(line) or _TAG.match(self._lines):
            return None
        cells = line.split("\t")
        named = [next((name for part, name in _HEADINGS.items() if re.search(part, cell)), SKIP) for cell in cells]
        columns = declared_columns(named)
        # The line of a real word, such as `words⇥NNS⇥word` or `form⇥POS⇥form`, repeats its form as its lemma.
        return columns if named.count("form") == 1 and len(set(columns) - {SKIP}) > 1 else None

    def guess(self) -> Columns:
        """What the columns look like, the first being the form."""
        rows = [row for row in self.rows[:500] if len(row) == self.width]
        forms, *columns = list(zip(*rows, strict=True)) or [()]
        starts = [form[:2].lower() for form in forms]
        names = declared_columns(["form", *(_likely_name(starts, cells) for cells in columns)])
        # So few words may all be irregular, or punctuation that is its own tag. Their tags are the better clue.
        if names != TREETAGGER and self.width == len(TREETAGGER) and len(rows) < FEW_ROWS:
            tagmap = fitting_tagmap(tags := self.column(1))
            others = Counter(lemma for form, _, lemma in rows if lemma.strip().lower() not in form.lower())
            has_codes = any(len(cell) > 1 and cell.isupper() for cell in others)
            if tagmap and not are_ud(tags) and not has_codes and tagmap.fit(others) < 0.5:
                return TREETAGGER
        return names

    def sentences(self) -> Literal["tags", "blank lines", "unmarked"]:
        """How the ends of sentences are marked."""
        if not self.structures.isdisjoint(SENTENCES):
            return "tags"
        blanks = len(_BLANK.findall(self.text.strip()))
        if not blanks:
            return "unmarked"
        last_word = self._lines.rfind("\n", 0, self._lines.rfind("\t") if self.width > 1 else len(self._lines.rstrip()))
        finals = len(_FINAL.findall(self._lines, 0, last_word))
        return "blank lines" if blanks > 0.75 * finals else "unmarked"

    def document(self) -> str | None:
        """The structure with a usual name for a document, else the innermost with attributes around the first word."""
        if usual := [name for name in DOCUMENTS if name in self.structures]:
            return usual[0]
        innermost, rest = None, self._lines
        while (tag := _TAG.match(rest := "\n" + rest.lstrip())) and (tag[2] or "").lower() not in _WITHIN_DOCUMENTS:
            if tag[2] and "=" in tag[0] and not tag[0].rstrip().endswith("/>"):
                innermost = tag[2].lower()
            rest = rest[tag.end() :]
        return innermost


def _likely_name(starts: list[str], cells: tuple[str, ...]) -> str:
    """What a column holds, given the first letters of each row's form."""
    alike = sum(
        cell.lstrip("|")[:2].lower() == start or cell == "<unknown>" for start, cell in zip(starts, cells, strict=True)
    )
    filled = [cell for cell in map(str.strip, cells) if cell not in ("", "_")]
    if 2 * alike > len(cells):
        return "lempos" if all(cell[-2:-1] == "-" for cell in filled) else "lemma"
    if are_ud(tags := Counter(filled)):
        return "upos"
    return "xpos" if 2 * sum(cell[0].isupper() for cell in filled) > len(cells) or fitting_tagmap(tags) else SKIP
