"""The sheets that describe what people answered."""

from dataclasses import replace

from xlpls.analyses.survey.answers import grids
from xlpls.analyses.survey.charts import MOST_BARS, answer_charts, nps_chart
from xlpls.analyses.survey.choices import nps_questions, questions
from xlpls.analyses.survey.layout import (
    AS_REPORT,
    TEMPLATE_SEGMENTS,
    TWO,
    WHOLE_PERCENT,
    is_for_client,
    item_room,
    stacked,
    survey_call,
    survey_of,
)
from xlpls.catalogue.chart import Chart
from xlpls.catalogue.looks import PERCENT, WHOLE
from xlpls.catalogue.results import Results
from xlpls.catalogue.sheet import Sheet, Shown
from xlpls.catalogue.source import Call
from xlpls.language import _

MOST_CHARTED_GRIDS = 6
TEMPLATE_CHOICES = 200


def answer_sheets(results: Results) -> list[Sheet]:
    call = survey_call(results, "ITEMS", (item_room(results), 7))
    if not results.allows(call):
        return []
    items = Shown(
        call,
        _("Ratings"),
        _("Top two: the share who gave one of the two highest answers or, of three, the highest."),
        formats=[WHOLE, WHOLE, TWO, TWO, WHOLE_PERCENT, "0", "0"],
    )
    shares = survey_call(results, "DISTRIBUTION", (item_room(results), 11))
    numbers = range(1, len(grids(survey_of(results).study)) + 1)
    looks = [WHOLE_PERCENT if is_for_client(results) else PERCENT]
    tables = [
        Shown(own, _("Share of each answer"), formats=looks)
        for own in results.fixed([_of_grid(shares, number) for number in numbers], [shares])
    ]
    return [Sheet(_("Answers"), stacked(results, [items, *tables]), _answer_charts(results))]


def _of_grid(call: Call, number: int) -> Call:
    return replace(call, options=f"grid={number}", suffix=f"_scale{number}" if number > 1 else "")


def _answer_charts(results: Results) -> list[Chart]:
    """Each grid under its own wordings. Where the ratings form none, they share a chart."""
    bars = survey_call(
        results, "PLOT_ANSWERS", (MOST_BARS, 6), results.fixed("", f"most={MOST_BARS}")
    )
    found = grids(survey_of(results).study)[:MOST_CHARTED_GRIDS]
    own = [_of_grid(bars, k) for k, grid in enumerate(found, 1) if len(grid.ratings) > 1]
    calls = results.fixed(own, []) or [bars]
    return [
        chart
        for call in calls
        if results.allows(call)
        for chart in answer_charts(results, call, call is calls[0])
    ]


def nps_sheets(results: Results) -> list[Sheet]:
    if not results.may(bool(nps_questions(survey_of(results)))):
        return []
    call = survey_call(results, "NPS", (TEMPLATE_SEGMENTS + 2, 7), AS_REPORT)
    scores = Shown(
        call,
        _("Net Promoter Score"),
        _(
            "The share of promoters (9 or 10) less that of detractors (0 to 6), from −100 to 100, "
            "among all who answered."
        ),
        formats=[WHOLE, *[WHOLE_PERCENT] * 3, *["+0;-0;0"] * 3],
    )
    return [Sheet("NPS", [[scores]], results.fixed([nps_chart(results, call)], []))]


def choice_sheets(results: Results) -> list[Sheet]:
    if not results.may(bool(questions(survey_of(results)))):
        return []
    call = survey_call(results, "FREQUENCIES", (TEMPLATE_CHOICES, 2 + TEMPLATE_SEGMENTS), AS_REPORT)
    counts = Shown(
        call,
        _("Choice questions"),
        _("Shares are of all who answered the question."),
        formats=[WHOLE, *[WHOLE_PERCENT] * 30],
        shade="headings",
    )
    return [Sheet(_("Choices"), [[counts]])]
