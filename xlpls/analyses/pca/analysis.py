"""The fit behind the PCA formulas."""

from functools import partial

import numpy as np

from xlpls.analyses.common.analysis import MODELS, PLANES, ModelAnalysis
from xlpls.analyses.common.correlations import is_smoothed, with_polychoric
from xlpls.analyses.common.factors import factor_model
from xlpls.analyses.common.supplementary import read_with_supplementary
from xlpls.analyses.common.treatments import fit_treatment
from xlpls.analyses.pca.meaning import Meaning
from xlpls.analyses.pca.options import PcaOptions
from xlpls.catalogue.analysis import Ranges, shared
from xlpls.catalogue.formula import DATA, NCOMP, NEW_DATA, OPTIONS, STANDARDIZE, Family
from xlpls.core.arrays import Array
from xlpls.core.block import Block, Scaling
from xlpls.core.factor_analysis import FactorModel, most_factors
from xlpls.core.factors import parallel_count
from xlpls.core.models import Projection
from xlpls.core.pca import fit_pca
from xlpls.core.recipe import Treatment
from xlpls.errors import InputError
from xlpls.language import _
from xlpls.reading.columns.names import find_columns
from xlpls.reading.dataset import Dataset
from xlpls.reading.layout.matrices import refuse_rows
from xlpls.reading.layout.ranges import read_frame
from xlpls.reading.options import Options

DEFAULT_COMPONENTS = 10
MOST_DESCRIBED = 4  # components


class PcaAnalysis(ModelAnalysis):
    options: PcaOptions

    @classmethod
    def read(cls, known: Ranges, options: Options) -> Dataset:
        if not (isinstance(options, PcaOptions) and options.supplementary):
            return super().read(known, options)
        frame = read_frame(known["data"], "data", options)
        read = partial(
            read_with_supplementary, frame, options.supplementary, least_rows=cls.least_rows
        )
        return cls.with_test_share(read, options)

    @property
    @shared
    def signs(self) -> Array:
        """−1 for the variables that `lower_is_better` names, and 1 for the others."""
        signs = np.ones(len(self.data.x.names))
        signs[find_columns(self.data.x.names, self.options.lower_is_better, "lower_is_better")] = -1
        return signs

    @property
    @shared
    def variables(self) -> list[str]:
        pairs = zip(self.data.x.names, self.signs.tolist(), strict=True)
        return [name if sign > 0 else _("{name} (reversed)", name=name) for name, sign in pairs]

    @property
    def x(self) -> Block:
        return self._prepared()[1]

    @shared
    def fit(self, count: int) -> Projection:
        return fit_pca(self.x, count)

    @property
    def model(self) -> Projection:
        return self.exactly(self.ncomp) if self.ncomp else self.fit(DEFAULT_COMPONENTS)

    @property
    def complete(self) -> Projection:
        return self.fit(self.x.largest_rank)

    @property
    @shared
    def parallel(self) -> int:
        """The number of components that parallel analysis keeps."""
        self.check_size_known()
        return parallel_count(self.complete, self.options.seed)

    @property
    def above_mean(self) -> int:
        """The number of components whose eigenvalue is above the mean."""
        return int((self.complete.x_shares * np.count_nonzero(self.x.sd) > 1 + 1e-12).sum())

    @property
    def notable(self) -> int:
        """The number of components that stand out from noise, by the best rule that applies."""
        return self.parallel if self.is_size_known else self.above_mean

    @property
    def described(self) -> Projection:
        """The components that the findings put into words."""
        return self.fit(min(max(self.notable, 2), MOST_DESCRIBED))

    def meaning(self, loadings: Array) -> Meaning:
        is_spectrum, is_standardized = self.data.x.is_spectrum, self.x.scaling is Scaling.UNIT
        return Meaning(self.variables, loadings, self.x.varies, is_spectrum, is_standardized)

    @property
    def featured(self) -> list[int]:
        found = self.described.x_correlations.T
        plotted = [found[number - 1] for number in self.options.axes if number <= len(found)]
        named = [j for loadings in plotted for j in self.meaning(loadings).named]
        return sorted({*named, *super().featured})

    @property
    def extraction(self) -> str:
        return self.options.extraction or "components"

    @property
    def rotation(self) -> str:
        return self.options.rotation or ("varimax" if self.extraction == "components" else "promax")

    @property
    def factors(self) -> FactorModel:
        """The rotated components, or the common factors that `extraction` asks for."""
        if self.extraction == "components":
            count = self.outlier_model.ncomp
        else:
            most = most_factors(int(self.x.varies.sum()))
            count = self.ncomp or max(min(self.notable, most), 1)
        return self._rotated(count, self.extraction, self.rotation)

    @shared
    def _rotated(self, count: int, extraction: str, rotation: str) -> FactorModel:
        return factor_model(self.x, self.variables, count, extraction, rotation)

    @property
    def factor_names(self) -> list[str]:
        """With the names that the user gave the components."""
        plain = _("RC{number}") if self.extraction == "components" else "F{number}"
        return [
            plain.format(number=number) + name.removeprefix(self.component(number))
            for number, name in enumerate(self.components(self.factors.pattern.shape[1]), 1)
        ]

    @property
    def is_size_known(self) -> bool:
        """A matrix does not tell how many rows it was computed from."""
        return not self.data.is_matrix or bool(self.options.sample_size)

    def check_size_known(self) -> None:
        if not self.is_size_known:
            raise InputError(
                _(
                    "This table is a correlation or covariance matrix, and this needs the number "
                    "of rows that it was computed from. Give that with `sample_size=`."
                )
            )

    @property
    def reaching_threshold(self) -> int:
        """The number of components whose shares add up to the option `threshold`."""
        cumulative = np.cumsum(self.complete.x_shares)
        return min(int((cumulative < self.options.threshold - 1e-12).sum()) + 1, len(cumulative))

    @property
    def is_factorable(self) -> bool:
        """Whether KMO and Bartlett's test exist: no variable is the sum of others."""
        if is_smoothed(self.x):
            return False
        return 2 <= int(self.x.varies.sum()) <= self.complete.ncomp

    @property
    def outlier_model(self) -> Projection:
        """The components that stand out from noise, unless `ncomp` says otherwise."""
        return self.exactly(self.ncomp or max(self.notable, 1))

    def treat(self, x: Array) -> Array:
        return self._signed(self._prepared()[0](x))

    def _signed(self, rows: Array) -> Array:
        """After the pre-treatment, since a logarithm needs the values as they are."""
        return rows * self.signs if self.options.lower_is_better else rows

    @shared
    def _prepared(self) -> tuple[Treatment, Block]:
        is_polychoric = self.options.correlation == "polychoric"
        if self.data.is_matrix and (self.options.pretreat or is_polychoric):
            refuse_rows()
        treatment, rows = fit_treatment(self.data, self.options)
        rows = self._signed(rows)
        block = Block.of(rows, self.data.weights, self.options.x_scaling, self.ddof)
        block = self.checked(block, self.data.x.values)
        if is_polychoric:
            answers = np.where(np.isnan(self.data.x.values), np.nan, rows)
            block = with_polychoric(block, answers, self.data.x.names)
        return treatment, block


PCA = Family(
    "PCA",
    PcaAnalysis,
    PcaOptions,
    (DATA, NCOMP, STANDARDIZE, OPTIONS),
    new=(NEW_DATA,),
    groups=(MODELS, PLANES),
)


def scaled_loadings(model: Projection) -> Array:
    return model.rotations * np.sqrt(model.score_variances)
