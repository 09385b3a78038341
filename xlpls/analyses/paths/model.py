"""A model's table checked against the data: which columns make each construct, and the arrows."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter

import numpy as np

from xlpls.analyses.paths.model_table import ModelRow
from xlpls.analyses.paths.questionnaire import Questionnaire
from xlpls.cells import folded, tidy
from xlpls.core.paths.fitting import Design
from xlpls.errors import InputError
from xlpls.language import _
from xlpls.reading.columns.names import listed, split_list

MOST_CONSTRUCTS, MOST_ITEMS = 50, 300
_CODE = re.compile(r"\w+\d")


@dataclass(frozen=True, eq=False)
class Model:
    rows: Sequence[ModelRow]
    items: list[list[int]]  # each construct's columns
    reversed: set[int]
    arrows: list[tuple[int, int]]  # from and to, by the row that names them
    left_out: list[int]  # columns that a row names, but `exclude` or the codebook leaves out

    @property
    def names(self) -> list[str]:
        return [row.name for row in self.rows]

    @property
    def columns(self) -> list[int]:
        return [j for own in self.items for j in own]

    def design(self, equal_weights: bool) -> Design:
        return Design(
            np.array([len(own) for own in self.items]),
            np.array(self.arrows, dtype=np.intp).reshape(-1, 2),
            np.array([row.formative for row in self.rows]),
            equal_weights or not self.arrows,
        )

    def route(self, *constructs: int) -> str:
        return " → ".join(self.rows[k].name for k in constructs)


def resolve(rows: Sequence[ModelRow], source: Questionnaire) -> Model:
    """Every mistake gets a message that names its row."""
    _check_size(len(rows), 0)
    arrows = _arrows(rows)
    owners, items, flipped = dict[int, ModelRow](), list[list[int]](), set[int]()
    for row in rows:
        named = find_items(row.items, source, row.where)
        for j in named:
            if j in owners:
                problem = _(
                    "the item “{item}” is already used in row {row}. An item belongs to one "
                    "construct only.",
                    item=listed([source.labels[j]]),
                    row=owners[j].number,
                )
                raise row.error(problem)
            owners[j] = row
        flipped |= _reversed(row, named, source)
        items.append([j for j in named if j not in source.left_out])
        if not items[-1]:
            raise row.error(_("all its items are left out, by `exclude=` or by the codebook."))
    _check_size(len(rows), sum(map(len, items)))
    return Model(rows, items, flipped, arrows, [j for j in owners if j in source.left_out])


def find_items(text: str, source: Questionnaire, where: str) -> list[int]:
    parts = [_as_span(part, source.spellings) for part in _parts(text, source.spellings)]
    found = [j for part in parts for j in source.find(part, where)]
    # Part of a header may stand for it, but q1 must not stand for q10.
    spans = (part for part in parts if folded(part) not in source.spellings)
    ends = (end.strip() for span in spans for end in re.split("[:：]", span))
    for code in (end for end in ends if folded(end) not in source.spellings):
        whole = re.compile(rf"{re.escape(folded(code))}(?!\d)")
        if _CODE.fullmatch(tidy(code)) and not any(map(whole.search, source.spellings)):
            problem = _("no column is headed “{name}”.", name=listed([code]))
            raise InputError(_("{where}: {problem}", where=where, problem=problem))
    return found


def _parts(text: str, names: set[str]) -> list[str]:
    """A list's members. Commas, semicolons and line breaks part them, except within a name."""
    for mark in ";；\n":
        if mark in text and (mark == "\n" or ";" not in "".join(names)):
            text = text.replace(mark, ",")
    return split_list(text, names)


def _as_span(text: str, names: set[str]) -> str:
    """q1-q5 and q1～q5 mean q1:q5."""
    if folded(text) not in names:
        for mark in re.finditer(r"[-–~～〜]| to ", text):
            first, last = text[: mark.start()], text[mark.end() :]
            if {folded(first), folded(last)} <= names:
                return f"{first}:{last}"
    return text


def _reversed(row: ModelRow, items: list[int], source: Questionnaire) -> set[int]:
    found = find_items(row.reversed, source, row.where)
    for j in found:
        if j not in items:
            label = listed([source.labels[j]])
            raise row.error(_("“{item}” is to be reversed, but is none of its items.", item=label))
    return set(found)


def _arrows(rows: Sequence[ModelRow]) -> list[tuple[int, int]]:
    places: dict[str, int] = {}
    for k, row in enumerate(rows):
        if (first := places.setdefault(folded(row.name), k)) != k:
            raise row.error(_("row {row} has the same name. Change one.", row=rows[first].number))
    arrows = []
    for k, row in enumerate(rows):
        for name in _parts(row.predictors, set(places)):
            if folded(name) not in places:
                problem = _(
                    "no construct is called “{name}”. The constructs are: {names}.",
                    name=listed([name]),
                    names=listed([other.name for other in rows], 8),
                )
                raise row.error(problem)
            arrows.append((places[folded(name)], k))
    _check_links(rows, arrows)
    return list(dict.fromkeys(arrows))


def _check_links(rows: Sequence[ModelRow], arrows: list[tuple[int, int]]) -> None:
    order = TopologicalSorter[int]()
    for source, target in arrows:
        order.add(target, source)
    try:
        order.prepare()
    except CycleError as error:
        circle = error.args[1]
        problem = _(
            "the arrows run in a circle ({circle}). Remove one of them.",
            circle=" → ".join(listed([rows[k].name]) for k in circle),
        )
        raise rows[min(circle)].error(problem) from None
    linked = {k for arrow in arrows for k in arrow}
    for k, row in enumerate(rows):
        if arrows and k not in linked:
            raise row.error(
                _(
                    "no arrow links it to the other constructs. Say what predicts it, name it as a "
                    "predictor in another row, or delete its row."
                )
            )


def _check_size(constructs: int, items: int) -> None:
    if constructs > MOST_CONSTRUCTS or items > MOST_ITEMS:
        raise InputError(
            _(
                "A model can have up to {constructs} constructs and {items} items. Check its "
                "range, or make it smaller.",
                constructs=MOST_CONSTRUCTS,
                items=MOST_ITEMS,
            )
        )
