"""Warehouses that released versions wrote still open, whole. Never write a released format's files again.

For a new format, run `python tests/warehouse/test_stored_format.py`.
"""

import json
import lzma
import tempfile
from pathlib import Path

import duckdb
import pytest
from corpus_text import sentence

from colloc_duck import Warehouse
from colloc_duck.warehouse.schema import FORMAT_VERSION

FOLDER = Path(__file__).parents[1] / "warehouses"
QUESTIONS = [
    "select corpus, language, documents, sentences, tokens, grammars, parent from corpora",
    "select count(*) as n, sum(head)::int as heads, md5(string_agg(lemma, ' ' order by sentence, id)) as lemmas "
    "from tokens where corpus = 'demo'",
    "select corpus, doc_id, metadata['genre'] as genre, md5(text) as text from documents",
    "select corpus, base, collocate, frequency, sample_size, round(mi, 6) as mi from scores where frequency > 6",
    "select count(*) as n from occurrences",
    "select gold, relation, count(*) as n, sum(label::int)::int as positives from gold_candidates group by all",
    "select round, annotator, base, collocate, label from judgements",
    "select base, collocate, verdict from verdicts",
    "select base, collocate, round(score, 4) as p from model_scores where corpus = 'news' and base = 'rain'",
    "select relation, ranking, round(map, 6) as map from evaluation_results where ranking = 'log_dice'",
    "from notes",
]


def answers(warehouse, questions):
    return {query: warehouse.sql(f"from ({query}) order by all").rows() for query in questions}


def test_this_format_has_its_fixture():
    assert (FOLDER / f"format-{FORMAT_VERSION}.duckdb.xz").exists()


@pytest.mark.parametrize("packed", sorted(FOLDER.glob("*.duckdb.xz")), ids=lambda path: path.name)
def test_a_released_warehouse_opens_whole_and_takes_more(packed):
    Path("old.duckdb").write_bytes(lzma.decompress(packed.read_bytes()))
    expected = json.loads(packed.with_name(packed.name.replace(".duckdb.xz", ".json")).read_text("utf-8"))
    warehouse = Warehouse("old.duckdb")
    assert all(expected.values()) and answers(warehouse, expected) == expected
    if packed.name.startswith("format-1"):
        warehouse.count("ud-basic", "demo")
        del expected[QUESTIONS[0]]  # which names the grammar
    else:
        warehouse.count(corpus="demo")
    assert answers(warehouse, expected) == expected
    Path("more.conllu").write_text(sentence("heavy/ADJ/2/amod snow/NOUN/0/root") * 9)
    warehouse.load("more.conllu", "demo")
    assert "snow" in {row["base"] for row in warehouse.export(measure="mine")}
    assert len(warehouse.sketch("rain")) and len(warehouse.annotate_agreement("first"))


def public_views(path):
    """Every view's rows as a plain DuckDB client sees them, less paths and the measure that has been corrected."""
    kept = "columns(lambda name: name not in ('path', 'conservative_log_ratio'))"
    with duckdb.connect(path, read_only=True) as client:
        views = client.sql(
            "select view_name from duckdb_views() where schema_name = 'main' and not internal"
        ).fetchall()
        return {view: sorted(map(str, client.sql(f"select {kept} from {view}").fetchall())) for (view,) in views}


def test_format_1_is_read_as_it_is_and_migrates_on_the_first_write():
    content = lzma.decompress((FOLDER / "format-1.duckdb.xz").read_bytes())
    for name in ("old.duckdb", "part.duckdb"):
        Path(name).write_bytes(content)
    before, warehouse = public_views("old.duckdb"), Warehouse("old.duckdb")
    with duckdb.connect("old.duckdb", read_only=True) as client:
        ((folder,),) = client.sql("select parse_dirpath(path) from sources").fetchall()
    paths = "select path from sources union select path from gold_sources union select path from judgements order by 1"
    read = warehouse.sql(paths).rows()
    assert len(warehouse.sketch("rain")) and Path("old.duckdb").read_bytes() == content

    with warehouse.writing():
        pass
    after = public_views("old.duckdb")
    assert len(before) > 35 and {view: after[view] for view in before} == before
    assert warehouse.sql(paths).rows() == read == [{"path": each} for each in ("back.csv", "demo.conllu", "gold.csv")]
    assert folder.encode() in content and folder.encode() not in Path("old.duckdb").read_bytes()

    Warehouse().merge("part.duckdb")
    assert Path("part.duckdb").read_bytes() == content
    assert answers(Warehouse(), QUESTIONS) == answers(warehouse, QUESTIONS)


def test_migration_forgets_the_home_folder_of_whoever_wrote_the_file():
    Path("old.duckdb").write_bytes(lzma.decompress((FOLDER / "format-1.duckdb.xz").read_bytes()))
    with duckdb.connect("old.duckdb") as client:
        client.execute("update coded.sources set name = '/nfs/home/ana.lopes/texts/demo.conllu'")
    with Warehouse("old.duckdb").writing() as session:
        assert session.rows("select name from coded.files") == [("~/texts/demo.conllu",)]
    assert b"ana.lopes" not in Path("old.duckdb").read_bytes()


def write_fixture():
    """Everything in it comes from the demo, which is model-labelled."""
    import contextlib
    import shutil
    from importlib.resources import files

    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        for name in ("demo.conllu", "gold.csv"):
            shutil.copy(files("colloc_duck.demo") / name, name)
        warehouse = Warehouse("fixture.duckdb")
        warehouse.load("demo.conllu", lang="en")
        warehouse.add_gold("demo", "gold.csv", corpus="demo", selection="all")
        warehouse.subcorpus("news", where="genre=news")
        warehouse.annotate_export("first", ["a", "b"], "sheets", word="rain", relation="amod")
        for annotator in "ab":
            Path("back.csv").write_text("relation,base,collocate,label\namod,rain,heavy,collocation\n")
            warehouse.annotate_import("first", "back.csv", annotator=annotator)
        warehouse.train("mine", "demo")
        warehouse.evaluate(bootstrap=0)
        duckdb.connect(warehouse.path).execute("create table notes as select 'mine' as note").close()
        stem = FOLDER / f"format-{FORMAT_VERSION}"
        stem.with_suffix(".json").write_text(json.dumps(answers(warehouse, QUESTIONS), indent=0) + "\n", "utf-8")
        stem.with_suffix(".duckdb.xz").write_bytes(lzma.compress(warehouse.path.read_bytes()))


if __name__ == "__main__":
    write_fixture()
