"""How PLS between compositions is offered."""

from collections.abc import Mapping

from xlpls.analyses.compositions.options import CodaOptions
from xlpls.analyses.compositions.sheets import sheets
from xlpls.analyses.regression.questions import ask_for_responses
from xlpls.catalogue.report import Ask, Questions, Report, Template, settings_of
from xlpls.catalogue.results import Room
from xlpls.language import N_, _
from xlpls.reading.frame import Range


def _questions(inputs: Mapping[str, Range], settings: Mapping[str, object]) -> Questions:
    if "y" in settings:
        return
    yield from ask_for_responses(inputs, settings)
    if "x_blocks" not in settings:
        text = _(
            "If the predictors form several compositions, type the number of columns in each, "
            "such as 10,8. Leave this empty for one composition."
        )
        yield Ask("x_blocks", text)
    if "y_blocks" not in settings and len(CodaOptions.read(settings).y) > 1:
        text = _(
            "If the columns to predict form several compositions, type the number of columns in "
            "each, such as 3,1. Leave this empty for one composition."
        )
        yield Ask("y_blocks", text)


CODA_REPORT = Report(
    "coda",
    CodaOptions,
    sheets,
    label=N_("Compositions"),
    tip=N_("Add a PLS regression for data that are parts of a whole to this workbook."),
    office_icon="ChartTypePieInsertGallery",
    questions=_questions,
    templates=[
        Template(
            "compositional",
            sheets,
            {"data": "budgets", "new": "budgets_new", "join": None},
            settings_of(CodaOptions),
            label=N_("PLS between parts of a whole"),
            for_sample={"y": "Food:Leisure", "x_blocks": "4,1"},
            default_response="SETUP_RESPONSE_PARTS",
            room=Room(variables=100, responses=12),
            responses=lambda results: len(results.analysis("CODA_PLS_COEF").responses),
        )
    ],
)
