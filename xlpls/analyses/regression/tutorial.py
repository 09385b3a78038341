"""Five lessons on what PLS output means, on data whose true relation is known."""

from dataclasses import replace

from xlpls.analyses.common.charts import (
    CLOUD,
)
from xlpls.analyses.common.clouds import MOST_ARROWS
from xlpls.analyses.regression.charts import predicted_chart, rmsep_chart, vip_chart
from xlpls.catalogue.chart import LABEL, Chart, Layer
from xlpls.catalogue.looks import FIXED, WHOLE
from xlpls.catalogue.results import Results, Room
from xlpls.catalogue.sheet import Sheet, Shown
from xlpls.catalogue.source import Call, Given
from xlpls.language import _

FOUR = ["0.0000"]


def sheets(results: Results) -> list[Sheet]:
    room = results.room
    return [
        _lessons(),
        _exact(results),
        _scores(room),
        _noise(results),
        _distractors(results),
        _simulation(),
    ]


def _lessons() -> Sheet:
    lessons = [
        [_("Lesson"), _("What it shows")],
        [
            _("The data"),
            _(
                "In the sample, Y1 = 0.3337 X1 + 0.7128 X2 and Y2 = 1.6663 X1 − 1.3128 "
                "X2, exactly. "
                "A second sheet adds noise, and a third adds eight predictors that have "
                "nothing to do with y."
            ),
        ],
        [
            _("1 No noise"),
            _(
                "OLS, PCR and PLS all recover the true coefficients. The first PLS "
                "direction is the "
                "first singular vector of X′Y: the mix of x that covaries most with y."
            ),
        ],
        [
            _("2 Scores"),
            _(
                "The first scores agree too. Later ones differ a little, because PLS deflates: it "
                "removes each component from X before it looks for the next."
            ),
        ],
        [
            _("3 Noise"),
            _(
                "Noise in x shrinks the coefficients away from the truth. With all components the "
                "three methods still agree. With fewer they part: PCR follows x alone, "
                "and PLS follows y as well."
            ),
        ],
        [
            _("4 Distractors"),
            _(
                "Cross-validation shows that the first two components bring most of the "
                "gain. Loadings "
                "and VIP single out X1 and X2. PCR on those alone predicts Y1 better "
                "than OLS on all "
                "ten, and Y2 about as well."
            ),
        ],
        [
            _("5 Simulation"),
            _(
                "Refitting with fresh noise shows each method's bias and spread. Change "
                "noise on the "
                "Settings sheet, and watch both."
            ),
        ],
    ]
    table = Shown(Given("tbl_lessons", lessons), _("One sheet for each lesson"), prose=True)
    return Sheet(_("Lessons"), [[table]], title=_("What PLS output means"))


def _own_responses(results: Results, data: str) -> str:
    """The later lessons keep their sample's responses, whatever is pasted for the first ones."""
    is_sample = data != "data" and list(results.inputs[data].cells[0][:2]) == ["Y1", "Y2"]
    return "y=Y1,Y2" if is_sample else ""


def _coefficients(
    results: Results, method: str, ncomp: int, data: str, suffix: str, note: str
) -> Shown:
    call = Call(
        f"{method}_COEF",
        (results.room.variables + 1, results.room.responses),
        _own_responses(results, data),
        ncomp=ncomp,
        data=data,
        suffix=suffix,
    )
    return Shown(call, method, note, formats=FOUR)


def _exact(results: Results) -> Sheet:
    room = results.room
    notes = {"OLS": _("Least squares."), "PCR": _("Two components."), "PLS": _("Two components.")}
    coefficients = [
        _coefficients(results, method, 2, "data", "", note) for method, note in notes.items()
    ]
    directions = [
        Shown(
            Call("PLS_SVD", (room.variables + room.responses + 1, 2), ncomp="auto"),
            _("Singular vectors of X′Y"),
            _("u for the predictors, v for the responses, then the singular values."),
            formats=FOUR,
        ),
        Shown(
            Call("PLS_WEIGHTS", (room.variables, 2), ncomp=2),
            _("PLS weights"),
            _("The first column equals the first singular vector u."),
            formats=FOUR,
        ),
    ]
    return Sheet(_("1 No noise"), [coefficients, directions])


