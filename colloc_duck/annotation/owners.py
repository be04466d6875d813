"""Tells whose a returned sheet is, from its column annotator, its file's name, its folders and the user."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from colloc_duck.annotation.rounds import REVIEW, Round, annotator_name, page_name
from colloc_duck.errors import CollocError
from colloc_duck.ingest.tables import Table
from colloc_duck.voice import option

_COPY_NUMBER = re.compile(r" ?\([0-9]+\)")  # What a browser adds to a second download.
_COLUMN, _NAME, _FOLDER = "its column annotator", "its name", "its folder"


class Owners:
    """The annotators of one import. `given` is the one that the user names.

    `stems` begin the names of the round's sheets, and `command` spells out the import of a file with some options.
    """

    def __init__(self, round: Round, stems: Iterable[str], given: str | None, command: Callable[..., str]) -> None:
        self.command = command
        self.round, self.stems = round, sorted((stem.casefold() for stem in stems), key=len, reverse=True)
        self.newcomers: dict[str, str] = {}
        self.given = None if given is None else self._spelled(annotator_name(given))

    def of(self, path: Path, folders: Sequence[Path], table: Table) -> dict[str, str]:
        """Whose rows they are, for each value of the column annotator. An empty cell goes with the rest."""
        cells = sorted(set(table["annotator"]) - {""}) if "annotator" in table else []
        owners = {cell: self._spelled(cell) for cell in cells}
        in_column = set(owners.values())
        clues = {_COLUMN: in_column, _NAME: self.in_name(path), _FOLDER: self._in_folders(folders, in_column)}
        named = set().union(*clues.values())
        if len(in_column) > 1 and not (clues[_NAME] or clues[_FOLDER] or self.given):
            if any(row["label"] and not row["annotator"] for _, row in table.records()):
                raise CollocError(f"{path}: a row has a label but no annotator. Fill in the column annotator.")
            return owners | {"": min(in_column)}
        if self.given and self._is_settled(clues):
            return dict.fromkeys(["", *cells], self.given)
        if len(named) > 1 or self.given:
            raise CollocError(self._question(path, clues))
        if not (in_column or any(map(self.round.known_annotator, named))):
            raise CollocError(
                f"{path} does not say whose it is. Put it in its annotator's folder, or pass {option('annotator')}."
            )
        return dict.fromkeys(["", *cells], named.pop())

    def _is_settled(self, clues: dict[str, set[str]]) -> bool:
        """The given name chooses among the sheet's own clues, but does not overrule them all."""
        outside = clues[_NAME] | clues[_FOLDER]
        if self.given in outside:
            return True
        if self.given == REVIEW and not outside:  # Rows for a final decision may be copied from anyone's sheet.
            return True
        if not clues[_COLUMN]:
            return not any(map(self.round.known_annotator, outside))
        return clues[_COLUMN] == {self.given}

    def _question(self, path: Path, clues: dict[str, set[str]]) -> str:
        said = [f"{clue} says {' and '.join(sorted(names))}" for clue, names in clues.items() if names]
        said += [f"{option('annotator')} says {self.given}"] * bool(self.given)
        answers = []
        for name in sorted(clues[_NAME] | clues[_FOLDER] | (clues[_COLUMN] if len(clues[_COLUMN]) == 1 else set())):
            answers.append(f"If it is all {name}'s, run: {self.command(path, annotator=name)}")
        if self.given:
            renamed = f"{path.stem}-{self.given}{path.suffix}"
            answers.append(f"If it is all {self.given}'s, rename it {renamed}, and keep {option('annotator')}.")
        if len(clues[_COLUMN]) > 1:
            answers.append("If the column is right, keep annotators' names out of its name, folder and options.")
        return "\n  ".join([f"{path}: it is not clear whose this is: {'; '.join(said)}.", *answers])

    def in_name(self, path: Path) -> set[str]:
        """The annotators that a file's name has as words; or else whatever stands in the place for one."""
        name = _plain(path.stem).casefold()
        stem = next((stem for stem in self.stems if re.search(_as_word(stem), name)), None)
        before, after = re.split(_as_word(stem), name, maxsplit=1) if stem else (name, "")
        known = {each.casefold(): each for each in [*self.round.annotators, REVIEW]} | self.newcomers
        pattern = "|".join(map(_as_word, sorted(known, key=len, reverse=True)))
        if found := {known[word] for word in re.findall(pattern, f"{before} {after}")}:
            return found
        return {after[1:]} if re.match(r"-[^\W\d_]", after) else set()

    def _in_folders(self, folders: Sequence[Path], in_column: set[str]) -> set[str]:
        """A folder names an annotator of the round, or a newcomer if it is a copy of the folder beside it."""
        names = set()
        for folder in folders:
            name = _plain(folder.name)
            if known := self.round.known_annotator(name) or self.newcomers.get(name.casefold()):
                names.add(known)
            elif all(
                (each / page_name(self.round)).exists()
                for each in (folder, folder.parent / min(in_column, default=REVIEW))
            ):
                names.add(name)
        return names

    def _spelled(self, name: str) -> str:
        return self.round.known_annotator(name) or self.newcomers.setdefault(name.casefold(), annotator_name(name))


def _plain(name: str) -> str:
    return _COPY_NUMBER.sub("", unicodedata.normalize("NFC", name))


def _as_word(text: str) -> str:
    """A pattern that finds ana in ana_2 and ana2, but not in diana; and p1, but not in p12."""
    return rf"(?<![^\W_]){re.escape(text)}(?![^\W_{'' if text[-1].isdigit() else '0-9'}])"
