"""The file stays whole and readable, whatever happens to a write."""

import os
import resource
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import duckdb
import pytest
from corpus_text import random_corpus

from colloc_duck import CollocError, Warehouse

COMMAND = [sys.executable, "-m", "colloc_duck"]
TEXT = random_corpus(1)


def names(warehouse):
    return [row["corpus"] for row in warehouse.info()]


def litter(warehouse):
    return [path.name for path in warehouse.path.parent.iterdir() if path != warehouse.path]


@contextmanager
def other_program(warehouse, read_only, sql="select 1"):
    script = f"import duckdb, sys; c = duckdb.connect(sys.argv[1], read_only={read_only})\n"
    script += "c.sql(sys.argv[2]); print(flush=True); input()"
    arguments = [sys.executable, "-c", script, warehouse.path, sql]
    with subprocess.Popen(arguments, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        try:
            yield
        finally:
            process.kill()


def test_a_reload_succeeds_while_another_program_reads(demo, load):
    with other_program(demo, read_only=True), duckdb.connect(demo.path, read_only=True) as old:
        load(TEXT)
        assert old.sql("select corpus from corpora").fetchall() == [("demo",)]
        assert names(demo) == ["c", "demo"]
    assert litter(demo) == []


def test_a_writer_elsewhere_stops_a_load_and_its_work_survives_its_crash(demo, load):
    with other_program(demo, False, "create table mine as select 7 as n; create view best as from scores"):  # noqa: SIM117
        with pytest.raises(CollocError, match="open for writing"):
            load(TEXT)
    assert Path(f"{demo.path}.wal").exists()
    load(TEXT)
    demo.drop("demo")
    assert demo.sql("from mine").rows() == [{"n": 7}]
    assert len(demo.sql("from best")) == len(demo.sql("from pairs")) > 0
    assert litter(demo) == []


def test_the_users_own_connection_stops_a_load(demo, load):
    with duckdb.connect(demo.path), pytest.raises(CollocError, match="open for writing"):
        load(TEXT)


def test_a_change_made_during_a_write_is_not_lost(demo):
    with pytest.raises(CollocError, match="changed .* meanwhile"), demo.writing(), duckdb.connect(demo.path) as own:
        own.sql("create table mine as select 7 as n")
    assert demo.sql("from mine").rows() == [{"n": 7}]


def test_a_failed_load_changes_nothing(demo, load):
    before = demo.path.read_bytes()
    with pytest.raises(CollocError, match="c.conllu:"):
        load(TEXT + "1\tbroken\n")
    assert demo.path.read_bytes() == before and litter(demo) == []


def test_two_writers_take_turns(warehouse):
    Path("c.conllu").write_bytes(TEXT.encode())
    writers = [
        subprocess.Popen([*COMMAND, "load", "c.conllu", "--corpus", name, "--grammar", "garcia2019"]) for name in "ab"
    ]
    assert [writer.wait() for writer in writers] == [0, 0]
    assert names(warehouse) == ["a", "b"] and litter(warehouse) == []


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGINT, signal.SIGTERM])
def test_a_stopped_load_leaves_the_old_warehouse(demo, load, how):
    before = demo.path.read_bytes()
    with subprocess.Popen([*COMMAND, "load", "-"], stdin=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdin.write(TEXT.encode() * 200)  # more than a pipe holds, so the load is under way
        process.send_signal(how)
        time.sleep(0.1)
        message = process.communicate()[1]
    assert demo.path.read_bytes() == before
    assert how == signal.SIGKILL or (message.startswith(b"Interrupted") and litter(demo) == [])
    with demo.writing():
        pass
    assert litter(demo) == []


DROPPING = """
import signal, time
from colloc_duck.__main__ import main
from colloc_duck.corpus import loading

class Destructor:
    def __del__(self):
        signal.raise_signal(signal.SIGINT)

def bare_except():
    try:
        signal.raise_signal(signal.SIGINT)
    except BaseException:
        pass

def slow_cleanup():
    try:
        signal.raise_signal(signal.SIGINT)
    finally:
        time.sleep(0.35)
        print("cleaned")

def read_files(*values, read=loading.read_files):
    {}()
    time.sleep(20)
    return read(*values)

loading.read_files = read_files
main()
"""


@pytest.mark.parametrize("place", ["Destructor", "bare_except", "slow_cleanup"])
def test_ctrl_c_stops_a_load_wherever_it_strikes(demo, place):
    Path("c.conllu").write_bytes(TEXT.encode())
    before = demo.path.read_bytes()
    done = subprocess.run([sys.executable, "-c", DROPPING.format(place), "load", "c.conllu"], capture_output=True)
    assert (done.returncode, done.stderr) == (130, b"Interrupted. Nothing was left half written.\n")
    assert done.stdout == b"cleaned\n" * (place == "slow_cleanup")
    assert demo.path.read_bytes() == before and litter(demo) == []


@pytest.mark.parametrize("room", [-1, 100_000])
def test_a_full_disk_is_reported(demo, room):
    Path("c.conllu").write_bytes(TEXT.encode())
    before, limit = demo.path.read_bytes(), demo.path.stat().st_size + room
    done = subprocess.run(
        [*COMMAND, "load", "c.conllu", "--grammar", "window:50:50"],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit)),
        capture_output=True,
        text=True,
    )
    assert done.returncode == 1 and "unchanged" in done.stderr and "Traceback" not in done.stderr
    assert demo.path.read_bytes() == before and litter(demo) == []


def test_other_files_and_newer_formats_are_left_alone(demo):
    Path("c.conllu").write_bytes(TEXT.encode())
    Path("notes.csv").write_text("a,b\n1,2\n" * 999)
    duckdb.connect("other.duckdb").execute("create table t (n int)").close()
    duckdb.connect(demo.path).execute("update coded.format set version = 99").close()
    for path, message in [
        ("notes.csv", "not a colloc-duck"),
        ("other.duckdb", "not a colloc-duck"),
        (demo.path, "newer"),
    ]:
        before = Path(path).read_bytes()
        for attempt in (Warehouse(path).info, lambda path=path: Warehouse(path).load("c.conllu")):
            with pytest.raises(CollocError, match=message):
                attempt()
        assert Path(path).read_bytes() == before


def test_permissions_and_links_are_kept(demo):
    demo.path.chmod(0o600)
    Path("link.duckdb").symlink_to(demo.path)
    Warehouse("link.duckdb").count("garcia2019")
    assert Path("link.duckdb").is_symlink() and os.stat(demo.path).st_mode & 0o777 == 0o600  # noqa: PTH116
    assert demo.info().rows()[0]["grammars"] == "garcia2019"


READ_EVERY_VIEW = """
import duckdb, sys
c = duckdb.connect()
c.sql(f"attach '{sys.argv[1]}' as w (read_only)")
if duckdb.__version__ < "1.2":
    c.sql("use w")
views = c.sql("select view_name from duckdb_views() where comment is not null and database_name = 'w'").fetchall()
print([(name, len(c.sql(f"from w.{name}").fetchall())) for (name,) in sorted(views)])
print(c.sql("select round(sum(columns('^(log_dice|fisher|log_likelihood)$')), 3) from w.scores").fetchall())
print(c.sql("select metadata::varchar, text from w.documents order by document limit 1").fetchall()[0][1])
"""


def test_duckdb_1_1_3_reads_every_view(demo, old_python):
    old, new = (
        subprocess.check_output([python, "-c", READ_EVERY_VIEW, demo.path]) for python in (old_python, sys.executable)
    )
    assert old == new and f"('scores', {len(demo.sql('from pairs'))})".encode() in new
