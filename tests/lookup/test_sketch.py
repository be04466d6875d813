"""Finding words, sketches, differences, the thesaurus, and lists by headword."""

import math
import subprocess
import sys
from collections import defaultdict

import pytest
from corpus_text import sentence
from hypothesis import given, settings
from hypothesis import strategies as st
from lookup_corpora import ARABIC, judge, random_warehouse

from colloc_duck import Warehouse
from colloc_duck.errors import CollocError


def objects(verb, noun, times, *comments):
    return sentence(f"{verb}/VERB/0/root {noun}/NOUN/1/obj", *comments) * times


SMALL = (
    sentence("made/make/VERB/0/root a/DET/3/det decision/NOUN/1/obj", "newdoc") * 3
    + sentence("Make/make/VERB/0/root decisions/decision/NOUN/1/obj", "newdoc") * 2
    + objects("reach", "decision", 2)
    + objects("regret", "decision", 1)
    + objects("make", "cake", 30)
    + objects("use", "saw", 2)
    + objects("saw/see", "cake", 3)
    + objects("cake", "mud", 2)
    + sentence("gave/give/VERB/0/root hope/NOUN/1/obj up/ADP/1/compound:prt", "newdoc") * 2
    + objects("give", "cake", 2)
    + sentence("tea/NOUN/0/root and/CCONJ/3/cc cake/NOUN/1/conj") * 2
    + sentence("cake/NOUN/0/root or/CCONJ/3/cc biscuit/NOUN/1/conj") * 2
    + sentence("On/on/ADP/2/case luck/NOUN/4/obl we/PRON/4/nsubj rely/VERB/0/root") * 2
)


@pytest.fixture(scope="module")
def small(tmp_path_factory):
    folder = tmp_path_factory.mktemp("small")
    (folder / "c.conllu").write_text(SMALL, "utf-8")
    (folder / "ar.conllu").write_text(ARABIC, "utf-8")
    warehouse = Warehouse(folder / "w.duckdb")
    warehouse.load(folder / "c.conllu", "c", lang="en")
    warehouse.load(folder / "ar.conllu", "ar")
    return warehouse


def cells(result, *names):
    return [tuple(row[name] for name in names) for row in result]


def test_a_sketch_has_headings_wordings_and_documents(small):
    result = small.sketch("decision", "c")
    assert cells(result, "heading", "collocate", "wording", "frequency", "documents") == [
        ("verbs with decision as object", "reach", "reach decision", 2, 1),
        ("verbs with decision as object", "make", "make a decision", 5, 5),
    ]
    assert result.rows()[1]["log_dice"] == pytest.approx(14 + math.log2(2 * 5 / (8 + 35)))
    assert result.notices == ["Left out 1 pair seen only once; see `min_freq`."]
    assert cells(small.sketch("decision", "c", min_docs=2), "collocate") == [("make",)]


def test_merging_brings_back_the_commonest(small):
    assert cells(small.sketch("decision", "c", top=1), "collocate") == [("reach",)]
    assert cells(small.sketch("decision", "c", top=1, merge=True), "collocate") == [("reach",), ("make",)]


def test_homographs_are_split_and_an_unordered_relation_is_one_list(small):
    assert set(cells(small.sketch("cake", "c"), "pos", "relation", "role")) == {
        ("NOUN", "obj", "base"),
        ("NOUN", "conj", "either"),
        ("VERB", "obj", "collocate"),
    }
    assert cells(small.sketch("cake", "c", relation="conj"), "collocate") == [("biscuit",), ("tea",)]
    assert cells(small.sketch("cake", "c", pos="verb"), "collocate") == [("mud",)]


def test_a_verb_lists_its_phrasal_verbs(small):
    found = cells(small.sketch("give", "c"), "heading", "collocate", "frequency", "documents")
    assert ("phrasal verbs with give", "give up", 2, 2) in found
    assert cells(small.sketch("gave up", "c"), "word", "wording") == [("give up", "give up hope")]


def test_a_wording_has_its_preposition(small):
    assert cells(small.sketch("rely", "c"), "heading", "wording") == [
        ("rely on …", "rely on luck"),
        ("prepositions with rely", "rely on"),
    ]


@pytest.mark.parametrize("typed", ["DECISION", "decisions", " Decisions "])
def test_a_form_or_another_case_finds_the_lemma(small, typed):
    result = small.sketch(typed, "c")
    assert result.rows() == small.sketch("decision", "c").rows()
    assert result.notices[0] == f"Showing 'decision' for {typed.strip()!r}."


