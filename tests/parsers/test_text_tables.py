"""Tables of texts, from files and from Python, and the metadata that a load adds."""

import datetime
import gc
import io
import json
from pathlib import Path

import pandas
import pyarrow as pa
import pytest
from document_files import as_csv
from hypothesis import given
from hypothesis import strategies as st

from colloc_duck import CollocError, Warehouse
from colloc_duck.corpus import reading
from colloc_duck.ingest import finding
from colloc_duck.ingest.text_tables import sheets_of, text_column
from colloc_duck.parsers.given_texts import write_texts

ROWS = [
    {
        "ID": "a",
        "date": "2019-03-01",
        "author": "Ann Smith",
        "Body": 'They made a "hard" choice, and left.\nIt rained.',
    },
    {"ID": "b", "date": "2020-05-02", "author": "Bob Jones", "Body": "Heavy rain caused serious problems."},
]
DESCRIBED = "concat_ws('/', metadata['date'], metadata['author'], text)"
EXPECTED = {row["ID"]: f"{row['date']}/{row['author']}/{row['Body']}" for row in ROWS}
FRAME = pandas.DataFrame(ROWS).astype({"date": "datetime64[ns]"})
SPEECHES = "".join(
    f"# newdoc id = {name}\n# newpar id = p\n# lang = en\n1\tWe\twe\tPRON\t_\t_\t0\troot\t_\t_\n\n"
    for name in ("u1", "u2")
)


def workbook():
    with pandas.ExcelWriter(stream := io.BytesIO()) as book:
        pandas.DataFrame({"code": ["x"]}).to_excel(book, sheet_name="Codes", index=False)
        FRAME.to_excel(book, sheet_name="Data", startrow=2)
        book.sheets["Data"].write(0, 0, "A title")
    return stream.getvalue()


def test_every_kind_of_table(put, warehouse):
    tables = {"a.csv": b"A title\n\n" + as_csv(ROWS, ";"), "b.tsv": as_csv(ROWS, "\t"), "c.xlsx": workbook()}
    tables |= {"d.parquet": FRAME.to_parquet(), "e.json": json.dumps({"count": 2, "data": ROWS}, indent=1)}
    tables |= {
        "f.json": pandas.DataFrame(ROWS).to_json(),
        "g.json": "\n".join(map(json.dumps, ROWS)),
        "h.csv": FRAME.to_csv(),
    }
    assert "The text of texts/a.csv is its column 'Body'" in repr(put(tables))
    found = warehouse.sql(f"select doc_id, {DESCRIBED} as value from documents order by document")
    assert [tuple(row.values()) for row in found] == list(EXPECTED.items()) * len(tables)


@given(
    st.lists(st.text('ab ,;\t|"\n', min_size=1).map("x{}y".format), min_size=1), st.sampled_from(",;\t"), st.booleans()
)
def test_cells_come_back_as_they_were_written(texts, separator, is_alone):
    rows = [{"text": text} | ({} if is_alone else {"n": str(number)}) for number, text in enumerate(texts)]
    [sheet] = sheets_of("a.csv", "csv", as_csv(rows, "," if is_alone else separator), "text")
    assert [fields for _, fields in sheet.records] == rows


@pytest.mark.parametrize(
    ("name", "content", "options", "message"),
    [
        ("a.csv", "title,body\nOne of the four,And four more words", {}, "title and body may each be the text"),
        ("a.csv", "id,year\n1,2020", {}, "no column looks like text. The columns are: id, year"),
        ("a.csv", "id,text\n1,Rain", {"text_field": "body"}, "no column 'body'. The columns are: id, text"),
        ("a.csv", "1,Heavy rain fell again.\n2,It went on all day.", {}, "looks like a text, not a header"),
        ("a.csv", "id,text\n1,Rain\n2,Rain, then sun\n3,Sun", {}, "a.csv:3: the row has more cells"),
        ("a.json", '[\n{"text": "a"},\n{text}]', {}, "a.json:3: this is not JSON"),
        (
            "a.txt",
            "Rain",
            {"text_field": "body"},
            "`text_field` is for tables of texts, so it does not apply to texts/a",
        ),
        ("a.txt", "Rain", {"document_tag": "doc"}, "`document_tag` is for tagged files"),
        ("a.html", "Rain", {"paragraphs": "lines"}, "`paragraphs` is for plain text"),
        ("a.xlsx", "", {"encoding": "cp1252"}, "`encoding` is for text files"),
        ("a.conllu", SPEECHES, {"text_field": "body", "parser": None}, "`text_field` is for tables"),
        ("a.conllu", SPEECHES, {"document_tag": "p", "parser": None}, "`document_tag` is for vertical files"),
        ("a.txt", "Rain", {"name_pattern": "(?P<year>[0-9]+)"}, "does not match texts/a.txt"),
        ("a.txt", "Rain", {"name_pattern": "(a)"}, "names no field"),
        ("a.txt", "Rain", {"name_pattern": "(a"}, "not a regular expression"),
        ("a.txt", "Rain", {"table": "none.csv"}, "none.csv: no such file"),
    ],
)
def test_bad_input_is_explained(name, content, options, message, put):
    with pytest.raises(CollocError, match=message):
        put({name: content}, **options)


