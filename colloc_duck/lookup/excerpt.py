"""Results that are part of a longer list."""

from collections.abc import Iterable

import pyarrow as pa

from colloc_duck.errors import counted
from colloc_duck.output.result import Result
from colloc_duck.voice import option


class Excerpt(Result):
    """Some rows of a longer list, which has `total` rows."""

    def __init__(self, rows: pa.Table, total: int, notices: Iterable[str] = ()) -> None:
        super().__init__(rows, notices)
        self.total = total

    @classmethod
    def counted(cls, rows: pa.Table, noun: str) -> "Excerpt":
        """From the first rows of a list, each with the list's length in the column `total`."""
        total = rows["total"][0].as_py() if len(rows) else 0
        notice = f"The first {len(rows):,} of {counted(total, noun)}; see {option('top')} and {option('top', None)}."
        return cls(rows.drop_columns("total"), total, [notice] * (len(rows) < total))
