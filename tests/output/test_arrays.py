"""Arrays equal those that pyarrow makes."""

import numpy as np
import pyarrow as pa
from hypothesis import given
from hypothesis import strategies as st

from colloc_duck.arrays import array_of, table_of_rows

VALUES = [st.booleans(), st.integers(-(2**63), 2**63 - 1), st.floats(allow_nan=False), st.text(), st.dates()]


@given(st.one_of(st.lists(st.none() | each) for each in VALUES))
def test_python_values(values):
    assert array_of(values) == pa.array(values)


@given(st.lists(st.tuples(st.none() | st.integers(0, 99), st.none() | st.lists(st.text()))))
def test_rows_with_types(rows):
    kinds = {"n": pa.int32(), "words": pa.list_(pa.string())}
    assert table_of_rows(rows, kinds) == pa.Table.from_pylist([{"n": n, "words": w} for n, w in rows], pa.schema(kinds))


def test_numpy_values():
    for values in (np.arange(20, dtype=np.int32)[::2], np.arange(11) % 3 == 0, np.linspace(0, 1, 5)):
        assert array_of(values) == pa.array(values)
