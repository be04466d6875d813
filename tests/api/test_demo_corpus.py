import csv
import re
from collections import Counter
from importlib.resources import files

import conllu
import pytest

DEMO = files("colloc_duck.demo")
UPOS = re.compile("ADJ|ADP|ADV|AUX|CCONJ|DET|INTJ|NOUN|NUM|PART|PRON|PROPN|PUNCT|SCONJ|SYM|VERB|X")
LABEL = re.compile(
    "acl|advcl|advmod|amod|appos|aux|case|cc|ccomp|compound|conj|cop|csubj|det|discourse|expl|fixed|flat|iobj|mark|"
    "nmod|nsubj|nummod|obj|obl|parataxis|punct|root|vocative|xcomp"
)


@pytest.fixture(scope="module")
def sentences():
    return conllu.parse((DEMO / "demo.conllu").read_text("utf-8"))


@pytest.fixture(scope="module")
def gold():
    return list(csv.DictReader((DEMO / "gold.csv").read_text("utf-8").splitlines()))


@pytest.fixture(scope="module")
def pairs(sentences):
    """The obj and amod pairs, with passive subjects, conjuncts and particles."""
    counts = Counter()
    for sentence in sentences:
        for word in sentence:
            first = sentence[word["head"] - 1] if word["deprel"] == "conj" else word
            head = sentence[first["head"] - 1]
            if first["deprel"] in ("obj", "nsubj:pass") and (word["upos"], head["upos"]) == ("NOUN", "VERB"):
                verb = [head, *sentence.filter(head=head["id"], deprel="compound:prt")]
                counts["obj", word["lemma"], " ".join(part["lemma"] for part in verb)] += 1
            if first["deprel"] == "amod" and (word["upos"], head["upos"]) == ("ADJ", "NOUN"):
                counts["amod", head["lemma"], word["lemma"]] += 1
    return counts


def test_sentences_are_distinct(sentences):
    assert len(sentences) >= 300
    for key in ("sent_id", "text"):
        assert len({sentence.metadata[key] for sentence in sentences}) == len(sentences)


def test_documents_have_metadata_and_say_who_made_them(sentences):
    documents = [sentence.metadata for sentence in sentences if "newdoc id" in sentence.metadata]
    assert len(documents) >= 12
    assert documents[0] is sentences[0].metadata
    for document in documents:
        assert document["meta::genre"] and document["meta::year"].isdigit()
        assert "model-written and model-labelled" in document["meta::origin"]


def test_text_is_the_forms_and_their_spacing(sentences):
    for sentence in sentences:
        text = "".join(word["form"] + ("" if word["misc"] == {"SpaceAfter": "No"} else " ") for word in sentence)
        assert text == sentence.metadata["text"] + " "


def test_every_sentence_is_one_tree(sentences):
    def reached(tree):
        return 1 + sum(map(reached, tree.children))

    for sentence in sentences:
        assert [word["id"] for word in sentence] == list(range(1, len(sentence) + 1))
        assert [word["deprel"] for word in sentence.filter(head=0)] == ["root"]
        assert reached(sentence.to_tree()) == len(sentence)


def test_annotation_follows_ud(sentences):
    for sentence in sentences:
        heads = {word["head"] for word in sentence}
        for word in sentence:
            label = word["deprel"].partition(":")[0]
            assert UPOS.fullmatch(word["upos"]) and LABEL.fullmatch(label) and word["xpos"] and word["lemma"] != "_"
            assert (word["upos"] == "PUNCT") == (label == "punct")
            assert (word["upos"] == "AUX") >= (label in ("aux", "cop"))
            assert label not in ("conj", "flat") or word["head"] < word["id"]
            assert label not in ("aux", "case", "cc", "cop", "det", "mark", "punct") or word["id"] not in heads


def test_gold_labels_every_pair_once(gold, pairs):
    assert sorted((row["relation"], row["base"], row["collocate"]) for row in gold) == sorted(pairs)
    assert {(row["relation"], row["label"]) for row in gold} == {(r, x) for r in ("obj", "amod") for x in "01"}


def test_the_pairs_that_recur_are_collocations(gold, pairs):
    labels = [row["label"] for row in gold if pairs[row["relation"], row["base"], row["collocate"]] >= 5]
    assert len(labels) >= 15
    assert set(labels) == {"1"}
