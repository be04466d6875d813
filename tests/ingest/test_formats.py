"""CoNLL-U Plus, CoNLL-X, vertical files and TreeTagger output."""

import gzip
import pickle
import random
import re
import unicodedata
from collections import Counter
from itertools import permutations
from pathlib import Path

import numpy as np
import pytest
from corpus_text import sentence
from hypothesis import given, settings
from hypothesis import strategies as st

from colloc_duck.errors import CollocError
from colloc_duck.ingest.formats import choose_reader
from colloc_duck.ingest.inputs import Input
from colloc_duck.ingest.options import ReadOptions
from colloc_duck.ingest.pipeline import read_batches
from colloc_duck.ingest.sources import Ledger
from colloc_duck.ingest.tagmap import fitting_tagmap

TAGGED = "We\tPP\twe\nmade\tVVD\tmake\na\tDT\ta\nhard\tJJ\thard\ndecision\tNN\tdecision\n.\tSENT\t.\n"
VERTICAL = f"""<?xml version="1.0"?>
<corpus name="mini">
<doc id="d1" genre='news &amp; views' year=2020>
<p n="1">
<s id="s1" mood="calm">
{TAGGED.replace(chr(10) + ".", chr(10) + "<g/>" + chr(10) + ".")}</s>
<s>
<hi rend="bold">
R&amp;D\tNP\t<unknown>
</hi>
<\tSYM\t<unknown>
#\t#\t#
12\tCD\t@card@
</s>
</p>
</doc>
<doc id="empty">
</doc>
</corpus>
"""


def rows(warehouse, query):
    return [tuple(row.values()) for row in warehouse.sql(query)]


def texts(warehouse):
    return [text for (text,) in rows(warehouse, "select text from sentences order by sentence")]


def read(paths, chunk_bytes=1 << 20, **options):
    """Each document's comments and sentences, and the problems, straight from the readers."""
    inputs = [Input(str(path), str(path), str(path)) for path in paths]
    batches = read_batches(
        inputs,
        Ledger([], 1, Path("spool")),
        ReadOptions(**options),
        threads=1,
        skip_invalid=True,
        chunk_bytes=chunk_bytes,
    )
    documents, problems = [], []
    for batch in batches:
        first = len(documents) - 1
        documents += [(comments, []) for comments in batch.comments.documents.to_pylist()]
        places = np.arange(batch.lengths.sum())
        spaces = batch.tokens.links(places)["space_after"].to_pylist()
        words = zip(batch.tokens.words(places).to_pylist(), spaces, strict=True)
        for document, count, comments in zip(
            batch.owners, batch.lengths, batch.comments.sentences.to_pylist(), strict=True
        ):
            documents[first + document][1].append((comments, [next(words) for _ in range(count)]))
        problems += batch.problems
    return documents, problems


def test_a_vertical_file_gives_words_spacing_and_metadata(load, warehouse):
    summary = load(VERTICAL, "c.vert", columns="word, tag, lemma")
    assert (summary.documents, summary.sentences, summary.tokens, summary.grammars) == (2, 2, 10, ["tags"])
    assert "tag map penn" in repr(summary) and "not marked" not in repr(summary)
    assert texts(warehouse) == ["We made a hard decision.", "R&D < # 12"]
    lemmas = rows(warehouse, "select lemma, upos from tokens order by sentence, id")
    assert lemmas[-5:] == [(".", "PUNCT"), ("r&d", "PROPN"), ("<", "SYM"), ("#", "SYM"), ("12", "NUM")]
    fields = "doc_id, tokens, metadata['genre'], metadata['year'], metadata['corpus_name']"
    assert rows(warehouse, f"select {fields} from documents order by document") == [
        ("d1", 10, "news & views", "2020", "mini"),
        ("empty", 0, None, None, "mini"),
    ]
    fields = "sent_id, metadata['s_mood'], metadata['p_n'], metadata['hi_rend']"
    assert rows(warehouse, f"select {fields} from sentences order by sentence") == [
        ("s1", "calm", "1", None),
        (None, None, "1", None),
    ]
    assert rows(warehouse, "select relation, base, collocate from scores order by 1") == [
        ("adj_noun", "decision", "hard"),
        ("verb_noun", "decision", "make"),
    ]


