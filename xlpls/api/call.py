"""`call`, the one entry that every host uses."""

from collections.abc import Sequence
from difflib import get_close_matches
from threading import Lock
from typing import Any

from xlpls.analyses.index import CATALOGUE, OPTIONS
from xlpls.api.cache import Cache
from xlpls.catalogue.formula import ArgumentRole, Formula
from xlpls.catalogue.table import Table, alert, fit_room
from xlpls.cells import Cell, Cells
from xlpls.errors import InputError
from xlpls.language import _, current_language, speaking, wording
from xlpls.language.references import FORMULAS, Advice
from xlpls.language.settings import installed_language
from xlpls.options.declaring import settings
from xlpls.options.naming import SETTINGS, Labels
from xlpls.reading.frame import Frame, Range
from xlpls.reading.limits import check_size
from xlpls.reading.options import Manner, Options

_cache, _lock = Cache(512 << 20), Lock()
_MANNER = ("language", "room", "pad", "wording")


def call(name: str, *args: Any) -> list[list[Cell]]:
    """A formula's table as rows of plain cells, in which None means "no value".

    A range is a list of rows, and an omitted argument is None. Bad input raises InputError.
    """
    return _fitted(name, args, whole_room=True)[0]


def call_briefly(name: str, *args: Any) -> tuple[list[list[Cell]], Sequence[int]]:
    """As `call`, with only one row and column of the padding, and the size that they fill."""
    cells, room = _fitted(name, args, whole_room=False)
    return cells, room or (len(cells), max(map(len, cells), default=0))


def cached_range(cells: Cells) -> Range:
    """A range that `call` takes without looking at its cells again."""
    with _lock:
        return _cache.range(cells)


def _fitted(
    name: str, args: Sequence[Any], *, whole_room: bool
) -> tuple[list[list[Cell]], Sequence[int]]:
    with _lock, speaking(installed_language()):
        formula = find_formula(name)
        given = _bind(formula, args)
        chosen = settings(given.get("options"))
        manner = Manner.read({name: chosen[name] for name in _MANNER if name in chosen})
        labels = Labels(SETTINGS) if manner.wording == "labels" else FORMULAS
        with speaking(manner.language or current_language()), wording(labels):
            if not manner.room:
                return _cells(formula, given, chosen), ()
            height, width = manner.room
            check_size(height, width)
            try:
                cells = _cells(formula, given, chosen)
            except InputError as error:
                cells = [[alert(str(error)) if manner.pad == "blank" else None]]
            if not whole_room:
                height = min(height, len(cells) + 1)
                width = min(width, max(map(len, cells), default=0) + 1)
            return fit_room(cells, (height, width), manner.pad), manner.room


def _cells(formula: Formula, given: dict[str, Any], chosen: dict[str, object]) -> list[list[Cell]]:
    for name in chosen:
        if OPTIONS[name].is_argument:
            raise InputError(_("{name} is an argument of its own, before the options.", name=name))
    own = (argument.name for argument in formula.arguments if argument.role is ArgumentRole.SETTING)
    options = formula.family.options.read(chosen | {name: _single(given.get(name)) for name in own})
    table = evaluate(formula, given, options, _cache)
    cells = table.cells(options.labels)
    # Callers get plain text, which no longer needs its parts. Among numbers it can only be a label.
    texts = slice(None if table.values.dtype == object else 1)
    for row in cells:
        row[texts] = [str(cell) if isinstance(cell, Advice) else cell for cell in row[texts]]
    return cells


def evaluate(formula: Formula, given: dict[str, Any], options: Options, cache: Cache) -> Table:
    """The formula's table for the arguments `given` by name, in the current language."""
    ranges = {}
    for argument in formula.arguments:
        value = given.get(argument.name)
        if argument.is_range and not (value is None or (isinstance(value, str) and not value)):
            ranges[argument.name] = _as_range(value, cache)
        elif not argument.optional:
            raise InputError(
                _(
                    "{name} needs its argument {argument}.",
                    name=formula.name,
                    argument=argument.name,
                )
            )
    key = formula.memo_key(ranges, options)
    memo = cache.memo(key)
    size = len(memo)
    try:
        return formula.table(ranges, options, memo)
    finally:
        if len(memo) > size:
            cache.keep(key, memo)


def find_formula(name: str) -> Formula:
    if name.upper() in CATALOGUE:
        return CATALOGUE[name.upper()]
    nearest = get_close_matches(name.upper()[:60], CATALOGUE, n=1, cutoff=0)[0]
    raise InputError(
        _("There is no formula {name}. Did you mean {nearest}?", name=name, nearest=nearest)
    )


def _bind(formula: Formula, args: Sequence[Any]) -> dict[str, Any]:
    names = [argument.name for argument in formula.arguments]
    if len(args) > len(names):
        raise InputError(
            _(
                "{name} takes only these arguments: {arguments}.",
                name=formula.name,
                arguments=", ".join(names),
            )
        )
    return dict(zip(names, args, strict=False))


def _single(value: Any) -> Any:
    """A one-cell range as its value."""
    while isinstance(value, list | tuple) and len(value) == 1:
        value = value[0]
    return value


def _as_range(value: Any, cache: Cache) -> Range | Frame:
    if isinstance(value, Range | Frame):
        return value
    rows = value.tolist() if hasattr(value, "tolist") else value
    rows = rows if isinstance(rows, list | tuple) else [rows]
    if not rows or not isinstance(rows[0], list | tuple):
        rows = [[cell] for cell in rows or [None]]
    return cache.range(rows)
