"""where, average, min_present and a share in test, and when the findings offer them."""

import numpy as np
import pandas as pd
import pytest

import xlpls
from tests.support import assert_close, cells, labels, made_up, numbers

Y, X = made_up(8, 48, 4)
PANEL = pd.DataFrame(
    {
        "Judge": np.repeat(list("ABCDEFGH"), 6),
        "Product": np.tile(["Salt and pepper", "Plain", "Hot, red", "Lime", "Sour", "Mild"], 8),
        "Year": np.resize([2019, 2020, 2021, 2022], 48),
        "Day": [f"2026-03-{1 + i % 28:02}" for i in range(48)],
        "Age>65": np.resize([True, False, False], 48),
    }
).join(pd.DataFrame(X, columns=list("abcd")))


def rows_of(frame):
    return [list(frame), *frame.astype(object).where(frame.notna(), None).to_numpy().tolist()]


def eigenvalues(x):
    return np.linalg.eigvalsh(np.corrcoef(np.asarray(x, float).T))[::-1]


def variances(frame, options):
    return numbers("PCA_VARIANCE", rows_of(frame), None, None, f"x=a:d; {options}")[:, 0]


def said(formula, *arguments):
    return " ".join(str(row[1]) for row in xlpls.call(formula, *arguments))


@pytest.mark.parametrize(
    ("where", "query"),
    [
        ("Judge=A,b", "Judge in ['A', 'B']"),
        ("Judge<>A、B", "Judge not in ['A', 'B']"),
        ("year ＞＝ ２０２１", "Year >= 2021"),
        ("Year<2021 AND Judge != C and a>0", "Year < 2021 and Judge != 'C' and a > 0"),
        ("Year=2020.0,2022", "Year in [2020, 2022]"),
        ("Product=Salt and pepper and Year≠2020", "Product == 'Salt and pepper'"),
        ("Product=Hot, red, Lime", "Product in ['Hot, red', 'Lime']"),
        ("Day<=2026/3/9", "Day <= '2026-03-09'"),
        ("Age>65=TRUE", "`Age>65`"),
    ],
)
def test_where_keeps_the_rows_that_pandas_keeps(where, query):
    assert_close(variances(PANEL, f"where={where}"), eigenvalues(PANEL.query(query).iloc[:, 5:]))


def test_a_code_for_no_value_meets_no_comparison():
    found = variances(PANEL.replace({"Year": {2019: 9999}}), "where=Year>2020; gap_codes=9999")
    assert_close(found, eigenvalues(X[PANEL.Year > 2020]))


def test_other_rows_keep_their_place_and_may_hold_anything():
    table = rows_of(PANEL)
    table[1][6] = "#REF!"
    scores = numbers("PCA_SCORES", table, 1, None, "where=Judge<>A")
    assert np.isnan(scores[:, 0]).tolist() == (PANEL.Judge == "A").tolist()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("where=Jugde=A", "no column is headed “Jugde”"),
        ("where=Judge", "is no condition"),
        ("where=Judge<>Z", "no row has “Z” under Judge. Its values are: A, B"),
        ("where=Judge>3", "needs numbers"),
        ("where=Year>2020 and Year<2020", "keeps no row"),
        ("average=Maker", "no column is headed “Maker”"),
        ("average=Product; test=Age>65", r"row \d+, column 5 .* another row of its group"),
        ("min_present=80", "from 0 to 1"),
        ("test=100%", "between 0% and 100%"),
        ("test=0.1%", "leaves 48 of the 48 samples for the model"),
    ],
)
def test_bad_input_says_where(options, message):
    with pytest.raises(xlpls.InputError, match=message):
        variances(PANEL.assign(**{"Age>65": np.arange(48) < 9}), options)


def test_average_takes_the_mean_of_the_values_present_among_the_rows_kept():
    panel = PANEL.copy()
    panel.loc[[7, 20], "b"], panel.loc[[9, 11], "c"] = np.nan, np.nan
    means = panel.query("Judge != 'A'").groupby("Product", sort=False)[list("abcd")].mean()
    options = "average=Product; where=Judge<>A"
    assert_close(variances(panel, options), eigenvalues(means))
    assert labels("PCA_SCORES", rows_of(panel), 1, None, options) == list(means.index)
    findings = said("PCA_FINDINGS", rows_of(panel), 1, None, options)
    assert "42 rows became 6 means" in findings
    assert "6 (not chosen by where): row 2–7" in findings
    assert_close(
        xlpls.pca(panel, x="a:d", average="Product", where="Judge<>A").variance().iloc[:, 0],
        eigenvalues(means),
    )


def test_codes_and_limits_are_read_before_averaging():
    clean = PANEL.assign(a=PANEL.a.abs() + 1).astype({"a": object})
    written = clean.copy()
    written.loc[[2, 3, 4], "a"], clean.loc[[2, 3, 4], "a"] = [-999, -999, "<1"], [None, None, 0.65]
    assert_close(variances(written, "average=Product"), variances(clean, "average=Product"))


def test_a_mean_is_weighted_and_has_its_rows_weight():
    weights = np.random.default_rng(0).integers(0, 4, 48)
    repeated = PANEL.loc[PANEL.index.repeat(weights)].assign(w=1)
    options = "average=Product; weights=w"
    assert_close(variances(PANEL.assign(w=weights), options), variances(repeated, options))


