"""The tables and charts that compare segments."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from xlpls.analyses.survey.analysis import ExportAnalysis
from xlpls.analyses.survey.answers.choices import choice_shares
from xlpls.analyses.survey.charts import (
    TITLE_WIDTH,
    about,
    segment_chart,
    shares_by_segment_chart,
)
from xlpls.analyses.survey.layout import (
    AS_REPORT,
    MARKS,
    TEMPLATE_SEGMENTS,
    TWO,
    WHOLE_PERCENT,
    each_outcome,
    folded,
    is_for_client,
    item_room,
    survey_call,
    survey_of,
)
from xlpls.analyses.survey.phrases import NARROW_LABEL, fitted
from xlpls.analyses.survey.privacy.small_groups import marked_means
from xlpls.analyses.survey.segments import tables
from xlpls.analyses.survey.segments.choices import Difference, differences
from xlpls.catalogue.chart import Chart
from xlpls.catalogue.looks import P_VALUE
from xlpls.catalogue.results import Results
from xlpls.catalogue.sheet import Shown
from xlpls.catalogue.source import Call, Given
from xlpls.catalogue.table import Table
from xlpls.cells import Cell
from xlpls.core.arrays import Array
from xlpls.core.groups import Groups, standing_out, welch
from xlpls.language import _

MOST_BESIDE = 4  # segments whose means and top-two shares fit across a page
# What a chart of clustered bars can hold and still be read.
MOST_COLOURS, MOST_CLUSTERS, MOST_CLUSTERED_BARS = 6, 8, 20
MOST_CHARTED_CHOICES, TEMPLATE_CHOICE_TESTS = 4, 100


def segment_tables(results: Results, has_drivers: bool) -> list[Shown]:
    a = survey_of(results)
    if not results.may(bool(a.options.by and a.segments.names[1:])):
        return []
    tests = survey_call(results, "SEGMENT_TESTS", (item_room(results), 7))
    if not results.allows(tests):
        return _choices(results)
    note = _("Welch's test of equal means. Holm's correction allows for testing many items.")
    formats = [TWO, "0", "0.0", P_VALUE, P_VALUE, "_W@", "_W@"]
    details = []
    if not is_for_client(results):
        details.append(Shown(tests, _("Do the segments differ?"), note, formats=formats))
        details += _drivers(results) if has_drivers else []
    return [*_means(results), *_choices(results), *folded(results, details)]


def _means(results: Results) -> list[Shown]:
    rows, width = item_room(results), TEMPLATE_SEGMENTS + 1
    means = survey_call(results, "SEGMENTS", (rows + results.room.components + 1, width))
    top_two = survey_call(results, "SEGMENT_TOP_TWO", (rows, width))
    if results.live:
        chart = segment_chart(results, _plot(results), None)
        return [
            Shown(means, _("Means by segment"), formats=[TWO], charts=[chart]),
            Shown(top_two, _("Top-two shares by segment"), formats=[WHOLE_PERCENT]),
        ]
    first, *others = _marked_tables(results, means, top_two)
    return [replace(first, charts=_rating_charts(results)), *others]


def _marked_tables(results: Results, means_call: Call, top_two_call: Call) -> list[Shown]:
    a = survey_of(results)
    means = _marked(results.cells(means_call), tables.means(a))
    shares = _marked(results.cells(top_two_call), tables.top_two(a))
    if is_for_client(results):
        # Without the components' scores, or what too few in any segment answered.
        kept = [i for i in range(len(shares)) if any(cell is not None for cell in means[i][2:])]
        means, shares = [means[i] for i in kept], [shares[i] for i in kept]
        for header in (means[0], shares[0]):
            header[1:] = [str(heading).replace("（n=", "\n（n=") for heading in header[1:]]
    note = _(MARKS, count=a.options.min_base)
    width = len(means[0]) - 1
    if width > MOST_BESIDE + 1:
        title = _("Top-two shares by segment")
        return [
            Shown(Given(means_call.name, means), _("Means by segment"), note, formats=[TWO]),
            Shown(Given(top_two_call.name, shares), title, formats=[WHOLE_PERCENT]),
        ]
    names = [_("All"), *a.segments.names]
    shares[0][1:] = [_("{title}: {subject}", title=_("Top two"), subject=name) for name in names]
    shares += [[None] * (width + 1)] * (len(means) - len(shares))
    both = Given(means_call.name, [[*m, *s[1:]] for m, s in zip(means, shares, strict=True)])
    formats = [TWO] * width + [WHOLE_PERCENT] * width
    return [Shown(both, _("Means and top-two shares by segment"), note, formats=formats)]


def _marked(cells: list[list[Cell]], groups: Groups) -> list[list[Cell]]:
    """The segments stand after the label and everyone."""
    for line, means in zip(cells[1:], marked_means(groups), strict=False):
        line[2:] = [None if np.isnan(mean) else mean for mean in means]
    return cells


def _plot(results: Results) -> Call:
    return survey_call(results, "PLOT_SEGMENTS", (TEMPLATE_SEGMENTS, 7))


def _rating_charts(results: Results) -> list[Chart]:
    a = survey_of(results)
    if (leading := tables.headline(a)) is None:
        return []
    charts = [segment_chart(results, _plot(results), tables.axis_ends(a, leading))]
    shares, names = tables.top_two(a), a.segments.names
    differing = np.flatnonzero(standing_out(shares).any(axis=1))
    order = differing[np.argsort(welch(shares)[differing, 3])][: _clusters(names)]
    if len(order) > 1 and len(names) <= MOST_COLOURS:
        labels = [fitted(a.study.described[j].label, NARROW_LABEL, a.labels) for j in order]
        source = _shares("tbl_survey_profile", labels, names, shares.means[order])
        title = _("Where the segments differ most")
        charts.append(shares_by_segment_chart(source, title, _("Top two")))
    return charts


def _clusters(segments: Sequence[str]) -> int:
    return min(MOST_CLUSTERED_BARS // len(segments), MOST_CLUSTERS)


def _shares(name: str, rows: Sequence[str], columns: Sequence[str], shares: Array) -> Given:
    return Given(name, Table(_("Item"), columns, rows, shares).cells())


def _choices(results: Results) -> list[Shown]:
    """The differences that are clear, and the tests behind them."""
    a = survey_of(results)
    call = survey_call(results, "CHOICE_TESTS", (TEMPLATE_CHOICE_TESTS, 5), AS_REPORT)
    found = [] if results.live else [each for each in differences(a) if each.answers]
    clear = [_differing_choices(a, found)] if found else []
    # Beside the shares that a client sees, χ² could give away those that are hidden.
    if is_for_client(results) or not results.allows(call):
        return clear
    note = _(
        "Pearson's χ² test, simulated where counts are low. Cramér's V runs from 0 for no "
        "difference to 1. The shares are on the sheet Answers."
    )
    formats = ["0.0", "0", P_VALUE, TWO, P_VALUE]
    tests = [Shown(call, _("Do the segments' choices differ?"), note, formats=formats)]
    return clear + (folded(results, tests) if clear or a.study.described else tests)


def _differing_choices(a: ExportAnalysis, found: list[Difference]) -> Shown:
    """The answer that differs most, of each question."""
    lines: list[list[Cell]] = []
    for question, (j, *_others), _residuals in found:
        label = _("{title}: {subject}", title=question.label, subject=question.answers[j])
        lines.append([label, float(question.shares[j]), *question.segment_shares[j].tolist()])
    cells = Table.of(_("Answer"), [_("All"), *a.segments.names], lines).cells()
    title = _("Choices that differ between the segments")
    charts = [_choice_chart(a, each, k) for k, each in enumerate(found[:MOST_CHARTED_CHOICES], 1)]
    source = Given("tbl_survey_choice_differences", cells)
    return Shown(source, title, formats=[WHOLE_PERCENT], charts=charts)


def _choice_chart(a: ExportAnalysis, difference: Difference, number: int) -> Chart:
    """The answers that differ most, by segment; or of many segments, just the first of them."""
    question, name = difference.question, f"tbl_survey_choice_segments{number}"
    segments = [fitted(each, NARROW_LABEL, a.segments.names) for each in a.segments.names]
    is_clustered = len(segments) <= MOST_COLOURS
    drawn = sorted(difference.answers[: _clusters(segments) if is_clustered else 1])
    answers = [fitted(question.answers[j], NARROW_LABEL, question.answers) for j in drawn]
    shares = question.segment_shares[drawn]
    labels = [each.label for each in choice_shares(a, True)]
    title = fitted(question.label, TITLE_WIDTH, labels)
    if is_clustered:
        return shares_by_segment_chart(_shares(name, answers, segments, shares), title, _("Share"))
    return shares_by_segment_chart(_shares(name, segments, answers, shares.T), title, answers[0])


def _drivers(results: Results) -> list[Shown]:
    call = survey_call(results, "SEGMENT_DRIVERS", (item_room(results) + 1, TEMPLATE_SEGMENTS + 1))
    note = _(
        "R², and each item's share of it. A segment is blank if it has under 30 respondents or "
        "under 3 for each item. Small differences may be chance."
    )
    title = _("Drivers by segment")
    return [
        Shown(own, about(results, own, title), note, formats=[WHOLE_PERCENT], shade="slopes")
        for own in each_outcome(results, call)
    ]
