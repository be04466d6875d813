"""The English conversion, for spaCy's parser."""

from colloc_duck.ingest import labels as schemes


def to_ud(heads: list[int], labels: list[str], tags: list[str], lemmas: list[str]) -> tuple[list[int], list[str]]:
    return schemes.to_ud("clearnlp", heads, labels, tags, lemmas, tags)[:2]
