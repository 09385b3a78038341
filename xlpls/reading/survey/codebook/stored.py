"""The codebook in a file: a report, or a copy of its sheet."""

from pathlib import Path

from xlpls.cells import Cells
from xlpls.errors import InputError
from xlpls.language import _
from xlpls.reading.files.loading import WORKBOOKS, read_file
from xlpls.reading.files.workbook import sheet_heads
from xlpls.reading.survey.codebook.rows import TITLE_ROWS, is_codebook


def read_codebook(path: Path) -> Cells:
    """The last sheet that is a codebook, which in a workbook of several runs is the newest."""
    sheet = None
    if path.suffix.lower() in WORKBOOKS and path.is_file():
        heads = sheet_heads(path, TITLE_ROWS)
        sheet = next(
            (name for name in reversed(heads) if is_codebook(heads[name])), next(iter(heads), None)
        )
    if is_codebook(cells := read_file(path, sheet).cells):
        return cells
    raise InputError(
        _("{path} holds no codebook. Name a survey report, or a copy of its sheet.", path=path)
    )
