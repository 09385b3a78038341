"""The options of a survey's analysis."""

from dataclasses import dataclass

from xlpls.analyses.common.options import ComponentOptions, ThinningOptions
from xlpls.analyses.pca.options import FactorOptions, PcaOptions
from xlpls.analyses.regression.options import AlgorithmOptions, PlsOptions, ValidationOptions
from xlpls.language import N_
from xlpls.options.declaring import Section, option
from xlpls.options.kinds import BOOLEAN, COLUMNS, whole
from xlpls.reading.limits import MOST_COLUMNS, MOST_ROWS
from xlpls.reading.survey.options import ExportOptions, RatingOptions


@dataclass(frozen=True)
class SegmentOptions(ExportOptions):
    min_base: int = option(
        10,
        whole(1, MOST_ROWS).offering(5, 10, 20, 30, 50),
        Section.MODEL,
        N_("Smallest segment shown"),
        N_("The fewest respondents whose figures are shown: of a segment, or in a client's copy."),
    )
    client: bool = option(
        False,
        BOOLEAN,
        Section.CHARTS,
        N_("Client's copy"),
        N_("A report with no row about any one respondent, and no working notes."),
    )


@dataclass(frozen=True)
class SurveyOptions(
    FactorOptions,
    AlgorithmOptions,
    ValidationOptions,
    ThinningOptions,
    ComponentOptions,
    SegmentOptions,
):
    unused = (
        "missing",
        "folds",
        "replicates",
        "group",
        "samples",
        "classes",
        "test",
        "below_detection",
        "gap_codes",
        "matrix",
        "sample_size",
        "average",
        "min_present",
    )

    nps: tuple[str, ...] = option(
        (),
        COLUMNS,
        Section.MODEL,
        N_("Net Promoter questions"),
        N_("The 0–10 questions that get that score, or none; by default those on recommending."),
    )
    grid: int | None = option(
        None,
        whole(1, MOST_COLUMNS),
        Section.FORMULAS,
        N_("Grid to show"),
        N_("Only the ratings on one scale: 1 for the commonest, 2 for the next."),
        affects_fit=False,
    )
    as_report: bool = option(
        False,
        BOOLEAN,
        Section.TEMPLATES,
        N_("As a report shows it"),
        N_("Drivers sorted, answers under their question, and an NPS only for recommending."),
        affects_fit=False,
    )


@dataclass(frozen=True)
class AlphaOptions(RatingOptions, PcaOptions):
    pass


@dataclass(frozen=True)
class DriverOptions(RatingOptions, PlsOptions):
    pass
