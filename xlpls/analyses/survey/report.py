"""How the analysis of a survey is offered."""

from collections.abc import Mapping

from xlpls.analyses.survey.codebook.doubts import open_doubts
from xlpls.analyses.survey.options import SurveyOptions
from xlpls.analyses.survey.sheets import sheets
from xlpls.catalogue.report import (
    Choose,
    Confirm,
    Handout,
    Questions,
    Report,
    Template,
    settings_of,
)
from xlpls.catalogue.results import Room
from xlpls.language import N_, _
from xlpls.reading.frame import Range
from xlpls.reading.survey.codebook.entries import Role
from xlpls.reading.survey.codebook.rows import is_codebook
from xlpls.reading.survey.reader import code_export


def _questions(inputs: Mapping[str, Range], settings: Mapping[str, object]) -> Questions:
    codebook = inputs["codebook"].cells if "codebook" in inputs else None
    coded = code_export(inputs["data"], SurveyOptions(), codebook)
    if "y" not in settings and not coded.with_role(Role.OUTCOME):  # as a codebook may say
        text = _("Choose the outcome columns, or none to see only which items go together.")
        yield Choose("y", text, coded.possible_outcomes)
    if "best" not in settings and coded.needs_direction:
        text = _("The answers are bare numbers. Is the lowest number the best answer?")
        yield Confirm("best", text, yes="low", no="high")


SURVEY_REPORT = Report(
    "survey",
    SurveyOptions,
    sheets,
    label=N_("Survey"),
    tip=N_("Find which items of the selected survey go together, and which drive the outcome."),
    office_icon="ChartTypeBarInsertGallery",
    inputs=["codebook"],
    forms={"codebook": is_codebook},
    doubts=open_doubts,
    reads_labels=True,
    questions=_questions,
    flags={"y": "--outcome"},
    handouts=[
        Handout(
            "client",
            N_("Client's copy"),
            N_("Save the selected survey's report as a file to send on, without anyone's answers."),
            "FileSendAsAttachment",
            {"client": True},
        )
    ],
    templates=[
        Template(
            "survey",
            sheets,
            {"data": "survey", "codebook": None},
            [name for name in settings_of(SurveyOptions) if name != "client"],
            default_response="SURVEY_SETUP_RESPONSE",
            room=Room(variables=100, responses=3),
            label=N_("Survey: scales, key drivers and segments"),
            holds_answers=True,
            values_as={"client": True},
        )
    ],
)
