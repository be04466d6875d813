"""Sheets as people return them."""

import csv
import datetime
import os
import re
import shlex
import shutil
from collections import Counter
from pathlib import Path

import openpyxl
import pytest
from annotators import fill, key, libreoffice, read_sheet, sheets_in, verdicts, write_csv
from corpus_text import sentence

from colloc_duck import Warehouse
from colloc_duck.errors import CollocError

YES, NO = "collocation", "non-collocation"
WORDS = [
    "=SUM(A1)",
    "-ing",
    "+1",
    "@x",
    "'=q",
    "true",
    "NA",
    "null",
    "1-2",
    "007",
    "1e3",
    "50%",
    "café",
    "قرار",
    '"',
    "a,b;c",
]
EXPECTED = {("obj", word, "make"): "accepted" if place % 2 else "rejected" for place, word in enumerate(WORDS)}


@pytest.fixture(scope="module")
def sent(tmp_path_factory):
    """A round of awkward words, with ana's sheet as xlsx and ben's as CSV."""
    folder = tmp_path_factory.mktemp("round")
    text = "".join(sentence(f"make/VERB/0/root {word}/NOUN/1/obj") for word in WORDS)
    (folder / "c.conllu").write_text(text + sentence("café/NOUN/0/root make/ADJ/1/amod"), "utf-8")
    warehouse = Warehouse(folder / "warehouse/collocations.duckdb")
    warehouse.load(folder / "c.conllu")
    warehouse.annotate_export("r", "ana", folder / "out")
    warehouse.annotate_export("r", "ben", folder / "out", sheets="csv")
    for path in folder.glob("out/*/r-*"):  # The first row is the one of amod.
        if path.suffix == ".csv":
            write_csv(path, read_sheet(path)[1:])
        else:
            book = openpyxl.load_workbook(path)
            for cell in book.active[book.active.max_row]:
                cell.hyperlink = None
            book.active.delete_rows(2)
            book.save(path)
    return folder


@pytest.fixture
def rows(sent, tmp_path):
    """ana's rows, filled in but not yet saved."""
    shutil.copytree(sent, tmp_path, dirs_exist_ok=True)
    rows = read_sheet(Path("out/ana/r-ana.xlsx"))
    return [row | {"label": YES if EXPECTED[key(row)] == "accepted" else NO} for row in rows]


def only(rows, *columns):
    return [{column: row[column] for column in columns} for row in rows]


def counts(result):
    (row,) = result
    return {name: row[name] for name in ("new", "changed", "unchanged", "withdrawn", "empty") if row[name]}


def mangled(rows, path):
    """Save as Excel does after opening a CSV."""
    typed = {
        "true": True,
        "1-2": datetime.date(2024, 1, 2),
        "007": 7,
        "1e3": 1000.0,
        "=SUM(A1)": "#NAME?",
        "'=q": "''=q",
    }
    book = openpyxl.Workbook()
    book.active.append(["Round one, by Ana"])
    book.active.append([column.title() for column in rows[0]])
    for row in rows:
        book.active.append([typed.get(cell, cell) for cell in row.values()])
    book.save(path)
    return path


def test_mangled_words_come_back_by_their_id(warehouse, rows):
    warehouse.annotate_import("r", mangled(rows, "whatever.xlsx"))
    assert verdicts(warehouse) == EXPECTED


def test_words_alone_are_enough_where_they_name_one_candidate(warehouse, rows):
    plain = [
        row for row in only(rows, "base", "collocate", "label") if row["base"] not in ("1-2", "007", "1e3", "=SUM(A1)")
    ]
    with pytest.raises(CollocError, match=r"x.xlsx:\d+: café \+ make could be .*\(amod\)"):
        warehouse.annotate_import("r", mangled(plain, "x.xlsx"), annotator="ana")
    warehouse.annotate_import("r", mangled(plain, "out/ana/r-obj-ana (1).xlsx"))
    assert len(verdicts(warehouse)) == len(plain) and verdicts(warehouse).items() < EXPECTED.items()
    with pytest.raises(CollocError, match="2024-01-02 . make could be"):
        warehouse.annotate_import("r", mangled(only(rows, "base", "collocate", "label"), "out/ana/obj.xlsx"))


