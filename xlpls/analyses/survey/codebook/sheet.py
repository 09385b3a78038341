"""The codebook as a formula's result, and as the sheet on which a report's reader edits it."""

from xlpls.analyses.survey.analysis import SURVEY, ExportAnalysis
from xlpls.analyses.survey.study import MOST_ITEMS
from xlpls.catalogue.formula import Topic, formula
from xlpls.catalogue.results import Results
from xlpls.catalogue.sheet import Sheet, Shown
from xlpls.catalogue.source import Call, Given, InputCell
from xlpls.catalogue.table import Table
from xlpls.cells import Cell
from xlpls.language import N_, _
from xlpls.reading.survey.codebook.entries import MISSING, NO, REVERSED, YES, Role, said
from xlpls.reading.survey.codebook.rows import LEAST_WIDTH, to_rows

# All eight columns fit one screen.
_LOOKS = [(width, "prose") for width in (42, 13, 9, 27, 9, 20, 22, 17)]
_DOUBTS = Call("SURVEY_DOUBTS", (50, 3))
_ROWS_FOR_A_COLUMN = 10  # in a template, where each may have a scale of its own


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
    checks = {j: number for number, doubt in enumerate(a.coded.doubts, 1) for j in doubt.columns}
    # Stored templates have no room for the last columns, and a codebook is whole without them.
    width = max(a.options.room[1], LEAST_WIDTH) if len(a.options.room) > 1 else None
    (corner, *header), *lines = (row[:width] for row in to_rows(a.coded.codebook, checks))
    return Table.of(str(corner), [str(cell) for cell in header], lines)


def codebook_sheet(results: Results) -> Sheet:
    room = (_ROWS_FOR_A_COLUMN * min(results.room.variables, MOST_ITEMS), len(_LOOKS) - 1)
    call = Call("SURVEY_CODEBOOK", room, optional=results.fixed(False, True))
    title = _("How each column was read")
    if results.live:
        note = _(
            "To change anything, paste this whole sheet's values into the sheet Your codebook, and "
            "edit them there."
        )
        doubts = Call(_DOUBTS.formula, _DOUBTS.room, optional=True)
        checks = Shown(doubts, _("What to check"), note, prose=True, looks=_LOOKS[:4])
        return Sheet(_("Codebook"), [[checks, Shown(call, title, prose=True, looks=_LOOKS)]])
    header, *body = results.cells(call)
    rows = [_column_row(row) if row[0] else _answer_row(row) for row in body]
    note = _(
        "Edit the yellow cells, then choose Run again. Columns whose role is “{item}”, “{outcome}” "
        "or “{indicators}” are analysed. A value is a number, or “{missing}”, and holds for every "
        "column on that scale. Columns with the same tick-all question are counted as one.",
        item=Role.ITEM.word,
        outcome=Role.OUTCOME.word,
        indicators=Role.INDICATORS.word,
        missing=said(MISSING),
    )
    table = Shown(Given(call.name, [header, *rows]), title, note, prose=True, looks=_LOOKS)
    return Sheet(_("Codebook"), [*_doubts_bands(results), [table]])


def _doubts_bands(results: Results) -> list[list[Shown]]:
    doubts = results.analysis(_DOUBTS.formula).coded.doubts
    if not doubts:
        return []
    header, *body = results.cells(_DOUBTS)
    rows = [
        [question, InputCell(choices=doubt.replies), *rest]
        for (question, _reply, *rest), doubt in zip(body, doubts, strict=True)
    ]
    note = _(
        "One reply settles all the columns of a line: “{yes}”, “{reversed}”, a role, the worst and "
        "the best number as 1 to 7, or the answers as a < b < c. Then choose Run again.",
        yes=said(YES),
        reversed=said(REVERSED),
    )
    source = Given(_DOUBTS.name, [header, *rows])
    return [[Shown(source, _("What to check"), note, prose=True, looks=_LOOKS[:4])]]


def _column_row(row: list[Cell]) -> list[Cell | InputCell]:
    column, role, reverse, scale, mark, note, label, question = row
    return [
        column,
        InputCell(role, choices=[role.word for role in Role]),
        InputCell(reverse, choices=[said(NO), said(YES)]),
        InputCell(scale) if scale else "",
        mark,
        note,
        InputCell(label),
        InputCell(question),
    ]


def _answer_row(row: list[Cell]) -> list[Cell | InputCell]:
    return [*row[:4], InputCell(row[4]), *row[5:]]
