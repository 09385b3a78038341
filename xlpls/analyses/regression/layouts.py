"""Which sheets a PLS or PCR workbook has, by the kind of its data."""

from xlpls.analyses.regression.classes.sheets import ClassLayout
from xlpls.analyses.regression.sheets import RegressionLayout
from xlpls.catalogue.results import Results
from xlpls.catalogue.sheet import Sheet
from xlpls.language import _


def pls_sheets(results: Results) -> list[Sheet]:
    if results.analysis("PLS_SUMMARY").data.classes:
        return ClassLayout(results, "PLS").sheets(_("PLS discriminant analysis"))
    return RegressionLayout(results, "PLS").sheets(_("Partial least squares regression"))


def pcr_sheets(results: Results) -> list[Sheet]:
    if results.analysis("PCR_SUMMARY").data.classes:
        return ClassLayout(results, "PCR").sheets(
            _("Discriminant analysis of principal components")
        )
    return RegressionLayout(results, "PCR").sheets(_("Principal component regression"))
