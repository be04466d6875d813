import ast
import csv
import math
import subprocess
import sys
from fractions import Fraction
from itertools import product

import association_measures.frequencies
import association_measures.measures
import duckdb
import mpmath
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import special, stats

from colloc_duck.warehouse.measures import COUNTS, definitions, measures

NAMES = list(measures())
SIGNED = ["simple_ll", "t_score", "z_score", "log_likelihood", "chi_squared", "delta_p_collocate", "delta_p_base"]
SYMMETRIC = set(NAMES) - {"npmi_c", "delta_p_collocate", "delta_p_base", "log_ratio", "conservative_log_ratio"}
B = 10**9

# Tables are (frequency, base_frequency, collocate_frequency, sample_size).
SMALL = [
    (f, f1, f2, n)
    for n in range(7)
    for f1 in range(n + 1)
    for f2 in range(n + 1)
    for f in range(max(0, f1 + f2 - n), min(f1, f2) + 1)
]
EXTREME = [
    (1, 1, 1, 1000 * B),
    (0, 1, 1, 1000 * B),
    (0, B, B, 4 * B),
    (1, B, B, 4 * B),
    (B, B, B, 4 * B),
    (4 * B, 4 * B, 4 * B, 4 * B),
    (10 * B - 1, 10 * B - 1, 10 * B - 1, 10 * B),
    (10 * B - 2, 10 * B - 1, 10 * B - 1, 10 * B),
    (1, 1, 10 * B - 1, 10 * B),
    (B, 2 * B, 2 * B, 4 * B),
    (B + 1, 2 * B, 2 * B, 4 * B),
    (B - 1, 2 * B, 2 * B, 4 * B),
    (B + 40_000, 2 * B, 2 * B, 4 * B),
    (B - 200_000, 2 * B, 2 * B, 4 * B),
    (3 * B, 5 * B, 4 * B, 20 * B),
    (5, 3 * B, 7, 9 * B),
    (600 * B, 600 * B + 60_000, 600 * B + 60, 600 * B + 60_400),
    (100 * B + 1000, 200 * B, 200 * B, 400 * B),
]


@st.composite
def tables(draw, digits=12):
    a, b, c, d = (draw(st.integers(0, 10 ** draw(st.integers(0, digits)))) for _ in range(4))
    return a, a + b, a + c, a + b + c + d


@st.composite
def tables_near_chance(draw):
    f1, f2, rest = (draw(st.integers(1, 9)) * 10 ** draw(st.integers(1, 8)) for _ in range(3))
    n = f1 + f2 + rest
    deviation = math.sqrt(f1 * f2 * (n - f1) * (n - f2) / n**3)
    f = round(f1 * f2 / n + draw(st.floats(-12, 12)) * deviation)
    return min(max(f, 0), f1, f2), f1, f2, n


def calls(names=NAMES, columns=COUNTS, catalog=""):
    return ", ".join(f"{catalog}measure.{name}({', '.join(columns)}) as {name}" for name in names)


def values(rows):
    return f"(values {', '.join(map(str, rows))}) as t({', '.join(COUNTS)})"


@pytest.fixture(scope="module")
def db():
    with duckdb.connect(config={"threads": 1}) as connection:
        connection.execute(definitions())
        yield connection


def score(db, rows, names=NAMES):
    result = db.execute(f"select {calls(names)} from {values(rows)}").fetchall()
    return [dict(zip(names, row, strict=True)) for row in result]


def exact_fisher(f, f1, f2, n):
    """Adds up the hypergeometric tail term by term, from a first term in 60 digits."""
    step = 1 if f * n > f1 * f2 else -1
    k = f if step == 1 else f - 1
    if k < max(0, f1 + f2 - n):
        return 0.0
    first = mpmath.binomial(f2, k) * mpmath.binomial(n - f2, f1 - k) / mpmath.binomial(n, f1)
    a, b, c, d = k, f1 - k, f2 - k, n - f1 - f2 + k
    if step == -1:
        a, b, c, d = b, a, d, c
    rest, term = 0.0, 1.0
    while term > 1e-18 * rest:
        a, d = a + 1, d + 1
        term *= b * c / (a * d)
        b, c = b - 1, c - 1
        rest += term
    tail = first * (1 + mpmath.mpf(rest))
    return float(-mpmath.log10(tail) if step == 1 else -mpmath.log1p(-tail) / mpmath.log(10))


