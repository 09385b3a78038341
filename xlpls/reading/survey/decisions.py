"""The codebook in force: the first guess, overruled by the user's codebook and options."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from xlpls.language import _
from xlpls.reading.cells import Cells, as_number, as_text, folded
from xlpls.reading.errors import InputError
from xlpls.reading.names import find_columns, listed
from xlpls.reading.survey.codebook import ANALYSED, CodebookEntry, Role, from_rows, is_codebook
from xlpls.reading.survey.guesses import Evidence
from xlpls.reading.survey.options import ExportOptions
from xlpls.reading.survey.ratings import tolerated
from xlpls.reading.survey.scales import MOST_POINTS
from xlpls.reading.survey.sheet import AnswerColumn, AnswerSheet
from xlpls.reading.survey.wording import parse

_NEVER_ANALYSED = (Role.PERSONAL, Role.FREE_TEXT, Role.ID, Role.EMPTY)


def decide(
    evidence: Evidence, options: ExportOptions, given: dict[int, CodebookEntry]
) -> list[CodebookEntry]:
    """An entry for each column."""
    sheet = evidence.sheet
    entries = [given.get(j) or evidence.entry(j, options.best) for j in range(len(sheet.columns))]
    outcomes, items = (
        choose(sheet, options.y, "y"),
        choose(sheet, options.items or options.x, "items"),
    )
    aside = [
        *choose(sheet, options.exclude, "exclude"),
        *(choose_one(sheet, getattr(options, o), o) for o in ("by", "id") if getattr(options, o)),
    ]
    weights = choose_one(sheet, options.weights, "weights") if options.weights else None
    for j, entry in enumerate(entries):
        role = entry.role
        if outcomes and role is Role.OUTCOME:
            role = _as_item(entry, sheet.columns[j])
        if j in outcomes:
            _check_usable(entry, "y")
            role = Role.OUTCOME
        elif j == weights:
            role = Role.WEIGHT
        elif j in items and j not in aside:
            _check_usable(entry, "items")
            role = _as_item(entry, sheet.columns[j])
        elif role in ANALYSED and (j in aside or (items and role is not Role.OUTCOME)):
            role = Role.LEFT_OUT
        entries[j] = replace(entry, role=role)
    return entries


def given_entries(sheet: AnswerSheet, scale_labels: Cells | None) -> dict[int, CodebookEntry]:
    """The entries that a codebook or a scale of the user's settles, by their columns' places."""
    if not scale_labels:
        return {}
    if not is_codebook(scale_labels):
        return _on_own_scale(sheet, own_scale(scale_labels))
    names = [column.heading.name for column in sheet.columns]
    places = {folded(name): j for j, name in enumerate(names)} | {n: j for j, n in enumerate(names)}
    found = {}
    for entry in from_rows(scale_labels):
        if (j := places.get(entry.column, places.get(folded(entry.column)))) is not None:
            found[j] = replace(entry, column=names[j])
        elif entry.role in ANALYSED:
            raise InputError(
                _(
                    "The codebook has a column “{column}”, and the data has none. Correct the "
                    "name, or set its role to “{left_out}”.",
                    column=entry.column,
                    left_out=Role.LEFT_OUT.word,
                )
            )
    return found


def own_scale(cells: Cells) -> dict[str, float]:
    """Answers from the lowest up, in a row, a column or one cell; or beside their values."""
    rows = [texts for row in cells if (texts := [text for text in map(as_text, row) if text])]
    pairs = {row[0]: as_number(row[1]) for row in rows if len(row) == 2}
    values = {answer: value for answer, value in pairs.items() if value is not None}
    if len(values) >= max(2, len(rows) - 1):
        return values
    answers = [text for row in rows for text in row]
    if len(answers) == 1:
        answers = answers[0].translate(str.maketrans("，、;；|", ",,,,,")).split(",")
    is_line = len(rows) == 1 or len(answers) == len(rows)
    if not is_line or len({folded(answer) for answer in answers}) < max(2, len(answers)):
        raise InputError(
            _(
                "scale_labels must be a codebook, or one scale's answers from the lowest to the "
                "highest, each once, in a row or a column."
            )
        )
    return {answer.strip(): float(value) for value, answer in enumerate(answers, 1)}


def _on_own_scale(sheet: AnswerSheet, values: dict[str, float]) -> dict[int, CodebookEntry]:
    keys, found = {folded(answer) for answer in values}, {}
    for j, column in enumerate(sheet.columns):
        if len(column.counts) > len(keys) + MOST_POINTS:
            continue
        others = [answer for answer in column.counts if folded(answer) not in keys]
        strays = sum(column.counts[answer] for answer in others if parse(answer))
        if len(others) < len(column.counts) and strays <= tolerated(sum(column.counts.values())):
            missing = tuple(a for a in others if not (label := parse(a)) or not label.words)
            found[j] = CodebookEntry(column.heading.name, Role.ITEM, values, missing)
    if not found:
        raise InputError(
            _(
                "No column's answers are all among scale_labels ({labels}). List every answer, "
                "spelled as in the data.",
                labels=listed(list(values)),
            )
        )
    return found


def choose(sheet: AnswerSheet, wanted: Sequence[str], option: str) -> list[int]:
    """The columns named by header, short label or code. A grid's question names all its columns."""
    return [j for text in wanted for j in _named(sheet, text, option)]


def choose_one(sheet: AnswerSheet, wanted: str, option: str) -> int:
    found = _named(sheet, wanted, option)
    if len(found) != 1:
        raise InputError(
            _("{option}: “{wanted}” must name one column.", option=option, wanted=wanted)
        )
    return found[0]


def _named(sheet: AnswerSheet, text: str, option: str) -> list[int]:
    headings = [column.heading for column in sheet.columns]
    labels, names, codes = (
        [getattr(h, part) for h in headings] for part in ("label", "name", "code")
    )
    for spellings in (labels, names, codes):
        if (
            len(same := [j for j, name in enumerate(spellings) if folded(name) == folded(text)])
            == 1
        ):
            return same
    within = [j for j, h in enumerate(headings) if folded(text) in folded(h.name)]
    grid = {headings[j].question for j in within}
    if (
        len(grid) == 1
        and "" not in grid
        and not any(folded(text) in folded(headings[j].item) for j in within)
    ):
        return within
    for spellings in (labels, codes):
        with suppress(InputError):
            return find_columns(spellings, [text], option)
    return find_columns(names, [text], option)


def _as_item(entry: CodebookEntry, column: AnswerColumn) -> Role:
    """Ratings and measurements are items as they are; other questions become indicators."""
    is_measured = entry.role in (Role.NUMBER, Role.ITEM) or (
        len(column.counts) > MOST_POINTS and sum(as_number(a) is None for a in column.counts) < 4
    )
    return Role.ITEM if entry.values or is_measured else Role.INDICATORS


def _check_usable(entry: CodebookEntry, option: str) -> None:
    if entry.role in _NEVER_ANALYSED:
        raise InputError(
            _(
                "{option}: “{column}” cannot be analysed, because its role is “{role}”. Choose "
                "another column, or change the role in the codebook.",
                option=option,
                column=entry.column,
                role=entry.role.word,
            )
        )
