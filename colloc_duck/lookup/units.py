"""Units of three words and more. A pair grows a word at a time, by the relations of its own words.

The table `unit_places` has the occurrences of some numbered units, and `unit_links` the words that they could take in.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from colloc_duck.output.result import Result
from colloc_duck.warehouse.corpora import Corpus
from colloc_duck.warehouse.session import Session

Row = dict[str, Any]
LONGEST = 5
# A word's sketch reads only so many sentences for its units, which keeps it quick in any corpus.
SENTENCES = 250_000
# The occurrences that a usual unit needs, and those that it needs if they are only a sample.
LEAST, LEAST_IN_A_SAMPLE = 3, 8
_READINGS = 24


@dataclass(frozen=True)
class Growth:
    """Grows units in a corpus. It is quicker if it knows their `terms`, or stops `before` a sentence."""

    session: Session
    corpus: Corpus
    terms: Sequence[int] = ()
    before: int | None = None

    def start(self, pairs: Sequence[Row]) -> None:
        """Make each pair a unit, numbered from 0."""
        rows = [pair | {"unit": unit} for unit, pair in enumerate(pairs)]
        starts = Result.of(rows, ["unit", "relation_code", "base_code", "collocate_code"]).arrow()
        self.session.run("units/unit_places.sql", starts=starts, **self._values)

    def link(self, size: int) -> None:
        """Find the words that go with the units of this size."""
        self.session.run("units/unit_links.sql", size=size, **self._values)

    def steps(self, partners: Sequence[int] = (), relations: list[int] | None = None) -> list[Row]:
        """The links to some terms, the commonest first, or else each unit's commonest link."""
        values = {"corpus": self.corpus, "partners": partners, "relations": relations}
        return self.session.table("units/unit_steps.sql", **values).to_pylist()

    def grow(self, steps: Sequence[Row]) -> None:
        """Take these steps. The longer units are numbered from 0, unless a step has a number as `grown`."""
        rows = [{"grown": number} | step for number, step in enumerate(steps)]
        if rows:
            table = Result.of(rows, ["unit", "grown", "relation_code", "role", "partner_code"]).arrow()
            self.session.run("units/unit_grow.sql", steps=table)

    def sample(self, size: int) -> None:
        """Fill `sampled` with occurrences of the units that have grown."""
        self.session.run("lookup/examples_sample.sql", corpus=self.corpus, size=size, batch=None)

    def wordings(self) -> dict[int, str]:
        """How each unit that has grown is written."""
        self.sample(_READINGS)
        return dict(self.session.rows("units/unit_wordings.sql", corpus=self.corpus))

    def dispersions(self) -> dict[int, float]:
        """Gries's DP of each unit."""
        return dict(self.session.rows("units/unit_dispersion.sql", corpus=self.corpus))

    @property
    def _values(self) -> dict[str, Any]:
        return {"corpus": self.corpus, "terms": self.terms, "before": self.before}


def usual_units(session: Session, corpus: Corpus, pairs: Sequence[Row]) -> dict[int, str]:
    """By row, the longer unit that has more than half of a pair's occurrences."""
    if not any(pair["frequency"] >= LEAST for pair in pairs):
        return {}
    query = "select sentence from {{ corpus }}.sentences limit 1 offset $count"
    before = session.value(query, corpus=corpus, count=SENTENCES) if corpus.sentences > SENTENCES else None
    growth, least = Growth(session, corpus, before=before), LEAST_IN_A_SAMPLE if before else LEAST
    growth.start(pairs)
    seen = dict(session.rows("select unit, count(*) from unit_places group by unit"))
    for size in range(2, LONGEST):
        growth.link(size)
        steps = [step for step in growth.steps() if step["frequency"] >= max(least, seen[step["unit"]] // 2 + 1)]
        # What recurs in one text is mostly a quotation.
        if not (steps := [step for step in steps if step["documents"] >= min(2, corpus.documents)]):
            return growth.wordings() if size > 2 else {}
        growth.grow([step | {"grown": step["unit"]} for step in steps])
    return growth.wordings()