def test_numbers_headers_and_markup_are_not_words(put, documents):
    leipzig = {
        "eng_10K-sentences.txt": '1\tHeavy rain fell\n2\tWe need "rain", too\n',
        "floats.txt": '1.0\tHeavy rain fell\n2E+00\tWe need "rain", too\n',
        "commas.txt": '1,Heavy rain fell\n2,"We need ""rain"", too"\n',
        "quotes.txt": '"1"\t"Heavy rain fell"\n"2"\t"We need ""rain"", too"\n',
        "a-sentences.csv": '1;Heavy rain fell\r\n2;"We need ""rain"", too"\r\n',
    }
    prose = "1,000 people came here\n5,000 stayed at home"
    table = "id\ttext\n1\tA <b>good</b> film<br /><br />R&amp;D says a<b and c>d\n"
    put(leipzig | {"eng_10K-words.txt": "1\train\t2\n", "prose.txt": prose, "table.txt": table})
    expected = {Path(name).stem: 'Heavy rain fell\nWe need "rain", too' for name in leipzig}
    assert documents() == expected | {"prose": prose, "1": "A good film\nR&D says a<b and c>d"}


@pytest.mark.parametrize(("other", "header"), [("x", "What do you think of it?"), ("7", "Tell us what you think.")])
def test_a_surveys_question_is_a_header(other, header):
    sheets = sheets_of("a.csv", "csv", f"who,{header}\n{other},It is far too small".encode(), "text")
    assert text_column("a.csv", sheets, None) == header


def test_texts_without_an_extension_are_not_passed_over_for_a_list(put, documents):
    put({f"ca0{number}": f"Text {number}" for number in range(3)} | {"cats.txt": "ca01 news", "CONTENTS": "A list"})
    assert list(documents()) == ["ca00", "ca01", "ca02"]


def test_metadata_from_names_a_table_and_folders(put, documents, warehouse):
    contents = {"law/2019-a.txt": "One", "art/2020-b.txt": "Two", "about.csv": "Name,Party,source\n2019-a.txt,Red,BBC"}
    options = {"name_pattern": r"(?<year>\d+)-", "table": "texts/about.csv"}
    fields = "concat_ws(' ', metadata['year'], metadata['Party'], metadata['own_source'])"
    assert "has no row for 1 document" in repr(put(contents, **options))
    assert documents(fields) == {"2019-a": "2019 Red BBC", "2020-b": "2020"}
    assert {row["value"] for row in warehouse.metadata("folder")} == {"law", "art"}
    assert "folder" in {row["field"] for row in warehouse.metadata()}
    warehouse.subcorpus("red", where="party=Red")
    with pytest.raises(CollocError, match="is an input"):
        warehouse.export("texts").save("texts/about.csv")

    Path("texts/art/2020-b.txt").rename("texts/law/2021-b.txt")
    summary = put({"law/2019-a.txt": "One more", "about.csv": "doc_id,Party\n2019-a,Red\n2021-b,Red"}, **options)
    assert "now empty" not in repr(summary)
    assert documents(fields) == {"2019-a": "2019 Red", "2021-b": "2021 Red"}
    assert {row["corpus"]: row["tokens"] for row in warehouse.info()} == {"texts": 3, "red": 3}

    Path("texts/law/2021-b.txt").rename("texts/2023-b.txt")
    put({"2022-c.txt": "Three", "about.csv": "doc_id,Party\n2022-c,Blue\n2023-b,Red"})
    assert documents(fields) == {"2019-a": "2019 Red", "2022-c": "2022 Blue", "2023-b": "2023 Red"}
    Path("texts/about.csv").unlink()
    with pytest.raises(CollocError, match="takes its metadata from that table"):
        put({"2024-d.txt": "Four"})
    put({}, name_pattern="")
    assert set(documents(fields).values()) == {""}