def exact_conservative_log_ratio(f, f1, f2, n, tail=0.0005):
    """Evert's interval, with SciPy's beta distribution searched by bisection: its quantiles fail on huge counts."""
    if f * n < f1 * f2:
        return -exact_conservative_log_ratio(f2 - f, n - f1, f2, n, tail)
    if f * n == f1 * f2:
        return 0.0
    a, b, low, high = f, f2 - f + 1, 0.0, 100.0
    for _ in range(50):
        middle = (low + high) / 2
        odds = 2**middle * f1 / (n - f1)
        below = special.betainc(a, b, odds / (1 + odds)) if odds < 1 else special.betaincc(b, a, 1 / (1 + odds))
        low, high = (middle, high) if below < tail else (low, middle)
    return low


@mpmath.workdps(60)
def exact(f, f1, f2, n):
    """The textbook formulas in 60 digits, with the documented treatment of empty cells."""
    ln, sqrt = mpmath.log, mpmath.sqrt

    def log2(x):
        return ln(x, 2)

    def half(x):
        return x or mpmath.mpf(0.5)

    def over(x, y):
        return x / y if y else mpmath.mpf(0)

    sign = mpmath.sign(f * n - f1 * f2)
    fisher = exact_fisher(f, f1, f2, n)
    o, r1, c1, n = map(mpmath.mpf, (f, f1, f2, n))
    r2, c2 = n - r1, n - c1
    observed = _, o12, o21, o22 = o, r1 - o, c1 - o, r2 - c1 + o
    expected = [over(r * c, n) for r in (r1, r2) for c in (c1, c2)]
    e = expected[0]
    cells = list(zip(observed, expected, strict=True))
    pmi = ln(half(o) / half(e))
    log_ratio = log2(half(o) / half(r1) / (half(o21) / half(r2)))
    scores = {
        "frequency": o,
        "log_dice": 14 + log2(2 * half(o) / max(r1 + c1, 1)),
        "log_likelihood": sign * 2 * sum(x * ln(x / y) for x, y in cells if x),
        "simple_ll": sign * 2 * (o * pmi - (o - e)),
        "t_score": (o - e) / sqrt(half(o)),
        "z_score": over(o - e, sqrt(e)),
        "chi_squared": sign * sum(over((x - y) ** 2, y) for x, y in cells),
        "chi_squared_yates": sign * sum(over(max(abs(x - y) - 0.5, 0) ** 2, y) for x, y in cells),
        "fisher": fisher,
        "poisson_stirling": o * (pmi - 1),
        "mi": pmi / ln(2),
        "mi2": log2(half(o) ** 2 / half(e)),
        "mi3": log2(half(o) ** 3 / half(e)),
        "local_mi": o * pmi / ln(2),
        "npmi": over(pmi, -ln(half(o) / half(n))),
        "npmi_c": over(pmi, -ln(half(c1) / half(n))),
        "emi": log2(half(n) * half(o) / (half(o12) * half(o21))),
        "dice": over(2 * o, r1 + c1),
        "jaccard": over(o, o + o12 + o21),
        "min_sensitivity": min(over(o, r1), over(o, c1)),
        "geometric_mean": over(o, sqrt(r1 * c1)),
        "delta_p_collocate": o / r1 - o21 / r2 if r1 and r2 else 0,
        "delta_p_base": o / c1 - o12 / c2 if c1 and c2 else 0,
        "log_odds_ratio": ln(half(o) * half(o22) / (half(o12) * half(o21))),
        "log_ratio": log_ratio,
        "conservative_log_ratio": exact_conservative_log_ratio(f, f1, f2, int(n)),
    }
    return {name: float(value) for name, value in scores.items()}


