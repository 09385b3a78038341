"""Whether a model is more than chance, in words that agree with its permutation test."""

from collections.abc import Iterator

from xlpls.analyses.regression.analysis import RegressionAnalysis
from xlpls.analyses.regression.omissions import omissions
from xlpls.analyses.regression.significance import is_tested, permutation_p
from xlpls.language import _

SIGNIFICANT = 0.05
# A gain over no model of this many standard errors needs no test. The best of many models often
# gains two by chance.
CLEAR_GAIN, BY_CHANCE = 4, 2


def doubts(a: RegressionAnalysis) -> Iterator[str]:
    """The cautions, if the model lacks something or is too weak to be taken at its word."""
    if lacking := omissions(a):
        yield from lacking
        return
    if _is_clearly_significant(a):
        return
    p = permutation_p(a) if is_tested(a) else None
    is_real = p is not None and p <= SIGNIFICANT
    if not a.ncomp and a.choice == 0:
        yield _too_weak(a, p) if is_real else _no_better(a)
    elif p is not None and not is_real:
        yield _(
            "This result may be chance: shuffled data often does as well (permutation "
            "p = {p:.2f}).",
            p=p,
        )
    elif a.searched_size and _gain(a) < 1:
        yield _("Even with the best pre-treatment, no model predicts clearly better than the mean.")
    elif p is None and a.data.classes:
        yield _(
            "This accuracy is so near to guessing that it may be chance. A permutation test would "
            "tell: set `runs=199`."
        )


def is_telling(a: RegressionAnalysis) -> bool:
    """Whether the variables that the model rests on are worth naming."""
    if _is_clearly_significant(a):
        return True
    return permutation_p(a) <= SIGNIFICANT if is_tested(a) else _gain(a) > BY_CHANCE


def _is_clearly_significant(a: RegressionAnalysis) -> bool:
    return _gain(a) >= CLEAR_GAIN


def _gain(a: RegressionAnalysis) -> float:
    """How far the best model's error lies below that of no model, in standard errors."""
    errors, spreads = a.validated.pooled_error(a.units), a.validated.standard_error(a.units)
    best = int(errors[1:].argmin()) + 1
    return float((errors[0] - errors[best]) / max(spreads[0], spreads[best], 1e-12 * errors[0]))


def _too_weak(a: RegressionAnalysis, p: float | None) -> str:
    if a.data.classes:
        return _(
            "The classes do differ (permutation p = {p:.3f}), but too little to tell which class "
            "a sample is in. The tables show 1 component.",
            p=p,
        )
    return _(
        "The relation is more than chance (permutation p = {p:.3f}), but too weak to predict a "
        "sample well. The tables show 1 component.",
        p=p,
    )


def _no_better(a: RegressionAnalysis) -> str:
    if a.data.classes:
        return _(
            "The one-sigma rule chose 0 components: no model predicts the classes clearly better "
            "than guessing. The tables show 1 component."
        )
    return _(
        "The one-sigma rule chose 0 components: no model predicts clearly better than the mean. "
        "The tables show 1 component."
    )
