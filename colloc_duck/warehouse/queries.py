"""Ad-hoc SQL, and the ready-made queries in queries/."""

import re
from collections.abc import Mapping
from importlib.resources import files
from pathlib import Path
from typing import Any

import duckdb

from colloc_duck.errors import CollocError, unknown
from colloc_duck.output.guard import Guard, protecting
from colloc_duck.output.result import Result
from colloc_duck.text_files import read_text
from colloc_duck.voice import option
from colloc_duck.warehouse.read_only import lock, only_reads, refuse_writing
from colloc_duck.warehouse.session import Session

# A header line such as `-- $top = 10: how many rows` gives a parameter its default.
_PARAMETER = re.compile(r"^-- \$(\w+)(?: = (.*?))?: ", re.MULTILINE)
# Whatever in a query may name a file: a string, a quoted name, or a bare one as in `from list.csv`.
_NAME = re.compile(r"""'((?:[^']|'')*)'|"([^"]*)"|--.*|([\w.]+)""")


def ready_made() -> dict[str, str]:
    """The text of each query in queries/, by name."""
    found = sorted((file.name, file) for file in files("colloc_duck.queries").iterdir() if file.name.endswith(".sql"))
    return {name.removesuffix(".sql"): file.read_text("utf-8") for name, file in found}


def list_queries() -> Result:
    """Each ready-made query's question and parameters."""
    rows = [
        {
            "query": name,
            "parameters": " ".join(
                found[1] + (f"={found[2]}" if found[2] else "") for found in _PARAMETER.finditer(text)
            ),
            "question": text.splitlines()[0].removeprefix("-- "),
        }
        for name, text in ready_made().items()
    ]
    return Result.of(rows)


def run_query(session: Session, query: str, parameters: Mapping[str, Any]) -> Result:
    """Stream the rows of SQL text, of a file, or of a ready-made query."""
    text = _text_of(query)
    defaults = {found[1]: None if found[2] == "null" else found[2] for found in _PARAMETER.finditer(text) if found[2]}
    values = defaults | dict(parameters)
    try:
        statements = session.connection.extract_statements(text)
        if not statements:
            raise CollocError("The query is empty.")
        for statement in statements:
            refuse_writing(session, statement)
        wanted = sorted({name for statement in statements for name in statement.named_parameters})
        for name in parameters:
            if name not in wanted:
                raise unknown("parameter", name, wanted)
        if missing := [name for name in wanted if name not in values]:
            raise CollocError(f"The query needs a value: pass {option('params', {missing[0]: 'VALUE'})}.")
        lock(session)
        with protecting(_files_in(text, values)):
            rows = session.query(text, values)
            # A dictionary would keep only one of two columns with the same name. Selecting them again numbers them.
            return session.fetch(rows if len(set(rows.columns)) == len(rows.columns) else rows.select("*"))
    except duckdb.Error as error:
        refused = re.search("read-only mode|configuration has been locked", str(error))
        raise (only_reads() if refused else CollocError(str(error))) from None


def _files_in(text: str, values: Mapping[str, Any]) -> Guard:
    names = ["".join(found).replace("''", "'") for found in _NAME.findall(text)]
    names += [str(each) for value in values.values() for each in (value if isinstance(value, list) else [value])]
    # A bare `*` is more likely a pattern of words than of files.
    return Guard.of(names, [name for name in names if re.search(r"[*?[].*\.\w+$|\w/\*+$", name)])


def _text_of(query: str) -> str:
    if query.lower().endswith(".sql") and "\n" not in query and Path(query).expanduser().is_file():
        return read_text(Path(query).expanduser())
    if not re.fullmatch(r"[\w./\\~-]+", query) or query.lower() in ("describe", "show"):
        return query
    name = query.lower().removeprefix("queries/").removesuffix(".sql").replace("-", "_")
    if name not in ready_made():
        raise unknown("file or ready-made query", query, ready_made())
    return ready_made()[name]
