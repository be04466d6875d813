"""The names of the corpus formats and tag maps, apart from their readers so that `--help` stays quick."""

from typing import Literal

CorpusFormat = Literal["conllu", "conllx", "vertical", "treetagger"]
SHIPPED = ("penn", "stts", "multext-east", "multext-east-sl")
