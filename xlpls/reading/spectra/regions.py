"""Where a spectrum is broken: by columns that were left out, or by a jump in its axis."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from xlpls.core.arrays import Array, Mask
from xlpls.reading.columns.usable import Variables
from xlpls.reading.spectra.axis import last_decimal, series

# A step is judged against this many on each side, since an axis may widen or narrow as it goes.
NEARBY = 5
_JUMP = 1.5  # usual steps: one column left out of an even axis makes a step of 2
_MOST_JUMPS = 0.1  # as a share of the steps


def region_widths(x: Variables) -> tuple[int, ...]:
    """The number of columns in each unbroken region."""
    width = len(x.columns)
    if width < 3:
        return (width,)
    skipped = np.abs(np.diff(x.columns))
    breaks = skipped > np.median(skipped)
    axis = next(iter(series(x.names)), {})
    if len(axis) == width:
        breaks = _jumps(np.array(list(axis.values())), breaks)
    return tuple(np.diff([0, *np.flatnonzero(breaks) + 1, width]).tolist())


def _jumps(positions: Array, skips: Mask) -> Mask:
    """The steps that are too long, or that turn back, as where two detectors overlap."""
    steps = np.diff(positions)
    steps *= np.sign(np.median(steps))
    usual = np.median(sliding_window_view(np.pad(steps, NEARBY, "reflect"), 2 * NEARBY + 1), axis=1)
    # Rounded headers make steps differ by one in their last decimal, which is no jump.
    too_long = steps > np.maximum(_JUMP * usual, usual + _JUMP * last_decimal(positions))
    jumps = too_long | (steps < 0)
    if jumps.mean() > _MOST_JUMPS:
        return skips  # these numbers are names, and no grid
    # A column of something else amid the spectrum is skipped without a jump.
    return np.asarray(jumps | (skips & (steps > _JUMP * usual)))
