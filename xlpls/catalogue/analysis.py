"""One call's view of its data. What is costly is kept in a memo that like calls share."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeAlias, TypeVar

from xlpls.reading.frame import Frame, Range
from xlpls.reading.options import Options

Memo: TypeAlias = dict[Hashable, Any]
Ranges: TypeAlias = Mapping[str, Range | Frame]  # by the name of their argument

A = TypeVar("A", bound="Analysis")
P = ParamSpec("P")
T = TypeVar("T")


@dataclass(eq=False)
class Analysis:
    """Each kind of analysis narrows the types of `data` and `options` to its own."""

    data: Any  # what `read` made of the known ranges
    options: Options
    memo: Memo = field(default_factory=dict)
    new: Ranges = field(default_factory=dict)  # new samples, which change no fit

    @classmethod
    def read(cls, known: Ranges, options: Any) -> Any:
        raise NotImplementedError

    @classmethod
    def is_read_as(cls, data: Any, settings: Mapping[str, Any]) -> bool:
        """Whether these settings would change nothing, so that a formula with them shares work."""
        return False


def shared(method: Callable[Concatenate[A, P], T]) -> Callable[Concatenate[A, P], T]:
    """Keep the result in the memo.

    It may depend on its arguments, the data and the options that affect the fit, but not on new
    samples or on other options, such as `ncomp`.
    """
    name = f"{method.__module__}.{method.__qualname__}"

    @wraps(method)
    def remembered(self: A, /, *args: P.args, **kwargs: P.kwargs) -> T:
        key = (type(self), name, *args, *kwargs.items())
        if key not in self.memo:
            self.memo[key] = method(self, *args, **kwargs)
        result: T = self.memo[key]
        return result

    return remembered
