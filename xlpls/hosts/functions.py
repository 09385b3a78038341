"""The functions that the add-ins define: the catalogue's formulas, and one for templates."""

from collections.abc import Sequence
from typing import NamedTuple

from xlpls.analyses.index import CATALOGUE
from xlpls.catalogue.formula import DATA, OPTIONS, Argument
from xlpls.language import N_
from xlpls.workbooks.templates.workings import STAMP_FUNCTION


class Function(NamedTuple):
    name: str
    help: str
    arguments: Sequence[Argument]
    is_listed: bool


# Calc's function wizard lists all of an extension's functions, so this is said of the unlisted.
_UNLISTED = N_("For the templates' own use.")

FUNCTIONS = [
    *(
        Function(name, each.help if each.is_listed else _UNLISTED, each.arguments, each.is_listed)
        for name, each in CATALOGUE.items()
    ),
    Function(STAMP_FUNCTION, _UNLISTED, (DATA, OPTIONS), is_listed=False),
]