def test_a_date_without_an_id_is_recovered_if_one_word_fits(load, warehouse):
    load("".join(sentence(f"win/VERB/0/root {word}/NOUN/1/obj") for word in ("1-2", "game")))
    warehouse.annotate_export("r", "ana", "out")
    warehouse.annotate_import("r", mangled([{"base": "1-2", "collocate": "win", "label": YES}], "ana.xlsx"))
    assert verdicts(warehouse) == {("obj", "1-2", "win"): "accepted"}


def test_libreoffice_runs_no_word_and_every_word_comes_back(warehouse, rows):
    labels = {row["id"]: row["label"] for row in rows}
    originals = [*sheets_in("out/ana"), *sheets_in("out/ben")]
    fill("out/ana", lambda row: labels[row["id"]])
    fill("out/ben", lambda row: labels[row["id"]])
    (ana,) = libreoffice(originals[:1], "csv:Text - txt - csv (StarCalc):59,34,76", "back/ana")
    (ben,) = libreoffice(
        originals[1:], "xlsx", "back/ben", "--infilter=CSV:44,34,76,1,,0,false,true,false,false,false,,true"
    )
    assert "=SUM(A1);make;" in ana.read_text("utf-8") and "قرار;make;" in ana.read_text("utf-8")
    cells = [cell for row in openpyxl.load_workbook(ben).active for cell in row]
    assert not any(cell.data_type == "f" for cell in cells) and 7 in [cell.value for cell in cells]
    assert [row["new"] for row in warehouse.annotate_import("r", "back")] == [len(WORDS)] * 2
    assert verdicts(warehouse) == EXPECTED


def test_unknown_labels_are_reported_with_their_rows_and_nothing_is_imported(warehouse, rows):
    write_csv("back/a.csv", rows)
    rows[2]["label"], rows[5]["label"] = "maybe", "colocation"
    write_csv("back/b.csv", [row | {"annotator": "ben"} for row in rows])
    with pytest.raises(CollocError, match=r"b.csv:4: 'maybe' is not a label.*\n.*b.csv:7: 'colocation'"):
        warehouse.annotate_import("r", "back")
    assert not warehouse.sql("from judgements")


def test_importing_again_updates_and_never_duplicates(warehouse, rows):
    half = [row | {"label": ""} for row in rows[:6]] + rows[6:]
    assert counts(warehouse.annotate_import("r", write_csv("a.csv", half))) == {"new": 10, "empty": 6}
    assert counts(warehouse.annotate_import("r", write_csv("a.csv", rows))) == {"new": 6, "unchanged": 10}
    assert counts(warehouse.annotate_import("r", ["a.csv", "a.csv"])) == {"unchanged": 16}
    before, rows[0]["label"] = rows[0]["label"], "Doubt"
    assert counts(warehouse.annotate_import("r", write_csv("a.csv", rows))) == {"changed": 1, "unchanged": 15}
    assert len(warehouse.sql("from judgements")) == 16
    assert verdicts(warehouse) == EXPECTED | {key(rows[0]): "doubt"}
    assert [(key(row), row["label"]) for row in warehouse.sql("from replaced_judgements")] == [(key(rows[0]), before)]
    assert [(row["annotator"], row["judged"]) for row in warehouse.annotate_status()] == [("ana", 16), ("ben", 0)]


def test_an_emptied_copy_destroys_nothing(warehouse, rows):
    warehouse.annotate_import("r", write_csv("a.csv", [row | {"comment": "hm"} for row in rows]))
    assert "Kept 16 judgements" in warehouse.annotate_import("r", "out/ana").notices[0]
    warehouse.annotate_import(
        "r", write_csv("b.csv", only(rows, "id", "base", "collocate", "label", "annotator")), overwrite=True
    )
    assert verdicts(warehouse) == EXPECTED and {row["comment"] for row in warehouse.sql("from judgements")} == {"hm"}
    assert counts(warehouse.annotate_import("r", "out/ana", overwrite=True))["withdrawn"] == 16
    assert not verdicts(warehouse) and len(warehouse.sql("from replaced_judgements")) == 16


