"""A round from its sheets to its gold."""

import csv
import gzip
import itertools
import re
import shutil
from collections import Counter
from importlib.resources import files
from pathlib import Path

import conllu
import openpyxl
import polars as pl
import pytest
from annotators import fill, key, libreoffice, read_sheet, sheets_in, verdicts, write_csv
from corpus_text import sentence

from colloc_duck.dashboard.app import create_app
from colloc_duck.errors import CollocError

YES, NO, DOUBT = "collocation", "non-collocation", "doubt"
DEMO = files("colloc_duck.demo")


def objects(pairs):
    return "".join(sentence(f"{verb}/VERB/0/root {noun}/NOUN/1/obj") for verb, noun in pairs)


def chosen(warehouse, name="r", **options):
    warehouse.annotate_export(name, "ana", name, sheets="csv", examples=0, **options)
    return [key(row) for path in sheets_in(f"{name}/ana") for row in read_sheet(path)]


def judge(warehouse, name, labels, annotator="ana"):
    """Import labels by base, through a bare sheet."""
    rows = [{"base": base, "collocate": "make", "label": label} for base, label in labels.items()]
    return warehouse.annotate_import(name, write_csv("bare.csv", rows), annotator=annotator)


def test_whole_round_ends_in_the_expected_gold(demo, cli):
    truth = {key(row): row["label"] == "1" for row in csv.DictReader((DEMO / "gold.csv").open(encoding="utf-8"))}
    truth = {pair: label for pair, label in truth.items() if pair[0] in ("obj", "amod")}
    place = {pair: number for number, pair in enumerate(sorted(truth))}

    def right(row):
        return {True: YES, False: NO}.get(truth.get(key(row)))

    def erring(mistaken, doubtful):
        def answer(row):
            turn = place.get(key(row), 0) % 10
            return {YES: NO, NO: YES}[right(row)] if turn in mistaken else DOUBT if turn in doubtful else right(row)

        return answer

    people = ["--annotator", "ana", "--annotator", "ben", "--annotator", "cat"]
    cli("annotate", "export", "r1", *people, "--relation", "obj", "--relation", "amod", "-o", "out")
    fill("out/ana", erring([1], [4]))
    fill("out/ben", erring([2, 5], [4]))
    fill("out/cat", erring([3], [5]))
    shutil.copytree("out/ana", "back/ana")
    for path in sheets_in("out/ben"):
        rows = sorted(read_sheet(path), key=key)
        rows = [{"My notes": "x"} | row | {"label": (row["label"] or "").upper()} for row in rows]
        write_csv(f"back/{path.stem}.CSV", rows, delimiter=";")
    if shutil.which("soffice"):
        assert len(libreoffice(sheets_in("out/cat"), "xlsx", "back/cat")) == 2
    else:
        shutil.copytree("out/cat", "back/cat")
    cli("annotate", "import", "r1", "back")

    agreement = list(csv.DictReader(cli("annotate", "agreement", "r1").stdout.splitlines()))
    assert [row["relation"] for row in agreement] == ["amod", "obj", "all"]
    assert all(0 < float(row["multi_kappa"]) < 1 for row in agreement)
    cli("annotate", "review", "r1", "-o", "out")
    disputed = {key(row): row["votes"] for path in sheets_in("out/review") for row in read_sheet(path)}
    assert set(disputed) == {pair for pair in truth if place[pair] % 10 in (4, 5)}
    assert all(re.fullmatch("ana: .*\nben: .*\ncat: .*", votes) for votes in disputed.values())
    fill("out/review", right)
    cli("annotate", "import", "r1", "out/review")
    cli("annotate", "gold", "r1", "-o", "list.csv")
    assert {key(row): row["label"] == "1" for row in read_sheet(Path("list.csv"))} == truth

    cli("gold", "add", "listed", "list.csv")
    for gold in ("r1", "listed"):
        rows = csv.DictReader(cli("evaluate", "--gold", gold, "--measure", "log_dice").stdout.splitlines())
        positives = {row["relation"]: int(row["positives"]) for row in rows if row["ranking"] == "log_dice"}
        assert positives == Counter(pair[0] for pair, label in truth.items() if label)
    cli("train", "ranker", "--gold", "r1")
    picked = chosen(demo, "r2", model="ranker", sample=20)
    assert len(set(picked)) == 20 and not set(picked) & set(truth)


