"""The sheet that compares segments."""

import numpy as np

from xlpls.analyses.survey.charts import about, profile_chart, segment_chart
from xlpls.analyses.survey.layout import (
    MARKS,
    TEMPLATE_SEGMENTS,
    TWO,
    WHOLE_PERCENT,
    each_outcome,
    is_for_client,
    item_room,
    stacked,
    survey_call,
    survey_of,
)
from xlpls.analyses.survey.phrases import fitted
from xlpls.analyses.survey.privacy.small_groups import marked_means
from xlpls.analyses.survey.segments import tables
from xlpls.catalogue.chart import Chart
from xlpls.catalogue.looks import P_VALUE
from xlpls.catalogue.results import Results
from xlpls.catalogue.sheet import Sheet, Shown
from xlpls.catalogue.source import Call, Given
from xlpls.cells import Cell
from xlpls.core.groups import Groups, standing_out, welch
from xlpls.language import _

MOST_BESIDE = 4  # segments whose means and top-two shares fit across a page
MOST_PROFILED, MOST_PROFILE_BARS = 6, 30


def segment_sheets(results: Results, has_drivers: bool) -> list[Sheet]:
    a, rows = survey_of(results), item_room(results)
    tests = survey_call(results, "SEGMENT_TESTS", (rows, 7))
    if not results.allows(tests) or not results.may(bool(a.options.by and a.segments.names[1:])):
        return []
    width = TEMPLATE_SEGMENTS + 1
    means = survey_call(results, "SEGMENTS", (rows + results.room.components + 1, width))
    top_two = survey_call(results, "SEGMENT_TOP_TWO", (rows, width))
    if results.fixed(True, False):
        tables, charts = _marked_tables(results, means, top_two), _charts(results)
    else:
        tables = [
            Shown(means, _("Means by segment"), formats=[TWO]),
            Shown(top_two, _("Top-two shares by segment"), formats=[WHOLE_PERCENT]),
        ]
        charts = [segment_chart(results, _plot(results), None)]
    if not is_for_client(results):
        note = _("Welch's test of equal means. Holm's correction allows for testing many items.")
        formats = [TWO, "0", "0.0", P_VALUE, P_VALUE, "_W@", "_W@"]
        tables.append(Shown(tests, _("Do the segments differ?"), note, formats=formats))
        tables += _drivers(results, width) if has_drivers else []
    return [Sheet(_("Segments"), stacked(results, tables), charts)]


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
    return survey_call(results, "PLOT_SEGMENTS", (TEMPLATE_SEGMENTS, 2))


def _charts(results: Results) -> list[Chart]:
    a = survey_of(results)
    if (leading := tables.headline(a)) is None:
        return []
    charts = [segment_chart(results, _plot(results), a.study.described[leading].ends)]
    shares, names = tables.top_two(a), a.segments.names
    differing = np.flatnonzero(standing_out(shares).any(axis=1))
    order = differing[np.argsort(welch(shares)[differing, 3])][: MOST_PROFILE_BARS // len(names)]
    if len(order) > 1 and len(names) <= MOST_PROFILED:
        lines: list[list[Cell]] = [[_("Item"), *names]]
        for j in order[:8]:
            own = [None if np.isnan(share) else share for share in shares.means[j].tolist()]
            lines.append([fitted(a.study.described[j].label, 44), *own])
        charts.append(
            profile_chart(results, Given("tbl_survey_profile", lines), len(lines) - 1, names)
        )
    return charts


def _drivers(results: Results, width: int) -> list[Shown]:
    call = survey_call(results, "SEGMENT_DRIVERS", (item_room(results) + 1, width))
    note = _(
        "R², and each item's share of it. A segment is blank if it has under 30 respondents or "
        "under 3 for each item. Small differences may be chance."
    )
    title = _("Drivers by segment")
    return [
        Shown(own, about(results, own, title), note, formats=[WHOLE_PERCENT], shade="slopes")
        for own in each_outcome(results, call)
    ]
