"""The language alone picks a parser, and the plain parser needs no model."""

from importlib.metadata import entry_points

import conllu
import pytest
from hypothesis import given
from hypothesis import strategies as st

from colloc_duck import CollocError
from colloc_duck.parsers import choice
from colloc_duck.parsers.plain import PlainParser

PLAIN = PlainParser()


def pairs(warehouse):
    return {tuple(row.values()) for row in warehouse.sql("select relation, base, collocate from pairs")}


@pytest.mark.parametrize(
    ("language", "text", "base", "collocate"),
    [
        ("fr", "Le conseil a pris une décision difficile.", "décision", "prendre"),
        ("pt", "O conselho tomou uma decisão difícil.", "decisão", "tomar"),
        ("sl", "Vlada je sprejela težko odločitev.", "odločitev", "sprejeti"),
        ("zh", "政府解决了这个问题。", "问题", "解决"),
    ],
)
def test_the_language_is_enough(language, text, base, collocate):
    """English and German are followed all the way to their pairs elsewhere."""
    if not any(model.name.startswith(f"{language}_") for model in entry_points(group="spacy_models")):
        pytest.skip(f"needs a spaCy pipeline for {language}")
    [parse] = choice.make_parser(choice.installed_parser(language, "a.txt")).parse([text])
    [words] = conllu.parse(parse)
    objects = [word for word in words if word["deprel"] in ("obj", "dobj")]
    lemmas = [
        [each["form"] if each["lemma"] == "_" else each["lemma"] for each in (word, words[word["head"] - 1])]
        for word in objects
    ]
    assert lemmas == [[base, collocate]]


@pytest.mark.parametrize(
    ("language", "cure"),
    [
        ("de", "python -m spacy download de_core_news_sm"),
        ("zh-TW", "zh_core_web_sm"),
        ("eu", "udpipe"),
        (None, "lang='en'"),
    ],
)
def test_without_a_model_the_message_gives_the_cure(language, cure, put, monkeypatch):
    monkeypatch.setattr(choice, "entry_points", lambda group: [])
    with pytest.raises(CollocError, match=f"(?s)a.md: this is raw text.*{cure}.*parser='plain'"):
        put({"a.md": "Text"}, parser=None, lang=language)


def test_spacy_documents_give_the_pairs_of_their_texts(warehouse, documents, english):
    texts = ["We rely on the advice of experts.", "The board made a decision.\n\nHeavy rain fell."]
    warehouse.load_texts(texts, parser=english)
    expected = pairs(warehouse)
    assert "Skipped" in repr(warehouse.load_texts(texts, parser=english))
    warehouse.drop("texts")
    parsed = list(english.pipe(texts))
    parsed[0].user_data.update(id="first", year=2020)
    assert warehouse.load_texts(parsed).tokens == 18
    assert pairs(warehouse) == expected >= {("obl:on", "advice", "rely")}
    assert documents("metadata['year']") == {"first": "2020", "texts-2": None}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('J. Doe didn\'t pay 3.50, "well-paid." Why?', 'J . Doe didn\'t pay 3.50 , " well-paid . " / Why ?'),
        ("下雨了。「好！」走", "下 雨 了 。 / 「 好 ！ 」 / 走"),
        ("भारी बारिश हुई। ठीक", "भारी बारिश हुई । / ठीक"),
    ],
)
def test_plain_words_and_sentences(text, expected):
    [parse] = PLAIN.parse([text])
    assert " / ".join(" ".join(word["form"] for word in each) for each in conllu.parse(parse)) == expected


@given(st.text("ab1 .,'-#_。文\u093f\"", min_size=1).map(str.split).filter(bool).map(" ".join))
def test_the_plain_parser_loses_nothing(text):
    [parse] = PLAIN.parse([text])
    assert "".join(word["form"] for each in conllu.parse(parse) for word in each) == text.replace(" ", "")


def test_the_plain_parser_gives_windows_and_concordances(put, warehouse):
    put({"a.txt": "Heavy rain, then. Sun"})
    assert {(base, collocate) for _, base, collocate in pairs(warehouse)} == {
        ("heavy", "rain"),
        ("heavy", "then"),
        ("rain", "then"),
    }
    assert len(warehouse.concordance("heavy rain").rows()) == 1
