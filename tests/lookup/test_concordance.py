"""Concordances and windows against brute-force oracles on generated corpora."""

import csv
import io
import math
import random
import re
import shlex
from collections import Counter
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

import pytest
from corpus_text import sentence, tagged
from hypothesis import example, given, settings
from hypothesis import strategies as st

from colloc_duck import Warehouse
from colloc_duck.corpus import counting
from colloc_duck.dashboard.connection import KeptOpen
from colloc_duck.errors import CollocError
from colloc_duck.lookup.cql import parse


@dataclass(frozen=True)
class Token:
    document: int
    sentence: int
    id: int
    form: str
    lemma: str
    upos: str
    feats: str
    deprel: str


def generate(seed):
    pick, tokens, document = random.Random(seed), [], 0
    for number in range(1, 121):
        document += number == 1 or pick.random() < 0.15
        for place in range(1, pick.choice([1, 2, 5, 9, 14, 20, 70]) + 1):
            form = pick.choice(["a", "a", "A", "b", "bs", "c", "ça", "NA", "d", ","])
            form = "z" if number % 20 == 0 and place == 2 else form
            upos = "PUNCT" if form == "," else pick.choice(["NOUN", "VERB", "ADJ"])
            feats = pick.choice(["_", "Case=Gen", "Case=Acc|Number=Sing"])
            deprel = pick.choice(["obj", "amod", "obl:on"])
            tokens.append(Token(document, number, place, form, form.lower().rstrip("s"), upos, feats, deprel))
    return tokens


TOKENS = generate(1)


@pytest.fixture(scope="module")
def opened(tmp_path_factory):
    """A warehouse that stays open, with TOKENS as `c` and its even documents as `even`."""
    folder, text = tmp_path_factory.mktemp("generated"), ""
    for document, tokens in groupby(TOKENS, lambda token: token.document):
        text += f"# newdoc id = d{document}\n"
        for _, run in groupby(tokens, lambda token: token.sentence):
            words = (f"{t.form}/{t.lemma}/{t.upos}/0/{t.deprel}/{t.feats}".removesuffix("/_") for t in run)
            text += sentence(" ".join(words))
    (folder / "c.conllu").write_text(text, "utf-8")
    warehouse = Warehouse(folder / "c.duckdb", threads=1)
    warehouse.load(folder / "c.conllu", grammar="garcia2019")
    warehouse.subcorpus("even", "doc_id~.*[02468]")
    warehouse.reading = KeptOpen(warehouse.path, warehouse.reading).reading
    return warehouse


CONDITIONS = {
    "[]": lambda t: True,
    '"a"': lambda t: t.form == "a",
    '"z"': lambda t: t.form == "z",
    '[lc="a|\\w\\w"]': lambda t: t.form in "aA" or len(t.form) == 2,
    '[lempos="b-n|.*-j"]': lambda t: (t.lemma, t.upos) == ("b", "NOUN") or t.upos == "ADJ",
    '"a"%c': lambda t: t.form in "aA",
    '[word="ca"%d]': lambda t: t.form == "ça",
    '[lemma="b|c"]': lambda t: t.lemma in ("b", "c"),
    '[pos!="NOUN"]': lambda t: t.upos != "NOUN",
    '[feats="Number=Sing"]': lambda t: "Number" in t.feats,
    '[deprel="obl.*"]': lambda t: t.deprel == "obl:on",
    '[form="b.?" & deprel!="obj"]': lambda t: t.form[0] == "b" and t.deprel != "obj",
    '[!(upos="ADJ" | deprel="obj") & tag="_"]': lambda t: t.upos != "ADJ" and t.deprel != "obj",
    '[lemma="d" | upos="VERB" & lemma=="a"]': lambda t: t.lemma == "d" or (t.upos, t.lemma) == ("VERB", "a"),
    '[word="."%l]': lambda t: False,
}
REPEATS = {"": (1, 1), "?": (0, 1), "{2}": (2, 2), "{0,3}": (0, 3), "{1,2}": (1, 2)}
REPEATS |= {"*": (0, 99), "+": (1, 99), "{2,}": (2, 99)}
BOUNDARIES = [("<s>", ""), ("</s>", "")]


