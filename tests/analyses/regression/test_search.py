"""The search for a pre-treatment is what doing it by hand would give, and flatters nothing."""

import numpy as np
import pytest

import xlpls
from tests.support import assert_close, cells, made_up, numbers, sample
from xlpls import InputError
from xlpls.analyses.index import CATALOGUE
from xlpls.catalogue.results import Results
from xlpls.reading.frame import Range

WHEAT = sample("spectra")
AXIS = [f"{1000 + 4 * j} nm" for j in range(40)]


def with_columns(table, **columns):
    added = [list(columns), *zip(*columns.values(), strict=True)]
    return [[*row, *more] for row, more in zip(table, added, strict=True)]


def spectra(seed, rows, responses=1, slope=0.1):
    """Peaks whose heights are the responses, under scatter and a sloping baseline."""
    rng, place = np.random.default_rng(seed), np.linspace(0, 1, len(AXIS))
    amounts = rng.uniform(1, 3, (rows, 3))
    peaks = np.exp(-(((place - np.array([[0.25], [0.5], [0.7]])) / 0.08) ** 2))
    x = (
        1 + 3 * place + 0.1 * amounts @ peaks + rng.normal(0, slope, (rows, 1)) * place
    ) * rng.uniform(0.7, 1.3, (rows, 1))
    y = amounts[:, :responses] * [1, 50][:responses]
    return y, x + rng.normal(0, 0.003, x.shape)


def table_of(y, x):
    return [[*cells(y, "y")[0], *AXIS], *np.hstack([y, x]).tolist()]


@pytest.mark.parametrize(
    ("family", "rows", "responses", "options"),
    [
        ("PLS", 30, 1, ""),
        ("PLS", 60, 2, "weights=w"),
        ("PLS", 30, 2, "algorithm=simpls; scaling=pareto"),
        ("PLS", 30, 1, "pretreat=log; exclude=1100:1108"),
        ("PCR", 30, 1, "weights=w"),
        ("PCR", 70, 2, "scaling=unit"),
    ],
)
def test_every_row_is_repeated_by_its_label(family, rows, responses, options):
    y, x = spectra(0, rows, responses)
    weights = [1.0 + row % 3 for row in range(rows)]
    data = with_columns(table_of(y, x), w=weights) if "weights" in options else table_of(y, x)
    options = f"y=y1:y{responses}; cv=5; {options}"
    found = xlpls.call(f"{family}_SEARCH", data, data, None, None, options)[1:]
    assert len({row[0] for row in found}) == len(found) >= 18
    units = 1.0
    if responses > 1:
        shares = np.array(weights if "weights" in options else [1.0] * rows)
        squares = np.average((y - np.average(y, 0, shares)) ** 2, 0, shares)
        units = np.sqrt(squares * rows / (rows - 1))
    for label, ncomp, error, _score in found:
        by_hand = numbers(f"{family}_RMSEP", data, data, ncomp, None, f"{options}; {label}")
        assert error == pytest.approx(np.sqrt(np.mean((by_hand[-1, 1::3] / units) ** 2)), rel=1e-6)


def test_many_rows_are_compressed_at_no_cost_to_the_ranking():
    data = table_of(*spectra(1, 1200))
    for label, ncomp, error, _score in xlpls.call("PLS_SEARCH", data, data, None, None, "y=y1")[1:]:
        by_hand = numbers("PLS_RMSEP", data, data, ncomp, None, f"y=y1; {label}")
        assert error == pytest.approx(by_hand[-1, 1], rel=1e-3 if "msc" in label else 1e-6)


@pytest.mark.parametrize("ncomp", [None, 2])
def test_the_model_is_the_first_row(ncomp):
    label, count, *_errors = xlpls.call("PLS_SEARCH", WHEAT, WHEAT, ncomp, None, "y=Protein")[1]
    assert ncomp in (None, count)
    assert_close(
        numbers("PLS_COEF", WHEAT, WHEAT, ncomp, None, "y=Protein; pretreat=search"),
        numbers("PLS_COEF", WHEAT, WHEAT, count, None, f"y=Protein; {label}"),
    )


