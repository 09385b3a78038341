"""PCA, PLS and principal component regression as spreadsheet formulas, and from Python."""

from importlib import import_module
from typing import TYPE_CHECKING

from xlpls.errors import InputError

if TYPE_CHECKING:
    from xlpls.api.call import call
    from xlpls.api.models import coda_pls, pca, pcr, pls

__all__ = ["InputError", "call", "coda_pls", "pca", "pcr", "pls"]


def __getattr__(name: str) -> object:
    # Loaded on first use, so that `xlpls --help` does not wait for numpy.
    if name not in __all__:
        raise AttributeError(f"module 'xlpls' has no attribute {name!r}")
    module = import_module("xlpls.api.call" if name == "call" else "xlpls.api.models")
    return globals().setdefault(name, getattr(module, name))
