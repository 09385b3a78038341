from pathlib import Path

import pytest

import xlpls
from tests.survey.helpers import AGREE, coded, export, findings, first_values, sheet
from xlpls.reading.survey.codebook_rows import is_codebook
from xlpls.reading.survey.stored import read_codebook

ODD = ["Meh", "Yuck", "Wow"]
CELLS = sheet({"Taste": AGREE, "Price": [1, 2, 3, 4, 5, 99], "Soup": ODD, "Salad": ODD})


def codebook(cells=CELLS, options=None):
    return xlpls.call("SURVEY_CODEBOOK", cells, None, options)


def edited(book, *changes):
    """Each change: the text that marks a row, the column to change, and the new cell."""
    for text, column, cell in changes:
        next(row for row in book if text in (row[0], row[3]))[column] = cell
    return book


@pytest.mark.parametrize("language", ["en", "ja", "zh"])
@pytest.mark.parametrize("name", ["qualtrics.csv", "wenjuanxing.xlsx", "clean.csv"])
def test_an_unedited_codebook_in_any_language_changes_nothing(name, language):
    cells = export(name)
    book = codebook(cells, f"best=low; language={language}")
    assert is_codebook(book[:10])
    assert not is_codebook(cells[:10])
    assert xlpls.call("SURVEY_CODE", cells, book) == xlpls.call(
        "SURVEY_CODE", cells, None, "best=low"
    )
    assert not coded(cells, None, book).needs_direction


def test_a_version_1_codebook_stays_readable():
    book = read_codebook(Path(__file__).with_name("codebook_version_1.csv"))
    assert first_values(CELLS, 3, None, book) == {
        "Taste": [5, 4, 3],
        "Price": [5, 4, 3],
        "Soup": [2, 1, 3],
        "Salad: Meh": [1, 0, 0],
        "Salad: Wow": [0, 0, 1],
        "Salad: Yuck": [0, 1, 0],
    }


def test_edits_take_effect():
    book = edited(
        codebook(),
        ("Taste", 2, "Yes"),
        ("Price", 1, "left out"),
        ("Yuck", 4, 1),
        ("Meh", 4, "2"),
        ("Wow", 4, "missing"),
    )
    assert first_values(CELLS, 3, None, book) == {
        "Taste": [5, 4, 3],
        "Soup": [2, 1, None],
        "Salad": [2, 1, None],
    }
    assert "Reversed as the codebook says: Taste." in findings(CELLS, None, book)


def test_a_codebook_typed_with_commas_or_capitals():
    book = edited(codebook(), ("Yuck", 4, "0,0"), ("Meh", 4, "2,5"), ("Wow", 4, "25,000"))
    book[0][0] = book[0][0].upper()
    assert first_values(CELLS, 3, None, book)["Soup"] == [2.5, 0, 25_000]


def test_the_codebook_remembers_the_outcome_until_another_is_chosen():
    book = codebook(options="y=Taste")
    assert [e.role.word for e in coded(CELLS, None, book).codebook[:2]] == ["outcome", "item"]
    assert [e.role.word for e in coded(CELLS, "y=Price", book).codebook[:2]] == ["item", "outcome"]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (("Taste", 1, "itme"), "row 2: “itme” is no role"),
        (("Taste", 2, "perhaps"), "row 2: Reversed is “perhaps”"),
        (("Agree", 2, "yes"), "row 6: Mark an item as reversed in the row that has its name"),
        (("Agree", 4, "four"), "row 6: The value is “four”"),
        (("Agree", 4, None), "“Agree” of “Taste” has no value"),
        (("Agree", 3, "Neutral"), "row 6: “Neutral” is listed twice"),
        (("Agree", 3, "Fine"), "has the answer “Agree”, to which the codebook gives no value"),
        (("Taste", 0, "Tast"), "has a column “Tast”, and the data has none"),
        (("Soup", 1, "item"), "of “Soup” has no value"),
        (("Answer", 0, "Column [xlpls codebook 3]"), "later xlpls"),
    ],
)
def test_a_bad_edit_says_where(change, message):
    with pytest.raises(xlpls.InputError, match=message):
        xlpls.call("SURVEY_CODE", CELLS, edited(codebook(), change))


@pytest.mark.parametrize(
    "names", [["Ann Lee", "Bo Chen", "Cy O'Neil"], ["佐藤 花子", "鈴木　一郎"], ["王伟", "李小明"]]
)
def test_names_under_any_header_are_not_listed(names):
    assert codebook(sheet({"Q9": names}))[1:] == [["Q9", "category", "", "", "", "", "Q9"]]
