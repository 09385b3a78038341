"""The option `terms`: which products of the factors a model gets, and their labels."""

from dataclasses import replace
from functools import partial

import numpy as np

from xlpls.core.arrays import Indices
from xlpls.core.regression import Problem
from xlpls.core.terms import Terms
from xlpls.errors import InputError
from xlpls.language import _
from xlpls.reading.columns.usable import Variables

# Every fold is refitted. With this many variables and a few thousand rows, that takes a second.
MOST_TERMS = 1000


def with_terms(problem: Problem, x: Variables, terms: str) -> Problem:
    """The terms come after any pre-treatment, and each fold centres its own factors."""
    if terms == "linear":
        return problem
    return replace(problem, recipe=problem.recipe.then(partial(Terms.fit, *_pairs(x, terms))))


def term_names(x: Variables, terms: str) -> list[str]:
    names = x.names
    if terms == "linear":
        return names
    pairs = zip(*_pairs(x, terms), strict=True)
    return names + [f"{names[i]}²" if i == j else f"{names[i]} × {names[j]}" for i, j in pairs]


def _pairs(x: Variables, terms: str) -> tuple[Indices, Indices]:
    """The factors of each added term. One column's categories have no products or squares."""
    columns = np.array(x.columns)
    squared = np.flatnonzero(~np.isin(columns, list(x.categories)) & (terms == "quadratic"))
    levels = np.bincount(columns)
    count = len(columns) + (len(columns) ** 2 - levels @ levels) // 2 + len(squared)
    if count > MOST_TERMS:
        raise InputError(
            _(
                "`terms={terms}` would make {count:,} terms of these {factors:,} predictors, and "
                "the limit is {most:,}. Choose fewer with `x=`, or use `terms=linear`.",
                terms=terms,
                count=count,
                factors=len(columns),
                most=MOST_TERMS,
            )
        )
    if x.is_spectrum:
        raise InputError(_("`terms` is for separate factors, not a spectrum. Use `terms=linear`."))
    first, second = np.nonzero(np.triu(columns[:, None] != columns))
    return np.append(first, squared), np.append(second, squared)
