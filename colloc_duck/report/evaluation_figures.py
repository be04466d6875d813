"""The figures of an evaluation, drawn from its tables."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pyarrow as pa
from matplotlib.figure import Figure
from matplotlib.ticker import NullLocator, StrMethodFormatter

from colloc_duck.evaluation.rows import Row, partition, rows_where
from colloc_duck.evaluation.stored import Tables
from colloc_duck.evaluation.verdict import METRIC_TITLES, Answer
from colloc_duck.report.evaluation_findings import Findings
from colloc_duck.report.figures import COLOURS, GREY, legend, line_style, panels

Part = tuple[str, list[Row]]

MAX_PANELS = 9
_LEADERS = 8
_STANDINGS: dict[str, dict[str, Any]] = {
    "significantly ahead": {"color": COLOURS[1], "marker": "D"},
    "the best, or too close to tell": {"color": COLOURS[0], "marker": "o"},
    "significantly behind": {"color": GREY, "marker": "o", "markerfacecolor": "white"},
    "not tested": {"color": "black", "marker": "s"},
}
_FAMILIAR = ("frequency", "t_score", "log_likelihood", "log_dice", "mi")
_POINTS: dict[bool, dict[str, Any]] = {
    False: {"label": "other candidate", "marker": ".", "color": "#b0b0b0", "markersize": 3.5, "markeredgewidth": 0},
    True: {"label": "collocation", "marker": "+", "color": COLOURS[0], "markersize": 4, "markeredgewidth": 0.7},
}


def figures(findings: Findings) -> Iterator[tuple[str, str, Figure]]:
    """Each figure that the tables have data for: its file name, caption and drawing."""
    tables, order = findings.tables, findings.order
    averages, tests = tables["averages"], tables["tests"]
    whiskers = ", with 95% intervals" if len(tests) else ""
    languages = _parts(rows_where(averages, level="language"), "language")
    relations = _parts(rows_where(averages, level="relation"), "relation")
    cells = _parts([row for row in tables["results"].to_pylist() if row["map"] is not None], *findings.keys)

    yield "leaders", f"The best rankings in each relation, by {findings.title}{whiskers}.", _leaders(findings)
    if totals := [row | {"chance": 0.5} for row in rows_where(tables["headwords"], relation=None)]:
        bars = _bars(_parts(totals, "gold"), tests, "roc_auc", order, ["gold", "relation"])
        yield "auc_by_headword", f"ROC AUC per headword, weighted by candidates{whiskers}.", bars
        tests, whiskers = tests[:0], ""
    if languages:
        curves = _curves(languages, tables["curves"], ["level", "language"], order)
        yield "curves_by_language", "Precision by recall, over all of a language's candidates.", curves
        bars = _bars(languages, tests, "pr_auc", order, ["level", "language"])
        yield "auc_by_language", f"PR-AUC for each language (micro-average){whiskers}.", bars
    if len(cells) > len(languages):
        curves = _curves(cells, tables["curves"], ["gold", "language", "relation"], order)
        yield "curves_by_relation", "Precision by recall, in each relation.", curves
    if len(relations) > 1:
        bars = _bars(relations, tests, "pr_auc", order, ["level", "relation"])
        yield "auc_by_relation", f"PR-AUC for each relation (macro-average){whiskers}.", bars
    if len(tables["scatter"]):
        caption = "Frequency against MI of the candidates that were seen. Points are spread sideways within a count."
        yield "frequency_against_mi", caption, _scatter(tables["scatter"])
    if len(tables["learning_curve"]):
        yield "learning_curve", "The overall result by the number of training labels.", _learning_curve(tables)


def _parts(rows: list[Row], *columns: str) -> list[Part]:
    """A title and rows for each panel. Past MAX_PANELS, those with the fewest collocations are left out."""
    parts = partition(rows, *columns)
    largest = sorted(parts, key=lambda key: -parts[key][0]["positives"])[:MAX_PANELS]
    return [(" ".join(filter(None, key)) or "all candidates", part) for key, part in parts.items() if key in largest]


def _matching(table: pa.Table, part: list[Row], columns: list[str], **wanted: str) -> list[Row]:
    return rows_where(table, **{column: part[0][column] for column in columns}, **wanted)


def _columns(rows: list[Row], *names: str) -> list[np.ndarray]:
    return [np.array([row[name] for row in rows], float) for name in names]


def _leaders(findings: Findings) -> Figure:
    largest = sorted(findings.relations, key=lambda answer: -answer.best["positives"])[:MAX_PANELS]
    shown = [answer for answer in findings.relations if answer in largest]
    most = min(_LEADERS, len(findings.order))
    figure, grid = panels(len(shown), height=0.17 * most + 0.75, columns=2)
    for axes, answer in zip(grid, shown, strict=True):
        rows = [row for row in answer.rows if row["ranking"] not in answer.twins][:most]
        for place, row in enumerate(rows):
            style = _STANDINGS[standing := _standing(answer, row)]
            if answer.is_tested:
                axes.hlines(place, row["low"], row["high"], style["color"], linewidth=1.1)
            axes.plot(row["value"], place, linestyle="", markersize=4.5, label=standing, **style)
        axes.axvline(answer.best["chance"], color=GREY, linestyle="--", linewidth=0.8, label="chance")
        axes.set_yticks(range(len(rows)), [row["ranking"] for row in rows])
        axes.set(title=findings.scope(answer), xlabel=findings.title, ylim=(most - 0.4, -0.6))
        axes.grid(axis="x")
    legend(figure)
    return figure


def _standing(answer: Answer, row: Row) -> str:
    ahead, close, behind, untested = _STANDINGS
    if answer.obstacle:
        return untested
    if row is answer.best:
        return ahead if answer.winners else close
    return close if row["ranking"] in answer.close else behind


def _curves(parts: list[Part], curves: pa.Table, columns: list[str], order: list[str]) -> Figure:
    """As many curves as there are colours: the best ranking, the familiar ones, the worst, then the next best."""
    wanted = list(dict.fromkeys([order[0], *(name for name in _FAMILIAR if name in order), order[-1], *order]))
    shown = [name for name in order if name in wanted[: len(COLOURS)]]
    figure, grid = panels(len(parts), height=2.3 if len(parts) > 2 else 3.2, sharex=True, sharey=True)
    for axes, (title, part) in zip(grid, parts, strict=True):
        points = partition(_matching(curves, part, columns), "ranking")
        for index, name in enumerate(shown):
            if curve := points.get((name,)):
                style = line_style(index, markers=len(curve) < 10)
                axes.plot(*_columns(curve, "recall", "precision"), label=name, **style)
        axes.axhline(part[0]["chance"], color=GREY, linewidth=0.8, label="chance")
        axes.set(title=title, xlim=(0, 1), xticks=[0, 0.5, 1], xticklabels=["0", "0.5", "1"])
    grid[0].set_ylim(0, min(1.02, 1.05 * grid[0].get_ylim()[1]))
    for axes in grid[::3]:
        axes.set_ylabel("Precision")
    for axes in grid[-3:]:
        axes.set_xlabel("Recall")
        axes.tick_params(labelbottom=True)
    legend(figure)
    return figure


def _bars(parts: list[Part], tests: pa.Table, metric: str, order: list[str], columns: list[str]) -> Figure:
    names = sorted({row["ranking"] for _, part in parts for row in part}, key=order.index)
    places = {name: place for place, name in enumerate(names)}
    figure, grid = panels(len(parts), height=0.15 * len(names) + 0.6, sharex=True)
    for index, (axes, (title, part)) in enumerate(zip(grid, parts, strict=True)):
        axes.barh([places[row["ranking"]] for row in part], *_columns(part, metric), color=COLOURS[5])
        bounds = _matching(tests, part, columns, metric=metric)
        low, high = _columns(bounds, "low", "high")
        axes.hlines([places[row["ranking"]] for row in bounds], low, high, "black", linewidth=0.9)
        axes.axvline(part[0]["chance"], color=COLOURS[1], linestyle="--", linewidth=1, label="chance")
        axes.set(title=title, xlabel=METRIC_TITLES[metric])
        labels = [] if index % 3 else names
        axes.set_yticks(range(len(labels)), labels)
        axes.set_ylim(len(names) - 0.4, -0.6)
        axes.tick_params(labelbottom=True)
        axes.grid(axis="x")
    legend(figure)
    return figure


def _scatter(points: pa.Table) -> Figure:
    parts = list(partition(points.to_pylist(), "gold").items())[:MAX_PANELS]
    figure, grid = panels(len(parts), height=2.6 if len(parts) > 2 else 3.4, sharey=True)
    for axes, ((gold,), part) in zip(grid, parts, strict=True):
        for label, style in _POINTS.items():
            frequency, mi = _columns([row for row in part if row["label"] == label], "frequency", "mi")
            spread = frequency + np.random.default_rng(0).uniform(-0.2, 0.2, len(frequency))
            axes.plot(spread, mi, linestyle="", **style)
        axes.set(title=gold, xscale="log", xlabel="Frequency")
        axes.xaxis.set(major_formatter=StrMethodFormatter("{x:,.0f}"), minor_locator=NullLocator())
    for axes in grid[::3]:
        axes.set_ylabel("MI")
    legend(figure)
    return figure


def _learning_curve(tables: Tables) -> Figure:
    curves = partition(tables["learning_curve"].to_pylist(), "ranking")
    metric, title = ("roc_auc", "ROC AUC per headword") if len(tables["headwords"]) else ("map", "Macro MAP")
    figure, (axes,) = panels(1)
    for index, ((name,), part) in enumerate(curves.items()):
        axes.plot(*_columns(part, "labels", metric), label=name, **line_style(index, markers=True))
    plain = [row for row in rows_where(tables["averages"], level="overall") if (row["ranking"],) not in curves]
    if metric == "map" and plain:
        axes.axhline(plain[0]["map"], color=GREY, linewidth=0.8, label=f"best measure ({plain[0]['ranking']})")
    axes.set(xlabel="Training labels", ylabel=title, xlim=(0, None))
    axes.grid()
    legend(figure)
    return figure
