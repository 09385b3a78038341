"""The fit behind the factor formulas."""

from xlpls.analyses.common.factors import factor_model
from xlpls.analyses.pca.analysis import PcaAnalysis
from xlpls.analyses.pca.options import PcaOptions
from xlpls.catalogue.analysis import shared
from xlpls.catalogue.formula import DATA, NCOMP, OPTIONS, Family
from xlpls.core.factor_analysis import FactorModel, most_factors


class FactorAnalysis(PcaAnalysis):
    """The data is read as for a PCA, whose parallel analysis counts the factors."""

    @property
    def extraction(self) -> str:
        return self.options.extraction or "ml"

    @property
    def rotation(self) -> str:
        return self.options.rotation or "promax"

    @property
    def count(self) -> int:
        if self.ncomp and self.extraction == "components":
            return self.exactly(self.ncomp).ncomp
        return self.ncomp or max(min(self.notable, most_factors(int(self.x.varies.sum()))), 1)

    @property
    def factors(self) -> FactorModel:
        return self._factors(self.count, self.extraction, self.rotation)

    @property
    def factor_names(self) -> list[str]:
        return self.components(self.count)

    def component(self, number: int) -> str:
        return f"F{number}"

    @shared
    def _factors(self, count: int, extraction: str, rotation: str) -> FactorModel:
        return factor_model(self.x, self.data.x.names, count, extraction, rotation)


FACTOR = Family("FACTOR", FactorAnalysis, PcaOptions, (DATA, NCOMP, OPTIONS))
