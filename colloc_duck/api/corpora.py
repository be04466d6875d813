"""Getting corpora into a warehouse, and looking after them."""

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Literal

from colloc_duck.api.base import Base
from colloc_duck.api.declaration import Argument, Option, operation
from colloc_duck.api.options import CorpusName, Encoding, FileName, Grammars, Language, Names, listed
from colloc_duck.errors import CollocError, counted
from colloc_duck.ingest.names import SHIPPED, CorpusFormat
from colloc_duck.lazy import lazy_imports
from colloc_duck.output.result import Result
from colloc_duck.voice import option

with lazy_imports():
    from colloc_duck.corpus import summary
    from colloc_duck.corpus.counting import recount
    from colloc_duck.corpus.loading import load_corpus
    from colloc_duck.corpus.merging import merge_warehouse
    from colloc_duck.corpus.reading import Load
    from colloc_duck.corpus.updating import drop_files, finish_corpus
    from colloc_duck.grammars.loader import load_grammars
    from colloc_duck.ingest.columns import parse_columns
    from colloc_duck.ingest.finding import find_corpus_files
    from colloc_duck.ingest.inputs import default_name, named_folders, named_language, namesake
    from colloc_duck.ingest.options import ReadOptions
    from colloc_duck.ingest.tagmap import load_tagmap
    from colloc_duck.parsers.raw_text import ParsePlan, cache_folder, choose_parser
    from colloc_duck.warehouse.corpora import drop_corpus, find_corpus
    from colloc_duck.warehouse.families import stored_grammars

InputFormat = CorpusFormat | Literal["text", "jsonl"]
_TAGMAPS = f"{', '.join(SHIPPED)}, none, or a table of tag and upos."


class Corpora(Base):
    heading = "Load"

    @operation("load")
    def load(
        self,
        paths: Annotated[Names, Argument("Files, folders, globs, or - for stdin.", "PATH", is_searched=True)],
        corpus: Annotated[str | None, Option("The corpus to add to; by default the file's or folder's name.")] = None,
        *,
        grammar: Grammars = None,
        lang: Language = None,
        encoding: Encoding = None,
        input_format: Annotated[InputFormat | None, Option("By default, a file's name and content tell.")] = None,
        columns: Annotated[
            str | Sequence[str] | None,
            Option("The columns in order, such as form,lemma,xpos,_.", "NAMES", repeats=False),
        ] = None,
        tagmap: Annotated[FileName | None, Option(f"What turns tags into UD's: {_TAGMAPS}", "NAME|FILE")] = None,
        document_tag: Annotated[str | None, Option("The structure that is a document, such as text.")] = None,
        parser: Annotated[str | None, Option("For raw text: spacy:MODEL, udpipe:FILE or arabic.")] = None,
        save_parse: Annotated[FileName | None, Option("Also write each file's parse there, as CoNLL-U.", "DIR")] = None,
        text_field: Annotated[str | None, Option("The field of JSON Lines with the text; text by default.")] = None,
        paragraphs: Annotated[
            Literal["lines", "blank-lines"] | None,
            Option("What ends a paragraph; blank lines if the text looks wrapped."),
        ] = None,
        skip_invalid: Annotated[bool, Option("Leave out malformed sentences; see the view invalid_sentences.")] = False,
        dedupe: Annotated[bool | None, Option("Count a repeated sentence once. The corpus keeps this.")] = None,
        prune: Annotated[bool, Option("Drop the files that are no longer in these folders.")] = False,
        counts_only: Annotated[bool, Option("Keep the counts, but not the tokens.")] = False,
        scheduler: Annotated[str | None, Option("Read and count on this Dask cluster.", "ADDRESS")] = None,
        chunk_bytes: int | None = None,
    ) -> "summary.Summary":
        """Load files into a corpus, and count its pairs.

        Content that the corpus already has is skipped, and a file that has changed is replaced.
        """
        if not (given := listed(paths)):
            raise CollocError("Name at least one file or folder to load.")
        grammars = load_grammars(listed(grammar))
        options = ReadOptions(
            encoding,
            input_format,
            parse_columns(columns if isinstance(columns, str) else ",".join(columns)) if columns else None,
            load_tagmap(os.fspath(tagmap)) if tagmap else None,
            document_tag and document_tag.strip("<> ").lower(),
            parser,
            text_field,
            paragraphs,
        )
        inputs, strays = find_corpus_files(given, options)
        name = corpus if corpus is not None else default_name(given)
        language = lang.strip().lower() if lang else named_language(inputs)
        parser, language = choose_parser(inputs, options, language)
        parsing = None
        if parser:
            options = replace(options, parser=parser)
            save = Path(save_parse).expanduser() if save_parse else None
            parsing = ParsePlan(options, cache_folder(self.path, name), save, skip_invalid)
        elif save_parse:
            raise CollocError(f"{option('save_parse')} saves a parser's work. Name one with {option('parser')}.")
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
            loaded = summary.summarise(session, load.name, load.notices)
        if parsing:
            parsing.clear()
        return loaded

    @operation("count")
    def count(self, grammar: Grammars = None, corpus: CorpusName = None) -> "summary.Summary":
        """Count a loaded corpus again, without its files. Later loads keep the grammars."""
        grammars = load_grammars(listed(grammar))
        with self.writing() as session:
            found = find_corpus(session, corpus)
            if found.parent_id:
                raise CollocError(f"{found.name!r} is a subcorpus, which follows its parent's grammars. Count that.")
            found.require_tokens("counting again")
            recount(session, found, grammars or stored_grammars(session, found))
            finish_corpus(session, found)
            return summary.summarise(session, found.name, [])

    @operation("info")
    def info(self, corpus: Annotated[str | None, Option("List this corpus's relations instead.")] = None) -> Result:
        """Show what is loaded."""
        with self.reading() as session:
            if corpus is None:
                return session.result("corpus/info.sql")
            query = "from relations where corpus = $name order by occurrences desc, relation"
            return session.result(query, name=find_corpus(session, corpus).name)

    @operation("merge")
    def merge(
        self,
        paths: Annotated[Names, Argument("The warehouses to add.", "WAREHOUSE")],
        corpus: Annotated[str | None, Option("Join all their corpora under this name.")] = None,
    ) -> list[str]:
        """Add other warehouses to this one. Corpora of the same name are joined.

        In Python, this returns the notices.
        """
        with self.writing(create=True) as session:
            parts = [Path(path).expanduser() for path in listed(paths)]
            return [notice for part in parts for notice in merge_warehouse(session, part, corpus)]

    @operation("drop")
    def drop(
        self,
        corpus: Annotated[str, Argument("A corpus or subcorpus.", "NAME")],
        *,
        source: Annotated[Names, Option("Only this file, or the files in this folder.", "PATH")] = None,
    ) -> list[str]:
        """Remove a corpus, or some of its files. Gold standards, judgements and models stay.

        In Python, this returns the names of what was removed.
        """
        with self.writing() as session:
            found = find_corpus(session, corpus)
            return drop_corpus(session, found) if source is None else drop_files(session, found, listed(source))
