"""Reasons to doubt a path model: weak measurement, collinearity and too few respondents.

The thresholds are the usual ones, as Hair, Risher, Sarstedt and Ringle (2019) list them.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from xlpls.analyses.paths.analysis import PathAnalysis
from xlpls.analyses.paths.tables import fornell_larcker_margins
from xlpls.analyses.survey.phrases import all_named
from xlpls.catalogue.finding import Finding, Findings, Rank, caution
from xlpls.core.arrays import Array, Mask
from xlpls.core.paths.fitting import inflation
from xlpls.core.paths.measurement import CLEAR_LOADING, contrary_items, item_inflation
from xlpls.language import N_, _, figure
from xlpls.reading.columns.names import listed

GOOD_LOADING, LEAST_LOADING = 0.7, 0.4
LEAST_RELIABILITY, LEAST_AVE = 0.7, 0.5
GOOD_HTMT, MOST_HTMT = 0.85, 0.9
MOST_VIF = 5

_FEW_RESPONDENTS = 100  # with fewer, even a path of 0.28 is missed one time in five
_RESPONDENTS_PER_PREDICTOR = 10  # Barclay, Higgins and Thompson's (1995) rule
_DETECTABLE = 2.8  # standard errors, for 80% power in a two-sided test at 5%
_MANY_INCOMPLETE = 0.15  # of the respondents, past which those left may be unlike the rest
_MANY_FAILED = 0.025  # of the resamples: as many as lie beyond one limit

_CONTRARY = N_(
    "These run against the other items of their construct: {names}. If they are worded the other "
    "way round, list them as reversed in the model."
)
_WEAK_ITEMS = N_("These hardly measure their construct, with a loading under {limit}: {names}.")
_UNRELIABLE = N_("Reliability is low, with α under {limit}: {names}.")
_LOW_AVE = N_("These share less than half their items' variance (AVE under {limit}): {names}.")
_ALIKE = N_("These may be one construct, since their HTMT is above {limit}: {names}.")
_NOT_DISTINCT = N_(
    "These are closer to another construct than to their own items (Fornell-Larcker): {names}."
)
_COLLINEAR_PATHS = N_(
    "The predictors overlap so much that these paths are unstable (VIF above {limit}): {names}."
)
_COLLINEAR_ITEMS = N_(
    "These formative items overlap so much that their weights are unstable (VIF above {limit}): "
    "{names}."
)


def measurement_cautions(a: PathAnalysis) -> Findings:
    items, names, owner = a.sample.labels, a.model.names, a.design.owner
    loadings, contrary = a.fit.loadings, _contrary(a)
    weak = (loadings < LEAST_LOADING) & a.is_reflective[owner] & ~contrary
    alpha, ave = a.reliability[:, 0], a.reliability[:, 3]
    first, second = np.triu_indices(len(names), 1)
    pairs = [f"{names[i]} – {names[j]}" for i, j in zip(first, second, strict=True)]
    htmt = a.htmt[first, second]
    texts = [
        *_naming(_CONTRARY, items, contrary),
        *_naming(_WEAK_ITEMS, items, weak, loadings, LEAST_LOADING),
        *_naming(_UNRELIABLE, names, alpha < LEAST_RELIABILITY, alpha, LEAST_RELIABILITY),
        *_naming(_LOW_AVE, names, ave < LEAST_AVE, ave, LEAST_AVE),
        *_naming(_ALIKE, pairs, htmt > MOST_HTMT, htmt, MOST_HTMT),
        *_naming(_NOT_DISTINCT, names, fornell_larcker_margins(a) < 0),
    ]
    return (caution(text) for text in texts)


def collinearity_cautions(a: PathAnalysis) -> Findings:
    arrows, of_paths = [a.model.route(*arrow) for arrow in a.model.arrows], inflation(a.fit)
    of_items = item_inflation(a.x.correlations, a.design)
    is_weighted = a.design.formative[a.design.owner] & (not a.design.equal_weights)
    overlapping = is_weighted & (of_items > MOST_VIF)
    texts = [
        *_naming(_COLLINEAR_PATHS, arrows, of_paths > MOST_VIF, of_paths, MOST_VIF),
        *_naming(_COLLINEAR_ITEMS, a.sample.labels, overlapping, of_items, MOST_VIF),
    ]
    return (caution(text) for text in texts)


def sample_cautions(a: PathAnalysis) -> Findings:
    design, size = a.design, a.x.effective_rows
    predictors = [*map(len, design.predictors.values()), *design.sizes[design.formative], 1]
    if size < max(_FEW_RESPONDENTS, _RESPONDENTS_PER_PREDICTOR * max(predictors)):
        text = _(
            "With only {count:,.0f} respondents the figures are rough, and a link weaker than "
            "about {least:.2f} is easily missed.",
            count=size,
            least=np.tanh(_DETECTABLE / np.sqrt(max(size - 3, 1))),
        )
        yield caution(text)
    used = a.sample.used
    if not used.all():
        text = _(
            "Respondents left out because they lack an item: {count:,} of {total:,}. The item most "
            "often missing is “{item}”.",
            count=np.sum(~used),
            total=len(used),
            item=listed([a.sample.most_missing]),
        )
        is_many = np.mean(~used) > _MANY_INCOMPLETE
        yield caution(text) if is_many else Finding(_("Sample"), text, Rank.NOTE)
        if is_many and a.options.missing != "impute":
            text = _("To keep the respondents who lack a few items, use `missing=impute`.")
            yield Finding(_("Sample"), text, Rank.ADVICE)


def resampling_cautions(a: PathAnalysis) -> Findings:
    if failed := a.resamples.failed:
        text = _(
            "{failed:,} of {runs:,} bootstrap resamples failed or did not converge. The limits and "
            "p values come from the others.",
            failed=failed,
            runs=a.runs,
        )
        is_many = failed > _MANY_FAILED * a.runs
        yield caution(text) if is_many else Finding(_("Bootstrap"), text, Rank.NOTE)


def _contrary(a: PathAnalysis) -> Mask:
    """Formative items need not go together, so only their loadings can tell."""
    matrix = a.x.correlations
    among_items = np.concatenate([contrary_items(matrix[own, own]) for own in a.design.blocks])
    is_reflective = a.is_reflective[a.design.owner]
    return np.where(is_reflective, among_items, a.fit.loadings < -CLEAR_LOADING)


def _naming(
    sentence: str, names: Sequence[str], chosen: Mask, values: Array | None = None, limit: float = 0
) -> Iterator[str]:
    """The sentence on those that are chosen, if any are, the furthest past the limit first."""
    places = np.flatnonzero(chosen)
    asides = []
    if values is not None:
        places = places[np.argsort(-np.abs(values[places] - limit), kind="stable")]
        asides = [figure(value, ".3f") for value in values[places]]
    if places.size:
        yield _(
            sentence,
            limit=limit,
            names=all_named([names[k] for k in places.tolist()], asides, room=115),
        )
