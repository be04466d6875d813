"""Finds and opens the files that a user names."""

import glob
import io
import os
import re
import sys
from collections.abc import Collection, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, BinaryIO, cast

from colloc_duck.errors import CollocError
from colloc_duck.ingest.archives import exists, is_archive, member_sizes, on_disk, open_file
from colloc_duck.lazy import lazy_imports
from colloc_duck.text_files import codec_of, open_text

with lazy_imports():
    from xopen import xopen

STDIN = "-"
_COMPRESSED = re.compile(r"\.(gz|bz2|xz|zst)$", re.IGNORECASE)
_EXTENSION = re.compile(r"(?<=.)\.[a-z][a-z0-9]{0,7}$", re.IGNORECASE)
_PAPERWORK = re.compile(
    r"(^|[/\\])(read_?me|licen[cs]e|copying|changelog|citation|contributing)(\.(txt|md|cff|rst|html|pdf))?$"
    r"|(^|[/\\])(contents|authors|makefile)$"
    # The lists that come with the sentences of a Leipzig corpus.
    r"|_\d+[KM]-(words|sources|inv_so|inv_w|co_n|co_s|meta)\.txt$",
    re.IGNORECASE,
)
_UD_RELEASE = re.compile(r"([a-z]{2,3})_\w+-ud-")


@dataclass(frozen=True)
class Input:
    """A file to load. `name` is for messages, `path` identifies it across loads, and `content` is what is read.

    `head` is what has been taken from standard input already. Without `content`, only that is read.
    """

    name: str
    path: str | None
    content: str
    size: int = 0
    encoding: str | None = None
    head: bytes = b""

    @property
    def is_compressed(self) -> bool:
        return bool(_COMPRESSED.search(self.content))

    @property
    def is_zipped(self) -> bool:
        return on_disk(self.content) != self.content

    @contextmanager
    def open(self) -> Iterator[BinaryIO]:
        """The decompressed bytes, as UTF-8. Undecodable text becomes NUL, which readers refuse with its line."""
        with ExitStack() as stack:
            raw: BinaryIO = io.BytesIO(self.head)
            if self.content == STDIN:
                raw = io.BufferedReader(_Resumed(self.head, sys.stdin.buffer)) if self.head else sys.stdin.buffer
            elif self.content:
                raw = stack.enter_context(open_file(self.content))
            stream = cast(BinaryIO, xopen(raw, "rb", threads=0))
            yield cast(BinaryIO, _Encoded(open_text(stream, self.encoding))) if self.encoding else stream


class _Resumed(io.RawIOBase):
    def __init__(self, head: bytes, rest: Any) -> None:
        self.head, self.rest = io.BytesIO(head), rest

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        return self.head.readinto(buffer) or self.rest.readinto(buffer)


class _Encoded:
    def __init__(self, text: io.TextIOWrapper) -> None:
        self.text = text

    def read(self, size: int) -> bytes:
        return self.text.read(size).encode()


def plain_name(name: str) -> str:
    """A file's name without its folder, and as it is before compression."""
    return _COMPRESSED.sub("", os.path.basename(name))  # noqa: PTH119


def stem(name: str) -> str:
    """A file's name without its extensions. The end of a date, as in `2020.01.15 a`, is not one."""
    return _EXTENSION.sub("", plain_name(name))


def extension(name: str) -> str:
    """The lower-case extension, looking past compression."""
    return os.path.splitext(_COMPRESSED.sub("", name))[1].lower()  # noqa: PTH122


def find_inputs(
    paths: Sequence[str],
    extensions: Collection[str],
    encoding: str | None = None,
    otherwise: Sequence[Collection[str]] = (),
) -> tuple[list[Input], list[str]]:
    """The files that these paths, folders and globs name, in order, and the stray files passed over.

    In a folder that has none of the extensions, those of `otherwise` are tried in turn.
    """
    codec_of(encoding)  # refused before any work
    inputs: dict[str, Input] = {}
    strays: list[str] = []
    for given in paths:
        if given == STDIN:
            inputs[STDIN] = Input("<stdin>", None, STDIN, encoding=encoding)
            continue
        matches = _matches(given)
        for wanted in (extensions, *otherwise):
            found, passed = _listed(matches, wanted)
            # The texts of a corpus such as Brown have no extension, and a list beside them has.
            bare = sum(not extension(name) and not _PAPERWORK.search(name) for name in passed)
            if ".txt" in wanted and bare > max(2, 2 * len(found)):
                found, passed = _listed(matches, {""})
            if found:
                break
        else:
            seen = f", only {', '.join(sorted({extension(name) or name for name in passed})[:5])}" if passed else ""
            raise CollocError(
                f"{given}: the folder has no {', '.join(sorted(set(extensions).union(*otherwise)))} files{seen}. "
                "To load files with other names, name them or give a pattern such as 'folder/*.xyz'."
            )
        strays += passed
        for name, path, size in found:
            inputs.setdefault(path or name, Input(name, path, name, size, encoding))
    # A pattern such as `treebank/*` names the README too.
    paperwork = {key: each.name for key, each in inputs.items() if _PAPERWORK.search(each.name)}
    if len(paperwork) == len(inputs):
        return list(inputs.values()), strays
    return [each for key, each in inputs.items() if key not in paperwork], [*strays, *paperwork.values()]


