"""Queries as people type them, in any language and tokenisation."""

import gzip
import os
import random
import re

import pytest
from corpus_text import tagged

from colloc_duck.dashboard.connection import KeptOpen


def written(*sentences):
    """CoNLL-U from forms, each perhaps with `/lemma`. `+` joins two tokens, and `do=de,o` is a multiword token."""
    lines = []
    for text in sentences:
        number = 1
        for token, glue in re.findall(r"([^ +]+)(\+?)", text):
            surface, _, words = token.rpartition("=")
            misc, parts = "SpaceAfter=No" if glue else "_", words.split(",") if surface else [words]
            lines += [f"{number}-{number + len(parts) - 1}\t{surface}" + "\t_" * 7 + f"\t{misc}"] * bool(surface)
            for part in parts:
                form, _, lemma = part.partition("/")
                lines.append(f"{number}\t{form}\t{lemma or '_'}\tX" + "\t_" * 5 + f"\t{'_' if surface else misc}")
                number += 1
        lines.append("")
    return "\n".join(lines) + "\n"


def check(warehouse, expected, corpus=None):
    warehouse.reading = KeptOpen(warehouse.path, warehouse.reading).reading
    assert {query: [row["match"] for row in warehouse.concordance(query, corpus)] for query in expected} == expected


def test_a_plain_query_is_found_however_it_is_tokenised(load, warehouse):
    sentences = ["well-known", "Well+-+known", "well - known", "well known", "the rapist", "therapist", "can+not"]
    sentences += ["ب+شكل", "بشكل=ب,شكل", "ب شكل", "fazê-lo=fazer,o", "fazê+-+lo", "no=em,o", "do n't", "did/do n't"]
    load(written(*sentences, "図書+館+に+行く", "图书 馆", "10+km", "هنا+ـ قال", "ال+مدرسة+،"), grammar="window")
    expected = {
        "well-known": ["well-known", "Well-known", "well - known"],
        "therapist": ["therapist"],
        "the rapist": ["the rapist"],
        "cannot": ["cannot"],
        "بشكل": ["بشكل", "بشكل"],
        "المدرسه،": ["المدرسة،"],
        "fazê-lo": ["fazê-lo", "fazê-lo"],
        "هناـ قال": ["هناـ قال"],
        "emo": [],
        "em o": ["no"],
        "don’t": ["do n't"],
        "図書館": ["図書館"],
        "書館に行": ["図書館に行く"],
        "图书馆": ["图书 馆"],
        "10km": ["10km"],
    }
    check(warehouse, expected)


def test_frequencies_spell_a_multiword_token_as_it_is_written(load, warehouse):
    load(written("Du=de/de,le/le pain", "du=de/de,le/le vin", "de/de le/le voir"), grammar="window")
    expected = {
        ("du", "form"): {"du": 2},
        ("du", "lemma"): {"de le": 2},
        ("de le *", "form"): {"du pain": 1, "du vin": 1, "de le voir": 1},
        ("de", "form"): {"de": 3},
        ("le pain", "form"): {"le pain": 1},
    }
    for (query, by), counts in expected.items():
        assert {row["match"]: row["frequency"] for row in warehouse.frequencies(query, by=by)} == counts


def test_wildcards_alternatives_and_quotes(load, warehouse):
    sentences = ["made/make sure", "make a decision", "take a decisive step", "well+-+known", "why+?", "whys", "a|b *"]
    load(written(*sentences, '"+Go home+"', "[+1+]", "sing sang"), grammar="window")
    expected = {
        "DECIS*": ["decision", "decisive"],
        "s?ng": ["sing", "sang"],
        "why?": ["why?"],
        "step|well-known|*sion": ["decision", "step", "well-known"],
        "make|take a": ["make a", "take a"],
        "make sure | decisive step": ["made sure", "decisive step"],
        "a * step": ["a decisive step"],
        "*": ["*"],
        "'made' 'sure'": ["made sure"],
        "'make' 'sure'": [],
        '1:"a" 2:"decision"': ["a decision"],
        '"Go home"': ['"Go home"'],
        "[1]": ["[1]"],
    }
    check(warehouse, expected)
    assert "leave them out" in warehouse.concordance('"make sure"').notices[-1]


