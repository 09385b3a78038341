"""The tables of the sheet Answers: the Net Promoter Score, ratings and choices."""

from dataclasses import replace
from math import isnan

import numpy as np

from xlpls.analyses.survey.answers.choices import ChoiceShares, choice_shares
from xlpls.analyses.survey.answers.findings import leading_choices
from xlpls.analyses.survey.answers.frequencies import under_headings
from xlpls.analyses.survey.answers.nps import nps_figures
from xlpls.analyses.survey.answers.tables import grids
from xlpls.analyses.survey.charts import (
    MOST_BARS,
    MOST_ON_COVER,
    TITLE_WIDTH,
    answer_charts,
    choice_chart,
    nps_chart,
    titled,
)
from xlpls.analyses.survey.layout import (
    AS_REPORT,
    MARKS,
    TEMPLATE_SEGMENTS,
    TWO,
    WHOLE_PERCENT,
    folded,
    is_for_client,
    item_room,
    survey_call,
    survey_of,
)
from xlpls.analyses.survey.phrases import NARROW_LABEL, fitted
from xlpls.analyses.survey.privacy.small_groups import MOST_SEGMENTS
from xlpls.catalogue.chart import Chart
from xlpls.catalogue.looks import PERCENT, WHOLE
from xlpls.catalogue.results import Results
from xlpls.catalogue.sheet import Shown
from xlpls.catalogue.source import Call, Given
from xlpls.cells import Cell
from xlpls.language import N_, _, bracketed, figure, sentences
from xlpls.reading.survey.scoring import Variable

MOST_CHARTED_GRIDS = 8
MOST_OPEN_POINTS = 7  # a table of more would turn the whole sheet's pages sideways
TEMPLATE_CHOICES = 200


def answer_tables(results: Results) -> list[Shown]:
    """What the survey mostly asked comes first. The long tables that the charts draw come last."""
    ratings, choices = _ratings(results), _choices(results)
    leads_with_choices = results.fixed(bool(leading_choices(survey_of(results))), False)
    main = choices + ratings if leads_with_choices else ratings + choices
    scores = _net_promoter_score(results)
    return [*results.fixed(scores + main, main + scores), *(_shares(results) if ratings else [])]


def _ratings(results: Results) -> list[Shown]:
    call = survey_call(results, "ITEMS", (item_room(results), 7))
    if not results.allows(call):
        return []
    note = _(
        "Top two: the share who gave one of the two highest answers or, of three, the highest."
    )
    formats = [WHOLE, WHOLE, TWO, TWO, WHOLE_PERCENT, "0", "0"]
    return [Shown(call, _("Ratings"), note, formats=formats, charts=_answer_charts(results))]


def _shares(results: Results) -> list[Shown]:
    call = survey_call(results, "DISTRIBUTION", (item_room(results), 11))
    title, looks = _("Share of each answer"), [WHOLE_PERCENT if is_for_client(results) else PERCENT]
    tables = []
    for number, grid in enumerate(grids(survey_of(results).study), 1):
        subject = grid.question if grid.ratings[1:] else grid.ratings[0].label
        table = Shown(_of_grid(call, number), titled(title, subject), formats=looks)
        tables += folded(results, [table]) if len(grid.wordings) > MOST_OPEN_POINTS else [table]
    return results.fixed(tables, [Shown(call, title, formats=looks)])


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


def _net_promoter_score(results: Results) -> list[Shown]:
    a = survey_of(results)
    if not results.may(bool(a.nps_questions)):
        return []
    charted = results.fixed(a.nps_questions[:MOST_CHARTED_GRIDS], [])
    scores = Shown(
        survey_call(results, "NPS", (TEMPLATE_SEGMENTS + 2, 7), AS_REPORT),
        _("Net Promoter Score"),
        _("The share of promoters (9 or 10) less that of detractors (0 to 6), from −100 to 100."),
        formats=[WHOLE, *[WHOLE_PERCENT] * 3, *["+0;-0;0"] * 3],
        charts=[_nps_chart(results, each, k) for k, each in enumerate(charted, 1)],
    )
    return [scores]


def _nps_chart(results: Results, question: Variable, number: int) -> Chart:
    a = survey_of(results)
    names = [_("All"), *(a.segments.names if a.options.by else [])]
    lines: list[list[Cell]] = [["NPS", _("Detractors"), _("Passives"), _("Promoters")]]
    for name, figures in zip(names, nps_figures(a, question), strict=True):
        _count, promoters, passives, detractors, score, *_limits = figures
        if not isnan(score):
            label = bracketed(fitted(name, 30, names), f"NPS {figure(score, '+.0f')}")
            lines.append([label, detractors, passives, promoters])
    return nps_chart(results, Given(f"tbl_survey_promoters{number}", lines), question.label)


def _choices(results: Results) -> list[Shown]:
    a = survey_of(results)
    call = survey_call(results, "FREQUENCIES", (TEMPLATE_CHOICES, 2 + TEMPLATE_SEGMENTS), AS_REPORT)
    notes = [_("Shares are of all who answered the question.")]
    formats = [WHOLE, *[WHOLE_PERCENT] * (1 + MOST_SEGMENTS)]
    counts = Shown(call, _("Choice questions"), *notes, formats=formats, shade="headings")
    if results.live or not choice_shares(a, True):
        return [counts] if results.live else []
    if a.options.client:
        text = N_("Answers that fewer than {count} people gave are pooled or left out.")
        notes.append(_(text, count=a.options.min_base))
    if a.options.by:
        notes.append(_(MARKS, count=a.options.min_base))
    marked = Given(call.name, under_headings(a, with_marks=True).cells())
    charts = [_choice_chart(results, each, k) for k, each in enumerate(leading_choices(a), 1)]
    return [replace(counts, source=marked, note=sentences(*notes), charts=charts)]


def _choice_chart(results: Results, question: ChoiceShares, number: int) -> Chart:
    """The commonest answers, in the table's order, or the largest first if several were allowed."""
    largest = np.argsort(-question.shares, kind="stable")[:MOST_ON_COVER].tolist()
    lines: list[list[Cell]] = [
        [fitted(question.answers[j], NARROW_LABEL, question.answers), float(question.shares[j])]
        for j in (largest if question.several else sorted(largest))
    ]
    source = Given(f"tbl_survey_choice{number}", [[_("Answer"), _("Share")], *lines])
    labels = [each.label for each in choice_shares(survey_of(results), True)]
    return choice_chart(source, fitted(question.label, TITLE_WIDTH, labels), number)
