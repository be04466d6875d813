"""Units of three words and more."""

import math
import random
from collections import Counter, defaultdict

import pytest
from corpus_text import sentence

from colloc_duck import Warehouse
from colloc_duck.lookup import units
from colloc_duck.lookup.unit_phrases import find_expression
from colloc_duck.warehouse.corpora import find_corpus

ATTENTION = "pay/VERB/0/root close/ADJ/3/amod attention/NOUN/1/obj to/ADP/5/case {}/NOUN/3/nmod"
TEXTS = [
    *(ATTENTION.format(noun) for noun in ("detail", "detail", "cost", "rule")),
    "Paid/pay/VERB/0/root little/ADJ/3/amod attention/NOUN/1/obj",
    *["draw/VERB/0/root close/ADJ/3/amod attention/NOUN/1/obj"] * 2,
    *["take/VERB/0/root care/NOUN/1/obj of/ADP/4/case cat/NOUN/2/nmod"] * 2,
    *["took/take/VERB/0/root care/NOUN/1/obj of/ADP/4/case dog/NOUN/1/obl"] * 2,
    "take/VERB/0/root care/NOUN/1/obj",
    *["rely/VERB/0/root on/ADP/3/case luck/NOUN/1/obl"] * 3,
    *["fill/VERB/0/root water/NOUN/3/compound bottle/NOUN/1/obj"] * 3,
    *["drink/VERB/0/root bottle/NOUN/3/compound water/NOUN/1/obj"] * 2,
    *["brew/VERB/0/root tea/NOUN/1/obj and/CCONJ/4/cc coffee/NOUN/2/conj"] * 2,
]
DEPENDENTS = {
    "VERB": [("obj", "NOUN"), ("obj", "NOUN"), ("nsubj", "NOUN"), ("obl", "NOUN"), ("conj", "VERB")],
    "NOUN": [("amod", "ADJ"), ("amod", "ADJ"), ("nmod", "NOUN"), ("conj", "NOUN")],
}
LEMMAS = {"VERB": ["make", "take"], "NOUN": ["care", "plan", "risk"], "ADJ": ["big", "new"], "ADP": ["of", "on"]}


def random_tree(pick):
    words = [("VERB", 0, "root")]
    for _ in range(pick.randint(1, 7)):
        head = pick.choice([place for place, word in enumerate(words, 1) if word[0] in DEPENDENTS])
        label, tag = pick.choice(DEPENDENTS[words[head - 1][0]])
        words += [("ADP", len(words) + 2, "case")] * (label in ("obl", "nmod")) + [(tag, head, label)]
    text = " ".join(f"{pick.choice(LEMMAS[tag])}/{tag}/{head}/{label}" for tag, head, label in words)
    return sentence(text, *["newdoc", f"meta::genre = {pick.choice('ab')}"] * (pick.random() < 0.2))


@pytest.fixture(scope="module")
def both(tmp_path_factory):
    folder, pick = tmp_path_factory.mktemp("units"), random.Random(18)
    (folder / "small.conllu").write_text("".join(sentence(text, "newdoc") for text in TEXTS), "utf-8")
    (folder / "random.conllu").write_text("".join(random_tree(pick) for _ in range(300)), "utf-8")
    warehouse = Warehouse(folder / "w.duckdb")
    for name in ("small", "random"):
        warehouse.load(folder / f"{name}.conllu", name, lang="en")
    return warehouse


def arcs_from_each_end(warehouse):
    """Each occurrence as (relation, role, word, partner, sentence, word's id, partner's id, document)."""
    for row in warehouse.sql("select * from occurrences where corpus = 'random'"):
        for end, other in (("base", "collocate"), ("collocate", "base")):
            role = "either" if row["relation"] == "conj" else end
            yield (
                row["relation"],
                role,
                row[end],
                row[other],
                row["sentence"],
                row[f"{end}_id"],
                row[f"{other}_id"],
                row["document"],
            )


def brute_force(arcs, start, steps):
    """The four counts and the documents of each word that goes with a unit."""
    places = [(arc[4], {arc[5], arc[6]}) for arc in arcs if arc[:4] == start]
    markers = {name.partition(":")[2] for name, *_ in [start, *steps]}
    for step in [*steps, None]:
        links = defaultdict(dict)
        for relation, role, _, partner, number, own, other, document in arcs:
            for ids in (ids for place, ids in places if place == number and own in ids and other not in ids):
                if partner not in markers:
                    links[relation, role, partner][number, other] = ids | {other}, document
        places = [(number, ids) for (number, _), (ids, _) in links.get(step, {}).items()]

    def sample(relation, role):
        """A preposition is part of the noun after it, which is the base."""
        return (relation if role == "base" else relation.partition(":")[0]), role

    own = Counter(sample(*key[:2]) for key, found in links.items() for _ in found)
    others = Counter((*sample(arc[0], arc[1]), arc[2]) for arc in arcs)
    sizes = Counter(arc[0].partition(":")[0] for arc in arcs if arc[1] != "collocate")
    opposite = {"base": "collocate", "collocate": "base", "either": "either"}
    return {
        (relation, role, partner): (
            len(found),
            own[sample(relation, role)],
            others[*sample(relation, opposite[role]), partner],
            sizes[relation.partition(":")[0]],
            len({document for _, document in found.values()}),
        )
        for (relation, role, partner), found in links.items()
    }


