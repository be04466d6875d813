"""The names of the corpus formats and tag maps, apart from their readers so that `--help` stays quick."""

from typing import Literal

CorpusFormat = Literal["conllu", "conllx", "conll2009", "vertical", "treetagger", "coca", "parlamint", "xml", "tagged"]
SHIPPED = ("penn", "stts", "multext-east", "multext-east-sl", "claws5", "claws7", "brown")
