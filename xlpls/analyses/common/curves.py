"""The chart table of curves along a spectrum."""

from collections.abc import Sequence

import numpy as np

from xlpls.analyses.common.analysis import ModelAnalysis
from xlpls.catalogue.analysis import shared
from xlpls.catalogue.table import Table
from xlpls.core.arrays import Array, Indices
from xlpls.language import _
from xlpls.reading.columns.names import wavelengths

# A template draws no more points along a spectrum, since each costs time at every edit.
MOST_LIVE_POINTS = 250


def curves(
    a: ModelAnalysis, headers: Sequence[str], values: Array, guides: Array, most: int
) -> Table:
    """Columns: each variable's position, then `values`. Thinning keeps the peaks of `guides`.

    A template's chart asks with `most=` whatever its data is, and is empty unless it is spectra.
    """
    names = a.variables
    if a.options.most and not a.data.x.is_spectrum:
        title = _("These variables are not a spectrum, so nothing is drawn.")
        blank = np.full((1, 1 + len(headers)), np.nan)
        return Table(_("Variable"), [title, *[" "] * len(headers)], [" "], blank)
    positions = _positions(a)
    title = _axis_title(names[0]) if positions else _("Variable number")
    kept = _peaks_and_troughs(guides, a.options.most or most)
    table = np.column_stack([positions or np.arange(len(names)) + 1, values])
    return Table(_("Variable"), [title, *headers], [names[j] for j in kept], table[kept])


@shared
def _positions(a: ModelAnalysis) -> list[float] | None:
    return wavelengths(a.variables)


def _axis_title(name: str) -> str:
    titles = {
        "nm": _("Wavelength (nm)"),
        "cm-1": _("Wavenumber (cm⁻¹)"),
        "ppm": _("Chemical shift (ppm)"),
    }
    found = (title for unit, title in titles.items() if name.casefold().endswith(unit))
    return next(found, _("Position in the spectrum"))


def _peaks_and_troughs(guides: Array, most: int) -> Indices:
    """Min-max decimation: the ends, and each guide's highest and lowest point in each interval."""
    count, width = guides.shape
    if count <= most:
        return np.arange(count)
    intervals = max((most - 2) // (2 * width), 1)
    length = -(-count // intervals)
    padded = np.pad(guides, ((0, -count % length), (0, 0)), "edge").reshape(-1, length, width)
    starts = np.arange(0, count, length)[:, None]
    extremes = starts + np.hstack([padded.argmin(axis=1), padded.argmax(axis=1)])
    return np.union1d(extremes, [0, count - 1])
