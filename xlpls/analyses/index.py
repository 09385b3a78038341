"""All that the analyses declare. Importing a module is what declares its formulas and options."""

from importlib import import_module
from pkgutil import walk_packages

from xlpls import analyses
from xlpls.catalogue.formula import FAMILIES, Formula, Topic
from xlpls.catalogue.report import Report
from xlpls.options.declaring import OPTIONS

__all__ = ["CATALOGUE", "OPTIONS", "REPORTS", "TEMPLATES"]

_names = [found.name for found in walk_packages(analyses.__path__, "xlpls.analyses.")]
_modules = [import_module(name) for name in _names if name != __name__]


def _place(formula: Formula) -> tuple[str, int, str]:
    return formula.family.prefix, list(Topic).index(formula.declared.topic), formula.name


_formulas = [formula for family in FAMILIES for formula in family.formulas()]
CATALOGUE = {formula.name: formula for formula in sorted(_formulas, key=_place)}

_reports = {
    found.name: found
    for module in _modules
    for found in vars(module).values()
    if isinstance(found, Report)
}
REPORTS = {name: _reports[name] for name in analyses.COMMANDS}
TEMPLATES = {each.name: each for report in REPORTS.values() for each in report.templates}
