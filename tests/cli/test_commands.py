"""export, sql and the output options, through the command line."""

import csv
import io
import json
import math
import subprocess
import sys
from pathlib import Path

import openpyxl
import pyarrow.parquet as pq
import pytest
from corpus_text import sentence
from hypothesis import given
from hypothesis import strategies as st

from colloc_duck.ingest.tables import read_table
from colloc_duck.output.result import Result
from colloc_duck.warehouse.measures import measures
from colloc_duck.warehouse.queries import ready_made

PARAMETERS = {"word": "cup", "base": "decision", "collocate": "make"}
KEY = ["corpus", "relation", "base", "base_pos", "collocate", "collocate_pos"]


def rows_of(result):
    return list(csv.DictReader(io.StringIO(result.stdout)))


def test_demo_has_a_warehouse_of_its_own(cli, monkeypatch):
    monkeypatch.setenv("COLLOC_DUCK_DB", "mine.duckdb")
    pairs = {(row["collocate"], row["base"]) for row in rows_of(cli("demo"))}
    assert {("heavy", "rain"), ("pay", "attention")} <= pairs
    assert [path.name for path in Path().rglob("*.duckdb")] == ["demo.duckdb"]


def test_export_ranks_by_the_first_measure_and_breaks_ties_by_key(cli, demo):
    rows = rows_of(cli("export", "--measure", "MI", "--measure", "logDice", "--min-freq", "1"))
    assert list(rows[0])[:6] == KEY and list(rows[0])[-2:] == ["mi", "log_dice"]
    assert rows == sorted(rows, key=lambda row: (-float(row["mi"]), -int(row["frequency"]), *map(row.get, KEY)))
    assert set(measures()) <= set(rows_of(cli("export", "--measure", "all"))[0])


def test_thresholds_leave_the_marginals_alone(cli, demo):
    everything = rows_of(cli("export", "--min-freq", "1"))
    result = cli("export", "--top", "2", "--relation", "obj", "--relation", "amod")
    assert len(rows_of(result)) == 4 and "Left out" in result.stderr
    assert all(row in everything and int(row["frequency"]) >= 5 for row in rows_of(result))
    assert rows_of(cli("export", "--min-freq", "1", "--min-docs", "3")) == [
        r for r in everything if int(r["documents"]) >= 3
    ]


@pytest.mark.parametrize(
    ("marginals", "counts"), [("relation", (1, 2, 2)), ("all-relations", (1, 3, 3)), ("corpus", (2, 4, 8))]
)
def test_marginals(load, warehouse, marginals, counts):
    load(
        sentence("we/NOUN/2/nsubj make/VERB/0/root tea/NOUN/2/obj")
        + sentence("make/VERB/0/root plan/NOUN/1/obj")
        + sentence("make/VERB/0/root")
        + sentence("tea/NOUN/0/root")
        + sentence("make/VERB/0/root")
    )
    [row] = [row for row in warehouse.export(min_freq=1, marginals=marginals) if row["base"] == "tea"]
    base, collocate, size = counts
    assert (row["base_frequency"], row["collocate_frequency"]) == (base, collocate)
    assert row["sample_size"] == size
    assert row["log_dice"] == pytest.approx(14 + math.log2(2 / (base + collocate)))


@pytest.mark.parametrize("name", ready_made())
def test_each_ready_made_query_answers(demo, name):
    parameters = {key: value for key, value in PARAMETERS.items() if f"-- ${key}:" in ready_made()[name]}
    rows = demo.sql(name, parameters).rows()
    assert rows
    if "$corpus" in ready_made()[name]:
        assert demo.sql(name, parameters | {"corpus": "other"}).rows() == []


def test_top_pairs_agrees_with_export(cli, demo):
    rows = rows_of(cli("sql", "top_pairs", "--param", "measure=t_score", "--param", "top=1"))
    exported = rows_of(cli("export", "--measure", "t_score", "--top", "1"))
    assert {(r["base"], r["score"]) for r in rows} == {(r["base"], r["t_score"]) for r in exported}


def test_sql_binds_parameters_and_only_reads(cli, demo):
    Path("q.sql").write_bytes(b"\xef\xbb\xbfselect $x as x;\r\n")
    assert rows_of(cli("sql", "q.sql", "--param", "x=a=b'; --")) == [{"x": "a=b'; --"}]
    assert rows_of(cli("sql", "select $x as x, 'b' as x", "--param", "x=a")) == [{"x": "a", "x_1": "b"}]
    for statement in ("drop view scores", "copy (select 1) to 'x.csv'"):
        assert "only reads" in cli("sql", statement, status=1).stderr
    assert "--param word=" in cli("sql", "collocates", status=1).stderr
    assert "Conversion Error" in cli("sql", "select base::int from pairs", status=1).stderr


