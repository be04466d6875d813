"""Arabic: the analyser, the grammar's patterns and the variants of a pair. The sentences are our own."""

import sys
from collections import Counter
from pathlib import Path

import conllu
import pytest
from corpus_text import random_corpus, sentence, tagged
from hypothesis import given
from hypothesis import strategies as st

from colloc_duck.parsers import choice
from colloc_duck.parsers.arabic import ArabicParser

KEY = "relation, base, base_pos, collocate, collocate_pos"


@pytest.fixture(scope="module")
def parser():
    pytest.importorskip("farahidi")
    return ArabicParser()


def analysed(parser, text):
    return " ".join(f"{word.lemma}/{word.upos}" for words in parser.sentences(text) for word in words)


def pairs(warehouse):
    return {(row["relation"], row["base"], row["collocate"]): row["frequency"] for row in warehouse.sql("from pairs")}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("وللحكومة", "و/CCONJ ل/ADP ال/DET حكومة/NOUN"),
        ("للغة العربية", "ل/ADP ال/DET لغة/NOUN ال/DET عربي/ADJ"),
        ("وسيكتبونها", "و/CCONJ س/PART كتب/VERB هو/PRON"),
        ("في وزارته", "في/ADP وزارة/NOUN هو/PRON"),
        ("عليهم", "على/ADP هو/PRON"),
        ("مما", "من/ADP ما/PRON"),
        ("الدول الغنية", "ال/DET دولة/NOUN ال/DET غني/ADJ"),
        ("التقى الوزير", "التقى/VERB ال/DET وزير/NOUN"),
        ("اتصل هاتفيا", "اتصل/VERB هاتفيا/ADV"),
        ("قد كتب", "قد/PART كتب/VERB"),
        ("في الكتب", "في/ADP ال/DET كتاب/NOUN"),
        ("بـBBC و٢٥ 3.5%", "ب/ADP BBC/X و/CCONJ ٢٥/NUM 3.5/NUM %/SYM"),
    ],
)
def test_words_are_cut_lemmatised_and_tagged(parser, text, expected):
    assert analysed(parser, text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "اعلنت الحكومه فى المدينه",
        "أَعْلَنَتِ الْحُكُومَةُ فِي الْمَدِينَةِ",
        "أعلنت الحكـــومة في المدينـة",
        "\u202bأعلنت\u200f الحكومة في المدينة\u202c",
        "أعلنت الحکومة فی المدینة",
        "أعلنت \ufe8d\ufedf\ufea4\ufedc\ufeee\ufee3\ufe94 في المدينة",
    ],
    ids=["no hamza or dots", "vowel marks", "tatweel", "direction marks", "Persian keyboard", "from a PDF"],
)
def test_spelling_does_not_change_the_analysis(parser, text):
    assert analysed(parser, text) == "أعلن/VERB ال/DET حكومة/NOUN في/ADP ال/DET مدينة/NOUN"


def test_sentences_end_after_their_closing_quotes(parser):
    parts = ["قال د. سامي: «النسبة 3.5 فقط.»", "هل وصل؟!", "نعم"]
    assert [each.metadata["text"] for each in conllu.parse(next(parser.parse([" ".join(parts)])))] == parts


@given(st.lists(st.text("والبكسفهمنيتةىأإئ\u064e\u0651\u0640.؟#_a1٢", min_size=1, max_size=9), min_size=1, max_size=12))
def test_any_text_gives_conllu_that_spells_it(parser, words):
    text, rebuilt = " ".join(words), ""
    for each in conllu.parse(next(parser.parse([text]))):
        covered = 0
        for token in each:
            assert token["form"]
            if isinstance(token["id"], tuple) or token["id"] > covered:
                covered = token["id"][-1] if isinstance(token["id"], tuple) else covered
                rebuilt += token["form"] + ("" if token["misc"] else " ")
    assert rebuilt.rstrip() == text


def test_raw_text_sums_the_three_kinds_of_variant(parser, cli, warehouse, monkeypatch):
    monkeypatch.setitem(choice.PARSERS, "arabic", lambda argument: parser)
    Path("news").mkdir()
    lines = [
        "زار الوفد الجامعة الوطنية.",
        "درس في الجامعة الوطنية وبالجامعة الوطنية.",
        "درس في الجامعه الوطنيه.",
        "هذه جامعات وطنية.",
        "ارتفعت أسعار النفط.",
        "هذا سعر للنفط.",
        "ارتفعت أسعار OPEC النفط.",
    ]
    Path("news/a.txt").write_text("\n\n".join(lines), "utf-8")
    cli("load", "news", "--lang", "ar")
    assert pairs(warehouse)["noun_adj", "جامعه", "وطني"] == 5
    variants = warehouse.sql("select wording, in_between, frequency from variants where collocate in ('وطني', 'نفط')")
    assert {tuple(row.values()) for row in variants} == {
        ("الجامعة الوطنية", "", 3),
        ("الجامعه الوطنيه", "", 1),
        ("جامعات وطنية", "", 1),
        ("أسعار النفط", "", 1),
        ("سعر للنفط", "ل", 1),
    }
    assert [row["wording"] for row in warehouse.export(min_freq=5)] == ["الجامعة الوطنية"]


