"""The predictor's workbook, and the sheets of it that a reader uses."""

import math
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from xlsxwriter.utility import xl_col_to_name

from xlpls.analyses.index import CATALOGUE, REPORTS
from xlpls.analyses.regression.analysis import RegressionAnalysis
from xlpls.catalogue.looks import WARNING
from xlpls.catalogue.results import Results
from xlpls.catalogue.table import ALERT, alert
from xlpls.core.threads import leaving_cores_free
from xlpls.errors import InputError
from xlpls.language import _, current_language, speaking
from xlpls.options.declaring import settings
from xlpls.reading.columns.names import listed
from xlpls.reading.frame import Range
from xlpls.reading.limits import MOST_COLUMNS
from xlpls.workbooks.layout.page import quoted
from xlpls.workbooks.predictor.about import accuracy, description, figures_of_merit
from xlpls.workbooks.predictor.calculation import (
    MOST_SAMPLES,
    Workings,
    define,
    write_line,
    write_model,
)
from xlpls.workbooks.predictor.equations import Equations
from xlpls.workbooks.saving import new_workbook
from xlpls.workbooks.styles import Styles
from xlpls.workbooks.templates.live import literal
from xlpls.workbooks.worksheet import Worksheet

TOP = 5  # the row of the results' header
_A4 = 9


@leaving_cores_free()
def write_predictor(
    analysis: str, inputs: Mapping[str, Range], path: Path, options: Mapping[str, object]
) -> None:
    """For the model of a PLS or PCR report on these inputs."""
    with speaking(REPORTS[analysis].options.read(options).language or current_language()):
        if f"{analysis.upper()}_INTERVAL" not in CATALOGUE:
            raise InputError(_("Only a PLS or PCR model can be written as a predictor."))
        results = Results(CATALOGUE, inputs, settings(options))
        save_predictor(results.analysis(f"{analysis.upper()}_TEST"), path)


def save_predictor(a: RegressionAnalysis, path: Path) -> None:
    _check(a)
    equations, x = Equations.of(a), a.data.x
    # There is room for an export with other columns than the known table had.
    pasted_width = min(2 * len(x.frame.names) + 50, MOST_COLUMNS)
    with new_workbook(path) as book:
        names = _("Predictions"), _("Paste here"), _("About the model"), _("Model"), _("Workings")
        results, paste, about, model, lines = (book.add_worksheet(n, Worksheet) for n in names)
        workings = Workings(lines, equations)
        _write_results(book, results, a, workings)
        _write_paste(book, paste, x.names, pasted_width)
        _write_about(book, about, a)
        write_model(book, model, x, equations, pasted_width)
        workings.write(book)
        lines.hide()
        for sheet in book.worksheets():
            sheet.set_paper(_A4)
            sheet.fit_to_pages(1, 0)
        for sheet in (paste, model):
            sheet.set_landscape()


def _check(a: RegressionAnalysis) -> None:
    x = a.data.x
    if a.data.classes:
        raise InputError(
            _("A predictor workbook gives numbers, not classes. To classify, use a template.")
        )
    if x.categories:
        raise InputError(
            _(
                "A predictor workbook takes only numbers, and {names} holds categories. Give each "
                "category a column of 0 and 1, or leave it out.",
                names=listed([x.frame.names[j] for j in x.categories]),
            )
        )
    if len(x.columns) >= MOST_COLUMNS:
        raise InputError(_("The variables leave no room in a predictor workbook. Use fewer."))


def _write_paste(book: Any, sheet: Any, headers: list[str], width: int) -> None:
    look = Styles(book)("header", text_wrap=False)
    sheet.write_string(0, 0, _("Sample"), Styles(book)("header", align="left"))
    for column, header in enumerate(headers, 1):
        sheet.write_string(0, column, header, look)
    sheet.set_column(0, 0, 18)
    sheet.set_column(1, len(headers), min(max(10, *map(len, headers)) + 2, 30))
    sheet.freeze_panes(1, 1)
    define(book, "in_new", sheet, 0, 1, MOST_SAMPLES, len(headers))
    # A reference to whole columns stays the same when rows are deleted.
    last = xl_col_to_name(width - 1)
    book.define_name("paste_area", f"={quoted(sheet.name)}!$A:${last}")
    book.define_name("paste_header", "=INDEX(paste_area,1,0)")
    book.define_name("paste_lacking", "=COUNTIF(model_place,0)")
    # Numbers run on past the headers when wider rows are pasted under them, and so out of line.
    after = "MIN(MAX(model_place)+1,COLUMNS(paste_area))"
    overhangs = f'=AND(INDEX(paste_area,1,{after})="",COUNT(INDEX(paste_area,0,{after}))>0)'
    book.define_name("paste_overhangs", overhangs)


