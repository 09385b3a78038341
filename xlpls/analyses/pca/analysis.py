"""The fit behind the PCA formulas."""

import numpy as np

from xlpls.analyses.common.analysis import MODELS, PLANES, ModelAnalysis
from xlpls.analyses.common.correlations import with_polychoric
from xlpls.analyses.common.supplementary import read_beside
from xlpls.analyses.common.treatments import fit_treatment
from xlpls.analyses.pca.options import PcaOptions
from xlpls.catalogue.analysis import Ranges, shared
from xlpls.catalogue.formula import DATA, NCOMP, NEW_DATA, OPTIONS, STANDARDIZE, Family
from xlpls.core.arrays import Array
from xlpls.core.block import Block
from xlpls.core.factors import parallel_count
from xlpls.core.models import Projection
from xlpls.core.pairwise import Correlated
from xlpls.core.pca import fit_pca
from xlpls.core.recipe import Treatment
from xlpls.errors import InputError
from xlpls.language import _
from xlpls.reading.dataset import Dataset
from xlpls.reading.layout.matrices import refuse_rows
from xlpls.reading.layout.ranges import read_frame
from xlpls.reading.options import Options

DEFAULT_COMPONENTS = 10
# How many variables the findings name for each component. The charts must have room for them all.
NAMED = (3, 3, 2, 2)


class PcaAnalysis(ModelAnalysis):
    options: PcaOptions

    @classmethod
    def read(cls, known: Ranges, options: Options) -> Dataset:
        if not (isinstance(options, PcaOptions) and options.supplementary):
            return super().read(known, options)
        frame = read_frame(known["data"], "data", options)
        return read_beside(frame, options.supplementary, options, cls.least_rows)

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
        return self.fit(min(max(self.notable, 2), len(NAMED)))

    def telling(self, component: int) -> list[int]:
        """The variables that say best what a described component is, the strongest first."""
        strengths = np.abs(self.described.x_correlations[:, component])
        order = np.argsort(-strengths, kind="stable")
        # A wavelength's neighbours would only repeat it.
        apart = len(order) // 10 if self.data.x.is_spectrum else 0
        chosen = list[int]()
        for j in order[strengths[order] >= strengths.max() / 3].tolist():
            if len(chosen) < NAMED[component] and all(abs(j - k) > apart for k in chosen):
                chosen.append(j)
        return chosen

    @property
    def featured(self) -> list[int]:
        named = [j for k in range(self.described.ncomp) for j in self.telling(k)]
        return sorted({*named, *super().featured})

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
        if isinstance(self.x, Correlated) and self.x.is_smoothed:
            return False
        return 2 <= int(self.x.varies.sum()) <= self.complete.ncomp

    @property
    def outlier_model(self) -> Projection:
        """The components that stand out from noise, unless `ncomp` says otherwise."""
        return self.exactly(self.ncomp or max(self.notable, 1))

    def treat(self, x: Array) -> Array:
        return self._prepared()[0](x)

    @shared
    def _prepared(self) -> tuple[Treatment, Block]:
        is_polychoric = self.options.correlation == "polychoric"
        if self.data.is_matrix and (self.options.pretreat or is_polychoric):
            refuse_rows()
        treatment, rows = fit_treatment(self.data, self.options)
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
