"""What every reader takes and yields: a chunk of whole sentences in, a batch of tokens out."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

import numpy as np
import pyarrow as pa

from colloc_duck.arrays import Buffers
from colloc_duck.ingest.options import ReadOptions
from colloc_duck.ingest.spelling import Spelling

# Zero bytes after a text, since the scanner looks up to two strides ahead.
PADDING = bytes(128)


class Part(NamedTuple):
    """The piece of one file that starts at `offset` in a chunk."""

    source: int
    offset: int
    opens_file: bool


@dataclass
class Chunk:
    """Whole sentences from one file, or from several small ones, followed by PADDING.

    Only the first part can continue a file. Before it stand the lines that its reader carried over from earlier text.
    """

    data: bytes | memoryview
    parts: list[Part]
    buffers: Buffers = field(default_factory=Buffers)

    @property
    def size(self) -> int:
        return len(self.data) - len(PADDING)


class Problem(NamedTuple):
    """A line that spoils its sentence. `line` counts from 1 within the part of its file."""

    source: int
    line: int
    cause: str


class Unreadable(Exception):
    """A problem that skipping a sentence cannot get past."""

    def __init__(self, problem: Problem) -> None:
        super().__init__(problem)
        self.problem = problem


class Tokens(Protocol):
    """One entry per syntactic word. Keys are hashes, and texts are only asked for where a key is new."""

    word_keys: np.ndarray
    link_keys: np.ndarray

    def words(self, places: np.ndarray) -> pa.Array:
        """The word columns as the file has them, joined by tabs.

        A word of a multiword token has one more, the way it is printed: the whole token, or nothing after the first.
        """

    def links(self, places: np.ndarray) -> pa.Table:
        """`id`, `head` (-1 for none), `deprel` and `space_after`."""


class Comments(NamedTuple):
    """Lines of `# key = value`, whatever the format: one text for each sentence, and one for each document."""

    sentences: pa.Array
    documents: pa.Array


@dataclass
class Batch:
    """The tokens, sentences and documents of a chunk. Its tokens last only until the next batch is asked for."""

    tokens: Tokens
    lengths: np.ndarray
    owners: np.ndarray
    """Each sentence's document: 0 for the one that the batch before left open, and n for the n-th of this batch."""
    sources: np.ndarray
    implicit: np.ndarray
    """Whether a document is the one that every file opens with, which is dropped if the file marks its own."""
    comments: Comments
    lines: int
    """The number of lines in the chunk's last part."""
    problems: list[Problem]
    spelling: Spelling | None
    notices: tuple[str, ...]
    auxiliaries: np.ndarray
    """Whether each word goes with a main verb, as *has* does in "has made"."""

    def entries(self, places: np.ndarray) -> pa.Array:
        """The words in these places, as a corpus stores them."""
        words = self.tokens.words(places)
        return self.spelling(words, self.auxiliaries[places]) if self.spelling else words


class Conversion(NamedTuple):
    """How a file's blocks become text that a reader takes, and the options under which to read that."""

    convert: Callable[[Iterator[bytes]], Iterator[str]]
    options: ReadOptions


class Reader(Protocol):
    """One format. Files with equal readers may share a chunk, and `parse` runs on many threads at once."""

    def cut(self, data: bytes) -> int:
        """The offset just after the last sure end of a sentence, or 0."""

    def carry(self, text: bytes | memoryview) -> bytes:
        """The lines that the text after this needs, such as open tags. It runs serially, so must be quick."""

    def parse(self, chunk: Chunk) -> Batch:
        """Read the chunk. Invalid sentences are left out, and listed in `problems`."""
