"""Counts and marginals against slow oracles."""

import gzip
import math
import os
import random
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest
from corpus_text import random_corpus, sentence, tagged
from hypothesis import given, settings
from hypothesis import strategies as st
from oracle import garcia_occurrences, lemma_of, sentences_of, stored_pairs, tabulate

from colloc_duck import Warehouse
from colloc_duck.corpus import counting, windows

TREEBANKS = """ar/ar_padt ar/ar_pud en/en_atis en/en_childes en/en_ewt en/en_gum en/en_lines en/en_partut es/es_ancora
es/es_coser es/es_gsd pt/pt_bosque pt/pt_gsd pt/pt_petrogold pt/pt_porttinari sl/sl_ssj sl/sl_sst""".split()  # noqa: SIM905


@pytest.fixture(autouse=True)
def small_slices(monkeypatch, request):
    if "data" not in request.fixturenames:
        monkeypatch.setattr(counting, "SLICE_TOKENS", 130)
        monkeypatch.setattr(counting, "SLICE_STEP", 2)
        monkeypatch.setattr(windows, "PAIRS_AT_ONCE", 200)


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
def test_garcia_counts_on_treebanks(data, load, warehouse, name):
    [path] = (data / "corpora").glob(f"{name}.conllu*")
    text = (gzip.decompress if path.suffix == ".gz" else bytes)(path.read_bytes()).decode()
    text = "\n\n".join(text.split("\n\n", 250)[:250]) + "\n\n"
    load(text, grammar="garcia2019")
    assert stored_pairs(warehouse) == tabulate(garcia_occurrences(text))


@settings(max_examples=8)
@given(st.integers(0, 10**6), st.integers(50, 9000), st.integers(1, 4))
def test_garcia_counts_at_any_chunk_size_and_thread_count(seed, chunk_bytes, threads):
    text = random_corpus(seed, 50)
    assert counted(text, "garcia2019", threads, chunk_bytes=chunk_bytes) == tabulate(garcia_occurrences(text))


def term(word):
    return lemma_of(word), word["upos"]


def tangled_trees(seed, sentences=800):
    """Sentences thick with conjuncts, prepositions and particles."""
    pick = random.Random(seed)
    tags, labels = "NOUN NOUN NOUN VERB VERB ADP PART", "obj nmod obl conj conj case case fixed compound:prt"
    lines = []
    for _ in range(sentences):
        ids = range(1, pick.randint(2, 9))
        downwards = [0, *pick.sample(ids, len(ids))]
        heads = [pick.choice(downwards[: downwards.index(own)]) for own in ids]
        words = [f"{pick.choice('abC')}/{pick.choice(tags.split())}/{at}/{pick.choice(labels.split())}" for at in heads]
        lines.append(sentence(" ".join(words), *["newdoc"] * (pick.random() < 0.1)))
    return "".join(lines)


TREES = """
particles = true
conjuncts = true
[relations]
obj = { deprel = "obj", base = "dependent", dependent = { upos = "NOUN" }, head = { upos = "VERB" } }
bare = { deprel = "nmod", base = "head", preposition = false }
"obl:*" = { deprel = ["obl", "nmod"], base = "dependent", dependent = { upos = "NOUN" } }
conj = { deprel = "conj", unordered = true }
"""


def tree_occurrences(document, words):
    def children(word, label):
        return [each for each in words if each["head"] == word["id"] and each["deprel"] == label]

    def phrasal(word):
        particles = children(word, "compound:prt") if word["upos"] == "VERB" else []
        return " ".join([word["lemma"], *(each["lemma"].lower() for each in particles)]), word["upos"]

    def preposition(word):
        parts = [part for case in children(word, "case") for part in [case, *children(case, "fixed")]]
        parts.sort(key=lambda part: part["id"])
        return "_".join(part["lemma"].lower() for part in parts if part["upos"] != "PART")

    for opening in words:
        for word in [opening, *children(opening, "conj")]:
            if not opening["head"]:
                continue
            head, label = words[opening["head"] - 1], opening["deprel"]
            marker = preposition(word) or preposition(opening)
            if (label, word["upos"], head["upos"]) == ("obj", "NOUN", "VERB"):
                yield document, "obj", phrasal(word), phrasal(head)
            if label == "nmod" and not marker:
                yield document, "bare", phrasal(head), phrasal(word)
            if label in ("obl", "nmod") and word["upos"] == "NOUN" and marker:
                yield document, f"obl:{marker}", phrasal(word), phrasal(head)
            if label == "conj":
                yield document, "conj", *sorted([phrasal(word), phrasal(head)])


