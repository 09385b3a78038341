"""The charts of a survey."""

from dataclasses import replace
from itertools import compress

from xlpls.analyses.survey.answers.tables import BANDS
from xlpls.analyses.survey.drivers.plots import AGAINST, CORNERS, CROSS, MOST_RANKED
from xlpls.analyses.survey.phrases import fitted, text_width
from xlpls.catalogue.chart import LABEL, At, Axis, Chart, Layer
from xlpls.catalogue.looks import MUTED, NEGATIVE, PALETTE, POSITIVE
from xlpls.catalogue.results import Results
from xlpls.catalogue.source import Call, Given
from xlpls.language import _, sentences

MOST_BARS = 20  # to a chart, which then fits a page
MOST_ON_COVER = 10  # of many bars or points
FITS_COVER = 14  # bars, of a chart that shares that page with another
WIDTH, HALF_WIDTH, TEMPLATE_WIDTH = 780, 500, 640  # pixels
TITLE_WIDTH = 90  # letters, on two lines of a half chart
SHORT_LABEL = 30  # letters, beside which centred bars still have room
# The order in which the Summary takes its two charts.
_CHOICE, _RANKING, _PORTFOLIO, _NPS, _ANSWERS, _SEGMENTS, _SCREE, _NEXT_CHOICE = range(1, 9)
_DIVERGING = ("#E08A3C", "#F7D0A8", "#E1E4E8", "#B9D6EE", "#5A9FD4")
_VERDICTS = (PALETTE[0], "#9AA3AF")  # clear, and not
_SHARES = '[<0.045]"";0%'


def about(results: Results, call: Call, title: str) -> str:
    """The title with the table's subject, where that cannot change."""
    return results.fixed(titled(title, str(results.cells(call)[0][0])), title)


def titled(title: str, subject: str) -> str:
    return _("{title}: {subject}", title=title, subject=fitted(subject, 60)) if subject else title


def _size(results: Results, height: int) -> tuple[int, int]:
    """A template's tables stand beside its charts."""
    return results.fixed(WIDTH, TEMPLATE_WIDTH), height


def _height(bars: int) -> int:
    return 130 + 24 * bars


def _drawn(results: Results, call: Call, columns: slice, first_row: int = 0) -> list[bool]:
    """Whether each of these columns may have a value. An empty one would stand in the legend."""
    rows = [row[1:][columns] for row in results.cells(call)[1 + first_row :]]
    return [results.may(any(column)) for column in zip(*rows, strict=True)]


