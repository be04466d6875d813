"""A sentence's dependency tree, which a conversion rearranges in place."""

NOMINAL = ("NOUN", "PROPN", "PRON", "NUM", "SYM", "DET")


class ParseTree:
    """Words count from 1, and the root's head is 0. `tags` are UD's, and `xpos` the corpus's own."""

    def __init__(
        self, heads: list[int], labels: list[str], tags: list[str], lemmas: list[str], xpos: list[str]
    ) -> None:
        self.heads = [0, *heads]
        self.labels, self.tags, self.lemmas, self.xpos = (["", *each] for each in (labels, tags, lemmas, xpos))
        self.words = range(1, len(self.heads))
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
            if self.labels[child] != "fixed":
                self.attach(child, content)
        self.attach(function, content, label)

    def modifies_noun(self, word: int) -> bool:
        """A phrase before the copula modifies the clause, and not the noun that now heads it."""
        head = self.heads[word]
        return self.tags[head] in NOMINAL and not any(word < copula for copula in self.children(head, "cop"))
