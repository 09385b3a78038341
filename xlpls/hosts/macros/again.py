"""Run again: the active report's analysis of the same cells, as its Setup sheet now says."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from xlpls.analyses.index import REPORTS
from xlpls.errors import InputError
from xlpls.hosts.dialogue import Steps, answer
from xlpls.hosts.macros.analysing import add_report
from xlpls.hosts.macros.recalling import Setup, active_setup, gathered
from xlpls.hosts.macros.replacing import Earlier
from xlpls.language import _, joined
from xlpls.reading.frame import Range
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
    return (yield from repeat(setup, {}, {}, Origin()))


def repeat(
    setup: Setup,
    options: Mapping[str, object],
    others: Mapping[str, Range],
    others_origin: Origin,
    scratch: Path | None = None,
) -> Steps[list[str]]:
    """The `options` and `others`, which a command can give, overrule the sheet."""
    if setup.stored.template:
        raise InputError(
            _(
                "This is a template, whose formulas follow its data and settings by themselves. "
                "There is nothing to run again."
            )
        )
    job, origin = yield from gathered(setup)
    job.settings.update(options)
    job.inputs.update(others)
    origin = replace(origin, places={**origin.places, **others_origin.places})
    earlier = yield from _to_replace(setup, origin)
    return (yield from add_report(job, origin, earlier, scratch))


def _to_replace(setup: Setup, origin: Origin) -> Steps[Earlier | None]:
    """The earlier report, if the user agrees. A sheet that holds an input stays."""
    if not setup.run:
        return None
    inputs = {place.sheet for place in origin.places.values()}
    sheets = [sheet for sheet in setup.contents.replaceable(setup.run) if sheet not in inputs]
    question = _(
        "Replace the earlier report? Yes deletes these sheets, with anything that you have added "
        "to them: {sheets}. Formulas on other sheets will follow the new report. No keeps the "
        "sheets, and adds the new report after them.",
        sheets=joined(sheets),
    )
    if sheets and (yield from answer("confirm", question)):
        return Earlier(sheets, setup.contents.names_of(setup.run))
    return None
