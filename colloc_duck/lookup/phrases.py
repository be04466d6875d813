"""Reads a plain query as every run of tokens that spells it."""

import re
import unicodedata
from collections import defaultdict

from colloc_duck.lookup.automaton import END, START, Network
from colloc_duck.lookup.cql import ANY, Formula, Pattern, Repeat, Run, Test, both
from colloc_duck.lookup.words import is_arabic
from colloc_duck.warehouse.corpora import Corpus
from colloc_duck.warehouse.session import Session

# So common a token is not also sought in pieces, which would take a pass over a large corpus to find a few slips.
COMMON = 20_000
# Thai, Lao, Tibetan, Myanmar, Khmer, kana and Han are written without spaces.
_UNSPACED = re.compile(
    "[\u0e00-\u109f\u1780-\u17ff\u3005-\u30ff\u3400-\u9fff\uf900-\ufaff\uff66-\uff9f\U00020000-\U000323af]"
)
_WILDCARD = re.compile(r"(\*+|\?(?=\?*\w))")
_LONGEST_PART = 12  # characters at each end of a phrase that may be part of a longer token
_TATWEEL = "\u0640"  # It is ignored after a letter, but may have been a token there: a dash.
_HALF_SPACE = "\u200c"
_GLUED, _JOINED = Test("glued"), Test("joined")


class Phrase:
    """A word or phrase. With `partly`, it may begin and end inside a token.

    This fills `query_spellings`, on which the tests of its `network` are made.
    """

    def __init__(self, session: Session, corpus: Corpus, text: str, partly: bool = False) -> None:
        self.typed = re.split(r"[ \t\r\n]+", text)
        self.network = Network()
        values = {"corpus": corpus, "words": self.typed, "arabic": is_arabic(text)}
        self.words: list[str] = session.value("lookup/query_text.sql", **values)
        text = " ".join(self.words)
        self.dash = _TATWEEL * (_TATWEEL in "".join(self.typed))
        every = partly or bool(_WILDCARD.search(text))
        session.run("lookup/query_spellings.sql", text=text + self.dash, every=every, **values)
        rows = session.rows("lookup/query_pieces.sql", text=text, **values)
        self.single = {piece: frequency for piece, is_multiword, frequency in rows if not is_multiword}
        self.multiword = {piece for piece, is_multiword, _ in rows if is_multiword}
        for each in dict.fromkeys([text, *text.split(" | ")]):
            self._add_phrase(each, partly)

    @property
    def unknown(self) -> list[str]:
        """The typed words that no token is."""
        known = self.single.keys() | self.multiword | {"*", "|"}
        words = zip(self.typed, self.words, strict=True)
        return [typed for typed, word in words if word not in known and not re.search(r"[*?|].|.\*|\W$", word)]

    def _add_phrase(self, text: str, partly: bool) -> None:
        nodes = self._add_text(text, START, END, 1)
        for node in sorted(set(nodes.values()) - {START, END}) if self.dash else []:
            self.network.add(Test("form", self.dash, "l"), node, node)
        for number, word in enumerate(re.finditer("[^ ]+", text), 1):
            source, target = nodes[word.start()], nodes[word.end() + 1]
            if word[0] == "*" != text:
                self.network.add(ANY, source, target, (f"#{number}",))
            for choice in filter(None, word[0].split("|")):
                if _WILDCARD.search(choice) and re.search(r"\w", choice):
                    self._add_token(_with_wildcards(choice), "", source, target, number)
                elif choice != word[0]:
                    self._add_text(choice, source, target, number)
        if partly:
            self._add_token(f".*{re.escape(text)}.*", "", START, END, 1)
            for cut in range(1, min(len(text), _LONGEST_PART)):
                self._add_token(f".+{re.escape(text[:cut])}", "", START, nodes[_after(text, cut)], 1)
                self._add_token(f"{re.escape(text[-cut:])}.+", "", nodes[len(text) - cut], END, len(self.words))

    def _add_text(self, text: str, source: int, target: int, number: int) -> dict[int, int]:
        """An arc for each piece of the text that is a token. The node before each character is returned."""
        nodes = defaultdict(self.network.node, {0: source, len(text) + 1: target})
        common = [word.span() for word in re.finditer(r"\w+", text) if self.single.get(word[0], 0) >= COMMON]
        uncut = {cut for start, end in common for cut in range(start + 1, end) if not may_stand_apart(text, cut)}
        for piece in sorted(self.single.keys() | self.multiword):
            # Persian's half-space is also typed as a space, or left out.
            pattern = re.escape(piece).replace(_HALF_SPACE, f"[ {_HALF_SPACE}]?")
            for start, end in (found.span(1) for found in re.finditer(f"(?=({pattern}))", text)):
                if end in uncut or start == end:
                    continue
                place = nodes[start], nodes[_after(text, end)], number + text.count(" ", 0, start)
                is_word = _is_edge(text, start) and _is_edge(text, end)
                self._add_token(piece, "l", *place, is_word=is_word, is_glued=not may_stand_apart(text, end))
        return nodes

    def _add_token(
        self, text: str, flags: str, source: int, target: int, number: int, is_word: bool = True, is_glued: bool = False
    ) -> None:
        """A whole word may be a form or a lemma. A part of one must be what the corpus prints."""
        glue, ways = [_GLUED] * is_glued, list[Pattern]()
        if not flags or text in self.single:
            form, lemma = Test("form", text, flags), Test("lemma", text, flags)
            ways.append(Formula("or", (form, lemma)) if is_word else both(form, Test("alone"), *glue))
        if not flags or text in self.multiword:
            ways.append(Run((Test("surface", text, flags), Repeat(both(_JOINED, *glue), 1, None))))
        self.network.add(Run(tuple(ways), either=True), source, target, (f"#{number}",))


def has_unspaced_end(text: str) -> bool:
    """Whether a reader cannot tell if the text begins and ends where a token does."""
    return bool(_UNSPACED.search(text[0] + text[-1]))


def _with_wildcards(word: str) -> str:
    parts = _WILDCARD.split(word)
    return "".join({"*": ".*", "?": "."}[part[0]] if odd % 2 else re.escape(part) for odd, part in enumerate(parts))


def _after(text: str, end: int) -> int:
    """Where the next piece starts."""
    return end + (text[end : end + 1] in " ")


def _is_edge(text: str, cut: int) -> bool:
    """Whether a cut lies outside any run of letters and digits."""
    return cut in (0, len(text)) or any(unicodedata.category(each)[0] not in "LMN" for each in text[cut - 1 : cut + 1])


def may_stand_apart(text: str, cut: int) -> bool:
    """Many corpora do not record spacing, so they print `do n't`, and Chinese with spaces."""
    return _is_edge(text, cut) or bool(_UNSPACED.search(text, cut - 1, cut + 1) or text.startswith("'", cut + 1))
