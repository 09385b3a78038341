"""OPLS against the steps of Trygg and Wold's paper, and against the PLS model that it shows."""

import numpy as np
import pytest

import xlpls
from tests.support import assert_close, cells, made_up, numbers, sample


def by_deflation(x, y, ncomp):
    """Scores and loadings, the predictive ones first."""
    x, y, found = (x - x.mean(axis=0)) / x.std(axis=0, ddof=1), y - y.mean(), []
    w = x.T @ y / np.linalg.norm(x.T @ y)
    for _ in range(ncomp - 1):
        p = x.T @ (x @ w) / np.sum((x @ w) ** 2)
        t = x @ (p - (w @ p) * w) / np.linalg.norm(p - (w @ p) * w)
        p = x.T @ t / (t @ t)
        x = x - np.outer(t, p)
        found.append((t * np.sign(p.sum()), p * np.sign(p.sum())))
    t = x @ w
    return [np.column_stack(part) for part in zip((t, x.T @ t / (t @ t)), *found, strict=True)]


@pytest.mark.parametrize("algorithm", ["kernel", "simpls"])
@pytest.mark.parametrize(("rows", "columns", "ncomp"), [(30, 8, 1), (15, 90, 4), (900, 6, 3)])
def test_it_is_trygg_and_wolds(rows, columns, ncomp, algorithm):
    y, x = made_up(1, rows, columns)
    model, (scores, loadings) = (
        xlpls.pls(y, x, ncomp, algorithm=algorithm),
        by_deflation(x, y[:, 0], ncomp),
    )
    assert_close(model.opls_scores(), scores)
    assert_close(model.opls_loadings(), loadings)
    r = np.corrcoef(scores[:, 0], x.T)[0, 1:]
    assert_close(model.opls_splot(), np.column_stack([r * scores[:, 0].std(ddof=1), r]))


@pytest.mark.parametrize("ncomp", [None, 1, 2, 5])
@pytest.mark.parametrize(
    "options", [{}, {"scaling": "pareto"}, {"pretreat": "snv"}, {"weights": np.arange(1, 41)}]
)
def test_the_predictive_score_alone_predicts_as_pls_does(ncomp, options):
    y, x = made_up(2, 40, 12)
    model, weights = xlpls.pls(y, x, ncomp, **options), options.get("weights", np.ones(40))
    predictive, *orthogonal = model.opls_scores().to_numpy().T
    slope, level = np.polyfit(predictive, y[:, 0], 1, w=np.sqrt(weights))
    assert slope > 0
    assert_close(level + slope * predictive, model.fitted().iloc[:, 0])
    for score in orthogonal:
        assert np.cov(score, y[:, 0], aweights=weights)[0, 1] == pytest.approx(0, abs=1e-10)


def test_two_classes_rise_toward_the_second():
    table = sample("metabolites")
    x, is_patient = (
        sample("metabolites", slice(2, None)),
        [row[0] == "patient" for row in table[1:]],
    )
    found = numbers("OPLS_SCORES", table, table, 3, True, "y=Group")
    assert_close(found, by_deflation(np.array(x[1:]), np.array(is_patient, dtype=float), 3)[0])


def test_more_responses_or_classes_are_refused():
    y, x = made_up(3, 20, 5, 2)
    for known in (
        (cells(y, "y"), cells(x)),
        (sample("iris", slice(4, 5)), sample("iris", slice(4))),
    ):
        with pytest.raises(xlpls.InputError, match="one response or two classes"):
            xlpls.call("OPLS_SCORES", *known)
