from datetime import datetime

import numpy as np
import openpyxl
import pandas as pd
import pyreadstat
import pytest
from click.testing import CliRunner

import xlpls
from tests.reading.survey.helpers import coded, columns, opinions, roles
from xlpls.cli.commands import app
from xlpls.reading.files.loading import read_file

RATINGS = opinions(3).astype(float)
RATINGS[0, :7] = 8
BEST_FIRST = dict(enumerate(["満足", "やや満足", "普通", "やや不満", "不満"], 1)) | {
    8: "店を変えた"
}


@pytest.fixture
def sav(tmp_path):
    frame = pd.DataFrame({"v1": RATINGS[0], "v2": RATINGS[1], "v3": RATINGS[2]})
    frame["v4"] = np.resize([1.0, 2.0, 3.0, 4.0], 400)
    pyreadstat.write_sav(
        frame,
        tmp_path / "in.sav",
        column_labels=["味", "価格", None, "来店手段"],
        variable_value_labels={
            "v1": BEST_FIRST,
            "v2": BEST_FIRST,
            "v3": {1: "Poor", 5: "Excellent"},
            "v4": dict(enumerate(["徒歩", "車", "電車", "バス"], 1)),
        },
        missing_ranges={"v1": [8]},
    )
    return tmp_path / "in.sav"


def test_labels_name_the_items_and_set_their_direction(sav):
    cells = read_file(sav, labelled=True).cells
    assert roles(cells) == ["item", "item", "item", "category"]
    assert columns("CODE", cells) == {
        "味": [None] * 7 + (6 - RATINGS[0, 7:]).tolist(),
        "価格": (6 - RATINGS[1]).tolist(),
        "v3": RATINGS[2].tolist(),
    }


def test_other_analyses_get_the_codes(sav):
    header, first, *_rest = read_file(sav).cells
    assert (header, first) == (["v1", "v2", "v3", "v4"], [None, *RATINGS[1:, 0], 1])


def test_the_command_takes_a_variable_s_name(sav):
    assert CliRunner().invoke(app, ["survey", str(sav), "--outcome", "v2"]).exit_code == 0
    rows = openpyxl.load_workbook(sav.with_name("in_survey.xlsx"))["Codebook"].values
    assert any("v2. 価格" in row and "outcome" in row for row in rows)


def test_a_damaged_file_is_refused(sav):
    sav.write_bytes(sav.read_bytes()[:300])
    with pytest.raises(xlpls.InputError, match="cannot be read as an SPSS file"):
        read_file(sav)


def written(tmp_path, columns, weighted_at=0, **about):
    """pyreadstat writes no weight, so its place among the 8-byte slots is put into the header."""
    path = tmp_path / "own.sav"
    pyreadstat.write_sav(pd.DataFrame(columns), path, **about)
    data = path.read_bytes()
    path.write_bytes(data[:76] + weighted_at.to_bytes(4, "little") + data[80:])
    return path


MEASURED = dict(zip("abc", np.random.default_rng(0).normal(size=(3, 40)), strict=True))


def variables_of(path, options=None):
    return [row[0] for row in xlpls.call("PCA_LOADINGS", read_file(path), None, None, options)[1:]]


@pytest.mark.parametrize(
    ("name", "codec"), [("latin-1", "latin-1"), ("Shift-JIS", "cp932"), ("GBK", "gbk")]
)
def test_an_encoding_goes_by_the_name_that_a_text_file_s_does(tmp_path, name, codec):
    text = {"latin-1": "café", "cp932": "①満足", "gbk": "满意"}[codec]
    path = written(tmp_path, {"s": ["x" * 8]})
    path.write_bytes(path.read_bytes().replace(b"x" * 8, text.encode(codec).ljust(8)))
    assert read_file(path, encoding=name).cells[1] == [text]
    with pytest.raises(xlpls.InputError, match="give --encoding"):
        read_file(path, encoding="no such")


@pytest.mark.parametrize("form", ["MOYR8", "QYR8", "WKYR10", "ADATE10", "DATETIME20"])
def test_a_date_is_no_variable_and_a_far_one_is_blank(tmp_path, form):
    # 13,797,216,000 seconds are the 159,690 days from 14 October 1582 to 1 January 2020.
    seconds = np.r_[6.3e12, 13_797_216_000 + 31 * 86_400.0 * np.arange(39)]
    path = written(tmp_path, MEASURED | {"when": seconds}, variable_format={"when": form})
    assert [row[3] for row in read_file(path).cells[1:3]] == [None, datetime(2020, 1, 1)]
    assert variables_of(path) == list("abc")


