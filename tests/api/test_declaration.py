"""Each operation is declared once, and every skin follows."""

import inspect
import re
import subprocess
import sys
import typing

import numpy as np
import pytest

import colloc_duck
from colloc_duck import CollocError, Result, Warehouse
from colloc_duck.api.declaration import operations_of
from colloc_duck.dashboard.app import create_app

OPERATIONS = operations_of(Warehouse)
PUBLIC = [name for name, _ in inspect.getmembers(Warehouse, callable) if not name.startswith("_")]


def classes_in(hint):
    inner = typing.get_args(hint)
    return [each for part in inner for each in classes_in(part)] if inner else [hint]


@pytest.mark.parametrize("name", PUBLIC)
def test_a_public_method_is_typed_and_declared(name):
    method = getattr(Warehouse, name)
    hints, parameters = typing.get_type_hints(method), inspect.signature(method).parameters
    assert hints.keys() == {*parameters, "return"} - {"self"}
    assert all(inspect.isclass(each) for each in classes_in(hints["return"]))
    assert not any(each.kind is each.VAR_KEYWORD for each in parameters.values())
    assert name in OPERATIONS or name in ("reading", "writing", "guard")


def test_the_package_is_typed_and_quick_to_import():
    script = "import sys, colloc_duck.__main__; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert not {"duckdb", "flask", "jinja2", "numba", "numpy", "pandas", "pyarrow"} & set(loaded)
    assert typing.get_type_hints(Warehouse.sketch)["return"] is Result and "Result" in colloc_duck.__all__


def test_pages_have_every_option_of_a_sketch():
    sketch, pages = (OPERATIONS[name].parameters for name in ("sketch", "pages"))
    assert [name for name in sketch if name != "word" and sketch[name] != pages.get(name)] == []


def test_an_error_speaks_its_callers_language(demo, cli):
    with pytest.raises(CollocError, match="^`min_freq` is -1, but must be at least 0"):
        demo.sketch("rain", min_freq=-1)
    assert "Error: --min-freq is -1" in cli("sketch", "rain", "--min-freq", "-1", status=1).stderr
    assert "“Min. frequency” is -1" in create_app(demo).test_client().get("/sketch?word=rain&min_freq=-1").text
    assert demo.wordlist().notices[0].endswith("see `top` and `top=None`.")
    assert "see --top and --all." in cli("wordlist").stderr


@pytest.mark.parametrize("top", [2.5, "3", float("nan"), 10**30])
def test_a_number_must_be_one(demo, top):
    with pytest.raises(CollocError, match="`top` is .* must be"):
        demo.export(top=top)
    assert demo.export(top=np.int64(1)).rows() == demo.export(top=1.0).rows() == demo.export(top=1).rows()


def test_the_skins_have_the_defaults_of_the_api(demo, cli):
    client = create_app(demo).test_client()
    for url, words in {
        "/sketch?word=make": ["sketch", "make"],
        "/similar?word=make": ["similar", "make"],
        "/diff?word=make&other=take": ["diff", "make", "take"],
        "/examples?base=make&collocate=decision": ["examples", "make", "decision"],
    }.items():
        assert client.get(url + "&format=csv").data.decode("utf-8-sig") == cli(*words).stdout
    lines = cli("concordance", "the", "--sample", "60").stdout.splitlines()
    assert len(demo.concordance("the", sample=60)) == len(lines) - 1 == 60


def test_a_page_takes_no_option_that_names_a_file(demo, tmp_path):
    (tmp_path / "words.txt").write_text("rain\n")
    client = create_app(demo).test_client()
    assert client.get("/list?words=words.txt&format=csv").data == client.get("/list?format=csv").data


def test_help_is_in_groups_and_whole(cli):
    text = cli("--help").stdout
    assert re.findall(r"^(\w.*):$", text, re.MULTILINE) == ["Options", "Load", "Look up", "Evaluate", "Annotate"]
    for operation in OPERATIONS.values():
        if operation.command:
            listing = " ".join(cli(*operation.command.split()[:-1], "--help").stdout.split())
            assert operation.function.__doc__.splitlines()[0] in listing


@pytest.mark.parametrize(
    ("method", "options"),
    [
        ("sketch", {"word": "make", "top": None}),
        ("sketch", {"word": "make", "min_freq": None}),
        ("sketch", {"word": "make", "measure": ["mi"]}),
        ("sketch", {"word": ["make", "take"]}),
        ("export", {"words": ["make", "take"]}),
        ("export", {"relation": ["obj", 3]}),
        ("sql", {"query": "collocates", "params": ["word=rain"]}),
    ],
)
def test_a_value_of_the_wrong_type_is_named(demo_file, method, options):
    with pytest.raises(CollocError, match=f"^`{list(options)[-1]}` is .* must be"):
        getattr(Warehouse(demo_file), method)(**options)


def test_a_notice_names_the_threshold_that_was_raised(demo_file):
    assert Warehouse(demo_file).sketch("make", min_freq=1, min_docs=50).notices[-1].endswith("; see `min_docs`.")


def test_a_page_keeps_every_value_of_its_address(demo_file):
    client = create_app(Warehouse(demo_file)).test_client()
    first = client.get("/list?relation=obj&relation=amod&min_freq=1").text
    assert "relation=obj&amp;relation=amod&amp;min_freq=1&amp;page=2" in first
    assert "<option selected>PRON" in client.get("/wordlist?pos=PRON").text
