"""How an analysis is offered. Its command, menu line, dialogue and templates follow from it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import TypeAlias

from xlpls.catalogue.results import Results, Room
from xlpls.catalogue.sheet import Sheet
from xlpls.cells import Cells
from xlpls.reading.frame import Range
from xlpls.reading.options import Options

Layout: TypeAlias = Callable[[Results], list[Sheet]]


@dataclass(frozen=True)
class Choose:
    """A macro's question, to be answered with any of these columns."""

    option: str
    text: str
    columns: Sequence[str]
    if_none: str = ""  # the error, where one is needed


@dataclass(frozen=True)
class Ask:
    """A macro's question, to be answered by typing, or left empty."""

    option: str
    text: str


@dataclass(frozen=True)
class Confirm:
    """A macro's question of yes or no, and the option's value for each."""

    option: str
    text: str
    yes: str
    no: str


Questions: TypeAlias = Iterator[Choose | Ask | Confirm]


def _no_questions(inputs: Mapping[str, Range], settings: Mapping[str, object]) -> Questions:
    yield from ()


@dataclass(frozen=True)
class Template:
    name: str
    layout: Layout
    samples: Mapping[str, str | None]  # each input's sample file
    settings: Sequence[str]  # the options on its Settings sheet
    _: KW_ONLY
    label: str = ""  # what the menu's list of templates says of it
    defaults: Mapping[str, str] = field(default_factory=dict)  # where its own differ
    for_sample: Mapping[str, str] = field(default_factory=dict)
    default_response: str = ""  # the formula that chooses y while that setting is empty
    room: Room = field(default_factory=Room)
    responses: Callable[[Results], int] = lambda results: 0  # how many need room
    holds_answers: bool = False  # so that text such as "1,3" is no number
    # Where the data must not travel, the values copy is the report with these settings.
    values_as: Mapping[str, object] | None = None


@dataclass(frozen=True)
class Handout:
    """A report for other people, which its macro writes to a file apart from the data."""

    macro: str
    label: str  # on the ribbon and the menu, and in the file's name
    tip: str
    office_icon: str
    settings: Mapping[str, object]


@dataclass(frozen=True)
class Report:
    name: str  # of its command and its macro
    options: type[Options]
    layout: Layout
    _: KW_ONLY
    label: str  # on the ribbon and the menu
    tip: str
    office_icon: str
    inputs: Sequence[str] = ("new", "join")  # what it takes beside the data
    # The inputs that it writes on a sheet for the user to edit, each with a test that knows that
    # sheet by its first rows. The next run takes the whole sheet.
    forms: Mapping[str, Callable[[Cells], bool]] = field(default_factory=dict)
    # The open questions on how the data was read, shown to whoever makes a handout.
    doubts: Callable[[Results], list[str]] = lambda results: []
    # What a macro asks, given the inputs and the settings, which grow with each answer.
    questions: Callable[[Mapping[str, Range], Mapping[str, object]], Questions] = _no_questions
    flags: Mapping[str, str] = field(default_factory=dict)  # an option's other name on its command
    templates: Sequence[Template] = ()
    handouts: Sequence[Handout] = ()
    has_predictor: bool = False  # its model as a workbook of ordinary formulas
    reads_labels: bool = False  # those of an SPSS file, beside its codes


# The settings that answer the questions at which reading a table can stop. No template lacks them.
READING_SETTINGS = ("header", "samples", "totals", "gap_codes", "below_detection", "matrix")


def settings_of(options: type[Options]) -> list[str]:
    return [each.name for each in options.offered()]
