"""What a PCA found, in plain sentences, and what went into it."""

from dataclasses import replace

import numpy as np

from xlpls.analyses.common.correlations import correlation_notes
from xlpls.analyses.common.factors import factor_cautions
from xlpls.analyses.common.findings import FINDINGS_HELP, outlying_rows, scaled_data
from xlpls.analyses.common.monitoring import NEW_FINDINGS_HELP, on_new_samples, unlike_rows
from xlpls.analyses.common.summary import SUMMARY_HELP, scaling_lines, summary_table
from xlpls.analyses.pca.analysis import PCA, PcaAnalysis
from xlpls.analyses.pca.ranking import ranking_findings
from xlpls.analyses.pca.supplementary import supplementary_findings
from xlpls.catalogue.finding import Finding, Findings, Rank, caution, findings_table
from xlpls.catalogue.formula import Topic, formula
from xlpls.catalogue.table import Table
from xlpls.cells import figure
from xlpls.core.arrays import ratio
from xlpls.language import _, sentences
from xlpls.reading.columns.names import listed

MOST_ROTATED = 8  # components or factors that are put into words


@formula(PCA, "SUMMARY", Topic.OVERVIEW, SUMMARY_HELP)
def summary(a: PcaAnalysis) -> Table:
    return summary_table(a, scaling_lines(a))


@formula(PCA, "FINDINGS", Topic.OVERVIEW, FINDINGS_HELP)
@formula(PCA, "NEW_FINDINGS", Topic.NEW, NEW_FINDINGS_HELP, new=True)
def findings(a: PcaAnalysis) -> Table:
    of_rows = [] if a.data.is_matrix else [*supplementary_findings(a), *outlying_rows(a)]
    new = on_new_samples(a, unlike_rows)
    notes = [*scaled_data(a), *correlation_notes(a.x, a.options.correlation), *_reversed(a)]
    ranking = ranking_findings(a) if a.options.wants_ranking else []
    rotated = _rotated(a) if a.options.wants_rotation else []
    components = [*_variance(a), *_how_many(a), *_meanings(a), *rotated]
    return findings_table(notes, new, ranking, components, of_rows)


def _variance(a: PcaAnalysis) -> Findings:
    shares, eigenvalues = a.complete.x_shares, a.complete.score_variances
    if len(shares) > 1:
        text = _(
            "The share of variance is {first:.1%} for PC1 (eigenvalue {larger}) and {second:.1%} "
            "for PC2 (eigenvalue {smaller}), or {both:.1%} together.",
            first=shares[0],
            second=shares[1],
            both=shares[:2].sum(),
            larger=figure(eigenvalues[0]),
            smaller=figure(eigenvalues[1]),
        )
        yield Finding(_("Variance"), text)


def _how_many(a: PcaAnalysis) -> Findings:
    count = a.notable
    if a.complete.ncomp == 1:
        yield Finding(_("Components"), _("One component holds all the variance."))
        return
    if not a.is_size_known:
        advice = _("Give `sample_size=` to learn how many components stand out from chance.")
        yield Finding(_("Components"), advice, Rank.ADVICE)
        if count > 1:
            text = _("The first {count} components have an eigenvalue above the mean.", count=count)
        else:
            text = _("No component after the first has an eigenvalue above the mean.")
    elif count == 0:
        yield caution(
            _(
                "No component stands out from chance (parallel analysis): unrelated variables "
                "would give much the same result."
            )
        )
        text = ""
    elif count == 1:
        text = _("Only the first component stands out from chance (parallel analysis).")
    else:
        text = _(
            "The first {count} components stand out from chance (parallel analysis).", count=count
        )
    reach = _(
        "It takes {needed} of the {total} to hold {share:.0%} of the variance.",
        needed=a.reaching_threshold,
        total=a.complete.ncomp,
        share=a.options.threshold,
    )
    yield Finding(_("Components"), sentences(text, reach))


def _meanings(a: PcaAnalysis) -> Findings:
    # Beside rotated components, only those of the picture are of interest.
    model = a.described.first(2) if a.options.wants_rotation else a.described
    for name, loadings in zip(a.components(model.ncomp), model.x_correlations.T, strict=True):
        yield Finding(name, a.meaning(loadings).sentence)


def _rotated(a: PcaAnalysis) -> Findings:
    model, values = a.factors, {"rotation": a.rotation, "count": len(a.factor_names)}
    yield from factor_cautions(model, a.variables)
    are_factors = a.extraction != "components"
    if not are_factors:  # their loadings are in the variables' units, unless those are scaled
        pattern = ratio(model.pattern, (a.x.sd / a.x.scale)[:, None])
        text = _(
            "Components rotated by {rotation}: {count}. They hold {share:.1%} of the variance.",
            share=model.shares.sum(),
            **values,
        )
    else:
        pattern = model.pattern
        text = _(
            "Factors by {method}, rotated by {rotation}: {count}. They explain {share:.1%} of the "
            "variance.",
            method=_("maximum likelihood") if a.extraction == "ml" else _("principal axes"),
            share=model.shares.sum(),
            **values,
        )
    if len(a.factor_names) == 1:
        share = model.shares.sum()
        text = _("One alone is not rotated. It holds {share:.1%} of the variance.", share=share)
    yield Finding(_("Rotation"), text)
    for name, loadings in zip(a.factor_names[:MOST_ROTATED], pattern.T, strict=False):
        meaning = replace(a.meaning(loadings), is_rotated=True, is_factor=are_factors)
        yield Finding(name, meaning.sentence)


def _reversed(a: PcaAnalysis) -> Findings:
    if names := [a.data.x.names[j] for j in np.flatnonzero(a.signs < 0)]:
        text = _("Negated, since lower is better: {names}.", names=listed(names))
        yield Finding(_("Data"), text, Rank.NOTE)
