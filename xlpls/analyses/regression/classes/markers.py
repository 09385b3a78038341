"""The variables that tell the classes apart, in plain sentences."""

import numpy as np

from xlpls.analyses.common.spectra import peaks
from xlpls.analyses.regression.analysis import RegressionAnalysis
from xlpls.catalogue.finding import Finding, Findings
from xlpls.core.arrays import Array, Indices, Mask, ratio
from xlpls.language import _, joined, sentences
from xlpls.reading.columns.names import listed

MOST_MARKERS = 4


def markers(a: RegressionAnalysis) -> Findings:
    """A model also rests on variables that only correct others, and those mark no class."""
    coefficients = np.abs(a.model.standardized_coefficients).max(axis=1)
    importance = a.model.vip if a.method.guided_by_y else coefficients
    order = np.argsort(-importance, kind="stable")
    worth_naming, _sizes = peaks(a.data.x, importance)
    order = order[np.isin(np.array(a.data.x.names)[order], worth_naming)]
    sums = a.x.cross(a.problem.y)  # classes × variables, of centred values
    differences = _differences(a, sums)
    differs = differences >= differences[order].max() / 2
    leading = order[differs[order]][:MOST_MARKERS]
    average = np.sqrt(np.mean(importance**2))
    leading = leading[importance[leading] >= min(average, importance[leading[0]])]
    if len(a.responses) > 2:
        text = _("The classes are told apart most by {variables}.", variables=_named(a, leading))
    else:
        text = _sides(a, leading, sums[0, leading] >= 0)
    foremost = order[: len(leading)]
    if (helpers := foremost[~differs[foremost]]).size:
        more = _(
            "The model also relies on {variables}, where the classes differ much less.",
            variables=_named(a, helpers),
        )
        text = sentences(text, more)
    yield Finding(_("Markers"), text)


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
    return joined(listed([a.data.x.names[j]]) for j in variables)
