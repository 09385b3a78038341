"""PCA, PLS and PCR as scikit-learn estimators, for pipelines and searches: `fit(X, y)`.

Their parameters are the options that shape a model. `model_` is the fitted xlpls model, with all
its tables.
"""

from inspect import Parameter, Signature
from typing import Any, ClassVar, Self

import numpy as np
from sklearn.base import (
    BaseEstimator,
    ClassNamePrefixFeaturesOutMixin,
    RegressorMixin,
    TransformerMixin,
)
from sklearn.utils.validation import check_is_fitted, validate_data

from xlpls.analyses.index import OPTIONS
from xlpls.api.model import Model
from xlpls.core.arrays import Array

_OF_ALL = (
    "ncomp", "standardize", "scaling", "missing", "zeros",
    "pretreat", "derivative", "window", "polyorder", "divisor", "seed",
)  # fmt: skip
_OF_REGRESSIONS = (*_OF_ALL, "terms", "cv", "split")
# scikit-learn hands over numbers that mean just what they say, with one sample to a row.
_AS_GIVEN = {"samples": "rows", "totals": "keep", "gap_codes": "none", "matrix": False}


class _Estimator(BaseEstimator):
    parameters: ClassVar[tuple[str, ...]]

    def __init_subclass__(cls, **keywords: Any) -> None:
        """scikit-learn reads an estimator's parameters from the signature of its __init__."""
        super().__init_subclass__(**keywords)
        names = getattr(cls, "parameters", ())
        kinds = [Parameter.POSITIONAL_OR_KEYWORD] + [Parameter.KEYWORD_ONLY] * len(names)
        signature = Signature(
            [Parameter("self", Parameter.POSITIONAL_OR_KEYWORD)]
            + [
                Parameter(n, kind, default=OPTIONS[n].default)
                for n, kind in zip(names, kinds, strict=False)
            ]
        )

        def __init__(*given: Any, **named: Any) -> None:  # noqa: N807
            bound = signature.bind(*given, **named)
            bound.apply_defaults()
            vars(bound.arguments.pop("self")).update(bound.arguments)

        __init__.__signature__ = signature  # type: ignore[attr-defined]
        cls.__init__ = __init__  # type: ignore[method-assign]

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = self._imputes
        return tags

    @property
    def _imputes(self) -> bool:
        """Without imputation a missing value is refused, since a pipeline cannot lose rows."""
        return bool(self.get_params()["missing"] == "impute")

    def _checked(self, *data: Any, **rules: Any) -> Any:
        finite = "allow-nan" if self._imputes else True
        return validate_data(self, *data, dtype=float, ensure_all_finite=finite, **rules)

    def _new(self, x: Any) -> Array:
        check_is_fitted(self)
        checked: Array = self._checked(x, reset=False)
        return checked


class PCA(ClassNamePrefixFeaturesOutMixin, TransformerMixin, _Estimator):
    """Principal component analysis. Unlike scikit-learn's own, it standardises by default."""

    parameters = _OF_ALL

    def fit(self, X: Any, y: Any = None) -> Self:  # noqa: N803 (scikit-learn's name for it)
        x = self._checked(X, ensure_min_samples=2, copy=True)
        self.model_ = Model("PCA", {"data": x}, self.get_params() | _AS_GIVEN)
        self.components_ = self.model_.eigenvectors().to_numpy().T
        variances = self.model_.variance().to_numpy()[: len(self.components_)]
        self.explained_variance_, self.explained_variance_ratio_ = variances[:, 0], variances[:, 2]
        self._n_features_out = len(self.components_)
        return self

    def transform(self, X: Any) -> Array:  # noqa: N803
        x = self._new(X)
        return np.array(self.model_.project(x), dtype=float)


class _Regression(RegressorMixin, _Estimator):
    family: ClassVar[str]

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.target_tags.multi_output = True
        return tags

    def fit(self, X: Any, y: Any) -> Self:  # noqa: N803
        x, y = self._checked(
            X, y, multi_output=True, y_numeric=True, ensure_min_samples=3, copy=True
        )
        data = {"known_y": np.array(y, dtype=float), "known_x": x}
        self.model_ = Model(self.family, data, self.get_params() | _AS_GIVEN)
        self.n_components_ = self.model_.scores().shape[1]
        self._y_shape = y.shape[1:]
        return self

    def predict(self, X: Any) -> Array:  # noqa: N803
        x = self._new(X)
        return np.array(self.model_.predict(x), dtype=float).reshape(len(x), *self._y_shape)


class PLS(_Regression):
    """Partial least squares regression. Without `ncomp`, cross-validation chooses it."""

    family, parameters = "PLS", (*_OF_REGRESSIONS, "algorithm")


class PCR(_Regression):
    """Principal component regression. Without `ncomp`, cross-validation chooses it."""

    family, parameters = "PCR", _OF_REGRESSIONS
