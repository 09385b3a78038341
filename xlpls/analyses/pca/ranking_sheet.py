"""The sheet of a ranking, which a report has only when it is asked for."""

from dataclasses import replace

import numpy as np

from xlpls.analyses.pca.analysis import PcaAnalysis
from xlpls.analyses.pca.ranking import Ranking, direction_caution, equation, ranks, sign_caution
from xlpls.catalogue.chart import LABEL, Axis, Chart, Layer
from xlpls.catalogue.looks import FIXED, PERCENT, WHOLE
from xlpls.catalogue.results import Results
from xlpls.catalogue.sheet import Sheet, Shown
from xlpls.catalogue.source import Call, Given
from xlpls.language import _, sentences

MOST_LISTED, MOST_BARS = 200, 50


def ranking_sheets(results: Results) -> list[Sheet]:
    """None in a template, which has `row_ranks` and `variable_weights` on its other sheets."""
    a: PcaAnalysis = results.analysis("PCA_SUMMARY")
    if not results.fixed(a.options.wants_ranking, False):
        return []
    order = [] if a.data.is_matrix else [_league_table(a)]
    weights = variable_weights(results)
    weights = replace(weights, note=sentences(weights.note, direction_caution(a)))
    tables = [_component_weights(a), *order, weights]
    return [Sheet(_("Ranking"), [[table] for table in tables])]


def row_ranks(results: Results) -> Shown:
    call = Call("PCA_RANKING", (results.room.rows, 2))
    note = _("The mean of the scores, weighted by their eigenvalues. Rank 1 is the highest.")
    return Shown(call, _("Ranking"), note, formats=[None, WHOLE])


def variable_weights(results: Results) -> Shown:
    note = _(
        "Weights are for the scaled variables. In the data's own units, the composite score is "
        "the intercept plus each coefficient times its variable, after any pre-treatment."
    )
    formats = [FIXED, "General"]  # coefficients differ in size as much as the variables' units
    call = Call("PCA_RANKING_WEIGHTS", (results.room.variables + 1, 2))
    return Shown(call, _("Weights of the variables"), note, formats=formats, leading_rows=1)


def _league_table(a: PcaAnalysis) -> Shown:
    scores = Ranking.of(a).scores
    places, order = ranks(scores), np.argsort(-scores, kind="stable")[:MOST_LISTED]
    heading = _("Composite score")
    lines = [(a.data.rows.name(row), float(scores[row]), int(places[row])) for row in order]
    table = Given("tbl_ranking_order", [[a.data.rows.title, heading, _("Rank")], *lines])
    bars = min(len(order), MOST_BARS)
    chart = Chart(
        _("Ranking"),
        _("The first {count} are drawn.", count=bars) if bars < len(scores) else "",
        [Layer(table, "bars", LABEL, heading, rows=(0, bars))],
        y=Axis(heading),
        kind="bar",
        size=(500, 110 + 18 * bars),
    )
    note = _("A score of 0 is the average.")
    if len(order) < len(scores):
        note = sentences(note, _("The sheet Samples has the rank of every row."))
    return Shown(table, _("Rows in order of rank"), note, formats=[None, WHOLE], charts=[chart])


def _component_weights(a: PcaAnalysis) -> Shown:
    found = Ranking.of(a)
    model = found.model
    values = np.column_stack([model.score_variances, model.x_shares, found.component_weights])
    lines = [
        [name, *row] for name, row in zip(a.components(model.ncomp), values.tolist(), strict=True)
    ]
    header = [_("Component"), _("Eigenvalue"), _("Contribution ratio"), _("Weight")]
    return Shown(
        Given("tbl_ranking_components", [header, *lines]),
        _("Weights of the components"),
        sentences(equation(a), sign_caution(a)),
        formats=[None, PERCENT, FIXED],
    )
