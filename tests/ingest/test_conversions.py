"""The field's formats: XML, tagged text, ParlaMint, Korp, COCA and CoNLL-2009, and what their tags become."""

import gzip
import random
import re
from pathlib import Path
from xml.sax.saxutils import escape, quoteattr

import numpy as np
import pytest
from corpus_text import random_corpus, sentence
from oracle import sentences_of

from colloc_duck.errors import CollocError
from colloc_duck.ingest.formats import RAW, choose_reader, kind_of
from colloc_duck.ingest.inputs import Input
from colloc_duck.ingest.options import ReadOptions
from colloc_duck.ingest.pieces import split
from colloc_duck.ingest.pipeline import read_batches
from colloc_duck.ingest.sample import Sample
from colloc_duck.ingest.sources import Ledger
from colloc_duck.ingest.tagmap import load_tagmap

CASES = Path(__file__).with_name("cases")
TREETAGGER = ("form", "xpos", "lemma")
FIELDS = ("form", "lemma", "upos", "xpos", "feats", "printed")


def batches(text, name="c.txt", chunk_bytes=1 << 20, skip_invalid=False, **options):
    Path(name).write_bytes(text if isinstance(text, bytes) else text.encode())
    inputs, ledger = [Input(name, name, name, encoding=options.get("encoding"))], Ledger([], 1, Path())
    return read_batches(
        inputs, ledger, ReadOptions(**options), threads=1, chunk_bytes=chunk_bytes, skip_invalid=skip_invalid
    )


def read(text, shown="{form}", **options):
    """Each sentence as one string, with each word `shown` in that way."""
    sentences = []
    for batch in batches(text, **options):
        places = np.arange(batch.lengths.sum())
        words = (dict(zip(FIELDS, each.split("\t"), strict=False)) for each in batch.entries(places).to_pylist())
        links = batch.tokens.links(places).to_pylist()
        texts = (
            shown.format(**word, **link) + " " * link["space_after"] for word, link in zip(words, links, strict=True)
        )
        sentences += ["".join(next(texts) for _ in range(length)).strip() for length in batch.lengths]
    return sentences


def comments(text, **options):
    return [each for batch in batches(text, **options) for each in batch.comments.sentences.to_pylist()]


def rows(warehouse, query):
    return [tuple(row.values()) for row in warehouse.sql(query)]


# The columns to name, the documents, sentences and tokens, and pairs that must and must not be found.
EXPECTED = {
    "claws.vert": (TREETAGGER, (1, 1, 7), "decision+make decision+quick", ""),
    "coca-markers.txt": (None, (2, 3, 14), "rain+heavy tea+strong", ""),
    "conll2009.txt": (None, (1, 2, 8), "flour+need salt+buy", ""),
    "korp.vrt": (None, (1, 1, 4), "decision+make", ""),
    "lemmaset.vrt": (TREETAGGER, (1, 1, 4), "decision+quick foo+bar", ""),
    "parlamint-vert.vert": (None, (2, 2, 8), "concern+raise", ""),
    "penn-auxiliaries.tt": (None, (1, 3, 21), "board+make", "board+have board+do price+agree"),
    "punctuation-paired.txt": (None, (1, 2, 10), "heavy+rain", "plan+. fall+."),
    "space-columns.conll": ("form,xpos,_", (1, 1, 4), "grain+carry", ""),
    "spacy-labels.conllu": (None, (1, 4, 24), "rain+rely soup+hot tea+cup job+give_up", "job+give"),
    "stts-haben.tt": (None, (1, 2, 8), "Angst+haben", ""),
    "tagged-as-raw.txt": (None, (1, 3, 19), "tea+strong", ""),
    "xml-as-raw.xml": (None, (1, 1, 6), "cellar+flood", ""),
    "xml-words-dropped.xml": (None, (1, 2, 8), "rain+heavy tea+help", ""),
}


