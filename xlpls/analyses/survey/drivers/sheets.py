"""The tables and charts on what drives the outcomes."""

from dataclasses import replace

from xlpls.analyses.survey.charts import about, portfolio_chart, ranking_chart
from xlpls.analyses.survey.drivers.plots import CORNERS, CROSS, MOST_RANKED
from xlpls.analyses.survey.drivers.what_if import what_if_tables
from xlpls.analyses.survey.layout import (
    AS_REPORT,
    TWO,
    each_outcome,
    folded,
    is_for_client,
    item_room,
    survey_call,
)
from xlpls.catalogue.chart import Chart
from xlpls.catalogue.looks import FIXED, PERCENT, WHOLE
from xlpls.catalogue.results import Results
from xlpls.catalogue.sheet import Shown
from xlpls.language import _

MOST_CHARTED_OUTCOMES = 6
_TEXT = "_W@"


def driver_tables(results: Results) -> list[Shown]:
    """The ranking and What if. The model behind them is no part of a client's copy."""
    main = [*_rankings(results), *what_if_tables(results)]
    if is_for_client(results):
        return main
    fit, *checks = _model(results)
    details = [*_details(results), *checks]
    return [*main, fit, *(folded(results, details) if main else details)]


def _charts(results: Results) -> list[list[Chart]]:
    """Those of each outcome."""
    rankings = each_outcome(results, survey_call(results, "PLOT_DRIVERS", (MOST_RANKED, 4)))
    room = (CORNERS + CROSS + item_room(results), 4)
    portfolios = each_outcome(results, survey_call(results, "PLOT_PORTFOLIO", room))
    return [
        [
            draw(results, call)
            for draw, call in zip((ranking_chart, portfolio_chart), pair, strict=True)
            if k < MOST_CHARTED_OUTCOMES and results.allows(call)
        ]
        for k, pair in enumerate(zip(rankings, portfolios, strict=True))
    ]


def _rankings(results: Results) -> list[Shown]:
    call = survey_call(results, "RANKING", (item_room(results), 8))
    if is_for_client(results):
        call = replace(call, named="survey_drivers")
    note = _(
        "An item has a verdict only if it lies clearly to one side of both averages: that of "
        "importance and that of the ratings. Importance shows association, not cause."
    )
    formats = ["0", _TEXT, *[PERCENT] * 3, TWO, "0%", TWO]
    return [
        Shown(own, about(results, own, _("Key drivers")), note, formats=formats, charts=charts)
        for own, charts in zip(each_outcome(results, call), _charts(results), strict=True)
        if results.allows(own)
    ]


def _details(results: Results) -> list[Shown]:
    own = [FIXED, FIXED, PERCENT, FIXED, _TEXT, '"+";"−";0', FIXED, FIXED]
    formats = [TWO, *own[:4], TWO, PERCENT, *own[4:], *own * results.room.responses]
    room = (item_room(results), 11 + len(own) * (results.room.responses - 1))
    call = replace(survey_call(results, "KEY_DRIVERS", room, AS_REPORT), named="survey_drivers")
    note = _(
        "Johnson's relative weights share out R² among correlated items, and the interval is a "
        "bootstrap's. A VIP above 1 is above average. They show association, not cause."
    )
    return [
        Shown(each, about(results, each, _("In detail")), note, formats=formats)
        for each in each_outcome(results, call)
    ]


def _model(results: Results) -> list[Shown]:
    outcomes = results.room.responses
    fit = Shown(
        survey_call(results, "FIT", (outcomes, 6)),
        _("How well the items predict"),
        _("Q² is R² on respondents whom the model did not see. Near 0, the mean does as well."),
        formats=[WHOLE, *[FIXED] * 5],
    )
    methods = Shown(
        survey_call(results, "COMPARE", (4, 1 + 2 * outcomes)),
        _("Methods compared"),
        _("The typical error (RMSEP), in points of the outcome. The lowest CV figure is best."),
        formats=[WHOLE, *[FIXED] * 60],
    )
    equation = Shown(
        survey_call(results, "SELECT_PCR", (item_room(results) + 1, outcomes)),
        _("PLS-selected PCR equation"),
        _("The outcome's change for one point of each item. Items that PLS did not select have 0."),
        formats=[FIXED],
    )
    return [fit, methods, equation]
