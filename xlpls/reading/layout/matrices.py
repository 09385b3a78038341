"""A table that is a correlation or covariance matrix, and no list of samples."""

from typing import NoReturn

import numpy as np

from xlpls.cells import folded
from xlpls.core.arrays import Array, Indices, Mask
from xlpls.errors import InputError
from xlpls.language import _
from xlpls.reading.ambiguity import Alternative, AmbiguityError
from xlpls.reading.columns.names import find_columns
from xlpls.reading.frame import Frame
from xlpls.reading.options import Options
from xlpls.reading.rows.selection import Rows

# Rounded or pairwise correlations give eigenvalues a little below 0: this share of their sum.
_MOST_NEGATIVE = 0.02
# Rows or columns beside a matrix, such as the means, the standard deviations and n.
_MOST_BESIDE = 4
# A printed table of correlations may differ from its mirror image in the second decimal.
_MISPRINT = 0.011


class NoRows(Rows):
    """A matrix's rows. Whatever asks for them is refused."""

    def __len__(self) -> int:
        refuse_rows()

    @property
    def positions(self) -> Indices:
        refuse_rows()

    def spread(self, values: Array) -> Array:
        refuse_rows()

    def find(self, wanted: str) -> int:
        refuse_rows()


def refuse_rows() -> NoReturn:
    raise InputError(
        _(
            "This table is a correlation or covariance matrix, and this needs the rows that it was "
            "computed from. Give those or, if its rows are samples, say `matrix=FALSE`."
        )
    )


def find_matrix(frame: Frame, live: Mask, told: bool | None) -> tuple[list[int], Array] | None:
    """What the option matrix has `told`, or else what the table shows."""
    found = None if told is False else _symmetric(frame, live, bool(told))
    if told and not found:
        raise InputError(
            _("`matrix=TRUE` needs a symmetric table, with a row for each column of numbers.")
        )
    return found


def chosen_variables(names: list[str], options: Options) -> list[int]:
    if options.weights or options.test or options.exclude_rows or options.where or options.average:
        refuse_rows()
    excluded = set(find_columns(names, options.exclude, "exclude"))
    chosen = find_columns(names, options.x, "x") or range(len(names))
    if kept := [k for k in chosen if k not in excluded]:
        return kept
    raise InputError(_("`exclude=` leaves no variable."))


def _symmetric(frame: Frame, live: Mask, is_told: bool) -> tuple[list[int], Array] | None:
    """The columns that form a symmetric matrix, and that matrix. One triangle may be blank."""
    height, width = frame.numbers.shape
    if width < 2 or height > 2 * width + _MOST_BESIDE or width > height + 1 + _MOST_BESIDE:
        return None
    filled = ~np.isnan(frame.numbers) & live[:, None]
    rows = np.flatnonzero(filled.any(axis=1)).tolist()
    columns = np.flatnonzero(filled.any(axis=0)).tolist()
    labels = [frame.texts(j) for j in frame.worded if j not in columns][:1]
    if frame.index is not None:
        labels.append([str(label) for label in frame.index])
    if len(columns) == len(rows) + 1 and not labels:  # named by numbers, such as wavelengths
        labels.append(frame.texts(columns.pop(0)))
    named = next(filter(None, (_named_alike(frame, rows, columns, each) for each in labels)), None)
    rows, columns = named or (rows, columns)
    if not 2 <= len(rows) == len(columns):
        return None
    matrix = frame.numbers[rows][:, columns]
    if not (is_told or named or _is_plainly_a_matrix(matrix)):
        return None
    matrix = np.where(np.isnan(matrix), matrix.T, matrix)
    with np.errstate(over="ignore", invalid="ignore"):
        sd = np.sqrt(np.abs(matrix.diagonal()))
        is_sure = is_told or np.allclose(sd, 1)
        differs = np.abs(matrix - matrix.T) > (_MISPRINT if is_sure else 1e-9) * np.outer(sd, sd)
        if differs.any():
            return None
        if not (is_sure or (matrix % 1).any()):
            _ask_about_counts(frame)
    return columns, matrix / 2 + matrix.T / 2


def _ask_about_counts(frame: Frame) -> None:
    """Covariances are seldom whole numbers, but counts of pairs and distances often are."""
    question = _(
        "{source} is a symmetric table of whole numbers. Is it a covariance matrix?",
        source=frame.source,
    )
    raise AmbiguityError(
        _(
            "{question} If so, say `matrix=TRUE`. If its rows are samples, `matrix=FALSE`.",
            question=question,
        ),
        question,
        Alternative(_("Each row is a sample"), "matrix", "FALSE"),
        Alternative(_("It is a covariance matrix"), "matrix", "TRUE"),
    )


def _named_alike(
    frame: Frame, rows: list[int], columns: list[int], labels: list[str]
) -> tuple[list[int], list[int]] | None:
    """The rows and columns that share their names, in the columns' order, if nearly all do."""
    row_of = {_key(labels[row]): row for row in rows}
    shared = {row_of[key]: j for j in columns if (key := _key(frame.names[j])) in row_of}
    beside = max(len(rows), len(columns)) - len(shared)
    if beside > (_MOST_BESIDE if len(shared) > 2 else 0):
        return None
    return list(shared), list(shared.values())


def _key(name: str) -> str:
    """R writes the header “Arm length” as Arm.length, and leaves the row's label as it was."""
    return folded(name.replace(".", " "))


def _is_plainly_a_matrix(matrix: Array) -> bool:
    """Correlations show by their diagonal, and covariances by their exact symmetry."""
    if len(matrix) < 3:
        return False
    if np.allclose(matrix.diagonal(), 1):
        return True
    is_mirrored = np.allclose(matrix, matrix.T, rtol=1e-9, atol=0) and (matrix.diagonal() > 0).all()
    # A design can be symmetric too, but has few different values.
    return bool(is_mirrored and len(np.unique(matrix)) > len(matrix) + 1)


def stand_in_rows(matrix: Array, count: int | None) -> tuple[Array, bool]:
    """Rows that have this covariance matrix, so that they give every result that depends on it.

    Also whether the matrix had to be smoothed, as no data could give it exactly.
    """
    variances = matrix.diagonal()
    if not (np.isfinite(matrix).all() and (variances > 0).all()):
        _refuse_impossible()
    sd = np.sqrt(variances)
    values, vectors = np.linalg.eigh(matrix / np.outer(sd, sd))
    if values[values < 0].sum() < -_MOST_NEGATIVE * len(values):
        _refuse_impossible()
    # So many rows have no more components. Any others come of rounding.
    kept = np.flatnonzero(values > 1e-13 * values[-1])[::-1][: count and count - 1]
    root = (vectors[:, kept] * np.sqrt(values[kept])).T
    root *= sd / np.linalg.norm(root, axis=0)
    count = count or len(root) + 1
    # These cosines have mean 0, and are orthogonal to one another.
    waves = np.cos(np.outer(np.arange(count) + 0.5, np.arange(1, len(root) + 1)) * np.pi / count)
    is_smoothed = np.abs(np.delete(values, kept)).max(initial=0) > 1e-8
    return waves @ root * np.sqrt(2 * (count - 1) / count), bool(is_smoothed)


def _refuse_impossible() -> NoReturn:
    raise InputError(
        _(
            "This table is symmetric, but no data has such correlations or covariances. Check it "
            "for blanks and typing errors. If it holds distances, or its rows are samples, say "
            "`matrix=FALSE`."
        )
    )
