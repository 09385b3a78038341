"""The rules for reading a range."""

from datetime import datetime

import numpy as np
import pytest

import xlpls
from tests.support import assert_close, assert_same_cells, cells, labels, made_up, numbers, sample
from xlpls.reading.frame import Range
from xlpls.reading.layout.ranges import column_names
from xlpls.reading.options import Options

IRIS = sample("iris")
HEADER, *BODY = IRIS
CLEAN = numbers("PCA_EIGENVECTORS", IRIS)
VALUES = np.array([row[:4] for row in BODY])
BLANK = [None] * 5


def led_by(name, values):
    return [[first, *row] for first, row in zip([name, *values], IRIS, strict=True)]


def edited(row, column, value):
    table = [list(line) for line in IRIS]
    table[row][column] = value
    return table


UNTIDY = {
    "no header": BODY,
    "blank rows below": IRIS + [BLANK] * 50,
    "a blank column": [[row[0], None, *row[1:]] for row in IRIS],
    "a blank row within": [*IRIS[:9], [""] * 5, *IRIS[9:]],
    "not at A1": [[None] * 7] * 3 + [[None, None, *row] for row in IRIS],
    "a title": [["Iris", *BLANK[1:]], *IRIS],
    "a title and a gap": [["Iris", *BLANK[1:]], ["Batch", 12, None, None, None], BLANK, *IRIS],
    "units": [HEADER, ["cm"] * 4 + [None], *BODY],
    "units in brackets": [HEADER, ["(cm)", "[mm]", "mg/L", "%", "-"], *BODY],
    "merged headers": [
        ["Sepal", None, "Petal", None, "Species"],
        ["Length", "Width"] * 2 + [None],
        *BODY,
    ],
    "a totals row": [*IRIS, [*VALUES.sum(axis=0), "Total"]],
    "codes above the names": [["A11", "A12", "B11", "B12", "code"], *IRIS],
    "codes below the names": [HEADER, ["A11", "A12", "B11", "B12", "code"], *BODY],
    "numeric codes above the names": [[11, 12, 21, 22, None], *IRIS],
    "labelled statistics": [
        *led_by("Name", [f"n{i}" for i in range(150)]),
        ["Average", *VALUES.mean(axis=0).round(1), None],
        ["Max", *VALUES.max(axis=0), None],
        ["合計", *VALUES.sum(axis=0), None],
    ],
    "a number jotted beside it": [[*row, None, 2.5 if row is IRIS[4] else None] for row in IRIS],
    "a footnote": [*IRIS, BLANK, ["Source: Anderson", *BLANK[1:]]],
    "an ID": led_by("ID", range(101, 251)),
    "a repeated ID": led_by("Plant ID", [i // 3 for i in range(150)]),
    "a row number": led_by("Ｎｏ．", range(1, 151)),
    "a Chinese row number": led_by("序号", range(1, 151)),
    "an unnamed row number": led_by(None, range(150)),
    "an ID with rows deleted": led_by("ID", range(7, 1057, 7)),
    "a row number further on": [[*row, i or "Index"] for i, row in enumerate(IRIS)],
    "dates": led_by("When", [datetime(2026, 1, 1 + i % 28) for i in range(150)]),
    "dates as text": led_by("When", [f"2026年1月{1 + i % 28}日" for i in range(150)]),
    "dates as serial numbers": led_by("Date", range(46000, 46150)),
    "numbers as text": [[f" {cell} " for cell in row] for row in IRIS],
    "decimal commas as text": [
        HEADER,
        *([str(cell).replace(".", ",") for cell in row] for row in BODY),
    ],
    "full-width digits": edited(1, 0, "５．１"),
    "a percentage": edited(1, 0, "510%"),
    "tuples": tuple(map(tuple, IRIS)),
}


@pytest.mark.parametrize("table", UNTIDY.values(), ids=UNTIDY)
def test_an_untidy_range_gives_the_clean_result(table):
    assert_close(numbers("PCA_EIGENVECTORS", table), CLEAN)


@pytest.mark.parametrize("form", [name for name in UNTIDY if "codes" in name])
def test_of_two_header_rows_the_words_are_the_names(form):
    assert labels("PCA_LOADINGS", UNTIDY[form]) == HEADER[:4]


@pytest.mark.parametrize("name", ["NO", "Kappa number", "Iodine No.", "Sales to date", "Index"])
@pytest.mark.parametrize("order", [np.asarray, np.sort])
def test_a_header_alone_leaves_no_column_out(name, order):
    values = order(np.random.default_rng(0).choice(np.arange(30_000, 50_000), 150, replace=False))
    assert labels("PCA_LOADINGS", led_by(name, values.tolist()))[0] == name


def test_a_few_ratings_that_all_differ_are_no_row_numbers():
    table = led_by("Index", np.resize([2, 3, 5, 1, 4], 150).tolist())[:6]
    assert labels("PCA_LOADINGS", table, 1)[0] == "Index"


def test_a_doubtful_identifier_is_used_with_a_caution():
    table = [[*row, 7 * i or "Tube ID"] for i, row in enumerate(IRIS)]
    assert labels("PCA_LOADINGS", table)[-1] == "Tube ID"
    assert "Tube ID is used as a variable" in xlpls.call("PCA_FINDINGS", table)[1][1]


def test_the_names_of_columns_are_listed_whatever_is_wrong_with_the_table():
    assert column_names(Range(edited(3, 1, "#REF!")), Options()) == HEADER
    assert column_names(Range([[2019, 2020], *VALUES[:, :2].tolist()]), Options()) == [
        "2019",
        "2020",
    ]
    assert column_names(Range([[None]]), Options()) == []


def test_merged_and_repeated_headers_give_distinct_names():
    names = ["Sepal Length", "Sepal Width", "Petal Length", "Petal Width"]
    assert labels("PCA_LOADINGS", UNTIDY["merged headers"]) == names
    assert labels("PCA_LOADINGS", [["a", "a", None, "b", "c"], *BODY]) == ["a", "a (2)", "X3", "b"]


def test_the_summary_says_what_was_left_out():
    table = [*UNTIDY["an ID"], ["Total", *VALUES.sum(axis=0), None]]
    table[5][2] = table[6][2] = table[9][1] = None
    lines = [tuple(row) for row in xlpls.call("PCA_SUMMARY", table)]
    assert lines[1:3] == [("Rows used", 147), ("Rows dropped", 4)]
    assert lines[4:8] == [
        ("Rows left out", "3 (a value is missing): row 6–7, 10, counting any header."),
        (
            "Rows left out",
            "1 (totals or averages, unless totals=keep): row 152, counting any header.",
        ),
        ("Columns left out", "ID (it numbers the rows)."),
        ("Columns left out", "Species (it labels the rows)."),
    ]


@pytest.mark.parametrize("missing", [None, "", "NA", "#N/A", " n/a ", float("nan")])
def test_a_dropped_row_keeps_its_place(missing):
    scores = xlpls.call("PCA_SCORES", edited(2, 1, missing), 1)
    assert len(scores) == 151
    assert scores[2] == ["setosa", None]
    with pytest.raises(xlpls.InputError, match=r"row 3, column 2 \(Sepal.Width\) has no value"):
        xlpls.call("PCA_SCORES", edited(2, 1, missing), 1, True, "missing=error")


@pytest.mark.parametrize("row", [1, 7, 100, 150])
@pytest.mark.parametrize(
    "stray", ["#DIV/0!", "n.a.", ">0.5", "1,3", "inf", "1_0", datetime(2026, 5, 1)]
)
def test_a_stray_cell_is_named(row, stray):
    with pytest.raises(
        xlpls.InputError, match=rf"data, row {row + 1}, column 3 \(Petal.Length\) holds"
    ):
        xlpls.call("PCA_SCORES", edited(row, 2, stray))


def test_stray_text_in_a_first_row_of_data_is_no_header():
    with pytest.raises(xlpls.InputError, match="header="):
        xlpls.call("PCA_SCORES", edited(1, 0, "x")[1:])


@pytest.mark.parametrize(
    "names",
    [
        [900, 902, 904, 906],
        [2019, 2020, 2021, 2022],
        [1650.3, 1420, 980.1, 700],
        [1680, 1940, 1445, 2100],
    ],
)
def test_a_numeric_header_is_never_taken_as_data(names):
    table = [names, *VALUES.tolist()]
    with pytest.raises(xlpls.InputError, match="header=TRUE or header=FALSE"):
        xlpls.call("PCA_SCORES", table)
    assert_close(numbers("PCA_EIGENVECTORS", table, None, True, "header=TRUE"), CLEAN)
    assert len(numbers("PCA_SCORES", table, 1, True, "header=FALSE")) == 151
    y = cells(VALUES[:, 0] ** 2, "y")
    assert labels("PLS_VIP", y, table) == [f"{name:g}" for name in names]
    assert len(numbers("PLS_PREDICT", y, table, table[:4])) == 3
    assert_close(numbers("PCA_EIGENVECTORS", [[*names, "Sample"], *BODY]), CLEAN)


def test_years_booleans_and_a_centre_point_are_data():
    assert labels("PCA_LOADINGS", led_by("Year", range(1870, 2020)))[0] == "Year"
    flags = [i % 2 == 0 for i in range(150)]
    assert_close(
        numbers("PCA_LOADINGS", led_by("f", flags)),
        numbers("PCA_LOADINGS", led_by("f", map(float, flags))),
    )
    design = [["a", "b"], [1, 1], [1, 3], [3, 1], [3, 3], [2, 2]]
    assert xlpls.call("PCA_SUMMARY", design)[1] == ["Rows used", 5]


def test_a_person_called_max_is_no_statistic():
    table = led_by("Name", [*(f"n{i}" for i in range(149)), "Max"])
    assert_close(numbers("PCA_EIGENVECTORS", table), CLEAN)


def test_y_and_x_share_their_title_units_and_totals():
    table = [
        ["Iris", *BLANK[1:]],
        BLANK,
        HEADER,
        ["cm"] * 4 + [None],
        *BODY,
        [*VALUES.sum(axis=0), "Total"],
    ]
    untidy, clean = ([[row[:1] for row in t], [row[1:] for row in t]] for t in (table, IRIS))
    assert_close(numbers("PLS_COEF", *untidy), numbers("PLS_COEF", *clean))


def test_y_and_x_share_two_rows_of_headers():
    y = [["K1"], ["Length"], *VALUES[:, :1].tolist()]
    x = [["A1", "A2"], ["PM2.5", "PM10"], *VALUES[:, 1:3].tolist()]
    assert_close(numbers("PLS_COEF", y, x, 2), numbers("PLS_COEF", y[1:], x[1:], 2))


def test_samples_in_columns():
    y, x = made_up(1, 9, 30)
    names = [f"s{i}" for i in range(9)]
    across = [["nm", *names], *([900 + 2 * j, *column] for j, column in enumerate(x.T.tolist()))]
    expected = xlpls.pls(y, x, 2).fitted()
    for known_y in (cells(y, "y"), [["y", *y[:, 0]]]):
        assert_close(numbers("PLS_FITTED", known_y, across, 2, True, "samples=columns"), expected)
    assert labels("PCA_SCORES", across, 1, True, "samples=columns") == names


def test_columns_are_picked_by_header():
    def variables(options):
        return labels("PCA_LOADINGS", edited(0, 1, "Width, sepal"), None, True, options)

    assert variables("exclude=Width, sepal, petal.l") == ["Sepal.Length", "Petal.Width"]
    assert variables("x=sepal.length:petal.length; group=petal.length") == [
        "Sepal.Length",
        "Width, sepal",
    ]
    assert labels("PCA_SCORES", IRIS, 1, True, "id=Sepal.Length")[:2] == ["5.1", "4.9"]
    with pytest.raises(xlpls.InputError, match="“petal” fits several columns"):
        variables("exclude=petal")


def test_a_header_moved_left_by_row_names_is_refused():
    with pytest.raises(xlpls.InputError, match="one name short"):
        xlpls.call("PCA_SCORES", [[*HEADER, None], *led_by(None, range(1, 151))[1:]])


def test_names_that_look_like_units_are_still_names_below_a_title():
    table = [["Pupils", None], [None, None], ["h", "m"], *VALUES[:, :2].tolist()]
    assert labels("PCA_LOADINGS", table) == ["h", "m"]


def test_a_response_headed_by_a_wavelength():
    y = [[900], *VALUES[:, :1].tolist()]
    assert xlpls.call("PLS_COEF", y, [row[1:] for row in IRIS])[0] == ["Variable", "900"]


@pytest.mark.parametrize("labelled", [True, False])
def test_text_far_down_a_long_range_is_read_as_it_is_near_the_top(labelled):
    x = made_up(3, 1300, 4)[1]
    x[1200, 0], x[700, 1] = 1234.5, np.nan
    typed = cells(x)
    typed[1201][0], typed[701][1] = "1,234.5", "NA"
    if labelled:
        typed = [[f"sample {i}", *row] for i, row in enumerate(typed)]
    assert_same_cells(xlpls.call("PCA_LOADINGS", typed), xlpls.call("PCA_LOADINGS", cells(x)))
    typed[1101][-1] = "lost"
    with pytest.raises(xlpls.InputError, match=r"row 1102, .*lost"):
        xlpls.call("PCA_LOADINGS", typed)
