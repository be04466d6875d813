"""A table of a TOML file, whose faults are reported with their place."""

from collections.abc import Mapping, Sequence
from typing import Any

import duckdb

from colloc_duck.errors import CollocError, unknown
from colloc_duck.patterns import boundary_fault, unicode_classes

_TYPE_NAMES = {str: "text in quotes", bool: "true or false", int: "a whole number", dict: "a table", list: "a list"}


class Settings:
    """A TOML table that knows where it stands. In its texts, @name stands for one of the `lists`."""

    def __init__(self, values: object, place: str, lists: Mapping[str, Sequence[str]] | None = None) -> None:
        self.place, self.lists = place, lists
        if not isinstance(values, dict):
            raise self.error('this must be a table, such as { upos = "NOUN" }')
        self.values: dict[str, Any] = {key.lower(): value for key, value in values.items()}

    def error(self, cause: str) -> CollocError:
        return CollocError(f"{self.place}: {cause}.")

    def allow(self, *keys: str) -> None:
        for key in self.values:
            if key not in keys:
                raise unknown("key", key, keys, self.place)

    def get(self, key: str, kind: type, default: Any) -> Any:
        value = self.values.get(key, default)
        if key in self.values and type(value) is not kind:
            raise self.error(f"{key} must be {_TYPE_NAMES[kind]}")
        return value

    def texts(self, key: str) -> tuple[str, ...]:
        value = self.values.get(key, [])
        texts = value if isinstance(value, list) else [value]
        if not all(isinstance(text, str) and text.strip() for text in texts) or (key in self.values and not texts):
            raise self.error(f"{key} must be text in quotes, or a list of such texts")
        return self.expanded(texts)

    def expanded(self, texts: Sequence[str]) -> tuple[str, ...]:
        found: list[str] = []
        for text in map(str.strip, texts):
            if self.lists is None or not text.startswith("@"):
                found.append(text)
            elif text[1:] in self.lists:
                found += self.lists[text[1:]] or [text]  # An empty list must still match nothing.
            else:
                raise unknown("list", text[1:], self.lists, self.place)
        return tuple(found)

    def labels(self, key: str) -> tuple[str, ...]:
        """Labels as typed, since some schemes have capitals, and as UD writes them."""
        return tuple(dict.fromkeys(label for text in self.texts(key) for label in (text, text.lower())))

    def pattern(self, key: str) -> str:
        """A regular expression, checked by the engine that will run it."""
        if fault := boundary_fault(self.get(key, str, "")):
            raise self.error(fault)
        if pattern := unicode_classes(self.get(key, str, "")):
            try:
                duckdb.cursor().execute("select regexp_full_match('', $pattern)", {"pattern": pattern}).fetchall()
            except duckdb.Error as error:
                raise self.error(f"{key} is not a regular expression: {error}") from None
        return pattern

    def choice(self, key: str, choices: Sequence[str], default: str | None = None) -> str:
        value = self.get(key, str, default)
        if value is None:
            raise self.error(f"{key} is missing. Set it to {' or '.join(map(repr, choices))}")
        if value.lower() not in choices:
            raise unknown(key, value, choices, self.place)
        return value.lower()

    def table(self, key: str) -> "Settings":
        return self.inner(self.values.get(key, {}), key)

    def inner(self, values: object, name: str) -> "Settings":
        return Settings(values, f"{self.place}: {name}", self.lists)
