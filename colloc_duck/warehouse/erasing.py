"""Tells whether a write has removed text, which stays in a DuckDB file's bytes until the file is rebuilt."""

import re
from collections.abc import Iterable

from colloc_duck.warehouse.session import Session

_TARGET = re.compile(
    r"\b(?:delete\s+from|update|truncate(?:\s+table)?|(?:merge|replace)\s+into|(?:drop|alter|replace)\s+(?:table|schema))"
    r"(?:\s+if\s+exists)?\s+(?!set\b)([\w.\"]+)",
    re.IGNORECASE,
)
# Bookkeeping that small writes replace as a matter of course, and that holds nobody's words.
_ROUTINE = ["fingerprint", "program_version", "verdict"]


def has_lost_text(session: Session, original: str) -> bool:
    """Whether a column lacks a string that it has in the attached `original`.

    Only the tables that the write deleted from, updated or dropped are compared, so an append costs next to nothing.
    """
    if not (named := _targets(session.history)):
        return False
    columns = session.rows("file/text_columns.sql", original=original, named=named, routine=_ROUTINE)
    return bool(columns) and session.value("file/lost_text.sql", original=original, columns=columns)


def _targets(statements: Iterable[str]) -> list[str]:
    names = {name.replace('"', "").lower() for sql in statements for name in _TARGET.findall(sql)}
    return sorted({name.removeprefix("warehouse.") for name in names} - {"coded.published"})
