"""Survey formulas for which items go together."""

from dataclasses import dataclass

import numpy as np

from xlpls.analyses.common.factors import factor_model
from xlpls.analyses.pca.options import FactorOptions
from xlpls.analyses.survey.analysis import SURVEY, SURVEY_ROTATED, ExportAnalysis, Structure
from xlpls.catalogue.analysis import shared
from xlpls.catalogue.formula import Topic, formula
from xlpls.catalogue.table import Table
from xlpls.cells import Cell
from xlpls.core import factors, reliability
from xlpls.core.arrays import Array, Indices
from xlpls.core.block import Block
from xlpls.core.factor_analysis import FactorModel, most_factors
from xlpls.language import N_, _

# An item belongs to the component on which it loads most, if by this much.
SALIENT = 0.3
MOST_EIGENVALUES = 15


@dataclass(frozen=True, eq=False)
class Rotation:
    """Rotated components or factors, and the items that they tie together."""

    model: FactorModel

    @property
    def loadings(self) -> Array:
        """Items × components."""
        return self.model.pattern

    @property
    def shares(self) -> Array:
        return self.model.shares

    @property
    def home(self) -> Indices:
        return np.asarray(np.abs(self.loadings).argmax(axis=1))

    @property
    def main(self) -> Array:
        """Each item's loading on its own component."""
        return self.loadings[np.arange(len(self.loadings)), self.home]

    @property
    def order(self) -> Indices:
        return np.lexsort((-np.abs(self.main), self.home))

    def members(self, component: int) -> list[int]:
        belongs = (self.home == component) & (np.abs(self.main) >= SALIENT)
        return [j for j in self.order.tolist() if belongs[j]]


def has_factors(options: FactorOptions) -> bool:
    return options.extraction in ("ml", "principal_axis")


def rotation_method(options: FactorOptions) -> str:
    return options.rotation or ("promax" if has_factors(options) else "varimax")


def rotation(s: Structure) -> Rotation:
    count = s.outlier_model.ncomp
    if has_factors(s.options) and not s.ncomp:
        count = max(min(count, most_factors(len(s.x.sd))), 1)
    return _rotation(s, count, s.options.extraction or "components", rotation_method(s.options))


@shared
def _rotation(s: Structure, count: int, extraction: str, method: str) -> Rotation:
    return Rotation(factor_model(s.x, s.data.x.names, count, extraction, method))


def _given_names(s: Structure) -> list[str]:
    """What the user calls each component, or ""."""
    headers = enumerate(s.components(len(rotation(s).shares)), 1)
    return [header.removeprefix(s.component(number)).strip() for number, header in headers]


def component_names(s: Structure) -> list[str]:
    pattern = N_("Factor {number}") if has_factors(s.options) else N_("RC{number}")
    names = enumerate(_given_names(s), 1)
    return [f"{_(pattern, number=number)} {name}".strip() for number, name in names]


def group_names(a: ExportAnalysis) -> list[str]:
    """The same components, in the words of the client's copy if this is one."""
    if not a.options.client:
        return component_names(a.structure)
    names = enumerate(_given_names(a.structure), 1)
    return [name or _("Group {number}", number=number) for number, name in names]


def component_covariances(s: Structure, component: int) -> Array:
    """Of the component's items, with those that load against it turned round."""
    found = rotation(s)
    members = found.members(component)
    signs = np.sign(found.main[members])
    return np.asarray(s.data.pairs.covariances[np.ix_(members, members)] * np.outer(signs, signs))


def component_alpha(s: Structure, component: int) -> float:
    return reliability.alpha(component_covariances(s, component))


def opposed_items(a: ExportAnalysis) -> list[tuple[list[int], list[int]]]:
    """Ratings that run against others, and those others: the smaller side first.

    Which side is reverse-keyed cannot be told from the answers, since a component's sign is
    arbitrary. An item that is alone in its component may run against all the rest.
    """
    s, items = a.structure, a.structure_items
    found = rotation(s)
    _without, with_rest = reliability.item_statistics(s.x.correlations)
    pairs = []
    for k in range(len(found.shares)):
        members = [j for j in found.members(k) if items[j].ends]
        sides = [[j for j in members if sign * found.main[j] > 0] for sign in (-1, 1)]
        if len(members) == 1 and with_rest[members[0]] <= -SALIENT:
            order = np.argsort(s.x.correlations[members[0]]).tolist()
            sides = [members, [j for j in order if s.x.correlations[members[0], j] < 0]]
        if all(sides):
            pairs.append((min(sides, key=len), max(sides[::-1], key=len)))
    return pairs


