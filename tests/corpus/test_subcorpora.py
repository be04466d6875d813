"""Subcorpora, metadata, breakdowns and keywords."""

import math
import re
import shutil
import subprocess
import unicodedata
from itertools import product
from pathlib import Path

import pytest
from corpus_text import random_corpus, sentence, tagged

from colloc_duck import Warehouse
from colloc_duck.corpus import subcorpora
from colloc_duck.corpus.subcorpora import create_subcorpus
from colloc_duck.corpus.user_tables import read_user_table
from colloc_duck.errors import CollocError
from colloc_duck.warehouse.corpora import find_corpus

GRAMMARS = ["ud", "window"]


def contents(warehouse, corpus):
    """All that the public views say of a corpus, but for its name and its own numbering."""
    columns = {
        "scores": "* exclude (corpus)",
        "relations": "* exclude (corpus)",
        "tokens": "* exclude (corpus, sentence)",
        "occurrences": "* exclude (corpus, sentence, document)",
        "sentences": "sent_id, tokens, text",
        "documents": "doc_id, sentences, tokens, text",
        "corpora": "documents, sentences, tokens, missing_lemmas, grammars",
    }
    with warehouse.reading() as session:
        query = "select {{ kept }} from {{ view }} where corpus = $name order by all"
        found = {view: session.rows(query, view=view, kept=kept, name=corpus) for view, kept in columns.items()}
    rows = warehouse.export(corpus, min_freq=1, marginals="corpus").arrow().drop_columns("corpus")
    return found | {"export": rows.to_pylist()}


def documents_of(text, genre):
    return "".join(each for each in re.split(r"(?=# newdoc)", text) if f"meta::genre = {genre}" in each)


def test_a_subcorpus_equals_its_documents_loaded_alone_also_after_changes(load, warehouse):
    first, second, third = (random_corpus(seed, 60) for seed in (1, 2, 3))
    load(first, grammar=GRAMMARS)
    warehouse.subcorpus("news", "genre=news")
    load(documents_of(first, "news"), "alone.conllu", "alone", grammar=GRAMMARS)
    assert contents(warehouse, "news") == contents(warehouse, "alone")
    assert len(contents(warehouse, "news")["scores"]) > 100

    load(second, "more.conllu")
    load(third)
    warehouse.count("garcia2019", "c")
    load(documents_of(second, "news") + documents_of(third, "news"), "alone.conllu", "alone", grammar="garcia2019")
    assert contents(warehouse, "news") == contents(warehouse, "alone")

    assert warehouse.drop("c") == ["news", "c"]
    assert warehouse.subcorpora().rows() == warehouse.sql("from coded.subcorpus_conditions").rows() == []


def test_an_append_counts_only_its_own_sentences_in_the_subcorpora_that_it_touches(load, warehouse, monkeypatch):
    first, more = random_corpus(1, 30, newdoc=1), random_corpus(2, 10, newdoc=1)
    load(first, grammar=GRAMMARS)
    warehouse.subcorpus("news", "genre=news")
    warehouse.subcorpus("old", "file=c.conllu")
    counted, count_pairs = [], subcorpora.count_pairs
    monkeypatch.setattr(subcorpora, "count_pairs", lambda *a, **k: counted.append(a[3]) or count_pairs(*a, **k))
    load(more, "more.conllu")
    assert [selection.first > 30 for selection in counted] == [True]
    load(documents_of(first + more, "news"), "alone.conllu", "alone", grammar=GRAMMARS)
    assert contents(warehouse, "news") == contents(warehouse, "alone")


def test_a_subcorpus_follows_a_renamed_file_and_a_field_that_turns_out_to_be_of_sentences(load, warehouse):
    text = sentence(TEA, "mood = glad") + sentence(TEA)
    load(text, grammar="garcia2019")
    warehouse.subcorpus("glad", "mood=glad")
    warehouse.subcorpus("named", "file=c.conllu")
    load(sentence(TEA) + sentence(TEA, "mood = sad"), "more.conllu")
    assert [row["sentences"] for row in warehouse.subcorpora()] == [1, 2]
    Path("c.conllu").unlink()
    load(text, "renamed.conllu")
    assert [row["sentences"] for row in warehouse.subcorpora()] == [1, 0]


