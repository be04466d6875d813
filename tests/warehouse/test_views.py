"""A write defines only the views that it must, and many small corpora stay small."""

import subprocess

import duckdb
import pytest
from corpus_text import sentence

from colloc_duck import Warehouse
from colloc_duck.corpus.updating import open_corpus
from colloc_duck.warehouse import views

RAIN = sentence("heavy/ADJ/2/amod rain/NOUN/0/root")


def defined(warehouse, *new_corpora):
    """The tables and views that a write creates, besides those of the corpora that it adds."""
    with warehouse.writing() as session:
        for name in new_corpora:
            open_corpus(session, name, counts_only=False)
    made = (sql.split(" as")[0].split("(")[0].split()[-1] for sql in session.history if "create or replace" in sql)
    return set(made)


def test_a_write_restores_a_missing_view_and_defines_nothing_else(load, warehouse):
    load(RAIN, grammar="garcia2019")
    assert defined(warehouse) == set()
    duckdb.connect(warehouse.path).execute("drop view tokens").close()
    assert defined(warehouse) == {"tokens"}
    assert [row["form"] for row in warehouse.sql("from tokens order by id")] == ["heavy", "rain"]


def test_views_in_parts_have_every_corpus_and_their_comments(load, warehouse, monkeypatch, old_python):
    monkeypatch.setattr(views, "CORPORA_PER_PART", 2)
    for name in "abc":
        load(RAIN, corpus=name, grammar="garcia2019")
    assert {name.startswith("coded_parts.") and name[-2:] for name in defined(warehouse, "d")} == {"_1"}
    script = f"""
import duckdb
duckdb.sql("attach '{warehouse.path}' as w (read_only); use w")
print(duckdb.sql("select corpus, wording, mi from variants join scores using (corpus) order by 1").fetchall())
print(duckdb.sql("select comment from duckdb_columns() where table_name = 'tokens' and column_name = 'id'").fetchall())
"""
    shown = subprocess.check_output([old_python, "-c", script], text=True)
    assert str([(name, "heavy rain", 0.0) for name in "abc"]) in shown and "place in its sentence" in shown
    warehouse.drop("c")
    assert [row["corpus"] for row in warehouse.sql("from documents order by corpus")] == ["a", "b"]
    Warehouse("merged.duckdb").merge(warehouse.path)
    warehouse.drop("d")
    assert warehouse.sql("from duckdb_views() where schema_name = 'coded_parts'").rows() == []


@pytest.mark.parametrize("is_large", [False, True])
def test_blocks_are_small_only_among_many_small_corpora(load, warehouse, monkeypatch, is_large):
    if is_large:
        monkeypatch.setattr("colloc_duck.warehouse.file._LARGE_INPUT_BYTES", 100)

    def block_size():
        return warehouse.sql("select max(block_size) as size from pragma_database_size()").rows()[0]["size"]

    note = " ".join(map(str, range(20_000)))  # longer than a block
    load(sentence("heavy/ADJ/2/amod rain/NOUN/0/root", f"note = {note}"), grammar="garcia2019")
    defined(warehouse, "one more")
    assert block_size() == (262_144 if is_large else 65_536)
    defined(warehouse, *map(str, range(15)))
    assert block_size() == 16_384
    assert warehouse.metadata("note", "c").rows()[0]["value"] == note
    with warehouse.writing() as session:
        session.run("update coded.corpora set tokens = 5000000 where corpus = 'c'")
    assert block_size() == 65_536
