"""A wording is found again when it is typed, however the corpus cuts it into tokens."""

import pytest
from corpus_text import sentence

from colloc_duck import CollocError, Warehouse

TEXTS = [
    "attire/attirer/VERB/0/root l'/le/DET/3/det attention/NOUN/1/obj vite/ADV/1/advmod",
    "Conseil/conseil/NOUN/3/nsubj s'/soi/PRON/3/expl intéresse/s'intéresser/VERB/0/root",
    "climb/VERB/0/root mast/NOUN/4/compound -/PUNCT/4/punct head/NOUN/1/obj",
    "see/VERB/0/root woman/NOUN/4/nmod 's/PART/2/case face/NOUN/1/obj",
    "严重/ADV/2/advmod 受到/VERB/0/root 影响/NOUN/2/obj",
    "受/VERB/0/root 到/NOUN/1/obj",
    "عمل/VERB/0/root ب/ADP/3/case جد/NOUN/1/obl",
    "دید/VERB/0/root روابط/NOUN/1/obj بین\u200cالمللی/ADJ/2/amod",
]


@pytest.fixture(scope="module")
def mixed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("typed")
    (folder / "c.conllu").write_text("".join(map(sentence, TEXTS)), "utf-8")
    (warehouse := Warehouse(folder / "w.duckdb")).load(folder / "c.conllu")
    return warehouse


@pytest.mark.parametrize(
    ("typed", "lemmas"),
    [
        ("attirer l’attention", {"attirer", "attention"}),
        ("Conseil s'intéresse", {"conseil", "s'intéresser"}),
        ("mast-head", {"mast", "head"}),
        ("woman's face", {"woman", "face"}),
        ("climb … head", {"climb", "head"}),
        ("受到影响", {"受到", "影响"}),
        ("عمل بجد", {"عمل", "جد"}),
        ("روابط بین المللی", {"روابط", "بین\u200cالمللی"}),
    ],
)
def test_a_phrase_is_cut_as_the_corpus_cuts_it(mixed, typed, lemmas):
    assert {term.lemma for _, term in mixed.word_sketch(typed, wording=False).expression.parts} == lemmas
    assert [{row["base"], row["collocate"]} for row in mixed.examples(typed)] == [lemmas]


def test_an_unspaced_unit_has_examples_with_a_further_word(mixed):
    for typed in (["严重", "受到影响"], ["严重受到影响"]):
        assert [row["example"] for row in mixed.examples(*typed, mark="*")] == ["*严重* *受到* *影响*"]


def test_a_half_space_may_be_a_space_or_missing(mixed):
    for typed in ("بین المللی", "بینالمللی"):
        assert [row["collocate"] for row in mixed.sketch(typed, min_freq=1)] == ["روابط"]


def test_a_word_is_not_cut_between_latin_letters(mixed):
    with pytest.raises(CollocError, match="does not occur"):
        mixed.sketch("masthead")
