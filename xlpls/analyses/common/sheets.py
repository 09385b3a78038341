"""The shape that several models' reports share: Summary, Model, Variables and Samples."""

from collections.abc import Sequence
from dataclasses import replace

from xlpls.analyses.common.cover import leading_charts, with_cover
from xlpls.catalogue.chart import Chart
from xlpls.catalogue.looks import FIXED, WHOLE
from xlpls.catalogue.results import Results
from xlpls.catalogue.sheet import Sheet, Shown
from xlpls.catalogue.source import Call
from xlpls.language import _

# Q is in the squared units of x, so that of unscaled spectra is tiny.
_Q = "[<0.01]0.00E+00;[<1000000]0.000;0.00E+00"
OUTLIER_FORMATS = (FIXED, _Q, FIXED, _Q, WHOLE)


def with_summary(
    results: Results, family: str, title: str, sheets: Sequence[Sheet], lead: Sequence[Chart] = ()
) -> list[Sheet]:
    """The sheets after their Summary, which takes their best charts unless others `lead`."""
    settings = Shown(Call(f"{family}_SUMMARY", (35, 1)), _("Data and settings"), prose=True)
    findings = Call(f"{family}_FINDINGS", (30, 1))
    calls = [t.source for sheet in sheets for t in sheet.tables if isinstance(t.source, Call)]
    if any(call.formula == f"{family}_NEW_OUTLIERS" for call in calls):
        findings = replace(
            findings, formula=f"{family}_NEW_FINDINGS", named=findings.formula.lower()
        )
    lead = lead or leading_charts([chart for sheet in sheets for chart in sheet.all_charts])
    rest = [_without(lead, sheet) for sheet in sheets]
    filled = [sheet for sheet in rest if sheet.tables or sheet.charts]
    return with_cover(results, findings, title, filled, charts=lead, details=[settings])


def _without(moved: Sequence[Chart], sheet: Sheet) -> Sheet:
    def kept(charts: Sequence[Chart]) -> list[Chart]:
        return [chart for chart in charts if chart not in moved]

    bands = [[replace(table, charts=kept(table.charts)) for table in band] for band in sheet.bands]
    return replace(sheet, bands=bands, charts=kept(sheet.charts))


def model_sheet(results: Results, tables: Sequence[Shown]) -> Sheet:
    """A template's tables stand side by side, since each keeps room to grow downwards."""
    return Sheet(_("Model"), results.fixed([[table] for table in tables], [tables]))


def variables_sheet(tables: Sequence[Shown]) -> Sheet:
    return Sheet(_("Variables"), [tables], shares_rows=True)


def samples_sheet(tables: Sequence[Shown]) -> Sheet:
    return Sheet(_("Samples"), [tables], shares_rows=True)


def new_samples_sheet(tables: Sequence[Shown]) -> Sheet:
    return Sheet(_("New samples"), [tables], shares_rows=True)


def outliers(results: Results, family: str) -> Shown:
    note = _(
        "A flag is a reason to check a row, not to delete it: some clean rows pass a "
        "limit by chance."
    )
    call = Call(f"{family}_OUTLIERS", (results.room.rows, 5))
    return Shown(call, _("Outliers"), note, formats=OUTLIER_FORMATS, shade="flag")


def new_outliers(results: Results, family: str) -> Shown:
    return Shown(
        Call(f"{family}_NEW_OUTLIERS", (results.room.rows, 5)),
        _("Are they like the known samples?"),
        _("A flagged sample is unlike the known ones, so its result is an extrapolation."),
        formats=OUTLIER_FORMATS,
        shade="flag",
    )


def outlier_causes(results: Results, family: str) -> list[Shown]:
    """By variable, for the most outlying row and for the most outlying new sample."""
    room = (results.room.variables, 2)
    known = Shown(
        Call(f"{family}_ROW_CONTRIBUTIONS", room),
        _("What makes a row stand out"),
        _("Each variable's part of the T² and Q of the most outlying row, or of the setting row."),
        shade="signed",
    )
    # The setting `row` names one of the known rows, so it is cleared here.
    new = Shown(
        Call(f"{family}_NEW_CONTRIBUTIONS", room, "row=", optional=True),
        _("What makes a new sample stand out"),
        _("Each variable's part of the T² and Q of the most outlying new sample."),
        shade="signed",
    )
    return [known, new] if results.has_new else [known]
