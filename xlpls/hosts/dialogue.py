"""The macros, written once for every host.

A macro is a generator. It yields a request, a verb followed by texts, and is sent the host's reply:

    selection            [first row, cells] for each selected area, trimmed to the cells in use.
                         One selected cell stands for the region around it
    hidden FIRST COUNT   for each of these rows of the active sheet, whether it is hidden
    sheets COUNT         [name, its first rows] for each sheet, in order
    sheet NAME           the cells of that sheet
    names                every sheet name and defined name
    folders              [the workbook's file name, its folder, the default folder]
    confirm TEXT         True or False
    ask TEXT             the text typed
    pick TEXT ITEM...    for each item, whether it was picked; one at most
    choose TEXT ITEM...  the same, for any number of items
    progress TEXT        show it in the status bar; True
    insert PATH          add that workbook's sheets; "" or what went wrong. If the open file is one
                         such as CSV, where saving would write one of them over the data, they go
                         with a copy of the active sheet into a new workbook
    save_copy FOLDER     save a copy of the workbook there; its path
    open PATH            open that workbook

A question or progress that the user cancels is answered with None.
"""

from collections.abc import Generator, Iterable, Mapping
from concurrent.futures import CancelledError
from functools import partial
from itertools import compress, count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeAlias, TypeVar

from xlpls.analyses.index import REPORTS, TEMPLATES
from xlpls.catalogue.report import Ask, Choose, Confirm, Handout, Report
from xlpls.hosts.help import help_path
from xlpls.hosts.progress import with_progress
from xlpls.language import _, bracketed, current_language
from xlpls.reading.cells import Cells
from xlpls.reading.errors import InputError
from xlpls.reading.frame import Range

T = TypeVar("T")
Request: TypeAlias = list[str]
Steps: TypeAlias = Generator[Request, Any, T]
Dialogue: TypeAlias = Steps[object]

CODEBOOK_HEAD_ROWS = 10
_HANDOUTS = {each.macro: (report, each) for report in REPORTS.values() for each in report.handouts}


def macro_dialogue(macro: str, template_suffix: str) -> Dialogue:
    """What one ribbon button or menu entry does."""
    match macro:
        case "template":
            return _cancellable(_new_from_template(template_suffix))
        case "values":
            return _cancellable(_values_copy())
        case "help":
            return _open(help_path())
        case name if name in _HANDOUTS:
            return _cancellable(_hand_out(*_HANDOUTS[name]))
        case _:
            return analysis_dialogue(macro, {}, {})


def analysis_dialogue(
    analysis: str, options: dict[str, Any], others: Mapping[str, Range], scratch: Path | None = None
) -> Steps[list[str]]:
    """Add a report on the selection, asking for what `options` leave open. Returns the findings."""
    return _cancellable(
        _analyse(analysis, {"language": current_language(), **options}, others, scratch)
    )


def _cancellable(steps: Steps[list[str]]) -> Steps[list[str]]:
    try:
        return (yield from steps)
    except CancelledError:
        return []


def _answer(*request: str) -> Steps[Any]:
    reply = yield list(request)
    if reply is None:
        raise CancelledError
    return reply


def _analyse(
    analysis: str, options: dict[str, Any], others: Mapping[str, Range], scratch: Path | None
) -> Steps[list[str]]:
    from xlpls.workbooks import reports

    inputs = yield from _prepared(REPORTS[analysis], options, others)
    taken = yield ["names"]
    with TemporaryDirectory(prefix="xlpls-", dir=scratch, ignore_cleanup_errors=True) as folder:
        # Excel cannot open two workbooks of one name, so the file takes the folder's unique one.
        path = Path(folder, Path(folder).name + ".xlsx")
        findings = yield from with_progress(
            lambda: reports.write_report(analysis, inputs, path, options, taken=taken)
        )
        if problem := (yield ["insert", str(path)]):
            raise InputError(
                _(
                    "The report could not be added. Check that the workbook is not protected, "
                    "read-only or in the old .xls format. ({problem})",
                    problem=problem,
                )
            )
    return findings


def _hand_out(report: Report, handout: Handout) -> Steps[list[str]]:
    from xlpls.workbooks import reports

    options = {"language": current_language(), **handout.settings}
    inputs = yield from _prepared(report, options, {})
    name, *folders = yield ["folders"]
    path = _fresh_path(folders, bracketed(Path(name).stem, _(handout.label)), ".xlsx")
    findings = yield from with_progress(
        lambda: reports.write_report(report.name, inputs, path, options)
    )
    yield from _open(path)
    return findings


