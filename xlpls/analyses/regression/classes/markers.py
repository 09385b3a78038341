"""The variables that tell the classes apart, in plain sentences."""

import numpy as np

from xlpls.analyses.common.spectra import peaks
from xlpls.analyses.regression.analysis import RegressionAnalysis
from xlpls.catalogue.finding import Finding, Findings
from xlpls.core.arrays import Array, Indices, Mask, ratio
from xlpls.language import _, joined, sentences
from xlpls.reading.columns.names import listed

MOST_MARKERS = 4
# A marker's correlation ratio is at least this share of the best variable's.
LEAST_DIFFERENCE = 0.5


def markers(a: RegressionAnalysis) -> Findings:
    """The important variables in which the classes differ; and apart, those that correct them."""
    coefficients = np.abs(a.model.standardized_coefficients).max(axis=1)
    importance = a.model.vip if a.method.guided_by_y else coefficients
    sums = a.x.cross(a.problem.y)  # classes × variables, of centred values
    differences = _differences(a, sums)
    differs = differences >= LEAST_DIFFERENCE * differences.max()
    by_importance = _ranked(a, importance)
    if a.data.x.is_spectrum:
        # A peak of importance may be a correcting band, which would hide a marker beside it.
        order = _ranked(a, differences)
        leading = order[differs[order]][:MOST_MARKERS]
    else:
        leading = by_importance[differs[by_importance]][:MOST_MARKERS]
        average = np.sqrt(np.mean(importance**2))
        leading = leading[importance[leading] >= min(average, importance[leading[0]])]
    if len(a.responses) > 2:
        text = _("The classes are told apart most by {variables}.", variables=_named(a, leading))
    else:
        text = _sides(a, leading, sums[0, leading] >= 0)
    foremost = by_importance[: len(leading)]
    if (correcting := foremost[~differs[foremost]]).size:
        more = _(
            "The model also relies on {variables}, where the classes differ much less.",
            variables=_named(a, correcting),
        )
        text = sentences(text, more)
    yield Finding(_("Markers"), text)


def _ranked(a: RegressionAnalysis, values: Array) -> Indices:
    """The variables from the largest value down. Of a spectrum, only the peaks."""
    order = np.argsort(-values, kind="stable")
    if not a.data.x.is_spectrum:
        return order
    return order[np.isin(np.array(a.variables)[order], peaks(a.data.x, values)[0])]


def _differences(a: RegressionAnalysis, sums: Array) -> Array:
    """Each variable's correlation ratio: the root of its share of variance between the classes."""
    sizes = a.problem.y_block.mean * len(a.problem.y)
    return np.sqrt(ratio(ratio(sums**2, sizes[:, None]).sum(axis=0), a.x.squares))


def _sides(a: RegressionAnalysis, variables: Indices, are_higher_in_first: Mask) -> str:
    """Which of the two classes has more of each variable."""
    parts = variables[are_higher_in_first], variables[~are_higher_in_first]
    (first, these), *other = [
        (listed([name]), _named(a, higher))
        for name, higher in zip(a.responses, parts, strict=True)
        if higher.size
    ]
    if not other:
        return _("Above all, {first} has more {these}.", first=first, these=these)
    [(second, those)] = other
    return _(
        "Above all, {first} has more {these}, and {second} has more {those}.",
        first=first,
        these=these,
        second=second,
        those=those,
    )


def _named(a: RegressionAnalysis, variables: Indices) -> str:
    return joined(listed([a.variables[j]]) for j in variables)
