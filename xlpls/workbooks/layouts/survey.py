"""The survey report."""

from dataclasses import replace

from xlpls.formulas.survey.analysis import ExportAnalysis
from xlpls.formulas.survey.coding import no_ratings
from xlpls.formulas.survey.plots import CORNERS, CROSS, MOST_RANKED
from xlpls.formulas.survey.structure import MOST_EIGENVALUES
from xlpls.language import _
from xlpls.reading.cells import Cell
from xlpls.reading.errors import InputError
from xlpls.reading.names import listed
from xlpls.reading.survey.codebook import MISSING, NO, YES, Role, said
from xlpls.reading.survey.study import MOST_ITEMS, MOST_SEGMENTS
from xlpls.workbooks.layout import At, Axis, Call, Chart, Entry, Given, Layer, Sheet, Shown
from xlpls.workbooks.results import Results
from xlpls.workbooks.styles import FIXED, MUTED, NEGATIVE, PALETTE, PERCENT, POSITIVE, WHOLE

MOST_CHARTED_OUTCOMES, TEMPLATE_BARS = 6, 25
TWO = "0.00"
_DIVERGING = ("#E08A3C", "#F7D0A8", "#E1E4E8", "#B9D6EE", "#5A9FD4")


def sheets(results: Results) -> list[Sheet]:
    findings = Call("SURVEY_FINDINGS", (60, 1))
    summary = Sheet(
        _("Summary"), [[Shown(findings, _("What was found"), prose=True)]], title=_("Survey report")
    )
    # The findings leave the coded survey in the cache, where all that follows finds it.
    results.table(findings)
    a: ExportAnalysis = results.analysis("SURVEY_FINDINGS")
    if not results.live and a.lacks:
        # With unknown scales the codebook is the way on, so it is written all the same.
        if not a.coded.with_role(Role.UNKNOWN_SCALE):
            raise InputError(a.lacks) if a.coded.variables else no_ratings(a)
        return [summary, _codebook(results)]
    has_outcomes = results.live or bool(a.study.outcomes)
    return [
        summary,
        _answers(results),
        *([_drivers(results), _model(results)] if has_outcomes else []),
        _structure(results),
        _loadings(results),
        *([_segments(results, has_outcomes)] if results.live or a.options.by else []),
        _scores(results),
        _coded(results),
        _codebook(results),
    ]


def _call(results: Results, name: str, room: tuple[int, int], options: str = "") -> Call:
    """A template has every table, and says why in the place of one that its data doesn't allow."""
    return Call(f"SURVEY_{name}", room, options, optional=results.live)


def _allows(results: Results, call: Call) -> bool:
    """A report leaves out a chart that its data doesn't allow. The findings say why."""
    try:
        return results.live or bool(results.table(call))
    except InputError:
        return False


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
        results, "PLOT_ANSWERS", (TEMPLATE_BARS, 6), f"most={TEMPLATE_BARS}" * results.live
    )
    if not _allows(results, bars):
        return Sheet(_("Answers"), [[items]])
    note = _(
        "Favourable answers lie right of the line. On scales of six or more points, the outer "
        "bands hold two."
    )
    if results.live:
        note += " " + _("At most {count} ratings are drawn.", count=TEMPLATE_BARS)
    chart = Chart(
        _("How people answered"),
        note,
        [
            Layer(bars, "spacer", 0, [1]),
            Layer(bars, "bars", 0, range(2, 7), colours=_DIVERGING, values='[<0.045]"";0%'),
        ],
        y=Axis(limits=(0, 2), step=1, ticks=False),
        kind="bar",
        stacked=True,
        size=(980, 110 + 25 * len(results.cells(bars))),
    )
    return Sheet(_("Answers"), [[items, shares]] if results.live else [[items], [shares]], [chart])


def _each_outcome(results: Results, call: Call) -> list[Call]:
    """The call for each outcome of a report; in a template, for the one that Settings names."""
    if results.live or results.options.response:
        return [call]
    names = results.analysis("SURVEY_FIT").drivers.responses
    quoted = [name.replace('"', '""') for name in names]
    return [
        replace(call, options=f'response="{name}"', suffix=f"_y{k}" if k > 1 else "")
        for k, name in enumerate(quoted, 1)
    ]


