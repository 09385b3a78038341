"""The commands that write a workbook: one for each analysis, and `template`."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any

import click

from xlpls.analyses.index import OPTIONS, REPORTS, TEMPLATES
from xlpls.catalogue.report import Report
from xlpls.cli.files import Reader, check_outputs, required, sample_file
from xlpls.cli.flags import FILE_FLAGS, INPUTS, PATH, HeadedCommand, OptionFlag, file_flag, switch
from xlpls.cli.sources import Earlier, Source, read_inputs
from xlpls.cli.terminal import progress, say, session
from xlpls.errors import InputError
from xlpls.language import _, wording
from xlpls.workbooks.reports import write_report
from xlpls.workbooks.setup.job import report_offering
from xlpls.workbooks.setup.stored import stored_template

_REPORT_FLAGS = [
    switch("--active", "Run on the workbook open in Excel."),
    click.Option(["--sample"], metavar="NAME", help="Try it on sample data, such as iris."),
    file_flag(
        "--setup", "Take the settings from its Setup sheet. Flags overrule.", metavar="REPORT"
    ),
]
_PREDICTOR = file_flag("--predictor", "Also write the model as a workbook that needs no add-in.")


def report_command(name: str, summary: str) -> click.Command:
    report = REPORTS[name]
    parameters = [
        click.Argument(["file"], type=PATH, required=False),
        *FILE_FLAGS,
        *_REPORT_FLAGS,
        *(INPUTS[key] for key in report.inputs),
        *[_PREDICTOR] * report.has_predictor,
        *(OptionFlag(each, report.flags.get(each.name)) for each in report.options.offered()),
    ]
    about = f"{summary}\n\nFILE is a csv, tsv, xlsx, xlsm, xls, xlsb, ods or sav file."
    return HeadedCommand(name, params=parameters, callback=partial(_report, report), help=about)


def template_command(summary: str) -> click.Command:
    settings = dict.fromkeys(name for each in TEMPLATES.values() for name in each.settings)
    parameters = [
        click.Argument(["name"], required=False),
        file_flag("--data", "Your data, or a template that you filled."),
        *FILE_FLAGS,
        switch("--values", "Write values only, with no macros."),
        *INPUTS.values(),
        *(OptionFlag(OPTIONS[name]) for name in settings),
    ]
    about = f"{summary}\n\nNAME is one of {', '.join(TEMPLATES)}."
    return HeadedCommand("template", params=parameters, callback=_template, help=about)


def _report(
    report: Report,
    *,
    file: Path | None,
    output: Path | None,
    sheet: str | None,
    address: str | None,
    encoding: str | None,
    visible: bool,
    force: bool,
    active: bool,
    sample: str | None,
    setup: Path | None,
    predictor: Path | None = None,
    **options: Any,
) -> None:
    others = {name: Source(path) for name in report.inputs if (path := options.pop(name))}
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


def _typed(settings: Mapping[str, Any], flags: Mapping[str, Any]) -> dict[str, Any]:
    """The settings less the language, unless it was given as a flag."""
    return {name: value for name, value in settings.items() if flags[name] is not None}


def _refuse_beside(flag: str, others: Mapping[str, object]) -> None:
    for other, value in others.items():
        if value:
            raise InputError(
                _("{other} has no effect with {flag}. Leave one out.", other=other, flag=flag)
            )


def _template(
    *,
    name: str | None,
    data: Path | None,
    output: Path | None,
    sheet: str | None,
    address: str | None,
    encoding: str | None,
    visible: bool,
    force: bool,
    values: bool,
    **options: Any,
) -> None:
    from xlpls.workbooks.templates.book import template_named, write_template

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