@pytest.mark.parametrize(
    "save",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\n\ufeff"),
        lambda text: text.replace("\n", " \n"),
        lambda text: text.replace("\n", "\t\t\n"),
        lambda text: text.replace("\n", "\n\n").rstrip(),
        lambda text: text.replace("made\t", "made\t\t"),
        lambda text: re.sub("(?m)^</?(doc|s|p|g)", lambda found: found[0].upper(), text),
    ],
)
def test_a_vertical_file_as_it_is_saved(save):
    Path("a.vert").write_bytes(VERTICAL.encode())
    Path("b.VERT").write_bytes(save(VERTICAL).encode())
    clean, saved = (read([name], columns=("form", "xpos", "lemma")) for name in ("a.vert", "b.VERT"))
    assert saved == clean and len(clean[0]) == 3


def test_columns_are_asked_for_and_checked(load):
    text = f"<s>\n{TAGGED * 3}</s>\n"
    with pytest.raises(CollocError, match=r"c.vrt: .*`columns='form,xpos,lemma'`\."):
        load(text, "c.vrt")
    with pytest.raises(CollocError, match="wrong way round"):
        load(text, "c.vrt", columns="form,lemma,xpos")
    with pytest.raises(CollocError, match="names 2 columns, but the lines have 3"):
        load(text, "c.vrt", columns="form,xpos")
    with pytest.raises(CollocError, match="Did you mean 'lemma'"):
        load(text, "c.vrt", columns="form,xpos,lema")
    with pytest.raises(CollocError, match="which column is the form"):
        load(text, "c.vrt", columns="_,xpos,lemma")
    with pytest.raises(CollocError, match="columns='form,lemma,xpos'"):
        load(re.sub(r"\t(.*)\t(.*)", r"\t\2\t\1", TAGGED), "c.txt")


@pytest.mark.parametrize(
    ("name", "text", "options"),
    [
        ("c.txt", TAGGED, {}),
        ("c.vrt", TAGGED, {"input_format": "TreeTagger"}),
        ("c.tsv", "Word\tPOS\tLemma\n" + TAGGED, {}),
        ("c.vrt", "<!-- #vrt positional-attributes: word pos lemma -->\n" + TAGGED, {}),
        ("c.vert", re.sub(r"\t(.*)\t(.*)", r"\tx\t\2-n\t\1", TAGGED), {"columns": ["form", "_", "lempos", "xpos"]}),
        ("c.conllup", "# global.columns = FORM XPOS LEMMA\n" + TAGGED, {}),
    ],
)
def test_other_ways_to_know_the_columns(name, text, options, load, warehouse):
    load(text, name, **options)
    assert rows(warehouse, "select form, lemma, upos, xpos from tokens order by id")[:2] == [
        ("We", "we", "PRON", "PP"),
        ("made", "make", "VERB", "VVD"),
    ]


def test_standard_input(cli, warehouse):
    assert "6 tokens" in cli("load", "-", input=gzip.compress(TAGGED.encode())).stderr
    assert texts(warehouse) == ["We made a hard decision ."]


def test_unmarked_sentences_end_at_final_tags_and_paragraphs(load, warehouse):
    lines = 'Title </head> ( Yes . ) Why ? ! He said <hi> no </hi> . <g/> " Then ;/SENT more <p> End'
    text = "".join(
        f"{line}\n" if line[0] == "<" else f"{line.partition('/')[0]}\t{line.partition('/')[2] or 'NN'}\n"
        for line in lines.split()
    )
    assert "Sentences are not marked" in repr(load(text, "c.vert", columns="form,xpos"))
    assert texts(warehouse) == ["Title", "( Yes . )", "Why ? !", 'He said no ."', "Then ;", "more", "End"]


def test_the_document_is_the_innermost_structure_unless_named(load, warehouse):
    text = f'<session year="1">\n<speaker who="A">\n{TAGGED}</speaker>\n<speaker who="B">\n{TAGGED}</speaker>\n'
    assert "Each <speaker> is a document" in repr(load(text, "c.vrt", columns="form,xpos,lemma"))
    query = "select metadata['who'], metadata['session_year'] from documents order by document"
    assert rows(warehouse, query) == [("A", "1"), ("B", "1")]
    assert load(text, "c.vrt", columns="form,xpos,lemma", document_tag="session").documents == 1
    assert rows(warehouse, "select metadata['speaker_who'] from sentences order by sentence") == [("A",), ("B",)]


