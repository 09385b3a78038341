"""One finding of `xlpls doctor`, and the trial calculation that it gives each host."""

import math
from typing import Any, NamedTuple

# Two variables correlated by 0.8 have the eigenvalues 1.8 and 0.2.
TRIAL_FORMULA = "PCA_VARIANCE"
TRIAL_DATA = (("a", "b"), (1.0, 1.0), (2.0, 3.0), (3.0, 2.0), (4.0, 4.0))
TRIAL_IN_A_CELL = f"=INDEX({TRIAL_FORMULA}(A1:B5),2,2)"


class Check(NamedTuple):
    ok: bool
    text: str
    remedy: str = ""


def verdict(ok: bool, good: str, bad: str, remedy: str) -> Check:
    return Check(True, good) if ok else Check(False, bad, remedy)


def is_first_eigenvalue(value: Any) -> bool:
    return isinstance(value, float) and math.isclose(value, 1.8)
