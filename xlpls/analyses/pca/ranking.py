"""Ranks the rows by a composite score (综合得分): their scores, weighted by the eigenvalues."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from xlpls.analyses.pca.analysis import PCA, PcaAnalysis
from xlpls.catalogue.finding import Finding, Findings, caution
from xlpls.catalogue.formula import Topic, formula
from xlpls.catalogue.table import Table
from xlpls.core.arrays import Array, Indices
from xlpls.core.models import Projection
from xlpls.language import N_, _, figure, joined, sentences
from xlpls.reading.columns.names import listed

MOST_NAMED, MOST_TERMS = 3, 10  # rows at each end, and components in the equation's sentence
# A component is a contrast if its lighter side has this share of its weights. The sign rule then
# picks a direction that says nothing of better or worse.
CONTRAST = 0.25
NEGLIGIBLE = 0.05  # of the largest weight
_DIGITS = 12  # beyond which two composite scores differ only by rounding


@dataclass(frozen=True, eq=False)
class Ranking:
    model: Projection

    @classmethod
    def of(cls, a: PcaAnalysis) -> "Ranking":
        return cls(a.exactly(a.ncomp or max(a.above_mean, 1)))

    @property
    def component_weights(self) -> Array:
        return np.asarray(self.model.score_variances / self.model.score_variances.sum())

    @property
    def variable_weights(self) -> Array:
        """For the centred and scaled variables."""
        return self.model.rotations @ self.component_weights

    @cached_property
    def scores(self) -> Array:
        return self.model.scores @ self.component_weights

    @property
    def contrasts(self) -> Indices:
        vectors = self.model.rotations
        return np.flatnonzero(np.maximum(-vectors, 0).sum(0) >= CONTRAST * np.abs(vectors).sum(0))

    def places_moved(self, component: int) -> int:
        """The most that any row's rank would change if the component had the other sign."""
        part = self.model.scores[:, component] * self.component_weights[component]
        return int(np.abs(ranks(self.scores - 2 * part) - ranks(self.scores)).max())


def ranks(scores: Array) -> Indices:
    """1 for the highest. Ties share the better rank, as in RANK.EQ."""
    keys = (-scores / (np.abs(scores).max() or 1)).round(_DIGITS)
    return np.searchsorted(np.sort(keys), keys) + 1


@formula(
    PCA,
    "RANKING",
    Topic.ROWS,
    N_(
        "Ranks the rows by a composite score: the mean of their component scores, weighted by the "
        "eigenvalues. Name costs and the like in `lower_is_better`. Without ncomp, it uses the "
        "components whose eigenvalue is above the mean."
    ),
)
def ranking(a: PcaAnalysis) -> Table:
    scores = Ranking.of(a).scores
    return a.by_row([_("Composite score"), _("Rank")], np.column_stack([scores, ranks(scores)]))


@formula(
    PCA,
    "RANKING_WEIGHTS",
    Topic.VARIABLES,
    N_(
        "The equation of PCA_RANKING's composite score: each scaled variable's weight, and the "
        "intercept and coefficients for the values as they stand in the data."
    ),
)
def ranking_weights(a: PcaAnalysis) -> Table:
    weights = Ranking.of(a).variable_weights
    slopes = weights / a.x.scale
    values = np.column_stack([np.r_[np.nan, weights], np.r_[-slopes @ a.x.mean, slopes * a.signs]])
    rows = [_("Intercept"), *a.variables]
    return Table(_("Variable"), [_("Weight"), _("Coefficient")], rows, values)


def ranking_findings(a: PcaAnalysis) -> Findings:
    if not a.data.is_matrix:
        order = np.argsort(-Ranking.of(a).scores, kind="stable")
        count = min(MOST_NAMED, len(order) // 2)
        highest, lowest = (joined(map(a.data.rows.name, e[:count])) for e in (order, order[::-1]))
        text = _("Highest: {highest}. Lowest: {lowest}.", highest=highest, lowest=lowest)
        yield Finding(_("Ranking"), text)
    yield Finding(_("Ranking"), equation(a))
    yield from map(caution, filter(None, [direction_caution(a), sign_caution(a)]))


def equation(a: PcaAnalysis) -> str:
    found = Ranking.of(a)
    pairs = enumerate(found.component_weights[:MOST_TERMS], 1)
    terms = [f"{figure(weight, '.3f')} × {a.component(number)}" for number, weight in pairs]
    return _(
        "Composite score = {terms}. These hold {share:.1%} of the variance.",
        terms=" + ".join(terms + ["…"] * (found.model.ncomp > MOST_TERMS)),
        share=found.model.x_shares.sum(),
    )


def direction_caution(a: PcaAnalysis) -> str:
    weights = Ranking.of(a).variable_weights
    against = np.flatnonzero(weights < -NEGLIGIBLE * np.abs(weights).max())
    if not against.size:
        return ""
    text = _(
        "The composite score falls as these rise: {names}. Name costs and the like in "
        "`lower_is_better`.",
        names=listed([a.variables[j] for j in against[np.argsort(weights[against])]], 3),
    )
    has_contrasts = Ranking.of(a).model.ncomp > 1
    return sentences(text, _("If more of one is better, try `ncomp=1`.") if has_contrasts else "")


def sign_caution(a: PcaAnalysis) -> str:
    found = Ranking.of(a)
    if a.data.is_matrix or not found.contrasts.size:
        return ""
    return _(
        "The sign of {components} is a matter of convention, since neither end is simply "
        "better. The other sign would move a row by up to {places:,} places.",
        components=listed([a.component(k + 1) for k in found.contrasts]),
        places=max(map(found.places_moved, found.contrasts[:MOST_TERMS])),
    )
