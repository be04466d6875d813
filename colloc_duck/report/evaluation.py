"""An evaluation as one self-contained HTML page."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from importlib.resources import files
from os import PathLike
from pathlib import Path
from typing import Any

import jinja2
import polars as pl

from colloc_duck.evaluation.verdict import headline_tests, verdicts
from colloc_duck.output.writers import replacing
from colloc_duck.report.evaluation_figures import MAX_PANELS, Tables, cell_columns, figures, ranking_order
from colloc_duck.report.figures import FORMATS, inline_svg, render, styled


@dataclass(frozen=True)
class Grid:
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
        return pl.Series([group for group, _ in self.columns]).rle().struct.unnest().rows()


def grid(table: pl.DataFrame, keys: Sequence[str], value: str, order: Sequence[str], facts: Sequence[str] = ()) -> Grid:
    """Pivot a table. The last key titles a column, and the others name its group."""
    parts = table.partition_by(keys, as_dict=True)
    values = [dict(part.select("ranking", value).iter_rows()) for part in parts.values()]
    return Grid(
        [(" ".join(filter(None, key[:-1])), "all" if key[-1] is None else str(key[-1])) for key in parts],
        {name: [column.get(name) for column in values] for name in order if any(name in column for column in values)},
        {fact: [part[fact][0] for part in parts.values()] for fact in facts},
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


def write_report(
    name: str, tables: Tables, page: str | PathLike[str] | None, folder: str | PathLike[str] | None
) -> None:
    """Write the page, and the figures into a folder. Either may be None."""
    html, saved = report(name, tables, page=page is not None, figure_files=folder is not None)
    contents = {Path(folder or "", file): content for file, content in saved.items()}
    for path, content in (contents | ({Path(page): html.encode()} if page else {})).items():
        with replacing(path) as draft:
            draft.write_bytes(content)


def _page(name: str, tables: Tables, images: Mapping[str, Any]) -> str:
    order, results, averages = ranking_order(tables), tables["results"], tables["averages"]
    keys = cell_columns(results)
    ranked = results.drop_nulls("map")
    overall = averages.filter(level="overall").with_columns(gold=pl.lit("macro"), relation=pl.lit("average"))
    with_macro = pl.concat([ranked, overall], how="diagonal") if ranked.select(keys).n_unique() > 1 else ranked
    by_level = averages.filter(pl.col("level").is_in(["language", "relation"])).with_columns(
        group=pl.format("{} ({})", "level", "average"), title=pl.coalesce("language", "relation")
    )
    titles = {"pr_auc": "PR-AUC", "map": "MAP", "roc_auc": "ROC AUC"}
    sizes = ["chance", "candidates", "positives"]
    unseen = ["unseen"] if ranked["unseen"].count() else []

    def by_cell(table: pl.DataFrame) -> dict[str, pl.DataFrame]:
        return {" ".join(filter(None, key)): part for key, part in table.partition_by(keys, as_dict=True).items()}

    def facts(metric: str) -> list[str]:
        return sizes[1:] if metric == "roc_auc" else sizes

    template = (files("colloc_duck.report") / "templates" / "evaluation.html").read_text("utf-8")
    environment = jinja2.Environment(autoescape=True, trim_blocks=True, lstrip_blocks=True)
    return environment.from_string(template).render(
        name=name,
        images=images,
        titles=titles,
        max_panels=MAX_PANELS if ranked.select(keys).n_unique() > MAX_PANELS else None,
        notes=tables["notes"].to_dicts(),
        verdicts=verdicts(tables["tests"]),
        cells={metric: grid(with_macro, keys, metric, order, facts(metric) + unseen) for metric in titles},
        averages={metric: grid(by_level, ["group", "title"], metric, order, facts(metric)) for metric in titles},
        headwords={
            gold: grid(part, [*keys[1:], "headword"], "roc_auc", order, ["headwords", "candidates"])
            for (gold,), part in tables["headwords"].partition_by("gold", as_dict=True).items()
        },
        tests=headline_tests(tables["tests"]).to_dicts(),
        n_best={title: grid(part, ["n"], "precision", order) for title, part in by_cell(tables["n_best"]).items()},
        bands={title: grid(part, ["band"], "map", order, sizes) for title, part in by_cell(tables["bands"]).items()},
        errors=_errors(by_cell(tables["errors"].filter(pl.col("place") <= 5)), order),
        correlations=tables["correlations"].filter(pl.col("metric") != "pr_auc").to_dicts(),
        learning_curve=tables["learning_curve"].to_dicts(),
    )


def _errors(cells: Mapping[str, pl.DataFrame], order: Sequence[str]) -> dict[str, dict[str, Any]]:
    """For each ranking and cell, its errors by kind."""
    errors: dict[str, dict[str, Any]] = {name: {} for name in order}
    for title, part in cells.items():
        for row in part.iter_rows(named=True):
            errors[row["ranking"]].setdefault(title, {"false positive": [], "miss": []})[row["error"]].append(row)
    return errors