@pytest.mark.parametrize(
    ("typed", "lemma"), [("قرار", "قَرَار"), ("قرارات", "قَرَار"), ("القرارات", "قَرَار"), ("اصدر", "أَصدَر")]
)
def test_arabic_is_found_in_any_spelling(small, typed, lemma):
    assert {row["word"] for row in small.sketch(typed, "ar")} == {lemma}


def test_the_commonest_reading_comes_first_and_the_other_can_be_asked_for(small):
    result = small.sketch("saw", "c")
    assert cells(result, "word") == [("see",)]
    assert result.notices == [
        "Showing 'see' for 'saw'.",
        "See also 'saw'.",
        "For the lemma 'saw' itself, type 'lemma:saw'.",
    ]
    for result in (small.sketch("saw", "c", pos="NOUN"), small.sketch("lemma:saw", "c")):
        assert cells(result, "collocate") == [("use",)]


@pytest.mark.parametrize(
    ("word", "options", "message"),
    [
        ("decison", {}, "does not occur in corpus 'c'. Did you mean 'decision'"),
        ("we", {}, "occurs in corpus 'c', but in none of its relations"),
        ("decision", {"pos": "ADJ"}, "only as NOUN"),
        (" ", {}, "A word is missing"),
        ("x" * 10**6, {}, "Give a word"),
        ("\udcff", {}, "Give a word"),
        ("decision", {"top": -1}, "must be at least"),
    ],
    ids=range(7),
)
def test_faults_are_explained(small, word, options, message):
    with pytest.raises(CollocError, match=message):
        small.sketch(word, "c", **options)


def test_a_terminal_gets_the_lists_under_their_headings(small, cli):
    lines = cli("sketch", "decision", "--corpus", "c", "--db", small.path, "--format", "table").stdout.splitlines()
    assert lines[3] == "verbs with decision as object (NOUN)"
    assert lines[4].split()[:3] == ["reach", "reach", "decision"]


