from pathlib import Path

import pytest

from tests.reading.survey.helpers import AGREE, coded, findings, first_values, roles, sheet

WHOLE_SCALES = Path(__file__).with_name("whole_scales.txt").read_text("utf-8").splitlines()


@pytest.mark.parametrize("scale", WHOLE_SCALES)
def test_a_whole_scale_counts_up_from_its_most_negative_answer(scale):
    answers = scale.split("|")
    found = first_values(sheet({"Taste": answers[::-1]}), len(answers))
    assert found["Taste"][::-1] == list(range(1, len(answers) + 1))


@pytest.mark.parametrize(
    ("answers", "values"),
    [
        ("Disagree|Neutral|Agree|Strongly agree", [2, 3, 4, 5]),
        ("Neutral|Satisfied|Very satisfied", [3, 4, 5]),
        ("Very dissatisfied|Neutral|Satisfied|Very satisfied", [1, 3, 4, 5]),
        ("Somewhat dissatisfied|Neither satisfied nor dissatisfied|Somewhat satisfied", [2, 3, 4]),
        (
            "Disagree|Somewhat disagree|Neutral|Somewhat agree|Agree|Strongly agree",
            [2, 3, 4, 5, 6, 7],
        ),
        ("Moderately important|Very important|Extremely important", [3, 4, 5]),
        ("Rarely|Sometimes|Often|Always", [2, 3, 4, 5]),
        ("Fair|Good|Very good|Excellent", [2, 3, 4, 5]),
        ("やや不満|どちらともいえない|やや満足|満足", [2, 3, 4, 5]),
        ("やや不満|普通|満足|大変満足", [2, 3, 4, 5]),
        ("一般|满意|非常满意", [3, 4, 5]),
        ("不满意|一般|满意|非常满意", [2, 3, 4, 5]),
        ("3. 普通|2. 満足|1. 非常に満足", [3, 4, 5]),
        ("4|3|2|1 - Excellent", [2, 3, 4, 5]),
    ],
)
def test_an_answer_that_nobody_chose_shifts_no_other(answers, values):
    cells = sheet({"Taste": answers.split("|")})
    assert first_values(cells, len(values))["Taste"] == values


def test_neighbours_show_which_answers_were_not_chosen():
    no_middle, no_ends = AGREE[:2] + AGREE[3:], AGREE[1:4]
    found = first_values(sheet({"A": AGREE, "B": no_middle, "C": AGREE, "D": no_ends}), 3)
    assert (found["B"], found["D"]) == ([1, 2, 4], [2, 3, 4])


def test_one_wording_has_the_value_of_the_scale_it_is_on():
    plain = ["満足", "やや満足", "どちらともいえない", "やや不満", "不満"]
    strong = ["満足", "非常に満足", "どちらともいえない", "不満", "非常に不満"]
    assert first_values(sheet({"味": plain, "量": strong}), 1) == {"味": [5], "量": [4]}


def test_a_five_point_block_stays_apart_from_a_seven_point_one():
    five = AGREE[::-1]
    seven = [*five, "Somewhat agree", "Somewhat disagree"]
    found = first_values(sheet({"A": five, "B": five, "C": seven, "D": seven}), 1)
    assert found == {"A": [5], "B": [5], "C": [7], "D": [7]}


@pytest.mark.parametrize(
    "answer",
    [
        "Don’t know",
        "N/A",
        "Not sure",
        "Prefer not to say",
        "Unfamiliar (N/A)",
        "-",
        "無回答",
        "わからない・答えたくない",
        "(跳过)",
        "（空）",
        "不適用",
        99.0,
        "-99",
        -3.0,
        "Never been there",
    ],
)
def test_ways_of_not_answering_are_missing(answer):
    assert first_values(sheet({"Taste": [*AGREE, answer]}), 6)["Taste"] == [1, 2, 3, 4, 5, None]


@pytest.mark.parametrize("code", [99, 98, 999, 9, -1, -2, -9, -99, "99", "6. わからない"])
def test_codes_off_a_numeric_scale_are_missing(code):
    found = first_values(sheet({"Taste": [1, 2, 3, 4, 5, code]}), 6)
    assert found["Taste"] == [1, 2, 3, 4, 5, None]


