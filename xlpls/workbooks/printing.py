"""How a sheet prints on A4: in strips that cut no table or chart, at a size that can be read."""

from typing import Any, NamedTuple

from xlsxwriter.utility import xl_range_abs

from xlpls.workbooks.page import FIRST_ROW, WIDEST_LETTER, Page, quoted
from xlpls.workbooks.upright import page_breaks

# What the margins leave of the paper, in pixels.
SHORT_SIDE, LONG_SIDE = 690, 1015
SMALLEST_SCALE = 0.68  # which makes text of 11 points 7.5
_UPRIGHT_SCALE = 0.82  # at most, so that the pages of one document look alike
_A4, _TITLE_PIXELS = 9, 100


class _Strip(NamedTuple):
    first: int
    last: int
    bottom: int


def set_up_printing(book: Any, sheet: Any, page: Page) -> None:
    strips = _strips(page)
    widest = max(_pixels(page, strip) for strip in strips)
    across, down = SHORT_SIDE, LONG_SIDE
    if widest * SMALLEST_SCALE > SHORT_SIDE:
        across, down = LONG_SIDE, SHORT_SIDE
        sheet.set_landscape()
    scale = min(_UPRIGHT_SCALE if page.sheet.is_upright else 1.0, across / widest)
    if page.sheet.is_cover:
        height = _TITLE_PIXELS + page.height(range(FIRST_ROW, strips[0].bottom + 1))
        scale = min(scale, down / height)
    # A table that is still too wide goes on over the next page.
    scale = max(scale, SMALLEST_SCALE)
    sheet.set_paper(_A4)
    sheet.set_margins(0.5, 0.5, 0.45, 0.55)
    sheet.set_footer("&L&A&R&P / &N", {"margin": 0.25})
    sheet.set_print_scale(int(100 * scale))
    if page.sheet.is_upright:
        sheet.set_h_pagebreaks(page_breaks(page, 0.98 * down / scale))
    elif not (page.sheet.is_cover and scale > SMALLEST_SCALE):
        sheet.set_h_pagebreaks(_breaks_between_charts(page, down / scale))
    if page.sheet.is_upright or (len(page.tables) == 1 and not page.charts):
        sheet.repeat_rows(page.tables[-1].row)
    # Each area prints by itself, so the blank cells below a short strip fill no pages.
    areas = (f"{quoted(page.name)}!{xl_range_abs(0, s.first, s.bottom, s.last)}" for s in strips)
    book.define_name(f"{quoted(page.name)}!_xlnm.Print_Area", "=" + ",".join(areas))


def _strips(page: Page) -> list[_Strip]:
    """Runs of columns, each holding as many whole tables and charts as suit an upright page."""
    parts = [_Strip(table.column, table.corners[3], table.corners[2]) for table in page.tables]
    parts += [_Strip(chart.column, chart.last_column, chart.last_row) for chart in page.charts]
    strips: list[_Strip] = []
    for part in sorted(parts):
        if strips:
            first, last, bottom = strips[-1]
            both = _Strip(first, max(last, part.last), max(bottom, part.bottom))
            fits = _pixels(page, both) * SMALLEST_SCALE <= SHORT_SIDE
            if fits or part.first <= last or page.sheet.is_cover:
                strips[-1] = both
                continue
        strips.append(part)
    return strips or [_Strip(0, 0, 0)]


def _pixels(page: Page, strip: _Strip) -> float:
    return page.pixels(strip.first, strip.last, WIDEST_LETTER)


def _breaks_between_charts(page: Page, page_height: float) -> list[int]:
    breaks, used = [], _TITLE_PIXELS
    for chart in page.charts:
        height = page.height(range(chart.note_rows.start, chart.last_row + 1))
        if used + height > page_height and chart is not page.charts[0]:
            breaks.append(chart.note_rows.start)
            used = 0
        used += height
    return breaks
