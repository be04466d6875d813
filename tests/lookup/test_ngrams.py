"""N-grams and frames, against counting every stretch of the text in Python."""

import math
import random
from collections import Counter, defaultdict

import pytest
from corpus_text import tagged
from hypothesis import given, settings
from hypothesis import strategies as st

from colloc_duck import CollocError, Warehouse
from colloc_duck.corpus import counting
from colloc_duck.lookup import ngrams

WORDS = [("a", "a")] * 4 + [("A", "a"), ("as", "a"), ("b", "b"), ("b", "b"), ("çé", "ç"), ("it's", "b"), (",", ",")]


@pytest.fixture(scope="module")
def world(tmp_path_factory):
    """A warehouse with a subcorpus, and the sentences of each as `(document, [(form, lemma)])`."""
    pick, folder = random.Random(1), tmp_path_factory.mktemp("ngrams")
    idiom = [(letter, letter) for letter in "stuvwxyz"]
    sentences, text = {"c": [], "some": []}, ""
    for number in range(300):
        words = [pick.choice([*WORDS, (f"r{pick.randrange(300)}",) * 2]) for _ in range(pick.randint(1, 12))]
        words += idiom[pick.choice([0, 0, 2]) :] * (pick.random() < 0.05)
        speaker = pick.choice("AB")
        tokens = " ".join(
            f"{form}/{lemma}/{'PUNCT' if form == ',' else pick.choice(['X', 'NOUN'])}" for form, lemma in words
        )
        text += tagged(tokens, *["newdoc"] * (number % 20 == 0), f"speaker = {speaker}")
        for name in ["c", *["some"] * (speaker == "A")]:
            sentences[name].append((number // 20, words))
    (folder / "c.conllu").write_text(text, "utf-8")
    warehouse = Warehouse(folder / "w.duckdb")
    warehouse.load(folder / "c.conllu")
    warehouse.subcorpus("some", "speaker=A")
    return warehouse, sentences


def brute_force(sentences, lengths, by, frames, fragments, min_freq, min_docs):
    places = defaultdict(list)
    for document, words in sentences:
        items = [lemma if by == "lemma" else form.lower() for form, lemma in words]
        for gram in (tuple(items[at : at + n]) for n in range(1, 9) for at in range(len(items) - n + 1)):
            if "," not in gram:
                places[gram].append((document, None))
                for slot in range(1, len(gram) - 1) if frames else ():
                    places[*gram[:slot], "*", *gram[slot + 1 :]].append((document, gram[slot]))
    listed = {
        gram: (len(found), len({document for document, _ in found}), Counter(filler for _, filler in found))
        for gram, found in places.items()
        if len(gram) in lengths and ("*" in gram) == frames
    }
    listed = {g: f for g, f in listed.items() if f[0] >= min_freq and f[1] >= min_docs and len(f[2]) > frames}
    inside = {
        (gram[start:end], facts[0])
        for gram, facts in listed.items()
        for start in range(len(gram))
        for end in range(start + 2, len(gram) + (start > 0))
    }
    rows = {}
    for gram, (frequency, documents, fillers) in listed.items():
        if fragments or (gram, frequency) not in inside:
            cuts = [(gram.index("*"), gram.index("*") + 1)] if frames else [(1, 1), (-1, -1)]
            dice = min(2 * frequency / (len(places[gram[:a]]) + len(places[gram[b:]])) for a, b in cuts)
            rows[" ".join(gram)] = (frequency, documents, pytest.approx(14 + math.log2(dice)), frames and len(fillers))
    return rows


@settings(max_examples=12)
@given(st.integers(0, 10**6))
def test_ngrams_equal_brute_force(world, seed):
    warehouse, sentences = world
    pick = random.Random(seed)
    corpus, frames = pick.choice(list(sentences)), pick.random() < 0.4
    first = pick.randint(2 + frames, 8)
    last = pick.randint(first, min(first + 1, 8) if frames else 8)
    options = {"by": pick.choice(["form", "lemma"]), "frames": frames, "fragments": pick.random() < 0.3}
    options |= {"min_freq": pick.randint(1, 3), "min_docs": pick.randint(1, 2)}
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(counting, "SLICE_TOKENS", pick.choice([2000, 10**6]))
        rows = warehouse.ngrams(corpus, n=f"{first}-{last}", top=None, **options).rows()
    found = {row["ngram"]: (row["frequency"], row["documents"], row["log_dice"], row.get("fillers", 0)) for row in rows}
    assert found == brute_force(sentences[corpus], range(first, last + 1), **options)
    assert [row["frequency"] for row in rows] == sorted((facts[0] for facts in found.values()), reverse=True)


@pytest.mark.parametrize("tokens_a_row", [1, 20])
def test_a_raised_threshold_leaves_the_head_of_the_list_alone(world, monkeypatch, tokens_a_row):
    monkeypatch.setattr(ngrams, "TOKENS_A_ROW", tokens_a_row)
    assert world[0].ngrams("c", min_freq=2, top=20).rows() == world[0].ngrams("c", min_freq=2, top=None).rows()[:20]


def test_a_frame_names_its_commonest_fillers_and_a_mistagged_hyphen_is_punctuation(load, warehouse):
    text = "".join(tagged(f"the/DET {noun}/NOUN of/ADP") for noun in ["end", "end", "end", "top", "top", "use", "way"])
    load(text + tagged("the/DET -/ADJ of/ADP") * 9)
    (row,) = warehouse.ngrams(n=3, frames=True).rows()
    assert (row["ngram"], row["frequency"], row["fillers"], row["commonest"]) == ("the * of", 7, 4, "end, top, use")
    assert "recurs often enough" in warehouse.ngrams(n=3).notices[0]


def test_one_word_over_and_over_has_finite_scores(load, warehouse):
    load(tagged("a/X a/X a/X a/X"))
    (row,) = warehouse.ngrams(n=2, min_freq=1, measure="all").rows()
    assert (
        row.pop("ngram") == row.pop("wording") == "a a"
        and row["frequency"] == 3
        and all(map(math.isfinite, row.values()))
    )


@pytest.mark.parametrize("n", [1, 9, "5-3", "3-", "three", 2.5, None])
def test_a_length_out_of_range_is_refused(world, n):
    with pytest.raises(CollocError, match="from 2 to 8"):
        world[0].ngrams("c", n=n)


def test_the_wording_joins_what_is_mostly_written_as_one_word(load, warehouse):
    def written(*rows):
        lines = (
            f"{at}\t{form}\t_\t_\t_\t_\t_\t_\t_\t{''.join(misc) or '_'}\n" for at, form, *misc in map(str.split, rows)
        )
        return "".join(lines) + "\n"

    text = written("1 vin", "2-3 Du", "2 De", "3 le", "4 pays") * 2 + written("1 de", "2 le", "3 faire")
    text += written("1 I", "2 do SpaceAfter=No", "3 n't", "4 go") + written("1-3 dámelo", "1 da", "2 me", "3 lo")
    load(text)
    found = {row["ngram"]: row["wording"] for row in warehouse.ngrams(n="2-4", min_freq=1, fragments=True)}
    wanted = {"vin de le pays": "vin du pays", "vin de": "vin de", "le pays": "le pays", "de le": "du"}
    wanted |= {"i do n't go": "i don't go", "da me": "da me", "me lo": "me lo"}
    assert wanted.items() <= found.items()