def answer(error, choice):
    """Make the call that an error gives for one answer to its question."""
    return eval(re.search(f"{choice}.*?[Rr]un: (.*)", str(error.value))[1], {"Warehouse": Warehouse})


def standing(warehouse, *columns):
    return {key(row): tuple(row[column] for column in columns) for row in warehouse.sql("from judgements")}


@pytest.mark.parametrize(
    ("seen_before", "name", "saved_at"),
    [(True, "r-obj-ana (1).csv", 1e9), (False, "r-obj-ana (1).csv", 4e9), (True, "r-obj-ana.csv", 4e9)],
)
def test_an_older_copy_is_refused_whenever_it_was_saved(warehouse, rows, seen_before, name, saved_at):
    older = [row | {"label": "doubt"} for row in rows]
    if seen_before:
        warehouse.annotate_import("r", write_csv("r-obj-ana.csv", older))
    warehouse.annotate_import("r", write_csv("r-obj-ana.csv", rows))
    old = write_csv(name, older, delimiter=";")
    os.utime(old, (saved_at, saved_at))
    with pytest.raises(CollocError, match="for the same candidate at"):
        warehouse.annotate_import("r", [old, write_csv("new.csv", rows)])
    with pytest.raises(CollocError, match="older copy.*16 later judgements") as error:
        warehouse.annotate_import("r", old)
    assert verdicts(warehouse) == EXPECTED
    answer(error, "If it is the latest")
    assert set(verdicts(warehouse).values()) == {"doubt"}


def test_a_less_complete_copy_in_the_same_place_is_refused(warehouse, rows):
    warehouse.annotate_import("r", write_csv("a.csv", rows))
    older = [rows[0] | {"label": "doubt"}, *(row | {"label": ""} for row in rows[1:])]
    with pytest.raises(CollocError, match="(?s)lacks labels.*withdraws 15 judgements"):
        warehouse.annotate_import("r", write_csv("a.csv", older))


def test_work_goes_on_in_a_later_download_whatever_its_time(warehouse, rows):
    first = [row | {"label": "doubt"} for row in rows[:2]] + rows[2:8] + [row | {"label": ""} for row in rows[8:]]
    warehouse.annotate_import("r", write_csv("r-obj-ana.csv", first))
    for unsure in (write_csv("dan.csv", rows), write_csv("part/r-obj-ana.csv", rows[:2] + rows[8:])):
        with pytest.raises(CollocError, match="another file, .*r-obj-ana.csv"):
            warehouse.annotate_import("r", unsure)
    os.utime(later := write_csv("r-obj-ana (1).csv", rows), (1e9, 1e9))
    assert counts(warehouse.annotate_import("r", later)) == {"new": 8, "changed": 2, "unchanged": 6}
    rows[4]["label"] = "doubt"
    assert counts(warehouse.annotate_import("r", write_csv(later, rows))) == {"changed": 1, "unchanged": 15}


@pytest.mark.parametrize(("column", "label"), [("comment", ""), ("lexical_function", YES)])
def test_an_emptied_answer_goes_and_no_older_copy_brings_it_back(warehouse, rows, column, label):
    rows[0]["label"] = label
    noted = [rows[0] | {column: "Magn"}, *rows[1:]]
    warehouse.annotate_import("r", write_csv("a.csv", noted))
    warehouse.annotate_import("r", "out/ana")
    assert standing(warehouse, column)[key(rows[0])] == ("Magn",)
    warehouse.annotate_import("r", write_csv("a.csv", rows))
    assert set(standing(warehouse, column).values()) == {(None,)}
    assert [row[column] for row in warehouse.sql("from replaced_judgements")] == ["Magn"]
    for paths in ([write_csv("old.csv", noted)], ["a.csv", "old.csv"]):
        with pytest.raises(CollocError, match="older copy|right row or copy"):
            warehouse.annotate_import("r", paths)