def test_folder_works_when_zipped_and_shows_no_scores(demo, tmp_path):
    demo.annotate_export("r", ["ana", "ben"], "out", relation="obj")
    shutil.unpack_archive(shutil.make_archive("sent", "zip", "out/ana"), "elsewhere")
    (path,) = sheets_in("elsewhere")
    sheet = openpyxl.load_workbook(path).active
    rows, header = read_sheet(path), [cell.value for cell in sheet[1]]
    assert header[:6] == ["base", "collocate", "wording", "label", "lexical_function", "comment"]
    assert not any(isinstance(value, int | float) for row in rows for value in row.values())
    (menu,) = sheet.data_validations.dataValidation
    assert (menu.formula1, str(menu.sqref)) == ('"collocation,non-collocation,doubt"', f"D2:D{len(rows) + 1}")
    for number, row in enumerate(rows, 2):
        link = sheet.cell(number, header.index("examples") + 1).hyperlink.target.replace("\\", "/")
        page = Path("elsewhere", link).read_text("utf-8")
        assert f"<title>{row['base']} + {row['collocate']}</title>" in page and page.count("<mark>") >= 1
        assert str(tmp_path) not in page and "http" not in page
    theirs = [key(row) for row in read_sheet(sheets_in("out/ben")[0])]
    ours = [key(row) for row in rows]
    assert sorted(ours) == sorted(theirs) and ours not in (theirs, sorted(ours))


def test_pages_escape_the_corpus(load, warehouse):
    load(objects([("<script>", "a&b")]))
    warehouse.annotate_export("<b>", "ana", "out", sheets="csv")
    pages = [path.read_text("utf-8") for path in Path("out").rglob("*.html")]
    assert len(pages) == 2 and all("&lt;script&gt;" in page and "<script>" not in page for page in pages)


def test_markup_is_a_word_in_a_workbook(load, warehouse):
    load("1\tmake\tmake\tVERB\t_\t_\t0\troot\t_\t_\n2\t<r>&</r>\t<r>&</r>\tNOUN\t_\t_\t1\tobj\t_\t_\n")
    warehouse.annotate_export("r", "ana", "out")
    assert read_sheet(sheets_in("out/ana")[0])[0]["base"].strip() == "<r>&</r>"


def test_choices_of_candidates(demo):
    pairs = {key(row): row["frequency"] for row in demo.sql("from pairs where relation = 'obj'")}
    assert sorted(chosen(demo, "all", relation="obj")) == sorted(pairs)
    assert set(chosen(demo, "often", relation="obj", min_freq=3)) == {pair for pair in pairs if pairs[pair] >= 3}
    samples = [set(chosen(demo, f"s{n}", relation="obj", sample=15, seed=seed)) for n, seed in enumerate([1, 1, 2])]
    assert samples[0] == samples[1] != samples[2] and len(samples[0]) == 15 and samples[0] < set(pairs)
    Path("words.txt").write_text("\ufeffDecision\r\n\r\ntake \r\nzzz", "utf-8")
    result = demo.annotate_export("words", "ana", "words", relation="obj", words="words.txt")
    assert {key(row) for row in read_sheet(Path(result.rows()[0]["sheet"]))} == {
        pair for pair in pairs if {"decision", "take"} & set(pair[1:])
    }
    assert "1 headword: zzz" in " ".join(result.notices)
    best = {key(row) for name in ("mi", "t_score") for row in demo.export(measure=name, top=7, min_freq=1)}
    assert sorted(chosen(demo, "pool", pool=7, measure=["mi", "t_score"])) == sorted(best)