APART = {"parlamint-vert.vert": "ud", "spacy-labels.conllu": "ud", "punctuation-paired.txt": "window"}
# Files that get the same grammar and options share a load.
GROUPS = {name: (columns, APART.get(name)) for name, (columns, *_) in EXPECTED.items()}


@pytest.mark.parametrize("group", dict.fromkeys(GROUPS.values()))
def test_each_format_gives_its_pairs(group, warehouse):
    names = [name for name in EXPECTED if GROUPS[name] == group]
    warehouse.load([CASES / name for name in names], columns=group[0])
    sizes = rows(warehouse, "select source, count(*), sum(sentences), sum(tokens) from documents group by source")
    assert {Path(source).name: tuple(size) for source, *size in sizes} == {name: EXPECTED[name][1] for name in names}
    # A window's occurrences are not stored.
    origin = "pairs, documents" if group[1] == "window" else "occurrences join documents using (document)"
    found = rows(warehouse, f"select source, base || '+' || collocate from {origin}")
    for name in names:
        pairs = {pair.replace(" ", "_").lower() for source, pair in found if source.endswith(name)}
        wanted, unwanted = EXPECTED[name][2:]
        assert pairs >= set(wanted.lower().split()) and pairs.isdisjoint(unwanted.split()), name


def test_small_faults_of_vertical_files():
    def case(name, **options):
        return read((CASES / name).read_bytes(), name=name, **{"columns": TREETAGGER} | options)

    assert case("entities.vert") == ["It 's café “ AT&T"]
    assert case("indent.vert") == ["One"]
    assert case("lemmaset.vrt", shown="{lemma}/") == ["quick/ decision/ / /"]
    assert case("correct-space.conllu", columns=None) == ["Hello , world"]
    columns = tuple("form _ lemma upos feats id deprel _ _ _ head".split())  # noqa: SIM905
    assert case("parlamint-vert.vert", columns=columns, shown="{feats}/{head}")[1].startswith(
        "_/2 _/-1 _/4 Number=Sing|C"
    )
    assert read("<s>\na&#9;b&notit;&amp;lt;\tNN\tx\n</s>\n", columns=TREETAGGER) == ["a b&notit;&lt;"]


@pytest.mark.parametrize("chunk_bytes", [20, 1 << 20])
def test_an_outer_region_outlasts_an_inner_one(chunk_bytes, warehouse):
    text = (CASES / "nested.vert").read_text()
    assert comments(text, columns=TREETAGGER, chunk_bytes=chunk_bytes)[1] == "# div_type = chapter\n# div_n = 1\n"
    warehouse.load(CASES / "nested-text.vert", columns=TREETAGGER, chunk_bytes=chunk_bytes)
    query = "select doc_id, metadata['genre'], text from documents"
    assert rows(warehouse, query) == [("outer", "novel", "One\nTwo\nThree")]
    query = "select text from sentences where metadata['subtext_id'] = 'letter'"
    assert rows(warehouse, query) == [("Two",)]


@pytest.mark.parametrize(
    "text", ["<text>\na\n<text>\nb\n</text>\n", "<text>\n" + "<text>\na\n</text>\n" * 2 + "</text>\n"]
)
def test_a_missing_end_tag_or_a_wrapper_joins_no_documents(text):
    [batch] = batches(text, name="c.vert")
    assert len(set(batch.owners)) == 2


@pytest.mark.parametrize("chunk_bytes", [20, 150, 1 << 20])
def test_a_paragraphs_comments_match_an_oracle(chunk_bytes):
    pick, text, expected, shared = random.Random(1), "", [], ""
    for number in range(80):
        newdoc, newpar = (number and pick.random() < 0.15), (not number or pick.random() < 0.3)
        own = f"# lang = {number}\n" * (newpar and (not number or pick.random() < 0.7))
        shared = own if newpar or newdoc else shared
        lines = f"# newpar\n{own}" * newpar + f"# sent_id = {number}\n"
        text += "# newdoc\n" * newdoc + lines + sentence("a/X/0/root")
        expected.append(lines + shared * (not newpar))
    assert comments(text, chunk_bytes=chunk_bytes) == expected


