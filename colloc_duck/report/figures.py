"""The look of every figure, and saving it. Fit to print, and legible to colour-blind readers.

with styled():
    figure, (axes,) = panels(1)
    axes.plot(x, y, **line_style(0), label=name)
    html = inline_svg(figure, "Precision by recall")
    save(figure, Path("figures/curve.pdf"))
"""

import base64
import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import matplotlib
from markupsafe import Markup
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from colloc_duck.errors import CollocError
from colloc_duck.output.replacing import replacing

FORMATS = ("svg", "pdf", "png")
# Okabe and Ito's palette. Dashes, markers and hatching repeat what colour says, for grey print.
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000")
GREY = "#767676"
_DASHES = ("-", "--", "-.", (0, (1, 1)), (0, (6, 1.5)), (0, (3, 1, 1, 1, 1, 1)), (0, (2, 3)))
_MARKERS = "os^DvPX"
_HATCHES = ("", "////", "....", "\\\\\\\\", "xxxx", "----", "")
_PAGE_WIDTH = 7.2  # Inches: two columns of a journal page.
_STYLE: dict[Any, Any] = {
    "font.size": 8.5,
    "axes.titlesize": 9.5,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "grid.color": "#e3e3e3",
    "legend.frameon": False,
    "legend.handlelength": 3,
    "lines.linewidth": 1.4,
    "hatch.linewidth": 0.4,
    "savefig.dpi": 300,
    "pdf.fonttype": 42,  # Publishers refuse Type 3 fonts.
    "svg.hashsalt": "colloc-duck",  # The same figure gives the same file.
    "text.parse_math": False,  # A dollar sign in a word is text.
}


@contextmanager
def styled() -> Iterator[None]:
    """Draw and save figures inside this block."""
    with matplotlib.rc_context(_STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from font")
        yield


def panels(count: int, *, height: float = 2.7, columns: int = 3, **shared: Any) -> tuple[Figure, list[Axes]]:
    """A page-wide figure with this many panels, in rows that are each `height` inches tall."""
    columns = min(columns, count)
    rows = -(-count // columns)
    figure = Figure(figsize=(_PAGE_WIDTH, height * rows + 0.5), layout="constrained")
    grid = list(figure.subplots(rows, columns, squeeze=False, **shared).flat)
    for unused in grid[count:]:
        unused.remove()
    return figure, grid[:count]


def line_style(index: int, *, markers: bool = False) -> dict[str, Any]:
    style = {"color": COLOURS[index % len(COLOURS)], "linestyle": _DASHES[index % len(_DASHES)]}
    return style | ({"marker": _MARKERS[index % len(_MARKERS)], "markersize": 4} if markers else {})


def bar_style(index: int) -> dict[str, Any]:
    colour, hatch = COLOURS[index % len(COLOURS)], _HATCHES[index % len(_HATCHES)]
    return {"color": colour, "hatch": hatch, "edgecolor": "white", "linewidth": 0}


def legend(figure: Figure) -> None:
    """One legend below all the panels, with each label once."""
    handles = {
        label: handle for axes in figure.axes for handle, label in zip(*axes.get_legend_handles_labels(), strict=True)
    }
    figure.legend(handles.values(), handles.keys(), loc="outside lower center", ncols=4)


def render(figure: Figure, format: str) -> bytes:
    """The figure as an SVG, PDF or PNG file's content, without a date."""
    if format not in FORMATS:
        raise CollocError(f"Figures are not saved as {format!r}. Use .svg, .pdf or .png.")
    content = io.BytesIO()
    figure.savefig(content, format=format, metadata={"svg": {"Date": None}, "pdf": {"CreationDate": None}}.get(format))
    figure.set_layout_engine("none")  # Further formats keep this layout.
    return content.getvalue()


def save(figure: Figure, path: Path) -> None:
    """Write the figure in the format that the path's extension names."""
    content = render(figure, path.suffix.lower().lstrip("."))
    with replacing(path) as draft:
        draft.write_bytes(content)


def inline_svg(figure: Figure, description: str) -> Markup:
    """An `img` element that holds the figure, for a self-contained page."""
    source = base64.b64encode(render(figure, "svg")).decode()
    return Markup('<img alt="{}" src="data:image/svg+xml;base64,{}">').format(description, source)
