"""The stored format: its version and its tables."""

import duckdb

from colloc_duck.errors import CollocError
from colloc_duck.voice import option
from colloc_duck.warehouse.corpora import EMPTY
from colloc_duck.warehouse.session import Session
from colloc_duck.warehouse.templates import fingerprint, templates_in

FORMAT_VERSION = 2


def check_format(session: Session, database: str = "warehouse") -> int:
    """The format of an attached warehouse, or 0 for an empty database. Anything else is refused."""
    try:
        version = session.value("select version from {{ database }}.coded.format", database=database)
    except (duckdb.CatalogException, duckdb.BinderException):
        if session.value("select count(*) from duckdb_tables() where database_name = $name", name=database):
            raise CollocError(
                f"{session.path} is a DuckDB file, but not a colloc-duck warehouse. Name another with {option('db')}."
            ) from None
        return 0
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
    session.run("file/record_published.sql", names=["coded.*"], fingerprints=[fingerprint()])


def has_present_tables(session: Session) -> bool:
    """Whether this very program has created the tables of a warehouse of the present format."""
    return session.value("select fingerprint from coded.published where name = 'coded.*'") == fingerprint()
