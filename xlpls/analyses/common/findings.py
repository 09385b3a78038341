"""The sentences that several models say: what data was used, and which rows stand out."""

from collections.abc import Iterable, Sequence

import numpy as np

from xlpls.analyses.common.analysis import ModelAnalysis
from xlpls.analyses.common.concentrations import treatment_findings
from xlpls.analyses.common.outliers import (
    MOST_NAMED,
    furthest,
    is_beyond_chance,
    own_distances,
)
from xlpls.analyses.common.summary import left_out
from xlpls.catalogue.finding import Finding, Findings, Rank, caution, ranked
from xlpls.core.arrays import Array, Indices
from xlpls.core.block import Scaling
from xlpls.language import N_, _, bracketed, joined
from xlpls.reading.columns.names import listed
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
    elif a.data.rows.across:
        text = _(
            "{rows:,} samples, one to a column, and {variables:,} variables were used, with "
            "`scaling={scaling}`.",
            scaling=a.x.scaling.name.lower(),
            **counts,
        )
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
    yield from treatment_findings(a)
    if a.dominant is not None:
        yield caution(
            _(
                "{name} alone holds {share:.0%} of the variance, and so dominates. If the units "
                "differ, standardise.",
                name=a.variables[a.dominant],
                share=a.x.squares[a.dominant] / a.x.squares.sum(),
            )
        )


def data_used(a: ModelAnalysis, opening: str) -> Findings:
    yield Finding(_("Data"), opening, Rank.NOTE)
    yield from ranked(Rank.NOTE, left_out(a.data))
    yield from remarked(a.remarks)
    if a.data.imputed:
        text = _(
            "Missing values filled in from the other variables: {count:,}.", count=a.data.imputed
        )
        yield Finding(_("Missing values"), text, Rank.NOTE)
    yield from ignored_options(a.options)


def remarked(remarks: Iterable[Remark]) -> Findings:
    ranks = {Weight.CAUTION: Rank.CAUTION, Weight.NOTE: Rank.NOTE, Weight.ADVICE: Rank.ADVICE}
    return (
        Finding(topic, text, ranks[weight]) for topic, text, weight in remarks if weight in ranks
    )


def ignored_options(options: Options) -> Findings:
    if options.ignored:
        text = _("These settings have no effect here: {names}.", names=listed(options.ignored, 12))
        yield Finding(_("Settings"), text, Rank.NOTE)


def outlying_rows(a: ModelAnalysis) -> Findings:
    distances = own_distances(a)
    flagged = furthest(distances)
    values = {
        "count": len(flagged),
        "total": len(distances),
        "rows": joined([a.data.rows.name(row) for row in flagged[:MOST_NAMED]]),
    }
    if not flagged.size:
        text = _("No sample stands apart from the others in T² or Q.")
    elif is_beyond_chance(distances, a.options.alpha):
        text = _(
            "{count:,} of the {total:,} samples stand apart from the others in T² or Q, more "
            "than chance would give. Look first at {rows}.",
            **values,
        )
    elif far := _far_out(a, flagged):
        text = _(
            "Far from the others in T² or Q, and worth a look: {rows}.",
            rows=joined([a.data.rows.name(row) for row in far]),
        )
    elif len(flagged) == 1:
        text = _(
            "One sample lies past the T² or Q limit, as can happen by chance: {rows}.", **values
        )
    else:
        text = _(
            "{count:,} of the {total:,} samples lie past the T² or Q limit, as some do by chance. "
            "Furthest out: {rows}.",
            **values,
        )
    yield Finding(_("Outliers"), text)


def _far_out(a: ModelAnalysis, flagged: Indices) -> list[int]:
    """Those of the furthest rows that chance does not explain, however many rows there are."""
    rows = flagged[:MOST_NAMED]
    return list(rows[a.distances(a.outlier_model).beyond_chance(rows, a.options.alpha)])


def leading(names: Sequence[str], values: Array, most: int, style: str, least: float = 0) -> str:
    """The names with the values of largest size, as "a (0.9), b (0.7)"."""
    order = np.argsort(-np.abs(values), kind="stable")[:most]
    return joined(
        bracketed(listed([names[j]]), format(values[j], style))
        for j in order
        if abs(values[j]) >= least
    )