def assert_exact(rows, scores):
    for row, ours in zip(rows, scores, strict=True):
        for name, value in exact(*row).items():
            if name == "fisher":
                tolerance = {"rel": 2e-7, "abs": 1e-300}
            elif name == "conservative_log_ratio":
                tolerance = {"abs": 1e-7}
            else:
                # Where a score passes through 0, this one subtracts numbers as large as the frequency.
                tolerance = {"rel": 1e-9, "abs": 1e-14 * (1 + row[0] * (name == "poisson_stirling"))}
            assert ours[name] == pytest.approx(value, **tolerance), (name, row)


def test_every_measure_is_described_and_has_an_oracle(db):
    assert set(NAMES) == set(exact(1, 2, 3, 10))
    comments = dict(
        db.sql("select function_name, comment from duckdb_functions() where schema_name = 'measure'").fetchall()
    )
    assert set(comments) == set(NAMES)
    for name, measure in measures().items():
        assert measure.use in comments[name]
        assert measure.formula and measure.reference


def test_docs_give_every_formula(pytestconfig):
    page = (pytestconfig.rootpath / "docs" / "measures.md").read_text("utf-8").replace("\\|", "|")
    for measure in measures().values():
        assert f"| `{measure.name}` | {measure.formula} | {measure.use} |" in page


@pytest.mark.parametrize("rows", [SMALL, EXTREME], ids=["every small table", "extreme tables"])
def test_exact_arithmetic(db, rows):
    assert_exact(rows, score(db, rows))


@settings(max_examples=8)  # Planning a query with every measure costs more than its rows.
@given(st.lists(tables() | tables(digits=3) | tables_near_chance(), min_size=25, max_size=25))
def test_exact_arithmetic_on_any_table(db, rows):
    assert_exact(rows, score(db, rows))


def test_fisher_equals_a_sum_of_fractions(db):
    rows = [(f, 900, 1100, 4000) for f in range(190, 400, 7)]
    for (f, f1, f2, n), ours in zip(rows, score(db, rows, ["fisher"]), strict=True):
        p = Fraction(sum(math.comb(f2, k) * math.comb(n - f2, f1 - k) for k in range(f, f1 + 1)), math.comb(n, f1))
        with mpmath.workdps(60):
            assert ours["fisher"] == pytest.approx(
                float(-mpmath.log10(mpmath.mpf(p.numerator) / p.denominator)), rel=1e-8, abs=0
            )


@settings(max_examples=8)
@given(st.lists(tables(digits=15) | tables_near_chance(), min_size=60, max_size=60))
def test_bounds_signs_and_symmetry(db, rows):
    scores = score(db, rows + [(f, f2, f1, n) for f, f1, f2, n in rows])
    for (f, f1, f2, n), ours, swapped in zip(rows, scores, scores[len(rows) :], strict=False):
        assert all(map(math.isfinite, ours.values()))
        assert -1 <= ours["npmi"] <= 1
        assert ours["log_dice"] <= 14
        assert ours["fisher"] >= 0
        direction = (f * n > f1 * f2) - (f * n < f1 * f2)
        for name in SIGNED:
            assert ours[name] * direction >= 0
            assert direction or ours[name] == 0
        assert ours["delta_p_base"] == pytest.approx(swapped["delta_p_collocate"])
        for name in SYMMETRIC:
            assert ours[name] == pytest.approx(swapped[name], rel=1e-6), name


def test_yates_correction_equals_scipy(db):
    rows = [(f, 40, 50, 300) for f in range(15)]
    for (f, f1, f2, n), ours in zip(rows, score(db, rows, ["chi_squared_yates"]), strict=True):
        test = stats.chi2_contingency([[f, f1 - f], [f2 - f, n - f1 - f2 + f]])
        assert abs(ours["chi_squared_yates"]) == pytest.approx(test.statistic)


