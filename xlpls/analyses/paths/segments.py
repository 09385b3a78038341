"""Differences between the segments of `by`: in the scales' means, and in the paths."""

import numpy as np

from xlpls.analyses.paths.analysis import PATH, PathAnalysis
from xlpls.analyses.survey.phrases import fitted
from xlpls.analyses.survey.privacy.small_groups import Segments
from xlpls.catalogue.analysis import shared
from xlpls.catalogue.formula import Topic, formula
from xlpls.catalogue.table import Table
from xlpls.core.arrays import Array, Mask
from xlpls.core.block import Block
from xlpls.core.groups import Groups, holm, welch
from xlpls.core.paths.bootstrap import facing_like, infer, resample, unequal_p
from xlpls.core.paths.fitting import fit_paths
from xlpls.errors import InputError
from xlpls.language import N_, _, bracketed

FEWEST_FOR_PATHS = 30  # respondents of a segment; with fewer, bootstrap errors are unreliable
# A segment needs only standard errors, and so has a fifth of the resamples, within these limits.
_FEWEST_RUNS, _MOST_RUNS = 200, 1000


@shared
def segments(a: PathAnalysis) -> Segments:
    if not a.options.by:
        raise InputError(_("Name the column whose segments to compare, with `by=`."))
    return a.sample.answers.segments(a.sample.used)


def scale_means(a: PathAnalysis) -> Groups:
    return segments(a).summary(a.scale_scores.T, a.sample.weights, np.ones(len(a.x.values), bool))


@formula(
    PATH,
    "SEGMENTS",
    Topic.SEGMENTS,
    N_("Each scale's mean in each segment of `by=`, with Welch's test of equal means."),
)
def segment_means(a: PathAnalysis) -> Table:
    groups = scale_means(a)
    tests = welch(groups)
    columns = [*_headings(a), "F", _("df 1"), _("df 2"), "p", _("p (Holm)")]
    values = np.column_stack([groups.means, tests, holm(tests[:, 3])])
    return Table(segments(a).title, columns, a.model.names, values)


@formula(
    PATH,
    "SEGMENT_COEF",
    Topic.SEGMENTS,
    N_(
        "Multigroup analysis: the path coefficients in each segment of `by=`, and the p of their "
        "being equal."
    ),
)
def segment_coefficients(a: PathAnalysis) -> Table:
    a.need_arrows()
    coefficients, p = compared_paths(a, a.runs)
    return Table(
        segments(a).title,
        [*_headings(a), "p", _("p (Holm)")],
        [a.model.route(*arrow) for arrow in a.model.arrows],
        np.column_stack([coefficients, p, holm(p)]),
    )


@shared
def compared_paths(a: PathAnalysis, runs: int) -> tuple[Array, Array]:
    """The coefficients as arrows × segments, and for each arrow the p of their being equal."""
    count = len(segments(a).names)
    estimates, errors = np.full((2, len(a.model.arrows), count), np.nan)
    runs = min(runs, max(runs // 5, _FEWEST_RUNS), _MOST_RUNS)
    for k in range(count):
        if found := _fitted(a, segments(a).index == k, runs, a.options.seed + k):
            estimates[:, k], errors[:, k] = found
    return estimates, unequal_p(estimates, errors)


def _fitted(a: PathAnalysis, members: Mask, runs: int, seed: int) -> tuple[Array, Array] | None:
    """The coefficients and standard errors of the model on these respondents alone."""
    if members.sum() < FEWEST_FOR_PATHS:
        return None
    weights = a.sample.weights
    x = Block.of(a.sample.values[members], None if weights is None else weights[members])
    fit = fit_paths(x.correlations, a.design)
    if not np.isfinite(fit.coefficients).all():
        return None
    fit = facing_like(fit, a.fit, a.x.correlations)
    return fit.coefficients, infer(resample(x, fit, runs, seed).coefficients).error


def _headings(a: PathAnalysis) -> list[str]:
    found = segments(a)
    return [
        bracketed(fitted(name, 40), f"n={np.sum(found.index == k):,}")
        for k, name in enumerate(found.names)
    ]
