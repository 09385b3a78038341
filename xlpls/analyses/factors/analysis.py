"""The fit behind the factor formulas."""

from xlpls.analyses.pca.analysis import PcaAnalysis
from xlpls.analyses.pca.options import PcaOptions
from xlpls.catalogue.formula import DATA, NCOMP, OPTIONS, Family


class FactorAnalysis(PcaAnalysis):
    """A PCA's rotated factors, which here are those of maximum likelihood by default."""

    @property
    def extraction(self) -> str:
        return self.options.extraction or "ml"

    @property
    def count(self) -> int:
        return len(self.factors.correlations)


FACTOR = Family("FACTOR", FactorAnalysis, PcaOptions, (DATA, NCOMP, OPTIONS))
