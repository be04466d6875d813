"""No output replaces something valuable, from the command line or from Python."""

import os
import pickle
import resource
import shutil
import subprocess
import sys
from importlib.resources import files
from pathlib import Path

import duckdb
import pytest
from annotators import fill, read_sheet, sheets_in, write_csv

from colloc_duck import CollocError
from colloc_duck.output.result import Result

GOLD = "relation,base,collocate,label\namod,rain,heavy,1\namod,rain,cold,0\n"


def refused(path, message, write):
    before = Path(path).read_bytes()
    with pytest.raises(CollocError, match=message):
        write()
    assert Path(path).read_bytes() == before


@pytest.mark.parametrize("kind", ["xlsx", "csv"])
def test_a_sheet_is_safe_once_it_has_labels(cli, demo, kind):
    demo.annotate_export("r", ["ana", "ben"], "sheets", word="rain", sheets=kind, examples=0)
    ana, ben = (sheets_in(Path("sheets", name))[0] for name in ("ana", "ben"))
    fill(Path("sheets/ana"), lambda row: {"label": "collocation"})
    assert "labels in it" in cli("export", "-o", ana, status=1).stderr
    refused(ana, "labels in it", lambda: Result.of([{"n": 1}]).save(ana))
    # Even an empty sheet is an input of the import, which is refused before it stores anything.
    assert "is an input" in cli("annotate", "import", "r", "sheets", "-o", ben, status=1).stderr
    assert len(demo.sql("from judgements")) == 0
    refused(ben, "is an input", lambda: demo.annotate_import("r", "sheets").save(ben))


@pytest.mark.parametrize(("encoding", "separator"), [("cp1252", ";"), ("utf-16", "\t")])
def test_a_sheet_is_known_as_a_spreadsheet_saves_it(encoding, separator):
    text = "Ana's é\nBase,Collocate,Label,id\nrain,heavy,,a1\nrain,cold,doubt,a2\n".replace(",", separator)
    Path("s.csv").write_text(text, encoding)
    refused("s.csv", "labels in it", lambda: Result.of([{"n": 1}]).save("s.csv"))


def test_an_output_replaces_its_earlier_self_until_someone_labels_it(cli, demo):
    demo.annotate_export("r", "ana", "sheets", word="rain", sheets="csv", examples=0)
    fill(Path("sheets/ana"), lambda row: {"label": "collocation"})
    demo.annotate_import("r", "sheets")
    Path("demo").mkdir()
    commands = [
        ("annotate", "gold", "r", "--no-store"),
        ("sql", "select * from judgements"),
        ("export", "--corpus", "demo"),
    ]
    for name, command in zip(("gold", "judgements", "out"), commands, strict=True):
        for output in [f"demo/{name}.csv", f"demo/{name}.xlsx"] * 2:
            cli(*command, "-o", output)
    write_csv(Path("demo/out.csv"), [row | {"label": "1"} for row in read_sheet(Path("demo/out.csv"))])
    refused("demo/out.csv", "labels in it", lambda: demo.export().save("demo/out.csv"))


@pytest.mark.parametrize(
    "text", [GOLD, "word;f;Label\nrain;3;\nsnow;2;yes\n", "Mine\n\nbase,collocate,comment\na,b,odd\n"]
)
def test_labels_in_any_table_are_not_replaced_by_an_output_without_them(text):
    Path("mine.csv").write_text(text)
    for row in ({"n": 1}, {"base": "rain", "collocate": "heavy", "label": None}):
        refused("mine.csv", "labels in it", lambda row=row: Result.of([row]).save("mine.csv"))
    assert list(Path().iterdir()) == [Path("mine.csv")]


def test_a_word_list_with_the_word_label_in_it_is_replaced():
    for words in (["label", "answer", "rain"], ["snow"]):
        Result.of([{"word": word} for word in words]).save("words.csv")
    assert Path("words.csv").read_text("utf-8-sig").split() == ["word", "snow"]


