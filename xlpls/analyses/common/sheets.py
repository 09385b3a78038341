"""The sheets that several models share."""

from collections.abc import Sequence
from dataclasses import replace

from xlpls.analyses.common.charts import influence_chart
from xlpls.analyses.common.cover import with_cover
from xlpls.analyses.common.monitoring import monitor_charts
from xlpls.catalogue.looks import (
    FIXED,
    WHOLE,
)
from xlpls.catalogue.results import Results
from xlpls.catalogue.sheet import Sheet, Shown
from xlpls.catalogue.source import Call
from xlpls.language import _

# Q is in the squared units of x, so that of unscaled spectra is tiny.
_Q = "[<0.01]0.00E+00;[<1000000]0.000;0.00E+00"
OUTLIER_FORMATS = (FIXED, _Q, FIXED, _Q, WHOLE)


def framed(results: Results, family: str, title: str, sheets: Sequence[Sheet]) -> list[Sheet]:
    """A model's sheets, between its cover and its details."""
    settings = Shown(Call(f"{family}_SUMMARY", (35, 1)), _("Data and settings"), prose=True)
    findings = Call(f"{family}_FINDINGS", (30, 1))
    sources = [table.source for sheet in sheets for band in sheet.bands for table in band]
    if any(isinstance(s, Call) and s.formula == f"{family}_NEW_OUTLIERS" for s in sources):
        findings = replace(
            findings, formula=f"{family}_NEW_FINDINGS", named=findings.formula.lower()
        )
    return with_cover(results, findings, title, sheets, details=[settings])


def outlier_sheet(results: Results, family: str) -> Sheet:
    room = results.room
    outliers = Shown(
        Call(f"{family}_OUTLIERS", (room.rows, 5)),
        _("Outliers"),
        _(
            "A flag is a reason to check a row, not to delete it: some clean rows pass a "
            "limit by chance."
        ),
        formats=OUTLIER_FORMATS,
        shade="flag",
    )
    causes = Shown(
        Call(f"{family}_ROW_CONTRIBUTIONS", (room.variables, 2)),
        _("What makes a row stand out"),
        _("Each variable's part of the T² and Q of the most outlying row, or of the setting row."),
        shade="signed",
    )
    return Sheet(_("Outliers"), [[outliers, causes]], [influence_chart(results, family)])


def new_sample_sheet(results: Results, family: str, main: Shown, *more: Shown) -> Sheet:
    """The analysis' `main` result for them, and whether they are like the known samples."""
    room = results.room
    flags = Shown(
        Call(f"{family}_NEW_OUTLIERS", (room.rows, 5)),
        _("Are they like the known samples?"),
        _("A flagged sample is unlike the known ones, so its result is an extrapolation."),
        formats=OUTLIER_FORMATS,
        shade="flag",
    )
    # The setting `row` names one of the known rows, so it is cleared here.
    causes = Shown(
        Call(f"{family}_NEW_CONTRIBUTIONS", (room.variables, 2), "row=", optional=True),
        _("What makes a new sample stand out"),
        _("Each variable's part of the T² and Q of the most outlying new sample."),
        shade="signed",
    )
    return Sheet(_("New samples"), [[main, flags, causes, *more]], monitor_charts(results, family))
