"""How a sheet prints on A4: in strips that cut no table or chart, at a size that can be read."""

from collections.abc import Callable
from typing import Any, NamedTuple

from xlsxwriter.utility import xl_range_abs

from xlpls.workbooks.layout.page import FIRST_ROW, WIDEST_LETTER, Page, quoted
from xlpls.workbooks.layout.portrait import page_breaks

# What the margins leave of the paper, in pixels.
SHORT_SIDE, LONG_SIDE = 690, 1015
SMALLEST_SCALE = 0.68  # which makes text of 11 points 7.5
_UPRIGHT_SCALE = 0.82  # at most, so that the pages of one document look alike
_A4, _TITLE_PIXELS = 9, 100


class _Strip(NamedTuple):
    first: int
    last: int
    bottom: int

    def joined(self, right: "_Strip") -> "_Strip":
        return _Strip(self.first, max(self.last, right.last), max(self.bottom, right.bottom))


def set_up_printing(book: Any, sheet: Any, page: Page) -> None:
    strips = _strips(page)
    widest = max(_pixels(page, strip) for strip in strips)
    across, down = SHORT_SIDE, LONG_SIDE
    if widest * SMALLEST_SCALE > SHORT_SIDE:
        across, down = LONG_SIDE, SHORT_SIDE
        sheet.set_landscape()
    scale = min(_UPRIGHT_SCALE if page.sheet.is_upright else 1.0, across / widest)
    # A cover is one page. So are a sheet's charts if they can be, since a break between them
    # would cut the tables beside them too.
    if page.sheet.is_cover or (page.charts and not page.sheet.is_upright):
        bottom = strips[0].bottom if page.sheet.is_cover else page.charts[-1].last_row
        scale = min(scale, down / (_TITLE_PIXELS + page.height(range(FIRST_ROW, bottom + 1))))
    is_one_page = scale >= SMALLEST_SCALE
    # A table that is still too wide goes on over the next page.
    scale = max(scale, SMALLEST_SCALE)
    sheet.set_paper(_A4)
    sheet.set_margins(0.5, 0.5, 0.45, 0.55)
    sheet.set_footer("&L&A&R&P / &N", {"margin": 0.2})
    sheet.set_print_scale(int(100 * scale))
    if page.sheet.is_upright:
        sheet.set_h_pagebreaks(page_breaks(page, 0.98 * down / scale))
    elif not is_one_page:
        sheet.set_h_pagebreaks(_breaks_between_charts(page, down / scale))
    # A repeated row would bring a slice of any chart that shares its pages.
    has_chart_page = is_one_page and all(table.column > strips[0].last for table in page.tables)
    has_one_header = len({table.row for table in page.tables}) == 1
    if page.sheet.is_upright or (has_one_header and (has_chart_page or not page.charts)):
        sheet.repeat_rows(page.tables[-1].row)
    # Each area prints by itself, so the blank cells below a short strip fill no pages.
    areas = (f"{quoted(page.name)}!{xl_range_abs(0, s.first, s.bottom, s.last)}" for s in strips)
    book.define_name(f"{quoted(page.name)}!_xlnm.Print_Area", "=" + ",".join(areas))


def _strips(page: Page) -> list[_Strip]:
    """Runs of columns, each holding as many whole tables and charts as suit an upright page."""
    parts = [_Strip(table.column, table.corners[3], table.corners[2]) for table in page.tables]
    parts += [_Strip(chart.column, chart.last_column, chart.last_row) for chart in page.charts]
    whole = _merged(sorted(parts), lambda left, right: right.first <= left.last)

    def share_a_page(left: _Strip, right: _Strip) -> bool:
        fits = _pixels(page, left.joined(right)) * SMALLEST_SCALE <= SHORT_SIDE
        return fits or page.sheet.is_cover

    return _merged(whole, share_a_page) or [_Strip(0, 0, 0)]


def _merged(strips: list[_Strip], belong: Callable[[_Strip, _Strip], bool]) -> list[_Strip]:
    merged = strips[:1]
    for strip in strips[1:]:
        if belong(merged[-1], strip):
            merged[-1] = merged[-1].joined(strip)
        else:
            merged.append(strip)
    return merged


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
