"""A survey's Codebook on the next run.

It states everything about every column, and as a whole would overrule what is changed on Setup. So
a report records a digest of each part of each line, and which parts were its user's. Those, and any
that have changed since, are kept. The others are guessed afresh.
"""

import zlib
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from xlpls.cells import Cells
from xlpls.options.kinds import list_text
from xlpls.reading.frame import Range
from xlpls.reading.survey.codebook.entries import Codebook, CodebookEntry, Role
from xlpls.reading.survey.codebook.lookup import choose
from xlpls.reading.survey.codebook.rows import from_rows, is_codebook, to_rows
from xlpls.reading.survey.export.sheet import AnswerSheet
from xlpls.reading.survey.options import ExportOptions
from xlpls.reading.survey.reader import code_export

# The fields of a line that make up each part.
_PARTS = {
    "role": ("role", "question"),
    "label": ("label",),
    "reversed": ("reversed",),
    "direction": ("is_settled",),
    "answers": ("values", "missing", "unvalued"),
}
_ROLES_OF_OPTIONS = {"y": Role.OUTCOME, "items": Role.ITEM, "exclude": Role.LEFT_OUT}


class Edits(NamedTuple):
    codebook: Range | None  # the lines of which any part is the user's
    settings: dict[str, object]
    record: dict[str, str]  # for the next report


def codebook_record(written: Cells, given: Range | None) -> dict[str, str]:
    """Of the codebook as it was `written`. All of one that was `given` is taken as the user's."""
    if not is_codebook(written):
        return {}
    own = from_rows(given.cells) if given else ()
    return {
        "written": ",".join(_state(entry, part) for entry in from_rows(written) for part in _PARTS),
        "own": ",".join(_key(entry, part) for entry in own for part in _PARTS),
    }


def read_edits(
    cells: Cells, record: Mapping[str, Any], settings: Mapping[str, object], data: Range
) -> Edits:
    written, own = (set(record.get(name, "").split(",")) for name in ("written", "own"))
    options = ExportOptions.read(settings)
    # Without the lists of columns, which may name one whose role has changed.
    reading = replace(options, y=(), x=(), items=(), exclude=(), by=None, weights=None, where=None)
    entries = _with_replies_applied(from_rows(cells), data, reading)
    own |= {_key(e, part) for e in entries for part in _PARTS if _state(e, part) not in written}
    edited = [entry for entry in entries if any(_key(entry, part) in own for part in _PARTS)]
    if not edited:
        return Edits(None, dict(settings), {})
    coded = code_export(data, reading, to_rows(edited))
    places = {column.heading.name: j for j, column in enumerate(coded.sheet.columns)}

    def merged(entry: CodebookEntry) -> CodebookEntry:
        if entry.column not in places:
            return entry
        fields = (name for part in _PARTS if _key(entry, part) in own for name in _PARTS[part])
        guess = coded.guesses.entry(places[entry.column], options.best)
        return replace(guess, **{name: getattr(entry, name) for name in fields})

    roles = {
        places[entry.column]: entry.role
        for entry in edited
        if entry.column in places and _state(entry, "role") not in written
    }
    return Edits(
        Range(to_rows(list(map(merged, edited)))),
        _with_roles(settings, roles, coded.sheet),
        {"own": ",".join(sorted(filter(None, own)))},
    )


def _with_replies_applied(entries: Codebook, data: Range, options: ExportOptions) -> Codebook:
    """A reply to a doubt is gone from the next report, so what it changes is kept as an edit."""
    replied = [entry for entry in entries if entry.reply]
    if not replied:
        return entries
    applied = {e.column: e for e in code_export(data, options, to_rows(replied)).codebook}
    return [
        replace(applied[e.column], question=e.question) if e.reply and e.column in applied else e
        for e in entries
    ]


def _with_roles(
    settings: Mapping[str, object], changed: Mapping[int, Role], sheet: AnswerSheet
) -> dict[str, object]:
    """The settings, whose lists of columns give way to the roles that were changed."""
    options, result = ExportOptions.read(settings), dict(settings)
    labels = [column.heading.label for column in sheet.columns]
    for name, role in _ROLES_OF_OPTIONS.items():
        before = choose(sheet, getattr(options, name), name)
        after = [j for j in before if changed.get(j, role) is role]
        after += [j for j in changed if changed[j] is role and j not in before]
        if before and after != before:
            result[name] = list_text([labels[j] for j in after], labels)
    return {name: value for name, value in result.items() if value != ""}


def _key(entry: CodebookEntry, part: str) -> str:
    return _digest((entry.column, part))


def _state(entry: CodebookEntry, part: str) -> str:
    # An empty question adds nothing, so the digests that format 2's reports hold still match.
    values = (getattr(entry, name) for name in _PARTS[part] if name != "question" or entry.question)
    return _digest((entry.column, part, *(v.name if isinstance(v, Role) else v for v in values)))


def _digest(value: object) -> str:
    return f"{zlib.crc32(repr(value).encode(errors='replace')):08x}"