def _listed(matches: list[str], extensions: Collection[str]) -> tuple[list[tuple[str, str | None, int]], list[str]]:
    passed: list[str] = []
    return [file for match in matches for file in _files(match, Path(match).resolve(), extensions, passed)], passed


def _matches(given: str) -> list[str]:
    path = str(Path(given).expanduser())
    matches = [path] if exists(path) else sorted(glob.glob(path, recursive=True))  # noqa: PTH207
    if not matches:
        raise CollocError(f"{given}: no such file or folder.")
    return matches


def _files(
    name: str, path: Path, extensions: Collection[str], strays: list[str]
) -> Iterator[tuple[str, str | None, int]]:
    if is_archive(path):
        for member, size in sorted(member_sizes(name, path).items(), key=lambda item: item[0].split(os.sep)):  # noqa: PTH206
            if not any(map(_is_hidden, Path(member).parts)):
                if extension(member) in extensions and extension(member) != ".zip" and not _PAPERWORK.search(member):
                    yield f"{name}{os.sep}{member}", f"{path}{os.sep}{member}", size
                else:
                    strays.append(Path(member).name)
        return
    if (outer := on_disk(str(path))) != str(path):
        yield name, str(path), member_sizes(outer, Path(outer))[str(path.relative_to(outer))]
        return
    if not path.is_dir():
        # A pipe has no lasting path: the same name may bring other text next time.
        yield (name, str(path), path.stat().st_size) if path.is_file() else (name, None, 0)
        return
    for entry in sorted(os.scandir(name), key=lambda entry: entry.name):
        if _is_hidden(entry.name):
            continue
        is_corpus = extension(entry.name) in extensions and not _PAPERWORK.search(entry.name)
        if entry.is_dir() or (is_corpus and (entry.is_symlink() or entry.name.lower().endswith(".zip"))):
            target = Path(entry.path).resolve()
            if not path.is_relative_to(target):
                yield from _files(entry.path, target, extensions, strays)
        elif is_corpus:
            yield entry.path, f"{path}{os.sep}{entry.name}", entry.stat().st_size
        else:
            strays.append(entry.name)


def _is_hidden(name: str) -> bool:
    """Word keeps a file that starts with ~$ beside each open document."""
    return name.startswith((".", "~$")) or name == "__MACOSX"


def named_folders(paths: Sequence[str]) -> list[Path]:
    """The folders and zip files among these paths."""
    matches = (Path(match) for given in paths if given != STDIN for match in _matches(given))
    return [path.resolve() for path in matches if path.is_dir() or is_archive(path)]


def namesake(paths: Sequence[str]) -> Path:
    """The one file, or the folder that holds them all."""
    matches = [Path(match).absolute() for given in paths if given != STDIN for match in _matches(given)]
    if not matches:
        return Path("stdin").absolute()
    common = Path(os.path.normpath(os.path.commonpath(matches)))
    return common if common.is_dir() or Path(paths[0]).expanduser().exists() else common.parent


def default_name(paths: Sequence[str]) -> str:
    """The name of the one file, or of the folder that holds them all."""
    named = namesake(paths)
    return (named.name if named.is_dir() else stem(named.name)) or "corpus"


def named_language(inputs: Sequence[Input]) -> str | None:
    """The language of files named as in a UD release, such as en_ewt-ud-dev.conllu."""
    languages = set()
    for each in inputs:
        found = _UD_RELEASE.match(Path(each.name).name)
        if not found:
            return None
        languages.add(found[1])
    return languages.pop() if len(languages) == 1 else None
