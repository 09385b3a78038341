"""The sheets of a survey."""

from dataclasses import replace

from xlpls.analyses.survey.analysis import ExportAnalysis
from xlpls.analyses.survey.charts import (
    TEMPLATE_BARS,
    about,
    answer_chart,
    portfolio_chart,
    ranking_chart,
    scree_chart,
)
from xlpls.analyses.survey.codebook import codebook_sheet
from xlpls.analyses.survey.coding import no_ratings
from xlpls.analyses.survey.plots import CORNERS, CROSS, MOST_RANKED
from xlpls.analyses.survey.structure import MOST_EIGENVALUES
from xlpls.catalogue.looks import FIXED, P_VALUE, PERCENT, WHOLE
from xlpls.catalogue.results import Results
from xlpls.catalogue.sheet import Sheet, Shown
from xlpls.catalogue.source import Call, Entry, Given
from xlpls.language import _
from xlpls.reading.cells import Cell
from xlpls.reading.errors import InputError
from xlpls.reading.survey.codebook import Role
from xlpls.reading.survey.study import MOST_ITEMS, MOST_SEGMENTS

MOST_CHARTED_OUTCOMES = 6
TWO = "0.00"


def sheets(results: Results) -> list[Sheet]:
    findings = Call("SURVEY_FINDINGS", (60, 1))
    summary = Sheet(
        _("Summary"), [[Shown(findings, _("What was found"), prose=True)]], title=_("Survey report")
    )
    a: ExportAnalysis = results.analysis("SURVEY_FINDINGS")
    if results.fixed(a.lacks, None):
        # With unknown scales the codebook is the way on, so it is written all the same.
        if not a.coded.with_role(Role.UNKNOWN_SCALE):
            raise InputError(a.lacks) if a.coded.variables else no_ratings(a)
        return [summary, codebook_sheet(results)]
    has_outcomes = results.may(bool(a.study.outcomes))
    return [
        summary,
        _answers(results),
        *([_drivers(results), _model(results)] if has_outcomes else []),
        _structure(results),
        _loadings(results),
        *([_segments(results, has_outcomes)] if results.may(bool(a.options.by)) else []),
        _scores(results),
        _coded(results),
        codebook_sheet(results),
    ]


def _call(results: Results, name: str, room: tuple[int, int], options: str = "") -> Call:
    """A template has every table, and says why in the place of one that its data doesn't allow."""
    return Call(f"SURVEY_{name}", room, options, optional=results.fixed(False, True))


def _stacked(results: Results, tables: list[Shown]) -> list[list[Shown]]:
    """One below the other; but side by side where each keeps room for any number of rows."""
    return results.fixed([[table] for table in tables], [tables])


def _each_outcome(results: Results, call: Call) -> list[Call]:
    return results.for_each(call, lambda: results.analysis("SURVEY_FIT").drivers.responses)


def _item_room(results: Results) -> int:
    return min(results.room.variables, MOST_ITEMS)


def _answers(results: Results) -> Sheet:
    items = Shown(
        _call(results, "ITEMS", (_item_room(results), 7)),
        _("Ratings"),
        _("Of the respondents analysed, before gaps are filled. Top two: the two best answers."),
        formats=[WHOLE, WHOLE, TWO, TWO, PERCENT, "0", "0"],
    )
    shares = Shown(
        _call(results, "DISTRIBUTION", (_item_room(results), 11)),
        _("Share of each answer"),
        _("By the answer's value, which the codebook gives."),
        formats=[PERCENT],
    )
    bars = _call(
        results, "PLOT_ANSWERS", (TEMPLATE_BARS, 6), results.fixed("", f"most={TEMPLATE_BARS}")
    )
    if not results.allows(bars):
        return Sheet(_("Answers"), [[items]])
    return Sheet(_("Answers"), _stacked(results, [items, shares]), [answer_chart(results, bars)])


def _drivers(results: Results) -> Sheet:
    rankings = _each_outcome(results, _call(results, "PLOT_DRIVERS", (MOST_RANKED, 2)))
    room = (CORNERS + CROSS + _item_room(results), 2)
    portfolios = _each_outcome(results, _call(results, "PLOT_PORTFOLIO", room))
    charts = [
        draw(results, call)
        for pair in list(zip(rankings, portfolios, strict=True))[:MOST_CHARTED_OUTCOMES]
        for draw, call in zip((ranking_chart, portfolio_chart), pair, strict=True)
        if results.allows(call)
    ]
    own = [FIXED, FIXED, PERCENT, FIXED, "_W@", '"+";"−";0', FIXED, FIXED]
    formats = [TWO, *own[:4], TWO, PERCENT, *own[4:], *own * results.room.responses]
    room = (_item_room(results), 11 + len(own) * (results.room.responses - 1))
    table = replace(_call(results, "KEY_DRIVERS", room), named="survey_drivers")
    note = _(
        "Johnson's relative weights share out R² among correlated items, and the interval is a "
        "bootstrap's. A VIP above 1 is above average. They show association, not cause."
    )
    bands = [
        [Shown(call, about(results, call, _("Key drivers")), note, formats=formats)]
        for call in _each_outcome(results, table)
    ]
    return Sheet(_("Drivers"), bands, charts)


