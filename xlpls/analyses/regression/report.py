"""How PLS and PCR are offered."""

from dataclasses import replace

from xlpls.analyses.regression import tutorial
from xlpls.analyses.regression.layouts import pcr_sheets, pls_sheets
from xlpls.analyses.regression.options import PlsOptions, RegressionOptions
from xlpls.analyses.regression.questions import ask_for_responses
from xlpls.catalogue.report import READING_SETTINGS, Layout, Report, Template, settings_of
from xlpls.catalogue.results import Room
from xlpls.language import N_


def _template(name: str, label: str, layout: Layout, options: type[RegressionOptions]) -> Template:
    return Template(
        name,
        layout,
        {"data": "spectra", "new": "spectra_new", "join": None},
        # These two serve only the Checks sheet, which a template lacks.
        [setting for setting in settings_of(options) if setting not in ("runs", "vip")],
        label=label,
        default_response="SETUP_RESPONSE",
        room=Room(components=20),
        responses=lambda results: len(results.analysis("PLS_COEF").responses),
    )


_PLSDA = replace(
    _template("plsda", N_("PLS-DA: tell classes apart"), pls_sheets, PlsOptions),
    samples={"data": "metabolites", "new": "metabolites_new", "join": None},
    defaults={"classes": "TRUE"},
    room=Room(components=20, responses=8),
)

_TUTORIAL = Template(
    "tutorial",
    tutorial.sheets,
    {"data": "tutorial_exact", "noisy": "tutorial_noisy", "distractors": "tutorial_distractors"},
    ["noise", "runs", "seed", "y", "exclude", "standardize", "language", *READING_SETTINGS],
    label=N_("Tutorial: what PLS output means"),
    defaults={"standardize": "FALSE", "runs": "1000"},
    default_response="SETUP_RESPONSE",
    room=Room(rows=300, variables=12, responses=3),
)

PLS_REPORT = Report(
    "pls",
    PlsOptions,
    pls_sheets,
    label=N_("PLS"),
    tip=N_("Add a partial least squares regression of the selected data to this workbook."),
    office_icon="ChartTrendline",
    questions=ask_for_responses,
    has_predictor=True,
    templates=[
        _template("pls", N_("PLS: predict a number"), pls_sheets, PlsOptions),
        _PLSDA,
        _TUTORIAL,
    ],
)
PCR_REPORT = Report(
    "pcr",
    RegressionOptions,
    pcr_sheets,
    label=N_("PCR"),
    tip=N_("Add a principal component regression of the selected data to this workbook."),
    office_icon="ChartTypeLineInsertGallery",
    questions=ask_for_responses,
    has_predictor=True,
    templates=[
        _template(
            "pcr",
            N_("PCR: predict a number from principal components"),
            pcr_sheets,
            RegressionOptions,
        )
    ],
)
