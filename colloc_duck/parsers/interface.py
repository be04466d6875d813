"""What a parser of raw text must do, and what helps it to."""

import re
from collections.abc import Iterable, Iterator, Sequence
from importlib.metadata import PackageNotFoundError, version
from typing import NamedTuple, Protocol

LONGEST_SENTENCE = 500
_UNSPACED_ENDS, _CLOSERS = "。！？", "\"'»”’)]」』"
_SENTENCE_ENDS = ".!?؟…।۔" + _UNSPACED_ENDS


class Parser(Protocol):
    """Made from the text after the colon in its name. Making one checks what it needs, but loads no model."""

    # Changes whenever the output may, so that a cached parse is not reused: the model and the versions.
    signature: str
    language: str | None

    def parse(self, paragraphs: Sequence[str]) -> Iterable[str]:
        """The CoNLL-U sentences of each paragraph, without `# newdoc`, `# newpar` or `# sent_id`.

        A paragraph is NFC, not empty, and has no white space but single spaces. Each process calls this many times.
        """


class ParsedWord(NamedTuple):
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


def conllu_sentence(words: Sequence[ParsedWord]) -> str:
    """One sentence with its `# text` and its blank line. A multiword token takes its last word's `space_after`."""
    text: list[str] = []
    lines = "".join(_word_lines(words, text))
    return f"# text = {''.join(text).rstrip()}\n{lines}\n" if words else ""


def _word_lines(words: Sequence[ParsedWord], text: list[str]) -> Iterator[str]:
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


def touches_next(token: re.Match[str]) -> bool:
    return bool(token.string[token.end() : token.end() + 1].strip())


def split_sentences(found: Iterable[re.Match[str]]) -> Iterator[list[re.Match[str]]]:
    """A sentence ends at a full stop and its closing quotes, before a space. A stop after one letter abbreviates."""
    tokens: list[re.Match[str]] = []
    end = ""
    for token in found:
        abbreviates = token[0] == "." and bool(tokens) and len(tokens[-1][0]) == 1 and tokens[-1][0].isalpha()
        end = token[0][0] if token[0][0] in _SENTENCE_ENDS and not abbreviates else end * (token[0] in _CLOSERS)
        tokens.append(token)
        following = token.string[token.end() : token.end() + 1]
        is_over = following not in _CLOSERS + _UNSPACED_ENDS if end in _UNSPACED_ENDS else not following.strip()
        if (end and is_over) or len(tokens) >= LONGEST_SENTENCE:
            yield tokens
            tokens, end = [], ""
    if tokens:
        yield tokens


def installed_version(package: str, deferred: object) -> str:
    """A package's version, without importing it. If it is missing, touching its `deferred` import names the extra."""
    try:
        return version(package)
    except PackageNotFoundError:
        return getattr(deferred, "__version__", "")
