"""The macros that write a workbook of its own, and open it."""

import os
from collections.abc import Iterable, Sequence
from functools import partial
from itertools import compress, count
from pathlib import Path
from tempfile import TemporaryDirectory

from xlpls.analyses.index import REPORTS, TEMPLATES
from xlpls.catalogue.report import Handout, Report
from xlpls.errors import InputError
from xlpls.hosts.dialogue import Steps, answer
from xlpls.hosts.help import help_path
from xlpls.hosts.macros.asking import ask_questions, selected_job
from xlpls.hosts.macros.recalling import active_job
from xlpls.hosts.progress import with_progress
from xlpls.language import _, bracketed
from xlpls.workbooks.setup.job import Job


def hand_out(report: Report, handout: Handout) -> Steps[None]:
    from xlpls.workbooks import reports

    job = yield from _job([report])
    options = {**job.settings, **handout.settings}
    path = yield from _path_beside(_(handout.label))
    yield from with_progress(partial(reports.write_report, report.name, job.inputs, path, options))
    yield ["open", str(path)]


def predictor() -> Steps[None]:
    from xlpls.workbooks.predictor import write_predictor

    job = yield from _job([report for report in REPORTS.values() if report.has_predictor])
    path = yield from _path_beside(_("predictor"))
    write = partial(write_predictor, job.report.name, job.inputs, path, job.settings)
    yield from with_progress(write)
    yield ["open", str(path)]


def new_from_template(suffix: str) -> Steps[None]:
    from xlpls.workbooks.templates import book

    names = list(TEMPLATES)
    flags = yield from answer("pick", _("Choose a template."), *names)
    for name in compress(names, flags):
        _name, _beside, default = yield ["folders"]
        path = _fresh_path([default], f"xlpls {name}", suffix)
        yield from with_progress(partial(book.write_template, name, path))
        yield ["open", str(path)]


def values_copy() -> Steps[None]:
    from xlpls.workbooks.templates import book

    name, *folders = yield ["folders"]
    if not name:
        raise InputError(_("Open a filled template first."))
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


def _path_beside(what: str) -> Steps[Path]:
    name, *folders = yield ["folders"]
    return _fresh_path(folders, bracketed(Path(name).stem, what), ".xlsx")


def _fresh_path(folders: Iterable[str], stem: str, suffix: str) -> Path:
    """A name that no file has, in the first folder that can take it: a cloud's is a URL."""
    usable = (name for name in folders if Path(name).is_dir() and os.access(name, os.W_OK))
    folder = Path(next(usable, Path.home()))
    paths = (folder / f"{stem}{f' {n}' if n > 1 else ''}{suffix}" for n in count(1))
    return next(path for path in paths if not path.exists())
