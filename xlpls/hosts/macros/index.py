"""What each ribbon button or menu entry does."""

from xlpls.analyses.index import REPORTS
from xlpls.hosts.dialogue import Dialogue, cancellable
from xlpls.hosts.macros import files
from xlpls.hosts.macros.again import run_again
from xlpls.hosts.macros.analysing import analyse
from xlpls.hosts.macros.language import choose_language
from xlpls.workbooks.setup.job import Origin

_HANDOUTS = {each.macro: (report, each) for report in REPORTS.values() for each in report.handouts}


def macro_dialogue(macro: str, template_suffix: str) -> Dialogue:
    steps: Dialogue
    match macro:
        case "again":
            steps = run_again()
        case "predictor":
            steps = files.predictor()
        case "template":
            steps = files.new_from_template(template_suffix)
        case "values":
            steps = files.values_copy()
        case "help":
            steps = files.open_help()
        case "language":
            steps = choose_language()
        case name if name in _HANDOUTS:
            steps = files.hand_out(*_HANDOUTS[name])
        case _:
            steps = analyse(REPORTS[macro], {}, {}, Origin())
    return cancellable(steps)
