"""What a corpus's language changes, and `ud` on real treebanks."""

import gzip
import random
from collections import Counter
from pathlib import Path

import pytest
from corpus_text import sentence
from oracle import garcia_occurrences, public_rows, sentences_of, stored_pairs, tabulate
from tree_oracle import tree_occurrences

from colloc_duck import Warehouse
from colloc_duck.grammars.language import language
from colloc_duck.grammars.loader import in_language, load_grammar

CASES = {path.stem: path.read_text("utf-8") for path in (Path(__file__).parent / "cases").glob("*.conllu")}
FINNISH, GERMAN = CASES["lemma-marks"], CASES["german-particle"]
HEAD, COMPOUND = "ostaa/VERB/0/root", "kirjakauppaa/kirja#kauppa/NOUN/1/obj"


def frequencies(warehouse):
    return {f"{key[0]} {key[1]} {key[3]}": row[0] for key, row in stored_pairs(warehouse).items()}


@pytest.mark.parametrize(
    ("text", "lang", "expected"),
    [
        (GERMAN, "de-AT", {"obj Hilfe anbieten": 5}),
        (CASES["reflexive"], "fr", {"obj compte se rendre": 1, "obj compte rendre": 1}),
        (CASES["reflexive"], None, {"obj compte rendre (refl.)": 1, "obj compte rendre": 1}),
        (CASES["case-folding"], "el", {"amod νόμος νέος": 2}),
        (sentence("ILIK/_/ADJ/2/amod IŞIK/_/NOUN/0/root"), "tr", {"amod ışık ılık": 1}),
        (sentence("se/PRON/2/expl:pv agir/VERB/0/root vite/ADV/2/advmod"), "fr", {"advmod_verb s'agir vite": 1}),
    ],
)
def test_a_language_spells_its_lemmas(load, warehouse, text, lang, expected):
    load(text, lang=lang)
    assert frequencies(warehouse) == expected


def test_the_default_needs_no_language(load, warehouse):
    text = "".join(CASES[name] for name in ("light-verb", "light-verb-dependent", "case-marked", "bare-oblique"))
    text += sentence(f"{HEAD} {COMPOUND} a#b/NOUN/1/nsubj") + sentence(
        "먹었다/먹+었+다/VERB/0/root 밥을/밥+을/NOUN/1/obj"
    )
    load(text + sentence("státu/stát-1_^(útvar)/NOUN/0/root velký/ADJ/1/amod"))
    assert frequencies(warehouse).items() >= {
        *[("lvc تصمیم گرفت", 2), ("lvc kabul et", 1), ("obl:Ill huomio ottaa", 1), ("obl_bare talo asua", 1)],
        *[("obj kirjakauppa ostaa", 1), ("nsubj a#b ostaa", 1), ("obj 밥 먹다", 1), ("amod stát velký", 1)],
    }
    assert [row["heading"] for row in warehouse.sketch("huomio", min_freq=1)] == ["words with huomio in the illative"]


def test_headings_follow_the_order_of_words(load, warehouse):
    load(CASES["postposition"], lang="ja")
    assert [row["heading"] for row in warehouse.sketch("問題", min_freq=1)] == ["問題 の + noun"]


def test_folding():
    assert language("el").fold("ΝΌΜΟΣ") == language("el").fold("νόμος")
    assert [language("tr").fold(word) for word in ("KIR", "KİR")] == ["kır", "kir"]


def test_words_agree_if_they_share_a_value(load, warehouse):
    line = "1\t{0}\t{0}\tADJ\t_\tCase={1}\t_\t_\t_\t_\n2\tRegel\tRegel\tNOUN\t_\tCase=Acc,Nom\t_\t_\t_\t_\n\n"
    load(line.format("neu", "Nom") + line.format("alt", "Dat,Gen"), grammar="tags")
    assert frequencies(warehouse) == {"adj_noun Regel neu": 1}


def test_marks_are_gone_from_tokens_but_not_from_the_counts_of_garcia(load, warehouse):
    load(FINNISH, lang="fi")
    assert len(warehouse.concordance("sanomalehti")) == 3 and "#" not in str(public_rows(warehouse, ["tokens"]))
    warehouse.count("garcia2019")
    assert stored_pairs(warehouse) == tabulate(garcia_occurrences(FINNISH))