@pytest.mark.parametrize(
    ("phrase", "start", "steps"),
    [
        ("take care", ("obj", "base", "care", "take"), []),
        ("plan big", ("amod", "base", "plan", "big"), []),
        ("make on risk", ("obl:on", "base", "risk", "make"), []),
        ("take care of", ("obj", "base", "care", "take"), [("prep", "base", "of")]),
    ],
)
def test_a_units_tables_equal_brute_force(both, phrase, start, steps):
    expected = brute_force(list(arcs_from_each_end(both)), start, steps)
    (entry,) = both.word_sketch(phrase, "random", top=1000, min_freq=1, wording=False).entries
    found = {}
    for row in (row for each in entry.lists for row in each.rows):
        marginals = [row["base_frequency"], row["collocate_frequency"]][:: 1 if row["is_base"] else -1]
        found[row["relation"], row["role"], row["partner"]] = (
            row["frequency"],
            *marginals,
            row["sample_size"],
            row["documents"],
        )
        assert row["score"] == pytest.approx(14 + math.log2(2 * row["frequency"] / sum(marginals)))
    assert len(expected) > 15
    assert found == expected


def listed(warehouse, phrase, *columns, **options):
    return {
        row["collocate"]: tuple(row[name] for name in columns) for row in warehouse.sketch(phrase, "small", **options)
    }


def test_a_pair_grows_by_the_relations_of_both_its_words(both):
    assert listed(both, "took care", "wording", "frequency", relation="prep") == {"of": ("take care of", 4)}
    assert listed(both, "pay attention", "wording", "frequency", relation="amod") == {
        "close": ("pay close attention", 4)
    }
    assert listed(both, "tea and coffee", "wording", "frequency") == {"brew": ("brew tea and coffee", 2)}


def test_a_unit_has_its_own_dispersion(both):
    tokens = [len(text.split()) for text in TEXTS]
    assert listed(both, "pay attention", "dp")["close"] == (pytest.approx(1 - sum(tokens[:4]) / sum(tokens)),)


def test_a_condition_gives_what_a_subcorpus_does(both):
    both.subcorpus("part", "genre=a", "random")
    for phrase in ("take care", "take care of"):
        rows = both.sketch(phrase, "random", where="genre=a").rows()
        assert rows and rows == [pytest.approx(row) for row in both.sketch(phrase, "part")]


def test_a_unit_grows_again(both):
    assert listed(both, "pay close attention to", "heading", "wording") == {
        "detail": ("pay close attention to …", "pay close attention to detail")
    }


def test_lists_of_one_heading_name_their_relations(both):
    found = listed(both, "take care", "heading")
    assert [found[word][0] for word in ("cat", "dog", "of")] == [
        "take care of … [nmod:of]",
        "take care of … [obl:of]",
        "prepositions with take care",
    ]


def test_the_order_of_the_words_chooses_the_pair(both):
    assert [list(listed(both, phrase)) for phrase in ("water bottle", "bottle water")] == [["fill"], ["drink"]]


def test_a_word_is_never_passed_over_in_silence(both):
    assert (
        "Showing the pair attention + pay for 'pay wise attention'."
        in both.sketch("pay wise attention", "small").notices
    )


def test_a_sketch_shows_the_unit_that_a_pair_mostly_stands_in(both, monkeypatch):
    assert listed(both, "attention", "unit", relation="obj") == {"pay": ("pay close attention to",), "draw": (None,)}
    assert listed(both, "luck", "unit") == {"rely": (None,)}
    monkeypatch.setattr(units, "LEAST_IN_A_SAMPLE", 3)
    monkeypatch.setattr(units, "SENTENCES", 7)
    assert listed(both, "attention", "unit")["pay"] == ("pay close attention to",)
    assert listed(both, "care", "unit")["take"] == (None,)


@pytest.mark.parametrize("typed", [["pay close attention"], ["pay attention", "close"], ["close", "paid attention"]])
def test_examples_of_a_unit(both, typed):
    rows = both.examples(*typed, corpus="small", mark="*").rows()
    assert {row["frequency"] for row in rows} == {4}
    assert {row["example"] for row in rows} == {
        f"*pay* *close* *attention* to {noun}" for noun in ("detail", "cost", "rule")
    }


def test_a_unit_outlasts_the_search_for_another(both):
    with both.reading() as session:
        corpus = find_corpus(session, "small")
        first, _ = (find_expression(session, corpus, phrase) for phrase in ("brew tea", "take care"))
        assert [step["collocate"] for step in first.linked(session, corpus).steps()] == ["coffee"]


def test_a_static_page_has_a_units_examples(both, tmp_path):
    both.pages(["take care", "luck"], tmp_path / "out.html", "small")
    assert "<mark>take</mark> <mark>care</mark> of <mark>cat</mark>" in (tmp_path / "out.html").read_text("utf-8")
