"""Which rows share a fold. The expected errors come from scikit-learn's own splitters."""

from datetime import date, timedelta

import numpy as np
import pandas as pd
import pytest
from sklearn.cross_decomposition import PLSRegression
from sklearn.model_selection import LeaveOneGroupOut, cross_val_predict

import xlpls
from tests.support import assert_close, cells, made_up, numbers, sample


def left_out_in(groups, y, x):
    return cross_val_predict(PLSRegression(2), x, y, groups=groups, cv=LeaveOneGroupOut())


def validated(y, x, options=""):
    return numbers("PLS_CV_FITTED", cells(y, "y"), x, 2, None, options).ravel()


def beside(header, column, x):
    return [[cell, *row] for cell, row in zip([header, *column], cells(x), strict=True)]


def findings(y, x, options="", ncomp=2):
    return " ".join(
        row[1] for row in xlpls.call("PLS_FINDINGS", cells(y, "y"), x, ncomp, None, options)
    )


def scans(seed, repeats=(2, 3, 4) * 6, width=12):
    """Each sample's rows, in no order, with a y that its x does not predict."""
    rng = np.random.default_rng(seed)
    of_rows = rng.permutation(np.repeat(np.arange(len(repeats)), repeats))
    x = rng.normal(size=(len(repeats), width))[of_rows] + rng.normal(0, 0.08, (len(of_rows), width))
    return rng.normal(size=len(repeats))[of_rows], x, of_rows


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("names", ["repeated", "numbered", "none"])
def test_replicates_are_left_out_together(seed, names):
    y, x, samples = scans(seed)
    labels = [f"wheat {k}" if names == "repeated" else f"scan {i}" for i, k in enumerate(samples)]
    table = cells(x) if names == "none" else beside("Name", labels, x)
    assert_close(validated(y, table), left_out_in(samples, y, x))
    assert "18 samples measured repeatedly" in findings(y, table)


def test_replicates_each_with_a_reference_value_of_its_own():
    y, x, samples = scans(3)
    y += np.random.default_rng(3).normal(0, 0.1, len(y))
    table = beside("Sample", [f"s{k}" for k in samples], x)
    assert_close(validated(y, table), left_out_in(samples, y, x))


SPELLINGS = ["S{k}_{n}", "{k}{letter}", "Wheat {k} rep{n}", "corn{k}.{n}.spc", "lot {k} ({n})"]


