"""The formulas on a model's arrows: direct effects, and indirect ones through other constructs."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, pairwise

import numpy as np

from xlpls.analyses.paths.analysis import PATH, PathAnalysis
from xlpls.catalogue.analysis import shared
from xlpls.catalogue.formula import Topic, formula
from xlpls.catalogue.table import Table
from xlpls.core.arrays import Array, Indices, chunks, ratio
from xlpls.core.paths.bootstrap import Inference, infer
from xlpls.core.paths.fitting import effect_sizes, indirect_effects, inflation
from xlpls.errors import InputError
from xlpls.language import N_, _

MOST_ROUTES = 500  # their number can double with each construct
_AT_ONCE = 1_000_000  # effects, of as many resamples as that allows


@dataclass(frozen=True, eq=False)
class Indirect:
    """For each pair of constructs that a route of two or more arrows joins."""

    pairs: Indices  # pairs × (from, to)
    direct: Array
    effects: Array
    inference: Inference
    of_total: Inference


@formula(
    PATH,
    "COEF",
    Topic.MODEL,
    N_(
        "PLS path model (PLS-SEM): each arrow's path coefficient, effect size f² and VIF, with its "
        "bootstrap standard error, t, p and 95% limits."
    ),
)
def coefficients(a: PathAnalysis) -> Table:
    a.need_arrows()
    fit, (error, p, lower, upper) = a.fit, a.inference
    t = ratio(fit.coefficients, error, np.nan)
    return Table(
        _("Path"),
        [_("Path coefficient"), "f²", "VIF", _("Standard error"), "t", "p", *_limits()],
        [a.model.route(*arrow) for arrow in a.model.arrows],
        np.column_stack(
            [fit.coefficients, effect_sizes(fit), inflation(fit), error, t, p, lower, upper]
        ),
    )


@formula(
    PATH,
    "EFFECTS",
    Topic.MODEL,
    N_(
        "Mediation: the direct, indirect and total effect between constructs that others lie "
        "between, with the indirect effect's bootstrap limits and p."
    ),
)
def effects(a: PathAnalysis) -> Table:
    _need_routes(a)
    found = indirect(a, a.runs)
    _error, p, lower, upper = found.inference
    total = found.direct + found.effects
    names = [_("Direct effect"), _("Indirect effect"), _("Total effect")]
    return Table(
        _("Path"),
        [*names, *_limits(), "p", _("p of the total")],
        [a.model.route(*pair) for pair in found.pairs.tolist()],
        np.column_stack([found.direct, found.effects, total, lower, upper, p, found.of_total.p]),
    )


@formula(
    PATH,
    "ROUTES",
    Topic.MODEL,
    N_("Specific indirect effects: that of each route by itself, with its bootstrap limits and p."),
)
def route_effects(a: PathAnalysis) -> Table:
    _need_routes(a)
    found = list(islice(routes(a), MOST_ROUTES + 1))
    if len(found) > MOST_ROUTES:
        raise InputError(
            _("The model has over {most} routes. PATH_EFFECTS adds them up.", most=MOST_ROUTES)
        )
    place = {arrow: k for k, arrow in enumerate(a.model.arrows)}
    draws = np.vstack([a.fit.coefficients, a.resamples.coefficients])
    products = np.column_stack(
        [draws[:, [place[arrow] for arrow in pairwise(route)]].prod(axis=1) for route in found]
    )
    _error, p, lower, upper = infer(products[1:])
    return Table(
        _("Path"),
        [_("Indirect effect"), *_limits(), "p"],
        [a.model.route(*route) for route in found],
        np.column_stack([products[0], lower, upper, p]),
    )


@shared
def indirect(a: PathAnalysis, _runs: int) -> Indirect:
    design, draws = a.design, a.resamples.coefficients
    pairs = np.argwhere(indirect_effects(np.ones(len(design.arrows)), design))
    between = pairs[:, 0], pairs[:, 1]
    totals, through = np.empty((2, len(pairs), len(draws)))
    for part in chunks(len(draws), len(design.sizes) ** 2, room=_AT_ONCE):
        own = draws[part].T.copy()
        through[:, part] = indirect_effects(own, design)[between]
        totals[:, part] = through[:, part] + design.square(own)[between]
    found = a.fit.paths[between], indirect_effects(a.fit.coefficients, design)[between]
    return Indirect(pairs, *found, infer(through.T), infer(totals.T))


def routes(a: PathAnalysis) -> Iterator[tuple[int, ...]]:
    """The constructs along each route of two or more arrows."""

    def extended(route: tuple[int, ...]) -> Iterator[tuple[int, ...]]:
        if len(route) > 2:
            yield route
        for source, target in a.model.arrows:
            if source == route[-1]:
                yield from extended((*route, target))

    for start in range(len(a.model.rows)):
        yield from extended((start,))


def _need_routes(a: PathAnalysis) -> None:
    a.need_arrows()
    if not any(routes(a)):
        raise InputError(_("No construct lies between two others, so no effect is indirect."))


def _limits() -> list[str]:
    return [_("Lower 95%"), _("Upper 95%")]
