"""Adds a report to the open workbook."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from xlpls.catalogue.report import Report
from xlpls.errors import InputError
from xlpls.hosts.dialogue import Steps, answer
from xlpls.hosts.macros.asking import ask_questions, selected_job, write_asking
from xlpls.hosts.macros.contents import Contents
from xlpls.hosts.macros.replacing import Earlier, KeepBothError, insert_report, replace_report
from xlpls.language import _
from xlpls.options.naming import refers_to_option
from xlpls.reading.frame import Range
from xlpls.workbooks.setup.job import Job, Origin
from xlpls.workbooks.setup.markers import fresh_run, input_marker


def analyse(
    report: Report,
    options: Mapping[str, object],
    others: Mapping[str, Range],
    origin: Origin,
    scratch: Path | None = None,
) -> Steps[list[str]]:
    """Add a report on the selection, asking for what `options` leave open. Returns the findings.

    `origin` says where any `others` among its inputs came from.
    """
    job, place = yield from selected_job(report, options, others)
    origin = Origin({**origin.places, "data": place})
    try:
        yield from ask_questions(job)
        return (yield from add_report(job, origin, scratch=scratch))
    except InputError as error:
        # The message tells the user to change a setting, and as yet they have nowhere to do so.
        if not refers_to_option(error):
            raise
        offer = _("Add a Setup sheet, so that you can change this and then choose Run again?")
        if (yield from answer("confirm", f"{error}\n\n{offer}")):
            yield from add_report(job, origin, scratch=scratch, problem=str(error))
        return []


def add_report(
    job: Job,
    origin: Origin,
    earlier: Earlier | None = None,
    scratch: Path | None = None,
    problem: str = "",
) -> Steps[list[str]]:
    """Write the report to a file in `scratch`, and have the host copy its sheets from there."""
    from xlpls.workbooks import reports

    contents = yield from Contents.read()
    workbook, *_folders = yield ["folders"]
    former = {*earlier.sheets, *earlier.names} if earlier else set()
    taken = {*contents.sheets, *contents.targets} - former
    origin = replace(origin.noting(job.record), workbook=workbook, sheets=contents.users_sheets)
    with TemporaryDirectory(prefix="xlpls-", dir=scratch, ignore_cleanup_errors=True) as folder:
        # Excel cannot open two workbooks of one name, so the file takes the folder's unique one.
        path = Path(folder, Path(folder).name + ".xlsx")
        write = partial(reports.write_report, job.report.name, job.inputs, path, job.settings)
        findings = yield from write_asking(
            job, partial(write, taken=taken, former=former, origin=origin, problem=problem)
        )
        try:
            if earlier:
                yield from replace_report(path, contents, earlier, job.inputs["data"].cells)
            else:
                yield from insert_report(path, contents)
        except KeepBothError:
            return (yield from add_report(job, origin, None, scratch))
    in_workbook = {key: place for key, place in origin.places.items() if not place.file}
    for key, place in in_workbook.items():
        for number, area in enumerate(place.areas or ["A1"], 1):
            yield ["define", input_marker(fresh_run(taken), key, number), place.sheet, area]
    return findings
