"""The sheets on what drives the outcomes."""

from dataclasses import replace

from xlpls.analyses.survey.charts import about, portfolio_chart, ranking_chart
from xlpls.analyses.survey.drivers.plots import CORNERS, CROSS, MOST_RANKED
from xlpls.analyses.survey.layout import (
    AS_REPORT,
    TWO,
    allowed,
    each_outcome,
    is_for_client,
    item_room,
    stacked,
    survey_call,
)
from xlpls.catalogue.looks import FIXED, PERCENT, WHOLE
from xlpls.catalogue.results import Results
from xlpls.catalogue.sheet import Sheet, Shown
from xlpls.language import _

MOST_CHARTED_OUTCOMES = 6
_TEXT = "_W@"


def driver_sheets(results: Results) -> list[Sheet]:
    rankings = each_outcome(results, survey_call(results, "PLOT_DRIVERS", (MOST_RANKED, 4)))
    room = (CORNERS + CROSS + item_room(results), 4)
    portfolios = each_outcome(results, survey_call(results, "PLOT_PORTFOLIO", room))
    charts = [
        draw(results, call)
        for pair in list(zip(rankings, portfolios, strict=True))[:MOST_CHARTED_OUTCOMES]
        for draw, call in zip((ranking_chart, portfolio_chart), pair, strict=True)
        if results.allows(call)
    ]
    tables = _rankings(results) + ([] if is_for_client(results) else _details(results))
    return [Sheet(_("Drivers"), stacked(results, tables), charts)] if tables else []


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
        Shown(own, about(results, own, _("Key drivers")), note, formats=formats)
        for own in allowed(results, each_outcome(results, call))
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


def model_sheet(results: Results) -> Sheet:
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
    return Sheet(_("Model"), [[fit], [methods], [equation]])