def test_nltk(db):
    nltk = pytest.importorskip("nltk.metrics.association").BigramAssocMeasures
    rows = [(30, 200, 120, 50_000), (2, 5000, 8000, 100_000)]
    for (f, f1, f2, n), ours in zip(rows, score(db, rows), strict=True):
        theirs = [
            m(f, (f1, f2), n) for m in (nltk.chi_sq, nltk.likelihood_ratio, nltk.pmi, nltk.student_t, nltk.mi_like)
        ]
        unsigned = [abs(ours["chi_squared"]), abs(ours["log_likelihood"])]
        assert [*unsigned, ours["mi"], ours["t_score"], 2 ** ours["mi3"] / n] == pytest.approx(theirs)


def test_a_higher_frequency_never_lowers_a_score(db):
    scores = score(db, [(f, 200, 300, 5000) for f in range(1, 200)])
    for name in set(NAMES) - {"local_mi", "poisson_stirling"}:
        column = [row[name] for row in scores]
        assert column == sorted(column), name


def test_a_pair_rarer_than_chance_is_negative(db):
    (ours,) = score(db, [(2, 5000, 8000, 100_000)])
    for name in [*SIGNED, "chi_squared_yates", "mi", "npmi", "log_ratio", "conservative_log_ratio", "log_odds_ratio"]:
        assert ours[name] < 0, name


@pytest.mark.parametrize(
    "kind", ["utinyint", "smallint", "int", "ubigint", "hugeint", "float", "double", "decimal(9, 1)"]
)
def test_any_numeric_type(db, kind):
    row = (120, 200, 150, 250)
    ours = db.execute(f"select {calls(columns=[f'{x}::{kind}' for x in row])}").fetchone()
    assert_exact([row], [dict(zip(NAMES, ours, strict=True))])


def test_fractional_counts_are_not_rounded(db):
    (ours,) = score(db, [(2.5, 10.5, 20.25, 1000.0)], ["t_score"])
    assert ours["t_score"] == pytest.approx((2.5 - 10.5 * 20.25 / 1000) / math.sqrt(2.5))


def test_a_missing_frequency_gives_null(db):
    missing, *_ = score(db, [("(null, 5, 7, 100)"), (3, 5, 7, 100)])
    assert missing == dict.fromkeys(NAMES)


def test_arguments_may_be_aggregates_and_windows(db):
    counts = ["count(*)", "sum(count(*)) over (partition by i % 3)", "sum(count(*)) over (partition by i % 2)", "60"]
    ours = db.execute(f"select {calls(columns=counts)} from range(60) as t(i) group by i % 3, i % 2").fetchone()
    assert_exact([(10, 20, 30, 60)], [dict(zip(NAMES, ours, strict=True))])


@pytest.mark.parametrize(("tests", "alpha"), [(1, 0.15), (1, 0.05), (1, 0.001), (5000, 0.001), (10**9, 0.01)])
def test_conservative_log_ratio_equals_association_measures(db, tests, alpha):
    counts = [0, 1, 2, 3, 5, 9, 30, 400, 20_000]
    rows = [
        (a, a + b, a + c, a + b + c + d) for a, c in product(counts, counts) for b in (1, 10**5) for d in (9, 10**7)
    ]
    table = association_measures.frequencies.observed_frequencies(
        pd.DataFrame(rows, columns=["f", "f1", "f2", "N"]), marginals=True
    )
    given = f"{', '.join(COUNTS)}, {tests}"
    calls = {"poisson": given + f", {alpha}" * (alpha != 0.001), "normal": f"{given}, {alpha}, 'normal'"}
    for boundary, arguments in calls.items():
        theirs = association_measures.measures.conservative_log_ratio(
            table, alpha=alpha, vocab=tests, boundary=boundary
        )
        ours = db.execute(f"select measure.conservative_log_ratio({arguments}) from {values(rows)}").fetchall()
        assert [value for (value,) in ours] == pytest.approx(list(theirs), abs=1e-4 if alpha > 0.05 else 1e-6)


