"""Writes xlpls/__init__.pyi, so that editors know each model's tables: python -m tools.stubs."""

import ast
import inspect
import textwrap
from collections.abc import Iterator
from pathlib import Path

import xlpls
from xlpls.analyses.index import CATALOGUE
from xlpls.api import models
from xlpls.api.model import OF_ANSWERS, methods_of
from xlpls.catalogue.formula import ArgumentRole, Formula

STUB = Path(xlpls.__file__).with_suffix(".pyi")
FUNCTIONS = [name for name in xlpls.__all__ if name in vars(models) and name.islower()]

_START = """\
# Written by python -m tools.stubs.
# fmt: off
# ruff: noqa: E501

from pathlib import Path
from typing import Any, TypedDict, Unpack, type_check_only

from pandas import DataFrame

from xlpls.api.call import call as call
from xlpls.errors import InputError as InputError

__version__: str
__all__: list[str]
"""
_PREDICTOR = '''\
    def predictor(self, path: str | Path, *test_set: Any, **options: Unpack[{options}]) -> None:
        """Write the model as a workbook of ordinary formulas."""'''


def stub() -> str:
    return "\n".join([_START, *(line for name in FUNCTIONS for line in _analysis(name))])


def _analysis(function: str) -> Iterator[str]:
    """Its options, its model's class, and the function that makes one."""
    family, title = function.upper(), function.title().replace("_", "")
    [definition] = ast.parse(inspect.getsource(vars(models)[function])).body
    assert isinstance(definition, ast.FunctionDef)
    names = [each.name for each in CATALOGUE[f"{family}_FINDINGS"].family.options.offered()]
    names += [] if family in OF_ANSWERS else ["join"]
    own = [argument.arg for argument in definition.args.args]
    options, every = f"_{title}Options", f"_All{title}Options"
    yield f"@type_check_only\nclass {options}(TypedDict, total=False):"
    yield from (f"    {name}: Any" for name in names if name not in own)
    yield f"\n@type_check_only\nclass {every}({options}, total=False):"
    yield from [f"    {name}: Any" for name in names if name in own] or ["    ..."]
    yield f"\n@type_check_only\nclass {title}Model:"
    methods = {name: each for name, each in methods_of(family).items() if each.is_listed}
    yield from (_method(name, formula, every) for name, formula in methods.items())
    if "interval" in methods:
        yield _PREDICTOR.format(options=every)
    arguments = ast.unparse(definition.args).replace(
        "**options: Any", f"**options: Unpack[{options}]"
    )
    yield f"\ndef {function}({arguments}) -> {title}Model:"
    yield textwrap.indent(f'"""{ast.get_docstring(definition)}"""\n', "    ")


def _method(name: str, formula: Formula, options: str) -> str:
    new = [each for each in formula.arguments if each.role is ArgumentRole.NEW]
    samples = "".join(f"{each.name}: Any{' = ...' * each.optional}, " for each in new)
    if any(each.optional for each in new[:-1]):
        samples = "*test_set: Any, "  # one table may hold both its parts
    elif samples:
        samples += "/, "
    head = f"    def {name}(self, {samples}**options: Unpack[{options}]) -> DataFrame:"
    return f'{head}\n        """{formula.help}"""'


if __name__ == "__main__":
    STUB.write_text(stub(), "utf-8")
