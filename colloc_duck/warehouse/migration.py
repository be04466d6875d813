"""Brings a warehouse of an older format up to date: for good in a write, and in memory for a reader.

The steps to format N are the files in `sql/migrations/N/`. They may alter the shared tables, but not the bulky ones,
which a reader sees through views.
"""

from pathlib import Path, PurePath

from colloc_duck.paths import home_prefixes
from colloc_duck.warehouse.corpora import Corpus
from colloc_duck.warehouse.places import PLACES, Places, rewrite_places
from colloc_duck.warehouse.schema import FORMAT_VERSION, check_format, create_tables, has_present_tables
from colloc_duck.warehouse.session import Session
from colloc_duck.warehouse.templates import templates_in
from colloc_duck.warehouse.views import publish_views


def bring_up_to_date(session: Session, database: str = "warehouse") -> bool:
    """Give the database in use the tables of this format, and say whether it had those of an older one."""
    version = check_format(session, database)
    if 0 < version < FORMAT_VERSION:
        _migrate(session, version)
        return True
    if not (version and has_present_tables(session)):
        create_tables(session)
    return False


def migrate_in_memory(session: Session, version: int) -> None:
    """Show the file that is attached as `stored` as `warehouse`, as it will be once it has been written to."""
    echo, session.echo = session.echo, None
    session.run("attach ':memory:' as warehouse; use warehouse")
    session.run("migrations/mirror.sql", tables=session.rows("migrations/stored_tables.sql"))
    _migrate(session, version, in_memory=True)
    publish_views(session)
    session.run("migrations/search_stored.sql")
    session.echo = echo


def _migrate(session: Session, version: int, in_memory: bool = False) -> None:
    create_tables(session)
    whole = [
        Corpus(*row) for row in session.rows("select corpus_id, corpus from coded.corpora where parent_id is null")
    ]
    for corpus in whole:
        session.run("corpus/create.sql", corpus=corpus)
    if version == 1:
        _leave_absolute_paths(session)
    for step in range(version + 1, FORMAT_VERSION + 1):
        for template in templates_in(f"migrations/{step}"):
            session.run(template, corpora=whole, homes=home_prefixes(), in_memory=in_memory)
    session.run("update coded.format set version = $version", version=FORMAT_VERSION)
    session.compact = True


def _leave_absolute_paths(session: Session) -> None:
    """Format 1 recorded absolute paths, which are out of date if the warehouse has moved with its files."""
    places, warehouse = Places(session.path), session.path.resolve()
    typed = dict(session.rows("select path, name from coded.sources where path is not null"))

    def place(path: str) -> str:
        name = typed.get(path, PurePath(path).name)
        is_relative = not PurePath(name).is_absolute()
        beside = [folder / name for folder in warehouse.parents[:2] if is_relative]
        # A project that was copied has its own files, though the first ones are still there.
        stayed = path not in typed or warehouse.is_relative_to(path.removesuffix(str(PurePath(name))))
        for each in [Path(path), *beside] if stayed else [*beside, Path(path)]:
            if each.is_file():
                return places.of(str(each.resolve()))
        return PurePath(name).as_posix() if is_relative else PurePath(name).name

    for table in PLACES:
        rewrite_places(session, table, place)
