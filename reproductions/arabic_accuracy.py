"""Scores the Arabic analyser against the treebanks and the Wikinews tags, from their raw text."""

import csv
import gzip
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import conllu
from comparison import beside, data_file, print_table

from colloc_duck.parsers.arabic import ArabicParser
from colloc_duck.parsers.arabic_words import ARTICLE, plain
from colloc_duck.parsers.interface import ParsedWord

CONTENT = ("NOUN", "VERB", "V", "ADJ", "ADV")
_PROCLITICS = ("و", "ف", "ب", "ل", "ك", "س")
_NORMAL = str.maketrans("أإآة", "اااه", "`")  # PUD writes a small alef as a backtick.
# The tags that a source does not tell apart.
MERGED = {
    "PUD": {},
    "PADT": {"CCONJ": "CONJ", "SCONJ": "CONJ", "AUX": "VERB", "PROPN": "NOUN"},
    "Wikinews": {
        "PROPN": "NOUN",
        "SCONJ": "PART",
        "DET": "PRON",
        "CCONJ": "CONJ",
        "ADP": "PREP",
        "VERB": "V",
        "AUX": "V",
    },
}


class Sentence(NamedTuple):
    """Raw text, and its gold words spelled as the text spells them. An empty lemma or tag is not known."""

    text: str
    words: list[ParsedWord]


def normalised(text: str) -> str:
    return plain(text).translate(_NORMAL)


def _treebank(path: Path) -> Iterator[conllu.TokenList]:
    with gzip.open(path, "rt", encoding="utf-8") as file:
        yield from conllu.parse_incr(file)


def pud(path: Path) -> list[Sentence]:
    return [
        Sentence(each.metadata["text"], [ParsedWord(word["form"], word["lemma"], word["upos"]) for word in each])
        for each in _treebank(path)
    ]


def padt(path: Path) -> list[Sentence]:
    """This release has no text, so it is rebuilt: vowel marks go, and clitics join their words."""
    sentences = []
    for each in _treebank(path):
        words: list[ParsedWord] = []
        for word in each:
            form, tag = plain(word["form"]) or word["form"], word["upos"]
            if tag == "X" and words and words[-1].form == form:  # An unanalysed token stands once for each part.
                continue
            attached = tag == "PRON" and plain(word["lemma"]) == "هو" and (word["feats"] or {}).get("Case") != "Nom"
            if attached and words:
                host = re.sub("ى$", "ي" if words[-1].upos == "ADP" else "ا", re.sub("ة$", "ت", words[-1].form))
                words[-1] = words[-1]._replace(form=host, space_after=False)
            elif words and words[-1].form == "ل" and not words[-1].space_after:
                form = re.sub("^ال?(?=ل)", "", form) if form.startswith(ARTICLE) else form
            known = ("", "") if tag == "X" else (word["lemma"], tag)
            words.append(ParsedWord(form, *known, space_after=tag == "X" or form not in _PROCLITICS))
        sentences.append(Sentence("".join(word.form + " " * word.space_after for word in words).strip(), words))
    return sentences


def wikinews(path: Path) -> list[Sentence]:
    """Only each written word's stem is scored, since this source counts subject endings as pronouns too."""
    sentences, words = [], []
    with path.open(encoding="utf-8", newline="") as file:
        for segments, tags in list(csv.reader(file, delimiter="\t", quoting=csv.QUOTE_NONE))[1:]:
            pieces = list(zip(segments.split("+"), tags.split("+"), strict=False))
            while len(pieces) > 1 and pieces[0][0] in _PROCLITICS and pieces[0][1] != "NOUN":
                words.append(ParsedWord(pieces.pop(0)[0], "", "", space_after=False))
            is_verb = any(tag == "V" for _, tag in pieces)
            attached = len(pieces) > 1 and pieces[-1][1] == "PRON" and (not is_verb or pieces[-1][0][0] in "هك")
            pronoun = pieces.pop()[0] if attached else ""
            form = "".join(piece for piece, _ in pieces) or segments
            if words and words[-1].form == "ل" and not words[-1].space_after and pieces[0][1] == "DET":
                form = re.sub("^ال?(?=ل)", "", form)
            words.append(
                ParsedWord(form, "", next((tag for _, tag in pieces if tag != "DET"), ""), space_after=not pronoun)
            )
            words += [ParsedWord(pronoun, "", "")] if pronoun else []
            if segments == ".":
                sentences.append(Sentence("".join(word.form + " " * word.space_after for word in words), words))
                words = []
    return sentences


def read(data: Path, source: str) -> list[Sentence]:
    reader, path = {
        "PUD": (pud, "corpora/ar/ar_pud.conllu.gz"),
        "PADT": (padt, "corpora/ar/ar_padt.conllu.gz"),
        "Wikinews": (wikinews, "formats/ar_wikinews_pos.tsv"),
    }[source]
    return reader(data_file(data, path))


def held_out(sentences: Sequence[Sentence]) -> Sequence[Sentence]:
    """The last third. The analyser's rules and weights were chosen on the rest."""
    return sentences[len(sentences) * 2 // 3 :]


def _with_articles(words: Sequence[ParsedWord]) -> Iterator[ParsedWord]:
    """The words with each article joined to the next, as the gold has it."""
    article = ""
    for index, word in enumerate(words):
        if word.feats == "Definite=Def":
            after_lam = index and words[index - 1].lemma == "ل" and not word.token
            article = word.form if not after_lam else "" if words[index + 1].form.startswith("ل") else "ل"
        else:
            yield word._replace(form=article + word.form)
            article = ""


def _by_span(words: Iterable[ParsedWord]) -> dict[tuple[int, int], ParsedWord]:
    spans, start = {}, 0
    for word in words:
        end = start + len(plain(word.form).replace(" ", ""))
        spans[start, end], start = word, end
    return spans


def aligned(sentences: Iterable[Sentence], parser: ArabicParser) -> Iterator[tuple[ParsedWord, ParsedWord | None]]:
    """Each gold word in Arabic letters, with the analyser's word over the same letters, if it has one."""
    for sentence in sentences:
        found = _by_span(_with_articles([word for words in parser.sentences(sentence.text) for word in words]))
        for span, word in _by_span(sentence.words).items():
            if word.upos and re.fullmatch("[ء-ي]+", plain(word.form)):
                yield word, found.get(span)


def accuracy(source: str, pairs: Sequence[tuple[ParsedWord, ParsedWord | None]]) -> tuple[float | None, float]:
    """The shares of right lemmas and tags. A word that is cut in the wrong place has both wrong."""
    merged = MERGED[source]
    found = [(gold, ours) for gold, ours in pairs if ours]
    lemmas = sum(normalised(gold.lemma) == normalised(ours.lemma) for gold, ours in found)
    tags = sum(merged.get(gold.upos, gold.upos) == merged.get(ours.upos, ours.upos) for gold, ours in found)
    return lemmas / len(pairs) if pairs[0][0].lemma else None, tags / len(pairs)


def print_accuracy(data: Path) -> None:
    parser, rows = ArabicParser(), []
    for source in MERGED:
        pairs = list(aligned(held_out(read(data, source)), parser))
        content = [pair for pair in pairs if pair[0].upos in CONTENT]
        shares = (*accuracy(source, pairs), *accuracy(source, content))
        rows.append(
            [source, beside(len(pairs), None), *("" if each is None else beside(each, None) for each in shares)]
        )
    header = ["gold", "words", "lemmas", "tags", "content lemmas", "content tags"]
    print_table("The analyser on the last third of each gold", header, rows)
