"""Getting corpora into a warehouse."""

from __future__ import annotations

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from colloc_duck.api.base import Base, Names, listed
from colloc_duck.errors import CollocError, counted

if TYPE_CHECKING:
    from colloc_duck.corpus.summary import Summary


class Loading(Base):
    def load(
        self,
        paths: Names,
        corpus: str | None = None,
        *,
        grammar: Names = None,
        lang: str | None = None,
        encoding: str | None = None,
        input_format: str | None = None,
        columns: str | Sequence[str] | None = None,
        tagmap: str | os.PathLike[str] | None = None,
        document_tag: str | None = None,
        parser: str | None = None,
        save_parse: str | os.PathLike[str] | None = None,
        text_field: str | None = None,
        paragraphs: str | None = None,
        skip_invalid: bool = False,
        dedupe: bool | None = None,
        prune: bool = False,
        counts_only: bool = False,
        scheduler: str | None = None,
        chunk_bytes: int | None = None,
    ) -> Summary:
        """Load files, folders, globs or "-" into a corpus, and count its pairs.

        Content that the corpus already has is skipped, and a file that has changed is replaced.
        `columns` and `tagmap` are for tagged files, and `parser` is for raw text.
        """
        from colloc_duck.corpus.loading import Load, load_corpus
        from colloc_duck.corpus.summary import summarise
        from colloc_duck.grammars.loader import load_grammars
        from colloc_duck.ingest.columns import parse_columns
        from colloc_duck.ingest.formats import ReadOptions, find_corpus_files
        from colloc_duck.ingest.inputs import default_name, named_folders, named_language, namesake
        from colloc_duck.ingest.tagmap import load_tagmap
        from colloc_duck.parsers.raw_text import Parsing, cache_folder, choose_parser

        if not (given := listed(paths)):
            raise CollocError("Name at least one file or folder to load.")
        grammars = load_grammars(listed(grammar))
        options = ReadOptions(
            encoding,
            input_format and input_format.lower().replace("-", ""),
            parse_columns(columns if isinstance(columns, str) else ",".join(columns)) if columns else None,
            load_tagmap(os.fspath(tagmap)) if tagmap else None,
            document_tag and document_tag.strip("<> ").lower(),
            parser,
            text_field,
            paragraphs and paragraphs.lower(),
        )
        inputs, strays = find_corpus_files(given, options)
        name = corpus if corpus is not None else default_name(given)
        language = lang.strip().lower() if lang else named_language(inputs)
        parser, language = choose_parser(inputs, options, language)
        parsing = None
        if parser:
            options = replace(options, parser=parser)
            save = Path(save_parse).expanduser() if save_parse else None
            parsing = Parsing(options, cache_folder(self.path, name), save, skip_invalid)
        elif save_parse:
            raise CollocError("--save-parse saves what a parser makes of raw text. Name one with --parser.")
        load = Load(
            name,
            inputs,
            grammars,
            language,
            options,
            parsing,
            skip_invalid=skip_invalid,
            folders=named_folders(given),
            namesake=namesake(given).resolve() if corpus is None else None,
            dedupe=dedupe,
            prune=prune,
            counts_only=counts_only,
            scheduler=scheduler,
            chunk_bytes=chunk_bytes,
        )
        if strays:
            load.notices.append(f"Passed over {counted(len(strays), 'other file')}, such as {strays[0]}.")
        with self.writing(create=True) as session:
            load_corpus(session, load)
            summary = summarise(session, load.name, load.notices)
        if parsing:
            parsing.clear()
        return summary
