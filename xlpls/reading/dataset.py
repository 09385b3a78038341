"""From frames to the labelled numbers that a model is fitted to."""

from dataclasses import dataclass, replace

import numpy as np

from xlpls.cells import folded
from xlpls.core.arrays import Array, Indices, Mask
from xlpls.errors import InputError
from xlpls.language import _
from xlpls.reading import guesses
from xlpls.reading.columns import categories
from xlpls.reading.columns.detection_limits import with_zeros_undetected
from xlpls.reading.columns.roles import LABELS_ROWS, Column, Roles, all_columns, assign_roles
from xlpls.reading.columns.usable import Variables, check_numbers
from xlpls.reading.columns.variables import read_variables
from xlpls.reading.frame import Frame
from xlpls.reading.layout import matrices
from xlpls.reading.limits import check_size
from xlpls.reading.options import Options
from xlpls.reading.remarks import Remark
from xlpls.reading.rows.conditions import NOT_MEETING, rows_meeting
from xlpls.reading.rows.incomplete import count_gaps, refuse_few, refuse_gap, why_dropped
from xlpls.reading.rows.selection import (
    EXCLUDED,
    INCOMPLETE,
    TEST_ROW,
    Rows,
    label_rows,
    live_rows,
    marked_rows,
    named_rows,
)


@dataclass(frozen=True, eq=False)
class Dataset:
    """Values are those of the used rows. Gaps remain in x only where they are to be imputed."""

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


def read_dataset(x: Frame, y: Frame | None, options: Options, least_rows: int = 2) -> Dataset:
    live = live_rows(x, y or x)
    if found := matrices.find_matrix(x, live, options.matrix):
        if y is not None:
            matrices.refuse_rows()
        return _read_matrix(x, *found, options)
    roles = assign_roles(x, y, options, live)
    every = Rows(*label_rows(*(roles.label or (x, None))), live, x.first_row)
    excluded = named_rows(every.labels, options.exclude_rows) & live
    unmet = live & ~excluded & ~_meeting(x, y, options.where)
    wanted = live & ~excluded & ~unmet
    held = marked_rows(*roles.test) & wanted if roles.test else np.zeros_like(live)
    training = wanted & ~held

    x_all = read_variables(x, roles.x, wanted, options, training, roles.categories)
    if options.zeros_are_undetected:
        x_all = with_zeros_undetected(x_all, x_all, training)
    y_all = None
    if y is not None:
        classes = roles.y if roles.classify else []
        y_all = read_variables(y, roles.y, wanted, options, training, classes)
    x_gaps, y_gaps = count_gaps(x_all, wanted), count_gaps(y_all or x_all, wanted) if y else 0
    most_gaps = len(x_all.columns) - 1 if options.missing == "impute" else 0
    lacking = wanted & (x_gaps > most_gaps) | training & (y_gaps > 0)
    weights = _weights(roles.weights, training & ~lacking) if roles.weights else None
    if weights is not None:
        lacking |= training & np.isnan(weights)

    chosen = {EXCLUDED: excluded, NOT_MEETING: unmet, TEST_ROW: held & ~lacking}
    dropped = why_dropped(x, y or x, lacking, training, weights, chosen)
    if options.missing == "error" and INCOMPLETE in dropped:
        refuse_gap(int(dropped[INCOMPLETE][0]), x_all, y_all, roles.weights)
    used = training & ~lacking if weights is None else training & ~lacking & (weights != 0)
    rows = replace(every, used=used, dropped=dropped)
    if len(rows) < least_rows:
        refuse_few(rows, least_rows, x_all)
    if y_all and roles.classify:
        y_all = _with_classes(y_all, used)
    data = Dataset(
        rows,
        x_all.of_rows(used),
        y_all and y_all.of_rows(used),
        y_all.categories[roles.y[0]] if y_all and roles.classify else None,
        None if weights is None else weights[used],
        roles=roles,
        gaps=int(x_gaps[used].sum()),
        remarks=tuple(guesses.remarks(rows, x_all, y_all, roles, options)),
    )
    if roles.folds:
        data = replace(data, folds=_folds(data, roles.folds))
    if roles.test:
        data = replace(data, test=_test_rows(data, x_all, y_all, held & ~lacking))
    return data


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
        remarks=(*frame.remarks, *guesses.matrix_remarks(matrix, is_smoothed)),
    )


def _weights(column: Column, live: Mask) -> Array:
    frame, j = column
    check_numbers(frame, j, live)
    weights = frame.numbers[:, j]
    count_gaps(Variables(frame, [j], weights[:, None]), live)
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
