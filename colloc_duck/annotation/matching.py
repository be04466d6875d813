"""Finds the candidate that a returned row stands for, whatever a spreadsheet has done to its words."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from colloc_duck.annotation.labels import unmarked
from colloc_duck.annotation.rounds import Round, Sheet
from colloc_duck.errors import CollocError

# What a spreadsheet shows for text that it took for a number, a date, a time or a formula.
_CONVERTED = re.compile(r"[-+$€£(]*[0-9].*|#.+|Err:[0-9]+|[^\W\d]{3,}[-. /][0-9]+")
_CONVERTIBLE = re.compile(r".*[0-9].*|[-+=@].+")
_BOOLEANS = {
    **dict.fromkeys(["true", "verdadero", "verdadeiro", "vrai", "wahr", "vero"], "true"),
    **dict.fromkeys(["false", "falso", "faux", "falsch"], "false"),
}


class Candidate(NamedTuple):
    id: str
    language: str | None
    relation: str
    base: str
    collocate: str
    list_a: list[str] | None
    list_b: list[str] | None


def could_show_as(word: str, cell: str) -> bool:
    """Whether a spreadsheet may have turned the word into this cell."""
    # A CSV's apostrophe before a formula stays when the file is saved as xlsx.
    shown = cell.casefold()
    if unmarked(word).casefold() in (shown, shown.removeprefix("'"), _BOOLEANS.get(shown)):
        return True
    return bool(_CONVERTIBLE.fullmatch(word) and _CONVERTED.fullmatch(cell))


class Matcher:
    """The candidates of one round."""

    def __init__(self, round: Round, candidates: Iterable[Candidate]) -> None:
        self.round = round
        self.by_id = {candidate.id: candidate for candidate in candidates}
        self.by_words: dict[tuple[str, str], list[Candidate]] = defaultdict(list)
        self.by_either: dict[str, list[Candidate]] = defaultdict(list)
        for candidate in self.by_id.values():
            base, collocate = (unmarked(word).casefold() for word in (candidate.base, candidate.collocate))
            self.by_words[base, collocate].append(candidate)
            for word in {base, collocate}:
                self.by_either[word].append(candidate)

    def find(self, place: str, row: Mapping[str, str], sheet: Sheet | None) -> Candidate:
        """By the row's id, or else by its words. `sheet` is what the file's name says."""
        base, collocate = row["base"], row["collocate"]
        same = self.by_words.get((base.casefold(), collocate.casefold()), [])
        if not row.get("id"):
            return self._with_same_lists(place, row, self._by_words(place, row, sheet, same))
        if not (candidate := self.by_id.get(row["id"].lower())):
            raise CollocError(
                f"{place}: round {self.round.name!r} has no candidate with id {row['id']!r} ({base} + {collocate}). "
                "Import the sheet into its own round, or empty the id."
            )
        if not fits(candidate, row) and any(other.relation == candidate.relation for other in same):
            raise CollocError(
                f"{place}: the row has {base} + {collocate}, but the id of {candidate.base} + {candidate.collocate}. "
                "If only some columns were sorted, delete the column id."
            )
        return candidate

    def _with_same_lists(self, place: str, row: Mapping[str, str], candidate: Candidate) -> Candidate:
        """An answer A or B is about the lists that the annotator saw. Without an id, the row must show them."""
        lists = {"a": candidate.list_a, "b": candidate.list_b}
        seen = {column: " ".join(words) for column, words in lists.items() if words and column in row}
        if any(not could_show_as(_spaced(words), _spaced(row[column])) for column, words in seen.items()):
            raise CollocError(
                f"{place}: the lists A and B are not those of round {self.round.name!r}. "
                "Restore the column id, or have the row judged again on this round's sheet."
            )
        if self.round.is_comparison and self.round.choice.get("predecessors") and not seen:
            raise CollocError(
                f"{place}: the answer may be about the lists of the dropped round {self.round.name!r}. "
                "Restore the column id, or the columns A and B."
            )
        return candidate

    def _by_words(self, place: str, row: Mapping[str, str], sheet: Sheet | None, same: list[Candidate]) -> Candidate:
        language, relation = sheet or (None, None)
        language, relation = row.get("language") or language, row.get("relation") or relation

        def in_sheet(candidates: Iterable[Candidate]) -> list[Candidate]:
            return [each for each in candidates if _agree(each.language, language) and _agree(each.relation, relation)]

        words = row["base"], row["collocate"]
        found = in_sheet(same)
        found = [each for each in found if (each.base, each.collocate) == words] or found
        if not found:
            near = {each for word in words for each in self.by_either.get(word.casefold(), [])}
            found = in_sheet(each for each in sorted(near, key=lambda each: each.id) if fits(each, row))
        if len(found) == 1:
            return found[0]
        if not found:
            within = f" in {relation}" if relation else ""
            raise CollocError(
                f"{place}: {' + '.join(words)} is not a candidate of round {self.round.name!r}{within}. "
                "Restore the words or the column id, or remove the row."
            )
        options = " or ".join(f"{each.base} + {each.collocate} ({each.relation})" for each in found[:3])
        raise CollocError(f"{place}: {' + '.join(words)} could be {options}. Restore the column id or relation.")


def fits(candidate: Candidate, row: Mapping[str, str]) -> bool:
    """Whether a row's words may be the candidate's."""
    return could_show_as(candidate.base, row["base"]) and could_show_as(candidate.collocate, row["collocate"])


def _spaced(text: str) -> str:
    """Spreadsheets change line ends."""
    return " ".join(text.split())


def _agree(own: str | None, given: str | None) -> bool:
    return not own or not given or own.casefold() == given.casefold()
