"""What OPLS adds to the sheets of PLS."""

from collections.abc import Sequence
from typing import NamedTuple

from xlpls.analyses.common.charts import outlined_scores
from xlpls.analyses.common.clouds import MOST_POINTS
from xlpls.analyses.regression.analysis import PlsAnalysis
from xlpls.analyses.regression.opls.tables import MOST_AT_EACH_END, has_one_direction
from xlpls.catalogue.chart import LABEL, At, Axis, Chart, Layer
from xlpls.catalogue.looks import FIXED
from xlpls.catalogue.results import Results
from xlpls.catalogue.sheet import Shown
from xlpls.catalogue.source import Call
from xlpls.language import _, sentences

# Among fewer variables, the markers can be read from the coefficients.
FEWEST_VARIABLES = 15
# A response with more rows than this for each variable is that of a process, not of a study.
MOST_ROWS_PER_VARIABLE = 20


class OplsView(NamedTuple):
    by_variable: Sequence[Shown] = ()
    by_row: Sequence[Shown] = ()
    charts: Sequence[Chart] = ()


def _calls_for_opls(a: PlsAnalysis) -> bool:
    """Whether the job is to find markers among many variables, and not to predict an amount."""
    names = a.data.x.names
    is_long = len(a.data.rows) > MOST_ROWS_PER_VARIABLE * len(names)
    is_calibration = (a.data.x.is_spectrum or is_long) and not a.data.classes
    return has_one_direction(a) and len(names) >= FEWEST_VARIABLES and not is_calibration


def opls_view(results: Results) -> OplsView:
    if not _calls_for_opls(results.analysis("PLS_SUMMARY")):
        return OplsView()
    room = results.room
    markers = Shown(
        Call("OPLS_SPLOT", (room.variables, 2), optional=True),
        _("S-plot"),
        _("Each variable's covariance and correlation with the predictive score."),
        formats=[None, FIXED],
        shade="signed",
    )
    vip = Shown(
        Call("OPLS_VIP", (room.variables, 1), optional=True),
        _("Predictive VIP"),
        _("Of the predictive component of OPLS alone."),
        formats=[FIXED],
        shade="signed",
    )
    scores = Shown(
        Call("OPLS_SCORES", (room.rows, room.components), optional=True),
        _("OPLS scores"),
        _("The same model as PLS, turned so that one component holds all that predicts."),
    )
    note = _(
        "Left to right is what predicts; up and down is unrelated to it. These rows were fitted, "
        "so even noise looks separated here: judge by the cross-validation."
    )
    if results.may(results.analysis("OPLS_SCORES").model.ncomp == 1):
        note = sentences(note, _("A model of one component is drawn with two."))
    charts = [outlined_scores(results, "OPLS", _("OPLS scores"), note, optional=True), _s_plot()]
    return OplsView([markers, vip], [scores], charts)


def _s_plot() -> Chart:
    named = 2 * MOST_AT_EACH_END
    points = Call("OPLS_PLOT_S", (MOST_POINTS + 2 * named + 2, 4), optional=True)
    return Chart(
        _("S-plot"),
        _(
            "Each point is a variable, and the markers lie at the two ends. Standardised "
            "variables lie on a line; Pareto scaling spreads them into an S."
        ),
        [
            Layer(points, "hidden", "x", "guide"),
            Layer(points, "points", "x", "series"),
            Layer(points, "names", "x", "guide", rows=(0, named)),
        ],
        Axis(At(points, "x")),
        Axis(At(points, LABEL), (-1, 1), 0.5),
        size=(560, 600),
    )
