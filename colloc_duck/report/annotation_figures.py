"""The plot of a pooled round's precision, and the chart of a blind comparison."""

from collections.abc import Sequence
from pathlib import Path

from matplotlib.ticker import MaxNLocator, PercentFormatter

from colloc_duck.errors import CollocError
from colloc_duck.evaluation.rows import Row, partition
from colloc_duck.report.figures import bar_style, legend, line_style, panels, save, styled

MAX_PANELS = 18
_PLOTTED = ("n", "precision", "at_least", "at_most")


def save_precision(rows: Sequence[Row], path: Path) -> list[str]:
    """One panel for each language and relation. A band spans what unjudged candidates could still make of a line."""
    lists = partition(rows, "language", "relation")
    longest = sorted(lists, key=lambda key: -lists[key][-1]["n"])[:MAX_PANELS]
    rankings = list(dict.fromkeys(row["ranking"] for row in rows))
    if all(row["precision"] is None for row in rows):
        raise CollocError("There is nothing to plot: no candidate has been judged yet.")
    with styled():
        figure, grid = panels(len(longest), sharey=True)
        for axes, key in zip(grid, (key for key in lists if key in longest), strict=True):
            for (ranking,), line in partition(lists[key], "ranking").items():
                n, precision, least, most = ([row[column] for row in line] for column in _PLOTTED)
                style = line_style(rankings.index(ranking), markers=True)
                axes.plot(n, precision, label=ranking, clip_on=False, **style)
                axes.fill_between(n, least, most, color=style["color"], alpha=0.1, lw=0)
            most_unjudged = max(row["unjudged"] for row in lists[key])
            unjudged = f"\nup to {most_unjudged} unjudged in a list" * bool(most_unjudged)
            axes.set(title=" ".join(filter(None, key)) + unjudged, xlabel="n best", ylim=(0, 1))
            axes.xaxis.set_major_locator(MaxNLocator(5, integer=True, steps=[1, 2, 5, 10]))
            axes.yaxis.set_major_formatter(PercentFormatter(1))
            axes.grid(axis="y")
        figure.supylabel("precision", fontsize="medium")
        legend(figure)
        save(figure, path)
    return [f"The plot has the {MAX_PANELS} relations with the longest lists."] * (len(lists) > MAX_PANELS)


def save_tally(rows: Sequence[Row], path: Path) -> None:
    """One stacked bar for each relation, as in the Slovene paper, with the sign test over headwords beside it."""
    parts = {
        "first_better": (f"{rows[0]['first']} better", bar_style(0)),
        "similar": ("similar", {"color": "#d0d0d0"}),
        "second_better": (f"{rows[0]['second']} better", bar_style(1)),
    }
    with styled():
        figure, (axes,) = panels(1, height=0.6 + 0.3 * len(rows))
        places, left = range(len(rows)), [0.0] * len(rows)
        for column, (label, style) in parts.items():
            shares = [row[column] / row["answers"] for row in rows]
            bars = axes.barh(places, shares, 0.7, left, label=label, **style)
            counts = [f"{row[column]:,}" if share >= 0.04 else "" for row, share in zip(rows, shares, strict=True)]
            axes.bar_label(bars, counts, label_type="center", bbox={"color": "white", "pad": 0.15, "boxstyle": "round"})
            left = [start + share for start, share in zip(left, shares, strict=True)]
        axes.set_yticks(places, [" ".join(filter(None, [row["language"], row["relation"]])) for row in rows])
        axes.set(xlim=(0, 1), ylim=(len(rows) - 0.5, -0.5), xlabel="share of answers")
        axes.xaxis.set_major_formatter(PercentFormatter(1))
        tests = axes.secondary_yaxis("right")
        tests.set_yticks(places, [f"p = {row['p_headwords']:.2g}" for row in rows])
        tests.tick_params(length=0)
        tests.spines["right"].set_visible(False)
        legend(figure)
        save(figure, path)
