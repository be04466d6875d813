"""Codes batches and appends them to the tables of a corpus."""

from collections.abc import Iterable
from concurrent.futures import Future, ThreadPoolExecutor

import numpy as np
import polars as pl

from colloc_duck.corpus.shards import next_numbers
from colloc_duck.ingest.batch import Batch
from colloc_duck.ingest.codebook import Vocabulary
from colloc_duck.warehouse.corpora import Corpus
from colloc_duck.warehouse.session import ROW_GROUP, Session

_PROBLEM = {"source": pl.Int32, "line": pl.Int64, "cause": pl.String}


def store_batches(session: Session, corpus: Corpus, batches: Iterable[Batch]) -> list[str]:
    """Store the batches after what the corpus has, and return their notices."""
    with ThreadPoolExecutor(1) as writer:
        store = _Store(session, corpus, writer)
        notices = [notice for batch in batches for notice in store.add(batch)]
        store.finish()
    session.run("load/documents.sql", corpus=corpus, first=store.first_sentence)
    return list(dict.fromkeys(notices))


class _Buffer:
    """Rows on their way through one template. Whole row groups go straight to disk, compressed in parallel."""

    def __init__(self, template: str, rows: int) -> None:
        self.template, self.rows = template, rows
        self.frames: list[pl.DataFrame] = []

    def take(self, everything: bool) -> pl.DataFrame | None:
        height = sum(frame.height for frame in self.frames)
        if height < (1 if everything else self.rows):
            return None
        waiting = pl.concat(self.frames, rechunk=False)
        ready = height if everything else height - height % ROW_GROUP
        self.frames[:] = [waiting.slice(ready)]
        return waiting.slice(0, ready)


class _Store:
    def __init__(self, session: Session, corpus: Corpus, writer: ThreadPoolExecutor) -> None:
        self.session, self.corpus, self.writer = session, corpus, writer
        words, links = (
            pl.DataFrame(session.table(f"load/known_{name}.sql", corpus=corpus)) for name in ("words", "links")
        )
        self.vocabulary = Vocabulary(words, links)
        self.first_sentence, self.document = next_numbers(session, corpus)
        session.run("load/new_documents.sql")
        self.next_sentence = self.first_sentence
        self.unused_source = -1  # the file whose implicit document is open and still empty
        self.tokens = _Buffer(
            "insert into {{ corpus }}.token_codes from arriving", 4 * session.resources.threads * ROW_GROUP
        )
        self.sentences = _Buffer("insert into {{ corpus }}.sentences from arriving", ROW_GROUP)
        self.documents = _Buffer("insert into new_documents from arriving", ROW_GROUP)
        self.invalid = _Buffer("insert into {{ corpus }}.invalid from arriving", ROW_GROUP)
        self.words, self.links = _Buffer("load/words.sql", ROW_GROUP), _Buffer("load/links.sql", ROW_GROUP)
        self.words.frames, self.links.frames = self.vocabulary.new_words, self.vocabulary.new_links
        self.writes: list[Future[None]] = []

    def add(self, batch: Batch) -> list[str]:
        numbers = np.arange(self.next_sentence, self.next_sentence + batch.sentences.height, dtype=np.int32)
        self.next_sentence += len(numbers)
        coded = {
            "sentence": np.repeat(numbers, batch.sentences["tokens"].to_numpy()),
            "word": self.vocabulary.words(batch.tokens),
            "link": self.vocabulary.links(batch.tokens),
        }
        self.tokens.frames.append(pl.DataFrame(coded))
        owners = batch.sentences["document"].to_numpy()
        documents = self._number_documents(batch.documents, owners)
        sentences = [pl.Series("sentence", numbers), pl.Series("document", documents.take(owners))]
        self.sentences.frames.append(pl.DataFrame([*sentences, batch.sentences["tokens"], batch.sentences["comments"]]))
        opened = (batch.documents[name] for name in ("source", "comments", "implicit"))
        self.documents.frames.append(pl.DataFrame([pl.Series("document", documents[1:]), *opened]))
        if batch.problems:
            self.invalid.frames.append(pl.DataFrame(batch.problems, _PROBLEM, orient="row"))
        self._flush(everything=False)
        return batch.notices

    def _number_documents(self, opened: pl.DataFrame, owners: np.ndarray) -> np.ndarray:
        """The numbers of the open document and the new ones. An unused implicit document hands its number on."""
        sources = opened["source"].to_numpy()
        unused = np.concatenate([[self.unused_source], np.where(opened["implicit"].to_numpy(), sources, -1)])
        unused[owners] = -1
        numbers = self.document + np.concatenate([[0], np.cumsum(sources != unused[:-1])]).astype(np.int32)
        self.document, self.unused_source = int(numbers[-1]), int(unused[-1])
        return numbers

    def _flush(self, everything: bool) -> None:
        for buffer in (self.tokens, self.sentences, self.documents, self.invalid, self.words, self.links):
            if (rows := buffer.take(everything)) is not None:
                while len(self.writes) > 2:
                    self.writes.pop(0).result()
                self.writes.append(self.writer.submit(self._write, buffer.template, rows))

    def _write(self, template: str, rows: pl.DataFrame) -> None:
        self.session.run(template, corpus=self.corpus, arriving=rows.rechunk())

    def finish(self) -> None:
        self._flush(everything=True)
        for write in self.writes:
            write.result()
