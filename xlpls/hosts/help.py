"""The workbook that the Help button opens: where to start, then every formula and option."""

from io import BytesIO
from pathlib import Path

from xlpls.analyses.index import CATALOGUE, OPTIONS
from xlpls.catalogue.formula import Formula
from xlpls.language import _
from xlpls.language.settings import settings_path

# The formulas that answer the commonest questions, each with an example's arguments.
_FIRST = {
    "PCA_FINDINGS": "A1:E151",
    "PCA_VARIANCE": "A1:E151",
    "PCA_LOADINGS": "A1:E151, 2",
    "PCA_SCORES": "A1:E151, 2",
    "PLS_FINDINGS": "A1:A61, B1:Z61",
    "PLS_COEF": "A1:A61, B1:Z61",
    "PLS_VIP": "A1:A61, B1:Z61",
    "PLS_PREDICT": "A1:A61, B1:Z61, B70:Z75",
    "SURVEY_FINDINGS": "A1:T241",
    "SURVEY_ITEMS": "A1:T241",
}


def help_path() -> Path:
    return settings_path().with_name("xlpls-help.xlsx")


def help_workbook() -> bytes:
    import xlsxwriter

    file = BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True, "strings_to_formulas": False}) as book:
        heading = book.add_format({"bold": True, "bottom": 1})
        for title, rows in _pages().items():
            sheet = book.add_worksheet(title)
            wrapped = book.add_format({"text_wrap": True, "valign": "top"})
            sheet.set_column("A:A", 50, wrapped)
            sheet.set_column("B:B", 100, wrapped)
            sheet.freeze_panes(1, 0)
            sheet.write_row(0, 0, [title, _("Description")], heading)
            for number, row in enumerate(rows, 1):
                sheet.write_row(number, 0, row)
    return file.getvalue()


def _pages() -> dict[str, list[tuple[str, str]]]:
    formulas = [formula for formula in CATALOGUE.values() if formula.is_listed]
    options = [each for each in OPTIONS.values() if each.is_listed]
    arguments = {(each.name, _(each.help)) for formula in formulas for each in formula.arguments}
    return {
        _("Start here"): _start(),
        _("Formulas"): [(_signature(formula), _(formula.help)) for formula in formulas],
        _("Arguments"): sorted(arguments),
        _("Options"): sorted((each.name, _(each.help)) for each in options),
    }


def _start() -> list[tuple[str, str]]:
    entering = _(
        "Type it in one cell and press Enter, and its table fills the cells beside and below. In "
        "Excel 2016 and 2019, first select the cells to fill, then finish with Ctrl+Shift+Enter."
    )
    semicolons = _(
        "Where the decimal mark is a comma, as in German or French, arguments are parted by "
        "semicolons: =PCA_SCORES(A1:E151; 2)."
    )
    options = _(
        "Leave an argument's place empty to get its default. Options come last, as one text: "
        '=PCA_SCORES(A1:E151, , , "missing=impute").'
    )
    return [
        *((f"={name}({example})", _(CATALOGUE[name].help)) for name, example in _FIRST.items()),
        ("", ""),
        (_("Entering a formula"), entering),
        (_("Commas or semicolons"), semicolons),
        (_("Options"), options),
    ]


def _signature(formula: Formula) -> str:
    names = (f"[{each.name}]" if each.optional else each.name for each in formula.arguments)
    return f"{formula.name}({', '.join(names)})"
