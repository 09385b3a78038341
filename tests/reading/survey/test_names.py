"""Labels, roles, and the shapes in which choices are exported."""

import numpy as np
import pytest

import xlpls
from tests.reading.survey.helpers import (
    AGREE,
    coded,
    columns,
    findings,
    first_values,
    opinions,
    roles,
    sheet,
    table,
)


def rated(headers):
    return table(dict(zip(headers, opinions(len(headers)), strict=True)))


def labels(headers, options=None):
    return list(columns("CODE", rated(headers), None, options))


@pytest.mark.parametrize(
    ("pattern", "items"),
    [
        ("Please say how much you enjoyed the time spent at the {}", ["pool", "bar", "spa"]),
        (
            "How satisfied were you with the {} during your last stay with us?",
            ["bed", "bar", "spa"],
        ),
        (
            "あなたが今回のご滞在で利用された{}についてどの程度満足されましたか",
            ["客室", "温泉", "朝食"],
        ),
    ],
)
def test_a_shared_stem_is_dropped(pattern, items):
    assert labels([pattern.format(item) for item in items]) == items


def test_two_grids_with_long_questions_have_labels_that_differ_at_their_start():
    stem = "Thinking about your most recent stay with us, how"
    asked = [
        f"{stem} {ask}? [{item}]" for ask in ("vital is", "good was") for item in ("Bed", "Bar")
    ]
    assert labels(asked) == ["vital is: Bed", "vital is: Bar", "good was: Bed", "good was: Bar"]


def test_a_wenjuanxing_grid_is_named_by_its_items_and_chosen_by_its_number():
    headers = ["1、请评价门店：—口味", "1、环境", "11、请评价外卖：—速度", "11、包装", "12、总体"]
    assert labels(headers) == ["口味", "环境", "速度", "包装", "12、总体"]
    assert labels(headers, "items=1") == labels(headers, "items=请评价门店") == ["口味", "环境"]
    assert labels(headers, "items=11,12") == ["速度", "包装", "12、总体"]


def test_limesurvey_s_codes_and_bookkeeping():
    headers = [
        "lastpage. Last page",
        "G1[SQ001]. Please rate us. [Food]",
        "G1[SQ002]. Please rate us. [Bar]",
    ]
    assert labels(headers) == labels(headers, "items=G1") == ["Food", "Bar"]


def test_country_is_a_rating_among_ratings_that_it_goes_with():
    assert roles(rated(["Folk", "Country"])) == ["item", "item"]
    assert roles(rated(["Age", "Education", "History", "Religion", "Gender"])) == ["item"] * 5
    cells = table({"Country": opinions(1, seed=1)[0], "Folk": opinions(1)[0]})
    assert roles(cells) == ["demographic", "item"]


def test_headers_that_are_also_answers():
    cells = sheet({"Good": AGREE, "Fair": AGREE[::-1], "Easy": AGREE})
    assert first_values(cells, 1) == {"Good": [1], "Fair": [5], "Easy": [1]}


def choices(cells):
    return {
        question.label: {name: int(chose.sum()) for name, chose in question.choices.items()}
        for question in coded(cells).choice_questions
    }


