"""A report: one analysis' layout, written with values."""

from collections.abc import Collection, Mapping
from pathlib import Path

from xlpls.analyses.index import CATALOGUE, REPORTS
from xlpls.catalogue.results import Results
from xlpls.catalogue.sheet import Sheet
from xlpls.catalogue.source import Call
from xlpls.core.threads import leaving_cores_free
from xlpls.language import _, current_language, speaking
from xlpls.reading.frame import Range
from xlpls.reading.settings import settings
from xlpls.workbooks.progress import announce
from xlpls.workbooks.saving import new_workbook
from xlpls.workbooks.writing import write_sheets


@leaving_cores_free()
def write_report(
    analysis: str,
    inputs: Mapping[str, Range],
    path: Path,
    options: Mapping[str, object],
    *,
    taken: Collection[str] = (),
    source: str = "",
) -> list[str]:
    """Write the report on the input "data" and any others, and return its findings.

    Sheets and names avoid those that are `taken`. `source` says where the data came from.
    """
    report, results = (
        REPORTS[analysis],
        Results(CATALOGUE, inputs, settings(options), source=source),
    )
    with speaking(report.options.read(options).language or current_language()):
        announce(_("Calculating…"))
        sheets = report.layout(results)
        with new_workbook(path) as book:
            write_sheets(book, sheets, results, taken)
        return findings(sheets, results)


def findings(sheets: list[Sheet], results: Results) -> list[str]:
    """The sentences behind the first sheet."""
    source = sheets[0].findings or sheets[0].bands[0][0].source
    cells = results.table(source).cells() if isinstance(source, Call) else source.cells
    return [f"{row[0]}: {row[1]}" for row in cells[1:]]