def test_a_parsed_vertical_file(load, warehouse):
    text = "<s>\nmake\tVERB\t1\t0\troot\nplans\tNOUN\t2\t1\tobj\n</s>\n"
    load(text, "c.vert", columns="form,upos,id,head,deprel")
    assert rows(warehouse, "select relation, base, collocate from scores") == [("obj", "plans", "make")]
    with pytest.raises(CollocError, match="c.vert:3: HEAD is 7, but the sentence has 2 words"):
        load(text.replace("1\tobj", "7\tobj"), "c.vert", columns="form,upos,id,head,deprel")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("odd\tNN", "the line has 2 columns, but this file has 3"),
        ("odd\tNN\todd\tmore", "the line has 4 columns"),
        ("odd NN odd", "the columns are separated by spaces"),
        ("\tNN\todd", "FORM is empty"),
        ('<doc id="cut off', "the line is neither a word nor one whole tag"),
    ],
)
def test_an_invalid_line_is_named_or_skipped(line, cause, load, warehouse):
    text = f"<s>\n{TAGGED}</s>\n<s>\n{line}\n{TAGGED}</s>\n<s>\n{TAGGED}</s>\n"
    with pytest.raises(CollocError, match=f"c.vert:10: {cause}"):
        load(text, "c.vert", columns="form,xpos,lemma")
    assert load(text, "c.vert", columns="form,xpos,lemma", skip_invalid=True).tokens == 12
    assert rows(warehouse, "select line from invalid_sentences") == [(10,)]


def test_a_sentence_without_end_is_refused(load):
    with pytest.raises(CollocError, match="c.txt:50001: the sentence is longer than the limit"):
        load("word\tNN\tword\n" * 50_001, "c.txt")


def random_vertical(pick, marked):
    """Text with tags that need not nest, and its documents as a line-by-line reading finds them."""
    lines, documents, opened = ['<doc id="0">'], [("", []), ("# newdoc id = 0\n", [])], {}
    outside = False
    for number in range(1, pick.randint(2, 60)):
        if pick.random() < 0.15:
            outside = pick.random() < 0.3
            lines += ["</doc>", *[f'<doc id="{number}">'] * (not outside)]
            documents.append(("" if outside else f"# newdoc id = {number}\n", []))
        if pick.random() < 0.3:
            opened["p"] = f"# p_n = {number}\n" if pick.random() < 0.7 else ""
            lines.append(f'<p n="{number}">' if opened["p"] else "</p>")
        words = [[pick.choice(["a", "né", "#", "<", "_", "New York", "قرار"]), True] for _ in range(pick.randint(1, 6))]
        words.append([pick.choice(".?؟"), True])
        lines += [f'<s id="{number}">'] * marked
        for word in words:
            lines.append(f"{word[0]}\tNN\t<unknown>")
            if word is not words[-1] and pick.random() < 0.2:
                word[1] = False
                lines.append("<g/>")
        lines += ["</s>"] * marked
        comments = opened.get("p", "") + f"# sent_id = {number}\n" * marked
        documents[-1][1].append((comments, [(f"{form}\tNN\t<unknown>", space) for form, space in words]))
    return "\n".join(lines) + "\n", documents


@settings(max_examples=10)
@given(st.integers(0, 10**6), st.booleans(), st.sampled_from([40, 150, 1000, 1 << 20]))
def test_vertical_files_match_an_oracle_at_any_chunk_size(seed, marked, chunk_bytes):
    pick, expected = random.Random(seed), []
    paths = [Path(f"{number}.vert") for number in range(3)]
    for number, path in enumerate(paths):
        text, documents = random_vertical(pick, marked)
        path.write_text(f"<!-- {number} -->\n{text}", "utf-8")
        expected += documents
    assert read(paths, chunk_bytes, columns=("form", "xpos", "lemma")) == (expected, [])


