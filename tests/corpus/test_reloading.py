"""Files that move, change, repeat one another or disappear between loads and merges."""

import gzip
import shutil
from pathlib import Path

import pytest
from corpus_text import random_corpus, sentence
from oracle import garcia_occurrences, stored_pairs, tabulate

from colloc_duck import CollocError, Warehouse

A, B, C = (random_corpus(seed, 8, newdoc=1) for seed in range(3))
TEA, RAIN, SNOW = (sentence(f"hot/ADJ/2/amod {noun}/NOUN/0/root", "newdoc") for noun in ("tea", "rain", "snow"))


def write(**files):
    for name, text in files.items():
        (path := Path(name.replace("__", "/") + ".conllu")).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, "utf-8")


def load(*paths, db=None, **options):
    return Warehouse(db).load(list(paths), grammar="garcia2019", **options)


def holds(*texts, corpus="news", db=None):
    return stored_pairs(Warehouse(db), corpus) == tabulate(garcia_occurrences("".join(texts)))


def test_a_project_moves_with_its_warehouse(tmp_path, monkeypatch):
    write(one__news__a=A, one__news__b=B)
    monkeypatch.chdir("one")
    load("news")
    monkeypatch.chdir(shutil.copytree(tmp_path / "one", tmp_path / "two"))
    write(news__a=C)
    load("news")
    assert holds(B, C)


def test_a_warehouse_or_a_folder_moves_alone():
    write(news__a=A, news__b=B)
    load("news")
    Path("far/away").mkdir(parents=True)
    db = Path("warehouse/collocations.duckdb").rename("far/away/w.duckdb")
    write(news__a=C)
    load("news", db=db)
    assert holds(B, C, db=db)
    Path("news").rename("far/news")
    write(far__news__b=A)
    load("far/news", db=db)
    assert holds(A, C, db=db)


def test_a_single_file_that_moved_and_changed_is_known_by_its_sentences():
    write(news=A)
    load("news.conllu")
    Path("news.conllu").unlink()
    Path("data").mkdir()
    Path("data/news.conllu.gz").write_bytes(gzip.compress((A + TEA).encode()))
    load("data/news.conllu.gz")
    assert holds(A, TEA)


def test_a_deleted_file_is_not_replaced_by_an_unrelated_one_of_its_name():
    write(y2020__news=A, y2021__news=B)
    load("y2020/news.conllu")
    shutil.rmtree("y2020")
    with pytest.raises(CollocError, match="already a corpus 'news'"):
        load("y2021/news.conllu")
    assert "still counted: y2020/news.conllu" in load("y2021/news.conllu", corpus="news").notices[0]
    assert holds(A, B)


def test_an_unrelated_file_does_not_join_a_corpus_by_its_name(cli):
    write(en__train=A, pt__train=B, copy__train=A)
    load("en/train.conllu", lang="en")
    assert "pass --corpus" in cli("load", "pt/train.conllu", status=1).stderr
    assert "Skipped" in load("copy/train.conllu").notices[0]
    assert holds(A, corpus="train")
    cli("load", "-", input=A.encode())
    assert "pass --corpus" in cli("load", "-", input=B.encode(), status=1).stderr


def test_more_files_of_a_folder_join_its_corpus():
    write(news__a=A, news__b=B, news__c=C, news__d=TEA)
    load("news/a.conllu", "news/b.conllu")
    load("news/[cd].conllu")
    assert holds(A, B, C, TEA)


@pytest.mark.parametrize("changed", ["x", "y"])
def test_the_twin_of_a_changed_file_stays(changed):
    write(news__x=A, news__y=A)
    load("news")
    assert holds(A)
    write(**{f"news__{changed}": B})
    load(f"news/{changed}.conllu", corpus="news")
    assert holds(A, B)


def test_a_deleted_file_is_mentioned_and_can_be_dropped(cli):
    write(news__a=A, news__old__b=B, news__c=C)
    load("news")
    shutil.rmtree("news/old")
    assert "still counted: news/old/b.conllu. To drop" in cli("load", "news").stderr
    assert holds(A, B, C)
    assert "Dropped news/old/b.conllu" in cli("load", "news", "--prune").stderr
    assert holds(A, C)
    assert "Did you mean 'news/c.conllu'" in cli("drop", "news", "--source", "c.conllu", status=1).stderr
    cli("drop", "news", "--source", "news/c.conllu")
    assert holds(A)


def test_a_repeat_comes_back_when_the_sentence_it_repeated_goes():
    write(news__a=TEA + RAIN, news__b=TEA + SNOW)
    load("news", dedupe=True)
    write(news__a=RAIN)
    load("news")
    assert holds(TEA, RAIN, SNOW)
    assert [row["text"] for row in Warehouse().sql("from sentences where source like '%b%' order by sentence")] == [
        "hot tea",
        "hot snow",
    ]


def test_dedupe_is_a_property_of_the_corpus(cli):
    write(news__a=TEA + RAIN + TEA)
    load("news")
    cli("load", "news", "--dedupe")
    assert holds(TEA, RAIN)
    write(news__a=TEA + RAIN + TEA + RAIN, news__b=RAIN + SNOW)
    load("news")
    assert holds(TEA, RAIN, SNOW)
    cli("load", "news", "--no-dedupe")
    assert holds(TEA * 2, RAIN * 3, SNOW)


