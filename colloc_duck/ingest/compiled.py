"""Compiles loops to machine code with Numba, and keeps the result for the next run. Import it only to load or count."""

import hashlib
import os
import re
import sys
import tempfile
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from typing import Any

import numba
from numba.core import caching

_PACKAGE = Path(__file__).parent.parent
_jit: Any = partial(numba.njit, error_model="numpy", no_cfunc_wrapper=True, _nrt=False)


def in_place(function: Callable[..., Any]) -> Any:
    """Compile a function at its first call. It runs without Python's lock, and checks no bounds.

    It fills the arrays that it is given and makes none, since Numba's allocator takes a third of a second to load.
    """
    kernel = _jit(nogil=True)(function)
    kernel._cache = _Cache(function)
    kernel.compile = partial(_uninterrupted, kernel.compile)
    return kernel


def _uninterrupted(work: Callable[..., Any], *values: Any) -> Any:
    """LLVM calls back into Python, and crashes if Ctrl-C strikes there. Signals strike only the main thread."""
    if threading.current_thread() is not threading.main_thread():
        return work(*values)
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(work, *values).result()


def inlined(function: Callable[..., Any]) -> Any:
    """A step of a compiled function, which Python cannot call."""
    step = _jit(forceinline=True, no_cpython_wrapper=True)(function)
    # Numba would compile the step again for each constant that it is called with.
    typed = step.get_call_template
    step.get_call_template = lambda kinds, named: typed(tuple(map(numba.types.unliteral, kinds)), named)
    return step


@cache
def _announce() -> None:
    print("Compiling for this machine, which takes a few seconds the first time.", file=sys.stderr)


def _sources(path: Path, found: dict[Path, bytes]) -> dict[Path, bytes]:
    """A file and all that it imports from this package, since their functions and constants are compiled in."""
    if path not in found and path.is_file():
        found[path] = path.read_bytes()
        for module in re.findall(r"from colloc_duck\.([\w.]+) import", found[path].decode()):
            _sources(_PACKAGE.joinpath(*module.split(".")).with_suffix(".py"), found)
    return found


class _TemporaryFolder(caching.InTreeCacheLocator):
    """The last resort, where the home folder cannot be written."""

    def get_cache_path(self) -> str:
        folder = Path(tempfile.gettempdir(), f"colloc-duck-{os.getuid() if os.name == 'posix' else 'compiled'}")
        folder.mkdir(0o700, exist_ok=True)
        # What lies there gets run, so nobody else may have put it there.
        if os.name == "posix" and (folder.lstat().st_uid != os.getuid() or folder.lstat().st_mode & 0o077):
            raise PermissionError(folder)
        return str(folder)


class _Files(caching.CompileResultCacheImpl):
    # Files in the package's own folder would outlast `pip uninstall`, and that folder would then hide a later install.
    _locator_classes = [caching.UserProvidedCacheLocator, caching.UserWideCacheLocator, _TemporaryFolder]

    def get_filename_base(self, fullname: str, abiflags: str) -> str:
        checks_bounds = numba.config.BOUNDSCHECK  # type: ignore[attr-defined]
        return super().get_filename_base(f"{fullname}-checked" if checks_bounds else fullname, abiflags)


class _Cache(caching.FunctionCache):
    """Numba's cache, but a missing, full or damaged one only costs time."""

    _impl_class = _Files

    def __init__(self, function: Callable[..., Any]) -> None:
        self._cache_path = None
        self.disable()
        with suppress(RuntimeError):  # No folder can be written.
            super().__init__(function)
            sources = _sources(Path(function.__code__.co_filename), {})
            self._cache_file._source_stamp = hashlib.sha256(b"".join(sources.values())).digest()

    def load_overload(self, signature: Any, context: Any) -> Any:
        # Numba would first import its whole compiler and SciPy, which stored code does not need.
        try:
            if found := self._load_overload(signature, context):
                return found
        except Exception:
            with suppress(OSError):
                self.flush()
        _announce()
        return None

    def save_overload(self, signature: Any, result: Any) -> None:
        with suppress(OSError):
            super().save_overload(signature, result)
