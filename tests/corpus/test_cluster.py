"""Loads through a real scheduler and two worker processes on loopback equal local ones."""

import gzip
import os
import signal
import threading
import time
from pathlib import Path

import pytest
from corpus_text import random_corpus, sentence
from oracle import public_rows

from colloc_duck import CollocError, Warehouse

distributed = pytest.importorskip("distributed")
GRAMMARS = ["ud", "window:2"]
SHARD_BYTES = 30_000


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    settings = {"host": "127.0.0.1", "dashboard_address": None, "worker_dashboard_address": "127.0.0.1:0"}
    folder = tmp_path_factory.mktemp("workers")
    with distributed.LocalCluster(n_workers=2, threads_per_worker=1, local_directory=folder, **settings) as cluster:
        yield cluster


@pytest.fixture
def texts(tmp_path):
    folder = tmp_path / "texts"
    folder.mkdir()
    (folder / "a.conllu").write_bytes(random_corpus(1, 150, newdoc=0).encode())
    (folder / "b.conllu").write_bytes(random_corpus(2, 120, newdoc=0.1).encode())
    (folder / "c.conllu.gz").write_bytes(gzip.compress(random_corpus(3, 20).encode()))
    (folder / "d.conllu").write_bytes(random_corpus(3, 20).encode())
    return folder


def test_views_equal_a_local_loads_when_a_worker_is_killed(cluster, texts, warehouse):
    (local := Warehouse("local.duckdb")).load(texts, grammar=GRAMMARS)
    killed = []

    def kill_a_busy_worker():
        with distributed.Client(cluster, set_as_default=False) as client:
            pids = client.run(os.getpid)
            for _ in range(6000):
                if busy := [
                    worker for worker, tasks in client.processing().items() if any("build" in t for t in tasks)
                ]:
                    os.kill(pids[busy[0]], signal.SIGKILL)
                    killed.append(busy[0])
                    return
                time.sleep(0.02)

    (killer := threading.Thread(target=kill_a_busy_worker)).start()
    summary = warehouse.load(texts, grammar=GRAMMARS, scheduler=cluster.scheduler_address, chunk_bytes=SHARD_BYTES)
    killer.join()
    assert killed and "The cluster read 3 shards." in summary.notices
    assert public_rows(warehouse) == public_rows(local)
    assert warehouse.export(marginals="corpus").rows() == local.export(marginals="corpus").rows()
    assert warehouse.info().rows() == local.info().rows()


@pytest.mark.parametrize("option", ["counts_only", "dedupe"])
def test_adding_to_a_corpus(cluster, texts, warehouse, option):
    local = Warehouse("local.duckdb")
    for each, settings in [
        (local, {}),
        (warehouse, {"scheduler": cluster.scheduler_address, "chunk_bytes": SHARD_BYTES}),
    ]:
        each.load(texts / "d.conllu", "texts", grammar="garcia2019", **{option: True})
        each.load(texts, **{option: True}, **settings)
    assert public_rows(warehouse) == public_rows(local)


def test_an_error_has_the_line_of_the_whole_file(cluster, texts, warehouse):
    text = (texts / "a.conllu").read_bytes()
    (texts / "a.conllu").write_bytes(text + b"1\tbroken\n")
    with pytest.raises(CollocError, match=f"a.conllu:{len(text.splitlines()) + 1}: the line has 2 columns"):
        warehouse.load(texts / "a.conllu", scheduler=cluster.scheduler_address, chunk_bytes=SHARD_BYTES)
    assert not warehouse.path.exists()


def test_a_vertical_file_is_cut_inside_its_documents(cluster, warehouse):
    sentences = [f"<s>\nheavy\tJJ\theavy\nrain{number % 7}\tNN\train{number % 7}\n</s>\n" for number in range(90)]
    documents = [
        f'<doc id="d{start}" genre="g{start % 2}">\n{"".join(sentences[start : start + 45])}</doc>\n'
        for start in (0, 45)
    ]
    Path("c.vert").write_text("".join(documents))
    (local := Warehouse("local.duckdb")).load("c.vert", columns="form,xpos,lemma", grammar="window:2")
    summary = warehouse.load(
        "c.vert", columns="form,xpos,lemma", grammar="window:2", scheduler=cluster.scheduler_address, chunk_bytes=600
    )
    assert int(summary.notices[-1].split()[-2]) > 2 and (summary.documents, summary.tokens) == (2, 180)
    assert public_rows(warehouse) == public_rows(local)


def test_workers_parse_raw_text(cluster, warehouse):
    pytest.importorskip("farahidi")
    Path("news").mkdir()
    for number, text in enumerate(["اتخذ المجلس قرارا مهما.", "هذا قرار مهم. انتهى الاجتماع."]):
        Path(f"news/{number}.txt").write_text(text, "utf-8")
    (local := Warehouse("local.duckdb", threads=1)).load("news", lang="ar")
    summary = warehouse.load("news", lang="ar", scheduler=cluster.scheduler_address, chunk_bytes=10)
    assert "The cluster read 2 shards." in summary.notices and summary.sentences == 3
    assert public_rows(warehouse) == public_rows(local)


def test_a_workers_message_speaks_the_callers_language(cluster, cli, warehouse):
    Path("c.conllu").write_text(sentence("rain/NOUN/0/root") + "1\tbroken\n")
    assert "--skip-invalid" in cli("load", "c.conllu", "--scheduler", cluster.scheduler_address, status=1).stderr
    with pytest.raises(CollocError, match="skip_invalid=True"):
        warehouse.load("c.conllu", scheduler=cluster.scheduler_address)
