"""What to say of measured amounts, such as metabolites or elements, and of their pre-treatment."""

import numpy as np

from xlpls.analyses.common.analysis import ModelAnalysis
from xlpls.catalogue.finding import Finding, Findings, Rank
from xlpls.core.arrays import Array
from xlpls.core.block import Scaling
from xlpls.core.treatments import Savgol
from xlpls.language import _, joined, sentences

RELATIVE = {"sum", "pqn", "clr"}  # the treatments that divide a row by its own level
# Logs are advised where most columns are this skewed, which normal ones of 20 rows hardly ever are.
FEWEST_ROWS, FEWEST_VARIABLES, SKEWED = 20, 5, 1.5
SAMPLED = 2000  # rows, which are plenty to judge a skew


def treatment_findings(a: ModelAnalysis) -> Findings:
    steps, topic = a.options.pretreat, _("Pre-treatment")
    if steps and "search" not in steps:
        text = _(
            "The variables were first treated by {steps}.", steps=joined(_step(a, s) for s in steps)
        )
        if RELATIVE.intersection(steps):
            text = sentences(text, _("Each is thus relative to the rest of its sample."))
        yield Finding(topic, text, Rank.NOTE)
    if "clr" in steps and a.x.scaling is Scaling.UNIT and a.options.scaling == "auto":
        text = _(
            "The log-ratios were standardised, though they share one unit. For the usual "
            "compositional analysis, set `scaling=none`."
        )
        yield Finding(topic, text, Rank.ADVICE)
    if not (steps or a.data.is_matrix or a.data.x.is_spectrum) and _calls_for_logs(a.data.x.values):
        text = _(
            "Most variables have a long tail of high values, so a few rows weigh heavily. Try "
            "`pretreat=log`."
        )
        yield Finding(topic, text, Rank.ADVICE)


def _step(a: ModelAnalysis, name: str) -> str:
    """A step in enough detail for a paper's methods."""
    if name != Savgol.name:
        return name
    options = a.options
    values = {"window": options.window, "order": options.polyorder, "number": options.derivative}
    if options.derivative:
        return _(
            "Savitzky-Golay derivative {number} (window {window}, polynomial order {order})",
            **values,
        )
    return _("Savitzky-Golay smoothing (window {window}, polynomial order {order})", **values)


def _calls_for_logs(x: Array) -> bool:
    if len(x) < FEWEST_ROWS or x.shape[1] < FEWEST_VARIABLES or not np.nanmin(x) > 0:
        return False
    rows = x[:: len(x) // SAMPLED + 1]
    centred = np.nan_to_num(rows - np.nanmean(rows, axis=0))
    squares = centred**2
    is_skewed = (squares * centred).mean(axis=0) > SKEWED * squares.mean(axis=0) ** 1.5
    return bool(is_skewed.mean() > 0.5)
