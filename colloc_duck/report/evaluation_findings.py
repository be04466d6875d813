"""What an evaluation comes to. The report opens with it, and the dashboard shows the same."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from colloc_duck.evaluation.rows import Row, partition
from colloc_duck.evaluation.stored import Tables
from colloc_duck.evaluation.verdict import Answer, answers, main_answers, verdicts, with_marked_rankers


@dataclass(frozen=True)
class Pivot:
    """One value by ranking and column, as in the papers' tables. A column is a group and a title."""

    columns: list[tuple[str, str]]
    rows: dict[str, list[Row | None]]
    value: str
    facts: dict[str, list[Any]]

    @property
    def groups(self) -> list[tuple[int, str]]:
        """The width and title of each run of columns in one group."""
        return [(len(list(run)), group) for group, run in groupby(group for group, _ in self.columns)]


class Findings:
    """An evaluation's answers and main tables. All list the rankings in one `order`, which is the verdict's."""

    def __init__(self, tables: Tables) -> None:
        self.tables = tables = with_marked_rankers(tables)
        self.verdicts = verdicts(tables)
        self.is_per_headword = bool(len(tables["headwords"]))
        self.title = "ROC AUC per headword" if self.is_per_headword else "MAP"
        results = tables["results"].to_pylist()
        several = len(partition(results, "gold", "language")) > len(partition(results, "gold"))
        self.keys = ["gold", "language", "relation"] if several else ["gold", "relation"]

        found = main_answers(tables)
        self.overall = [answer for answer in found if answer.best["relation"] is None]
        cells = [answer for answer in found if answer.best["level"] == "cell"]
        relations = [answer for answer in found if answer.best["relation"] and answer.best["level"] != "cell"]
        self.relations = relations or cells
        self.cells = cells if len(cells) > len(self.relations) else []

        values = partition((row for answer in self.overall or cells for row in answer.rows), "ranking")
        means = {name: sum(row["value"] for row in part) / len(part) for (name,), part in values.items()}
        ranked = sorted(means, key=lambda name: -round(means[name], 12))
        self.order = list(dict.fromkeys([*ranked, *(row["ranking"] for row in results)]))

    @property
    def notes(self) -> dict[str, list[str]]:
        """Each note, and the golds that it is about."""
        parts = partition(self.tables["notes"].to_pylist(), "note")
        return {note: [row["gold"] for row in part if row["gold"]] for (note,), part in parts.items()}

    def scope(self, answer: Answer) -> str:
        """What an answer is about, without what all of them share."""
        keys = self.keys if len(self.tables["results"]["gold"].unique()) > 1 else self.keys[1:]
        side = answer.best["headword"] and f"by {answer.best['headword']}"
        return " ".join(filter(None, [*(answer.best[key] for key in keys), side])) or "all"

    def pivot(self, rows: Sequence[Row], keys: Sequence[str], value: str, facts: Sequence[str] = ()) -> Pivot:
        """The last key titles a column, and the others name its group."""
        parts = partition(rows, *keys)
        columns = [{row["ranking"]: row for row in part} for part in parts.values()]
        shown = [name for name in self.order if any(name in column for column in columns)]
        return Pivot(
            [(" ".join(filter(None, key[:-1])), "all" if key[-1] is None else str(key[-1])) for key in parts],
            {name: [column.get(name) for column in columns] for name in shown},
            value,
            {
                fact: [part[0].get(fact) for part in parts.values()]
                for fact in facts
                if any(row.get(fact) is not None for row in rows)
            },
        )

    def by_cell(self, metric: str) -> Pivot:
        """Each relation's candidates as one list."""
        cells = answers(self.tables, metric, "cell")
        overall = _rows(answers(self.tables, metric, "overall")) if len(cells) > 1 else []
        macro = [row | {"gold": "macro", "relation": "average"} for row in overall]
        return self.pivot(macro + _rows(cells), self.keys, metric, [*_sizes(metric), "unseen"])

    def by_level(self, metric: str) -> Pivot:
        rows = [
            row | {"group": f"{row['level']} ({row['average']})", "title": row[row["level"]]}
            for row in _rows(answers(self.tables, metric, "relation", "language"))
        ]
        return self.pivot(rows, ["group", "title"], metric, _sizes(metric))

    def main_tables(self) -> dict[str, Pivot]:
        """The figures that the answers rest on, under their captions."""
        if not self.is_per_headword:
            return {"MAP in each relation": self.by_cell("map")}
        return {
            f"{self.title} on {gold}": self.pivot(
                part, [*self.keys[1:], "headword"], "roc_auc", ["headwords", "candidates"]
            )
            for (gold,), part in partition(_rows(self.overall + self.relations), "gold").items()
        }


def _rows(found: Sequence[Answer]) -> list[Row]:
    return [row | {"wins": row["ranking"] in answer.winners} for answer in found for row in answer.rows]


def _sizes(metric: str) -> list[str]:
    return ["chance"] * (metric != "roc_auc") + ["candidates", "positives"]