def sequences(atoms):
    elements = st.tuples(atoms, st.sampled_from(["", "", "", *REPEATS]))
    edges = [st.sampled_from([[], [], [], [boundary]]) for boundary in BOUNDARIES]
    return st.tuples(edges[0], st.lists(elements, min_size=1, max_size=3), edges[1]).map(lambda parts: sum(parts, []))


# A query is a list of atoms with their repeats. An atom is a condition, a boundary, or a choice of queries.
conditions = st.sampled_from(list(CONDITIONS))
queries = sequences(conditions | st.lists(sequences(conditions), min_size=1, max_size=2))


def written(query):
    return " ".join(
        (atom if isinstance(atom, str) else f"({' | '.join(map(written, atom))})") + repeat for atom, repeat in query
    )


def oracle_ends(words, query, starts):
    """The places in a sentence where a query can end."""
    for atom, repeat in query:
        (least, most), reached, starts = REPEATS[repeat], starts, set()
        for count in range(most + 1):
            if count >= least:
                if reached <= starts:
                    break
                starts |= reached
            if (atom, repeat) in BOUNDARIES:
                reached = reached & {0 if atom == "<s>" else len(words)}
            elif isinstance(atom, str):
                reached = {place + 1 for place in reached if place < len(words) and CONDITIONS[atom](words[place])}
            else:
                reached = {end for choice in atom for end in oracle_ends(words, choice, reached)}
    return starts


def oracle_hits(tokens, query):
    """The first and last index of each hit: the shortest from each start, and the longest to each end."""
    earliest, before = {}, 0
    for _, run in groupby(tokens, lambda token: token.sentence):
        words = list(run)
        for start in range(len(words)):
            if ends := oracle_ends(words, query, {start}) - {start}:
                earliest.setdefault(before + min(ends) - 1, before + start)
        before += len(words)
    return sorted((start, end) for end, start in earliest.items())


def part(whole):
    return "c" if whole else "even", [token for token in TOKENS if whole or token.document % 2 == 0]


@pytest.fixture
def small_slices(monkeypatch):
    monkeypatch.setattr("colloc_duck.lookup.window.SLICE_TOKENS", 1500)
    monkeypatch.setattr("colloc_duck.lookup.cql_hits.SLICE_TOKENS", 900)
    monkeypatch.setattr("colloc_duck.lookup.automaton._STARTS_AT_ONCE", 400)


@pytest.mark.usefixtures("small_slices")
@settings(max_examples=50)
@given(queries, st.booleans())
@example([([[('[pos!="NOUN"]', "")], [('[deprel="obl.*"]', "*")]], "+"), ("[]", "{2,}"), BOUNDARIES[1]], True)
@example([('"z"', ""), ("[]", "*"), ('"a"', "")], True)
def test_hits_equal_the_oracle(opened, query, whole):
    corpus, tokens = part(whole)
    expected = oracle_hits(tokens, query)
    found = opened.concordance(written(query), corpus, context=2, top=None)
    assert found.total == len(expected)
    for row, (first, last) in zip(found, expected, strict=True):
        here = tokens[first]
        assert (row["sentence"], row["first_id"], row["last_id"]) == (here.sentence, here.id, tokens[last].id)
        around = [token.form for token in tokens[max(first - 2, 0) : last + 3] if token.sentence == here.sentence]
        assert row["left"] + row["match"] + row["right"] == " ".join(around)
        assert row["match"] == " ".join(token.form for token in tokens[first : last + 1])
        assert row["doc_id"] == f"d{here.document}"


