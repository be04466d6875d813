"""What users make in a warehouse survives its rebuilding, and comes along in a merge."""

import shutil

import duckdb
import pytest
from corpus_text import sentence

from colloc_duck import Warehouse

RAIN = sentence("heavy/ADJ/2/amod rain/NOUN/0/root")
OWN = """
create schema "My {{ things }}";
create type mood as enum ('glad', 'sad');
create sequence ids start 5;
create table senses (
    id integer primary key default nextval('ids'), parent integer references senses (id), mood mood default 'glad',
    twice integer as (2 * id), gloss varchar check (gloss != '')
);
insert into senses (gloss) values ('root');
insert into senses (parent) values (5);
insert into senses (parent) values (6), (5);
create table "My {{ things }}".z (a integer, b integer, up_a integer, up_b integer, primary key (a, b),
    foreign key (up_a, up_b) references "My {{ things }}".z (a, b));
insert into "My {{ things }}".z values (1, 1, null, null), (3, 3, 9, null);
insert into "My {{ things }}".z values (1, 2, 1, 1);
create table quotes (sense integer not null references senses (id), text varchar unique);
insert into quotes values (7, 'heavy rain');
create index by_sense on quotes (sense);
create macro plus(a, b := 2) as a + b;
create macro measure.mine(a) as a * 3;
create macro below(n) as table select id from senses where parent = n order by id;
create view roots (root) as select plus(id) from senses where parent is null;
create table gone (n integer);
create view broken as from gone;
drop table gone;
comment on table senses is 'a tree';
comment on column senses.gloss is 'in words';
comment on view roots is 'tops';
comment on macro plus is 'adds';
"""


def run(warehouse, sql):
    with duckdb.connect(warehouse.path) as connection:
        return connection.execute(sql).fetchall()


def check_whole(warehouse):
    assert run(warehouse, "select id, parent, twice from senses order by id") == [
        *((5, None, 10), (6, 5, 12), (7, 6, 14), (8, 5, 16))
    ]
    assert run(warehouse, 'select a, b from "My {{ things }}".z order by all') == [(1, 1), (1, 2), (3, 3)]
    assert run(warehouse, "select root, measure.mine(2), 'sad'::mood, text from roots, quotes") == [
        (7, 6, "sad", "heavy rain")
    ]
    assert run(warehouse, "from below(5)") == [(6,), (8,)]
    assert run(warehouse, "insert into senses (parent) values (8) returning id, mood") == [(9, "glad")]
    assert run(warehouse, "select index_name from duckdb_indexes()") == [("by_sense",)]
    listings = " union ".join(
        f"select comment from duckdb_{kind}()" for kind in ("tables", "columns", "views", "functions")
    )
    assert {("a tree",), ("in words",), ("tops",), ("adds",)} <= set(run(warehouse, listings))
    for row in (
        "senses (id) values (5)",
        "senses (parent) values (99)",
        "senses (gloss) values ('')",
        "quotes values (99, '')",
    ):
        with pytest.raises(duckdb.ConstraintException):
            run(warehouse, f"insert into {row}")


def test_they_survive_a_reload_and_a_drop(load, warehouse):
    load(RAIN, grammar="garcia2019")
    run(warehouse, OWN)
    load(RAIN.replace("rain", "snow"))
    warehouse.drop("c")
    check_whole(warehouse)


def test_they_come_along_in_a_merge(load, warehouse):
    load(RAIN, grammar="garcia2019")
    run(warehouse, OWN)
    notices = (merged := Warehouse("merged.duckdb")).merge(warehouse.path)
    assert "Added the view roots." in notices and not any("Left out" in each for each in notices)
    assert f"Left out the macro plus of {warehouse.path}: its name is taken." in merged.merge(warehouse.path)
    check_whole(merged)


@pytest.mark.parametrize(
    ("taken", "left_out"),
    [
        ("create view SENSES as select 1 as n", ["table quotes", "table senses"]),
        ("create sequence ids", ["sequence ids", "table quotes", "table senses"]),
        ("create table quotes (n integer); create type mood as integer", ["table quotes", "type mood"]),
    ],
)
def test_a_merge_names_what_it_leaves_out(load, warehouse, taken, left_out):
    load(RAIN, grammar="garcia2019")
    ours = Warehouse(shutil.copy(warehouse.path, "ours.duckdb"))
    run(warehouse, OWN)
    run(ours, taken)
    notices = ours.merge(warehouse.path)
    assert [" ".join(each.split()[3:5]) for each in notices if each.startswith("Left out")] == left_out
    assert run(ours, 'select plus(count(*)) from "My {{ things }}".z') == [(5,)]