def test_a_withdrawn_judgement_does_not_return_unasked(warehouse, rows):
    warehouse.annotate_import("r", write_csv("a.csv", rows))
    warehouse.annotate_import("r", "out/ana", overwrite=True)
    with pytest.raises(CollocError, match="replaced before"):
        warehouse.annotate_import("r", "a.csv")


def test_a_sheet_is_still_the_same_after_the_project_has_moved(warehouse, rows):
    warehouse.annotate_import("r", write_csv("a.csv", rows).absolute())
    assert set(standing(warehouse, "path").values()) == {("../a.csv",)}
    shutil.copytree("warehouse", "moved/warehouse")
    rows[0]["label"] = "doubt"
    moved = Warehouse("moved/warehouse/collocations.duckdb")
    assert counts(moved.annotate_import("r", write_csv("moved/a.csv", rows)))["changed"] == 1


def test_a_folder_may_hold_strays_blank_originals_and_other_rounds(warehouse, rows):
    warehouse.annotate_export("other", "ana", "out")
    write_csv("out/ana/done.csv", rows)
    Path("out/ana/notes.txt").write_text("Back on Monday.")
    Path("out/ana/~$r-obj-ana.xlsx").write_bytes(b"lock")
    notices = " ".join(warehouse.annotate_import("r", "out").notices)
    assert "notes.txt" in notices and "round other" in notices and verdicts(warehouse) == EXPECTED
    with pytest.raises(CollocError, match="sheet of round 'r'"):
        warehouse.annotate_import("other", "out/ana/done.csv")
    with pytest.raises(CollocError, match="Unpack it"):
        warehouse.annotate_import("r", shutil.make_archive("ana", "zip", "out/ana"))
    Path("out/ben/mine.ods").write_bytes(b"work")
    with pytest.raises(CollocError, match="mine.ods"):
        warehouse.annotate_import("r", "out")


COPIES = {
    "1/r-obj-ben.csv": "ben",
    "2/R-obj-Ben (1).csv": "ben",
    "3/Copy of r-obj-ben_v2.csv": "ben",
    "4/ben final.csv": "ben",
    "5/ben/r-obj-ana.csv": "ben",
    "6/ana/r-obj-ben.csv": "ben",
    "7/r-obj-dan.csv": "dan",
    "8/r-obj-review.csv": "review",
    "9/r-dan.csv": "dan",
}


def test_a_copy_of_anas_sheet_for_someone_else_is_asked_about(warehouse, cli, rows):
    warehouse.annotate_import("r", write_csv("a.csv", rows))
    before = standing(warehouse, "annotator", "label")
    for name in COPIES:
        write_csv(f"back/{name}", [row | {"label": "doubt"} for row in rows])
    for options in ([], ["--overwrite"]):
        asked = cli("annotate", "import", "r", "back", *options, status=1).stderr
    assert standing(warehouse, "annotator", "label") == before
    for name, owner in COPIES.items():
        question = f"{re.escape(name)}: .*column annotator says ana.* says {owner}"
        command = re.search(f"{question}(?s:.*?)all {owner}'s, run: colloc-duck (.*)", asked)[1]
        (row,) = csv.DictReader(cli(*shlex.split(command)).stdout.splitlines())
        assert row["annotator"] == owner
    labels = Counter((row["annotator"], row["label"]) for row in warehouse.sql("from judgements"))
    assert labels == {("ana", YES): 8, ("ana", NO): 8} | {(owner, "doubt"): 16 for owner in COPIES.values()}


def test_folders_are_clues_at_any_depth_and_for_newcomers(warehouse, rows):
    write_csv("back/ben/unzipped/r-obj-ana.csv", rows)
    shutil.copytree("out/ana", "out/Dan")
    for folder, owner in {"back": "ben", "out": "Dan"}.items():
        with pytest.raises(CollocError, match=f"its folder says {owner}"):
            warehouse.annotate_import("r", folder)