def test_a_corrected_part_replaces_what_was_merged_and_an_old_one_does_not():
    write(news__a=TEA, news__b=B)
    load("news", db="part.duckdb")
    shutil.copy("part.duckdb", "old.duckdb")
    Warehouse().merge("part.duckdb")
    write(news__a=RAIN)
    load("news", db="part.duckdb")
    Path("elsewhere").mkdir()
    assert "Replaced news/a.conllu" in Warehouse().merge(Path("part.duckdb").rename("elsewhere/part.duckdb"))[0]
    assert holds(RAIN, B)
    assert "has a later version" in Warehouse().merge("old.duckdb")[0]
    assert holds(RAIN, B)


def test_a_rebuilt_part_is_known_by_its_sentences_and_strangers_in_one_place_both_count():
    for text in (A, A + TEA, B):
        write(news__a=text)
        Path("part.duckdb").unlink(missing_ok=True)
        load("news", db="part.duckdb")
        notices = Warehouse().merge("part.duckdb")
    assert "both count" in notices[0] and holds(A, TEA, B)


def test_phrasal_verbs_of_a_corpus_without_tokens_do_not_spill_into_the_next_load():
    write(a=sentence("give/VERB/0/root up/ADP/1/compound:prt hope/NOUN/1/obj"))
    write(b=sentence("lose/VERB/0/root all/DET/3/det hope/NOUN/1/obj"))
    for name in "ab":
        Warehouse().load(f"{name}.conllu", "c", counts_only=True)
    assert {row["collocate"] for row in Warehouse().export(min_freq=1)} == {"give up", "lose"}


def test_a_raw_text_is_named_after_its_file_without_the_extensions():
    pytest.importorskip("farahidi")
    Path("news").mkdir()
    names = {"2020.01.15 a.txt": "2020.01.15 a", "2020.06.30 b.TXT.gz": "2020.06.30 b", "v1.2.txt": "v1.2"}
    for number, name in enumerate(names, 1):
        text = ("قرار مهم. " * number).encode()
        Path("news", name).write_bytes(gzip.compress(text) if name.endswith("gz") else text)
    labels = "select distinct doc_id, sent_id like replace(doc_id, ' ', '_') || '.%' as fits from documents "
    labels += "join sentences using (document) order by 1"
    Warehouse().load("news", lang="ar")
    assert Warehouse().sql(labels).rows() == [{"doc_id": label, "fits": True} for label in names.values()]
    Path("news/v1.2.txt").rename("news/v 3.txt")
    Warehouse().load("news", lang="ar")
    assert Warehouse().sql(labels).rows()[-1] == {"doc_id": "v 3", "fits": True}


def test_a_colleague_s_file_is_not_taken_for_ours_of_the_same_name(monkeypatch, tmp_path):
    write(news__a=A, theirs__news__a=B, theirs__news__b=C)
    load("news")
    monkeypatch.chdir("theirs")
    load("news")
    monkeypatch.chdir(tmp_path)
    Warehouse().merge(shutil.copy("theirs/warehouse/collocations.duckdb", "warehouse/theirs.duckdb"))
    assert load("news", prune=True).notices == ["Skipped news/a.conllu: already in the corpus."]
    assert holds(A, B, C)
    write(news__b=C + TEA)
    load("news")
    assert holds(A, B, C, TEA)


def test_a_colleague_s_correction_does_not_count_beside_our_file(monkeypatch, tmp_path):
    write(news__a=A, theirs__news__a=A + TEA)
    load("news")
    monkeypatch.chdir("theirs")
    load("news")
    monkeypatch.chdir(tmp_path)
    Warehouse().merge("theirs/warehouse/collocations.duckdb")
    assert holds(A, TEA)
    load("news")
    assert holds(A)


def test_a_subcorpus_follows_files_that_swap_names_and_says_when_it_is_emptied():
    write(news__a=TEA, news__b=RAIN)
    load("news")
    Warehouse().subcorpus("first", where="source=news/a.conllu")
    write(news__a=RAIN, news__b=TEA)
    load("news")
    assert holds(RAIN, corpus="first")
    Path("news/a.conllu").unlink()
    assert "first is now empty" in load("news", prune=True).notices[-1]


def test_a_file_that_was_rewritten_after_the_warehouse_moved_can_be_pruned():
    write(news=A)
    load("news.conllu")
    Path("far/away").mkdir(parents=True)
    db = Path("warehouse/collocations.duckdb").rename("far/away/w.duckdb")
    write(news=B)
    with pytest.raises(CollocError, match="from .*far.news.conllu. To load news.conllu"):
        load("news.conllu", db=db)
    load("news.conllu", db=db, corpus="news")
    load("news.conllu", db=db, prune=True)
    assert holds(B, db=db)


@pytest.mark.parametrize(("first", "second"), [("a", "deep__a"), ("deep__a", "a")])
def test_twins_of_one_name_stay_apart_when_their_folder_moves(first, second):
    write(news__a=A, news__deep__a=A, news__z=B)
    load("news")
    Path("news").rename("moved")
    write(**{f"moved__{first}": TEA})
    load("moved", corpus="news")
    assert holds(A, B, TEA) and not len(Warehouse().sql("from source_copies"))
    write(**{f"moved__{second}": RAIN})
    load("moved", corpus="news")
    assert holds(RAIN, B, TEA)