def _model(results: Results) -> Sheet:
    outcomes = results.room.responses
    fit = Shown(
        _call(results, "FIT", (outcomes, 6)),
        _("How well the items predict"),
        _("Q² is R² on respondents whom the model did not see. Near 0, the mean does as well."),
        formats=[WHOLE, *[FIXED] * 5],
    )
    methods = Shown(
        _call(results, "COMPARE", (4, 1 + 2 * outcomes)),
        _("Methods compared"),
        _("The typical error (RMSEP), in points of the outcome. The lowest CV figure is best."),
        formats=[WHOLE, *[FIXED] * 60],
    )
    equation = Shown(
        _call(results, "SELECT_PCR", (_item_room(results) + 1, outcomes)),
        _("PLS-selected PCR equation"),
        _("The outcome's change for one point of each item. Items that PLS did not select have 0."),
        formats=[FIXED],
    )
    return Sheet(_("Model"), [[fit], [methods], [equation]])


def _structure(results: Results) -> Sheet:
    eigenvalues = _call(results, "PARALLEL", (MOST_EIGENVALUES, 4))
    adequacy = Shown(
        _call(results, "ADEQUACY", (1, 4)),
        _("Do the items suit this analysis?"),
        _("The usual demands are a KMO above 0.6 and a p below 0.05."),
        formats=[FIXED, "#,##0.0", WHOLE, P_VALUE],
    )
    components = Shown(
        _call(results, "COMPONENTS", (results.room.components, 6)),
        _("Rotated components"),
        _(
            "An item counts toward the component on which it loads most, if by 0.3 or more. α "
            "turns round those that load below 0; above 0.7, they measure one thing."
        ),
        formats=[FIXED, PERCENT, PERCENT, PERCENT, WHOLE, FIXED],
    )
    variance = Shown(
        eigenvalues, _("Eigenvalues before rotation"), formats=[FIXED, FIXED, PERCENT, PERCENT]
    )
    return Sheet(_("Structure"), [[adequacy], [components], [variance]], [scree_chart(eigenvalues)])


def _loadings(results: Results) -> Sheet:
    call = _call(results, "LOADINGS", (_item_room(results), 1 + results.room.components))
    loadings = Shown(
        call,
        _("Varimax loadings"),
        _(
            "Each item's correlation with each component. The communality is the share of the "
            "item that they hold together."
        ),
        formats=[TWO],
        shade="correlation",
    )
    if results.live:
        return Sheet(_("Loadings"), [[loadings]])  # the names are among its settings
    rows: list[list[Cell | Entry]] = [[Entry(), name] for name in results.table(call).columns[:-1]]
    names = Shown(
        Given("tbl_survey_names", [[_("Your name for it"), _("Component")], *rows]),
        _("Name the components"),
        _("Type what each component's items have in common."),
    )
    return Sheet(_("Loadings"), [[loadings, names]])


def _segments(results: Results, has_outcomes: bool) -> Sheet:
    items, width = _item_room(results), MOST_SEGMENTS // 2 + 1
    means = Shown(
        _call(results, "SEGMENTS", (items + results.room.components + 1, width)),
        _("Means by segment"),
        _("Scores are standardised: 0 is the average of everyone."),
        formats=[TWO],
    )
    shares = _call(results, "SEGMENT_DRIVERS", (items + 1, width))
    note = _(
        "R², and each item's share of it. A segment is blank if it has under 30 respondents or "
        "under 3 for each item. Small differences may be chance."
    )
    calls = _each_outcome(results, shares) if has_outcomes else []
    drivers = [
        Shown(
            call,
            about(results, call, _("Drivers by segment")),
            note,
            formats=[PERCENT],
            shade="slopes",
        )
        for call in calls
    ]
    return Sheet(
        _("Segments"),
        _stacked(results, [means, *drivers]),
    )


def _scores(results: Results) -> Sheet:
    scores = Shown(
        _call(results, "SCORES", (results.room.rows, 2 + results.room.components)),
        _("Respondents' scores"),
        _(
            "Standardised. The composite score weights each component by its variance. A "
            "respondent who was left out has none."
        ),
        formats=[WHOLE, *[FIXED] * MOST_ITEMS],
    )
    return Sheet(_("Scores"), [[scores]])


def _coded(results: Results) -> Sheet:
    coded = Shown(
        replace(_call(results, "CODE", (results.room.rows, _item_room(results))), named="coded"),
        _("Answers as numbers"),
        _("Every respondent, in the data's order, before gaps are filled. A blank is no answer."),
        formats=["General"],
    )
    return Sheet(_("Coded"), [[coded]])
