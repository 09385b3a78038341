"""The account of how a table was read: remarks that each name the option that overrules them."""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from xlpls.cells import as_text
from xlpls.core.arrays import Array, Mask
from xlpls.language import _
from xlpls.reading.columns.detection_limits import detection_remarks, undetected_zero_remarks
from xlpls.reading.columns.missing_codes import has_na_as_label
from xlpls.reading.columns.names import listed, names_a_sample
from xlpls.reading.columns.roles import Roles
from xlpls.reading.columns.usable import Variables
from xlpls.reading.options import Options
from xlpls.reading.remarks import Remark, Weight
from xlpls.reading.rows.selection import INCOMPLETE, Rows
from xlpls.reading.spectra.axis import off_axis

_MANY_LOST, _FEWEST_LOST = 0.2, 3  # the share and the number of rows that are worth a caution
_USUAL_SHARE = 0.8  # metabolomics' "80% rule" for keeping a variable


def remarks(
    rows: Rows, x: Variables, y: Variables | None, roles: Roles, options: Options
) -> Iterator[Remark]:
    """`x` and `y` hold every row, used or not."""
    frames = list(dict.fromkeys(part.frame for part in filter(None, (y, x))))
    yield from dict.fromkeys(remark for frame in frames for remark in frame.remarks)
    if coded := [f.names[j] for f in frames for j in f.worded if has_na_as_label(*f.worded[j])]:
        text = _(
            "NA is taken as a label like the others in {names}. If it means no value, say "
            "`gap_codes=NA`.",
            names=listed(list(dict.fromkeys(coded)), 3),
        )
        yield Remark(_("Labels"), text)
    if INCOMPLETE in rows.dropped:
        yield from _many_lost(rows, x, options)
        if y:
            yield from _partly_measured(rows, y)
    if x.frame.headers and not options.x:
        yield from _identifiers_as_variables(x, rows.used)
        yield from _beside_a_curve(x)
    if y and roles.classify and options.classes is None:
        yield from _mixed_classes(y)
    if options.sample_size:
        text = _("`sample_size` has no effect, since the table is no correlation matrix.")
        yield Remark(_("Settings"), text)
    if x.categories:
        names = listed([x.frame.names[j] for j in x.categories], 4)
        yield Remark(_("Categories"), _("{names}: a 0/1 variable for each category.", names=names))
    yield from replaced_values(x, y, rows.used, options)


def replaced_values(
    x: Variables, y: Variables | None, used: Mask, options: Options
) -> Iterator[Remark]:
    parts = [x] if y is None else [y, x]
    yield from _code_remarks(*parts)
    for part in parts if options.below_detection != "missing" else ():
        yield from detection_remarks(part, used)
    if options.zeros_are_undetected:
        yield from undetected_zero_remarks(x, used)


def _code_remarks(*parts: Variables) -> Iterator[Remark]:
    counts = Counter[str]()
    for part in filter(lambda part: part.gap_codes, parts):
        written = part.frame.numbers[:, part.columns]
        coded = np.isin(written, part.gap_codes) & np.isnan(part.values)
        counts += Counter(dict(zip(part.names, coded.sum(axis=0).tolist(), strict=True)))
    if not counts:
        return
    text = _(
        "{codes} was taken as a missing value in {count:,} cells ({names}), where nothing else is "
        "negative. If it is a true value, say `gap_codes=none`.",
        codes=listed(sorted({as_text(code) for part in parts for code in part.gap_codes}), 3),
        count=counts.total(),
        names=listed([name for name, _count in counts.most_common(3)], 2),
    )
    yield Remark(_("Missing values"), text, Weight.CAUTION)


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


def _identifiers_as_variables(x: Variables, used: Mask) -> Iterator[Remark]:
    """A header alone is too little to leave a column out on, but enough to mention it."""
    whole = np.flatnonzero(x.values[used.argmax()] % 1 == 0).tolist()
    if names := [x.names[k] for k in whole if names_a_sample(x.names[k])]:
        text = _(
            "{names} is used as a variable. If it only names the samples, say so with `id=`.",
            names=listed(names, 3),
        )
        yield Remark(_("Caution"), text, Weight.CAUTION)


def _beside_a_curve(x: Variables) -> Iterator[Remark]:
    """Reference values beside a spectrum that is rough, or has no wavelengths for headers."""
    beside = off_axis(x.names, range(len(x.columns)), x.values)
    if beside and x.is_spectrum:
        text = _(
            "{names}: used beside {count:,} columns that may be a spectrum. If those alone are the "
            "variables, leave the others out with `exclude=`.",
            names=listed([x.names[k] for k in sorted(beside)], 3),
            count=len(x.columns) - len(beside),
        )
        yield Remark(_("Caution"), text, Weight.CAUTION)


def _many_lost(rows: Rows, x: Variables, options: Options) -> Iterator[Remark]:
    incomplete = rows.dropped[INCOMPLETE]
    missing = np.isnan(x.values[incomplete])
    lost, total = int(missing.any(axis=1).sum()), len(rows) + len(incomplete)
    if lost < max(_MANY_LOST * total, _FEWEST_LOST) or options.missing != "drop":
        return
    values = {"lost": lost, "total": total}
    sparse = (total - missing.sum(axis=0)) / total < _USUAL_SHARE
    saved = lost - int(missing[:, ~sparse].any(axis=1).sum())
    if 0 < sparse.mean() <= 0.5 and saved > lost / 2:
        text = _(
            "{lost:,} of {total:,} rows were dropped for missing values. `min_present={share}` "
            "would keep {saved:,} of them, by leaving out {names}. Or try `missing=impute`.",
            share=_USUAL_SHARE,
            saved=saved,
            names=listed([x.names[k] for k in np.flatnonzero(sparse)], 3),
            **values,
        )
    else:
        text = _(
            "{lost:,} of {total:,} rows were dropped for missing values, and the rest may not be "
            "typical. Try `missing=impute`.",
            **values,
        )
    yield Remark(_("Caution"), text, Weight.CAUTION)


def _partly_measured(rows: Rows, y: Variables) -> Iterator[Remark]:
    """Imputation cannot save these rows, but a model of fewer responses could use them."""
    incomplete = rows.dropped[INCOMPLETE]
    missing = np.isnan(y.values[incomplete])
    lost = int((missing.any(axis=1) & ~missing.all(axis=1)).sum())
    total = len(rows) + len(incomplete)
    if lost >= max(_MANY_LOST * total, _FEWEST_LOST):
        text = _(
            "{lost:,} of {total:,} rows were dropped since they lack some of the responses. A "
            "model of one response at a time can use more of them.",
            lost=lost,
            total=total,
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
