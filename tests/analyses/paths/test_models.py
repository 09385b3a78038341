"""A model's table as people type it, its mistakes, and its draft."""

import numpy as np
import pytest

import xlpls
from tests.analyses.paths.loyalty import DATA, ITEMS, MODEL, call, changed, model, with_column
from xlpls.analyses.paths.model_table import is_model

HEADER, *ROWS = MODEL


@pytest.mark.parametrize(
    "table",
    [
        ROWS,
        [["My model"], [], HEADER, ROWS[0], [None] * 5, *ROWS[1:], [None, None, None, False]],
        [[None, *row] for row in MODEL],
        [[row[0], row[1], row[4], row[2]] for row in MODEL],
        [["構成概念", "項目", "説明する概念", "形成的", "逆転項目"], *ROWS],
        [["Scale", "Questions", "Depends on", "Kind", "Turned round"], *ROWS],
        [["Factor", "Variables", "Predicted by", "Formative", "Reversed"], *ROWS],
        model(Quality={1: "quality1-quality4"}, Value={1: "VALUE1 ～ value3"}),
        model(Quality={1: "quality1; quality2、quality3\nquality4,"}, Value={2: " quality "}),
        model(Quality={1: "ｑｕａｌｉｔｙ１：quality3，quality4", 3: "no"}, Value={3: 0.0}),
    ],
)
def test_a_model_may_be_typed_in_many_ways(table):
    assert call("COEF", table=table) == call("COEF")


@pytest.mark.parametrize(
    ("table", "message"),
    [
        (model(Value={1: "value1, valeu2"}), r"row 4 \(Value\).*“valeu2”.*value2"),
        (model(Value={2: "Qualty"}), r"row 4 \(Value\): no construct is called “Qualty”"),
        (model(Value={1: "value1, quality2"}), r"row 4 .*“quality2” is already used in row 2"),
        (model(Value={1: "value1:value3, value2"}), r"row 4 .*“value2” is already used in row 4"),
        (model(Quality={2: "Loyalty"}), r"row 2 \(Quality\).*circle.*Loyalty → Quality"),
        (model(Value={2: "Value"}), r"row 4 .*circle \(Value → Value\)"),
        ([*MODEL, ["Kind", "Customer"]], r"row 7 \(Kind\): no arrow links it"),
        (model(Value={0: "quality"}), r"row 4 .*row 2 has the same name"),
        (model(Value={0: None}), r"row 4: give the construct a name"),
        (model(Value={1: None}), r"row 4 .*list its items"),
        (model(Value={3: "perhaps"}), r"row 4 .*“Formative” holds “perhaps”"),
        (model(Value={4: "loyal1"}), r"row 4 .*“loyal1” is to be reversed"),
        (model(Value={1: "value1, Respondent"}), r"row 4 .*“Respondent” have no known order"),
        ([[f"C{k}", "value1"] for k in range(51)], "up to 50 constructs"),
    ],
)
def test_a_mistake_names_its_row(table, message):
    with pytest.raises(xlpls.InputError, match=message):
        call("LOADINGS", table=table)


def test_an_item_is_not_taken_for_one_with_a_longer_number():
    data = [[name.replace("value1", "value10") for name in DATA[0]], *DATA[1:]]
    with pytest.raises(xlpls.InputError, match=r"row 4 .*“value1”"):
        call("COEF", data, model(Value={1: "value1, value2, value3"}))


@pytest.mark.parametrize(
    ("data", "table", "message"),
    [
        (changed("value2", lambda *_: 4.0), MODEL, r"row 4 .*same value for “value2”"),
        (
            with_column("again", ITEMS[:, 8].tolist()),
            model(Value={1: "value1:value3, again", 3: True}),
            r"row 4 .*one of its items follows exactly",
        ),
        (
            with_column("again", ITEMS[:, 8].tolist()),
            [["A", "value1"], ["B", "again"], ["C", "loyal1:loyal3", "A, B"]],
            r"row 3 .*one of its predictors follows exactly",
        ),
        (DATA[:4], MODEL, "at least 5 respondents"),
    ],
)
def test_data_that_cannot_be_fitted_says_why(data, table, message):
    with pytest.raises(xlpls.InputError, match=message):
        call("COEF", data, table)


def test_a_draft_follows_the_names_and_reads_back():
    draft = call("MODEL", table=None)
    assert [row[0] for row in draft[1:]] == ["quality", "service", "value", "satisfied", "loyal"]
    assert draft[2] == ["service", "service1:service4", "", "", "service3"]
    assert is_model(draft)
    assert not is_model(DATA[:20])
    assert call("MEANS", table=draft) == call("MEANS", table=[HEADER])


def test_a_draft_follows_the_grids():
    header = [f"{'Food' if j < 4 else 'Staff'} [Aspect {'ABCDEFGH'[j]}, overall]" for j in range(8)]
    draft = call("MODEL", [header, *ITEMS[:, :8].tolist()], None)
    assert [row[0] for row in draft[1:]] == ["Food", "Staff"]
    assert [row[3] for row in call("MEANS", [header, *ITEMS[:, :8].tolist()], draft)[1:]] == [4, 4]


@pytest.mark.parametrize("unit", [1, 0.37])
def test_a_draft_follows_the_factors_where_names_say_nothing(unit):
    order = [0, 4, 8, 1, 5, 9, 2, 6, 10, 3, 7]
    data = [[f"Q{j}" for j in range(1, 12)], *(unit * ITEMS[:, order]).tolist()]
    assert {(row[1], row[4]) for row in call("MODEL", data, None)[1:]} == {
        ("Q1, Q4, Q7, Q10", ""),
        ("Q2, Q5, Q8, Q11", "Q8"),
        ("Q3, Q6, Q9", ""),
    }


def test_a_draft_leaves_out_what_few_were_asked():
    data = changed("value3", lambda i, cell: cell if i % 3 == 0 else None)
    assert call("MODEL", data, None)[3][1] == "value1, value2"
    assert any(
        "Not in the draft" in row[1] and "value3" in row[1] for row in call("FINDINGS", data, None)
    )


def test_a_correlation_matrix_is_refused():
    matrix = [
        [None, *DATA[0][2:]],
        *([n, *r] for n, r in zip(DATA[0][2:], np.corrcoef(ITEMS.T).tolist(), strict=True)),
    ]
    with pytest.raises(xlpls.InputError, match="matrix"):
        call("COEF", matrix)
