"""An evaluation as one self-contained HTML page."""

from collections.abc import Mapping, Sequence
from typing import Any

from colloc_duck.evaluation.rows import Row, partition
from colloc_duck.evaluation.stored import Tables
from colloc_duck.evaluation.verdict import METRIC_TITLES
from colloc_duck.report.evaluation_figures import MAX_PANELS, figures
from colloc_duck.report.evaluation_findings import Findings
from colloc_duck.report.figures import FORMATS, inline_svg, render, styled
from colloc_duck.report.pages import templates

_ERRORS_SHOWN = 5


def report(name: str, tables: Tables, *, page: bool = True, figure_files: bool = False) -> tuple[str, dict[str, bytes]]:
    """The page's HTML, and each figure's SVG, PDF and PNG by file name. Either may be left out."""
    findings, images = Findings(tables), {}
    saved: dict[str, bytes] = {}
    with styled():
        for figure_name, caption, figure in figures(findings):
            if page:
                images[figure_name] = inline_svg(figure, caption), caption
            if figure_files:
                saved |= {f"{figure_name}.{format}": render(figure, format) for format in FORMATS}
    return _page(name, findings, images) if page else "", saved


def _page(name: str, findings: Findings, images: Mapping[str, Any]) -> str:
    tables, sizes = findings.tables, ["chance", "candidates", "positives"]

    def by_cell(table: str) -> dict[str, list[Row]]:
        parts = partition(tables[table].to_pylist(), *findings.keys)
        return {" ".join(filter(None, key)): part for key, part in parts.items()}

    template = templates().get_template("evaluation.html")
    return template.render(
        name=name,
        findings=findings,
        images=images,
        titles=METRIC_TITLES,
        max_panels=MAX_PANELS if len(findings.cells or findings.relations) > MAX_PANELS else None,
        tests=[row for answer in findings.overall if answer.is_tested for row in answer.rows],
        n_best={title: findings.pivot(part, ["n"], "precision") for title, part in by_cell("n_best").items()},
        bands={title: findings.pivot(part, ["band"], "map", sizes) for title, part in by_cell("bands").items()},
        errors=_errors(by_cell("errors"), findings.order),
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