@settings(max_examples=10)
@given(st.integers(0, 10**6), st.sampled_from([30, 100, 400]), st.sampled_from(["\n", "\r\n"]))
def test_damaged_vertical_files_do_not_depend_on_the_chunk_size(seed, chunk_bytes, newline):
    pick = random.Random(seed)
    odd = ["", "<g/>", "</p>", '<p n="1">', '<u who="x">', "</u>", '<hi a="b">', "</hi>", "<doc>", "</doc>", "<lb/>"]
    odd += ['<div n="1">', '  <div n="2">', "\t</div>", '<doc id="x">', "has\tVHZ\thave", " gone\tVVN\tgo"]
    odd += [".\tSENT\t.", ")\t)\t)", "x\tSENT\tx", "short", "a\t\tNN\ta", "<br>\tNN\t<unknown>", "<unclosed"]
    odd += ["<s>", "</s>", '<s id="7">'] * pick.randint(0, 1)
    lines = [pick.choice(odd) if pick.random() < 0.4 else "a\tNN\ta" for _ in range(300)]
    Path("c.vert").write_bytes(newline.join(lines).encode())
    options = {"columns": ("form", "xpos", "lemma")}
    assert read(["c.vert"], chunk_bytes, **options) == read(["c.vert"], **options)


# Each tiny file, and the UD tags of its words.
TINY = {
    "Was\tVBD\tbe\nworse\tJJR\tbad\nme\tPP\tI\n": "AUX ADJ PRON",
    "Oh\tUH\toh\n,\t,\t,\n:\t:\t:\n": "INTJ PUNCT PUNCT",
    "Dogs\tNNS\tdog\nbark\tVVP\tbark\n:-)\tEMO\t:-)\n": "NOUN VERB PUNCT",
    "Wir\tPPER\twir\nsind\tVAFIN\tsein\n.\t$.\t.\n": "PRON AUX PUNCT",
    "hiša\tNcfsn\thiša\nv\tSl\tv\n": "NOUN ADP",
    "hiša\tSozei\thiša\nstara\tPpnzei\tstar\n": "NOUN ADJ",
}


def test_each_tiny_file_gets_its_own_tag_map(warehouse):
    Path("c").mkdir()
    for number, text in enumerate(TINY):
        Path(f"c/{number}.txt").write_text(text, "utf-8")
    warehouse.load("c")
    tags = [tag for (tag,) in rows(warehouse, "select upos from tokens order by sentence, id")]
    assert tags == " ".join(TINY.values()).split()


def test_order_and_company_never_change_how_a_file_is_read():
    texts = [
        *TINY,
        TAGGED * 10,
        f"{TAGGED}\n" * 3,
        TAGGED * 3 + "\nEnd\tNN\tend\n",
        f"{TAGGED * 3}<s>\n{TAGGED}</s>\n",
        f'{TAGGED * 3}<text id="late">\n{TAGGED}',
        TAGGED * 2 + "odd\tq7\todd\n" * 20,
        "Haus\tNN\tHaus\n",
    ]
    alone = {text: choose_reader("a.txt", text.encode(), ReadOptions()) for text in texts}
    assert len({repr(reader) for reader in alone.values()}) == 8
    for first, second in permutations(texts, 2):
        options = ReadOptions()
        assert [choose_reader("a.txt", text.encode(), options) for text in (first, second)] == [
            alone[first],
            alone[second],
        ]
    paths = [Path(f"{number}.txt") for number in range(len(texts))]
    for path, text in zip(paths, texts, strict=True):
        path.write_text(text, "utf-8")
    documents = {path: read([path])[0] for path in paths}
    for order in (paths, paths[::-1]):
        assert read(order) == ([document for path in order for document in documents[path]], [])


@pytest.mark.parametrize("text", ["He\tPRP\tB-NP\nran\tVBD\tB-VP\n", "ran\trun\tVBD\n", "hiše\tSlavko\tNpmsn\n"])
def test_a_tiny_file_with_other_columns_is_not_taken_for_treetaggers(text):
    with pytest.raises(CollocError, match="name them with `columns`"):
        choose_reader("a.txt", text.encode(), ReadOptions())


def test_readers_can_be_sent_to_other_processes():
    reader = choose_reader("c.txt", TAGGED.encode(), ReadOptions())
    assert reader.cut(TAGGED.encode() * 2) == len(TAGGED)
    assert pickle.loads(pickle.dumps(reader)) == reader


