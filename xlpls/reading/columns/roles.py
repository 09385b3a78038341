"""What each column is for: a predictor, a response, the labels, weights or folds, or nothing."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self, TypeAlias

import numpy as np

from xlpls.core.arrays import Mask
from xlpls.errors import InputError
from xlpls.language import N_, _
from xlpls.reading.columns import categories
from xlpls.reading.columns.names import find_column, find_columns, listed, names_a_sample
from xlpls.reading.columns.usable import IS_COUNTER, IS_DATE, IS_EMPTY, IS_TEXT, sort_columns
from xlpls.reading.frame import Frame
from xlpls.reading.options import Options
from xlpls.reading.spectra.axis import beside_spectrum

Column: TypeAlias = tuple[Frame, int]

EXCLUDED, IS_RESPONSE = N_("it was not chosen"), N_("it is a response, so no predictor")
OFF_AXIS = N_("it is no part of the spectrum; to use it, name it in `x=`")
LABELS_ROWS = N_("it labels the rows")
_PURPOSES = {
    "id": LABELS_ROWS,
    "average": N_("rows are averaged by it"),
    "group": N_("it groups the rows"),
    "weights": N_("it holds the weights"),
    "folds": N_("it holds the folds"),
    "replicates": N_("it names each row's sample"),
    "test": N_("it marks the test rows"),
}


@dataclass(frozen=True, eq=False)
class Roles:
    x: list[int]
    y: list[int]
    classify: bool = False  # the one response holds classes
    others: dict[Column, str] = field(default_factory=dict)  # why each is no variable
    label: Column | None = None
    group: Column | None = None
    weights: Column | None = None
    folds: Column | None = None
    test: Column | None = None
    categories: Sequence[int] = ()  # the columns of x that hold labels
    replicates: Column | None = None
    average: Column | None = None

    def in_frames(self, frames: Mapping[Frame, Frame]) -> Self:
        """The same roles, in frames that have taken the place of these."""
        columns = {
            name: each for name, each in vars(self).items() if isinstance(each, tuple) and each
        }
        moved: dict[str, Any] = {name: (frames[frame], j) for name, (frame, j) in columns.items()}
        others = {(frames[frame], j): reason for (frame, j), reason in self.others.items()}
        return replace(self, others=others, **moved)

    def without(self, frame: Frame, reasons: Mapping[int, str]) -> Self:
        """The roles after these columns of x have proved to be no variables."""
        return replace(
            self,
            x=[j for j in self.x if j not in reasons],
            categories=[j for j in self.categories if j not in reasons],
            others=self.others | {(frame, j): reason for j, reason in reasons.items()},
        )


def assign_roles(x: Frame, y: Frame | None, options: Options, live: Mask) -> Roles:
    frames = [x] if y is None or y is x else [x, y]
    named = {
        option: _find(frames, wanted, option)
        for option in _PURPOSES
        if (wanted := getattr(options, option)) and not (option == "test" and options.test_share)
    }
    if x.label_column is not None:
        named = {"id": (x, x.label_column)} | named
    others = {column: _PURPOSES[option] for option, column in named.items()}
    if options.exclude:
        everywhere, names = all_columns(frames)
        others |= {everywhere[j]: EXCLUDED for j in find_columns(names, options.exclude, "exclude")}
    responses, classify = ([], False) if y is None else _responses(y, x, options, live, others)
    copies = [] if y is None else responses if y is x else _copies_of_y(x, y, responses)
    if y is not x:
        others |= {(x, j): IS_RESPONSE for j in copies}
    predictors, categorical = _predictors(x, options, set(copies), live, others)
    if not predictors:
        raise InputError(
            _(
                "{source} has no column of numbers to analyse. Check the range, and that the "
                "numbers carry no units or other text.",
                source=x.source,
            )
        )
    by_place = sorted(others, key=lambda column: (column[0] is not x, column[1]))
    labels = [
        c for reason in (IS_TEXT, IS_COUNTER, IS_DATE) for c in by_place if others[c] == reason
    ]
    # A table may open with its source or site, and name the samples further on.
    labels.sort(key=lambda c: not (others[c] == IS_TEXT and names_a_sample(c[0].names[c[1]])))
    return Roles(
        predictors,
        responses,
        classify,
        {
            c: others[c]
            for c in by_place
            if others[c] != IS_EMPTY or (c[0].headers and c[0].headers[c[1]])
        },
        named.get("id") or named.get("average") or next(iter(labels), None),
        categories=categorical,
        **{option: column for option, column in named.items() if option != "id"},
    )


def all_columns(frames: list[Frame]) -> tuple[list[Column], list[str]]:
    columns = {name: (frame, j) for frame in frames[::-1] for j, name in enumerate(frame.names)}
    return list(columns.values()), list(columns)


def _find(frames: list[Frame], wanted: str, option: str) -> Column:
    columns, names = all_columns(frames)
    return columns[find_column(names, wanted, option)]


def _predictors(
    frame: Frame, options: Options, taken: set[int], live: Mask, others: dict[Column, str]
) -> tuple[list[int], list[int]]:
    """The variables, and which of them hold categories. The rest are added to `others`."""
    chosen, everything = find_columns(frame.names, options.x, "x"), range(frame.numbers.shape[1])
    busy = taken | {j for owner, j in others if owner is frame}
    free = [j for j in chosen or everything if j not in busy] if busy else chosen or everything
    # A span may run over the labels, so only a column that is named by itself gives categories.
    named = find_columns(frame.names, options.x, "x", with_spans=False)
    categorical = [j for j in named if j not in busy and _holds_categories(frame, j, live)]
    variables, rest = sort_columns(frame, free, live, asked=bool(chosen))
    if forced := {*categorical, *(j for j in named if rest.get(j) == IS_DATE)}:
        variables = [j for j in free if j in forced or j not in rest]
    others |= {(frame, j): reason for j, reason in rest.items() if j not in forced}
    if chosen:
        for j in sorted(set(everything) - set(chosen) - busy):
            others[frame, j] = IS_TEXT if categories.holds_text(frame, j, live) else EXCLUDED
    elif frame.headers and (beside := beside_spectrum(frame.names, variables, frame.numbers)):
        others |= {(frame, j): OFF_AXIS for j in beside}
        variables = [j for j in variables if j not in beside]
    return variables, categorical


def _holds_categories(frame: Frame, column: int, live: Mask) -> bool:
    """Of a column that the user has named. Text that never repeats can only be the rows' names."""
    if column not in frame.worded:
        return False
    labels, reason = categories.levels(frame, column, live), sort_columns(frame, [column], live)[1]
    if reason.get(column) == IS_DATE:
        return categories.are_few(labels, int(live.sum()))
    if reason.get(column) == IS_TEXT:
        return len(labels) < int(live.sum())
    return categories.holds_mixed_classes(frame, column, live)


