"""The widths and heights that a table's text needs."""

from xlpls.catalogue.sheet import Shown
from xlpls.catalogue.source import Call, Lines
from xlpls.catalogue.table import ALERT
from xlpls.cells import Cell, as_text
from xlpls.workbooks.layout.page import (
    GAP_WIDTH,
    MOST_WRAPPED,
    VALUE_WIDTH,
    WIDEST_LABELS,
    Page,
    Placed,
    plain,
)
from xlpls.workbooks.styles import lines_needed, text_width

PROSE_WIDTH = 110  # letters
NOTE_LETTERS = 1.15  # of a note's small type, to one letter of a column's width
_NOTE_PIXELS = 700  # a line that is easy to read
_HEADER_LINES = 2.5  # that a long header may take


def column_widths(shown: Shown, cells: Lines, live: bool) -> list[float]:
    if shown.looks:
        return [width for width, _look in shown.looks[: len(cells[0])]]
    sample = [[plain(cell) for cell in row] for row in cells[:: len(cells) // 300 + 1]]
    header, *body = sample
    if as_text(header[0]).startswith(ALERT):
        header[0] = (
            None if live else "-" * 150
        )  # a message needs room only where it is all there is
    least, figures = (24, VALUE_WIDTH + 2) if live else (9, VALUE_WIDTH)
    widths: list[float] = [
        min(
            max(
                [
                    least,
                    *(_width(row[0]) for row in body or sample),
                    _width(header[0]) / 2,
                    *_words(header[0], figures),
                ]
            ),
            WIDEST_LABELS,
        )
    ]
    for j in range(1, len(header)):
        texts = [_width(row[j]) for row in body if isinstance(row[j], str)]
        words = _words(header[j], figures)
        widths.append(min(max(figures, _width(header[j]) / _HEADER_LINES, *words, *texts), 45))
    if shown.prose:
        widths[0], widths[-1] = min(widths[0], 36), max(PROSE_WIDTH - sum(widths[1:-1]), 60)
    return widths


def _width(cell: Cell) -> float:
    return 1.05 * text_width(as_text(cell)) + 2


def _words(header: Cell, figures: float) -> list[float]:
    """A header wraps between words, and anywhere in Japanese or Chinese."""
    words = as_text(header).split()
    return [min(_width(word) + 1, 20, 20 if word.isascii() else 1.8 * figures) for word in words]


def note_end(page: Page, table: Placed) -> int:
    """The last column of a table's note, which may run on past a narrow table."""
    last = table.corners[3]
    is_followed = any(t.title_row == table.title_row and t.column > last for t in page.tables)
    if is_followed or page.sheet.shares_rows or table.shown.charts:
        return last + (page.width(last + 1, last + 1) > GAP_WIDTH)
    widest = max(each.corners[3] for each in page.tables)
    return max(last, min(page.reaching(table.column, _NOTE_PIXELS), widest + 1))


def fit_heights(page: Page, table: Placed, live: bool) -> None:
    _top, first, _bottom, last = table.corners
    room = page.width(first, note_end(page, table))
    page.needs(table.title_row + 1, lines_needed(table.shown.note, NOTE_LETTERS * room))
    if live and as_text(table.value(0, 0)).startswith(ALERT):
        page.needs(table.row, 2)  # for the headers to come; the red line has the whole message
        return
    # A template's sentences change with its data, so each keeps room for a long one.
    least = 1
    if (
        live
        and table.shown.prose
        and not table.shown.looks
        and isinstance(table.shown.source, Call)
    ):
        least = round(230 / page.widths[last])
    for i, row in enumerate(table.cells if table.shown.prose else table.cells[:1]):
        for column, cell in enumerate(row[table.hides_labels :], table.first_shown):
            lines = lines_needed(as_text(plain(cell)), page.widths[column] * (1.13 if i else 0.95))
            page.needs(table.row + i, min(max(lines, least if i else 1), 12))
    for i in range(1, min(len(table.cells), MOST_WRAPPED) if table.wraps_labels else 0):
        lines = lines_needed(as_text(table.value(i, 0)), 1.08 * page.widths[first])
        page.needs(table.row + i, min(lines, 6))
