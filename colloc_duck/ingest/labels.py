"""Tells which scheme dependency labels belong to, and converts the trees of those that are known to UD's."""

from collections import Counter
from collections.abc import Iterable

from colloc_duck.ingest import clearnlp, tiger
from colloc_duck.ingest.tree import ParseTree
from colloc_duck.ud import DEPRELS

SCHEMES = {"clearnlp": clearnlp, "tiger": tiger}
# The labels that tell a scheme from UD.
TELLING = {name: scheme.RENAMED.keys() - DEPRELS for name, scheme in SCHEMES.items()}
# The share of labels that a scheme may lack.
MOST_FOREIGN = 0.1


def is_ud(label: str) -> bool:
    return label.lower().partition(":")[0] in DEPRELS


def scheme_of(labels: Iterable[str]) -> str | None:
    """The scheme to convert these labels from, or None if they are UD's or unknown."""
    uses = Counter(map(str.lower, labels))
    for name, telling in TELLING.items():
        known = DEPRELS if name == "clearnlp" else {"root", "punct", "dep", "cc"}
        foreign = sum(uses[label] for label in uses.keys() - telling - known - {"", "_"})
        # Neither scheme has UD's obj or obl, so a stray label does not make a UD treebank one of theirs.
        if telling & uses.keys() and foreign <= MOST_FOREIGN * uses.total() and not uses.keys() & {"obj", "obl"}:
            return name
    return None


def to_ud(
    scheme: str, heads: list[int], labels: list[str], tags: list[str], lemmas: list[str], xpos: list[str]
) -> tuple[list[int], list[str], list[str]]:
    """The heads, labels and UD tags of a sentence. Heads count from 1, and the root's is 0."""
    given = [label.lower() if head else "root" for head, label in zip(heads, labels, strict=True)]
    tree = ParseTree(heads, given, tags, lemmas, xpos)
    SCHEMES[scheme].rearrange(tree)
    return tree.heads[1:], [SCHEMES[scheme].RENAMED.get(label, label) for label in tree.labels[1:]], tree.tags[1:]
