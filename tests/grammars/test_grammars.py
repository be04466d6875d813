"""Worked sentences for each relation of `ud`, and the errors for faulty grammars."""

import pytest
from corpus_text import sentence
from oracle import stored_pairs

from colloc_duck import CollocError, Warehouse
from colloc_duck.grammars.loader import load_grammar, load_grammars, shipped

WORKED = {
    "made/make/VERB/0/root decisions/decision/NOUN/1/obj": {"obj decision make"},
    "made/make/VERB/0/root decision/NOUN/1/dobj": {"obj decision make"},
    "decision/NOUN/2/nsubj:pass made/make/VERB/0/root": {"obj decision make"},
    "decision/NOUN/2/nsubjpass made/make/VERB/0/root": {"obj decision make"},
    "rain/NOUN/2/nsubj fell/fall/VERB/0/root": {"nsubj rain fall"},
    "it/PRON/2/nsubj fell/fall/VERB/0/root": set(),
    "French/ADJ/2/amod wine/NOUN/0/root": {"amod wine French"},
    "ship/NOUN/3/nmod:poss 's/PART/1/case captain/NOUN/0/root": {"nmod ship captain"},
    "police/NOUN/2/compound chief/NOUN/0/root": {"compound police chief"},
    "rain/VERB/0/root heavily/ADV/1/advmod": {"advmod_verb rain heavily"},
    "highly/ADV/2/advmod likely/ADJ/0/root": {"advmod_adj likely highly"},
    "tea/NOUN/3/nsubj is/be/AUX/3/cop strong/ADJ/0/root": {"predicative tea strong"},
    "tea/NOUN/0/root and/CCONJ/3/cc coffee/NOUN/1/conj": {"conj coffee tea"},
    "depend/VERB/0/root On/on/ADP/3/case luck/NOUN/1/obl": {"obl:on luck depend", "prep depend on"},
    "depend/VERB/0/root on/ADP/3/case luck/NOUN/1/nmod": {"obl:on luck depend", "prep depend on"},
    "proud/ADJ/0/root of/ADP/3/case work/NOUN/1/obl": {"obl:of work proud", "prep proud of"},
    "fail/VERB/0/root because/ADP/4/case of/ADP/2/fixed rain/NOUN/1/obl": {
        "obl:because_of rain fail",
        "prep fail because of",
    },
    "run/VERB/0/root out/ADP/4/case of/ADP/4/case time/NOUN/1/obl": {"obl:out_of time run", "prep run out"},
    "cup/NOUN/0/root of/ADP/3/case tea/NOUN/1/nmod": {"nmod:of tea cup", "prep cup of"},
    "give/VERB/0/root hope/NOUN/1/obj up/ADP/1/compound:prt": {"obj hope give up"},
    "drink/VERB/0/root hot/ADJ/3/amod tea/NOUN/1/obj milk/NOUN/3/conj": {
        *("obj tea drink", "obj milk drink", "amod tea hot", "conj milk tea")
    },
    "see/VERB/0/root him/PRON/1/obj dog/NOUN/2/conj": {"obj dog see"},
    "buy/VERB/0/root sell/VERB/1/conj land/NOUN/1/obj": {"obj land buy", "conj buy sell"},
    "go/VERB/0/root by/ADP/3/case bus/NOUN/1/obl car/NOUN/3/conj on/ADP/6/case foot/NOUN/3/conj": {
        *("obl:by bus go", "obl:by car go", "obl:on foot go", "conj bus car", "conj bus foot", "prep go by")
    },
    "depend/VERB/0/root on/ADP/3/case you/PRON/1/obl": {"prep depend on"},
    "make/VERB/0/root sure/ADJ/1/xcomp": {"xcomp_adj sure make"},
    "make/VERB/0/root sure/ADJ/1/ccomp": {"xcomp_adj sure make"},
    "say/VERB/0/root is/be/AUX/3/cop sure/ADJ/1/ccomp": set(),
    "want/VERB/0/root to/PART/3/mark go/VERB/1/xcomp": {"xcomp_verb go want"},
    "frozen/freeze/VERB/2/amod food/NOUN/0/root": {"participle food freeze"},
    "give/VERB/0/root dog/NOUN/1/iobj bone/NOUN/1/obj": {"iobj dog give", "obj bone give"},
    "America/PROPN/2/nsubj faces/face/VERB/0/root": {"nsubj America face"},
    "American/american/ADJ/2/amod people/NOUN/0/root": {"amod people American"},
    "meow/NOUN/0/root meow/NOUN/1/conj Meow/PROPN/1/compound": set(),
    "there/PRON/2/expl is/be/VERB/0/root problem/NOUN/2/nsubj": set(),
    "não/ADV/2/advmod fazer/VERB/0/root": set(),
    "take/VERB/0/root off/ADV/1/advmod coat/NOUN/1/obj": {"obj coat take off"},
    "back/ADV/2/advmod take/VERB/0/root coat/NOUN/2/obj": {"obj coat take"},
    "sleep/VERB/0/root night/NOUN/1/obl": {"obl_bare night sleep"},
    "whale/NOUN/3/nsubj is/be/AUX/3/cop mammal/NOUN/0/root": {"predicative_noun whale mammal"},
    "worth/ADJ/0/root money/NOUN/1/obj": {"complement money worth"},
    "decision/NOUN/0/root that/PRON/4/obj we/PRON/4/nsubj make/VERB/1/acl:relcl": {"obj decision make"},
    "rain/NOUN/0/root which/PRON/3/nsubj fall/VERB/1/acl:relcl": {"nsubj rain fall"},
    "man/NOUN/0/root who/PRON/3/nsubj say/VERB/1/acl:relcl that/PRON/3/obj": {"nsubj man say"},
}


