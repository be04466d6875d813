import csv
import random
import unicodedata
from pathlib import Path

import pytest

from colloc_duck import CollocError, Warehouse
from colloc_duck.lookup.offsets import places_of


def clause(verb, noun):
    words = [("We", "PRON", 2, "nsubj"), (verb, "VERB", 0, "root"), (noun, "NOUN", 2, "obj")]
    lines = (f"{n}\t{w}\t{w}\t{tag}\t_\t_\t{head}\t{label}\t_\t_\n" for n, (w, tag, head, label) in enumerate(words, 1))
    return "".join(lines) + "\n"


CORPUS = clause("make", "mistake") * 150 + clause("do", "job") * 150 + clause("do", "mistake")
CORPUS += clause("take", "exam") * 30 + clause("make", "decision") * 30 + clause("take", "decision") * 2
PAIRS = [("do", "mistake"), ("take", "decision"), ("pass", "exam"), ("buy", "umbrella"), ("make", "mistake")]
TEXT = "".join(clause(*pair) for pair in PAIRS)


@pytest.fixture(scope="module")
def reference(tmp_path_factory):
    folder = tmp_path_factory.mktemp("reference")
    (folder / "c.conllu").write_text(CORPUS)
    Warehouse(folder / "w.duckdb").load(folder / "c.conllu", lang="en")
    return Warehouse(folder / "w.duckdb")


def test_only_a_support_verb_with_a_far_commoner_rival_is_queried_and_nothing_is_written(reference):
    Path("t.conllu").write_text(TEXT)
    before = reference.path.read_bytes()
    (row,) = reference.check("t.conllu")
    assert (row["base"], row["collocate"], row["alternatives"]) == ("mistake", "do", "make")
    assert row["examples"] == "We **make** **mistake**"
    assert (row["line"], row["text"][row["base_start"] : row["base_end"]]) == (None, "mistake")
    assert reference.path.read_bytes() == before


def test_every_pair_of_a_pipe_has_the_frequency_of_the_corpus(reference, cli):
    shown = cli("check", "-", "--all", "--db", reference.path, input=TEXT).stdout
    rows = [(row["source"], int(row["frequency"])) for row in csv.DictReader(shown.splitlines())]
    assert rows == [("<stdin>", CORPUS.count(clause(*pair))) for pair in PAIRS]


def test_a_language_without_a_lexicon_is_only_listed_under_the_grammar_of_its_corpus(warehouse, load):
    load(CORPUS, lang="fi", grammar="garcia2019")
    Path("t.conllu").write_text(TEXT + clause("see", "it").replace("NOUN", "PROPN"))
    with pytest.raises(CollocError, match="no lexicon"):
        warehouse.check("t.conllu")
    result = warehouse.check("t.conllu", all=True)
    assert [(row["collocate"], row["base"]) for row in result] == PAIRS
    assert {(row["queried"], row["collocability"]) for row in result} == {(False, None)}
    assert "no lexicon" in result.notices[0]


@pytest.mark.parametrize("seed", range(20))
def test_offsets_are_those_at_which_the_words_were_written(seed):
    chance, saved, tokens, expected = random.Random(seed), "\ufeff" * (seed % 2), [], []
    for number in range(30):
        word = chance.choice(["café", "a", "ação", "한국", "😀", "co\u00adop", ".", "é"])
        written = unicodedata.normalize(chance.choice(["NFC", "NFD"]), word)
        expected.append((saved.count("\n") + 1, len(saved), len(saved + written)))
        saved += written + chance.choice(["", " ", "\r\n", "\n\n", "\u00a0", "\t\u200b"])
        tokens.append(("f", number // 7, None, number % 7 + 1, word.replace("\u00ad", ""), True))
    assert [(row["line"], row["start"], row["stop"]) for row in places_of(tokens, {"f": saved}).to_pylist()] == expected


def test_raw_text_is_parsed_and_placed_in_the_file_as_saved(reference):
    pytest.importorskip("en_core_web_sm")
    saved = "\ufeffThe cafe\u0301 closed.\r\n\r\nLast year  I did a big mistake.\r\n"
    Path("t.txt").write_bytes(saved.encode())
    for (row,) in (reference.check("t.txt"), reference.check(text=saved), reference.check(saved)):
        assert (row["line"], row["collocate_start"], row["base_end"]) == (3, saved.index("did"), saved.rindex("."))


def test_a_learner_is_queried_only_where_the_treebanks_say_otherwise(warehouse, data):
    pytest.importorskip("en_core_web_sm")
    warehouse.load(data / "corpora" / "en", lang="en")
    odd = "Last year I did a big mistake. There was strong rain. My teacher said a lie."
    rows = warehouse.check(text=f"{odd} I passed the exam and caught a cold. I bought a red umbrella.")
    offered = [(row["collocate"], row["base"], row["alternatives"].split(", ")[0]) for row in rows]
    assert offered == [("do", "mistake", "make"), ("strong", "rain", "heavy"), ("say", "lie", "tell")]


def test_a_language_model_queries_the_word_that_it_finds_unlikely_even_without_a_rival(reference):
    transformers = pytest.importorskip("transformers")
    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "we", "do", "make"]
    Path("model").mkdir()
    Path("model/vocab.txt").write_text("\n".join(words))
    config = transformers.BertConfig(vocab_size=len(words), hidden_size=12, num_hidden_layers=1, intermediate_size=4)
    model = transformers.BertForMaskedLM(config)
    model.get_output_embeddings().bias.data[words.index("make")] = 20
    model.save_pretrained("model")
    Path("t.conllu").write_text(clause("do", "effort") + clause("make", "effort") + clause("take", "effort"))
    assert not reference.check("t.conllu").rows()
    assert [(row["collocate"], row["alternatives"]) for row in reference.check("t.conllu", model="model")] == [
        ("do", None)
    ]
    with pytest.raises(CollocError, match="masked language model"):
        reference.check("t.conllu", model=str(Path.cwd()))
