"""A stored model scores a pair the same wherever it is asked, and keeps up with the corpus."""

import json
import subprocess
import sys
from itertools import product

import duckdb
import numpy as np
import pytest
import ranking_world as world
from corpus_text import random_corpus, sentence
from scipy.special import expit

from colloc_duck import Warehouse
from colloc_duck.errors import CollocError
from colloc_duck.evaluation.reference import gold_candidates
from colloc_duck.ranking.kinds import find_kind

MODELS = {"m": "learned", "plain": "learned:none", "svm": "svm_emb"}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """Three models, shared by all tests: only read it."""
    warehouse = world.build(Warehouse(tmp_path_factory.mktemp("world") / "w.duckdb", threads=1))
    for name, kind in MODELS.items():
        warehouse.train(name, kind=kind)
    return warehouse


def by_pair(rows, column="score"):
    return {(row["relation"], row["base"], row["collocate"]): row[column] for row in rows}


def viewed(warehouse, model, corpus="c"):
    query = "from model_scores where model = $model and corpus = $corpus"
    return by_pair(warehouse.sql(query, {"model": model, "corpus": corpus}))


@pytest.mark.parametrize("name", MODELS)
def test_stored_numbers_give_the_scores_of_training(built, name):
    with built.reading() as session:
        (gold,) = gold_candidates(session)
        _, learner = find_kind(session, MODELS[name]).prepare(session, [gold], ["obj"])
    every = np.ones(len(gold.rows), bool)
    trained = by_pair(world.changed(gold.rows, score=learner.fit(every, 0).scores(every)).to_pylist())
    assert by_pair(built.rank(name, relation="obj")) == pytest.approx(trained, abs=1e-4)
    assert by_pair(built.rank(name, candidates=world.gold())) == pytest.approx(trained, abs=1e-4)


def test_the_name_works_as_a_measure_and_log_dice_stays_the_default(built):
    expected = viewed(built, "m")
    assert len(expected) == len(world.PAIRS) + len(world.NOUNS)
    exported = built.export(measure=["M", "plain", "mi"], min_freq=1).rows()
    assert by_pair(exported, "m") == pytest.approx(expected)
    assert by_pair(exported, "plain") == pytest.approx(viewed(built, "plain"))
    assert [row["m"] for row in exported] == sorted((row["m"] for row in exported), reverse=True)
    assert by_pair(built.export(measure="m", min_freq=1, marginals="corpus"), "m") == pytest.approx(expected)
    assert built.export().columns[-1] == "log_dice"
    with pytest.raises(CollocError, match=r"Use Warehouse.rank\(model='svm'\)"):
        built.export(measure="svm")


@pytest.mark.parametrize("name", ["m", "svm"])
def test_rank_keeps_the_best_of_each_relation_and_says_what_it_lacks(built, name):
    every, best = built.rank(name, min_freq=2), built.rank(name, min_freq=2, top=3)
    assert min(row["frequency"] for row in every) == 2
    for relation in ("obj", "amod"):
        assert [row for row in best if row["relation"] == relation] == [
            pytest.approx(row) for row in every if row["relation"] == relation
        ][:3]
    assert "no labels for amod" in best.notices[0]
    assert "2 of " in best.notices[1]


@pytest.mark.parametrize("pair", [("obj", *world.PAIRS[20]), ("obj", *world.PAIRS[0]), ("amod", world.NOUNS[3], "new")])
def test_an_explanation_adds_up_to_the_score(built, pair):
    terms = built.explain(pair[1].upper(), pair[2], "m").rows()
    assert expit(sum(term["log_odds"] for term in terms)) == pytest.approx(viewed(built, "m")[pair], abs=1e-6)
    assert terms[0]["score"] == pytest.approx(viewed(built, "m")[pair], abs=1e-6)


def test_the_view_follows_later_loads_and_new_lemmas(copy, load, tmp_path):
    before, more = viewed(copy, "plain"), world.text([("novation", world.LIGHT[0]), ("novet", world.LIGHT[0])])
    load(more, "more.conllu")
    after = viewed(copy, "plain")
    assert after["obj", "novation", world.LIGHT[0]] > 2 * after["obj", "novet", world.LIGHT[0]]
    assert any(abs(after[pair] - score) > 1e-4 for pair, score in before.items())

    copy.save_model("plain", "plain.parquet")
    (tmp_path / "all.conllu").write_text(more + world.corpus())
    other = Warehouse(tmp_path / "other.duckdb")
    other.add_model("plain.parquet", "theirs")
    other.load(tmp_path / "all.conllu", "c", grammar="garcia2019", lang="xx")
    assert viewed(other, "theirs") == pytest.approx(after)


