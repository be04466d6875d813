import gzip
import subprocess
import sys
import unicodedata
from pathlib import Path

import pandas as pd
import pytest
from corpus_text import sentence

from colloc_duck import CollocError, Warehouse

LIST = "relation,base,collocate,label,score\nobj,decisão,tomar,1,2.5\nobj,NA,null,0,1\namod,rain,heavy,1,\n"


def marked(words, marks, *comments, column="misc"):
    """A sentence with a mark, or `_`, for each word: in MISC, or in an eleventh column."""
    *head, text = sentence(words, *comments).split("\n", len(comments))
    lines = zip(text.strip().split("\n"), marks.split(), strict=True)
    body = [line[:-1] + mark if column == "misc" else f"{line}\t{mark.replace('_', '*')}" for line, mark in lines]
    return "\n".join(head + body) + "\n\n"


ANNOTATED = (
    marked("Make/Make/VERB/0/root big/ADJ/3/amod mistake/NOUN/1/obj", "1 2 1:obj__Oper1;2:amod__Magn", "sent_id = 1")
    + marked("make/VERB/0/root mistake/NOUN/1/obj", "_ _")
    + marked("eat/VERB/0/root red/ADJ/3/amod cake/NOUN/1/obj", "_ _ SpaceAfter=No")
    + marked("rain/VERB/0/root heavily/ADV/1/advmod", "1:amod__Magn 1")
    + marked("good/ADJ/3/amod week/NOUN/3/compound end/NOUN/0/root", "1 1:amod__Bon 1:amod__Bon")
)
CUPT = "# global.columns = ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC PARSEME:MWE\n" + "".join(
    marked(f"{verb}/VERB/0/root big/ADJ/3/amod {noun}/NOUN/1/obj", marks, f"text = {verb} big {noun}", column="own")
    for verb, noun, marks in [
        ("take", "walk", "1:LVC.full _ 1"),
        ("give", "headache", "1:LVC.cause _ 1"),
        ("kick", "bucket", "1:VID _ 1"),
        ("buy", "car", "1:NotMWE _ 1"),
    ]
)


@pytest.fixture
def add(warehouse):
    def add(text, file="gold.csv", name="g", **options):
        Path(file).write_bytes(text if isinstance(text, bytes) else text.encode())
        return warehouse.add_gold(name, file, **options)

    return add


@pytest.fixture(scope="module")
def with_a_gold(tmp_path_factory):
    warehouse = Warehouse(tmp_path_factory.mktemp("gold") / "gold.duckdb")
    warehouse.add_gold("g", [{"relation": "obj", "base": "walk", "collocate": "take", "label": 1}])
    return warehouse


def candidates(warehouse, columns="relation, base, collocate, label"):
    return [tuple(row.values()) for row in warehouse.sql(f"select {columns} from gold_candidates order by candidate")]


@pytest.mark.parametrize(
    ("content", "file"),
    [
        (ANNOTATED, "a.conllu"),
        (gzip.compress(("\ufeff" + ANNOTATED.rstrip()).replace("\n", "\r\n").encode(), mtime=0), "a.CONLLU.gz"),
    ],
)
def test_annotated_text(warehouse, add, content, file):
    result = add(content, file, lang="EN")
    assert candidates(warehouse, "language, relation, base, collocate, label, lexical_function") == [
        ("en", "amod", "cake", "red", False, None),
        ("en", "amod", "end", "good", True, "Bon"),
        ("en", "amod", "mistake", "big", True, "Magn"),
        ("en", "nmod", "week", "end", False, None),
        ("en", "obj", "cake", "eat", False, None),
        ("en", "obj", "mistake", "make", True, "Oper1"),
    ]
    uncovered = {"gold": "g", "place": f"{file}:13", "words": "rain heavily", "annotation": "amod Magn"}
    assert warehouse.sql("from gold_uncovered").rows() == [uncovered]
    assert "No candidate covers 1 of the 4 annotations" in result.notices[0]
    assert not warehouse.sql("from corpora").rows()


