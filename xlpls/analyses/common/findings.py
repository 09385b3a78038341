"""The sentences that several models say: what data was used, and which rows stand out."""

from collections.abc import Iterable, Sequence

import numpy as np

from xlpls.analyses.common.analysis import ModelAnalysis
from xlpls.analyses.common.outliers import excess, own_distances
from xlpls.analyses.common.summary import left_out
from xlpls.catalogue.finding import Finding, Findings, Rank, caution, ranked
from xlpls.core.arrays import Array
from xlpls.core.block import Scaling
from xlpls.language import N_, _
from xlpls.reading.names import listed
from xlpls.reading.options import Options
from xlpls.reading.remarks import Remark, Weight

FINDINGS_HELP = N_("What the analysis found, in plain sentences.")


def scaled_data(a: ModelAnalysis) -> Findings:
    """For a model of columns as they are, standardised or not."""
    counts = {"rows": len(a.x.values), "variables": len(a.x.sd)}
    if a.data.is_matrix and a.x.scaling is Scaling.UNIT:
        text = _("The correlations of {variables:,} variables were used.", **counts)
    elif a.data.is_matrix:
        text = _("The covariances of {variables:,} variables were used.", **counts)
    elif a.x.scaling is Scaling.UNIT:
        text = _(
            "{rows:,} rows and {variables:,} variables were used, each standardised.", **counts
        )
    elif a.x.scaling is Scaling.PARETO:
        text = _(
            "{rows:,} rows and {variables:,} variables were used, each Pareto-scaled.", **counts
        )
    else:
        text = _(
            "{rows:,} rows and {variables:,} variables were used, centred but not scaled.", **counts
        )
    yield from data_used(a, text)
    if a.dominant is not None:
        yield caution(
            _(
                "{name} alone holds {share:.0%} of the variance, and so dominates. If the units "
                "differ, standardise.",
                name=a.data.x.names[a.dominant],
                share=a.x.squares[a.dominant] / a.x.squares.sum(),
            )
        )


def data_used(a: ModelAnalysis, opening: str) -> Findings:
    yield Finding(_("Data"), opening, Rank.NOTE)
    yield from ranked(Rank.NOTE, left_out(a.data))
    yield from remarked(a.remarks)
    if a.data.gaps:
        text = _("Missing values filled in from the other variables: {count:,}.", count=a.data.gaps)
        yield Finding(_("Gaps"), text, Rank.NOTE)
    yield from ignored_options(a.options)


def remarked(remarks: Iterable[Remark]) -> Findings:
    ranks = {Weight.CAUTION: Rank.CAUTION, Weight.NOTE: Rank.NOTE}
    return (
        Finding(topic, text, ranks[weight]) for topic, text, weight in remarks if weight in ranks
    )


def ignored_options(options: Options) -> Findings:
    if options.ignored:
        text = _("These settings have no effect here: {names}.", names=listed(options.ignored, 12))
        yield Finding(_("Settings"), text, Rank.NOTE)


def outlying_rows(a: ModelAnalysis) -> Findings:
    distances = own_distances(a)
    flagged = np.flatnonzero(distances[:, -1])
    worst = flagged[np.argsort(-excess(distances)[flagged], kind="stable")][:3]
    if not flagged.size:
        yield Finding(_("Outliers"), _("No row passes the T² or the Q limit."))
        return
    text = _(
        "Rows past the T² or the Q limit: {count:,}, where chance alone gives up to "
        "{expected:,.0f}. "
        "Furthest out: {rows}.",
        count=len(flagged),
        expected=2 * a.options.alpha * len(distances),
        rows=listed([a.data.rows.name(row) for row in worst]),
    )
    yield Finding(_("Outliers"), text)


def leading(names: Sequence[str], values: Array, most: int, style: str, least: float = 0) -> str:
    order = np.argsort(-np.abs(values), kind="stable")[:most]
    return ", ".join(
        f"{listed([names[j]])} ({values[j]:{style}})" for j in order if abs(values[j]) >= least
    )
