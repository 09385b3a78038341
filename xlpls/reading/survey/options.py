"""The options of reading a survey."""

import re
from dataclasses import dataclass

from xlpls.cells import folded
from xlpls.language import N_, _
from xlpls.options.declaring import Section, option
from xlpls.options.kinds import COLUMN, COLUMNS, Kind, one_of, several
from xlpls.reading.options import Options
from xlpls.reading.survey.answers import FEWEST_POINTS, HIGHEST, MOST_POINTS, REACH


def _ends(text: str) -> tuple[int, int]:
    """ "1-9" or "1 to 9". A cell would turn the first into a date, so "9" will do too."""
    match = re.fullmatch(r"(?:(-?\d)(?:[-–~〜:]|to|\.\.))?\+?(\d\d?)", folded(text))
    low, high = (int(match[1] or 1), int(match[2])) if match else (0, 0)
    if low < -REACH or high > HIGHEST or not FEWEST_POINTS <= high - low + 1 <= MOST_POINTS:
        raise ValueError(_("the ends of a scale of 3 to 11 points, such as 1-9 or 0-10"))
    return low, high


@dataclass(frozen=True)
class RatingOptions(Options):
    best: str | None = option(
        None,
        one_of("high", "low"),
        Section.MODEL,
        N_("Best end of the scale"),
        N_("Which end of a bare rating is the best: high or low."),
        is_common=True,
    )
    scale: tuple[tuple[int, int], ...] = option(
        (),
        several(Kind(_ends, ("1 to 5", "1 to 7", "1 to 9", "1 to 10", "0 to 10"), "LOW-HIGH")),
        Section.MODEL,
        N_("Ends of the scale"),
        N_("The ends of bare ratings' scale, such as 1-9. Of several, each takes the shortest."),
    )


@dataclass(frozen=True)
class ExportOptions(RatingOptions):
    items: tuple[str, ...] = option(
        (),
        COLUMNS,
        Section.MODEL,
        N_("Items to analyse"),
        N_("The survey items to analyse; by default all the rating columns."),
    )
    by: str | None = option(
        None,
        COLUMN,
        Section.MODEL,
        N_("Compare segments of"),
        N_("The column whose segments are compared."),
        is_common=True,
    )
