"""PCA, PLS and principal component regression as spreadsheet formulas, and from Python.

Editors and type checkers read __init__.pyi, which tools/stubs.py writes from the catalogue.
"""

from importlib import import_module

from xlpls.errors import InputError

__version__ = "0.3.0"
__all__ = ["InputError", "call", "coda_pls", "factor", "path", "pca", "pcr", "pls", "survey"]


def __getattr__(name: str) -> object:
    # Loaded on first use, so that `xlpls --help` does not wait for numpy.
    if name not in __all__:
        raise AttributeError(f"module 'xlpls' has no attribute {name!r}")
    module = import_module("xlpls.api.call" if name == "call" else "xlpls.api.models")
    return globals().setdefault(name, getattr(module, name))


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
