"""What a macro asks before a regression."""

from collections.abc import Mapping

from xlpls.catalogue.report import Choose, Questions
from xlpls.language import _
from xlpls.reading.frame import Range
from xlpls.reading.layout.ranges import read_frame
from xlpls.reading.options import Options


def ask_for_responses(inputs: Mapping[str, Range], settings: Mapping[str, object]) -> Questions:
    if "y" not in settings:
        frame = read_frame(inputs["data"], "data", Options.read(settings))
        yield Choose(
            "y",
            _("Choose the columns to predict (y). The other columns are the predictors."),
            [name for j, name in enumerate(frame.names) if any(frame.texts(j))],
            if_none=_(
                "Choose at least one column to predict. If it is on another sheet, name it in "
                "`y=`, and give that sheet as the Second table."
            ),
        )
