"""The options of PCA."""

from dataclasses import dataclass

from xlpls.analyses.common.options import ModelOptions
from xlpls.language import N_
from xlpls.options.declaring import Section, option
from xlpls.options.kinds import COLUMNS, number, one_of
from xlpls.reading.options import Options


@dataclass(frozen=True)
class FactorOptions(Options):
    """Those that a survey's structure has too."""

    rotation: str | None = option(
        None,
        one_of("varimax", "promax"),
        Section.MODEL,
        N_("Rotation"),
        N_("The rotation: varimax (the default) or promax. Naming one adds it to a PCA report."),
        affects_fit=False,
    )
    correlation: str = option(
        "pearson",
        one_of("pearson", "polychoric"),
        Section.MODEL,
        N_("Kind of correlation"),
        N_("pearson, or polychoric for ratings: the correlation of the opinions behind them."),
    )


@dataclass(frozen=True)
class PcaOptions(FactorOptions, ModelOptions):
    unused = ("y", "folds", "replicates", "classes")

    supplementary: tuple[str, ...] = option(
        (),
        COLUMNS,
        Section.COLUMNS,
        N_("Supplementary columns"),
        N_("Columns of numbers or categories that a PCA shows, but is not shaped by."),
    )
    threshold: float = option(
        0.95,
        number(0.01, 1).offering(0.7, 0.8, 0.9, 0.95),
        Section.CHARTS,
        N_("Share of variance to reach"),
        N_("The cumulative share of variance to reach."),
        affects_fit=False,
    )
