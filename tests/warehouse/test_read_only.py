"""`sql` writes no file, however the statement is wrapped."""

import lzma
from pathlib import Path

import pytest

from colloc_duck import CollocError, Warehouse

COPY = "copy (select 1 as n) to 'out.csv'"
IN_WITH = f"with written as ({COPY}) select 1"
SERIALISED = f"json_serialize_sql($${IN_WITH}$$)"


def files():
    return {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")}


@pytest.mark.parametrize(
    "query",
    [
        "set log_query_path = 'warehouse/collocations.duckdb'; select 1",
        "set profiling_output = 'out.json'; pragma enable_profiling; select 1",
        "pragma profiling_output = 'out.json'",
        "call enable_profiling(save_location = 'out.json', format = 'json'); select 1",
        "from enable_logging(storage = 'file', storage_path = 'logs'); select 1",
        "from query('from enable_logging(storage = ''file'', storage_path = ''logs'')')",
        "set temp_directory = 'spill'",
        "set lock_configuration = false",
        "set allowed_configs = ['log_query_path']",
        COPY,
        f"explain analyze {COPY}",
        f"explain (analyze) /* select */ {COPY.upper()}",
        f"prepare p as {COPY}; execute p",
        IN_WITH,
        f"create temp table t as {IN_WITH}",
        f"pivot pairs on relation in ({IN_WITH})",
        "copy (pivot pairs on corpus) to 'out.csv'",
        f"pragma json_execute_serialized_sql({SERIALISED})",
        "export database 'folder'",
        "attach 'new.duckdb' (read_write)",
        "import database 'script'",
        "pragma import_database('script')",
        "pragma version; pragma import_database('script')",
        "explain analyze install 'script/none.duckdb_extension'",
        "load 'script/none.duckdb_extension'",
        "set secret_directory = 'secrets'; create persistent secret s (type http)",
        "create secret (type http)",
        "force checkpoint",
        "create table mine (n integer)",
        "explain analyze delete from coded.corpora",
    ],
)
def test_a_query_that_would_write_is_refused(demo, query):
    Path("script").mkdir()
    Path("script/schema.sql").write_text(COPY)
    Path("script/load.sql").write_text("select 1")
    before = files()
    with pytest.raises(CollocError, match="only reads"):
        demo.sql(query)
    assert files() == before


@pytest.mark.parametrize(
    "query",
    [
        f"from json_execute_serialized_sql({SERIALISED})",
        f"from query($q$from json_execute_serialized_sql({SERIALISED})$q$)",
        f"from query($q${IN_WITH}$q$)",
        f"create temp macro m() as table {IN_WITH}; from m()",
    ],
)
def test_sql_inside_a_string_cannot_write_either(demo, query):
    before = files()
    with pytest.raises(CollocError):
        demo.sql(query)
    assert files() == before


@pytest.mark.parametrize(
    ("query", "cell"),
    [
        ("select n from 'in.csv'", 7),
        ("select n from read_csv('*.csv') -- copy it to the list", 7),
        ("select copy from (select 'copy to' as copy, 1 as load)", "copy to"),
        ("explain select 1", "physical_plan"),
        ("explain analyze select 1", "analyzed_plan"),
        ("describe pairs", "corpus"),
        ("summarize select 1 as n", "n"),
        ("pivot (from 'in.csv') on word using sum(n)", 7),
        ("create temp table t as from 'in.csv'; update t set n = n + 1; select n from t", 8),
        ("set variable n = 3; select getvariable('n')", 3),
        ("prepare p as select 2 * 2; execute p", 4),
        ("set default_order = 'desc'; from range(3) order by 1", 2),
        ("from query('select 5')", 5),
        ("-- the columns\npragma table_info('pairs');", 0),
        ("call range(4, 5)", 4),
    ],
)
def test_reading_works(demo, query, cell):
    Path("in.csv").write_text("word,n\nrain,7\n")
    assert demo.sql(query).arrow()[0][0].as_py() == cell


def test_an_older_format_is_as_read_only():
    Path("old.duckdb").write_bytes(
        lzma.decompress((Path(__file__).parents[1] / "warehouses/format-1.duckdb.xz").read_bytes())
    )
    old = Warehouse("old.duckdb")
    with pytest.raises(CollocError, match="only reads"):
        old.sql("drop view scores")
    assert old.sql("create temp table t as select 'a' as k, 2 as n; pivot t on k using max(n)").rows() == [{"a": 2}]
