import os
import shutil
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings
from typer.testing import CliRunner

from colloc_duck import Warehouse
from colloc_duck.cli.app import build_app

app = build_app(Warehouse)
os.environ.setdefault("XDG_CACHE_HOME", str(Path.home() / ".cache"))  # A test with another home compiles nothing.
os.environ.setdefault("OMP_NUM_THREADS", "1")  # Each core has a test running already.

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=25, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def data():
    """The folder of public treebanks and gold standards."""
    if not os.environ.get("COLLOC_DUCK_DATA"):
        pytest.skip("COLLOC_DUCK_DATA is not set")
    return Path(os.environ["COLLOC_DUCK_DATA"])


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    """Each test runs in its own folder, where the default warehouse then lies."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("COLLOC_DUCK_DB", raising=False)


@pytest.fixture
def warehouse(tmp_path):
    """The default warehouse of the test's folder, not yet created."""
    return Warehouse(tmp_path / "warehouse" / "collocations.duckdb")


@pytest.fixture
def load(warehouse, tmp_path):
    """Write text to a file and load it into `warehouse`, as corpus `c` unless another is named."""

    def load(text, name="c.conllu", corpus="c", **options):
        (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return warehouse.load(tmp_path / name, corpus, **options)

    return load


@pytest.fixture(scope="session")
def demo_file(tmp_path_factory):
    """A warehouse with the demo corpus, shared by all tests: only read it."""
    path = tmp_path_factory.mktemp("demo") / "demo.duckdb"
    Warehouse(path).demo()
    return path


@pytest.fixture
def copy_of(warehouse):
    """Give `warehouse` the content of one that tests share."""

    def copy_of(shared):
        warehouse.path.parent.mkdir(exist_ok=True)
        shutil.copy(shared.path, warehouse.path)
        return warehouse

    return copy_of


@pytest.fixture
def demo(demo_file, copy_of):
    """`warehouse`, holding a copy of the demo."""
    return copy_of(Warehouse(demo_file))


@pytest.fixture
def cli():
    """Run a command in this process, check its exit status, and return its result with `stdout` and `stderr`."""

    def cli(*arguments, status=0, input=None):
        result = CliRunner().invoke(app, list(map(str, arguments)), input=input, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    return cli


@pytest.fixture
def old_python():
    """A Python with DuckDB 1.1.3 and without this package."""
    return os.environ.get("COLLOC_DUCK_OLD_PYTHON") or pytest.skip("COLLOC_DUCK_OLD_PYTHON is not set")
