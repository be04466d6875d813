"""Turns the ClearNLP trees of spaCy's English models, and Stanford's basic ones, into UD's."""

from colloc_duck.ingest.tree import NOMINAL, ParseTree

NAME = "ClearNLP"
RENAMED = {
    "dobj": "obj",
    "dative": "iobj",
    "nsubjpass": "nsubj:pass",
    "csubjpass": "csubj:pass",
    "auxpass": "aux:pass",
    "poss": "nmod:poss",
    "prt": "compound:prt",
    "relcl": "acl:relcl",
    "neg": "advmod",
    "quantmod": "advmod",
    "acomp": "xcomp",
    "attr": "xcomp",
    "oprd": "xcomp",
    "predet": "det:predet",
    "preconj": "cc:preconj",
    "npadvmod": "obl:unmarked",
    "intj": "discourse",
    "meta": "dep",
    "prep": "obl",
    "agent": "obl:agent",
    "pobj": "obj",
    "pcomp": "ccomp",
    "nn": "compound",
    "num": "nummod",
    "number": "compound",
    "possessive": "case",
    "rcmod": "acl:relcl",
    "partmod": "acl",
    "infmod": "acl",
    "vmod": "acl",
    "tmod": "obl:unmarked",
    "complm": "mark",
}


def rearrange(tree: ParseTree) -> None:
    """Make content words the heads."""
    # ClearNLP's nmod is a noun before its head.
    tree.labels = ["compound" if label == "nmod" else label for label in tree.labels]
    for word in tree.top_down():
        if tree.children(word, "pobj", "pcomp") or (tree.labels[word] == "prep" and tree.children(word, "prep")):
            _demote_preposition(tree, word)
    for word in tree.top_down():
        if tree.lemmas[word] == "be":
            _demote_copula(tree, word)
    for word in tree.words:
        _relabel(tree, word)


def _demote_preposition(tree: ParseTree, word: int) -> None:
    """on → table becomes table → on. In "out of town", both prepositions go under the noun."""
    content = min(tree.children(word, "pobj") or tree.children(word, "pcomp") or tree.children(word, "prep"))
    is_clause = tree.labels[content] == "pcomp" and tree.tags[content] in ("VERB", "AUX")
    for part in tree.children(word, "pcomp"):
        if tree.lemmas[part] == "of":
            tree.labels[part] = "fixed"
    tree.swap(word, content, "mark" if is_clause else "case")
    if tree.tags[content] != "ADP" and tree.labels[content] in ("prep", "dative"):
        of_noun = tree.tags[tree.heads[content]] in NOMINAL
        tree.labels[content] = ("acl" if of_noun else "advcl") if is_clause else "pp"


def _demote_copula(tree: ParseTree, word: int) -> None:
    """is → ready becomes ready → is. In "there is a way", the verb stays, and the noun is its subject."""
    predicates = tree.children(word, "acomp", "attr")
    if tree.children(word, "expl"):
        for predicate in predicates:
            tree.labels[predicate] = "nsubj"
    elif predicates := predicates or [child for child in tree.children(word, "pp") if child > word]:
        tree.swap(word, min(predicates), "cop")


def _relabel(tree: ParseTree, word: int) -> None:
    head, label = tree.heads[word], tree.labels[word]
    if label == "pp":
        tree.labels[word] = "nmod" if tree.modifies_noun(word) else "obl"
    elif label == "aux" and tree.lemmas[word] == "to":
        tree.labels[word] = "mark"
    elif label == "npadvmod" and tree.tags[head] in NOMINAL:
        tree.labels[word] = "nmod:unmarked"
    elif label == "cc" and (later := [each for each in tree.children(head, "conj") if each > word]):
        tree.attach(word, min(later))
    elif label == "conj" and tree.labels[head] == "conj":  # UD hangs every conjunct on the first.
        for conjunction in tree.children(head, "cc"):
            if head < conjunction < word:
                tree.attach(conjunction, word)
        tree.attach(word, tree.heads[head])
