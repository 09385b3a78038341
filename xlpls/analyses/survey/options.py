"""The options of a survey's analysis."""

from dataclasses import dataclass

from xlpls.analyses.common.options import ComponentOptions, ThinningOptions
from xlpls.analyses.pca.options import PcaOptions
from xlpls.analyses.regression.options import AlgorithmOptions, PlsOptions, ValidationOptions
from xlpls.reading.survey.options import ExportOptions, RatingOptions


@dataclass(frozen=True)
class SurveyOptions(
    AlgorithmOptions, ValidationOptions, ThinningOptions, ComponentOptions, ExportOptions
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
    )


@dataclass(frozen=True)
class AlphaOptions(RatingOptions, PcaOptions):
    pass


@dataclass(frozen=True)
class DriverOptions(RatingOptions, PlsOptions):
    pass
