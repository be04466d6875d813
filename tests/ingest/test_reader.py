"""The CoNLL-U reader against the `conllu` package, on clean, untidy and broken files."""

import bz2
import gzip
import lzma
import os
import random
import re
import unicodedata
from collections import Counter
from pathlib import Path

import numpy as np
import pyarrow as pa
import pytest
from corpus_text import random_corpus, sentence
from hypothesis import given
from hypothesis import strategies as st
from oracle import lemma_of, public_rows, sentences_of

from colloc_duck import CollocError, Warehouse
from colloc_duck.ingest.batch import PADDING, Chunk, Part, Unreadable
from colloc_duck.ingest.conll import ConllReader
from colloc_duck.ingest.inputs import Input
from colloc_duck.ingest.lines import Page
from colloc_duck.ingest.options import ReadOptions
from colloc_duck.ingest.pipeline import read_batches
from colloc_duck.ingest.sources import Ledger
from colloc_duck.ingest.tagmap import load_tagmap
from colloc_duck.ingest.vertical import VerticalReader

GOOD = sentence("heavy/ADJ/2/amod rain/NOUN/0/root", "sent_id = 1")
FUZZ_CASES = int(os.environ.get("COLLOC_DUCK_FUZZ_CASES", "300"))


def read(data, chunk_bytes=1 << 20, skip_invalid=False):
    """The tokens and problems that the reader finds, without a warehouse."""
    Path("in.conllu").write_bytes(data)
    inputs, ledger = [Input("in.conllu", "in.conllu", "in.conllu")], Ledger([], 1, Path())
    tokens, problems = [], []
    options = ReadOptions()
    for batch in read_batches(inputs, ledger, options, threads=2, chunk_bytes=chunk_bytes, skip_invalid=skip_invalid):
        places = np.arange(batch.lengths.sum())
        words, links = batch.entries(places).to_pylist(), batch.tokens.links(places).to_pydict()
        words = ["\t".join(word.split("\t")[:5]) for word in words]
        tokens += zip(links["id"], words, links["head"], links["deprel"], strict=True)
        problems += batch.problems
    return tokens, problems


def expected_tokens(text):
    return [
        (
            word["id"],
            "\t".join(word[name] for name in ("form", "lemma", "upos", "xpos", "feats")),
            -1 if word["head"] is None else word["head"],
            word["deprel"],
        )
        for _, words, _ in sentences_of(text)
        for word in words
    ]


@given(st.integers(0, 10**6), st.integers(20, 5000))
def test_tokens_equal_the_oracles_at_any_chunk_size(seed, chunk_bytes):
    text = random_corpus(seed, 15)
    assert read(text.encode(), chunk_bytes) == (expected_tokens(text), [])


def mutated(text, pick):
    lines = text.split("\n")
    at = pick.randrange(len(lines))
    fields = lines[at].split("\t")
    match pick.randrange(7):
        case 0:
            del lines[at]
        case 1:
            lines.insert(at, pick.choice(lines))
        case 2:
            fields[pick.choice([0, 6, -1]) % len(fields)] = pick.choice(
                ["", "_", "0", "1", "-1", "99", "2-1", "1.", "x"]
            )
            lines[at] = "\t".join(fields)
        case 3:
            lines[at] = lines[at].replace("\t", pick.choice([" ", "", "\t\t"]), pick.randint(1, 9))
        case 4:
            lines[at : at + 2] = ["".join(lines[at : at + 2])]
        case 5:
            return text[: pick.randrange(len(text))]
        case _:
            cut = pick.randrange(len(text))
            return text[:cut] + pick.choice("\t\n#-.1_\x01") + text[cut:]
    return "\n".join(lines)


def is_valid(block):
    """The rules of the format, written out line by line."""
    rows = [line.rstrip().split("\t") for line in block.split("\n") if line.strip() and not line.startswith("#")]
    tabs = [line.count("\t") for line in block.split("\n") if line.strip() and not line.startswith("#")]
    if any(len(row) > 10 or count < 9 for row, count in zip(rows, tabs, strict=True)):
        return False
    words = [row for row in rows if row[0].isdigit()]
    if [int(row[0]) for row in words] != list(range(1, len(words) + 1)):
        return False
    seen = covered = 0
    for row in rows:
        if row[0].isdigit():
            seen += 1
            head_fits = row[6] == "_" or (row[6].isdigit() and int(row[6]) <= len(words) and int(row[6]) != seen)
            if not (row[1] and head_fits):
                return False
        elif span := re.fullmatch(r"(\d+)-(\d+)", row[0]):
            if not covered < seen + 1 == int(span[1]) <= int(span[2]) <= len(words):
                return False
            covered = int(span[2])
        elif not re.fullmatch(r"\d+\.\d+", row[0]):
            return False
    heads = {int(row[0]): int(row[6].replace("_", "0")) for row in words}
    ancestors = set(heads)
    for _ in words:
        ancestors = {heads[each] for each in ancestors} - {0}
    return not ancestors


