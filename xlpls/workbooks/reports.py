"""A report: one analysis' layout, written with values, and its Setup sheet."""

from collections.abc import Collection, Mapping, Sequence
from pathlib import Path

from xlpls.analyses.index import CATALOGUE, REPORTS
from xlpls.catalogue.results import Results
from xlpls.catalogue.sheet import Sheet
from xlpls.catalogue.source import Call
from xlpls.core.threads import leaving_cores_free
from xlpls.language import _, current_language, speaking
from xlpls.options.declaring import settings
from xlpls.options.naming import SETUP, naming_labels
from xlpls.reading.frame import Range
from xlpls.workbooks.layout.page import quoted
from xlpls.workbooks.naming import Naming
from xlpls.workbooks.progress import announce
from xlpls.workbooks.saving import new_workbook
from xlpls.workbooks.setup.job import Origin
from xlpls.workbooks.setup.markers import fresh_run, sheet_marker
from xlpls.workbooks.setup.recording import is_for_others, report_setup
from xlpls.workbooks.writing import write_sheets

_UNKNOWN = Origin()


@leaving_cores_free()
def write_report(
    analysis: str,
    inputs: Mapping[str, Range],
    path: Path,
    options: Mapping[str, object],
    *,
    taken: Collection[str] = (),
    former: Collection[str] = (),
    origin: Origin = _UNKNOWN,
    problem: str = "",
) -> list[str]:
    """Write the report on the input "data" and any others, and return its findings.

    Sheets and names avoid those that are `taken`, and keep those of a `former` report.
    Given the `problem` that stopped a run, it writes Setup alone, with the settings named in view.
    """
    report, run = REPORTS[analysis], fresh_run(taken)
    results = Results(CATALOGUE, inputs, settings(options), source=str(origin))
    chosen = report.options.read(options)
    with speaking(chosen.language or current_language()), naming_labels(SETUP):
        announce(_("Calculating…"))
        sheets = [] if problem else report.layout(results)
        found = findings(sheets, results) if sheets else [problem]
        if is_for_others(chosen):
            setup, found = [], [*report.doubts(results), *found]
        else:
            setup = [report_setup(report, results, origin, run, found)]
        naming = Naming(_(report.label), taken, former)
        with new_workbook(path) as book:
            write_sheets(book, [*sheets[:1], *setup, *sheets[1:]], results, naming)
            for sheet in book.worksheets() if setup else ():
                book.define_name(sheet_marker(run, sheet.name), f"={quoted(sheet.name)}!$A$1:$A$3")
        return found


def findings(sheets: Sequence[Sheet], results: Results) -> list[str]:
    """The sentences behind the first sheet."""
    source = sheets[0].findings or sheets[0].bands[0][0].source
    cells = results.table(source).cells() if isinstance(source, Call) else source.cells
    return [_("{topic}: {finding}", topic=row[0], finding=row[1]) for row in cells[1:]]
