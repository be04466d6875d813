"""The one way in which slow or optional imports are put off, so that each command loads only what it runs."""

import builtins
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from types import SimpleNamespace
from typing import Any

from colloc_duck.errors import CollocError

_LOCK = threading.RLock()


class _Deferred:
    """Stands for a module, function or class until it is called or asked for an attribute."""

    __slots__ = ("_found", "_load")

    def __init__(self, load: Callable[[], Any]) -> None:
        self._load, self._found = load, None

    def _target(self) -> Any:
        if self._found is None:
            self._found = self._load()
        return self._found

    def __getattr__(self, name: str) -> Any:
        return getattr(self._target(), name)

    def __call__(self, *values: Any, **options: Any) -> Any:
        return self._target()(*values, **options)


def _load(module: str, names: Sequence[str], extra: str | None) -> Any:
    try:
        found = __import__(module, fromlist=names)
        return getattr(found, names[0]) if names else found
    except ImportError as error:
        if extra is None:
            raise
        raise CollocError(
            f'That needs the extra "{extra}" ({error}). In a clone of colloc-duck, run: pip install ".[{extra}]"'
        ) from None


@contextmanager
def lazy_imports(extra: str | None = None) -> Iterator[None]:
    """Each import in this block happens when its name is first used. One that fails names the `extra` to install.

    Such a name cannot be a base class or follow `except` or `isinstance`. For those, import the module.
    """
    importer = sys._getframe(2).f_globals
    with _LOCK:
        usual = builtins.__import__

        def deferring(module: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0) -> Any:
            if globals is not importer:
                return usual(module, globals, locals, fromlist, level)
            if not fromlist:
                return _Deferred(partial(_load, module, (), extra))
            return SimpleNamespace(**{name: _Deferred(partial(_load, module, [name], extra)) for name in fromlist})

        builtins.__import__ = deferring  # type: ignore[assignment]
        try:
            yield
        finally:
            builtins.__import__ = usual
