"""Scales that no list holds as they stand."""

from pathlib import Path

import numpy as np
import pytest

from tests.reading.survey.helpers import (
    AGREE,
    coded,
    findings,
    first_values,
    grid,
    opinions,
    roles,
    sheet,
    table,
)
from xlpls.reading.survey.scales.rates import natural_order

AWKWARD = Path(__file__).with_name("awkward_scales.txt").read_text("utf-8").splitlines()
SWAHILI = ["Kamwe", "Nadra", "Wastani", "Aghalabu", "Daima"]
FRUIT = ["Apple", "Mango", "Pear", "Plum", "Fig"]


def order(cells):
    """The first item's answers from the lowest up."""
    values = coded(cells).variables[0].entry.values
    return sorted(values, key=values.get)


@pytest.mark.parametrize("scale", AWKWARD)
def test_an_awkward_scale_counts_up_in_a_single_column(scale):
    answers = scale.split("|")
    found = first_values(sheet({"Taste": answers[::-1]}), len(answers))
    assert found["Taste"][::-1] == list(range(1, len(answers) + 1))


def test_a_typo_has_the_value_of_what_was_meant():
    cells = sheet({"Taste": [*AGREE, "Stongly agree", "Disagre"]})
    assert first_values(cells, 7)["Taste"] == [1, 2, 3, 4, 5, 5, 2]


@pytest.mark.parametrize("answer", ["I don't do this", "Our flat has no balcony", "利用していない"])
def test_an_answer_off_a_whole_scale_is_no_answer_and_is_named(answer):
    cells = sheet({"Taste": [*AGREE, answer], "Price": AGREE})
    assert first_values(cells, 6)["Taste"] == [1, 2, 3, 4, 5, None]
    assert f"Counted as no answer: {answer} (10)" in findings(cells)


def test_opting_out_is_told_from_a_point_that_sounds_like_it():
    answers = ["Never - I don't use it", "Rarely", "Sometimes", "Often", "I don't know what it is"]
    assert first_values(sheet({"Use": answers}), 5)["Use"] == [1, 2, 3, 4, None]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("answers", [SWAHILI, SWAHILI[::2], [*SWAHILI, "Milele"]])
def test_the_answers_show_their_order_in_any_language(answers, seed):
    assert order(grid(answers, seed=seed)) in (answers, answers[::-1])


def test_reverse_keyed_columns_do_not_hide_the_order():
    ratings = opinions(6)
    ratings[3:] = 6 - ratings[3:]
    cells = table({f"Q1_{j}": np.array(SWAHILI)[row - 1] for j, row in enumerate(ratings)})
    assert order(cells) in (SWAHILI, SWAHILI[::-1])


def test_an_order_from_the_data_alone_has_no_direction_and_says_so():
    cells = grid(SWAHILI)
    variables = coded(cells).variables
    assert [variable.direction_known for variable in variables] == [False] * 5
    assert f"“{order(cells)[-1]}” was taken as the high end" in findings(cells)


def test_the_end_that_goes_with_other_ratings_is_taken_as_high():
    *ratings, overall = opinions(6)
    for answers in (SWAHILI, SWAHILI[::-1]):
        worded = {f"Q1_{j}": np.array(answers)[row - 1] for j, row in enumerate(ratings)}
        assert order(table(worded | {"Overall": overall})) == answers


def test_one_known_end_gives_the_data_s_order_its_direction():
    answers = ["Never", *SWAHILI[1:]]
    assert order(grid(answers)) == answers
    assert coded(grid(answers)).variables[0].direction_known
    assert "Is this the order of the answers" in findings(grid(answers))


def test_the_data_places_degrees_that_no_list_holds():
    answers = ["Not at all zesty", "Faintly zesty", "Decidedly zesty", "Extremely zesty"]
    assert order(grid(answers, "ABCDEFGH", people=40)) == answers
    assert roles(sheet({"Sauce": answers})) == ["unknown scale"]


