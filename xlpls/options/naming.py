"""Advice names a setting as its reader will find it.

A message spells one as a formula does: missing=impute, exclude=, or in a placeholder {option}.
Where the reader has a sheet of settings, that becomes “Setup > Incomplete rows: impute”. It is done
before the message is filled in, so that a user's own text is never touched.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from xlpls.errors import InputError
from xlpls.language import N_, _, current_language, current_wording, wording
from xlpls.options.declaring import OPTIONS

# What the sheet of settings is called in a report, and in a template.
SETUP, SETTINGS = N_("Setup"), N_("Settings")

# A value holds a full stop or a comma only where it goes on after it.
_SETTING = re.compile(r"\b(\w+)=((?:\{[^}]*\}|\w|[-.,:](?=[\w{]))*)", re.ASCII)
# Names that are no ordinary words, and so mean a setting even with no = after them.
_BARE_NAME = re.compile(
    r"(?<![-{\w])(?:[a-z]+_[a-z]+|ncomp|pretreat|standardize)(?![=}\w])", re.ASCII
)
# Japanese and Chinese set a Latin word off with spaces, but not their own punctuation.
_NEEDLESS_SPACE = re.compile("^ | $| (?=[「“。、，；：）])|(?<=[」”。、，；：（]) ")


@dataclass(frozen=True)
class Labels:
    """The wording for readers who have this sheet."""

    sheet: str

    def option(self, name: str) -> str:
        if name not in OPTIONS or not OPTIONS[name].is_offered:
            return name
        return f"{_(self.sheet)} > {_(OPTIONS[name].label)}"

    def message(self, text: str) -> str:
        text = _BARE_NAME.sub(lambda found: self.option(found[0]), text)
        return _spaced(_SETTING.sub(self._setting, text)) if "=" in text else text

    def are_in(self, text: str) -> bool:
        return f"{_(self.sheet)} > " in text

    def undone(self, text: str) -> str:
        """A finished text, for a reader who has only the options."""
        opening, closing = _quotes()
        space = "" if current_language() == "en" else " "
        # The longest first, since one label may begin with another.
        for name in sorted(OPTIONS, key=lambda name: -len(self.option(name))):
            if (label := self.option(name)) != name and label in text:
                quoted = f"{opening}{re.escape(label)}(?:: ([^{closing}]*))?{closing}"
                text = _spaced(re.sub(quoted, rf"{space}{name}=\1{space}", text))
                text = text.replace(label, name)
        return text

    def _setting(self, found: re.Match[str]) -> str:
        name, value = found.groups()
        if (label := self.option(name)) == name:
            return found[0]
        opening, closing = _quotes()
        return opening + (f"{label}: {value}" if value else label) + closing


@contextmanager
def naming_labels(sheet: str) -> Iterator[Labels]:
    """Within the block, messages name the labels of this sheet. An error suits those outside."""
    labels, outside = Labels(sheet), current_wording()
    try:
        with wording(labels):
            yield labels
    except InputError as error:
        if outside is None:
            error.args = (labels.undone(str(error)),)
        raise


def as_flags(text: str) -> str:
    """A finished text, for a reader at the command line. What it quotes is the user's own."""

    def flag(found: re.Match[str]) -> str:
        name, equals = found.groups()
        if name not in OPTIONS or not OPTIONS[name].is_offered:
            return found[0]
        return f"--{name.replace('_', '-')}{equals or ''}"

    # --missing=impute is as good as --missing impute.
    return re.sub(r"“[^”]*”|「[^」]*」|(?<![-\w])(\w+)(?:=(?![^ .,;)。、，])|(=))", flag, text)


def _spaced(text: str) -> str:
    return text if current_language() == "en" else _NEEDLESS_SPACE.sub("", text)


def _quotes() -> tuple[str, str]:
    return ("「", "」") if current_language() == "ja" else ("“", "”")