@pytest.mark.parametrize("threads", [1, 3])
def test_conjuncts_prepositions_and_particles(monkeypatch, threads):
    monkeypatch.setattr(counting, "SLICE_TOKENS", 1800)
    text = tangled_trees(threads)
    expected = tabulate(each for document, words, _ in sentences_of(text) for each in tree_occurrences(document, words))
    assert any(key[0].count("_") for key in expected) and any(" " in key[3] for key in expected)
    found = counted(text, TREES, threads)
    assert {key: (row[0], row[4]) for key, row in found.items()} == {
        key: (row[0], row[4]) for key, row in expected.items()
    }


def test_a_word_may_be_in_every_relation_at_once():
    grammar = "".join(f'[relations."r{number}:*"]\ndeprel = "obl"\nbase = "head"\n' for number in range(63))
    found = counted(sentence("go/VERB/0/root out/ADP/4/case of/ADP/2/fixed town/NOUN/1/obl") * 2, grammar)
    assert found == {(f"r{number}:out_of", "go", "VERB", "town", "NOUN"): (2, 2, 2, 2, 1) for number in range(63)}


def window_occurrences(text, left, right):
    return [
        (document, "window", term(node), term(other))
        for document, words, _ in sentences_of(text)
        for node in words
        for other in words
        if node is not other and -left <= other["id"] - node["id"] <= right
        if "PUNCT" not in (node["upos"], other["upos"])
    ]


@pytest.mark.parametrize(
    ("left", "right", "newdoc", "slice_tokens"),
    [(0, 5, 0.2, 130), (4, 1, 0, 130), (3, 0, 0.6, 60), (2, 2, 0.2, 10**6), (50, 50, 0.2, 10**6)],
)
def test_window_counts(monkeypatch, left, right, newdoc, slice_tokens):
    monkeypatch.setattr(counting, "SLICE_TOKENS", slice_tokens)
    text = random_corpus(left, 50, newdoc)
    assert counted(text, f"window:{left}:{right}") == tabulate(window_occurrences(text, left, right))


def test_windows_of_scattered_sentences(load, warehouse):
    text = random_corpus(7, 80, newdoc=0)
    load(text, grammar="window:2:1")
    warehouse.subcorpus("b", where="speaker=B")
    theirs = "\n\n".join(each for each in text.split("\n\n") if "speaker = B" in each) + "\n\n"
    assert stored_pairs(warehouse, "b") == tabulate(window_occurrences(theirs, 2, 1))


def test_examples_of_a_window_pair_mark_both_words_within_a_sentence(load, warehouse):
    load(tagged("a/X b/X c/X") + tagged("b/X b/X a/X") + tagged("c/X b/X b/X a/X"), grammar="window:0:2")
    assert [row["example"] for row in warehouse.examples("a", "c", mark="*")] == ["*a* b *c*"]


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


def test_look_ups_and_subcorpora_need_no_compiler(load, warehouse):
    text = sentence("heavy/ADJ/2/amod rain/NOUN/0/root", "newdoc", "meta::genre = news") * 3
    load(text, grammar="ud")
    load(text, "w.conllu", "w", grammar="window")
    script = """import sys, colloc_duck
warehouse = colloc_duck.Warehouse()
warehouse.subcorpus("news", where="genre=news", corpus="c")
for corpus in ("news", "w"):
    assert len(warehouse.sketch("rain", corpus=corpus)) and len(warehouse.examples("heavy", "rain", corpus=corpus))
assert not {"numba", "pandas"} & set(sys.modules)"""
    subprocess.run([sys.executable, "-c", script], check=True)


def test_the_loops_stay_within_their_arrays():
    chosen = "conjuncts_prepositions or every_relation or scattered or members_of_a_sequence or sequence_counts"
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", __file__, "-k", chosen]
    run = subprocess.run(command, env=os.environ | {"NUMBA_BOUNDSCHECK": "1"}, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout
