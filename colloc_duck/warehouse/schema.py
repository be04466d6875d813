"""The stored format: its version, its tables and its public views."""

import re

import xxhash

from colloc_duck.errors import CollocError
from colloc_duck.warehouse.corpora import EMPTY, corpora
from colloc_duck.warehouse.measures import definitions, measures
from colloc_duck.warehouse.session import Session
from colloc_duck.warehouse.templates import SQL_FOLDER, identifier, literal, render, templates_in

FORMAT_VERSION = 2
_MEASURES = "measure.*"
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
    """Define the measures, and each `sql/views/NN_name.sql` as a view with the comments in its header.

    What the file has already is left alone, since defining everything takes longer than most writes.
    """
    glossary = _column_comments((SQL_FOLDER / "glossary.sql").read_text("utf-8"))
    glossary = {name: f"{measure.formula}. {measure.use}" for name, measure in measures().items()} | glossary
    values = {"corpora": corpora(session) or [EMPTY], "measures": list(measures())}
    selects = {name: render(template, values)[0] for name, template in public_views().items()}
    fingerprints = {name: _fingerprint(select, glossary) for name, select in selects.items()}
    fingerprints[_MEASURES] = _fingerprint(definitions())
    stored = dict(session.rows("file/published.sql", measures=_MEASURES))
    if taken := [name for name in selects if stored.get(name) == "table"]:
        raise CollocError(f"{session.path} has a table {taken[0]}, whose name a public view needs. Rename the table.")
    if not (stale := [name for name, fingerprint in fingerprints.items() if stored.get(name) != fingerprint]):
        return
    script = [definitions()] * (_MEASURES in stale)
    script += [f"create or replace view {name} as\n{selects[name]}\n" for name in stale if name in selects]
    session.execute(";".join(["begin", *script]), {})
    script = []
    for name, columns in session.rows("corpus/view_columns.sql", names=stale):
        header = selects[name].partition("\n\n")[0]
        comments = glossary | _column_comments(header)
        script.append(f"comment on view {name} is {literal(_unwrapped(_COLUMN_COMMENT.sub('', header)))}")
        script += [f"comment on column {name}.{identifier(each)} is {literal(comments.get(each))}" for each in columns]
    session.connection.execute(";".join([*script, "commit"])).fetchall()
    session.run("file/record_published.sql", names=list(fingerprints), fingerprints=list(fingerprints.values()))


def public_views() -> dict[str, str]:
    """The template of each public view."""
    return {template.removesuffix(".sql").partition("_")[2]: template for template in templates_in("views")}


def _fingerprint(*parts: object) -> str:
    return xxhash.xxh3_64_hexdigest(repr(parts).encode())


def _unwrapped(comment: str) -> str:
    return " ".join(re.sub(r"^--", "", comment, flags=re.MULTILINE).split())


def _column_comments(header: str) -> dict[str, str]:
    return {name: _unwrapped(text) for name, text in _COLUMN_COMMENT.findall(header)}
