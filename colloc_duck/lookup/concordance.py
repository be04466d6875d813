"""Keyword-in-context lines."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import pyarrow as pa
from rich.cells import cell_len

from colloc_duck.errors import CollocError, counted
from colloc_duck.lookup.cql_hits import Hits, find_hits
from colloc_duck.lookup.excerpt import Excerpt
from colloc_duck.output.writers import displayed
from colloc_duck.voice import option
from colloc_duck.warehouse.corpora import Corpus
from colloc_duck.warehouse.session import Session

_SORT_WORDS, _SORT_MATCH = 3, 32
_MAX_NAMED = 500  # Up to so many sentences are named in the query, which lets DuckDB skip the rest.
_TOKENS_AT_ONCE = 2_000_000


class Concordance(Excerpt):
    """A page of a concordance."""

    def lines(self) -> Iterator[str]:
        """The hits in one column, with their contexts close on both sides."""
        names = ["line", "left", "match", "right", "sent_id", "doc_id", "source"]
        rows = [[cell.strip() for cell in row] for row in zip(*displayed(self.arrow().select(names)), strict=True)]
        widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
        for row in rows:
            gaps = [" " * (width - cell_len(cell)) for width, cell in zip(widths, row, strict=True)]
            line, left, match, right, sent_id, doc_id, source = row
            label = sent_id or doc_id or source
            yield f"{gaps[0]}{line}  {gaps[1]}{left}  {match}{gaps[2]}  {right}{gaps[3]}  {label}"

    def __repr__(self) -> str:
        return "\n".join([*self.lines(), *self.notices])


@dataclass(frozen=True)
class WantedLines:
    """Which lines of a concordance to show.

    Given to a table's look-up, it asks for the lines behind one number: that in the column `count` of the `row` whose
    naming cells these are.
    """

    context: int
    sort: str
    top: int | None
    offset: int
    sample: int | None
    seed: int
    count: str = "frequency"
    row: Sequence[str] = ()

    def cells(self, *names: str) -> dict[str, str]:
        """The row's cells under these names."""
        if len(names) != len(self.row):
            raise CollocError(f"A row of this table is named by: {', '.join(names)}.")
        return dict(zip(names, self.row, strict=True))

    def of(self, session: Session, corpus: Corpus, hits: Hits | None = None) -> Excerpt:
        """The lines of the view `hits`, with `left`, `match`, `right` and their sources. `total` counts every hit.

        The three parts join up to the text in its own spacing, so `left` may end and `right` begin with a space.
        """
        corpus.require_tokens("a concordance")
        hits = hits or Hits(*session.rows("select count(*), coalesce(max(last - first) + 1, 1) from hits")[0])
        total, sort = hits.total, self.sort
        listed = total if self.sample is None else min(self.sample, total)
        offset = min(self.offset, listed)
        end = listed if self.top is None else min(offset + self.top, listed)

        session.run("lookup/listed_hits.sql", sample=listed if listed < total else None, seed=str(self.seed))
        if sort != "text":
            for step in range(min(max(hits.longest, 1), _SORT_MATCH) if sort == "match" else _SORT_WORDS):
                session.run("lookup/sorted_hits.sql", corpus=corpus, sort=sort, step=step, end=end)
        session.run("lookup/shown_hits.sql", is_sorted=sort != "text", offset=offset, count=end - offset)
        batch = _TOKENS_AT_ONCE // (2 * self.context + max(hits.longest, _SORT_MATCH))
        starts = range(offset, max(end, offset + 1), batch)
        lines = pa.concat_tables(_lines(session, corpus, self.context, start + 1, start + batch) for start in starts)

        notice = counted(total, "hit") + (f" ({total / corpus.tokens * 1e6:,.2f} per million)." if total else ".")
        notice += f" A sample of {listed:,}, with seed {self.seed}." * (listed < total)
        if end - offset < listed:
            shown = f"Lines {offset + 1:,} to {end:,}" if end > offset else "No lines"
            notice += f" {shown} are shown; see {option('top')}, {option('offset')} and {option('top', None)}."
        return Concordance(lines, total, [notice, *hits.notices])


def concordance(session: Session, corpus: Corpus, query: str, lines: WantedLines) -> Excerpt:
    """The lines of a query."""
    corpus.require_tokens("a concordance")
    return lines.of(session, corpus, find_hits(session, corpus, query))


def _lines(session: Session, corpus: Corpus, context: int, first: int, last: int) -> pa.Table:
    query = "select distinct sentence from shown_hits where line between $first and $last order by all"
    sentences = [sentence for (sentence,) in session.rows(query, first=first, last=last)]
    named = sentences if len(sentences) <= _MAX_NAMED else None
    values = {"corpus": corpus, "context": context, "first_line": first, "last_line": last, "sentences": named}
    return session.table("lookup/concordance_lines.sql", **values)
