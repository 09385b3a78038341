"""What a macro asks before and during an analysis, and the settings that the answers make."""

from collections.abc import Callable, Mapping
from functools import partial
from itertools import compress

from xlpls.catalogue.report import Ask, Choose, Confirm, Report
from xlpls.errors import InputError
from xlpls.hosts.dialogue import Steps, T, answer, picked
from xlpls.hosts.macros.areas import selected
from xlpls.hosts.progress import with_progress
from xlpls.language import _, current_language
from xlpls.reading.ambiguity import AmbiguityError
from xlpls.reading.frame import Range
from xlpls.workbooks.setup.job import Job
from xlpls.workbooks.setup.places import Place
from xlpls.workbooks.setup.stored import HEAD_ROWS, is_setup


def selected_job(
    report: Report, options: Mapping[str, object], others: Mapping[str, Range]
) -> Steps[tuple[Job, Place]]:
    place, cells = yield from selected()
    heads = dict((yield ["sheets", str(HEAD_ROWS)]))
    if any(is_ours(heads.get(place.sheet, [])) for is_ours in (is_setup, *report.forms.values())):
        raise InputError(
            _(
                "This sheet holds settings. To apply them, choose Run again. For a new analysis, "
                "select your data first."
            )
        )
    inputs = {"data": Range(cells), **others}
    for key, is_form in report.forms.items():
        sheets = [name for name, head in heads.items() if is_form(head)]
        if sheets and key not in inputs:
            question = _("Use what is filled in on the sheet “{sheet}”?", sheet=sheets[-1])
            if (yield from answer("confirm", question)):
                inputs[key] = Range((yield ["sheet", sheets[-1]]))
    return Job(report, inputs, {"language": current_language(), **options}), place


def ask_questions(job: Job) -> Steps[None]:
    """The answers are added to the job's settings."""

    def ask() -> Steps[None]:
        for question in job.report.questions(job.inputs, job.settings):
            if value := (yield from _asked(question)):
                job.settings[question.option] = value

    yield from _settling_ambiguity(job, ask)


def write_asking(job: Job, write: Callable[[], T]) -> Steps[T]:
    """The result of long work that reads the job's data with its settings."""
    return (yield from _settling_ambiguity(job, partial(with_progress, write)))


def _settling_ambiguity(job: Job, attempt: Callable[[], Steps[T]]) -> Steps[T]:
    """Where the table can be read in two ways, ask which and try again.

    The answer becomes a setting, so it is written on Setup, and the next run doesn't ask.
    """
    while True:
        try:
            return (yield from attempt())
        except AmbiguityError as error:
            labels = [each.label for each in error.alternatives]
            reading = yield from picked(error.question, labels, error.alternatives)
            job.settings[reading.option] = reading.value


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