def test_fuzzed_files_lose_exactly_their_invalid_sentences():
    refused = 0
    for seed in range(FUZZ_CASES):
        pick = random.Random(seed)
        text = GOOD + mutated(random_corpus(seed, 3), pick)
        blocks = re.split(r"\n[ \t]*(?=\n)", f"\n{text}\n")
        valid = [block for block in blocks if is_valid(block)]
        tokens, problems = read(text.encode(), pick.choice([300, 1 << 20]), skip_invalid=True)
        assert len(problems) == len(blocks) - len(valid), (seed, problems)
        # The oracle splits at double spaces and reads only canonical numbers, so give it the word lines alone.
        words = [[line for line in block.split("\n") if line.partition("\t")[0].isdigit()] for block in valid]
        tidy = "".join(
            "".join(re.sub(r"(^|(?<=\t))0+(?=\d+\t)", "", line) + "_\n" for line in lines) + "\n" for lines in words
        )
        if "\t\t" not in tidy and not re.search(r"\t0\d", text):
            assert tokens == expected_tokens(tidy), seed
        refused += bool(problems)
    assert FUZZ_CASES * 0.2 < refused < FUZZ_CASES * 0.9


def test_only_what_python_decodes_is_utf8_at_any_place_in_a_stride():
    edges = [0, 0x41, 0x80, 0x8F, 0x90, 0x9F, 0xA0, 0xBF, 0xC1, 0xC2, 0xDF, 0xE0, 0xE1, 0xED, 0xEF, 0xF0, 0xF4, 0xF5]
    pick, accepted = random.Random(1), 0
    for _ in range(10 * FUZZ_CASES):
        odd = bytes([pick.choice(edges), *pick.choices(edges[1:8] * 4 + edges, k=pick.randrange(4))])
        chunk = Chunk(b"#" * pick.randint(59, 65) + odd + b"\n\n" + PADDING, [Part(1, 0, True)])
        if b"\0" in odd or odd.decode(errors="ignore").encode() != odd:
            with pytest.raises(Unreadable, match="not UTF-8"):
                Page(chunk)
        else:
            accepted += Page(chunk).line(0).endswith(odd.decode())
    assert accepted > FUZZ_CASES / 2


NOISE = [*"\t\t\t\n\n\r <>/=\"'#-._012é\ufeff", "<s", "<doc", "<g/>", "\n<p a=", "# newdoc", "# text = ", "\t" * 70]
NOISE += ["\n" * 70, "x" * 70, "SpaceAfter=No", "\n1\t", "\n1-2\t", "\t_" * 8 + "\n"]
NOISE += ["\n# newpar\n", "\n# sent_id\n", "\n <div>\n", "\n</div>\n", "&", "|"]


def test_noise_is_read_or_refused_in_any_order_of_columns():
    tokens = 0
    for seed in range(FUZZ_CASES):
        pick = random.Random(seed)
        names = ["form", *pick.sample(["id", "lemma", "xpos", "head", "deprel", "misc", "_"], pick.randrange(4))]
        columns = tuple(pick.sample(names, len(names)))
        marking = pick.choice(["tags", "blank lines", "unmarked"])
        tagmap = pick.choice([None, load_tagmap("penn")])
        readers = [ConllReader(), ConllReader(columns, tagmap)]
        reader = pick.choice([*readers, VerticalReader(columns, tagmap, marking, "doc")])
        cells = [pick.choice(["1", "0"]) if name in ("id", "head") else "a" for name in reader.columns]
        lines = ["\t".join(cells) + "\n", "\n<s>\n\n"] * 20
        text = "".join(pick.choices(NOISE + lines, k=pick.randrange(300))) + "\n\n"
        batch = reader.parse(Chunk(text.encode() + PADDING, [Part(1, 0, True)]))
        places = np.arange(batch.lengths.sum())
        assert len(batch.entries(places)) == len(places) and len(reader.carry(text.encode())) <= len(text.encode())
        for word in batch.tokens.words(places).to_pylist():
            assert all(cell in text for cell in word.split("\t")), seed
        for texts in (*batch.comments, batch.tokens.links(places)):
            texts.validate(full=True)
        assert all(1 <= problem.line <= batch.lines == text.count("\n") for problem in batch.problems), seed
        tokens += len(places)
    assert tokens > FUZZ_CASES


