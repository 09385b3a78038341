"""What Python users hand over, in the forms that reading takes."""

from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

from xlpls.reading.files.loading import read_file
from xlpls.reading.frame import Range


def as_table(data: Any) -> Any:
    """A file's cells. Anything else stays as it is."""
    return read_file(Path(data)) if isinstance(data, str | PathLike) else data


def as_cells(**tables: Any) -> dict[str, Range]:
    """Those that were given, as a sheet would hold them: answers are read from their wording."""
    return {name: _cells(as_table(table)) for name, table in tables.items() if table is not None}


def _cells(table: Any) -> Range:
    if isinstance(table, Range):
        return table
    if hasattr(table, "columns"):
        headers = [table.columns.get_level_values(k).tolist() for k in range(table.columns.nlevels)]
        return Range([*headers, *table.astype(object).where(table.notna(), None).values.tolist()])
    rows = table.tolist() if hasattr(table, "tolist") else table
    return Range([list(row) if np.ndim(row) else [row] for row in rows])
