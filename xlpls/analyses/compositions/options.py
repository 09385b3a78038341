"""The options of compositions."""

from dataclasses import dataclass, replace
from typing import Self

from xlpls.analyses.common.options import TreatmentOptions, ZeroOptions
from xlpls.analyses.regression.options import RegressionOptions
from xlpls.language import N_
from xlpls.options.declaring import Section, option
from xlpls.options.kinds import number, several, whole
from xlpls.reading.limits import MOST_COLUMNS


@dataclass(frozen=True)
class CompositionOptions(ZeroOptions):
    y_blocks: tuple[int, ...] = option(
        (),
        several(whole(1, MOST_COLUMNS)),
        Section.MODEL,
        N_("Parts in each y composition"),
        N_("The number of parts in each y composition."),
        is_common=True,
    )
    x_blocks: tuple[int, ...] = option(
        (),
        several(whole(1, MOST_COLUMNS)),
        Section.MODEL,
        N_("Parts in each x composition"),
        N_("The number of parts in each x composition: 10,8."),
        is_common=True,
    )
    total: float = option(
        1.0,
        number(1e-9, 1e12).offering(1, 100),
        Section.MODEL,
        N_("Total of the parts"),
        N_("What each predicted composition sums to."),
        affects_fit=False,
    )

    @property
    def zeros_are_undetected(self) -> bool:
        """Never: a zero part is replaced by a share of its own composition."""
        return False

    def with_implied(self) -> Self:
        # A guessed part would change the log-ratios of all the others, so none is ever imputed.
        found = super().with_implied()
        if found.missing == "impute":
            return replace(found, missing="drop", ignored=(*found.ignored, "missing"))
        return found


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
        "priors",
        "terms",
        "sample_size",
    )