def test_the_option_does_not_overrule_all_that_a_sheet_says(warehouse, rows):
    sheet = write_csv("r-obj-ana.csv", rows)
    for other in ("review", "BEN"):
        with pytest.raises(CollocError, match=f"`annotator` says {other.lower()}") as error:
            warehouse.annotate_import("r", sheet, annotator=other)
    renamed = sheet.rename(re.search(r"rename it (\S+),", str(error.value))[1])
    assert [row["annotator"] for row in warehouse.annotate_import("r", renamed, annotator="BEN")] == ["ben"]
    warehouse.annotate_import("r", write_csv("final.csv", [rows[0] | {"label": "doubt"}]), annotator="review")
    assert verdicts(warehouse) == EXPECTED | {key(rows[0]): "doubt"}


def test_whose_sheet_it_is_is_never_guessed(warehouse, rows):
    bare = only(rows, "id", "base", "collocate", "label")
    for name in ("x.csv", "diana.csv", "r-obj-final.csv"):
        with pytest.raises(CollocError, match="does not say whose"):
            warehouse.annotate_import("r", write_csv(name, bare))
    with pytest.raises(CollocError, match="its name says ana; its folder says ben"):
        warehouse.annotate_import("r", write_csv("ben/r-obj-ana.csv", bare))
    mixed = rows[:8] + [row | {"annotator": "ben"} for row in rows[8:]]
    for name, annotator in [("r-obj-ben.csv", None), ("votes.csv", "ben")]:
        with pytest.raises(CollocError, match="says ana and ben"):
            warehouse.annotate_import("r", write_csv(name, mixed), annotator=annotator)
    assert [row["new"] for row in warehouse.annotate_import("r", "votes.csv")] == [8, 8]


def test_a_second_review_is_up_to_date_and_destroys_nothing(warehouse, rows):
    def review(doubts, sheets="xlsx"):
        changed = [row | {"label": "doubt", "comment": "a\nb"} for row in rows[:doubts]] + rows[doubts:]
        warehouse.annotate_import("r", write_csv("a.csv", changed))
        warehouse.annotate_review("r", "out", sheets=sheets, examples=0)
        return [read_sheet(path) for path in sheets_in("out/review")]

    review(1, "csv")
    assert [set(map(key, sheet)) for sheet in review(2)] == [set(map(key, rows[:2]))]
    fill("out/review", lambda row: YES if key(row) == key(rows[0]) else "")
    (sheet,) = sheets_in("out/review")
    filled = sheet.read_bytes()
    review(2)
    with pytest.raises(CollocError, match="has not been imported") as error:
        review(3)
    assert sheet.read_bytes() == filled
    answer(error, "imported")
    assert [set(map(key, sheet)) for sheet in review(3, "csv")] == [set(map(key, rows[1:3]))]
    assert filled in [path.read_bytes() for path in Path("out/review/.earlier").iterdir()]
    warehouse.annotate_import("r", write_csv("b.csv", [rows[1] | {"annotator": "ben", "comment": "sure"}]))
    assert any("sure" in row["votes"] for row in review(3, "csv")[0])
    fill("out/review", lambda row: NO)
    warehouse.annotate_import("r", "out/review")
    assert review(3) == [] and "doubt" not in verdicts(warehouse).values()


def test_sorting_only_some_columns_is_noticed(warehouse, rows):
    ids = [row["id"] for row in rows]
    rows = [row | {"id": id} for row, id in zip(sorted(rows, key=key), ids, strict=True)]
    with pytest.raises(CollocError, match="only some columns were sorted"):
        warehouse.annotate_import("r", write_csv("a.csv", rows))


def test_an_added_pair_is_reported(warehouse, rows):
    rows.append(dict.fromkeys(rows[0], "") | {"base": "tea", "collocate": "make", "label": YES})
    with pytest.raises(CollocError, match=r"a.csv:18: tea \+ make is not a candidate"):
        warehouse.annotate_import("r", write_csv("a.csv", rows))


