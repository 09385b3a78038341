"""What went into a model: the rows and columns used and left out, and the settings in force."""

from collections.abc import Iterable, Iterator
from typing import TypeAlias

import numpy as np

from xlpls.analyses.common.analysis import ModelAnalysis
from xlpls.catalogue.finding import Sentences
from xlpls.catalogue.table import Table
from xlpls.language import N_, _
from xlpls.reading.columns.names import listed
from xlpls.reading.dataset import Dataset
from xlpls.reading.remarks import Weight

Line: TypeAlias = tuple[str, str | float]

SUMMARY_HELP = N_(
    "The rows used and dropped, the columns left out and why, and the settings in force."
)


def summary_table(a: ModelAnalysis, settings: Iterable[Line], more: Iterable[Line] = ()) -> Table:
    """What every model says, around the analysis' own `settings`, and before any `more`."""
    lines = [
        *_data_lines(a),
        (_("Header row"), _("yes") if a.data.x.frame.headers else _("no")),
        (_("Components"), a.model.ncomp),
        *settings,
        ("missing", a.options.missing),
        ("seed", a.options.seed),
        *more,
    ]
    return Table.of(_("Entry"), [_("Value")], lines)


def scaling_lines(a: ModelAnalysis) -> Iterator[Line]:
    options = a.options
    yield "standardize", "TRUE" if options.standardize else "FALSE"
    if options.scaling != "auto":
        yield "scaling", options.scaling
    yield "divisor", options.divisor
    if options.pretreat:
        yield "pretreat", ", ".join(options.pretreat)
    if "savgol" in options.pretreat:
        yield "window", options.window
        yield "polyorder", options.polyorder
        yield "derivative", options.derivative


def left_out(data: Dataset) -> Sentences:
    """A topic and a sentence for each reason that rows or columns were left out."""
    yield from ((remark.topic, remark.text) for remark in data.rows.left_out())
    for reason in dict.fromkeys(reason for _name, reason in data.left_out):
        names = [name for name, why in data.left_out if why == reason]
        text = _("{names} ({reason}).", names=listed(names, 12), reason=_(reason))
        yield _("Variables left out") if data.rows.across else _("Columns left out"), text


def _data_lines(a: ModelAnalysis) -> Iterator[Line]:
    data, names = a.data, a.variables
    if not data.is_matrix:
        yield _("Rows used"), len(data.rows)
        yield _("Rows dropped"), len(data.rows.used) - len(data.rows)
    elif a.options.sample_size:
        yield "sample_size", a.options.sample_size
    yield _("Variables"), len(names)
    yield from left_out(data)
    yield from (
        (remark.topic, remark.text) for remark in a.remarks if remark.weight is not Weight.ADVICE
    )
    if constant := [names[j] for j in np.flatnonzero(~a.x.varies)]:
        yield _("Constant, so with weight 0"), listed(constant, 12)
    if data.imputed:
        yield _("Values imputed"), data.imputed
    if data.weights is not None:
        yield _("Effective number of rows"), round(a.x.effective_rows, 1)
