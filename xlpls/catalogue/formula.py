"""How a formula is declared. Hosts, the Python interface and the reference all follow from it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from enum import Enum, auto
from typing import Any, TypeVar

from xlpls.catalogue.analysis import Analysis, Memo, Ranges
from xlpls.catalogue.table import Table
from xlpls.core.threads import leaving_cores_free
from xlpls.language import N_, current_language
from xlpls.reading.files.weighting import with_file_weights
from xlpls.reading.options import Options


class ArgumentRole(Enum):
    KNOWN = auto()  # a range that the model is made from
    NEW = auto()  # a range that the model is applied to
    SETTING = auto()  # the option of this name
    OPTIONS = auto()  # all the other options


@dataclass(frozen=True)
class Argument:
    name: str
    help: str
    role: ArgumentRole
    _: KW_ONLY
    optional: bool = False
    input: str = ""  # which of a workbook's inputs a range reads

    @property
    def is_range(self) -> bool:
        return self.role in (ArgumentRole.KNOWN, ArgumentRole.NEW)


DATA = Argument(
    "data",
    N_("The table, best with its header row: one sample to a row."),
    ArgumentRole.KNOWN,
    input="data",
)
KNOWN_Y = Argument(
    "known_y", N_("The responses, best with their header row."), ArgumentRole.KNOWN, input="data"
)
KNOWN_X = Argument(
    "known_x", N_("The predictors, on the same rows as known_y."), ArgumentRole.KNOWN, input="data"
)
NEW_DATA = Argument(
    "new_data", N_("New samples, with the same variables as data."), ArgumentRole.NEW, input="new"
)
NEW_X = Argument(
    "new_x", N_("New samples, with the same predictors as known_x."), ArgumentRole.NEW, input="new"
)
NEW_Y = Argument(
    "new_y", N_("The measured responses of the new samples."), ArgumentRole.NEW, input="new"
)
NCOMP = Argument(
    "ncomp",
    N_("The number of components. Leave it out to have it chosen."),
    ArgumentRole.SETTING,
    optional=True,
)
STANDARDIZE = Argument(
    "standardize",
    N_("TRUE (the default) divides each column by its standard deviation; FALSE only centres."),
    ArgumentRole.SETTING,
    optional=True,
)
OPTIONS = Argument(
    "options",
    N_("Settings as text, such as `cv=10`; `missing=impute`, or a range of names and values."),
    ArgumentRole.OPTIONS,
    optional=True,
)


class Topic(Enum):
    """What a user looks a formula up under, in this order."""

    OVERVIEW = "The analysis in brief"
    DATA = "The data"
    MODEL = "The model"
    COMPONENTS = "How many components"
    VARIABLES = "Variables"
    ROWS = "Rows"
    VALIDATION = "How well it predicts"
    NEW = "New samples"
    OUTLIERS = "Outliers"
    SEGMENTS = "Segments"
    COMPARISON = "Other methods"
    CHARTS = "Tables behind the charts"  # which workbooks call, and users need not know


@dataclass(frozen=True)
class Declaration:
    """A formula as `@formula` declares it, before a family gives it its prefix and arguments."""

    name: str
    topic: Topic
    help: str
    table: Callable[[Any], Table]
    takes_new: bool
    columns: Sequence[str]
    implies: Mapping[str, Any]
    new: tuple[Argument, ...] = ()  # in the place of its family's arguments for new samples


@dataclass(eq=False)
class Group:
    """Formulas that several families have."""

    declared: list[Declaration] = field(default_factory=list, init=False, repr=False)


@dataclass(eq=False)
class Family(Group):
    """Formulas that share a prefix, their arguments and the analysis that they read from."""

    prefix: str
    analysis: type[Analysis]
    options: type[Options]
    arguments: tuple[Argument, ...]
    _: KW_ONLY
    new: tuple[Argument, ...] = ()  # what its formulas for new samples take after the known ones
    groups: tuple[Group, ...] = ()  # whose formulas it has too

    def __post_init__(self) -> None:
        FAMILIES.append(self)

    def formulas(self) -> list["Formula"]:
        known = sum(argument.is_range for argument in self.arguments)
        first, last = self.arguments[:known], self.arguments[known:]
        return [
            Formula(self, (*first, *self._new_of(declared), *last), declared)
            for group in (self, *self.groups)
            for declared in group.declared
        ]

    def _new_of(self, declared: Declaration) -> tuple[Argument, ...]:
        return (declared.new or self.new) if declared.takes_new else ()


FAMILIES: list[Family] = []


@dataclass(frozen=True, eq=False)
class Formula:
    family: Family
    arguments: tuple[Argument, ...]
    declared: Declaration

    @property
    def name(self) -> str:
        return f"{self.family.prefix}_{self.declared.name}"

    @property
    def help(self) -> str:
        return self.declared.help

    @property
    def is_listed(self) -> bool:
        """Whether the function wizard and the help show it."""
        return self.declared.topic is not Topic.CHARTS

    def memo_key(self, ranges: Ranges, options: Options) -> tuple[object, ...]:
        """What is the same for all calls that can share their work."""
        known = tuple(self._ranges_of(ArgumentRole.KNOWN, ranges).items())
        return self.family.analysis, known, options.fitting, current_language()

    def analyse(self, ranges: Ranges, options: Options, memo: Memo) -> Any:
        """The analysis whose table this is. `memo` is the one kept under `memo_key`."""
        kind, implies = self.family.analysis, self.declared.implies
        options = with_file_weights(options, self._ranges_of(ArgumentRole.KNOWN, ranges).values())
        if implies and not ("data" in memo and kind.is_read_as(memo["data"], implies)):
            options, memo = replace(options, **implies), memo.setdefault(tuple(implies.items()), {})
        if "data" not in memo:
            memo["data"] = kind.read(self._ranges_of(ArgumentRole.KNOWN, ranges), options)
        return kind(memo["data"], options, memo, self._ranges_of(ArgumentRole.NEW, ranges))

    @leaving_cores_free()
    def table(self, ranges: Ranges, options: Options, memo: Memo) -> Table:
        return self.declared.table(self.analyse(ranges, options, memo))

    def _ranges_of(self, role: ArgumentRole, ranges: Ranges) -> Ranges:
        names = (argument.name for argument in self.arguments if argument.role is role)
        return {name: ranges[name] for name in names if name in ranges}


Maker = TypeVar("Maker", bound=Callable[[Any], Table])


def formula(
    group: Group,
    name: str,
    topic: Topic,
    help: str,
    *,
    new: bool | tuple[Argument, ...] = False,
    columns: Sequence[str] = (),
    implies: Mapping[str, Any] | None = None,
) -> Callable[[Maker], Maker]:
    """Declare the decorated function as PREFIX_name, in a family or in each family of a group.

    With `new` it takes new samples, in its family's arguments or in those given. `columns` are the
    names by which charts ask for its columns of values. Several may share a name, and the last name
    stands for all the rest. It `implies` any options that hold for it whatever the user's are.
    """

    def declare(table: Maker) -> Maker:
        own = new if isinstance(new, tuple) else ()
        group.declared.append(
            Declaration(name, topic, help, table, bool(new), columns, implies or {}, own)
        )
        return table

    return declare
