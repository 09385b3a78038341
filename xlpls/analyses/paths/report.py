"""How the analysis of scales and paths is offered."""

from xlpls.analyses.paths.model_table import is_model
from xlpls.analyses.paths.options import PathOptions
from xlpls.analyses.paths.sheets import sheets
from xlpls.catalogue.report import Report, Template, settings_of
from xlpls.catalogue.results import Room
from xlpls.language import N_
from xlpls.reading.survey.codebook.rows import is_codebook

PATH_REPORT = Report(
    "path",
    PathOptions,
    sheets,
    label="PLS-SEM",
    tip=N_(
        "Check the selected questionnaire's scales, and test a PLS path model (PLS-SEM) between "
        "them."
    ),
    office_icon="SmartArtInsert",
    inputs=["model", "codebook"],
    forms={"model": is_model, "codebook": is_codebook},
    reads_labels=True,
    templates=[
        Template(
            "path",
            sheets,
            {"data": "loyalty", "model": "loyalty_model", "codebook": None},
            settings_of(PathOptions),
            label=N_("Scales and a PLS path model"),
            room=Room(variables=100),
            holds_answers=True,
            values_as={"client": True},  # since an export may hold names and addresses
        )
    ],
)
