"""PLS-DA against scikit-learn, and what its findings say."""

import numpy as np
import pandas as pd
import pytest
from sklearn.cross_decomposition import PLSRegression
from sklearn.decomposition import PCA
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.metrics import balanced_accuracy_score, confusion_matrix, roc_auc_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import xlpls
from tests.support import assert_close, cells, numbers, sample


def made_up_classes(seed, sizes, columns, gap=1.0):
    rng = np.random.default_rng(seed)
    true = np.repeat(range(len(sizes)), sizes)
    centres = gap * rng.normal(size=(len(sizes), columns))
    return true, rng.normal(size=(len(true), columns)) + centres[true]


def named(true, names="abcdefgh"):
    return [["Kind"], *([names[k]] for k in true)]


def posteriors(true, x, new, ncomp, priors="equal", family="PLS"):
    count = true.max() + 1
    if family == "PLS":
        model = PLSRegression(ncomp, tol=1e-28, max_iter=5000).fit(x, np.eye(count)[true])
    else:
        model = make_pipeline(StandardScaler(), PCA(ncomp)).fit(x)
    rule = LinearDiscriminantAnalysis(priors=np.ones(count) / count if priors == "equal" else None)
    found = rule.fit(model.transform(x), true).predict_proba(model.transform(new))
    # scikit-learn divides the pooled covariance by n. R's MASS, and we, by n less the classes.
    found = rule.priors_ * (found / rule.priors_) ** (1 - count / len(x))
    return found / found.sum(axis=1, keepdims=True)


def held_out(true, x, folds, ncomp, *how):
    found = np.empty((len(x), true.max() + 1))
    for fold in np.unique(folds):
        out = folds == fold
        found[out] = posteriors(true[~out], x[~out], x[out], ncomp, *how)
    return found


def said(y, x, *more):
    return " ".join(row[1] for row in xlpls.call("PLS_FINDINGS", y, x, *more)[1:])


@pytest.mark.parametrize("family", ["PLS", "PCR"])
@pytest.mark.parametrize("priors", ["equal", "observed"])
@pytest.mark.parametrize(
    ("sizes", "columns", "folds"),
    [((20, 8, 12), 6, 40), ((9, 14), 60, 5), ((500, 150, 250), 4, 3)],
    ids=["leave-one-out", "wide", "tall"],
)
def test_each_fold_has_its_own_discriminant(family, priors, sizes, columns, folds):
    true, x = made_up_classes(1, sizes, columns, 1.5 / np.sqrt(columns))
    expected = held_out(true, x, np.arange(len(x)) % folds, 2, priors, family)
    arguments = named(true), cells(x), 2, True, f"cv={folds}; split=interleaved; priors={priors}"

    header, *rows = xlpls.call(f"{family}_CV_FITTED", *arguments)
    assert header[1:4] == ["Predicted class", "True class", "Probability of a"]
    assert [row[1] for row in rows] == ["abc"[k] for k in expected.argmax(axis=1)]
    assert [row[2] for row in rows] == ["abc"[k] for k in true]
    assert_close([row[3:] for row in rows], expected, 1e-6)

    counts = confusion_matrix(true, expected.argmax(axis=1))
    assert_close(numbers(f"{family}_CONFUSION", *arguments)[:, :-1], counts)
    *metrics, mean = numbers(f"{family}_CLASS_METRICS", *arguments)
    for k, (size, sensitivity, specificity, auc) in enumerate(metrics):
        assert (size, sensitivity) == (sizes[k], pytest.approx(counts[k, k] / sizes[k]))
        assert specificity == pytest.approx((expected.argmax(axis=1)[true != k] != k).mean())
        assert auc == pytest.approx(roc_auc_score(true == k, expected[:, k]), abs=1e-4)
    balanced = balanced_accuracy_score(true, expected.argmax(axis=1))
    assert mean[1] == pytest.approx(balanced)
    assert_close(numbers(f"{family}_ACCURACY", *arguments)[1], [balanced, counts.trace() / len(x)])


