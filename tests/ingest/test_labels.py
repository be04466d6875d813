"""Dependency labels of other schemes: converted if they are known, and never counted as UD's if not."""

from pathlib import Path

import pytest
from corpus_text import sentence
from hypothesis import given
from hypothesis import strategies as st

from colloc_duck.errors import CollocError
from colloc_duck.ingest.labels import SCHEMES, is_ud, scheme_of, to_ud


def converted(scheme, words):
    """`head/label` for each word, which is written lemma/tag/head/label, and perhaps /xpos."""
    lemmas, tags, heads, labels, xpos = zip(*(f"{word}/_".split("/")[:5] for word in words.split()), strict=True)
    heads, labels, _ = to_ud(scheme, list(map(int, heads)), labels, tags, lemmas, xpos)
    return " ".join(f"{head}/{label}" for head, label in zip(heads, labels, strict=True))


# The expected trees follow universaldependencies.org/u/dep.
@pytest.mark.parametrize(
    ("clearnlp", "ud"),
    [
        (
            "rely/VERB/0/ROOT on/ADP/1/prep cup/NOUN/2/pobj of/ADP/3/prep tea/NOUN/4/pobj",
            "0/root 3/case 1/obl 5/case 3/nmod",
        ),
        ("run/VERB/0/ROOT out/ADP/1/prep of/ADP/2/prep town/NOUN/3/pobj", "0/root 4/case 4/case 1/obl"),
        (
            "fail/VERB/0/ROOT because/SCONJ/1/prep of/ADP/2/pcomp rain/NOUN/2/pobj",
            "0/root 4/case 2/fixed 1/obl",
        ),
        (
            "rule/NOUN/3/nsubjpass be/AUX/3/auxpass make/VERB/0/ROOT by/ADP/3/agent we/PRON/4/pobj",
            "3/nsubj:pass 3/aux:pass 0/root 5/case 3/obl:agent",
        ),
        ("win/VERB/0/ROOT by/ADP/1/prep take/VERB/2/pcomp risk/NOUN/3/dobj", "0/root 3/mark 1/advcl 3/obj"),
        ("rain/NOUN/2/nsubj be/AUX/0/ROOT heavy/ADJ/2/acomp ./PUNCT/2/punct", "3/nsubj 3/cop 0/root 3/punct"),
        ("it/PRON/2/nsubj be/AUX/0/ROOT in/ADP/2/prep doubt/NOUN/3/pobj", "4/nsubj 4/cop 4/case 0/root"),
        ("there/PRON/2/expl be/VERB/0/ROOT hope/NOUN/2/attr", "2/expl 0/root 2/nsubj"),
        ("a/NOUN/0/ROOT b/NOUN/1/conj and/CCONJ/2/cc c/NOUN/2/conj", "0/root 1/conj 4/cc 1/conj"),
    ],
)
def test_english_labels_become_ud(clearnlp, ud):
    assert converted("clearnlp", clearnlp) == ud


GERMAN = {
    "Rat/NOUN/2/sb haben/AUX/0/ROOT klug/ADJ/4/nk Wahl/NOUN/5/oa treffen/VERB/2/oc/VVPP": (
        "5/nsubj 5/aux 4/amod 5/obj 0/root"
    ),
    "Plan/NOUN/2/sb müssen/AUX/0/ROOT ändern/VERB/4/oc/VVPP werden/AUX/2/oc": "3/nsubj:pass 3/aux 0/root 3/aux:pass",
    "Rat/NOUN/2/sb werden/AUX/0/ROOT tagen/VERB/2/oc/VVINF": "3/nsubj 3/aux 0/root",
    "bieten/VERB/0/ROOT Kind/NOUN/1/da Hilfe/NOUN/1/oa an/ADP/1/svp": "0/root 1/obl:arg 1/obj 1/compound:prt",
    "warten/VERB/0/ROOT auf/ADP/1/op Zug/NOUN/2/nk nach/ADP/3/mnr Rom/PROPN/4/nk": "0/root 3/case 1/obl 5/case 3/nmod",
    "stehen/VERB/0/-- in/ADP/1/MO der/DET/2/NK tief/ADJ/2/NK Wald/NOUN/2/NK": "0/root 5/case 5/det 5/amod 1/obl",
    "Tee/NOUN/0/ROOT Saft/NOUN/1/cj und/CCONJ/2/cd Milch/NOUN/3/cj": "0/root 1/conj 4/cc 1/conj",
    "Suppe/NOUN/2/sb sein/AUX/0/ROOT sehr/ADV/4/mo heiß/ADV/2/pd/ADJD": "4/nsubj 4/cop 4/advmod 0/root",
    "sagen/VERB/0/ROOT dass/SCONJ/4/cp Zug/NOUN/4/sb kommen/VERB/1/oc": "0/root 4/mark 4/nsubj 1/ccomp",
}