@pytest.mark.parametrize(
    "answers",
    [
        ["1,000円未満", "1,000円以上 3,000円未満", "3,000円以上、5,000円未満", "5,000円以上"],
        ["Employed, Full time", "Employed, Part time", "Retired"],
        ["Yes, by bus", "Yes, by car", "No, on foot"],
    ],
)
def test_a_comma_within_an_answer_parts_nothing(answers):
    assert choices(sheet({"Q": answers})) == {"Q": dict.fromkeys(answers, 60 // len(answers))}


@pytest.mark.parametrize("codes", ["0 1 2", "101 102 103"])
def test_lists_of_codes_are_no_numbers(codes):
    a, b, c = codes.split()
    cells = sheet({"Q": [a, b, c, f"{a},{b}", f"{a},{c}"]})
    assert choices(cells) == {"Q": {a: 36, b: 24, c: 24}}


def test_half_points_with_a_comma_are_numbers():
    cells = sheet({"Taste": ["1", "2", "2,5", "3", "3,5", "4", "5"]})
    assert first_values(cells, 3) == {"Taste": [1, 2, 2.5]}
    assert (
        first_values(sheet({"Taste": ["1", "2", "3", "1,5"]}), 4, "decimal=comma")["Taste"][3]
        == 1.5
    )


def test_an_option_may_hold_a_comma_of_its_own():
    cells = sheet({"Q": ["Speed", "Cost, with tax", "Speed, Cost, with tax"]})
    assert choices(cells) == {"Q": {"Speed": 40, "Cost, with tax": 40}}


def test_checkbox_columns_are_one_question():
    off = "Not selected"
    cells = sheet(
        {"q3_1": ["Tea", off, "NA"], "q3_2": ["Milk", "Milk", "NA"], "q3_3": [off, off, "NA"]}
    )
    cells[1][1] = off
    assert roles(cells) == ["multi-select"] * 3
    assert choices(cells) == {"q3": {"Tea": 20, "Milk": 39, "q3_3": 0}}
    assert coded(cells).choice_questions[0].answered.sum() == 40


@pytest.mark.parametrize("headers", [("Who", "Item", "Score"), ("回答者ID", "内容", "回答")])
def test_a_row_for_each_answer_is_refused_with_the_cause(headers):
    long = np.tile(np.arange(100, 130), 4), np.repeat(list("wxyz"), 30), opinions(4, 30).ravel()
    with pytest.raises(xlpls.InputError, match="a row for each answer"):
        coded(table(dict(zip(headers, long, strict=True))))


def test_a_tasting_with_several_rows_for_each_judge_is_read():
    keys = {"Judge ID": np.tile(np.arange(30), 4), "Item": np.repeat(list("wxyz"), 30)}
    cells = table(keys | dict(zip(["Aroma", "Taste", "Look"], opinions(3, 120), strict=True)))
    assert list(columns("CODE", cells)) == ["Aroma", "Taste", "Look"]


def test_exclude_rows_takes_ids():
    cells = table({"ID": range(501, 901), "A": opinions(1)[0], "B": opinions(1, seed=1)[0]})
    assert first_values(cells, 3, "exclude_rows=501,503")["A"] == [None, cells[2][1], None]
    assert "exclude_rows asks: 2." in findings(cells, "exclude_rows=501,503")


def test_first_and_later_mentions_are_one_question():
    tv, phone, radio = "1 = TV", "2 = Phone", "3 = Radio"
    cells = sheet(
        {
            "Q9_1. Devices": [tv, tv, phone, radio],
            "Q9_2. Devices": [phone, phone, radio, None],
            "Q9_3. Devices": [radio, None, None, None],
        }
    )
    assert roles(cells) == ["multi-select"] * 3
    assert choices(cells) == {"Devices": {tv: 30, phone: 45, radio: 45}}


def test_a_column_for_each_rank_is_a_ranking():
    fruit = ["Apple", "Mango", "Pear"]
    cells = sheet({f"Order them. [Rank {k}]": fruit[k:] + fruit[:k] for k in range(3)})
    assert roles(cells) == ["ranking"] * 3


def test_a_grid_of_yes_and_no_is_one_question():
    ticks = {"Phone": ["Yes", "No", "N/A"], "TV": ["Yes", "Yes", "N/A"], "Fax": ["No", "No", "N/A"]}
    cells = sheet({f"What do you own? [{item}]": answers for item, answers in ticks.items()})
    assert choices(cells) == {"What do you own?": {"Phone": 20, "TV": 40, "Fax": 0}}
    assert coded(cells).choice_questions[0].answered.sum() == 40


def test_every_item_of_two_like_grids_says_which_grid_it_is_in():
    asked = "请您评价以下各项服务对您"
    headers = [f"1、{asked}的重要程度—速度", "1、包装", f"2、{asked}目前满意度—速度", "2、包装"]
    assert labels(headers) == [
        f"{q}: {i}" for q in ("重要程度", "目前满意度") for i in ("速度", "包装")
    ]


def test_a_box_in_which_most_wrote_nothing_is_still_free_text():
    written = [f"my friend {chr(97 + i)}{chr(97 + k)}" for i in range(8) for k in range(5)]
    cells = table({"Q7": [*written, *written[:3], *["None"] * 157], "Q8": opinions(1, 200)[0]})
    assert roles(cells) == ["free text", "item"]


def test_what_limesurvey_computed_is_no_item():
    assert labels(["{sum(a.NAOK, b.NAOK)}", "Dernière page", "Food", "Bar"]) == ["Food", "Bar"]


def test_a_choice_in_another_case_counts_under_its_commonest_spelling():
    cells = sheet({"Q": ["Bus", "Bus", "bus", "Car", "Car", "CAR."]})
    assert choices(cells) == {"Q": {"Bus": 30, "Car": 30}}


def test_sliders_that_go_together_are_items_but_shares_of_a_total_are_not():
    slid = opinions(3, points=101, middle=75) - 1
    assert roles(table(dict(zip("ABC", slid, strict=True)))) == ["item"] * 3
    shares = np.rint(100 * np.random.default_rng(0).dirichlet([0.2] * 3, 400)).T
    assert roles(table(dict(zip("ABC", shares, strict=True)))) == ["number"] * 3


def test_a_label_keeps_the_words_that_tell_it_from_its_neighbours():
    stem = "Thinking about your last stay at one of our hotels, how would you rate the {} of it?"
    headers = [stem.format(word) for word in ("price", "comfort", "location")]
    headers += [f"{stem.format(word)} [{item}]" for word in ("speed", "manner") for item in "AB"]
    headers += ["Which apply? [Mood [affective] disorders]", "Which apply? [Others]"]
    labels = [entry.label for entry in coded(sheet(dict.fromkeys(headers, AGREE))).codebook]
    assert [label.split()[0] for label in labels[:3]] == ["price", "comfort", "location"]
    assert [label.split()[0] for label in labels[3:7]] == ["speed", "speed", "manner", "manner"]
    assert labels[7] == "Mood [affective] disorders"