def component_scores(s: Structure) -> tuple[Array, Array]:
    """Standardised scores, and their mean weighted by each component's variance."""
    found = rotation(s)
    scores = found.model.scores(s.x)
    scores /= Block.of(scores, s.data.weights, ddof=s.ddof).scale
    return scores, scores @ found.shares / found.shares.sum()


@formula(
    SURVEY,
    "ADEQUACY",
    Topic.DATA,
    N_("KMO and Bartlett's test for a survey export's items. Blank where some add up to others."),
)
def adequacy(a: ExportAnalysis) -> Table:
    s = a.structure
    values = np.full(4, np.nan)
    if s.is_factorable:
        matrix = s.x.correlations_of(np.flatnonzero(s.x.varies))
        values[:] = factors.sampling_adequacy(matrix)[0], *factors.sphericity(matrix, s.x)
    columns = ["KMO", _("Bartlett χ²"), _("Degrees of freedom"), "p"]
    return Table(_("Measure"), columns, [_("Value")], values[None])


@formula(
    SURVEY,
    "PARALLEL",
    Topic.COMPONENTS,
    N_(
        "Parallel analysis of a survey export: the leading eigenvalues, and those that "
        "unrelated items reach once in twenty times."
    ),
    columns=("eigenvalue", "by chance", "share", "cumulative"),
)
def parallel(a: ExportAnalysis) -> Table:
    s = a.structure
    limits = factors.chance_shares(s.x, a.options.seed)
    count = min(len(limits), s.complete.ncomp, MOST_EIGENVALUES)
    shares, width = s.complete.x_shares[:count], len(s.x.sd)
    return Table(
        _("Component"),
        [_("Eigenvalue"), _("By chance"), _("Contribution ratio"), _("Cumulative ratio")],
        range(1, count + 1),
        np.column_stack([shares * width, limits[:count] * width, shares, shares.cumsum()]),
    )


@formula(
    SURVEY_ROTATED,
    "LOADINGS",
    Topic.VARIABLES,
    N_("Rotated loadings of a survey export's items, sorted by component, and communalities."),
)
def loadings(a: ExportAnalysis) -> Table:
    s = a.structure
    found = rotation(s)
    values = np.column_stack([found.loadings, found.model.communalities])[found.order]
    names = [s.data.x.names[j] for j in found.order]
    return Table(_("Item"), [*component_names(s), _("Communality")], names, values)


@formula(
    SURVEY_ROTATED,
    "COMPONENTS",
    Topic.COMPONENTS,
    N_(
        "Each rotated component of a survey export: its variance, its weight in the composite "
        "score, and its items' number and α."
    ),
)
def components(a: ExportAnalysis) -> Table:
    s = a.structure
    found = rotation(s)
    shares = found.shares.tolist()
    lines: list[list[Cell]] = [
        [
            name,
            shares[k] * len(s.x.sd),
            shares[k],
            sum(shares[: k + 1]),
            shares[k] / sum(shares),
            len(found.members(k)),
            component_alpha(s, k),
        ]
        for k, name in enumerate(component_names(s))
    ]
    columns = [_("Variance"), _("Contribution ratio"), _("Cumulative ratio")]
    columns += [_("Weight in the composite"), _("Items"), _("Cronbach's α")]
    return Table.of(_("Component"), columns, lines)


@formula(
    SURVEY_ROTATED,
    "COMPONENT_CORRELATIONS",
    Topic.COMPONENTS,
    N_("The correlations among a survey export's components, which `rotation=promax` allows."),
)
def component_correlations(a: ExportAnalysis) -> Table:
    names = component_names(a.structure)
    return Table(_("Component"), names, names, rotation(a.structure).model.correlations)


@formula(
    SURVEY_ROTATED,
    "SCORES",
    Topic.ROWS,
    N_(
        "For each respondent of a survey export: 1 for a straight-liner, the variance-weighted "
        "composite score (综合得分), and the standardised score on each rotated component."
    ),
)
def scores(a: ExportAnalysis) -> Table:
    s = a.structure
    each, composite = component_scores(s)
    columns = [_("Straight-liner"), _("Composite score"), *component_names(s)]
    return s.by_row(columns, np.column_stack([a.study.straight_liners, composite, each]))