@pytest.mark.parametrize(
    ("language", "words", "expected"),
    [
        ("fi", "sanomalehteä/sanoma#lehti/NOUN Sanomalehti/sanoma#lehti/NOUN", {"sanomalehti": 2}),
        ("el", "ΝΌΜΟΣ/_/NOUN νόμος/_/NOUN", {"νόμος": 2, "ΝΌΜ*": 2, '[lc="νόμος"]': 2, '"νόμος"%c': 2}),
        ("tr", "IŞIK/_/NOUN ışık/NOUN İl/_/NOUN", {"ışık": 2, "il": 1, '[lemma_lc="il"]': 1, '"ışık"%c': 2}),
        ("de", "neue/ADJ/Case=Acc,Nom Regeln/NOUN/Case=Acc|Number=Plur", {'[feats="Case=Acc"]': 2, '[feats="Nom"]': 0}),
        ("fa", "کار/NOUN می\u200cکند/کرد/VERB", {"می کند": 1, "کار میکند": 1, "می\u200cکند": 1, "می ک ند": 0}),
        ("ar", "قرار/NOUN ٣/NUM", {r'[word="\w+"]': 2, r'"\d"': 1}),
    ],
)
def test_languages(load, warehouse, language, words, expected):
    load(tagged(words), grammar="window", lang=language)
    assert {query: warehouse.concordance(query).total for query in expected} == expected


@pytest.mark.parametrize(("language", "capitals", "small"), [("el", "ΝΌΜΟΣ", "νόμος"), ("tr", "IŞIK", "ışık")])
def test_a_list_of_forms_lowers_them_by_their_language(load, warehouse, language, capitals, small):
    load(tagged(f"{capitals}/NOUN {small}/NOUN"), grammar="window", lang=language)
    assert [(row["form"], row["frequency"]) for row in warehouse.wordlist(by="form")] == [(small, 2)]


def test_pos_is_the_column_that_was_loaded_as_pos(load, warehouse):
    words = "It\tPP\tit\nis\tVBZ\tbe\nraining\tVVG\train\n.\tSENT\t.\n"
    text = (
        f'<doc genre="news">\n<s>\n{words}</s>\n</doc>\n<doc genre="blog">\n<p n="2">\n<s>\n{words}</s>\n</p>\n</doc>\n'
    )
    load(text, "c.vert", columns="form,pos,lemma")
    expected = {
        '[pos="V.*"]': ["is", "raining"] * 2,
        '[pos="PRON"] within <doc genre="news"/>': ["It"],
        '[upos="V.*"] within <p n="2"/>': ["raining"],
    }
    check(warehouse, expected)


def test_what_is_copied_from_a_treebanks_text_is_found(data, load, warehouse):
    """COLLOC_DUCK_COPIES sets the number of words and phrases from each treebank."""
    pick, copies, sentences = random.Random(15), int(os.environ.get("COLLOC_DUCK_COPIES", "3")), []
    for path in sorted([*data.glob("corpora/*/*.conllu*"), *data.glob("languages/*.conllu*")]):
        with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as file:
            blocks = file.read(100_000 * copies).split("\n\n")[:-1]
        # One treebank comes without its text.
        if texts := [block for block in blocks if "# text = " in block]:
            sentences += pick.sample(texts, copies)
    load("\n\n".join(sentences) + "\n\n", grammar="window")
    warehouse.reading = KeptOpen(warehouse.path, warehouse.reading).reading
    missed = []
    for number, block in enumerate(sentences, 1):
        text = re.search("# text = (.*)", block)[1]
        # Text without spaces is copied by its tokens.
        is_spaced = not re.search("[\u3040-\u9fff]", text)
        words = text.split(" ") if is_spaced else re.findall(r"(?m)^\d+\t([^\t]+)", block)
        start = pick.randrange(len(words))
        copied = words[start : start + pick.choice([1, 1, 2, 3, 6])]
        query = " ".join(copied) if is_spaced else re.search(r"\s*".join(map(re.escape, copied)), text)[0]
        if number not in warehouse.concordance(query, context=0, top=None).arrow()["sentence"].to_pylist():
            missed.append(query)
    assert len(sentences) >= 26 * copies
    assert missed == []
