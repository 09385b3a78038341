"""PCA of ratings by their polychoric correlations."""

from collections.abc import Sequence

import numpy as np

from xlpls.catalogue.finding import Finding, Findings, Rank
from xlpls.core.arrays import Array
from xlpls.core.block import Block, Scaling
from xlpls.core.pairwise import Correlated
from xlpls.core.polychoric import polychoric
from xlpls.errors import InputError
from xlpls.language import _

# Beyond these, a column is a measurement and no rating, and the pairs take too long to fit.
MOST_POINTS, MOST_RATINGS = 15, 300


def with_polychoric(block: Block, answers: Array, names: Sequence[str]) -> Correlated:
    """`answers` are the block's columns as they were given, with their missing values."""
    if block.scaling is not Scaling.UNIT or len(names) > MOST_RATINGS:
        raise InputError(
            _(
                "`correlation=polychoric` needs standardised columns, and at most {most} of them.",
                most=MOST_RATINGS,
            )
        )
    for name, column in zip(names, answers.T, strict=True):
        if (count := len(np.unique(column[~np.isnan(column)]))) > MOST_POINTS:
            raise InputError(
                _(
                    "`correlation=polychoric` is for ratings with up to {most} different values, "
                    "but {name} has {count:,}. Leave it out, or use pearson.",
                    most=MOST_POINTS,
                    name=name[:100],
                    count=count,
                )
            )
    return Correlated.like(block, *polychoric(answers, block.weights))


def is_smoothed(x: Block) -> bool:
    return isinstance(x, Correlated) and x.is_smoothed


def no_adequacy_after_smoothing() -> str:
    """A smoothed matrix is singular, and both measures need its inverse or its determinant."""
    return _(
        "There is no KMO or Bartlett's test, because the correlations had to be smoothed. Use "
        "`correlation=pearson`, and leave out items that few answered or nearly all answered alike."
    )


def correlation_notes(x: Block, kind: str) -> Findings:
    if kind == "polychoric":
        text = _("The components come from polychoric correlations.")
        yield Finding(_("Method"), text, Rank.NOTE)
    if is_smoothed(x):
        text = _(
            "Found pair by pair, the correlations did not fit together (the matrix was not "
            "positive definite), so they were smoothed."
        )
        yield Finding(_("Method"), text, Rank.NOTE)
