"""Run again: the active report's analysis of the same cells, as its Setup sheet now says."""

from xlpls.analyses.index import REPORTS
from xlpls.errors import InputError
from xlpls.hosts.dialogue import Steps, answer
from xlpls.hosts.macros.analysing import add_report
from xlpls.hosts.macros.recalling import Setup, active_setup, gathered
from xlpls.language import _, joined
from xlpls.workbooks.setup.job import Origin


def run_again() -> Steps[list[str]]:
    setup = yield from active_setup(REPORTS.values())
    if setup is None:
        raise InputError(
            _(
                "There is no report to run again. Go to a sheet of one, or select your data and "
                "choose an analysis."
            )
        )
    if setup.stored.template:
        raise InputError(
            _(
                "This is a template, whose formulas follow its data and settings by themselves. "
                "There is nothing to run again."
            )
        )
    job, origin = yield from gathered(setup)
    replaced = yield from _to_replace(setup, origin)
    forgotten = setup.contents.names_of(setup.run, replaced) if replaced and setup.run else []
    return (yield from add_report(job, origin, replaced=replaced, forgotten=forgotten))


def _to_replace(setup: Setup, origin: Origin) -> Steps[list[str]]:
    """The earlier report's sheets, if the user agrees. None of them holds an input."""
    inputs = {place.sheet for place in origin.places.values()}
    earlier = setup.contents.replaceable(setup.run) if setup.run else []
    sheets = [sheet for sheet in earlier if sheet not in inputs]
    question = _(
        "Replace the earlier report? Yes deletes these sheets, with anything that you have added "
        "to them: {sheets}. No keeps them, and adds the new report after them.",
        sheets=joined(sheets),
    )
    return sheets if sheets and (yield from answer("confirm", question)) else []