def test_direction_marks_are_no_part_of_a_cell(warehouse, rows):
    marked = [{column: f"\u200f{cell or ''}\u202c" for column, cell in row.items()} for row in rows]
    for columns in (["id"], ["relation"]):
        warehouse.annotate_import(
            "r", write_csv("a.csv", only(marked, "base", "collocate", "label", "annotator", *columns))
        )
        assert verdicts(warehouse) == EXPECTED
    assert set(standing(warehouse, "annotator").values()) == {("ana",)}


@pytest.mark.parametrize("labels", ["arabic", "a=accepted,AB=rejected,abc=doubt,L=rejected"])
def test_autocomplete_can_turn_no_offered_label_into_another(warehouse, rows, labels):
    warehouse.annotate_export("q", "ana", "q", labels=labels, relation="obj", examples=0)
    (menu,) = openpyxl.load_workbook("q/ana/q-ana.xlsx").active.data_validations.dataValidation
    offered = menu.formula1.strip('"').split(",")
    assert not any(
        cell.lower().startswith(typed.lower()) for typed in offered for cell in {*offered, "label"} - {typed}
    )
    cells = iter(offered * 4)
    fill("q/ana", lambda row: next(cells))
    warehouse.annotate_import("q", "q")
    stored = Counter(row["label"] for row in warehouse.sql("from judgements"))
    assert stored == dict.fromkeys(["T", "N", "NT", "Err"] if labels == "arabic" else ["a", "AB", "abc", "L"], 4)
    warehouse.annotate_export("q", "ana", "again", examples=0)
    assert {row["label"] for row in read_sheet(Path("again/ana/q-ana.xlsx"))} == set(offered)


def test_links_in_an_arabic_sheet_have_no_reading_order(load, warehouse):
    load(sentence("اتخذ/VERB/0/root قرار/NOUN/1/obj"))
    warehouse.annotate_export("r", "ana", "out")
    sheet = openpyxl.load_workbook("out/ana/r-ana.xlsx").active
    assert sheet.sheet_view.rightToLeft
    assert {(bool(cell.hyperlink), cell.alignment.readingOrder) for cell in sheet[2]} == {(True, 0), (False, 2)}


def test_a_reviewers_doubt_comes_back_and_can_be_settled(warehouse, rows):
    warehouse.annotate_import("r", write_csv("a.csv", [row | {"label": "doubt"} for row in rows[:2]]))
    for folder, label in [("first", "doubt"), ("first", "doubt"), ("second", YES)]:
        assert warehouse.annotate_status().rows()[0]["to_review"] == 2
        warehouse.annotate_review("r", folder, examples=0)
        assert [row["label"] for row in read_sheet(Path(folder, "review/r-review.xlsx"))] == [None, None]
        fill(f"{folder}/review", lambda row, label=label: label if label != YES or key(row) == key(rows[0]) else "")
        warehouse.annotate_import("r", f"{folder}/review")
    assert verdicts(warehouse) == {key(rows[0]): "accepted", key(rows[1]): "doubt"}
    warehouse.annotate_export("later", "ana", "later", examples=0)
    fill("later/ana", lambda row: NO)
    warehouse.annotate_import("later", "later")
    assert [verdicts(warehouse)[key(row)] for row in rows[:2]] == ["accepted", "rejected"]


def test_an_older_copy_shows_by_what_it_lacks_in_another_relation(warehouse, rows):
    warehouse.annotate_export("r", "ana", "whole", sheets="csv", examples=0)
    path = Path("whole/ana/r-ana.csv")
    amod, *obj = (row | {"label": YES} for row in read_sheet(path))
    warehouse.annotate_import("r", write_csv(path, [amod, *obj]))
    with pytest.raises(CollocError, match="lacks labels"):
        warehouse.annotate_import("r", write_csv(path, [amod | {"label": NO}, *(row | {"label": ""} for row in obj)]))