def test_one_sheet_for_each_language_and_relation(load, warehouse):
    load(objects([("a", "b")]), "en.conllu", "en", lang="en")
    load(objects([("a", "b")]) + sentence("c/NOUN/0/root d/ADJ/1/amod"), "pt.conllu", "pt", lang="pt")
    warehouse.annotate_export("r", "Zoë", "out", corpus=["en", "pt"])
    assert [path.name for path in sheets_in("out/Zoë")] == [
        "r-en-obj-Zoë.xlsx",
        "r-pt-amod-Zoë.xlsx",
        "r-pt-obj-Zoë.xlsx",
    ]
    fill("out/Zoë", lambda row: YES if row["language"] == "pt" else NO)
    warehouse.annotate_import("r", "out")
    assert [(row["language"], row["label"]) for row in warehouse.annotate_gold("r")] == [
        ("en", 0),
        ("pt", 1),
        ("pt", 1),
    ]
    with pytest.raises(CollocError, match="--lang"):
        warehouse.annotate_mark("r", "pt.conllu", "marked.conllu")
    assert "2 new marks" in warehouse.annotate_mark("r", "pt.conllu", "marked.conllu", lang="pt")[0]


def test_export_never_overwrites_a_sheet(load, warehouse):
    load(objects([("make", "a"), ("make", "b")]))
    warehouse.annotate_export("r", "ana", "out")
    fill("out/ana", lambda row: YES)
    (sheet,) = sheets_in("out/ana")
    filled = sheet.read_bytes()
    again = warehouse.annotate_export("r", ["ANA", "ben"], "out")
    assert [row["annotator"] for row in again] == ["ben"] and "untouched" in " ".join(again.notices)
    warehouse.annotate_import("r", "out")
    warehouse.annotate_export("r", "ana", "fresh")
    assert [row["label"] for row in read_sheet(sheets_in("fresh/ana")[0])] == [YES, YES]
    with pytest.raises(CollocError, match="another --sample"):
        warehouse.annotate_export("r", "ana", "out", sample=1)
    with pytest.raises(CollocError, match="2 judgements"):
        warehouse.annotate_drop("r")
    warehouse.annotate_drop("r", force=True)
    with pytest.raises(CollocError, match="may have filled it in"):
        warehouse.annotate_export("r", "ana", "out")
    assert sheet.read_bytes() == filled and not warehouse.annotate_status() and not verdicts(warehouse)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"annotator": "../x"}, "cannot name an annotator's folder"),
        ({"annotator": "Review"}, "kept for final decisions"),
        ({"labels": "good,bad"}, "not a label and its meaning"),
        ({"labels": "a=accepted,A=rejected"}, "twice"),
        ({"labels": "a=accepted,b=doubt"}, "one that is rejected"),
        ({"measure": "mi"}, "--pool"),
        ({"pool": 5, "sample": 5}, "whole n-best lists"),
        ({"min_freq": 999}, "no such candidates"),
        ({"sheets": "ods"}, "no kind of sheet"),
        ({"folder": "warehouse/collocations.duckdb"}, "is a file"),
    ],
)
def test_bad_options_leave_no_round(demo, options, message):
    with pytest.raises(CollocError, match=message):
        demo.annotate_export("r", **{"annotator": "ana", "folder": "out"} | options)
    assert not demo.annotate_status() and not Path("out").exists()


def test_garcias_rule_for_every_combination_of_votes(load, warehouse):
    combinations = {f"w{n}": votes for n, votes in enumerate(itertools.product([YES, NO, DOUBT, ""], repeat=4))}
    load(objects(("make", word) for word in combinations))
    chosen(warehouse)
    rows = [
        {"base": word, "collocate": "make", "label": label, "annotator": f"p{person}"}
        for word, votes in combinations.items()
        for person, label in enumerate(votes)
    ]
    warehouse.annotate_import("r", write_csv("votes.csv", rows))
    expected = {}
    for word, votes in combinations.items():
        if votes := [vote for vote in votes if vote]:
            label, count = Counter(votes).most_common(1)[0]
            settled = count > len(votes) / 2 and votes.count(DOUBT) <= 1
            expected["obj", word, "make"] = {YES: "accepted", NO: "rejected"}.get(settled and label, "doubt")
    assert verdicts(warehouse) == expected
    twice = {row["base"] for row in warehouse.annotate_gold("r", min_votes=2, store=False)}
    assert twice == {w for (_, w, _), v in expected.items() if v != "doubt" and combinations[w].count("") < 3}