@pytest.mark.parametrize("chunk_bytes", [3000, 1 << 20])
def test_a_paragraphs_comments_may_start_late(chunk_bytes):
    word = sentence("a/X/0/root")
    text = f"# newpar\n# sent_id = 1\n{word}" * 2000 + "# newpar\n# lang = nl\n" + f"# sent_id = 2\n{word}" * 200
    assert ["lang = nl" in each for each in comments(text, chunk_bytes=chunk_bytes)] == [False] * 2000 + [True] * 200


def test_a_subcorpus_by_a_paragraphs_comment(load, warehouse):
    load((CASES / "paragraph-metadata.conllu").read_text().replace("= p1.3\n", "= p1.3\n# lang = de\n"))
    warehouse.subcorpus("dutch", where="lang=nl")
    assert rows(warehouse, "select sent_id from sentences where corpus = 'dutch' order by 1") == [("p1.1",), ("p1.2",)]


def test_a_line_break_as_a_word_spoils_one_sentence():
    [batch] = batches((CASES / "space-token.conllu").read_bytes(), name="c.conllu", skip_invalid=True)
    [problem] = batch.problems
    assert (problem.line, list(batch.lengths)) == (3, [2]) and "line break" in problem.cause


def as_tei(text):
    """A treebank as ParlaMint writes it, with a header longer than the opening that is looked at."""
    parts = [f'<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader>{"<p>Not text.</p>" * 5000}</teiHeader><text>']
    for _, words, _ in sentences_of(text):
        parts.append("<s>\n")
        for word in words:
            attributes = f'xml:id="w{word["id"]}" msd="UPosTag={word["upos"]}" lemma={quoteattr(word["lemma"])}'
            parts.append(f"<w {attributes}>{escape(word['form'])}</w>\n")
        parts.append('<linkGrp type="UD-SYN">')
        for word in words:
            label = word["deprel"].replace(":", "_") if word["head"] else "root"
            parts.append(f'<link ana="ud-syn:{label}" target="#w{word["head"] or 0} #w{word["id"]}"/>')
        parts.append("</linkGrp></s>")
    return "".join(parts) + "</text></TEI>"


@pytest.mark.parametrize("chunk_bytes", [300, 1 << 20])
def test_tei_matches_an_oracle(chunk_bytes):
    text = random_corpus(2, 300)
    expected = [
        " ".join(
            f"{w['form']}/{w['lemma']}/{w['upos']}/{w['head'] or 0}/{w['deprel'] if w['head'] else 'root'}"
            for w in words
        )
        for _, words, _ in sentences_of(text)
    ]
    assert read(as_tei(text), "{form}/{lemma}/{upos}/{head}/{deprel}", chunk_bytes=chunk_bytes) == expected


XML = {
    "<s><w>It</w><w>rains</w><pc>.</pc></s>": ["It rains."],
    "<s><c>‘</c><w>We </w><mw><w>of </w><w>course </w></mw><w>do</w><w>n't</w><c>.</c></s>": ["‘We of course don't."],
    '<s><w>a</w> <w>b</w><c> </c><w join="right">c</w>\n<pc>!</pc></s>': ["a b c!"],
    "<s><w>Yes</w>, <w>R&amp;amp;<hi>D</hi></w> <note>A note.</note><w>&lt;s></w></s>": ["Yes, R&amp;D <s>"],
    "<s><choice><sic><w>teh</w></sic><corr><w>the</w></corr></choice> <del><w>no</w></del><w>end</w></s>": ["the end"],
    "<p><w>Go</w><pc>.</pc> <name><w>Ann</w></name><pc>,</pc> <w>go</w></p><p><w>End</w></p>": [
        "Go.",
        "Ann, go",
        "End",
    ],
    '<s><wf pos="UH">Yes</wf><punc>!</punc></s>': ["Yes!"],
    '<t:s xmlns:t="x"><t:tok form="one"/>\n<t:tok>\n two\n</t:tok></t:s>': ["one two"],
}


