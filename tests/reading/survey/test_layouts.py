from datetime import datetime
from itertools import permutations

import pytest

import xlpls
from tests.reading.survey.helpers import (
    AGREE,
    GOOGLE_FORMS,
    coded,
    columns,
    export,
    findings,
    first_values,
    roles,
    sheet,
)

RATINGS = [1, 2, 3, 4, 5, 4, 3]


@pytest.mark.parametrize(
    "name",
    [
        GOOGLE_FORMS,
        "qualtrics.csv",
        "japanese_shift_jis.csv",
        "japanese_title_rows.xlsx",
        "semicolons_numbered_labels.csv",
        "wenjuanxing.xlsx",
    ],
)
def test_every_service_s_export_gives_the_clean_file_s_numbers(name):
    clean = [[float(text) if text else None for text in row[1:]] for row in export("clean.csv")[1:]]
    assert [row[1:] for row in xlpls.call("SURVEY_CODE", export(name))[1:]] == clean


def test_two_row_qualtrics_with_numeric_codes():
    cells = [
        ["V1", "V2", "V3", "V8", "V10", "Q1_1", "Q1_2", "Q2", "Q2_NPS_GROUP"],
        [
            "ResponseID",
            "ResponseSet",
            "Name",
            "StartDate",
            "Finished",
            "Rate us: - Taste",
            "Rate us: - Price",
            "Recommend?",
            "Recommend? - Group",
        ],
        *(
            [
                f"R_{i}x",
                "Default",
                "Anonymous",
                "2026-01-02 10:00",
                i % 2,
                i % 5 + 1,
                -99 if i == 1 else i % 4 + 2,
                i % 11,
                i % 3 + 1,
            ]
            for i in range(40)
        ),
    ]
    assert first_values(cells, 2) == {"Taste": [1, 2], "Price": [2, None], "Recommend?": [0, 1]}
    assert roles(cells, "y=Q2")[7] == "outcome"


def test_surveymonkey_s_question_covers_its_group():
    cells = [
        [
            "Respondent ID",
            "Collector ID",
            "Which did you order?",
            "",
            "How was the food?",
            "",
            "Why?",
        ],
        ["", "", "Soup", "Salad", "Taste", "Price", "Open-Ended Response"],
        *(
            [
                9000 + i,
                77,
                "Soup" * (i % 2),
                "Salad" * (i % 3 > 0),
                AGREE[i % 5],
                AGREE[-i % 5],
                f"reason {i}",
            ]
            for i in range(30)
        ),
    ]
    assert roles(cells) == ["id", "id", "multi-select", "multi-select", "item", "item", "free text"]
    assert coded(cells).codebook[5].column == "How was the food? - Price"
    assert first_values(cells, 3, "items=Which did you order?") == {
        "Soup": [0, 1, 0],
        "Salad": [0, 1, 1],
    }


def test_microsoft_forms():
    cells = sheet(
        {
            "ID": range(1, 61),
            "Start time": [datetime(2026, 1, 2, 9, minute) for minute in range(60)],
            "Completion time": [46024.4 + i / 100 for i in range(60)],
            "Email": ["anonymous"],
            "Name": [None],
            "Taste": ["1", "2", "3", "4", "5"],
            "Staff name": ["Ann Lee", "Bo Chen", "Cy Oda"],
            "What did you order?": ["Soup;Salad;", "Soup;", "Curry;Salad;"],
            "Rank these": ["Soup;Salad;Curry;", "Salad;Curry;Soup;", "Curry;Soup;Salad;"],
        }
    )
    assert roles(cells) == [
        "id",
        "metadata",
        "metadata",
        "personal",
        "empty",
        "item",
        "personal",
        "multi-select",
        "ranking",
    ]


def test_japanese_merged_headers_below_a_title():
    cells = [
        ["顧客満足度調査", None, None, None, None],
        ["実施日", datetime(2026, 4, 1), None, None, None],
        ["No.", "F1 年代", "Q1 各項目の満足度をお答えください。", None, None],
        [None, None, "味", "価格", "接客"],
        *([i + 1, i % 5 + 1, RATINGS[i % 7], RATINGS[-i % 7], i % 5 + 1] for i in range(40)),
    ]
    assert roles(cells) == ["id", "demographic", "item", "item", "item"]
    assert first_values(cells, 2) == {"味": [1, 2], "価格": [1, 3], "接客": [1, 2]}


def test_wenjuanxing_by_option_number():
    cells = sheet(
        {
            "序号": range(1, 61),
            "来自IP": ["10.0.0.1(北京)", "10.0.0.2(上海)"],
            "1、您的性别：": [1, 2],
            "2、您的年龄段：": RATINGS,
            "3、请评价—口味": [*RATINGS, -3],
            "3、价格": [5, -2, 4, 3, 2, 1],
            "4、点了什么(面)": [1, 0, -3],
            "总分": [12, 9, 15, 7, 20, 11],
        }
    )
    assert roles(cells) == [
        "id",
        "metadata",
        "demographic",
        "demographic",
        "item",
        "item",
        "multi-select",
        "metadata",
    ]


@pytest.mark.parametrize(
    "header",
    [
        "Age",
        "Age group",
        "What is your age?",
        "Q3. Region",
        "Household income",
        "Education level",
        "Department",
        "How many times did you visit?",
        "年代",
        "あなたの職業を教えてください。",
        "世帯年収",
        "您的学历是？",
        "3、您的月收入",
        "年齡",
    ],
)
def test_coded_demographics_are_no_items(header):
    assert roles(sheet({header: RATINGS, "Taste": RATINGS[::-1]})) == ["demographic", "item"]


