"""The readings of an export that its owner should check."""

from xlpls.analyses.survey.analysis import SURVEY, ExportAnalysis
from xlpls.catalogue.formula import Topic, formula
from xlpls.catalogue.results import Results
from xlpls.catalogue.table import Table
from xlpls.cells import Cell
from xlpls.language import N_, _
from xlpls.reading.survey.codebook.rows import DOUBTS_MARKER


@formula(
    SURVEY,
    "DOUBTS",
    Topic.DATA,
    N_(
        "What to check in how a survey export was read. Paste it as values beside or above the "
        "codebook, enter your replies, and pass both as scale_labels."
    ),
)
def doubts(a: ExportAnalysis) -> Table:
    lines: list[list[Cell]] = [
        [doubt.question, "", number, doubt.subject]
        for number, doubt in enumerate(a.coded.doubts, 1)
    ]
    corner, header = f"{_('To check')} {DOUBTS_MARKER}", [_("Your reply"), _("No."), _("Columns")]
    return Table.of(corner, header, lines or [[_("Nothing is in doubt."), "", "", ""]])


def open_doubts(results: Results) -> list[str]:
    """A sentence for each, to show before a report goes to a client."""
    return [doubt.text for doubt in results.analysis("SURVEY_DOUBTS").coded.doubts]
