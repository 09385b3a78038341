"""How an option is declared. Flags, drop-downs, cache keys and the reference all follow from it."""

import re
from dataclasses import Field, dataclass, field, fields, replace
from difflib import get_close_matches
from enum import Enum
from functools import cache
from typing import Any, ClassVar, Self, TypeVar

from xlpls.cells import folded
from xlpls.errors import InputError
from xlpls.language import N_, _
from xlpls.options.kinds import COLUMNS, ROWS, Kind
from xlpls.options.parsing import is_automatic, pairs, setting_text
from xlpls.options.words import english, translated

T = TypeVar("T")
S = TypeVar("S", bound="OptionSet")

_WORD = re.compile(r"\w+")


class Section(Enum):
    """Where users find an option, in this order."""

    MODEL = N_("The model")
    COLUMNS = N_("Rows and columns")
    VALIDATION = N_("Validation")
    SPECTRA = N_("Pre-treatment")
    CHARTS = N_("Tables and charts")
    READING = N_("Reading the data")
    FORMULAS = N_("In formulas only")
    TEMPLATES = N_("In templates' own formulas")


@dataclass(frozen=True)
class Option:
    name: str
    default: Any
    kind: Kind
    section: Section
    label: str
    help: str
    affects_fit: bool
    is_argument: bool
    is_common: bool

    @property
    def choices(self) -> tuple[str, ...]:
        """What a drop-down offers."""
        choices = self.kind.choices
        if choices and self.default in (None, ()) and choices[0] not in ("auto", "none"):
            return ("auto", *choices)
        return choices

    @property
    def default_text(self) -> str:
        """The default as a user would type it."""
        word = next((choice for choice in self.choices if choice in ("auto", "none")), "")
        return setting_text(self.default) or word

    @property
    def is_listed(self) -> bool:
        """Whether the help shows it among the options."""
        return not (self.is_argument or self.section is Section.TEMPLATES)

    @property
    def is_offered(self) -> bool:
        """Whether commands have it as a flag, and workbooks on their sheet of settings."""
        return self.section not in (Section.FORMULAS, Section.TEMPLATES)

    def shown(self, value: str) -> str:
        """The value as a sheet of settings shows it, in the current language."""
        words = self._words
        return _WORD.sub(lambda word: translated(word[0]) if word[0] in words else word[0], value)

    def in_english(self, value: str) -> str:
        """The reverse of `shown`, from any language."""
        if value.isascii() or not self._words:
            return value
        return _WORD.sub(lambda word: english(word[0], self._words), value)

    @property
    def _words(self) -> tuple[str, ...]:
        return () if self.kind.is_text else ("auto", "none", *self.choices)

    def parse(self, value: object) -> Any:
        if self.kind in (COLUMNS, ROWS) and isinstance(value, list | tuple):
            return tuple(map(setting_text, value))
        if is_automatic(value) and not self.kind.is_text:
            return self.default
        text = setting_text(value)
        try:
            return self.kind.parse(self.in_english(text))
        except ValueError as expected:
            raise InputError(
                _(
                    "{option} is “{value}”, but must be {expected}.",
                    option=self.name,
                    value=text,
                    expected=expected,
                )
            ) from None


# Every option by its name, whichever analysis declares it.
OPTIONS: dict[str, Option] = {}


def option(
    default: T,
    kind: Kind,
    section: Section,
    label: str,
    help: str,
    *,
    affects_fit: bool = True,
    is_argument: bool = False,
    is_common: bool = False,
) -> T:
    """A field of an OptionSet.

    Calls that differ only in options that don't `affects_fit` share their data and their fits.
    One that `is_argument` has a place of its own in a formula, before the options. One that
    `is_common` stands at the top of a sheet of settings.
    """
    declared = Option("", default, kind, section, label, help, affects_fit, is_argument, is_common)
    return field(default=default, metadata={"option": declared})


@dataclass(frozen=True)
class OptionSet:
    """The options of one analysis, as fields. It inherits those that it shares with others."""

    # What was asked for and has no effect, so that the user can be told.
    ignored: tuple[str, ...] = field(default=(), compare=False, kw_only=True)

    # Inherited options that this analysis has no use for.
    unused: ClassVar[tuple[str, ...]] = ()

    def __init_subclass__(cls) -> None:
        for name, declared in vars(cls).items():
            if isinstance(declared, Field):
                OPTIONS[name] = replace(declared.metadata["option"], name=name)

    @classmethod
    def read(cls, given: object) -> Self:
        """From text, a two-column range or a mapping. A later setting beats an earlier one."""
        values = {name: OPTIONS[name].parse(value) for name, value in settings(given).items()}
        changed = {name: value for name, value in values.items() if value != OPTIONS[name].default}
        own = cls._own()
        ignored = tuple(name for name in changed if name not in own or name in cls.unused)
        found = cls(ignored=ignored, **{name: changed[name] for name in changed if name in own})
        return found.with_implied()

    def with_implied(self) -> Self:
        """These options, with what follows from them for the others."""
        return self

    @classmethod
    def offered(cls) -> list[Option]:
        """What a command, a template and a report let the user set, under their sections."""
        own = cls._own().values()
        used = [each for each in own if each.is_offered and each.name not in cls.unused]
        return [each for section in Section for each in used if each.section is section]

    @property
    def fitting(self) -> tuple[object, ...]:
        """What the data as read, and any fit to it, depend on."""
        return tuple(map(vars(self).get, self._affecting_fit()))

    def converted(self, other: type[S], **changes: Any) -> S:
        """Another analysis' options, with the values of those that the two share."""
        shared = self._own().keys() & other._own().keys() - set(self.unused)
        return other(**{name: getattr(self, name) for name in shared} | changes)

    @classmethod
    @cache
    def _own(cls) -> dict[str, Option]:
        return {each.name: OPTIONS[each.name] for each in fields(cls) if each.metadata}

    @classmethod
    @cache
    def _affecting_fit(cls) -> list[str]:
        return [name for name, each in cls._own().items() if each.affects_fit]


def settings(given: object) -> dict[str, object]:
    """Each option that has a value, by its proper name, not yet parsed."""
    known = {_proper_name(name): value for name, value in pairs(given) if name.strip()}
    return {name: value for name, value in known.items() if setting_text(value)}


def _proper_name(name: str) -> str:
    if name in OPTIONS:
        return name
    by_letters = {known.replace("_", ""): known for known in OPTIONS}
    letters = folded(name).replace("-", "").replace("_", "")
    if letters in by_letters:
        return by_letters[letters]
    raise InputError(
        _(
            "There is no option “{name}”. Did you mean {nearest}?",
            name=name.strip(),
            nearest=by_letters[get_close_matches(letters[:40], by_letters, n=1, cutoff=0)[0]],
        )
    )
