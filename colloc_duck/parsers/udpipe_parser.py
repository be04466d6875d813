"""Raw text through a UDPipe 1 model (ufal.mff.cuni.cz/udpipe/1)."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

from colloc_duck.errors import CollocError
from colloc_duck.lazy import lazy_imports
from colloc_duck.parsers.interface import installed_version
from colloc_duck.voice import option

with lazy_imports("udpipe"):
    from ufal.udpipe import Model, Pipeline, ProcessingError, Sentence

_OWN_LABELS = re.compile(r"(?m)^# (newdoc|newpar|sent_id)\b.*\n")
_MODELS = "Models for many languages are at https://ufal.mff.cuni.cz/udpipe/1/models"


class UdpipeParser:
    language: str | None = None

    def __init__(self, file: str) -> None:
        version = installed_version("ufal.udpipe", Model)
        self.path = Path(file).expanduser().absolute()
        if not self.path.is_file():
            given = option("parser", f"udpipe:{file}")
            raise CollocError(f"{given} names no model file, such as udpipe:english.udpipe. {_MODELS}")
        status = self.path.stat()
        self.signature = f"udpipe {version} {self.path.name} {status.st_size} {status.st_mtime_ns}"

    @cached_property
    def _loaded(self) -> tuple[Any, Any]:
        """The pipeline, and the model that must outlive it."""
        model = Model.load(str(self.path))
        if model is None or model.newTokenizer(Model.DEFAULT) is None:
            raise CollocError(f"{self.path} is not a UDPipe 1 model with a tokenizer. {_MODELS}")
        # A model may have been trained without a tagger or a parser.
        steps = (step(Sentence(), Model.DEFAULT, ProcessingError()) for step in (model.tag, model.parse))
        tagger, parser = (Pipeline.DEFAULT if works else Pipeline.NONE for works in steps)
        return Pipeline(model, "tokenizer=normalized_spaces", tagger, parser, "conllu"), model

    def parse(self, paragraphs: Sequence[str]) -> Iterator[str]:
        error = ProcessingError()
        for paragraph in paragraphs:
            parse = self._loaded[0].process(paragraph, error)
            if error.occurred():
                raise CollocError(f"{self.path}: UDPipe failed on {paragraph[:40]!r}: {error.message}")
            yield _OWN_LABELS.sub("", parse)
