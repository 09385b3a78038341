"""How options are named for readers who have flags, or a sheet of settings, and no formulas."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from xlpls.errors import InputError
from xlpls.language import N_, _, current_language, wording
from xlpls.language.references import Wording, for_reader, worded
from xlpls.options.declaring import OPTIONS

# What the sheet of settings is called in a report, and in a template.
SETUP, SETTINGS = N_("Setup"), N_("Settings")


class Flags(Wording):
    """`missing=impute` is --missing=impute."""

    def option(self, name: str) -> str:
        return f"--{name.replace('_', '-')}" if _is_offered(name) else name

    def setting(self, name: str, value: str) -> str:
        return f"{self.option(name)}={value}" if value else self.option(name)

    def source(self, name: str) -> str:
        if name == "join":
            return "--join"
        return "--new" if name.startswith("new_") else name.replace("known_", "")


@dataclass(frozen=True)
class Labels(Wording):
    """`missing=impute` is “Setup > Incomplete rows: impute”."""

    sheet: str

    def option(self, name: str) -> str:
        return f"{_(self.sheet)} > {_(OPTIONS[name].label)}" if _is_offered(name) else name

    def setting(self, name: str, value: str) -> str:
        if not _is_offered(name):
            return super().setting(name, value)
        text = f"{self.option(name)}: {OPTIONS[name].shown(value)}" if value else self.option(name)
        return f"「{text}」" if current_language() == "ja" else f"“{text}”"

    def in_sentence(self, before: str, reference: str, after: str) -> str:
        # Japanese and Chinese set a Latin word off with spaces, but not their own words.
        is_spaced = current_language() == "en" or reference.isascii()
        return before + reference + after if is_spaced else reference

    def source(self, name: str) -> str:
        if name == "join":
            return _("Second table")
        if not name.startswith(("new_", "known_", "data")):
            return name
        new = _("New data") if self.sheet == SETTINGS else _("New samples")
        return new if name.startswith("new_") else _("Data")


@contextmanager
def naming_labels(sheet: str) -> Iterator[None]:
    """For writing a workbook that has this sheet. An error is worded for whoever asked for it."""
    try:
        with wording(Labels(sheet)):
            yield
    except InputError as error:
        error.args = tuple(map(for_reader, error.args))
        raise


def refers_to_option(error: InputError) -> bool:
    return f"{_(SETUP)} > " in str(worded(error.args[0], Labels(SETUP)))


def _is_offered(name: str) -> bool:
    return name in OPTIONS and OPTIONS[name].is_offered
