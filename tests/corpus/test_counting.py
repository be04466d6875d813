"""Counts and marginals against slow oracles."""

import gzip
import math
import re
import tempfile
from pathlib import Path

import pytest
from corpus_text import random_corpus, sentence, tagged
from hypothesis import given, settings
from hypothesis import strategies as st
from oracle import garcia_occurrences, lemma_of, sentences_of, stored_pairs, tabulate

from colloc_duck import Warehouse
from colloc_duck.corpus import counting

TREEBANKS = """ar/ar_padt ar/ar_pud en/en_atis en/en_childes en/en_ewt en/en_gum en/en_lines en/en_partut es/es_ancora
es/es_coser es/es_gsd pt/pt_bosque pt/pt_gsd pt/pt_petrogold pt/pt_porttinari sl/sl_ssj sl/sl_sst""".split()  # noqa: SIM905


@pytest.fixture(autouse=True)
def small_slices(monkeypatch, request):
    if "data" not in request.fixturenames:
        monkeypatch.setattr(counting, "SLICE_TOKENS", 130)
        monkeypatch.setattr(counting, "SLICE_STEP", 2)


def counted(text, grammar, threads=2, **options):
    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / "c.conllu").write_bytes(text.encode())
        if "\n" in grammar:
            (Path(folder) / "g.toml").write_text(grammar)
            grammar = Path(folder) / "g.toml"
        warehouse = Warehouse(Path(folder) / "db", threads=threads)
        warehouse.load(Path(folder) / "c.conllu", grammar=grammar, **options)
        return stored_pairs(warehouse)


@pytest.mark.parametrize("name", TREEBANKS)
def test_garcia_counts_on_treebanks(data, warehouse, name):
    [path] = (data / "corpora").glob(f"{name}.conllu*")
    text = (gzip.decompress if path.suffix == ".gz" else bytes)(path.read_bytes()).decode()
    warehouse.load(path, "c", grammar="garcia2019")
    assert stored_pairs(warehouse) == tabulate(garcia_occurrences(text))


@settings(max_examples=8)
@given(st.integers(0, 10**6), st.integers(50, 9000), st.integers(1, 4))
def test_garcia_counts_at_any_chunk_size_and_thread_count(seed, chunk_bytes, threads):
    text = random_corpus(seed, 50)
    assert counted(text, "garcia2019", threads, chunk_bytes=chunk_bytes) == tabulate(garcia_occurrences(text))


def term(word):
    return lemma_of(word), word["upos"]


@settings(max_examples=6)
@given(st.integers(0, 10**6), st.integers(0, 4), st.integers(1, 5), st.sampled_from([0, 0.2]))
def test_window_counts(seed, left, right, newdoc):
    text = random_corpus(seed, 50, newdoc)
    occurrences = [
        (document, "window", term(node), term(other))
        for document, words, _ in sentences_of(text)
        for node in words
        for other in words
        if node is not other and -left <= other["id"] - node["id"] <= right
        if "PUNCT" not in (node["upos"], other["upos"])
    ]
    assert counted(text, f"window:{left}:{right}") == tabulate(occurrences)


SEQUENCES = """
[relations.verb_noun]
sequence = [
    { upos = "VERB", role = "collocate" },
    { upos = ["DET", "ADJ"], repeat = [0, 2] },
    { upos = ["ADJ", "ADV", "NOUN"], repeat = [0, 1] },
    { upos = "NOUN", role = "base" },
    { upos = "NOUN", absent = true },
]
[relations.genitive]
sequence = [{ upos = "ADP", absent = true },
    { upos = "NOUN", role = "base" }, { feats = "Case=Gen", role = "collocate" }]
agree = "Case"
"""


@settings(max_examples=5)
@given(st.integers(0, 10**6))
def test_sequence_counts(seed):
    text = random_corpus(seed, 80)
    occurrences = []
    for document, words, _ in sentences_of(text):
        tags = [word["upos"] for word in words] + ["end"]
        for first, opening in enumerate(words):
            for second, closing in list(enumerate(words))[first + 1 :]:
                run = " ".join(tags[first : second + 1])
                if re.fullmatch("VERB( DET| ADJ){0,2}( ADJ| ADV| NOUN)? NOUN", run) and tags[second + 1] != "NOUN":
                    occurrences.append((document, "verb_noun", term(closing), term(opening)))
                agrees = closing["feats"] == "Case=Gen" and opening["feats"] in ("_", "Case=Gen")
                if second == first + 1 and tags[first] == "NOUN" and tags[first - 1] != "ADP" and agrees:
                    occurrences.append((document, "genitive", term(opening), term(closing)))
    assert counted(text, SEQUENCES) == tabulate(occurrences)


def test_labels_name_the_members_of_a_sequence_family():
    grammar = """[relations."noun:*"]
    sequence = [{ upos = "NOUN", role = "base" }, { upos = "ADP", label = "lemma" }, { upos = "ADJ", repeat = [0, 1] },
    { upos = "NOUN", role = "collocate", label = "Case" }]"""
    text = tagged("pot/NOUN V/ADP nov/ADJ dom/NOUN/Case=Acc") + tagged("pot/NOUN v/ADP dom/NOUN/Case=Loc")
    assert counted(text, grammar) == {
        (f"noun:v_{case}", "pot", "NOUN", "dom", "NOUN"): (1, 2, 1, 2, 1) for case in ("acc", "loc")
    }


def test_one_word_four_times_over(load, warehouse):
    load(tagged("a/X a/X a/X a/X"), grammar="window:1")
    [row] = warehouse.sql("from scores")
    assert [row[name] for name in ("frequency", "base_frequency", "collocate_frequency", "sample_size")] == [3] * 4
    assert all(math.isfinite(value) for value in row.values() if isinstance(value, float))


def test_no_pair_crosses_a_sentence_document_or_file(warehouse, tmp_path):
    (tmp_path / "a.conllu").write_text(tagged("a/X") + tagged("b/X") + tagged("c/X", "newdoc").rstrip())
    (tmp_path / "b.conllu").write_text(tagged("d/X"))
    (tmp_path / "empty.conllu").touch()
    summary = warehouse.load(tmp_path, "c", grammar="window")
    assert (summary.documents, summary.tokens, stored_pairs(warehouse)) == (4, 4, {})


def test_words_that_a_filter_drops_keep_their_place():
    assert counted(tagged("a/X ,/PUNCT b/X"), "window:1") == {}


def test_thousands_of_conjuncts_cost_one_pair_each(load, warehouse):
    conjuncts = " ".join(f"n{number}/NOUN/2/conj" for number in range(5000))
    load(sentence(f"buy/VERB/0/root tea/NOUN/1/obj {conjuncts}"))
    rows = warehouse.sql("select relation, occurrences from relations where pairs > 0 order by 1").rows()
    assert [tuple(row.values()) for row in rows] == [("conj", 5000), ("obj", 5001)]


@pytest.mark.parametrize("marginals", ["relation", "all-relations", "corpus"])
def test_every_table_is_valid(load, warehouse, marginals):
    load(random_corpus(1, 60), grammar=["ud", "window"])
    rows = warehouse.export(min_freq=1, marginals=marginals).rows()
    assert len(rows) == len(stored_pairs(warehouse)) > 100
    for row in rows:
        assert row["frequency"] <= min(row["base_frequency"], row["collocate_frequency"])
        assert row["base_frequency"] + row["collocate_frequency"] - row["frequency"] <= row["sample_size"]
