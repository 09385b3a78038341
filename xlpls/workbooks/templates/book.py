"""A template: a layout with live formulas, around sheets of data and settings."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from xlpls.analyses.index import CATALOGUE, OPTIONS, TEMPLATES
from xlpls.catalogue.report import Template
from xlpls.catalogue.results import LiveResults, Results, Room
from xlpls.cells import Cell
from xlpls.errors import InputError
from xlpls.language import N_, _, current_language, speaking
from xlpls.options.naming import SETTINGS, naming_labels
from xlpls.reading.files.loading import read_file
from xlpls.reading.frame import Range
from xlpls.reading.options import Manner, Options
from xlpls.reading.remarks import Weight
from xlpls.samples import SAMPLES
from xlpls.workbooks.progress import announce
from xlpls.workbooks.reports import findings, write_report
from xlpls.workbooks.saving import new_workbook
from xlpls.workbooks.setup.job import report_of
from xlpls.workbooks.setup.sheet import SetupSheet
from xlpls.workbooks.setup.stored import Stored, as_cells, as_options, stored_template
from xlpls.workbooks.templates.data_sheets import as_pasted, define_input, extent, write_data_sheet
from xlpls.workbooks.templates.live import literal
from xlpls.workbooks.templates.workings import workings_sheet
from xlpls.workbooks.writing import write_sheets

_SHEETS = {
    "data": N_("Data"),
    "new": N_("New data"),
    "codebook": N_("Your codebook"),
    "model": N_("Model"),
    "noisy": N_("Noisy data"),
    "distractors": N_("Data with distractors"),
}


def write_template(
    name: str | None,
    path: Path,
    *,
    data: Path | Range | None = None,
    new: Range | None = None,
    options: Mapping[str, object] | None = None,
    values: bool = False,
) -> list[str]:
    """Write a template with its sample or with `data`, and return what it found.

    `data` may be a filled template, whose inputs and settings are kept, and whose `name` is known.
    An .xlsm holds the wrappers that Excel needs. With `values` there are no formulas of ours.
    """
    stored = stored_template(data) if isinstance(data, Path) else None
    name = name or (stored.template if stored else "")
    if name not in TEMPLATES:
        raise InputError(_("Name a template: {names}.", names=", ".join(TEMPLATES)))
    template = TEMPLATES[name]
    settings = _settings(template, stored, data is None, options or {})
    given = _inputs(template, stored, data, new)
    inputs = {key: as_pasted(held, template.holds_answers) for key, held in given.items()}
    language = Manner.read({"language": settings["language"]}).language or current_language()
    with speaking(language), naming_labels(SETTINGS):
        about = Stored(settings, {key: _(_SHEETS[key]) for key in inputs}, {"template": name})
        if values and template.values_as:
            chosen = {**as_options(settings), **template.values_as}
            return write_report(report_of(about).name, _filled(inputs), path, chosen)
        found = _write(path, template, about, inputs, values)
        # Pasted cells don't show which rows were hidden, or how the file was decoded.
        remarks = (remark for held in given.values() for remark in held.remarks)
        return found + [
            _("{topic}: {finding}", topic=topic, finding=text)
            for topic, text, weight in remarks
            if weight is not Weight.DETAIL
        ]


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
    template: Template, stored: Stored | None, data: Path | Range | None, new: Range | None
) -> dict[str, Range]:
    inputs = {
        key: read_file(SAMPLES / f"{file}.csv")
        if file and not (data and key == "new")
        else Range([[None]])
        for key, file in template.samples.items()
    }
    if stored and isinstance(data, Path):
        inputs |= {
            key: read_file(data, sheet) for key, sheet in stored.inputs.items() if key in inputs
        }
    elif data is not None:
        inputs["data"] = data if isinstance(data, Range) else read_file(data)
    return inputs | ({"new": new} if new and "new" in inputs else {})


def _filled(inputs: Mapping[str, Range]) -> dict[str, Range]:
    return {key: held for key, held in inputs.items() if key == "data" or extent(held.cells)[0]}


def _write(
    path: Path, template: Template, about: Stored, inputs: dict[str, Range], values: bool
) -> list[str]:
    announce(_("Calculating…"))
    sizes = {key: extent(held.cells) for key, held in inputs.items()}
    filled = _filled(inputs)
    settings, for_calc = as_options(about.settings), path.suffix.lower() == ".xlsx"
    if values:
        results = Results(CATALOGUE, filled, settings, new_is_optional=True)
    else:
        results = LiveResults(CATALOGUE, filled, settings, for_calc=for_calc)
    results.room = _room(template, results, sizes)
    sheets = template.layout(results)
    following = {} if values else _following(template, about.settings, inputs["data"].cells[0])
    setup = SetupSheet(report_of(about), about, results, formulas=following)
    before = setup.sheet(_(SETTINGS), _how_to(results))
    after = [] if values else [workings_sheet(about, results.room, sizes)]
    with new_workbook(path) as book:
        write_sheets(book, [before], results)
        for key, sheet in about.inputs.items():
            write_data_sheet(book, sheet, inputs[key])
        write_sheets(book, sheets, results)
        write_sheets(book, after, Results({}, {}, {}))
        if not values:
            for key, sheet in about.inputs.items():
                define_input(book, key, sheet, results.room, may_turn="samples" in settings)
        if path.suffix.lower() == ".xlsm" and not values:
            book.add_vba_project(Path(__file__).with_name("template_vba.bin"))
    return findings(sheets, results)


def _following(
    template: Template, settings: Mapping[str, str], header: Sequence[Cell]
) -> dict[str, str]:
    """Formulas for the settings that must not outlast the data when other data is pasted."""
    formulas = {"y": "INDEX(all_data,1,1)"} if settings.get("y") == header[0] else {}
    own = {k: text for k, text in template.for_sample.items() if k != "y" and settings[k] == text}
    if own and list(header) == list(
        read_file(SAMPLES / f"{template.samples['data']}.csv").cells[0]
    ):
        tests = (f"INDEX(all_data,1,{j})={literal(str(name))}" for j, name in enumerate(header, 1))
        is_sample = f"AND({','.join(tests)})"
        formulas |= {key: f'IF({is_sample},{literal(text)},"")' for key, text in own.items()}
    return formulas


def _how_to(results: Results) -> str:
    live = _(
        "Clear the Data sheet and paste your own from cell A1, with a header row. Then set the "
        "yellow cells. Every table and chart follows, for up to {rows:,} rows and "
        "{variables:,} variables.",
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
