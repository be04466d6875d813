"""Warehouses built apart combine into what one load would give."""

import shutil
from pathlib import Path

import duckdb
import pytest
from corpus_text import random_corpus
from oracle import public_rows, stored_pairs

from colloc_duck import CollocError, Warehouse


def built(name, files, **options):
    for file in files:
        Path(f"{file}.conllu").write_bytes(random_corpus(file).encode())
    (warehouse := Warehouse(f"{name}.duckdb")).load([f"{file}.conllu" for file in files], "c", **options)
    return warehouse


def test_overlapping_corpora_join_without_counting_twice(warehouse):
    parts = [built("a", [1, 2], grammar=["ud", "window:2"]), built("b", [2, 3], grammar=["ud", "window:2"])]
    warehouse.merge([part.path for part in parts])
    assert "all its files already" in warehouse.merge(parts[1].path)[0]
    whole = built("whole", [1, 2, 3], grammar=["ud", "window:2"])
    assert stored_pairs(warehouse) == stored_pairs(whole)
    texts = "select source, sent_id, text, metadata from sentences order by sentence"
    assert warehouse.sql(texts).rows() == whole.sql(texts).rows()
    assert (
        warehouse.export(marginals="corpus", min_freq=2).rows() == whole.export(marginals="corpus", min_freq=2).rows()
    )


def test_a_part_under_another_grammar_is_counted_again():
    ours = built("a", [1], grammar="garcia2019")
    ours.merge(built("b", [2], grammar="window:1").path)
    assert public_rows(ours) == public_rows(built("whole", [1, 2], grammar="garcia2019"))
    with pytest.raises(CollocError, match="counts_only=True"):
        ours.merge(built("bare", [3], grammar="garcia2019", counts_only=True).path)


def test_gold_models_subcorpora_and_users_tables_come_along(cli, demo):
    cli("subcorpus", "news", "--where", "genre=news")
    cli("train", "mine", "--gold", "demo")
    duckdb.connect(demo.path).execute("create table notes as select 7 as n").close()
    ours = built("ours", [1], grammar="garcia2019")
    for _ in range(2):
        cli("merge", demo.path, "--db", ours.path)
    for query in ("from notes", "from gold_candidates order by all", "from pairs where corpus = 'news' order by all"):
        assert ours.sql(query).rows() == demo.sql(query).rows() != []
    ranked = [each.export("demo", measure="mine").rows() for each in (ours, demo)]
    assert ranked[0] == [pytest.approx(row) for row in ranked[1]]
    Path("other.csv").write_text("relation,base,collocate,label\nobj,a,b,1\nobj,a,c,0\n")
    ours.add_gold("demo", "other.csv")
    with pytest.raises(CollocError, match="different gold"):
        ours.merge(demo.path)


def test_other_vectors_or_another_evaluation_of_one_name_are_mentioned(demo):
    theirs = Warehouse(shutil.copy(demo.path, "theirs.duckdb"))
    for each, number, measure in [(demo, 1, "mi"), (theirs, 2, "dice")]:
        Path("v.txt").write_text(f"2 2\nrain 1 0\nheavy {number} 1\n")
        each.embed(file="v.txt", name="v")
        each.evaluate(name="e", measure=measure, bootstrap=0)
    same = shutil.copy(demo.path, "same.duckdb")
    left_out = [notice.partition(":")[0] for notice in demo.merge([same, theirs.path]) if "Left out" in notice]
    assert left_out == ["Left out the embedding v of theirs.duckdb", "Left out the evaluation e of theirs.duckdb"]


def test_later_loads_describe_their_files_as_a_merged_corpus_did(warehouse):
    Path("about.csv").write_text("file,party\n1.conllu,Red\n2.conllu,Blue\n3.conllu,Green\n")
    warehouse.merge(built("a", [1], name_pattern=r"(?P<number>\d)", table="about.csv").path)
    with pytest.raises(CollocError, match="is an input"):
        warehouse.export().save("about.csv")
    assert "keep its own `name_pattern`" in warehouse.merge(built("b", [2], name_pattern="(?P<other>.)").path)[-1]
    Path("3.conllu").write_bytes(random_corpus(3).encode())
    warehouse.load("3.conllu", "c")
    query = "select distinct metadata['number'] as number, metadata['party'] as party from documents order by 1"
    assert [tuple(row.values()) for row in warehouse.sql(query)] == [("1", "Red"), ("3", "Green"), (None, None)]
