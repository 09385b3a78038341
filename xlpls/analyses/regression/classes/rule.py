"""Classifying rows by a regression's scores, in training and in cross-validation."""

from collections.abc import Callable
from functools import wraps
from typing import TypeAlias

from xlpls.analyses.regression.analysis import RegressionAnalysis
from xlpls.catalogue.table import Table
from xlpls.core.arrays import Array
from xlpls.core.discriminant import evidence_of
from xlpls.core.models import Regression
from xlpls.core.validation.classes import Classification, ClassValidation
from xlpls.core.validation.cross import Validation

Maker: TypeAlias = Callable[[RegressionAnalysis], Table]


def for_classes(instead: Maker) -> Callable[[Maker], Maker]:
    """Give the decorated formula another table where the response is classes."""

    def decorate(usual: Maker) -> Maker:
        @wraps(usual)
        def table(a: RegressionAnalysis) -> Table:
            return instead(a) if a.data.classes else usual(a)

        return table

    return decorate


def evidence(a: RegressionAnalysis, rows: Array) -> Array:
    """Rows × classes, for treated rows. The largest in a row is its class."""
    return evidence_of(a.model, a.priors, a.model.project(rows))


def of_classes(validation: Validation) -> ClassValidation:
    assert isinstance(validation, ClassValidation)
    return validation


def validated(a: RegressionAnalysis) -> Classification:
    """The cross-validated classification, with the number of components in use."""
    return of_classes(a.validated).outcome(a.model.ncomp)


def in_training(a: RegressionAnalysis, model: Regression) -> Classification:
    like = validated(a)
    return Classification(
        like.true, evidence_of(model, a.priors, model.scores), like.weights, like.judged
    )
