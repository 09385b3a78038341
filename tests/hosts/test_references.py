"""How a formula is rewritten when the tables that it reads move and change."""

import pytest

from xlpls.hosts.macros.references import Block, Move, NamedTable, Redirection

LOADINGS = [["Variable", "PC1", "PC2"], ["a", 1, 2], ["b", 3, 4], ["c", 5, 6], ["d", 7, 8]]


def table(sheet, address, rows):
    block = Block.at(sheet, address)
    left = [None] * (block.columns.first - 1)
    return NamedTable(block, [[]] * (block.rows.first - 1) + [left + row for row in rows])


def rewritten(formula, rows=LOADINGS, sheet="Loadings"):
    """The table moves from E6 on `sheet` to A10 on PCA Variables, and becomes `rows`."""
    new = table("PCA Variables", f"A10:{'ABCD'[len(rows[0]) - 1]}{9 + len(rows)}", rows)
    moves = [Move(table(sheet, "E6:G10", LOADINGS), new, set("abcde"))]
    names = {"tbl_scores": "tbl_scores_2", "tbl_gone": None}
    redirection = Redirection(moves, {sheet: "old"}, {sheet: "PCA Variables"}, names)
    text, is_lost = redirection.rewrite(formula)
    return text.replace("'PCA Variables'", "new"), is_lost


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("=Loadings!F8", "=new!B12"),
        ("=2*Loadings!$F8+Loadings!G$7", "=2*new!$B12+new!C$11"),
        ("=$Loadings.$F$7:$G$8", "=$new.$B$11:$C$12"),
        ("=SUM(Loadings.F7:Loadings.F8;1)", "=SUM(new.B11:B12;1)"),
        ('=VLOOKUP("b",Loadings!E:G,2,0)', '=VLOOKUP("b",new!A:C,2,0)'),
        ("=SUM(Loadings!F7:F1000)", "=SUM(new!B11:B1004)"),
        ("=Loadings!8:8", "=new!12:12"),
        ("=Loadings!A1", "=new!A1"),
        ("=INDEX(tbl_scores,2,2)+my_tbl_scores", "=INDEX(tbl_scores_2,2,2)+my_tbl_scores"),
    ],
)
def test_a_reference_follows_its_table(formula, expected):
    assert rewritten(formula) == (expected, False)


@pytest.mark.parametrize(
    "formula",
    [
        '="Loadings!F8 and tbl_gone"',
        "=MyLoadings!F8+My.Loadings!F8",
        "='My Loadings'!F8",
        "=[other.xlsx]Loadings!F8",
        "='file:///other.ods'#$Loadings.F8",
    ],
)
def test_texts_other_sheets_and_other_files_are_left_alone(formula):
    assert rewritten(formula) == (formula, False)


@pytest.mark.parametrize(("sheet", "written"), [("Scores (2)", "'Scores (2)'"), ("概要", "概要")])
def test_a_sheet_is_known_in_quotes_and_in_kanji(sheet, written):
    assert rewritten(f"={written}!F8", sheet=sheet) == ("=new!B12", False)


def without(label):
    return [row for row in LOADINGS if row[0] != label]


@pytest.mark.parametrize(
    ("address", "rows", "expected"),
    [
        ("F9", without("a"), "B12"),
        ("F7:F9", without("a"), "B11:B12"),
        ("F7:F10", [*LOADINGS, ["e", 9, 9]], "B11:B15"),
        ("E6:G10", without("d"), "A10:C13"),
        ("F7:G7", [[*row, "PC3"] for row in LOADINGS], "B11:C11"),
        ("F7", [LOADINGS[0], *LOADINGS[:0:-1]], "B14"),
        ("F7:F8", [LOADINGS[0], *LOADINGS[:0:-1]], "B11:B12"),  # the first two of a ranking
        ("F8", [["変数", "Size", "PC2"], *LOADINGS[1:]], "B12"),
    ],
)
def test_a_cell_is_found_by_its_label_and_its_header(address, rows, expected):
    assert rewritten(f"=Loadings!{address}", rows) == (f"=new!{expected}", False)


@pytest.mark.parametrize(
    ("address", "rows"),
    [
        ("F8", without("b")),
        ("F10", [*without("d"), ["e", 9, 9]]),  # another variable in its place
        ("G8", [row[:2] for row in LOADINGS]),
        ("K20", LOADINGS),  # something that the user had added
    ],
)
def test_a_cell_that_is_gone_is_never_mistaken_for_another(address, rows):
    assert rewritten(f"=Loadings!{address}", rows) == (f"='old'!{address}", True)


def test_a_name_that_is_gone_is_lost():
    assert rewritten("=SUM(tbl_gone)") == ("=SUM(tbl_gone)", True)
