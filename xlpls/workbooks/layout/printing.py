"""How a report prints on A4: fitted to the page's width, with no chart cut, and on few pages.

Each page is a print area of its own. Unlike a page break, that holds when a sheet is fitted.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from xlsxwriter.utility import xl_range_abs

from xlpls.language import _
from xlpls.workbooks.layout.page import EXCEL_LETTER, FIRST_ROW, Page, Placed, quoted
from xlpls.workbooks.layout.sizing import note_end

MOST_PAGES = 15
# What the margins leave of the paper, in pixels.
SHORT_SIDE, LONG_SIDE = 716, 1046
SMALLEST_SCALE = 0.6  # which makes text of 11 points 6.6
# A table with more rows than this is long, and only its first rows print. The limit comes down
# step by step until the report is short enough.
_LONG_TABLES = (120, 60, 30)
_FIRST_ROWS = 25
_MOST_STRIPS = 2  # of a wide sheet
_A4 = 9
_TITLE_PIXELS = 45  # that the title and a template's warning take beyond ordinary rows
_SAFE = 0.98  # of a page's height, since hosts round rows and margins in their own ways


class Area(NamedTuple):
    top: int
    left: int
    bottom: int
    right: int

    def joined(self, other: "Area") -> "Area":
        return Area(*map(min, self[:2], other[:2]), *map(max, self[2:], other[2:]))


@dataclass(frozen=True)
class Printout:
    areas: Sequence[Area]  # one to a page
    is_landscape: bool
    is_whole: bool

    @property
    def notice(self) -> str:
        return "" if self.is_whole else _("Long or wide tables print only in part.")


def plan_printing(pages: Sequence[Page]) -> dict[Page, Printout]:
    for longest in _LONG_TABLES:
        printouts = {page: _printout(page, longest) for page in pages}
        if _count(printouts) <= MOST_PAGES:
            break
    while _count(printouts) > max(MOST_PAGES, len(pages)):
        page, most = max(printouts.items(), key=lambda each: _spare_pages(*each))
        printouts[page] = replace(most, areas=most.areas[:-1], is_whole=False)
    return printouts


def set_up_printing(book: Any, sheet: Any, page: Page, printout: Printout) -> None:
    sheet.set_paper(_A4)
    sheet.set_margins(0.4, 0.4, 0.3, 0.5)
    sheet.set_footer("&L&A&R&P / &N", {"margin": 0.2})
    sheet.fit_to_pages(1, 0)
    if printout.is_landscape:
        sheet.set_landscape()
    if page.header_rows:
        sheet.repeat_rows(page.header_rows.start, page.header_rows[-1])
    areas = (f"{quoted(page.name)}!{xl_range_abs(*area)}" for area in printout.areas)
    book.define_name(f"{quoted(page.name)}!_xlnm.Print_Area", "=" + ",".join(areas))


def _spare_pages(page: Page, printout: Printout) -> tuple[bool, int]:
    """Forms and lists of rows give up their pages before any sheet of results does."""
    is_list = page.sheet.shares_rows or any(table.shown.looks for table in page.tables)
    return is_list and len(printout.areas) > 1, len(printout.areas)


def _count(printouts: dict[Page, Printout]) -> int:
    return sum(len(each.areas) for each in printouts.values())


def _printout(page: Page, longest: int) -> Printout:
    tables = [table for table in page.tables if table.row not in page.folded]
    parts = {_area_of(page, table, longest): True for table in tables}  # whether it may be cut
    parts |= {
        Area(c.note_rows.start, c.column, c.last_row, c.last_column): False for c in page.charts
    }
    is_long = any(_is_long(page, table, longest) for table in tables)
    strips = _strips(page, list(parts))
    kept = strips[: 1 if page.sheet.shares_rows else _MOST_STRIPS]
    printed = [strip._replace(right=_last_that_fits(page, strip, LONG_SIDE)) for strip in kept]
    is_landscape = any(strip.right > _last_that_fits(page, strip, SHORT_SIDE) for strip in printed)
    across, down = (LONG_SIDE, SHORT_SIDE) if is_landscape else (SHORT_SIDE, LONG_SIDE)
    areas = []
    for strip in printed:
        own = {part: cut for part, cut in parts.items() if strip.left <= part.left <= strip.right}
        height = _SAFE * down * max(1, _pixels(page, strip) / across)
        areas += [strip._replace(top=r[0], bottom=r[-1]) for r in _pages(page, own, height)]
    return Printout(areas, is_landscape, printed == strips and not is_long)


def _is_long(page: Page, table: Placed, longest: int) -> bool:
    """Sentences and a list of questions are never long: each line is there to be read."""
    shown = table.shown
    if (shown.prose and not shown.looks) or shown.shade == "headings":
        return False
    return min(len(table.cells), shown.folded_from or len(table.cells)) > longest + 1


def _area_of(page: Page, table: Placed, longest: int) -> Area:
    bottom = table.corners[2]
    if _is_long(page, table, longest):
        bottom = max([table.row, *page.header_rows]) + _FIRST_ROWS
    return Area(table.title_row, table.column, bottom, note_end(page, table))


def _pixels(page: Page, strip: Area) -> float:
    """In the narrowest font, which prints the largest and so fits the fewest rows on a page."""
    return page.pixels(strip.left, strip.right, EXCEL_LETTER)


def _last_that_fits(page: Page, strip: Area, paper: int) -> int:
    for right in range(strip.left + 1, strip.right + 1):
        if _pixels(page, strip._replace(right=right)) * SMALLEST_SCALE > paper:
            return right - 1
    return strip.right


def _strips(page: Page, parts: Sequence[Area]) -> list[Area]:
    """Runs of columns, each holding as many whole tables and charts as a page's width can."""
    columns: list[Area] = []
    for part in sorted(parts, key=lambda part: part.left):
        overlaps = bool(columns) and part.left <= columns[-1].right
        columns.append(columns.pop().joined(part) if overlaps else part)
    paper = LONG_SIDE if page.sheet.shares_rows or page.sheet.is_cover else SHORT_SIDE
    strips = columns[:1]
    for part in columns[1:]:
        both = strips[-1].joined(part)
        strips[-1:] = (
            [both] if _last_that_fits(page, both, paper) == both.right else [strips[-1], part]
        )
    if not strips:
        return []
    # The first is at least as wide as a page, so that the sheet's title is not cut short.
    least = page.reaching(0, SHORT_SIDE) if len(strips) == 1 else 0
    return [strips[0]._replace(left=0, right=max(strips[0].right, least)), *strips[1:]]