def test_appending_merging_and_a_late_language_equal_a_fresh_load():
    Path("a.conllu").write_text(GERMAN + FINNISH, "utf-8")
    Path("b.conllu").write_text(FINNISH + CASES["case-marked"] + sentence(f"{HEAD} {COMPOUND}") + GERMAN, "utf-8")
    fresh, late, part, merged = (Warehouse(f"{name}.duckdb") for name in ("fresh", "late", "part", "merged"))
    fresh.load(["a.conllu", "b.conllu"], "c", lang="fi")
    late.load("a.conllu", "c", lang="de")
    late.load("a.conllu", "c", lang="fi")
    late.load("b.conllu", "c")
    merged.load("a.conllu", "c", lang="fi")
    part.load("b.conllu", "c", lang="fi")
    merged.merge("part.duckdb")
    assert public_rows(late) == public_rows(merged) == public_rows(fresh)
    merged.count("garcia2019")
    assert frequencies(merged)["obj kirja#kauppa ostaa"] == 1


@pytest.mark.parametrize(
    ("text", "lang", "old", "new"),
    [
        (FINNISH, "fi", ("sanoma#lehti", "lukea"), ("sanomalehti", "lukea")),
        (GERMAN, "de", ("Hilfe", "bieten an"), ("Hilfe", "anbieten")),
        (CASES["reflexive"].split("\n\n")[0] + "\n\n", "fr", ("compte", "rendre"), ("compte", "se rendre")),
    ],
)
def test_a_corpus_keeps_its_grammar_and_its_judgements(load, warehouse, text, lang, old, new):
    Path("ud.toml").write_text(load_grammar("ud-basic").definition, "utf-8")
    load(text, lang=lang, grammar="ud.toml")
    warehouse.annotate_export("first", ["a"], "sheets", word=old[0], min_freq=1)
    Path("back.csv").write_text(f"relation,base,collocate,label\nobj,{old[0]},{old[1]},1\n", "utf-8")
    warehouse.annotate_import("first", "back.csv", annotator="a")
    [notice] = load(sentence("x/X/0/root"), "more.conllu").notices
    assert "newer grammar ud" in notice and f"obj {old[0]} {old[1]}" in frequencies(warehouse)

    assert warehouse.count().notices == [] and f"obj {new[0]} {new[1]}" in frequencies(warehouse)
    assert [row["verdict"] for row in warehouse.sketch(new[0], min_freq=1) if row["collocate"] == new[1]] == [
        "accepted"
    ]
    Path("gold.csv").write_text(f"relation,base,collocate,label\nobj,{old[0]},{old[1]},1\nobj,x,y,0\n", "utf-8")
    warehouse.add_gold("g", "gold.csv", lang=lang)
    assert "never saw 50.0%" in str(
        warehouse.evaluate(bootstrap=0).notices + warehouse.sql("from evaluation_notes").rows()
    )


def test_an_edited_copy_is_not_replaced(load, warehouse):
    Path("ud.toml").write_text(load_grammar("ud").definition.replace("relations.obj", "relations.mine"), "utf-8")
    load(GERMAN, lang="de", grammar="ud.toml")
    assert warehouse.count().notices == [] and frequencies(warehouse) == {"mine Hilfe anbieten": 5}


def assert_equals_oracle(warehouse, text, lang):
    expected = Counter(each[1:] for each in tree_occurrences(text, in_language(load_grammar("ud"), lang)))
    assert {(key[0], key[1:3], key[3:]): row[0] for key, row in stored_pairs(warehouse).items()} == dict(expected)


def test_ud_on_random_trees(load, warehouse):
    pick, text = random.Random(1), ""
    words = "a/NOUN b/NOUN a/PROPN be/VERB c/VERB d/VERB e/ADJ off/ADV f/ADV of/ADP out/ADP to/PART that/PRON".split()  # noqa: SIM905
    labels = "obj nsubj iobj obl nmod amod conj conj case case mark fixed compound compound:prt compound:lvc advmod "
    labels += "xcomp acl acl:relcl advcl expl:pv"
    feats = ["_", "_", "Case=Acc,Nom", "Case=Ill", "VerbForm=Inf", "PronType=Prs", "PronType=Int,Rel"]
    for _ in range(1500):
        ids = range(1, pick.randint(3, 8))
        downwards = [0, *pick.sample(ids, len(ids))]
        for own in ids:
            lemma, upos = pick.choice(words).split("/")
            arc = f"{pick.choice(downwards[: downwards.index(own)])}\t{pick.choice(labels.split())}"
            text += f"{own}\t{lemma}\t{lemma}\t{upos}\t_\t{pick.choice(feats)}\t{arc}\t_\t_\n"
        text += "\n"
    load(text)
    assert_equals_oracle(warehouse, text, None)


