from pathlib import Path

import openpyxl
import pytest

import xlpls
from tests.reading.survey.helpers import (
    AGREE,
    EXPORTS,
    coded,
    export,
    findings,
    first_values,
    grid,
    sheet,
)
from tests.support import named_tables, run
from xlpls.reading.survey.codebook.rows import is_codebook
from xlpls.reading.survey.codebook.stored import read_codebook

EDITED = Path(__file__).with_name("codebooks") / "edited.csv"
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
    book = read_codebook(EDITED)
    assert first_values(CELLS, 3, None, book) == {
        "Taste (reversed)": [5, 4, 3],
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
        "Taste (reversed)": [5, 4, 3],
        "Soup": [2, 1, None],
        "Salad": [2, 1, None],
    }
    assert "Reversed as the codebook says: Taste" in findings(CELLS, None, book)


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
        (("Salad", 3, "Scale 9"), "No answers are listed for “Scale 9”"),
        (("Answer", 0, "Column [xlpls codebook 4]"), "later xlpls"),
    ],
)
def test_a_bad_edit_says_where(change, message):
    with pytest.raises(xlpls.InputError, match=message):
        xlpls.call("SURVEY_CODE", CELLS, edited(codebook(), change))


@pytest.mark.parametrize(
    "names", [["Ann Lee", "Bo Chen", "Cy O'Neil"], ["佐藤 花子", "鈴木　一郎"], ["王伟", "李小明"]]
)
def test_names_under_any_header_are_not_listed(names):
    assert codebook(sheet({"Q9": names}))[1:] == [["Q9", "category", "", "", "", "", "Q9", ""]]


@pytest.mark.parametrize("name", ["qualtrics.csv", "japanese_title_rows.xlsx", "wenjuanxing.xlsx"])
def test_a_codebook_that_the_first_release_wrote_opens_whole(name):
    """They were written with best=low, which turns only the Japanese file's bare numbers round."""
    book = read_codebook(Path(__file__).with_name("codebooks") / f"{Path(name).stem}.csv")
    assert book[0][0].endswith("[xlpls codebook 1]")
    clean = [[float(text) if text else None for text in row[1:]] for row in export("clean.csv")[1:]]
    if name.startswith("japanese"):
        clean = [[value and 6 - value for value in row] for row in clean]
    found = xlpls.call("SURVEY_CODE", export(name), book)
    assert [row[1:] for row in found[1:]] == clean
    assert coded(export(name), None, book).settled == set(range(len(coded(export(name)).codebook)))


@pytest.mark.parametrize("version", [1, 2])
def test_an_earlier_release_s_report_gives_the_numbers_that_it_holds(version):
    """Releases 0.1 and 0.2 wrote them for mixed.csv, the second in Japanese."""
    report = EDITED.with_name(f"format_{version}.xlsx")
    book, cells = read_codebook(report), export("mixed.csv")
    assert f"[xlpls codebook {version}]" in str(book)
    found = xlpls.call("SURVEY_CODE", cells, book)
    assert [row[1:] for row in found[1:]] == [
        list(row[1:]) for row in named_tables(report)["tbl_coded"][1:]
    ]
    assert [len(doubt.columns) for doubt in coded(cells, None, book).doubts] == [4] * (version - 1)


def test_format_2_s_best_answer_and_edits_hold_when_its_report_is_run_again(tmp_path):
    book = openpyxl.load_workbook(EDITED.with_name("format_2.xlsx"))
    rows = {row[0].value: row for row in book["コードブック"].rows}
    assert rows["How often? [A]"][4].value == "Daima?"
    rows["How often? [A]"][4].value, rows["Taste"][6].value = "Kamwe", "Flavour"
    book.save(edited := tmp_path / "edited.xlsx")
    again = tmp_path / "again.xlsx"
    run("survey", EXPORTS / "mixed.csv", "--setup", edited, "--best", "low", "-o", again)
    before = named_tables(EDITED.with_name("format_2.xlsx"))["tbl_coded"]
    header, first, *_rest = named_tables(again)["tbl_coded"]
    # What was not edited is read afresh, so best=low turns Price and Staff round.
    assert list(first[1:]) == [n if j == 4 else 6 - n for j, n in enumerate(before[1][1:])]
    assert header[5] == "Flavour"


