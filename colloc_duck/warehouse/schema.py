"""The stored format: its version, its tables and its public views."""

import re

from colloc_duck.errors import CollocError
from colloc_duck.warehouse.corpora import EMPTY, corpora
from colloc_duck.warehouse.measures import definitions, measures
from colloc_duck.warehouse.session import Session
from colloc_duck.warehouse.templates import SQL_FOLDER, identifier, literal, render, templates_in

FORMAT_VERSION = 2
_COLUMN_COMMENT = re.compile(r"^-- (\w+): (.*(?:\n--  .*)*)", re.MULTILINE)


def check_format(session: Session) -> int:
    """The format of a warehouse, or 0 for an empty database. Anything else is refused."""
    tables = session.rows(
        "select schema_name, table_name from duckdb_tables() where database_name = current_database()"
    )
    if not tables:
        return 0
    if ("coded", "format") not in tables:
        raise CollocError(f"{session.path} is a DuckDB file, but not a colloc-duck warehouse. Name another with --db.")
    version = session.value("select version from coded.format")
    if version > FORMAT_VERSION:
        raise CollocError(
            f"{session.path} has format {version}, which is newer than this colloc-duck's format {FORMAT_VERSION}. "
            "Upgrade colloc-duck."
        )
    return version


def create_tables(session: Session) -> None:
    """Create whatever is missing."""
    for template in templates_in("schema"):
        session.run(template, format_version=FORMAT_VERSION)
    session.run("corpus/create.sql", corpus=EMPTY)


def publish_views(session: Session) -> None:
    """Define the measures, and each `sql/views/NN_name.sql` as a view with the comments in its header."""
    session.execute(definitions(), {})
    glossary = _column_comments((SQL_FOLDER / "glossary.sql").read_text("utf-8"))
    glossary = {name: f"{measure.formula}. {measure.use}" for name, measure in measures().items()} | glossary
    values = {"corpora": corpora(session) or [EMPTY], "measures": list(measures())}
    tables = session.rows(
        "select table_name from duckdb_tables() where database_name = 'warehouse' and schema_name = 'main'"
    )
    headers = {}
    for template in templates_in("views"):
        name = template.removesuffix(".sql").partition("_")[2]
        if (name,) in tables:
            raise CollocError(f"{session.path} has a table {name}, whose name a public view needs. Rename the table.")
        select = render(template, values)[0]
        headers[name] = select.partition("\n\n")[0]
        session.execute(f"create or replace view {name} as\n{select}", {})
    script = []
    for name, columns in session.rows("corpus/view_columns.sql", names=list(headers)):
        comments = glossary | _column_comments(headers[name])
        script.append(f"comment on view {name} is {literal(_unwrapped(_COLUMN_COMMENT.sub('', headers[name])))}")
        script += [f"comment on column {name}.{identifier(each)} is {literal(comments.get(each))}" for each in columns]
    session.connection.execute(";".join(["begin", *script, "commit"])).fetchall()


def _unwrapped(comment: str) -> str:
    return " ".join(re.sub(r"^--", "", comment, flags=re.MULTILINE).split())


def _column_comments(header: str) -> dict[str, str]:
    return {name: _unwrapped(text) for name, text in _COLUMN_COMMENT.findall(header)}
