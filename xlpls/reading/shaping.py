"""A table as the options shape it: which rows and columns it has, and any means of rows."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from xlpls.cells import as_text
from xlpls.core.arrays import Array, Indices, Mask
from xlpls.errors import InputError
from xlpls.language import _
from xlpls.reading import account
from xlpls.reading.columns.categories import holds_mixed_classes, holds_text
from xlpls.reading.columns.detection_limits import is_measured, with_zeros_undetected
from xlpls.reading.columns.missing_codes import stated_codes
from xlpls.reading.columns.names import listed
from xlpls.reading.columns.roles import Column, Roles, all_columns, assign_roles
from xlpls.reading.columns.usable import IS_SPARSE, IS_UNDETECTED, Variables, check_numbers
from xlpls.reading.columns.variables import read_variables
from xlpls.reading.frame import Frame
from xlpls.reading.options import Options
from xlpls.reading.remarks import Remark
from xlpls.reading.rows.averaging import Groups
from xlpls.reading.rows.conditions import NOT_MEETING, rows_meeting
from xlpls.reading.rows.incomplete import count_missing, refuse_missing, why_dropped
from xlpls.reading.rows.selection import (
    EXCLUDED,
    NO_WEIGHT,
    Rows,
    ask_about_totals,
    label_rows,
    live_rows,
    marked_rows,
    named_rows,
    names_of,
)


class ShapedTable(NamedTuple):
    """A table on its way to a dataset. Its variables hold every row, used or not."""

    roles: Roles
    x: Variables
    y: Variables | None
    wanted: Mask  # neither set aside nor left out by the user
    held: Mask  # those of them that are for the test
    unwanted: dict[str, Mask]  # the rows that the user has left out, by reason
    excluded: Sequence[str | int]  # what exclude_rows named

    def rows(self, used: Mask, dropped: dict[str, Indices]) -> Rows:
        frame = self.x.frame
        title, labels = label_rows(*(self.roles.label or (frame, None)))
        return Rows(title, labels, used, frame.first_row, dropped, frame.across)


def shape(x: Frame, y: Frame | None, options: Options, shown: Sequence[int] = ()) -> ShapedTable:
    live, met = live_rows(x, y or x), _meeting(x, y, options)
    roles = assign_roles(x, y, options, live & met)
    labels = label_rows(*(roles.label or (x, None)))[1]
    excluded = named_rows(labels, options.exclude_rows)
    ask_about_totals(x, y or x, met & ~excluded)
    unwanted = {EXCLUDED: live & excluded, NOT_MEETING: live & ~excluded & ~met}
    wanted = live & met & ~excluded

    groups, places = None, np.arange(len(wanted))  # where each row will be in the dataset
    if roles.average and wanted.any():
        weights = read_weights(roles.weights, wanted) if roles.weights else np.ones(len(wanted))
        unwanted[NO_WEIGHT], wanted = wanted & ~(weights > 0), wanted & (weights > 0)
        groups = Groups.of(roles.average, wanted, weights)
        places[groups.rows] = groups.group
    held = wanted & (marked_rows(*roles.test) if roles.test else np.isin(places, options.test_rows))

    training = wanted & ~held  # whatever is learned from the values is learned from these
    x_all = read_variables(x, roles.x, wanted, options, training, roles.categories)
    if sparse := _sparse_columns(x_all, training, options):
        roles, x_all = roles.without(x, sparse), x_all.without(sparse)
    if options.zeros_are_undetected:
        x_all = with_zeros_undetected(x_all, x_all, training)
    classes = roles.y if roles.classify else []
    y_all = read_variables(y, roles.y, wanted, options, training, classes) if y else None
    table = ShapedTable(roles, x_all, y_all, wanted, held, unwanted, names_of(labels, excluded))
    if not groups:
        return table
    numeric = [j for j in shown if not holds_text(x, j, wanted)]
    numeric = [j for j in numeric if not holds_mixed_classes(x, j, wanted)]
    return _averaged(table, groups, options, read_variables(x, numeric, wanted, options, training))


def read_weights(column: Column, live: Mask) -> Array:
    frame, j = column
    check_numbers(frame, j, live)
    weights = frame.numbers[:, j]
    count_missing(Variables(frame, [j], weights[:, None]), live)
    for row in np.flatnonzero((weights < 0) & live)[:1]:
        raise InputError(
            _("{where} holds a negative weight. Weights are 0 or more.", where=frame.where(row, j))
        )
    return weights


def _meeting(x: Frame, y: Frame | None, options: Options) -> Mask:
    if not options.where:
        return np.ones(len(x.numbers), dtype=bool)
    (columns, names), codes = all_columns([x, y or x]), stated_codes(options.gap_codes)

    def texts(k: int) -> list[str]:
        frame, j = columns[k]
        return list(map(str, np.where(np.isin(frame.numbers[:, j], codes), "", frame.texts(j))))

    return rows_meeting(options.where, names, texts, x.decimal)


def _sparse_columns(x: Variables, training: Mask, options: Options) -> dict[int, str]:
    """The columns with no measured value, or with fewer than `min_present` asks for; and which."""
    if not (options.min_present or options.zeros_are_undetected):
        return {}
    rows = training & ~np.isnan(x.values).all(axis=1)
    counts = is_measured(x, not options.zeros_are_undetected)[rows].sum(axis=0)
    shares = counts / max(int(rows.sum()), 1)
    sparse = {
        j: IS_SPARSE if share else IS_UNDETECTED
        for j, share in zip(x.columns, shares.tolist(), strict=True)
        if not share or share < (options.min_present or 0)
    }
    if options.min_present and len(sparse) == len(set(x.columns)):
        raise InputError(
            _(
                "`min_present={share}` leaves no column. The fullest, {name}, has {most:.0%} of "
                "its values. Ask for less.",
                share=as_text(options.min_present),
                name=listed([x.names[shares.argmax()]]),
                most=shares.max(),
            )
        )
    return sparse if shares.any() else {}


def _averaged(
    table: ShapedTable, groups: Groups, options: Options, shown: Variables
) -> ShapedTable:
    """The table of means. Its frames keep the account of the rows that they were made from."""
    roles, x, y, wanted, held, unwanted, excluded = table
    classes = (y.frame, y.columns[0]) if y and roles.classify else None
    for column in filter(None, (classes, roles.folds, roles.test)):
        groups.check_alike(column)
    parts = list(filter(None, (x, y)))
    lacking = wanted & (sum(count_missing(part, wanted) for part in parts) > 0)
    if options.missing == "error" and lacking.any():
        refuse_missing(int(lacking.argmax()), x, y)
    dropped = why_dropped(x.frame, (y or x).frame, np.zeros_like(wanted), wanted, None, unwanted)
    assert roles.average
    text = _(
        "{rows:,} rows became {count:,} means, one for each {name}.",
        rows=len(groups.rows),
        count=len(groups.first),
        name=listed([roles.average[0].names[roles.average[1]]]),
    )
    remarks = (
        Remark(_("Averaging"), text),
        *table.rows(wanted, dropped).left_out(),
        *account.replaced_values(x, y, wanted, options),
        *account.replaced_values(shown, None, wanted, options),
    )
    frames = {
        frame: groups.frame(frame, [*parts, shown]) for frame in {part.frame for part in parts}
    }
    frames[x.frame] = replace(frames[x.frame], remarks=x.frame.remarks + remarks)
    if roles.weights:
        frames[roles.weights[0]].numbers[:, roles.weights[1]] = groups.sums(groups.weights)

    def means(part: Variables) -> Variables:
        return replace(part, frame=frames[part.frame], values=groups.means(part.values))

    roles = replace(roles, label=roles.average).in_frames(frames)
    return ShapedTable(
        roles, means(x), y and means(y), wanted[groups.first], held[groups.first], {}, excluded
    )
