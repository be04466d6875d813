"""Progress bars, which appear on a terminal or in a notebook once work has gone on for a second."""

import sys
from typing import Any

from colloc_duck.lazy import lazy_imports

with lazy_imports():
    from tqdm import tqdm


def progress(description: str, total: int | None, unit: str) -> Any:
    """A context manager with `update(amount)`."""
    hidden = not (sys.stderr.isatty() or "ipykernel" in sys.modules)
    return tqdm(desc=description, total=total, unit=unit, unit_scale=True, delay=1, leave=False, disable=hidden)
