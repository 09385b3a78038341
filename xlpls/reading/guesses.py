"""The guesses that reading made, each as a remark that says how to overrule it."""

from collections import Counter
from collections.abc import Iterator
from itertools import compress

import numpy as np

from xlpls.cells import as_text
from xlpls.core.arrays import Array
from xlpls.errors import InputError
from xlpls.language import _
from xlpls.reading.columns.detection_limits import detection_remarks, undetected_zero_remarks
from xlpls.reading.columns.missing_codes import has_code_na
from xlpls.reading.columns.names import listed
from xlpls.reading.columns.roles import Roles
from xlpls.reading.columns.usable import Variables
from xlpls.reading.layout.totals import is_total_word
from xlpls.reading.options import Options
from xlpls.reading.remarks import Remark, Weight
from xlpls.reading.rows.selection import INCOMPLETE, Rows
from xlpls.reading.spectra.axis import names_an_axis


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
            "NA is taken as a code like the others in {names}. If it is a gap, say `gap_codes=NA`.",
            names=listed(list(dict.fromkeys(coded)), 3),
        )
        yield Remark(_("Labels"), text)
    yield from code_remarks(*parts)
    if INCOMPLETE in rows.dropped:
        yield from _many_lost(rows, x, options)
        if y:
            yield from _partly_measured(rows, y)
    _refuse_axis_as_variable(x, options)
    if y and roles.classify and options.classes is None:
        yield from _mixed_classes(y)
    if options.sample_size:
        text = _("`sample_size` has no effect, since the table is no correlation matrix.")
        yield Remark(_("Settings"), text)
    if x.categories:
        names = listed([x.frame.names[j] for j in x.categories], 4)
        yield Remark(_("Categories"), _("{names}: a 0/1 variable for each category.", names=names))
    if options.below_detection == "replace":
        for part in parts:
            yield from detection_remarks(part, rows.used)
    if options.zeros_are_undetected:
        yield from undetected_zero_remarks(x, rows.used)


def code_remarks(*parts: Variables) -> Iterator[Remark]:
    if not any(part.gap_codes for part in parts):
        return
    counts = Counter[str]()
    for part in filter(lambda part: part.gap_codes, parts):
        written = part.frame.numbers[:, part.columns]
        coded = np.isin(written, part.gap_codes) & np.isnan(part.values)
        counts += Counter(dict(zip(part.names, coded.sum(axis=0).tolist(), strict=True)))
    if not counts:
        return
    text = _(
        "{codes} stands apart from the other values, and was taken as a gap in {count:,} cells "
        "({names}). If it is a true value, say `gap_codes=none`.",
        codes=listed(sorted({as_text(code) for part in parts for code in part.gap_codes}), 3),
        count=counts.total(),
        names=listed([name for name, _count in counts.most_common(3)], 2),
    )
    yield Remark(_("Gaps"), text, Weight.CAUTION)


def matrix_remarks(matrix: Array, is_smoothed: bool) -> Iterator[Remark]:
    if np.allclose(matrix.diagonal(), 1):
        text = _(
            "The table was used as a correlation matrix. If it holds samples, say `matrix=FALSE`."
        )
    else:
        text = _(
            "The table was used as a covariance matrix. If it holds samples, say `matrix=FALSE`."
        )
    yield Remark(_("Matrix"), text)
    if is_smoothed:
        text = _(
            "No data gives exactly this matrix, as happens with rounding or pairwise deletion. A "
            "near one that is possible was used."
        )
        yield Remark(_("Caution"), text, Weight.CAUTION)


def _doubtful_totals(rows: Rows) -> Iterator[Remark]:
    counts = Counter(map(str, compress(rows.labels, rows.used.tolist())))
    if labels := [label for label in filter(is_total_word, counts) if counts[label] == 1]:
        text = _(
            "{labels}: used as a sample, since its numbers are not those of the other rows taken "
            "together. If it is none, name it in `exclude_rows=`.",
            labels=listed(labels, 3),
        )
        yield Remark(_("Caution"), text, Weight.CAUTION)


def _many_lost(rows: Rows, x: Variables, options: Options) -> Iterator[Remark]:
    incomplete = rows.dropped[INCOMPLETE]
    gaps = np.isnan(x.values[incomplete])
    lost, total = int(gaps.any(axis=1).sum()), len(rows) + len(incomplete)
    if lost < max(total / 5, 3) or options.missing != "drop":
        return
    values = {"lost": lost, "total": total}
    alone = gaps[gaps.sum(axis=1) == 1].sum(axis=0)  # the rows that each variable alone costs
    if alone.max() > lost / 2:
        text = _(
            "{lost:,} of {total:,} rows were dropped for gaps, {count:,} of them for {name} alone. "
            "Leave that out with `exclude=`, or try `missing=impute`.",
            count=alone.max(),
            name=listed([x.names[alone.argmax()]]),
            **values,
        )
    else:
        text = _(
            "{lost:,} of {total:,} rows were dropped for gaps, and the rest may not be typical. "
            "Try `missing=impute`.",
            **values,
        )
    yield Remark(_("Caution"), text, Weight.CAUTION)


def _partly_measured(rows: Rows, y: Variables) -> Iterator[Remark]:
    """Imputation cannot save these rows, but a model of fewer responses could use them."""
    incomplete = rows.dropped[INCOMPLETE]
    gaps = np.isnan(y.values[incomplete])
    lost, total = int((gaps.any(axis=1) & ~gaps.all(axis=1)).sum()), len(rows) + len(incomplete)
    if lost >= max(total / 5, 3):
        text = _(
            "{lost:,} of {total:,} rows were dropped since they lack some of the responses. A "
            "model of one response at a time can use more of them.",
            lost=lost,
            total=total,
        )
        yield Remark(_("Caution"), text, Weight.CAUTION)


def _refuse_axis_as_variable(x: Variables, options: Options) -> None:
    """Instruments often write a spectrum down a column, beside a column of wavelengths."""
    name = x.names[0]
    if not (x.frame.headers and names_an_axis(name)) or options.samples != "rows" or options.x:
        return
    steps = np.diff(x.values[:20, 0])
    if len(x.values) >= 20 and ((steps > 0).all() or (steps < 0).all()):
        raise InputError(
            _(
                "{name} runs down the rows. If each other column is a spectrum, say "
                "`samples=columns`. If it is a variable like the others, name them all in `x=`.",
                name=listed([name]),
            )
        )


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
