"""Process monitoring: which new samples pass the T² or Q limit, from when on, and why."""

from collections.abc import Callable
from typing import TypeVar

import numpy as np

from xlpls.analyses.common.analysis import MODELS, ModelAnalysis
from xlpls.analyses.common.clouds import MOST_POINTS, thinned
from xlpls.analyses.common.findings import leading, remarked
from xlpls.analyses.common.outliers import (
    MOST_NAMED,
    chance_of_a_flag,
    changed_constants,
    furthest,
    is_beyond_chance,
    new_distances,
    none_complete,
)
from xlpls.analyses.common.spectra import bands
from xlpls.analyses.common.summary import left_out
from xlpls.catalogue.chart import At, Axis, Chart, Layer
from xlpls.catalogue.finding import Finding, Findings, Rank
from xlpls.catalogue.formula import Topic, formula
from xlpls.catalogue.looks import WARNING
from xlpls.catalogue.results import Results
from xlpls.catalogue.source import Call
from xlpls.catalogue.table import Table
from xlpls.core.arrays import Array, ratio
from xlpls.errors import InputError
from xlpls.language import N_, _, joined, sentences
from xlpls.reading.dataset import Dataset
from xlpls.reading.frame import Range
from xlpls.reading.remarks import Remark, Weight

A = TypeVar("A", bound=ModelAnalysis)

NEW_FINDINGS_HELP = N_("What the analysis found, together with what it found in the new samples.")
# Fewer rows than this make no run to chart, and none to find a change in.
LEAST_RUN = 10
# With less than this share of a difference, a variable or a band is not worth blaming.
LEAST_CAUSE = 0.1
# A change is named where the share flagged goes from below the first to above the second. Clean
# rows have about 0.1, and more where neighbours are alike.
USUAL, CHANGED = 0.35, 0.7


def has_new_samples(a: ModelAnalysis) -> bool:
    """A template's sheet for them may be empty."""
    return not all(isinstance(given, Range) and _is_empty(given) for given in a.new.values())


def _is_empty(given: Range) -> bool:
    return all(cell in (None, "") for row in given.cells for cell in row)


def on_new_samples(a: A, *parts: Callable[[A], Findings]) -> list[Finding]:
    """The findings of these parts. New samples that don't fit must not hide the other findings."""
    if not has_new_samples(a):
        return []
    try:
        return [finding for part in parts for finding in part(a)]
    except InputError as error:
        return [Finding(_("New samples"), str(error), Rank.CAUTION)]


def unlike_rows(a: ModelAnalysis, consequence: str = "") -> Findings:
    """With a `consequence` for the results of flagged rows, the finding is a caution."""
    (new, rows), topic = a.new_samples(), _("New samples")
    yield from remarked(remark for remark in new.remarks if not _is_known(a, remark))
    yield from (Finding(topic, f"{what}: {text}", Rank.NOTE) for what, text in left_out(new))
    if not len(rows):
        yield Finding(topic, none_complete(new), Rank.CAUTION)
        return
    distances = new_distances(a, rows)
    flagged = furthest(distances)
    counts = {"count": len(flagged), "total": len(rows)}
    if not flagged.size:
        yield Finding(topic, _("None of the {total:,} is unlike the known samples.", **counts))
        return
    names = joined([new.rows.name(row) for row in flagged[:MOST_NAMED]])
    shares = _causes(a, rows[flagged], distances[flagged])
    causes = _in_words(*bands(a.data.x, shares) if a.data.x.is_spectrum else (a.variables, shares))
    is_many = is_beyond_chance(distances, a.options.alpha)
    if len(flagged) <= MOST_NAMED:
        text = _("Unlike the known samples: {rows} ({count:,} of {total:,}).", rows=names, **counts)
        text = sentences(text, causes)
    elif is_many:
        text = _(
            "{count:,} of the {total:,} ({share:.0%}) are unlike the known samples, where chance "
            "would flag about {chance:.0%}.",
            share=len(flagged) / len(rows),
            chance=chance_of_a_flag(a.options.alpha),
            **counts,
        )
        text = sentences(text, causes)
    else:
        text = _(
            "{count:,} of the {total:,} are past a limit, about as many as chance would give. "
            "Furthest out are {rows}.",
            rows=names,
            **counts,
        )
    is_caution = bool(consequence) and (is_many or len(flagged) <= MOST_NAMED)
    if is_caution:
        yield Finding(topic, sentences(text, consequence), Rank.CAUTION)
    else:
        yield Finding(topic, text)
    if is_many:
        yield from _change(new, distances[:, -1])