def test_words_keep_their_codes_and_counts_as_the_vocabulary_grows(load, warehouse):
    forms = [f"{'x' * (number % 150)}{number % 4}" for number in range(700)]
    text = "".join(sentence(f"{form}/X/0/root") for form in forms)
    load(text, chunk_bytes=3000, grammar="garcia2019")
    load("# again\n" + text, "again.conllu")
    assert [row["form"] for row in warehouse.sql("select form from tokens order by sentence")] == forms * 2
    counts = warehouse.sql("select form, frequency from coded_1.words join coded_1.word_counts using (word)")
    assert sorted(tuple(row.values()) for row in counts) == sorted(Counter(forms * 2).items())


def test_views_hold_what_the_file_has(load, warehouse):
    text = random_corpus(3, 60)
    summary = load(text, chunk_bytes=700)
    expected = [
        (number, word["id"], word["form"], lemma_of(word), word["upos"], word["head"], word["deprel"])
        for number, (_, words, _) in enumerate(sentences_of(text), 1)
        for word in words
    ]
    rows = warehouse.sql("select sentence, id, form, lemma, upos, head, deprel from tokens order by 1, 2").rows()
    assert [tuple(row.values()) for row in rows] == expected
    found = warehouse.sql("select document, sent_id, metadata['speaker'] from sentences order by sentence").rows()
    parsed = list(sentences_of(text))
    assert [tuple(row.values()) for row in found] == [
        (d, s.metadata["sent_id"], s.metadata["speaker"]) for d, _, s in parsed
    ]
    missing = sum(word["lemma"] == "_" != word["form"] for _, words, _ in parsed for word in words)
    assert (summary.tokens, summary.documents, summary.missing_lemmas) == (len(expected), parsed[-1][0], missing)


@pytest.mark.parametrize("name", ["en/en_ewt", "pt/pt_bosque", "ar/ar_pud"])
def test_text_is_rebuilt_in_its_own_spacing(data, warehouse, name):
    path = data / "corpora" / f"{name}.conllu.gz"
    warehouse.load(path, grammar="garcia2019")
    source = unicodedata.normalize("NFC", gzip.decompress(path.read_bytes()).decode())
    expected = [" ".join(text.split()) for text in re.findall(r"^# text = (.*)", source, re.MULTILINE)]
    assert [row["text"] for row in warehouse.sql("select text from sentences order by sentence")] == expected


def test_spacing_comes_from_the_text_when_misc_lacks_it(load, warehouse):
    load(
        sentence("Oh/X/0/root ,/X/1/x é/X/1/x !/X/1/x", "text = Oh, é!")
        + sentence("a/X/0/root b/X/1/x", "text = other")
    )
    assert [row["text"] for row in warehouse.sql("from sentences order by sentence")] == ["Oh, é!", "a b"]


@pytest.mark.parametrize("chunk_bytes", [16, None])
def test_documents_and_their_metadata(load, warehouse, chunk_bytes):
    text = "# global.columns = ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC\n\n# newdoc id = empty\n\n"
    text += sentence("a/X/0/root", "year = 2001", "newdoc_id = one", "newdoc genre = news", "who = A", "who = twice")
    text += sentence("b/X/0/root", "who: B", "sent_id s2") + sentence("c/X/0/root", "newdoc")
    load(text, chunk_bytes=chunk_bytes)
    documents = warehouse.sql("select doc_id, tokens, metadata, text from documents order by document").rows()
    assert [tuple(row.values()) for row in documents] == [
        ("empty", 0, {"id": "empty"}, None),
        ("one", 2, {"id": "one", "year": "2001", "genre": "news"}, "a\nb"),
        (None, 1, {}, "c"),
    ]
    rows = warehouse.sql("select sent_id, metadata['who'] from sentences order by sentence").rows()
    assert [tuple(row.values()) for row in rows] == [(None, "A"), ("s2", "B"), (None, None)]


CLEAN = random_corpus(5, 12)
UNTIDY = {
    "crlf": CLEAN.replace("\n", "\r\n").encode(),
    "bom": b"\xef\xbb\xbf" + CLEAN.encode(),
    "boms of joined files": CLEAN.replace("\n", "\n\ufeff").replace("# newdoc", "\ufeff# newdoc").encode(),
    "nfd": unicodedata.normalize("NFD", CLEAN).encode(),
    "no last newline": CLEAN.rstrip().encode(),
    "doubled blank lines": ("\n" + CLEAN.replace("\n\n", "\n\n\n")).encode(),
    "trailing spaces": CLEAN.replace("\n", "  \n").encode(),
    "trailing tabs": CLEAN.replace("\n", "\t\t\r\n").encode(),
    "gz": gzip.compress(CLEAN.encode(), mtime=0),
    "bz2": bz2.compress(CLEAN.encode()),
    "xz": lzma.compress(CLEAN.encode()),
    "zst": pa.compress(CLEAN.encode(), "zstd", asbytes=True),
}