@pytest.mark.parametrize(
    ("labels", "given"),
    [
        ("arabic", ["t", "N", "nt", "ERR"]),
        ("Sí=accepted, -=rejected, ?=doubt, not at all=rejected", ["SÍ", "-", "?", "Not-at-all"]),
    ],
)
def test_label_sets(load, warehouse, labels, given):
    load(objects(("make", word) for word in "abcd"))
    chosen(warehouse, labels=labels)
    judge(warehouse, "r", dict(zip("abcd", given, strict=True)))
    assert [verdict for _, verdict in sorted(verdicts(warehouse).items())] == [
        "accepted",
        "rejected",
        "doubt",
        "rejected",
    ]


def test_final_decisions_come_first_and_then_the_latest_round(load, warehouse):
    load(objects(("make", word) for word in "abcd"))
    chosen(warehouse, "one")
    judge(warehouse, "one", {"a": YES, "b": YES, "c": NO})
    judge(warehouse, "one", {"c": YES}, "review")
    assert chosen(warehouse, "rest", skip_judged=True) == [("obj", "d", "make")]
    chosen(warehouse, "two")
    judge(warehouse, "two", {"b": NO, "c": NO})
    assert {pair[1]: verdict for pair, verdict in verdicts(warehouse).items()} == {
        "a": "accepted",
        "b": "rejected",
        "c": "accepted",
    }
    assert [row["label"] for row in warehouse.annotate_gold(["one", "two"])] == [1, 0, 1]


def test_judgements_survive_load_count_and_drop(load, warehouse):
    text = objects([("make", "a"), ("make", "b")])
    load(text)
    chosen(warehouse)
    judge(warehouse, "r", {"a": YES, "b": NO})
    expected = {("obj", "a", "make"): "accepted", ("obj", "b", "make"): "rejected"}
    for step in (
        lambda: load(objects([("take", "z")]), "more.conllu"),
        lambda: warehouse.count("garcia2019"),
        lambda: warehouse.drop("c"),
    ):
        step()
        assert verdicts(warehouse) == expected
    judge(warehouse, "r", {"a": DOUBT}, "ben")
    assert "corpus c is gone" in warehouse.annotate_review("r", "out").notices[0]
    load(text, lang="en")
    assert {row["language"] for row in warehouse.sql("from verdicts")} == {"en"}


def test_verdicts_reach_the_dictionary(load, warehouse):
    load(objects(("make", word) for word in ["bed", "cake", "fuss"] * 5))
    chosen(warehouse)
    judge(warehouse, "r", {"bed": YES, "cake": NO})
    for rows in (warehouse.export, lambda **options: warehouse.sketch("make", **options)):
        assert sorted(str(row["verdict"]) for row in rows()) == ["None", "accepted", "rejected"]
        assert {row["verdict"] for row in rows(hide_rejected=True)} == {"accepted", None}
        assert [row["verdict"] for row in rows(accepted_only=True)] == ["accepted"]
    client = create_app(warehouse).test_client()
    for page in ("/list?corpus=c", "/sketch?word=make"):
        for judged, words in {"": "bed cake fuss", "not-rejected": "bed fuss", "accepted": "bed"}.items():
            text = client.get(f"{page}&judged={judged}").text
            assert set(re.findall(r"\b(bed|cake|fuss)\b", text)) == set(words.split()) and ">accepted<" in text


