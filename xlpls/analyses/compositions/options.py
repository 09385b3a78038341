"""The options of compositions."""

from dataclasses import dataclass, replace
from typing import Self

from xlpls.analyses.common.options import TreatmentOptions
from xlpls.analyses.regression.options import RegressionOptions
from xlpls.language import N_
from xlpls.reading.limits import MOST_COLUMNS
from xlpls.reading.options import Options
from xlpls.reading.settings import Heading, option
from xlpls.reading.values import number, one_of, several, whole


@dataclass(frozen=True)
class CompositionOptions(Options):
    y_blocks: tuple[int, ...] = option(
        (),
        several(whole(1, MOST_COLUMNS)),
        Heading.MODEL,
        N_("Parts in each y composition"),
        N_("The number of parts in each y composition."),
    )
    x_blocks: tuple[int, ...] = option(
        (),
        several(whole(1, MOST_COLUMNS)),
        Heading.MODEL,
        N_("Parts in each x composition"),
        N_("The number of parts in each x composition: 10,8."),
    )
    zeros: str = option(
        "error",
        one_of("error", "replace"),
        Heading.MODEL,
        N_("Zero parts"),
        N_("What to do with a zero part: error or replace."),
    )
    total: float = option(
        1.0,
        number(1e-9, 1e12).offering(1, 100),
        Heading.MODEL,
        N_("Total of the parts"),
        N_("What each predicted composition sums to."),
        affects_fit=False,
    )

    def with_implied(self) -> Self:
        # A guessed part would change the log-ratios of all the others, so gaps are never filled.
        if self.missing == "impute":
            return replace(self, missing="drop", ignored=(*self.ignored, "missing"))
        return self


@dataclass(frozen=True)
class CodaOptions(CompositionOptions, RegressionOptions):
    unused = (
        *TreatmentOptions.__annotations__,
        "standardize",
        "scaling",
        "alpha",
        "row",
        "runs",
        "classes",
        "sample_size",
    )
