"""The codebook in a file: a report, or a copy of its sheet."""

from pathlib import Path

from xlpls.language import _
from xlpls.reading.cells import Cells
from xlpls.reading.errors import InputError
from xlpls.reading.files import WORKBOOKS, read_file
from xlpls.reading.survey.codebook_rows import is_codebook
from xlpls.reading.workbook import sheet_heads


def read_codebook(path: Path) -> Cells:
    """The last sheet that is a codebook, which in a workbook of several runs is the newest."""
    sheet = None
    if path.suffix.lower() in WORKBOOKS and path.is_file():
        heads = sheet_heads(path, 10)
        sheet = next(
            (name for name in reversed(heads) if is_codebook(heads[name])), next(iter(heads), None)
        )
    if is_codebook(cells := read_file(path, sheet).cells):
        return cells
    raise InputError(
        _("{path} holds no codebook. Name a survey report, or a copy of its sheet.", path=path)
    )
