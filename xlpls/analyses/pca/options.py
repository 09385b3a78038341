"""The options of PCA."""

from dataclasses import dataclass

from xlpls.analyses.common.options import ModelOptions
from xlpls.language import N_
from xlpls.options.declaring import Section, option
from xlpls.options.kinds import BOOLEAN, COLUMNS, number, one_of
from xlpls.reading.options import Options


@dataclass(frozen=True)
class FactorOptions(Options):
    """Those that a survey's structure has too."""

    rotation: str | None = option(
        None,
        one_of("varimax", "promax"),
        Section.MODEL,
        N_("Rotation"),
        N_(
            "varimax, the default for components, or promax, that for factors. Naming one adds it "
            "to a PCA report."
        ),
        affects_fit=False,
    )
    extraction: str | None = option(
        None,
        one_of("components", "ml", "principal_axis"),
        Section.MODEL,
        N_("Factor extraction"),
        N_(
            "Factor analysis by maximum likelihood (ml) or by principal axes (principal_axis), in "
            "the place of rotated components."
        ),
        affects_fit=False,
    )
    correlation: str = option(
        "pearson",
        one_of("pearson", "polychoric"),
        Section.MODEL,
        N_("Kind of correlation"),
        N_("pearson, or polychoric for ratings: the correlation of the opinions behind them."),
    )

    @property
    def wants_rotation(self) -> bool:
        return bool(self.rotation or self.extraction)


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
    lower_is_better: tuple[str, ...] = option(
        (),
        COLUMNS,
        Section.COLUMNS,
        N_("Columns where lower is better"),
        N_("Columns such as costs or debts, which are negated so that a high score is good."),
    )
    ranking: bool = option(
        False,
        BOOLEAN,
        Section.MODEL,
        N_("Rank the rows"),
        N_("TRUE adds a ranking by composite score to a PCA report, as `lower_is_better` does."),
        affects_fit=False,
    )
    threshold: float = option(
        0.95,
        number(0.01, 1).offering(0.7, 0.8, 0.9, 0.95),
        Section.CHARTS,
        N_("Share of variance to reach"),
        N_("The cumulative share of variance to reach."),
        affects_fit=False,
    )

    @property
    def wants_ranking(self) -> bool:
        return self.ranking or bool(self.lower_is_better)
