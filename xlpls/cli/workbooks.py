"""The commands that write a workbook: one for each analysis, and `template`."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

import typer

from xlpls.analyses.index import OPTIONS, REPORTS, TEMPLATES
from xlpls.catalogue.report import Report
from xlpls.cli.files import Reader, check_output, required, sample_file
from xlpls.cli.flags import (
    Active,
    Address,
    Codebook,
    Encoding,
    File,
    Force,
    HeadedCommand,
    New,
    Output,
    Sample,
    SheetName,
    Visible,
    with_flags,
)
from xlpls.cli.terminal import progress, say, session
from xlpls.language import _
from xlpls.reading.errors import InputError
from xlpls.reading.frame import Range
from xlpls.reading.survey.stored import read_codebook
from xlpls.workbooks.reports import write_report
from xlpls.workbooks.templates import write_template

# The flag of each input that a report can take beside its data, and what reads that file.
_INPUTS: dict[str, tuple[Any, Callable[[Path, Reader], Range]]] = {
    "new": (New, lambda path, read: read(path)),
    "codebook": (Codebook, lambda path, read: Range(read_codebook(path))),
}


def command(name: str, summary: str) -> Any:
    alone = typer.Typer(add_completion=False, rich_markup_mode=None)
    function = _report_command(REPORTS[name]) if name in REPORTS else _template
    alone.command(name, cls=HeadedCommand, help=summary)(function)
    return typer.main.get_command(alone)


def _report_command(report: Report) -> Callable[..., None]:
    input_flags = {name: _INPUTS[name][0] for name in report.inputs}

    @with_flags(report.options.offered(), report.flags, input_flags)
    def run(
        file: File = None,
        output: Output = None,
        sheet: SheetName = None,
        address: Address = None,
        encoding: Encoding = None,
        visible: Visible = False,
        force: Force = False,
        active: Active = False,
        sample: Sample = None,
        **options: Any,
    ) -> None:
        others = {name: path for name in report.inputs if (path := options.pop(name))}
        with session(options) as settings:
            read = Reader(settings.get("decimal"), encoding, visible, report.reads_labels)
            if active:
                from xlpls.hosts.excel import active as excel

                unusable = {"FILE": file, "-o": output, "--sheet": sheet, "--range": address}
                _refuse_beside("--active", unusable | {"--sample": sample})
                return say(excel.run(report.name, settings, _read_others(others, read)))
            if sample:
                _refuse_beside("--sample", {"FILE": file})
            source = sample_file(sample) if sample else required(file)
            folder = Path() if sample else source.parent
            path = output or folder / f"{source.stem}_{report.name}.xlsx"
            check_output(path, [source, *others.values()], force, [".xlsx"])
            with progress():
                inputs = {"data": read(source, sheet, address)}
                inputs |= _read_others(others, read)
                origin = " ".join(filter(None, [source.name, sheet, address]))
                found = write_report(report.name, inputs, path, settings, source=origin)
            return say([*found, _("Wrote {path}", path=path)])

    return run


def _read_others(paths: dict[str, Path], read: Reader) -> dict[str, Range]:
    return {name: _INPUTS[name][1](path, read) for name, path in paths.items()}


def _refuse_beside(flag: str, others: dict[str, object]) -> None:
    for other, value in others.items():
        if value:
            raise InputError(
                _("{other} has no effect with {flag}. Leave one out.", other=other, flag=flag)
            )


@with_flags(
    OPTIONS[name] for name in dict.fromkeys(n for t in TEMPLATES.values() for n in t.settings)
)
def _template(
    name: Annotated[str | None, typer.Argument(help=f"One of {', '.join(TEMPLATES)}.")] = None,
    output: Output = None,
    data: Annotated[
        Path | None, typer.Option(help="Your data, or a template that you filled.")
    ] = None,
    sheet: SheetName = None,
    address: Address = None,
    encoding: Encoding = None,
    visible: Visible = False,
    new: New = None,
    values: Annotated[
        bool, typer.Option("--values", help="Write values only, with no macros.")
    ] = False,
    force: Force = False,
    **options: Any,
) -> None:
    with session(options) as settings:
        suffixes = [".xlsx"] if values else [".xlsm", ".xlsx"]
        stem = f"{data.stem}_{name or 'template'}" if data else name or "template"
        path = output or Path(data.parent if data else "", stem + suffixes[0])
        check_output(path, [data, new], force, suffixes)
        labelled = any(report.name == name and report.reads_labels for report in REPORTS.values())
        read = Reader(settings.get("decimal"), encoding, visible, labelled)
        is_spss = data and data.suffix.lower() in (".sav", ".zsav")
        picked = sheet or address or read.decimal or encoding or visible or is_spss
        with progress():
            found = write_template(
                name,
                path,
                data=read(data, sheet, address) if data and picked else data,
                new=read(new) if new else None,
                options={key: value for key, value in settings.items() if options[key] is not None},
                values=values,
            )
        say([*found, _("Wrote {path}", path=path)])
