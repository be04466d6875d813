"""A warehouse says nothing of where its maker keeps things."""

import shutil
from importlib.resources import files
from pathlib import Path

import pytest

from colloc_duck import Warehouse


def stored_texts(warehouse):
    with warehouse.reading() as session:
        tables = session.rows("select schema_name || '.' || table_name from duckdb_tables()")
        return [str(row) for (table,) in tables for row in session.rows(f"from {table}")]


@pytest.mark.parametrize("db", ["people/ana.lopes/project/w.duckdb", "server/w.duckdb"])
def test_no_home_folder_and_no_install_folder_is_stored(tmp_path, monkeypatch, db):
    (home := tmp_path / "people" / "ana.lopes").mkdir(parents=True)
    monkeypatch.setenv("HOME", str(home))
    for name in ("demo.conllu", "gold.csv"):
        shutil.copy(files("colloc_duck.demo") / name, home)
    (home / "back.csv").write_text("relation,base,collocate,label\namod,rain,heavy,collocation\n")
    (home / "docs.csv").write_text("genre\nnews\n")
    (home / "listed.csv").write_text("base,collocate\nrain,heavy\nrain,absent\n")
    (home / "words.vec").write_text("2 2\nrain 1 0\nheavy 0 1\n")
    warehouse = Warehouse(db)
    warehouse.load(home / "demo.conllu", "mine", lang="en")
    warehouse.subcorpus("news", table=home / "docs.csv")
    warehouse.add_gold("mine", home / "gold.csv")
    warehouse.add_gold("listed", home / "listed.csv", positives_only=True)
    warehouse.embed(file=home / "words.vec")
    warehouse.annotate_export("first", "a", home / "sheets", word="rain", relation="amod", examples=0)
    warehouse.annotate_import("first", home / "back.csv", annotator="a")
    warehouse.demo()
    texts = stored_texts(warehouse)
    assert any("~/demo.conllu" in text for text in texts)
    assert [text for text in texts if "ana.lopes" in text] == []
    rows = warehouse.sql("select source, path from sources order by corpus").rows()
    assert [row["source"] for row in rows] == ["colloc_duck/demo/demo.conllu", "~/demo.conllu"]
    assert not any(Path(row["path"]).is_absolute() for row in rows)
