"""Terms: the candidates against a regular expression in Python, their wordings, and their order."""

import random
import re
from collections import defaultdict
from pathlib import Path

import pytest
from corpus_text import tagged

from colloc_duck import CollocError
from colloc_duck.corpus import counting
from colloc_duck.grammars import term_patterns


def written(*words):
    """CoNLL-U from `form/lemma/UPOS`. A final + means no space, and `da=` opens a multiword token of two words."""
    lines = []
    for number, word in enumerate(words, 1):
        surface, _, word = word.rpartition("=")
        lines += [f"{number}-{number + 1}\t{surface}" + "\t_" * 8] * bool(surface)
        misc = "SpaceAfter=No" if word.endswith("+") else "_"
        lines.append("\t".join([str(number), *word.rstrip("+").split("/"), *"_____", misc]))
    return "\n".join(lines) + "\n\n"


def frequencies(result):
    return {row["term"]: row["frequency"] for row in result}


def test_candidates_equal_brute_force_and_a_subcorpus_equals_its_text(load, warehouse, monkeypatch):
    pick, texts, places = random.Random(2), [], defaultdict(list)
    words = [("x", "NOUN"), ("y", "NOUN"), ("y", "VERB"), ("big", "ADJ"), ("of", "ADP"), ("in", "ADP"), (",", "PUNCT")]
    for number in range(300):
        chosen = pick.choices(words, k=pick.randint(1, 12))
        comments = [*["newdoc"] * (number % 10 == 0), f"half = {number // 10 % 2}"]
        texts.append(tagged(" ".join(map("/".join, chosen)), *comments))
        for run in (chosen[at : at + n] for n in range(1, 8) for at in range(len(chosen) - n + 1)):
            if re.fullmatch("(ADJ )*NOUN( of NOUN)?|NOUN( NOUN)+", " ".join(f if f == "of" else t for f, t in run)):
                places[" ".join(form for form, _ in run)].append(number // 10)
    load("".join(texts))
    load("".join(text for text in texts if "half = 1" in text), "odd.conllu", "odd")
    load("".join(text for text in texts if "half = 0" in text), "even.conllu", "even")
    warehouse.subcorpus("some", "half=1", "c")
    Path("mine.txt").write_text("﻿ADJ* NOUN (of NOUN)?  # a comment\r\n\r\nNOUN NOUN+\r\n", "utf-8")
    monkeypatch.setattr(counting, "SLICE_TOKENS", 2000)
    rows = warehouse.terms("c", patterns="mine.txt", min_freq=3, min_docs=3, top=None).rows()
    expected = {term: (len(found), len(set(found))) for term, found in places.items() if len(set(found)) >= 3}
    assert {row["term"]: (row["frequency"], row["documents"]) for row in rows} == expected
    assert warehouse.terms("some", "c").rows() == warehouse.terms("odd", "even").rows()


def test_terms_are_printed_as_they_are_written(load, warehouse):
    ratio = ["da=de/de/ADP", "a/o/DET", "razão/razão/NOUN", "de/de/ADP", "produtividade/produtividade/NOUN"]
    drilling = ["de/de/ADP", "perfuração/perfuração/NOUN"]
    text = written("Retorno/retorno/NOUN", *ratio) + written("o/o/DET", "fluido/fluido/NOUN", *drilling)
    load(text + written("os/o/DET", "fluidos/fluido/NOUN", *drilling) * 2, lang="pt")
    found = frequencies(warehouse.terms(multiword=True))
    assert found == {
        "fluido de perfuração": 3,
        **dict.fromkeys(["retorno da razão de produtividade", "retorno da razão", "razão de produtividade"], 1),
    }
    assert frequencies(warehouse.terms(by="form"))["fluidos de perfuração"] == 2


def test_a_hyphenated_word_is_one_word(load, warehouse):
    load(written("cut/cut/VERB+", "-/-/PUNCT+", "in/in/ADP", "speed/speed/NOUN", "-/-/NOUN", "EU/EU/PROPN"), lang="en")
    assert set(frequencies(warehouse.terms())) == {"cut-in", "cut-in speed", "speed", "EU"}
    assert set(frequencies(warehouse.terms(multiword=True))) == {"cut-in speed"}


def test_what_the_reference_has_too_sinks(load, warehouse):
    one, other = tagged("the/DET rotor/NOUN blade/NOUN") * 5, tagged("the/DET table/NOUN cloth/NOUN") * 5
    load(one + other, lang="en")
    for name, text, first in [("a", one, "table cloth"), ("b", other, "rotor blade")]:
        load(text, f"{name}.conllu", name, lang="en", counts_only=True)
        assert warehouse.terms("c", name, multiword=True).rows()[0]["term"] == first
    with pytest.raises(CollocError, match="no other text"):
        warehouse.terms("c", "c")


def test_a_corpus_without_tags_is_refused(load, warehouse):
    load(tagged("a/X b/X"))
    with pytest.raises(CollocError, match="tagged NOUN"):
        warehouse.terms()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("NOUN\nADJ NUON", "p.txt:2: .*Did you mean 'NOUN'"),
        ("(ADJ NOUN", "p.txt:1: this is not a pattern"),
        ("* NOUN", "p.txt:1: this is not a pattern"),
        ('[upos="NOUN"]{2}', "p.txt:1: a pattern has only"),
        ("# nothing", "no pattern"),
    ],
)
def test_a_faulty_pattern_is_named_with_its_line(text, message):
    Path("p.txt").write_text(text)
    with pytest.raises(CollocError, match=message):
        term_patterns.load_patterns("p.txt", None)


def test_each_language_has_its_patterns_or_the_default_ones():
    for path in Path(term_patterns.__file__).with_name("terms").glob("??.txt"):
        assert not term_patterns.load_patterns(None, f"{path.stem}-XX").is_fallback
    assert term_patterns.load_patterns(None, "xx").is_fallback


def test_a_reference_in_another_language_is_refused(load, warehouse):
    for language in ("pt", "pt-BR", "fr"):
        load(tagged("a/NOUN"), corpus=language[-2:].lower(), lang=language)
    assert warehouse.terms("pt", "br").rows()
    with pytest.raises(CollocError, match="is in pt, but 'fr' is in fr"):
        warehouse.terms("pt", "fr")
