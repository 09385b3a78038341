"""A survey's Codebook on the next run.

It lists every column, and as a whole would overrule what is changed on Setup. So a report records a
digest of each line, and only the lines that a user has written are handed on.
"""

import zlib
from collections.abc import Mapping
from typing import Any

from xlpls.reading.cells import Cells
from xlpls.reading.frame import Range
from xlpls.reading.survey.codebook import CodebookEntry, Role
from xlpls.reading.survey.codebook_rows import from_rows, is_codebook, to_rows
from xlpls.reading.survey.coded import code_export
from xlpls.reading.survey.naming import choose
from xlpls.reading.survey.options import ExportOptions
from xlpls.reading.values import list_text

_ROLES_OF_OPTIONS = {"y": Role.OUTCOME, "items": Role.ITEM, "exclude": Role.LEFT_OUT}
_MOST_DIGESTS = 1500  # which one cell can hold. A line beyond them passes for the user's


def codebook_record(written: Cells, given: Range | None) -> dict[str, Any]:
    """Of the codebook as it was `written` from any that was `given`."""
    if not is_codebook(written):
        return {}
    entries = from_rows(written)[:_MOST_DIGESTS]
    own = {entry.column for entry in from_rows(given.cells)} if given else set()
    return {
        "guessed": " ".join(_digest(entry) for entry in entries if entry.column not in own),
        "roles": " ".join(map(_role_digest, entries)),
    }


def users_lines(cells: Cells, record: Mapping[str, Any]) -> Range | None:
    """The codebook without the lines that are still as they were guessed."""
    guessed = set(record.get("guessed", "").split())
    own = [entry for entry in from_rows(cells) if _digest(entry) not in guessed]
    return Range(to_rows(own)) if own else None


def with_codebook_roles(
    settings: Mapping[str, object], codebook: Range, record: Mapping[str, Any], data: Range
) -> dict[str, object]:
    """The settings, whose lists of columns give way to the roles that were changed since."""
    known = set(record.get("roles", "").split())
    changed = {e.column: e.role for e in from_rows(codebook.cells) if _role_digest(e) not in known}
    options, result = ExportOptions.read(settings), dict(settings)
    listing = [name for name in _ROLES_OF_OPTIONS if getattr(options, name)]
    if not (changed and listing):
        return result
    sheet = code_export(data, ExportOptions(header=options.header), codebook.cells).sheet
    headings = [column.heading for column in sheet.columns]
    labels = [heading.label for heading in headings]
    wanted = {j: changed[each.name] for j, each in enumerate(headings) if each.name in changed}
    for name in listing:
        role, before = _ROLES_OF_OPTIONS[name], choose(sheet, getattr(options, name), name)
        after = [j for j in before if wanted.get(j, role) is role]
        after += [j for j in wanted if wanted[j] is role and j not in before]
        if after != before:
            result[name] = list_text([labels[j] for j in after], labels)
    return {name: value for name, value in result.items() if value != ""}


def _role_digest(entry: CodebookEntry) -> str:
    return _digest((entry.column, entry.role.name))


def _digest(value: object) -> str:
    return f"{zlib.crc32(repr(value).encode(errors='replace')):08x}"
