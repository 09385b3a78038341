"""`xlpls doctor`: checks each link from a cell to Python and back. It changes no setting."""

import sys
from collections.abc import Iterator

from xlpls.hosts.calc import setup as calc
from xlpls.hosts.check import TRIAL_DATA, TRIAL_FORMULA, Check, is_first_eigenvalue, verdict
from xlpls.hosts.service import Service
from xlpls.language import _


def diagnose() -> Iterator[Check]:
    result = Service(text_limit=255, template_suffix="").formula(TRIAL_FORMULA, [""], TRIAL_DATA)
    yield verdict(
        isinstance(result, tuple) and is_first_eigenvalue(result[0][1][1]),
        _("Python calculates correctly: {path}", path=sys.executable),
        _("Python gives a wrong answer: {answer}", answer=result),
        _("Run the installer again."),
    )
    if sys.platform == "win32":
        from xlpls.hosts.excel import checks

        yield from checks.diagnose()
    yield from calc.diagnose()
