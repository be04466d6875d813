"""Turns the word columns of a file into the words that a corpus stores."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, partial
from operator import itemgetter

from colloc_duck.ingest.columns import OF_WORD, WORD, Columns
from colloc_duck.ingest.tagmap import UD_TAGS, TagMap

# In this order, replacing one after the other unescapes nothing twice.
ENTITIES = {"&lt;": "<", "&gt;": ">", "&quot;": '"', "&apos;": "'", "&amp;": "&"}
_WORD_CLASS = re.compile(r"(?<=.)-[a-z]$")


@dataclass(frozen=True)
class Spelling:
    """Turns word columns, in a file's order, into `form⇥lemma⇥upos⇥xpos⇥feats`. It sees each word only once.

    `vertical` adds the habits of corpus tools: XML entities, and their own signs for a missing lemma.
    """

    columns: Columns
    tagmap: TagMap | None
    vertical: bool = False

    def __call__(self, words: Iterable[str]) -> Iterator[str]:
        names = [name for name in self.columns if name in OF_WORD]
        if has_lempos := "lempos" in names and "lemma" not in names:
            names[names.index("lempos")] = "lemma"
        in_order = itemgetter(*(names.index(name) if name in names else -1 for name in WORD))
        special = frozenset(self.tagmap.lemmas if self.tagmap else ())
        ud_tags = cache(partial(_ud_tags, self.tagmap)) if self.tagmap else None
        for word in words:
            cells = (_unescaped(word) if self.vertical and "&" in word else word).split("\t")
            form, lemma, upos, xpos, feats = [cell.strip(" ") for cell in in_order([*cells, "_"])]
            if has_lempos:
                lemma = _WORD_CLASS.sub("", lemma)
            if self.vertical and lemma in ("@card@", "@ord@"):  # TreeTagger's lemmas
                lemma = form
            elif self.vertical and lemma == "-" != form:
                lemma = "_"
            if ud_tags:
                upos, xpos, feats = ud_tags(upos, xpos, feats, lemma.lower() if lemma.lower() in special else "")
            yield "\t".join((form, lemma, upos, xpos, feats, *cells[len(names) :]))


def _unescaped(text: str) -> str:
    for entity, character in ENTITIES.items():
        text = text.replace(entity, character)
    return text


def _ud_tags(tagmap: TagMap, coarse: str, fine: str, feats: str, lemma: str) -> tuple[str, str, str]:
    """The fine tag is tried first, then the coarse one. A file's own features outrank the map's."""
    upos, mapped = max(tagmap.look_up(fine, lemma), tagmap.look_up(coarse, lemma), key=lambda found: found[0] != "")
    own = coarse if coarse.upper() in UD_TAGS or {fine, coarse} <= {"_", ""} else "X"
    return upos or own, coarse if fine == "_" else fine, (mapped or "_") if feats in ("_", "") else feats
