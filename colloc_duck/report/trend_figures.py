"""The plots of `trends`. A page shows one with `inline_svg(draw(result.course), ...)`, inside `styled()`."""

from collections import defaultdict
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

from colloc_duck.errors import CollocError
from colloc_duck.lookup.trends import LEVEL, Course, Row
from colloc_duck.report.figures import COLOURS, GREY, panels, save, styled

_MOST_COLLOCATES, _MOST_LABELS, _OF_EACH_LIST = 30, 25, 3


def save_plot(course: Course, path: Path) -> None:
    if not course.rows:
        raise CollocError("There are no rows, and so there is nothing to plot.")
    with styled():
        save(draw(course), path)


def draw(course: Course) -> Figure:
    """A word's collocates as a grid of scores, or else the rates of what changes most. There must be rows."""
    return _grid(course) if course.word else _rates(course)


def _grid(course: Course) -> Figure:
    parts = course.division.parts
    columns = {part["part"]: place for place, part in enumerate(parts)}
    series: dict[tuple[str, ...], list[Row]] = defaultdict(list)
    for row in course.rows:
        series[row["collocate"], row["heading"], row["collocate_pos"], row["pos"]].append(row)
    # Those that head most lists are shown, in the order of the parts where they occur.
    shown = sorted(series, key=lambda key: -sum(1 / row["rank"] for row in series[key] if row["rank"]))[
        :_MOST_COLLOCATES
    ]
    shown.sort(
        key=lambda key: np.average(
            [columns[row["part"]] for row in series[key]], weights=[row["per_million"] for row in series[key]]
        )
    )
    scores = np.full((len(shown), len(parts)), np.nan)
    for place, key in enumerate(shown):
        for row in series[key]:
            scores[place, columns[row["part"]]] = row["score"]
    figure, (axes,) = panels(1, height=0.6 + 0.17 * len(shown))
    mesh = axes.pcolormesh(scores, cmap="viridis_r", edgecolors="white", linewidth=0.5 * (len(parts) < 100))
    figure.colorbar(mesh, label=f"{course.measure} (blank: not found)", aspect=40)
    step = -(-len(parts) // _MOST_LABELS)
    labels = [part["value"][:20] for part in parts[::step]]
    axes.set_xticks(np.arange(0, len(parts), step) + 0.5, labels, rotation=90 * (len("".join(labels)) > 40))
    axes.set_yticks(np.arange(len(shown)) + 0.5, [f"{word[:25]} ({heading[:40]})" for word, heading, *_ in shown])
    axes.set(title=f"Collocates of {course.word}", xlabel=course.division.field)
    axes.invert_yaxis()
    return figure


def _rates(course: Course) -> Figure:
    rows = [row for row in course.rows if row["rank"] <= _OF_EACH_LIST]
    times = np.array([part["time"] for part in course.division.parts])
    figure, every = panels(len(rows), height=1.6, sharex=True)
    for axes, row in zip(every, rows, strict=True):
        colour = COLOURS[row["slope"] < 0] if row["p"] < LEVEL else GREY
        axes.plot(times, row["rates"], "o", color=colour, markersize=2.5)
        axes.plot(times, np.mean(row["rates"]) + row["slope"] * (times - times.mean()), color=colour)
        axes.set(title=f"{row['wording'][:25]} (p = {row['p']:.2g})", ylim=(-0.04 * max(row["rates"]), None))
    figure.supxlabel(course.division.field, fontsize="medium")
    figure.supylabel("per million tokens", fontsize="medium")
    return figure
