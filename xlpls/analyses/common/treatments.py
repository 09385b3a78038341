"""The options that change x before it is modelled: imputation, then the pre-treatments."""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from xlpls.analyses.common.options import SEARCH, TreatmentOptions
from xlpls.core.arrays import Array
from xlpls.core.recipe import Recipe, Treatment
from xlpls.core.treatments import TREATMENTS, NotPositiveError, Savgol, Settings, TrainingRows
from xlpls.errors import InputError
from xlpls.language import _
from xlpls.reading.columns.names import listed
from xlpls.reading.columns.usable import Variables
from xlpls.reading.dataset import Dataset
from xlpls.reading.remarks import Remark, Weight
from xlpls.reading.spectra.axis import off_axis
from xlpls.reading.spectra.regions import region_widths


def make_recipe(x: Variables, options: TreatmentOptions) -> Recipe:
    """The steps that the options ask for, once it is clear that they suit these columns."""
    if SEARCH in options.pretreat:
        raise InputError(
            _(
                "`pretreat=search` needs a response to judge by. Use PLS or PCR, or name a "
                "treatment."
            )
        )
    if not options.pretreat:
        return Recipe(imputes=options.missing == "impute")
    indicators = [k for k, j in enumerate(x.columns) if j in x.categories]
    if beside := [*indicators, *_beside_spectrum(x, options)]:
        own = np.setdiff1d(np.arange(len(x.columns)), beside)
        measured = Variables(x.frame, [x.columns[k] for k in own], x.values[:, own])
        return make_recipe(measured, options).within(own)
    width = x.values.shape[1]
    for name in options.pretreat:
        if width < (least := TREATMENTS[name].least_columns):
            raise InputError(
                _("`pretreat={name}` needs at least {count} columns.", name=name, count=least)
            )
    smooths = Savgol.name in options.pretreat
    parts = region_widths(x) if smooths else (width,)
    settings = Settings(parts, options.window, options.polyorder, options.derivative)
    if smooths:
        _check_window(settings, x)
    return Recipe.of(options.pretreat, settings, imputes=options.missing == "impute")


def fit_treatment(data: Dataset, options: TreatmentOptions) -> tuple[Treatment, Array]:
    """The treatment as fitted to all rows, and those rows treated."""
    with naming_cells(data):
        return make_recipe(data.x, options).fit(TrainingRows(data.x.values, None, data.weights))


def mixed_spectrum(x: Variables, options: TreatmentOptions) -> Iterator[Remark]:
    """What becomes of columns that x= has put beside a pre-treated spectrum."""
    if not (beside := _beside_spectrum(x, options)):
        return
    names = listed([x.names[k] for k in beside], 2)
    if SEARCH in options.pretreat:
        text = _(
            "`pretreat=search` treats {names} as part of the spectrum, which distorts both. Search "
            "on the spectrum alone, and then name the treatment that wins.",
            names=names,
        )
        yield Remark(_("Caution"), text, Weight.CAUTION)
    else:
        text = _("Only the spectrum was pre-treated, and not {names}.", names=names)
        yield Remark(_("Pre-treatment"), text)


def _beside_spectrum(x: Variables, options: TreatmentOptions) -> list[int]:
    """The variables that a step across columns must leave alone. A logarithm suits any."""
    if not set(options.pretreat) - {"log"}:
        return []
    return sorted(off_axis(x.names, range(len(x.columns)), x.values))


@contextmanager
def naming_cells(data: Dataset) -> Iterator[None]:
    """Around the treating of these rows, so that a value that a step can't take is named."""
    try:
        yield
    except NotPositiveError as error:
        row, column = int(data.rows.positions[error.row]), data.x.columns[error.column or 0]
        values = {"where": data.x.frame.where(row, column), "name": error.step}
        if error.column is None:
            message = _(
                "The row of {where} has too few values above 0 for `pretreat={name}`, which "
                "divides by its size. Correct the row, or leave it out.",
                **values,
            )
        else:
            message = _(
                "{where} is 0 or less when it reaches `pretreat={name}`, which needs values above "
                "0. Correct it, leave out its row or column, or for zeros use `zeros=replace`.",
                **values,
            )
        raise InputError(message) from None


def _check_window(settings: Settings, x: Variables) -> None:
    window, order, derivative = settings.window, settings.polyorder, settings.derivative
    width, shortest = sum(settings.regions), min(settings.regions)
    if window % 2 == 0 or not derivative <= order < window <= width:
        raise InputError(
            _(
                "Savitzky-Golay needs an odd window, and derivative ≤ polyorder < window ≤ the "
                "number of columns. Here they are {derivative}, {order}, {window} and {width}.",
                derivative=derivative,
                order=order,
                window=window,
                width=width,
            )
        )
    if shortest < window:
        first = sum(settings.regions[: settings.regions.index(shortest)])
        raise InputError(
            _(
                "Savitzky-Golay never runs across a break in the spectrum, and the region from "
                "{first} to {last} is narrower than `window={window}`. Use a smaller window, or "
                "leave that region out.",
                first=x.names[first],
                last=x.names[first + shortest - 1],
                window=window,
            )
        )
