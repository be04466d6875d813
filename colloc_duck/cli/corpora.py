"""Commands that look after a warehouse and query it."""

import shlex
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from colloc_duck.api import Warehouse
from colloc_duck.cli.options import Corpus, Grammars, command, notify
from colloc_duck.errors import CollocError

if TYPE_CHECKING:
    from colloc_duck.output.result import Result

app = typer.Typer()


@command(app, db=Path("warehouse/demo.duckdb"))
def demo(warehouse: Warehouse) -> "Result":
    """Load the bundled corpus into a warehouse of its own, and show its best collocations."""
    result = warehouse.demo()
    db = f"--db {shlex.quote(str(warehouse.path))}"
    result.notices = [
        "\nThe demo's sentences, parses and gold labels are model-labelled. Try next:",
        *(f"  colloc-duck {words} {db}" for words in ("sketch decision", "evaluate", "dashboard")),
    ]
    return result


@command(app, rows=False)
def count(warehouse: Warehouse, grammar: Grammars = None, corpus: Corpus = None) -> None:
    """Count a loaded corpus again under other grammars, without its files."""
    notify([repr(warehouse.count(grammar, corpus))])


@command(app)
def sql(
    warehouse: Warehouse,
    query: Annotated[
        str | None, typer.Argument(help="SQL, a .sql file, or a ready-made query's name. Leave it out to list those.")
    ] = None,
    param: Annotated[list[str] | None, typer.Option(metavar="NAME=VALUE", help="The value of $NAME.")] = None,
) -> "Result":
    """Run read-only SQL."""
    if query is None:
        return warehouse.queries()
    for pair in param or []:
        if "=" not in pair:
            raise CollocError(f"--param {pair} has no value. Write it as --param {pair}=VALUE.")
    pairs = (pair.split("=", 1) for pair in param or [])
    return warehouse.sql(query, {name.strip().lstrip("$"): value for name, value in pairs}, stream=True)


@command(app)
def info(
    warehouse: Warehouse,
    corpus: Annotated[str | None, typer.Option(metavar="NAME", help="List this corpus's relations instead.")] = None,
) -> "Result":
    """Show what is loaded."""
    return warehouse.info(corpus)


@command(app)
def measures(warehouse: Warehouse) -> "Result":
    """Show each association measure's formula and use."""
    return warehouse.measures()


@command(app, rows=False)
def drop(
    warehouse: Warehouse,
    name: Annotated[str, typer.Argument(help="A corpus or subcorpus.")],
    source: Annotated[list[str] | None, typer.Option(metavar="FILE", help="Only this file or folder of it.")] = None,
) -> None:
    """Remove a corpus, or some of its files. Gold standards, judgements and models stay."""
    notify([f"Dropped {', '.join(warehouse.drop(name, source=source))}."])


@command(app, rows=False)
def merge(
    warehouse: Warehouse,
    paths: Annotated[list[Path], typer.Argument(metavar="WAREHOUSE...", help="The files to add to --db.")],
    corpus: Annotated[str | None, typer.Option(metavar="NAME", help="Join all their corpora under this name.")] = None,
) -> None:
    """Add other warehouses to this one. Corpora of the same name are joined."""
    notify(warehouse.merge(paths, corpus))
