"""Whether rows are repeated measurements of one sample, judged by their numbers."""

import numpy as np

from xlpls.core.arrays import Array, Indices, column_squares, ratio
from xlpls.core.block import Block
from xlpls.core.validation.fold_assignment import unit_means

# The fewest samples to make folds of. Under a header such as Sample, fewer will do.
FEWEST_SAMPLES, FEWEST_NAMED = 5, 3
# Limits on `_share_within`, which is about 1 for rows that are grouped at random. Repeated
# measurements are far more alike than rows from one site or species. A header such as Sample is
# evidence in itself, and classes have had their means removed, so those limits are looser.
TIGHT, TIGHT_IN_CLASSES, NAMED_X, NAMED_Y = 0.1, 0.4, 0.7, 0.5
# The same for x after regression on y, in groups of like size and in others; its F test's level.
PLANNED_BEYOND_Y, UNPLANNED_BEYOND_Y, LEVEL = 0.5, 0.02, 0.001
# Near duplicates are looked for around this many rows, among this many neighbours of each.
PROBES, NEIGHBOURS = 48, 40
# Where more than this share of the y values are distinct, too few rows could be replicates.
MOST_DISTINCT = 0.9
# The share of the probes that must have a near duplicate, and how it grows with chance ones.
LEAST_DUPLICATED, PER_CHANCE = 0.2, 0.7
# A new row repeats a known one of equal y if its squared distance is below this share of that to
# any other. Rows of one class are often that near, so they must be copies.
REPEAT, COPY = 0.1, 1e-9
# With more than this share of repeats, a test set is not independent.
MOST_SEEN = 0.3
# Samples of the rows and columns, which are plenty to judge by and keep large tables quick.
JUDGED_COLUMNS, COUNTED_COLUMNS, COUNTED_ROWS = 50, 30, 1000
# Among this many columns, as in a spectrum, a row's overall level is mostly scatter.
MANY_COLUMNS = 20


def are_replicates(groups: Indices, x: Block, y: Array, of_classes: bool, named_so: bool) -> bool:
    """Whether rows that share a name are one sample, and not one site or species.

    `named_so` is a header such as Sample, beside which weaker evidence will do.
    """
    if not _enough_samples(groups, y, of_classes, FEWEST_NAMED if named_so else FEWEST_SAMPLES):
        return False
    y_within = _share_within(groups, Block.of(y).values)
    # A reference value is measured once, and copied. A class is shared by many samples anyway.
    if y_within < 1e-12 and not of_classes:
        return True
    values = _comparable(x)
    if of_classes:
        classes = y.argmax(axis=1)
        values = values - unit_means(classes, values)[classes]
    x_within = _share_within(groups, values)
    if named_so:
        return bool(x_within < NAMED_X and y_within < NAMED_Y)
    x_limit = TIGHT_IN_CLASSES if of_classes else TIGHT
    return _are_planned(groups) and x_within < x_limit and y_within < TIGHT


def are_repeats(groups: Indices, x: Block, y: Array, of_classes: bool) -> bool:
    """Whether rows that only a guess puts together, such as A_1 and A_2, are one sample.

    Three animals on one dose are named so too, but have nothing in common besides their y.
    """
    if of_classes:
        return are_replicates(groups, x, y, of_classes, named_so=False)
    return (
        _enough_samples(groups, y, of_classes)
        and _share_within(groups, Block.of(y).values) < TIGHT
        and _alike_beyond_y(groups, _comparable(x), y)
    )