@pytest.mark.parametrize("body", XML)
def test_markup_gives_spacing_and_no_words(body):
    assert read(f"<TEI><teiHeader><w>Title</w></teiHeader><text>{body}</text></TEI>") == XML[body]


def test_a_contraction_in_parlamint_is_two_words(load, warehouse):
    tei = """<TEI xml:id="f"><text><u who="#A"><s xml:id="s"><w xml:id="c" join="right">del<w xml:id="a" norm="de"
    msd="UPosTag=ADP"/><w xml:id="b" norm="el" msd="UPosTag=DET"/></w> <w xml:id="d" msd="UPosTag=NOUN">dia</w>
    <linkGrp type="UD-SYN"><link ana="ud-syn:case" target="#d #a"/><link ana="ud-syn:det" target="#d #b"/>
    <link ana="ud-syn:root" target="#s #d"/></linkGrp></s></u></text></TEI>"""
    vertical = (
        '<speech id="u" text_id="f" who="#A">\n<s>\ndel\tde|el\tde|el\tADP|DET\t-|-\t8|9\tcase|det\tdia\tNOUN\t-\t11\n'
    )
    vertical += '<g/>\n<name type="X">\ndia\tdia\tdia\tNOUN\t-\t11\troot\t-\t-\t-\t-\n</name>\n</s>\n</speech>\n'
    load(tei, "c.xml", document_tag="u")
    load(vertical, "c.vert")
    query = "select form, upos, head, deprel from tokens order by sentence, id"
    assert rows(warehouse, query) == [("de", "ADP", 3, "case"), ("el", "DET", 3, "det"), ("dia", "NOUN", 0, "root")] * 2
    assert rows(warehouse, "select text, metadata['who'] from documents") == [("deldia", "#A")] * 2


def test_xml_in_its_declared_or_named_encoding():
    text = '<?xml version="1.0" encoding="ISO-8859-1"?>\n<s><w>café</w></s>'
    assert read(text.encode("latin-1")) == read(text.encode("utf-16"), encoding="utf-16") == ["café"]


SOUND = "<s><w>a</w></s>\n" * 9000
BROKEN = {
    "9002: the XML cannot be read .mismatched tag": f"<text>\n{SOUND}<s><w>b</s>",
    "9002: the XML cannot be read .no element found": f"<text>\n{SOUND}",
    "9003: HEAD is '7', which is no word": f'<text>\n{SOUND}<s>\n<w id="1" head="7" deprel="obj">b</w></s></text>',
    "1: the file declares the entity a": '<!DOCTYPE s [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]><s><w>&b;</w></s>',
    "1: the file declares the entity e": '<!DOCTYPE s [<!ENTITY e SYSTEM "c.txt">]><s><w>&e;</w></s>',
    "1: elements are nested more than": "<s><w>a</w>" + "<hi>" * 2000,
    "9001: 'bare' is not written as form/xpos": "A/DT day/NN ./.\n" * 9000 + "One/CD bare word/NN\n",
    "1: 'My' is not written as form_xpos": "My title\nA_DT day_NN ._.\n",
    "9001: the text is not UTF-8": b"A/DT day/NN ./.\n" * 9000 + b"caf\xe9/NN\n",
    "9002: the line has 2 columns": "##1\t\t\n" + "day\tday\tnn1\n.\t.\ty\n" * 4500 + "odd\tjj\n",
    " the file has text, but no word": "<TEI><teiHeader><w>a</w></teiHeader><text><p>Only prose.</p></text></TEI>",
}


@pytest.mark.parametrize("cause", BROKEN)
def test_a_damaged_file_is_refused_with_its_own_line(cause):
    with pytest.raises(CollocError, match=f"^c.txt:{cause}"):
        list(batches(BROKEN[cause], chunk_bytes=20_000))


