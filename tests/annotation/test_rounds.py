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
import pyarrow as pa
import pytest
from annotators import fill, key, read_sheet, sheets_in, verdicts, write_csv
from corpus_text import sentence

from colloc_duck import Warehouse
from colloc_duck.dashboard.app import create_app
from colloc_duck.errors import CollocError

YES, NO, DOUBT = "collocation", "non-collocation", "doubt"
WORDS = ["bed", "cake", "fuss", "tea"]
DEMO = files("colloc_duck.demo")


def objects(pairs):
    return "".join(sentence(f"{verb}/VERB/0/root {noun}/NOUN/1/obj") for verb, noun in pairs)


def chosen(warehouse, name="r", **options):
    warehouse.annotate_export(name, "ana", name, sheets="csv", examples=0, **options)
    return [key(row) for path in sheets_in(f"{name}/ana") for row in read_sheet(path)]


def without(rows, *columns):
    return [{column: cell for column, cell in row.items() if column not in columns} for row in rows]


def judge(warehouse, name, labels, annotator="ana"):
    """Import labels by base, through a bare sheet."""
    rows = [{"base": base, "collocate": "make", "label": label} for base, label in labels.items()]
    return warehouse.annotate_import(name, write_csv("bare.csv", rows), annotator=annotator)


@pytest.fixture(scope="module")
def small_file(tmp_path_factory):
    folder = tmp_path_factory.mktemp("small")
    (folder / "c.conllu").write_text(objects(("make", word) for word in WORDS * 5), "utf-8")
    Warehouse(folder / "warehouse/collocations.duckdb").load(folder / "c.conllu", "c")
    return folder


@pytest.fixture
def small(small_file, warehouse, tmp_path):
    """`warehouse`, holding a corpus in which each of WORDS is the object of make."""
    shutil.copytree(small_file, tmp_path, dirs_exist_ok=True)
    return warehouse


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
    cli("annotate", "export", "r1", *people, "--relation", "obj", "--relation", "amod", "--examples", 0, "-o", "out")
    fill("out/ana", erring([1], [4]))
    fill("out/ben", erring([2, 5], [4]))
    fill("out/cat", erring([3], [5]))
    shutil.copytree("out/ana", "back/ana")
    for path in sheets_in("out/ben"):
        rows = sorted(read_sheet(path), key=key)
        rows = [{"My notes": "x"} | row | {"label": (row["label"] or "").upper()} for row in rows]
        write_csv(f"back/{path.stem}.CSV", rows, delimiter=";")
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
    demo.annotate_export("r", ["ana", "ben"], "out", relation="obj", sample=20)
    shutil.unpack_archive(shutil.make_archive("sent", "zip", "out/ana"), "elsewhere")
    (path,) = sheets_in("elsewhere")
    sheet = openpyxl.load_workbook(path).active
    rows, header = read_sheet(path), [cell.value for cell in sheet[1]]
    assert header[:7] == ["base", "collocate", "relation", "wording", "label", "lexical_function", "comment"]
    assert not any(isinstance(value, int | float) for row in rows for value in row.values())
    (menu,) = sheet.data_validations.dataValidation
    assert (menu.formula1, str(menu.sqref)) == ('"collocation,non-collocation,doubt"', f"E2:E{len(rows) + 1}")
    for number, row in enumerate(rows, 2):
        link = sheet.cell(number, header.index("examples") + 1).hyperlink.target.replace("\\", "/")
        page = Path("elsewhere", link).read_text("utf-8")
        assert f"<title>{row['base']} + {row['collocate']}</title>" in page and page.count("<mark>") >= 1
        assert str(tmp_path) not in page and "://" not in page
    theirs = [key(row) for row in read_sheet(sheets_in("out/ben")[0])]
    ours = [key(row) for row in rows]
    assert sorted(ours) == sorted(theirs) and ours not in (theirs, sorted(ours))