def test_other_grammars_leave_known_relations_alone_and_a_drop_keeps_the_model(copy):
    before = viewed(copy, "m")
    copy.count(["garcia2019", "window"])
    after = viewed(copy, "m")
    assert len(after) > len(before)
    assert {pair: after[pair] for pair in before if pair[0] == "obj"} == pytest.approx(
        {pair: score for pair, score in before.items() if pair[0] == "obj"}
    )
    copy.drop("c")
    assert viewed(copy, "m") == {}
    assert [row["model"] for row in copy.models()] == list(MODELS)


def test_awkward_words_and_names_get_scores(load, warehouse):
    load(random_corpus(0, 300))
    pairs = warehouse.sql("select distinct relation, base, collocate from pairs order by all").arrow()
    warehouse.add_gold("g", world.changed(pairs, label=np.arange(len(pairs)) % 3 == 0))
    name = 'it\'s "$1" {{ x }}'
    warehouse.train(name)
    ranked = warehouse.export(measure=name, min_freq=1).rows()
    assert len(ranked) == len(warehouse.export(min_freq=1))
    assert all(0 < row[name] < 1 for row in ranked)


def test_a_model_without_its_vectors_says_so_and_recovers(built, tmp_path):
    built.save_model("m", "m.parquet")
    other = Warehouse(tmp_path / "other.duckdb")
    other.load(built.path.parent / "c.conllu", "c", grammar="garcia2019", lang="xx")
    assert "needs the vectors of" in other.add_model("m.parquet").notices[0]
    assert "needs the vectors of" in " ".join(other.rank().notices)
    assert viewed(other, "m") != pytest.approx(viewed(built, "m"), abs=1e-3)
    other.embed(file=built.path.parent / "v.vec", name="renamed")
    assert viewed(other, "m") == pytest.approx(viewed(built, "m"), abs=1e-6)


def test_vectors_stay_while_a_model_needs_them(copy, tmp_path):
    (tmp_path / "v.vec").write_text(world.vec_text({world.NOUNS[0]: [1, 2]}))
    for attempt in (lambda: copy.drop_embedding("v"), lambda: copy.embed(file=tmp_path / "v.vec")):
        with pytest.raises(CollocError, match="The model 'm' depends on the vectors 'v'"):
            attempt()
    copy.drop_model("m")
    copy.drop_model("svm")
    copy.drop_embedding("v")
    assert copy.sql("select distinct model from model_scores union all select embedding from vectors").rows() == [
        {"model": "plain"}
    ]


def test_only_a_model_file_is_taken_for_one(built, warehouse, tmp_path):
    built.save_model("plain", "good.parquet")
    content = (tmp_path / "good.parquet").read_bytes()
    built.export().save("pairs.parquet")
    for damaged in (b"", b"\x80\x04pickle", content[:-100], content[:200] + bytes(500) + content[700:], None):
        (tmp_path / "bad").write_bytes((tmp_path / "pairs.parquet").read_bytes() if damaged is None else damaged)
        with pytest.raises(CollocError, match="not a colloc-duck model"):
            warehouse.add_model("bad")
    assert not warehouse.path.exists()


def test_a_list_keeps_its_spelling_and_unseen_pairs_get_scores(built, cli, tmp_path):
    noun, verb = world.PAIRS[20]
    (tmp_path / "list.csv").write_text(f"Relation;Base;Collocate;Score\nobj;NA;null;1,5\nobj;{noun.title()};{verb};2\n")
    output = cli("rank", "--model", "m", "--candidates", "list.csv", "--format", "json", "--db", built.path).stdout
    rows = {row["base"]: row for row in json.loads(output)}
    assert rows[noun.title()]["score"] == pytest.approx(viewed(built, "m")["obj", noun, verb], abs=1e-6)
    assert rows["NA"]["listed_Score"] == 1.5
    assert 0 < rows["NA"]["score"] < 0.5


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["train", "logDice"], "is the name of a measure"),
        (["train", "learned"], "is the name of a measure"),
        (["train", "x", "--kind", "svm_emb", "--vectors", "none"], "learns from word vectors"),
        (["train", "x", "--kind", "forest"], "no kind of ranker 'forest'"),
        (["rank"], "Name one with --model"),
        (["rank", "--model", "plian"], "Did you mean 'plain'"),
        (["explain", "a", "b", "--model", "m"], "has no pair"),
        (["explain", "a", "b", "--model", "svm"], "no sum of parts"),
        (["model", "add", "absent"], "no such file"),
    ],
)
def test_mistakes_get_a_message(built, cli, arguments, message):
    assert message in cli(*arguments, "--db", built.path, status=1).stderr


