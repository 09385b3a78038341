"""The list of what to check, and the one reply that settles each line."""

from itertools import zip_longest

import numpy as np
import openpyxl
import pytest

import xlpls
from tests.reading.survey.helpers import (
    AGREE,
    coded,
    columns,
    export,
    findings,
    grid,
    opinions,
    replying,
    saved,
    table,
)
from tests.support import run
from xlpls.reading.survey.codebook.doubts import Reason

SWAHILI = ["Kamwe", "Nadra", "Wastani", "Aghalabu", "Daima"]
RATINGS = opinions(3)
BARE = table(dict(zip("ABC", RATINGS, strict=True)))
NOISE = np.random.default_rng(5).integers(1, 6, 400)


def reasons(cells, options=None, book=None):
    return [(doubt.reason, doubt.columns) for doubt in coded(cells, options, book).doubts]


@pytest.mark.parametrize(
    "name", ["qualtrics.csv", "wenjuanxing.xlsx", "semicolons_numbered_labels.csv"]
)
def test_a_clean_export_has_no_doubt(name):
    assert reasons(export(name)) == []
    assert "To check" not in findings(export(name))


def test_bare_numbers_are_one_doubt_until_their_direction_is_given():
    assert reasons(BARE) == [(Reason.ENDS, (0, 1, 2))]
    assert "To check: Doubts on how answers were read: 1." in findings(BARE)
    assert reasons(BARE, "best=high") == []
    assert reasons(BARE, "exclude=B") == [(Reason.ENDS, (0, 2))]


@pytest.mark.parametrize(
    ("reply", "first", "ends"),
    [
        ("yes", RATINGS[0], (1, 5)),
        ("はい", RATINGS[0], (1, 5)),
        ("reversed", 6 - RATINGS[0], (1, 5)),
        ("5 to 1", 6 - RATINGS[0], (1, 5)),
        (1.0, 6 - RATINGS[0], (1, 5)),
        ("１～７", RATINGS[0], (1, 7)),
        ("10 to 0", 10 - RATINGS[0], (0, 10)),
        ("1 to 4", np.where(RATINGS[0] < 5, RATINGS[0], np.nan), (1, 4)),
    ],
)
def test_one_reply_settles_all_the_columns_of_a_scale(reply, first, ends):
    read = coded(BARE, None, replying(BARE, reply))
    assert (read.doubts, [item.ends for item in read.variables]) == ([], [ends] * 3)
    np.testing.assert_array_equal(read.variables[0].values, first)


def test_a_reply_turns_a_scale_from_0_within_its_own_ends():
    given = opinions(3, points=5) - 1
    cells = table(dict(zip("ABC", given, strict=True)))
    found = coded(cells, None, replying(cells, "reversed")).variables[0].values
    assert found.tolist() == (4 - given[0]).tolist()


def test_a_doubt_stays_open_until_it_is_answered_and_gives_way_to_best():
    book = replying(BARE, None)
    assert reasons(BARE, None, book) == reasons(BARE)
    assert coded(BARE, "best=low", book).variables[0].values.tolist() == (6 - RATINGS[0]).tolist()


def test_a_reply_can_be_typed_over_the_mark_in_a_codebook_alone():
    book = xlpls.call("SURVEY_CODEBOOK", BARE)
    assert book[1][4] == "Check 1?"
    book[1][4] = "1 to 7"
    assert [item.ends for item in coded(BARE, None, book).variables] == [(1, 7)] * 3


def test_the_list_may_stand_beside_the_codebook_as_in_the_template():
    header, line, _blank, *book = replying(BARE, "1 to 7")
    pairs = zip_longest([header, line], book, fillvalue=[None] * 8)
    read = coded(BARE, None, [[*left[:5], *right] for left, right in pairs])
    assert [item.ends for item in read.variables] == [(1, 7)] * 3


def test_an_empty_row_in_the_list_loses_no_reply():
    header, *rest = replying(BARE, "yes")
    assert reasons(BARE, None, [header, [" "] * 8, *rest]) == []


def test_a_role_makes_ratings_choices():
    read = coded(BARE, None, replying(BARE, "category"))
    assert (read.variables, [q.label for q in read.choice_questions]) == ([], list("ABC"))


def test_an_order_from_the_data_is_a_doubt_and_a_reply_gives_its_direction():
    cells = grid(SWAHILI)
    assert reasons(cells) == [(Reason.ORDER, (0, 1, 2, 3, 4))]
    shown = coded(cells).codebook[0].order
    for reply, best in (("yes", shown[-1]), ("reversed", shown[0])):
        items = coded(cells, None, replying(cells, reply)).variables
        assert {(item.direction_known, item.high_answer) for item in items} == {(True, best)}


def test_an_unknown_scale_takes_a_typed_order():
    cells = grid(SWAHILI, people=15)
    assert reasons(cells) == [(Reason.UNKNOWN_ORDER, (0, 1, 2, 3, 4))]
    found = columns("CODE", cells, replying(cells, " < ".join(SWAHILI).lower()))
    assert list(found.values()) == opinions(5, 15).tolist()
    with pytest.raises(xlpls.InputError, match="spelled as in the data"):
        coded(cells, None, replying(cells, "Kamwe < Nadr < Wastani < Aghalabu < Daima"))
    with pytest.raises(xlpls.InputError, match="“no” does not say how to read"):
        coded(cells, None, replying(cells, "no"))


def test_numbers_that_go_with_no_rating_may_be_codes():
    cells = table(dict(zip("ABC", RATINGS, strict=True)) | {"Q7": NOISE})
    assert reasons(cells, "best=high") == [(Reason.MAY_BE_CODES, (3,))]
    assert reasons(cells, "best=high; y=Q7") == []


def test_numbers_on_an_unusual_scale_may_be_ratings():
    cells = table(dict(zip("ABC", opinions(3, points=13) - 1, strict=True)))
    assert reasons(cells) == [(Reason.MAY_BE_RATINGS, (0, 1, 2))]
    assert [v.ends for v in coded(cells, None, replying(cells, "0 to 12")).variables] == [
        (0, 12)
    ] * 3
    assert len(coded(cells, None, replying(cells, "item")).variables) == 3


def test_an_unknown_answer_that_many_gave_is_not_set_aside_in_silence():
    worded = np.array(AGREE, dtype=object)[RATINGS - 1]
    worded[:, :60] = "Depends on the branch"
    cells = table(dict(zip("ABC", worded, strict=True)))
    [doubt] = coded(cells).doubts
    assert (doubt.reason, "Depends on the branch" in doubt.text) == (Reason.SET_ASIDE, True)


def test_a_reply_on_the_sheet_outlasts_later_runs(tmp_path):
    source = saved(BARE, tmp_path / "in.csv")
    run("survey", source, "-o", tmp_path / "0.xlsx")
    book = openpyxl.load_workbook(tmp_path / "0.xlsx")
    line = next(row for row in book["Codebook"].rows if "Is 1 the worst" in str(row[0].value))
    assert line[0].row < 10
    line[1].value = "7 to 1"
    book.save(tmp_path / "0.xlsx")
    for number in (1, 2):
        before, after = (tmp_path / f"{n}.xlsx" for n in (number - 1, number))
        assert "Doubts" not in run("survey", source, "--setup", before, "-o", after).output
        values = {row[3]: row[4] for row in openpyxl.load_workbook(after)["Codebook"].values}
        assert (values["1"], values["7"]) == (7, 1)
