"""Gries's DP against its definition."""

from collections import Counter, defaultdict

import pytest
from lookup_corpora import random_warehouse

from colloc_duck.corpus import counting
from colloc_duck.warehouse.templates import KEY


@pytest.fixture(scope="module")
def spread(tmp_path_factory):
    warehouse = random_warehouse(tmp_path_factory.mktemp("spread"), 7, 300)
    warehouse.subcorpus("a", "speaker=A")
    return warehouse


def oracle(warehouse, corpus, view, key):
    document = {row["sentence"]: row["document"] for row in warehouse.sql("select sentence, document from sentences")}
    sizes = Counter(document[row["sentence"]] for row in warehouse.sql(f"from tokens where corpus = '{corpus}'"))
    counts = defaultdict(Counter)
    for row in warehouse.sql(f"from {view} where corpus = '{corpus}'"):
        counts[tuple(row[name] for name in key)][document[row["sentence"]]] += 1
    return {
        item: sum(abs(found[each] / found.total() - sizes[each] / sizes.total()) for each in sizes) / 2
        for item, found in counts.items()
    }


def by(key, rows):
    return {tuple(row[name] for name in key): row["dp"] for row in rows}


@pytest.mark.parametrize("corpus", ["c", "a"])
def test_pairs(spread, corpus):
    expected = oracle(spread, corpus, "occurrences", KEY)
    assert by(KEY, spread.export(corpus, min_freq=1, dispersion=True)) == pytest.approx(expected)
    assert by(KEY, spread.sql(f"from pair_dispersion where corpus = '{corpus}'")) == pytest.approx(expected)
    lists = [each for entry in spread.word_sketch("a", corpus, min_freq=1).entries for each in entry.lists]
    shown = by(KEY, [row for each in lists if each.role for row in each.rows])
    assert shown and shown == pytest.approx({key: expected[key] for key in shown})


@pytest.mark.parametrize("corpus", ["c", "a"])
def test_words_in_slices_that_cut_documents(spread, corpus, monkeypatch):
    monkeypatch.setattr(counting, "SLICE_TOKENS", 300)
    monkeypatch.setattr(counting, "SLICE_STEP", 7)
    expected = oracle(spread, corpus, "tokens", ["lemma", "upos"])
    assert by(["lemma", "upos"], spread.sql(f"from word_dispersion where corpus = '{corpus}'")) == pytest.approx(
        expected
    )
    listed = by(["lemma", "pos"], spread.wordlist(corpus, pattern="a|çé|null"))
    assert listed and listed == pytest.approx({key: expected[key] for key in listed})
