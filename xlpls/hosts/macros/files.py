"""The macros that write a workbook of its own, and open it."""

from collections.abc import Iterable, Sequence
from concurrent.futures import CancelledError
from functools import partial
from itertools import count
from pathlib import Path
from secrets import token_hex
from tempfile import TemporaryDirectory

from xlpls.analyses.index import CATALOGUE, REPORTS, TEMPLATES
from xlpls.catalogue.report import Handout, Report
from xlpls.catalogue.results import Results
from xlpls.errors import InputError
from xlpls.hosts.dialogue import Steps, answer, picked
from xlpls.hosts.help import help_path
from xlpls.hosts.macros.asking import ask_questions, selected_job, write_asking
from xlpls.hosts.macros.recalling import active_job, template_job
from xlpls.hosts.progress import with_progress
from xlpls.language import _, bracketed
from xlpls.options.declaring import settings
from xlpls.workbooks.setup.job import Job

_MOST_DOUBTS = 8  # which a message box can show


def hand_out(report: Report, handout: Handout) -> Steps[None]:
    from xlpls.workbooks import reports

    job = yield from _job([report])
    job.settings.update(handout.settings)
    yield from _confirm_doubts(job)
    path = yield from _path_beside(_(handout.label))
    write = partial(reports.write_report, report.name, job.inputs, path, job.settings)
    yield from write_asking(job, write)
    yield ["open", str(path)]


def predictor() -> Steps[None]:
    from xlpls.workbooks.predictor import write_predictor

    job = yield from _job([report for report in REPORTS.values() if report.has_predictor])
    path = yield from _path_beside(_("predictor"))
    write = partial(write_predictor, job.report.name, job.inputs, path, job.settings)
    yield from write_asking(job, write)
    yield ["open", str(path)]


def new_from_template(suffix: str) -> Steps[None]:
    from xlpls.workbooks.templates import book

    labels = [_(each.label) for each in TEMPLATES.values()]
    name = yield from picked(_("Choose a template."), labels, list(TEMPLATES))
    _name, _beside, default = yield ["folders"]
    path = _fresh_path([default], f"xlpls {name}", suffix)
    yield from with_progress(partial(book.write_template, name, path))
    yield ["open", str(path)]


def values_copy() -> Steps[None]:
    from xlpls.workbooks.templates import book

    name, *folders = yield ["folders"]
    if not name:
        raise InputError(_("Open a filled template first."))
    # A survey's values copy is its client's copy.
    if job := (yield from template_job([each for each in REPORTS.values() if each.handouts])):
        yield from _confirm_doubts(job)
    path = _fresh_path(folders, _("{name} (values)", name=Path(name).stem), ".xlsx")
    with TemporaryDirectory(prefix="xlpls-") as scratch:
        source = Path((yield ["save_copy", scratch]))
        yield from with_progress(lambda: book.write_values_copy(source, path))
    yield ["open", str(path)]


def open_help() -> Steps[None]:
    yield ["open", str(help_path())]


def _job(reports: Sequence[Report]) -> Steps[Job]:
    """That of the active report or template, or else the first of these on the selection."""
    job = yield from active_job(reports)
    if job is None:
        job, _place = yield from selected_job(reports[0], {}, {})
        yield from ask_questions(job)
    return job


def _confirm_doubts(job: Job) -> Steps[None]:
    """Whoever gets a handout cannot see how the data was read, so its maker is shown the doubts."""
    results = partial(Results, CATALOGUE, job.inputs)
    doubts = yield from write_asking(
        job, lambda: job.report.doubts(results(settings(job.settings)))
    )
    if not doubts:
        return
    lines = [f"• {doubt}" for doubt in doubts[:_MOST_DOUBTS]] + ["…"] * (len(doubts) > _MOST_DOUBTS)
    question = _(
        "Still to check at the top of the Codebook: {count}.\n\n{doubts}\n\nIf any was read "
        "wrongly, the copy will have wrong figures. Make it all the same?",
        count=len(doubts),
        doubts="\n".join(lines),
    )
    if not (yield from answer("confirm", question)):
        raise CancelledError


def _path_beside(what: str) -> Steps[Path]:
    name, *folders = yield ["folders"]
    return _fresh_path(folders, bracketed(Path(name).stem, what), ".xlsx")


def _fresh_path(folders: Iterable[str], stem: str, suffix: str) -> Path:
    """A name that no file has, in the first folder that can take it: a cloud's is a URL."""
    folder = next(filter(_takes_files, map(Path, filter(None, folders))), Path.home())
    paths = (folder / f"{stem}{f' {n}' if n > 1 else ''}{suffix}" for n in count(1))
    return next(path for path in paths if not path.exists())


def _takes_files(folder: Path) -> bool:
    """Only trying tells: on Windows, os.access calls every folder writable."""
    trial = folder / f".xlpls-{token_hex(8)}"
    try:
        trial.touch()
        trial.unlink()
    except OSError:
        return False
    return True
