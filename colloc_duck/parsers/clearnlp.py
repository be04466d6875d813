"""Turns the ClearNLP trees of spaCy's English models into UD's, where content words are the heads."""

_RENAMED = {
    "ROOT": "root",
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
}
_NOMINAL = ("NOUN", "PROPN", "PRON", "NUM", "SYM", "DET")


def to_ud(heads: list[int], labels: list[str], tags: list[str], lemmas: list[str]) -> tuple[list[int], list[str]]:
    """The heads and labels of a sentence. Heads count from 1, and the root's is 0."""
    # ClearNLP's nmod is a noun before its head.
    tree = _Tree(heads, ["compound" if label == "nmod" else label for label in labels], tags, lemmas)
    for word in tree.top_down():
        if tree.children(word, "pobj", "pcomp") or (tree.labels[word] == "prep" and tree.children(word, "prep")):
            tree.demote_preposition(word)
    for word in tree.top_down():
        if tree.lemmas[word] == "be":
            tree.demote_copula(word)
    for word in range(1, len(heads) + 1):
        tree.relabel(word)
    return tree.heads[1:], [_RENAMED.get(label, label) for label in tree.labels[1:]]


class _Tree:
    def __init__(self, heads: list[int], labels: list[str], tags: list[str], lemmas: list[str]) -> None:
        self.heads, self.labels, self.tags, self.lemmas = [0, *heads], ["", *labels], ["", *tags], ["", *lemmas]
        self.below: list[list[int]] = [[] for _ in self.heads]
        for word, head in enumerate(heads, 1):
            self.below[head].append(word)

    def top_down(self) -> list[int]:
        order = list(self.below[0])
        for word in order:
            order += self.below[word]
        return order

    def children(self, word: int, *labels: str) -> list[int]:
        return [child for child in self.below[word] if self.labels[child] in labels]

    def attach(self, word: int, head: int, label: str | None = None) -> None:
        self.below[self.heads[word]].remove(word)
        self.below[head].append(word)
        self.heads[word], self.labels[word] = head, label or self.labels[word]

    def swap(self, function: int, content: int, label: str) -> None:
        """Put a content word in the place of the function word above it, with all its dependents."""
        self.attach(content, self.heads[function], self.labels[function])
        for child in list(self.below[function]):
            is_part = self.labels[child] == "fixed" or (self.labels[child] == "pcomp" and self.lemmas[child] == "of")
            self.attach(child, function if is_part else content, "fixed" if is_part else None)
        self.attach(function, content, label)

    def demote_preposition(self, word: int) -> None:
        """on → table becomes table → on. In "out of town", both prepositions go under the noun."""
        content = min(self.children(word, "pobj") or self.children(word, "pcomp") or self.children(word, "prep"))
        is_clause = self.labels[content] == "pcomp" and self.tags[content] in ("VERB", "AUX")
        self.swap(word, content, "mark" if is_clause else "case")
        if self.tags[content] != "ADP" and self.labels[content] in ("prep", "dative"):
            of_noun = self.tags[self.heads[content]] in _NOMINAL
            self.labels[content] = ("acl" if of_noun else "advcl") if is_clause else "pp"

    def demote_copula(self, word: int) -> None:
        """is → ready becomes ready → is. In "there is a way", the verb stays, and the noun is its subject."""
        predicates = self.children(word, "acomp", "attr")
        if self.children(word, "expl"):
            for predicate in predicates:
                self.labels[predicate] = "nsubj"
        elif predicates := predicates or [child for child in self.children(word, "pp") if child > word]:
            self.swap(word, min(predicates), "cop")

    def relabel(self, word: int) -> None:
        head, label = self.heads[word], self.labels[word]
        if label == "pp":
            self.labels[word] = "nmod" if self.tags[head] in _NOMINAL and not self._precedes_copula(word) else "obl"
        elif label == "aux" and self.lemmas[word] == "to":
            self.labels[word] = "mark"
        elif label == "npadvmod" and self.tags[head] in _NOMINAL:
            self.labels[word] = "nmod:unmarked"
        elif label == "cc" and (later := [each for each in self.children(head, "conj") if each > word]):
            self.attach(word, min(later))
        elif label == "conj" and self.labels[head] == "conj":  # UD hangs every conjunct on the first.
            for conjunction in self.children(head, "cc"):
                if head < conjunction < word:
                    self.attach(conjunction, word)
            self.attach(word, self.heads[head])

    def _precedes_copula(self, word: int) -> bool:
        """A phrase before the copula modifies the clause, and not the noun that now heads it."""
        return any(word < copula for copula in self.children(self.heads[word], "cop"))
