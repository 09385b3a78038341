"""The Net Promoter Score and choice questions. from_r/ has R's figures."""

import pytest

import xlpls
from tests.reading.survey.helpers import columns, findings, opinions, table

FOOD, STAFF, OVERALL = opinions(3, people=200)
RATINGS = {"Food": FOOD, "Staff": STAFF, "Overall": OVERALL}
# Half are promoters and a fifth detractors.
LIKELY = [10, 9, 9, 10, 9, 8, 7, 7, 6, 0] * 20


@pytest.mark.parametrize(
    "question",
    ["How likely are you to recommend us?", "友人に薦めたいですか", "您有多大可能推荐我们"],
)
def test_a_question_on_recommending_gets_its_score(question):
    cells = table(RATINGS | {question: LIKELY})
    expected = [200, 0.5, 0.3, 0.2, 30, 18.815452, 40.297849]
    assert xlpls.call("SURVEY_NPS", cells)[1][1:] == pytest.approx(expected, abs=1e-3)
    assert "Net Promoter Score is +30 (95% limits +19 to +40)" in findings(cells)


def test_twelve_promoters_of_twelve_leave_doubt():
    cells = table(RATINGS | {"NPS": [10] * 12 + LIKELY[12:], "Site": ["A"] * 12 + ["B"] * 188})
    assert xlpls.call("SURVEY_NPS", cells, None, "by=Site")[2][5:] == pytest.approx(
        [100, 54.195875, 100], abs=1e-3
    )


def test_codes_from_one_to_eleven_count_as_zero_to_ten():
    answers = list("ABCDEFGHIJK")  # a scale of the user's own counts from 1
    cells = table({"Food": FOOD[:198], "Recommend us?": [f"Level {a}" for a in answers] * 18})
    found = xlpls.call("SURVEY_NPS", cells, [[f"Level {a}"] for a in answers])
    assert found[1][2:5] == pytest.approx([2 / 11, 2 / 11, 7 / 11])


def test_the_user_can_say_which_question_it_is_or_that_none_is():
    cells = table(RATINGS | {"Q9": LIKELY, "Quality of our recommendations": LIKELY[::-1]})
    with pytest.raises(xlpls.InputError, match="Name yours with nps="):
        columns("NPS", cells)
    for options in ("nps=Q9", "y=Q9"):
        assert columns("NPS", cells, None, options)["NPS"] == pytest.approx([30])
    with pytest.raises(xlpls.InputError, match="no item or outcome from 0 to 10"):
        columns("NPS", cells, None, "nps=Food")
    assert "Net Promoter" not in findings(table(RATINGS | {"NPS": LIKELY}), "nps=none")


def test_those_without_an_outcome_still_count():
    cells = table(RATINGS | {"Overall": [None] * 50 + OVERALL[50:].tolist(), "NPS": LIKELY})
    assert columns("NPS", cells, None, "y=Overall")["n"] == [200]


def test_single_and_multiple_choices_are_counted_among_those_who_answered():
    came = ["Car", "Car", "Bus", None] * 50
    had = ["Soup, Salad", "Soup", "Salad, Cake", "Soup, Cake", None] * 40
    found = xlpls.call("SURVEY_FREQUENCIES", table(RATINGS | {"Came by": came, "Had": had}))
    assert {row[0]: row[1:] for row in found[1:]} == {
        "Came by: Car": [100, pytest.approx(2 / 3)],
        "Came by: Bus": [50, pytest.approx(1 / 3)],
        "Had: Soup": [120, 0.75],
        "Had: Salad": [80, 0.5],
        "Had: Cake": [80, 0.5],
    }


def report_lines(more, options=""):
    found = xlpls.call("SURVEY_FREQUENCIES", table(more), None, f"as_report=TRUE; {options}")
    return [[row[0].strip(), *row[1:]] for row in found[1:]]


def test_a_report_gives_each_segments_base_and_pools_what_was_written_in():
    came = ["Car", "Bus"] * 198 + ["With my aunt", "With my aunt", "On a horse", None]
    lines = report_lines({"Came by": came, "Site": ["North"] * 300 + ["South"] * 100}, "by=Site")
    assert lines[0] == ["Came by (n=399)", None, None, "n=300", "n=99"]
    assert [line[:2] for line in lines[1:]] == [["Car", 198], ["Bus", 198], ["Other answers", 3]]


def test_a_report_shows_once_what_the_export_holds_twice():
    had = ["Soup, Salad", "Soup", "Salad, Cake", "Cake"] * 50
    boxes = {
        f"Dishes [{dish}]": ["Selected" if dish in each else "Not selected" for each in had]
        for dish in ("Soup", "Salad", "Cake")
    }
    assert len(report_lines(boxes)) == len(report_lines({"Had": had} | boxes)) == 4


def test_a_report_leaves_out_boxes_that_everyone_ticked():
    boxes = {f"I agree [{what}]": ["Selected"] * 200 for what in ("to take part", "to storage")}
    lines = report_lines(boxes | {"Came by": ["Car", "Bus"] * 100})
    assert [line[0] for line in lines] == ["Came by (n=200)", "Car", "Bus"]


def test_a_survey_of_choices_alone_has_findings():
    cells = table({"Came by": ["Car", "Car", "Car", "Bus"] * 25, "Paid by": ["Cash", "Card"] * 50})
    assert "answers to “Came by” are “Car” (75%), “Bus” (25%)." in findings(cells)


def test_choices_lead_where_they_outnumber_the_ratings():
    more = {"Came by": ["Car", "Bus"] * 100, "Paid by card": ["No", "No", "No", "Yes"] * 50}
    sentence = "25% answered “Yes” to “Paid by card”."
    assert sentence in findings(table({"Food": FOOD} | more))
    assert sentence not in findings(table(RATINGS | more))


@pytest.mark.parametrize(
    ("yes", "no", "sentence"),
    [
        ("Yes", "No", "25% answered “Yes” to “Again”."),
        (1, 0, "25% answered “1” to “Again”."),
        ("Stay", "Leave", "25% chose “Again: Stay”."),
    ],
)
def test_an_outcome_of_yes_or_no_is_told_as_a_share(yes, no, sentence):
    assert sentence in findings(table(RATINGS | {"Again": [no, no, no, yes] * 50}), "y=Again")
