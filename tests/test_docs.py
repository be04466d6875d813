"""The commands in the docs work, and every command is in the docs."""

import os
import re
import runpy
import shlex
import shutil
import subprocess
import sys
from importlib.resources import files
from pathlib import Path

import pytest
from typer.main import get_command

from colloc_duck import Warehouse
from colloc_duck.cli.app import build_app

ROOT = Path(__file__).parent.parent
REFERENCE = ROOT / "docs" / "api.md"
MANUAL = [ROOT / "README.md", *sorted(set((ROOT / "docs").glob("*.md")) - {REFERENCE})]
PAGES = [*MANUAL, ROOT / "reproductions" / "README.md", ROOT / "benchmarks" / "README.md"]
SHELL = re.compile(r"(?<!\S)(\||>|>>|<|&&|<<\S*)(?!\S)")
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))


def lines_in(page, kind):
    """The commands in a page's blocks of one kind. A here-document stays with its command."""
    for block in re.findall(rf"^```{kind}\n(.*?)^```", page.read_text("utf-8"), re.MULTILINE | re.DOTALL):
        for found in re.finditer(r"[^\n]*<<'?(\w+)'?\n.*?\n\1\n|(?:\\\n|[^\n])+", block, re.DOTALL):
            yield found[0].replace("\\\n", " ").removeprefix("$ ")


def commands(group=None, prefix=()):
    for name, command in (group or get_command(build_app(Warehouse))).commands.items():
        if hasattr(command, "commands"):
            yield from commands(command, (*prefix, name))
        else:
            yield " ".join((*prefix, name)), command


# Programs that follow a release's docs keep working: this names a folder with them, as .ci/run does.
RELEASED = sorted(Path(folder).rglob("*.md")) if (folder := os.environ.get("COLLOC_DUCK_RELEASED_DOCS")) else []


@pytest.mark.parametrize("page", RELEASED or PAGES, ids=lambda page: f"{page.parent.name}/{page.name}")
def test_sh_blocks_run(page, cli):
    shutil.copy(files("colloc_duck.demo") / "demo.conllu", "news.conllu")
    shutil.copy(files("colloc_duck.demo") / "gold.csv", "gold.csv")
    for line in lines_in(page, "sh"):
        if line.startswith("colloc-duck ") and not SHELL.search(re.sub(r"'[^']*'|\"[^\"]*\"", "", line)):
            cli(*shlex.split(line, comments=True)[1:])
        else:
            script = f'colloc-duck() {{ {shlex.quote(sys.executable)} -m colloc_duck "$@"; }}\n{line}'
            done = subprocess.run(["bash", "-eo", "pipefail", "-c", script], capture_output=True, text=True)
            assert done.returncode == 0, f"{line}\n{done.stderr}"


@each_page
def test_console_blocks_use_real_options(page):
    known = dict(commands())
    for line in lines_in(page, "console"):
        for call in re.findall(r"(?:^|[ /])colloc-duck ([a-z][^|&#]*)", line):
            name = max((name for name in known if f"{call} ".startswith(f"{name} ")), key=len)
            flags = {flag for parameter in known[name].params for flag in parameter.opts + parameter.secondary_opts}
            assert {word for word in shlex.split(call) if re.fullmatch(r"--?[a-z-]+", word) and word != "--"} <= flags


def anchors_in(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@each_page
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists()
        assert not anchor or anchor in anchors_in(target)


def manual():
    return "\n".join(page.read_text("utf-8") for page in MANUAL)


def test_every_command_is_in_the_manual():
    text = manual()
    assert [name for name, _ in commands() if f"colloc-duck {name}" not in text] == []


def test_the_reference_is_up_to_date():
    assert REFERENCE.read_text("utf-8") == runpy.run_path(ROOT / "docs" / "make_api.py")["reference"]()


def test_the_python_example_runs():
    shutil.copy(files("colloc_duck.demo") / "demo.conllu", "news.conllu")
    [example] = re.findall(r"```python\n(.*?)```", (ROOT / "docs" / "commands.md").read_text("utf-8"), re.DOTALL)
    exec(example, {})
    assert "decision" in Path("best.csv").read_text("utf-8")
