"""A part of a ranked list."""

from dataclasses import dataclass

from colloc_duck.errors import unknown

SORTS = {name: name for name in ("relation", "base", "collocate", "frequency", "documents")} | {"score": "ranked_by"}


@dataclass(frozen=True)
class Paging:
    """A part of a list, sorted by relation, base, collocate, frequency, documents or score."""

    rows: int
    offset: int = 0
    sort: str = "score"
    descending: bool = True

    @property
    def column(self) -> str:
        if self.sort not in SORTS:
            raise unknown("column to sort by", self.sort, SORTS)
        return SORTS[self.sort]