PATTERNS = {
    "سعر/NOUN نفط/NOUN": ("noun_noun", "سعر", "نفط"),
    "نفط/NOUN و/CCONJ ال/DET غاز/NOUN": ("noun_noun", "نفط", "غاز"),
    "أُمَّة/NOUN ال/DET مُتَّحِد/ADJ": ("noun_adj", "امه", "متحد"),
    "إعـلان/NOUN ه/هو/PRON/Case=Gen ال/DET آخر/ADJ": ("noun_adj", "اعلان", "اخر"),
    "قبض/VERB على/ADP ال/DET لص/NOUN": ("verb_noun", "لص", "قبض"),
    "لص/NOUN هرب/VERB": ("noun_verb", "لص", "هرب"),
    "اتصل/VERB هاتفيا/ADV": ("verb_adv", "اتصل", "هاتفيا"),
    "صعب/ADJ جدا/ADV": ("adj_adv", "صعب", "جدا"),
    "شديد/ADJ ال/DET لهجة/NOUN": ("adj_noun", "لهجه", "شديد"),
    "سعر/NOUN BBC/NOUN نفط/NOUN": None,
    "سعر/NOUN ،/PUNCT نفط/NOUN": None,
    "سعر/NOUN و/CCONJ في/ADP نفط/NOUN": None,
    "هدف/NOUN هو/PRON/Case=Nom سلام/NOUN": None,
    "قال/VERB إِنَّ/CONJ سلام/NOUN": None,
    "سعر/NOUN هذا/DET نفط/NOUN": None,
}


def test_patterns(load, warehouse):
    load("".join(map(tagged, PATTERNS)), lang="ar")
    found = warehouse.sql("select sentence, relation, base, collocate from occurrences order by sentence")
    expected = [(number, *pair) for number, pair in enumerate(PATTERNS.values(), 1) if pair]
    assert [tuple(row.values()) for row in found] == expected


def test_candidates_above_and_below_a_frequency(load, warehouse):
    load(3 * tagged("سعر/NOUN نفط/NOUN") + 2 * tagged("سعر/NOUN غاز/NOUN") + tagged("لص/NOUN هرب/VERB"), lang="ar")
    rows = warehouse.sql("candidates_by_frequency", {"threshold": "2"})
    assert [tuple(row.values())[1:] for row in rows] == [
        ("noun_noun", 1, 1, 2),
        ("noun_verb", 0, 1, 1),
        (None, 1, 2, 3),
    ]


def test_variants_of_a_dependency_pair(load, warehouse):
    near = sentence("made/make/VERB/0/root a/DET/3/det decision/NOUN/1/obj")
    far = sentence("makes/make/VERB/0/root " + "so/ADV/1/advmod " * 5 + "decisions/decision/NOUN/1/obj")
    load(near + near + far)
    rows = warehouse.sql("select * exclude (corpus, base_pos, collocate_pos) from variants where relation = 'obj'")
    assert {tuple(row.values()) for row in rows} == {
        ("obj", "decision", "make", "made a decision", "decision", "made", "a", 2),
        ("obj", "decision", "make", "makes … decisions", "decisions", "makes", "…", 1),
    }


@pytest.mark.parametrize("seed", range(2))
def test_variants_add_up_to_each_frequency(load, warehouse, seed):
    load(random_corpus(seed, 200))
    summed = Counter()
    for *key, frequency in (row.values() for row in warehouse.sql(f"select {KEY}, frequency from variants")):
        summed[tuple(key)] += frequency
    expected = (tuple(row.values()) for row in warehouse.sql(f"select {KEY}, frequency from pairs"))
    assert summed and summed == {row[:-1]: row[-1] for row in expected}


@pytest.mark.parametrize("treebank", ["ar_pud", "ar_padt"])
def test_treebanks(data, warehouse, treebank):
    warehouse.load(data / f"corpora/ar/{treebank}.conllu.gz", grammar="arabic")
    found = pairs(warehouse)
    assert len({relation for relation, _, _ in found}) == 7
    assert found["noun_noun", "رئيس", "وزير"] and found["noun_adj", "وقت", "سابق"]


def test_accuracy_on_text_that_it_was_not_tuned_on(data, parser, monkeypatch):
    monkeypatch.setattr(sys, "path", [str(Path(__file__).parents[2] / "reproductions"), *sys.path])
    from arabic_accuracy import accuracy, aligned, held_out, read

    lemmas, tags = accuracy("PUD", list(aligned(held_out(read(data, "PUD"))[::3], parser)))
    assert lemmas > 0.87 and tags > 0.84