def test_within_keeps_the_hits_of_some_documents(opened):
    query = [('"a"', ""), ("[]", "?"), ('[pos!="NOUN"]', "")]
    for within, is_kept in {
        'within <doc id="d\\d"/>': lambda t: t.document < 10,
        "within <text id='d1.' & id!='d12'> within s": lambda t: 10 <= t.document < 20 and t.document != 12,
        '!within <doc id=="d3"/>': lambda t: t.document != 3,
        'within <doc id="d"/>': lambda t: False,
    }.items():
        expected = [TOKENS[first].sentence for first, _ in oracle_hits(TOKENS, query) if is_kept(TOKENS[first])]
        assert [row["sentence"] for row in opened.concordance(f"{written(query)} {within}", top=None)] == expected


def test_alternatives_under_a_repeat_are_not_multiplied_out(opened):
    query = '([upos="NOUN"]|[upos!="VERB"]){9} []{20}'
    assert opened.concordance(query).total == opened.concordance('[upos!="VERB"]{9} []{20}').total > 0


def test_hits_over_the_limit_are_left_out_with_a_notice(load, warehouse):
    load(tagged("a/X " + "b/X " * 999 + "c/X"), grammar="window")
    result = warehouse.concordance('"a" []* "c"')
    assert (result.total, result.notices[1]) == (0, "Hits of more than 1,000 tokens are left out.")
    assert warehouse.frequencies('"b" @[]* "c"', by="upos").rows()[0]["match"] == " ".join("X" * 998)


@given(queries, st.booleans(), st.sampled_from(["form", "lemma", "upos"]), st.integers(0, 3))
def test_frequencies_equal_the_oracle(opened, query, whole, by, slot):
    corpus, tokens = part(whole)
    places = [place for place, element in enumerate(query) if element not in BOUNDARIES]
    slot, expected = min(slot, len(places)), Counter()
    for first, last in oracle_hits(tokens, query):
        words = [token for token in tokens if token.sentence == tokens[first].sentence]
        start, end = tokens[first].id - 1, tokens[last].id
        if slot:
            place = places[slot - 1]
            readings = [
                (stop > begin, stop, -begin)
                for begin in oracle_ends(words, query[:place], {start})
                for stop in oracle_ends(words, [query[place]], {begin})
                if end in oracle_ends(words, query[place + 1 :], {stop})
            ]
            start, end = -max(readings)[2], max(readings)[1]
        expected[" ".join(t.form.lower() if by == "form" else getattr(t, by) for t in words[start:end])] += 1
    if slot and not expected:
        return
    rows = opened.frequencies(written(query), corpus, slot=slot or None, by=by, top=None).rows()
    assert [(row["match"], row["frequency"]) for row in rows] == sorted(expected.items(), key=lambda e: (-e[1], e[0]))
    assert [row["share"] for row in rows] == pytest.approx([row["frequency"] / expected.total() for row in rows])


def test_a_slot_is_a_label_a_target_or_a_word_of_a_phrase(opened):
    expected = opened.frequencies('[lc="a"] [] "c"', slot=2).rows()
    for query, slot in [('[lc="a"] 1:[] "c"', 1), ('([lc="a"] @[]) x:"c"', None), ("a * c", 2)]:
        assert opened.frequencies(query, slot=slot).rows() == expected != []
    with pytest.raises(CollocError, match=r"no slot '4'.*1, 2, 3"):
        opened.frequencies("a * c", slot=4)


spans = st.sampled_from([(5, 5), (0, 1), (3, 0), (1, 4), (9, 9), (15, 15), (2, 40), (50, 50)])


