"""A workbook's first sheet, which tells the story, and the sheet that holds all its details."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from xlpls.catalogue.chart import Chart
from xlpls.catalogue.finding import FindingsTable, Rank
from xlpls.catalogue.results import Results
from xlpls.catalogue.sheet import Sheet, Shown
from xlpls.catalogue.source import Call, Given
from xlpls.language import _

MOST_NOTES, MOST_CHARTS = 5, 2  # which fill one printed page
CHART_WIDTH, SQUARE_WIDTH = 520, 490  # a square chart's width sets its height


def with_cover(
    results: Results,
    findings: Call,
    title: str,
    sheets: Sequence[Sheet],
    *,
    details: Sequence[Shown] = (),
    working_notes: bool = True,
) -> list[Sheet]:
    """The sheets, after a cover and before the details.

    The cover has the cautions and the answer beside the charts that carry it, and advice apart.
    """
    # A template cannot part its sentences, since it does not know what they will be.
    whole = [Shown(findings, _("What was found"), prose=True, shade="cautions")]
    tables = results.fixed(_parted(results, findings, working_notes), whole)
    origin = " · ".join(filter(None, [results.source, date.today().isoformat()]))
    cover = Sheet(
        _("Summary"),
        [[table] for table in tables],
        _leading_charts(sheets),
        title,
        subtitle=results.fixed(origin, ""),
        findings=findings,
    )
    everything = Shown(findings, _("All findings and notes"), prose=True)
    last = [[table] for table in (*results.fixed([everything], []), *details)]
    return [cover, *sheets, *([Sheet(_("Details"), last)] if last and working_notes else [])]


def _leading_charts(sheets: Sequence[Sheet]) -> list[Chart]:
    # Where several responses have a chart of one kind, the first stands for them.
    offered = [chart for sheet in sheets for chart in sheet.charts if chart.on_cover]
    by_place = {chart.on_cover: chart.brief or chart for chart in reversed(offered)}
    charts = [by_place[place] for place in sorted(by_place)[:MOST_CHARTS]]
    return [
        replace(each, note="", size=(SQUARE_WIDTH if each.square else CHART_WIDTH, each.size[1]))
        for each in charts
    ]


def _parted(results: Results, findings: Call, working_notes: bool) -> list[Shown]:
    table = results.table(findings)
    assert isinstance(table, FindingsTable)

    def part(name: str, title: str, ranks: Sequence[Rank], most: int | None = None) -> list[Shown]:
        lines = [[each.topic, each.text] for each in table.findings if each.rank in ranks]
        rest = _("The rest is on the sheet Details.") if most and len(lines) > most else ""
        given = Given(name, [[table.corner, *table.columns], *lines[:most]])
        return [Shown(given, title, rest, prose=True, shade="cautions")] if lines else []

    main = part("tbl_headlines", _("What was found"), [Rank.CAUTION, Rank.ANSWER])
    if not working_notes:
        return main
    advice = part("tbl_advice", _("What to try next"), [Rank.ADVICE])
    return main + advice + part("tbl_notes", _("How it was done"), [Rank.NOTE], MOST_NOTES)
