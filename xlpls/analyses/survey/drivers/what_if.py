"""What if an item's mean moved? The PLS model's answer, in plain formulas."""

import numpy as np

from xlpls.analyses.survey.analysis import SURVEY, ExportAnalysis
from xlpls.analyses.survey.charts import about
from xlpls.analyses.survey.drivers import importance
from xlpls.analyses.survey.drivers.tables import predicting
from xlpls.analyses.survey.layout import TWO, allowed, each_outcome, survey_call
from xlpls.analyses.survey.study import scale_ends, weighted_means
from xlpls.catalogue.formula import Topic, formula
from xlpls.catalogue.results import Results
from xlpls.catalogue.sheet import Shown
from xlpls.catalogue.source import Call, Computed, Given, InputCell, cells_of
from xlpls.catalogue.table import Table
from xlpls.cells import Cell
from xlpls.language import N_, _

TEMPLATE_ITEMS = 30
SIGNED = "+0.000;-0.000;0.000"
_LABEL, _MEAN, _EFFECT, _LOW, _HIGH = range(5)  # the columns of SURVEY_EFFECTS


@formula(
    SURVEY,
    "EFFECTS",
    Topic.MODEL,
    N_(
        "The outcome of a survey export, then its items from the most important down: the mean, "
        "the outcome's change for one point more (by PLS), and the ends of the scale."
    ),
)
def effects(a: ExportAnalysis) -> Table:
    d = predicting(a)
    k, data = d.response, d.data
    mean = weighted_means(d.problem.y, data.weights)[k]
    outcome = [mean, np.nan, *scale_ends(a.study.outcomes)[k]]
    order = importance.by_importance(d, k)[: a.options.most]
    items = np.column_stack([data.means, d.model.coefficients[:, k], data.ends])[order]
    return Table(
        d.responses[k],
        [_("Mean"), _("Effect of one point"), _("Scale from"), _("Scale to")],
        [d.responses[k], *(data.x.names[j] for j in order)],
        np.vstack([outcome, items]),
    )


def what_if_tables(results: Results) -> list[Shown]:
    """For each outcome that can be predicted."""
    most = results.fixed("", f"most={TEMPLATE_ITEMS}")
    call = survey_call(results, "EFFECTS", (TEMPLATE_ITEMS + 1, 4), most)
    calls = allowed(results, each_outcome(results, call))
    return [table for own in calls for table in _tables(results, own)]


def _tables(results: Results, call: Call) -> list[Shown]:
    cells = results.cells(call)
    name = f"tbl_what_if{call.suffix}"

    def figure(row: int, column: int) -> Cell | Computed:
        """A report spells it out. A template reads it from the formula's table, further down."""
        value = cells[row][column]
        return results.fixed(value, Computed(cells_of(call.name, row, column), value))

    def term(row: int, column: int) -> str:
        return results.fixed(str(cells[row][column]), cells_of(call.name, row, column))

    lines: list[list[Cell | Computed | InputCell]] = [
        [
            _("Item"),
            _("Mean now"),
            _("Move it by"),
            _("Mean then"),
            _("Effect of one point"),
            _("Predicted change"),
        ]
    ]
    for row in range(2, len(cells)):
        now, move, effect = (cells_of(name, row - 1, column) for column in (1, 2, 4))
        then = f"{now}+{move}"
        if results.may(cells[row][_LOW] is not None):
            low, high = term(row, _LOW), term(row, _HIGH)
            is_off = f"AND(ISNUMBER({low}),OR({then}<{low},{then}>{high}))"
            then = f'IF({is_off},"{_("Off the scale")}",{then})'
        has_item = isinstance(cells[row][_MEAN], float)
        lines.append(
            [
                figure(row, _LABEL),
                figure(row, _MEAN),
                InputCell(0 if has_item else None, digits=TWO),
                Computed(f'IF(ISNUMBER({now}),{then},"")', cells[row][_MEAN]),
                figure(row, _EFFECT),
                Computed(f'IF(ISNUMBER({now}),{move}*{effect},"")', 0.0 if has_item else ""),
            ]
        )
    now, change = (cells_of(f"{name}_outcome", 1, column) for column in (1, 2))
    outcome: list[list[Cell | Computed]] = [
        [_("Outcome"), _("Mean now"), _("Predicted change"), _("Mean then")],
        [
            figure(1, _LABEL),
            figure(1, _MEAN),
            Computed(f"SUM({cells_of(name, 1, 5, rows=len(lines) - 1)})", 0.0),
            Computed(f'IF(ISNUMBER({now}),{now}+{change},"")', cells[1][_MEAN]),
        ],
    ]
    caveat = _(
        "This is association, not cause: it shows how people who answer that much higher tend to "
        "rate the outcome, by the PLS model. Changing the thing itself may do more, or less."
    )
    how = _("Type into the yellow cells how far each mean moves, such as 0.2 or -0.1.")
    title = about(results, call, _("What if"))
    moves = Given(name, lines)
    shown = [
        Shown(Given(f"{name}_outcome", outcome), title, caveat, formats=[TWO, SIGNED, TWO]),
        Shown(moves, _("Move the items"), how, formats=[TWO, TWO, TWO, SIGNED, SIGNED]),
    ]
    source = Shown(call, _("The model behind it"), formats=[TWO, SIGNED, "0", "0"])
    return results.fixed(shown, [*shown, source])
