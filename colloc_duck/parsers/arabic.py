"""Raw Arabic text as CoNLL-U with lemmas and tags, and with clitics and the article as words of their own."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

from colloc_duck.errors import CollocError
from colloc_duck.parsers.arabic_lexicon import lexicon_version
from colloc_duck.parsers.arabic_morphology import CACHED_WORDS, Morphology, Reading
from colloc_duck.parsers.arabic_tagging import Shape, best_path, shape_of
from colloc_duck.parsers.arabic_words import ARTICLE, MARKS, plain
from colloc_duck.parsers.interface import ParsedWord, conllu_sentence, split_sentences, touches_next
from colloc_duck.version import __version__
from colloc_duck.voice import option

_LETTERS = "\u0621-\u063a\u0641-\u064a\u0671-\u06d3"
_TOKEN = re.compile(
    rf"""(?P<arabic>[{_LETTERS}][{_LETTERS}{MARKS}]*)
    | (?P<foreign>(?:https?://|www\.)[!-~]*[\w/] | [^\W\d{_LETTERS}{MARKS}](?:[-.@'’]?[^\W{_LETTERS}{MARKS}])*)
    | (?P<number>\d+(?:[.,:/٫٬]\d+)*)
    | \.+ | \S""",
    re.VERBOSE,
)
_LETTER = re.compile(f".[{MARKS}]*")
_SHAPED_LETTERS = re.compile("[\ufb50-\ufdf9\ufe70-\ufefc]+")  # As text copied from a PDF has them.
_INVISIBLE = re.compile("[\u061c\u200b-\u200f\u202a-\u202e\u2066-\u2069\ufeff]")


class _Options(NamedTuple):
    """A token's readings: as the tagger sees them, and as words."""

    shapes: list[tuple[Shape, float]]
    words: list[list[ParsedWord]]


class ArabicParser:
    """Standard Arabic, analysed with the lexicon of AlKhalil (Boudchiche et al.) as the package farahidi has it."""

    language: str | None = "ar"

    def __init__(self, argument: str = "") -> None:
        if argument:
            cure = f"Write {option('parser', 'arabic')}."
            raise CollocError(f"The Arabic parser takes no model, but was given {argument!r}. {cure}")
        self.signature = f"arabic {__version__}, farahidi {lexicon_version()}"
        self._options = lru_cache(CACHED_WORDS)(self._find_options)

    @cached_property
    def _morphology(self) -> Morphology:
        return Morphology()

    def parse(self, paragraphs: Sequence[str]) -> Iterable[str]:
        return ("".join(map(conllu_sentence, self.sentences(paragraph))) for paragraph in paragraphs)

    def sentences(self, paragraph: str) -> Iterator[list[ParsedWord]]:
        text = _SHAPED_LETTERS.sub(lambda found: unicodedata.normalize("NFKC", found[0]), _INVISIBLE.sub("", paragraph))
        for tokens in split_sentences(_TOKEN.finditer(text)):
            options = [self._options(token[0], token.lastgroup) for token in tokens]
            words: list[ParsedWord] = []
            for token, each, chosen in zip(tokens, options, best_path([each.shapes for each in options]), strict=True):
                words += each.words[chosen]
                if touches_next(token):
                    words[-1] = words[-1]._replace(space_after=False)
            yield words

    def _find_options(self, token: str, kind: str | None) -> _Options:
        if kind != "arabic":
            word = _other_word(token, kind)
            return _Options([(Shape(word.upos), 0.0)], [[word]])
        readings = self._morphology.readings(plain(token))
        shapes = [(shape_of(reading), reading.score) for reading in readings]
        return _Options(shapes, [_words(token, reading) for reading in readings])


def _other_word(token: str, kind: str | None) -> ParsedWord:
    if kind == "foreign":
        return ParsedWord(token, token, "X", feats="Foreign=Yes")
    is_punctuation = unicodedata.category(token[0]).startswith("P") and token not in "%٪"
    return ParsedWord(token, token, "NUM" if kind == "number" else "PUNCT" if is_punctuation else "SYM")


def _words(token: str, reading: Reading) -> list[ParsedWord]:
    """The token cut into its words, each spelled as it is written. Only the article is always written out."""
    letters, stem = _LETTER.findall(token), reading.stem

    def take(count: int) -> str:
        return "".join(letters.pop(0) for _ in range(count))

    words = []
    if reading.conjunction:
        words.append(ParsedWord(take(1), reading.conjunction, "CCONJ"))
    if reading.particle:
        tag = "PART" if reading.particle == "س" else "ADP"
        words.append(ParsedWord(take(1), reading.particle, tag))
    if reading.article:
        written = take(len(letters) - reading.length)
        words.append(
            ParsedWord(written if plain(written) == ARTICLE else ARTICLE, ARTICLE, "DET", feats="Definite=Def")
        )
    words.append(ParsedWord(take(len(letters) - len(stem.suffix)), stem.lemma, stem.tag))
    if stem.suffix:
        case = "Acc" if stem.tag in ("VERB", "SCONJ", "CCONJ", "PART") else "Gen"
        lemma = "هو" if stem.suffix not in ("ما", "من") else stem.suffix
        words.append(ParsedWord(take(len(letters)), lemma, "PRON", feats=f"Case={case}"))
    words[0] = words[0]._replace(token=token, parts=len(words))
    return words
