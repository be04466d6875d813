"""How much of the machine a command may use."""

import os
import re
from dataclasses import dataclass

from colloc_duck.errors import CollocError
from colloc_duck.voice import option

MIN_MEMORY = 500_000_000
_UNITS = {"m": 10**6, "g": 10**9, "t": 10**12, "mi": 1 << 20, "gi": 1 << 30, "ti": 1 << 40}
_PER_THREAD = 250_000_000


@dataclass(frozen=True)
class Resources:
    """`memory` is the budget in bytes of the whole process."""

    memory: int
    threads: int

    @classmethod
    def of(cls, memory: str | None = None, threads: int | None = None) -> "Resources":
        """By default every core, and 2 GB or a quarter of a gigabyte a core, whichever is more."""
        if threads is not None and threads < 1:
            raise CollocError(f"{option('threads')} is {threads}, but must be at least 1.")
        threads = threads or (len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1)
        if memory is None:
            return cls(max(2 * 10**9, threads * _PER_THREAD), threads)
        size = re.fullmatch(r"\s*([0-9]+(?:[.,][0-9]+)?)\s*([mgt]i?)b?\s*", memory.lower())
        budget = int(float(size[1].replace(",", ".")) * _UNITS[size[2]]) if size else 0
        if budget < MIN_MEMORY:
            raise CollocError(f"{option('memory')} is {memory!r}, but must be a size of at least 500MB, such as 4GB.")
        return cls(budget, min(threads, budget // _PER_THREAD))

    @property
    def duckdb_memory(self) -> int:
        """DuckDB's share. The rest is for Python, its libraries and the chunks being parsed."""
        return int(min((self.memory - 250_000_000) * 0.6, self.memory * 0.44))
