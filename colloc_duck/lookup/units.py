"""Units of three words and more. A pair grows a word at a time, by the relations of its own words."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import pyarrow as pa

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
class UnitSet:
    """Numbered units with their occurrences. They grow quicker if their `terms` are known, or `before` a sentence."""

    session: Session
    corpus: Corpus
    terms: Sequence[int] = ()
    before: int | None = None
    unit_places: pa.Table | None = None

    def of_pairs(self, pairs: Sequence[Row]) -> "UnitSet":
        """A unit for each pair, numbered from 0."""
        rows = [pair | {"unit": unit} for unit, pair in enumerate(pairs)]
        starts = Result.of(rows, ["unit", "relation_code", "base_code", "collocate_code"]).arrow()
        return replace(self, unit_places=self.table("units/unit_places.sql", starts=starts))

    def linked(self, size: int) -> "Links":
        """The words that go with the units of this size."""
        return Links(self, self.table("units/unit_links.sql", size=size))

    def sample(self, size: int) -> None:
        """Fill `sampled` with occurrences of the units that have grown."""
        self.session.run("lookup/examples_sample.sql", size=size, batch=None, **vars(self))

    def wordings(self) -> dict[int, str]:
        """How each unit that has grown is written."""
        self.sample(_READINGS)
        return dict(self.session.rows("units/unit_wordings.sql", corpus=self.corpus))

    def dispersions(self) -> dict[int, float]:
        """Gries's DP of each unit."""
        return dict(self.session.rows("units/unit_dispersion.sql", **vars(self)))

    def table(self, template: str, **values: Any) -> pa.Table:
        return self.session.table(template, **vars(self), **values)


@dataclass(frozen=True)
class Links:
    """The words that some units could take in."""

    units: UnitSet
    table: pa.Table

    def steps(self, partners: Sequence[int] = (), relations: list[int] | None = None) -> list[Row]:
        """The links to some terms, the commonest first, or else each unit's commonest link."""
        values = {"corpus": self.units.corpus, "partners": partners, "relations": relations}
        return self.units.session.table("units/unit_steps.sql", unit_links=self.table, **values).to_pylist()

    def grown(self, steps: Sequence[Row]) -> UnitSet:
        """The units after these steps. The longer ones are numbered from 0, unless a step has a number as `grown`."""
        if not (rows := [{"grown": number} | step for number, step in enumerate(steps)]):
            return self.units
        taken = Result.of(rows, ["unit", "grown", "relation_code", "role", "partner_code"]).arrow()
        places = self.units.table("units/unit_grow.sql", unit_links=self.table, steps=taken)
        return replace(self.units, unit_places=places)


def usual_units(session: Session, corpus: Corpus, pairs: Sequence[Row]) -> dict[int, str]:
    """By row, the longer unit that has more than half of a pair's occurrences."""
    if not any(pair["frequency"] >= LEAST for pair in pairs):
        return {}
    query = "select sentence from {{ corpus }}.sentences order by sentence limit 1 offset $count"
    before = session.value(query, corpus=corpus, count=SENTENCES) if corpus.sentences > SENTENCES else None
    units, least = UnitSet(session, corpus, before=before).of_pairs(pairs), LEAST_IN_A_SAMPLE if before else LEAST
    seen = dict(session.rows("select unit, count(*) from unit_places group by unit", **vars(units)))
    for size in range(2, LONGEST):
        links = units.linked(size)
        steps = [step for step in links.steps() if step["frequency"] >= max(least, seen[step["unit"]] // 2 + 1)]
        # What recurs in one text is mostly a quotation.
        if not (steps := [step for step in steps if step["documents"] >= min(2, corpus.documents)]):
            return units.wordings() if size > 2 else {}
        units = links.grown([step | {"grown": step["unit"]} for step in steps])
    return units.wordings()
