import csv
import datetime
import math
import re
import subprocess
import sys
import unicodedata

import openpyxl
import pandas as pd
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

from colloc_duck.errors import CollocError
from colloc_duck.ingest.tables import read_table, read_tables, read_words, table_of

CLEAN = "base,collocate,score\ncafé,strong,1.5\nNA,null,-2\ntrue,nan,\n"
REQUIRED = ["base", "collocate"]


def rows_of(table):
    return [tuple(row.values()) for _, row in table.records()]


def saved(tmp_path, content, name="list.csv"):
    path = tmp_path / name
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        "\ufeff" + CLEAN.rstrip("\n"),
        unicodedata.normalize("NFD", CLEAN),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", "|"),
        "sep=;\n" + CLEAN.replace(",", ";").replace("1.5", "1,5"),
        CLEAN.replace("1.5", '"1,5"').replace("-2", "\u22122"),
        CLEAN.replace(",", " , ").replace("\n", " \n\n,,\n"),
        'My "best; base pairs\n\n' + CLEAN.replace("base,collocate", "Base,COLLOCATE"),
        CLEAN + "base,collocate,score\n",
        CLEAN.replace("\n", ",,\n"),
        CLEAN.replace("nan,", "nan"),
        f"Here it is:\n```csv\n{CLEAN}```\nEnjoy!\n",
    ],
)
def test_forms_that_people_save_give_the_same_table(tmp_path, text):
    table = read_table(saved(tmp_path, text, "Léxico 1.CSV"), REQUIRED)
    assert (table["base"], table["collocate"]) == (["café", "NA", "true"], ["strong", "null", "nan"])
    assert table.numbers("score").tolist() == pytest.approx([1.5, -2, math.nan], nan_ok=True)
    assert [key for key in table.headers if table.is_numeric(key)] == ["score"]


words = st.text("ab'\"=+-@,;|\t\n é", min_size=1, max_size=5).filter(lambda word: word == word.strip())


@given(st.lists(st.tuples(words, words), min_size=1, max_size=6), st.sampled_from(",;\t|"))
def test_guarded_cells_come_back_unchanged(tmp_path, rows, separator):
    with (tmp_path / "list.csv").open("w", newline="", encoding="utf-8") as file:
        guarded = [[re.sub(r"^(?='*[=+\-@\t\r])", "'", cell) for cell in row] for row in rows]
        csv.writer(file, delimiter=separator).writerows([REQUIRED, *guarded])
    assert rows_of(read_table(tmp_path / "list.csv", REQUIRED)) == rows


def test_quotation_marks_are_words_in_unquoted_tsv(tmp_path):
    table = read_table(saved(tmp_path, 'base\tcollocate\n"\tsay\n"\tput\n'), REQUIRED)
    assert rows_of(table) == [('"', "say"), ('"', "put")]


def test_places_count_titles_empty_rows_and_cells_of_several_lines(tmp_path):
    table = read_table(saved(tmp_path, 'Title\nbase,collocate\n\na,"b\nc"\nd,e\n'), REQUIRED)
    assert [place.rsplit(":")[-1] for place, _ in table.records()] == ["4", "6"]


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["1,234.5", "2"], [1234.5, 2]),
        (["1.234,5", "2,25"], [1234.5, 2.25]),
        (["1,234,567", "1,000", "3"], [1234567, 1000, 3]),
        (["+1", ".5", "2.", "-Infinity", "1E3"], [1, 0.5, 2, -math.inf, 1000]),
        (["+1 000", "+.5", "2.", "+inf"], [1000, 0.5, 2, math.inf]),
        (["1 234", "1,5e-3"], [1234, 0.0015]),
        (["0,123", "1,234", "5"], [0.123, 1.234, 5]),
    ],
)
def test_decimal_and_thousands_marks(tmp_path, cells, expected):
    assert read_table(saved(tmp_path, "n\tword\n" + "\tx\n".join(cells)), ["n"]).numbers("n").tolist() == expected


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (CLEAN.encode("cp1252"), r"list.csv:2: .*`encoding`"),
        (CLEAN.replace("é", "e").encode("utf-16-le"), r"list.csv:1: .*`encoding`"),
        ("", "found no header"),
        ("base,score\na,1\n", "row 1 lacks collocate"),
        ("base,collocate,Base\na,b,c\n", "two columns are named base"),
        (CLEAN.replace("1.5", "1,5"), r"list.csv:2: the row has more cells"),
        (CLEAN.replace("null", '"null'), r"list.csv:3: a quotation mark"),
        (CLEAN.replace("-2", "2O"), r"list.csv:3: '2O' .* not a number"),
        (CLEAN.replace("1.5", '"1,500"'), r"list.csv:2: '1,500' .* thousands or decimals"),
        ("base\tcollocate\tscore\tmi\na\tb\t1.520\t2,5\nc\td\t7\t1\n", r"list.csv:2: '1.520' .* thousands"),
    ],
)
def test_bad_tables_name_place_and_cause(tmp_path, content, message):
    with pytest.raises(CollocError, match=message):
        read_table(saved(tmp_path, content), REQUIRED).numbers("score")


def test_named_encoding(tmp_path):
    assert read_table(saved(tmp_path, CLEAN.encode("utf-16")), REQUIRED, encoding="utf-16")["base"][0] == "café"


def test_workbooks(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Read me first"])
    for title in ("obj", "amod"):
        sheet = book.create_sheet(title)
        for row in (["Title"], ["Base", "Collocate", "n"], [], [True, datetime.date(2020, 5, 1), 2.0], ["'-ing", 7]):
            sheet.append(row)
    book.save(tmp_path / "list.XLSX")
    first, _ = read_tables(tmp_path / "list.XLSX", REQUIRED)
    assert rows_of(first) == [("TRUE", "2020-05-01", "2"), ("'-ing", "7", "")]
    assert first.place(0).endswith("list.XLSX[obj]:4")
    with pytest.raises(CollocError, match="both have the columns"):
        read_table(tmp_path / "list.XLSX", REQUIRED)
    with pytest.raises(CollocError, match="not a readable workbook"):
        read_table(saved(tmp_path, CLEAN, "text.xlsx"), REQUIRED)


def test_frames_and_dictionaries():
    rows = [{"Base": " a", "collocate": "b", "score": 1.5}, {"Base": "c", "collocate": "7", "score": None}]
    mixed = pd.DataFrame(rows, index=[5, 9]).assign(collocate=["b", 7])
    for source in (rows, mixed, pa.Table.from_pylist(rows), mixed.to_dict("list")):
        assert rows_of(table_of(source, REQUIRED)) == [("a", "b", "1.5"), ("c", "7", "")]


def test_a_header_alone_and_a_very_long_cell(tmp_path):
    empty = read_table(saved(tmp_path, "base,collocate\n"), REQUIRED)
    assert (len(empty), empty["base"], len(empty.numbers("base")), empty.is_numeric("base")) == (0, [], 0, False)
    assert read_table(saved(tmp_path, "base,collocate\na," + "b" * 200_000), REQUIRED)["collocate"] == ["b" * 200_000]


def test_word_lists(tmp_path):
    path = saved(tmp_path, "\ufeffcafe\u0301 \r\n\r\nNA\r\ngive up\r\nNA", "words.txt")
    assert read_words(path) == ["café", "NA", "give up"]


def test_reading_does_not_import_pandas(tmp_path):
    code = (
        "import sys; from colloc_duck.ingest.tables import read_table;"
        "read_table(sys.argv[1], ['base']).numbers('score'); sys.exit('pandas' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code, saved(tmp_path, CLEAN)]).returncode == 0
