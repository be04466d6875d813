"""Good examples, and wordings."""

import pytest
from corpus_text import sentence, tagged
from hypothesis import given, settings
from hypothesis import strategies as st
from lookup_corpora import parsed, random_warehouse

from colloc_duck.errors import CollocError
from colloc_duck.lookup import examples, sampling

GOOD = "The council made a decision about the new bridge today ."
TAGS = {"made": "VERB", "decision": "NOUN", ".": "PUNCT", "It": "PRON", "it": "PRON", "them": "PRON", "his": "PRON"}


def about_decision(text):
    words = text.split()
    verb = words.index("made") + 1
    arcs = {"made": (0, "root"), "decision": (verb, "obj")}
    return parsed(*((word, word.lower(), TAGS.get(word, "DET"), *arcs.get(word, (verb, "dep"))) for word in words))


def texts(result):
    return [row["example"] for row in result]


@pytest.mark.parametrize(
    "worse",
    [
        "a jury made one decision on some old road last week",
        "Jurors made one decision .",
        "A jury made one decision on " + "some old road and " * 9 + "that lane .",
        "It made his decision on it for them last week .",
        "A jury made one decision on http://example.org/road last week .",
        "A jury made one decision on <br> road #12 last week .",
    ],
)
def test_a_good_sentence_comes_before_one_with_a_fault(load, warehouse, worse):
    # Twice each, so that no word is rare.
    load(about_decision(worse) * 2 + about_decision(GOOD) * 2)
    found = texts(warehouse.examples("decision", "made"))
    assert len(found) == 2
    assert found[0] == "The council **made** a **decision** about the new bridge today."


def test_rare_words_count_against_a_sentence_and_near_duplicates_go(load, warehouse):
    rare = "The synod made a decision about a liturgical rubric quondam ."
    load(about_decision(rare) + about_decision(GOOD) * 2 + about_decision(GOOD.replace("today", "yesterday")))
    assert texts(warehouse.examples("made", "decision", mark="")) == [GOOD[:-2] + ".", rare[:-2] + "."]


def test_particles_and_multiword_tokens_are_marked_and_sources_given(load, warehouse):
    fused = sentence("dá/dar/VERB/0/root de/ADP/3/case casa/NOUN/1/obl").replace(
        "2\tde", "2-3\tdacasa" + "\t_" * 8 + "\n2\tde"
    )
    load(
        sentence("gave/give/VERB/0/root hope/NOUN/1/obj up/ADP/1/compound:prt", "newdoc id = d", "sent_id = s") + fused
    )
    (row,) = warehouse.examples("give up", "hope")
    assert (row["example"], row["doc_id"], row["sent_id"]) == ("**gave** **hope** **up**", "d", "s")
    assert row["source"].endswith("c.conllu")
    assert texts(warehouse.examples("casa", "dar")) == ["**dá** **dacasa**"]
    with pytest.raises(CollocError, match="not a pair"):
        warehouse.examples("casa", "hope")


def test_window_relations_have_examples_and_wordings(load, warehouse):
    load(tagged("strong/ADJ black/ADJ tea/NOUN") * 2 + tagged("tea/NOUN so/ADV strong/ADJ"), grammar="window")
    assert texts(warehouse.examples("strong", "tea")) == ["**strong** black **tea**", "**tea** so **strong**"]
    found = {(row["role"], row["wording"]) for row in warehouse.sketch("tea") if row["collocate"] == "strong"}
    assert found == {("collocate", "strong tea")}


def test_a_frequent_pair_is_sampled_from_the_whole_corpus(load, warehouse):
    early = sentence("make/VERB/0/root tea/NOUN/1/obj")
    load(early * 500 + sentence("make/VERB/0/root some/DET/3/det tea/NOUN/1/obj") * 2500)
    assert [row["wording"] for row in warehouse.sketch("tea")] == ["make some tea"]


def test_batches_change_nothing(demo, monkeypatch):
    whole = demo.export(min_freq=4, examples=2, wording=True).rows()
    monkeypatch.setattr(sampling, "_AT_ONCE", 100)
    assert demo.export(min_freq=4, examples=2, wording=True).rows() == whole
    assert all(row["example_1"] and row["wording"] for row in whole)
    assert len(demo.export(min_freq=10**6, examples=2, wording=True)) == 0


@settings(max_examples=2)
@given(seed=st.integers(0, 10**6))
def test_every_pair_has_an_example_that_is_one_of_its_sentences(tmp_path_factory, seed):
    warehouse = random_warehouse(tmp_path_factory.mktemp("random"), seed, 120)
    query = f"select {', '.join(examples.KEY)}, text from occurrences join sentences using (corpus, sentence)"
    known = {tuple(row.values()) for row in warehouse.sql(query)}
    rows = warehouse.export(min_freq=1, examples=1, mark="\t").rows()
    assert rows
    for row in rows:
        assert (*(row[name] for name in examples.KEY), row["example_1"].replace("\t", "")) in known
        assert row["example_1"].count("\t") in (2, 4, 6, 8)
