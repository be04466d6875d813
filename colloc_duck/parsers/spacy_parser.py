"""Raw text through a spaCy pipeline."""

import json
from collections.abc import Iterator, Sequence
from functools import cached_property
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from colloc_duck.errors import CollocError
from colloc_duck.lazy import lazy_imports
from colloc_duck.parsers.clearnlp import to_ud
from colloc_duck.parsers.interface import ParsedWord, conllu_sentence, installed_version
from colloc_duck.voice import option

with lazy_imports("spacy"):
    import spacy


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
        self._labels = meta.get("labels", {}).get("parser", [])
        self.notices = []
        if "nk" in self._labels:
            cure = f"Count with {option('grammar', 'tags')}."
            self.notices.append(f"spaCy's German models use TIGER's labels, not UD's. {cure}")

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
        for document in self._pipeline.pipe(paragraphs, batch_size=64):
            yield "".join(conllu_sentence(self._words(sentence)) for sentence in document.sents)

    def _words(self, sentence: Any) -> list[ParsedWord]:
        tokens, before = list(sentence), sentence.start - 1
        labels = [token.dep_ for token in tokens]
        heads = [0 if label == "ROOT" else token.head.i - before for token, label in zip(tokens, labels, strict=True)]
        lemmas, tags = [token.lemma_ or "_" for token in tokens], [token.pos_ or "_" for token in tokens]
        if "pobj" in self._labels:
            heads, labels = to_ud(heads, labels, tags, lemmas)
        return [
            ParsedWord(
                token.text,
                lemma,
                tag,
                token.tag_ or "_",
                str(token.morph) or "_",
                head if label else "_",
                label.replace("ROOT", "root") or "_",
                bool(token.whitespace_) or token.i + 1 == len(token.doc),
            )
            for token, lemma, tag, head, label in zip(tokens, lemmas, tags, heads, labels, strict=True)
        ]