@pytest.mark.parametrize("labels", [{}, {"site": {1: "North", 2: "NA", 3: "South"}}])
def test_a_nominal_variable_is_no_number(tmp_path, labels):
    columns = MEASURED | {"site": np.resize([1.0, 2, 3], 40)}
    path = written(
        tmp_path, columns, variable_measure={"site": "nominal"}, variable_value_labels=labels
    )
    assert variables_of(path) == list("abc")
    assert len({row[3] for row in read_file(path).cells[1:]} - {None}) == 3


def test_ratings_that_spss_left_nominal_stay_numbers(tmp_path):
    columns = dict(zip("abcd", opinions(4).astype(float), strict=True))
    about = {"variable_measure": dict.fromkeys("abcd", "nominal")}
    path = written(tmp_path, columns, variable_value_labels={"d": BEST_FIRST}, **about)
    assert variables_of(path) == list("abcd")


@pytest.mark.parametrize(("text", "slots"), [("x", 1), ("x" * 20, 3), ("x" * 600, 76)])
def test_the_file_s_weight_is_used_unless_overruled(tmp_path, text, slots):
    ratings, weights = opinions(3, 40).astype(float), np.linspace(0.5, 2, 40)
    given = {"s": [text] * 40, "w": weights} | dict(zip("abc", ratings, strict=True))
    path = written(tmp_path, given, weighted_at=slots + 1)
    assert variables_of(path) == variables_of(path, "weights=none") == list("abc")
    for options, own in ((None, weights), ("weights=none", None)):
        means = columns("ITEMS", read_file(path, labelled=True), None, options)["Mean"]
        assert means == pytest.approx(np.average(ratings, axis=1, weights=own))


@pytest.mark.parametrize(
    "labels",
    [
        {code: str(code - 1) for code in range(1, 12)},
        {1: "0 - Not at all likely", 11: "10 - Extremely likely"},
        {1: "Not at all likely", 11: "Extremely likely"} | {n + 1: str(n) for n in range(1, 10)},
    ],
)
def test_codes_from_1_to_11_count_as_their_labels_0_to_10(tmp_path, labels):
    chosen = np.random.default_rng(0).integers(0, 11, 200)
    path = written(tmp_path, {"rec": chosen + 1.0}, variable_value_labels={"rec": labels})
    assert columns("CODE", read_file(path, labelled=True)) == {"rec": chosen.tolist()}


@pytest.mark.parametrize("unticked", [np.nan, 0.0])
@pytest.mark.parametrize("tick", ["{}", "Selected", "Yes"])
def test_tick_boxes_are_one_question(tmp_path, unticked, tick):
    options = {"q7a": "Television", "q7b": "Radio (local)", "q7c": "Leaflet"}
    ticks = np.random.default_rng(0).random((3, 200)) < 0.4
    path = written(
        tmp_path,
        dict(zip(options, np.where(ticks, 1.0, unticked), strict=True)),
        column_labels=[f"Where did you hear of us? - {option}" for option in options.values()],
        variable_value_labels={code: {1: tick.format(own)} for code, own in options.items()},
    )
    [question] = coded(read_file(path, labelled=True).cells).choice_questions
    counts = {option: chose.sum() for option, chose in question.choices.items()}
    assert counts == dict(zip(options.values(), ticks.sum(axis=1), strict=True))
    assert question.answered.sum() == (200 if unticked == 0 else ticks.any(axis=0).sum())


@pytest.mark.parametrize("damage", ["number as text", "no name", "text as date"])
def test_a_damaged_file_is_read_or_refused_but_never_crashes(tmp_path, damage):
    path = tmp_path / "in.sav"
    frame = pd.DataFrame({"Q1": [1.0, 2.0], "T": ["a", "b"]})
    pyreadstat.write_sav(frame, path, variable_value_labels={"Q1": {1: "Poor"}})
    raw = bytearray(path.read_bytes())
    # A variable's record has its width 20 bytes before its name, and its format's type 6 before.
    number, text = raw.index(b"Q1      "), raw.index(b"T       ")
    changes = {"number as text": (number - 20, 1), "no name": (number, 0)}
    place, value = changes.get(damage, (text - 6, 20))
    raw[place] = value
    path.write_bytes(raw)
    if damage == "text as date":
        assert read_file(path, labelled=True).cells[1][1] == "a"
    else:
        with pytest.raises(xlpls.InputError, match="cannot be read as an SPSS file"):
            read_file(path, labelled=True)