def _prepared(
    report: Report, options: dict[str, Any], others: Mapping[str, Range]
) -> Steps[dict[str, Range]]:
    """The report's inputs. The answers to its questions are added to `options`."""
    cells = yield from _selected_cells()
    inputs = {"data": Range(cells), **others}
    lacks_codebook = "codebook" in report.inputs and "codebook" not in inputs
    if lacks_codebook and (codebook := (yield from _codebook(cells))):
        inputs["codebook"] = Range(codebook)
    for question in report.questions(inputs, options):
        if answer := (yield from _asked(question)):
            options[question.option] = answer
    return inputs


def _selected_cells() -> Steps[Cells]:
    """The selected areas side by side, less the hidden rows if the user wants that."""
    areas = yield ["selection"]
    spans = {(int(top), len(cells)) for top, cells in areas or ()}
    if len(spans) > 1:
        raise InputError(
            _("The selected areas cover different rows. Select the same rows in each.")
        )
    top, height = spans.pop() if spans else (1, 0)
    if height < 2:
        raise InputError(
            _("Select your data with its header row, or one cell in it, and try again.")
        )
    rows = [[cell for _top, cells in areas for cell in cells[row]] for row in range(height)]

    hidden = yield ["hidden", str(top), str(height)]
    if any(hidden):
        question = _(
            "Rows that are filtered out or hidden: {hidden} of {rows}. Use only the visible rows?",
            hidden=sum(hidden),
            rows=height,
        )
        if (yield from _answer("confirm", question)):
            return [row for row, is_hidden in zip(rows, hidden, strict=True) if not is_hidden]
    return rows


def _codebook(cells: Cells) -> Steps[Cells | None]:
    """The newest Codebook sheet, if the user says that it belongs to this survey."""
    from xlpls.reading.survey.codebook_rows import is_codebook

    if is_codebook(cells[:CODEBOOK_HEAD_ROWS]):
        raise InputError(_("This is the codebook. Select a cell among the answers and try again."))
    sheets = yield ["sheets", str(CODEBOOK_HEAD_ROWS)]
    names = [name for name, head in sheets if is_codebook(head)]
    if not names:
        return None
    question = _('Read the answers as the sheet "{sheet}" says?', sheet=names[-1])
    return (yield ["sheet", names[-1]]) if (yield from _answer("confirm", question)) else None


def _asked(question: Choose | Ask | Confirm) -> Steps[object]:
    """The value that the user gives the question's option."""
    if isinstance(question, Ask):
        return (yield from _answer("ask", question.text)).strip()
    if isinstance(question, Confirm):
        return question.yes if (yield from _answer("confirm", question.text)) else question.no
    columns = question.columns
    flags = (yield from _answer("choose", question.text, *columns)) if columns else []
    if question.if_none and not any(flags):
        raise InputError(question.if_none)
    return list(compress(columns, flags))


def _new_from_template(suffix: str) -> Steps[list[str]]:
    from xlpls.workbooks import templates

    names = list(TEMPLATES)
    flags = yield from _answer("pick", _("Choose a template."), *names)
    for name in compress(names, flags):
        _name, _beside, default = yield ["folders"]
        path = _fresh_path([default], f"xlpls {name}", suffix)
        yield from with_progress(partial(templates.write_template, name, path))
        yield from _open(path)
    return []


def _values_copy() -> Steps[list[str]]:
    from xlpls.workbooks import templates

    name, *folders = yield ["folders"]
    if not name:
        raise InputError(_("Open a filled template first."))
    path = _fresh_path(folders, _("{name} (values)", name=Path(name).stem), ".xlsx")
    with TemporaryDirectory(prefix="xlpls-") as scratch:
        source = Path((yield ["save_copy", scratch]))
        yield from with_progress(lambda: templates.write_values_copy(source, path))
    yield from _open(path)
    return []


def _open(path: Path) -> Steps[None]:
    yield ["open", str(path)]


def _fresh_path(folders: Iterable[str], stem: str, suffix: str) -> Path:
    """A name that no file has, in the first folder that exists: a cloud workbook's is a URL."""
    folder = next((Path(name) for name in folders if name and Path(name).is_dir()), Path.home())
    paths = (folder / f"{stem}{f' {n}' if n > 1 else ''}{suffix}" for n in count(1))
    return next(path for path in paths if not path.exists())
