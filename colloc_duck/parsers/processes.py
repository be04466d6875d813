"""Runs a parser in worker processes, which write its CoNLL-U straight to the cache."""

import os
import signal
import threading
import time
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor
from functools import cache, partial
from itertools import chain, islice
from pathlib import Path

from colloc_duck.errors import CollocError
from colloc_duck.ingest.texts import Paragraph
from colloc_duck.lazy import lazy_imports
from colloc_duck.parsers.choice import make_parser
from colloc_duck.pools import map_ahead
from colloc_duck.voice import option

with lazy_imports():
    from loky import ProcessPoolExecutor

    from colloc_duck.parsers.interface import Parser

# The paragraphs that go into each of some files.
Job = dict[Path, list[Paragraph]]
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "BLIS_NUM_THREADS"), "1")
_worker_parser = cache(make_parser)


def run_jobs(name: str, parser: "Parser", jobs: Iterator[Job], processes: int) -> None:
    """Do all the jobs, with no more processes than there are jobs."""
    first = list(islice(jobs, processes))
    if len(first) < 2:
        for job in chain(first, jobs):
            _run(parser, job)
        return
    # Unlike multiprocessing's workers, loky's neither fork our threads nor run the user's script again.
    pool = ProcessPoolExecutor(len(first), initializer=_follow_parent, initargs=(os.getpid(),), env=_ONE_THREAD)
    try:
        for _ in map_ahead(pool, partial(_work, name), chain(first, jobs), 3 * len(first)):
            pass
    except BrokenExecutor:
        raise CollocError(
            f"A parser process died, most likely for lack of memory. Load again with fewer {option('threads')}; "
            "what was parsed is kept."
        ) from None
    finally:
        pool.shutdown(kill_workers=True)


def _follow_parent(parent: int) -> None:
    """Leave Ctrl-C to the parent, and end when it does, even if it is killed."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if os.name == "posix":
        threading.Thread(target=watch, daemon=True).start()


def _work(name: str, job: Job) -> None:
    _run(_worker_parser(name), job)


def _run(parser: "Parser", job: Job) -> None:
    parses = iter(parser.parse([each.text for paragraphs in job.values() for each in paragraphs if each.text]))
    for path, paragraphs in job.items():
        draft = path.with_suffix(f".{os.getpid()}")
        draft.write_bytes("".join(labelled(each, next(parses) if each.text else "") for each in paragraphs).encode())
        draft.replace(path)


def labelled(paragraph: Paragraph, parse: str) -> str:
    """A paragraph's parse, with its comments and the ids of its sentences."""
    sentences = enumerate(filter(None, parse.split("\n\n")), 1)
    text = "".join(f"# sent_id = {paragraph.label}.{number}\n{sentence}\n\n" for number, sentence in sentences)
    if not text:
        return paragraph.comments and paragraph.comments + "\n"
    return f"{paragraph.comments}# newpar\n{text}"