def test_annotated_text_under_a_named_grammar_and_in_several_files(warehouse):
    Path("texts").mkdir()
    for number, text in enumerate(ANNOTATED.split("\n\n", 2)):
        Path(f"texts/{number}.conllu").write_text(text)
    warehouse.add_gold("g", "texts", grammar="ud", relation=["obj", "advmod_verb"])
    assert candidates(warehouse) == [
        ("advmod_verb", "rain", "heavily", True),
        ("obj", "cake", "eat", False),
        ("obj", "mistake", "Make", True),
        ("obj", "mistake", "make", False),
    ]


@pytest.mark.parametrize(
    ("category", "expected"),
    [("lvc", {"walk", "headache"}), ("LVC.full", {"walk"}), (None, {"walk", "headache", "bucket"})],
)
def test_parseme_categories(warehouse, add, category, expected):
    add(CUPT, "a.cupt", category=category)
    rows = candidates(warehouse, "relation, base, label")
    assert set(rows) == {("obj", noun, noun in expected) for noun in ("walk", "headache", "bucket", "car")}


@pytest.mark.parametrize(
    "text",
    [
        LIST,
        "Title\n\n"
        + unicodedata.normalize("NFD", LIST).replace(",", ";").replace("2.5", "2,5").replace("label", "LABEL"),
        LIST.replace("tomar,1", "tomar,Yes").replace("null,0", "null,FALSE").replace("obj,NA", "Obj,NA"),
        LIST + "obj,NA,null,no,7\n",
    ],
)
def test_labelled_list(warehouse, add, text):
    add(text)
    assert candidates(warehouse) == [
        ("amod", "rain", "heavy", True),
        ("obj", "NA", "null", False),
        ("obj", "decisão", "tomar", True),
    ]
    values = warehouse.sql("select name, value from gold_columns order by candidate").rows()
    assert values == [{"name": "score", "value": value} for value in (None, 1, 2.5)]


@pytest.mark.parametrize("convert", [list, pd.DataFrame])
def test_rows_in_memory(warehouse, convert):
    rows = [
        {"relation": "obj", "base": "walk", "collocate": verb, "label": verb == "take", "n": 3}
        for verb in ("see", "take")
    ]
    warehouse.add_gold("g", convert(rows))
    assert candidates(warehouse) == [("obj", "walk", "see", False), ("obj", "walk", "take", True)]
    assert warehouse.golds().rows()[0]["numeric_columns"] == "n"


@pytest.mark.parametrize(("rule", "labels"), [("first", [False]), ("keep", [False, True])])
def test_duplicates_with_opposite_labels(warehouse, add, rule, labels):
    add(LIST + "obj,NA,null,1,7\n", duplicates=rule)
    assert [label for base, label in candidates(warehouse, "base, label") if base == "NA"] == labels


def test_positives_only_are_judged_among_a_corpus_s_candidates(warehouse, add, load):
    load(ANNOTATED, grammar="garcia2019", lang="en")
    result = add(
        "base\tcollocate\nMake\tmistake\nkick\tbucket\n", "dictionary.tsv", positives_only=True, relation="obj"
    )
    assert candidates(warehouse) == [("obj", "cake", "eat", False), ("obj", "mistake", "make", True)]
    assert "'kick bucket' at dictionary.tsv:3" in result.notices[0]
    assert any(
        "Precision, PR-AUC, MAP and chance are too low" in notice
        for notice in warehouse.evaluate(measure="mi", store=False).notices
    )
    add("relation,base,collocate\nobj,mistake,make\n", positives_only=True, min_freq=2)
    assert candidates(warehouse) == [("obj", "mistake", "make", True)]
    with pytest.raises(CollocError, match="has a label column"):
        add(LIST, positives_only=True)
    with pytest.raises(CollocError, match="None of the 1 collocations, such as 'make mistake' at gold.csv:2"):
        add("relation,base,collocate\nobj,make,mistake\n", positives_only=True)