def test_no_writer_replaces_a_duckdb_file(demo):
    demo.train("m", gold="demo")
    demo.annotate_export("r", "ana", "sheets", pool=5, measure="mi", sheets="csv", examples=0)
    fill(Path("sheets/ana"), lambda row: {"label": "collocation"})
    demo.annotate_import("r", "sheets")
    evaluation = demo.evaluate(measure="mi", bootstrap=0, store=False)
    evaluation.write_report(figures="figures")
    duckdb.connect("other.duckdb").execute("create table t (n integer)").close()
    for name, write in {
        "a.parquet": lambda path: demo.save_model("m", path),
        "a.conllu": lambda path: demo.annotate_mark("r", str(files("colloc_duck.demo") / "demo.conllu"), path),
        "a.html": lambda path: demo.pages("rain", path),
        "b.html": evaluation.write_report,
        "a.svg": lambda path: demo.annotate_precision("r", [5], plot=path),
        "a.csv": demo.info().save,
        min(Path("figures").iterdir()): lambda path: evaluation.write_report(figures="figures"),
    }.items():
        shutil.copy("other.duckdb", name)
        refused(name, "is a DuckDB file", lambda name=name, write=write: write(name))
    with pytest.raises(CollocError, match="log of the DuckDB file other.duckdb"):
        demo.info().save("other.duckdb.wal", "csv")


@pytest.mark.parametrize("link", [None, os.symlink, os.link])
def test_every_result_protects_what_the_warehouse_was_made_from(demo, link):
    evaluation = demo.evaluate(measure="mi", bootstrap=0, store=False)
    results = [demo.export(), demo.sketch("rain"), demo.word_sketch("rain").result(), evaluation.table("averages")]
    results += [demo.diff("rain", "decision"), pickle.loads(pickle.dumps(demo.info()))]
    Path("gold.csv").write_text(GOLD)
    demo.add_gold("g", "gold.csv")
    path = Path("link.csv" if link else "gold.csv").absolute()
    if link:
        link("gold.csv", path)
    os.chdir("warehouse")
    for write in [*(result.save for result in results), evaluation.write_report]:
        refused(path, "is an input", lambda write=write: write(path))


def test_what_an_operation_reads_is_protected(cli, demo):
    Path("lists").mkdir()
    Path("lists/in.csv").write_text("rain\n")
    for result in (
        demo.export(words="lists/in.csv"),
        demo.sql("from 'lists/in.csv'"),
        demo.sql("from read_csv($files)", {"files": "lists/*.csv"}),
    ):
        refused("lists/in.csv", "is an input", lambda result=result: result.save("lists/in.csv"))
    Path("lists/in.csv").write_text(GOLD)
    assert "is an input" in cli("gold", "add", "g", "lists/*.csv", "-o", "lists/in.csv", status=1).stderr
    assert [row["gold"] for row in demo.golds()] == ["demo"]


@pytest.mark.parametrize("format", ["csv", "json", "parquet", "xlsx"])
def test_a_full_disk_is_reported(demo, format):
    Path("tmp").mkdir()
    (output := Path(f"out.{format}")).write_text("before")
    done = subprocess.run(
        [sys.executable, "-m", "colloc_duck", "sql", "select random() from range(9000)", "-o", output],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (30_000, 30_000)),
        env=os.environ | {"TMPDIR": str(Path("tmp").absolute())},
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stderr) == (1, f"Error: {output}: File too large. Nothing was written.\n")
    assert output.read_text() == "before" and not list(Path().glob(".out*")) and not list(Path("tmp").glob("tmp*"))


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_disk_that_fills_as_a_workbook_is_zipped():
    with pytest.raises(CollocError, match="No space left"):
        Result.of([{"n": 1}]).save("/dev/full", "xlsx")


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can write another user's file")
def test_root_keeps_the_owner_and_the_group(demo):
    demo.info().save("out.csv")
    for path in (demo.path, "out.csv"):
        os.chown(path, 1234, 5678)
    demo.drop_gold("demo")
    demo.info().save("out.csv")
    assert {(path.stat().st_uid, path.stat().st_gid) for path in (demo.path, Path("out.csv"))} == {(1234, 5678)}
