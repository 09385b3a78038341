"""The language of everything users read, from the gettext catalogues beside this file."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import Protocol

LANGUAGES = ("en", "ja", "zh")


class Wording(Protocol):
    """Another way to name the options in messages."""

    def option(self, name: str) -> str: ...

    def message(self, text: str) -> str: ...


_current: ContextVar[str] = ContextVar("language", default="en")
_wording: ContextVar[Wording | None] = ContextVar("wording", default=None)


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """Translate into `language` within the block."""
    token = _current.set(language)
    try:
        yield
    finally:
        _current.reset(token)


def current_language() -> str:
    return _current.get()


@contextmanager
def wording(other: Wording | None) -> Iterator[None]:
    token = _wording.set(other)
    try:
        yield
    finally:
        _wording.reset(token)


def current_wording() -> Wording | None:
    return _wording.get()


def option_name(name: str) -> str:
    """An option, as the reader knows it."""
    other = _wording.get()
    return other.option(name) if other else name


def _(message: str, /, **values: object) -> str:
    """`message` in the current language, with its {placeholders} filled."""
    text = _catalogue(_current.get()).get(message, message).replace("`", "")
    if other := _wording.get():
        text = other.message(text)
    if "option" in values:
        values["option"] = option_name(str(values["option"]))
    return text.format(**values) if values else text


def N_(message: str) -> str:  # noqa: N802 (gettext's name for it)
    """Mark a message for the catalogues, to be translated later by `_`."""
    return message


def joined(texts: Iterable[str]) -> str:
    """A list within a sentence, with the language's own commas."""
    return (", " if _current.get() == "en" else "、").join(texts)


def sentences(*texts: str) -> str:
    """One after another. Japanese and Chinese put no space between them."""
    return (" " if _current.get() == "en" else "").join(filter(None, texts))


def bracketed(text: str, aside: str) -> str:
    """`text (aside)`, with the language's own brackets."""
    return f"{text} ({aside})" if _current.get() == "en" else f"{text}（{aside}）"


@cache
def _catalogue(language: str) -> dict[str, str]:
    if language == "en":
        return {}
    import polib

    entries = polib.pofile(str(Path(__file__).with_name(f"{language}.po")), encoding="utf-8")
    return {entry.msgid: entry.msgstr for entry in entries.translated_entries()}
