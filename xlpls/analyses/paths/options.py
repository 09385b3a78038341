"""The options of a path model."""

from dataclasses import dataclass

from xlpls.analyses.common.options import RunOptions
from xlpls.analyses.survey.options import SegmentOptions
from xlpls.language import N_
from xlpls.options.declaring import Section, option
from xlpls.options.kinds import one_of


@dataclass(frozen=True)
class PathOptions(RunOptions, SegmentOptions):
    unused = (
        "y",
        "x",
        "items",
        "folds",
        "replicates",
        "group",
        "samples",
        "classes",
        "test",
        "average",
        "min_present",
        "below_detection",
        "matrix",
        "sample_size",
    )

    weighting: str = option(
        "path",
        one_of("path", "equal"),
        Section.MODEL,
        N_("Weighting of the items"),
        N_(
            "path gives the items their PLS weights; equal makes each construct the mean of its "
            "standardised items."
        ),
        is_common=True,
    )
