"""The language of everything users read, from the gettext catalogues beside this file."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path

from xlpls.language.references import Advice, Wording, source_name, worded
from xlpls.language.references import option_name as option_name
from xlpls.language.references import wording as wording

LANGUAGES = ("en", "ja", "zh")
_PAST_15_DIGITS = 1e-15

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
    if "option" in values:
        values["option"] = option_name(str(values["option"]))
    if "source" in values:
        values["source"] = source_name(str(values["source"]))
    values |= {name: _Figure(each) for name, each in values.items() if isinstance(each, float)}
    return _filled(text, values)


def figure(value: float, style: str) -> str:
    """Formatted as its cell shows it: a half rounds away from zero, judged on 15 digits."""
    is_rounded = style.endswith(("f", "%"))
    return format(float(value) * (1 + _PAST_15_DIGITS * is_rounded), style)


class _Figure(float):
    def __format__(self, style: str) -> str:
        return figure(self, style)


def _filled(text: str, values: dict[str, object]) -> str:
    if "`" not in text and not any(isinstance(value, Advice) for value in values.values()):
        return text.format(**values) if values else text
    language = _current.get()

    def compose(chosen: Wording) -> str:
        with speaking(language):
            spelled = chosen.spell(text)
            parts = {name: worded(value, chosen) for name, value in values.items()}
        return spelled.format(**parts) if parts else spelled

    return Advice(compose)


def N_(message: str) -> str:  # noqa: N802 (gettext's name for it)
    """Mark a message for the catalogues, to be translated later by `_`."""
    return message


def joined(texts: Iterable[str]) -> str:
    """A list within a sentence, with the language's own commas."""
    return _join(", " if _current.get() == "en" else "、", list(texts))


def sentences(*texts: str) -> str:
    """One after another. Japanese and Chinese put no space between them."""
    return _join(" " if _current.get() == "en" else "", list(filter(None, texts)))


def bracketed(text: str, aside: str) -> str:
    """`text (aside)`, with the language's own brackets."""
    return _join(
        "", [text, " (", aside, ")"] if _current.get() == "en" else [text, "（", aside, "）"]
    )


def _join(separator: str, texts: list[str]) -> str:
    if not any(isinstance(text, Advice) for text in texts):
        return separator.join(texts)
    return Advice(lambda chosen: separator.join(str(worded(text, chosen)) for text in texts))


@cache
def _catalogue(language: str) -> dict[str, str]:
    if language == "en":
        return {}
    import polib

    entries = polib.pofile(str(Path(__file__).with_name(f"{language}.po")), encoding="utf-8")
    return {entry.msgid: entry.msgstr for entry in entries.translated_entries()}