def test_rows_without_an_id_follow_the_name_of_their_file(put, warehouse):
    put({"a.csv": "id,text\n,One\na-9,Two"})
    Path("texts/a.csv").rename("texts/b c.csv")
    put({})
    found = warehouse.sql("select doc_id, sent_id from documents join sentences using (document) order by document")
    assert [tuple(row.values()) for row in found] == [("b c-2", "b_c-2.1.1"), ("a-9", "a-9.1.1")]


def test_standard_input_needs_only_its_language(cli, documents, monkeypatch):
    monkeypatch.setattr(reading, "installed_parser", lambda language, file: "plain")
    monkeypatch.setattr(finding, "_OPENING_BYTES", 20)
    cli("load", "-", "--lang", "en", input="Heavy rain fell on the whole town.")
    assert documents() == {"<stdin>": "Heavy rain fell on the whole town."}


def test_a_table_is_matched_on_the_column_that_has_the_ids(load, warehouse, documents):
    Path("meta.tsv").write_text("Text_ID\tID\tLang\tSpeaker_party\nA\tu1\ten\tRED\nA\tu2\ten\tBLUE\n")
    load(SPEECHES)
    warehouse.subcorpus("red", table="meta.tsv", where="Speaker_party=RED")
    assert {row["corpus"]: row["documents"] for row in warehouse.info()} == {"c": 2, "red": 1}
    load(SPEECHES, table="meta.tsv")
    assert documents("metadata['Speaker_party']") == {"u1": "RED", "u2": "BLUE"}


@pytest.mark.parametrize("kind", ["pandas", "polars", "arrow", "records"])
def test_frames(kind):
    if kind == "polars":
        texts = pytest.importorskip("polars").from_pandas(FRAME)
    else:
        texts = {"pandas": FRAME.set_index("ID"), "arrow": pa.table(FRAME), "records": iter(ROWS)}[kind]
    write_texts(texts, path := Path("rows"))
    assert list(map(json.loads, path.read_text().splitlines())) == ROWS


def test_strings_and_missing_values(warehouse, documents):
    texts = pandas.DataFrame({"text": ["One", None], "year": [2020, None], "day": [None, datetime.date(2020, 1, 2)]})
    for _ in range(2):
        warehouse.load_texts(texts, parser="plain")
    assert documents("concat(text, metadata['year'], metadata['day'])") == {
        "texts-1": "One2020",
        "texts-2": "2020-01-02",
    }
    with pytest.raises(CollocError, match="There is already a corpus 'texts'"):
        warehouse.load_texts("Two words", parser="plain")
    assert warehouse.load_texts("Two words", "texts", parser="plain").tokens == 3
    for wrong, message in ([], "no texts"), (["a", 1], "Text 2 is 1"), (Path("a.txt"), "To load files"):
        with pytest.raises(CollocError, match=message):
            warehouse.load_texts(wrong, parser="plain")


def test_a_temporary_warehouse_leaves_nothing():
    temporary = Warehouse(":memory:")
    temporary.load_texts(["Heavy rain"], parser="plain")
    assert temporary.export(min_freq=1).rows()[0]["collocate"] == "rain"
    folder = temporary.path.parent
    del temporary
    gc.collect()
    assert not folder.exists() and not list(Path().iterdir())


def test_the_example_notebook_runs(english):
    notebook = json.loads((Path(__file__).parents[2] / "examples" / "reviews.ipynb").read_text("utf-8"))
    names = {}
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            exec("".join(cell["source"]), names)
    assert ("decision", "make") in zip(names["objects"].base, names["objects"].collocate, strict=True)
