"""Expected values are R's (psych 2.2.9, lm) on the 207 complete rows of exports/clean.csv."""

import numpy as np
import pytest

import xlpls
from tests.reading.survey.helpers import AGREE, columns, export, findings, sheet
from xlpls.core.block import Block
from xlpls.core.importance import bootstrap_weights, relative_weights

HEADER, *BODY = [row[1:] for row in export("clean.csv") if all(row)]
COMPLETE = [HEADER, *[[float(text) for text in row] for row in BODY]]
X, Y = [row[:-1] for row in COMPLETE], [row[-1:] for row in COMPLETE]
WEIGHTS = [
    0.118893286,
    0.115582481,
    0.154832115,
    0.046464542,
    0.082881263,
    0.086006342,
    0.009009725,
    0.021081919,
]


def test_alpha():
    found = columns("ALPHA", X)
    assert found["Cronbach's α"][:3] == pytest.approx([0.7917071757, 0.7663150938, 0.7483522779])
    assert found["Item-total correlation"][:3] == [
        None,
        pytest.approx(0.5143958143),
        pytest.approx(0.6276157773),
    ]


def test_a_constant_item_changes_no_alpha():
    cells = [[*row, "Same" if row is X[0] else 3] for row in X]
    alphas = columns("ALPHA", cells)["Cronbach's α"]
    assert (alphas[0], alphas[-1]) == (pytest.approx(0.7917071757), None)


def test_relative_weights_sum_to_r_squared():
    found = columns("DRIVERS", Y, X)
    assert found["Relative weight"] == pytest.approx(WEIGHTS)
    assert sum(found["Relative weight"]) == pytest.approx(0.6347516722)
    assert found["Share of R²"][2] == pytest.approx(0.154832115 / 0.6347516722)


def test_intervals_match_a_plain_bootstrap_of_4000_runs():
    found = columns("DRIVERS", Y, X, None, "runs=4000")
    assert found["Weight, lower 95%"][:3] == pytest.approx([0.0787, 0.0806, 0.1070], abs=0.004)
    assert found["Weight, upper 95%"][:3] == pytest.approx([0.1639, 0.1562, 0.2074], abs=0.004)


def test_drawing_groups_of_rows_spreads_as_drawing_rows_does():
    rng = np.random.default_rng(0)
    x = rng.normal(size=(3000, 3))
    y = x @ [[1.0], [0.5], [0.0]] + rng.normal(size=(3000, 1))
    draws = rng.integers(3000, size=(1000, 3000))
    plain = [relative_weights(Block.of(x[rows]), Block.of(y[rows])) for rows in draws]
    grouped = bootstrap_weights(Block.of(x), Block.of(y), 1000, 1)
    assert grouped.std(axis=0)[:2] == pytest.approx(np.std(plain, axis=0)[:2], rel=0.12)


def test_a_repeated_item_shares_its_weight_with_its_copy():
    weights = columns("DRIVERS", Y, [[*row, row[0]] for row in X])["Relative weight"]
    assert weights[0] == pytest.approx(weights[-1])
    assert sum(weights) == pytest.approx(0.6347516722)


def test_structure():
    loadings = columns("LOADINGS", X, None, 3)
    assert loadings["RC1"][:3] == pytest.approx([0.867938, 0.858225, 0.851696], abs=1e-5)
    assert loadings["Communality"][:3] == pytest.approx([0.7769597382, 0.7550594649, 0.7462479260])
    components = columns("COMPONENTS", X)
    assert components["Cumulative ratio"][2] == pytest.approx(0.7809725689)
    assert components["Cronbach's α"][1] == pytest.approx(0.8451595688)
    adequacy = columns("ADEQUACY", X)
    assert adequacy["KMO"] + adequacy["Bartlett χ²"] == pytest.approx([0.7454539604, 681.1354612])


def test_scores_and_their_variance_weighted_composite():
    first = {name: values[0] for name, values in columns("SCORES", X).items()}
    scores = [0.8113711, 0.2160143, 0.9747825]
    assert [first["RC1"], first["RC2"], first["RC3"]] == pytest.approx(scores, abs=1e-5)
    assert first["Composite score"] == pytest.approx(
        np.dot(scores, [0.3658003, 0.3657131, 0.2684866]), abs=1e-5
    )


