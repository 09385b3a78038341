"""The roles that a user has changed on a Setup sheet, turned into options."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from itertools import groupby

from xlpls.analyses.common.setup import columns_named
from xlpls.catalogue.report import Report
from xlpls.errors import InputError
from xlpls.language import _, joined, option_name
from xlpls.options.declaring import OPTIONS
from xlpls.options.kinds import COLUMNS, list_text
from xlpls.reading.columns.names import find_columns
from xlpls.reading.columns.role_names import ColumnRole, span_of
from xlpls.reading.columns.roles import assign_roles
from xlpls.reading.frame import Frame, Range
from xlpls.reading.layout.ranges import read_frame
from xlpls.reading.options import Options
from xlpls.reading.rows.selection import live_rows
from xlpls.workbooks.setup.stored import RoleLine

_SHORTEST_SPAN = 8  # fewer headers are easier to read spelled out than as first:last


def roles_of(report: Report) -> list[ColumnRole]:
    offered = {each.name for each in report.options.offered()}
    return [role for role in ColumnRole if role.option in offered]


def with_roles(
    report: Report, settings: Mapping[str, object], lines: Sequence[RoleLine], data: Range
) -> dict[str, object]:
    """The settings, in which a changed role overrules whatever else they say of its column."""
    changed = [(line, role) for line in lines if (role := _role(line, report)).option != line.was]
    if not changed:
        return dict(settings)
    options = report.options.read(settings)
    frame = read_frame(data, "data", options)
    wanted = {
        j: role
        for line, role in changed
        for j in find_columns(frame.names, [line.columns], role.option)
    }
    result = dict(settings)
    for role in roles_of(report):
        before = columns_named(frame.names, options, role)
        after = [j for j in before if wanted.get(j, role) is role]
        # With x left open, a column is a variable as soon as it is nothing else.
        if role is not ColumnRole.X or before:
            after += [j for j in wanted if wanted[j] is role and j not in before]
        if after != before:
            result[role.option] = _text(frame, after, role)
    added = [j for j in wanted if wanted[j] is ColumnRole.X]
    if added and not options.x:
        result |= _naming_x(frame, report.options.read(result), added)
    return {name: value for name, value in result.items() if value != ""}


def _role(line: RoleLine, report: Report) -> ColumnRole:
    role = ColumnRole.called(line.word) if line.word else ColumnRole[line.was.upper()]
    if role is None or role not in roles_of(report):
        raise InputError(
            _(
                "The role of {column} is “{word}”, but must be one of: {roles}.",
                column=line.columns,
                word=line.word,
                roles=joined(each.word for each in roles_of(report)),
            )
        )
    return role


def _text(frame: Frame, columns: Sequence[int], role: ColumnRole) -> str:
    names = frame.names
    if OPTIONS[role.option].kind is COLUMNS:
        return list_text(_with_spans(frame, columns), names)
    if len(columns) > 1:
        raise InputError(
            _(
                "Only one column can have the role “{role}”, but {first} and {second} both do. "
                "Give one another role, or change {setting}.",
                role=role.word,
                first=names[columns[0]],
                second=names[columns[1]],
                setting=option_name(role.option),
            )
        )
    return names[columns[0]] if columns else ""


def _with_spans(frame: Frame, columns: Sequence[int]) -> list[str]:
    """The headers, with long runs as first:last. A column of labels counts only if it is named."""
    texts = []
    for (_offset, worded), pairs in groupby(
        enumerate(columns), lambda pair: (pair[1] - pair[0], pair[1] in frame.worded)
    ):
        run = [j for _place, j in pairs]
        span = span_of(frame.names, run) if len(run) >= _SHORTEST_SPAN and not worded else None
        texts += [span] if span else [frame.names[j] for j in run]
    return texts


def _naming_x(frame: Frame, options: Options, added: Collection[int]) -> dict[str, object]:
    """The option x, listing every variable, if an added column would otherwise be skipped.

    That is so for text and for row numbers.
    """
    aside = (*options.exclude, *getattr(options, "supplementary", ()))
    y = frame if options.y else None
    used = assign_roles(frame, y, replace(options, exclude=aside), live_rows(frame)).x
    if set(added) <= set(used):
        return {}
    return {"x": _text(frame, sorted({*used, *added}), ColumnRole.X)}
