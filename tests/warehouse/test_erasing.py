"""What is dropped is gone from the file's bytes, and a write that drops nothing does not rebuild the file."""

from pathlib import Path

import pytest
from annotators import fill
from corpus_text import random_corpus, sentence

from colloc_duck.warehouse import file

# Short enough for DuckDB's statistics to hold it whole, and in tables too small to be compressed.
SECRET = "zq7xkw"


@pytest.fixture
def rebuilds(monkeypatch):
    calls, rebuilt = [], file._rebuilt
    monkeypatch.setattr(file, "_rebuilt", lambda *arguments: calls.append(1) or rebuilt(*arguments))
    # A small file is soon mostly free blocks, which would have it rebuilt for that reason.
    monkeypatch.setattr(file, "_MAX_FREE_SHARE", 1)
    return calls


def gold(warehouse, word):
    warehouse.add_gold("g", [{"relation": "obj", "base": word, "collocate": c, "label": c == "a"} for c in "ab"])


def judged(warehouse):
    warehouse.annotate_export("r", "ana", "sheets", word="rain", sheets="csv", examples=0)
    fill(Path("sheets/ana"), lambda row: {"label": "collocation", "comment": SECRET})
    warehouse.annotate_import("r", "sheets")


def vectors(warehouse):
    Path("v.txt").write_text("2 2\nrain 1 0\nheavy 0 1\n")
    warehouse.embed(file="v.txt", name=SECRET)


def run(warehouse, sql):
    with warehouse.writing() as session:
        session.run(sql)


CASES = {
    "gold drop": (lambda w: gold(w, SECRET), lambda w: w.drop_gold("g")),
    "gold replaced": (lambda w: gold(w, SECRET), lambda w: gold(w, "rain")),
    "round": (judged, lambda w: w.annotate_drop("r", force=True)),
    "subcorpus": (lambda w: w.subcorpus(SECRET, where="genre=news"), lambda w: w.drop(SECRET)),
    "model": (lambda w: w.train(SECRET, gold="demo"), lambda w: w.drop_model(SECRET)),
    "vectors": (vectors, lambda w: w.drop_embedding(SECRET)),
    "evaluation": (lambda w: w.evaluate(name=SECRET, measure="mi", bootstrap=0), lambda w: w.drop_gold("demo")),
    "any update": (lambda w: gold(w, SECRET), lambda w: run(w, "update coded.gold_candidates set base = 'x'")),
    "any table": (
        lambda w: run(w, f"create table coded.later as select ['{SECRET}'] as words"),
        lambda w: run(w, "drop table if exists warehouse.coded.later"),
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_dropped_text_leaves_the_bytes(demo, rebuilds, case):
    add, remove = CASES[case]
    add(demo)
    assert SECRET.encode() in demo.path.read_bytes()
    rebuilds.clear()
    remove(demo)
    assert rebuilds and SECRET.encode() not in demo.path.read_bytes()


def test_adding_does_not_rebuild(demo, load, rebuilds):
    demo.subcorpus("news", where="genre=news")
    demo.train("m", gold="demo")
    load(random_corpus(1), corpus="demo")
    load(sentence("new/ADJ/2/amod rain/NOUN/0/root"), "d.conllu", corpus="demo")
    gold(demo, "rain")
    judged(demo)
    demo.annotate_export("r", "ben", "sheets", sheets="csv", examples=0, word="rain")
    fill(Path("sheets/ben"), lambda row: {"label": "non-collocation"})
    demo.annotate_import("r", "sheets")
    demo.evaluate("demo", measure="mi", bootstrap=0)
    assert rebuilds == []
