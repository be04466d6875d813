"""The largest input that is read. Each limit is far above real use, and keeps a broken file from filling memory."""

from colloc_duck.voice import option

MAX_LINE_BYTES = 1 << 20
MAX_SENTENCE_WORDS = 50_000
MAX_SENTENCE_BYTES = 32 << 20

LONG_LINE = f"the line is longer than the limit of {MAX_LINE_BYTES >> 20} MB. Check that this is a corpus file"


def not_utf8() -> str:
    named, example = option("encoding"), option("encoding", "cp1252")
    return f"the text is not UTF-8. Fix the line, or name the file's encoding with {named}, such as {example} or utf-16"
