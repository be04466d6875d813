import re
import shutil
import signal
import subprocess
import sys

import pytest
from lookup_corpora import ARABIC, HOSTILE, HTML

from colloc_duck import Warehouse


@pytest.fixture(scope="session")
def address(demo_file, tmp_path_factory):
    """Where the real command serves three corpora."""
    folder = tmp_path_factory.mktemp("browser")
    warehouse = Warehouse(shutil.copy(demo_file, folder))
    for name, text in (("ar", ARABIC), (HTML, HOSTILE)):
        (path := folder / f"<i>{len(name)}.conllu").write_text(text, "utf-8")
        warehouse.load(path, name)
    command = [sys.executable, "-m", "colloc_duck", "dashboard", "--port", "0", "--db", warehouse.path]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            yield re.search(r"http://127\.0\.0\.1:\d+", server.stderr.readline())[0]
        finally:
            server.send_signal(signal.SIGTERM)
        assert "Traceback" not in server.stderr.read()
