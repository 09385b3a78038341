"""One workbook's data and settings, and its formulas' results.

A report holds values, and suits its data. A template holds formulas, and must suit whatever is
pasted into it. Sheets are declared once for both, and leave that difference to these two classes.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, TypeVar

from xlpls.catalogue.analysis import Memo, Ranges
from xlpls.catalogue.chart import LABEL
from xlpls.catalogue.formula import Argument, ArgumentRole, Formula
from xlpls.catalogue.source import Call, Source
from xlpls.catalogue.table import Table, alert, fit_room
from xlpls.cells import Cell
from xlpls.errors import InputError
from xlpls.options.declaring import OPTIONS, settings
from xlpls.options.parsing import pairs, quoted_setting
from xlpls.reading.frame import Range
from xlpls.reading.joining import Joined
from xlpls.reading.options import Options

T = TypeVar("T")
U = TypeVar("U")


@dataclass(frozen=True)
class Room:
    """How much a template's tables can hold."""

    rows: int = 1000
    variables: int = 2000
    components: int = 10
    responses: int = 5


@dataclass(eq=False)
class Results:
    """Those of a report."""

    formulas: Mapping[str, Formula]
    inputs: Mapping[str, Range]  # "data", perhaps "new", and any that a sheet names
    settings: Mapping[str, object]
    room: Room = field(default_factory=Room)
    # A template's new samples may be left from other data, which must not stop the rest.
    new_is_optional: bool = False
    for_calc: bool = False
    source: str = ""  # where the data came from, for the reader
    _memos: dict[Hashable, Memo] = field(default_factory=lambda: defaultdict(dict), init=False)
    _tables: dict[Call, Table] = field(default_factory=dict, init=False)

    live: ClassVar[bool] = False

    def __post_init__(self) -> None:
        if "join" in self.inputs:
            self.inputs = {**self.inputs, "data": Joined(self.inputs["data"], self.inputs["join"])}

    def may(self, holds: bool) -> bool:
        """Whether something can hold for the workbook's data, given whether it does today."""
        return holds

    def fixed(self, value: T, otherwise: U) -> T | U:
        """A value made for today's data, or `otherwise` where the data can change."""
        return value

    def allows(self, call: Call) -> bool:
        """Whether the data may give this table."""
        try:
            return bool(self.table(call))
        except InputError:
            return self.may(False)

    def for_each(self, call: Call, responses: Callable[[], Sequence[str]]) -> list[Call]:
        """The call for each response, or only for the one that the setting `response` names."""
        if self.may(bool(self.settings.get("response"))):
            return [call]
        return [
            replace(
                call, options=quoted_setting("response", name), suffix=f"_y{k}" if k > 1 else ""
            )
            for k, name in enumerate(responses(), 1)
        ]

    @property
    def has_new(self) -> bool:
        return self.may("new" in self.inputs)

    def table(self, call: Call) -> Table:
        if call not in self._tables:
            self._tables[call] = self.formulas[call.formula].table(*self._arguments(call))
        return self._tables[call]

    def analysis(self, formula: str) -> Any:
        """The analysis behind a formula, for a sheet that depends on the kind of data."""
        return self.formulas[formula].analyse(*self._arguments(Call(formula, (0, 0))))

    def forget_fits(self) -> None:
        """Keep only the tables, so that a large workbook's text can have the fits' memory."""
        self._memos.clear()

    def cells(self, call: Call, for_chart: bool = False) -> list[list[Cell]]:
        """What the formula shows."""
        try:
            return self.table(call).cells()
        except InputError as error:
            takes_new = self.formulas[call.formula].declared.takes_new
            if not (call.optional or (self.new_is_optional and takes_new)):
                raise
            return [[None if for_chart else alert(str(error))]]

    def columns(self, source: Source, name: str, width: int) -> list[int]:
        """Where the columns of this name stand in a table so wide, the labels being column 0."""
        if isinstance(source, Call):
            names: list[object] = [LABEL, *self.formulas[source.formula].declared.columns]
        else:
            names = [LABEL, *source.cells[0][1:]]
        if name not in names:
            raise LookupError(f"{source.name} declares no column named {name!r}")
        names += names[-1:] * (width - len(names))
        return [j for j in range(width) if names[j] == name]

    def _arguments(self, call: Call) -> tuple[Ranges, Options, Memo]:
        formula = self.formulas[call.formula]
        ranges = {
            argument.name: self.inputs.get(input_of(call, argument), _NOTHING)
            for argument in formula.arguments
            if argument.is_range
        }
        chosen = settings(dict([*self.settings.items(), *pairs(call.options)]))
        if call.ncomp != "setting":
            chosen["ncomp"] = call.ncomp
        options = formula.family.options.read(_taken_by(formula, chosen))
        return ranges, options, self._memos[formula.memo_key(ranges, options)]


@dataclass(eq=False)
class LiveResults(Results):
    """Those of a template."""

    new_is_optional: bool = True

    live: ClassVar[bool] = True

    def may(self, holds: bool) -> bool:
        return True

    def fixed(self, value: T, otherwise: U) -> T | U:
        return otherwise

    def cells(self, call: Call, for_chart: bool = False) -> list[list[Cell]]:
        """The table, fitted to its room."""
        room = call.room[0] + 1, call.room[1] + 1
        return fit_room(super().cells(call, for_chart), room, "na" if for_chart else "blank")


_NOTHING = Range([[None]])


def input_of(call: Call, argument: Argument) -> str:
    """The input that a range argument reads. Responses and predictors share one; y= parts them."""
    return call.data if argument.input == "data" else argument.input


def _taken_by(formula: Formula, chosen: Mapping[str, object]) -> dict[str, object]:
    """The settings, less those that are arguments of other formulas only."""
    own = {argument.name for argument in formula.arguments if argument.role is ArgumentRole.SETTING}
    return {n: value for n, value in chosen.items() if n in own or not OPTIONS[n].is_argument}
