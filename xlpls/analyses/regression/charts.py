"""The charts of PLS and PCR."""

from dataclasses import replace

from xlpls.analyses.common.charts import CLOUD, profile_chart, thinning
from xlpls.analyses.common.clouds import MOST_ARROWS, MOST_POINTS
from xlpls.analyses.common.outliers import MOST_NAMED
from xlpls.analyses.regression.analysis import RegressionAnalysis
from xlpls.analyses.regression.plots import HISTOGRAM_BINS
from xlpls.catalogue.chart import LABEL, At, Axis, Chart, Layer
from xlpls.catalogue.looks import (
    MUTED,
    PALETTE,
    WARNING,
)
from xlpls.catalogue.results import Results
from xlpls.catalogue.source import Call
from xlpls.language import _, sentences

MOST_RESPONSES = 6  # in one chart
BARS_SIZE = 560, 460  # pixels, for twenty names


def rmsep_chart(errors: Call) -> Chart:
    return Chart(
        _("Prediction error by components"),
        _(
            "The training error always falls. Trust the cross-validated one, and stop where it "
            "levels off. The red diamond marks the model in use."
        ),
        [
            Layer(errors, "trend", "components", ("training", "validated"), colours=PALETTE[1::-1]),
            Layer(errors, "mark", "components", "in use", colours=[WARNING]),
        ],
        Axis(At(errors, "components"), (0, None), 1),
        Axis(At(errors, LABEL), (0, None)),
        on_cover=4,
    )


def vip_chart(ranking: Call) -> Chart:
    note = _("Up to 20 predictors, the most important first. Above 1 is above average.")
    layers = [Layer(ranking, "bars", LABEL, "VIP")]
    return Chart(
        _("Variable importance (VIP)"),
        note,
        layers,
        y=Axis("VIP", (0, None)),
        kind="bar",
        size=BARS_SIZE,
        on_cover=3,
    )


def explained_chart(results: Results, variance: Call) -> Chart:
    return Chart(
        _("Explained variance"),
        _("The cumulative share of the predictors (X) and of each response, in training."),
        [Layer(variance, "trend", LABEL, "share", most=1 + results.fixed(MOST_RESPONSES, 1))],
        Axis(_("Components"), (0, None), 1),
        Axis(_("Share of variance"), (0, 1), format="0%"),
    )


def predicted_chart(results: Results, family: str, cloud: Call) -> Chart:
    note = _(
        "On the line, a prediction is exact. If the cross-validated points scatter much more "
        "than the fitted ones, the model overfits."
    )
    note = sentences(note, thinning(results, family, MOST_POINTS // 2))
    y_outliers = replace(cloud, formula=f"{family}_PLOT_MISFITS", room=(MOST_NAMED, 2))
    layers = [
        Layer(cloud, "guide", "x", "guide"),
        Layer(cloud, "dots", "x", "fitted", colours=PALETTE[1:]),
        Layer(cloud, "points", "x", "validated"),
        Layer(y_outliers, "names", "x", "y"),
    ]
    axes = Axis(At(cloud, "x")), Axis(At(cloud, LABEL))
    return Chart(_("Predicted against measured"), note, layers, *axes, square=True, on_cover=2)


def roc_chart(results: Results, family: str) -> Chart:
    curves = Call(f"{family}_PLOT_ROC", CLOUD, optional=True)
    columns = results.table(curves).columns if results.fixed(True, False) else ()
    # A single curve has no legend to give its area.
    title = _("ROC curve: {name}", name=columns[2]) if len(columns) == 3 else _("ROC curve")
    note = _(
        "Cross-validated, each class against the rest. The nearer the top left corner, the better. "
        "The grey line is guessing."
    )
    layers = [Layer(curves, "guide", "x", "guide"), Layer(curves, "line", "x", "series")]
    axes = (Axis(name, (0, 1), 0.2) for name in (_("1 − specificity"), _("Sensitivity")))
    return Chart(title, note, layers, *axes, square=True, size=(460, 460))


def permutation_chart(results: Results, family: str) -> Chart:
    runs = Call(f"{family}_PLOT_PERMUTATION", (4 * HISTOGRAM_BINS + 2, 4))
    return Chart(
        _("Permutation test"),
        _("The red line should lie well to the right of what shuffled responses reach."),
        [Layer(runs, "line", "x", "series", colours=[MUTED, WARNING])],
        Axis(At(runs, "x")),
        Axis(At(runs, LABEL), (0, None), format="0"),
    )


def variable_charts(results: Results, family: str) -> list[Chart]:
    """Curves along a spectrum, and bars for variables that have names.

    A template has the bars, which suit any data, and a curve that only spectra fill.
    """
    a: RegressionAnalysis = results.analysis(f"{family}_SUMMARY")
    has_vip, is_spectrum = f"{family}_VIP" in results.formulas, a.data.x.is_spectrum
    note = _("The regression coefficients along the variables, in the data's units.")
    curves = [(_("Coefficients"), note, "coefficient")]
    if results.fixed(is_spectrum, False):
        if has_vip:
            curves.append(
                ("VIP", _("Above 1, a predictor is more important than the average."), "VIP")
            )
        note = _("How each predictor follows the first three components.")
        curves.append((_("Loadings"), note, "loading"))
        return [profile_chart(results, family, *each) for each in curves]
    charts = [_coefficient_bars(results, family, a)]
    if has_vip:
        charts.append(vip_chart(Call(f"{family}_PLOT_RANKING", (MOST_ARROWS, 2))))
    if results.may(False) and (is_spectrum or not a.data.classes):
        charts.append(profile_chart(results, family, *curves[0]))
    return charts


def _coefficient_bars(results: Results, family: str, a: RegressionAnalysis) -> Chart:
    responses = min(len(a.responses), MOST_RESPONSES)
    bars = len(a.variables) * responses
    if results.fixed(responses > 1 and bars <= 2 * MOST_ARROWS, False):
        standardized = Call(f"{family}_STD_COEF", (results.room.variables, results.room.responses))
        note = _(
            "The change in the response, in standard deviations, per standard "
            "deviation of a predictor."
        )
        layers = [Layer(standardized, "bars", LABEL, "coefficient", most=responses)]
        return Chart(_("Standardised coefficients"), note, layers, kind="bar", size=BARS_SIZE)
    leaders = Call(f"{family}_PLOT_COEF_LEADERS", (MOST_ARROWS, 1))
    note = _("Up to 20, from those that raise the response to those that lower it.")
    if results.may(len(a.responses) > 1):
        note = sentences(
            note, _("They are for the first response or class, or that in `response=`.")
        )
    return Chart(
        _("Largest standardised coefficients"),
        note,
        [Layer(leaders, "bars", LABEL, "coefficient")],
        # A template for Calc can't link the title of a bar chart's axis to a cell.
        y=results.fixed(Axis(At(leaders, "coefficient")), Axis()),
        kind="bar",
        size=BARS_SIZE,
    )
