"""How the analysis of a survey is offered."""

from collections.abc import Mapping

from xlpls.analyses.survey.options import SurveyOptions
from xlpls.analyses.survey.sheets import sheets
from xlpls.catalogue.report import Choose, Confirm, Questions, Report, Template, settings_of
from xlpls.catalogue.results import Results, Room
from xlpls.language import N_, _
from xlpls.reading.frame import Range
from xlpls.reading.survey.coded import code_export, without_private


def _questions(inputs: Mapping[str, Range], settings: Mapping[str, object]) -> Questions:
    codebook = inputs["codebook"].cells if "codebook" in inputs else None
    coded = code_export(inputs["data"], SurveyOptions(), codebook)
    if "y" not in settings:
        text = _("Choose the outcome columns, or none to see only which items go together.")
        yield Choose("y", text, coded.possible_outcomes)
    if "best" not in settings and coded.needs_direction:
        text = _("The answers are bare numbers. Is the lowest number the best answer?")
        yield Confirm("best", text, yes="low", no="high")


def _shareable(results: Results) -> Range:
    """The answers for the copy that goes to a client."""
    coded = results.analysis("SURVEY_CODE").coded
    return Range(without_private(results.inputs["data"].cells, coded))


SURVEY_REPORT = Report(
    "survey",
    SurveyOptions,
    sheets,
    label=N_("Survey"),
    tip=N_("Find which items of the selected survey go together, and which drive the outcome."),
    office_icon="ChartTypeBarInsertGallery",
    inputs=["codebook"],
    reads_labels=True,
    questions=_questions,
    flags={"y": "--outcome"},
    templates=[
        Template(
            "survey",
            sheets,
            {"data": "survey", "codebook": None},
            settings_of(SurveyOptions),
            for_sample={"y": "Overall"},
            room=Room(variables=100, responses=3),
            holds_answers=True,
            shareable=_shareable,
        )
    ],
)
