"""The program: its commands in groups, and how it ends."""

import gc
import os
import sys
from collections.abc import Sequence
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from colloc_duck.api.base import Base
from colloc_duck.api.declaration import operations_of
from colloc_duck.api.shell import PROGRAM, ShellVoice
from colloc_duck.cli import interrupts
from colloc_duck.cli.commands import Spreading, command_of
from colloc_duck.errors import CollocError
from colloc_duck.version import __version__
from colloc_duck.voice import speaking

_GROUPS = {
    "annotate": "Have people judge candidates, and make a gold standard of their verdicts.",
    "evaluation": "List and drop stored evaluations.",
    "gold": "Add, list and drop gold standards.",
    "lexicon": "Add, list and drop your own lexicons.",
    "model": "List, save, add and drop trained models.",
    "vectors": "List and drop word vectors.",
}


def _show_version(asked: bool) -> None:
    if asked:
        typer.echo(f"{PROGRAM} {__version__}")
        raise typer.Exit


def _root(
    version: Annotated[bool, typer.Option("--version", callback=_show_version, help="Show the version.")] = False,
) -> None:
    """Find collocations in your corpora. Try `colloc-duck demo` first."""


def build_app(warehouse: type[Base], words: Sequence[str] = ()) -> typer.Typer:
    """A command for each operation that names one. If the `words` begin with a command, only that one is built."""
    operations = operations_of(warehouse)
    voice = ShellVoice(operations)
    headings = {each.command: each.heading for each in operations.values() if each.command}

    class Commands(TyperGroup):
        def format_commands(self, context: Any, formatter: Any) -> None:
            """The commands in the API's order and under its headings, with their summaries in full."""
            prefix = f"{self.name} " if self.name in _GROUPS else ""
            sections: dict[str, dict[str, str]] = {}
            for command, heading in headings.items():
                if command.startswith(prefix):
                    name = command.removeprefix(prefix).split()[0]
                    summary = " ".join(str(self.commands[name].help).partition("\n\n")[0].split())
                    sections.setdefault("Commands" if prefix else heading, {})[name.ljust(11)] = summary
            for heading, rows in sections.items():
                with formatter.section(heading):
                    formatter.write_dl(list(rows.items()))

        def invoke(self, context: Any) -> Any:
            """Ends every expected failure with a message instead of a traceback."""
            try:
                with speaking(voice):
                    return super().invoke(context)
            except BrokenPipeError:
                # The reader has what it wanted. Python would complain when it flushes stdout on the way out.
                os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
                raise typer.Exit(0) from None
            except CollocError as error:
                message, status = f"Error: {error}", 1
            except OSError as error:
                message, status = f"Error: {f'{error.filename}: ' * bool(error.filename)}{error.strerror or error}.", 1
            except BaseException:
                if not interrupts.acknowledge():
                    raise
            if interrupts.acknowledge():
                message, status = "Interrupted. Nothing was left half written.", 130
            typer.echo(message, err=True)
            raise typer.Exit(status)

    settings: dict[str, Any] = {"cls": Commands, "no_args_is_help": True, "rich_markup_mode": None}
    context = {"help_option_names": ["-h", "--help"], "max_content_width": 110}
    app = typer.Typer(callback=_root, add_completion=False, context_settings=context, **settings)
    app.pretty_exceptions_enable = False
    groups = {name: typer.Typer(name=name, help=help, **settings) for name, help in _GROUPS.items()}
    for group in groups.values():
        app.add_typer(group)
    commands = {method: each.command.split() for method, each in operations.items() if each.command}
    typed = {method: path for method, path in commands.items() if path == words[: len(path)]}
    for method, (*group_name, name) in (typed or commands).items():
        (groups[group_name[0]] if group_name else app).command(name, cls=Spreading)(command_of(warehouse, method))
    return app


def run(warehouse: type[Base]) -> None:
    """Run the command on the process's command line."""
    # Commands are short-lived, and looking for cycles among the libraries' many objects only slows them.
    gc.set_threshold(1_000_000)
    os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "4")  # Its idle threads otherwise spin while others work.
    try:
        with interrupts.listening():
            # On Windows, Typer would take a pattern such as .* for file names.
            build_app(warehouse, sys.argv[1:])(prog_name=PROGRAM, windows_expand_args=False)
    except KeyboardInterrupt:  # before any command had begun
        sys.exit(130)
    finally:
        gc.freeze()
