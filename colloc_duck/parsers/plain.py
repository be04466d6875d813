"""Splits text of any language into sentences and words, with no model."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import cache

from colloc_duck.errors import CollocError
from colloc_duck.parsers.interface import ParsedWord, conllu_sentence, split_sentences, touches_next
from colloc_duck.version import __version__
from colloc_duck.voice import option

_HAN = "\u3040-\u309f\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"


class PlainParser:
    """Words have no lemmas or tags, except that punctuation is marked. Each Chinese character is a word."""

    language: str | None = None
    signature = f"plain {__version__}"

    def __init__(self, argument: str = "") -> None:
        if argument:
            raise CollocError(f"The plain parser takes no model. Write {option('parser', 'plain')}.")

    def parse(self, paragraphs: Sequence[str]) -> Iterator[str]:
        for paragraph in paragraphs:
            sentences = split_sentences(_token().finditer(paragraph))
            yield "".join(conllu_sentence(list(map(_word, tokens))) for tokens in sentences)


@cache
def _token() -> re.Pattern[str]:
    # \w lacks the vowel signs of Indic scripts, and other combining marks.
    marks = "".join(each for each in map(chr, range(0x300, 0x10000)) if unicodedata.category(each)[0] == "M")
    letter = rf"(?:[^\W{_HAN}]|[{marks}\u200c\u200d])"
    inner = r"[-'’]|(?<=\d)[.,:](?=\d)"
    return re.compile(rf"(?:https?://|www\.)[!-~]*[\w/]|{letter}+(?:(?:{inner}){letter}+)*|\.+|\S")


def _word(token: re.Match[str]) -> ParsedWord:
    form, space_after = token[0], not touches_next(token)
    if unicodedata.category(form[0])[0] == "P":
        return ParsedWord(form, form, "PUNCT", space_after=space_after)
    return ParsedWord(form, space_after=space_after)
