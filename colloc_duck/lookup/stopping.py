"""Lets a caller stop a look-up that is under way."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from colloc_duck.errors import CollocError

MUST_STOP: ContextVar[Callable[[], bool]] = ContextVar("must_stop", default=bool)


@contextmanager
def stopping(when: Callable[[], bool]) -> Iterator[None]:
    """Stop the work of a block once this is true."""
    token = MUST_STOP.set(when)
    try:
        yield
    finally:
        MUST_STOP.reset(token)


def stop_if_asked() -> None:
    """To be called between the steps of any long work."""
    if MUST_STOP.get()():
        raise CollocError("The look-up was stopped.")
