"""Marks stay on their words, however a file is laid out."""

from pathlib import Path

import pytest
from annotators import key, write_csv

from colloc_duck import CollocError, Warehouse
from colloc_duck.evaluation.marks import MarkedText

CONLLU = "ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC"
PAIRS = [("eat", "cake"), ("see", "film"), ("take", "walk"), ("buy", "car"), ("make", "fuss"), ("read", "book")]
MARKED = {"walk", "fuss"}


def blocks(marked, columns=CONLLU, column="MISC", id="{}"):
    """One sentence for each pair, without comments."""
    for verb, noun in PAIRS:
        words = [(1, verb, "VERB", 0, "root", "1"), (2, noun, "NOUN", 1, "obj", "1:obj__Oper1")]
        lines = []
        for number, word, tag, head, label, mark in words:
            cells = {"ID": id.format(number), "FORM": word, "LEMMA": word, "UPOS": tag, "HEAD": head, "DEPREL": label}
            cells |= {"DEPS": f"{head}:{label}", column: mark if noun in marked else "_"}
            lines.append("\t".join(str(cells.get(name, "_")) for name in columns.split()) + "\n")
        yield "".join(lines) + "\n"


def plain(marked, **layout):
    return "".join(blocks(marked, **layout))


def plus(columns, column):
    return lambda marked: f"\ufeff# global.columns = {columns}\n" + plain(marked, columns=columns, column=column)


def between(text):
    return lambda marked: text.join(blocks(marked))


LAYOUTS = {
    "two files with BOMs": lambda marked: "\ufeff" + plain(marked).replace("1\tsee", "\ufeff1\tsee"),
    "a BOM on every line": lambda marked: "".join("\ufeff" + line for line in plain(marked).splitlines(True)),
    "CRLF": lambda marked: plain(marked).replace("\n", "\r\n"),
    "no last line end": lambda marked: plain(marked).rstrip(),
    "padded with tabs": lambda marked: plain(marked).replace("\n", "\t" * 10 + "\n"),
    "spaces around the last cell": lambda marked: (
        plain(marked).replace("root\t0:root\t", "root\t0:root\t ").replace("\n", " \n")
    ),
    "ids like 01": lambda marked: plain(marked, id="0{}"),
    "blocks of comments": between("# newdoc\n\n\n# 1\t2\t3\t4\t5\t6\t7\t8\t9\t1\n"),
    "other line separators": between("# text = a\u20281\tb\x0c1\tc\r1\td\n"),
    "ranges and empty nodes": between("0.1\tgap" + "\t_" * 8 + "\n1-2\tboth" + "\t_" * 8 + "\n"),
    "ID is not first": plus("FORM ID LEMMA UPOS HEAD DEPREL MISC", "MISC"),
    "no ID": plus("FORM LEMMA UPOS HEAD DEPREL MISC", "MISC"),
    "DEPS is last": plus("ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL MISC DEPS", "MISC"),
    "MISC is first": plus("MISC FORM LEMMA UPOS HEAD DEPREL ID", "MISC"),
    "a column of its own": plus("ID FORM LEMMA UPOS HEAD DEPREL MISC MY:MARKS", "MY:MARKS"),
    "PARSEME's column is not last": plus("ID FORM PARSEME:MWE LEMMA UPOS HEAD DEPREL MISC", "PARSEME:MWE"),
}
ENCODED = [
    *(pytest.param(layout, None, id=name) for name, layout in LAYOUTS.items()),
    pytest.param(lambda marked: plain(marked).replace("\n", "\r"), "utf-8", id="bare carriage returns"),
    pytest.param(LAYOUTS["CRLF"], "utf-16", id="UTF-16"),
]


@pytest.fixture(scope="module")
def judged_once(tmp_path_factory):
    folder = tmp_path_factory.mktemp("judged")
    warehouse = Warehouse(folder / "judged.duckdb")
    (folder / "c.conllu").write_text(plain(()))
    warehouse.load(folder / "c.conllu", grammar="garcia2019")
    warehouse.annotate_export("r", "ana", folder / "out", sheets="csv", examples=0)
    rows = [{"base": noun, "collocate": verb, "label": noun in MARKED, "lf": "Oper1"} for verb, noun in PAIRS]
    warehouse.annotate_import("r", write_csv(folder / "ana.csv", rows))
    return warehouse


@pytest.fixture
def judged(judged_once, copy_of):
    return copy_of(judged_once)


@pytest.mark.parametrize(("layout", "encoding"), ENCODED)
def test_marks_are_written_on_their_words_and_read_back(judged, layout, encoding):
    Path("bare.conllu").write_bytes(layout(()).encode(encoding or "utf-8"))
    judged.annotate_mark("r", "bare.conllu", "marked.conllu", encoding=encoding)
    assert Path("marked.conllu").read_bytes() == layout(MARKED).encode(encoding or "utf-8")
    judged.add_gold("g", "marked.conllu", encoding=encoding)
    assert {
        key(row): row["lexical_function"] if row["label"] else False for row in judged.sql("from gold_candidates")
    } == {("obj", noun, verb): noun in MARKED and "Oper1" for verb, noun in PAIRS}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (plain(MARKED).replace("1\tsee", " 1\tsee"), r"a.conllu:4: ID is ' 1'.*Fix the line.$"),
        (plain(MARKED).replace("1:obj__Oper1", '"1:obj__Oper1"'), "a.conllu:8: .* is not a mark"),
        (plus("ID FORM LEMMA UPOS HEAD DEPREL DEPS", "MISC")(()), "no column for marks"),
    ],
    ids=["a leading space", "a quoted mark", "no column"],
)
def test_what_cannot_be_placed_is_refused(judged, text, message):
    Path("a.conllu").write_text(text, "utf-8")
    with pytest.raises(CollocError, match=message):
        judged.add_gold("g", "a.conllu")
    with pytest.raises(CollocError, match=message):
        judged.annotate_mark("r", "a.conllu", "marked.conllu")


@pytest.mark.parametrize("missed", [0, 11])
def test_lines_out_of_step_with_the_reader_are_refused(warehouse, monkeypatch, missed):
    word_lines = MarkedText._word_lines
    monkeypatch.setattr(
        MarkedText, "_word_lines", lambda self: (line for n, line in enumerate(word_lines(self)) if n != missed)
    )
    Path("a.conllu").write_text(plain(MARKED))
    with pytest.raises(CollocError, match="do not match the words"):
        warehouse.add_gold("g", "a.conllu")


def test_a_gold_stores_no_home_folder(warehouse, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    Path("a.conllu").write_text(plain(MARKED).replace("0:root\t_", "0:root\t1:obj__", 1))
    warehouse.add_gold("g", tmp_path / "a.conllu")
    assert [row["path"] for row in warehouse.sql("from gold_sources")] == ["../a.conllu"]
    assert [row["place"] for row in warehouse.sql("from gold_uncovered")] == ["~/a.conllu:1"]
