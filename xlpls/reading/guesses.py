"""The guesses that reading made, each as a remark that says how to overrule it."""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from xlpls.core.arrays import Array
from xlpls.language import _
from xlpls.reading.cells import as_text
from xlpls.reading.codes import has_code_na
from xlpls.reading.columns import Variables
from xlpls.reading.detection import detection_remarks
from xlpls.reading.names import listed
from xlpls.reading.options import Options
from xlpls.reading.remarks import Remark, Weight
from xlpls.reading.roles import Roles
from xlpls.reading.rows import Rows
from xlpls.reading.totals import is_total_word


def remarks(
    rows: Rows, x: Variables, y: Variables | None, roles: Roles, options: Options
) -> Iterator[Remark]:
    """`x` and `y` hold every row, used or not."""
    parts = [x] if y is None else [y, x]
    frames = list(dict.fromkeys(part.frame for part in parts))
    yield from dict.fromkeys(remark for frame in frames for remark in frame.remarks)
    if roles.label and roles.label[1] in roles.label[0].worded and options.totals == "auto":
        yield from _doubtful_totals(rows)
    coded = [f.names[j] for f in frames for j, column in f.worded.items() if has_code_na(*column)]
    if coded:
        text = _(
            "NA is taken as a code like the others in {names}. If it is a gap, say na=missing.",
            names=listed(list(dict.fromkeys(coded)), 3),
        )
        yield Remark(_("Labels"), text)
    if y and roles.classify and options.classes is None:
        yield from _mixed_classes(y)
    if x.categories:
        names = listed([x.frame.names[j] for j in x.categories], 4)
        yield Remark(_("Categories"), _("{names}: a 0/1 variable for each category.", names=names))
    if options.below_detection == "replace":
        for part in parts:
            yield from detection_remarks(part, rows.used)


def matrix_remarks(matrix: Array, is_smoothed: bool) -> Iterator[Remark]:
    if np.allclose(matrix.diagonal(), 1):
        text = _("The table is a correlation matrix, and was used as one.")
    else:
        text = _("The table is a covariance matrix, and was used as one.")
    yield Remark(_("Matrix"), text + _(" If its rows are samples, say matrix=FALSE."))
    if is_smoothed:
        text = _(
            "No data gives exactly this matrix, as happens with rounding or pairwise deletion. A "
            "near one that is possible was used."
        )
        yield Remark(_("Caution"), text, Weight.CAUTION)


def _doubtful_totals(rows: Rows) -> Iterator[Remark]:
    counts = Counter(as_text(rows.labels[row]) for row in rows.positions.tolist())
    if labels := [label for label, count in counts.items() if count == 1 and is_total_word(label)]:
        text = _(
            "{labels}: used as a sample, since its numbers are not those of the other rows taken "
            "together. If it is none, name it in exclude_rows=.",
            labels=listed(labels, 3),
        )
        yield Remark(_("Caution"), text, Weight.CAUTION)


def _mixed_classes(y: Variables) -> Iterator[Remark]:
    column = y.columns[0]
    if not np.isnan(y.frame.numbers[:, column]).all():
        text = _(
            "{name} mixes numbers and text ({labels}), and was taken as classes. To regress it, "
            "correct the text.",
            name=listed([y.frame.names[column]]),
            labels=listed(y.categories[column], 4),
        )
        yield Remark(_("Classes"), text)