def test_fitted_and_new_rows_get_the_whole_models_discriminant():
    true, x = made_up_classes(2, (15, 9, 20), 5, 0.7)
    model = xlpls.pls(pd.Series(np.array(list("abc"))[true]), x, 3)
    assert_close(model.fitted().iloc[:, 2:], posteriors(true, x, x, 3), 1e-6)
    predicted, expected = model.predict(x[:6] + 0.5), posteriors(true, x, x[:6] + 0.5, 3)
    assert_close(predicted.iloc[:, 1:], expected, 1e-6)
    assert predicted["Predicted class"].tolist() == ["abc"[k] for k in expected.argmax(axis=1)]


def test_a_weight_of_two_is_a_row_given_twice():
    true, x = made_up_classes(3, (15, 15), 4, 0.5)
    names, weights, folds = np.array(["a", "b"])[true], np.resize([1, 2, 2], 30), np.arange(30) % 5
    twice = np.repeat(np.arange(30), weights)
    weighted = xlpls.pls(pd.Series(names), x, 2, weights=weights, folds=folds)
    repeated = xlpls.pls(pd.Series(names[twice]), x[twice], 2, folds=folds[twice])
    assert_close(weighted.class_metrics().iloc[:, 1:], repeated.class_metrics().iloc[:, 1:])


def test_components_are_chosen_by_the_classes_that_are_missed():
    true, x = made_up_classes(4, (25, 10, 15, 12), 7, 0.8)
    sizes, rates = np.bincount(true), [np.full(4, 0.25)]
    for ncomp in range(1, 8):
        right = held_out(true, x, np.arange(len(x)) % 6, ncomp).argmax(axis=1) == true
        rates.append(np.bincount(true, right) / sizes)
    rates = np.array(rates)
    means, errors = rates.mean(axis=1), np.sqrt((rates * (1 - rates) / sizes).sum(axis=1)) / 4
    expected = [means.argmax(), np.argmax(means + errors >= means.max())]
    arguments = named(true), cells(x), None, True, "cv=6; split=interleaved"
    assert numbers("PLS_NCOMP", *arguments)[:2, 0].tolist() == expected
    assert numbers("PLS_SCORES", *arguments).shape[1] == expected[1]


def test_a_rare_class_and_one_between_two_others_are_found():
    rng = np.random.default_rng(5)
    true = np.repeat([0, 1, 2], [80, 8, 40])
    x = rng.normal(size=(128, 3)) + 3.5 * true[:, None]
    assert numbers("PLS_CLASS_METRICS", named(true), cells(x))[:, 1].min() > 0.85


def test_classes_that_a_variable_parts_exactly():
    true, x = made_up_classes(6, (6, 6), 30)
    x[:, 0] = true
    for table in (x, x[:, :1]):
        ncomp = min(10, table.shape[1])
        assert_close(numbers("PLS_CONFUSION", named(true), cells(table), ncomp)[:, -1], [1, 1])


def test_a_class_of_one_row_is_named_and_draws_no_other_row():
    true, x = made_up_classes(7, (12, 12), 4, 3)
    with_slip = named([*true, 2], ["ctrl", "case", "csae"]), cells(np.vstack([x, x[12:].mean(0)]))
    assert numbers("PLS_CONFUSION", *with_slip)[:, :3].tolist() == [
        [12, 0, 0],
        [0, 12, 0],
        [0, 1, 0],
    ]
    assert_close(numbers("PLS_CLASS_METRICS", *with_slip)[:, 1], [1, 1, np.nan, 1])
    assert "leaves it out: csae" in said(*with_slip)
    assert "recognises 100%" in said(*with_slip)


def test_folds_that_are_the_classes_are_refused():
    true, x = made_up_classes(8, (6, 6), 3)
    with pytest.raises(xlpls.InputError, match="more than one fold"):
        xlpls.call("PLS_CONFUSION", named(true), cells(x), 1, True, "cv=2; split=blocks")


