"""Read the collocations marked in a CoNLL-U file: Garcia et al.'s format, or PARSEME's .cupt.

Both number the marks within a sentence, in one column. One word has `1:obj__Oper1` (the base, with relation and
lexical function) or `1:LVC.full` (the first word, with a category), and the others a bare `1`. `;` parts several.
"""

import io
import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from colloc_duck.corpus.loading import load_corpus
from colloc_duck.corpus.reading import Load
from colloc_duck.errors import CollocError
from colloc_duck.grammars.model import Grammar
from colloc_duck.ingest.columns import ALIASES, NAMES, SKIP
from colloc_duck.ingest.conll import ConllReader
from colloc_duck.ingest.formats import choose_reader
from colloc_duck.ingest.inputs import Input
from colloc_duck.ingest.options import ReadOptions
from colloc_duck.ingest.sources import OPENING_BYTES
from colloc_duck.voice import option
from colloc_duck.warehouse.corpora import find_corpus
from colloc_duck.warehouse.session import Session

_MARK = re.compile(r"([0-9]+)(?::([^\s=]+))?")
_DECLARATION = re.compile(r"(?im)^\ufeff?#\s*global\.columns\s*=(.*)")


@dataclass
class Mark:
    """One marked expression. `sentence` is the corpus's number for it, and `words` maps ids to lemmas."""

    sentence: int
    line: int
    words: dict[int, str] = field(default_factory=dict)
    base_ids: list[int] = field(default_factory=list)
    """A base may be several words, as in "fim de semana"."""
    relation: str | None = None
    lexical_function: str | None = None
    category: str | None = None

    def has_category(self, wanted: str) -> bool:
        """`LVC` covers `LVC.full` and `LVC.cause`."""
        return f"{self.category}.".lower().startswith(f"{wanted}.".lower())


class WordLine(NamedTuple):
    """A token of the corpus, with the number and the cells of its line."""

    sentence: int
    id: int
    line: int
    cells: list[str]


class MarkedText:
    """A file, loaded into a scratch database as the corpus `name`. The corpus reader alone numbers its sentences."""

    def __init__(self, scratch: Session, name: str, file: Input, grammars: Sequence[Grammar]) -> None:
        options = ReadOptions(encoding=file.encoding)
        try:
            load_corpus(scratch, Load(name, [file], grammars, options=options))
        except CollocError as error:
            # The commands that read marks have no such option.
            raise CollocError(str(error).replace(f", or pass {option('skip_invalid', True)}", "")) from None
        self.file, self.corpus = file, find_corpus(scratch, name)
        self._tokens = scratch.table("evaluation/token_places.sql", corpus=self.corpus)
        with file.open() as stream:
            opening = stream.read(OPENING_BYTES)
        reader = choose_reader(file.name, opening, options)
        if not isinstance(reader, ConllReader):
            raise CollocError(f"{file.name}: a vertical file has no place for marks. Name a CoNLL-U file.")
        self.columns = reader.columns
        self.column = self._mark_column(opening.decode(errors="replace"))
        self.in_misc = self.columns[self.column] == "misc"
        with replace(file, encoding=None).open() as stream:
            text = stream.read(-1).decode(file.encoding or "utf-8")
        # Each line keeps its end. Under a named encoding, a bare carriage return is one too.
        self.lines = io.StringIO(text, newline="" if file.encoding else "\n").readlines()

    def _mark_column(self, opening: str) -> int:
        """PARSEME's column; or else the last, if it is the file's own; or else MISC."""
        declared = _DECLARATION.search(opening)
        names = (declared[1].lower().split() if declared else list(self.columns))[: len(self.columns)]
        if "parseme:mwe" in names:
            return names.index("parseme:mwe")
        if self.columns[-1] == SKIP and names[-1] not in (*NAMES, *ALIASES):
            return len(self.columns) - 1
        if "misc" in self.columns:
            return self.columns.index("misc")
        raise CollocError(f"{self.file.name}: the file has no column for marks. Add MISC, or a last one of your own.")

    def _word_lines(self) -> Iterator[tuple[int, int | None, list[str]]]:
        """The number, ID and cells of each line that is not blank, a comment, a range or an empty node."""
        place = self.columns.index("id") if "id" in self.columns else None
        for number, line in enumerate(self.lines, 1):
            cells = line.split("\t")
            if len(cells) < len(self.columns) or not line.lstrip("\ufeff").strip():
                continue
            if place is None:
                yield number, None, cells
            elif (id := cells[place].lstrip("\ufeff").strip()).isdecimal():
                yield number, int(id), cells

    def words(self) -> Iterator[WordLine]:
        """The n-th word line is the corpus's n-th token."""
        tokens = zip(self._tokens["sentence"].to_pylist(), self._tokens["id"].to_pylist(), strict=True)
        for number, id, cells in self._word_lines():
            token = next(tokens, None)
            if token is None or id not in (None, token[1]):
                raise self._out_of_step(number)
            yield WordLine(*token, number, cells)
        if next(tokens, None):
            raise self._out_of_step(len(self.lines))

    def _out_of_step(self, line: int) -> CollocError:
        return CollocError(
            f"{self.file.name}:{line}: up to here, the lines do not match the words that were read, so marks would "
            "go to the wrong words. Save the file as plain CoNLL-U, and try again."
        )

    def parts(self, word: WordLine) -> tuple[list[str], list[str]]:
        """A word's marks, and the attributes that stand beside them in MISC."""
        text = word.cells[self.column].lstrip("\ufeff").strip()
        if not self.in_misc:
            return [text] * (text not in ("", "_", "*")), []
        parts = [part for part in text.split("|") if part not in ("", "_")]
        marks = [part for part in parts if part.lstrip(' "')[:1].isdigit()]
        return marks, [part for part in parts if part not in marks]

    def marks(self) -> list[Mark]:
        """Every mark of the file."""
        marks: dict[tuple[int, int], Mark] = {}
        spellings = [self.columns.index(name) for name in ("lemma", "form") if name in self.columns]
        for word in self.words():
            for part in (_cleaned(part) for joined in self.parts(word)[0] for part in joined.split(";")):
                if not (found := _MARK.fullmatch(part)):
                    raise CollocError(
                        f"{self.file.name}:{word.line}: {word.cells[self.column].strip()!r} is not a mark. "
                        "Write 1:obj__Oper1, 1:LVC.full or 1."
                    )
                mark = marks.setdefault((word.sentence, int(found[1])), Mark(word.sentence, word.line))
                spelled = (_cleaned(word.cells[place]) for place in spellings)
                mark.words[word.id] = next((text for text in spelled if text != "_"), "_")
                if found[2] and ("__" in found[2] or self.in_misc):
                    mark.relation, _, function = found[2].partition("__")
                    mark.lexical_function = function or None
                    mark.base_ids.append(word.id)
                elif found[2]:
                    mark.category = found[2]
        return list(marks.values())


def _cleaned(cell: str) -> str:
    return unicodedata.normalize("NFC", cell.lstrip("\ufeff").strip())
