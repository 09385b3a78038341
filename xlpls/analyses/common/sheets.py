"""The sheets that several models share."""

from xlpls.analyses.common.charts import influence_chart
from xlpls.catalogue.looks import (
    FIXED,
    WHOLE,
)
from xlpls.catalogue.results import Results
from xlpls.catalogue.sheet import Sheet, Shown
from xlpls.catalogue.source import Call
from xlpls.language import _

OUTLIER_FORMATS = (FIXED, None, FIXED, None, WHOLE)


def summary_sheet(family: str, title: str) -> Sheet:
    findings = Shown(Call(f"{family}_FINDINGS", (18, 1)), _("What was found"), prose=True)
    settings = Shown(Call(f"{family}_SUMMARY", (35, 1)), _("Data and settings"), prose=True)
    return Sheet(_("Summary"), [[findings], [settings]], title=title)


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