@pytest.mark.parametrize("spelling", [*SPELLINGS, "merged"])
def test_repeats_are_known_by_the_start_of_their_names(spelling):
    rng, samples = np.random.default_rng(13), np.repeat(np.arange(20), 3)
    x = rng.normal(size=(20, 30))[samples] + rng.normal(0, 0.6, (60, 30))
    y = rng.normal(size=20)[samples] + rng.normal(0, 0.05, 60)
    names = [spelling.format(k=i // 3, n=i % 3, letter="abc"[i % 3]) for i in range(60)]
    if spelling == "merged":
        names = [None if i % 3 else f"S{i}" for i in range(60)]
    assert_close(validated(y, beside("Sample", names, x)), left_out_in(samples, y, x))


@pytest.mark.parametrize("width", [2, 30])
@pytest.mark.parametrize("seed", range(5))
def test_animals_on_one_dose_are_no_replicates(seed, width):
    rng, doses = np.random.default_rng(seed), np.repeat(np.arange(8.0), 4)
    x = rng.normal(size=(32, width)) + 0.5 * doses[:, None]
    names = [f"Dose{i // 4}_{i % 4}" for i in range(32)]
    assert "repeatedly" not in findings(doses, beside("Sample", names, x))


@pytest.mark.parametrize(("repeats", "noise"), [(3, 0.4), (3, 0.7), (50, 0.05)])
def test_noisy_or_many_scans_need_no_names(repeats, noise):
    rng, samples = np.random.default_rng(14), np.repeat(np.arange(15), repeats)
    x = rng.normal(size=(15, 40))[samples] + rng.normal(0, noise, (len(samples), 40))
    y = rng.normal(size=15)[samples]
    assert_close(validated(y, cells(x)), left_out_in(samples, y, x))


@pytest.mark.parametrize("header", ["Sample", "Probe"])
def test_four_numbered_samples_are_enough(header):
    y, x, samples = scans(15, repeats=(10,) * 4)
    assert_close(validated(y, beside(header, samples.tolist(), x)), left_out_in(samples, y, x))


def test_a_few_repeated_samples_among_single_ones():
    y, x, samples = scans(4, repeats=(1, 1, 2) * 15)
    assert_close(validated(y, cells(x)), left_out_in(samples, y, x))


@pytest.mark.parametrize("named", [True, False])
def test_replicates_do_not_make_classes_of_noise(named):
    _y, x, samples = scans(5, repeats=(3,) * 24, width=60)
    classes = [["Class"], *[["ab"[k % 2]] for k in samples]]
    table = beside("Name", [f"s{k}" for k in samples], x) if named else cells(x)
    assert np.trace(numbers("PLS_CONFUSION", classes, table, 5)) < 0.75 * len(x)
    assert np.trace(numbers("PLS_CONFUSION", classes, table, 5, None, "cv=loo")) > 0.9 * len(x)


def test_a_count_of_folds_keeps_them_together_and_leave_one_out_warns():
    y, x, _samples = scans(6, width=40)
    assert "validated together" in findings(y, cells(x), "cv=4")
    assert_close(validated(y, cells(x), "cv=loo"), left_out_in(np.arange(len(y)), y, x))
    assert "looks better than it is" in findings(y, cells(x), "cv=loo")


def test_the_user_has_the_last_word_on_replicates():
    y, x, samples = scans(6)
    sites = samples % 6
    table = beside("Site", sites.tolist(), x)
    assert_close(validated(y, table, "replicates=Site"), left_out_in(sites, y, x))
    assert_close(validated(y, cells(x), "replicates=none"), left_out_in(np.arange(len(y)), y, x))


def test_a_samples_repeated_number_is_no_predictor():
    y, x, samples = scans(6)
    table = beside("Sample", (samples + 1).tolist(), x)
    assert_close(validated(y, table), left_out_in(samples, y, x))


@pytest.mark.parametrize("response", ["Species", "Petal.Width"])
def test_species_and_ties_are_no_replicates(response):
    summary = xlpls.call("PLS_SUMMARY", sample("iris"), sample("iris"), 2, None, f"y={response}")
    assert ["cv", "leave-one-out"] in summary


@pytest.mark.parametrize("width", [2, 3, 8])
@pytest.mark.parametrize("seed", range(4))
def test_sites_and_a_rounded_response_are_no_replicates(seed, width):
    y, x = made_up(seed, 80, width)
    sites = np.arange(80) % 16
    x += np.random.default_rng(seed).normal(0, 4, (16, width))[sites]
    assert "repeatedly" not in findings(y.round(), beside("Site", [f"s{k}" for k in sites], x))


def test_tight_sites_of_all_sizes_within_classes_are_no_replicates():
    _y, x, sites = scans(7, repeats=(1, 2, 3, 5, 9, 20) * 3)
    classes = [["Country"], *[["ab"[k % 2]] for k in sites]]
    table = beside("Quarry", [f"q{k}" for k in sites], x[:, :2])
    assert ["cv", "leave-one-out"] in xlpls.call("PLS_SUMMARY", classes, table, 2)


@pytest.mark.parametrize(("rows", "width"), [(15, 1), (40, 2), (200, 4)])
def test_equal_ratings_are_no_replicates(rows, width):
    for seed in range(10):
        x = np.random.default_rng(seed).normal(3, 1, (rows, width)).round().clip(1, 5)
        assert "repeatedly" not in findings(x[:, 0] + x[:, -1], cells(x), ncomp=1)


def test_a_permutation_test_of_replicated_noise_holds_its_level():
    found = [
        numbers("PLS_PERMUTATION", cells(y, "y"), cells(x), 2, None, "runs=39")[3, 0]
        for y, x, _samples in map(scans, range(40))
    ]
    assert np.mean(np.array(found) <= 0.1) <= 0.25


DAYS = [date(2025, 11, 20) + timedelta(days) for days in range(100)]


@pytest.mark.parametrize("spelling", [None, "%Y/%m/%d", "%d.%m.%Y", "%m/%d/%Y", "%d %b %Y"])
def test_drifting_rows_are_validated_in_blocks_of_time_however_they_are_sorted(spelling):
    rng = np.random.default_rng(7)
    order = rng.permutation(100)
    walks = rng.normal(size=(100, 5)).cumsum(axis=0)[order]
    days = [DAYS[i].strftime(spelling) if spelling else DAYS[i] for i in order]
    y, table = walks[:, 0], beside("Sampled", days, walks[:, 1:])
    assert_close(validated(y, table), left_out_in(order // 20, y, walks[:, 1:]))
    assert "drift can pass for a relation" in findings(y, table)


@pytest.mark.parametrize(
    ("spelling", "parts"),
    [
        ("{year}-{part:02}", 12),
        ("{part}/{year}", 12),
        ("{year}年{part}月", 12),
        ("{year}Q{part}", 4),
        ("Q{part} {year}", 4),
        ("H{era}.{part}.1", 12),
    ],
)
def test_months_and_quarters_are_times_too(spelling, parts):
    rng = np.random.default_rng(7)
    order = rng.permutation(100)
    walks = rng.normal(size=(100, 5)).cumsum(axis=0)[order]
    times = [
        spelling.format(year=1990 + i // parts, era=2 + i // parts, part=i % parts + 1)
        for i in order
    ]
    y, x = walks[:, 0], walks[:, 1:]
    assert_close(validated(y, beside("Period", times, x)), left_out_in(order // 20, y, x))


@pytest.mark.parametrize("spelling", ["S{}", "S{}_{}", None])
def test_a_dataframes_index_names_replicates_too(spelling):
    y, x, samples = scans(3)
    y += np.random.default_rng(3).normal(0, 0.1, len(y))
    names = [spelling.format(k, i) if spelling else k for i, k in enumerate(samples)]
    found = xlpls.pls(y, pd.DataFrame(x, pd.Index(names, name="Sample")), 2).cv_fitted()
    assert_close(found.to_numpy().ravel(), left_out_in(samples, y, x))


@pytest.mark.parametrize(
    "index",
    [
        pd.to_datetime(DAYS),
        pd.Index([day.isoformat() for day in DAYS]),
        pd.period_range("2010-01", periods=100, freq="M"),
        pd.to_timedelta(range(100), "min"),
        pd.Index(range(1900, 2000), name="Year"),
    ],
)
def test_a_dataframes_index_of_times_shows_drift_too(index):
    walks = pd.DataFrame(np.random.default_rng(8).normal(size=(100, 4)).cumsum(axis=0))
    walks.index = index
    found = xlpls.pls(walks[0], walks[[1, 2, 3]], 2).cv_fitted().to_numpy().ravel()
    assert_close(found, left_out_in(np.arange(100) // 20, walks[0], walks[[1, 2, 3]]))


def test_dates_beside_rows_that_do_not_drift_change_nothing():
    y, x = made_up(9, 100, 4)
    assert_close(validated(y, beside("Date", DAYS, x)), left_out_in(np.arange(100), y.ravel(), x))


@pytest.mark.parametrize(
    ("split", "folds"), [("blocks", np.arange(31) * 4 // 31), ("interleaved", np.arange(31) % 4)]
)
def test_a_split_assigns_the_rows_as_it_says(split, folds):
    y, x = made_up(10, 31, 5)
    assert_close(validated(y, cells(x), f"cv=4; split={split}"), left_out_in(folds, y.ravel(), x))


@pytest.mark.parametrize("decimals", [0, 9])
def test_random_folds_follow_the_rows_and_not_their_order(decimals):
    y, x = made_up(11, 600, 6)
    y, order = y.round(decimals), np.random.default_rng(0).permutation(600)
    assert_close(validated(y[order], cells(x[order])), validated(y, cells(x))[order])
    assert not np.allclose(validated(y, cells(x), "seed=2"), validated(y, cells(x)))


@pytest.mark.parametrize(("factors", "tried"), [(3, 10), (14, 20), (25, 40)])
def test_the_search_widens_only_while_the_best_is_the_last(factors, tried):
    rng = np.random.default_rng(12)
    hidden = rng.normal(size=(150, factors))
    x = hidden * np.geomspace(1, 1e-3, factors) @ rng.normal(size=(factors, 70))
    x += rng.normal(0, 1e-5, x.shape)
    y = cells(hidden.sum(axis=1) + rng.normal(0, 0.1, 150), "y")
    assert len(numbers("PLS_Q2", y, cells(x))) == tried
    assert numbers("PLS_SCORES", y, cells(x)).shape[1] >= factors - 1


@pytest.mark.parametrize(
    ("fit", "shape", "options", "cv"),
    [
        (xlpls.pls, (60, 9, 1), {"pretreat": "msc"}, "loo"),
        (xlpls.pls, (61, 9, 1), {"pretreat": "msc"}, 10),
        (xlpls.pcr, (61, 62, 1), {}, 10),
        (xlpls.pcr, (160, 150, 1), {}, "loo"),
        (xlpls.pcr, (160, 151, 1), {}, 10),
        (xlpls.pls, (151, 5, 40), {}, "loo"),
        (xlpls.pls, (150, 5, 41), {}, "loo"),
        (xlpls.pls, (151, 5, 41), {}, 10),
        (xlpls.pls, (400, 1251, 1), {}, 10),
        (xlpls.pls, (400, 1251, 1), {"standardize": False}, "loo"),
    ],
)
def test_costly_folds_are_ten_by_default_and_the_summary_says_so(fit, shape, options, cv):
    y, x = made_up(3, *shape)
    model = fit(y=y, x=x, ncomp=2, **options)
    assert model.rmsep().equals(model.rmsep(cv=cv))
    assert ("leave-one-out" if cv == "loo" else "10 random folds") in model.summary().to_csv()


@pytest.mark.parametrize("seed", range(5))
def test_random_walks_with_no_date_are_validated_in_blocks(seed):
    walks = np.random.default_rng(seed).normal(size=(100, 8)).cumsum(axis=0)
    y, x = walks[:, 0], walks[:, 1:]
    assert_close(validated(y, cells(x)), left_out_in(np.arange(100) // 20, y, x))
    assert findings(y, cells(x)).count("drift from row to row") == 1


@pytest.mark.parametrize("noise", [0.05, 0.5])
@pytest.mark.parametrize("by", ["y", "x", "group"])
def test_a_sorted_sheet_is_not_drift(by, noise):
    y, x = made_up(16, 100, 6, noise=noise)
    order = np.argsort({"y": y[:, 0], "x": x[:, 0], "group": y[:, 0] // 2}[by], kind="stable")
    y, x = y[order, 0], x[order]
    assert_close(validated(y, cells(x)), left_out_in(np.arange(100), y, x))
