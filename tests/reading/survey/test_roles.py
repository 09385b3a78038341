"""Columns and rows that look like answers and are none, and headers that mislead."""

import numpy as np
import pytest

import xlpls
from tests.reading.survey.helpers import AGREE, coded, columns, opinions, roles, table

RATINGS = opinions(6)
ITEMS = {f"q{j}": row for j, row in enumerate(RATINGS, 1)}


def test_rows_of_zeros_were_not_asked():
    skipped = np.arange(400) < 250
    answers = ITEMS | {name: np.where(skipped, 0, ITEMS[name]) for name in ("q2", "q3", "q4")}
    found = columns("ITEMS", table(answers))
    expected = [row[row > 0].mean() for row in answers.values()]
    assert sorted(found["Mean"]) == pytest.approx(sorted(expected))
    assert "Does 0 mean “not asked”" in coded(table(answers)).doubts[-1].text


@pytest.mark.parametrize("points", [4, 5, 11])
def test_a_scale_from_zero_keeps_those_who_have_no_symptom(points):
    symptoms = np.c_[np.zeros((3, 200), int), opinions(3, points=points, middle=points / 3) - 1]
    found = columns("CODE", table(dict(zip("ABC", symptoms, strict=True))))
    assert list(found.values()) == symptoms.tolist()


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("Rq2", 6 - RATINGS[1]),
        ("q2_new", RATINGS[1]),
        ("Happy", (RATINGS[1] > 3) * 1),
        ("Band", np.digitize(RATINGS[1], [3, 4]) + 1),
        ("Score", RATINGS[0] + RATINGS[3]),
        ("Score", (RATINGS[0] + 6 - RATINGS[3]) / 2),
    ],
)
def test_a_recoded_copy_or_a_total_is_no_item_unless_it_is_named(name, values):
    cells = table(ITEMS | {name: values})
    assert roles(cells) == ["item"] * 6 + ["derived"]
    assert coded(cells, f"y={name}").variables[-1].values.tolist() == values.tolist()


def test_a_total_may_stand_before_its_parts():
    assert roles(table({"Score": RATINGS[0] + RATINGS[1]} | ITEMS)) == ["derived"] + ["item"] * 6


@pytest.mark.parametrize("people", [10, 40, 400])
def test_items_that_nearly_agree_are_no_copies(people):
    for seed in range(10):
        rng = np.random.default_rng(seed)
        alike = np.clip(
            np.rint(3 + rng.normal(size=people) + 0.3 * rng.normal(size=(8, people))), 1, 5
        )
        assert set(roles(table(dict(zip("ABCDEFGH", alike, strict=True))))) == {"item"}


@pytest.mark.parametrize("header", ["Feedback", "Comments", "Status", "Manager", "Notes"])
def test_the_neighbours_answers_overrule_a_header(header):
    worded = np.array(["SD", "D", "N", "A", "SA"])[opinions(5, 45) - 1]
    found = roles(
        table(dict(zip(["Pay", "Hours", "Morale", "Tools", header], worded, strict=True)))
    )
    assert len(set(found)) == 1


def test_a_closed_question_may_ask_who_or_why():
    who = np.resize(["The person by the window", "Everyone in the same row"], 60)
    why = np.resize(["Price", "Location", "Habit"], 60)
    served = np.resize(["Ann", "Bo Chen"], 60)
    cells = table({"Who should decide?": who, "Why did you come?": why, "Who served you?": served})
    assert roles(cells) == ["category", "category", "personal"]


def test_a_small_grid_has_one_scale():
    answers = [[3, 5, 7, 6, 4, 7], [8, 10, 9, 6, 7, 9], [5, 8, 10, 9, 7, 6]]
    assert {v.ends for v in coded(table(dict(zip("ABC", answers, strict=True)))).variables} == {
        (1, 10)
    }
    answers = [AGREE[:2] * 3, AGREE[2:] * 2]
    read = coded(table({f"Tell us [{j}]": own for j, own in enumerate(answers)}))
    assert [v.values[:2].tolist() for v in read.variables] == [[1, 2], [3, 4]]


@pytest.mark.parametrize(("low", "high"), [(0, 10), (0, 4), (1, 7), (-2, 2)])
def test_a_reversed_item_is_mirrored_within_its_own_ends(low, high):
    given = opinions(3, points=high - low + 1) + low - 1
    cells = table(dict(zip("ABC", given, strict=True)))
    book = xlpls.call("SURVEY_CODEBOOK", cells)
    book[1][2] = "yes"
    mirrored = dict(zip(range(low, high + 1), range(high, low - 1, -1), strict=True))
    assert coded(cells, None, book).variables[0].values.tolist() == [mirrored[n] for n in given[0]]


def test_a_header_turns_a_scale_from_0_to_10_within_its_ends():
    cells = table({"Pain (0 = excellent, 10 = terrible)": np.resize([0, 1, 5, 9, 10], 60)})
    assert coded(cells).variables[0].values[:5].tolist() == [10, 9, 5, 1, 0]


def test_a_question_on_recommending_that_is_coded_1_to_11_gets_its_score():
    codes = np.repeat([1, 7, 8, 9, 10, 11], [5, 15, 10, 20, 20, 30])
    found = xlpls.call("SURVEY_NPS", table({"How likely are you to recommend us?": codes}))
    assert found[1][5] == pytest.approx(50 - 20)


@pytest.mark.parametrize(
    ("where", "kept"),
    [
        ("Sex=Female", lambda sex, q1: sex == 2),
        ("v1=2", lambda sex, q1: sex == 2),
        ("Sex<>2 = Female and Taste>=4", lambda sex, q1: (sex == 1) & (q1 >= 4)),
        ("Taste=Agree,Neutral", lambda sex, q1: (q1 == 3) | (q1 == 4)),
    ],
)
def test_where_keeps_respondents_by_any_name_of_a_column_or_an_answer(where, kept):
    sex = np.resize([1, 2, 2], 400)
    answers = {
        "v1. Sex": np.array(["1 = Male", "2 = Female"])[sex - 1],
        "v2. Taste": np.array(AGREE)[RATINGS[0] - 1],
        "v3. Price": RATINGS[1],
    }
    found = columns("CODE", table(answers), None, {"where": where})["Price"]
    assert found == np.where(kept(sex, RATINGS[0]), RATINGS[1], None).tolist()


def test_a_count_of_ticks_is_a_total():
    boxes = {f"m{j}": row for j, row in enumerate((opinions(6, seed=1) > 3) * 1)}
    assert roles(table(ITEMS | boxes | {"Count": sum(boxes.values())}))[-1] == "derived"


def test_comments_are_free_text_however_many_had_nothing_to_say():
    comments = ["none", "nothing"] * 195 + [
        f"I use it for task {letter}" for letter in "ABCDEFGHIJ"
    ]
    assert roles(table(ITEMS | {"Where else?": comments}))[-1] == "free text"


def test_one_mistyped_five_leaves_a_block_on_four_points():
    short = opinions(4, points=4, seed=1)
    short[1, 0] = 5
    read = coded(table(ITEMS | dict(zip("ABCD", short, strict=True))))
    assert [item.ends for item in read.variables] == [(1, 5)] * 6 + [(1, 4)] * 4