def _responses(
    y: Frame, x: Frame, options: Options, live: Mask, others: dict[Column, str]
) -> tuple[list[int], bool]:
    chosen = find_columns(y.names, options.y, "y")
    if y is x and not chosen:
        raise InputError(
            _(
                "Name the response columns with `y=`. The columns are: {names}.",
                names=listed(y.names, 8),
            )
        )
    width = y.numbers.shape[1]
    free = [j for j in chosen or range(width) if (y, j) not in others]
    numeric, rest = sort_columns(y, free, live, asked=bool(chosen) or width == 1)
    if dated := [j for j in free if rest.get(j) == IS_DATE and (chosen or width == 1)]:
        numeric = [j for j in free if j in dated or j not in rest]  # such as a time of 2:35:10
        rest = {j: reason for j, reason in rest.items() if j not in dated}
    texts = [j for j, reason in rest.items() if reason == IS_TEXT]
    if options.classes or (options.classes is None and _are_mixed(y, numeric, live)):
        # Of a range that holds the rows' names too, the classes are the last column.
        texts, numeric = numeric or texts, []
        rest |= dict.fromkeys(texts, IS_TEXT if len(texts) == 1 else EXCLUDED)
    classify = not numeric and bool(texts)
    if classify and options.classes is False:
        raise InputError(
            _(
                "{name} holds text, so it can only be classes. Leave out `classes=FALSE`.",
                name=listed([y.names[texts[-1]]]),
            )
        )
    if (chosen and rest and len(chosen) > 1) or not (numeric or classify):
        raise InputError(
            _(
                "The response must be columns of numbers, or one column of classes. "
                "Check: {names}.",
                names=listed([y.names[j] for j in rest or chosen or range(width)]),
            )
        )
    responses = texts[-1:] if classify else numeric
    others |= {(y, j): reason for j, reason in rest.items() if j not in responses}
    return responses, classify


def _are_mixed(y: Frame, columns: list[int], live: Mask) -> bool:
    return len(columns) == 1 and categories.holds_mixed_classes(y, columns[0], live)


def _copies_of_y(x: Frame, y: Frame, responses: list[int]) -> list[int]:
    """The columns of x that are responses over again, which would predict themselves."""
    if not (x.from_cells or x.headers):
        return []
    copies = []
    for j in responses:
        if j in y.worded and y.headers:
            same = [k for k in x.worded if x.names[k] == y.names[j]]
            copies += [k for k in same if x.texts(k) == y.texts(j)]
        column = y.numbers[:, j]
        row = int(np.argmax(~np.isnan(column)))
        for k in np.flatnonzero(x.numbers[row] == column[row]).tolist():
            if not np.array_equal(x.numbers[:, k], column, equal_nan=True):
                continue
            if not (x.headers and y.headers):
                raise InputError(
                    _(
                        "Column {column} of known_x is the response itself. Select known_x "
                        "without it.",
                        column=k + 1,
                    )
                )
            if x.headers[k] == y.headers[j]:
                copies.append(k)
    return copies
