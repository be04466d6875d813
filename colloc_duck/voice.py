"""Lets a message name an option or an operation as its reader would type it: in Python, in a shell, or on a page."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar


class Voice:
    """Python's way of naming things. The skins have their own."""

    is_shell = False

    def option(self, name: str, value: object) -> str:
        if name in _OUTSIDE_METHODS:
            return _OUTSIDE_METHODS[name]
        return f"`{name}`" if value is ... else f"`{name}={_python(value)}`"

    def command(self, method: str, arguments: tuple[str, ...], options: dict[str, object]) -> str:
        owner = f"Warehouse({options.pop('db')!r})" if "db" in options else "Warehouse"
        given = [*map(_python, arguments), *(f"{name}={_python(value)}" for name, value in options.items())]
        return f"{owner}.{method}({', '.join(given)})"


_OUTSIDE_METHODS = {"db": "`Warehouse(PATH)`", "save": "`.save(PATH)`"}
_PLACEHOLDER = re.compile("NAME|PATH|FILE|FIELD|CODE|N")
_VOICE = ContextVar("voice", default=Voice())  # noqa: B039


def _python(value: object) -> str:
    """A placeholder such as NAME stands for a value of the reader's choice."""
    return value if isinstance(value, str) and _PLACEHOLDER.fullmatch(value) else repr(value)


def option(name: str, value: object = ...) -> str:
    """A parameter of the API, perhaps with a value. `db` is the warehouse's path, and `save` is where rows go."""
    return _VOICE.get().option(name, value)


def command(method: str, /, *arguments: str, **options: object) -> str:
    """A call of one of the API's methods."""
    return _VOICE.get().command(method, arguments, options)


def in_shell(advice: str) -> str:
    """Advice that only a shell's user needs, to go at the end of a message."""
    return f" {advice}" * _VOICE.get().is_shell


def current_voice() -> Voice:
    """The voice in use, to hand to another thread or process."""
    return _VOICE.get()


@contextmanager
def speaking(voice: Voice) -> Iterator[None]:
    """Use a voice for the length of a block."""
    token = _VOICE.set(voice)
    try:
        yield
    finally:
        _VOICE.reset(token)
