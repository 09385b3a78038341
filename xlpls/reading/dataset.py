"""From frames to the labelled numbers that a model is fitted to."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from xlpls.cells import as_text, folded
from xlpls.core.arrays import Array, Indices, Mask
from xlpls.errors import InputError
from xlpls.language import _
from xlpls.reading import account
from xlpls.reading.columns import categories
from xlpls.reading.columns.detection_limits import is_measured, with_zeros_undetected
from xlpls.reading.columns.names import listed
from xlpls.reading.columns.roles import LABELS_ROWS, Column, Roles, all_columns, assign_roles
from xlpls.reading.columns.usable import IS_SPARSE, IS_UNDETECTED, Variables, check_numbers
from xlpls.reading.columns.variables import read_variables
from xlpls.reading.frame import Frame
from xlpls.reading.layout import matrices
from xlpls.reading.limits import check_size
from xlpls.reading.options import Options
from xlpls.reading.remarks import Remark
from xlpls.reading.rows.averaging import Groups
from xlpls.reading.rows.conditions import NOT_MEETING, rows_meeting
from xlpls.reading.rows.incomplete import count_missing, refuse_few, refuse_missing, why_dropped
from xlpls.reading.rows.selection import (
    EXCLUDED,
    INCOMPLETE,
    NO_WEIGHT,
    TEST_ROW,
    Rows,
    ask_about_totals,
    label_rows,
    live_rows,
    marked_rows,
    named_rows,
    names_of,
)


@dataclass(frozen=True, eq=False)
class Dataset:
    """Values are those of the used rows. Only x has missing ones, if they are to be imputed."""

    rows: Rows
    x: Variables
    y: Variables | None = None
    classes: list[str] | None = None  # of a text response; y then has an indicator for each
    weights: Array | None = None
    folds: Indices | None = None
    roles: Roles | None = None
    gaps: int = 0
    remarks: tuple[Remark, ...] = ()
    test: "Dataset | None" = None  # the rows that test= marks, which are none of those used
    excluded: Sequence[str | int] = ()  # what exclude_rows named: labels, or else row numbers

    @property
    def y_names(self) -> list[str]:
        return self.classes or (self.y.names if self.y else [])

    @property
    def is_matrix(self) -> bool:
        """Whether a correlation or covariance matrix was given. x then only stands in for it."""
        return isinstance(self.rows, matrices.NoRows)

    @property
    def left_out(self) -> list[tuple[str, str]]:
        """Each column that is no variable, and why."""
        if not self.roles:
            return []
        others = dict(self.roles.others)
        if self.roles.label:
            others[self.roles.label] = LABELS_ROWS
        return [(frame.names[j], reason) for (frame, j), reason in others.items()]

    def texts(self, column: Column) -> list[str]:
        frame, j = column
        texts = frame.texts(j)
        return [texts[row] for row in self.rows.positions]


class _AllRows(NamedTuple):
    """A table on its way to a dataset. Its variables hold every row, used or not."""

    roles: Roles
    x: Variables
    y: Variables | None
    wanted: Mask  # neither set aside nor left out by the user
    held: Mask  # those of them that are for the test
    chosen: dict[str, Mask]  # the rows that the user has left out, by reason


def read_dataset(x: Frame, y: Frame | None, options: Options, least_rows: int = 2) -> Dataset:
    live = live_rows(x, y or x)
    if found := matrices.find_matrix(x, live, options.matrix):
        if y is not None:
            matrices.refuse_rows()
        return _read_matrix(x, *found, options)
    met = _meeting(x, y, options.where)
    roles = assign_roles(x, y, options, live & met)
    labels = label_rows(*(roles.label or (x, None)))[1]
    excluded = named_rows(labels, options.exclude_rows)
    ask_about_totals(x, y or x, met & ~excluded)
    chosen = {EXCLUDED: live & excluded, NOT_MEETING: live & ~excluded & ~met}
    wanted = live & met & ~excluded

    groups, places = None, np.arange(len(wanted))  # of the rows in the dataset
    if roles.average and wanted.any():
        weights = _weights(roles.weights, wanted) if roles.weights else None
        if weights is not None:
            chosen[NO_WEIGHT] = wanted & ~(weights > 0)
            wanted = wanted & (weights > 0)
        groups = Groups.of(roles.average, wanted, weights)
        places[groups.rows] = groups.group
    held = marked_rows(*roles.test) if roles.test else np.isin(places, options.test_rows)
    table = _read_variables(x, y, roles, wanted, held & wanted, chosen, options)
    data = _complete_rows(
        _averaged(table, groups, options) if groups else table, options, least_rows
    )
    return replace(data, excluded=names_of(labels, excluded))


def _read_variables(
    x: Frame,
    y: Frame | None,
    roles: Roles,
    wanted: Mask,
    held: Mask,
    chosen: dict[str, Mask],
    options: Options,
) -> _AllRows:
    """Whatever is learned from the values is learned from the training rows."""
    training = wanted & ~held
    x_all = read_variables(x, roles.x, wanted, options, training, roles.categories)
    if sparse := _sparse_columns(x_all, training, options):
        roles, x_all = roles.without(x, sparse), x_all.without(sparse)
    if options.zeros_are_undetected:
        x_all = with_zeros_undetected(x_all, x_all, training)
    classes = roles.y if roles.classify else []
    y_all = y and read_variables(y, roles.y, wanted, options, training, classes)
    return _AllRows(roles, x_all, y_all, wanted, held, chosen)


def _sparse_columns(x: Variables, training: Mask, options: Options) -> dict[int, str]:
    """The columns with no measured value, or with fewer than `min_present` asks for; and which."""
    if not (options.min_present or options.zeros_are_undetected):
        return {}
    rows = training & ~np.isnan(x.values).all(axis=1)
    counts = is_measured(x, not options.zeros_are_undetected)[rows].sum(axis=0)
    shares = counts / max(int(rows.sum()), 1)
    sparse = {
        j: IS_SPARSE if share else IS_UNDETECTED
        for j, share in zip(x.columns, shares.tolist(), strict=True)
        if not share or share < (options.min_present or 0)
    }
    if options.min_present and len(sparse) == len(set(x.columns)):
        raise InputError(
            _(
                "`min_present={share}` leaves no column. The fullest, {name}, has {most:.0%} of "
                "its values. Ask for less.",
                share=as_text(options.min_present),
                name=listed([x.names[shares.argmax()]]),
                most=shares.max(),
            )
        )
    return sparse if shares.any() else {}


def _averaged(table: _AllRows, groups: Groups, options: Options) -> _AllRows:
    """The table of means. Its frames keep the account of the rows that they were made from."""
    roles, x, y, wanted, held, chosen = table
    classes = (y.frame, y.columns[0]) if y and roles.classify else None
    for column in filter(None, (classes, roles.folds, roles.test)):
        groups.check_alike(column)
    parts = list(filter(None, (x, y)))
    lacking = wanted & (sum(count_missing(part, wanted) for part in parts) > 0)
    if options.missing == "error" and lacking.any():
        refuse_missing(int(lacking.argmax()), x, y)
    dropped = why_dropped(x.frame, (y or x).frame, np.zeros_like(wanted), wanted, None, chosen)
    assert roles.average
    text = _(
        "{rows:,} rows became {count:,} means, one for each {name}.",
        rows=len(groups.rows),
        count=len(groups.first),
        name=listed([roles.average[0].names[roles.average[1]]]),
    )
    remarks = (
        Remark(_("Averaging"), text),
        *(Remark(_("Rows left out"), text) for text in _rows(table, wanted, dropped).left_out()),
        *account.replaced_values(x, y, wanted, options),
    )
    frames = {frame: groups.frame(frame, parts) for frame in {part.frame for part in parts}}
    frames[x.frame] = replace(frames[x.frame], remarks=x.frame.remarks + remarks)
    if roles.weights:
        frames[roles.weights[0]].numbers[:, roles.weights[1]] = groups.sums(groups.weights)

    def means(part: Variables) -> Variables:
        return replace(part, frame=frames[part.frame], values=groups.means(part.values))

    roles = replace(roles, label=roles.average).in_frames(frames)
    return _AllRows(roles, means(x), y and means(y), wanted[groups.first], held[groups.first], {})


def _complete_rows(table: _AllRows, options: Options, least_rows: int) -> Dataset:
    """The dataset of the rows that have the values they need."""
    roles, x, y, wanted, held, chosen = table
    training = wanted & ~held
    x_missing, y_missing = count_missing(x, wanted), count_missing(y, wanted) if y else 0
    most_missing = len(x.columns) - 1 if options.missing == "impute" else 0
    lacking = wanted & (x_missing > most_missing) | training & (y_missing > 0)
    weights = _weights(roles.weights, training & ~lacking) if roles.weights else None
    if weights is not None:
        lacking |= training & np.isnan(weights)

    chosen = chosen | {TEST_ROW: held & ~lacking}
    dropped = why_dropped(x.frame, (y or x).frame, lacking, training, weights, chosen)
    if options.missing == "error" and INCOMPLETE in dropped:
        refuse_missing(int(dropped[INCOMPLETE][0]), x, y, roles.weights)
    used = training & ~lacking if weights is None else training & ~lacking & (weights != 0)
    rows = _rows(table, used, dropped)
    if len(rows) < least_rows:
        refuse_few(rows, least_rows, x)
    if y and roles.classify:
        y = _with_classes(y, used)
    data = Dataset(
        rows,
        x.of_rows(used),
        y and y.of_rows(used),
        y.categories[roles.y[0]] if y and roles.classify else None,
        None if weights is None else weights[used],
        roles=roles,
        gaps=int(x_missing[used].sum()),
        remarks=tuple(account.remarks(rows, x, y, roles, options)),
    )
    if roles.folds:
        data = replace(data, folds=_folds(data, roles.folds))
    if roles.test or options.test_rows:
        data = replace(data, test=_test_rows(data, x, y, held & ~lacking))
    return data


def _rows(table: _AllRows, used: Mask, dropped: dict[str, Indices]) -> Rows:
    frame = table.x.frame
    title, labels = label_rows(*(table.roles.label or (frame, None)))
    return Rows(title, labels, used, frame.first_row, dropped, frame.across)


def _meeting(x: Frame, y: Frame | None, where: str | None) -> Mask:
    if not where:
        return np.ones(len(x.numbers), dtype=bool)
    columns, names = all_columns([x, y or x])
    return rows_meeting(where, names, lambda k: columns[k][0].texts(columns[k][1]), x.decimal)


def with_responses(new: Dataset, known: Dataset, y: Variables) -> Dataset:
    """New samples with their responses, given for all rows. A class not seen before comes last."""
    if not known.classes:
        return replace(new, y=y.of_rows(new.rows.used))
    y = _with_classes(y, new.rows.used, known.classes)
    return replace(new, y=y.of_rows(new.rows.used), classes=y.categories[y.columns[0]])


def _test_rows(known: Dataset, x: Variables, y: Variables | None, held: Mask) -> Dataset:
    if not held.any():
        raise InputError(_("Every test row is incomplete or left out. Mark others."))
    test = Dataset(replace(known.rows, used=held, dropped={}), x.of_rows(held), roles=known.roles)
    return with_responses(test, known, y) if y else test


def _with_classes(y: Variables, rows: Mask, known: list[str] | None = None) -> Variables:
    """The response with an indicator for each `known` class, and each other class of these rows."""
    column = y.columns[0]
    classes = categories.levels(y.frame, column, rows, known or [])
    values = categories.indicators(y.frame, column, classes)
    return Variables(y.frame, [column] * len(classes), values, {column: classes})


def _read_matrix(frame: Frame, columns: list[int], matrix: Array, options: Options) -> Dataset:
    names = [frame.names[j] for j in columns]
    kept = matrices.chosen_variables(names, options)
    check_size(options.sample_size or 1, len(kept))
    values, is_smoothed = matrices.stand_in_rows(matrix[np.ix_(kept, kept)], options.sample_size)
    return Dataset(
        matrices.NoRows(_("Row"), (), np.ones(len(values), dtype=bool)),
        Variables(frame, [columns[k] for k in kept], values),
        remarks=(*frame.remarks, *account.matrix_remarks(matrix, is_smoothed)),
    )


def _weights(column: Column, live: Mask) -> Array:
    frame, j = column
    check_numbers(frame, j, live)
    weights = frame.numbers[:, j]
    count_missing(Variables(frame, [j], weights[:, None]), live)
    for row in np.flatnonzero((weights < 0) & live)[:1]:
        raise InputError(
            _("{where} holds a negative weight. Weights are 0 or more.", where=frame.where(row, j))
        )
    return weights


def _folds(data: Dataset, column: Column) -> Indices:
    frame, j = column
    numbers = frame.numbers[data.rows.used, j]
    if j not in frame.worded and not np.isnan(numbers).any():
        return np.unique(numbers, return_inverse=True)[1]
    texts = data.texts(column)
    spellings = {text: folded(text) for text in set(texts)}
    labels = [spellings[text] for text in texts]
    if "" in labels:
        where = frame.where(data.rows.positions[labels.index("")], j)
        raise InputError(_("{where} is blank. Give every row a fold.", where=where))
    return np.unique(labels, return_inverse=True)[1]