def _pages(page: Page, parts: dict[Area, bool], height: float) -> Iterator[range]:
    """The rows of each page. The rows that a long table leaves out end a page."""
    top, end, used = 0, FIRST_ROW, _TITLE_PIXELS + page.height(range(FIRST_ROW))
    for block in _blocks(page, parts, height):
        skips = any(table.row < end <= table.corners[2] < block.start for table in page.tables)
        more = page.height(range(end, block.stop))
        if end > FIRST_ROW and (skips or used + more > height):
            yield range(top, end)
            top, used, more = block.start, page.height(page.header_rows), page.height(block)
        end, used = block.stop, used + more
    yield range(top, end)


def _blocks(page: Page, parts: dict[Area, bool], height: float) -> Iterator[range]:
    """The runs of rows that stay on one page: charts, short tables, and a few rows of long ones."""
    runs: list[tuple[range, bool]] = []
    for part, may_cut in sorted(parts.items()):
        rows = range(part.top, part.bottom + 1)
        if runs and rows.start < runs[-1][0].stop:
            before, is_table = runs.pop()
            rows, may_cut = range(before.start, max(before.stop, rows.stop)), may_cut and is_table
        runs.append((rows, may_cut))
    for rows, may_cut in runs:
        if page.height(rows) <= height * (0.5 if may_cut else 1):
            yield rows
            continue
        drawn = [part for part, is_table in parts.items() if not is_table]
        # No cut leaves a title or a last row by itself, or passes through a chart.
        cuts = [row for row in rows[6:-2] if not any(a.top < row <= a.bottom for a in drawn)]
        yield from map(range, [rows.start, *cuts], [*cuts, rows.stop])