def test_conllu_plus_takes_its_columns_from_the_header(load, warehouse):
    lines = ["# global.columns = ID NE:TAG DEPREL HEAD MISC FORM UPOS", "", "# sent_id = a"]
    lines += [
        "1-2\t_\t_\t_\tSpaceAfter=No\tmakeplans\t_",
        "1\tO\troot\t0\t_\tMake\tVERB",
        "2\tO\tobj\t1\t_\tplans\tNOUN",
    ]
    load("\r\n".join([*lines, "2.1\t_\t_\t_\t_\tgap\t_", "3\tO\tpunct\t1\t_\t!\tPUNCT"]), "c.conllup")
    assert texts(warehouse) == ["makeplans!"]
    assert rows(warehouse, "select relation, base, collocate from scores") == [("obj", "plans", "make")]


@pytest.mark.parametrize("last", ["", "\t*"])
def test_cupt_with_and_without_its_last_column(last, load):
    header = "# global.columns = ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC PARSEME:MWE\n"
    assert (
        load(header + sentence("make/VERB/0/root plan/NOUN/1/obj").replace("_\n", f"_{last}\n"), "c.cupt").tokens == 2
    )


@pytest.mark.parametrize("projective", ["", "\t0\tROOT"])
def test_conll_x_gets_ud_tags(projective, load, warehouse):
    load(f"1\tmade\tmake\tV\tVBD\t_\t0\troot{projective}\n2\tplans\tplan\tN\tNNS\t_\t1\tdobj{projective}\n", "c.CONLL")
    assert rows(warehouse, "select upos, xpos, feats from tokens where id = 2") == [("NOUN", "NNS", "Number=Plur")]
    assert rows(warehouse, "select relation, base, collocate from scores") == [("obj", "plan", "make")]


def test_another_conll_layout_needs_its_columns(load):
    text = "1\tmade\tmake\t_\tVBD\t_\t_\t_\t0\t_\troot\t_\n"
    with pytest.raises(CollocError, match="12 columns.*`columns`"):
        load(text, "c.conll")
    assert load(text, "c.conll", columns="id,form,lemma,_,xpos,_,_,_,head,_,deprel,_").tokens == 1


def test_a_tag_map_of_ones_own(load, warehouse):
    text = "<s>\nx\tsubst:sg:gen\ny\tsubst:sg:odd\nz\t*\nw\tother\n</s>\n"
    assert "no shipped tag map fits" in repr(load(text, "c.vert", columns="form,xpos"))
    Path("map.csv").write_text("Tag;UPOS;Feats\nsubst:*;noun;\n*:gen;;Case=Gen\nsubst:sg:odd;ADJ;\n*;PART;\n")
    assert "lacks over a tenth" in repr(load(text, "c.vert", columns="form,xpos", tagmap="map.csv"))
    query = "select upos, feats from tokens order by id"
    assert rows(warehouse, query) == [("NOUN", "Case=Gen"), ("ADJ", None), ("PART", None), ("X", None)]
    Path("map.csv").write_text("tag,upos\nother,VERB\n")
    load(text, "c.vert", columns="form,xpos", tagmap="map.csv")
    assert rows(warehouse, query)[-1] == ("VERB", None)
    Path("map.csv").write_text("tag,upos\nother,VERBS\n")
    with pytest.raises(CollocError, match="map.csv:2: .*Did you mean 'VERB'"):
        load(text, "c.vert", columns="form,xpos", tagmap="map.csv")


@pytest.mark.parametrize("tags", ["Ncfsn Sl Agpmsl Ncmsl Z", "Sozei Dm Ppnmem Somem U"])
def test_multext_east_tags_give_the_slovene_grammar_its_cases(tags, load, warehouse):
    words = zip(["hiša", "v", "star", "gozd", "."], tags.split(), strict=True)
    load("".join(f"{word}\t{tag}\t{word}\n" for word, tag in words), "c.txt", grammar="slovene")
    assert rows(warehouse, "select relation, base, collocate from scores order by 1") == [
        ("adj_noun", "star", "gozd"),
        ("noun_prep:v_loc", "hiša", "gozd"),
    ]


