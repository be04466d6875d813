"""Reads and counts on a Dask cluster. Each task builds a small warehouse with the code of a local load."""

import ctypes
import math
import os
import platform
import tempfile
import uuid
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import Any

from colloc_duck.corpus.counting import Selection, count_pairs
from colloc_duck.corpus.reading import Load, read_files
from colloc_duck.corpus.shards import Shard, next_numbers
from colloc_duck.corpus.updating import Update, forget_tokens, open_corpus, update_corpus
from colloc_duck.errors import CollocError, counted
from colloc_duck.ingest.batch import Unreadable
from colloc_duck.ingest.formats import choose_reader
from colloc_duck.ingest.inputs import Input
from colloc_duck.ingest.pieces import Piece, split, whole
from colloc_duck.ingest.pipeline import BLOCK_BYTES
from colloc_duck.ingest.sources import Ledger, Source
from colloc_duck.lazy import lazy_imports
from colloc_duck.output.progress import progress
from colloc_duck.version import __version__
from colloc_duck.voice import Voice, current_voice, speaking
from colloc_duck.warehouse.corpora import Corpus, find_corpus
from colloc_duck.warehouse.families import stored_grammars
from colloc_duck.warehouse.file import attach, bare_file
from colloc_duck.warehouse.resources import Resources
from colloc_duck.warehouse.session import Session

with lazy_imports("cluster"):
    import distributed

# Each shard codes and tests the common words again, so there are as few as keep all threads busy and fit in a
# worker's memory. Parsing takes so long, and so unevenly, that raw text gains from a few for each thread.
RAW_SHARDS_PER_THREAD = 3
SHARD_BYTES = (32 << 20, 2 << 30)
RAW_SHARD_BYTES = (64 << 10, 32 << 20)
WAIT_SECONDS = 600
_COMPRESSION_RATIO = 6
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3  # From glibc's malloc.h.


def read_on_cluster(session: Session, load: Load, ledger: Ledger) -> list[Shard]:
    """Have the workers read and count the new content, and return their shards in order."""
    for file in load.inputs:
        if file.path is None:
            raise CollocError(f"{file.name}: workers cannot read a pipe. Save it as a file that they can all reach.")
    inputs = [replace(file, content=str(file.path)) for file in load.inputs]
    with _client(str(load.scheduler)) as client:
        share = sum(map(_weight, inputs)) / sum(client.nthreads().values())
        size = load.chunk_bytes or _shard_bytes(share, is_raw=bool(load.parsing))
        task = replace(load, inputs=(), scheduler=None, notices=[])

        jobs = [(replace(task, inputs=group), size) for group in _grouped(inputs, size)]
        surveys = dict(_completed(client, _survey, jobs, "Checking"))
        numbers: dict[Piece, int] = {}
        for file, (source, pieces) in zip(inputs, chain(*(surveys[index] for index in range(len(jobs)))), strict=True):
            if ledger.admit(file, source):
                numbers |= dict.fromkeys(pieces, source.number)

        memory = session.resources.memory
        work = [(replace(task, inputs=group), memory) for group in _grouped(list(numbers), size)]
        shards: dict[int, Shard] = {}
        for index, (content, shard, notices) in _completed(client, _build, work, "Reading"):
            shard.number, shard.catalog = index, f"shard_{index}"
            (path := session.scratch / f"{shard.catalog}.duckdb").write_bytes(content)
            attach(session.connection, path, shard.catalog)
            shard.source_offset = numbers[work[index][0].inputs[0]] - 1  # type: ignore[index]
            shards[index] = shard
            load.notices += [notice for notice in notices if notice not in load.notices]
    load.notices.append(f"The cluster read {counted(len(shards), 'shard')}.")
    return [shards[index] for index in range(len(shards))]


def _shard_bytes(share: float, *, is_raw: bool) -> int:
    """A size that cuts a thread's share of the text into equal shards."""
    least, most = RAW_SHARD_BYTES if is_raw else SHARD_BYTES
    shards = max(math.ceil(share / most), RAW_SHARDS_PER_THREAD if is_raw else 1)
    return max(math.ceil(share / shards), least)


def _client(address: str) -> Any:
    try:
        client = distributed.Client(address, timeout=10, set_as_default=False)
    except (OSError, ValueError, TypeError) as error:
        raise CollocError(f"There is no Dask scheduler at {address}: {error}") from None
    try:
        client.wait_for_workers(1, timeout=WAIT_SECONDS)
    except TimeoutError:
        client.close()
        raise CollocError(f"No worker joined the scheduler at {address} in {WAIT_SECONDS} seconds.") from None
    return client


def _completed(client: Any, function: Callable[..., Any], jobs: Sequence[Any], step: str) -> Iterator[tuple[int, Any]]:
    """Each job's place and result, as they come. Dask runs the jobs of a lost worker again."""
    name = f"colloc-duck{function.__name__}-{uuid.uuid4().hex}"
    task = (__version__, current_voice(), function)
    places = {
        client.submit(_on_worker, *task, *job, key=f"{name}-{place}", priority=-place): place
        for place, job in enumerate(jobs)
    }
    with progress(step, len(jobs), " shards") as bar:
        for future in distributed.as_completed(places, loop=client.loop):
            try:
                yield places.pop(future), future.result()
            except (distributed.KilledWorker, ImportError) as error:
                cure = "Check that each worker has colloc-duck installed, and 2 GB of memory for each thread."
                raise CollocError(f"The workers failed: {error}. {cure}") from None
            future.release()
            bar.update(1)