@pytest.fixture(scope="module")
def clean_rows(tmp_path_factory):
    folder = tmp_path_factory.mktemp("clean")
    (folder / "c.conllu").write_bytes(CLEAN.encode())
    (clean := Warehouse(folder / "db")).load(folder / "c.conllu", grammar="garcia2019")
    return str(public_rows(clean)).replace(str(folder), "")


@pytest.mark.parametrize("kind", UNTIDY)
def test_untidy_files_read_as_the_clean_one(load, warehouse, clean_rows, tmp_path, kind):
    load(UNTIDY[kind], grammar="garcia2019", chunk_bytes=900)
    assert str(public_rows(warehouse)).replace(str(tmp_path), "") == clean_rows


def test_other_encodings_are_refused_until_named(load, warehouse):
    text = GOOD + sentence("café/NOUN/0/root")
    for encoding, line in [("cp1252", 5), ("utf-16", 1)]:
        with pytest.raises(CollocError, match=rf"c.conllu:{line}: .*encoding=.cp1252"):
            load(text.encode(encoding))
        load(text.encode(encoding), encoding=encoding)
        assert warehouse.sql("select form from tokens where id = 1 and head = 0").rows() == [{"form": "café"}]


BROKEN = {
    "9 columns": (GOOD.replace("\tamod\t_", "\tamod"), 2),
    "11 columns": (GOOD.replace("\tamod", "\tamod\t_"), 2),
    "separated by spaces": (GOOD.replace("\t", " "), 2),
    "HEAD is 41, but the sentence has 2 words": (GOOD.replace("\t2\tamod", "\t41\tamod"), 2),
    "HEAD is 1, the word itself": (GOOD.replace("\t2\tamod", "\t1\tamod"), 2),
    "HEAD is 3, whose own heads lead back": (sentence("a/X/4/x b/X/3/x c/X/4/x d/X/2/x e/X/0/root"), 2),
    "HEAD is '-1'": (GOOD.replace("\t2\tamod", "\t-1\tamod"), 2),
    "ID is 3, but word 2": (GOOD.replace("2\train", "3\train"), 3),
    "ID is 'two'": (GOOD.replace("2\train", "two\train"), 3),
    "no blank line": (GOOD[:-1] + GOOD, 5),
    "range 2-3": (GOOD.replace("2\train", "2-3\tx" + "\t_" * 8 + "\n2\train"), 3),
}


@pytest.mark.parametrize("cause", BROKEN)
def test_a_malformed_line_is_named(cause):
    broken, line = BROKEN[cause]
    text = (GOOD * 50 + broken + GOOD).encode()
    for chunk_bytes in (100, 1 << 20):
        with pytest.raises(CollocError, match=rf"^in.conllu:{200 + line}: .*{cause}.*skip_invalid=True"):
            read(text, chunk_bytes)
        assert read(text, chunk_bytes, skip_invalid=True)[0] == expected_tokens(GOOD * 51)


def test_a_range_past_its_sentence_spares_the_next():
    spanned = GOOD.replace("1\theavy", "1-2\tx" + "\t_" * 8 + "\n1\theavy")
    assert read((BROKEN["range 2-3"][0] + spanned).encode(), skip_invalid=True)[0] == expected_tokens(GOOD)


def test_skipped_sentences_are_listed_with_their_own_file(warehouse, tmp_path):
    (tmp_path / "a.conllu").write_text(GOOD)
    (tmp_path / "b.conllu").write_text(GOOD + BROKEN["9 columns"][0])
    assert warehouse.load(tmp_path, skip_invalid=True).sentences == 2
    [row] = warehouse.sql("from invalid_sentences")
    assert (Path(row["source"]).name, row["line"]) == ("b.conllu", 6)


@pytest.mark.parametrize("kind", ["gz", "bz2", "xz", "zst"])
def test_a_cut_off_archive_is_refused(kind):
    with pytest.raises(CollocError, match=r"in.conllu:\d+: the file is cut off"):
        read(UNTIDY[kind][:-20], skip_invalid=True)


def test_limits():
    with pytest.raises(CollocError, match="in.conllu:5: the line is longer than the limit"):
        read(GOOD.encode() + b"x" * (9 << 20))
    with pytest.raises(CollocError, match="in.conllu:50001: the sentence is longer than the limit"):
        read(sentence("a/X/0/root " * 50_001).encode())
    with pytest.raises(CollocError, match="no sentence ends in the next 32 MB"):
        read(GOOD[:-1].encode() * 500_000)