def test_a_numbered_way_out_is_no_sixth_point():
    answers = ["1. 満足", "2. やや満足", "3. 普通", "4. やや不満", "5. 不満", "6. 頼まなかった"]
    assert first_values(sheet({"味": answers}), 6)["味"] == [5, 4, 3, 2, 1, None]


def test_zero_to_ten_and_centred_ratings_keep_their_numbers():
    cells = sheet(
        {"Recommend": [0, 9, 10, 8, 7, 5, 3], "Gap": ["x", "y"], "Mood": [-2, -1, 0, 1, 2]}
    )
    assert first_values(cells, 3) == {"Recommend": [0, 9, 10], "Mood": [-2, -1, 0]}


def test_best_low_turns_bare_ratings_round_but_not_words_or_nps():
    cells = sheet({"Taste": [1, 2, 3, 4, 5], "Staff": AGREE, "NPS": [10, 9, 8, 3, 1, 7]})
    assert first_values(cells, 2, "best=low") == {"Taste": [5, 4], "Staff": [1, 2], "NPS": [10, 9]}
    assert "1 was taken as the best answer" in findings(cells, "best=low")
    assert "the highest was assumed to be the best" in findings(cells)


def test_best_low_uses_the_scale_s_ends_where_nobody_chose_the_worst():
    cells = sheet({"A": [1, 2, 3, 4, 5], "B": [1, 2, 3], "C": [5, 4, 3, 2, 1]})
    assert first_values(cells, 3, "best=low")["B"] == [5, 4, 3]


@pytest.mark.parametrize("header", ["Taste (1 = excellent, 5 = poor)", "味（1:満足～5:不満）"])
def test_a_header_can_give_the_direction(header):
    cells = sheet({header: [1, 2, 3, 4, 5]})
    assert list(first_values(cells, 2).values()) == [[5, 4]]
    assert not coded(cells).needs_direction


def test_only_bare_numbers_need_a_direction():
    assert coded(sheet({"A": [1, 2, 3, 4, 5]})).needs_direction
    assert not coded(sheet({"A": AGREE, "B": ["1 - Poor", 2, 3, 4, "5 - Good"]})).needs_direction


def test_an_unknown_scale_is_named_and_never_ordered_alphabetically():
    odd = ["Meh", "Yuck", "Wow", "Yum"]
    cells = sheet({"A": AGREE, "B": AGREE[::-1], "Soup": odd, "Salad": odd})
    assert roles(cells) == ["item", "item", "unknown scale", "unknown scale"]
    assert "the order of their answers is unknown: Soup, Salad." in findings(cells)


def test_a_scale_with_an_unknown_point_is_not_read_without_it():
    assert roles(
        sheet({"A": ["Strongly disagree", "Disagree", "Meh", "Agree", "Strongly agree"]})
    ) == ["unknown scale"]


@pytest.mark.parametrize(
    "labels",
    [
        [["Yuck"], ["Meh"], ["Yum"], ["Wow"]],
        [["Yuck", "Meh", "Yum", "Wow"]],
        "Yuck, Meh, Yum, Wow",
        [["Wow", 4], ["Yuck", 1], ["Yum", 3], ["Meh", 2]],
    ],
)
def test_scale_labels_give_the_order(labels):
    cells = sheet({"Soup": ["wow", "Yuck", "Meh", "N/A"]})
    assert first_values(cells, 4, None, labels) == {"Soup": [4, 1, 2, None]}


def test_one_mistyped_six_does_not_lengthen_the_scale():
    cells = sheet({f"Rate us [{item}]": [1, 2, 3, 4, 5] for item in "ABC"}, rows=200)
    cells[1][1] = 6
    assert first_values(cells, 2, "best=low") == {
        "Rate us [A]": [5, 4],
        "Rate us [B]": [None, 4],
        "Rate us [C]": [5, 4],
    }


def test_a_zero_beside_one_to_five_is_pointed_out():
    text = findings(sheet({"A": [0, 1, 2, 3, 4, 5], "B": [5, 4, 3, 0, 2, 1]}), "best=low")
    assert "Is 0 the worst answer" in text
    assert "best=low was not applied" in text


def test_the_recommend_question_starts_at_zero_though_nobody_chose_it():
    cells = sheet({"How likely are you to recommend us?": [3, 6, 7, 8, 9, 10]})
    assert coded(cells).variables[0].ends == (0, 10)
    assert not coded(cells).needs_direction
