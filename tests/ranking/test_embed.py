"""Word vectors from files, from fastText and from sentence-transformers."""

import gzip
import unicodedata

import numpy as np
import pytest
import ranking_world as world

from colloc_duck import Warehouse
from colloc_duck.errors import CollocError

PAIRS = [("Café", "give up"), ("NA", "null"), ("walk", "absent")]
CLEAN = "5 2\ncafé 1 2\ngive_up 3 4\nNA 5 6\nnull 7 8\nother 9 9\n"
EXPECTED = {("Café", None): [1, 2], ("give up", None): [3, 4], ("NA", None): [5, 6], ("null", None): [7, 8]}


@pytest.fixture
def embed(warehouse, tmp_path):
    warehouse.add_gold("g", [{"relation": "obj", "base": b, "collocate": c, "label": b == "NA"} for b, c in PAIRS])

    def embed(content, name="v.vec"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return warehouse.embed(file=name)

    return embed


def stored(warehouse):
    return {(row["lemma"], row["pos"]): row["vector"] for row in warehouse.sql("from vectors")}


@pytest.mark.parametrize(
    ("content", "name"),
    [
        (CLEAN, "v.vec"),
        (CLEAN.partition("\n")[2], "glove.txt"),
        ("\ufeff" + unicodedata.normalize("NFD", CLEAN).replace("\n", " \r\n\r\n"), "v.vec"),
        (CLEAN.replace(" ", "\t").replace("give_up", "give up"), "v.vec"),
        (gzip.compress(CLEAN.encode(), mtime=0), "v.vec.gz"),
    ],
)
def test_a_text_file_gives_the_wanted_words_and_counts_the_rest(embed, warehouse, content, name):
    assert embed(content, name).notices == ["2 of 6 words are not in the file, and will count as average."]
    assert stored(warehouse) == EXPECTED


def test_the_exact_spelling_wins_and_tags_are_kept(embed, warehouse):
    embed("na 1 1\nNA 2 2\nNa 3 3\nwalk_NOUN 4 4\nwalk#VERB 5 5\n")
    assert stored(warehouse) == {("NA", None): [2, 2], ("walk", "NOUN"): [4, 4], ("walk", "VERB"): [5, 5]}


def test_gensims_binary_file_is_read(embed, warehouse, tmp_path):
    vectors = pytest.importorskip("gensim.models").KeyedVectors(2)
    vectors.add_vectors(["café", "give_up", "NA", "null"], np.array(list(EXPECTED.values()), np.float32))
    vectors.save_word2vec_format("theirs.bin", binary=True)
    embed((tmp_path / "theirs.bin").read_bytes(), "v.bin")
    assert stored(warehouse) == EXPECTED


@pytest.mark.parametrize(
    ("content", "name", "message"),
    [
        ("", "v.vec", "v.vec:1: expected a word"),
        ("2 2\nNA 1 2\nnull 1\n", "v.vec", "v.vec:3: expected a word and 2 numbers"),
        ("2 2\nNA 1 2\nnull 1 2 3\n", "v.vec", "v.vec:3: expected a word and 2 numbers"),
        ("NA 1 2\nnull 1 nan\n", "v.vec", "v.vec:2: .* not a finite number"),
        ("NA 1 2\nnull 1 x\n", "v.vec", "v.vec:2: .* not a finite number"),
        (CLEAN.replace("\n", "\r"), "v.vec", "end in CR alone"),
        ("3 2\nNA 1 2\n", "v.vec", "ends after 1 of 3"),
        ("1 999999\n", "v.vec", "2 to 4,096 numbers"),
        ("café 1 2\n".encode("cp1252"), "v.vec", "v.vec:1: the text is not UTF-8"),
        ("other 1 2\n", "v.vec", "none of its words"),
        (gzip.compress(CLEAN.encode(), mtime=0)[:-12], "v.vec.gz", "v.vec.gz: .*damaged"),
        (b"2 2\nNA " + bytes(8), "v.bin", "ends in vector 2 of 2"),
        (b"\xba\x16\x4f\x2f\x0c", "v.bin", "a whole fastText model"),
    ],
)
def test_a_bad_file_is_refused_with_its_place(embed, warehouse, content, name, message):
    with pytest.raises(CollocError, match=message):
        embed(content, name)
    assert stored(warehouse) == {}


def test_fasttext_learns_from_contexts_and_travels_with_a_model(load, warehouse, tmp_path):
    pytest.importorskip("gensim")
    kept = [(noun, verb) for noun, verb in world.PAIRS if (verb in world.LIGHT) == noun.endswith("ation")]
    load(world.text(kept * 20 + [("rare", "rarely")]), grammar="garcia2019")
    warehouse.add_gold("g", world.gold())
    Warehouse(warehouse.path, threads=1).embed(dimensions=10, epochs=20)
    vectors = stored(warehouse)
    assert any(vectors["rare", "NOUN"])
    verbs = np.array([vectors[verb, "VERB"] for verb in world.VERBS])
    likeness = np.corrcoef(verbs - verbs.mean(0))
    light = np.isin(world.VERBS, world.LIGHT)
    assert likeness[light][:, light].mean() > likeness[light][:, ~light].mean() + 0.5

    warehouse.train("m")
    warehouse.save_model("m", "m.parquet")
    other = Warehouse(tmp_path / "other.duckdb")
    other.load(tmp_path / "c.conllu", "c", grammar="garcia2019")
    assert other.add_model("m.parquet").notices == []
    assert [row["score"] for row in other.rank()] == pytest.approx([row["score"] for row in warehouse.rank()])


def test_a_sentence_transformers_folder_encodes_only_new_words(embed, warehouse):
    transformers = pytest.importorskip("sentence_transformers", "6")
    from sentence_transformers.sentence_transformer.modules import StaticEmbedding
    from tokenizers import Tokenizer, models

    table = np.arange(8, dtype=np.float32).reshape(4, 2)
    tokenizer = Tokenizer(models.WordLevel({"?": 0, "NA": 1, "walk": 2, "later": 3}, unk_token="?"))
    transformers.SentenceTransformer(modules=[StaticEmbedding(tokenizer, table)], device="cpu").save("tiny")
    assert warehouse.embed(model="tiny").rows()[0]["words"] == 6
    assert warehouse.embed(model="tiny", candidates=[{"base": "later", "collocate": "NA"}]).rows()[0]["words"] == 7
    assert warehouse.embed(model="tiny").rows()[0]["words"] == 7
    assert [stored(warehouse)[word, None] for word in ("NA", "walk", "later")] == table[1:].tolist()
    with pytest.raises(CollocError, match="Name a sentence-transformers model"):
        warehouse.embed(model="./absent/folder/here")


def test_a_spacy_pipeline_gives_the_words_that_it_knows(embed, warehouse):
    pipeline = pytest.importorskip("spacy").blank("xx")
    pipeline.to_disk("bare")
    for word, vector in {"café": [1, 2], "give": [2, 4], "up": [4, 4], "NA": [5, 6], "null": [7, 8]}.items():
        pipeline.vocab.set_vector(word, np.array(vector, np.float32))
    pipeline.to_disk("tiny")
    assert warehouse.embed(model="spacy:tiny").rows()[0]["embedding"] == "tiny"
    assert stored(warehouse) == EXPECTED
    for name, message in (("bare", "has no word vectors"), ("absent", "spacy download absent")):
        with pytest.raises(CollocError, match=message):
            warehouse.embed(model=f"spacy:{name}")


def test_a_model_learns_from_two_sets_at_once_and_needs_both(load, warehouse, tmp_path):
    load(world.text(world.PAIRS), grammar="garcia2019")
    warehouse.add_gold("g", world.gold())
    rng = np.random.default_rng(0)
    for name, words in (("nouns", {noun for noun, _ in world.PAIRS}), ("verbs", world.VERBS)):
        (tmp_path / f"{name}.vec").write_text("".join(f"{w} {rng.normal()} {rng.normal()}\n" for w in sorted(words)))
        warehouse.embed(file=f"{name}.vec")
    assert "every word has one" in " ".join(warehouse.train("m", vectors="nouns+verbs").notices)
    noun, verb = world.PAIRS[0]
    terms = warehouse.explain(noun, verb).rows()
    assert {row["about"] for row in terms if row["evidence"] == "vector" and row["log_odds"]} == {"base", "collocate"}
    for name in ("nouns", "verbs"):
        with pytest.raises(CollocError, match="depends on the vectors"):
            warehouse.drop_embedding(name)