def test_degrees_of_two_unknown_words_are_asked_about():
    read = coded(sheet({"Wine": ["Very tart", "Tart", "Neither", "Mellow", "Very mellow"]}))
    assert (read.variables, "Are these answers a scale" in read.doubts[0].text) == ([], True)


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize(
    "choices", [FRUIT, FRUIT[:3], [f"{i}. {f}" for i, f in enumerate(FRUIT, 1)]]
)
def test_unordered_choices_stay_categories(choices, seed):
    rng = np.random.default_rng(seed)
    favourite, picks = rng.choice(choices, 400), rng.choice(choices, (4, 400))
    picks = np.where(rng.random((4, 400)) < 0.5, favourite, picks)
    assert roles(table({f"Day {j}": row for j, row in enumerate(picks)})) == ["category"] * 4


def test_too_few_respondents_leave_the_order_unknown():
    assert set(roles(grid(SWAHILI, people=25))) == {"unknown scale"}


def test_codes_order_a_grid_of_unknown_words():
    answers = [f"{word} ({code})" for code, word in enumerate(SWAHILI)]
    assert coded(grid(answers)).variables[0].entry.values == dict(
        zip(answers, range(5), strict=True)
    )


def test_wording_overrules_a_code_out_of_sequence_and_says_so():
    answers = [f"{word} ({code})" for word, code in zip(AGREE, [1, 2, 3, 9, 4], strict=True)]
    assert order(grid(answers)) == answers
    assert "Is this the order of the answers" in findings(grid(answers))


def test_a_zero_below_worded_ends_is_no_answer():
    answers = [0, "1 = Poor", 2, 3, 4, "5 = Excellent"]
    assert first_values(sheet({"Taste": answers}), 6)["Taste"] == [None, 1, 2, 3, 4, 5]


def test_a_point_that_nobody_chose_between_crowded_ones_was_never_offered():
    cells = sheet({"Use": ["Never", "Sometimes", "Often"]}, rows=300)
    assert first_values(cells, 3)["Use"] == [1, 2, 3]


@pytest.mark.parametrize(
    "answers",
    [
        "10歳未満|10代|20代|70代以上",
        "Under 18 years|18-24|25-34|65+",
        "Less than 6 months|6-12 months|1-2 years|More than 10 years",
        "$0 - $9,999|$10,000 - $24,999|$100,000 or more",
        "5000元以下|5000-1万|1-2万|2万以上",
        "Never|Once a month|Twice a week|Daily",
        "初めて|2～5回目|6～10回目|11回目以上",
    ],
)
def test_amounts_have_a_natural_order(answers):
    assert natural_order(answers.split("|")[::-1]) == answers.split("|")


def test_people_who_favour_both_extremes_do_not_bend_the_order():
    rng = np.random.default_rng(0)
    ratings = opinions(8)
    ratings[4:] = 6 - ratings[4:]
    is_extreme = rng.random(400) < 0.3
    ratings[:, is_extreme] = np.array([0, 1, 1, 3, 5, 5])[ratings[:, is_extreme]]
    cells = table({f"Q1_{j}": np.array(SWAHILI)[row - 1] for j, row in enumerate(ratings)})
    entry = coded(cells).codebook[0]
    assert [*sorted(entry.values, key=entry.values.get), *entry.unvalued] in (
        SWAHILI,
        SWAHILI[::-1],
    )


def test_an_unknown_answer_that_goes_with_all_others_alike_is_no_answer():
    answers = np.array(SWAHILI, dtype=object)[opinions(6, people=1000) - 1]
    answers[np.random.default_rng(0).random(answers.shape) < 0.06] = "Sijui"
    cells = table({f"Q1_{j}": row for j, row in enumerate(answers)})
    assert order(cells) in (SWAHILI, SWAHILI[::-1])


def test_a_clear_order_in_the_data_overrules_a_loose_reading_of_the_words():
    answers = ["Not zesty", "Meh zesty", "Neutral", "Somewhat zesty", "Strongly zesty"]
    assert order(grid(answers)) == answers


