"""The package works when it is installed from a wheel or from git, away from the checkout."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PIP = [sys.executable, "-m", "pip", "-q"]


@pytest.mark.skipif(not os.environ.get("CI"), reason="building needs the package index")
@pytest.mark.parametrize("route", ["wheel", "git"])
def test_an_installed_copy_runs(route, tmp_path):
    source = f"git+{ROOT.as_uri()}"
    if route == "wheel":
        copy = shutil.copytree(ROOT, "copy", ignore=shutil.ignore_patterns(".*", "build", "*.egg-info"))
        subprocess.run([*PIP, "wheel", "--no-deps", f"./{copy}"], check=True)
        [source] = Path().glob("*.whl")
    subprocess.run([*PIP, "install", "--no-deps", "--target", "site", source], check=True)
    # -S leaves out the .pth file of an editable install, so only the copy can be found.
    paths = [tmp_path / "site", *(path for path in sys.path if path.endswith("site-packages"))]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, paths))}

    def run(*words):
        return subprocess.check_output([sys.executable, "-S", "-m", "colloc_duck", *words], env=environment, text=True)

    assert "rain,NOUN,heavy" in run("demo")
    run("load", "site/colloc_duck/demo/demo.conllu")
    assert "decision,NOUN,make" in run("export")
    assert "make" in run("sql", "collocates", "--param", "word=decision")
    run("pages", "decision", "-o", "decision.html")
    shipped = {path.relative_to("site/colloc_duck") for path in Path("site/colloc_duck").rglob("*")}
    ours = {
        path.relative_to(ROOT / "colloc_duck")
        for path in (ROOT / "colloc_duck").rglob("*.*")
        if path.parent.name != "__pycache__"
    }
    assert ours <= shipped
