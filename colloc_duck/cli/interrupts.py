"""Makes Ctrl-C stop a command, whatever library is running at that moment."""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager

_INSIST_SECONDS = 0.1
_was_interrupted = False


@contextmanager
def listening() -> Iterator[None]:
    """For the length of the program."""
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, _interrupt)
    try:
        yield
    finally:
        _insist_every(0)
        signal.signal(signal.SIGINT, signal.SIG_DFL)


def acknowledge() -> bool:
    """Whether the failure in hand is due to Ctrl-C, which libraries turn into errors of their own."""
    if _was_interrupted:
        _insist_every(0)
    return _was_interrupted


def _interrupt(number: int, frame: object) -> None:
    """Only a third Ctrl-C cuts the cleanup short."""
    global _was_interrupted
    if _was_interrupted:
        signal.signal(number, signal.SIG_DFL)
        return
    _was_interrupted = True
    sys.unraisablehook = lambda dropped: None  # Half-built objects would print tracebacks as they go.
    _insist_every(_INSIST_SECONDS)
    raise KeyboardInterrupt


def _insist_every(seconds: float) -> None:
    """Destructors, callbacks and some imports drop an exception, so it is raised again. Zero ends that."""
    if sys.platform != "win32":
        signal.signal(signal.SIGALRM, _insist)
        signal.setitimer(signal.ITIMER_REAL, seconds, seconds)


def _insist(number: int, frame: object) -> None:
    if sys.exception() is None:  # Otherwise the cleanup is under way.
        raise KeyboardInterrupt