def test_a_model_draws_by_its_uncertainty(demo):
    scores = pl.DataFrame({"name": range(20_000), "score": [0.5, 0.1, 0.9, 0.0] * 5000})
    query = '{% from "annotation/macros.sql" import informative %}'
    query += 'select score from given order by {{ informative("score", "name") }} limit 500'
    with demo.reading() as session:
        drawn = Counter(score for (score,) in session.rows(query, given=scores, seed=0))
    weights = {p: (p * (1 - p)) ** 2 for p in (0.5, 0.1, 0.9)}
    assert drawn == pytest.approx({p: 500 * weight / sum(weights.values()) for p, weight in weights.items()}, abs=25)


SOURCE = (
    "\ufeff# text = Cafe\u0301\r\n"
    "1-2\tmk\t_\t_\t_\t_\t_\t_\t_\t_\r\n"
    "1\tmake\tmake\tVERB\t_\t_\t0\troot\t_\t{}\r\n"
    "2\tbig\tbig\tADJ\t_\t_\t3\tamod\t_\t{}\r\n"
    "2.1\tgap\tgap\tNOUN\t_\t_\t_\t_\t_\t_\r\n"
    "3\tcafe\u0301\tcafe\u0301\tNOUN\t_\t_\t1\tobj\t_\t{} \r\n"
    "\r\n\r\n"
    "1\ttake\ttake\tVERB\t_\t_\t0\troot\t_\t{}\r\n"
    "2\tit\tit\tNOUN\t_\t_\t1\tobj\t_\t{}"
)


@pytest.mark.parametrize("name", ["marked.conllu", "marked.conllu.gz"])
def test_marks_change_no_other_byte(load, warehouse, name):
    load(SOURCE.format("_", "_", "SpaceAfter=No", "A=b|1", "1:obj__Oper1"), grammar="garcia2019")
    warehouse.annotate_export("r", "ana", "out")
    answers = {"make": {"label": YES, "lexical_function": "Oper1; Real 1"}, "big": YES, "take": NO}
    fill("out/ana", lambda row: answers[row["collocate"]])
    warehouse.annotate_import("r", "out")
    warehouse.drop("c")
    warehouse.annotate_mark("r", "c.conllu", name)
    content = (gzip.decompress if name.endswith(".gz") else bytes)(Path(name).read_bytes())
    assert content == SOURCE.format("1", "2", "SpaceAfter=No|1:obj__Oper1_Real_1;2:amod__", "A=b", "_").encode()
    warehouse.annotate_mark("r", name, "again.conllu")
    assert Path("again.conllu").read_bytes() == content
    with pytest.raises(CollocError, match="is an input"):
        warehouse.annotate_mark("r", "c.conllu", "c.conllu")


@pytest.mark.parametrize("language", ["en", "pt", "spa"])
def test_garcias_gold_written_back_gives_the_same_labels(data, load, warehouse, language):
    path = data / f"gold/garcia/collocations_{language}_gold.conllu.gz"
    original = gzip.decompress(path.read_bytes()).decode()
    bare = re.sub(r"(?m)(?<=\t)[0-9]+(:[^\t\n]*|;[^\t\n]*)?$", "_", original)

    def gold(name, source):
        warehouse.add_gold(name, source)
        rows = warehouse.sql("from gold_candidates where gold = $name", {"name": name})
        return {key(row): (row["label"], row["lexical_function"]) for row in rows}

    load(bare, grammar="garcia2019")
    theirs = gold("theirs", path)
    warehouse.annotate_export("r", "gold", "out", sheets="csv", examples=0)
    fill("out/gold", lambda row: {"label": YES if theirs[key(row)][0] else NO, "lexical_function": theirs[key(row)][1]})
    warehouse.annotate_import("r", "out")
    warehouse.annotate_mark("r", "c.conllu", "marked.conllu")
    assert gold("ours", "marked.conllu") == theirs and sum(label for label, _ in theirs.values()) > 250
    marked = Path("marked.conllu").read_bytes().decode()
    assert (
        re.sub(r"(?m)\|[0-9]+([:;][^\t\n]*)?$", "", re.sub(r"(?m)(?<=\t)[0-9]+([:;][^\t\n]*)?$", "_", marked)) == bare
    )
    assert len(conllu.parse(marked)) == len(conllu.parse(original))
