"""A new analysis of the selection: its inputs, and the answers to its questions."""

from collections.abc import Mapping
from itertools import compress

from xlpls.catalogue.report import Ask, Choose, Confirm, Report
from xlpls.cells import Cells
from xlpls.errors import InputError
from xlpls.hosts.dialogue import Steps, answer
from xlpls.hosts.macros.areas import selected
from xlpls.language import _, current_language
from xlpls.reading.frame import Range
from xlpls.reading.survey.codebook.rows import is_codebook
from xlpls.workbooks.setup.job import Job
from xlpls.workbooks.setup.places import Place
from xlpls.workbooks.setup.stored import HEAD_ROWS, is_setup


def selected_job(
    report: Report, options: Mapping[str, object], others: Mapping[str, Range]
) -> Steps[tuple[Job, Place]]:
    place, cells = yield from selected()
    heads = dict((yield ["sheets", str(HEAD_ROWS)]))
    if is_setup(heads.get(place.sheet, [])):
        raise InputError(
            _(
                "This sheet holds settings. To apply them, choose Run again. For a new analysis, "
                "select your data first."
            )
        )
    inputs = {"data": Range(cells), **others}
    lacks_codebook = "codebook" in report.inputs and "codebook" not in inputs
    if lacks_codebook and (codebook := (yield from _codebook(cells, heads))):
        inputs["codebook"] = Range(codebook)
    return Job(report, inputs, {"language": current_language(), **options}), place


def ask_questions(job: Job) -> Steps[None]:
    """The answers are added to the job's settings."""
    for question in job.report.questions(job.inputs, job.settings):
        if value := (yield from _asked(question)):
            job.settings[question.option] = value


def _codebook(cells: Cells, heads: Mapping[str, Cells]) -> Steps[Cells | None]:
    """The newest Codebook sheet, if the user says that it belongs to this survey."""
    if is_codebook(cells):
        raise InputError(_("This is the codebook. Select a cell among the answers and try again."))
    names = [name for name, head in heads.items() if is_codebook(head)]
    if not names:
        return None
    question = _('Read the answers as the sheet "{sheet}" says?', sheet=names[-1])
    return (yield ["sheet", names[-1]]) if (yield from answer("confirm", question)) else None


def _asked(question: Choose | Ask | Confirm) -> Steps[object]:
    """The value that the user gives the question's option."""
    if isinstance(question, Ask):
        return (yield from answer("ask", question.text)).strip()
    if isinstance(question, Confirm):
        return question.yes if (yield from answer("confirm", question.text)) else question.no
    columns = question.columns
    flags = (yield from answer("choose", question.text, *columns)) if columns else []
    if question.if_none and not any(flags):
        raise InputError(question.if_none)
    return list(compress(columns, flags))