@pytest.mark.usefixtures("small_slices")
@pytest.mark.parametrize("cross", [False, True])
@given(queries, spans, st.booleans(), st.booleans(), st.sampled_from(["lemma", "form"]))
def test_window_equals_the_oracle(opened, cross, query, span, whole, punctuation, by):
    corpus, tokens = part(whole)
    (left, right), hits = span, oracle_hits(tokens, query)
    item = (lambda t: (t.lemma, t.upos)) if by == "lemma" else (lambda t: (t.form.lower(), None))
    unit = (lambda t: t.document) if cross else (lambda t: t.sentence)
    nodes = {index for first, last in hits for index in range(first, last + 1)}
    sample = {index for index, t in enumerate(tokens) if index not in nodes and (punctuation or t.upos != "PUNCT")}
    covered, placed = set(), Counter()
    for first, last in hits:
        places = {f"L{n}": first - n for n in range(1, left + 1)} | {f"R{n}": last + n for n in range(1, right + 1)}
        for name, index in places.items():
            if index in sample and unit(tokens[index]) == unit(tokens[first]):
                covered.add(index)
                placed[item(tokens[index]), name] += 1
    totals = Counter(item(tokens[index]) for index in sample)

    options = {"left": left, "right": right, "by": by, "cross_sentences": cross, "punctuation": punctuation}
    rows = opened.window(written(query), corpus, min_freq=1, top=None, measure="mi", **options).rows()
    found = {(row["collocate"], row.get("collocate_pos")): row for row in rows}
    assert {key: row["frequency"] for key, row in found.items()} == Counter(item(tokens[index]) for index in covered)
    for key, row in found.items():
        counts = row["base_frequency"], row["collocate_frequency"], row["sample_size"]
        assert counts == (len(covered), totals[key], len(sample))
        assert row["mi"] == pytest.approx(math.log2(row["frequency"] * len(sample) / len(covered) / totals[key]))
        positions = {name: count for name, count in row.items() if re.fullmatch(r"[LR]\d+", name)}
        assert len(positions) == left + right
        assert positions == {name: placed[key, name] for name in positions}
    assert [row["mi"] for row in rows] == sorted((row["mi"] for row in rows), reverse=True)


def test_the_documented_recipe_gives_sketch_engines_log_dice(load, warehouse, cli, pytestconfig):
    lines = ["a firm decision , a firm decision .", "firm hands make a bad plan .", "x x x x x firm x x x x x decision"]
    load("".join(sentence(" ".join(f"{w}/X/{min(i, 1)}/dep" for i, w in enumerate(line.split()))) for line in lines))
    page = (pytestconfig.rootpath / "docs" / "concordances.md").read_text("utf-8")
    for line in page.partition("### logDice")[2].split("```")[1].replace("\\\n", "").splitlines()[1:]:
        cli(*shlex.split(line)[1:], "--db", warehouse.path)
    words = " ".join(lines).split()
    hits = [i for i, word in enumerate(words) if word == "decision"]
    near = Counter(word for i in hits for word in words[max(i - 5, 0) : i + 6] if word != "decision")
    theirs = {word: 14 + math.log2(2 * f / (len(hits) + words.count(word))) for word, f in near.items()}
    with Path("sketch-engine.csv").open(encoding="utf-8-sig") as file:
        assert {row["collocate"]: float(row["log_dice"]) for row in csv.DictReader(file)} == pytest.approx(theirs)


def test_overlapping_spans_count_a_token_once(load, warehouse):
    load(tagged("x/NOUN y/ADJ x/NOUN z/ADJ ./PUNCT z/ADJ"), grammar="window")
    result = warehouse.window("x", left=2, right=2, min_freq=1, measure="frequency")
    assert [(row["collocate"], row["frequency"], row["L1"], row["R1"]) for row in result] == [
        ("y", 1, 1, 1),
        ("z", 1, 0, 1),
    ]
    assert {(row["base_frequency"], row["sample_size"]) for row in result} == {(2, 3)}
    assert "2 hits" in result.notices[0]
    assert "not counted" in result.notices[0]
    assert [row["collocate"] for row in warehouse.window("x", min_freq=1, pos="punct")] == ["."]
    assert "Left out 2 collocates" in warehouse.window("x").notices[1]


