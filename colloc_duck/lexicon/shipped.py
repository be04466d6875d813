"""The lexicons that come with colloc-duck. A test checks them as a user's files are checked, so a load need not."""

import re
from pathlib import Path

import pyarrow as pa
import xxhash

from colloc_duck.arrays import table_of_rows
from colloc_duck.lazy import lazy_imports

with lazy_imports():
    from pyarrow import csv

_FOLDER = Path(__file__).parent
# The columns of both files, which are read into one table. A noun's row has no pattern.
COLUMNS = ("pattern", "collocate", "preposition", "bases", "noun", "classes", "rating", "function")
TEXT = dict.fromkeys(COLUMNS, pa.string())


def lexicon_name(language: str | None) -> str:
    """pt-BR has the lexicon pt."""
    return re.split("[-_]", language or "")[0].lower()


def shipped_names() -> list[str]:
    return sorted({path.parent.name for path in _FOLDER.glob("*/*.tsv")})


def shipped_files(name: str) -> list[Path]:
    return sorted((_FOLDER / name).glob("*.tsv")) if name in shipped_names() else []


def shipped_digest(name: str) -> str:
    return xxhash.xxh3_64_hexdigest(b"".join(path.read_bytes() for path in shipped_files(name)))


def shipped_entries(name: str) -> pa.Table:
    """The rows of a language's files, if it has any."""
    parsing = csv.ParseOptions(delimiter="\t", quote_char=False)
    columns = csv.ConvertOptions(column_types=TEXT, include_columns=COLUMNS, include_missing_columns=True)
    tables = [csv.read_csv(path, parse_options=parsing, convert_options=columns) for path in shipped_files(name)]
    return pa.concat_tables([table_of_rows([], TEXT), *tables])
