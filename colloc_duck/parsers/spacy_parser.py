"""Raw text through a spaCy pipeline."""

import json
from collections.abc import Iterator, Sequence
from functools import cached_property
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import xxhash

from colloc_duck.errors import CollocError
from colloc_duck.ingest.labels import scheme_of, to_ud
from colloc_duck.lazy import lazy_imports
from colloc_duck.parsers.interface import ParsedWord, conllu_sentence, installed_version
from colloc_duck.voice import option

with lazy_imports("spacy"):
    import spacy
    from spacy.pipeline import Sentencizer

_BATCH_CHARACTERS = 25_000


class SpacyParser:
    """spaCy takes seconds to import, so only the processes that parse do so."""

    def __init__(self, model: str) -> None:
        version = installed_version("spacy", spacy)
        if not model:
            raise CollocError(f"spaCy needs a model, such as {option('parser', 'spacy:en_core_web_sm')}.")
        package = find_spec(model) if model.isidentifier() else None
        folder = Path(package.origin).parent if package and package.origin else Path(model).expanduser().absolute()
        self.model = model if package and package.origin else str(folder)
        try:
            meta = json.loads((folder / "meta.json").read_bytes())
            self.language = meta["lang"]
        except (OSError, ValueError, KeyError):
            raise CollocError(
                f"{model} is neither an installed spaCy model nor a model's folder. "
                f"Install it with: python -m spacy download {model}"
            ) from None
        self.signature = f"spacy {version} {self.model} {meta.get('version')}"

    @cached_property
    def _pipeline(self) -> Any:
        try:
            pipeline = spacy.load(self.model, exclude=["ner"])
        except (OSError, ValueError, ImportError) as error:
            cure = "Check it with: python -m spacy validate"
            raise CollocError(f"spaCy cannot load {self.model}: {str(error).splitlines()[0]} {cure}") from None
        if not any("token.is_sent_start" in pipeline.get_pipe_meta(name).assigns for name in pipeline.pipe_names):
            pipeline.add_pipe("sentencizer")
        return pipeline

    def parse(self, paragraphs: Sequence[str]) -> Iterator[str]:
        return _parsed(self._pipeline, paragraphs)


class LoadedPipeline:
    """A pipeline that the user's program has loaded, and perhaps changed. It is used as it is."""

    def __init__(self, pipeline: Any) -> None:
        if not all(hasattr(pipeline, name) for name in ("pipe", "meta", "vocab")):
            rule = "a parser's name, or a pipeline from spacy.load"
            raise CollocError(f"{option('parser')} is {pipeline!r:.40}, but must be {rule}.")
        self.pipeline, self.language = pipeline, pipeline.lang
        # The vocabulary grows with use, and a tokenizer of the user's own need not be one that can be saved.
        state = pipeline.to_bytes(exclude=["vocab", *["tokenizer"] * (not hasattr(pipeline.tokenizer, "to_bytes"))])
        self.signature = f"spacy:{pipeline.lang}_{pipeline.meta['name']} {xxhash.xxh3_64_hexdigest(state)}"

    def parse(self, paragraphs: Sequence[str]) -> Iterator[str]:
        return _parsed(self.pipeline, paragraphs)


def _parsed(pipeline: Any, paragraphs: Sequence[str]) -> Iterator[str]:
    """Short texts go in larger batches, since each batch has a cost of its own."""
    batch_size = max(64, _BATCH_CHARACTERS * len(paragraphs) // (1 + sum(map(len, paragraphs))))
    scheme = scheme_of(label for label in pipeline.pipe_labels.get("parser", ()) if "||" not in label)
    return (conllu_of(document, scheme) for document in pipeline.pipe(paragraphs, batch_size=batch_size))


def conllu_of(document: Any, scheme: str | None) -> str:
    """The sentences of a spaCy document, with the labels of this scheme converted to UD's."""
    if not document.has_annotation("SENT_START"):
        document = Sentencizer()(document.copy())
    return "".join(conllu_sentence(_words(sentence, scheme)) for sentence in document.sents)


def _words(sentence: Any, scheme: str | None) -> list[ParsedWord]:
    """White space is a token to spaCy, but no word. What depends on it goes to its head."""
    tokens = [token for token in sentence if not token.is_space]
    numbers = {token.i: number for number, token in enumerate(tokens, 1)}
    heads = [
        0 if token.dep_ == "ROOT" else numbers.get(token.head.i) or _head_above(token, numbers) for token in tokens
    ]
    labels = [token.dep_ if head or not token.dep_ else "ROOT" for token, head in zip(tokens, heads, strict=True)]
    # The German models give punctuation the lemma --.
    lemmas = [_cell(token.text if token.lemma_ == "--" else token.lemma_) for token in tokens]
    tags, fine_tags = [token.pos_ or "_" for token in tokens], [token.tag_ or "_" for token in tokens]
    if scheme and all(labels):
        heads, labels, tags = to_ud(scheme, heads, labels, tags, lemmas, fine_tags)
    return [
        ParsedWord(
            _cell(token.text),
            lemma,
            tag,
            fine_tag,
            str(token.morph) or "_",
            head if label else "_",
            label.replace("ROOT", "root") or "_",
            bool(token.whitespace_) or (token.i + 1 not in numbers and _ends_before_space(token)),
        )
        for token, lemma, tag, fine_tag, head, label in zip(tokens, lemmas, tags, fine_tags, heads, labels, strict=True)
    ]


def _head_above(token: Any, numbers: dict[int, int]) -> int:
    return next((numbers[each.i] for each in token.ancestors if each.i in numbers), 0)


def _ends_before_space(token: Any) -> bool:
    return token.i + 1 == len(token.doc) or token.nbor().is_space


def _cell(text: str) -> str:
    return " ".join(text.split()) or "_"
