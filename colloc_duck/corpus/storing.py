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
_DOCUMENTS, _WORDS, _LINKS = "insert into new_documents from arriving", "load/words.sql", "load/links.sql"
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
    session.run("load/documents.sql", corpus=corpus, first=store.first_sentence)
    return list(notices), store.vocabulary.word_counts() if store.writes else None


class _Store:
    def __init__(self, session: Session, corpus: Corpus, writer: ThreadPoolExecutor) -> None:
        self.session, self.corpus, self.writer = session, corpus, writer
        self.first_sentence, self.document = next_numbers(session, corpus)
        session.run("load/new_documents.sql")
        self.next_sentence = self.first_sentence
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
        documents, (of_sentences, of_documents) = self._number_documents(batch), batch.comments
        sentences = {"document": documents[batch.owners], "tokens": batch.lengths, "comments": of_sentences}
        self._queue(_SENTENCES, table_of(sentence=numbers, **sentences))
        opened = {"source": batch.sources, "comments": of_documents, "implicit": batch.implicit}
        self._queue(_DOCUMENTS, table_of(document=documents[1:], **opened))
        if batch.problems:
            self._queue(_INVALID, table_of_rows(batch.problems, _PROBLEM))

    def _number_documents(self, batch: Batch) -> np.ndarray:
        """The numbers of the open document and the new ones. An unused implicit document hands its number on."""
        unused = np.concatenate([[self.unused_source], np.where(batch.implicit, batch.sources, -1)])
        unused[batch.owners] = -1
        numbers = self.document + np.concatenate([[0], np.cumsum(batch.sources != unused[:-1])]).astype(np.int32)
        self.document, self.unused_source = int(numbers[-1]), int(unused[-1])
        return numbers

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
        # Arrow's own pool would hold on to several copies of long comments.
        self.session.run(template, corpus=self.corpus, arriving=rows.combine_chunks(pa.system_memory_pool()))

    def finish(self) -> None:
        for template, height in self.heights.items():
            if height:
                self._send(template, height)
        for write in self.writes:
            write.result()