@pytest.mark.parametrize("sort", ["left", "match", "right"])
def test_sorted_pages_are_slices_of_the_sorted_whole(opened, sort):
    query = '[lemma="b|c"] []{0,1} [upos="NOUN"]'

    def key(row):
        words = row[sort].lower().split()
        return [word.replace("ç", "c") for word in (words[::-1] if sort == "left" else words)[:3]]

    expected = sorted(opened.concordance(query, top=None), key=key)
    for offset, top in [(0, 1), (7, 20), (len(expected) - 3, 10)]:
        page = opened.concordance(query, sort=sort, offset=offset, top=top).rows()
        assert [row | {"line": 0} for row in page] == [row | {"line": 0} for row in expected[offset : offset + top]]
        assert page[0]["line"] == offset + 1
    assert len(opened.concordance(query, sort=sort, offset=10**15)) == 0


def test_a_sample_depends_on_its_seed_alone(opened):

    def drawn(**options):
        return [(row["sentence"], row["first_id"]) for row in opened.concordance("a", top=None, **options)]

    first = drawn(sample=20, seed=1)
    assert first == sorted(set(first)) == drawn(sample=20, seed=1) == sorted(drawn(sample=20, seed=1, sort="right"))
    assert len(first) == 20
    assert len(set(first) & set(drawn(sample=20, seed=2))) < 8
    assert set(first) < set(drawn()) == set(drawn(sample=10**6))


def test_wordlist_equals_plain_counts_across_slices(opened, monkeypatch):
    monkeypatch.setattr(counting, "SLICE_TOKENS", 500)
    monkeypatch.setattr(counting, "SLICE_STEP", 7)
    for whole in (True, False):
        corpus, tokens = part(whole)
        rows = opened.wordlist(corpus, top=None).rows()
        assert len(rows) == len({(t.lemma, t.upos) for t in tokens if t.upos != "PUNCT"})
        for row in rows:
            own = [t for t in tokens if (t.lemma, t.upos) == (row["lemma"], row["pos"])]
            assert (row["frequency"], row["documents"]) == (len(own), len({t.document for t in own}))
            assert row["per_million"] == pytest.approx(len(own) / len(tokens) * 1e6)
    page = opened.wordlist(corpus, by="form", pos=["noun"], pattern="b.*", top=1)
    [(form, frequency)] = Counter(t.form for t in tokens if t.form[0] == "b" and t.upos == "NOUN").most_common(1)
    assert (page.rows()[0]["form"], page.rows()[0]["frequency"], page.total) == (form, frequency, 2)


ODD = ["Cafés/café/NOUN", "[/PUNCT", '"/PUNCT', "=1+1/SYM", "';--/SYM", "كَتَبَ/VERB"]
SPOKEN = (
    "# sent_id = one\n1\tWe\twe\tPRON\t_\t_\t4\tnsubj\t_\t_\n2-3\tdon’t\t_\t_\t_\t_\t_\t_\t_\t_\n"
    "2\tdo\tdo\tAUX\t_\t_\t4\taux\t_\t_\n3\tn’t\tnot\tPART\t_\t_\t4\tadvmod\t_\t_\n"
    "4\tknow\tknow\tVERB\t_\t_\t0\troot\t_\tSpaceAfter=No\n5\t,\t,\tPUNCT\t_\t_\t4\tpunct\t_\t_\n"
    "6\tNew York\tNew York\tPROPN\t_\t_\t4\tvocative\t_\t_\n\n"
) + sentence(" ".join(f"{word}/0/root" for word in ODD))


