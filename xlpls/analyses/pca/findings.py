"""What a PCA found, in plain sentences, and what went into it."""

import numpy as np

from xlpls.analyses.common.findings import FINDINGS_HELP, leading, outlying_rows, scaled_data
from xlpls.analyses.common.summary import SUMMARY_HELP, scaling_lines, summary_table
from xlpls.analyses.pca.analysis import PCA, PcaAnalysis
from xlpls.catalogue.finding import Finding, Findings, findings_table
from xlpls.catalogue.formula import Topic, formula
from xlpls.catalogue.table import Table
from xlpls.language import _


@formula(PCA, "SUMMARY", Topic.OVERVIEW, SUMMARY_HELP)
def summary(a: PcaAnalysis) -> Table:
    return summary_table(a, scaling_lines(a))


@formula(PCA, "FINDINGS", Topic.OVERVIEW, FINDINGS_HELP)
def findings(a: PcaAnalysis) -> Table:
    outliers = () if a.data.is_matrix else outlying_rows(a)
    return findings_table(scaled_data(a), _structure(a), outliers)


def _structure(a: PcaAnalysis) -> Findings:
    shares, threshold = a.complete.x_shares, a.options.threshold
    if len(shares) > 1:
        text = _(
            "PC1 explains {first:.1%} of the variance and PC2 {second:.1%}, so their "
            "plot shows {both:.1%}.",
            first=shares[0],
            second=shares[1],
            both=shares[:2].sum(),
        )
        yield Finding(_("Variance"), text)
    if a.is_size_known:
        text = _(
            "Components that stand out from chance (parallel analysis): {parallel}. Components "
            "needed for {share:.0%} of the variance: {needed}.",
            parallel=a.parallel,
            share=threshold,
            needed=a.reaching_threshold,
        )
    else:
        text = _(
            "Components with an eigenvalue above the mean: {count}. Components needed for "
            "{share:.0%} of the variance: {needed}. Parallel analysis needs sample_size=.",
            count=a.above_mean,
            share=threshold,
            needed=a.reaching_threshold,
        )
    yield Finding(_("Components"), text)
    model = a.fit(min(max(a.notable, 2), 5))
    for name, found in zip(a.components(model.ncomp), model.x_correlations.T, strict=True):
        pairs = leading(a.data.x.names, found, 4, "+.2f", least=np.abs(found).max() / 3)
        yield Finding(name, _("It correlates most with {variables}.", variables=pairs))
