"""A template: a layout with live formulas, around sheets of data and settings."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from xlpls.analyses.index import CATALOGUE, OPTIONS, TEMPLATES
from xlpls.catalogue.report import Template
from xlpls.catalogue.results import LiveResults, Results, Room
from xlpls.errors import InputError
from xlpls.language import N_, _, current_language, speaking
from xlpls.options.naming import SETTINGS, naming_labels
from xlpls.reading.files.loading import read_file
from xlpls.reading.frame import Range
from xlpls.reading.options import Manner, Options
from xlpls.reading.remarks import Weight
from xlpls.workbooks.progress import announce
from xlpls.workbooks.reports import findings, write_report
from xlpls.workbooks.saving import new_workbook
from xlpls.workbooks.setup.job import default_response, report_offering
from xlpls.workbooks.setup.sheet import DEFAULT_RESPONSE, SetupSheet
from xlpls.workbooks.setup.stored import Stored, as_cells, as_options, stored_template
from xlpls.workbooks.styles import Styles
from xlpls.workbooks.templates.data_sheets import (
    add_data_sheet,
    as_pasted,
    define_input,
    extent,
    write_data,
)
from xlpls.workbooks.templates.live import literal
from xlpls.workbooks.templates.sample import (
    sample_inputs,
    samples_among,
    saved_input,
    while_shown,
)
from xlpls.workbooks.templates.workings import workings_sheet
from xlpls.workbooks.writing import write_sheets

_SHEETS = {
    "data": N_("Data"),
    "new": N_("New data"),
    "join": N_("Second table"),
    "codebook": N_("Your codebook"),
    "model": N_("Model"),
    "noisy": N_("Noisy data"),
    "distractors": N_("Data with distractors"),
}
_EMPTY = Range([[None]])


def write_template(
    name: str | None,
    path: Path,
    *,
    data: Path | Range | None = None,
    others: Mapping[str, Range] | None = None,
    options: Mapping[str, object] | None = None,
    values: bool = False,
) -> list[str]:
    """Write a template with its sample, or with `data` and `others` inputs. Returns its findings.

    `data` may be a filled template, whose inputs and settings are kept, and whose `name` is known.
    An .xlsm holds the wrappers that Excel needs. With `values` there are no formulas of ours.
    """
    stored = stored_template(data) if isinstance(data, Path) else None
    template = template_named(name, stored)
    settings = _settings(template, stored, data is None, options or {})
    language = Manner.read({"language": settings["language"]}).language or current_language()
    with speaking(language), naming_labels(SETTINGS):
        sheets = {key: _(_SHEETS[key]) for key in template.samples}
        about = Stored(settings, sheets, {"template": template.name})
        given = _inputs(template, stored, data, others or {})
        inputs = {key: as_pasted(held, template.holds_answers) for key, held in given.items()}
        found = _write(path, template, about, inputs, values)
        # Pasted cells don't show which rows were hidden, or how the file was decoded.
        remarks = (remark for held in given.values() for remark in held.remarks)
        return found + [
            _("{topic}: {finding}", topic=topic, finding=text)
            for topic, text, weight in remarks
            if weight is not Weight.DETAIL
        ]


def template_named(name: str | None, filled: Stored | None) -> Template:
    name = name or (filled.template if filled else "")
    if name not in TEMPLATES:
        raise InputError(_("Name a template: {names}.", names=", ".join(TEMPLATES)))
    return TEMPLATES[name]


def write_values_copy(source: Path, path: Path) -> None:
    if not stored_template(source):
        raise InputError(_("This workbook is not one of the xlpls templates."))
    write_template(None, path, data=source, values=True)


def _settings(
    template: Template, stored: Stored | None, sample: bool, options: Mapping[str, object]
) -> dict[str, str]:
    settings = as_cells({name: OPTIONS[name].default_text for name in template.settings})
    settings |= {"language": current_language(), **template.defaults}
    settings |= template.for_sample if sample else stored.settings if stored else {}
    return settings | as_cells(options)


def _inputs(
    template: Template,
    stored: Stored | None,
    data: Path | Range | None,
    others: Mapping[str, Range],
) -> dict[str, Range]:
    if unknown := [key for key in others if key not in template.samples]:
        raise InputError(
            _("The template {name} takes no --{flag}.", name=template.name, flag=unknown[0])
        )
    samples = sample_inputs(template)
    saved = stored.inputs if stored and isinstance(data, Path) else {}

    def read(key: str, otherwise: Range) -> Range:
        if isinstance(data, Path) and key in saved:
            return saved_input(data, saved[key], otherwise if key in samples else None)
        return otherwise

    if data is None or saved:
        table = read("data", samples["data"])
    else:
        table = data if isinstance(data, Range) else read_file(data)
    inputs = {"data": table}
    for key in [key for key in template.samples if key != "data"]:
        goes_with_data = key in report_offering(template).inputs and table is not samples["data"]
        inputs[key] = read(key, _EMPTY if goes_with_data else samples.get(key, _EMPTY))
    return inputs | dict(others)


def _write(
    path: Path, template: Template, about: Stored, inputs: dict[str, Range], values: bool
) -> list[str]:
    announce(_("Calculating…"))
    report = report_offering(template)
    sizes = {key: extent(held.cells) for key, held in inputs.items()}
    filled = {key: held for key, held in inputs.items() if key == "data" or sizes[key][0]}
    settings = as_options(about.settings)
    response = default_response(template, filled, settings)
    settings |= {"y": response} if response else {}
    notes = [_response_note(response)] if response else []
    if values and template.values_as is not None:
        return write_report(report.name, filled, path, {**settings, **template.values_as}) + notes
    if values:
        results = Results(CATALOGUE, filled, settings, new_is_optional=True)
        about = Stored(as_cells(settings), about.inputs, about.record)
    else:
        results = LiveResults(CATALOGUE, filled, settings, for_calc=path.suffix.lower() == ".xlsx")
    results.room = _room(template, results, sizes)
    sheets = template.layout(results)
    found = findings(sheets, results)
    samples = {} if values else samples_among(template, inputs)
    formulas = {
        key: while_shown("data", text)
        for key, text in template.for_sample.items()
        if "data" in samples and about.settings[key] == text
    }
    chooses = bool(template.default_response) and not values
    setup = SetupSheet(report, about, results, found, (), formulas, response if chooses else None)
    with new_workbook(path) as book:
        write_sheets(book, [setup.sheet(_(SETTINGS), _how_to(results))], results)
        for key, name in about.inputs.items():
            sheet = add_data_sheet(book, name, sizes[key][1])
            if key in samples:
                samples[key].write(sheet)
            else:
                write_data(book, sheet, inputs[key])
        write_sheets(book, sheets, results)
        if not values:
            shown = [sample.switch(about.inputs[key]) for key, sample in samples.items()]
            workings = workings_sheet(template, about, results.room, sizes, response, shown)
            write_sheets(book, [workings], Results({}, {}, {}))
            for key, name in about.inputs.items():
                define_input(book, key, name, results.room, "samples" in settings, sizes[key][0])
        if chooses:
            _write_response_note(book, sheets[0].name, response)
        if path.suffix.lower() == ".xlsm" and not values:
            book.add_vba_project(Path(__file__).with_name("template_vba.bin"))
    return found + notes


def _response_note(response: str) -> str:
    return _("The response is taken to be {name}. To choose another, set `y`.", name=response)


def _write_response_note(book: Any, sheet: str, response: str) -> None:
    """Under the first sheet's title, for as long as the response is the default one."""
    before, after = map(literal, _response_note("\0").split("\0"))
    formula = f'=IF({DEFAULT_RESPONSE}="","",{before}&{DEFAULT_RESPONSE}&{after})'
    today = _response_note(response) if response else ""
    book.get_worksheet_by_name(sheet).write_formula(1, 0, formula, Styles(book)("index"), today)


def _how_to(results: Results) -> str:
    live = _(
        "Paste your table at A1 of the Data sheet, with its header row. Every table and chart "
        "follows it and the yellow cells, for up to {rows:,} rows and {variables:,} variables.",
        rows=results.room.rows,
        variables=results.room.variables,
    )
    fixed = _(
        "This copy holds values only. After a change, recalculate it with: xlpls "
        "template --values --data FILE"
    )
    return results.fixed(fixed, live)


def _room(template: Template, results: Results, sizes: Mapping[str, tuple[int, int]]) -> Room:
    """The template's own room, or more where the data needs it."""
    rows, columns = (max(size) for size in zip(*sizes.values(), strict=True))
    if Options.read(results.settings).samples == "columns":
        rows, columns = columns, rows
    least, responses = template.room, template.responses(results)
    ncomp = str(results.settings.get("ncomp"))
    return Room(
        least.rows if rows <= least.rows else rows + rows // 5,
        max(least.variables, columns),
        max(least.components, int(ncomp) if ncomp.isdecimal() else 0),
        max(least.responses, responses),
    )
