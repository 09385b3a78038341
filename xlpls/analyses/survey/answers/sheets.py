"""The sheets that describe what people answered."""

from dataclasses import replace
from math import isnan

from xlpls.analyses.survey.answers.choices import questions, under_headings
from xlpls.analyses.survey.answers.nps import nps_figures
from xlpls.analyses.survey.answers.tables import grids
from xlpls.analyses.survey.charts import MOST_BARS, answer_charts, nps_chart, titled
from xlpls.analyses.survey.layout import (
    AS_REPORT,
    MARKS,
    TEMPLATE_SEGMENTS,
    TWO,
    WHOLE_PERCENT,
    is_for_client,
    item_room,
    stacked,
    survey_call,
    survey_of,
)
from xlpls.analyses.survey.phrases import fitted
from xlpls.catalogue.chart import Chart
from xlpls.catalogue.looks import PERCENT, WHOLE
from xlpls.catalogue.results import Results
from xlpls.catalogue.sheet import Sheet, Shown
from xlpls.catalogue.source import Call, Given
from xlpls.cells import Cell
from xlpls.language import _, bracketed, sentences
from xlpls.reading.survey.scoring import Variable

MOST_CHARTED_GRIDS = 8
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
    title, looks = _("Share of each answer"), [WHOLE_PERCENT if is_for_client(results) else PERCENT]
    tables = [
        Shown(_of_grid(shares, number), titled(title, grid.question), formats=looks)
        for number, grid in enumerate(grids(survey_of(results).study), 1)
    ]
    tables = results.fixed(tables, [Shown(shares, title, formats=looks)])
    return [Sheet(_("Answers"), stacked(results, [items, *tables]), _answer_charts(results))]


def _of_grid(call: Call, number: int) -> Call:
    return replace(call, options=f"grid={number}", suffix=f"_scale{number}" if number > 1 else "")


def _answer_charts(results: Results) -> list[Chart]:
    """Each grid under its own wordings. Where the ratings form none, they share a chart."""
    bars = survey_call(
        results, "PLOT_ANSWERS", (MOST_BARS, 6), results.fixed("", f"most={MOST_BARS}")
    )
    found = dict(enumerate(grids(survey_of(results).study), 1))
    drawn = [
        (_of_grid(bars, number), grid.question)
        for number, grid in sorted(found.items(), key=lambda each: not each[1].has_outcome)
        if len(grid.ratings) > 1 or grid.has_outcome
    ]
    has_grid = any(len(grid.ratings) > 1 for grid in found.values())
    drawn = drawn[:MOST_CHARTED_GRIDS] if results.fixed(has_grid, False) else [(bars, "")]
    return [
        chart
        for call, question in drawn
        if results.allows(call)
        for chart in answer_charts(results, call, question, call is drawn[0][0])
    ]


def nps_sheets(results: Results) -> list[Sheet]:
    a = survey_of(results)
    if not results.may(bool(a.nps_questions)):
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
    charts = [_nps_chart(results, each, k) for k, each in enumerate(a.nps_questions, 1)]
    return [Sheet("NPS", [[scores]], results.fixed(charts[:MOST_CHARTED_GRIDS], []))]


def _nps_chart(results: Results, question: Variable, number: int) -> Chart:
    a = survey_of(results)
    names = [_("All"), *(a.segments.names if a.options.by else [])]
    lines: list[list[Cell]] = [["NPS", _("Detractors"), _("Passives"), _("Promoters")]]
    for name, figures in zip(names, nps_figures(a, question), strict=True):
        _count, promoters, passives, detractors, score, *_limits = figures
        if not isnan(score):
            label = bracketed(fitted(name, 30), f"NPS {score:+.0f}")
            lines.append([label, detractors, passives, promoters])
    return nps_chart(results, Given(f"tbl_survey_promoters{number}", lines), question.label)


def choice_sheets(results: Results) -> list[Sheet]:
    a = survey_of(results)
    cells = under_headings(a, with_marks=True).cells() if results.fixed(questions(a), []) else []
    if not results.may(len(cells) > 1):
        return []
    call = survey_call(results, "FREQUENCIES", (TEMPLATE_CHOICES, 2 + TEMPLATE_SEGMENTS), AS_REPORT)
    marks = _(MARKS, count=a.options.min_base) if results.fixed(a.options.by, None) else ""
    counts = Shown(
        results.fixed(Given(call.name, cells), call),
        _("Choice questions"),
        sentences(_("Shares are of all who answered the question."), marks),
        formats=[WHOLE, *[WHOLE_PERCENT] * 30],
        shade="headings",
    )
    return [Sheet(_("Choices"), [[counts]])]
