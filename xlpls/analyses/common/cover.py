"""A workbook's first sheet: the answer and its charts, with the details folded below."""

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
_CHART_WIDTH = 500


def with_cover(
    results: Results,
    findings: Call,
    title: str,
    sheets: Sequence[Sheet],
    *,
    charts: Sequence[Chart] | None = None,
    details: Sequence[Shown] = (),
    working_notes: bool = True,
) -> list[Sheet]:
    """The sheets after a cover: the cautions, the answer and any advice, and then the charts.

    Unless it is given `charts` of its own, the cover repeats those that the sheets offer for it.
    """
    # A template cannot part its sentences, since it does not know what they will be.
    whole = [Shown(findings, _("What was found"), prose=True, shade="cautions")]
    told, notes = results.fixed(_parted(results, findings, working_notes), (whole, []))
    if charts is None:
        offered = leading_charts([chart for sheet in sheets for chart in sheet.all_charts])
        charts = [_repeated(chart.brief or chart) for chart in offered]
    everything = Shown(findings, _("All findings and notes"), prose=True)
    folded = _folded([everything, *details])
    tables = [*told[:-1], replace(told[-1], charts=charts), *notes]
    tables += results.fixed(folded, details) if working_notes else []
    origin = " · ".join(filter(None, [results.source * working_notes, date.today().isoformat()]))
    bands, subtitle = [[table] for table in tables], results.fixed(origin, "")
    return [Sheet(_("Summary"), bands, title=title, subtitle=subtitle, findings=findings), *sheets]


def leading_charts(charts: Sequence[Chart]) -> list[Chart]:
    """Those that a cover takes. Where several responses have one of a kind, it is the first's."""
    by_place = {chart.on_cover: chart for chart in reversed(charts) if chart.on_cover}
    return [by_place[place] for place in sorted(by_place)[:MOST_CHARTS]]


def _repeated(chart: Chart) -> Chart:
    return replace(chart, note="", size=(_CHART_WIDTH, chart.size[1]))


def _folded(tables: Sequence[Shown]) -> list[Shown]:
    note = _("Click the + in the margin to see this table.")
    return [replace(table, note=note, folded_from=0) for table in tables]


def _parted(
    results: Results, findings: Call, working_notes: bool
) -> tuple[list[Shown], list[Shown]]:
    """The tables of sentences that stand before the charts, and those after them."""
    table = results.table(findings)
    assert isinstance(table, FindingsTable)

    def part(name: str, title: str, ranks: Sequence[Rank], most: int | None = None) -> Shown:
        lines = [[each.topic, each.text] for each in table.findings if each.rank in ranks]
        rest = _("The rest is among all the findings, below.") if most and lines[most:] else ""
        given = Given(name, [[table.corner, *table.columns], *lines[:most]])
        return Shown(given, title, rest, prose=True, shade="cautions")

    main = part("tbl_headlines", _("What was found"), [Rank.CAUTION, Rank.ANSWER])
    advice = part("tbl_advice", _("What to try next"), [Rank.ADVICE])
    notes = part("tbl_notes", _("How it was done"), [Rank.NOTE], MOST_NOTES)
    if not working_notes:
        return [main], []
    return [main, *filter(_has_lines, [advice])], list(filter(_has_lines, [notes]))


def _has_lines(shown: Shown) -> bool:
    return isinstance(shown.source, Given) and len(shown.source.cells) > 1
