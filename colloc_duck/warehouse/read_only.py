"""Keeps a user's SQL from writing files.

DuckDB has no setting that lets a query read files but not write them. So the warehouse is attached read-only, the
settings are locked, and the few statements that could still write are refused before any runs.
"""

import re

import duckdb

from colloc_duck.errors import CollocError
from colloc_duck.voice import option
from colloc_duck.warehouse.session import Session
from colloc_duck.warehouse.templates import render

# These change only how a query is understood, or how fast it runs.
SETTINGS = [
    *("Calendar", "TimeZone", "default_collation", "default_null_order", "default_order", "explain_output"),
    *("file_search_path", "ieee_floating_point_ops", "integer_division", "memory_limit", "pivot_limit"),
    *("preserve_insertion_order", "schema", "search_path", "threads"),
]
# Those that change tables can only reach temporary ones. MULTI is a `pivot`.
_KINDS = {
    *("SELECT", "EXPLAIN", "MULTI", "CALL", "SET", "PREPARE", "EXECUTE", "TRANSACTION"),
    *("CREATE", "INSERT", "UPDATE", "MERGE_INTO", "DELETE", "ALTER", "DROP"),
}
_LISTING = re.compile(
    r"(\s|--[^\r\n]*+)*+pragma\s+(collations|database_list|database_size|functions|metadata_info|platform|show"
    r"|show_databases|show_tables|show_tables_expanded|storage_info|table_info|version)\s*(\([\w\s'\".]*\))?[\s;]*",
    re.IGNORECASE,
)
# The keywords of the statements that are not among _KINDS, or that reach beyond the database.
_KEYWORDS = re.compile(
    "attach|checkpoint|connect|copy|detach|export|extensions|import|install|load|pragma|resource|secret", re.IGNORECASE
)


def only_reads() -> CollocError:
    """The error for a query that would write."""
    return CollocError(
        f"`sql` only reads. Write files with {option('save')}; to change the warehouse, open it in a DuckDB client."
    )


def refuse_writing(session: Session, statement: duckdb.Statement) -> None:
    """Refuse a statement that could write a file, or that holds one, as `explain`, `prepare` and `with` can."""
    if _LISTING.fullmatch(statement.query):
        return
    try:
        if statement.type.name in _KINDS:
            # Misspelled, a name, a string or a comment still parses, and a keyword does not.
            session.connection.extract_statements(_KEYWORDS.sub(r"\g<0>_", statement.query))
            return
    except (ValueError, duckdb.ParserException):  # Python has no name for some kinds.
        pass
    raise only_reads()


def lock(session: Session) -> None:
    """Fix the settings for good, and with them the paths of logs, profiles, secrets and spilled data."""
    session.execute(*render("file/lock.sql", {"settings": SETTINGS}), quiet=True)
    if not session.value("select readonly from duckdb_databases() where database_name = 'warehouse'"):
        # An older format is read through memory, where a change would seem to succeed.
        session.run("begin transaction read only")
