"""Work ends at the time limit, and when the client leaves."""

import socket
import threading

import numpy as np
import pytest

from colloc_duck import Warehouse
from colloc_duck.dashboard import app
from colloc_duck.errors import CollocError
from colloc_duck.lookup import frequencies
from colloc_duck.lookup.automaton import Network, Walk
from colloc_duck.lookup.cql import parse
from colloc_duck.lookup.stopping import stopping


@pytest.fixture
def endless(monkeypatch):
    """Makes /frequencies run a query of many hours. Gives the events of its start and its end."""
    started, ended = threading.Event(), threading.Event()

    def find_hits(session, *_):
        started.set()
        try:
            session.run("select sum(hash(range)) from range(1e14::bigint)")
        finally:
            ended.set()

    monkeypatch.setattr(frequencies, "find_hits", find_hits)
    return started, ended


def test_a_query_is_interrupted_at_the_time_limit(demo_file, endless):
    response = app.create_app(Warehouse(demo_file), 0.5).test_client().get("/frequencies?query=make")
    assert response.status_code == 503
    assert "stopped after 0.5 s" in response.text and 'value="make"' in response.text


def test_a_query_is_interrupted_when_the_client_leaves(demo_file, endless, monkeypatch):
    (started, ended), servers, is_up, create = endless, [], threading.Event(), app.create_server

    def create_server(*values, **options):
        servers.append(create(*values, **options))
        is_up.set()
        return servers[0]

    monkeypatch.setattr(app, "create_server", create_server)
    threading.Thread(target=Warehouse(demo_file).dashboard, args=[0], daemon=True).start()
    assert is_up.wait(30)
    try:
        with socket.create_connection(("127.0.0.1", servers[0].effective_port)) as client:
            client.sendall(b"GET /frequencies?query=make HTTP/1.1\r\nHost: localhost\r\n\r\n")
            assert started.wait(30) and not ended.wait(0.3)
        assert ended.wait(20)
    finally:
        servers[0].task_dispatcher.shutdown()
        servers[0].trigger.pull_trigger(servers[0].close)


def test_the_automaton_stops_within_a_step():
    network, steps = Network(), []
    network.add(parse("[]{20}").pattern)

    def meets(rows, _):
        steps.append(len(rows))
        return np.ones(len(rows), bool)

    with stopping(lambda: len(steps) == 3), pytest.raises(CollocError, match="stopped"):
        Walk(network.automaton(), False, None).hits(meets, np.arange(100) < 99)
    assert len(steps) == 3
