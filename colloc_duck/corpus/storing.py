"""Codes batches and appends them to the tables of a corpus."""

from collections import deque
from collections.abc import Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cached_property, partial

import numpy as np
import pyarrow as pa

from colloc_duck.arrays import table_of, table_of_rows
from colloc_duck.corpus.shards import next_numbers
from colloc_duck.ingest.batch import Batch
from colloc_duck.lazy import lazy_imports
from colloc_duck.warehouse.corpora import Corpus
from colloc_duck.warehouse.session import ROW_GROUP, Session

with lazy_imports():
    from colloc_duck.ingest.codebook import Vocabulary

_TOKENS, _SENTENCES, _INVALID = (
    f"insert into {{{{ corpus }}}}.{table} from arriving" for table in ("token_codes", "sentences", "invalid")
)
_DOCUMENTS, _WORDS, _LINKS = "load/documents.sql", "load/words.sql", "load/links.sql"
_COMMENTS = pa.string_view()  # Arrays of this type are joined without copying their text.
_OPEN = {"source": pa.int64(), "sentences": pa.int64(), "tokens": pa.int64(), "comments": pa.string()}
_PROBLEM = {"source": pa.int32(), "line": pa.int64(), "cause": pa.string()}


def store_batches(session: Session, corpus: Corpus, batches: Iterable[Batch]) -> tuple[list[str], pa.Table | None]:
    """Store the batches after what the corpus has. Return their notices, and their words' counts if there were any."""
    notices: dict[str, None] = {}
    with ThreadPoolExecutor(1) as writer:
        store = _Store(session, corpus, writer)
        for batch in batches:
            store.add(batch)
            notices |= dict.fromkeys(batch.notices)
        store.finish()
    return list(notices), store.vocabulary.word_counts() if store.writes else None


class _Store:
    def __init__(self, session: Session, corpus: Corpus, writer: ThreadPoolExecutor) -> None:
        self.session, self.corpus, self.writer = session, corpus, writer
        self.next_sentence, self.document = next_numbers(session, corpus)
        self.stored_documents = self.document
        self.open_document = table_of_rows([(0, 0, 0, "")], _OPEN).cast(pa.schema(_OPEN | {"comments": _COMMENTS}))
        self.unused_source = -1  # the file whose implicit document is open and still empty
        self.waiting: dict[str, list[pa.Table]] = {}
        self.heights: dict[str, int] = {}
        self.writes: deque[Future[None]] = deque()

    @cached_property
    def vocabulary(self) -> Vocabulary:
        """Read before the first write, and not at all if every file is skipped."""
        words, links = (self.session.table(f"load/known_{name}.sql", corpus=self.corpus) for name in ("words", "links"))
        return Vocabulary(words, links, partial(self._queue, _WORDS), partial(self._queue, _LINKS))

    def add(self, batch: Batch) -> None:
        words, links = self.vocabulary.words(batch), self.vocabulary.links(batch)
        numbers = np.arange(self.next_sentence, self.next_sentence + len(batch.lengths), dtype=np.int32)
        self.next_sentence += len(numbers)
        self._queue(_TOKENS, table_of(sentence=np.repeat(numbers, batch.lengths), word=words, link=links))
        documents = self._number_documents(batch)
        of_sentences, of_documents = (each.cast(_COMMENTS) for each in batch.comments)
        sentences = {"document": documents[batch.owners], "tokens": batch.lengths, "comments": of_sentences}
        self._queue(_SENTENCES, table_of(sentence=numbers, **sentences))
        self._close_documents(batch, documents, of_documents)
        if batch.problems:
            self._queue(_INVALID, table_of_rows(batch.problems, _PROBLEM))

    def _number_documents(self, batch: Batch) -> np.ndarray:
        """The numbers of the open document and the new ones. An unused implicit document hands its number on."""
        unused = np.concatenate([[self.unused_source], np.where(batch.implicit, batch.sources, -1)])
        unused[batch.owners] = -1
        numbers = self.document + np.concatenate([[0], np.cumsum(batch.sources != unused[:-1])]).astype(np.int32)
        self.document, self.unused_source = int(numbers[-1]), int(unused[-1])
        return numbers

    def _close_documents(self, batch: Batch, numbers: np.ndarray, comments: pa.Array) -> None:
        """Queue the open document and the batch's own, but for the last, which the next batch may go on with."""
        was = self.open_document
        sentences = np.bincount(batch.owners, minlength=len(numbers))
        tokens = np.bincount(batch.owners, batch.lengths, len(numbers)).astype(np.int64)
        sentences[0] += was["sentences"][0].as_py()
        tokens[0] += was["tokens"][0].as_py()
        rows = table_of(
            document=numbers,
            source=np.append(was["source"][0].as_py(), batch.sources),
            first_sentence=self.next_sentence - sentences[::-1].cumsum()[::-1],
            sentences=sentences,
            tokens=tokens,
            comments=pa.chunked_array([*was["comments"].chunks, comments]),
            is_kept=(numbers > self.stored_documents) & (np.diff(numbers, append=-1) != 0),
        )
        self._queue(_DOCUMENTS, rows.slice(0, len(rows) - 1))
        self.open_document = rows.slice(len(rows) - 1)

    def _queue(self, template: str, rows: pa.Table) -> None:
        """Keep rows until they fill whole row groups, which go straight to disk and are compressed in parallel."""
        self.waiting.setdefault(template, []).append(rows)
        self.heights[template] = height = self.heights.get(template, 0) + len(rows)
        if height >= ROW_GROUP * self.session.resources.threads * (4 if template == _TOKENS else 1):
            self._send(template, height - height % ROW_GROUP)

    def _send(self, template: str, height: int) -> None:
        rows = pa.concat_tables(self.waiting[template])
        self.waiting[template], self.heights[template] = [rows.slice(height)], len(rows) - height
        while len(self.writes) > 2:
            self.writes.popleft().result()
        self.writes.append(self.writer.submit(self._write, template, rows.slice(0, height)))

    def _write(self, template: str, rows: pa.Table) -> None:
        self.session.run(template, corpus=self.corpus, arriving=rows.combine_chunks())

    def finish(self) -> None:
        if self.heights:
            self._queue(_DOCUMENTS, self.open_document)
        for template, height in self.heights.items():
            if height:
                self._send(template, height)
        for write in self.writes:
            write.result()