def test_a_speakers_subcorpus_equals_their_sentences_loaded_alone(load, warehouse):
    text = random_corpus(4, 80)
    load(text, grammar=GRAMMARS)
    warehouse.subcorpus("a", "speaker=A")
    alone = ""
    for document in re.split(r"(?=# newdoc)", text):
        opening = "".join(re.findall(r"# newdoc.*\n", document))
        spoken = [each for each in document.removeprefix(opening).split("\n\n") if "# speaker = A" in each]
        alone += (opening + "\n\n".join(spoken) + "\n\n") * bool(spoken)
    load(alone, "alone.conllu", "alone", grammar=GRAMMARS)
    assert contents(warehouse, "a") == contents(warehouse, "alone")


TEA = "strong/ADJ/2/amod tea/NOUN/0/root"
SMALL = (
    sentence(TEA, "newdoc id = d1", "meta::genre = news", "meta::date = 2009-03-01", "sent_id = 1", "speaker = Zoë")
    + sentence(f"{TEA} ./PUNCT/2/punct", "sent_id = 2", "speaker: Bo", "age = 9")
    + sentence("rain/NOUN/0/root", "newdoc id = d2", "genre = blog", "date = 2010-05-01", "sent_id = 1")
    + sentence(TEA, "sent_id = 2", "speaker = Bo", "age = 10", "speaker name = Zoë")
    + sentence("sun/NOUN/0/root", "newdoc id = NA", "meta::date = unknown", "sent_id = 1")
)


@pytest.fixture(scope="module")
def small_project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("small")
    (folder / "c.conllu").write_bytes(SMALL.encode())
    Warehouse(folder / "warehouse" / "collocations.duckdb").load(folder / "c.conllu", grammar="garcia2019")
    return folder


@pytest.fixture
def small(small_project, warehouse, tmp_path):
    shutil.copytree(small_project, tmp_path, dirs_exist_ok=True)
    return warehouse


@pytest.fixture
def chosen(small):
    """The sentences that a selection gives, in one write that is then given up."""
    with small.writing() as session:
        corpus = find_corpus(session, "c")

        def chosen(*where, table=None, key=()):
            create_subcorpus(session, corpus, "s", where, read_user_table(session, corpus, table, key, None))
            return [
                row[0]
                for row in session.rows(
                    "select sentence from {{ s }}.sentences order by 1", s=find_corpus(session, "s")
                )
            ]

        yield chosen
        session.changed = False


def test_conditions(chosen):
    assert chosen("Genre = blog") == [3, 4]
    assert chosen("genre=news", "genre~b.*", "speaker!=Bo") == [1, 3]
    assert chosen(unicodedata.normalize("NFD", "speaker=Zoë")) == [1]
    assert chosen("age>9") == [4]
    assert chosen("date>=2010", "date<=2010") == [3, 4]
    assert chosen("date>2009", "file=c.conllu") == [3, 4]
    assert chosen("genre=") == [5]
    for where, message in [
        ("genre=News", "Did you mean 'news'"),
        ("gnere=news", "Did you mean 'genre'"),
        ("news", "is not a condition"),
        ("genre~(", "not a regular expression"),
    ]:
        with pytest.raises(CollocError, match=message):
            chosen(where)


def test_tables_of_sentences_and_speakers(chosen):
    table = Path("t.csv")
    table.write_text("sent_id,doc_id\n2,d1\n1,d2\n")
    assert chosen(table=table) == [2, 3]
    assert chosen(table=table, key=["doc_id"]) == [1, 2, 3, 4]
    table.write_text("speaker,genre,height\nBo,x,1.8\nZoë,y,1.6\n", "utf-8")
    assert chosen("height>1.7", "age<10", table=table) == [2]
    for text, message in [
        ("name\nBo\n", "no column is named like"),
        ("doc_id\nx\n", "no other row matches"),
        ("speaker,x\nBo,1\n,2\n", "t.csv:3: the row has no speaker"),
    ]:
        table.write_text(text)
        with pytest.raises(CollocError, match=message):
            chosen(table=table)


def test_faulty_selections_change_nothing(small):
    before = small.path.read_bytes()
    faults = [("s", "age>99", "No sentence"), ("s", None, "Say what to select"), ("c", "genre=news", "already a")]
    for name, where, message in faults:
        with pytest.raises(CollocError, match=message):
            small.subcorpus(name, where)
    assert small.path.read_bytes() == before


