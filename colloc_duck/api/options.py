"""The options that several operations share."""

import os
from collections.abc import Iterable
from typing import Annotated, Literal, TypeAlias

from colloc_duck.api.declaration import Option

FileName: TypeAlias = str | os.PathLike[str]
Names: TypeAlias = FileName | Iterable[FileName] | None

CorpusName = Annotated[str | None, Option("The corpus. It may be left out if there is only one.")]
Language = Annotated[str | None, Option("The language, such as en.", "CODE")]
Encoding = Annotated[str | None, Option("The files' encoding, if it is not UTF-8, such as cp1252.")]
Grammars = Annotated[Names, Option("Which pairs to count: a shipped grammar, or a TOML file.", "NAME|FILE")]
Relations = Annotated[Names, Option("Only this relation, or a family such as obl:*.", label="Relation")]
Measure = Annotated[str, Option("The measure or model to rank by.", label="Rank by")]
Measures = Annotated[Names, Option("A measure, a model, or all. The first one ranks.", label="Rank by")]
MinFreq = Annotated[int, Option("Leave out what occurs less often than this.", label="Min. frequency")]
MinDocs = Annotated[int, Option("Leave out pairs that occur in fewer documents.", label="Min. documents")]
WithNames = Annotated[bool, Option("Also list pairs with a name, such as America.", label="With names")]
Marginals = Annotated[
    Literal["relation", "all-relations", "corpus"],
    Option("Where a word's frequency is counted. Sketch Engine uses all-relations."),
]
BestOfRelation = Annotated[int | None, Option("Only the best N of each relation.")]
Headwords = Annotated[Names, Option("A headword.", "WORD", label="With the word")]
HeadwordFile = Annotated[FileName | None, Option("A file with one headword on each line.", "FILE")]
BasePos = Annotated[str | None, Option("The first word's part of speech.", "TAG", label="Base's tag")]
CollocatePos = Annotated[str | None, Option("The other word's part of speech.", "TAG", label="Collocate's tag")]
Exact = Annotated[
    bool, Option("Take the words as lemmas, the base first, as a list gives them.", label="Only this pair")
]
Seed = Annotated[int, Option("The seed of random choices.", label="Seed", most=2**32 - 1)]


def listed(names: Names) -> list[str]:
    """One name or path, several, or none, as a list."""
    return [os.fspath(name) for name in ([names] if isinstance(names, str | os.PathLike) else names or ())]
