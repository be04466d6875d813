"""Which ranking wins, and whether the paired tests bear that out."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import pyarrow as pa

from colloc_duck.arrays import array_of
from colloc_duck.evaluation.rows import Row, partition, rows_where, with_columns

LEVEL = 0.05
FEW_POSITIVES = 10
METRIC_TITLES = {"map": "MAP", "pr_auc": "PR-AUC", "roc_auc": "ROC AUC"}
_CROSS_VALIDATED = "cross-validated"
_SCOPE = ("level", "gold", "language", "relation", "headword")


@dataclass(frozen=True)
class Answer:
    """The rankings of one scope, such as a relation, with the best first. Each row has its `value` and any test."""

    rows: list[Row]

    @property
    def best(self) -> Row:
        return self.rows[0]

    @property
    def is_tested(self) -> bool:
        return "against" in self.best

    @property
    def rivals(self) -> list[Row]:
        """The tested rankings that order the candidates otherwise than the best."""
        return [row for row in self.rows if row.get("against") == self.best["ranking"]]

    @property
    def twins(self) -> list[str]:
        return [row["ranking"] for row in self.rows[1:] if self.is_tested and row["against"] != self.best["ranking"]]

    @property
    def same_ranking(self) -> str:
        return f"The same ranking is given by {abridged(self.twins)}." if self.twins else ""

    @property
    def close(self) -> list[str]:
        return [row["ranking"] for row in self.rivals if row["p_value"] >= LEVEL]

    @property
    def obstacle(self) -> str | None:
        """Why no test says whether the best one leads. Resamples of a few items vary too little to be believed."""
        unit, size = ("headwords", "headwords") if "headwords" in self.best else ("collocations", "positives")
        if not self.is_tested:
            return "It was not tested against the others."
        if not self.rivals:
            return "No other ranking differs from it."
        if self.best[size] < FEW_POSITIVES:
            return f"There are too few {unit} to test it: only {self.best[size]}."
        return None

    @cached_property
    def winners(self) -> list[str]:
        """The best ranking and its twins, but only if they are significantly ahead of every other."""
        return [] if self.obstacle or self.close else [self.best["ranking"], *self.twins]

    @property
    def lead(self) -> str:
        if self.obstacle:
            return self.obstacle
        nearest = max(self.rivals, key=lambda row: row["p_value"])
        p = f"p = {max(nearest['p_value'], 0.001):.3f} against {nearest['ranking']}"
        if self.close:
            return f"A paired test cannot tell it from {abridged(self.close)} ({p})."
        return f"It beats the rest in paired tests ({p})."

    @property
    def verdict(self) -> str:
        best = self.best
        figure = f"ROC AUC per headword on {best['gold']}" if "headwords" in best else "macro MAP"
        interval = f" (95% interval {best['low']:.3f} to {best['high']:.3f})" if self.is_tested else ""
        opening = f"The best {figure} is {best['value']:.3f}, by {best['ranking']}{interval}."
        return " ".join(filter(None, [opening, self.same_ranking, self.lead]))


def answers(tables: Mapping[str, pa.Table], metric: str, *levels: str) -> list[Answer]:
    """The answer for each scope at these levels of the table of tests."""
    found = []
    tests = partition(rows_where(tables["tests"], metric=metric), *_SCOPE)
    for level in levels:
        source = tables[{"cell": "results", "headwords": "headwords"}.get(level, "averages")].to_pylist()
        shared = dict.fromkeys(_SCOPE) | {"level": level, "chance": 0.5}
        rows = [shared | row | {"value": row[metric]} for row in source if row[metric] is not None]
        for scope, part in partition((row for row in rows if row["level"] == level), *_SCOPE).items():
            by_name = {row["ranking"]: row for row in sorted(part, key=lambda row: -round(row["value"], 12))}
            tested = [by_name[test["ranking"]] | test for test in tests.get(scope, [])]
            found.append(Answer(tested or list(by_name.values())))
    return found


def main_answers(tables: Mapping[str, pa.Table]) -> list[Answer]:
    """By ROC AUC per headword where that was asked for, and else by MAP."""
    return answers(tables, "roc_auc", "headwords") or answers(tables, "map", "overall", "relation", "cell")


def verdicts(tables: Mapping[str, pa.Table]) -> list[str]:
    return [answer.verdict for answer in main_answers(tables) if answer.best["relation"] is None]


def cross_validation_note(ranker: str) -> str:
    return f"{ranker} is {_CROSS_VALIDATED}: each candidate was scored by a ranker that had not seen its label."


def with_marked_rankers(tables: Mapping[str, pa.Table]) -> dict[str, pa.Table]:
    """The tables for a reader: a ranking that a note calls cross-validated has that in its name."""
    notes = [note for note in tables["notes"]["note"].to_pylist() if f" {_CROSS_VALIDATED}: " in note]
    marked = {
        name: f"{name} ({_CROSS_VALIDATED})"
        for name in tables["results"]["ranking"].unique().to_pylist()
        if any(note.startswith((f"{name} is ", f"{name} was ", f"{name} has ")) for note in notes)
    }

    def renamed(table: pa.Table) -> pa.Table:
        names = {column: table[column].to_pylist() for column in ("ranking", "against") if column in table.column_names}
        cells = {
            column: array_of([marked.get(name, name) for name in own], pa.string()) for column, own in names.items()
        }
        return with_columns(table, **cells)

    return {name: renamed(table) if marked else table for name, table in tables.items()}


def abridged(names: list[str]) -> str:
    """The first few names, for a sentence."""
    return ", ".join(names[:6]) + (f" and {len(names) - 6} more" if len(names) > 6 else "")
