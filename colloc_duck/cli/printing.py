"""What commands print: rows on stdout or in a file, and everything else on stderr."""

import shlex
import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

import typer

from colloc_duck.api.base import Base
from colloc_duck.api.declaration import Option
from colloc_duck.errors import CollocError, counted
from colloc_duck.lazy import lazy_imports
from colloc_duck.output.guard import Guard, check_output, protecting

with lazy_imports():
    from colloc_duck.output.writers import format_of

DEMO_DB = "warehouse/demo.duckdb"
_OUTPUT, _FORMATS = ("--output", "-o"), "table|csv|tsv|json"


@dataclass
class Destination:
    """Where rows go."""

    output: Annotated[str | None, Option("Write .csv, .tsv, .json, .parquet or .xlsx.", "FILE", flags=_OUTPUT)] = None
    format: Annotated[str | None, Option("By default, a table on a terminal and CSV in a pipe.", _FORMATS)] = None
    raw: Annotated[bool, Option("Put no apostrophe before text that a spreadsheet would run.")] = False

    def check(self, guard: Guard) -> None:
        """Settle the format, and refuse a file that may not be written, before any work is done."""
        if self.output not in (None, "-"):
            with protecting(guard):
                check_output(Path(self.output))
            self.format = format_of(Path(self.output), self.format)
            return
        self.output, self.format = None, format_of(Path(), self.format or ("table" if sys.stdout.isatty() else "csv"))
        if self.format in ("parquet", "xlsx"):
            raise CollocError(f"--format {self.format} is not text. Name a file with -o.")

    def show(self, result: Any, warehouse: Base, method: str) -> None:
        if hasattr(result, "relations"):
            result.relations.notices = [result.report().splitlines()[0], *result.notices]
            result = result.relations
        if self.output:
            result.save(self.output, self.format, self.raw)
        else:
            sys.stdout.flush()
            result.write(sys.stdout.buffer, self.format, self.raw)
            sys.stdout.buffer.flush()
        notify(_after_demo(warehouse) if method == "demo" else result.notices)


def notify(notices: Iterable[str]) -> None:
    """Tell the user, on stderr."""
    for notice in notices:
        typer.echo(notice, err=True)


def _after_demo(warehouse: Base) -> Iterable[str]:
    yield "\nThe demo's sentences, parses and gold labels are model-labelled. Try next:"
    for words in ("sketch decision", "evaluate", "dashboard"):
        yield f"  colloc-duck {words} --db {shlex.quote(str(warehouse.path))}"


def _folders(sheets: Any, /, **_: object) -> Iterable[str]:
    sizes: dict[Path, list[int]] = {}
    for sheet in sheets:
        sizes.setdefault(Path(sheet["sheet"]).parent, []).append(sheet["candidates"])
    for folder, rows in sizes.items():
        yield f"{folder}: {counted(sum(rows), 'row')} in {counted(len(rows), 'sheet')}"
    yield from sheets.notices


# The operations that print no rows, and what they say instead, given their result and their arguments.
REPORTS: dict[str, Callable[..., Iterable[str]]] = {
    **dict.fromkeys(("load", "count"), lambda summary, /, **_: [repr(summary)]),
    **dict.fromkeys(("merge", "annotate_mark"), lambda notices, /, **_: notices),
    **dict.fromkeys(("annotate_export", "annotate_compare", "annotate_review"), _folders),
    "drop": lambda names, /, **_: [f"Dropped {', '.join(names)}."],
    "drop_gold": lambda used, name: [
        f"Dropped the gold {name}.",
        *(f"Dropped the evaluation {each}." for each in used),
    ],
    "drop_evaluation": lambda _, name: [f"Dropped the evaluation {name}."],
    "drop_model": lambda _, name: [f"Dropped the model {name}."],
    "drop_embedding": lambda _, name: [f"Dropped the vectors {name}."],
    "annotate_drop": lambda _, round, force=False: [f"Dropped the round {round}."],
    "save_model": lambda _, name, path: [f"Saved the model {name} in {path}."],
    "pages": lambda notices, output, **_: [*notices, f"Wrote {output}."],
    "dashboard": lambda nothing, **_: [],
}
