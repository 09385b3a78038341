"""The analyses from Python. Each function gives a Model, which computes its tables on demand."""

import warnings
from typing import Any

import numpy as np

from xlpls.api.inputs import as_cells, as_table
from xlpls.api.model import Model
from xlpls.errors import InputError
from xlpls.language import _


def pca(data: Any, ncomp: int | None = None, standardize: bool = True, **options: Any) -> Model:
    """Principal component analysis of an array or DataFrame: `pca(data).scores()`."""
    settings = {"ncomp": ncomp, "standardize": standardize, **options}
    return Model("PCA", {"data": as_table(data)}, settings)


def factor(data: Any, ncomp: int | None = None, **options: Any) -> Model:
    """Exploratory factor analysis, by default maximum likelihood and promax: `factor(data, 3)`."""
    return Model("FACTOR", {"data": as_table(data)}, {"ncomp": ncomp, **options})


def pls(
    y: Any = None,
    x: Any = None,
    /,
    ncomp: int | None = None,
    standardize: bool = True,
    **options: Any,
) -> Model:
    """Partial least squares regression of y on x: `pls(y, x, 10, cv="loo").rmsep()`."""
    data = _y_and_x(y, x, options)
    return Model("PLS", data, {"ncomp": ncomp, "standardize": standardize, **options})


def pcr(
    y: Any = None,
    x: Any = None,
    /,
    ncomp: int | None = None,
    standardize: bool = True,
    **options: Any,
) -> Model:
    """Principal component regression of y on x: `pcr(y, x).coef()`."""
    data = _y_and_x(y, x, options)
    return Model("PCR", data, {"ncomp": ncomp, "standardize": standardize, **options})


def coda_pls(y: Any = None, x: Any = None, /, ncomp: int | None = None, **options: Any) -> Model:
    """PLS between compositions: `coda_pls(y, x, x_blocks=(10, 8)).fitted()`."""
    data = _y_and_x(y, x, options, may_be_swapped=False)
    return Model("CODA_PLS", data, {"ncomp": ncomp, **options})


def survey(data: Any, scale_labels: Any = None, **options: Any) -> Model:
    """A survey export, as a file or a DataFrame: `survey(data, y="Overall").ranking()`.

    `scale_labels` is a codebook, or one scale's answers from the lowest up.
    """
    return Model("SURVEY", as_cells(data=data, scale_labels=scale_labels), options)


def path(data: Any, model: Any = None, scale_labels: Any = None, **options: Any) -> Model:
    """A PLS path model of a questionnaire: `path(data, model).coef()`.

    `model` has the columns Construct, Items and Predicted by. Without it, one is drafted.
    """
    return Model("PATH", as_cells(data=data, model=model, scale_labels=scale_labels), options)


def _y_and_x(
    y: Any, x: Any, options: dict[str, Any], may_be_swapped: bool = True
) -> dict[str, Any]:
    """The data, given by position or by name. After the data, y= and x= are options."""
    if may_be_swapped and x is not None and not {"y", "x"} & options.keys():
        _check_order(_width(y), _width(x))
    y = options.pop("y", None) if y is None else y
    x = options.pop("x", None) if x is None else x
    if y is None or x is None:
        raise TypeError("give the responses y and then the predictors x")
    return {"known_y": as_table(y), "known_x": as_table(x)}


def _check_order(responses: int, predictors: int) -> None:
    """scikit-learn takes X first, and the swapped model would give numbers like any other."""
    if responses <= predictors or not predictors:
        return
    message = _(
        "y comes first and x second, but here y has {responses} columns and x only {predictors}. "
        "Swap them, or if this is meant, pass them by name as y and x.",
        responses=responses,
        predictors=predictors,
    )
    if predictors == 1:
        raise InputError(message)
    warnings.warn(message, stacklevel=4)


def _width(table: Any) -> int:
    """0 for a file, which has not been read yet."""
    shape = np.shape(table[:1] if isinstance(table, list | tuple) else table)
    return shape[1] if len(shape) > 1 else len(shape)
