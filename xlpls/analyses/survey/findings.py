"""What a survey shows, and what was done to its answers, in plain sentences."""

from xlpls.analyses.common.findings import ignored_options
from xlpls.analyses.survey.analysis import SURVEY_ROTATED, ExportAnalysis
from xlpls.analyses.survey.answers.findings import (
    choice_findings,
    nps_findings,
    outcome_findings,
    rating_findings,
)
from xlpls.analyses.survey.codebook.findings import reading_notes
from xlpls.analyses.survey.drivers.findings import driver_findings
from xlpls.analyses.survey.notes import sample_findings
from xlpls.analyses.survey.segments.findings import segment_findings
from xlpls.analyses.survey.structure.findings import structure_findings
from xlpls.catalogue.finding import Finding, Findings, Rank, caution, findings_table
from xlpls.catalogue.formula import Topic, formula
from xlpls.catalogue.table import Table
from xlpls.language import N_, _


@formula(
    SURVEY_ROTATED,
    "FINDINGS",
    Topic.OVERVIEW,
    N_("What a survey export shows, and how its answers were read, in plain sentences."),
)
def findings(a: ExportAnalysis) -> Table:
    found = [*sample_findings(a), *outcome_findings(a), *nps_findings(a)]
    found += _without_models(a) if a.lacks else driver_findings(a)
    found += [*rating_findings(a), *choice_findings(a), *segment_findings(a)]
    found += [] if a.lacks else structure_findings(a)
    found += [*reading_notes(a.coded), *ignored_options(a.options)]
    if a.options.client:
        found = list(filter(_concerns_the_client, found))
    return findings_table(dict.fromkeys(found))


def _concerns_the_client(finding: Finding) -> bool:
    """The Codebook's doubts are for the copy's maker, and an unknown scale is shown as choices."""
    is_for_maker = finding.topic in (_("To check"), _("Unknown scale"))
    return finding.rank in (Rank.CAUTION, Rank.ANSWER) and not is_for_maker


def _without_models(a: ExportAnalysis) -> Findings:
    """Drivers are missed only if there is an outcome to explain."""
    if a.lacks:
        yield caution(a.lacks) if a.study.outcomes else Finding(_("Method"), a.lacks, Rank.NOTE)