@pytest.fixture(scope="module")
def worked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("worked")
    (folder / "c.conllu").write_text("".join(map(sentence, WORKED)))
    (warehouse := Warehouse(folder / "db")).load(folder / "c.conllu")
    return warehouse.sql("from occurrences").rows()


@pytest.mark.parametrize(("number", "words"), list(enumerate(WORKED, 1)))
def test_ud_relations(worked, number, words):
    found = [f"{row['relation']} {row['base']} {row['collocate']}" for row in worked if row["sentence"] == number]
    assert sorted(found) == sorted(WORKED[words])


def test_prepositions_share_a_sample_and_belong_to_the_dependent(load, warehouse):
    phrases = [("sit", "on", "chair"), ("sit", "on", "chair"), ("sit", "in", "chair"), ("stand", "on", "chair")]
    load(
        "".join(sentence(f"{verb}/VERB/0/root {marker}/ADP/3/case {noun}/NOUN/1/obl") for verb, marker, noun in phrases)
    )
    pairs = stored_pairs(warehouse)
    assert pairs["obl:on", "chair", "NOUN", "sit", "VERB"] == (2, 3, 3, 4, 1)
    assert pairs["obl:in", "chair", "NOUN", "sit", "VERB"] == (1, 1, 3, 4, 1)
    assert len(warehouse.export(relation="obl", min_freq=1)) == 3


def test_an_unordered_pair_is_one_row_with_marginals_from_both_ends(load, warehouse):
    load("".join(sentence(f"{one}/NOUN/0/root {other}/NOUN/1/conj") for one, other in ["ab", "ba", "bc"]))
    assert stored_pairs(warehouse) == {
        ("conj", "a", "NOUN", "b", "NOUN"): (2, 2, 3, 6, 1),
        ("conj", "b", "NOUN", "c", "NOUN"): (1, 3, 1, 6, 1),
    }


@pytest.mark.parametrize("name", shipped())
def test_shipped_grammars_describe_their_relations(name):
    assert all(relation.description and "{word}" in relation.base_heading for relation in load_grammar(name).relations)


ARC = '[relations.x]\ndeprel = "obj"\nbase = "head"\n'


def test_a_users_values_stay_text(load, warehouse, tmp_path):
    name = "x'; drop table t; -- {{ 1 }} $y"
    grammar = (
        ARC.replace("x]", f'"{name}"]').replace("obj", "OBJ")
        + 'DEPENDENT = { upos = "noun", lemma = ["IT\'S"], xpos = "\'|.*" }\n'
    )
    (tmp_path / "g.toml").write_bytes(b"\xef\xbb\xbf" + grammar.replace("\n", "\r\n").encode())
    text = sentence("do/VERB/0/root it's/NOUN/1/obj that/NOUN/1/obj").replace("NOUN\t_", "NOUN\tNN")
    load(text, corpus=name, grammar=tmp_path / "g.toml")
    assert list(stored_pairs(warehouse, name)) == [(name, "do", "VERB", "it's", "NOUN")]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (ARC + 'dependant = { upos = "NOUN" }', "relation x: there is no key 'dependant'. Did you mean 'dependent'"),
        (ARC + 'head = { upos = "NOUNS" }', "head: there is no UD tag 'NOUNS'. Did you mean 'NOUN'"),
        (ARC + 'head = "VERB"', "must be a table"),
        (ARC + 'head = { feats = "Gen" }', "not a feature with a value"),
        (ARC + 'head = { xpos = "(?=V)" }', "not a regular expression"),
        (ARC + "unordered = 1", "must be true or false"),
        (ARC + "oops", "not valid TOML.*(line 4|end of document)"),
        ('[relations.x]\ndeprel = "obj"', "base is missing"),
        ("", "no relations"),
        ("[relations.x]\nwindow = { right = 51 }", "from 0 to 50"),
        ('[relations.x]\nsequence = [{ role = "base" }]', 'one with role = "collocate"'),
        (ARC.replace("x]", '"x:*"]') + ARC.replace("x]", '"x:on"]'), "clashes"),
    ],
)
def test_a_faulty_grammar_is_explained(tmp_path, text, message):
    (tmp_path / "g.toml").write_text(text)
    with pytest.raises(CollocError, match=message):
        load_grammar(tmp_path / "g.toml")


def test_grammars_that_share_a_relation_name_clash():
    with pytest.raises(CollocError, match="'obj' of grammar ud clashes"):
        load_grammars(["ud", "garcia2019"])


def test_a_load_without_pairs_names_the_labels_in_use(load):
    [notice] = load(sentence("see/VERB/0/Root cat/NOUN/1/Obj")).notices
    assert "found no pairs" in notice and "the corpus uses Obj, Root" in notice