def test_a_folder_yields_only_its_corpus_files(warehouse):
    for name in ("ud/a.CONLLU", "ud/a.txt", "ud/LICENSE.txt", "tt/a.txt", "tt/README.txt", "tt/meta.tsv"):
        Path(name).parent.mkdir(exist_ok=True)
        content = {"ud/a.CONLLU": sentence("go/VERB/0/root"), "tt/a.txt": TAGGED}
        Path(name).write_text(content.get(name, "Some other text."))
    treebank, tagged = warehouse.load("ud"), warehouse.load("tt")
    assert (treebank.tokens, tagged.tokens) == (1, 6)
    assert "Passed over 2 other files" in repr(treebank)
    assert warehouse.load("tt/*.txt", "pattern").tokens == 6


SAMPLES = {
    "parseme_pt.cupt": (4039, None),
    "head_underscore.conllu": (342, None),
    "sl_news.conllup": (218, None),
    "sl_jos.conllu": (220, None),
    "sv_talbanken05.conll": (476, None),
    "susanne.vert": (18322, "form,lemma,xpos,_"),
    "germaparl.vrt": (8402, "form,xpos,lemma"),
    "en_treetagger.txt": (617, None),
    "ar_wikinews_pos.tsv": (18300, None),
    "ud-valid": (32, None),
    "../gold/garcia/collocations_en_gold.conllu.gz": (53200, None),
}


@pytest.mark.parametrize("name", SAMPLES)
def test_real_samples_have_the_words_that_a_plain_reading_finds(name, data, warehouse):
    path, (count, columns) = data / "formats" / name, SAMPLES[name]
    content = b"".join(file.read_bytes() for file in (sorted(path.iterdir()) if path.is_dir() else [path]))
    text = (gzip.decompress(content) if name.endswith(".gz") else content).decode()
    numbered = not name.endswith(("vert", "vrt", "txt", "tsv"))
    forms = re.findall(r"(?m)^[0-9]+\t([^\t]+)" if numbered else r"(?m)^([^<\t\n][^\t\n]*)\t", text)
    assert warehouse.load(path, columns=columns, chunk_bytes=20_000).tokens == count
    found = [form for (form,) in rows(warehouse, "select form from tokens order by sentence, id")]
    assert found == [unicodedata.normalize("NFC", form) for form in forms[name.endswith("tsv") :]]


@pytest.mark.parametrize(("treebank", "tagmap"), [("sl/sl_ssj", "multext-east"), ("en/en_ewt", "penn")])
def test_shipped_tag_maps_agree_with_a_treebank(treebank, tagmap, data):
    text = gzip.decompress((data / "corpora" / f"{treebank}.conllu.gz").read_bytes()).decode()
    words = re.findall(r"(?m)^[0-9]+\t[^\t]+\t([^\t]+)\t([^\t]+)\t([^\t]+)\t([^\t]+)", text)
    chosen = fitting_tagmap(Counter(xpos for _, _, xpos, _ in words[:2000]))
    assert chosen.name == tagmap
    content = [word for word in words if word[1] in ("NOUN", "VERB", "ADJ", "ADV", "ADP")]
    found = [chosen.look_up(xpos, "be" * (lemma == "be")) for lemma, _, xpos, _ in content]
    same_tag = [upos == word[1] for (upos, _), word in zip(found, content, strict=True)]
    same_feats = [
        set(feats.split("|")) <= set(word[3].split("|"))
        for (_, feats), word in zip(found, content, strict=True)
        if word[1] == "NOUN"
    ]
    assert sum(same_tag) / len(same_tag) > 0.97 and sum(same_feats) / len(same_feats) > 0.98


def test_the_slovene_grammar_finds_every_relation_of_the_paper(data, warehouse):
    warehouse.load(data / "corpora" / "sl" / "sl_ssj.conllu.gz", grammar="slovene")
    paper = "adj_noun verb_adv noun_noun_gen verb_noun_gen verb_noun_acc noun_prep:v_loc noun_prep:za_acc"
    paper += " verb_and_or_verb adv_adj adv_verb"
    # The treebank's arcs, which the grammar does not see, tell whether the two words belong together.
    query = """
        select relation, avg((b.head = c.id or c.head = b.id)::int) from occurrences o
        join tokens b on b.sentence = o.sentence and b.id = o.base_id
        join tokens c on c.sentence = o.sentence and c.id = o.collocate_id group by all"""
    linked = dict(rows(warehouse, query))
    assert min(linked[relation] for relation in paper.split()) > 0.4
    assert min(linked[relation] for relation in ("adj_noun", "noun_noun_gen", "verb_noun_acc")) > 0.9
