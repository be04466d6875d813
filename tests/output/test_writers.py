"""The bytes of CSV and TSV, and results made of Python values."""

import csv
import datetime
import io
import math
import subprocess
import sys
from decimal import Decimal

import numpy as np
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

from colloc_duck.output.result import Result


def written(columns, format="csv", raw=False):
    Result(pa.table(columns)).write(stream := io.BytesIO(), format, raw)
    return stream.getvalue().decode()


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        (pa.float64(), "0.0 -0.0 7.0 0.1 10000000000.0 123456789012.25 1e+16 0.00001 -9.5e-6 1e-6 1e-7 NaN -inf"),
        (pa.float32(), "0.1 7.0 15000000000.0 1e+13 0.000001 1.5e-7 NaN"),
        (pa.decimal128(18, 10), "0.0000000100 0.0000000000 -1.5000000000"),
        (pa.int64(), "-1 9223372036854775807"),
    ],
)
def test_numbers_are_spelled_in_full(kind, text):
    cells = ["1", *text.split(), None]
    assert written({"n": pa.array(cells).cast(kind)[1:]}).split("\n") == ["n", *text.split(), "", ""]


@given(st.lists(st.floats(allow_nan=False), min_size=1))
def test_floats_come_back_exactly(values):
    assert list(map(float, written({"n": values}).split()[1:])) == values


@given(st.lists(st.tuples(*[st.text('a"=-,\t\r\n é', min_size=1)] * 2), min_size=1), st.sampled_from(["csv", "tsv"]))
def test_raw_text_is_quoted_as_the_csv_module_quotes_it(rows, format):
    lines = []
    for row in [("a", "b"), *rows]:
        csv.writer(line := io.StringIO(), delimiter="," if format == "csv" else "\t").writerow(row)
        lines.append(line.getvalue().removesuffix("\r\n") + "\n")
    assert written(dict(zip("ab", zip(*rows, strict=True), strict=True)), format, raw=True) == "".join(lines)


def test_empty_text_differs_from_none_and_other_kinds_become_text():
    columns = {"=t": ["", None, "-a,b"], "b": [True, None, False], "l": [["x"], None, []]}
    columns["d"] = [datetime.date(2020, 5, 1), None, None]
    assert written(columns) == '\'=t,b,l,d\n"",true,"[""x""]",2020-05-01\n,,,\n"\'-a,b",false,[],\n'
    assert written({"a": pa.array([], pa.float64())}) == "a\n"


def test_python_values_take_the_narrowest_type():
    first = {"n": np.int64(1), "x": 1, "t": 2, "b": np.True_, "l": ["a"], "d": Decimal("1.5"), "none": None}
    second = {"n": None, "x": math.inf, "t": "all", "b": False, "l": [], "d": None, "none": None}
    result = Result.of([first, second])
    assert result.rows() == [first | {"t": "2"}, second]
    assert list(map(str, result.arrow().schema.types[:4])) == ["int64", "double", "string", "bool"]


def test_a_result_imports_only_what_it_uses():
    code = """
import sys
from colloc_duck.output.result import Result
assert not {"numpy", "pyarrow"} & set(sys.modules)
Result.of([{"word": "=a", "score": 1.0, "n": None, "forms": ["a"]}]).save("a.csv")
assert "pandas" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", code], check=True)