def test_plain_queries_find_text_as_people_type_it(load, warehouse):
    load(SPOKEN, grammar="window")
    expected = {
        "don't know": ("We ", "don’t know", ", New York"),
        "DO NOT": ("We ", "don’t", " know, New York"),
        "not": ("We ", "don’t", " know, New York"),
        "know,": ("We don’t ", "know,", " New York"),
        "new  york": ("We don’t know, ", "New York", ""),
    }
    for query, line in expected.items():
        assert [(row["left"], row["match"], row["right"]) for row in warehouse.concordance(query)] == [line]
    found = {"cafe\u0301": "Cafés", "كتب": "كَتَبَ", "“know”": "know", '("x" | "know" ",") within s;': "know,"}
    for query, match in (found | {word: word for word in ["[", '"', "';--"]}).items():
        assert [row["match"] for row in warehouse.concordance(query)] == [match]
    assert warehouse.concordance("York Cafés").total == warehouse.concordance('"New York" []').total == 0
    assert "Did you mean 'know'?" in warehouse.concordance("knoww").notices[1]
    assert "PRON" in warehouse.concordance('[pos="NN"]').notices[1]


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ('[lemma="a"', "character 11: expected ]"),
        ("[lemma=a]", "character 8: expected a value in quotes"),
        ('[lema="a"]', "character 2: there is no attribute 'lema'"),
        ('[lemma="a]', "character 8: this quotation mark is never closed"),
        ('"a" <p> []', "character 5: only <s> and </s>"),
        ("1:[] 2:[] & 1.tag = 2.tag", "character 11: conditions on a whole hit"),
        ('"a" within <doc gnere="x"/>', "no metadata field 'gnere'"),
        ("'a' 'b", "character 5: this quotation mark is never closed"),
        ('"a" []{3,1}', "character 7: a repeat goes from the smaller"),
        ('make [upos="NOUN"]', "character 1: expected a token"),
        ('"a" [word="("]', "character 12: ( is not a regular expression"),
        (r'[word="\bгод"]', "knows only the letters A to Z"),
        ('"a"%x', "character 5: expected the flags"),
        ("(((([]{99}){99}){99}){99}){99}", "too complex"),
        ("([]?){100} ([]?){100}", "too complex"),
        ("(" * 500 + '"a"', "at most 20 deep"),
        ("a" * 3000, "1 to 2,000 characters"),
        (" ", "1 to 2,000 characters"),
    ],
)
def test_faulty_queries_are_explained(opened, query, message):
    with pytest.raises(CollocError, match=re.escape(message)):
        opened.concordance(query)


@given(
    st.lists(
        st.sampled_from([*'[]()"{},?!&|=%\\ 1', "lemma", '"a"', "[]", "c", *"*+:@", "<s>", "within <a "]), max_size=12
    )
)
def test_the_parser_raises_only_its_own_errors(pieces):
    try:
        parse("".join(pieces))
    except CollocError as error:
        assert "character" in str(error)  # noqa: PT017


def test_commands(load, cli):
    load(SPOKEN, grammar="window")
    shown = cli("concordance", "know", "--format", "table", "--context", 1)
    assert shown.stdout == "1  don’t  know  ,  one\n"
    assert shown.stderr.startswith("1 hit (")
    forms = [row["form"] for row in csv.DictReader(io.StringIO(cli("wordlist", "--by", "form", "--all").stdout))]
    assert {"cafés", "new york", "'=1+1"} <= set(forms)
    assert "know" in cli("window", "we", "--min-freq", 1, "--measure", "all").stdout
    assert "at most 50" in cli("window", "we", "--left", 51, status=1).stderr
    assert "Choose from" in cli("concordance", "we", "--sort", "up", status=1).stderr


def test_a_counts_only_corpus_has_a_wordlist_but_no_lines(load, warehouse):
    load(tagged("a/NOUN a/NOUN b/VERB"), grammar="window", counts_only=True)
    assert [(row["lemma"], row["frequency"]) for row in warehouse.wordlist()] == [("a", 2), ("b", 1)]
    for method in (warehouse.concordance, warehouse.window):
        with pytest.raises(CollocError, match="counts_only=True"):
            method("a")
