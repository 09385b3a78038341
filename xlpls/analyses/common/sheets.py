"""The sheets that several models share."""

from collections.abc import Sequence

from xlpls.analyses.common.charts import influence_chart
from xlpls.analyses.common.cover import with_cover
from xlpls.catalogue.looks import (
    FIXED,
    WHOLE,
)
from xlpls.catalogue.results import Results
from xlpls.catalogue.sheet import Sheet, Shown
from xlpls.catalogue.source import Call
from xlpls.language import _

OUTLIER_FORMATS = (FIXED, None, FIXED, None, WHOLE)


def framed(results: Results, family: str, title: str, sheets: Sequence[Sheet]) -> list[Sheet]:
    """A model's sheets, between its cover and its details."""
    settings = Shown(Call(f"{family}_SUMMARY", (35, 1)), _("Data and settings"), prose=True)
    findings = Call(f"{family}_FINDINGS", (24, 1))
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


def new_outliers(results: Results, family: str) -> Shown:
    return Shown(
        Call(f"{family}_NEW_OUTLIERS", (results.room.rows, 5)),
        _("Are they like the known samples?"),
        _("A flagged sample is unlike the known ones, so its result is an extrapolation."),
        formats=OUTLIER_FORMATS,
        shade="flag",
    )