def test_markup_in_the_corpus_is_only_text(load, warehouse):
    load("1\t<script>\t<script>\tVERB\t_\t_\t0\troot\t_\t_\n2\t<r>&</r>\t<r>&</r>\tNOUN\t_\t_\t1\tobj\t_\t_\n")
    warehouse.annotate_export("<b>", "ana", "csv", sheets="csv")
    pages = [path.read_text("utf-8") for path in Path("csv").rglob("*.html")]
    assert len(pages) == 2 and not any("<script>" in page or "<r>" in page for page in pages)
    assert any("&lt;script&gt;" in page for page in pages)
    warehouse.annotate_export("<b>", "ana", "xlsx")
    assert read_sheet(sheets_in("xlsx/ana")[0])[0]["base"].strip() == "<r>&</r>"


def test_choices_of_candidates(demo):
    pairs = {key(row): row["frequency"] for row in demo.sql("from pairs where relation = 'obj' and base_pos = 'NOUN'")}
    assert sorted(chosen(demo, "all", relation="obj")) == sorted(pairs)
    assert set(chosen(demo, "often", relation="obj", min_freq=3)) == {pair for pair in pairs if pairs[pair] >= 3}
    samples = [set(chosen(demo, f"s{n}", relation="obj", sample=15, seed=seed)) for n, seed in enumerate([1, 1, 2])]
    assert samples[0] == samples[1] != samples[2] and len(samples[0]) == 15 and samples[0] < set(pairs)
    Path("words.txt").write_text("\ufeffDecision\r\n\r\ntake \r\nzzz", "utf-8")
    result = demo.annotate_export("words", "ana", "words", relation="obj", words="words.txt", examples=0)
    assert {key(row) for row in read_sheet(Path(result.rows()[0]["sheet"]))} == {
        pair for pair in pairs if {"decision", "take"} & set(pair[1:])
    }
    assert "1 headword: zzz" in " ".join(result.notices)
    best = {key(row) for name in ("mi", "t_score") for row in demo.export(measure=name, top=7, min_freq=1)}
    assert sorted(chosen(demo, "pool", pool=7, measure=["mi", "t_score"])) == sorted(best)


def test_one_workbook_has_a_worksheet_for_each_language(load, warehouse):
    load(objects([("a", "b")]), "en.conllu", "en", lang="en")
    load(objects([("a", "b")]) + sentence("c/NOUN/0/root d/ADJ/1/amod"), "pt.conllu", "pt", lang="pt")
    warehouse.annotate_export("r", "Zoë", "out", corpus=["en", "pt"])
    (path,) = sheets_in("out/Zoë")
    sizes = [(sheet.title, sheet.max_row - 1) for sheet in openpyxl.load_workbook(path)]
    assert (path.name, sizes) == ("r-Zoë.xlsx", [("1 en", 1), ("2 pt", 2)])
    fill("out/Zoë", lambda row: YES if row["language"] == "pt" else NO)
    warehouse.annotate_import("r", "out")
    assert [(row["language"], row["label"]) for row in warehouse.annotate_gold("r")] == [
        ("en", 0),
        ("pt", 1),
        ("pt", 1),
    ]
    with pytest.raises(CollocError, match="`lang`"):
        warehouse.annotate_mark("r", "pt.conllu", "marked.conllu")
    assert "2 new marks" in warehouse.annotate_mark("r", "pt.conllu", "marked.conllu", lang="pt")[0]


def test_rows_that_a_worksheet_cannot_link_go_on_in_another(small, monkeypatch):
    monkeypatch.setattr("colloc_duck.annotation.sheets._MOST_ROWS", 3)
    small.annotate_export("r", "ana", "out", examples=0)
    assert [sheet.max_row - 1 for sheet in openpyxl.load_workbook("out/ana/r-ana.xlsx")] == [3, 1]
    fill("out/ana", lambda row: YES)
    assert [row["new"] for row in small.annotate_import("r", "out")] == [4]


