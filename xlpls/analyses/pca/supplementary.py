"""What a PCA says of its supplementary columns."""

import numpy as np

from xlpls.analyses.common.supplementary import Supplement, supplements
from xlpls.analyses.pca.analysis import PCA, PcaAnalysis
from xlpls.catalogue.finding import Finding, Findings
from xlpls.catalogue.formula import Topic, formula
from xlpls.catalogue.table import Table
from xlpls.core.arrays import Array
from xlpls.language import N_, _
from xlpls.reading.columns.names import listed

MOST_SAID = 4
# A column that accounts for less of every component's variance is called unrelated to them. It is
# the square of 0.3, Cohen's medium correlation.
LEAST_SHARE = 0.09


@formula(
    PCA,
    "SUPPLEMENTARY",
    Topic.VARIABLES,
    N_(
        "For the columns in `supplementary=`, which don't shape the components: a number's "
        "correlation with the scores, and each category's mean score."
    ),
)
def supplementary(a: PcaAnalysis) -> Table:
    scores, labels, lines = a.model.scores, [], []
    for each in supplements(a):
        labels += [f"{each.name}: {label}" for label in each.labels] or [each.name]
        lines.append(each.means(scores) if each.labels else each.correlations(scores))
    # No error, since a template shows this table whether or not any column is named.
    if not lines:
        labels, lines = [_("None is named in `supplementary=`")], [np.full(a.model.ncomp, np.nan)]
    return Table(_("Variable"), a.components(a.model.ncomp), labels, np.vstack(lines))


def supplementary_findings(a: PcaAnalysis) -> Findings:
    model = a.described
    for each in supplements(a)[:MOST_SAID]:
        yield Finding(listed([each.name]), _relation(each, model.scores, a.components(model.ncomp)))


def _relation(each: Supplement, scores: Array, components: list[str]) -> str:
    shares = each.shares(scores) if each.labels else np.nan_to_num(each.correlations(scores)) ** 2
    k = int(shares.argmax())
    if shares[k] < LEAST_SHARE or not _is_beyond_chance(each, shares):
        return _(
            "This column has little to do with {components}.", components=listed(components, 4)
        )
    if not each.labels:
        return _(
            "This column goes most with {component} (correlation {r:+.2f}).",
            component=components[k],
            r=each.correlations(scores)[k],
        )
    means = each.means(scores)[:, k]
    return _(
        "Its groups differ most on {component}, and account for {share:.0%} of it: {low} lies "
        "lowest and {high} highest.",
        component=components[k],
        share=shares[k],
        low=listed([each.labels[means.argmin()]]),
        high=listed([each.labels[means.argmax()]]),
    )


def _is_beyond_chance(each: Supplement, shares: Array) -> bool:
    """The F test of the largest share at 5%, allowing for its being the largest."""
    from scipy.special import betaincc

    terms, rows = max(len(each.labels) - 1, 1), np.count_nonzero(each.weights)
    p = betaincc(terms / 2, (rows - terms - 1) / 2, min(shares.max(), 1.0))
    return bool(p * len(shares) < 0.05)