def test_conservative_log_ratio_gives_nothing_for_one_chance_meeting(db):
    ((ours,),) = db.execute("select measure.conservative_log_ratio(1, 1, 10, 10000)").fetchall()
    assert ours == 0


def test_conservative_log_ratio_is_never_minus_zero_and_takes_tiny_counts(db):
    scores = score(db, [(1, 50, 50, 1000), (0.001, 0.002, 0.003, 1000)], ["conservative_log_ratio"])
    assert [str(row["conservative_log_ratio"]) for row in scores] == ["0.0", "0.0"]


def test_a_view_computes_fisher_only_when_asked_and_only_for_the_chosen_rows(db):
    # Dice never reads the sample size, and Fisher's test fails on this one.
    rows = [(3, 5, 7, "100"), (50, 100, 100, "not a number")]
    db.execute(f"create temp table pairs as from {values(rows)}")
    db.execute(f"create temp view scored as select *, {calls(['dice', 'fisher'])} from pairs")
    with pytest.raises(duckdb.ConversionException):
        db.sql("from scored").fetchall()
    assert db.sql("select dice from scored").fetchall() == [(0.5,), (0.5,)]
    assert len(db.sql("from scored where sample_size = '100'").fetchall()) == 1


# The names are those that Fisher's test uses inside.
AWKWARD = ("t", "k", "i", "margin")
READER = """
import ast, duckdb, sys
connection = duckdb.connect()
for statement in ast.literal_eval(sys.stdin.read()):
    rows = connection.execute(statement).fetchall()
print(rows)
"""


@pytest.mark.parametrize("reader", ["this", "old"])
def test_a_file_is_read_without_the_package(request, tmp_path, reader):
    python = sys.executable if reader == "this" else request.getfixturevalue("old_python")
    rows, path = SMALL + EXTREME, tmp_path / "measures.duckdb"
    with duckdb.connect(path, config={"storage_compatibility_version": "v1.0.0"}) as connection:
        connection.execute(definitions() * 2)
        connection.execute(f"create table t({', '.join(AWKWARD)}) as from {values(rows)}")
        connection.execute(f"create view scores as select {calls(columns=AWKWARD)} from t")

    def read(*statements):
        script = repr([f"attach '{path}' as other (read_only)", *statements])
        done = subprocess.run([python, "-c", READER], input=script, stdout=subprocess.PIPE, text=True, check=True)
        return ast.literal_eval(done.stdout)

    through_view = read("use other", "from scores")
    assert_exact(rows, [dict(zip(NAMES, row, strict=True)) for row in through_view])
    assert read(f"select {calls(columns=AWKWARD, catalog='other.')} from other.t") == through_view
    assert read("use other", "select count(*) from (from scores order by fisher desc limit 5)") == [(5,)]
    ((constant, corrected),) = read(
        "select other.measure.fisher(3, 5, 7, 100), other.measure.conservative_log_ratio(3, 5, 7, 100, 1)"
    )
    wanted = exact(3, 5, 7, 100)
    assert (constant, corrected) == pytest.approx((wanted["fisher"], wanted["conservative_log_ratio"]))


def read_tsv(path, skip=0):
    lines = path.read_text("utf-8").splitlines()[skip:]
    return list(csv.DictReader(filter(None, lines), delimiter="\t", quoting=csv.QUOTE_NONE))


def signatures(gold):
    return [tuple(int(row[column]) for column in ("f", "f1", "f2", "N")) for row in gold]


