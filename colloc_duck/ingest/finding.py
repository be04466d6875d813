"""Chooses which files of a folder are loaded."""

from collections.abc import Sequence

from colloc_duck.ingest.formats import EXTENSIONS, LAST_EXTENSIONS, RAW, TAGGED_EXTENSIONS
from colloc_duck.ingest.inputs import Input, find_inputs
from colloc_duck.ingest.options import ReadOptions

RAW_EXTENSIONS = {".txt", ".text", ".jsonl", ".ndjson"}
# For a folder with none of EXTENSIONS: UD keeps the raw text of each split beside it, and a .tsv may be metadata.
OTHER_EXTENSIONS = (RAW_EXTENSIONS | TAGGED_EXTENSIONS, LAST_EXTENSIONS)


def find_corpus_files(paths: Sequence[str], options: ReadOptions) -> tuple[list[Input], list[str]]:
    """The files to load, and those passed over."""
    if options.parser or options.input_format in RAW:
        return find_inputs(paths, RAW_EXTENSIONS, options.encoding)
    return find_inputs(paths, EXTENSIONS, options.encoding, OTHER_EXTENSIONS)