@pytest.mark.parametrize(
    "header",
    [
        "Location",
        "Time",
        "Waiting time",
        "Weight",
        "Satisfaction with income",
        "Brand name",
        "Email support",
        "Value",
        "Good",
        "Feedback from my manager",
        "Average speed",
        "Manager",
        "Overall",
        "待ち時間",
        "收入满意度",
    ],
)
def test_items_whose_headers_sound_like_something_else(header):
    assert roles(sheet({"Taste": RATINGS[::-1], header: RATINGS})) == ["item", "item"]


def test_a_ranking_is_no_rating_but_can_be_chosen():
    ranks = list(zip(*permutations(range(1, 5)), strict=True))
    cells = sheet({"Taste": RATINGS, **dict(zip("ABCD", ranks, strict=True)), "Price": RATINGS})
    assert roles(cells) == ["item", *["ranking"] * 4, "item"]
    assert first_values(cells, 1, "items=A,D") == {"A (reversed)": [4], "D (reversed)": [1]}


@pytest.mark.parametrize(
    "answers",
    [["1,3", "2", "1", "2,3", "3"], ["1,3", 2.0, 1.0, "2,3", 3.0], ["1┋3", "2", "1", "2┋3", "3"]],
)
def test_one_comma_three_is_two_choices(answers):
    cells = sheet({"Taste": RATINGS, "Orders": answers})
    assert roles(cells) == ["item", "multi-select"]
    assert first_values(cells, 2, "items=Orders") == {
        "Orders: 1": [1, 0],
        "Orders: 2": [0, 1],
        "Orders: 3": [1, 0],
    }


def test_a_rare_one_comma_three_among_ratings_is_no_number():
    cells = sheet({"Taste": RATINGS}, rows=100)
    cells[1] = ["1,3"]
    assert first_values(cells, 2) == {"Taste": [None, 2]}


def test_a_chosen_nominal_question_becomes_indicators():
    cells = sheet({"Taste": RATINGS, "Seat": ["Bar", "Patio", "Inside", ""]})
    found = first_values(cells, 4, "items=Taste,Seat")
    assert list(found) == ["Taste", "Seat: Bar", "Seat: Inside", "Seat: Patio"]
    assert found["Seat: Patio"] == [0, 1, 0, None]


@pytest.mark.parametrize(
    "answers",
    [
        ["18-29", "30-44", "45-60"],
        ["1. Tokyo", "2. Osaka", "3. Nagoya"],
        ["20代", "30代", "40代"],
        ["Yes", "No"],
        [1, 2],
        [12.5, 80.25, 33.1, 7.75],
        ["1 year", "2 years", "3 years"],
    ],
)
def test_other_answers_are_no_ratings(answers):
    assert roles(sheet({"Q": answers, "Taste": RATINGS}))[0] != "item"


def test_yes_and_no_make_an_outcome_of_one_and_zero():
    assert first_values(sheet({"Bought": ["Yes", "No"], "Taste": RATINGS}), 2, "y=Bought")[
        "Bought"
    ] == [1, 0]


def test_empty_rows_totals_and_a_repeated_header_are_no_respondents():
    header, *body = sheet({"No.": range(1, 61), "Taste": RATINGS, "Price": RATINGS[::-1]})
    cells = [
        header,
        *body[:30],
        [None] * 3,
        header,
        *body[30:],
        ["Average", 3.1, 3.15],
        ["Source: our panel", "", ""],
    ]
    assert coded(cells).sheet.other_rows == (32, 63, 64)
    assert columns("ITEMS", cells)["Answered"] == [60, 60]
    assert len(xlpls.call("SURVEY_CODE", cells)) == len(cells)
    assert "repeated headers, previews or spam: row 33, 64, 65." in findings(cells)


def test_a_last_respondent_with_one_answer_is_no_footnote():
    cells = [*sheet({"A": AGREE, "B": AGREE}, rows=4), ["Strongly agree", None]]
    assert columns("CODE", cells)["A"] == [1, 2, 3, 4, 5]


def test_a_range_without_a_header_loses_no_row():
    assert xlpls.call("SURVEY_CODE", [["Agree"], ["Strongly disagree"], ["Neutral"]]) == [
        ["Row", "Column 1"],
        [1, 4],
        [2, 1],
        [3, 3],
    ]


def test_numbered_headers_beside_an_id():
    cells = sheet({"ID": range(101, 161), 1: RATINGS, 2: RATINGS[::-1], 3: RATINGS[1:]})
    assert first_values(cells, 1) == {"1": [1], "2": [3], "3": [2]}


def test_two_grids_with_the_same_items_keep_their_questions():
    names = [
        f"{topic} [{item}]" for topic in ("Importance", "Rating") for item in ("Taste", "Price")
    ]
    assert list(first_values(sheet(dict.fromkeys(names, AGREE)), 1)) == names


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        ([[None]], "empty"),
        ([["Taste", "Price"]], "no answers below"),
        (sheet({"Height": [170.5, 181.2, 166.1]}), "No column holds ratings"),
    ],
)
def test_a_sheet_without_ratings_is_refused(cells, message):
    with pytest.raises(xlpls.InputError, match=message):
        xlpls.call("SURVEY_CODE", cells)


def test_blank_lines_between_all_rows_change_nothing():
    cells = export("qualtrics.csv")
    spaced = [line for row in cells for line in (row, [])]
    assert findings(spaced, "y=Q2") == findings(cells, "y=Q2")


def test_qualtrics_previews_and_spam_are_no_respondents():
    statuses = ["Survey Preview", "Spam", *["IP Address"] * 58]
    cells = sheet({"Status": statuses, "Taste": AGREE, "Price": AGREE[::-1]})
    assert first_values(cells, 3)["Taste"] == [None, None, 3]