@pytest.mark.parametrize(
    ("text", "file", "options", "message"),
    [
        (LIST.replace("null,0", "null,maybe"), "a.csv", {}, r"a.csv:3: the label is 'maybe'"),
        (LIST.replace("null,0", "null,"), "a.csv", {}, r"a.csv:3: label is empty"),
        (LIST + "obj,NA,null,1,7\n", "a.csv", {}, r"a.csv:5: .* opposite label at a.csv:3"),
        ("relation,base,collocate\nobj,a,b\n", "a.csv", {}, "`positives_only=True`"),
        ("relation,base,collocate,label\n", "a.csv", {}, "no rows"),
        ("relation,base,collocate,label,headword\nobj,a,b,1,a\n", "a.csv", {}, "a.csv:2: the headword is 'a'"),
        (LIST, "a.csv", {"selection": "some"}, "`selection`"),
        (LIST, "a.csv", {"category": "LVC"}, "`category` does not go with a labelled list"),
        (sentence("a/NOUN/0/root"), "a.conllu", {}, "no collocation is marked"),
        (ANNOTATED.replace("2:amod", "2 amod"), "a.conllu", {}, "a.conllu:4: .* is not a mark"),
        (ANNOTATED.replace("\t3\tamod", "\t9\tamod"), "a.conllu", {}, "a.conllu:3: HEAD is 9.*Fix the line.$"),
        (ANNOTATED.replace("cake", "café").encode("cp1252"), "a.conllu", {}, "a.conllu:11: .*`encoding`"),
        (CUPT, "a.cupt", {"category": "IRV"}, "no category 'IRV'.*LVC.cause"),
    ],
    ids=lambda value: value if isinstance(value, str) and "\n" not in value else "",
)
def test_bad_input_names_its_cause_and_changes_nothing(with_a_gold, copy_of, add, text, file, options, message):
    warehouse = copy_of(with_a_gold)
    before = warehouse.path.read_bytes()
    with pytest.raises(CollocError, match=message):
        add(text, file, **options)
    assert warehouse.path.read_bytes() == before


def test_a_collocation_has_the_lexical_function_that_most_marks_give(warehouse, add):
    functions = {"walk": ["Real1", "Real1", "Oper1", "", "", ""], "nap": ["Real1", "Oper1"], "bus": [""]}
    texts = (
        marked(f"take/VERB/0/root {noun}/NOUN/1/obj", f"1 1:obj__{function}")
        for noun, given in functions.items()
        for function in given
    )
    add("".join(texts), "a.conllu")
    assert candidates(warehouse, "base, lexical_function") == [("bus", None), ("nap", "Oper1"), ("walk", "Real1")]


def test_adding_a_list_imports_nothing_slow(warehouse):
    Path("a.csv").write_text(LIST + "OBJ,NA,null,0,7\n")
    code = "import sys, colloc_duck; colloc_duck.Warehouse().add_gold('g', 'a.csv'); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"pandas", "numba", "scipy", "colloc_duck.corpus.loading"} & set(modules)
    assert len(candidates(warehouse)) == 3


def test_life_of_a_gold(warehouse, cli, load):
    name = "it's {{ 1 }}; --"
    Path("a.csv").write_text(LIST)
    assert "obj,2,1" in cli("gold", "add", name, "a.csv").stdout
    cli("evaluate")
    load(ANNOTATED)
    warehouse.drop("c")
    assert len(warehouse.sql("from evaluation_results")) == 2
    assert "is an input" in cli("gold", "list", "-o", "a.csv", status=1).stderr
    assert "dropped its stored evaluations" in cli("gold", "add", name, "a.csv").stderr
    assert not warehouse.sql("from evaluation_results").rows()
    assert cli("gold", "list").stdout.count(name) == 1
    assert "no gold 'other'" in cli("gold", "drop", "other", status=1).stderr
    cli("gold", "drop", name)
    assert not candidates(warehouse)
    assert "no gold standard yet" in cli("evaluate", status=1).stderr


def test_an_old_duckdb_reads_the_views(warehouse, add, old_python):
    add(LIST)
    warehouse.evaluate()
    views = ["golds", "gold_candidates", "gold_columns", "gold_sources", "evaluations", "evaluation_results"]
    code = "import duckdb, sys; c = duckdb.connect(sys.argv[1], True);"
    code += "print([len(c.table(v).fetchall()) for v in sys.argv[2:]])"
    assert (
        subprocess.check_output([old_python, "-c", code, warehouse.path, *views], text=True) == "[1, 3, 3, 1, 1, 2]\n"
    )
