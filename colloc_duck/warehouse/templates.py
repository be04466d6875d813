"""Renders the Jinja templates in sql/.

Jinja loops and fills in names. A user's value never becomes SQL text: write `$name` for a value that was passed in,
and `{{ bind(value) }}` for one from a loop. Views cannot take parameters, so they use `{{ literal(value) }}`.
"""

from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

import jinja2
import xxhash

from colloc_duck.lexicon import vocabulary
from colloc_duck.version import __version__

SQL_FOLDER = Path(str(files("colloc_duck.sql")))
_COMPILED = jinja2.FileSystemBytecodeCache()  # Saves a tenth of a second.
# A temporary folder that only this user can enter.
CACHE_FOLDER = Path(_COMPILED.directory)


def identifier(name: str) -> str:
    """A quoted SQL name."""
    return '"' + name.replace('"', '""') + '"'


def literal(value: object) -> str:
    """A quoted SQL string, or null."""
    return "null" if value is None else "'" + str(value).replace("'", "''") + "'"


_ENVIRONMENT = jinja2.Environment(
    loader=jinja2.FileSystemLoader(SQL_FOLDER),
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
    auto_reload=False,
    bytecode_cache=_COMPILED,
)
_ENVIRONMENT.globals.update(identifier=identifier, literal=literal, vocabulary=vocabulary)


@cache
def _template(name: str) -> jinja2.Template:
    return _ENVIRONMENT.get_template(name) if name.endswith(".sql") else _ENVIRONMENT.from_string(name)


def render(template: str, values: dict[str, Any]) -> tuple[str, dict[str, Any]]:
    """The SQL of a file in sql/, or of a one-line template, and the values that it may bind."""
    bound = dict(values)

    def bind(value: object) -> str:
        name = f"value_{len(bound)}"
        bound[name] = list(value) if isinstance(value, tuple) else value
        return f"${name}"

    return _template(template).render(values, bind=bind), bound


@cache
def template_texts() -> dict[str, str]:
    """The text of each file in sql/, by name."""
    names = [name for name in _ENVIRONMENT.list_templates() if name.endswith(".sql")]
    return {name: (SQL_FOLDER / name).read_text("utf-8") for name in names}


def templates_in(folder: str) -> list[str]:
    """The templates of a folder in sql/, by name."""
    return [f"{folder}/{path.name}" for path in sorted((SQL_FOLDER / folder).glob("*.sql"))]


@cache
def _digest() -> int:
    return xxhash.xxh3_64_intdigest("".join([__version__, *template_texts(), *template_texts().values()]).encode())


def fingerprint(*values: object) -> str:
    """Changes with these values, and with any template, so it tells without rendering whether SQL is the same."""
    return xxhash.xxh3_64_hexdigest(repr(values).encode(), _digest())


def constants(template: str) -> Any:
    """What a template sets at its top level, so that Python need not say it again."""
    return _template(template).module


KEY: tuple[str, ...] = tuple(constants("key.sql").KEY)
LEMMA_KEY: tuple[str, ...] = tuple(constants("key.sql").LEMMA_KEY)
