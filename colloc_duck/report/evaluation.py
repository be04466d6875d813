"""An evaluation as one self-contained HTML page."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from colloc_duck.evaluation.rows import Row, partition, rows_where
from colloc_duck.evaluation.stored import Tables
from colloc_duck.evaluation.verdict import headline_tests, verdicts
from colloc_duck.report.evaluation_figures import MAX_PANELS, cell_columns, figures, ranked_results, ranking_order
from colloc_duck.report.figures import FORMATS, inline_svg, render, styled
from colloc_duck.report.pages import templates

_ERRORS_SHOWN = 5


@dataclass(frozen=True)
class Pivot:
    """One value by ranking and column, as in the papers' tables. A column is a group and a title."""

    columns: list[tuple[str, str]]
    rows: dict[str, list[float | None]]
    facts: dict[str, list[Any]]

    @property
    def best(self) -> list[float | None]:
        return [
            max((v for v in column if v is not None), default=None) for column in zip(*self.rows.values(), strict=True)
        ]

    @property
    def groups(self) -> list[tuple[int, str]]:
        """The width and title of each run of columns in one group."""
        return [(len(list(run)), group) for group, run in groupby(group for group, _ in self.columns)]


def pivot(
    rows: Sequence[Row], keys: Sequence[str], value: str, order: Sequence[str], facts: Sequence[str] = ()
) -> Pivot:
    """Pivot rows. The last key titles a column, and the others name its group."""
    parts = partition(rows, *keys)
    values = [{row["ranking"]: row[value] for row in part} for part in parts.values()]
    return Pivot(
        [(" ".join(filter(None, key[:-1])), "all" if key[-1] is None else str(key[-1])) for key in parts],
        {name: [column.get(name) for column in values] for name in order if any(name in column for column in values)},
        {fact: [part[0][fact] for part in parts.values()] for fact in facts},
    )


def report(name: str, tables: Tables, *, page: bool = True, figure_files: bool = False) -> tuple[str, dict[str, bytes]]:
    """The page's HTML, and each figure's SVG, PDF and PNG by file name. Either may be left out."""
    images = {}
    saved: dict[str, bytes] = {}
    with styled():
        for figure_name, caption, figure in figures(tables):
            if page:
                images[figure_name] = inline_svg(figure, caption), caption
            if figure_files:
                saved |= {f"{figure_name}.{format}": render(figure, format) for format in FORMATS}
    return _page(name, tables, images) if page else "", saved


def _page(name: str, tables: Tables, images: Mapping[str, Any]) -> str:
    order, keys, averages = ranking_order(tables), cell_columns(tables), tables["averages"]
    ranked = ranked_results(tables)
    cells = len(partition(ranked, *keys))
    overall = [row | {"gold": "macro", "relation": "average"} for row in rows_where(averages, level="overall")]
    with_macro = ranked + [row | {"unseen": None} for row in overall if cells > 1]
    by_level = [
        row | {"group": f"{row['level']} ({row['average']})", "title": row[row["level"]]}
        for row in averages.to_pylist()
        if row["level"] in ("language", "relation")
    ]
    titles = {"pr_auc": "PR-AUC", "map": "MAP", "roc_auc": "ROC AUC"}
    sizes = ["chance", "candidates", "positives"]
    unseen = ["unseen"] if any(row["unseen"] is not None for row in ranked) else []

    def by_cell(table: str) -> dict[str, list[Row]]:
        return {" ".join(filter(None, key)): part for key, part in partition(tables[table].to_pylist(), *keys).items()}

    def facts(metric: str) -> list[str]:
        return sizes[1:] if metric == "roc_auc" else sizes

    template = templates().get_template("evaluation.html")
    return template.render(
        name=name,
        images=images,
        titles=titles,
        max_panels=MAX_PANELS if cells > MAX_PANELS else None,
        notes=tables["notes"].to_pylist(),
        verdicts=verdicts(tables["tests"]),
        cells={metric: pivot(with_macro, keys, metric, order, facts(metric) + unseen) for metric in titles},
        averages={metric: pivot(by_level, ["group", "title"], metric, order, facts(metric)) for metric in titles},
        headwords={
            gold: pivot(part, [*keys[1:], "headword"], "roc_auc", order, ["headwords", "candidates"])
            for (gold,), part in partition(tables["headwords"].to_pylist(), "gold").items()
        },
        tests=headline_tests(tables["tests"]),
        n_best={title: pivot(part, ["n"], "precision", order) for title, part in by_cell("n_best").items()},
        bands={title: pivot(part, ["band"], "map", order, sizes) for title, part in by_cell("bands").items()},
        errors=_errors(by_cell("errors"), order),
        correlations=[row for row in tables["correlations"].to_pylist() if row["metric"] != "pr_auc"],
        learning_curve=tables["learning_curve"].to_pylist(),
    )


def _errors(cells: Mapping[str, list[Row]], order: Sequence[str]) -> dict[str, dict[str, Any]]:
    """For each ranking and cell, its errors by kind."""
    errors: dict[str, dict[str, Any]] = {name: {} for name in order}
    for title, part in cells.items():
        for row in (row for row in part if row["place"] <= _ERRORS_SHOWN):
            errors[row["ranking"]].setdefault(title, {"false positive": [], "miss": []})[row["error"]].append(row)
    return errors
