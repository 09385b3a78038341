"""What a sheet of settings shows of an analysis: how each column was read, and what auto chose."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

import numpy as np

from xlpls.analyses.common.analysis import ModelAnalysis, TableAnalysis
from xlpls.analyses.common.supplementary import SUPPLEMENTARY
from xlpls.catalogue.analysis import Analysis, Ranges
from xlpls.catalogue.formula import DATA, OPTIONS, Family, Topic, formula
from xlpls.catalogue.table import Table
from xlpls.cells import Cell, as_text
from xlpls.language import N_, _, joined
from xlpls.options.declaring import OPTIONS as DECLARED
from xlpls.options.kinds import list_text
from xlpls.options.parsing import setting_text
from xlpls.reading.columns.names import find_column, find_columns, wavelengths
from xlpls.reading.columns.role_names import ColumnRole, span_of
from xlpls.reading.dataset import Dataset
from xlpls.reading.frame import Frame, Range
from xlpls.reading.layout.ranges import column_names
from xlpls.reading.layout.totals import TOTALS
from xlpls.reading.options import Options

COLUMNS_HELP = N_("For a sheet of settings: the role of each column.")
CHOSEN_HELP = N_("For a sheet of settings: what was chosen for each option that was left open.")
HEADERS_HELP = N_("For a sheet of settings: the names of the columns.")
RESPONSE_HELP = N_("For a template: the response, until its user names one.")

CELL_LETTERS = 30_000  # a cell holds 32,767
MOST_HEADERS = 150  # in a drop-down
# Longer runs of columns that were read alike share a line.
LONGEST_SPECTRUM, LONGEST_RUN = 30, 200


class RawTable(Analysis):
    """A range as it was given, for the formulas that must answer even when an analysis fails."""

    data: Range

    @classmethod
    def read(cls, known: Ranges, options: Options) -> Range | Frame:
        return known["data"]


SETUP = Family("SETUP", RawTable, Options, (DATA, OPTIONS))


@formula(SETUP, "HEADERS", Topic.CHARTS, HEADERS_HELP)
def headers(a: RawTable) -> Table:
    return headers_table(column_names(a.data, a.options))


def headers_table(names: Sequence[str]) -> Table:
    """Of too many, those at both ends: what is no part of a spectrum stands there."""
    if len(names) > MOST_HEADERS:
        names = [*names[: MOST_HEADERS // 2], *names[-MOST_HEADERS // 2 :]]
    return Table(_("Column"), [], names, np.empty((len(names), 0)))


def columns_named(names: Sequence[str], options: Options, role: ColumnRole) -> list[int]:
    """The columns to which the options give this role."""
    value = getattr(options, role.option, None)
    if isinstance(value, tuple):
        return find_columns(names, value, role.option)
    is_share = role is ColumnRole.TEST and options.test_share
    return [find_column(names, value, role.option)] if value and not is_share else []


def column_roles(a: TableAnalysis) -> Table:
    names, readings = a.data.x.frame.names, _readings(a.data)
    longest = LONGEST_RUN
    if a.options.room and len(readings) >= a.options.room[0]:
        longest = LONGEST_SPECTRUM
    lines: list[Sequence[Cell]] = []
    for (role, note), alike in groupby(sorted(readings), readings.__getitem__):
        columns = list(alike)
        most = LONGEST_SPECTRUM if wavelengths([names[j] for j in columns]) else longest
        if len(columns) > most and (span := span_of(names, columns)):
            lines.append([span, role.word, _("{count:,} columns", count=len(columns))])
        else:
            lines += [[names[j], role.word, note] for j in columns]
    return columns_table([_("Role"), _("Note")], lines, a.options)


def columns_table(header: list[str], lines: Sequence[Sequence[Cell]], options: Options) -> Table:
    """A list that is too long for a template is no reason for a warning, so it just ends."""
    if options.room and len(lines) >= options.room[0]:
        lines = [*lines[: max(options.room[0] - 2, 0)], ["…", *[""] * len(header)]]
    return Table.of(_("Column"), header, lines)


def chosen_table(chosen: Mapping[str, object]) -> Table:
    texts = {name: setting_text(value) for name, value in chosen.items()}
    lines = [[name, DECLARED[name].shown(text)] for name, text in texts.items() if text]
    return Table.of(_("Option"), [_("Chosen")], lines)


def chosen_in_reading(a: ModelAnalysis) -> dict[str, object]:
    data, frame = a.data, a.data.x.frame
    label = data.roles and data.roles.label
    return {
        "x": _("{count:,} columns", count=len(set(data.x.columns))),
        "id": label[0].names[label[1]] if label else None,
        "exclude_rows": rows_by_name(data.excluded),
        "samples": a.options.samples or "rows",
        "below_detection": a.options.below_detection or "replace",
        "header": bool(frame.headers),
        "decimal": "comma" if frame.decimal == "," else "point",
        "gap_codes": joined(map(as_text, data.x.gap_codes)) or "none",
        "matrix": data.is_matrix,
        "totals": set_aside(list(frame.aside.values()).count(TOTALS)),
        "pretreat": ",".join(a.options.pretreat),
        "scaling": a.options.x_scaling.name.lower(),
    }


def rows_by_name(excluded: Sequence[str | int]) -> str:
    """For the setting `exclude_rows`. It is empty where that is better left as it was typed."""
    text = list_text(list(map(str, excluded)))
    has_names = any(isinstance(row, str) for row in excluded)
    return text if has_names and len(text) <= CELL_LETTERS else ""


def set_aside(count: int) -> str:
    return _("{count:,} set aside", count=count) if count else _("none found")


def _readings(data: Dataset) -> dict[int, tuple[ColumnRole, str]]:
    """The role of each column of the table that holds x, with a note on it."""
    frame, roles = data.x.frame, data.roles
    readings = dict.fromkeys(data.x.columns, (ColumnRole.X, ""))
    for j, labels in data.x.categories.items():
        readings[j] = ColumnRole.X, _("{count:,} categories", count=len(labels))
    if roles is None:
        return readings
    if data.y and data.y.frame is frame:
        note = _("{count:,} categories", count=len(data.classes)) if data.classes else ""
        readings |= dict.fromkeys(roles.y, (ColumnRole.Y, note))
    return readings | dict(_others(data))


def _others(data: Dataset) -> Iterator[tuple[int, tuple[ColumnRole, str]]]:
    roles = data.roles
    assert roles
    purposes = {
        roles.label: ColumnRole.ID,
        roles.group: ColumnRole.GROUP,
        roles.weights: ColumnRole.WEIGHTS,
        roles.replicates: ColumnRole.REPLICATES,
        roles.folds: ColumnRole.FOLDS,
        roles.test: ColumnRole.TEST,
    }
    for (frame, j), reason in roles.others.items():
        if frame is data.x.frame:
            role = ColumnRole.SUPPLEMENTARY if reason == SUPPLEMENTARY else ColumnRole.EXCLUDE
            yield j, (purposes.get((frame, j), role), _(reason))