def test_an_export_s_drivers_are_those_of_its_coded_answers():
    cells = export("qualtrics.csv")
    table = xlpls.call("SURVEY_CODE", cells)
    x, y = [row[:-1] for row in table], [row[-1:] for row in table]
    direct = columns("KEY_DRIVERS", cells, None, "y=Overall")
    for name, values in columns("DRIVERS", y, x, None, "missing=impute; cv=5").items():
        assert direct[name] == pytest.approx(values)


@pytest.mark.parametrize(
    ("formula", "column"),
    [
        ("KEY_DRIVERS", "Relative weight"),
        ("KEY_DRIVERS", "Top two"),
        ("ITEMS", "Mean"),
        ("DISTRIBUTION", "4"),
        ("PARALLEL", "Eigenvalue"),
    ],
)
def test_a_weight_of_two_counts_as_two_respondents(formula, column):
    weighted = [
        [*HEADER, "Weight"],
        *([*row, "2,0" if i < 50 else "1"] for i, row in enumerate(BODY)),
    ]
    found = columns(formula, weighted, None, "y=Overall; weights=Weight")
    assert found[column] == pytest.approx(
        columns(formula, [HEADER, *BODY, *BODY[:50]], None, "y=Overall")[column]
    )


def test_weighted_alpha_and_the_effective_n():
    weighted = [[*X[0], "Weight"], *([*row, 2 if i < 50 else 1] for i, row in enumerate(X[1:]))]
    doubled = columns("ALPHA", [*X, *X[1:51]])["Cronbach's α"]
    assert columns("ALPHA", weighted, "weights=Weight")["Cronbach's α"] == pytest.approx(doubled)
    assert "as precise as if 185 had answered." in findings(weighted, "weights=Weight")
    assert "Nothing is weighted. To weight by “Weight”" in findings(weighted)


def test_best_low_gives_the_numbers_of_the_turned_answers():
    turned = [HEADER, *([6 - value for value in row] for row in COMPLETE[1:])]
    x, y = [row[:-1] for row in turned], [row[-1:] for row in turned]
    assert xlpls.call("SURVEY_DRIVERS", y, x, 2, "best=low") == xlpls.call(
        "SURVEY_DRIVERS", Y, X, 2
    )


def test_means_top_two_and_quadrants():
    found = columns("KEY_DRIVERS", export("clean.csv"), None, "y=Overall")
    assert found["Mean"][0] == pytest.approx(3.841004184)
    assert columns("DRIVERS", Y, X)["Quadrant"][::2] == [
        "Key strength",
        "Too close to call",  # 3.2, where the average item has 3.3
        "Too close to call",  # 14% of R², where the average item has 12.5%
        "Low priority",
    ]
    assert columns("ITEMS", sheet({"A": AGREE}))["Top two"] == [pytest.approx(0.4)]


def test_further_outcomes_follow_the_first():
    found = columns("KEY_DRIVERS", COMPLETE, None, "y=Price,Overall")
    alone = columns("KEY_DRIVERS", COMPLETE, None, "y=Overall; exclude=Price")
    assert found["Overall satisfaction: Relative weight"] == pytest.approx(alone["Relative weight"])


@pytest.mark.parametrize("code", [99, -99, -1])
def test_a_stray_code_is_an_error_that_names_its_cell(code):
    cells = [row[:] for row in X]
    cells[4][1] = code
    for name, *arguments in (("SURVEY_ALPHA", cells), ("SURVEY_DRIVERS", Y, cells)):
        with pytest.raises(xlpls.InputError, match=r"row 5, column 2 \(Freshness\).*SURVEY_CODE"):
            xlpls.call(name, *arguments)


def test_answers_in_words_are_not_passed_over():
    with pytest.raises(xlpls.InputError, match=r"Strongly disagree.*SURVEY_CODE"):
        xlpls.call("SURVEY_ALPHA", sheet({"A": [1, 2, 3], "B": [3, 2, 2, 1], "C": AGREE}))
