"""Survey formulas that set segments side by side."""

import numpy as np

from xlpls.analyses.survey.analysis import SURVEY, SURVEY_ROTATED, Drivers, ExportAnalysis
from xlpls.analyses.survey.structure import component_names, component_scores
from xlpls.catalogue.formula import Topic, formula
from xlpls.catalogue.table import Table
from xlpls.core.arrays import Array, Mask, ratio
from xlpls.core.block import Block
from xlpls.core.importance import relative_weights
from xlpls.language import N_, _
from xlpls.reading.names import listed
from xlpls.reading.survey.study import Study, effective_size, weighted_means


def _groups(study: Study) -> tuple[str, list[str], list[Mask]]:
    """The column's label, and the names and members of everyone and of each segment."""
    title, segments = study.segments
    everyone = np.ones(int(study.used.sum()), dtype=bool)
    groups = [(_("All"), everyone), *segments.items()]
    return title, [_heading(study, *group) for group in groups], [rows for _name, rows in groups]


def _heading(study: Study, name: str, members: Mask) -> str:
    if study.weights is None:
        return f"{listed([name])} (n={members.sum():,})"
    return _(
        "{segment} (n={count:,}, effective {size:,.0f})",
        segment=listed([name]),
        count=members.sum(),
        size=segment_size(study, members),
    )


def segment_size(study: Study, members: Mask) -> float:
    return effective_size(_weights(study, members), int(members.sum()))


def _weights(study: Study, members: Mask) -> Array | None:
    return None if study.weights is None else study.weights[members]


def segment_means(study: Study, values: Array, members: Mask) -> Array:
    return weighted_means(values[members], _weights(study, members))


@formula(
    SURVEY_ROTATED,
    "SEGMENTS",
    Topic.SEGMENTS,
    N_(
        "The segments of the column by= side by side: their size, and the mean of each outcome, "
        "item and component of a survey export."
    ),
)
def segments(a: ExportAnalysis) -> Table:
    study, s = a.study, a.structure
    title, names, groups = _groups(study)
    variables = study.outcomes + study.items
    each, composite = component_scores(s)
    values = np.column_stack([study.values(variables), composite, each])
    rows = [*(variable.label for variable in variables), _("Composite score"), *component_names(s)]
    means = np.column_stack([segment_means(study, values, members) for members in groups])
    return Table(title, names, rows, means)


@formula(
    SURVEY,
    "SEGMENT_DRIVERS",
    Topic.SEGMENTS,
    N_(
        "Each item's share of R² within each segment of by=. A segment is blank if it has under "
        "30 respondents or under 3 for each item."
    ),
)
def segment_drivers(a: ExportAnalysis) -> Table:
    d = a.drivers
    _title, names, groups = _groups(a.study)
    weights = np.column_stack([_segment_weights(a.study, d, members) for members in groups])
    total = weights.sum(axis=0)
    return Table(
        d.responses[d.response],
        names,
        ["R²", *d.data.x.names],
        np.vstack([total, ratio(weights, total)]),
    )


def _segment_weights(study: Study, d: Drivers, members: Mask) -> Array:
    x, y = study.filled[members], d.problem.y[members][:, [d.response]]
    if len(x) < max(30, 3 * x.shape[1]):
        return np.full(x.shape[1], np.nan)
    weights = _weights(study, members)
    return relative_weights(Block.of(x, weights), Block.of(y, weights))[:, 0]
