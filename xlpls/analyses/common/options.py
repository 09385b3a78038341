"""The options that several analyses share."""

from dataclasses import dataclass, replace
from typing import Self

from xlpls.catalogue.formula import NCOMP, STANDARDIZE
from xlpls.core.block import Scaling
from xlpls.core.treatments import TREATMENTS
from xlpls.language import N_
from xlpls.options.declaring import OPTIONS, Section, option
from xlpls.options.kinds import BOOLEAN, COLUMN, TEXT, number, one_of, several, whole
from xlpls.reading.limits import MOST_COLUMNS, MOST_RUNS
from xlpls.reading.options import Options

SEARCH = "search"  # the choice of `pretreat` that is no treatment of its own


@dataclass(frozen=True)
class SeedOptions(Options):
    seed: int = option(
        1,
        whole(0, 2**32),
        Section.VALIDATION,
        N_("Random seed"),
        N_("The seed of every random step."),
    )


@dataclass(frozen=True)
class RunOptions(SeedOptions):
    runs: int | None = option(
        None,
        whole(2, MOST_RUNS),
        Section.VALIDATION,
        N_("Random repetitions"),
        N_("The number of permutations, simulations or bootstrap resamples."),
        affects_fit=False,
    )


@dataclass(frozen=True)
class ComponentOptions(SeedOptions):
    ncomp: int | None = option(
        None,
        whole(1, MOST_COLUMNS).offering(*range(1, 11)),
        Section.MODEL,
        N_("Number of components"),
        NCOMP.help,
        affects_fit=False,
        is_argument=True,
        is_common=True,
    )
    divisor: str = option(
        "n-1",
        one_of("n-1", "n"),
        Section.READING,
        N_("Divisor of variances"),
        N_("The divisor of variances: n-1 as VAR.S, or n as VARP."),
    )
    names: str = option(
        "",
        TEXT,
        Section.CHARTS,
        N_("Name of component"),
        N_("Your names for the components, with commas or | between."),
        affects_fit=False,
    )


@dataclass(frozen=True)
class ZeroOptions(Options):
    zeros: str = option(
        "error",
        one_of("error", "replace"),
        Section.MODEL,
        N_("Zeros"),
        N_(
            "A zero has no logarithm. With error it stops a log or a log-ratio; with replace it "
            "counts as a value below detection."
        ),
    )


@dataclass(frozen=True)
class TreatmentOptions(ZeroOptions):
    pretreat: tuple[str, ...] = option(
        (),
        several(one_of("none", *TREATMENTS, SEARCH)),
        Section.SPECTRA,
        N_("Pre-treatment"),
        N_(
            "Steps in order, with commas between: snv or msc for scatter, savgol to smooth, log, "
            "and sum, pqn or clr for dilution. For PLS and PCR, search tries the usual ones and "
            "takes the best."
        ),
        is_common=True,
    )
    derivative: int = option(
        0,
        whole(0, 4).offering(0, 1, 2),
        Section.SPECTRA,
        N_("Derivative"),
        N_("Savitzky-Golay: the derivative; 0 only smooths. Above 0 it adds savgol to `pretreat`."),
        is_common=True,
    )
    window: int = option(
        11,
        whole(3, 999),
        Section.SPECTRA,
        N_("Smoothing window"),
        N_("Savitzky-Golay: the window, an odd number."),
    )
    polyorder: int = option(
        2,
        whole(0, 9),
        Section.SPECTRA,
        N_("Polynomial order"),
        N_("Savitzky-Golay: the polynomial's order."),
    )

    @property
    def zeros_are_undetected(self) -> bool:
        return self.zeros == "replace"

    def with_implied(self) -> Self:
        steps = tuple(step for step in self.pretreat if step != "none")
        if self.derivative and "savgol" not in steps:
            steps += ("savgol",)
        shaping = () if "savgol" in steps else ("window", "polyorder")
        idle = tuple(name for name in shaping if getattr(self, name) != OPTIONS[name].default)
        if steps == self.pretreat and not idle:
            return self
        return replace(self, pretreat=steps, ignored=self.ignored + idle)


@dataclass(frozen=True)
class ThinningOptions(Options):
    most: int | None = option(
        None,
        whole(2, MOST_COLUMNS),
        Section.FORMULAS,
        N_("Most variables shown"),
        N_("The most variables in a correlation matrix or a chart of spectra, at even steps."),
        affects_fit=False,
    )


@dataclass(frozen=True)
class ModelOptions(ThinningOptions, TreatmentOptions, ComponentOptions):
    standardize: bool = option(
        True,
        BOOLEAN,
        Section.MODEL,
        N_("Standardise the columns"),
        STANDARDIZE.help,
        is_argument=True,
        is_common=True,
    )
    scaling: str = option(
        "auto",
        one_of("auto", *(scaling.name.lower() for scaling in Scaling)),
        Section.MODEL,
        N_("Scaling of x"),
        N_(
            "What each column of x is divided by: unit is its standard deviation, pareto the root "
            "of that, and auto follows `standardize`."
        ),
    )
    axes: tuple[int, ...] = option(
        (1, 2),
        several(whole(1, MOST_COLUMNS), 2),
        Section.CHARTS,
        N_("Components to plot"),
        N_("The two components to plot."),
        affects_fit=False,
    )
    bands: str | None = option(
        None,
        COLUMN,
        Section.CHARTS,
        N_("Colour by value"),
        N_("A variable whose bands, low to high, colour the scores."),
        affects_fit=False,
    )
    alpha: float = option(
        0.05,
        number(1e-9, 0.5).offering(0.05, 0.01, 0.001),
        Section.CHARTS,
        N_("Share past each limit"),
        N_("The share of clean rows past each outlier limit."),
        affects_fit=False,
    )
    row: str | None = option(
        None,
        TEXT,
        Section.CHARTS,
        N_("Row to explain"),
        N_("A row's label, or its number counted from below the header."),
        affects_fit=False,
    )

    @property
    def x_scaling(self) -> Scaling:
        if self.scaling == "auto":
            return Scaling.of(self.standardize)
        return Scaling[self.scaling.upper()]
