"""A report: one analysis' layout, written with values."""

from collections.abc import Callable, Collection, Mapping
from pathlib import Path

from xlpls.language import current_language, speaking
from xlpls.reading.cells import Cells
from xlpls.reading.frame import Range, read_frame
from xlpls.reading.options import Options
from xlpls.reading.survey.coded import code_export
from xlpls.workbooks.layout import Call, Sheet
from xlpls.workbooks.layouts import coda, pca, regression, survey
from xlpls.workbooks.results import Results
from xlpls.workbooks.saving import new_workbook
from xlpls.workbooks.writing import write_sheets

ANALYSES: dict[str, Callable[[Results], list[Sheet]]] = {
    "pca": pca.sheets,
    "pls": regression.pls_sheets,
    "pcr": regression.pcr_sheets,
    "coda": coda.sheets,
    "survey": survey.sheets,
}


def write_report(
    analysis: str,
    cells: Cells | Range,
    path: Path,
    options: Mapping[str, object],
    *,
    new: Range | None = None,
    codebook: Cells | None = None,
    taken: Collection[str] = (),
    on_sheet: Callable[[str], None] = lambda name: None,
) -> list[str]:
    """Write the report, and return its findings.

    `options` may hold ncomp and standardize too. Sheets and names avoid those that are `taken`.
    """
    inputs = {"data": cells if isinstance(cells, Range) else Range(cells)}
    inputs |= {"codebook": Range(codebook)} if codebook else {}
    results = Results(inputs | ({"new": new} if new else {}), options)
    with speaking(results.options.language or current_language()):
        sheets = ANALYSES[analysis](results)
        with new_workbook(path) as book:
            write_sheets(book, sheets, results, taken, on_sheet)
        return findings(sheets, results)


def findings(sheets: list[Sheet], results: Results) -> list[str]:
    """The sentences that open the first sheet."""
    source = sheets[0].bands[0][0].source
    cells = results.table(source).cells() if isinstance(source, Call) else source.cells
    return [f"{row[0]}: {row[1]}" for row in cells[1:]]


def column_names(analysis: str, cells: Cells) -> list[str]:
    """The columns that a macro offers as responses."""
    if analysis == "survey":
        return code_export(cells, Options()).possible_outcomes
    frame = read_frame(Range(cells), "data", Options())
    return [name for j, name in enumerate(frame.names) if any(frame.texts(j))]


def needs_direction(cells: Cells, codebook: Cells | None) -> bool:
    """Whether a survey has bare numbers, of which only the user knows if 1 is the best."""
    return code_export(cells, Options(), codebook).needs_direction
