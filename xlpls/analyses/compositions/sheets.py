"""The sheets of PLS between compositions."""

from xlpls.analyses.common.charts import circle_chart, score_chart
from xlpls.analyses.common.sheets import (
    model_sheet,
    new_samples_sheet,
    samples_sheet,
    variables_sheet,
    with_summary,
)
from xlpls.analyses.compositions.charts import composition_charts, fit_chart
from xlpls.catalogue.looks import FIXED, P_VALUE
from xlpls.catalogue.results import Results
from xlpls.catalogue.sheet import Sheet, Shown
from xlpls.catalogue.source import Call
from xlpls.language import _


def sheets(results: Results) -> list[Sheet]:
    shown = [_model(results), _variables(results), _samples(results)]
    if results.has_new:
        shown.append(new_samples_sheet([_compositions(results, "PREDICT", _("Predictions"))]))
    return with_summary(results, "CODA_PLS", _("PLS regression between compositions"), shown)


def _model(results: Results) -> Sheet:
    r2 = Call("CODA_PLS_R2", (20, 2))
    note = _("The share of the responses' total variance explained, in Aitchison geometry.")
    charts = [
        fit_chart(r2),
        *composition_charts(results),
        score_chart(results, "CODA_PLS"),
        circle_chart("CODA_PLS"),
    ]
    return model_sheet(results, [Shown(r2, _("R² and Q²"), note, formats=[FIXED], charts=charts)])


def _variables(results: Results) -> Sheet:
    room = results.room
    coefficients = Shown(
        Call("CODA_PLS_COEF", (room.variables + 1, room.responses)),
        _("Coefficients"),
        _(
            "Blue: where this x part is larger against the rest of its composition, so is that y "
            "part against its own. Orange: it is smaller. Within a composition they sum to 0."
        ),
        formats=[FIXED],
        shade="slopes",
        leading_rows=1,
    )
    weights = Shown(
        Call("CODA_PLS_WEIGHTS", (room.variables, room.components)),
        _("Weights"),
        _("A component sets the parts with positive weights against those with negative ones."),
        formats=[FIXED],
        shade="signed",
    )
    tests = Shown(
        Call("CODA_PLS_COEF_TEST", (room.variables, 4 * room.responses)),
        _("Jackknife tests"),
        _("From how much each coefficient varies between the folds. The p values are approximate."),
        formats=[FIXED, FIXED, "0.00", P_VALUE],
    )
    return variables_sheet([coefficients, weights, tests])


def _samples(results: Results) -> Sheet:
    room = results.room
    scores = Shown(
        Call("CODA_PLS_SCORES", (room.rows, room.components)),
        _("Scores"),
        _("Each row's position on each component."),
    )
    factors = Shown(
        Call("CODA_PLS_FACTORS", (room.rows, 2 * room.components)),
        _("Factors"),
        _("Each score as a composition of two parts, which are equal for the average row."),
        formats=[FIXED],
    )
    fitted = _compositions(results, "FITTED", _("Fitted compositions"))
    return samples_sheet([fitted, scores, factors])


def _compositions(results: Results, formula: str, title: str) -> Shown:
    call = Call(f"CODA_PLS_{formula}", (results.room.rows, results.room.responses))
    return Shown(call, title, _("Every part is positive, and each composition sums to the total."))