def _is_known(a: ModelAnalysis, remark: Remark) -> bool:
    """Whether a mere note was made of the known samples already."""
    return remark.weight is not Weight.CAUTION and any(remark.text == r.text for r in a.remarks)


def _in_words(names: list[str], shares: Array) -> str:
    if shares.max() < LEAST_CAUSE:
        return _("The difference is spread over many variables.")
    variables = leading(names, shares, 3, ".0%", least=shares.max() / 4)
    return _("The difference lies most in {variables}.", variables=variables)


def _causes(a: ModelAnalysis, rows: Array, distances: Array) -> Array:
    """Each variable's share in taking these rows past their limits. Every row counts alike."""
    to_t2, to_q = a.distances(a.outlier_model).contributions(a.x.transform(rows))
    is_past = distances[:, :2] > distances[:, 2:4]
    weights = np.where(is_past, ratio(1.0, distances[:, 2:4]), 0.0)
    parts = to_t2.clip(0) * weights[:, :1] + np.nan_to_num(to_q) * weights[:, 1:]
    changed = changed_constants(a, rows)
    parts = np.where(changed.any(axis=1, keepdims=True), changed, parts)
    return np.asarray(ratio(parts, parts.sum(axis=1, keepdims=True)).mean(axis=0))


def _change(new: Dataset, flags: Array) -> Findings:
    """Where the rows turn from mostly usual to mostly flagged, if they do."""
    start = int(np.argmin(np.cumsum(flags - 0.5))) + 1
    before, after = flags[:start], flags[start:]
    if min(len(before), len(after)) >= LEAST_RUN and before.mean() < USUAL < CHANGED < after.mean():
        text = _(
            "Something changed at {row}: {before:.0%} of the rows before it are flagged, and "
            "{after:.0%} from there on.",
            row=new.rows.name(start),
            before=before.mean(),
            after=after.mean(),
        )
        yield Finding(_("New samples"), text)


@formula(
    MODELS,
    "PLOT_MONITOR",
    Topic.CHARTS,
    N_("For a chart: the new samples' T² and Q in row order, with their limits."),
    new=True,
    columns=("row", "T²", "Q", "T² limit", "Q limit"),
)
def plot_monitor(a: ModelAnalysis) -> Table:
    new, rows = a.new_samples()
    distances = new_distances(a, rows)[:, :4]
    drawn = thinned(np.nan_to_num(distances[:, :2]))
    values = np.column_stack([new.rows.positions + 1, distances])[drawn]
    headers = [_("Row of the new samples"), "T²", "Q", _("T² limit"), _("Q limit")]
    return Table(" ", headers, [" "] * len(values), values)


def monitor_charts(results: Results, family: str) -> list[Chart]:
    run = Call(f"{family}_PLOT_MONITOR", (MOST_POINTS, 5))
    if not results.may(len(results.cells(run)) > LEAST_RUN):
        return []
    leading_chart, last = "", None
    if results.fixed(True, False):
        leading_chart, last = _alarming(results, family), float(results.table(run).values[-1, 0])
    texts = {
        "T²": (
            _("T² of the new samples"),
            _("Above the red line, a row is extreme but follows the known pattern."),
        ),
        "Q": (
            _("Q of the new samples"),
            _("Above the red line, a row does not follow the known pattern."),
        ),
    }
    return [
        Chart(
            title,
            note,
            [
                Layer(run, "line", "row", name),
                Layer(run, "guide", "row", f"{name} limit", colours=[WARNING]),
            ],
            Axis(At(run, "row"), (0, last)),
            Axis(name, (0, None)),
            size=(560, 280),
            on_cover=1 if name == leading_chart else 0,
        )
        for name, (title, note) in texts.items()
    ]


def _alarming(results: Results, family: str) -> str:
    """T² or Q, whichever more rows pass, if more are flagged than chance would give."""
    a = results.analysis(f"{family}_NEW_OUTLIERS")
    distances = new_distances(a, a.new_samples()[1])
    if not is_beyond_chance(distances, a.options.alpha):
        return ""
    t2, q = (distances[:, :2] > distances[:, 2:4]).sum(axis=0)
    return "T²" if t2 > q else "Q"