def test_no_token_from_a_file_with_content_is_an_error():
    with pytest.raises(CollocError, match="no word was read"):
        read((CASES / "xml-words-dropped.xml").read_bytes(), input_format="vertical")
    with pytest.raises(CollocError, match="c.conllu:1: the line has 1 column.*No sentence is valid"):
        read("Some prose.\n", name="c.conllu", skip_invalid=True)
    assert read('<doc id="a">\n</doc>\n', name="c.vert") == read("\ufeff# newdoc\n", name="c.conllu") == []


TAGGED = {
    "It/pps took/vbd 1/2/cd Jury/nn-tl ./.\nHead/nn-hl\n\n": [
        "It/PRON took/VERB 1/2/NUM Jury/NOUN ./PUNCT",
        "Head/NOUN",
    ],
    '<text id="a"><s>We_PPIS2 ran_VVD</s> <s>in_II21 front_II22</s>': ["We/PRON ran/VERB", "in/ADP front/ADP"],
    "[ The/DT dog/NN ]\nran/VBD ./.\n\n=====\nGo/VB\n": ["The/DET dog/NOUN ran/VERB ./PUNCT", "Go/VERB"],
    "( (S (NP (-NONE- *))\n  (VP (VB Go) (-LRB- -LRB-))))\n(S (NN dog))": ["Go/VERB (/PUNCT", "dog/NOUN"],
    "dogs_NNS_dog ran_VVD_run": ["dogs/NOUN ran/VERB"],
    "dogs_dog_NOUN ran_run_VERB": ["dogs/NOUN ran/VERB"],
}


@pytest.mark.parametrize("text", TAGGED)
def test_tagged_text(text):
    assert read(text, "{form}/{upos}") == TAGGED[text]


@pytest.mark.parametrize("name", ["c.csv", "c.txt"])
@pytest.mark.parametrize(
    "text",
    [
        ';Go/VB ,/, "/" now/RB ,/,\n;\nHeavy/JJ rain/NN ;/:;\n',
        ',"Go/VB ,/, ""/"" now/RB ,/,"\r\n,\r\n,Heavy/JJ rain/NN ;/:\r\n',
        '"Go/VB ,/, ""/"" now/RB ,/,"\n\nHeavy/JJ rain/NN ;/:\n',
        'id,text\n1,"Go/VB ,/, ""/"" now/RB ,/,"\n\n2,Heavy/JJ rain/NN ;/:\n',
        '""\t"Go/VB ,/, ""/"" now/RB ,/,"\n\n""\t"Heavy/JJ rain/NN ;/:"\n',
        '1\tGo/VB ,/, "/" now/RB ,/,\n2\tHeavy/JJ rain/NN ;/:\n',
    ],
)
def test_tagged_text_that_a_spreadsheet_saved(text, name, load, warehouse):
    load(text, name)
    assert rows(warehouse, "select text from sentences") == [('Go , " now ,',), ("Heavy rain ;",)]


def test_tags_do_not_become_words_where_lines_end_in_a_bare_carriage_return(load, warehouse):
    text = "\tGo/VB now/RB ./.\r\r\tHeavy/JJ rain/NN\r"
    with pytest.raises(CollocError, match="bare carriage return"):
        load(text, "c.txt", lang="en")
    load(text, "c.txt", encoding="utf-8")
    assert rows(warehouse, "select text from sentences") == [("Go now .",), ("Heavy rain",)]


def test_a_separator_may_be_part_of_a_tagged_word():
    text = ';)/UH Go/VB ./.\n"/" Go/VB "/"\n,/, go/VB ./.\nGo/VB ./.\n'
    assert read(text, "{form}") == [";) Go .", '" Go "', ", go .", "Go ."]


@pytest.mark.parametrize(
    "text", ["and/or his/her km/h", "user_name file_path max_len\n" * 20, "12/03/2020\n" * 30, "Go to bed .\n" * 5]
)
def test_slashes_and_underscores_alone_are_no_tags(text):
    assert kind_of("a.txt", Sample(text.encode()), ReadOptions()) in RAW


