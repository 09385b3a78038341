"""How a message refers to an option, so that each reader is told of it by the name they know.

A message puts the option in backticks: "Use `missing=impute`.", "`exclude=`" or "`ncomp`". The
reference is spelled before the placeholders are filled, so a user's own text is never touched.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Self

_REFERENCE = re.compile(r"( ?)`(\w+)(?:=([^`]*))?`( ?)")


class Wording:
    """Spells an option as a formula takes it. xlpls/options/naming.py has the other wordings."""

    def option(self, name: str) -> str:
        return name

    def setting(self, name: str, value: str) -> str:
        return f"{name}={value}"

    def source(self, name: str) -> str:
        """A range that is read, given the name of its argument, such as new_x."""
        return name

    def in_sentence(self, before: str, reference: str, after: str) -> str:
        """The reference with the spaces that the message has around it."""
        return before + reference + after

    def spell(self, message: str) -> str:
        def reference(found: re.Match[str]) -> str:
            before, name, value, after = found.groups()
            spelled = self.option(name) if value is None else self.setting(name, value)
            return self.in_sentence(before, spelled, after)

        return _REFERENCE.sub(reference, message)


FORMULAS = Wording()
_current: ContextVar[Wording] = ContextVar("wording", default=FORMULAS)


@contextmanager
def wording(chosen: Wording | None) -> Iterator[None]:
    """Spell options in this way within the block. None leaves the wording as it is."""
    token = _current.set(chosen or _current.get())
    try:
        yield
    finally:
        _current.reset(token)


class Advice(str):
    """A text that refers to options. It keeps its parts, for a reader with another wording."""

    compose: Callable[[Wording], str]

    def __new__(cls, compose: Callable[[Wording], str]) -> Self:
        text = super().__new__(cls, compose(_current.get()))
        text.compose = compose
        return text

    def __reduce__(self) -> tuple[type[str], tuple[str]]:
        return str, (str(self),)  # Calc's side of the pipe has no xlpls


def worded(text: object, chosen: Wording) -> object:
    return text.compose(chosen) if isinstance(text, Advice) else text


def for_reader(text: str) -> str:
    """A text that may have been made for another reader, in the current wording."""
    return Advice(text.compose) if isinstance(text, Advice) else text


def option_name(name: str) -> str:
    """An option, as the reader knows it."""
    return Advice(lambda chosen: chosen.option(name))


def source_name(name: str) -> str:
    return Advice(lambda chosen: chosen.source(name))
