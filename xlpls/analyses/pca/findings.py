"""What a PCA found, in plain sentences, and what went into it."""

import numpy as np

from xlpls.analyses.common.correlations import correlation_notes
from xlpls.analyses.common.findings import FINDINGS_HELP, outlying_rows, scaled_data
from xlpls.analyses.common.monitoring import NEW_FINDINGS_HELP, on_new_samples, unlike_rows
from xlpls.analyses.common.summary import SUMMARY_HELP, scaling_lines, summary_table
from xlpls.analyses.pca.analysis import PCA, PcaAnalysis
from xlpls.analyses.pca.supplementary import supplementary_findings
from xlpls.catalogue.finding import Finding, Findings, Rank, caution, findings_table
from xlpls.catalogue.formula import Topic, formula
from xlpls.catalogue.table import Table
from xlpls.core.arrays import Array
from xlpls.language import _, bracketed, joined, sentences
from xlpls.reading.columns.names import listed


@formula(PCA, "SUMMARY", Topic.OVERVIEW, SUMMARY_HELP)
def summary(a: PcaAnalysis) -> Table:
    return summary_table(a, scaling_lines(a))


@formula(PCA, "FINDINGS", Topic.OVERVIEW, FINDINGS_HELP)
@formula(PCA, "NEW_FINDINGS", Topic.NEW, NEW_FINDINGS_HELP, new=True)
def findings(a: PcaAnalysis) -> Table:
    of_rows = [] if a.data.is_matrix else [*supplementary_findings(a), *outlying_rows(a)]
    new = on_new_samples(a, unlike_rows)
    notes = [*scaled_data(a), *correlation_notes(a.x, a.options.correlation)]
    return findings_table(notes, new, _variance(a), _how_many(a), _meanings(a), of_rows)


def _variance(a: PcaAnalysis) -> Findings:
    shares = a.complete.x_shares
    if len(shares) > 1:
        text = _(
            "The first two components hold {both:.1%} of the variance: PC1 has {first:.1%} and "
            "PC2 {second:.1%}.",
            first=shares[0],
            second=shares[1],
            both=shares[:2].sum(),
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
    model = a.described
    for k, name in enumerate(a.components(model.ncomp)):
        yield Finding(name, _meaning(a, a.telling(k), model.x_correlations[:, k]))


def _meaning(a: PcaAnalysis, variables: list[int], correlations: Array) -> str:
    rising, falling = (
        joined(
            bracketed(listed([a.data.x.names[j]]), f"r = {correlations[j]:+.2f}")
            for j in variables
            if np.sign(correlations[j]) == sign
        )
        for sign in (1, -1)
    )
    if not falling:
        return _("A high score means more {rising}.", rising=rising)
    if not rising:
        return _("A high score means less {falling}.", falling=falling)
    return _(
        "A high score means more {rising}, and less {falling}.",
        rising=rising,
        falling=falling,
    )
