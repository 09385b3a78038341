"""All that the analyses declare. Importing a module is what declares its formulas and options.

Looking up one name imports only its own analysis, which is much of a small report's time.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache, cached_property
from importlib import import_module
from importlib.util import find_spec
from pkgutil import iter_modules, walk_packages
from types import ModuleType
from typing import Generic, TypeVar

from xlpls import analyses
from xlpls.catalogue.formula import FAMILIES, Formula, Topic
from xlpls.catalogue.report import Report, Template
from xlpls.options.declaring import OPTIONS

__all__ = ["CATALOGUE", "OPTIONS", "REPORTS", "TEMPLATES"]

T = TypeVar("T")

_FOLDERS = [found.name for found in iter_modules(analyses.__path__) if found.ispkg]
# By the first word of a formula's or a command's name. Any other name imports every folder.
_FOLDER_OF = {"pca": "pca", "survey": "survey", "path": "paths", "factor": "factors"}
_FOLDER_OF |= dict.fromkeys(["pls", "pcr", "opls", "ols", "regression"], "regression")
_FOLDER_OF["coda"] = "compositions"

for _folder in _FOLDERS:
    if find_spec(_options := f"xlpls.analyses.{_folder}.options"):
        import_module(_options)


@cache
def _modules_of(folder: str) -> list[ModuleType]:
    package = import_module(f"xlpls.analyses.{folder}")
    found = walk_packages(package.__path__, f"{package.__name__}.")
    return [import_module(module.name) for module in found]


class _Index(Mapping[str, T], Generic[T]):
    def __init__(self, declared_in: Callable[[Iterable[ModuleType]], dict[str, T]]) -> None:
        self._declared_in = declared_in
        self._by_folder: dict[str, dict[str, T]] = {}

    @cached_property
    def _all(self) -> dict[str, T]:
        return self._declared_in([module for each in _FOLDERS for module in _modules_of(each)])

    def __getitem__(self, name: str) -> T:
        folder = _FOLDER_OF.get(name.partition("_")[0].lower())
        if folder and folder not in self._by_folder:
            modules = [*_modules_of("common"), *_modules_of(folder)]
            self._by_folder[folder] = self._declared_in(modules)
        # A formula of a group may be declared in another folder than its family.
        return self._by_folder.get(folder or "", {}).get(name) or self._all[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._all)

    def __len__(self) -> int:
        return len(self._all)


def _place(formula: Formula) -> tuple[str, int, str]:
    return formula.family.prefix, list(Topic).index(formula.declared.topic), formula.name


def _formulas(_modules: Iterable[ModuleType]) -> dict[str, Formula]:
    """Importing the modules has put their formulas into their families."""
    found = [formula for family in FAMILIES for formula in family.formulas()]
    return {formula.name: formula for formula in sorted(found, key=_place)}


def _reports(modules: Iterable[ModuleType]) -> dict[str, Report]:
    values = (value for module in modules for value in vars(module).values())
    found = {value.name: value for value in values if isinstance(value, Report)}
    return {name: found[name] for name in analyses.COMMANDS if name in found}


def _templates(modules: Iterable[ModuleType]) -> dict[str, Template]:
    return {each.name: each for report in _reports(modules).values() for each in report.templates}


CATALOGUE, REPORTS, TEMPLATES = _Index(_formulas), _Index(_reports), _Index(_templates)
