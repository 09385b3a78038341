"""Which sheets a PLS or PCR workbook has, by the kind of its data."""

from xlpls.analyses.regression.classes.sheets import ClassLayout
from xlpls.analyses.regression.opls.sheets import calls_for_opls, opls_sheet
from xlpls.analyses.regression.sheets import RegressionLayout
from xlpls.catalogue.results import Results
from xlpls.catalogue.sheet import Sheet
from xlpls.language import _


def pls_sheets(results: Results) -> list[Sheet]:
    a = results.analysis("PLS_SUMMARY")
    views = [opls_sheet(results)] if calls_for_opls(a) else []
    if a.data.classes:
        return ClassLayout(results, "PLS", views).sheets(_("PLS discriminant analysis"))
    return RegressionLayout(results, "PLS", views).sheets(_("Partial least squares regression"))


def pcr_sheets(results: Results) -> list[Sheet]:
    if results.analysis("PCR_SUMMARY").data.classes:
        return ClassLayout(results, "PCR").sheets(
            _("Discriminant analysis of principal components")
        )
    return RegressionLayout(results, "PCR").sheets(_("Principal component regression"))
