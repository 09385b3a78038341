"""The sheets of PLS between compositions."""

from xlpls.analyses.common.charts import (
    circle_chart,
    score_chart,
)
from xlpls.analyses.common.sheets import framed
from xlpls.analyses.compositions.charts import composition_charts, fit_chart
from xlpls.catalogue.looks import (
    FIXED,
    P_VALUE,
)
from xlpls.catalogue.results import Results
from xlpls.catalogue.sheet import Sheet, Shown
from xlpls.catalogue.source import Call
from xlpls.language import _


def sheets(results: Results) -> list[Sheet]:
    shown = [
        _fit(results),
        _coefficients(results),
        _factors(results),
        _compositions(results),
        *([_new_samples(results)] if results.has_new else []),
    ]
    return framed(results, "CODA_PLS", _("PLS regression between compositions"), shown)


def _fit(results: Results) -> Sheet:
    r2 = Call("CODA_PLS_R2", (20, 2))
    note = _("The share of the responses' total variance explained, in Aitchison geometry.")
    return Sheet(
        _("Components"), [[Shown(r2, _("R² and Q²"), note, formats=[FIXED])]], [fit_chart(r2)]
    )


def _coefficients(results: Results) -> Sheet:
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
    )
    tests = Shown(
        Call("CODA_PLS_COEF_TEST", (room.variables, 4 * room.responses)),
        _("Jackknife tests"),
        _("From how much each coefficient varies between the folds. The p values are approximate."),
        formats=[FIXED, FIXED, "0.00", P_VALUE],
    )
    return Sheet(_("Coefficients"), [[coefficients, tests]])


def _factors(results: Results) -> Sheet:
    room = results.room
    tables = [
        Shown(
            Call("CODA_PLS_SCORES", (room.rows, room.components)),
            _("Scores"),
            _("Each row's position on each component."),
        ),
        Shown(
            Call("CODA_PLS_FACTORS", (room.rows, 2 * room.components)),
            _("Factors"),
            _("Each score as a composition of two parts, which are equal for the average row."),
            formats=[FIXED],
        ),
        Shown(
            Call("CODA_PLS_WEIGHTS", (room.variables, room.components)),
            _("Weights"),
            _("A component sets the parts with positive weights against those with negative ones."),
            formats=[FIXED],
            shade="signed",
        ),
    ]
    charts = [score_chart(results, "CODA_PLS"), circle_chart("CODA_PLS")]
    return Sheet(_("Factors"), [tables], charts)


def _compositions(results: Results) -> Sheet:
    fitted = Shown(
        Call("CODA_PLS_FITTED", (results.room.rows, results.room.responses)),
        _("Fitted compositions"),
        _("Every part is positive, and each composition sums to the total."),
    )
    return Sheet(_("Compositions"), [[fitted]], composition_charts(results))


def _new_samples(results: Results) -> Sheet:
    room = (results.room.rows, results.room.responses)
    predictions = Shown(
        Call("CODA_PLS_PREDICT", room),
        _("Predictions"),
        _("Every part is positive, and each composition sums to the total."),
    )
    return Sheet(_("New samples"), [[predictions]])
