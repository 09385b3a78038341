"""The language of everything users read, from the gettext catalogues beside this file."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path

LANGUAGES = ("en", "ja", "zh")

_current: ContextVar[str] = ContextVar("language", default="en")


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


def _(message: str, /, **values: object) -> str:
    """`message` in the current language, with its {placeholders} filled."""
    text = _catalogue(_current.get()).get(message, message)
    return text.format(**values) if values else text


def N_(message: str) -> str:  # noqa: N802 (gettext's name for it)
    """Mark a message for the catalogues, to be translated later by `_`."""
    return message


def joined(texts: Iterable[str]) -> str:
    """A list within a sentence, with the language's own commas."""
    return (", " if _current.get() == "en" else "、").join(texts)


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