def test_columns_between_spaces_are_never_raw_text():
    with pytest.raises(CollocError, match="looks like: `columns='form,xpos,_'`"):
        read("The DT B-NP\npound NN I-NP\nfell VBD B-VP\n. . O\n")


@pytest.mark.parametrize("title", ["", "textID\tword\tlemma\tPoS\r\n", "Fiction\t\t\t\r\nID\tw\tlemma\tPoS\r\n"])
def test_no_pair_spans_what_coca_withholds(title):
    words = ["@@7\t\t", "strong\tstrong\tjj_rr@", "@\t@\tii", "tea\ttea\tnn1", "<p>\t<p>\tnull", "helps\thelp\tvvz"]
    assert read(title + "".join(f"7\t{word}\r\n" for word in words), "{upos}") == ["ADJ", "NOUN", "VERB"]


def test_conll_2009_has_predicted_columns_and_tigers_labels():
    lines = ["Wir wir PPER 2 SB", "haben haben VAFIN 0 --", "Angst Angst NN 2 OA"]
    text = "".join(
        "{}\t{}\t_\t{}\t_\t{}\t_\t_\t_\t{}\t_\t{}\t_\t_\n".format(number, *line.split())
        for number, line in enumerate(lines, 1)
    )
    assert read(text, "{lemma}/{upos}/{deprel}") == ["wir/PRON/nsubj haben/VERB/root Angst/NOUN/obj"]


def test_a_converted_file_is_not_split_between_machines():
    text = b"A/DT day/NN ./.\n\n" * 100
    reader = choose_reader("c.txt", text, ReadOptions())
    assert len(split(Input("c.txt", "c.txt", "c.txt", len(text)), iter([text]), reader, 100)) == 1


@pytest.mark.parametrize(
    ("tagmap", "text", "tags"),
    [
        ("penn", "has/VBZ not/RB gone/VBN has/VBZ a/DT go/NN", "AUX PART VERB VERB DET NOUN"),
        ("penn", "Did/VBD you/PRP do/VB it/PRP", "AUX PRON VERB PRON"),
        ("stts", "hat/VAFIN Angst/NN gehabt/VAPP ,/$, hat/VAFIN Mut/NN", "AUX NOUN VERB PUNCT VERB NOUN"),
        ("stts", "Mut/NN gemacht/VVPP hat/VAFIN", "NOUN VERB AUX"),
        ("claws5", "had/VHD had/VHN plans/NN2-VVZ", "AUX VERB NOUN"),
        ("claws7", "do/VD0 n't/XX have/VHI time/NNT1", "AUX PART VERB NOUN"),
        ("brown", "hasn't/hvz* had/hvn it's/pps+bez", "AUX VERB PRON"),
        ("penn", "we/PRP have/VBP\n\nGone/VBN", "PRON VERB VERB"),
    ],
)
def test_an_auxiliary_is_told_from_a_full_verb(tagmap, text, tags):
    assert " ".join(read(text, "{upos}", tagmap=load_tagmap(tagmap), input_format="tagged")) == tags


def test_penns_auxiliaries_agree_with_a_treebank(data):
    text = gzip.decompress((data / "corpora/en/en_ewt.conllu.gz").read_bytes()).decode()
    words = re.findall(r"(?m)^([0-9]+)\t([^\t]+)\t([^\t]+)\t([^\t]+)\t([^\t]+)", text)
    vertical = "".join("<s>\n" * (id == "1") + f"{form}\t{xpos}\t{lemma}\n" for id, form, lemma, _, xpos in words)
    found = " ".join(read(vertical, "{upos}", columns=TREETAGGER)).split()
    same = [tag == word[3] for tag, word in zip(found, words, strict=True) if word[2] in ("have", "do")]
    assert sum(same) / len(same) > 0.95