def test_a_load_that_weighs_words_imports_nothing_heavy(copy, tmp_path):
    (tmp_path / "more.conllu").write_text(world.text([(world.NOUNS[1], "novo")]))
    script = "import sys, colloc_duck; colloc_duck.Warehouse().load('more.conllu', 'c'); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert {"pandas", "sklearn", "scipy.sparse", "scipy.special", "scipy.optimize"}.isdisjoint(modules)
    assert ("obj", world.NOUNS[1], "novo") in viewed(copy, "m")


def test_a_write_that_touches_no_corpus_reads_no_pairs_and_imports_nothing_heavy(copy):
    script = """if True:
        import sys, colloc_duck
        colloc_duck.Warehouse(show_sql=True).drop_gold("g")
        print(*{name.partition(".")[0] for name in sys.modules})
    """
    done = subprocess.run([sys.executable, "-c", script], text=True, capture_output=True, check=True)
    assert {"pandas", "sklearn", "scipy"}.isdisjoint(done.stdout.split())
    assert "coded.golds" in done.stderr and ".pairs" not in done.stderr and "word_weights" not in done.stderr


def test_an_append_weighs_only_its_own_words(copy, load):
    with duckdb.connect(copy.path) as client:
        client.execute("update coded.word_weights set weight = 99")
    noun, verb = world.PAIRS[20]
    load(sentence(f"{verb}/VERB/0/root {noun}/NOUN/1/obj"), "more.conllu")
    weighed = copy.sql("select distinct model, lemma from coded.word_weights where weight != 99")
    assert {tuple(row.values()) for row in weighed} == set(product(["m", "plain"], [noun, verb]))


def test_after_any_writes_the_scores_are_those_of_a_fresh_load_to_the_last_bit(built, copy, load, tmp_path):
    a, b, c, d = world.NOUNS[:4]
    one, two = world.LIGHT[:2]
    load(world.text([(a, one), (a, one), (a, two), (b, one), (b, two), (b, two), ("gone", one)]), "1.conllu")
    copy.subcorpus("part", where="file=1.conllu")
    load(world.text([(c, "novo"), ("novation", two)]), "2.conllu")
    # A word goes. The pairs of a and b trade frequencies, which leaves those words' marginals as they were.
    load(world.text([(a, one), (a, two), (a, two), (b, one), (b, one), (b, two), (d, one)]), "1.conllu")

    fresh = Warehouse(tmp_path / "fresh.duckdb", threads=2)
    files = [tmp_path / "2.conllu", built.path.parent / "c.conllu", tmp_path / "1.conllu"]
    fresh.load(files, "c", grammar="garcia2019", lang="xx")
    fresh.subcorpus("part", where="file=1.conllu")
    fresh.embed(file=built.path.parent / "v.vec")
    built.save_model("m", "m.parquet")
    fresh.add_model("m.parquet")
    for corpus in ("c", "part"):
        assert viewed(copy, "m", corpus) == viewed(fresh, "m", corpus) != {}
    assert not copy.sql("from coded.word_weights where lemma = 'gone'").rows()


def test_duckdb_1_1_3_gives_the_same_scores_through_attach(built, old_python):
    script = """if True:
        import duckdb, json, sys
        duckdb.sql(f"attach '{sys.argv[1]}' as theirs (read_only); use theirs")
        rows = duckdb.sql("select relation, base, collocate, score from model_scores where model = 'm'").fetchall()
        print(json.dumps(rows))
    """
    rows = json.loads(subprocess.check_output([old_python, "-c", script, built.path]))
    assert {tuple(row[:3]): row[3] for row in rows} == pytest.approx(viewed(built, "m"), abs=1e-6)
