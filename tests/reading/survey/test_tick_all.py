"""Tick-all questions in each layout: every option's count, on one base."""

import numpy as np
import pytest

import xlpls
from tests.reading.survey.helpers import coded, replying, table
from xlpls.reading.survey.codebook.doubts import Reason

OPTIONS = [
    ["Bus", "Train", "Bicycle (own, hired, or borrowed)", "Walking", "Taxi"],
    ["New job - Public", "New job - Private", "Health", "Family", "Study"],
    ["Health", "Moved: near", "Moved: far", "Books, films and music", "Other (please specify)"],
    ["Yes, by bus", "Yes, by train", "On foot", "Car, alone", "Car, shared"],
    ["電車", "バス（路線、高速）", "徒歩", "自転車", "その他"],
    ["Email", "Post", "电话", "Status", "Friends"],
]
TICKS = np.random.default_rng(0).random((400, 5)) < np.linspace(0.5, 0.1, 5)


def counted(cells, book=None):
    """Each question's base and counts."""
    return [
        (question.answered.sum(), {name: who.sum() for name, who in question.choices.items()})
        for question in coded(cells, None, book).choice_questions
    ]


def true(options, base=None):
    counts = dict(zip(options, TICKS.sum(axis=0), strict=True))
    return [(base or TICKS.any(axis=1).sum(), counts)]


def with_ids(header, rows):
    ids = ["ID", *[None] * (len(header) - 1), *range(1, len(rows) + 1)]
    return [[own, *row] for own, row in zip(ids, [*header, *rows], strict=True)]


@pytest.mark.parametrize("options", OPTIONS)
@pytest.mark.parametrize("tick", ["its name", 1])
@pytest.mark.parametrize("form", ["Your reasons for leaving. {}", "Why? [{}]", "Why? - {}", None])
def test_a_column_for_each_option(options, tick, form):
    rows = np.where(TICKS, options if tick == "its name" else tick, None).tolist()
    header = [list(map(form.format, options))] if form else [["Why?", *[None] * 4], options]
    assert counted(with_ids(header, rows)) == true(options)


@pytest.mark.parametrize("options", OPTIONS)
@pytest.mark.parametrize("joiner", [", ", ";", "┋"])
def test_one_column_that_lists_the_options(options, joiner):
    rows = [[joiner.join(np.array(options)[own])] for own in TICKS]
    [(base, counts)] = counted(with_ids([["How?"]], rows))
    assert [(base, dict(zip(options, sorted(counts.values())[::-1], strict=True)))] == true(options)


def test_the_codebook_mends_an_option_that_was_cut_at_its_comma():
    options = ["Paris", "Paris, Texas", "Texas", "Rome", "Oslo"]
    ticks = TICKS & ~np.c_[TICKS[:, 1:3].any(axis=1), np.zeros((400, 4), bool)]
    cells = with_ids([["Where?"]], [[", ".join(np.array(options)[own])] for own in ticks])
    assert "Paris, Texas" not in counted(cells)[0][1]
    book = [*xlpls.call("SURVEY_CODEBOOK", cells), ["", "", "", "Paris, Texas", "", "", "", ""]]
    assert counted(cells, book)[0][1] == dict(zip(options, ticks.sum(axis=0), strict=True))


@pytest.mark.parametrize(("yes", "no"), [("Yes", "No"), (1, 2), (1, 0)])
def test_any_columns_can_be_joined_in_the_codebook(yes, no):
    boxes = dict(zip("ABCDE", np.where(TICKS, yes, no).T, strict=True))
    cells = table({"A": boxes["A"], "Time": np.arange(400) / 7} | boxes)
    book = xlpls.call("SURVEY_CODEBOOK", cells)
    for row in book:
        row[7] = {"A": "Letters", "B": "letters."}.get(row[0], "Letters" * (row[0] in boxes))
    assert counted(cells, book) == true("ABCDE", base=400)


def test_boxes_with_no_shared_header_are_a_doubt_and_one_reply_joins_them():
    cells = with_ids([OPTIONS[1]], np.where(TICKS, 1, None).tolist())
    assert [(doubt.reason, len(doubt.columns)) for doubt in coded(cells).doubts] == [
        (Reason.TICK_BOXES, 5)
    ]
    assert counted(cells, replying(cells, "one question")) == true(OPTIONS[1])


def test_neighbouring_questions_keep_their_own_bases():
    header = [f"Part B. {question} [{o}]" for question in ("Used?", "Liked?") for o in "xyz"][:5]
    found = counted(with_ids([header], np.where(TICKS, 1, None).tolist()))
    assert [base for base, _counts in found] == [
        TICKS[:, :3].any(axis=1).sum(),
        TICKS[:, 3:].any(axis=1).sum(),
    ]


def test_a_lone_column_of_0_and_1_has_its_share():
    cells = table({"Drink": np.resize(["Tea", "Juice"], 40), "Member": np.resize([1, 0, 0, 0], 40)})
    assert xlpls.call("SURVEY_FREQUENCIES", cells)[-1][1:] == [10, 0.25]