# UCS's name for each measure, and what to divide ours by: UCS takes logarithms in base 10.
UCS = {
    "frequency": ("frequency", 1),
    "dice": ("Dice", 1),
    "jaccard": ("Jaccard", 1),
    "min_sensitivity": ("MS", 1),
    "geometric_mean": ("gmean", 1),
    "t_score": ("t.score", 1),
    "z_score": ("z.score", 1),
    "simple_ll": ("simple.ll", 1),
    "log_likelihood": ("log.likelihood", 1),
    "chi_squared": ("chi.squared", 1),
    "chi_squared_yates": ("chi.squared.corr", 1),
    "fisher": ("Fisher.pv", 1),
    "mi": ("MI", math.log2(10)),
    "mi2": ("MI2", math.log2(10)),
    "mi3": ("MI3", math.log2(10)),
    "local_mi": ("local.MI", math.log2(10)),
    "poisson_stirling": ("Poisson.Stirling", math.log(10)),
    "log_odds_ratio": ("odds.ratio", math.log(10)),
}


@pytest.mark.parametrize("name", UCS)
def test_ucs(db, data, name):
    gold = read_tsv(data / "measures" / "ucs-gold-100.ds", skip=5)
    column, divisor = UCS[name]
    assert len(gold) == 94
    for row, ours in zip(gold, score(db, signatures(gold), [name]), strict=True):
        f, f1, f2, n = signatures([row])[0]
        if name == "chi_squared_yates" and abs(f - f1 * f2 / n) < 0.5:
            assert ours[name] == 0  # UCS corrects past the expected value; R and SciPy stop at it.
        elif name == "log_odds_ratio" and f == f2:
            assert 0 < ours[name] < 10  # UCS prints 1e7 for infinity.
        else:
            # UCS's own log-likelihood loses a few digits to cancellation.
            wanted = pytest.approx(float(row[f"am.{column}"]), rel=1e-11, abs=1e-10 if "likelihood" in name else 1e-13)
            assert ours[name] / divisor == wanted, row["l2"]


@pytest.mark.parametrize(
    ("column", "call"),
    [
        ("lr", "log_ratio({})"),
        ("clr", "conservative_log_ratio({}, 599, 0.01, 'normal')"),
        ("lrc.normal", "conservative_log_ratio({}, 599, 0.05, 'normal')"),
        ("lrc", "conservative_log_ratio({}, 599, 0.05)"),
    ],
)
def test_log_ratios_from_r(db, data, column, call):
    gold = read_tsv(data / "measures" / "log-ratio-gold.tsv")
    ours = db.execute(f"select measure.{call.format(', '.join(COUNTS))} from {values(signatures(gold))}").fetchall()
    assert len(gold) == 599
    wanted = pytest.approx([float(row[column]) for row in gold], abs=1e-7 if column == "lrc" else 1e-13)
    assert [value for (value,) in ours] == wanted


def read_cqpweb(path):
    # The window of each of the query's 28,054 matches holds six words.
    rows = [list(row.values()) for row in read_tsv(path, skip=3)]
    return [(int(row[4]), 6 * 28_054, int(row[2]), 19_720_567) for row in rows], [float(row[6]) for row in rows]


def test_cqpweb_log_ratio(db, data):
    rows, printed = read_cqpweb(data / "measures" / "cqpweb-gold-lr.tsv")
    assert len(rows) == 288
    assert [round(row["log_ratio"], 3) for row in score(db, rows, ["log_ratio"])] == printed


def test_cqpweb_conservative_log_ratio(db, data):
    rows, printed = read_cqpweb(data / "measures" / "cqpweb-gold-clr.tsv")
    # The export omits its number of tests. 7,348 is the one that fits, at 0.05 with Šidák's correction.
    call = f"measure.conservative_log_ratio({', '.join(COUNTS)}, 7348, -ln(1 - 0.05), 'normal')"
    ours = db.execute(f"select {call} from {values(rows)}").fetchall()
    assert len(rows) == 1721
    # CQPweb prints the interval's lower end even when that is negative.
    assert [max(value, 0) for (value,) in ours] == pytest.approx([max(value, 0) for value in printed], abs=0.000501)
