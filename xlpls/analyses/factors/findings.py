"""What a factor analysis found, in plain sentences, and what went into it."""

import numpy as np

from xlpls.analyses.common.correlations import correlation_notes
from xlpls.analyses.common.factors import factor_cautions
from xlpls.analyses.common.findings import FINDINGS_HELP, data_used
from xlpls.analyses.common.summary import SUMMARY_HELP, summary_table
from xlpls.analyses.factors.analysis import FACTOR, FactorAnalysis
from xlpls.analyses.factors.tables import likelihood_test
from xlpls.catalogue.finding import Finding, Findings, caution, findings_table
from xlpls.catalogue.formula import Topic, formula
from xlpls.catalogue.table import Table
from xlpls.language import _, bracketed, figure
from xlpls.reading.columns.names import listed

SALIENT_LOADING = 0.4  # the usual least for an item to count toward a factor
POOR_RMSEA = 0.1  # Browne and Cudeck (1993)


@formula(FACTOR, "SUMMARY", Topic.OVERVIEW, SUMMARY_HELP)
def summary(a: FactorAnalysis) -> Table:
    table = summary_table(a, [("extraction", a.extraction), ("rotation", a.rotation)])
    _header, *lines = table.cells()
    lines = [[_("Factors"), a.count] if line[0] == _("Components") else line for line in lines]
    return Table.of(table.corner, table.columns, lines)


@formula(FACTOR, "FINDINGS", Topic.OVERVIEW, FINDINGS_HELP)
def findings(a: FactorAnalysis) -> Table:
    opening = _(
        "Factor analysis of {count:,} variables, with `extraction={extraction}` and "
        "`rotation={rotation}`.",
        count=len(a.x.sd),
        extraction=a.extraction,
        rotation=a.rotation,
    )
    notes = [*data_used(a, opening), *correlation_notes(a.x, a.options.correlation)]
    return findings_table(factor_cautions(a.factors, a.variables), _fit(a), _members(a), notes)


def _fit(a: FactorAnalysis) -> Findings:
    if a.is_size_known and not a.notable:
        yield caution(_("No factor stands out from chance, so the loadings may be only noise."))
    text = _(
        "Factors: {count}. Together they explain {share:.1%} of the variance.",
        count=a.count,
        share=a.factors.shares.sum(),
    )
    yield Finding(_("Factors"), text)
    if (test := likelihood_test(a)) and test.rmsea > POOR_RMSEA:
        text = _(
            "The factors fit the correlations poorly (RMSEA {rmsea:.3f}). More may be needed.",
            rmsea=test.rmsea,
        )
        yield caution(text)


def _members(a: FactorAnalysis) -> Findings:
    pattern, names = a.factors.pattern, a.variables
    salient = np.abs(pattern) >= SALIENT_LOADING
    for name, column, is_salient in zip(a.factor_names, pattern.T, salient.T, strict=True):
        order = [j for j in np.argsort(-np.abs(column)).tolist() if is_salient[j]]
        if members := [bracketed(listed([names[j]])[:24], figure(column[j], ".2f")) for j in order]:
            yield Finding(name, _("It is measured by {names}.", names=listed(members, 6)))
    if weak := [names[j] for j in np.flatnonzero(~salient.any(axis=1))]:
        text = _(
            "These load under {least} on every factor: {names}.",
            least=SALIENT_LOADING,
            names=listed(weak),
        )
        yield Finding(_("Variables"), text)
    if shared := [names[j] for j in np.flatnonzero(salient.sum(axis=1) > 1)]:
        text = _("These load on more than one factor: {names}.", names=listed(shared))
        yield Finding(_("Variables"), text)