def test_a_table_of_documents(small, load, cli):
    table = Path("t.csv")
    table.write_text("\ufeffMy sample\r\n\r\nDoc ID;Topic\r\nNA;SKY\r\nd2;sky\r\nd1;food\r\nd4;sky\r\n", "utf-8")
    assert "t.csv:7: the corpus has no doc_id 'd4'" in small.subcorpus("sky", "topic=sky", table=table).notices[0]
    assert "is an input" in cli("wordlist", "-o", table, status=1).stderr
    rows = small.breakdown("strong", "tea", by="Topic", table=table)
    assert [(row["value"], row["frequency"], row["tokens"]) for row in rows] == [("food", 2, 5), ("sky", 1, 4)]

    table.write_text("doc_id,topic\nd1,a\nd1,b\n")
    with pytest.raises(CollocError, match=r"t\.csv:3"):
        small.breakdown("tea", by="topic", table=table)

    table.unlink()
    load(sentence(TEA, "newdoc id = d4"), "more.conllu")
    assert {row["corpus"]: row["documents"] for row in small.subcorpora()} == {"sky": 3}


def test_a_subcorpus_may_become_empty(small, load):
    small.subcorpus("s", "genre=blog")
    load(sentence(TEA))
    assert small.subcorpora().rows()[0]["tokens"] == small.concordance("tea", "s").total == 0
    assert small.wordlist("s").rows() == small.window("tea", "s").rows() == small.export("s", min_freq=1).rows() == []


def test_metadata(small):
    fields = {row["field"]: (row["level"], row["distinct_values"], row["sentences"]) for row in small.metadata()}
    assert fields["genre"] == ("document", 2, 4)
    assert fields["speaker"] == ("sentence", 2, 3)
    values = [tuple(row.values()) for row in small.metadata("speaker")]
    assert sorted(values, key=str) == [("Bo", 2, 2, 5), ("Zoë", 1, 1, 2), (None, 2, 2, 2)]


def test_a_sentences_own_value_overrules_its_documents_and_the_first_line_counts(load, warehouse):
    text = sentence(TEA, "newdoc id = 1", "meta::topic = sky", "year = 2001") + sentence(TEA, "topic: sea", "topic = x")
    text += sentence(TEA, "topic =") + sentence(TEA, "note = see # sent_id = 3")
    load(text + sentence(TEA, "newdoc id = 2", "meta::topic = unused", "topic = sea"), grammar="garcia2019")
    assert [tuple(row.values()) for row in warehouse.metadata() if row["field"] not in ("file", "source")] == [
        ("doc_id", "document", 2, 5, "1, 2"),
        ("year", "document", 1, 4, "2001"),
        ("note", "sentence", 1, 1, "see # sent_id = 3"),
        ("topic", "sentence", 2, 4, "sea, sky"),
    ]
    assert {row["value"]: row["sentences"] for row in warehouse.metadata("topic")} == {"sea": 2, "sky": 2, None: 1}


def test_breakdown_lists_every_part(small):
    expected = [("blog", 1, 1e6 / 3, 1.0, 1, 1, 2, 3), ("news", 2, 4e5, 1.2, 1, 1, 2, 5), (None, 0, 0, 0, 0, 1, 1, 1)]
    small.count(GRAMMARS)
    for words, options in [(("tea", "strong"), {}), (("strong", "tea"), {"relation": "window"}), (("strong tea",), {})]:
        rows = small.breakdown(*words, by="genre", **options)
        assert [tuple(row.values()) for row in rows] == [pytest.approx(row) for row in expected]
    for pattern, values in [(r"\d{4}", ["2009", "2010", None]), (r"-(\d\d)-", ["03", "05", None])]:
        assert [row["value"] for row in small.breakdown("tea", by="date", pattern=pattern)] == values
    with pytest.raises(CollocError, match="not a pair"):
        small.breakdown("tea", "strong", by="genre", relation="obj")


def keyness(a, b, c, d):
    """Rayson and Garside's log-likelihood, log ratio and simple maths, for a in c tokens against b in d."""
    terms = [o * math.log(o / (size * (a + b) / (c + d))) for o, size in [(a, c), (b, d)] if o]
    ratio = math.log2((a or 0.5) / c / ((b or 0.5) / d))
    return pytest.approx([math.copysign(2 * sum(terms), a / c - b / d), ratio, (a / c * 1e6 + 1) / (b / d * 1e6 + 1)])


