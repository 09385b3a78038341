"""Rotated factors or components, for any analysis that offers `extraction`."""

from collections.abc import Sequence

import numpy as np

from xlpls.catalogue.finding import Findings, caution
from xlpls.core.block import Block
from xlpls.core.factor_analysis import (
    FactorModel,
    common_factors,
    most_factors,
    principal_components,
)
from xlpls.core.factors import promax, varimax
from xlpls.errors import InputError
from xlpls.language import _
from xlpls.reading.columns.names import listed

MOST_VARIABLES = 500  # each step of the search decomposes their correlation matrix
_LEAST_EIGENVALUE = 1e-8  # below it, a variable is the sum of others but for rounding


def factor_model(
    x: Block, names: Sequence[str], count: int, extraction: str, rotation: str
) -> FactorModel:
    """`extraction` is components, ml or principal_axis, and `rotation` varimax or promax."""
    if extraction == "components":
        model = principal_components(x, count)
    else:
        _check_size(x, count)
        _check_independent(x, names)
        model = common_factors(x, count, extraction)
    return model.rotated(promax if rotation == "promax" else varimax)


def factor_cautions(model: FactorModel, names: Sequence[str]) -> Findings:
    if model.heywood.any():
        yield caution(
            _(
                "The factors explain nearly all of {names} (a Heywood case), so the loadings are "
                "doubtful. Try fewer factors, or leave out a variable that repeats another.",
                names=listed([names[j] for j in np.flatnonzero(model.heywood).tolist()]),
            )
        )
    if not model.converged:
        yield caution(_("The search for the factors did not converge. Try fewer factors."))


def _check_size(x: Block, count: int) -> None:
    width = int(x.varies.sum())
    if not 3 <= width <= min(MOST_VARIABLES, x.largest_rank):
        raise InputError(
            _(
                "Factor analysis needs from 3 to {most} variables that vary, and more rows than "
                "variables. There are {count:,} such variables. Use `extraction=components`.",
                most=MOST_VARIABLES,
                count=width,
            )
        )
    if count > most_factors(width):
        raise InputError(
            _(
                "{count} factors are too many for {variables} variables. Use `ncomp={most}` or "
                "fewer.",
                count=count,
                variables=width,
                most=most_factors(width),
            )
        )


def _check_independent(x: Block, names: Sequence[str]) -> None:
    varying = np.flatnonzero(x.varies)
    values, vectors = np.linalg.eigh(x.correlations_of(varying))
    if values[0] < _LEAST_EIGENVALUE:
        involved = varying[np.argsort(-np.abs(vectors[:, 0]), kind="stable")]
        count = np.count_nonzero(np.abs(vectors[:, 0]) > 1e-4)
        raise InputError(
            _(
                "Factor analysis cannot use variables that follow exactly from one another: "
                "{names}. Leave out totals and repeated columns, or use `extraction=components`.",
                names=listed([names[j] for j in involved[:count]]),
            )
        )
