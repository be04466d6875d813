"""Raw text through a parser: a toy one for the machinery, and the real spaCy and UDPipe."""

import gzip
import json
import subprocess
import sys
from importlib.resources import files
from pathlib import Path

import conllu
import pytest
from hypothesis import given
from hypothesis import strategies as st

from colloc_duck import Warehouse
from colloc_duck.errors import CollocError
from colloc_duck.ingest.texts import MAX_PARAGRAPH, plain_text
from colloc_duck.parsers import choice, raw_text
from colloc_duck.parsers.interface import ParsedWord, conllu_sentence


class Toy:
    """A paragraph is a sentence of nouns."""

    signature, language = "toy", "xx"
    seen, stop_at = [], None

    def __init__(self, argument):
        pass

    def parse(self, paragraphs):
        for paragraph in paragraphs:
            if paragraph == Toy.stop_at:
                raise KeyboardInterrupt
            Toy.seen.append(paragraph)
            yield conllu_sentence([ParsedWord(form, form, "NOUN") for form in paragraph.split()])


@pytest.fixture
def parse(warehouse, monkeypatch):
    """Write files into the folder `texts`, and load it with the toy parser."""
    monkeypatch.setitem(choice.PARSERS, "toy", Toy)
    monkeypatch.setattr(Toy, "seen", [])

    def parse(contents, **options):
        for name, content in contents.items():
            Path("texts", name).parent.mkdir(parents=True, exist_ok=True)
            Path("texts", name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return Warehouse(warehouse.path, threads=1).load("texts", **{"parser": "toy"} | options)

    return parse


def rows(warehouse, query):
    return [tuple(row.values()) for row in warehouse.sql(query)]


def test_files_and_records_become_documents(parse, warehouse):
    records = [
        {"id": 7, "Text": "one two\nthree", "year": 2020, "tags": ["a", "b"], "by": {"name": "A\tB"}, "none": None},
        {"text": ""},
    ]
    summary = parse(
        {
            "a.TXT": "\ufeffcafe\u0301\tau  lait\r\n\r\nsecond line",
            "empty.txt": "",
            "README.txt": "not this",
            "sub/b.jsonl.gz": gzip.compress("\n\n".join(map(json.dumps, records)).encode()),
        }
    )
    assert (summary.documents, summary.sentences, summary.tokens) == (4, 4, 8)
    assert rows(warehouse, "select doc_id, coalesce(text, '') from documents order by document") == [
        ("a", "café au lait\nsecond line"),
        ("empty", ""),
        ("7", "one two\nthree"),
        ("b-3", ""),
    ]
    fields = "metadata['year'], metadata['tags'], metadata['by.name'], metadata['none']"
    assert rows(warehouse, f"select {fields} from documents where doc_id = '7'") == [("2020", "a | b", "A B", None)]
    assert rows(warehouse, "select language from corpora") == [("xx",)]


def test_wrapped_lines_are_joined(parse):
    line = "a line that was broken to fit the width of the page and"
    assert "look wrapped" in repr(parse({"a.txt": f"{line}\n{line}\nends.\n\nNext."}))
    assert Toy.seen == [f"{line} {line} ends.", "Next."]
    assert parse({}, paragraphs="lines").sentences == 4


@given(
    st.lists(st.sampled_from(["word ", "end. ", "x" * 7000, "\n", "\n\n", "文。" * 3000]), max_size=12), st.booleans()
)
def test_long_paragraphs_are_split_without_loss(parts, wrapped):
    text = "".join(parts)
    paragraphs = [each.text for each in plain_text("a", enumerate(text.split("\n")), wrapped)]
    assert "".join("".join(paragraphs).split()) == "".join(text.split())
    assert max(map(len, paragraphs)) <= MAX_PARAGRAPH


def test_only_new_and_changed_files_are_parsed(parse):
    parse({"a.txt": "one", "b.txt": "two"})
    summary = parse({"b.txt": "two changed", "c.txt": "three", "copy.txt": "one"})
    assert Toy.seen == ["one", "two", "two changed", "three"] and summary.tokens == 4


def test_an_interrupted_load_goes_on_where_it_stopped(parse, warehouse, monkeypatch):
    monkeypatch.setattr(raw_text, "JOB_CHARACTERS", 3)
    monkeypatch.setattr(Toy, "stop_at", "three")
    with pytest.raises(KeyboardInterrupt):
        parse({"a.txt": "one", "b.txt": "two\nthree\nfour"})
    assert not warehouse.path.exists()
    Toy.stop_at = None
    assert parse({}).tokens == 4
    assert Toy.seen == ["one", "two", "three", "four"]
    assert not list(warehouse.path.parent.glob("*parses*"))


def test_the_saved_parse_is_conllu_that_loads_alike(parse, warehouse):
    parse({"a.txt": "one two\nthree"})
    parse({"sub/a.txt": "four five"}, save_parse="saved")
    saved = conllu.parse(Path("saved/a.txt.conllu").read_text("utf-8"))
    assert [(each.metadata["sent_id"], each.metadata["text"]) for each in saved] == [
        ("a.1.1", "one two"),
        ("a.2.1", "three"),
    ]
    warehouse.load("saved")
    query = "select * exclude (corpus) from scores where corpus = '{}' order by all"
    assert rows(warehouse, query.format("saved")) == rows(warehouse, query.format("texts")) != []
    with pytest.raises(CollocError, match="a.txt.conllu is an input"):
        parse({"a.txt": "other words"}, save_parse="saved")
    assert conllu.parse(Path("saved/a.txt.conllu").read_text("utf-8")) == saved


@pytest.mark.parametrize(
    ("name", "content", "options", "message"),
    [
        ("a.txt", "Some text.", {"parser": None}, "a.txt: this is raw text.*lang='en'.*parser='plain'"),
        ("a.txt", "Some text.", {"parser": "stanza:en"}, "no parser 'stanza:en'"),
        ("a.tt", "go\tVB\tgo\n", {"parser": None, "save_parse": "x"}, "`save_parse`"),
        ("a.txt", "Some text.", {"paragraphs": "lnes"}, "Did you mean 'lines'"),
        ("a.txt", "go\tVB\tgo\n", {}, "a.txt: this file has a word a line"),
        ("a.txt", "fine\ncafé".encode("cp1252"), {}, "a.txt:2: the text is not UTF-8.*encoding"),
        ("a.txt", "fine".encode("utf-16"), {}, "a.txt:1: the text is not UTF-8"),
        ("a.txt.gz", gzip.compress(b"fine", mtime=0)[:-6], {}, "a.txt.gz: the file is cut off"),
        ("a.jsonl", '{"text": "a"}\n{"text": ', {}, "a.jsonl:2: the line is not a whole JSON object"),
        ("a.jsonl", '{"body": "a"}', {}, "a.jsonl: no column looks like text. The columns are: body.*text_field"),
        ("a.jsonl", '{"text": "a"}\n{"body": "a"}', {}, "a.jsonl:2: the record has no field 'text', only body"),
    ],
)
def test_bad_input_is_explained(name, content, options, message, parse):
    with pytest.raises(CollocError, match=message):
        parse({name: content}, **options)


def test_the_cures_work(parse):
    records = '{"body": "café"}\n[1]\n'.encode("cp1252")
    summary = parse({"a.jsonl": records}, text_field="body", encoding="cp1252", skip_invalid=True)
    assert Toy.seen == ["café"] and "Left out 1 invalid record: texts/a.jsonl:2" in repr(summary)


def test_a_line_past_the_limit_is_refused(parse):
    with pytest.raises(CollocError, match="a.txt:2: the line is longer than the limit of 32 MB"):
        parse({"a.txt": b"fine\n" + b"x" * (34 << 20)})


def test_a_missing_extra_gives_the_command():
    """A process that cannot see the packages stands for an installation without them."""
    code = """
import importlib.metadata, sys
def version(package):
    raise importlib.metadata.PackageNotFoundError(package)
from colloc_duck import CollocError
importlib.metadata.version = version
sys.modules.update(dict.fromkeys(["spacy", "ufal", "farahidi"]))
from colloc_duck.parsers.choice import make_parser
for name in ("spacy:model", "udpipe:file", "arabic"):
    try:
        make_parser(name)
    except CollocError as error:
        print(str(error).rpartition("run: ")[2])
"""
    said = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert said.splitlines() == [f'pip install ".[{extra}]"' for extra in ("spacy", "udpipe", "arabic")]


def test_spacy_finds_make_decision(cli, warehouse, english):
    text = "The board made a difficult decision. Decisions were made quickly.\nWe rely on the advice of experts.\n"
    cli("load", "-", "--lang", "en", input=text)
    found = rows(warehouse, "select relation, base, collocate, frequency from scores")
    assert {("obj", "decision", "make", 2), ("obl:on", "advice", "rely", 1), ("nmod:of", "expert", "advice", 1)} <= set(
        found
    )
    assert rows(warehouse, "select text from sentences order by sentence")[0] == (
        "The board made a difficult decision.",
    )
    assert "python -m spacy download en_none" in cli("load", "-", "--parser", "spacy:en_none", status=1).stderr


@pytest.fixture(scope="module")
def udpipe_model(tmp_path_factory):
    """A tiny model, trained on the demo corpus."""
    udpipe = pytest.importorskip("ufal.udpipe")
    reader, sentences = udpipe.InputFormat.newConlluInputFormat(), udpipe.Sentences()
    reader.setText((files("colloc_duck.demo") / "demo.conllu").read_text("utf-8"))
    while len(sentences) < 120 and reader.nextSentence(sentence := udpipe.Sentence()):
        sentences.push_back(sentence)
    steps = (
        "epochs=2;dimension=16;segment_size=10",
        "iterations=3",
        "iterations=3;hidden_layer=20;embedding_form=10;structured_interval=0",
    )
    model = udpipe.Trainer.train("morphodita_parsito", sentences, udpipe.Sentences(), *steps)
    path = tmp_path_factory.mktemp("udpipe") / "demo.udpipe"
    path.write_bytes(model if isinstance(model, bytes) else model.encode("utf-8", "surrogateescape"))
    return path


def test_udpipe_in_worker_processes_from_a_plain_script(udpipe_model, warehouse):
    demo = conllu.parse((files("colloc_duck.demo") / "demo.conllu").read_text("utf-8"))
    Path("a.txt").write_text("\n".join(each.metadata["text"] for each in demo[:120]), "utf-8")
    script = f"""
from colloc_duck import Warehouse
from colloc_duck.parsers import raw_text
print("started")
raw_text.JOB_CHARACTERS = 1000
for threads in (1, 2):
    Warehouse(threads=threads).load("a.txt", f"on{{threads}}", parser={f"udpipe:{udpipe_model}"!r}, paragraphs="lines")
"""
    Path("script.py").write_text(script)
    done = subprocess.run([sys.executable, "-X", "faulthandler", "script.py"], capture_output=True, text=True)
    assert (done.returncode, done.stdout, done.stderr) == (0, "started\n", "")
    query = "select * exclude (corpus) from tokens where corpus = '{}' order by sentence, id"
    assert rows(warehouse, query.format("on1")) == rows(warehouse, query.format("on2"))
    assert rows(warehouse, "select count(*) from scores where relation = 'obj' and base = 'decision'")[0][0] > 0


def test_a_file_that_is_no_udpipe_model(load):
    pytest.importorskip("ufal.udpipe")
    with pytest.raises(CollocError, match="names no model file"):
        load("Some text.", "c.txt", parser="udpipe:missing.udpipe")
    with pytest.raises(CollocError, match="is not a UDPipe 1 model"):
        load("Some text.", "c.txt", parser="udpipe:c.txt")
