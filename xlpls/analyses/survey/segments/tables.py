"""Survey formulas that set segments side by side."""

from collections.abc import Iterable

import numpy as np

from xlpls.analyses.survey.analysis import SURVEY, SURVEY_ROTATED, Drivers, ExportAnalysis
from xlpls.analyses.survey.answers.scores import no_ratings
from xlpls.analyses.survey.phrases import fitted
from xlpls.analyses.survey.privacy.client_copy import shown_means
from xlpls.analyses.survey.structure.tables import component_names, component_scores
from xlpls.analyses.survey.study import effective_size, is_share
from xlpls.catalogue.analysis import shared
from xlpls.catalogue.formula import Topic, formula
from xlpls.catalogue.table import Table
from xlpls.core import groups
from xlpls.core.arrays import Array, Mask, ratio
from xlpls.core.block import Block
from xlpls.core.groups import Groups, summarise
from xlpls.core.importance import relative_weights
from xlpls.errors import InputError
from xlpls.language import N_, _, bracketed, joined

# With fewer respondents, in all or for each item, a segment's drivers are mostly noise.
FEWEST_FOR_DRIVERS, FEWEST_FOR_EACH_ITEM = 30, 3


@shared
def means(a: ExportAnalysis) -> Groups:
    """The described variables × the segments."""
    if not a.study.described:
        raise no_ratings(a)
    found = _by_segment(a, a.study.each(a.study.described))
    if not a.options.client:
        return found
    pairs = zip(a.study.described, ~np.isnan(found.means), strict=True)
    return found.only(np.array([shown_means(a.study, a.segments, *pair) for pair in pairs]))


@shared
def top_two(a: ExportAnalysis) -> Groups:
    return _by_segment(a, a.study.top_two(a.study.described)).of_shares()


def _by_segment(a: ExportAnalysis, variables: Iterable[Array]) -> Groups:
    return a.segments.summary(variables, a.study.weights, a.study.used)


def _members(a: ExportAnalysis) -> list[Mask]:
    """Everyone, and then each segment, among the respondents who are analysed."""
    index = a.segments.index[a.study.used]
    return [index >= 0, *(index == k for k in range(len(a.segments.names)))]


def _headings(a: ExportAnalysis) -> list[str]:
    headings = []
    for name, members in zip([_("All"), *a.segments.names], _members(a), strict=True):
        count, weights = int(members.sum()), a.study.weights
        base = f"n={count:,}"
        if weights is not None:
            size = effective_size(weights[members], count)
            base = _("n={count:,}, effective {size:,.0f}", count=count, size=size)
        headings.append(bracketed(fitted(name, 60, a.segments.names), base))
    return headings


def _beside_all(a: ExportAnalysis, variables: Iterable[Array], found: Groups) -> Array:
    return np.hstack([summarise(variables, a.study.weights).means, found.means])


@formula(
    SURVEY_ROTATED,
    "SEGMENTS",
    Topic.SEGMENTS,
    N_(
        "The segments of the column `by=` side by side: their size, and the mean of each outcome, "
        "item and component of a survey export."
    ),
)
def segments(a: ExportAnalysis) -> Table:
    study = a.study
    rows = [variable.label for variable in study.described]
    values = _beside_all(a, study.each(study.described), means(a))
    if not a.lacks:
        each, composite = component_scores(a.structure)
        scores = [composite, *each.T]
        rows += [_("Composite score"), *component_names(a.structure)]
        values = np.vstack([values, _beside_all(a, scores, _by_segment(a, scores))])
    return Table(a.segments.title, _headings(a), rows, values)


@formula(
    SURVEY,
    "SEGMENT_TOP_TWO",
    Topic.SEGMENTS,
    N_("Each rating's top-two-box share within each segment of `by=`."),
)
def segment_top_two(a: ExportAnalysis) -> Table:
    study = a.study
    values = _beside_all(a, study.top_two(study.described), top_two(a))
    return Table(a.segments.title, _headings(a), [v.label for v in study.described], values)


