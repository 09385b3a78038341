"""What a report writes on its Setup sheet, so that it can be made again."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from xlpls.catalogue.report import Report
from xlpls.catalogue.results import Results
from xlpls.catalogue.sheet import Sheet
from xlpls.catalogue.source import Call
from xlpls.errors import InputError
from xlpls.language import _, current_language
from xlpls.options.naming import SETUP
from xlpls.reading.options import Options
from xlpls.workbooks.setup.job import Origin
from xlpls.workbooks.setup.sheet import SetupSheet, headers
from xlpls.workbooks.setup.stored import Stored, as_cells


def is_for_others(options: Options) -> bool:
    """Whether it is a client's copy, which has no Setup sheet."""
    return bool(getattr(options, "client", False))


def report_setup(
    report: Report, results: Results, origin: Origin, run: int, findings: Sequence[str] = ()
) -> Sheet:
    keys = [key for key in ("data", *report.inputs) if key not in report.forms]
    places = {key: str(origin.places.get(key, "")) for key in keys}
    record = {"report": report.name, "run": run, "places": places}
    if "codebook" in report.inputs:
        from xlpls.workbooks.setup.codebook import codebook_record

        with suppress(InputError):  # a Setup sheet alone has no codebook
            written = results.cells(Call("SURVEY_CODEBOOK", (0, 0)))
            record |= codebook_record(written, results.inputs.get("codebook"))
    record |= origin.record
    stored = Stored(as_cells(_settings(report, results), headers(report, results)), places, record)
    if origin.workbook:
        how_to = _("Change the yellow cells, then choose Run again in the xlpls tab or menu.")
    else:
        how_to = _(
            "Change the yellow cells and save, then run: xlpls {name} FILE --setup REPORT",
            name=report.name,
        )
    return SetupSheet(report, stored, results, findings, origin.sheets).sheet(_(SETUP), how_to)


def _settings(report: Report, results: Results) -> Mapping[str, object]:
    of_handouts = {name for handout in report.handouts for name in handout.settings}
    offered = (each for each in report.options.offered() if each.name not in of_handouts)
    given = {name: value for name, value in results.settings.items() if name not in of_handouts}
    defaults = {each.name: each.default_text for each in offered}
    return defaults | given | {"language": current_language()}