def answer_charts(results: Results, bars: Call, question: str, is_first: bool) -> list[Chart]:
    """As many as it takes, of even length."""
    header, *body = results.cells(bars)
    parts = -(-len(body) // MOST_BARS)
    each = -(-len(body) // parts)
    # Centred bars take twice the room, which long labels do not leave them.
    is_centred = results.may(max(text_width(str(row[0])) for row in body) <= SHORT_LABEL)
    offered = [results.may(name != " ") for name in header[2:]]
    notes = [
        _("The higher answers lie right of the line.") if is_centred else "",
        _("On scales of six or more points, the outer bands hold two."),
        results.fixed("", _("At most {count} ratings are drawn.", count=MOST_BARS)),
    ]
    if not results.may(any(" – " in str(name) for name in header) or not bars.options):
        del notes[1]
    charts = []
    for start in range(0, len(body), each):
        rows = start, start + each
        bands = Layer(
            bars,
            "bars",
            LABEL,
            tuple(compress(BANDS, offered)),
            rows=rows,
            colours=[*compress(_DIVERGING, offered)],
            values=_SHARES,
        )
        chart = Chart(
            titled(_("How people answered"), question),
            sentences(*notes) if is_first and not start else "",
            [Layer(bars, "spacer", LABEL, "spacer", rows=rows), bands] if is_centred else [bands],
            y=Axis(limits=(0, 1 + is_centred), step=1, ticks=False),
            kind="bar",
            stacked=True,
            size=_size(results, _height(len(body[slice(*rows)]))),
            on_cover=_ANSWERS if len(body) > 1 else 0,
        )
        charts.append(chart)
    return (
        [_with_brief(charts[0], len(body)), *charts[1:]] if results.fixed(True, False) else charts
    )


def _with_brief(chart: Chart, ratings: int) -> Chart:
    """Of a long grid, the cover has room for the top only."""
    if ratings <= FITS_COVER:
        return chart
    brief = replace(
        chart,
        title=_("The top {count} of {all} ratings", count=MOST_ON_COVER, all=ratings),
        layers=[replace(layer, rows=(0, MOST_ON_COVER)) for layer in chart.layers],
        size=(WIDTH, _height(MOST_ON_COVER)),
    )
    return replace(chart, brief=brief)


def nps_chart(results: Results, shares: Given, question: str) -> Chart:
    """`shares` are those of the detractors, the passives and the promoters."""
    kinds = tuple(map(str, shares.cells[0][1:]))
    return Chart(
        titled(_("Promoters and detractors"), question),
        "",
        [Layer(shares, "bars", LABEL, kinds, colours=_DIVERGING[::2], values=_SHARES)],
        y=Axis(limits=(0, 1), format="0%"),
        kind="bar",
        stacked=True,
        size=_size(results, 130 + 32 * len(shares.cells)),
        on_cover=_NPS if len(shares.cells) <= MOST_ON_COVER + 1 else 0,
    )


def choice_chart(shares: Given, question: str, number: int) -> Chart:
    """`number` is the question's place among those that the findings tell, from 1."""
    return Chart(
        question,
        "",
        [Layer(shares, "bars", LABEL, str(shares.cells[0][1]), colours=[POSITIVE], values="0%")],
        y=Axis(limits=(0, None), format="0%"),
        kind="bar",
        legend=False,
        size=(HALF_WIDTH, _height(len(shares.cells))),
        on_cover=_CHOICE if number == 1 else _NEXT_CHOICE,
    )


def segment_chart(results: Results, call: Call, ends: tuple[float, float] | None) -> Chart:
    """Bars from the scale's low end. Without `ends`, as in a template, they show shares of it."""
    columns = ("mean", "below", "above") if ends else ("place", "place below", "place above")
    is_share = ends in (None, (0, 1))
    bars = Layer(
        call,
        "bars",
        LABEL,
        columns[0],
        colours=[POSITIVE],
        values="0%" if is_share else "0.00",
        whiskers=columns[1:],
    )
    title = _("Mean, as % of the scale") if not ends else _("Share") if is_share else _("Mean")
    return Chart(
        about(results, call, _("Means by segment")),
        _("The whiskers are 95% intervals."),
        [bars],
        y=Axis(title, ends or (0, 1), format="0%" if is_share else "General"),
        kind="bar",
        on_cover=_SEGMENTS if len(results.cells(call)) <= FITS_COVER else 0,
        size=(results.fixed(HALF_WIDTH, TEMPLATE_WIDTH), _height(len(results.cells(call)))),
    )


def shares_by_segment_chart(shares: Given, title: str, measure: str) -> Chart:
    """A cluster of bars for each row, with a bar for each column."""
    series, rows = tuple(map(str, shares.cells[0][1:])), len(shares.cells) - 1
    bars = rows * len(series)
    return Chart(
        title,
        "",
        [Layer(shares, "bars", LABEL, series, values="0%")],
        y=Axis(measure, (0, None), format="0%"),
        kind="bar",
        size=(HALF_WIDTH, 170 + 8 * rows + 15 * bars),
        on_cover=_SEGMENTS if bars <= MOST_BARS else 0,
    )


def ranking_chart(results: Results, call: Call) -> Chart:
    has_lowering = _drawn(results, call, slice(2))[1]
    bars = Layer(
        call,
        "bars",
        LABEL,
        "share",
        most=1 + has_lowering,
        colours=[POSITIVE, NEGATIVE],
        values='[<0.025]"";0%',
        whiskers=("below", "above"),
    )
    count = len(results.cells(call)) - 1
    note = _("Each item's share of what the items explain together, with its 95% interval.")
    limit = _("At most {count} are drawn.", count=MOST_RANKED) if count == MOST_RANKED else ""
    chart = Chart(
        about(results, call, _("Drivers")),
        sentences(note, limit),
        [bars],
        y=Axis(_("Share of R²"), (0, None), format="0%"),
        kind="bar",
        stacked=True,
        size=_size(results, _height(count + 1)),
        on_cover=_RANKING,
    )
    options = "; ".join(filter(None, [call.options, f"most={MOST_ON_COVER}"]))
    fewer = replace(call, options=options, suffix=f"{call.suffix}_leading")
    leading = replace(bars, source=results.fixed(fewer, call), rows=(0, MOST_ON_COVER))
    height = _height(min(count, MOST_ON_COVER - 1))  # a little tighter, to leave the cover a page
    return replace(chart, brief=replace(chart, layers=[leading], size=(WIDTH, height)))


def portfolio_chart(results: Results, call: Call) -> Chart:
    first = CORNERS + CROSS
    x, y = Axis(At(call, "importance")), Axis(At(call, "performance"))
    if results.fixed(True, False):
        cross = results.table(call).values[CORNERS:first, :2]
        low, high = cross.min(axis=0).tolist(), cross.max(axis=0).tolist()
        x, y = replace(x, limits=(low[0], high[0])), replace(y, limits=(low[1], high[1]))
    drawn = _drawn(results, call, slice(2, 4), first)
    verdicts, colours = compress(("clear", "unclear"), drawn), compress(_VERDICTS, drawn)
    layers = [
        Layer(call, "guide", "importance", "performance", rows=(CORNERS, first)),
        Layer(call, "labels", "importance", "performance", rows=(0, CORNERS)),
        Layer(call, "points", "importance", (*verdicts,), rows=(first, None), colours=[*colours]),
    ]

    def named(count: int) -> list[Layer]:
        rows = first, first + count
        return [*layers, Layer(call, "names", "importance", "performance", rows=rows)]

    labels = [str(row[0]) for row in results.cells(call)[1 + first :]]
    notes = [_("The lines are the averages: start at the lower right. Grey points get no verdict.")]
    if results.may(any(label.startswith("#") for label in labels)):
        notes.append(_("A number is the item's rank in the table."))
    if results.may(any(label.endswith(AGAINST) for label in labels)):
        notes.append(_("An item marked (−) runs against the outcome."))
    is_crowded = results.fixed(len(labels) > MOST_RANKED, False)
    chart = Chart(
        about(results, call, _("Importance and performance")),
        sentences(*notes),
        named(results.fixed(3 * MOST_RANKED, MOST_RANKED)),
        x,
        y,
        size=_size(results, 700 if is_crowded else 500),
        on_cover=_PORTFOLIO,
    )
    # On the cover, the chart of the drivers is the key to the numbers.
    return replace(chart, brief=replace(chart, layers=named(MOST_ON_COVER), size=(WIDTH, 420)))


def scree_chart(eigenvalues: Call) -> Chart:
    return Chart(
        _("Scree plot with parallel analysis"),
        _("Components above the line stand out from chance, and are kept."),
        [
            Layer(eigenvalues, "bars", LABEL, "eigenvalue", colours=[POSITIVE]),
            Layer(eigenvalues, "trend", LABEL, "by chance", colours=[MUTED]),
        ],
        Axis(_("Component")),
        Axis(_("Eigenvalue"), (0, None)),
        kind="column",
        size=(HALF_WIDTH, 340),
        on_cover=_SCREE,
    )