@formula(
    SURVEY,
    "SEGMENT_TESTS",
    Topic.SEGMENTS,
    N_(
        "Whether the segments of `by=` differ on each outcome and item: Welch's F, its p before "
        "and after Holm's correction, and the segments that stand out."
    ),
)
def segment_tests(a: ExportAnalysis) -> Table:
    tests, marks = groups.welch(means(a)), groups.standing_out(means(a))
    names = np.array(a.segments.names, dtype=object)
    lines = [
        [variable.label, *test, corrected, joined(names[mark > 0]), joined(names[mark < 0])]
        for variable, test, corrected, mark in zip(
            a.study.described, tests.tolist(), groups.holm(tests[:, 3]).tolist(), marks, strict=True
        )
    ]
    columns = [_("Welch's F"), _("df between"), _("df within"), "p", _("p (Holm)")]
    return Table.of(_("Item"), [*columns, _("Higher in"), _("Lower in")], lines)


@formula(
    SURVEY,
    "SEGMENT_DRIVERS",
    Topic.SEGMENTS,
    N_(
        "Each item's share of R² within each segment of `by=`. A segment is blank if it has under "
        "30 respondents or under 3 for each item."
    ),
)
def segment_drivers(a: ExportAnalysis) -> Table:
    d = a.drivers
    weights = np.column_stack([_segment_weights(d, members) for members in _members(a)])
    if a.options.client:  # they would describe the few whose share of a yes/no outcome is hidden
        weights[:, 1:][:, np.isnan(means(a).means[d.response])] = np.nan
    total = weights.sum(axis=0)
    return Table(
        d.responses[d.response],
        _headings(a),
        ["R²", *d.data.x.names],
        np.vstack([total, ratio(weights, total)]),
    )


def _segment_weights(d: Drivers, members: Mask) -> Array:
    count = len(d.data.x.names)
    if members.sum() < max(FEWEST_FOR_DRIVERS, FEWEST_FOR_EACH_ITEM * count):
        return np.full(count, np.nan)
    x, y = d.data.x.values[members], d.problem.y[members][:, [d.response]]
    weights = None if d.data.weights is None else d.data.weights[members]
    return relative_weights(Block.of(x, weights), Block.of(y, weights))[:, 0]


def headline(a: ExportAnalysis) -> int | None:
    """The described variable to lead with: the first outcome, or else what differs most surely."""
    p = groups.welch(means(a))[:, 3]
    if np.isnan(p).all():
        return None
    return 0 if a.study.outcomes and not np.isnan(p[0]) else int(np.nanargmin(p))


@formula(
    SURVEY,
    "PLOT_SEGMENTS",
    Topic.CHARTS,
    N_(
        "For a chart: each segment's mean, and the reach of its 95% interval, on the first outcome "
        "or else on the item that differs most."
    ),
    columns=("mean", "margin", "below", "above", "place", "place below", "place above"),
)
def plot_segments(a: ExportAnalysis) -> Table:
    """The interval ends at the scale's ends. The last three columns are shares of the scale."""
    if (j := headline(a)) is None:
        raise InputError(_("Fewer than 2 segments are large enough to compare."))
    mean, margin, (low, high) = means(a).means[j], groups.margins(means(a))[j], axis_ends(a, j)
    reach = np.minimum(margin, [mean - low, high - mean])
    values = np.column_stack([mean, margin, *reach, *np.array([mean - low, *reach]) / (high - low)])
    names = [fitted(name, 36, a.segments.names) for name in a.segments.names]
    columns = [_("Mean"), "±", "−", "+", _("Mean, as % of the scale"), "− %", "+ %"]
    return Table(a.study.described[j].label, columns, names, values)


def axis_ends(a: ExportAnalysis, j: int) -> tuple[float, float]:
    """Those of a described variable's scale, or else a range that holds 0 and every interval."""
    variable, found = a.study.described[j], means(a)
    if variable.ends or is_share(variable):
        return variable.ends or (0, 1)
    mean, margin = found.means[j], groups.margins(found)[j]
    return min(float(np.nanmin(mean - margin)), 0), max(float(np.nanmax(mean + margin)), 0)
