"""The options of reading a survey."""

from dataclasses import dataclass

from xlpls.language import N_
from xlpls.reading.options import Options
from xlpls.reading.settings import Heading, option
from xlpls.reading.values import COLUMN, COLUMNS, one_of


@dataclass(frozen=True)
class RatingOptions(Options):
    best: str | None = option(
        None,
        one_of("high", "low"),
        Heading.MODEL,
        N_("Best end of the scale"),
        N_("Which end of a bare rating is the best: high or low."),
    )


@dataclass(frozen=True)
class ExportOptions(RatingOptions):
    items: tuple[str, ...] = option(
        (),
        COLUMNS,
        Heading.MODEL,
        N_("Items to analyse"),
        N_("The survey items to analyse; by default all the rating columns."),
    )
    by: str | None = option(
        None,
        COLUMN,
        Heading.MODEL,
        N_("Compare segments of"),
        N_("The column whose segments are compared."),
    )
