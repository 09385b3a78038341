"""The first look at spectra, as measured and as the model sees them, and names for their parts."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from xlpls.analyses.common.analysis import MODELS, ModelAnalysis
from xlpls.analyses.common.curves import MOST_LIVE_POINTS, curves
from xlpls.analyses.common.outliers import excess, own_distances
from xlpls.catalogue.chart import At, Axis, Chart, Layer
from xlpls.catalogue.formula import Topic, formula
from xlpls.catalogue.looks import WARNING
from xlpls.catalogue.results import Results
from xlpls.catalogue.source import Call
from xlpls.catalogue.table import Table
from xlpls.core.arrays import Array, Indices
from xlpls.language import N_, _, sentences
from xlpls.reading.columns.usable import Variables

# From a low response to a high one, and last the colour of the row that is furthest out.
COLOURS = (
    *("#B5D8EE", "#9DCAE7", "#85BBE0", "#6DACD7", "#559DCD", "#3F8CC2"),
    *("#2B7BB4", "#1B6AA4", "#0F5990", "#08487A", "#053761"),
    WARNING,
)
DRAWN = len(COLOURS)
MOST_POINTS = 1000  # along a spectrum, which is two for each pixel
# A peak is the largest value within this share of the spectrum to either side.
PEAK_REACH = 1 / 30
LARGE_SHARE = 1.5  # times the mean share, from which neighbouring variables count as a band


@formula(
    MODELS,
    "PLOT_SPECTRA",
    Topic.CHARTS,
    N_("For a chart: a dozen spectra as they were measured, and then as they are treated."),
    columns=("position", *["raw"] * DRAWN, "treated"),
)
def plot_spectra(a: ModelAnalysis) -> Table:
    rows = _drawn(a)
    raw, labels = a.data.x.values[rows], [a.data.rows.name(row) for row in rows]
    treated = a.treat(raw)
    # Added terms have no measured values.
    raw = np.pad(raw, ((0, 0), (0, treated.shape[1] - raw.shape[1])), constant_values=np.nan)
    guides = np.column_stack([np.nan_to_num(raw).mean(axis=0), treated.mean(axis=0)])
    return curves(a, labels * 2, np.vstack([raw, treated]).T, guides, MOST_POINTS)


def _drawn(a: ModelAnalysis) -> Indices:
    """Rows at even steps through the responses, or else through the data; then the furthest out."""
    y, rows = a.data.y, len(a.data.rows)
    order = np.argsort(y.values[:, 0], kind="stable") if y else np.arange(rows)
    steps = np.linspace(0, rows - 1, DRAWN - 1).round().astype(np.intp)
    return np.append(order[steps], excess(own_distances(a)).argmax())


def spectra_charts(results: Results, family: str) -> list[Chart]:
    """None unless the data are spectra, and one unless they are treated."""
    a = results.analysis(f"{family}_SUMMARY")
    if not results.may(a.data.x.is_spectrum and not a.data.is_matrix):
        return []
    thinning = results.fixed("", f"most={MOST_LIVE_POINTS}")
    spectra = Call(f"{family}_PLOT_SPECTRA", (MOST_LIVE_POINTS, 1 + 2 * DRAWN), thinning)
    values = results.table(spectra).values
    axis = Axis(At(spectra, "position"))

    def chart(title: str, note: str, column: str) -> Chart:
        lines = Layer(spectra, "line", "position", column, colours=COLOURS)
        return Chart(title, note, [lines], axis, size=(560, 280), legend=False)

    if a.data.y:
        note = _("A dozen samples, from light for a low response to dark for a high one.")
    else:
        note = _("A dozen samples, from light for the first rows to dark for the last.")
    note = sentences(note, _("The red one is the furthest from the others."))
    charts = [chart(_("Spectra as measured"), note, "raw")]
    if results.may(not np.array_equal(values[:, 1:-DRAWN], values[:, -DRAWN:])):
        note = _("The same samples as the model sees them, before it centres and scales them.")
        charts.append(chart(_("Spectra after the pre-treatment"), note, "treated"))
    return charts


def peaks(x: Variables, values: Array) -> tuple[list[str], Array]:
    """The variables worth naming, with their values. In a spectrum, a peak speaks for its sides."""
    if not x.is_spectrum:
        return x.names, values
    sizes, reach = np.abs(values), int(len(values) * PEAK_REACH)
    nearby, names = sliding_window_view(np.pad(sizes, reach), 2 * reach + 1), x.names
    # A peak is the largest of its own piece of the spectrum, which leaves few places to try.
    starts = range(0, len(sizes), reach)
    tops = np.array([start + sizes[start : start + reach].argmax() for start in starts])
    kept = tops[nearby[tops].argmax(axis=1) == reach]
    return ([names[j] for j in kept], values[kept]) if kept.size else (names, values)


def bands(x: Variables, shares: Array) -> tuple[list[str], Array]:
    """The variables with their shares. In a spectrum, neighbours with large ones are added up."""
    names, is_large = x.names, shares > LARGE_SHARE * shares.mean()
    if not (x.is_spectrum and is_large.any()):
        return names, shares
    runs = np.flatnonzero(np.diff(is_large, prepend=False, append=False)).reshape(-1, 2)
    labels = ["–".join(dict.fromkeys([names[start], names[end - 1]])) for start, end in runs]
    return labels, np.array([shares[start:end].sum() for start, end in runs])
