"""Where an input is, as Setup spells it: Sheet1!A1:E151, Sheet1, or [lab.xlsx]Sheet1!B:F."""

import re
from dataclasses import dataclass
from typing import Self

from xlpls.cells import tidy


@dataclass(frozen=True)
class Place:
    sheet: str = ""
    areas: tuple[str, ...] = ()  # which stand side by side. With none, it is the whole sheet
    file: str = ""  # its name alone. With none, the sheet is in the report's own workbook

    @classmethod
    def read(cls, text: str) -> Self:
        """As it was written, or as a user types or pastes it from Excel or Calc."""
        file, rest = "", text.strip().removeprefix("=")
        if match := re.fullmatch(r"\[(.*)\](.*)", rest):
            file, rest = match.groups()
        # No sheet's name holds a colon, so what has one is a range.
        match = re.fullmatch(r"(?:\$?(.*)[!！.])?([^!！.]*[:：][^!！.]*)", rest)
        if not match:
            return cls(rest, (), file)
        areas = re.split("[,;]", tidy(match[2]).upper().replace("$", "").replace(" ", ""))
        return cls(unquoted(match[1] or ""), tuple(areas), file)

    def __str__(self) -> str:
        cells = "!".join(filter(None, [self.sheet, ",".join(self.areas)]))
        return f"[{self.file}]{cells}" if self.file else cells


def unquoted(sheet: str) -> str:
    return sheet[1:-1].replace("''", "'") if re.fullmatch("'.*'", sheet) else sheet