def test_the_organisers_guidelines_stay_with_the_round(small):
    Path("mine.md").write_text("Only **support verbs**. <img src=x> ![x](https://example.org/x.png)", "utf-8")
    small.annotate_export("r", "ana", "out", guidelines="mine.md", examples=0)
    judge(small, "r", {"bed": DOUBT})
    small.annotate_review("r", "out", examples=0)
    for name in ("ana", "review"):
        page = Path("out", name, "r.html").read_text("utf-8")
        assert "<strong>support verbs</strong>" in page and "<img" not in page and "heavy rain" not in page
        assert f"r-{name}.xlsx" in page and not re.search(r'href="[^"]*xlsx', page)


def test_export_never_overwrites_a_sheet(small):
    small.annotate_export("r", "ana", "out")
    fill("out/ana", lambda row: YES)
    (sheet,) = sheets_in("out/ana")
    filled = sheet.read_bytes()
    again = small.annotate_export("r", ["ANA", "ben"], "out")
    assert [row["annotator"] for row in again] == ["ben"] and "untouched" in " ".join(again.notices)
    small.annotate_import("r", "out")
    small.annotate_export("r", "ana", "fresh")
    assert [row["label"] for row in read_sheet(sheets_in("fresh/ana")[0])] == [YES] * 4
    with pytest.raises(CollocError, match="another `sample`"):
        small.annotate_export("r", "ana", "out", sample=1)
    with pytest.raises(CollocError, match="4 judgements"):
        small.annotate_drop("r")
    small.annotate_drop("r", force=True)
    with pytest.raises(CollocError, match="may have filled it in"):
        small.annotate_export("r", "ana", "out")
    assert sheet.read_bytes() == filled and not small.annotate_status() and not verdicts(small)


def test_a_dropped_rounds_sheets_fit_no_later_round_of_its_name(small):
    for attempt in "123":
        if attempt != "1":
            small.annotate_drop("r")
        small.annotate_export("r", ["ana", "ben"] if attempt == "1" else "ana", attempt, sheets="csv", examples=0)
        fill(f"{attempt}/ana", lambda row: YES)
    for paths in (["1", "3"], "2/ana/r-ana.csv"):
        with pytest.raises(CollocError, match="r-ana.csv is not a sheet of round 'r'.*dropped"):
            small.annotate_import("r", paths)
    assert not verdicts(small)
    with pytest.raises(CollocError, match="may have filled it in"):
        small.annotate_export("r", "ben", "1", sheets="csv")
    assert [row["new"] for row in small.annotate_import("r", "3/ana")] == [4]
    wanted = without(read_sheet(Path("1/ana/r-ana.csv")), "id")
    assert [row["unchanged"] for row in small.annotate_import("r", write_csv("kept.csv", wanted))] == [4]


def test_a_comparisons_answer_counts_only_for_the_lists_that_were_seen(demo):
    def compare(name, folder, *measures):
        demo.annotate_compare(name, "ana", folder, measure=measures, relation="obj", sheets="csv")
        return [row | {"label": "A"} for row in read_sheet(sheets_in(f"{folder}/ana")[0])]

    old = compare("c", "old", "t_score", "mi")
    demo.annotate_drop("c")
    new = compare("c", "new", "mi", "t_score")
    for rows, message in [
        (old, "perhaps of a dropped round"),
        (without(old, "id"), "lists A and B are not those"),
        (without(old, "id", "A", "B"), "lists of the dropped round"),
    ]:
        with pytest.raises(CollocError, match=message):
            demo.annotate_import("c", write_csv("back.csv", rows))
    retyped = [row | {"A": row["A"].replace("\n", "\r\n")} for row in without(new, "id")]
    assert [row["new"] for row in demo.annotate_import("c", write_csv("back.csv", retyped))] == [len(new)]