def scored(rows, name):
    return {row[name]: [row["log_likelihood"], row["log_ratio"], row["simple_maths"]] for row in rows}


def test_keywords(load, warehouse):
    def text(name, teas, rains, others):
        rain = sentence("heavy/ADJ/2/amod rain/NOUN/0/root")
        return f"# newdoc id = {name}\n" + sentence(TEA) * teas + rain * rains + tagged(f"{name}/X ./PUNCT") * others

    first, second = text("a", 30, 6, 14), text("b", 10, 90, 100)
    load(first, "a.conllu", "a")
    load(second, "b.conllu", "b", counts_only=True)
    expected = {"a": keyness(14, 0, 100, 400), "strong": keyness(30, 10, 100, 400), "tea": keyness(30, 10, 100, 400)}
    result = warehouse.keywords("a")
    assert scored(result, "lemma") == expected
    assert [row["lemma"] for row in result] == ["strong", "tea", "a"]
    assert next(iter(warehouse.keywords("a", measure="log_ratio")))["lemma"] == "a"
    assert scored(warehouse.keywords("a", by="collocation"), "base") == {"tea": keyness(30, 10, 100, 400)}
    assert scored(warehouse.keywords("a", pos="X", negative=True), "lemma") == {"b": keyness(0, 100, 100, 400)}

    load(first + second, corpus="both")
    warehouse.subcorpus("part", "doc_id=a", "both")
    assert scored(warehouse.keywords("part"), "lemma") == expected
    rare = warehouse.keywords("part", by="collocation", negative=True, min_freq=50)
    assert scored(rare, "base") == {"rain": keyness(6, 90, 100, 400)}
    assert scored(warehouse.keywords("part", "both"), "lemma")["tea"] == keyness(30, 40, 100, 500)
    for against, message in [(None, "`against`"), ("a", "its own reference")]:
        with pytest.raises(CollocError, match=message):
            warehouse.keywords("a", against)


def test_an_old_duckdb_reads_a_subcorpus_through_attach(small, old_python):
    small.subcorpus("s", "speaker=Bo")
    script = f"""
import duckdb
duckdb.sql("attach '{small.path}' as w (read_only); use w")
views = ["tokens", "documents", "scores", "subcorpora"]
print([len(duckdb.sql("from " + view + " where corpus = 's'").fetchall()) for view in views])
"""
    assert subprocess.run([old_python, "-c", script], capture_output=True, text=True).stdout == "[5, 2, 1, 1]\n"


def test_a_field_is_a_sentences_however_late_it_recurs(load, warehouse):
    word = "tea/NOUN/0/root"
    opening = sentence(word, "newdoc", "meta::genre = talk", "speaker = A", "mood = calm", "topic = tea")
    load(opening + sentence(word, "mood = cross") * 10_001 + sentence(word, "speaker = B"))
    [document] = warehouse.sql("select metadata from documents")
    assert document["metadata"] == {"genre": "talk", "topic": "tea"}


def test_a_field_is_the_same_however_its_comment_is_typed(warehouse):
    tea = sentence("tea/NOUN/0/root")
    Path("texts").mkdir()
    keys, signs, ends = ["mood", "tema\u0301tica", "настрой"], [" = ", "=", ": ", " "], ["\n", " \n", "\r\n"]
    for number, (key, sign, end) in enumerate(product(keys, signs, ends)):
        key += str(number)
        text = f"\ufeff# {key}{sign}calm{end}# {key}_all{sign}talk{end}{tea}# {key}{sign}cross{end}{tea}"
        Path(f"texts/{number}.conllu").write_bytes(text.encode())
    warehouse.load("texts", grammar="garcia2019")
    expected = {}
    for number, (key, *_) in enumerate(product(keys, signs, ends)):
        key = unicodedata.normalize("NFC", f"{key}{number}")
        expected |= {key: ("sentence", "calm, cross"), f"{key}_all": ("document", "talk")}
        assert [row["value"] for row in warehouse.metadata(key) if row["value"]] == ["calm", "cross"]
    listed = {row["field"]: (row["level"], row["commonest"]) for row in warehouse.metadata()}
    assert {field: listed.get(field) for field in expected} == expected
    assert {len(row["metadata"]) for row in warehouse.sql("select metadata from documents")} == {1}