def test_means_are_what_cross_validation_leaves_out():
    table = rows_of(PANEL.assign(y=Y[:, 0]))
    means = [each.reshape(8, 6, -1).mean(axis=1) for each in (Y, X)]
    found = numbers("PLS_CV_FITTED", table, table, 2, None, "y=y; x=a:d; average=Judge")
    assert_close(found, numbers("PLS_CV_FITTED", cells(means[0], "y"), cells(means[1]), 2))


def test_a_row_is_left_out_by_the_name_of_its_mean():
    means = PANEL.groupby("Product")[list("abcd")].mean().drop("Lime")
    assert_close(variances(PANEL, "average=Product; exclude_rows=Lime"), eigenvalues(means))


@pytest.mark.parametrize(("absent", "options"), [(None, ""), ("<0.1", ""), (0, "zeros=replace")])
def test_min_present_counts_measured_values(absent, options):
    table = cells(np.abs(X))
    for row in table[1:13]:
        row[1] = absent
    assert len(labels("PCA_LOADINGS", table, 1, None, f"min_present=75%; {options}")) == 4
    found = numbers("PCA_VARIANCE", table, None, None, f"min_present=0.76; {options}")
    assert_close(found[:, 0], eigenvalues(np.abs(X[:, [0, 2, 3]])))


def test_min_present_looks_at_no_test_row():
    panel = PANEL.assign(Set=np.arange(48) < 12, b=PANEL.b.where(PANEL.index >= 10))
    assert_close(variances(panel, "min_present=0.9; test=Set"), eigenvalues(X[12:]))


def training_rows(y, x, options):
    return ~np.isnan(numbers("PLS_FITTED", y, x, 2, None, options)[:, 0])


@pytest.mark.parametrize("share", ["25%", "0.25", "２５％"])
def test_a_share_is_the_same_test_set_as_its_rows_marked(share):
    kept = training_rows(cells(Y, "y"), cells(X), f"test={share}")
    assert kept.sum() == 36
    assert (
        kept == ~np.isnan(numbers("PCA_SCORES", cells(X), 1, None, f"test={share}")[:, 0])
    ).all()
    marked = cells(np.column_stack([X, ~kept]))
    assert_close(
        xlpls.pls(Y, X, 2, test=share).coef(),
        numbers("PLS_COEF", cells(Y, "y"), marked, 2, None, "test=x5"),
    )


def test_the_split_ignores_y_and_keeps_the_scans_of_a_sample_together():
    rng = np.random.default_rng(2)
    x = np.repeat(rng.normal(size=(16, 30)), 3, axis=0) + rng.normal(0, 0.02, (48, 30))
    first, second = (cells(np.repeat(rng.normal(size=16), 3), "y") for _ in range(2))
    kept = training_rows(first, cells(x), "test=25%")
    assert sorted(kept.reshape(16, 3).sum(axis=1)) == [0] * 4 + [3] * 12
    assert (kept == training_rows(second, cells(x), "test=25%")).all()


def test_without_a_telling_header_the_products_are_what_differs_most():
    panel = PANEL.rename(columns={"Judge": "Who", "Product": "What"})
    panel[list("abcd")] += np.tile(np.arange(6), 8)[:, None] * 9
    assert "average=What" in said("PCA_FINDINGS", rows_of(panel))


def test_the_offers_can_be_typed_as_they_stand():
    assert "average=Product" in said("PCA_FINDINGS", rows_of(PANEL))
    table = rows_of(PANEL.assign(Judge=np.resize(["ill", "well", "QC", "Blank"], 48)))
    assert "where=Judge<>QC,Blank" in said("PLS_FINDINGS", table, table, 2, None, "y=Judge")
    options = "y=Judge; where=Judge<>QC,Blank"
    assert xlpls.call("PLS_COEF", table, table, 2, None, options)[0][1:] == ["ill", "well"]
    assert "where=" not in said("PLS_FINDINGS", table, table, 2, None, options)


@pytest.mark.parametrize(
    "table",
    [
        PANEL[["Judge", "Product", "a", "b"]],
        PANEL.assign(Judge=np.random.default_rng(0).permutation(PANEL.Judge)),
        PANEL.assign(Judge="A", Product=np.resize(["QC", "ON", "BC"], 48)),
    ],
)
def test_other_tables_get_no_offer(table):
    findings = said("PCA_FINDINGS", rows_of(table))
    assert not any(setting in findings for setting in ("average=", "where=", "min_present="))


def test_a_supplementary_column_is_averaged_too():
    means = PANEL.groupby("Product", sort=False)[list("abcd")].mean()
    options = "x=a:c; supplementary=d"
    found = numbers("PCA_SUPPLEMENTARY", rows_of(PANEL), 2, None, f"{options}; average=Product")
    assert_close(found, numbers("PCA_SUPPLEMENTARY", rows_of(means), 2, None, options))


def test_a_code_in_a_supplementary_column_is_not_averaged_in():
    def correlations(value):
        panel = PANEL.assign(d=PANEL.d.abs().where(PANEL.index > 1, value))
        return numbers(
            "PCA_SUPPLEMENTARY", rows_of(panel), 2, None, "x=a:c; supplementary=d; average=Product"
        )

    assert_close(correlations(-999), correlations(np.nan))