def test_a_first_round_has_the_ids_that_its_sheets_have_always_had(small):
    chosen(small)
    row = {"base": "bed", "collocate": "make", "label": YES, "annotator": "ana", "id": "kdae354b409627a"}
    small.annotate_import("r", write_csv("format-1.csv", [row]))
    assert verdicts(small) == {("obj", "bed", "make"): "accepted"}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"annotator": "../x"}, "cannot name an annotator's folder"),
        ({"annotator": "Review"}, "kept for final decisions"),
        ({"labels": "good,bad"}, "not a label and its meaning"),
        ({"labels": "a=accepted,A=rejected"}, "twice"),
        ({"labels": "a=accepted,b=doubt"}, "one that is rejected"),
        ({"guidelines": "none.md"}, "no such file"),
        ({"guidelines": "mine.docx"}, "plain text or Markdown"),
        ({"measure": "mi"}, "`pool`"),
        ({"pool": 5, "sample": 5}, "whole n-best lists"),
        ({"min_freq": 999}, "no such candidates"),
        ({"sheets": "ods"}, "xlsx, csv"),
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
def test_label_sets(small, labels, given):
    chosen(small, labels=labels)
    judge(small, "r", dict(zip(WORDS, given, strict=True)))
    assert [verdict for _, verdict in sorted(verdicts(small).items())] == [
        "accepted",
        "rejected",
        "doubt",
        "rejected",
    ]


def test_final_decisions_come_first_and_then_the_latest_round(small):
    chosen(small, "one")
    judge(small, "one", {"bed": YES, "cake": YES, "fuss": NO})
    judge(small, "one", {"fuss": YES}, "review")
    assert chosen(small, "rest", skip_judged=True) == [("obj", "tea", "make")]
    chosen(small, "two")
    judge(small, "two", {"cake": NO, "fuss": NO})
    assert {pair[1]: verdict for pair, verdict in verdicts(small).items()} == {
        "bed": "accepted",
        "cake": "rejected",
        "fuss": "accepted",
    }
    assert [row["label"] for row in small.annotate_gold(["one", "two"])] == [1, 0, 1]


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


def test_verdicts_reach_the_dictionary(small):
    chosen(small)
    judge(small, "r", {"bed": YES, "cake": NO})
    for rows in (small.export, lambda **options: small.sketch("make", **options)):
        assert sorted(str(row["verdict"]) for row in rows()) == ["None", "None", "accepted", "rejected"]
        assert {row["verdict"] for row in rows(hide_rejected=True)} == {"accepted", None}
        assert [row["verdict"] for row in rows(accepted_only=True)] == ["accepted"]
    client = create_app(small).test_client()
    for page in ("/list?corpus=c", "/sketch?word=make"):
        for judged, words in {"": "bed cake fuss", "hide_rejected=1": "bed fuss", "accepted_only=1": "bed"}.items():
            text = client.get(f"{page}&{judged}").text
            assert set(re.findall(r"\b(bed|cake|fuss)\b", text)) == set(words.split()) and ">accepted<" in text


def test_a_model_draws_by_its_uncertainty(demo):
    scores = pa.table({"name": range(20_000), "score": [0.5, 0.1, 0.9, 0.0] * 5000})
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


def test_marks_change_no_other_byte(load, warehouse):
    load(SOURCE.format("_", "_", "SpaceAfter=No", "A=b|1", "1:obj__Oper1"), grammar="garcia2019")
    warehouse.annotate_export("r", "ana", "out")
    answers = {"make": {"label": YES, "lexical_function": "Oper1; Real 1"}, "big": YES, "take": NO}
    fill("out/ana", lambda row: answers[row["collocate"]])
    warehouse.annotate_import("r", "out")
    warehouse.drop("c")
    warehouse.annotate_mark("r", "c.conllu", "marked.conllu.gz")
    content = gzip.decompress(Path("marked.conllu.gz").read_bytes())
    assert content == SOURCE.format("1", "2", "SpaceAfter=No|1:obj__Oper1_Real_1;2:amod__", "A=b", "_").encode()
    warehouse.annotate_mark("r", "marked.conllu.gz", "again.conllu")
    assert Path("again.conllu").read_bytes() == content
    with pytest.raises(CollocError, match="is an input"):
        warehouse.annotate_mark("r", "c.conllu", "c.conllu")


def test_garcias_gold_written_back_gives_the_same_labels(data, load, warehouse):
    path = data / "gold/garcia/collocations_spa_gold.conllu.gz"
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
