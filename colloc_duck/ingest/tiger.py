"""Turns the TIGER trees of spaCy's German models and of CoNLL-2009 into UD's (Albert et al. 2003 has the labels)."""

from colloc_duck.ingest.tree import NOMINAL, ParseTree

NAME = "TIGER"
_SOURCES = {
    "nsubj": "sb sp",
    "obj": "oa oa2",
    "obl": "op cvc ams cc",
    "obl:arg": "da og",
    "obl:agent": "sbp",
    "nmod": "ag pg mnr nk",
    "advmod": "mo ng",
    "xcomp": "oc pd",
    "acl:relcl": "rc",
    "appos": "app re",
    "conj": "cj",
    "cc": "cd ju",
    "case": "ac cm",
    "mark": "cp pm",
    "compound": "nmc",
    "compound:prt": "svp",
    "expl": "ep ph",
    "flat": "pnc adc uc",
    "fixed": "avc",
    "parataxis": "par rs",
    "discourse": "dm",
    "vocative": "vo",
    "punct": "punc --",
}
RENAMED = {label: ud for ud, labels in _SOURCES.items() for label in labels.split()}
# A "noun kernel" is any part of a noun phrase, so its tag tells what it does there.
_KERNELS = {"DET": "det", "PRON": "det", "ADJ": "amod", "NUM": "nummod", "ADV": "advmod", "PROPN": "appos"}
_VERBAL = ("VERB", "AUX")


def rearrange(tree: ParseTree) -> None:
    """Make content words the heads."""
    for word in tree.top_down():
        _raise_conjunct(tree, word)
    for word in tree.top_down():
        if tree.tags[word] == "ADP" and (kernels := tree.children(word, "nk")):
            # The treebank hangs the article and the adjectives on the preposition too.
            nouns = [kernel for kernel in kernels if tree.tags[kernel] in ("NOUN", "PROPN")]
            tree.swap(word, min(nouns, default=max(kernels)), "case")
        elif tree.tags[word] == "AUX" or tree.xpos[word].startswith(("VA", "VM")):
            _demote_auxiliary(tree, word)
    for word in tree.top_down():
        _retag(tree, word)
    tree.labels[1:] = [_label(tree, word) for word in tree.words]


def _raise_conjunct(tree: ParseTree, word: int) -> None:
    """Tee → Kaffee → und → Milch: UD hangs every conjunct on the first, and a conjunction on the next."""
    if tree.labels[word] != "cj":
        return
    if tree.labels[conjunction := tree.heads[word]] == "cd":
        tree.attach(word, tree.heads[conjunction])
        tree.attach(conjunction, word)
    if tree.labels[tree.heads[word]] == "cj":
        tree.attach(word, tree.heads[tree.heads[word]])


def _demote_auxiliary(tree: ParseTree, word: int) -> None:
    """hat → getroffen becomes getroffen → hat, and ist → heiß becomes heiß → ist."""
    clauses, predicates = tree.children(word, "oc"), tree.children(word, "pd")
    if verbs := [each for each in clauses if tree.tags[each] in _VERBAL and not tree.children(each, "sb", "cp")]:
        is_passive = tree.lemmas[word] == "werden" and tree.xpos[verbs[0]].endswith("PP")
        tree.swap(word, verbs[0], "aux:pass" if is_passive else "aux")
    elif predicates and tree.lemmas[word] == "sein":
        tree.swap(word, predicates[0], "aux:pass" if tree.xpos[predicates[0]] == "VVPP" else "cop")
        if tree.xpos[predicates[0]] == "ADJD":
            tree.tags[predicates[0]] = "ADJ"


def _retag(tree: ParseTree, word: int) -> None:
    """The same STTS tags serve auxiliaries and full verbs, and adjectives as predicates and as adverbs."""
    label = tree.labels[word]
    if label in ("aux", "aux:pass", "cop"):
        tree.tags[word] = "AUX"
    elif tree.tags[word] == "AUX" and tree.children(word, "oa"):
        tree.tags[word] = "VERB"
    elif tree.xpos[word] == "ADJD" and not tree.children(word, "cop"):
        is_predicate = label == "pd" or (label == "cj" and tree.tags[tree.heads[word]] == "ADJ")
        tree.tags[word] = "ADJ" if is_predicate else "ADV"


def _label(tree: ParseTree, word: int) -> str:
    label, tag = tree.labels[word], tree.tags[word]
    is_clause = tag in _VERBAL or bool(tree.children(word, "cop"))
    if label == "sb":
        return ("csubj" if is_clause else "nsubj") + ":pass" * bool(tree.children(tree.heads[word], "aux:pass"))
    if label == "nk":
        return _KERNELS.get(tag, label)
    if label in ("mo", "mnr", "op", "oc") and is_clause:
        if tree.modifies_noun(word):
            return "acl"
        return "advcl" if label != "oc" else "ccomp" if tree.children(word, "sb", "cp") else "xcomp"
    if label in ("mo", "mnr", "op", "pd") and (tree.children(word, "case") or (tag in NOMINAL and label != "pd")):
        return "nmod" if tree.modifies_noun(word) else "obl"
    return "advmod" if label == "mnr" else label
