"""Labels that agree with their figures, and that can be told apart when they are cut."""

from itertools import product

import numpy as np
import pytest

import xlpls
from tests.reading.survey.helpers import findings, opinions, table
from xlpls.analyses.survey.phrases import marked_reversed, shortened

FOOD, STAFF = opinions(2)
[HARD] = opinions(1, middle=4.2, seed=1)


def row_of(formula, cells, word, options="", codebook=None):
    header, *rows = xlpls.call(f"SURVEY_{formula}", cells, codebook, options)
    return dict(zip(header, next(row for row in rows if word in row[0]), strict=True))


@pytest.mark.parametrize(
    ("asked", "label"),
    [
        ("How hard was it? (1 = easy, 5 = hard)", "How hard was it? (5 = easy, 1 = hard)"),
        (
            "How were the last 5 days, 1 being good and 5 being bad?",
            "How were the last 5 days, 5 being good and 1 being bad?",
        ),
        (
            "How hard was it to book your room? (1 = easy, 5 = hard)",
            "How hard was it to book your room? (reversed)",
        ),
    ],
)
def test_a_turned_ratings_label_mean_and_shares_agree(asked, label):
    cells = table({"Food": FOOD, "Staff": STAFF, asked: HARD})
    found = row_of("ITEMS", cells, "How")
    assert found["Mean"] == pytest.approx(6 - HARD.mean())
    assert found["Item"] == label
    shares = row_of("DISTRIBUTION", cells, "How", "grid=2")
    assert shares["1 (answered 5)"] == pytest.approx(np.mean(HARD == 5))


def test_printed_codes_do_not_belie_the_mean():
    answers = np.array(["1 - Very good", "2 - Good", "3 - Fair", "4 - Poor", "5 - Very poor"])
    cells = table({"Food": answers[FOOD - 1], "Wait": answers[HARD - 1]})
    assert row_of("DISTRIBUTION", cells, "Wait")["1 = Very poor"] == np.mean(HARD == 5)


def test_a_client_is_told_what_best_low_turned():
    cells = table({"Food": FOOD, "Staff": STAFF})
    assert "high is good: “Food”, “Staff”." in findings(cells, "best=low; client=TRUE")


def test_a_scale_from_zero_is_reversed_within_its_ends():
    calm, rested, stress = opinions(3, points=11) - 1
    cells = table({"Calm": calm, "Rested": rested, "Stress": stress})
    codebook = xlpls.call("SURVEY_CODEBOOK", cells)
    next(row for row in codebook if row[0] == "Stress")[2] = "yes"
    found = row_of("ITEMS", cells, "Stress", codebook=codebook)
    assert (found["Item"], found["Mean"]) == (
        "Stress (reversed)",
        pytest.approx(10 - stress.mean()),
    )
    shares = row_of("DISTRIBUTION", cells, "Stress", "grid=2", codebook)
    assert shares["0 (answered 10)"] == np.mean(stress == 10)


@pytest.mark.parametrize(
    ("pattern", "firsts", "seconds"),
    [
        (
            "Thinking of your last stay, how did the {} at this hotel compare in {} with others?",
            ["restaurant", "reception"],
            ["speed", "price", "courtesy"],
        ),
        (
            "前回のご宿泊を思い出してください。当ホテルの{}は、"
            "ほかのホテルと比べたときに{}の点でどの程度ご満足いただけるものでしたでしょうか",
            ["レストラン", "フロント"],
            ["速さ", "料金"],
        ),
    ],
)
def test_a_cut_label_keeps_the_words_that_tell_it_from_its_neighbours(pattern, firsts, seconds):
    labels = {pattern.format(*words): words for words in product(firsts, seconds)}
    for label, words in labels.items():
        short = shortened(label, 44, list(labels))
        assert len(short) <= 44
        assert all(word in short for word in words), short


def test_a_label_without_a_like_neighbour_keeps_its_start_and_its_mark():
    label = "I often feel worn out by the end of a working day at this company"
    assert shortened(label, 30, [label, "Pay"]) == "I often feel worn out by the…"
    assert shortened(marked_reversed(label), 40) == "I often feel worn out by the… (reversed)"


def test_findings_name_long_items_by_their_own_words():
    topics = ["cleanliness", "breakfast", "parking", "quietness"]
    starts = ["During your most recent stay with us", "Over the course of your last visit here"]
    labels = [
        f"{starts[j % 2]}, did the {topic} live up to all that you had been led to expect of it?"
        for j, topic in enumerate(topics)
    ]
    ratings = [opinions(1, middle=2.4 + j / 2, seed=j)[0] for j in range(4)]
    text = findings(table(dict(zip(labels, ratings, strict=True))))
    assert all(topic in text for topic in topics)


def test_a_half_rounds_in_a_sentence_as_it_does_in_a_cell():
    overall = np.r_[[1, 5, 2, 4], [2] * 3, [3] * 33]  # 2.925
    text = findings(table({"Food": overall, "Staff": 6 - overall, "Overall": overall}), "y=Overall")
    assert "averages 2.93" in text
    assert "“Food” (2.93)" in text
