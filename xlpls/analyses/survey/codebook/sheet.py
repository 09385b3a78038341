"""The codebook as a formula's result, and as the sheet on which a report's reader edits it."""

from itertools import takewhile

from xlpls.analyses.survey.analysis import SURVEY, ExportAnalysis
from xlpls.analyses.survey.study import MOST_ITEMS
from xlpls.catalogue.formula import Topic, formula
from xlpls.catalogue.results import Results
from xlpls.catalogue.sheet import Sheet, Shown
from xlpls.catalogue.source import Call, Given, InputCell
from xlpls.catalogue.table import Table
from xlpls.cells import Cell
from xlpls.language import N_, _
from xlpls.reading.survey.codebook.entries import MISSING, NO, YES, Role, said
from xlpls.reading.survey.codebook.rows import to_rows

# All seven columns fit one screen.
_LOOKS = [(width, "prose") for width in (44, 14, 10, 32, 12, 28, 36)]


@formula(
    SURVEY,
    "CODEBOOK",
    Topic.DATA,
    N_(
        "How each column of a survey export was read: its role, and its answers' values. Paste it "
        "as values, edit it, and pass it as scale_labels."
    ),
)
def codebook(a: ExportAnalysis) -> Table:
    # A template of format 1 has no room for the labels, and its codebook is whole without them.
    width = 6 if a.options.room[1:] == (6,) else None
    (corner, *header), *lines = (row[:width] for row in to_rows(a.coded.codebook))
    return Table.of(str(corner), [str(cell) for cell in header], lines)


def codebook_sheet(results: Results) -> Sheet:
    room = (10 * min(results.room.variables, MOST_ITEMS), 6)
    call = Call("SURVEY_CODEBOOK", room, optional=results.fixed(False, True))
    title = _("How each column was read")
    if results.live:
        note = _(
            "To change it, paste its values into the sheet Your codebook, and edit them there."
        )
        return Sheet(_("Codebook"), [[Shown(call, title, note, prose=True, looks=_LOOKS[:6])]])
    header, *body = results.cells(call)
    rows = [_column_row(body, i) if row[0] else _answer_row(row) for i, row in enumerate(body)]
    note = _(
        "Edit the yellow cells, then choose Run again. Columns whose role is “{item}”, “{outcome}” "
        "or “{indicators}” are analysed. A value is a number, or “{missing}”, and holds for every "
        "column on that scale.",
        item=Role.ITEM.word,
        outcome=Role.OUTCOME.word,
        indicators=Role.INDICATORS.word,
        missing=said(MISSING),
    )
    table = Shown(Given(call.name, [header, *rows]), title, note, prose=True, looks=_LOOKS)
    return Sheet(_("Codebook"), [[table]])


def _column_row(body: list[list[Cell]], i: int) -> list[Cell | InputCell]:
    column, role, reverse, scale, best, note, label = body[i]
    return [
        column,
        InputCell(role, choices=[role.word for role in Role]),
        InputCell(reverse, choices=[said(NO), said(YES)]),
        InputCell(scale) if scale else "",
        InputCell(best, choices=_ends(body[i + 1 :])) if best else "",
        note,
        InputCell(label),
    ]


def _answer_row(row: list[Cell]) -> list[Cell | InputCell]:
    return [*row[:4], InputCell(row[4]), *row[5:]]


def _ends(below: list[list[Cell]]) -> list[str]:
    """The lowest and the highest answer of the scale that starts here, if a list can hold them."""
    answers = takewhile(lambda row: not row[0] and not isinstance(row[4], str), below)
    lowest, *_others, highest = (str(row[3]) for row in answers)
    return [] if "," in lowest + highest or len(lowest + highest) > 200 else [lowest, highest]
