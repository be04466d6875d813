"""Results that people read under headings."""

from collections.abc import Iterator, Sequence
from itertools import groupby

import pyarrow as pa

from colloc_duck.output.result import Result
from colloc_duck.output.writers import table_lines


class Grouped(Result):
    """Rows that a terminal shows in groups, each under a `title` made from its first row, and only in some columns."""

    def __init__(self, rows: pa.Table, title: str, shown: Sequence[str], notices: Sequence[str] = ()) -> None:
        super().__init__(rows, notices)
        self._title, self._shown = title, [name for name in shown if name in rows.column_names]

    def lines(self) -> Iterator[str]:
        header, rule, *body = table_lines(self.arrow().select(self._shown))
        yield from (f"  {header}", f"  {rule}")
        for title, group in groupby(zip(self.rows(), body, strict=True), lambda each: self._title.format(**each[0])):
            yield "\n" + "".join(character if character.isprintable() else repr(character)[1:-1] for character in title)
            yield from (f"  {line}" for _, line in group)

    def __repr__(self) -> str:
        return "\n".join([*self.lines(), *self.notices])
