"""An SPSS file's variables as a table, read by pyreadstat."""

import re
from pathlib import Path

from xlpls.cells import Cell, as_text
from xlpls.errors import InputError
from xlpls.language import _
from xlpls.reading.limits import check_size


def is_spss(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(4) in (b"$FL2", b"$FL3")


def read_spss(path: Path, encoding: str | None, labelled: bool) -> list[list[Cell]]:
    """The header and the cases, with blanks for missing codes.

    If `labelled`, the cells say what the file knows: "q1. Taste" above "4 = Satisfied".
    """
    import pyreadstat

    try:
        _nothing, about = pyreadstat.read_sav(
            path, metadataonly=True, encoding=encoding, output_format="dict"
        )
        check_size(about.number_rows or 0, about.number_columns or 0)
        variables, about = pyreadstat.read_sav(path, encoding=encoding, output_format="dict")
    except (pyreadstat.ReadstatError, pyreadstat.PyreadstatError, UnicodeError) as error:
        message = _(
            "{path} cannot be read as an SPSS file ({reason}). Save it again, or give --encoding.",
            path=path,
            reason=error,
        )
        raise InputError(message) from None
    columns = []
    for name, values in variables.items():
        question = about.column_names_to_labels.get(name) if labelled else None
        # Many labels start with the variable's name.
        question = re.sub(rf"(?i)^{re.escape(name)}[.:) ]+", "", question or "")
        labels = about.variable_value_labels.get(name, {}) if labelled else {}
        answers = {code: _answer(code, label) for code, label in labels.items()}
        header = f"{name}. {question or name}" if labelled else name
        columns.append([header, *(answers.get(v, v) if v == v else None for v in values)])
    return [list(row) for row in zip(*columns, strict=True)]


def _answer(code: float | str, label: str) -> Cell:
    """The label with its code, which keeps the order. Some labels only repeat the code."""
    if label.strip() in ("", as_text(code)):
        return code
    return label if isinstance(code, str) else f"{as_text(code)} = {label}"