def _write_results(book: Any, sheet: Any, a: RegressionAnalysis, workings: Workings) -> None:
    style, names, errors = Styles(book), a.responses, a.validated.rmse[a.model.ncomp]
    sheet.hide_gridlines(2)
    sheet.write_string(0, 0, _("Predictor for {names}", names=listed(names)), style("title"))
    how = _(
        "Paste raw samples on the sheet “{sheet}”, one to a row, with their headers or under "
        "those that are there. The results appear below.",
        sheet=_("Paste here"),
    )
    sheet.write_string(1, 0, how, style("index"))
    sheet.write_string(2, 0, accuracy(a), style("index"))
    sheet.write_formula(3, 0, _status(), style("warning", text_wrap=False), "")

    columns = [(_("Sample"), _label(), style("label"))]
    looks = [style("value", num_format=_decimals(error)) for error in errors]
    shown = 'IF(ISNUMBER(⟨flag⟩),{},"")'
    for k, name in enumerate(names):
        columns.append((name, shown.format(f"⟨prediction {k}⟩"), looks[k]))
    for k, name in enumerate(names):
        margin = f"INDEX(model_margins,{k + 1})*SQRT(1+⟨leverage⟩)"
        for end, sign in ((_("lower"), "-"), (_("upper"), "+")):
            formula = shown.format(f"⟨prediction {k}⟩{sign}{margin}")
            columns.append((f"{name}: {end}", formula, looks[k]))
    columns.append((_("Outlier"), shown.format("⟨flag⟩"), style("value")))
    columns.append((_("Note"), _note(), style("label", font_color=WARNING, indent=1)))
    last = len(columns) - 1
    for column, (header, formula, look) in enumerate(columns):
        side = {"align": "left", "indent": int(column > 0)} if column in (0, last) else {}
        sheet.write_string(TOP, column, header, style("header", **side))
        for row in range(1, MOST_SAMPLES + 1):
            sheet.write_formula(TOP + row, column, workings.from_outside(formula, row), look, "")
    define(book, "tbl_predictions", sheet, TOP, 0, TOP + MOST_SAMPLES, last - 1)
    sheet.set_column(0, 0, 22)
    sheet.set_column(1, last - 1, 14)
    sheet.set_column(last, last, 60)
    sheet.freeze_panes(TOP + 1, 0)
    sheet.repeat_rows(TOP)


def _status() -> str:
    lacking = literal(
        alert(_("The pasted headers don't match the model's, so nothing is predicted. It needs:"))
    )
    overhangs = literal(
        alert(_("The rows are wider than the headers, so nothing is predicted. Paste both."))
    )
    first = "INDEX(model_names,MATCH(0,model_place,0))"
    beyond = "COUNT(INDEX(paste_area,{first},1):INDEX(paste_area,{last},COLUMNS(paste_area)))"
    too_many = _("Only the first {count:,} samples are predicted.", count=MOST_SAMPLES)
    moved = _("The pasted columns are not in the model's order, and were matched by their headers.")
    return (
        f'IF(paste_lacking>0,{lacking}&" "&{first}&IF(paste_lacking>1,", …",""),'
        f"IF(paste_overhangs,{overhangs},"
        f"IF({beyond.format(first=MOST_SAMPLES + 2, last=MOST_SAMPLES + 101)}>0,"
        f"{literal(f'{ALERT} {too_many}')},"
        f'IF(paste_in_order,"",{literal(moved)}))))'
    )


def _label() -> str:
    """What stands in the first column, unless that is a variable or empty."""
    name = "INDEX(paste_area,⟨row⟩,1)"
    number = literal(_("Row")) + '&" "&⟨row⟩'
    return f'IF(⟨found⟩=0,"",IF(OR(MIN(model_place)=1,{name}=""),{number},{name}))'


def _note() -> str:
    incomplete = literal(_("A value is missing, or is not a number."))
    untreatable = literal(_("The pre-treatment cannot take these values."))
    unlike = literal(_("Unlike the known samples, so the prediction is unsure."))
    return (
        f'IF(⟨found⟩=0,"",IF(⟨found⟩<ROWS(model_number),{incomplete},'
        f'IF(ISNUMBER(⟨flag⟩),IF(⟨flag⟩=1,{unlike},""),{untreatable})))'
    )


def _decimals(error: float) -> str:
    """A number format that shows two digits of the model's error."""
    places = min(max(1 - math.floor(math.log10(error)), 0), 9) if error > 0 else 4
    return f"0.{'0' * places}" if places else "#,##0"


def _write_about(book: Any, sheet: Any, a: RegressionAnalysis) -> None:
    style = Styles(book)
    sheet.hide_gridlines(2)
    sheet.set_column(0, 0, 38)
    sheet.set_column(1, len(a.responses), 14)
    sheet.write_string(0, 0, _("About the model"), style("title"))
    lines = list(description(a))
    for row, line in enumerate(lines, 2):
        write_line(sheet, row, 0, line, style("label"))
    top = len(lines) + 3
    sheet.write_string(top, 0, _("Figures of merit"), style("header", align="left"))
    write_line(sheet, top, 1, a.responses, style("header"))
    figures = list(figures_of_merit(a))
    for row, (label, values) in enumerate(figures, top + 1):
        rounded = [None if math.isnan(value) else float(f"{value:.4g}") for value in values]
        write_line(sheet, row, 0, [label, *rounded], None)
    define(book, "tbl_merit", sheet, top, 0, top + len(figures), len(a.responses))
