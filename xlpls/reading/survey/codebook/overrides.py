"""The codebook in force: the first guess, overruled by the user's codebook and options."""

from collections import Counter
from dataclasses import replace

from xlpls.cells import Cells, as_number, as_text, folded
from xlpls.errors import InputError
from xlpls.language import _
from xlpls.reading.columns.names import distinct, listed
from xlpls.reading.survey.answers import MOST_POINTS, answer_kind, is_an_answer, tolerated
from xlpls.reading.survey.codebook.entries import ANALYSED, CodebookEntry, Role, with_values_from
from xlpls.reading.survey.codebook.lookup import choose, choose_one
from xlpls.reading.survey.codebook.replies import replied
from xlpls.reading.survey.codebook.rows import from_rows, is_codebook
from xlpls.reading.survey.export.sheet import AnswerColumn, AnswerSheet
from xlpls.reading.survey.options import ExportOptions
from xlpls.reading.survey.questions.classifying import Guesses
from xlpls.reading.survey.questions.tick_all import with_questions

_NEVER_ANALYSED = (Role.PERSONAL, Role.FREE_TEXT, Role.ID, Role.EMPTY)
_MOST_TEXTS = 3  # among measurements: a few ways to say "no answer"


def decide(
    guesses: Guesses, options: ExportOptions, given: dict[int, CodebookEntry]
) -> list[CodebookEntry]:
    """An entry for each column."""
    sheet = guesses.sheet
    given = {j: _in_force(entry, guesses, j, options.best) for j, entry in given.items()}
    entries = [
        given.get(j) or _with_given_values(guesses.entry(j, options.best), given)
        for j in range(len(sheet.columns))
    ]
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
        entries[j] = replace(entry, role=role, label=sheet.columns[j].heading.label)
    return with_questions(sheet.columns, entries)


def _in_force(given: CodebookEntry, guesses: Guesses, j: int, best: str | None) -> CodebookEntry:
    """The user's entry with its reply applied. One that is open and unchanged is still a guess."""
    if given.reply:
        return replied(given, guesses.sheet.columns[j])
    # A category has at most two values of itself, so more are the user's, and make it an item.
    is_graded = given.role is Role.CATEGORY and len(set(given.values.values())) > 2
    if is_graded and not given.unvalued and not guesses.entry(j, None).values:
        return replace(given, role=Role.ITEM, is_settled=True)
    if given.is_settled:
        return given
    unchanged = guesses.entry(j, None), guesses.entry(j, best)
    if not any(_has_answers_of(given, guess) for guess in unchanged):
        return replace(given, is_settled=True)
    guess = unchanged[1]
    return replace(
        given,
        values=guess.values,
        note=guess.note,
        direction_known=guess.direction_known or given.reversed,
        end_guessed=guess.end_guessed,
    )


def _has_answers_of(given: CodebookEntry, guess: CodebookEntry) -> bool:
    return given.values == guess.values and set(given.unvalued) == set(guess.unvalued)


def _with_given_values(entry: CodebookEntry, given: dict[int, CodebookEntry]) -> CodebookEntry:
    """A column that the codebook lacks takes the values that it gives to the same answers."""
    if entry.role is not Role.UNKNOWN_SCALE and entry.direction_known:
        return entry
    blank = replace(entry, values={}, unvalued=(*entry.values, *entry.unvalued))
    found = with_values_from(blank, list(given.values()))
    if not found.values:
        return entry
    return replace(found, role=Role.ITEM, note="", is_settled=found.direction_known)


def relabelled(sheet: AnswerSheet, given: dict[int, CodebookEntry]) -> AnswerSheet:
    """The sheet with the codebook's labels, which then name the columns everywhere."""
    own = {j: " ".join(entry.label.split()) for j, entry in given.items() if entry.label}
    counts = Counter(map(folded, own.values()))
    for j, label in own.items():
        if counts[folded(label)] > 1 and label != sheet.columns[j].heading.label:
            raise InputError(
                _("Codebook: two columns have the label “{label}”. Change one.", label=label)
            )
    # The user's come first, so that it is a new column's label that gets a number.
    labels = own | {j: c.heading.label for j, c in enumerate(sheet.columns) if j not in own}
    labels = dict(zip(labels, distinct(list(labels.values())), strict=True))
    columns = [
        column
        if column.heading.label == labels[j]
        else replace(column, heading=replace(column.heading, label=labels[j]))
        for j, column in enumerate(sheet.columns)
    ]
    return replace(sheet, columns=tuple(columns))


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
        strays = sum(column.counts[answer] for answer in others if is_an_answer(answer))
        if len(others) < len(column.counts) and strays <= tolerated(sum(column.counts.values())):
            missing = tuple(a for a in others if not is_an_answer(a) or answer_kind(a) == "number")
            found[j] = CodebookEntry(
                column.heading.name, Role.ITEM, values, missing, is_settled=True
            )
    if not found:
        raise InputError(
            _(
                "No column's answers are all among scale_labels ({labels}). List every answer, "
                "spelled as in the data.",
                labels=listed(list(values)),
            )
        )
    return found


def _as_item(entry: CodebookEntry, column: AnswerColumn) -> Role:
    """Ratings and measurements are items as they are; other questions become indicators."""
    texts = sum(as_number(answer) is None for answer in column.counts)
    is_measured = entry.role in (Role.NUMBER, Role.ITEM, Role.DERIVED) or (
        len(column.counts) > MOST_POINTS and texts <= _MOST_TEXTS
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
