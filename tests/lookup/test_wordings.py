"""Citation forms."""

import pytest
from corpus_text import tagged

from colloc_duck import Warehouse

INDEFINITE = "Definite=Ind|PronType=Art"


def tree(text):
    """CoNLL-U from words written `form/lemma/UPOS/head/deprel`, perhaps with `/feats`. A final ~ glues one on."""
    lines = []
    for number, word in enumerate(text.split(), 1):
        form, lemma, upos, head, deprel, *feats = word.removesuffix("~").split("/")
        misc = "SpaceAfter=No" if word.endswith("~") else "_"
        lines.append("\t".join([str(number), form, lemma or form, upos, "_", *(feats or "_"), head, deprel, "_", misc]))
    return "\n".join(lines) + "\n\n"


# A language, its sentences, and wordings that they must give.
CASES = {
    "en": (
        [
            "issuing/issue/VERB/0/root 28//NUM/4/nummod arrest//NOUN/4/compound warrants/warrant/NOUN/1/obj",
            f"took/take/VERB/0/root a//DET/4/det/{INDEFINITE} keen//ADJ/4/amod interest//NOUN/1/obj",
            "The/the/DET/3/det American/american/ADJ/3/amod people//NOUN/0/root",
            "Frozen/freeze/VERB/2/amod/VerbForm=Part food//NOUN/0/root",
            f"An/a/DET/2/det/{INDEFINITE} offer//NOUN/4/nsubj:pass was/be/AUX/4/aux:pass made/make/VERB/0/root",
            "good//ADJ/0/root at//SCONJ/3/mark solving/solve/VERB/1/advcl/VerbForm=Ger",
            "Prices/price/NOUN/4/nsubj have//AUX/4/aux also//ADV/4/advmod risen/rise/VERB/0/root",
            "relied/rely/VERB/0/root on//ADP/3/case luck//NOUN/1/obl and//CCONJ/5/cc skill//NOUN/3/conj",
            *["takes/take/VERB/0/root care//NOUN/1/obj of//ADP/4/case us/we/PRON/2/nmod"] * 3,
            "take//VERB/0/root care//NOUN/1/obj",
            "said/say/VERB/0/root the//DET/3/det/Definite=Def voice//NOUN/1/nsubj",
            "had/have/VERB/0/root it//PRON/1/obj for//ADP/4/case years/year/NOUN/1/obl",
            "ran/run/VERB/0/root out//ADP/4/case of//ADP/4/case it//PRON/1/obl",
        ],
        "issue warrants, take an interest, American people, frozen food, make an offer, good at solving, "
        "prices have risen, rely on skill, luck and skill, rely on, take care of, voice said, "
        "have … for years, run out of",
    ),
    "pt": (
        [
            *["decisão//NOUN/3/nsubj:pass foi/ser/AUX/3/aux:pass tomada/tomar/VERB/0/root"] * 2,
            f"tomou/tomar/VERB/0/root uma/um/DET/3/det/{INDEFINITE} decisão//NOUN/1/obj",
        ],
        "tomar uma decisão",
    ),
    "de": (
        [
            "bot/bieten/VERB/0/root Hilfe//NOUN/1/obj/Case=Acc an//ADP/1/compound:prt",
            "großen/groß/ADJ/2/amod/Case=Dat Erfolg//NOUN/0/root/Case=Dat|Gender=Masc",
            "fühlt/fühlen/VERB/0/root sich//PRON/1/expl:pv wohl//ADJ/1/xcomp",
        ],
        "Hilfe anbieten, großer Erfolg, sich wohl fühlen",
    ),
    "ru": (
        [
            "сильную/сильный/ADJ/2/amod/Case=Acc боль//NOUN/0/root/Case=Acc|Gender=Fem",
            "точки/точка/NOUN/0/root/Case=Gen зрения/зрение/NOUN/1/nmod/Case=Gen",
            "работа//NOUN/2/nsubj:pass/Case=Nom|Gender=Fem выполнена/выполнить/VERB/0/root",
        ],
        "сильная боль, точка зрения, работа выполнена",
    ),
    "tr": (
        ["Işığı/ışık/NOUN/2/obj/Case=Acc açtı/aç/VERB/0/root", "kabul//NOUN/0/root etti/et/VERB/1/compound:lvc"],
        "ışığı açmak, kabul etmek",
    ),
    "ar": (["من//ADP/2/case جانبه/جانب/NOUN/3/obl قالت/قال/VERB/0/root"], "من جانبه قالت"),
    "fa": (["تصمیم//NOUN/2/compound:lvc گرفتند/گرفت/VERB/0/root"], "تصمیم گرفتن"),
    "ja": (
        [
            "図書//NOUN/2/compound~ 館//NOUN/4/obl~ に//ADP/2/case~ 行っ/行く/VERB/0/root~ た//AUX/4/aux",
            "問題//NOUN/3/nsubj~ が//ADP/1/case~ 発生//VERB/0/root~ し/為る/AUX/3/aux~ た//AUX/3/aux",
        ],
        "図書館に行く, 問題が発生する",
    ),
}


def worded(warehouse, corpus=None, min_freq=1):
    return [row["wording"] for row in warehouse.export(corpus, min_freq=min_freq, wording=True)]


@pytest.mark.parametrize("language", CASES)
def test_a_wording_is_a_citation_form(load, warehouse, language):
    sentences, expected = CASES[language]
    load("".join(map(tree, sentences)), lang=language)
    assert set(expected.split(", ")) <= set(worded(warehouse))


def test_tag_and_window_grammars_cite_too(load, warehouse):
    load(tree("made/make/VERB/0/root a//DET/4/det hard//ADJ/4/amod choice//NOUN/1/obj"), corpus="t", grammar="tags")
    assert sorted(worded(warehouse, "t")) == ["hard choice", "make a choice"]
    (warehouse.path.parent / "wide.toml").write_text("[relations.near]\nwindow = { left = 0, right = 9 }\n")
    load(
        tagged("rain/NOUN " + "of/ADP " * 7 + "wind/NOUN"), "w.conllu", "w", grammar=warehouse.path.parent / "wide.toml"
    )
    assert {"rain … wind", "rain of"} <= set(worded(warehouse, "w"))


@pytest.mark.parametrize(
    ("path", "language", "expected"),
    [
        ("corpora/pt/pt_bosque.conllu.gz", "pt", {"tomar uma decisão", "ter em conta"}),
        ("languages/ko_gsd.conllu.gz", "ko", {"눈길을 끌다"}),
    ],
)
def test_every_pair_of_a_treebank_has_a_wording(data, tmp_path, path, language, expected):
    warehouse = Warehouse(tmp_path / "w.duckdb")
    warehouse.load(data / path, lang=language)
    found = worded(warehouse, min_freq=2)
    assert all(found)
    assert expected <= set(found)
