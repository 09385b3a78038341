"""Whatever goes into our parsers, only InputError may come out."""

from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st

import xlpls
from tests.support import cells, made_up
from xlpls.analyses.index import OPTIONS
from xlpls.cells import as_number
from xlpls.reading.files.loading import read_file

WORDS = [
    "",
    " ",
    "NA",
    "#REF!",
    "ID",
    "Total",
    "Max",
    "cm",
    "1,5",
    "1.234",
    "５",
    "1e999",
    "a",
    "a",
    "b",
    "Date",
]
texts = st.sampled_from(WORDS) | st.text('0123456789.,-+e% :x"=;', max_size=6) | st.text(max_size=4)
plain = st.integers(-3, 9) | st.floats(-9, 9) | st.sampled_from([2020, 2021, 900, 902])
any_cell = st.one_of(
    plain, plain, plain, st.none(), texts, st.booleans(), st.floats(), st.integers(), st.datetimes()
)
tables = st.integers(1, 4).flatmap(
    lambda n: st.lists(st.lists(any_cell, min_size=n, max_size=n), max_size=8)
)
values = texts | st.sampled_from(
    ["x1", "x2", "y1", "2", "1,2", "3x3", "columns", "impute", "snv", "TRUE", "comma"]
)
settings_text = st.lists(
    st.tuples(st.sampled_from(list(OPTIONS)), values).map("=".join) | texts, max_size=3
).map(";".join)
Y, X = (cells(part, letter) for part, letter in zip(made_up(1, 8, 3), "yx", strict=True))


@settings(max_examples=1500)
@given(settings_text, st.sampled_from(["FINDINGS", "PLOT_SCORES", "ROW_CONTRIBUTIONS", "SUMMARY"]))
def test_options(options, name):
    with suppress(xlpls.InputError):
        assert xlpls.call(f"PLS_{name}", Y, X, None, None, options)


@settings(max_examples=1500)
@given(
    tables,
    st.sampled_from(["", "header=TRUE", "header=FALSE", "missing=impute", "samples=columns"]),
)
def test_ranges(table, options):
    with suppress(xlpls.InputError):
        assert xlpls.call("PCA_FINDINGS", table, None, None, options)
    with suppress(xlpls.InputError):
        assert xlpls.call(
            "PLS_SUMMARY", [row[:1] for row in table], [row[1:] for row in table], 1, None, options
        )
    with suppress(xlpls.InputError):
        assert xlpls.call("PLS_PREDICT", Y, X, table, 1, None, options)


@settings(max_examples=500)
@given(st.text('0123456789ab,;\t "\r\n.\0é', max_size=60).map(str.encode) | st.binary(max_size=60))
def test_text_files(tmp_path_factory, content):
    path = tmp_path_factory.getbasetemp() / "fuzz.csv"
    path.write_bytes(content)
    with suppress(xlpls.InputError):
        assert xlpls.call("PCA_SUMMARY", read_file(path))


@given(st.floats(-1e15, 1e15), st.sampled_from(["r", ",.3f", "e"]))
def test_a_written_number_reads_back(number, style):
    text = repr(number) if style == "r" else format(number, style)
    expected = float(text.replace(",", ""))
    assert as_number(text) == as_number(text.translate({44: 46, 46: 44}), ",") == expected
