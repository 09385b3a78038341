"""The functions that the add-in's VBA calls through xlwings' CallUDF.

CallUDF flattens a result of one row or one cell, so each result travels as the only cell of a
table and keeps its shape. It must be a list: COM would take a tuple for several out-parameters.
"""

from typing import Any

import xlwings as xw

from xlpls.hosts.excel.values import plain, plain_argument
from xlpls.hosts.service import Service

# One longer text in a result would turn the whole array into #VALUE!.
_service = Service(text_limit=255, template_suffix=".xlsm")


@xw.func
@xw.arg("arguments", "raw")
@xw.ret("raw")
def formula(*arguments: Any) -> Any:
    name, places, *given = arguments
    answer = _service.formula(name, places, *map(plain_argument, given))
    return [[list(answer) if isinstance(answer, tuple) else answer]]


@xw.func
@xw.ret("raw")
@xw.arg("macro", "raw")
def start_macro(macro: Any) -> Any:
    return [[_service.start_macro(macro)]]


@xw.func
@xw.arg("reply", "raw")
@xw.ret("raw")
def resume_macro(reply: Any) -> Any:
    return [[_service.resume_macro(plain(reply))]]
