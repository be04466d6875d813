"""Compiled code is kept wherever it can be, is never stale, and stays within its arrays."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from colloc_duck.ingest import compiled

KERNEL = """
from colloc_duck.ingest.compiled import in_place
from colloc_duck.limit import LIMIT

print(in_place(lambda number: number + LIMIT)(1))
"""
INTERRUPTED_KERNEL = """
import os, signal, time
from llvmlite.binding import ExecutionEngine
from colloc_duck.ingest.compiled import in_place

def find_module(*values, find=ExecutionEngine._find_module_ptr):
    ExecutionEngine._find_module_ptr = find
    os.kill(os.getpid(), signal.SIGINT)
    time.sleep(0.1)
    return find(*values)

signal.signal(signal.SIGINT, signal.default_int_handler)
kernel = in_place(lambda number: number + 1)
ExecutionEngine._find_module_ptr = find_module
try:
    kernel(1)
except KeyboardInterrupt:
    print(kernel(6))
"""


@pytest.fixture
def run(tmp_path):
    """Run a kernel in a package of its own, and return its result and whether it was compiled."""
    Path("colloc_duck/ingest").mkdir(parents=True)
    Path("temporary").mkdir()
    shutil.copy(compiled.__file__, "colloc_duck/ingest")
    for name, text in {"__init__": "", "limit": "LIMIT = 1", "kernel": KERNEL}.items():
        Path(f"colloc_duck/{name}.py").write_text(text)
    environment = {name: value for name, value in os.environ.items() if not name.startswith(("NUMBA", "XDG"))}
    environment |= {"HOME": str(tmp_path / "home"), "TMPDIR": str(tmp_path / "temporary"), "PYTHONPATH": str(tmp_path)}

    def run():
        command = [sys.executable, "-B", "-m", "colloc_duck.kernel"]
        done = subprocess.run(command, env=environment, capture_output=True, text=True, check=True)
        return int(done.stdout), "Compiling" in done.stderr

    return run


def test_a_kernel_is_compiled_again_only_if_its_cache_is_stale_or_damaged(run):
    assert [run(), run()] == [(2, True), (2, False)]
    Path("colloc_duck/limit.py").write_text("LIMIT = 2")
    assert run() == (3, True)
    [index] = Path().rglob("*.nbi")
    assert index.parts[0] == "home"  # Nothing is left in the package's folder.
    index.write_bytes(b"")
    assert [run(), run()] == [(3, True), (3, False)]


@pytest.mark.skipif(os.name != "posix", reason="Windows has no such signal")
def test_ctrl_c_in_a_callback_of_llvm_is_neither_lost_nor_a_crash(run):
    Path("colloc_duck/kernel.py").write_text(INTERRUPTED_KERNEL)
    assert [run(), run()] == [(7, True), (7, False)]


@pytest.mark.skipif(os.name != "posix", reason="the folders are those of Unix")
def test_neither_the_package_nor_the_home_folder_need_be_writable(run):
    # A file in a folder's place stops even the superuser.
    Path("colloc_duck/__pycache__").touch()
    Path("home").touch()
    assert [run(), run()] == [(2, True), (2, False)]
    [folder] = Path("temporary").iterdir()
    folder.chmod(0o777)
    assert run() == (2, True)


def test_the_scanner_stays_within_its_arrays():
    names = "fuzzed or oracle or damaged or noise or utf8 or limits"
    files = [Path(__file__).with_name(name) for name in ("test_reader.py", "test_formats.py", "test_conversions.py")]
    command = [sys.executable, "-m", "pytest", "-p", "no:cacheprovider", "-k", names, *files]
    done = subprocess.run(command, env=os.environ | {"NUMBA_BOUNDSCHECK": "1"}, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout
