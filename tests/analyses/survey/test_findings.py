import numpy as np
import pytest

import xlpls
from tests.reading.survey.helpers import columns, export, findings, opinions, table

CLEAN = export("clean.csv")


def with_column(name, values):
    return [
        [*CLEAN[0], name],
        *([*row, value] for row, value in zip(CLEAN[1:], values, strict=True)),
    ]


def test_the_food_items_lead_and_three_groups_are_found():
    text = findings(CLEAN, "y=Overall")
    leading = next(line for line in text.splitlines() if "largest shares" in line)
    assert all(item in leading for item in ("Taste", "Freshness", "Menu variety"))
    assert "fall into 3 groups" in text
    assert "Missing answers imputed from the respondent's other answers: 36," in text


def test_without_an_outcome_there_is_still_a_structure():
    text = findings(CLEAN)
    assert "name it with y=" in text
    assert "KMO" in text


def test_an_outcome_that_is_noise_gets_no_ranking():
    cells = with_column("Luck", np.random.default_rng(3).integers(1, 6, 240).tolist())
    text = findings(cells, "y=Luck")
    assert "no better than its mean" in text
    assert "largest shares" not in text
    assert set(columns("KEY_DRIVERS", cells, None, "y=Luck")["Quadrant"]) == {None}


def test_a_reverse_keyed_item_is_pointed_out():
    bland = [6 - int(row[1] or 3) if i % 9 else 3 for i, row in enumerate(CLEAN[1:])]
    cells = with_column("Bland", bland)
    assert "Answers to “Bland” run against those to “Taste”" in findings(cells, "y=Overall")
    assert "Reverse-keyed" not in findings(CLEAN, "y=Overall")


def test_where_most_items_are_reverse_keyed_the_others_are_not_blamed():
    calm, rested, *others = opinions(5)
    bad = {name: 6 - own for name, own in zip(["Tense", "Tired", "Angry"], others, strict=True)}
    text = findings(table({"Calm": calm, "Rested": rested} | bad))
    [advice] = [line for line in text.splitlines() if "Reverse-keyed" in line]
    few, many = advice.split("run against")
    assert all(name in few for name in ("Calm", "Rested"))
    assert all(name in many for name in bad)


def test_smoothing_is_named_as_the_reason_for_no_kmo():
    answers = dict(zip("ABCD", opinions(4, 300).astype(object), strict=True))
    a, b, c, _d = answers.values()
    b[:100], c[100:200], c[200:] = a[:100], b[100:200], 6 - a[200:]
    c[:100] = a[100:200] = b[200:] = None
    text = findings(table(answers))
    assert "no KMO or Bartlett's test, because the correlations had to be smoothed" in text
    assert "add up" not in text


def test_factors_are_named_and_their_method_is_stated():
    text = findings(CLEAN, "y=Overall; extraction=ml; names=Service")
    assert "Factor 1 Service: " in text
    assert "maximum likelihood factors, rotated by promax" in text


def test_what_is_left_out_is_counted():
    cells = with_column("Parking", [row[1] if i < 100 else "" for i, row in enumerate(CLEAN[1:])])
    for row in cells[1:4]:
        row[9] = "99"
    text = findings(cells, "y=Overall")
    assert "240 people answered, and 237 could be analysed." in text
    assert "gave no outcome: 3." in text
    assert "gave no answer: Parking." in text
    assert "Counted as no answer: 99 (3)." in text
    assert columns("SCORES", cells, None, None, "y=Overall")["RC1"][:3] == [None] * 3


def test_straight_liners_are_flagged():
    assert columns("SCORES", CLEAN, None, None, "y=Overall")["Straight-liner"][:2] == [1, 0]


def test_segments_stand_side_by_side():
    cells = with_column("Store", ["North" if int(row[9]) > 3 else "South" for row in CLEAN[1:]])
    found = columns("SEGMENTS", cells, None, None, "y=Overall; by=Store")
    north = [int(row[9]) for row in CLEAN[1:] if int(row[9]) > 3]
    assert list(found) == [
        "All (n=240)",
        f"North (n={len(north)})",
        f"South (n={240 - len(north)})",
    ]
    assert found[f"North (n={len(north)})"][0] == pytest.approx(np.mean(north))
    assert "clearly higher in “North”" in findings(cells, "y=Overall; by=Store")


def test_segments_that_differ_by_chance_are_not_ranked():
    cells = with_column("Store", ["North", "South"] * 120)
    assert "no mean differs by more than chance" in findings(cells, "y=Overall; by=Store")


def test_a_small_segment_has_no_drivers():
    cells = with_column("Store", ["North"] * 220 + ["South"] * 20)
    found = columns("SEGMENT_DRIVERS", cells, None, "y=Overall; by=Store")
    assert set(found["South (n=20)"]) == {None}
    assert sum(found["North (n=220)"][1:]) == pytest.approx(1)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("y=Smell", "no column is headed “Smell”"),
        ("y=ID", "“ID” cannot be analysed"),
        ("by=ID", "2 to 20 segments"),
        ("weights=Load", "holds “-1” in row 3"),
    ],
)
def test_bad_choices_say_what_is_wrong(options, message):
    with pytest.raises(xlpls.InputError, match=message):
        findings(with_column("Load", [1.5, -1] * 120), options)


def test_a_second_overall_question_among_the_items_is_pointed_out():
    cells = with_column("Recommend", [2 * int(row[9]) - i % 2 for i, row in enumerate(CLEAN[1:])])
    assert "“Recommend” goes so closely with “Overall satisfaction”" in findings(cells, "y=Overall")
    assert "goes so closely" not in findings(CLEAN, "y=Overall")


def test_crowded_points_of_the_portfolio_carry_their_rank():
    # Five near copies of Taste: exact ones would be set aside as computed.
    near = [[row[1] if i % 40 != k else "3" for k in range(5)] for i, row in enumerate(CLEAN)]
    near[0] = [f"Taste {letter}" for letter in "ABCDE"]
    cells = [[*row, *more] for row, more in zip(CLEAN, near, strict=True)]
    labels = [row[0] for row in xlpls.call("SURVEY_PLOT_PORTFOLIO", cells, None, "y=Overall")]
    assert "Menu variety" in labels
    shared = [label for label in labels if label.startswith("#")]
    assert shared
    # No point goes without a name or a number.
    named = [label for label in labels[9:] if label.strip() and label not in shared]
    assert len(named) + sum(len(label.split(",")) for label in shared) == 13
