"""The commands that write a workbook: one for each analysis, and `template`."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Annotated, Any

import typer

from xlpls.analyses.index import OPTIONS, REPORTS, TEMPLATES
from xlpls.catalogue.report import Report
from xlpls.cli.files import Reader, check_outputs, required, sample_file
from xlpls.cli.flags import (
    INPUTS,
    Active,
    Address,
    Encoding,
    File,
    Force,
    HeadedCommand,
    Output,
    Predictor,
    Sample,
    Setup,
    SheetName,
    Visible,
    with_flags,
)
from xlpls.cli.sources import Earlier, Source, read_inputs
from xlpls.cli.terminal import progress, say, session
from xlpls.errors import InputError
from xlpls.language import _, wording
from xlpls.workbooks.reports import write_report
from xlpls.workbooks.setup.job import report_offering
from xlpls.workbooks.setup.stored import stored_template
from xlpls.workbooks.templates.book import template_named, write_template


def command(name: str, summary: str) -> Any:
    alone = typer.Typer(add_completion=False, rich_markup_mode=None)
    function = _report_command(REPORTS[name]) if name in REPORTS else _template
    alone.command(name, cls=HeadedCommand, help=summary)(function)
    return typer.main.get_command(alone)


def _report_command(report: Report) -> Callable[..., None]:
    files = {name: INPUTS[name] for name in report.inputs}
    files |= {"predictor": Predictor} if report.has_predictor else {}

    @with_flags(report.options.offered(), report.flags, files)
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
        setup: Setup = None,
        **options: Any,
    ) -> None:
        others = {name: Source(path) for name in report.inputs if (path := options.pop(name))}
        predictor = options.pop("predictor", None)
        with session(options) as settings:
            read = Reader(settings.get("decimal"), encoding, visible, report.reads_labels)
            if active:
                from xlpls.hosts.excel import active as excel

                unusable = {"FILE": file, "-o": output, "--sheet": sheet, "--range": address}
                unusable |= {"--sample": sample, "--setup": setup, "--predictor": predictor}
                _refuse_beside("--active", unusable)
                inputs, origin = read_inputs(report, others, read)
                return say(excel.run(report.name, settings, inputs, origin))
            if sample:
                _refuse_beside("--sample", {"FILE": file})
                file = sample_file(sample)
            earlier = Earlier.read(setup, report) if setup else None
            if earlier:
                data = earlier.data(file, sheet, address)
                read = earlier.reader(read, data)
                wanted = [key for key in report.inputs if key not in {*others, *report.forms}]
                others |= earlier.others(wanted, data)
            else:
                data = Source(required(file), sheet, address)
            folder = Path() if sample else data.path.parent
            kinds = (h.macro for h in report.handouts if h.settings.items() <= settings.items())
            path = output or folder / f"{data.path.stem}_{next(kinds, report.name)}.xlsx"
            sources = {"data": data, **others}
            outputs = [path, predictor] if predictor else [path]
            check_outputs(outputs, [setup, *(each.path for each in sources.values())], force)
            report.options.read(settings)  # a mistake in a flag is none of the sheet's
            with progress(), wording(earlier.labels if earlier else None):
                inputs, origin = read_inputs(report, sources, read)
                if earlier:
                    job = earlier.job(inputs, _typed(settings, options))
                    if file and not earlier.is_about(file) and "exclude_rows" not in settings:
                        earlier.check_rows(job)
                    inputs, settings, origin = job.inputs, job.settings, origin.noting(job.record)
                if predictor:  # first, so that a model which it cannot hold leaves no file
                    from xlpls.workbooks.predictor import write_predictor

                    write_predictor(report.name, inputs, predictor, settings)
                found = write_report(report.name, inputs, path, settings, origin=origin)
            if earlier:
                found.append(_("The settings came from the sheet {sheet}.", sheet=earlier.sheet))
            return say([*found, *(_("Wrote {path}", path=each) for each in outputs)])

    return run


def _typed(settings: Mapping[str, Any], flags: Mapping[str, Any]) -> dict[str, Any]:
    """The settings less the language, unless it was given as a flag."""
    return {name: value for name, value in settings.items() if flags[name] is not None}


def _refuse_beside(flag: str, others: Mapping[str, object]) -> None:
    for other, value in others.items():
        if value:
            raise InputError(
                _("{other} has no effect with {flag}. Leave one out.", other=other, flag=flag)
            )


@with_flags(
    [OPTIONS[name] for name in dict.fromkeys(n for t in TEMPLATES.values() for n in t.settings)],
    more=INPUTS,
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
    values: Annotated[
        bool, typer.Option("--values", help="Write values only, with no macros.")
    ] = False,
    force: Force = False,
    **options: Any,
) -> None:
    others = {key: Source(path) for key in INPUTS if (path := options.pop(key))}
    with session(options) as settings:
        suffixes = [".xlsx"] if values else [".xlsm", ".xlsx"]
        stem = f"{data.stem}_{name or 'template'}" if data else name or "template"
        path = output or Path(data.parent if data else "", stem + suffixes[0])
        check_outputs([path], [data, *(each.path for each in others.values())], force, suffixes)
        report = report_offering(template_named(name, stored_template(data) if data else None))
        read = Reader(settings.get("decimal"), encoding, visible, report.reads_labels)
        is_spss = data and data.suffix.lower() in (".sav", ".zsav")
        picked = sheet or address or read.decimal or encoding or visible or is_spss
        with progress():
            found = write_template(
                name,
                path,
                data=read(data, sheet, address) if data and picked else data,
                others=read_inputs(report, others, read)[0],
                options=_typed(settings, options),
                values=values,
            )
        say([*found, _("Wrote {path}", path=path)])