def test_a_scale_is_listed_once_in_its_likeliest_order():
    answers = ["Not at all zesty", "Somewhat zesty", "Woah", "Extremely zesty"]
    book = codebook(sheet(dict.fromkeys("ABC", answers[::-1])))
    assert [row[3] for row in book[1:] if row[0]] == ["Scale 1"] * 3
    listed = [row[3] for row in book[1:] if not row[0]]
    assert sorted(listed) == sorted(answers)
    assert [answer for answer in listed if answer != "Woah"] == [*answers[:2], answers[3]]


def test_values_hold_for_a_column_that_the_codebook_lacks():
    book = edited(codebook(), ("Yuck", 4, 1), ("Meh", 4, 2), ("Wow", 4, 3))
    later = sheet({"Taste": AGREE, "Price": [1], "Soup": ODD, "Salad": ODD, "Pie": ODD})
    assert first_values(later, 3, None, book)["Pie"] == [2, 1, 3]


def test_values_of_format_1_hold_for_the_other_columns_too():
    book = [list(row) for row in read_codebook(EDITED)]
    assert first_values(CELLS, 3, None, edited(book, ("Salad", 1, "unknown scale")))["Salad"] == [
        2,
        1,
        3,
    ]


def test_a_column_can_differ_from_its_scale():
    cells = sheet({"A": AGREE, "B": AGREE})
    book = [*codebook(cells), ["", "", "", "Neutral", "missing"]]
    assert first_values(cells, 3, None, book) == {"A": [1, 2, 3], "B": [1, 2, None]}


def test_values_make_a_category_an_item():
    cells = sheet({"Size": ["Venti", "Grande", "Tall"]})
    book = edited(codebook(cells), ("Tall", 4, 1), ("Grande", 4, 2), ("Venti", 4, 3))
    assert first_values(cells, 3, None, book) == {"Size": [3, 2, 1]}


@pytest.mark.parametrize("best", ["Kamwe", "Daima"])
def test_the_direction_is_unknown_until_the_best_answer_is_chosen(best):
    cells = grid(["Kamwe", "Nadra", "Wastani", "Aghalabu", "Daima"])
    book = codebook(cells)
    assert not any(item.direction_known for item in coded(cells, None, book).variables)
    book[1][4] = best
    found = {(v.direction_known, v.high_answer) for v in coded(cells, None, book).variables}
    assert found == {(True, best)}
    book[1][4] = "Nadra"
    with pytest.raises(xlpls.InputError, match="“Nadra” does not say how to read"):
        coded(cells, None, book)


def test_a_label_names_its_item_everywhere():
    cells = export("clean.csv")
    book = edited(codebook(cells), ("Taste", 6, "Flavour"))
    assert "Flavour" in findings(cells, "y=Overall", book)
    assert "Taste" not in findings(cells, "y=Overall", book)
    for name in ("Taste", "Flavour"):
        assert list(first_values(cells, 1, f"items={name}", book)) == ["Flavour"]
    assert xlpls.call("SURVEY_CODEBOOK", cells, book)[2][6] == "Flavour"
    with pytest.raises(xlpls.InputError, match="two columns have the label"):
        coded(cells, None, edited(book, ("Freshness", 6, "flavour")))


def test_a_template_of_format_1_shows_a_whole_codebook():
    book = codebook(options="room=40x6")
    assert first_values(CELLS, 3, None, book) == first_values(CELLS, 3)


def test_an_empty_file_is_no_codebook(tmp_path):
    (empty := tmp_path / "book.xlsx").touch()
    done = run("survey", "--sample", "survey", "--codebook", empty, "-o", tmp_path / "out.xlsx")
    assert (done.exit_code, "is empty" in done.output) == (2, True)