def _weight(file: Input) -> int:
    return file.size * (_COMPRESSION_RATIO if file.is_compressed else 1)


def _grouped(files: Iterable[Input], size: int) -> Iterator[list[Input]]:
    """Runs of files with about `size` bytes. A piece from the middle of a file opens a run."""
    group: list[Input] = []
    total = 0
    for file in files:
        if group and (total >= size or (isinstance(file, Piece) and file.start)):
            yield group
            group, total = [], 0
        group.append(file)
        total += _weight(file)
    if group:
        yield group


def _on_worker(version: str, voice: Voice, function: Callable[..., Any], *arguments: Any) -> Any:
    if version != __version__:
        raise CollocError(f"A worker has colloc-duck {__version__}, but this is {version}. Install the same on all.")
    with speaking(voice), _reusing_memory():
        return function(*arguments)


@contextmanager
def _reusing_memory() -> Iterator[None]:
    """Dask has glibc hand each large array back to the system, and fetching those anew takes a third of a task's time.

    For the length of a task, use the thresholds that glibc reaches by itself.
    """
    if not (trim := os.environ.get("MALLOC_TRIM_THRESHOLD_", "")).isdigit() or platform.libc_ver()[0] != "glibc":
        yield
        return
    libc = ctypes.CDLL(None)
    libc.mallopt(_M_MMAP_THRESHOLD, 32 << 20)
    libc.mallopt(_M_TRIM_THRESHOLD, 64 << 20)
    try:
        yield
    finally:
        libc.mallopt(_M_MMAP_THRESHOLD, 128 << 10)
        libc.mallopt(_M_TRIM_THRESHOLD, int(trim))
        libc.malloc_trim(0)


def _survey(load: Load, size: int) -> list[tuple[Source, list[Piece]]]:
    """Each file's digest, and its pieces."""
    surveys = []
    for file in load.inputs:
        ledger = Ledger([], 1, Path())
        blocks = (block for _, block in ledger.blocks(file, BLOCK_BYTES))
        pieces = [whole(file)]
        try:
            if file.size > size and not (file.is_compressed or file.is_zipped or file.encoding or load.parsing):
                opening = next(blocks)
                with file.open() as stream:
                    is_plain = stream.read(len(opening)) == _first_bytes(file, len(opening))
                if is_plain:
                    pieces = split(
                        file, chain([opening], blocks), choose_reader(file.name, opening, load.options), size
                    )
            for _ in blocks:
                pass
        except Unreadable:
            pass  # Reading the file will report this, with its line.
        surveys.append((ledger.added[1], pieces))
    return surveys


def _first_bytes(file: Input, count: int) -> bytes:
    with Path(file.content).open("rb") as raw:
        return raw.read(count)


def _build(load: Load, memory: int) -> tuple[bytes, Shard, list[str]]:
    """The content of a warehouse with these pieces in it."""
    first, last = load.inputs[0], load.inputs[-1]
    assert isinstance(first, Piece) and isinstance(last, Piece)
    with tempfile.TemporaryDirectory(dir=distributed.get_worker().local_directory) as folder:
        path = Path(folder) / "shard.duckdb"
        parsing = load.parsing and replace(load.parsing, cache=Path(folder) / "parses")
        load = replace(load, parsing=parsing, notices=[])
        with bare_file(path, Resources(memory, 1)) as session:
            corpus = open_corpus(session, load.name, counts_only=False)
            start = next_numbers(session, corpus)
            word_counts = read_files(session, corpus, load, Ledger([], 1, Path(folder) / "spool"))
            # The coordinator records the files. Repeats can only be found once the shards are together.
            update = Update([], start, (), load.grammars, load.language, notices=load.notices, word_counts=word_counts)
            update_corpus(session, corpus, update)
            edges = _count_edges(session, corpus, opens=bool(first.start), ends=not last.to_the_end)
            session.run("merge/continued.sql", corpus=corpus)
            if load.counts_only and not load.dedupe:
                forget_tokens(session, corpus)
            shard = Shard("", find_corpus(session, None), stored_grammars(session, corpus), edges)
        return path.read_bytes(), shard, load.notices


def _count_edges(session: Session, corpus: Corpus, *, opens: bool, ends: bool) -> dict[int, str]:
    """The table with the pairs of each document that goes on in the shard before or after this one."""
    edges = {}
    for document, first, last, is_all in session.rows("merge/edges.sql", corpus=corpus, opens=opens, ends=ends):
        edges[document] = "pairs" if is_all else f"edge_{document}"
        if not is_all:
            count_pairs(session, corpus, f"{corpus}.{edges[document]}", Selection(first, last))
    return edges
