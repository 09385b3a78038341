"""Seeded property tests: any cells give a result or an InputError, and a codebook round-trips."""

import random
from contextlib import suppress
from datetime import date, datetime, time, timedelta

import pytest

import xlpls
from tests.reading.survey.helpers import AGREE, coded
from xlpls.analyses.survey.codebook.findings import reading_notes
from xlpls.reading.survey.codebook.entries import Role

ODD = [
    *(None, "", " ", ",", ";", ", ,", "┋", "|", "→", "\n", "、", "()", "(", "[]", "?", "-", "…"),
    *("0", "1,3", "1,", ",5", "1.5", "-0", "1e400", "٣", "²", "①", "★★", "9" * 400, "a" * 400),
    *(0, 1, 11, 99, -1, -99, 0.5, 1e300, -1e300, 1e-300, float("inf"), float("nan"), True, False),
    *(date.max, datetime.min, time(1, 2), timedelta(days=-3), "#N/A", "#DIV/0!", "=1+1", "'x"),
    *("Yes", "no", "N/A", "Other", "missing", "a@b.co", "Ann Lee", "1 = ", "(1)", "3 = 4", "x"),
    *("Total", "Average", "Not selected", "0 times a day", "every 0 days", "1 < 2", "Why?", "{}"),
]
ANSWERS = [
    *(AGREE, [1, 2, 3, 4, 5], list(range(11)), list(range(1, 12)), [-2, -1, 0, 1, 2], [0, 1]),
    *([1, None], ["Yes", "No"], ["Tea", None], list(range(0, 101, 5)), [1.5, 2.25, 7]),
    *(["Tea", "Tea, Milk", "Milk", "Milk, hot, Tea"], ["a;b;c;", "b;a;c;"], ["1,2", "2", "1"]),
    *(["1 = Poor", 2, 3, 4, "5 = Good"], ["Poor", 2, 3, "Good"], ["Meh", "Yuck", "Wow"]),
    *(
        ["不満", "やや不満", "普通", "満足"],
        ["Never", "Once a week", "Daily"],
        ["1-2", "3-5", "6+"],
    ),
    ["Not at all zesty", "Somewhat zesty", "Very zesty", "I don't use it"],
]
HEADERS = [
    *("Q1", "q1", "Q1_1", "Q1_2", "Rate [a]", "Rate [b]", "Rate [a [b]]", "Why? - x", "Why? - y"),
    *("Age", "Name", "Comments", "Status", "Weight", "ID", "Recommend us?", "Taste (1-5)", "Tea"),
    *(
        "Work life",
        "Worklife",
        "5、口味",
        "5、环境(面)",
        "v1. Taste",
        "Taste (1 = good)",
        "Taste (2)",
    ),
]
REPLIES = ["yes", "reversed", "one question", "1 to 7", "5 to 1", "0 to 0", "Wow < Meh", "<", "1"]
REPLIES += [role.word for role in Role]
FORMULAS = ["CODE", "ITEMS", "FREQUENCIES", "DOUBTS"]


def messy_export(rng):
    rows, mess = rng.choice([1, 2, 5, 12, 30, 70]), rng.choice([0, 0.02, 0.3])

    def cell(usual):
        return rng.choice(ODD if rng.random() < mess else usual)

    columns = []
    for _grid in range(rng.randint(1, 4)):
        answers = rng.choice([*ANSWERS, rng.sample(ODD, 3)])
        columns += [[cell(answers) for _row in range(rows)] for _column in range(rng.randint(1, 4))]
    header = [[cell(HEADERS) for _column in columns] for _row in range(rng.choice([0, 1, 1, 1, 2]))]
    return [*header, *map(list, zip(*columns, strict=True))]


def results(cells, book=None):
    """Each formula's cells, or None where it refuses."""
    found = dict.fromkeys(FORMULAS)
    for name in FORMULAS:
        with suppress(xlpls.InputError):
            found[name] = xlpls.call(f"SURVEY_{name}", cells, book)
    return found


def check(seed):
    rng = random.Random(seed)
    cells = messy_export(rng)
    first = results(cells)
    if first["DOUBTS"] is None:
        return
    book = [*first["DOUBTS"], [""], *xlpls.call("SURVEY_CODEBOOK", cells)]
    book = [[*row, *[""] * (8 - len(row))] for row in book]
    assert results(cells, book) == first, "the unedited codebook changes the reading"

    for row, doubt in zip(book[1:], coded(cells).doubts, strict=False):
        row[1] = rng.choice(doubt.replies)
    try:
        assert not coded(cells, None, book).doubts, "a reply that is offered must settle its doubt"
    except xlpls.InputError as error:
        # What one person wrote is not listed, and must not be dropped from a new item in silence.
        if "to which the codebook gives no value" not in str(error):
            raise

    for _edit in range(rng.randint(1, 3)):
        rng.choice(book)[rng.randrange(8)] = rng.choice(rng.choice([ODD, REPLIES]))
    results(cells, book)


@pytest.mark.parametrize("start", range(0, 200, 50))
def test_any_export_is_read_or_refused_and_its_own_codebook_is_accepted(start):
    for seed in range(start, start + 50):
        check(seed)


def check_options(seed):
    rng = random.Random(seed)
    cells = messy_export(rng)

    def name():
        return str(rng.choice(cells[0]))[:20]

    settings = {key: name() for key in ("y", "items", "exclude", "by", "id", "weights")} | {
        "where": f"{name()}{rng.choice(['=', '<>', '>='])}{rng.choice(cells[-1])}",
        "exclude_rows": "1",
        "best": "low",
        "scale": rng.choice(["1-5", "0-10"]),
        "header": rng.choice([True, False]),
        "decimal": "comma",
    }
    chosen = dict(rng.sample(sorted(settings.items()), rng.randint(1, 2)))
    own_scale = [rng.choice(ANSWERS)] if rng.random() < 0.2 else None
    with suppress(xlpls.InputError):
        read = coded(cells, chosen, own_scale)
        assert all(len(finding.text) <= 255 for finding in reading_notes(read))
        assert all(len(doubt.question) <= 255 for doubt in read.doubts)
        assert all(question.choices for question in read.choice_questions)


def test_any_option_is_obeyed_or_refused():
    for seed in range(200):
        check_options(seed)
