"""Turns the word columns of a file into the words that a corpus stores."""

import html
import re
from collections.abc import Callable
from dataclasses import dataclass
from html.entities import html5
from typing import Any

import numpy as np
import pyarrow as pa

from colloc_duck.arrays import array_of
from colloc_duck.ingest.columns import OF_WORD, WORD, Columns
from colloc_duck.ingest.tagmap import UD_TAGS, TagMap
from colloc_duck.lazy import lazy_imports

with lazy_imports():
    from pyarrow import compute

_ENTITY = re.compile(r"&(#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6}|\w+);")
_LINE_BREAKERS = str.maketrans("\t\n\r", "   ")


@dataclass(frozen=True)
class Spelling:
    """Turns word columns, in a file's order, into `form⇥lemma⇥upos⇥xpos⇥feats`. It sees each word only once.

    `vertical` adds the habits of corpus tools: XML entities, and their own ways to write lemmas and features.
    """

    columns: Columns
    tagmap: TagMap | None
    vertical: bool = False

    def __call__(self, words: pa.Array, has_main_verb: np.ndarray) -> pa.Array:
        names = [name for name in self.columns if name in OF_WORD]
        *cells, printed = split_cells(unescaped(words) if self.vertical else words, len(names))
        given = {name: compute.ascii_trim(cell, " ") for name, cell in zip(names, cells, strict=True)}
        if "lempos" in given and "lemma" not in given:
            given["lemma"] = compute.replace_substring_regex(given["lempos"], r"(.)-[a-z]$", r"\1")
        form, lemma, *tags = (given.get(name, pa.repeat(_text("_"), len(words))) for name in WORD)
        if self.vertical:
            lemma = _usual_lemmas(form, lemma)
        # All that the tags depend on has few distinct values, so Python can look at each.
        is_punctuation = compute.match_substring_regex(form, r"^\pP+$")
        flags = (compute.if_else(each, _text("y"), _text("")) for each in (is_punctuation, array_of(has_main_verb)))
        kinds = join_cells(*tags, self._named_lemmas(form, lemma), *flags).dictionary_encode()
        spelled = texts_of(["\t".join(self._tags(*kind.split("\t"))) for kind in kinds.dictionary.to_pylist()])
        return join_cells(form, lemma, spelled.take(kinds.indices), printed)

    def _named_lemmas(self, form: pa.Array, lemma: pa.Array) -> pa.Array:
        """The lemmas that the tag map names, and nothing for the rest. The form stands in for a missing one."""
        named = texts_of(self.tagmap.lemmas if self.tagmap else [])
        lowered = compute.utf8_lower(compute.if_else(_is_in(lemma, "_", "", "<unknown>"), form, lemma))
        return compute.if_else(compute.is_in(lowered, named), lowered, _text(""))

    def _tags(
        self, coarse: str, fine: str, feats: str, lemma: str, is_punctuation: str, has_main_verb: str
    ) -> tuple[str, str, str]:
        """The fine tag is tried first, then the coarse one. A file's own features outrank the map's."""
        if self.vertical:
            feats = "_" if feats in ("-", "|") else "|".join(feats.strip("|").split())
        own = coarse if coarse.upper() in UD_TAGS else "PUNCT" * bool(is_punctuation)
        if not (self.tagmap and self.tagmap.rules):
            return own or coarse, fine, feats
        found = (self.tagmap.look_up(tag, lemma, bool(has_main_verb)) for tag in (fine, coarse))
        upos, mapped = max(found, key=lambda each: each[0] != "")
        upos = upos or own or (coarse if {fine, coarse} <= {"_", ""} else "X")
        return upos, coarse if fine == "_" else fine, (mapped or "_") if feats in ("_", "") else feats


def _usual_lemmas(form: pa.Array, lemma: pa.Array) -> pa.Array:
    """Korp writes a set, such as |decide|decide on|, and TreeTagger has one lemma for all numbers."""
    lemma = _changed(lemma, "|", lambda text: text.split("|")[1] if text[0] == "|" == text[-1] else text)
    lemma = compute.if_else(_is_in(lemma, "@card@", "@ord@"), form, lemma)
    return compute.if_else(compute.and_not(_is_in(lemma, "-"), _is_in(form, "-")), _text("_"), lemma)


def unescaped(texts: pa.Array) -> pa.Array:
    """Texts with characters in place of their entities."""
    return _changed(texts, "&", lambda text: _ENTITY.sub(_character, text))


def _character(entity: re.Match[str]) -> str:
    known = html.unescape(entity[0]) if entity[1][0] == "#" else html5.get(f"{entity[1]};")
    return known.translate(_LINE_BREAKERS) if known else entity[0]


def _changed(texts: pa.Array, sign: str, change: Callable[[str], str]) -> pa.Array:
    """Change the few texts that have a sign in them."""
    if sign.encode() not in texts.buffers()[2].to_pybytes():
        return texts
    chosen = compute.match_substring(texts, sign)
    return compute.replace_with_mask(texts, chosen, texts_of(list(map(change, texts.filter(chosen).to_pylist()))))


def split_cells(lines: pa.Array, width: int) -> list[pa.Array]:
    """The columns of tab-separated lines, and then one more, which is null where a line has no more."""
    split = compute.split_pattern(lines, "\t")
    bounds = np.from_dlpack(split.offsets)
    cells = [split.values.take(array_of(bounds[:-1] + column)) for column in range(width)]
    last = split.values.take(array_of(bounds[1:] - 1))
    return [*cells, compute.if_else(array_of(np.diff(bounds) > width), last, pa.nulls(len(lines), last.type))]


def join_cells(*columns: pa.Array) -> pa.Array:
    return compute.binary_join_element_wise(*columns, _text("\t"), null_handling="skip")


def texts_of(texts: list[str]) -> pa.Array:
    return array_of(texts, pa.string()).cast(pa.large_string())


def _text(text: str) -> Any:
    return texts_of([text])[0]


def _is_in(texts: pa.Array, *choices: str) -> pa.Array:
    return compute.is_in(texts, texts_of(list(choices)))
