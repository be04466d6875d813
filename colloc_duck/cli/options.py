"""The options that commands share, and the decorator that adds them."""

import functools
import inspect
import sys
from collections.abc import Callable, Iterable
from itertools import islice
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperCommand

from colloc_duck.api import Warehouse
from colloc_duck.api.base import DEFAULT_DB
from colloc_duck.errors import CollocError

Corpus = Annotated[
    str | None, typer.Option("--corpus", metavar="NAME", help="The corpus. Optional if there is only one.")
]
Relations = Annotated[
    list[str] | None, typer.Option("--relation", metavar="NAME", help="Only this relation or family. May be repeated.")
]
Measures = Annotated[
    list[str] | None,
    typer.Option(
        "--measure", metavar="NAME", help="A measure, a model or `all`; log_dice by default. May be repeated."
    ),
]
Measure = Annotated[str, typer.Option("--measure", metavar="NAME", help="The measure or model to rank by.")]
MinFreq = Annotated[int, typer.Option("--min-freq", metavar="N", help="Leave out what occurs less often than this.")]
Grammars = Annotated[
    list[str] | None, typer.Option("--grammar", metavar="NAME|FILE", help="A shipped or TOML grammar. May be repeated.")
]
Language = Annotated[str | None, typer.Option("--lang", metavar="CODE", help="The language, such as en.")]
Encoding = Annotated[
    str | None, typer.Option("--encoding", metavar="NAME", help="The files' encoding, if not UTF-8, such as cp1252.")
]
Seed = Annotated[int, typer.Option("--seed", metavar="N", help="The seed of random choices.")]


def _option(name: str, kind: Any, default: Any, *flags: str, **settings: Any) -> inspect.Parameter:
    annotation = Annotated[kind, typer.Option(*flags, **settings)]
    return inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=annotation)


_OUTPUT = [
    _option(
        "output",
        Path | None,
        None,
        "--output",
        "-o",
        metavar="FILE",
        help="Write .csv, .tsv, .json, .parquet or .xlsx.",
    ),
    _option(
        "format",
        str | None,
        None,
        "--format",
        metavar="table|csv|tsv|json",
        help="By default, a table on a terminal and CSV in a pipe.",
    ),
    _option("raw", bool, False, "--raw", help="Put no apostrophe before text that a spreadsheet would run."),
]
_WAREHOUSE = [
    _option("memory", str | None, None, "--memory", metavar="SIZE", help="The memory to stay within, such as 4GB."),
    _option("threads", int | None, None, "--threads", metavar="N", help="The number of cores to use; all by default."),
    _option("show_sql", bool, False, "--show-sql", help="Print the SQL that runs."),
]


class _Command(TyperCommand):
    """Takes `--annotator ann bob` for `--annotator ann --annotator bob`, once the arguments have been given."""

    def parse_args(self, context: Any, words: list[str]) -> list[str]:
        options = {flag: each for each in self.params if each.param_type_name == "option" for flag in each.opts}
        arguments = [each.nargs for each in self.params if each.param_type_name == "argument"]
        wanted = len(words) if -1 in arguments else len(arguments)
        spread, repeatable, rest = [], None, iter(words)
        for word in rest:
            if word.startswith("-"):
                option = options.get(word)
                repeatable = word if option and option.multiple else None
                spread += [word, *islice(rest, option is not None and not getattr(option, "is_flag", False))]
            else:
                spread += [repeatable, word] if repeatable and wanted <= 0 else [word]
                wanted -= 1
        return super().parse_args(context, spread)


def command(
    app: typer.Typer, name: str | None = None, *, rows: bool = True, db: Path = DEFAULT_DB
) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """Register a function whose first parameter is the Warehouse. With `rows`, it returns a Result to print.

    A `db` other than the default is the command's own file, which COLLOC_DUCK_DB does not replace.
    """

    def register(function: Callable[..., Any]) -> Callable[..., Any]:
        @functools.wraps(function)
        def run(**options: Any) -> None:
            warehouse = Warehouse(options.pop("db"), **{each.name: options.pop(each.name) for each in _WAREHOUSE})
            if not rows:
                function(warehouse, **options)
                return
            output, format, raw = (options.pop(each.name) for each in _OUTPUT)
            format = _checked_format(warehouse, output, format, options)
            _show(function(warehouse, **options), output, format, raw)

        variable = "COLLOC_DUCK_DB" if db == DEFAULT_DB else None
        database = _option("db", Path, db, "--db", metavar="FILE", envvar=variable, help="The warehouse.")
        own = list(inspect.signature(function, eval_str=False).parameters.values())[1:]
        parameters = [*own, *(_OUTPUT if rows else []), database, *_WAREHOUSE]
        run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
        del run.__wrapped__
        return app.command(name, cls=_Command)(run)

    return register


def notify(notices: Iterable[str]) -> None:
    """Tell the user, on stderr."""
    for notice in notices:
        typer.echo(notice, err=True)


def _checked_format(warehouse: Warehouse, output: Path | None, format: str | None, options: dict[str, Any]) -> str:
    """The output format, settled before any work is done."""
    from colloc_duck.output.writers import format_of

    if output is not None and str(output) != "-":
        warehouse.protect_inputs(output, options)
        return format_of(output, format)
    format = format_of(Path(), format or ("table" if sys.stdout.isatty() else "csv"))
    if format in ("parquet", "xlsx"):
        raise CollocError(f"--format {format} is not text. Name a file with -o.")
    return format


def _show(result: Any, output: Path | None, format: str, raw: bool) -> None:
    if output is not None and str(output) != "-":
        result.save(output, format, raw)
    else:
        sys.stdout.flush()
        result.write(sys.stdout.buffer, format, raw)
        sys.stdout.buffer.flush()
    notify(result.notices)
