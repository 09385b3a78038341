"""The entries of Excel's ribbon tab and of Calc's menu."""

from typing import NamedTuple

from xlpls.analyses.index import REPORTS
from xlpls.language import N_


class MenuItem(NamedTuple):
    macro: str
    label: str
    tip: str
    office_icon: str


ANALYSES = tuple(MenuItem(r.name, r.label, r.tip, r.office_icon) for r in REPORTS.values())
HANDOUTS = tuple(
    MenuItem(h.macro, h.label, h.tip, h.office_icon) for r in REPORTS.values() for h in r.handouts
)
AGAIN = MenuItem(
    "again",
    N_("Run again"),
    N_("Repeat this report's analysis with the settings on its Setup sheet."),
    "Refresh",
)
PREDICTOR = MenuItem(
    "predictor",
    N_("Predictor workbook"),
    N_("Save this PLS or PCR model as a workbook that predicts new samples without xlpls."),
    "CalculateNow",
)
VALUES = MenuItem(
    "values",
    N_("Values copy"),
    N_("Save a copy of this filled template that opens without xlpls."),
    "PasteValues",
)
WORKBOOKS = (
    MenuItem(
        "template",
        N_("New from template"),
        N_("Open a ready-made workbook in which to paste your data."),
        "FileNew",
    ),
    MenuItem(
        "help", N_("Help"), N_("Show the formulas to start with, and list all the rest."), "Help"
    ),
    # The same in every language, so that anyone can find it.
    MenuItem(
        "language",
        "Language / 言語 / 语言",
        N_("Choose the language of the menu, the help and new results."),
        "SetLanguage",
    ),
)
GROUPS = {
    N_("Analyses"): (*ANALYSES, AGAIN),
    N_("For others"): (PREDICTOR, *HANDOUTS, VALUES),
    N_("Workbooks"): WORKBOOKS,
}