def test_codes_are_no_scale_where_the_data_speaks_against_their_order():
    rng = np.random.default_rng(0)
    choices = [f"{code} = {fruit}" for code, fruit in enumerate(FRUIT, 1)]
    shares = [0.35, 0.05, 0.25, 0.05, 0.3]
    cells = table({f"Q1_{j}": rng.choice(choices, 120, p=shares) for j in range(4)})
    assert "item" not in roles(cells)


def test_a_popular_choice_with_a_high_code_is_not_dropped_as_no_answer():
    answers = ["2 = Apple", "8 = Mango", "9 = Pear", "12 = Plum"]
    assert not coded(grid(answers, people=120)).codebook[0].missing


def test_the_high_end_is_named_where_only_codes_order_unknown_words():
    cells = grid([f"{code} = {word}" for code, word in enumerate(SWAHILI, 1)])
    assert "< 5 = Daima?" in findings(cells)
    assert "high end" not in findings(cells, "best=low")


@pytest.mark.parametrize(
    "answers",
    [
        "No, not rude at all|Yes, a little rude|Yes, very rude|Not sure",
        "Very unsafe|A bit unsafe|Fairly safe|Very safe|I never go out after dark",
        "行きたくない|あまり行きたくない|どちらともいえない|できれば行きたい|また行きたい|県内在住",
    ],
)
def test_a_lone_question_s_way_out_is_no_point_of_its_scale(answers):
    *points, _way_out = answers = answers.split("|")
    found = first_values(sheet({"Taste": answers}), len(answers))["Taste"]
    assert found == [*range(1, len(points) + 1), None]


def test_never_is_the_lowest_point_of_a_grid_of_how_often():
    answers = ["从未使用", "很少使用", "有时使用", "频繁使用"]
    assert order(grid(answers)) == answers


@pytest.mark.parametrize("seed", range(5))
def test_a_habit_of_not_knowing_makes_no_end_of_a_scale(seed):
    rng = np.random.default_rng(seed)
    answers = np.array(SWAHILI, dtype=object)[opinions(5, people=200, seed=seed) - 1]
    answers[rng.random(answers.shape) < np.where(rng.random(200) < 0.15, 0.35, 0.01)] = "Sijui"
    values = coded(table({f"Q1_{j}": row for j, row in enumerate(answers)})).codebook[0].values
    assert values.get("Sijui") not in (1, 6)


def test_numbers_on_an_odd_scale_are_codes_unless_they_go_with_the_ratings():
    ratings = {
        f"Rating {c}": np.array(AGREE)[r - 1] for c, r in zip("ABC", opinions(3), strict=True)
    }
    unrelated = table(ratings | {"Q7": opinions(1, points=3, seed=1)[0]})
    assert roles(unrelated)[-1] == "number"
    assert roles(unrelated, "scale=1-3")[-1] == "item"
    assert roles(table(ratings | {"Q7": opinions(1, points=3)[0]}))[-1] == "item"


def test_a_header_is_found_below_two_titles_though_it_is_numbered_like_the_answers():
    titles = [["搬迁调查", "", "", "", ""], ["序号", "类别", "", "", ""]]
    answers = ["不赞成", "一般", "赞成"] * 10
    rows = [[i, f"甲{i}", a, f"乙{i}", f"丙{i}"] for i, a in enumerate(answers, 2)]
    cells = [*titles, [1, "姓名", "搬迁满意度", "问题", "建议"], *rows]
    assert first_values(cells, 3) == {"搬迁满意度": [1, 2, 3]}


@pytest.mark.parametrize(
    "choices",
    ["Hot drinks|Cold drinks|No drinks", "一部上場|二部上場|非上場"],
)
def test_choices_that_hold_a_degree_or_a_denial_are_no_scale(choices):
    assert roles(sheet({"Which": choices.split("|")})) == ["category"]