def test_every_view_and_column_has_a_comment(demo):
    assert [row for row in demo.sql("columns") if not row["comment"]] == []
    assert (
        demo.sql(
            "from duckdb_views() where schema_name = 'main' and not internal and coalesce(comment, '') = ''"
        ).rows()
        == []
    )


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["export", "--measure", "logdise"], "Did you mean 'log_dice'"),
        (["export", "--relation", "object"], "Did you mean 'obj'"),
        (["export", "--corpus", "Demo"], "Did you mean 'demo'"),
        (["export", "--top", "-1"], "at least 0"),
        (["export", "-o", "list.doc"], "end the name in"),
        (["export", "--memory", "lots"], "such as 4GB"),
        (["export", "--db", "none.duckdb"], "no warehouse at none.duckdb"),
        (["export", "-o", "warehouse/collocations.duckdb", "--format", "csv"], "is the warehouse"),
    ],
)
def test_mistakes_are_explained(cli, demo, arguments, message):
    assert message in cli(*arguments, status=1).stderr


def test_an_output_never_replaces_an_input_or_half_a_file(cli, load):
    load(text := sentence("a/X/0/root"))
    assert "is an input" in cli("export", "-o", "c.conllu", "--format", "csv", status=1).stderr
    Path("out.csv").write_text("before")
    cli("sql", "select if(n < 900000, 'x', error('late')) from range(1000000) t(n)", "-o", "out.csv", status=1)
    assert (Path("c.conllu").read_text(), Path("out.csv").read_text()) == (text, "before")
    assert sorted(path.name for path in Path().iterdir()) == ["c.conllu", "out.csv", "warehouse"]


WORDS = ["=SUM(A1)", "-ing", "+1", "@x", "'=x", "'tis", "NA", "null", "true", "1/2", "قرار", 'a,"b";', "https://x.org"]


def test_text_stays_text_in_every_format():
    result = Result.of([{"word": word, "score": -1.5} for word in WORDS])
    for name in ("a.csv", "a.tsv", "a.json", "a.parquet", "a.XLSX"):
        result.save(name)
    assert Path("a.csv").read_bytes().startswith(b"\xef\xbb\xbfword,score\n'=SUM(A1),-1.5\n'-ing,-1.5\n")
    assert json.loads(Path("a.json").read_text("utf-8")) == pq.read_table("a.parquet").to_pylist() == result.rows()
    cells = openpyxl.load_workbook("a.XLSX").active["A"][1:]
    assert [(cell.value, cell.data_type) for cell in cells] == [(word, "s") for word in WORDS]
    assert all(list(read_table(Path(name), ["word"])["word"]) == WORDS for name in ("a.csv", "a.tsv", "a.XLSX"))
    result.save("raw.csv", raw=True)
    assert "\n=SUM(A1)," in Path("raw.csv").read_text("utf-8")
    assert "<b>" not in Result.of([{"<b>": "<b>"}])._repr_html_() and "\x1b" not in repr(Result.of([{"a": "\x1b[2J"}]))


@given(st.lists(st.text("=+-@'\",;\tab é", min_size=1).filter(lambda word: word == word.strip()), min_size=1))
def test_words_come_back_from_csv_unchanged(words):
    Result.of([{"word": word, "n": 1} for word in words]).save("a.csv")
    assert list(read_table(Path("a.csv"), ["word", "n"])["word"]) == words


def test_a_closed_pipe_ends_quietly(demo):
    command = [sys.executable, "-m", "colloc_duck", "sql", "from range(10000000)"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


def test_a_repeatable_option_takes_several_values(cli, demo):
    assert list(rows_of(cli("export", "--measure", "mi", "dice", "--raw", "--top", "1"))[0])[-2:] == ["mi", "dice"]
    assert {row["relation"] for row in rows_of(cli("sketch", "--relation", "amod", "rain"))} == {"amod"}
    cli("annotate", "export", "r", "--annotator", "ann", "bob", "--word", "rain", "--sheets", "csv", "-o", "sheets")
    assert Path("sheets/ann").is_dir() and Path("sheets/bob").is_dir()
    Path("back.csv").write_text("relation,base,collocate,label\namod,rain,heavy,Yes\n")
    cli("annotate", "import", "r", "back.csv", "--annotator", "bob")
    assert demo.sql("select label from judgements").rows() == [{"label": "collocation"}]


def test_one_unknown_relation_does_not_cost_a_list_its_corpus(cli, demo):
    cli("train", "m", "--gold", "demo")
    Path("list.csv").write_text("relation,base,collocate\nobj,decision,make\nobject,risk,take\n")
    assert "has the relation 'object'" in cli("rank", "--model", "m", "--candidates", "list.csv", status=1).stderr


@pytest.mark.parametrize("command", [["diff", "rain"], ["keywords"], ["terms"]])
def test_a_second_reference_never_replaces_the_first(cli, command):
    assert "only once" in cli(*command, "--against", "a", "--against=b", status=2).stderr