def find_near_duplicates(x: Block, y: Array, ranks: Indices, of_classes: bool) -> Indices | None:
    """Each row's sample, where many rows have others of the same y and nearly the same x.

    `ranks` order the rows by their content, so that sorting the sheet changes nothing.
    """
    in_order = np.empty_like(y)
    in_order[ranks] = y
    changes = np.diff(in_order, axis=0).any(axis=1)
    if changes.mean() > MOST_DISTINCT or len(y) < 2 * FEWEST_SAMPLES:
        return None
    counted = np.flatnonzero(ranks % (len(y) // COUNTED_ROWS + 1) == 0)
    if _can_coincide(x.values[np.ix_(counted, np.flatnonzero(x.varies)[:COUNTED_COLUMNS])], len(y)):
        return None
    levels = np.append(0, np.cumsum(changes))[ranks]  # rows of equal y share one
    values = _comparable(x)
    probes = np.flatnonzero(ranks % (len(y) // PROBES + 1) == 0)
    radius = _duplicate_radius(values, levels, probes)
    samples = levels if radius is None else _linked(values, levels, radius)
    if not _enough_samples(samples, y, of_classes):
        return None
    # Scans too noisy to be each other's nearest neighbours still show, taken all together.
    return samples if radius is not None or _alike_beyond_y(samples, values, y) else None


def were_seen(new_x: Array, new_y: Array, x: Array, y: Array, of_classes: bool) -> bool:
    """Whether many new rows are copies of known ones or, unless y is classes, near duplicates."""
    probes = np.flatnonzero(~np.isnan(new_y).any(axis=1))[:: len(new_y) // PROBES + 1]
    if not probes.size or _can_coincide(x[:: len(x) // COUNTED_ROWS + 1, :COUNTED_COLUMNS], len(x)):
        return False
    values = _comparable(Block.of(np.vstack([x, new_x[probes]])))
    known, new = values[: len(x)], values[len(x) :]
    squares = np.vecdot(known, known) - 2 * new @ known.T + np.vecdot(new, new)[:, None]
    same_y = (new_y[probes, None] == y).all(axis=2)
    near, other = (squares.min(axis=1, initial=np.inf, where=each) for each in (same_y, ~same_y))
    return bool(np.mean(near < other * (COPY if of_classes else REPEAT)) > MOST_SEEN)


def _enough_samples(
    groups: Indices, y: Array, of_classes: bool, fewest: int = FEWEST_SAMPLES
) -> bool:
    """Every fold must leave samples of each class behind, and some rows must be repeats."""
    fewest = max(fewest, 2 * y.shape[1] if of_classes else 0)
    return bool(fewest <= groups.max() + 1 < len(groups))


def _are_planned(groups: Indices) -> bool:
    """A lab repeats each sample a few times, and about equally often. Sites come in all sizes."""
    sizes = np.bincount(groups)
    return bool(len(sizes) >= sizes.mean() and sizes.max() <= max(4, 2 * np.median(sizes)))


def _alike_beyond_y(groups: Indices, values: Array, y: Array) -> bool:
    """Whether a group's rows are much more alike than their y explains."""
    some, centred = values[:, :: values.shape[1] // JUDGED_COLUMNS + 1], y - y.mean(axis=0)
    within = _share_within(groups, some - centred @ np.linalg.lstsq(centred, some)[0])
    if within >= (PLANNED_BEYOND_Y if _are_planned(groups) else UNPLANNED_BEYOND_Y):
        return False
    from scipy.special import fdtrc

    # The F test of one column, since the columns of a spectrum may all be much the same.
    rows, count = len(groups), int(groups.max()) + 1
    f = ((rows - 1) / max(within, 1e-12) - (rows - count)) / (count - 1)
    return bool(fdtrc(count - 1, rows - count, f) < LEVEL)


def _can_coincide(some: Array, rows: int) -> bool:
    """Whether the columns are so few or so coarse that unrelated rows could well be alike."""
    distinct = 1 + np.count_nonzero(np.diff(np.sort(some, axis=0), axis=0), axis=0)
    return bool(np.log(distinct).sum() < np.log(5 * rows**2))


def _comparable(x: Block) -> Array:
    """Standardised columns, less each row's overall level where they are many."""
    values = x.values * ratio(x.scale, x.sd)
    if values.shape[1] >= MANY_COLUMNS:
        values -= values.mean(axis=1, keepdims=True)
    return values


def _share_within(groups: Indices, centred: Array) -> float:
    """The variance within groups over the whole variance: about 1 where the groups mean nothing."""
    within = column_squares(centred - unit_means(groups, centred)[groups]).sum()
    freedom = (len(groups) - 1) / (len(groups) - groups.max() - 1)
    return float(ratio(within * freedom, column_squares(centred).sum(), 1.0))


def _duplicate_radius(values: Array, levels: Indices, probes: Indices) -> float | None:
    """A distance that parts near duplicates from other neighbours, if the probes have any."""
    distances, nearest = _nearest(values, probes)
    same_y = levels[nearest] == levels[probes, None]
    # They are the first neighbours, all of the same y, and the next row is over twice as far.
    is_last = same_y.cumprod(axis=1, dtype=bool)[:, :-1]
    is_last &= distances[:, :-1] < distances[:, 1:] / 2
    found = np.flatnonzero(is_last.any(axis=1))
    # The more often neighbours share a y anyway, as classes do, the more of them chance will bring.
    by_chance = same_y[:, same_y.shape[1] // 2 :].mean()
    if len(found) < (LEAST_DUPLICATED + PER_CHANCE * by_chance) * len(probes):
        return None
    place = is_last[found].argmax(axis=1)
    near, other = np.median(distances[found, place]), np.median(distances[found, place + 1])
    return float(max(np.sqrt(near * other), 1e-3 * other))


def _nearest(values: Array, probes: Indices) -> tuple[Array, Indices]:
    """The distances to each probe's nearest other rows, from the nearest on, and those rows."""
    lengths = np.vecdot(values, values)
    squares = -2 * values[probes] @ values.T
    squares += lengths
    squares[np.arange(len(probes)), probes] = np.inf
    count = min(NEIGHBOURS, len(values) // 3)
    nearest = np.argpartition(squares, count)[:, :count]
    squares = np.take_along_axis(squares, nearest, axis=1) + lengths[probes, None]
    order = np.argsort(squares, axis=1)
    # Below this, a distance is only the rounding of the subtraction.
    distances = np.sqrt(np.take_along_axis(squares, order, axis=1).clip(1e-12 * lengths.mean()))
    return distances, np.take_along_axis(nearest, order, axis=1)


def _linked(values: Array, levels: Indices, radius: float) -> Indices:
    """Each row's group, of rows of one level that lie within `radius` of one another."""
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components
    from scipy.spatial import KDTree

    points = np.column_stack([values, 2 * radius * levels])
    pairs = KDTree(points).query_pairs(radius, output_type="ndarray")
    links = coo_array((np.ones(len(pairs)), tuple(pairs.T)), shape=(len(points), len(points)))
    return np.asarray(connected_components(links, directed=False)[1], dtype=np.intp)