@pytest.mark.parametrize("tiger", GERMAN)
def test_german_labels_become_ud(tiger):
    assert converted("tiger", tiger) == GERMAN[tiger]


@given(st.randoms(use_true_random=True), st.sampled_from(list(SCHEMES)))
def test_any_tree_stays_a_tree_and_gets_ud_labels(pick, scheme):
    moving = {"clearnlp": "prep pobj pcomp attr acomp conj cc expl agent dative", "tiger": "nk cj cd oc pd mo sb"}
    for _ in range(40):
        order = pick.sample(range(1, 11), 10)
        parents = {word: pick.choice(order[:place] or [0]) for place, word in enumerate(order)}
        labels = pick.choices([*moving[scheme].split() * 9, *SCHEMES[scheme].RENAMED], k=10)
        tags = pick.choices(["NOUN", "VERB", "ADP", "AUX"], k=10)
        lemmas, xpos = pick.choices(["be", "of", "sein", "werden"], k=10), pick.choices(["VVPP", "ADJD", "_"], k=10)
        heads, labels, _ = to_ud(scheme, [parents[word] for word in range(1, 11)], labels, tags, lemmas, xpos)
        assert [label for head, label in zip(heads, labels, strict=True) if not head] == ["root"]
        assert all(map(is_ud, labels)) and scheme_of(labels) is None
        for word in range(1, 11):
            for _ in range(10):
                word = word and heads[word - 1]
            assert word == 0


@pytest.mark.parametrize(
    ("labels", "scheme"),
    [
        ("nsubj ROOT prep pobj", "clearnlp"),
        ("SB -- NK OA PUNC", "tiger"),
        ("nsubj root dobj neg nsubjpass case nmod", None),
        ("nsubj root obj det amod case obl punct advmod mark poss", None),
        ("Sb Root Atr Obj AdvM", None),
        ("SS ROOT OO AT PA ET AG", None),
    ],
)
def test_a_scheme_is_known_by_its_labels(labels, scheme):
    assert scheme_of(labels.split()) == scheme


JOS = sentence("star/ADJ/2/Atr hiša/NOUN/3/Obj videti/VERB/0/Root")


def test_unknown_labels_are_counted_by_tags_or_by_a_grammar_that_names_them(load, warehouse):
    summary = load(JOS)
    assert summary.grammars == ["tags"] and "such as Atr, are not UD's" in repr(summary)
    Path("jos.toml").write_text('[relations.attribute]\ndeprel = "Atr"\nbase = "head"\n')
    warehouse.count("jos.toml")
    assert warehouse.sql("select base, collocate from pairs").rows() == [{"base": "hiša", "collocate": "star"}]
    with pytest.raises(CollocError, match="The grammar ud would miscount them"):
        warehouse.count("ud")


def test_unknown_labels_cannot_join_a_corpus_that_is_counted_as_ud(load):
    assert load(sentence("old/ADJ/2/amod house/NOUN/0/root") * 50 + sentence("a/X/2/odd b/X/0/root")).grammars == ["ud"]
    with pytest.raises(CollocError, match="labels of .*jos.conllu, such as Atr"):
        load(JOS, "jos.conllu")


def test_spacys_german_gives_the_pairs_of_ud(load, warehouse):
    pytest.importorskip("de_core_news_sm")
    text = """Die Regierung hat gestern eine schwere Entscheidung getroffen.
    Der Verein bietet den Kindern schnelle Hilfe an.
    Die Kinder wollen neue Lieder singen.
    Der Antrag wurde vom Gericht abgelehnt.
    Die Suppe ist sehr heiß.
    Wir trinken Tee, Kaffee und kalte Milch.
    Der Mann wartet auf den Zug."""
    load(text, "c.txt", lang="de", paragraphs="lines")
    pairs = {
        row["pair"] for row in warehouse.sql("select lower(concat_ws(' ', relation, base, collocate)) pair from pairs")
    }
    wanted = "obj entscheidung treffen, amod entscheidung schwer, nsubj regierung treffen, obj hilfe anbieten"
    wanted += ", obj lied singen, nsubj kind singen, obj antrag ablehnen, predicative suppe heiß, obj milch trinken"
    assert pairs >= {*wanted.split(", "), "conj kaffee tee", "obl:auf zug warten"}