def test_codes_are_classes_when_asked_and_else_get_advice():
    true, x = made_up_classes(9, (10, 10, 10), 4, 2)
    codes, expected = cells(true + 1, "y"), numbers("PLS_CLASS_METRICS", named(true), cells(x))
    assert_close(numbers("PLS_CLASS_METRICS", codes, cells(x)), expected)
    assert "1, 2, 3" in said(codes, cells(x))
    assert "classes=TRUE" in said(codes, cells(x))
    assert "balanced accuracy" in said(codes, cells(x), None, True, "classes=TRUE")
    assert "no effect here: priors" in said(codes, cells(x), None, True, "priors=observed")
    for y, options in ((codes, "classes=FALSE"), (cells(np.arange(30), "y"), "")):
        assert "classes=TRUE" not in said(y, cells(x), None, True, options)


@pytest.mark.parametrize("kind", ["classes", "amounts"])
def test_findings_agree_with_the_permutation_test(kind):
    seen = set()
    for seed in range(24):
        true, x = made_up_classes(seed, (20, 20), 25, 0.025 * (seed // 2))
        y = named(true) if kind == "classes" else cells(true + 0.1 * x[::-1, 0], "y")
        text, is_real = said(y, cells(x)), numbers("PLS_PERMUTATION", y, cells(x))[-1, 0] <= 0.05
        is_doubted = "no model predicts" in text or "may be chance" in text
        assert is_doubted != is_real, (seed, text)
        seen.add((is_real, "The tables show 1 component" in text))
    assert {(True, False), (False, True)} <= seen
    assert kind == "classes" or (True, True) in seen  # real, but too weak to use


@pytest.mark.parametrize("family", ["PLS", "PCR"])
@pytest.mark.parametrize(("sizes", "columns"), [((20, 9, 13), 6), ((9, 12), 80)])
def test_the_permutation_test_judges_the_balanced_accuracy(family, sizes, columns):
    true, x = made_up_classes(17, sizes, columns, 1.2 / np.sqrt(columns))
    folds = np.arange(len(x)) % 5
    guesses = [held_out(true, x, folds, k, "equal", family).argmax(axis=1) for k in (1, 2, 3)]
    arguments = named(true), cells(x), 3, True, "cv=5; split=interleaved; runs=39"
    best, shuffled, *_others = numbers(f"{family}_PERMUTATION", *arguments)[:, 0]
    assert best == pytest.approx(max(balanced_accuracy_score(true, each) for each in guesses))
    assert shuffled == pytest.approx(1 / len(sizes), abs=0.08)


def test_one_extreme_row_does_not_make_real_classes_look_like_chance():
    true, x = made_up_classes(18, (25, 25), 6, 0.8)
    x[3] *= 500
    assert numbers("PLS_Q2", named(true), cells(x), 3).max() < 0
    assert numbers("PLS_PERMUTATION", named(true), cells(x), 3)[-1, 0] < 0.05


def test_the_markers_are_named_with_their_class():
    table = sample("metabolites")
    text = said(table, table, None, True, "y=Group")
    assert "control has more Citrate, Hippurate, and patient has more Glucose, Lactate" in text


def test_a_variable_that_only_corrects_another_marks_no_class():
    true, x = made_up_classes(15, (40, 40), 12, 0)
    dilution = 2 * np.tile(x[:40, 0], 2)  # the same in both classes
    x[:, 0], x[:, 1] = dilution, dilution + 1.5 * true + 0.2 * x[:, 1]
    table = pd.DataFrame(x).add_prefix("v").rename(columns={"v0": "Urea", "v1": "Valine"})
    found = xlpls.pls(pd.Series(np.array(["well", "ill"])[true]), table, 4).findings()
    marked, relied = found.loc["Markers"].item().split("The model also relies on")
    assert "ill has more Valine" in marked
    assert ("Urea" in marked, "Urea" in relied) == (False, True)


def test_a_treatment_that_learns_from_the_rows_still_gets_its_permutation_test():
    true, x = made_up_classes(16, (20, 20), 25, 0.22)
    arguments = named(true), cells(np.exp(x)), None, True, "pretreat=pqn,log"
    assert "runs=" not in said(*arguments)


@pytest.mark.parametrize(("classes", "expected"), [(20, "leave-one-out"), (25, "10 random folds")])
def test_many_classes_of_many_rows_take_ten_folds(classes, expected):
    true, x = made_up_classes(10, [8] * classes, 5)
    summary = xlpls.call("PLS_SUMMARY", cells(true, "y"), cells(x), 2, True, "classes=TRUE")
    assert dict(summary)["cv"] == expected


def test_five_classes_fit_the_room_that_a_stored_template_has():
    true, x = made_up_classes(11, [6] * 5, 5)
    header = xlpls.call("PLS_FITTED", named(true), cells(x), 2, True, "room=40x7")[0]
    assert header[:3] == ["Row", "Predicted class", "True class"]


def test_the_probabilities_are_those_of_mass_lda():
    """In R: lda(scores(plsr(scale(indicators) ~ x, 2, scale = TRUE)), species, prior = equal)."""
    fitted = xlpls.call("PLS_FITTED", sample("iris", slice(4, 5)), sample("iris", slice(4)), 2)
    expected = [[0, 0.596574778, 0.403425222], [0, 0.918632911, 0.081367089]]
    assert_close([fitted[row][3:] for row in (51, 71)], expected, 1e-8)


def test_a_test_set_gets_a_confusion_table_with_a_row_for_an_unseen_class():
    true, x = made_up_classes(12, (30, 30, 30), 4, 0.8)
    known = (np.arange(90) % 3 > 0) & (true < 2)
    new_y = named(true[~known])
    new_y[1] = [None]
    given = named(true[known]), cells(x[known]), new_y, cells(x[~known]), 2
    guess = posteriors(true[known], x[known], x[~known], 2).argmax(axis=1)
    counts = confusion_matrix(true[~known][1:], guess[1:])
    header, *rows = xlpls.call("PLS_TEST", *given)
    assert header == ["True class", "a", "b", "Share right"]
    assert [row[0] for row in rows] == ["a", "b", "c"]
    expected = np.column_stack([counts[:, :2], counts.diagonal() / counts.sum(axis=1)])
    assert_close([row[1:] for row in rows], expected)
    pairs = [row[1:3] for row in xlpls.call("PLS_TEST_FITTED", *given)[1:]]
    assert pairs == [["ab"[k], label] for k, [label] in zip(guess, new_y[1:], strict=True)]


@pytest.mark.parametrize("shift", [0, 3])
def test_marked_test_rows_are_told_and_a_worse_result_is_a_caution(shift):
    true, x = made_up_classes(13, (40, 40), 3, 0)
    is_test = np.arange(80) % 2
    x[:, 0] += 4 * true + shift * is_test
    table = pd.DataFrame(x).add_prefix("v").assign(Test=is_test)
    found = xlpls.pls(pd.Series(np.array(["a", "b"])[true]), table, test="Test").findings()
    assert "On 40 test samples" in found.loc["Test set"].item()
    assert (found.index.get_loc("Test set") < found.index.get_loc("Accuracy")) == bool(shift)


def test_diagnostics_flag_a_row_with_the_wrong_label():
    true, x = made_up_classes(14, (12, 12), 4, 3)
    true[3] = 1
    rows = xlpls.call("PLS_DIAGNOSTICS", named(true), cells(x), 1)[1:]
    assert [row[0] for row in rows if row[-1]] == [4]
    assert rows[3][1:4] == ["b", "a", "a"]
    assert rows[3][4] < 0.01


def test_a_search_for_the_treatment_finds_no_classes_in_noise():
    table, found = sample("spectra", slice(2, None)), []
    for seed in range(4):
        y = named(np.random.default_rng(seed).permutation(60) % 2)
        found.append(numbers("PLS_CLASS_METRICS", y, table, 3, True, "pretreat=search")[-1, 1])
    assert np.mean(found) == pytest.approx(0.5, abs=0.1)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("seed", range(3))
def test_components_past_an_exact_fit_still_classify(seed):
    true, x = made_up_classes(seed, (15, 15), 1000, 0.3)
    assert numbers("PLS_ACCURACY", named(true), cells(x), 25).min() > 0.9
