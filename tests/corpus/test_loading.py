"""Loading again, adding, replacing, recounting and dropping."""

import gzip
import subprocess
import sys

import pytest
from corpus_text import random_corpus, sentence
from oracle import garcia_occurrences, stored_pairs, tabulate

from colloc_duck import CollocError, Warehouse

A, B, C = (random_corpus(seed, 30, newdoc=1) for seed in range(3))
LARGE = random_corpus(9, 300)


def expected(*texts):
    return tabulate(garcia_occurrences("".join(texts)))


def test_content_is_counted_once_wherever_it_lies(load, warehouse, tmp_path):
    load(LARGE, grammar="garcia2019")
    before = warehouse.path.stat().st_mtime_ns
    assert "already in the corpus" in load(LARGE).notices[0]
    assert warehouse.path.stat().st_mtime_ns == before
    (tmp_path / "c.conllu").unlink()
    load(gzip.compress(LARGE.encode()), "moved.conllu.gz")
    assert stored_pairs(warehouse) == expected(LARGE)
    load(gzip.compress(A.encode()), "moved.conllu.gz")
    assert stored_pairs(warehouse) == expected(A)


def test_stdin_is_loaded_once(cli, warehouse):
    for text in (LARGE, LARGE, LARGE + A):
        cli("load", "-", "--corpus", "c", "--grammar", "garcia2019", input=text.encode())
    assert warehouse.sql("select count(*) as n from sources").rows() == [{"n": 2}]
    assert sum(counts[0] for counts in stored_pairs(warehouse).values()) == len(list(garcia_occurrences(LARGE * 2 + A)))


def test_files_are_added_replaced_and_swapped(load, warehouse, tmp_path):
    load(A, "1.conllu", grammar="garcia2019")
    load(B, "2.conllu")
    assert stored_pairs(warehouse) == expected(A, B)
    assert "Replaced" in load(C, "1.conllu").notices[0]
    assert stored_pairs(warehouse) == expected(B, C)
    (tmp_path / "1.conllu").write_bytes(B.encode())
    (tmp_path / "2.conllu").write_bytes(C.encode())
    (tmp_path / "3.conllu").write_bytes(C.encode())
    warehouse.load(tmp_path / "*.conllu", "c")
    assert stored_pairs(warehouse) == expected(B, C)
    load(A, "1.conllu")
    assert stored_pairs(warehouse) == expected(A, C)


def test_counts_add_and_subtract_under_every_kind_of_relation(load, warehouse):
    grammars = ["ud", "window"]
    load(A, "1.conllu", grammar=grammars)
    load(B, "2.conllu")
    load(C, "1.conllu")
    load(B + C, "both.conllu", "whole", grammar=grammars)
    assert stored_pairs(warehouse) == stored_pairs(warehouse, "whole")
    lists = [warehouse.export(name, marginals="corpus", min_freq=1).arrow().drop("corpus") for name in ("c", "whole")]
    assert lists[0] == lists[1]


def test_count_needs_no_files_and_later_loads_keep_its_grammar(load, warehouse, tmp_path):
    load(A)
    (tmp_path / "c.conllu").unlink()
    warehouse.count("garcia2019")
    load(B, "b.conllu")
    assert stored_pairs(warehouse) == expected(A, B)


def test_folders_globs_and_default_names(warehouse, tmp_path):
    folder = tmp_path / "my tëxts [1]"
    (folder / "deep").mkdir(parents=True)
    for name, text in {"a.CONLLU": A, "deep/b.conllu": B, "README.md": "hello", "._a.conllu": "\0"}.items():
        (folder / name).write_bytes(text.encode())
    assert warehouse.load(folder, grammar="garcia2019").corpus == "my tëxts [1]"
    assert stored_pairs(warehouse, "my tëxts [1]") == expected(A, B)
    assert warehouse.load("my*/deep/*.conllu").corpus == "deep"
    assert warehouse.load(folder / "a.CONLLU").corpus == "a"
    with pytest.raises(CollocError, match="several corpora"):
        warehouse.export()
    with pytest.raises(CollocError, match="no such file"):
        warehouse.load("nowhere.conllu")


def test_dedupe_drops_repeats_across_files_and_loads(load, warehouse):
    one, two = sentence("hot/ADJ/2/amod tea/NOUN/0/root"), sentence("tea/NOUN/0/root hot/ADJ/1/amod")
    load(one * 3, "1.conllu", dedupe=True)
    summary = load(two + one + two, "2.conllu", dedupe=True)
    assert (summary.sentences, summary.tokens, summary.notices) == (2, 4, ["Left out 4 repeated sentences."])
    assert list(stored_pairs(warehouse).values()) == [(2, 2, 2, 2, 2)]


def test_counts_only_keeps_counts_and_says_what_it_cannot_do(load, warehouse):
    load(A, "1.conllu", grammar="garcia2019", counts_only=True)
    load(B, "2.conllu")
    assert stored_pairs(warehouse) == expected(A, B)
    assert len(warehouse.sql("from tokens")) == 0
    for attempt in (lambda: warehouse.count("ud"), lambda: load(C, "1.conllu"), lambda: warehouse.concordance("a")):
        with pytest.raises(CollocError, match="counts_only=True"):
            attempt()


def test_dropped_text_leaves_the_file_and_reloads_do_not_grow_it(load, warehouse):
    load(A, corpus="kept", grammar="garcia2019")
    size = warehouse.path.stat().st_size
    for text in (B, C, LARGE):
        load(text + sentence("confidential/NOUN/0/root"), "other.conllu", "other", grammar="garcia2019")
    assert warehouse.drop("other") == ["other"]
    assert warehouse.path.stat().st_size <= size * 1.1
    assert b"confidential" not in warehouse.path.read_bytes()
    assert stored_pairs(warehouse, "kept") == expected(A)
    warehouse.drop("kept")
    assert len(warehouse.sql("from scores")) == 0


def test_load_and_export_do_not_import_pandas(tmp_path):
    (tmp_path / "c.conllu").write_bytes(A.encode())
    script = (
        "import sys; from colloc_duck import Warehouse; import colloc_duck.__main__\n"
        "assert not {'duckdb', 'numpy'} & set(sys.modules)\n"
        "w = Warehouse(); w.load('c.conllu'); w.export(min_freq=1, relation='obj').save('x.csv')\n"
        "assert 'pandas' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
    assert len(Warehouse().info()) == 1


def test_another_language_is_not_mixed_into_a_corpus(load, warehouse):
    load(A, "1.conllu", lang="pt", grammar="garcia2019")
    assert "is now en, not pt" in load(A, "1.conllu", lang="EN").notices[0]
    with pytest.raises(CollocError, match="is in en, but these files are in es"):
        load(B, "es_x-ud-dev.conllu")
    assert [row["language"] for row in warehouse.info()] == ["en"] and stored_pairs(warehouse) == expected(A)
