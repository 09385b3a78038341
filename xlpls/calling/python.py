"""The formulas from Python: models whose methods are the formulas' names, and give DataFrames."""

import warnings
from collections.abc import Callable
from functools import cache, partial
from typing import TYPE_CHECKING, Any

import numpy as np

from xlpls.analyses.index import CATALOGUE
from xlpls.catalogue.analysis import Memo
from xlpls.catalogue.formula import Formula, Role
from xlpls.language import _, speaking
from xlpls.reading.arrays import as_input, as_samples, check_same_order, with_column
from xlpls.reading.names import listed
from xlpls.reading.options import Options

if TYPE_CHECKING:
    import pandas as pd

# From Python these options may hold a value for each row, in place of a header.
_COLUMNS = ("weights", "folds", "replicates", "group", "id", "test")


def pca(data: Any, ncomp: int | None = None, standardize: bool = True, **options: Any) -> "Model":
    """Principal component analysis of an array or DataFrame: `pca(data).scores()`."""
    return Model("PCA", {"data": data}, {"ncomp": ncomp, "standardize": standardize, **options})


def pls(
    y: Any, x: Any, ncomp: int | None = None, standardize: bool = True, **options: Any
) -> "Model":
    """Partial least squares regression of y on x: `pls(y, x, 10, cv="loo").rmsep()`."""
    return Model(
        "PLS", {"known_y": y, "known_x": x}, {"ncomp": ncomp, "standardize": standardize, **options}
    )


def pcr(
    y: Any, x: Any, ncomp: int | None = None, standardize: bool = True, **options: Any
) -> "Model":
    """Principal component regression of y on x: `pcr(y, x).coef()`."""
    return Model(
        "PCR", {"known_y": y, "known_x": x}, {"ncomp": ncomp, "standardize": standardize, **options}
    )


def coda_pls(y: Any, x: Any, ncomp: int | None = None, **options: Any) -> "Model":
    """PLS between compositions: `coda_pls(y, x, x_blocks=(10, 8)).fitted()`."""
    return Model("CODA_PLS", {"known_y": y, "known_x": x}, {"ncomp": ncomp, **options})


class Model:
    """Each method takes new samples where its formula does, and options as keywords."""

    def __init__(self, family: str, data: dict[str, Any], options: dict[str, Any]) -> None:
        columns = {
            name: options[name] for name in _COLUMNS if name in options and np.ndim(options[name])
        }
        self._family, self._given = family, options | dict.fromkeys(columns)
        self._options = self._read(self._given)
        self._memos: dict[object, Memo] = {}
        with speaking(self._options.language or "en"):
            check_same_order(data.get("known_y"), data.get("known_x"))
            self._ranges = {
                name: as_input(part, name, self._options) for name, part in data.items()
            }
            *_y, x = data
            for option, values in columns.items():
                check_same_order(values, data[x])
                self._ranges[x], self._given[option] = with_column(self._ranges[x], option, values)
        if columns:
            self._options = self._read(self._given)

    def __getattr__(self, name: str) -> Callable[..., "pd.DataFrame"]:
        if name.startswith("_") or name not in _methods(self._family):
            raise AttributeError(f"no table named {name!r}; dir() of the model lists them")
        formula = _methods(self._family)[name]
        method = partial(self._table, formula)
        method.__doc__ = formula.help
        return method

    def __dir__(self) -> list[str]:
        return [name for name, formula in _methods(self._family).items() if formula.is_listed]

    def _read(self, given: dict[str, Any]) -> Options:
        options = CATALOGUE[f"{self._family}_SUMMARY"].family.options.read(given)
        if options.ignored:
            message = _("These settings have no effect here: {names}.")
            warnings.warn(message.format(names=listed(options.ignored, 12)), stacklevel=4)
        return options

    def _table(self, formula: Formula, /, *new: Any, **changed: Any) -> "pd.DataFrame":
        names = [argument.name for argument in formula.arguments if argument.role is Role.NEW]
        if len(new) != len(names):
            method = formula.name.removeprefix(f"{self._family}_").lower()
            takes = " and ".join(names) or "no new samples"
            raise TypeError(f"{method}() takes {takes}, and options as keywords")
        options = self._read(self._given | changed) if changed else self._options
        memo = self._memos.setdefault((options.fitting, options.language), {})
        with speaking(options.language or "en"):
            ranges = dict(self._ranges)
            for name, samples in zip(names, new, strict=True):
                variables = len(formula.analyse(ranges, options, memo).data.x.columns)
                ranges[name] = as_input(as_samples(samples, variables), name, options)
            return formula.table(ranges, options, memo).frame()


@cache
def _methods(family: str) -> dict[str, Formula]:
    """The formulas that read from the same analysis as the family's own."""
    analysis = CATALOGUE[f"{family}_SUMMARY"].family.analysis
    return {
        name.removeprefix(f"{family}_").lower(): formula
        for name, formula in CATALOGUE.items()
        if formula.family.analysis is analysis
    }