@pytest.mark.parametrize("family", ["PLS", "PCR"])
@pytest.mark.parametrize("ncomp", [None, 3])
def test_cross_validation_is_a_whole_search_without_each_fold(family, ncomp):
    y, x = spectra(2, 40)
    y += np.random.default_rng(0).normal(0, 0.5, y.shape)
    folds = np.arange(40) % 5
    data = with_columns(table_of(y, x), fold=folds.tolist())
    settings = ncomp, None, "y=y1; folds=fold; pretreat=search"
    expected, winners = np.empty((40, 1)), set()
    for fold in range(5):
        rest, held = (
            [data[0], *(r for r in data[1:] if (r[-1] == fold) == is_held)]
            for is_held in (False, True)
        )
        expected[folds == fold] = numbers(f"{family}_PREDICT", rest, rest, held, *settings)
        winners.add(tuple(xlpls.call(f"{family}_SEARCH", rest, rest, *settings)[1][:2]))
    assert len(winners) > 1
    assert_close(numbers(f"{family}_CV_FITTED", data, data, *settings), expected)
    used = numbers(f"{family}_SCORES", data, data, *settings).shape[1]
    reported = numbers(f"{family}_RMSEP", data, data, *settings)[used, 1]
    assert reported == pytest.approx(np.sqrt(np.mean((expected - y) ** 2)))


@pytest.mark.parametrize("cv", ["auto", 2, "loo"])
def test_noise_stays_noise(cv):
    honest, flattered = [], []
    for seed in range(12):
        rng = np.random.default_rng(seed)
        y, x = rng.normal(size=24), rng.normal(size=(24, 50))
        model = xlpls.pls(y, x, pretreat="search", cv=cv)
        honest.append(np.sqrt(np.mean((model.cv_fitted().iloc[:, 0] - y) ** 2)) / y.std())
        flattered.append(model.search().iloc[0, 1] / y.std())
    assert np.mean(honest) > 1.05
    assert np.mean(flattered) < np.mean(honest) - 0.1


@pytest.mark.parametrize("cv", ["auto", 2, 15])
def test_replicates_stay_together_within_the_folds_too(cv):
    """Parted, scans would give each other away, and the largest model would always win."""
    rng = np.random.default_rng(0)
    y, x = np.repeat(rng.normal(size=20), 3), np.repeat(rng.normal(size=(20, 40)), 3, axis=0)
    data = table_of(y[:, None], x + rng.normal(0, 0.01, x.shape))
    results = Results(CATALOGUE, {"data": Range(data)}, {"y": "y1", "pretreat": "search", "cv": cv})
    search = results.analysis("PLS_SEARCH").search
    assert search.ranking[0].rmse > 0.5 * y.std()
    assert min(winner.rmse for winner in search.winners) > 0.3 * y.std()


def test_the_search_finds_the_scatter_and_says_by_how_much():
    y, x = spectra(3, 160, slope=0)
    plain, searched = (xlpls.pls(y[:60], x[:60], pretreat=how) for how in ("none", "search"))
    errors = [model.test(y[60:], x[60:]).loc["RMSEP"].item() for model in (plain, searched)]
    assert errors[1] < 0.6 * errors[0]
    table = searched.search()
    gain = 1 - table.iloc[0, 1] / table.loc["pretreat=none; scaling=unit"].iloc[1]
    assert searched.findings()["Finding"].str.contains(f"{gain:.0%} below").any()


def test_a_large_pcr_is_searched_in_five_folds():
    model = xlpls.pcr(*made_up(0, 151, 151), 1, pretreat="search")
    assert model.summary().loc["cv"].item() == "5 random folds"


def test_a_given_scaling_is_kept():
    for arguments, scaling in (((False, ""), "none"), ((None, "scaling=pareto"), "pareto")):
        standardize, options = arguments
        found = xlpls.call("PLS_SEARCH", WHEAT, WHEAT, None, standardize, f"y=Protein; {options}")
        assert all(row[0].endswith(f"scaling={scaling}") for row in found[1:])


@pytest.mark.parametrize("width", [1, 2, 4])
def test_few_columns_leave_few_candidates(width):
    y, x = made_up(0, 20, width)
    model = xlpls.pls(y, x, pretreat="search")
    assert not model.search().index.str.contains("savgol").any()
    assert np.isfinite(model.cv_fitted().to_numpy()).all()


@pytest.mark.parametrize(
    ("name", "rows", "options", "words"),
    [
        ("PLS_COEF", 60, "pretreat=snv,search", "chooses snv"),
        ("PLS_COEF", 60, "pretreat=search; derivative=1", "chooses snv"),
        ("PLS_COEF", 60, "pretreat=search,log", "before it"),
        ("PLS_COEF", 3, "pretreat=search", "too few samples"),
        ("PLS_PERMUTATION", 60, "pretreat=search", "flattered"),
        ("REGRESSION_COMPARE", 60, "pretreat=search", "flattered"),
    ],
)
def test_what_a_search_cannot_do_is_refused(name, rows, options, words):
    data = WHEAT[: rows + 1]
    with pytest.raises(InputError, match=words):
        xlpls.call(name, data, data, None, None, f"y=Protein; {options}")


def test_pca_has_nothing_to_search_by():
    with pytest.raises(InputError, match="needs a response"):
        xlpls.call("PCA_SCORES", WHEAT, None, None, "pretreat=search")
