"""A model in Python, whose methods are its formulas' names and give DataFrames."""

import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from xlpls.analyses.index import CATALOGUE, OPTIONS
from xlpls.api.inputs import as_table
from xlpls.catalogue.analysis import Memo, Ranges
from xlpls.catalogue.formula import ArgumentRole, Formula
from xlpls.core.threads import leaving_cores_free
from xlpls.language import _, speaking
from xlpls.reading.arrays import as_input, as_samples, with_column
from xlpls.reading.columns.names import listed
from xlpls.reading.frame import Frame, Range
from xlpls.reading.joining import Joined
from xlpls.reading.options import Options

if TYPE_CHECKING:
    import pandas as pd

# From Python these options may hold a value for each row, in place of a header.
_COLUMNS = ("weights", "folds", "replicates", "group", "id", "test")
OF_ANSWERS = ("SURVEY", "PATH")  # the analyses of an export, which join no second table


class Model:
    """Each method takes new samples where its formula does, and options as keywords."""

    def __init__(self, family: str, data: dict[str, Any], options: dict[str, Any]) -> None:
        options = dict(options)
        joined = options.pop("join", None) if family not in OF_ANSWERS else None
        columns = {
            name: options[name] for name in _COLUMNS if name in options and np.ndim(options[name])
        }
        self._family, self._given = family, options | dict.fromkeys(columns)
        self._options = self._read(self._given)
        self._memos: dict[object, Memo] = {}
        with speaking(self._options.language or "en"):
            self._ranges = {
                name: _as_read(part, name, self._options) for name, part in data.items()
            }
            x = "known_x" if "known_x" in data else "data"
            for option, values in columns.items():
                self._ranges[x], self._given[option] = with_column(self._ranges[x], option, values)
            if joined is not None:
                other = _as_read(as_table(joined), "join", self._options)
                self._ranges[x] = Joined(self._ranges[x], other)
        if columns:
            self._options = self._read(self._given)

    def __repr__(self) -> str:
        """Without fitting anything, so that it is quick and cannot fail."""
        sizes = [
            f"{name.removeprefix('known_')} {_size(each)}" for name, each in self._ranges.items()
        ]
        chosen = [
            f"{name}={value!r}"
            for name, value in self._given.items()
            if name in OPTIONS and getattr(self._options, name, None) != OPTIONS[name].default
        ]
        return f"<{self._family} model: {', '.join([*sizes, *chosen])}>"

    def __str__(self) -> str:
        """The findings, as on a report's Summary."""
        found = self.findings().itertuples()
        return "\n".join([repr(self), *(f"{topic}: {text}" for topic, text in found)])

    def __getattr__(self, name: str) -> Callable[..., "pd.DataFrame"]:
        if name.startswith("_") or name not in methods_of(self._family):
            raise AttributeError(f"no table named {name!r}; dir() of the model lists them")
        formula = methods_of(self._family)[name]
        method = partial(self._table, formula)
        method.__doc__ = formula.help
        return method

    def __dir__(self) -> list[str]:
        tables = [name for name, formula in methods_of(self._family).items() if formula.is_listed]
        return [*tables, "predictor"] if "interval" in tables else tables

    def _read(self, given: dict[str, Any]) -> Options:
        options = CATALOGUE[f"{self._family}_FINDINGS"].family.options.read(given)
        if options.ignored:
            message = _("These settings have no effect here: {names}.")
            warnings.warn(message.format(names=listed(options.ignored, 12)), stacklevel=4)
        return options

    def predictor(self, path: str | Path, *test_set: Any, **changed: Any) -> None:
        """Write a PLS or PCR model as a workbook of ordinary formulas.

        It states the figures of any `test_set`, which is given as to `test`.
        """
        from xlpls.workbooks.predictor import save_predictor

        if "predictor" not in dir(self):
            raise TypeError("only a PLS or PCR model can be written as a predictor")
        formula = methods_of(self._family)["test"]
        with self._arguments(formula, test_set, changed) as arguments, leaving_cores_free():
            save_predictor(formula.analyse(*arguments), Path(path))

    def _table(self, formula: Formula, /, *new: Any, **changed: Any) -> "pd.DataFrame":
        with self._arguments(formula, new, changed) as arguments:
            return formula.table(*arguments).frame()

    @contextmanager
    def _arguments(
        self, formula: Formula, new: tuple[Any, ...], changed: dict[str, Any]
    ) -> Iterator[tuple[Ranges, Options, Memo]]:
        wanted = [argument for argument in formula.arguments if argument.role is ArgumentRole.NEW]
        names = [argument.name for argument in wanted]
        if not sum(not argument.optional for argument in wanted) <= len(new) <= len(wanted):
            method = formula.name.removeprefix(f"{self._family}_").lower()
            takes = " and ".join(names) or "no new samples"
            raise TypeError(f"{method}() takes {takes}, and options as keywords")
        options = self._read(self._given | changed) if changed else self._options
        memo = self._memos.setdefault((options.fitting, options.language), {})
        # One table of a test set holds its predictors, and its responses among them.
        given = dict(zip(names[len(names) - len(new) :], new, strict=True))
        with speaking(options.language or "en"):
            ranges = dict(self._ranges)
            for name, samples in given.items():
                data = formula.analyse(ranges, options, memo).data
                width = len(set((data.y if name == "new_y" else data.x).columns))
                ranges[name] = as_input(as_samples(samples, width), name, options)
            yield ranges, options, memo


def _as_read(data: Any, name: str, options: Options) -> Frame | Range:
    return data if isinstance(data, Range) else as_input(data, name, options)


def _size(table: Frame | Range) -> str:
    if isinstance(table, Joined):
        return f"{_size(table.data)} joined to {_size(table.other)}"
    if isinstance(table, Frame):
        return "{:,} × {:,}".format(*table.numbers.shape)
    return f"{len(table.cells):,} × {len(table.cells[0]):,} cells"


@cache
def methods_of(family: str) -> dict[str, Formula]:
    """The formulas that read from the same analysis as the family's own."""
    analysis = CATALOGUE[f"{family}_FINDINGS"].family.analysis
    return {
        name.removeprefix(f"{family}_").lower(): formula
        for name, formula in CATALOGUE.items()
        if formula.family.analysis is analysis
    }
