"""The chart table of a cloud of points: which rows are drawn, and in which colours."""

from collections.abc import Sequence

import numpy as np

from xlpls.analyses.common.analysis import ModelAnalysis
from xlpls.analyses.common.supplementary import supplements
from xlpls.catalogue.table import Table
from xlpls.cells import Cell, figure
from xlpls.core.arrays import Array, Indices
from xlpls.language import _
from xlpls.reading.columns.names import find_column, listed
from xlpls.reading.columns.usable import IS_TEXT

MOST_POINTS, MOST_SERIES = 1000, 8
MOST_ARROWS = 20  # also the most bars in a chart of leading variables
FURTHEST_SHARE = 0.05  # of the points of a thinned cloud, so that its outline stays true
CLOUD_COLUMNS = "x", "guide", "series"


def cloud(
    titles: Sequence[str],
    guide: Array,
    points: Array,
    series: Sequence[str],
    members: Indices,
    guide_labels: Sequence[str] = (),
) -> Table:
    """Columns: x, the guide's y, then each series' y. The corner holds the title of the y axis.

    The guide's points come first. They draw a line or frame, or only stretch the axes.
    """
    values = np.full((len(guide) + len(points), 2 + len(series)), np.nan)
    values[: len(guide), :2] = guide
    values[len(guide) :, 0] = points[:, 0]
    values[np.arange(len(guide), len(values)), 2 + members] = points[:, 1]
    labels: list[Cell] = [*guide_labels, *[" "] * (len(values) - len(guide_labels))]
    return Table(titles[1], [titles[0], _("Guide"), *series], labels, values)


def square(points: Array) -> Array:
    """Opposite corners of a square about the origin, which give both axes the same scale."""
    reach = np.abs(points).max()
    return np.array([[-reach, -reach], [reach, reach]])


def diagonal(a: ModelAnalysis, points: Array) -> Array:
    """The ends of the line y = x, across the points."""
    low, high = points.min(), points.max()
    # A template's axes are automatic. Calc takes y to zero where the values span over a sixth of
    # their size, but never x. A line that reaches zero keeps the two alike.
    if is_for_template(a) and high - low > max(high, -low) / 6:
        low, high = min(low, 0), max(high, 0)
    return np.array([[low, low], [high, high]])


def is_for_template(a: ModelAnalysis) -> bool:
    """Whether a template's chart reads the table. Its axes and labels can't adapt to the data."""
    return a.options.pad != "blank"


def at_even_steps(count: int, most: int | None) -> Indices:
    return np.linspace(0, count - 1, min(count, most or count)).round().astype(np.intp)


def thinned(points: Array, most: int = MOST_POINTS) -> Indices:
    """The rows to draw: all, or an even sample together with the furthest."""
    if len(points) <= most:
        return np.arange(len(points))
    distance = (((points - points.mean(axis=0)) / (points.std(axis=0) + 1e-300)) ** 2).sum(axis=1)
    count = int(most * FURTHEST_SHARE)
    furthest = np.argpartition(-distance, count)[:count]
    return np.union1d(at_even_steps(len(points), most - len(furthest)), furthest)


def colouring(a: ModelAnalysis) -> tuple[list[str], Indices]:
    """The series' names and each used row's series: by groups, by bands, or all one."""
    data, roles = a.data, a.data.roles
    if labels := group_labels(a):
        return _levels(labels, data.classes or [])
    if a.options.bands:
        j = find_column(data.x.names, a.options.bands, "bands")
        return _bands(data.x.values[:, j], data.x.names[j])
    if roles and roles.group:
        frame, j = roles.group
        return _bands(frame.numbers[data.rows.used, j], frame.names[j])
    return [_("Rows")], np.zeros(len(data.rows), dtype=np.intp)


def group_labels(a: ModelAnalysis) -> list[str] | None:
    """Each used row's group, if groups are what colours the rows."""
    data, roles = a.data, a.data.roles
    if a.options.bands or not roles:
        return None
    if roles.group:
        frame, j = roles.group
        is_measured = len(np.unique(frame.numbers[data.rows.used, j])) > MOST_SERIES
        return None if is_measured and j not in frame.worded else data.texts(roles.group)
    if data.classes and data.y:
        return [data.classes[k] for k in data.y.values.argmax(axis=1)]
    for each in supplements(a):
        if each.labels:
            return data.texts(each.column)
    for column, reason in roles.others.items():
        texts = data.texts(column) if reason == IS_TEXT else []
        if 1 < len(set(texts)) <= min(MOST_SERIES, len(texts) / 2):
            return texts
    return None


def _levels(texts: list[str], classes: list[str]) -> tuple[list[str], Indices]:
    """Classes keep the order that their tables have. Other labels are sorted."""
    found = set(texts)
    names = classes if found == set(classes) else sorted(found)
    places = {name: k for k, name in enumerate(names)}
    members = np.array([places[text] for text in texts])
    counts = np.bincount(members)
    labels = [listed([name]) or _("blank") for name in names]
    if len(names) <= MOST_SERIES:
        return labels, members
    kept = np.sort(np.argsort(-counts, kind="stable")[: MOST_SERIES - 1])
    series = np.full(len(names), len(kept))
    series[kept] = np.arange(len(kept))
    return [*(labels[k] for k in kept), _("others")], series[members]


def _bands(values: Array, name: str) -> tuple[list[str], Indices]:
    """Quarters of the values, from low to high."""
    known = values[~np.isnan(values)]
    edges = np.unique(np.quantile(known, [0.25, 0.5, 0.75], method="lower"))
    edges = edges[edges < known.max()]
    names = [f"{name} ≤ {figure(edge, 4)}" for edge in edges] + [
        f"{name} ≤ {figure(known.max(), 4)}"
    ]
    members = np.where(np.isnan(values), len(names), np.searchsorted(edges, values))
    return names + [_("blank")] * (len(known) < len(values)), members