def _drivers(results: Results) -> Sheet:
    rankings = _each_outcome(results, _call(results, "PLOT_DRIVERS", (MOST_RANKED, 2)))
    room = (CORNERS + CROSS + _item_room(results), 2)
    portfolios = _each_outcome(results, _call(results, "PLOT_PORTFOLIO", room))
    charts = [
        draw(results, call)
        for pair in list(zip(rankings, portfolios, strict=True))[:MOST_CHARTED_OUTCOMES]
        for draw, call in zip((_ranking, _portfolio), pair, strict=True)
        if _allows(results, call)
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
        [Shown(call, _about(results, call, _("Key drivers")), note, formats=formats)]
        for call in _each_outcome(results, table)
    ]
    return Sheet(_("Drivers"), bands, charts)


def _about(results: Results, call: Call, title: str) -> str:
    return title if results.live else f"{title}: {listed([results.table(call).corner])}"


def _ranking(results: Results, call: Call) -> Chart:
    return Chart(
        _about(results, call, _("Drivers")),
        _("Each item's share of what the items explain together. At most 20 are drawn."),
        [Layer(call, "bars", 0, [1, 2], colours=[POSITIVE, NEGATIVE], values='[<0.015]"";0%')],
        y=Axis(_("Share of R²"), (0, None), format="0%"),
        kind="bar",
        stacked=True,
        size=(560, 560),
    )


def _portfolio(results: Results, call: Call) -> Chart:
    first = CORNERS + CROSS
    x, y = Axis(At(call, 1)), Axis(At(call, 2))
    if not results.live:
        cross = results.table(call).values[CORNERS:first]
        low, high = cross.min(axis=0).tolist(), cross.max(axis=0).tolist()
        x, y = replace(x, limits=(low[0], high[0])), replace(y, limits=(low[1], high[1]))
    return Chart(
        _about(results, call, _("Importance and performance")),
        _(
            "The lines are the averages: start at the lower right. An item marked (−) is better "
            "when low, so its mean is turned round. The {count} most important are labelled, "
            "with their rank where a name has no room.",
            count=MOST_RANKED,
        ),
        [
            Layer(call, "guide", 1, [2], rows=(CORNERS, first)),
            Layer(call, "labels", 1, [2], rows=(0, CORNERS)),
            Layer(call, "points", 1, [2], rows=(first, None)),
            Layer(call, "labels", 1, [2], rows=(first, first + MOST_RANKED), colours=PALETTE),
        ],
        x,
        y,
        legend=False,
        size=(760, 560),
    )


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
    chart = Chart(
        _("Scree plot with parallel analysis"),
        _("Components above the line stand out from chance, and are kept."),
        [
            Layer(eigenvalues, "bars", 0, [1], colours=[POSITIVE]),
            Layer(eigenvalues, "trend", 0, [2], colours=[MUTED]),
        ],
        Axis(_("Component")),
        Axis(_("Eigenvalue"), (0, None)),
        kind="column",
        size=(640, 340),
    )
    adequacy = Shown(
        _call(results, "ADEQUACY", (1, 4)),
        _("Do the items suit this analysis?"),
        _("The usual demands are a KMO above 0.6 and a p below 0.05."),
        formats=[FIXED, "#,##0.0", WHOLE, '[<0.001]"< 0.001";0.000'],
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
    return Sheet(_("Structure"), [[adequacy], [components], [variance]], [chart])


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
        return Sheet(_("Loadings"), [[loadings]])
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
            _about(results, call, _("Drivers by segment")),
            note,
            formats=[PERCENT],
            shade="slopes",
        )
        for call in calls
    ]
    return Sheet(
        _("Segments"),
        [[means, *drivers]] if results.live else [[table] for table in (means, *drivers)],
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


def _codebook(results: Results) -> Sheet:
    call = _call(results, "CODEBOOK", (10 * _item_room(results), 5))
    title = _("How each column was read")
    if results.live:
        note = _(
            "To change it, paste its values into the sheet Your codebook, and edit them there."
        )
        return Sheet(_("Codebook"), [[Shown(call, title, note, prose=True)]])
    header, *body = results.cells(call)
    roles, answers = [role.word for role in Role], [said(NO), said(YES)]
    rows: list[list[Cell | Entry]] = [
        [column, Entry(role, choices=roles), Entry(reverse, choices=answers), "", "", note]
        if column
        else ["", "", "", answer, Entry(value), ""]
        for column, role, reverse, answer, value, note in body
    ]
    note = _(
        "Edit the yellow cells and run again: the macro finds this sheet, and the command takes "
        "--codebook. Columns whose role is “{item}”, “{outcome}” or “{indicators}” are analysed. "
        "A value is a number, or “{missing}”.",
        item=Role.ITEM.word,
        outcome=Role.OUTCOME.word,
        indicators=Role.INDICATORS.word,
        missing=said(MISSING),
    )
    table = Shown(Given(call.name, [header, *rows]), title, note, prose=True)
    return Sheet(_("Codebook"), [[table]])
