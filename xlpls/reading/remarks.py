"""What reading guessed or changed, for the summary and the findings to show."""

from enum import Enum, auto
from typing import NamedTuple


class Weight(Enum):
    CAUTION = auto()  # a reason not to take the results at their word
    NOTE = auto()
    ADVICE = auto()  # a setting that the table seems to call for
    DETAIL = auto()  # which stands in the summary alone


class Remark(NamedTuple):
    """A line for the user, in their language. A guess names the option that overrules it."""

    topic: str
    text: str
    weight: Weight = Weight.NOTE
