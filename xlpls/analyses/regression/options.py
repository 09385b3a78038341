"""The options of PLS and PCR."""

from dataclasses import dataclass, replace
from typing import Self

from xlpls.analyses.common.options import SEARCH, ModelOptions, RunOptions
from xlpls.cells import as_number, folded
from xlpls.core.methods import PLS_METHODS
from xlpls.core.search.candidates import SEARCHED_STEPS
from xlpls.errors import InputError
from xlpls.language import N_, _
from xlpls.options.declaring import Section, option
from xlpls.options.kinds import COLUMN, Kind, number, one_of
from xlpls.reading.options import Options


def _folds(text: str) -> str | int:
    if folded(text) == "loo":
        return "loo"
    count = as_number(text)
    if count is None or not 2 <= count < 1e9 or count % 1:
        raise ValueError(_("auto, loo or a number of folds from 2 up"))
    return int(count)


@dataclass(frozen=True)
class ValidationOptions(RunOptions):
    """Those of every regression, a survey's too."""

    cv: str | int = option(
        "auto",
        Kind(_folds, ("auto", "loo", "5", "10"), "auto|loo|N"),
        Section.VALIDATION,
        N_("Cross-validation folds"),
        N_(
            "Cross-validation: auto, loo or a number of folds. auto is leave-one-out up to 500 "
            "rows, or fewer where that would be slow, and else 10 folds."
        ),
    )
    split: str | None = option(
        None,
        one_of("random", "blocks", "interleaved"),
        Section.VALIDATION,
        N_("How rows go to folds"),
        N_(
            "How rows are assigned to folds: random, blocks or interleaved (venetian blinds). auto "
            "keeps replicates together, and takes blocks where the values drift."
        ),
    )
    response: str | None = option(
        None,
        COLUMN,
        Section.CHARTS,
        N_("Response to chart"),
        N_("The response that a chart shows; by default the first."),
        affects_fit=False,
    )

    def with_implied(self) -> Self:
        """A column of folds overrules `cv` and `split`, and leave-one-out overrules `split`."""
        found = super().with_implied()
        overruled = {
            "cv": self.folds and self.cv != "auto",
            "split": self.split and (self.folds or self.cv == "loo"),
        }
        idle = tuple(name for name, is_idle in overruled.items() if is_idle)
        return replace(found, ignored=found.ignored + idle) if idle else found


@dataclass(frozen=True)
class AlgorithmOptions(Options):
    """Those of every PLS, a survey's too."""

    algorithm: str = option(
        "kernel",
        one_of(*PLS_METHODS),
        Section.VALIDATION,
        N_("PLS algorithm"),
        N_("The PLS algorithm. With one response, all give the same coefficients."),
    )
    vip: float = option(
        1.0,
        number(0, 1000),
        Section.VALIDATION,
        N_("Least VIP to select"),
        N_("The VIP from which PLS selects a variable."),
        affects_fit=False,
    )


@dataclass(frozen=True)
class RegressionOptions(ValidationOptions, ModelOptions):
    terms: str = option(
        "linear",
        one_of("linear", "interactions", "quadratic"),
        Section.MODEL,
        N_("Interactions and squares"),
        N_(
            "For a designed experiment: interactions adds the product of each pair of predictors, "
            "and quadratic their squares too. The predictors are centred first."
        ),
    )
    priors: str = option(
        "equal",
        one_of("equal", "observed"),
        Section.MODEL,
        N_("Weight of each class"),
        N_(
            "The classes' prior probabilities. equal finds a rare class as readily as a common "
            "one; observed favours the classes that have more rows."
        ),
    )

    @property
    def searches(self) -> bool:
        return SEARCH in self.pretreat

    @property
    def fitting(self) -> tuple[object, ...]:
        # A search compares its candidates at any number of components that is given.
        return (*super().fitting, self.ncomp) if self.searches else super().fitting

    def searching(self) -> Self:
        """These options, with a search in the place of the steps that it chooses among."""
        kept = tuple(step for step in self.pretreat if step not in SEARCHED_STEPS)
        return replace(self, pretreat=(*kept, SEARCH))

    def before_search(self) -> Self:
        """These options with only the steps that come before any search."""
        if not self.searches:
            return self
        if self.terms != "linear":
            raise InputError(_("`pretreat=search` is for spectra, and takes no `terms`."))
        *steps, _search = self.pretreat
        if set(steps) & {SEARCH, *SEARCHED_STEPS}:
            raise InputError(
                _(
                    "`pretreat=search` chooses snv, msc, savgol and the derivative itself. Leave "
                    "those out, and put any other step before it: `pretreat=log,search`."
                )
            )
        return replace(self, pretreat=tuple(steps))


@dataclass(frozen=True)
class PlsOptions(AlgorithmOptions, RegressionOptions):
    noise: float = option(
        0.2,
        number(0, 1e12),
        Section.FORMULAS,
        N_("Simulated noise"),
        N_("The standard deviation of simulated noise."),
        affects_fit=False,
    )