def _scores(room: Room) -> Sheet:
    tables = [
        Shown(
            Call("PLS_SCORES", (room.rows, 2), ncomp=2),
            _("PLS x scores"),
            _(
                "The first equals Xu1. The second differs a little from Xu2, because PLS "
                "has made it orthogonal to the first."
            ),
            formats=FOUR,
        ),
        Shown(
            Call("PLS_SVD_SCORES", (room.rows, 4), ncomp="auto"),
            _("Scores from the singular vectors"),
            _("Xu and Yv. Since u and v have unit length, these keep the scales of X and of Y."),
            formats=FOUR,
        ),
        Shown(
            Call("PLS_YSCORES", (room.rows, 2), ncomp=2),
            _("PLS y scores, as R gives them"),
            _(
                "R computes Yq/q′q, where the y loading q is not of unit length. The first is thus "
                "Yv1 divided by the length of q, which puts it on the x score's scale, "
                "with a slope of 1."
            ),
            formats=FOUR,
        ),
    ]
    return Sheet(_("2 Scores"), [tables])


def _noise(results: Results) -> Sheet:
    one = _("One component.")
    tables = [
        _coefficients(
            results, "OLS", 2, "noisy", "_noisy", _("As PCR and PLS with all components.")
        ),
        _coefficients(results, "PCR", 1, "noisy", "_noisy", one),
        _coefficients(results, "PLS", 1, "noisy", "_noisy", one),
    ]
    cloud = Call(
        "PLS_PLOT_PREDICTED", (CLOUD[0], 4), _own_responses(results, "noisy"), ncomp=2, data="noisy"
    )
    note = _("With noise, no model puts the points on the line.")
    return Sheet(
        _("3 Noise"),
        [tables],
        [replace(predicted_chart(results, "PLS", cloud), note=note)],
    )


def _distractors(results: Results) -> Sheet:
    room, options = results.room, f"folds=Fold;{_own_responses(results, 'distractors')}"

    def call(name: str, rows: int, columns: int) -> Call:
        return Call(name, (rows, columns), options, ncomp=2, data="distractors")

    comparison = Shown(
        call("REGRESSION_COMPARE", 4, 1 + 2 * room.responses),
        _("Four methods on the same folds"),
        _("OLS has the least error in training, which says little about new rows."),
        formats=[WHOLE, *FOUR * 2 * room.responses],
    )
    tables = [
        Shown(
            call("PLS_LOADINGS", room.variables, 2),
            _("X loadings"),
            _("X1 and X2 make the first component."),
            formats=[FIXED],
            shade="signed",
        ),
        Shown(
            call("PLS_VIP", room.variables, 1),
            "VIP",
            _("Only X1 and X2 are above 1."),
            formats=[FIXED],
            shade="signed",
        ),
        Shown(
            call("PLS_SELECT_PCR", room.variables + 1, room.responses),
            _("PLS-selected PCR"),
            _("PCR on the variables with a VIP of 1 or more."),
            formats=FOUR,
        ),
    ]
    charts = [
        rmsep_chart(call("PLS_PLOT_RMSEP", 21, 4)),
        vip_chart(call("PLS_PLOT_RANKING", MOST_ARROWS, 2)),
    ]
    return Sheet(_("4 Distractors"), [[comparison], tables], charts)


def _simulation() -> Sheet:
    simulation = Call("REGRESSION_SIMULATE", (60, 4), ncomp=2)
    chart = Chart(
        _("Bias and spread"),
        _(
            "Noise in x biases the coefficients, most along the weak second component. Only the "
            "regression on noise-free scores is unbiased, and real data has no such scores. "
            "The first 16 coefficients are drawn."
        ),
        [Layer(simulation, "bars", LABEL, ("bias", "sd"), rows=(0, 16))],
        kind="bar",
        size=(760, 520),
    )
    note = _("Each coefficient without noise, and over many refits with noise added to x and y.")
    return Sheet(
        _("5 Simulation"), [[Shown(simulation, _("Simulation"), note, formats=FOUR)]], [chart]
    )
