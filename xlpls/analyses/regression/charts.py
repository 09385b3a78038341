"""The charts of PLS and PCR."""

from dataclasses import replace

from xlpls.analyses.common.charts import (
    thinning,
)
from xlpls.analyses.common.clouds import MOST_POINTS
from xlpls.analyses.common.outliers import MOST_NAMED
from xlpls.catalogue.chart import LABEL, At, Axis, Chart, Layer
from xlpls.catalogue.looks import (
    PALETTE,
    WARNING,
)
from xlpls.catalogue.results import Results
from xlpls.catalogue.source import Call
from xlpls.language import _, sentences


def rmsep_chart(errors: Call) -> Chart:
    return Chart(
        _("Prediction error by components"),
        _(
            "The training error always falls. Trust the cross-validated one, and stop where it "
            "levels off. The red diamond marks the model in use."
        ),
        [
            Layer(errors, "trend", "components", ("training", "validated")),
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
        size=(560, 420),
        on_cover=3,
    )


def explained_chart(results: Results, variance: Call) -> Chart:
    return Chart(
        _("Explained variance"),
        _("The cumulative share of the predictors (X) and of each response, in training."),
        [Layer(variance, "trend", LABEL, "share", most=results.fixed(7, 2))],
        Axis(_("Components"), (0, None), 1),
        Axis(_("Share of variance"), (0, 1), format="0%"),
    )


def predicted_chart(results: Results, family: str, cloud: Call) -> Chart:
    note = _(
        "On the line, a prediction is exact. If the cross-validated points scatter much more "
        "than the fitted ones, the model overfits."
    )
    note = sentences(note, thinning(results, family, MOST_POINTS // 2))
    misfits = replace(cloud, formula=f"{family}_PLOT_MISFITS", room=(MOST_NAMED, 2))
    layers = [
        Layer(cloud, "guide", "x", "guide"),
        Layer(cloud, "dots", "x", "fitted", colours=PALETTE[1:]),
        Layer(cloud, "points", "x", "validated"),
        Layer(misfits, "names", "x", "y"),
    ]
    axes = Axis(At(cloud, "x")), Axis(At(cloud, LABEL))
    return Chart(_("Predicted against measured"), note, layers, *axes, square=True, on_cover=2)


def coefficient_bars(standardized: Call) -> Chart:
    return Chart(
        _("Standardised coefficients"),
        _(
            "The change in the response, in standard deviations, per standard "
            "deviation of a predictor."
        ),
        [Layer(standardized, "bars", LABEL, "coefficient", most=6)],
        kind="column",
        size=(560, 420),
    )


def coefficient_ranking(ranking: Call) -> Chart:
    return Chart(
        _("Standardised coefficients"),
        _("Up to 20 predictors, the largest first."),
        [Layer(ranking, "bars", LABEL, "coefficient", most=1)],
        kind="bar",
        size=(560, 420),
    )


def coefficient_leaders(leaders: Call) -> Chart:
    return Chart(
        _("Largest standardised coefficients"),
        _("The 20 largest in size, from those that raise the response to those that lower it."),
        [Layer(leaders, "bars", LABEL, "coefficient")],
        y=Axis(At(leaders, "coefficient")),
        kind="bar",
        size=(560, 420),
    )


def loading_bars(loadings: Call, note: str) -> Chart:
    layers = [Layer(loadings, "bars", LABEL, "loading", most=3)]
    return Chart(_("Loadings"), note, layers, kind="column", size=(800, 380))
