"""A calibration's figures of merit on a test set (Williams 1987; ISO 12099)."""

from typing import NamedTuple, Self

import numpy as np

from xlpls.core.arrays import Array, ratio


class Merit(NamedTuple):
    """Of one response. A figure that these rows cannot give is NaN."""

    rows: int
    rmsep: float
    bias: float  # the mean of predicted − measured
    sep: float  # the standard deviation of those errors
    slope: float  # of predicted on measured
    r2: float  # against the test set's own mean
    rpd: float  # the standard deviation of the measured values, over SEP

    @classmethod
    def of(cls, measured: Array, predicted: Array) -> Self:
        """Rows with no measured value don't count."""
        known = ~np.isnan(measured)
        measured, predicted = measured[known], predicted[known]
        rows, errors = len(measured), predicted - measured
        if not rows:
            return cls(0, *[np.nan] * 6)
        # Taking one value from all first leaves equal values with no spread at all.
        spread = measured - measured[0]
        spread -= spread.mean()
        total, scatter = spread @ spread, np.sum((errors - errors.mean()) ** 2)
        return cls(
            rows,
            float(np.sqrt(np.mean(errors**2))),
            float(errors.mean()),
            float(np.sqrt(ratio(scatter, rows - 1, np.nan))),
            float(1 + ratio(spread @ errors, total, np.nan)),
            float(1 - ratio(errors @ errors, total, np.nan)),
            float(np.sqrt(ratio(total, scatter, np.nan))),
        )

    def is_biased(self, alpha: float) -> bool:
        """Whether the bias is more than chance, by a t test."""
        from scipy.special import stdtrit

        limit = -stdtrit(self.rows - 1, alpha / 2) * self.sep / np.sqrt(self.rows)
        return bool(abs(self.bias) > limit)

    def is_worse_than(self, rmse: float, rows: float, alpha: float) -> bool:
        """The F test of whether RMSEP is above an `rmse` that came from so many `rows`."""
        from scipy.special import fdtri

        return bool(self.rmsep**2 > rmse**2 * fdtri(self.rows, rows, 1 - alpha))
