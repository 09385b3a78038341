"""A scale, however it was found."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Self

from xlpls.reading.survey.answers import Label


class Direction(Enum):
    """What says which end is high."""

    WORDS = auto()
    NUMBERS = auto()  # they give the order, but 1 may be the best answer
    NOTHING = auto()  # only the data gave the order


@dataclass(frozen=True)
class Scale:
    """Answers with their values, from `low` for the most negative or least. Others are missing."""

    values: Mapping[Label, float]
    low: int
    high: int
    direction: Direction = Direction.WORDS
    end_guessed: bool = False
    data_helped: bool = False  # the wordings alone did not give the order
    is_loose: bool = False  # the order comes from intensity words or amounts, and from no list
    overrules_codes: bool = False  # the printed codes are not in the wordings' order

    @classmethod
    def ranking(cls, order: Sequence[Label], direction: Direction = Direction.WORDS) -> Self:
        return cls({label: rank for rank, label in enumerate(order, 1)}, 1, len(order), direction)

    @property
    def points(self) -> int:
        return self.high - self.low + 1

    @property
    def middle(self) -> float:
        return (self.low + self.high) / 2

    @property
    def order(self) -> list[Label]:
        return sorted(self.values, key=self.values.__getitem__)

    @property
    def unchosen(self) -> list[int]:
        chosen = set(self.values.values())
        return [point for point in range(self.low, self.high + 1) if point not in chosen]

    def flipped(self) -> Self:
        values = {label: self.low + self.high - value for label, value in self.values.items()}
        return replace(self, values=values)

    def directed(self, trend: float) -> Self:
        """The scale with its best end high, if words say that it rises or falls."""
        if not trend:
            return self
        return replace(self if trend > 0 else self.flipped(), direction=Direction.WORDS)
