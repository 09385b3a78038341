"""A template: a layout with live formulas, around sheets of data and settings."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from xlpls.language import N_, _, current_language, speaking
from xlpls.reading.errors import InputError
from xlpls.reading.files import read_file
from xlpls.reading.frame import Range
from xlpls.reading.options import read_options, setting_text
from xlpls.reading.survey.coded import without_private
from xlpls.samples import SAMPLES
from xlpls.workbooks.data_sheets import as_pasted, define_input, extent, write_data_sheet
from xlpls.workbooks.layout import Sheet
from xlpls.workbooks.layouts import solver, tutorial
from xlpls.workbooks.reports import ANALYSES, findings
from xlpls.workbooks.results import Results, Room
from xlpls.workbooks.saving import new_workbook
from xlpls.workbooks.settings_sheet import (
    Stored,
    as_options,
    default_text,
    settings_sheet,
    workings_sheet,
)
from xlpls.workbooks.writing import write_sheets

_SHEETS = {
    "data": N_("Data"),
    "new": N_("New data"),
    "codebook": N_("Your codebook"),
    "noisy": N_("Noisy data"),
    "distractors": N_("Data with distractors"),
}


@dataclass(frozen=True)
class Template:
    layout: Callable[[Results], list[Sheet]]
    samples: Mapping[str, str | None]  # each input's sample file
    settings: str  # those on its Settings sheet, in order
    fixed: Mapping[str, str] = field(default_factory=dict)  # its own defaults
    for_sample: Mapping[str, str] = field(default_factory=dict)
    room: Room = field(default_factory=Room)
    regression: str | None = None  # a formula of the model whose responses need room


_READING = "missing header exclude id weights language"
_CHARTS = "group bands axes name_1 name_2 name_3"
_SPECTRA = "pretreat window polyorder derivative"
_REGRESSION = Template(
    ANALYSES["pls"],
    {"data": "spectra", "new": "spectra_new"},
    f"y ncomp standardize cv folds response {_READING} {_SPECTRA} {_CHARTS} alpha row",
    for_sample={"y": "Protein"},
    room=Room(components=20),
    regression="PLS_COEF",
)
TEMPLATES = {
    "pca": Template(
        ANALYSES["pca"],
        {"data": "iris", "new": "iris_new"},
        f"ncomp standardize divisor {_READING} {_CHARTS} {_SPECTRA} alpha row",
    ),
    "pls": replace(_REGRESSION, settings=f"{_REGRESSION.settings} algorithm"),
    "pcr": replace(_REGRESSION, layout=ANALYSES["pcr"]),
    "compositional": Template(
        ANALYSES["coda"],
        {"data": "budgets", "new": "budgets_new"},
        f"y y_blocks x_blocks ncomp zeros total cv folds {_READING} {_CHARTS}",
        for_sample={"y": "Food:Leisure", "x_blocks": "4,1"},
        room=Room(variables=100, responses=12),
        regression="CODA_PLS_COEF",
    ),
    "survey": Template(
        ANALYSES["survey"],
        {"data": "survey", "codebook": None},
        "y response items exclude by best weights ncomp name_1 name_2 name_3 name_4 id language",
        for_sample={"y": "Overall"},
        room=Room(variables=100, responses=3),
    ),
    "solver": Template(
        solver.sheets,
        {"data": "iris"},
        "name_1 name_2 standardize divisor header exclude group language",
        {"standardize": "FALSE", "divisor": "n"},
        {"name_1": "Size", "name_2": "Sepal shape"},
        Room(rows=500, variables=12),
    ),
    "tutorial": Template(
        tutorial.sheets,
        {
            "data": "tutorial_exact",
            "noisy": "tutorial_noisy",
            "distractors": "tutorial_distractors",
        },
        "noise runs seed y exclude standardize language",
        {"standardize": "FALSE", "runs": "1000", "y": "Y1,Y2"},
        room=Room(rows=300, variables=12, responses=3),
    ),
}
NAMES = tuple(TEMPLATES)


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
    stored = Stored.read(data) if isinstance(data, Path) else None
    name = name or (stored.template if stored else "")
    if name not in TEMPLATES:
        raise InputError(_("Name a template: {names}.", names=", ".join(NAMES)))
    template = TEMPLATES[name]
    settings = _settings(template, stored, data is None, options or {})
    inputs = {
        key: as_pasted(held, name == "survey")
        for key, held in _inputs(template, stored, data, new).items()
    }
    with speaking(read_options({"language": settings["language"]}).language or current_language()):
        about = Stored(name, settings, {key: _(_SHEETS[key]) for key in inputs})
        return _write(path, template, about, inputs, values)


def write_values_copy(source: Path, path: Path) -> None:
    if not Stored.read(source):
        raise InputError(_("This workbook is not one of the xlpls templates."))
    write_template(None, path, data=source, values=True)


def _settings(
    template: Template, stored: Stored | None, sample: bool, options: Mapping[str, object]
) -> dict[str, str]:
    settings = {key: default_text(key) for key in template.settings.split()}
    settings |= {"language": current_language(), **template.fixed}
    settings |= template.for_sample if sample else stored.settings if stored else {}
    return settings | {key: setting_text(value) for key, value in options.items()}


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
            key: read_file(data, sheet) for key, sheet in stored.sheets.items() if key in inputs
        }
    elif data is not None:
        inputs["data"] = data if isinstance(data, Range) else read_file(data)
    return inputs | ({"new": new} if new and "new" in inputs else {})


def _write(
    path: Path, template: Template, about: Stored, inputs: dict[str, Range], values: bool
) -> list[str]:
    sizes = {key: extent(held) for key, held in inputs.items()}
    filled = {key: held for key, held in inputs.items() if key == "data" or sizes[key][0]}
    results = Results(filled, as_options(about.settings), not values, template=True)
    results.for_calc = results.live and path.suffix.lower() == ".xlsx"
    results.room = _room(template, results, sizes)
    sheets = template.layout(results)
    before = settings_sheet(about, None if values else results.room, inputs["data"].cells[0][0])
    after = [] if values else [workings_sheet(about, results.room, sizes)]
    if values and about.template == "survey":
        # This is the copy that goes to a client.
        coded = results.analysis("SURVEY_CODE").coded
        inputs = inputs | {"data": Range(without_private(inputs["data"].cells, coded))}
    with new_workbook(path) as book:
        write_sheets(book, [before], Results({}, {}))
        for key, sheet in about.sheets.items():
            write_data_sheet(book, sheet, inputs[key])
        write_sheets(book, sheets, results)
        write_sheets(book, after, Results({}, {}))
        if not values:
            for key, sheet in about.sheets.items():
                define_input(book, key, sheet, results.room)
        if path.suffix.lower() == ".xlsm" and not values:
            book.add_vba_project(Path(__file__).with_name("template_vba.bin"))
    return findings(sheets, results)


def _room(template: Template, results: Results, sizes: Mapping[str, tuple[int, int]]) -> Room:
    """The template's own room, or more where the data needs it."""
    rows, columns = (max(size) for size in zip(*sizes.values(), strict=True))
    if results.options.samples == "columns":
        rows = columns = max(rows, columns)
    least, model = template.room, template.regression
    responses = len(results.analysis(model).responses) if model else 0
    ncomp = str(results.settings.get("ncomp"))
    return Room(
        least.rows if rows <= least.rows else rows + rows // 5,
        max(least.variables, columns),
        max(least.components, int(ncomp) if ncomp.isdecimal() else 0),
        max(least.responses, responses),
    )
