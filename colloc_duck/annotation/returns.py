"""Reads the sheets that annotators return."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from colloc_duck.annotation.labels import ANSWERS, DIRECTION_MARKS, loose, spellings
from colloc_duck.annotation.matching import Candidate, Matcher, fits
from colloc_duck.annotation.owners import Owners
from colloc_duck.annotation.rounds import REVIEW, Round, Sheet, sheet_stem, sheet_stems, slug
from colloc_duck.arrays import table_of_rows
from colloc_duck.errors import CollocError, counted
from colloc_duck.evaluation.rows import Row, with_columns, with_numbers
from colloc_duck.grids import NoHeader
from colloc_duck.ingest.tables import TABLE_SUFFIXES, Table, read_tables
from colloc_duck.voice import command
from colloc_duck.warehouse.places import place_of
from colloc_duck.warehouse.session import Session

_REQUIRED = ("base", "collocate", "label")
_ALIASES = {"lf": "lexical_function", "comments": "comment", "lang": "language", "answer": "label"}
# The others cannot be read, but may hold someone's work and must not be passed over in silence.
_SUFFIXES = (*TABLE_SUFFIXES, ".ods", ".xls", ".numbers", ".zip")
_TEXTS = ("id", "language", "relation", "annotator", *ANSWERS, "judged_at", "place", "file", "path")
_KINDS = dict.fromkeys(_TEXTS, pa.string()) | {"copies": pa.list_(pa.string()), "is_signed": pa.bool_()}
_ID = re.compile(r"k[0-9a-f]{14}")
_TIME = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z")  # As the page writes it.
_SHOWN_PROBLEMS = 10


@dataclass
class Returns:
    """One row for each annotator and candidate. An answer is "" where its cell is empty, and None without a column."""

    rows: dict[tuple[str, str], Row] = field(default_factory=dict)
    notices: list[str] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)

    def table(self) -> pa.Table:
        rows = ([row[column] for column in _KINDS] for row in self.rows.values())
        return with_numbers(table_of_rows(rows, _KINDS), "number")

    def add(self, row: Row) -> None:
        """A second row for the same candidate may fill in the first, but contradict it only if both are dated."""
        key = row["annotator"], row["id"]
        first = self.rows.setdefault(key, row)
        if first is row:
            return
        if first["judged_at"] and row["judged_at"] and first["judged_at"] != row["judged_at"]:
            self.rows[key] = max(first, row, key=lambda each: each["judged_at"])
            return
        # Beside a label, an empty cell is an answer too: one copy may be the other with a comment removed.
        silent = (None,) if first["label"] and row["label"] else (None, "")
        for column in ANSWERS:
            if first[column] not in silent and row[column] not in silent and first[column] != row[column]:
                raise CollocError(
                    f"{row['place']}: {row['annotator']} has the {column} {row[column]!r} here, but {first[column]!r} "
                    f"for the same candidate at {first['place']}. Keep only the right row or copy."
                )
        main, other = (first, row) if first["label"] else (row, first)
        self.rows[key] = main | {column: other[column] for column in ANSWERS if other[column]}
        if first["label"] == row["label"]:
            self.rows[key]["copies"] = first["copies"] + row["copies"]


def refusal(problems: Sequence[str]) -> CollocError:
    """The error that ends an import."""
    more = [f"... and {len(problems) - _SHOWN_PROBLEMS:,} more."] * (len(problems) > _SHOWN_PROBLEMS)
    return CollocError("\n".join([*problems[:_SHOWN_PROBLEMS], *more, "Nothing was imported."]))


class SheetReader:
    """Reads the sheets of one round."""

    def __init__(self, session: Session, round: Round, annotator: str | None, encoding: str | None) -> None:
        self.session, self.round, self.encoding = session, round, encoding or "utf-8"
        query = "select {{ columns | join(', ') }} from coded_rounds.candidates where round = $round"
        candidates = session.rows(query, columns=Candidate._fields, round=round.name)
        self.matcher = Matcher(round, map(Candidate._make, candidates))
        self.stems = sheet_stems(session, round)
        self.labels = spellings(round.labels)
        self.owners = Owners(round, [*self.stems.values(), slug(round.name)], annotator, self.command)
        self.returns = Returns()

    def command(self, path: str | Path, **options: object) -> str:
        """The command that imports one sheet, for a message."""
        if self.encoding != "utf-8":
            options["encoding"] = self.encoding
        return command("annotate_import", self.round.name, str(path), **options, db=str(self.session.path))

    def read(self, paths: Sequence[str]) -> None:
        """Take every row of these files and folders, or raise an error that lists what is wrong with them."""
        for path, root in dict(_files(paths)).items():
            self.add(path, root)
        if self.returns.problems:
            raise refusal(self.returns.problems)
        if not self.returns.rows:
            raise CollocError(
                " ".join([f"Found no sheet of round {self.round.name!r} in {', '.join(paths)}.", *self.returns.notices])
            )

    def add(self, path: Path, root: Path | None = None) -> None:
        """Read a file that the user named, or that was found under the folder `root`."""
        depth = len(path.relative_to(root).parts) if root else 1
        for table in self._tables(path, is_named=root is None):
            try:
                owners = self.owners.of(path, path.absolute().parents[:depth], table)
            except CollocError as error:
                self.returns.problems.append(str(error))
            else:
                self._read_table(path, table, owners)

    def _tables(self, path: Path, is_named: bool) -> list[Table]:
        """A folder may also hold notes, and the sheets of other rounds."""
        if path.suffix.lower() == ".zip":
            remarks = self.returns.problems if is_named else self.returns.notices
            remarks.append(f"{path} is an archive, and was not read. Unpack it, and import its folder.")
            return []
        try:
            tables = list(map(_unmarked, read_tables(path, _REQUIRED, aliases=_ALIASES, encoding=self.encoding)))
        except CollocError as error:
            ours = tuple(sheet_stem(self.round, name) for name in [*self.round.annotators, REVIEW])
            is_other = isinstance(error, NoHeader) and not error.lacking
            if is_named or path.name.startswith(ours) or self._sheet(path) or not is_other:
                self.returns.problems.append(str(error))
            else:
                self.returns.notices.append(f"Passed over {path}, which is not a sheet.")
            return []
        ids = [cell.lower() for table in tables if "id" in table for cell in table["id"] if cell]
        if ids and not any(id in self.matcher.by_id for id in ids):
            query = "select round from coded_rounds.candidates where id = $id"
            if other := self.session.value(query, id=ids[0]):
                if is_named:
                    self.returns.problems.append(f"{path} is a sheet of round {other!r}. Import it into that round.")
                else:
                    self.returns.notices.append(f"Passed over {path}, which is a sheet of round {other}.")
                return []
            if any(map(_ID.fullmatch, ids)) and any(label for table in tables for label in table["label"]):
                self.returns.problems.append(
                    f"{path} is not a sheet of round {self.round.name!r}, but perhaps of a dropped round. "
                    "Leave it out. If its answers hold for this round too, delete its column id."
                )
                return []
        return [table for table in tables if len(table)]

    def _read_table(self, path: Path, table: Table, owners: dict[str, str]) -> None:
        stored = place_of(path, self.session.path)
        is_signed = owners[""] in self.owners.in_name(path)
        source = {"file": str(path), "path": stored, "copies": [stored], "is_signed": is_signed}
        sheet, edited = self._sheet(path), []
        # A column id of plain numbers is the annotator's own.
        own_ids = "id" in table and table.is_numeric("id")
        for place, row in table.records():
            if own_ids:
                del row["id"]
            answers = {column: row.get(column) for column in ANSWERS}
            try:
                candidate = self.matcher.find(place, row, sheet)
                answers["label"] = self._label(place, row["label"])
                about = {"annotator": owners[row.get("annotator", "")], "place": place, "votes": row.get("votes", "")}
                about["judged_at"] = row["judged_at"] if _TIME.fullmatch(row.get("judged_at", "")) else ""
                self.returns.add(candidate._asdict() | about | answers | source)
            except CollocError as error:
                if row["label"] or (any(answers.values()) and row["base"]):
                    self.returns.problems.append(str(error))
                continue
            if not fits(candidate, row):
                edited.append(f"{place}, taken as {candidate.base} + {candidate.collocate}")
        if edited:
            self.returns.notices.append(
                f"Went by the id in {counted(len(edited), 'row')} with other words, such as {edited[0]}."
            )

    def _label(self, place: str, cell: str) -> str:
        if not cell:
            return ""
        if label := self.labels.get(loose(cell)):
            return label
        raise CollocError(f"{place}: {cell!r} is not a label of this round. Use {', '.join(self.round.labels)}.")

    def _sheet(self, path: Path) -> Sheet | None:
        """The language and relation that a file's name gives: in full, or as the relation alone."""
        name = unicodedata.normalize("NFC", path.stem).casefold()
        begun = [sheet for sheet, stem in self.stems.items() if name.startswith(stem.casefold())]
        if begun:
            return max(begun, key=lambda sheet: len(self.stems[sheet]))
        return next(((None, relation) for _, relation in self.stems if slug(relation).casefold() == name), None)


def _unmarked(table: Table) -> Table:
    """Only a comment keeps its direction marks."""
    columns = {
        column: pc.utf8_trim_whitespace(pc.replace_substring_regex(table.frame[column], DIRECTION_MARKS, ""))
        for column in table.headers
        if column != "comment"
    }
    return replace(table, frame=with_columns(table.frame, **columns))


def _files(paths: Sequence[str]) -> Iterator[tuple[Path, Path | None]]:
    """Each file, and the folder that it was found under. Hidden files, and spreadsheets' locks, are no sheets."""
    for path in (Path(each).expanduser() for each in paths):
        if not path.is_dir():
            yield path, None
            continue
        for file in sorted(each for each in path.rglob("*") if each.suffix.lower() in _SUFFIXES):
            if file.is_file() and not any(part.startswith((".", "~$")) for part in file.relative_to(path).parts):
                yield file, path