def test_look_ups_do_not_import_pandas(small):
    calls = "w.sketch('cake', 'c'), w.examples('make', 'cake', 'c'), w.diff('cake', 'decision', 'c'), "
    calls += "w.similar('cake', 'c'), w.export('c', word='cake', examples=1, wording=True)"
    script = (
        f"import sys, colloc_duck; w = colloc_duck.Warehouse(sys.argv[1]); {calls}; assert 'pandas' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script, small.path], check=True)


def profiles(warehouse):
    """Each word's contexts with their frequency and logDice, from the public view."""
    found = defaultdict(dict)
    for row in warehouse.sql(
        "select relation, base, base_pos, collocate, collocate_pos, frequency, log_dice from scores"
    ):
        ends = {end: (row[end], row[f"{end}_pos"]) for end in ("base", "collocate")}
        for end, other in (("base", "collocate"), ("collocate", "base")):
            role = "either" if row["relation"] == "conj" else end
            found[ends[end]][row["relation"], role, *ends[other]] = row["frequency"], row["log_dice"]
    return found


@settings(max_examples=2)
@given(seed=st.integers(0, 10**6))
def test_look_ups_agree_with_the_scores(tmp_path_factory, seed):
    warehouse = random_warehouse(tmp_path_factory.mktemp("random"), seed, 400)
    expected = profiles(warehouse)
    first, second = sorted((word for word in expected if word[1] == "NOUN"), key=lambda word: -len(expected[word]))[:2]
    context = ("relation", "role", "collocate", "collocate_pos")

    lists = defaultdict(list)
    for key, (frequency, score) in expected[first].items():
        lists[key[:2]].append((-score, -frequency, key))
    best = {key: (-frequency, -score) for rows in lists.values() for score, frequency, key in sorted(rows)[:2]}
    rows = cells(
        warehouse.sketch(f"lemma:{first[0]}", pos="NOUN", min_freq=1, top=2), *context, "frequency", "log_dice"
    )
    assert {row[:4]: row[4:] for row in rows} == best

    diff = warehouse.diff(f"lemma:{first[0]}", f"lemma:{second[0]}", pos="NOUN", min_freq=1, top=999)
    rows = cells(diff, *context, "first_frequency", "first_score", "second_frequency", "second_score")
    assert {row[:4]: row[4:] for row in rows} == {
        key: (*expected[first].get(key, (0, None)), *expected[second].get(key, (0, None)))
        for key in expected[first] | expected[second]
    }

    def similarity(a, b):
        shared = [(a[key][1], b[key][1]) for key in a.keys() & b.keys()]
        return sum(x + y - (x - y) ** 2 / 50 for x, y in shared) / sum(s for _, s in [*a.values(), *b.values()])

    others = {word[0]: similarity(expected[first], expected[word]) for word in expected if word[1] == "NOUN"}
    found = dict(cells(warehouse.similar(f"lemma:{first[0]}", pos="NOUN", top=999), "word", "similarity"))
    assert found == pytest.approx({word: value for word, value in others.items() if value and word != first[0]})


def test_a_diff_runs_from_the_first_word_to_the_second(small):
    found = cells(small.diff("decision", "cake", "c", relation="obj"), "collocate", "found_with")
    assert [side for _, side in found] == ["first", "both", "second", "second"]
    assert found[:2] == [("reach", "first"), ("make", "both")]
    with pytest.raises(CollocError, match="nothing to compare"):
        small.diff("cake", corpus="c")


def test_one_word_in_two_corpora(load, warehouse):
    load(objects("make", "cake", 3) + objects("eat", "cake", 2), "a.conllu", "a")
    load(objects("bake", "bread", 1) + objects("make", "cake", 4), "b.conllu", "b")
    result = warehouse.diff("cake", corpus="a", against="b")
    assert cells(result, "collocate", "first_frequency", "second_frequency") == [("eat", 2, 0), ("make", 3, 4)]


def test_export_makes_a_draft_dictionary(small, tmp_path):
    (tmp_path / "words.txt").write_bytes("\ufeffDecisions\r\n\r\nnonesuch\r\nmake\r\n".encode())
    result = small.export("c", words=tmp_path / "words.txt", min_freq=2, top=1, wording=True, examples=2)
    assert cells(result, "headword", "role", "wording", "example_1", "example_2") == [
        ("decision", "base", "reach decision", "**reach** **decision**", None),
        ("make", "collocate", "make cake", "**make** **cake**", None),
    ]
    assert result.notices[0] == "There are no pairs for 1 headword: 'nonesuch'."
    with pytest.raises(CollocError, match="Did you mean 'decision'"):
        small.export("c", word="decison")


def test_export_has_wordings_by_default_only_for_arabic(small):
    assert "wording" not in small.export("c").columns
    assert "أصدر القاضي القرار" in [row["wording"] for row in small.export("ar", min_freq=2)]
    assert "wording" not in small.export("ar", wording=False).columns


def test_verdicts_are_shown_and_filter(load, warehouse):
    load(SMALL)
    assert "verdict" not in warehouse.sketch("decision").columns
    with pytest.raises(CollocError, match="No pair has been judged"):
        warehouse.export(accepted_only=True)
    judge(warehouse, "c", {("decision", "make"): "accepted", ("decision", "reach"): "rejected"})
    for ask in (warehouse.sketch, lambda word, **options: warehouse.export(word=word, **options)):
        found = dict(cells(ask("decision", min_freq=1), "collocate", "verdict"))
        assert found == {"make": "accepted", "reach": "rejected", "regret": None}
        assert cells(ask("decision", min_freq=1, hide_rejected=True, top=1), "collocate") == [("make",)]
        assert cells(ask("decision", min_freq=1, accepted_only=True), "collocate") == [("make",)]


def test_a_corpus_without_tokens_has_sketches_but_no_examples(load, warehouse):
    load(SMALL, counts_only=True)
    assert cells(warehouse.sketch("gave"), "collocate") == [("cake",)]
    assert "wording" not in warehouse.sketch("give").columns
    with pytest.raises(CollocError, match="counts_only=True"):
        warehouse.examples("make", "cake")


def test_a_subcorpus_has_its_own_sketches_and_examples(load, warehouse):
    load(
        objects("make", "cake", 2, "newdoc", "meta::genre = a") + objects("eat", "cake", 3, "newdoc", "meta::genre = b")
    )
    warehouse.subcorpus("part", "genre=b")
    assert cells(warehouse.sketch("cake", "part"), "wording", "frequency", "log_dice") == [("eat cake", 3, 14)]
    assert cells(warehouse.examples("eat", "cake", "part"), "example") == [("**eat** **cake**",)]
    with pytest.raises(CollocError, match="'make'"):
        warehouse.sketch("make", "part")


def test_english_sketches_read_like_a_dictionary(data, warehouse):
    warehouse.load(data / "corpora" / "en")
    for word, relation, wanted in [
        ("decision", "obj", {"make", "reach", "take"}),
        ("take", "obj", {"care", "place", "action"}),
        ("take", "advmod_verb", {"seriously", "long"}),
        ("strong", "amod", {"wind", "advocate"}),
        ("time", "obj", {"waste", "spend"}),
    ]:
        found = {row["collocate"] for row in warehouse.sketch(word, relation=relation)}
        assert wanted <= found
        assert not found & {"then", "so", "how", "just"}
