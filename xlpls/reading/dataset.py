"""From frames to the labelled numbers that a model is fitted to."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import compress

import numpy as np

from xlpls.core.arrays import Array, Indices, Mask
from xlpls.errors import InputError
from xlpls.language import _
from xlpls.reading import account
from xlpls.reading.columns import categories
from xlpls.reading.columns.roles import LABELS_ROWS, Column, Roles
from xlpls.reading.columns.usable import Variables
from xlpls.reading.frame import Frame
from xlpls.reading.layout import matrices
from xlpls.reading.limits import check_size
from xlpls.reading.options import Options
from xlpls.reading.remarks import Remark
from xlpls.reading.rows.incomplete import count_missing, refuse_few, refuse_missing, why_dropped
from xlpls.reading.rows.selection import INCOMPLETE, TEST_ROW, Rows, live_rows
from xlpls.reading.shaping import ShapedTable, read_weights, shape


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
    imputed: int = 0  # how many values of x are missing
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


def read_dataset(
    x: Frame, y: Frame | None, options: Options, least_rows: int = 2, shown: Sequence[int] = ()
) -> Dataset:
    """`shown` columns of x are no variables, but their numbers will be shown beside the model."""
    if found := matrices.find_matrix(x, live_rows(x, y or x), options.matrix):
        if y is not None:
            matrices.refuse_rows()
        return _read_matrix(x, *found, options)
    return _complete_rows(shape(x, y, options, shown), options, least_rows)


def _complete_rows(table: ShapedTable, options: Options, least_rows: int) -> Dataset:
    """The dataset of the rows that have the values they need."""
    roles, x, y, wanted, held, unwanted, excluded = table
    training = wanted & ~held
    x_missing, y_missing = count_missing(x, wanted), count_missing(y, wanted) if y else 0
    most_missing = len(x.columns) - 1 if options.missing == "impute" else 0
    lacking = wanted & (x_missing > most_missing) | training & (y_missing > 0)
    weights = read_weights(roles.weights, training & ~lacking) if roles.weights else None
    if weights is not None:
        lacking |= training & np.isnan(weights)

    chosen = unwanted | {TEST_ROW: held & ~lacking}
    dropped = why_dropped(x.frame, (y or x).frame, lacking, training, weights, chosen)
    if options.missing == "error" and INCOMPLETE in dropped:
        refuse_missing(int(dropped[INCOMPLETE][0]), x, y, roles.weights)
    used = training & ~lacking if weights is None else training & ~lacking & (weights != 0)
    rows = table.rows(used, dropped)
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
        imputed=int(x_missing[used].sum()),
        remarks=tuple(account.remarks(rows, x, y, roles, options)),
        excluded=excluded,
    )
    if roles.folds:
        data = replace(data, folds=_folds(data, roles.folds))
    if roles.test or options.test_rows:
        data = replace(data, test=_test_rows(data, x, y, held & ~lacking))
    return data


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


def _folds(data: Dataset, column: Column) -> Indices:
    frame, j = column
    numbers = frame.numbers[data.rows.used, j]
    if j not in frame.worded and not np.isnan(numbers).any():
        return np.unique(numbers, return_inverse=True)[1]
    labels = list(compress(frame.keys(j), data.rows.used))
    if "" in labels:
        where = frame.where(data.rows.positions[labels.index("")], j)
        raise InputError(_("{where} is blank. Give every row a fold.", where=where))
    return np.unique(labels, return_inverse=True)[1]