TREEBANKS = """ar_padt de_gsd el_gdt en_ewt es_ancora fa_seraji fi_tdt fr_sequoia ja_gsd ko_gsd pt_bosque ru_gsd sl_ssj
tr_imst zh_gsdsimp""".split()  # noqa: SIM905
CONTENT_LABELS = ("obj", "dobj", "iobj", "nsubj", "obl", "nmod", "amod", "compound")


@pytest.mark.parametrize("name", TREEBANKS)
def test_ud_on_treebanks(data, load, warehouse, name):
    [path] = [*data.glob(f"corpora/*/{name}.conllu.gz"), *data.glob(f"languages/{name}.conllu.gz")]
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        text = lines.read(250_000).rpartition("\n\n")[0] + "\n\n"
    load(text, lang=name[:2])
    assert_equals_oracle(warehouse, text, name[:2])
    numbers = sorted(row["sentence"] for row in warehouse.sql("from sentences"))
    found = {
        (row["sentence"], *sorted([row["base_id"], row["collocate_id"]])) for row in warehouse.sql("from occurrences")
    }
    arcs = {
        (number, *sorted([word["id"], word["head"]]))
        for number, (_, words, _) in zip(numbers, sentences_of(text), strict=True)
        for word in words
        if word["deprel"].split(":")[0] in CONTENT_LABELS and word["head"]
        if {"NOUN"} <= {word["upos"], words[word["head"] - 1]["upos"]} <= {"NOUN", "VERB", "ADJ"}
    }
    assert len(arcs & found) >= 0.97 * len(arcs) > 0


@pytest.mark.parametrize(
    ("text", "lang", "expected"),
    [
        ("casa/NOUN/0/root do/de~o/ADP/3/case rei/NOUN/1/nmod", "pt", {"nmod:de rei casa", "prep casa de"}),
        ("deu-lhe/dar~ele/VERB/0/root razão/NOUN/1/obj", "pt", {"obj razão dar"}),
        ("calou-se/calar~se/VERB/0/root rei/NOUN/1/nsubj", "pt", {"nsubj rei calar-se"}),
        ("há/haver/VERB/0/root anos/ano/NOUN/1/obj", "pt", set()),
        ("há/haver/VERB/0/root dúvida/NOUN/1/obj", "pt", {"obj dúvida haver"}),
        ("aller/VERB/0/root au/ADP/3/case lit/NOUN/1/obl", "fr", {"obl:à lit aller", "prep aller à"}),
        ("жить/VERB/0/root во/ADP/3/case двор/NOUN/1/obl", "ru", {"obl:в двор жить", "prep жить в"}),
        ("оди/VERB/0/root во/ADP/3/case двор/NOUN/1/obl", "mk", {"obl:во двор оди", "prep оди во"}),
        ("sota/NOUN/2/nmod aikana/aika/NOUN/3/obl kulua/VERB/0/root aika/NOUN/3/nsubj", "fi", {"nsubj aika kulua"}),
        ("お/御/NOUN/2/compound 店/NOUN/3/obj 開く/VERB/0/root", "ja", {"obj 店 開く"}),
    ],
)
def test_function_words_neither_split_a_pair_nor_make_one(load, warehouse, text, lang, expected):
    load(sentence(text).replace("~", " "), lang=lang)
    assert set(frequencies(warehouse)) == expected


@pytest.mark.parametrize(("lang", "lemma", "typed"), [("fa", "گرفت", "گرفتن"), ("tr", "al", "Almak")])
def test_a_verb_is_found_by_its_dictionary_form(load, warehouse, lang, lemma, typed):
    load(sentence(f"x/NOUN/2/obj {lemma}/VERB/0/root"), lang=lang)
    assert [row["collocate"] for row in warehouse.sketch(typed, min_freq=1)] == ["x"]
