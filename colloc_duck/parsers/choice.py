"""What a parser of raw text must do, and the parsers that `--parser` can name."""

from collections.abc import Iterable, Iterator, Sequence
from importlib import import_module
from importlib.metadata import PackageNotFoundError, version
from typing import NamedTuple, Protocol

from colloc_duck.errors import CollocError, unknown

PARSERS = {
    "spacy": "colloc_duck.parsers.spacy_parser.SpacyParser",
    "udpipe": "colloc_duck.parsers.udpipe_parser.UdpipeParser",
    "arabic": "colloc_duck.parsers.arabic.ArabicParser",
}
# Languages whose raw text needs no --parser.
DEFAULT_PARSERS = {"ar": "arabic"}


class Parser(Protocol):
    """Made from the text after the colon in `--parser`. Making one checks what it needs, but loads no model."""

    # Changes whenever the output may, so that a cached parse is not reused: the model and the versions.
    signature: str
    language: str | None

    def parse(self, paragraphs: Sequence[str]) -> Iterable[str]:
        """The CoNLL-U sentences of each paragraph, without `# newdoc`, `# newpar` or `# sent_id`.

        A paragraph is NFC, not empty, and has no white space but single spaces. Each process calls this many times.
        """


class Word(NamedTuple):
    """A word line. `token` is the written token that this word opens, and `parts` the number of words in it."""

    form: str
    lemma: str = "_"
    upos: str = "_"
    xpos: str = "_"
    feats: str = "_"
    head: int | str = "_"
    deprel: str = "_"
    space_after: bool = True
    token: str = ""
    parts: int = 1


def conllu_sentence(words: Sequence[Word]) -> str:
    """One sentence with its `# text` and its blank line. A multiword token takes its last word's `space_after`."""
    text: list[str] = []
    lines = "".join(_word_lines(words, text))
    return f"# text = {''.join(text).rstrip()}\n{lines}\n" if words else ""


def _word_lines(words: Sequence[Word], text: list[str]) -> Iterator[str]:
    covered = 0
    for number, (form, lemma, upos, xpos, feats, head, deprel, space, token, parts) in enumerate(words, 1):
        if parts > 1:
            covered = number + parts - 1
            space = words[covered - 1].space_after
            text.append(token + " " * space)
            yield f"{number}-{covered}\t{token}\t_\t_\t_\t_\t_\t_\t_\t{'_' if space else 'SpaceAfter=No'}\n"
        elif number > covered:
            text.append(form + " " * space)
        misc = "_" if space or number <= covered else "SpaceAfter=No"
        yield f"{number}\t{form}\t{lemma}\t{upos}\t{xpos}\t{feats}\t{head}\t{deprel}\t_\t{misc}\n"


def installed(package: str, extra: str) -> str:
    """The version of a package that a parser needs."""
    try:
        return version(package)
    except PackageNotFoundError:
        raise CollocError(f"This parser needs {package}. Install it with: pip install 'colloc-duck[{extra}]'") from None


def make_parser(name: str) -> Parser:
    """The parser that `spacy:MODEL`, `udpipe:FILE` or `arabic` names."""
    kind, _, argument = name.strip().partition(":")
    if kind.lower() not in PARSERS:
        raise unknown("parser", name, ["spacy:MODEL", "udpipe:FILE", "arabic"])
    module, _, class_name = PARSERS[kind.lower()].rpartition(".")
    return getattr(import_module(module), class_name)(argument.strip())
