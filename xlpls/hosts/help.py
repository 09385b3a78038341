"""The workbook that the Help button opens: every formula, argument and option."""

from io import BytesIO
from pathlib import Path

from xlpls.analyses.index import CATALOGUE, OPTIONS
from xlpls.catalogue.formula import Formula
from xlpls.language import _
from xlpls.language.settings import settings_path


def help_path() -> Path:
    return settings_path().with_name("xlpls-help.xlsx")


def help_workbook() -> bytes:
    import xlsxwriter

    file = BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True, "strings_to_formulas": False}) as book:
        heading = book.add_format({"bold": True, "bottom": 1})
        for title, rows in _pages().items():
            sheet = book.add_worksheet(title)
            sheet.set_column("A:B", 75, book.add_format({"text_wrap": True, "valign": "top"}))
            sheet.freeze_panes(1, 0)
            sheet.write_row(0, 0, [title, _("Description")], heading)
            for number, row in enumerate(rows, 1):
                sheet.write_row(number, 0, row)
    return file.getvalue()


def _pages() -> dict[str, list[tuple[str, str]]]:
    formulas = [formula for formula in CATALOGUE.values() if formula.is_listed]
    options = [each for each in OPTIONS.values() if each.is_listed]
    example = _(
        "Type a formula like this one, and its table fills the cells beside and below. In Calc, "
        "finish with Ctrl+Shift+Enter. In Excel 2016 and 2019, first select the cells to fill, "
        "then finish with Ctrl+Shift+Enter."
    )
    arguments = {(each.name, _(each.help)) for formula in formulas for each in formula.arguments}
    return {
        _("Formulas"): [
            ("=PCA_SCORES(A1:E151, 2)", example),
            *((_signature(formula), _(formula.help)) for formula in formulas),
        ],
        _("Arguments"): sorted(arguments),
        _("Options"): sorted((each.name, _(each.help)) for each in options),
    }


def _signature(formula: Formula) -> str:
    names = (f"[{each.name}]" if each.optional else each.name for each in formula.arguments)
    return f"{formula.name}({', '.join(names)})"
