"""Puts a component into words, from the variables' correlations with it."""

from dataclasses import dataclass
from functools import cached_property
from itertools import zip_longest
from typing import TypeAlias

import numpy as np

from xlpls.core.arrays import Array, Indices, Mask
from xlpls.language import _, bracketed, figure, joined
from xlpls.reading.columns.names import listed

# A variable belongs to one end of a component if it loads half as much as that end's strongest, or
# 0.4, the usual mark of a salient loading.
SALIENT, OF_ITS_END = 0.4, 1 / 2
# The weaker end counts if its strongest loading has this share of the other end's, or if all its
# loadings together have this share of the other end's.
STRONGEST_SHARE, SUMMED_SHARE = 1 / 4, 1 / 6
# The names in one sentence, which must leave its other words room in a cell's 255 characters.
MOST_NAMES, MOST_REGIONS, MOST_LETTERS = 8, 4, 130

Member: TypeAlias = Indices  # one variable, or a region of a spectrum


@dataclass(frozen=True, eq=False)
class Meaning:
    names: list[str]
    loadings: Array  # as correlations
    varies: Mask
    is_spectrum: bool
    is_standardized: bool  # if not, the table of loadings holds other numbers than these
    is_rotated: bool = False  # then only salient loadings count, unless there are none
    is_factor: bool = False

    @property
    def named(self) -> list[int]:
        """The variables that the sentence names."""
        if self.is_spectrum or self._is_general:
            return []
        return [int(member[0]) for end in self._shown for member in end]

    @property
    def sentence(self) -> str:
        if self._is_general:
            return _(
                "All {count:,} variables rise together ({loadings}): a high score means more of "
                "everything.",
                count=int(self.varies.sum()),
                loadings=self._range(self.loadings[self.varies]),
            )
        rising, falling = map(self._phrase, self._ends, self._shown)
        if not falling:
            return _("A high score means more {rising}.", rising=rising)
        if not rising:
            return _("A high score means less {falling}.", falling=falling)
        return _(
            "A high score means more {rising}, and less {falling}.", rising=rising, falling=falling
        )

    @property
    def _is_general(self) -> bool:
        members = sum(map(len, self._ends[0]))
        return members == int(self.varies.sum()) > 2

    @cached_property
    def _ends(self) -> tuple[list[Member], list[Member]]:
        """Those that rise with the score, and those that fall. The strongest come first."""
        return self._members(self.loadings), self._members(-self.loadings)

    def _strong(self, loadings: Array) -> Mask:
        least = min(SALIENT * self.is_rotated, np.abs(loadings).max())
        return (loadings >= max(min(OF_ITS_END * loadings.max(), SALIENT), least)) & self.varies

    def _members(self, loadings: Array) -> list[Member]:
        belongs, opposite = self._strong(loadings), -loadings[self._strong(-loadings)]
        is_slight = loadings.max() < STRONGEST_SHARE * opposite.max(initial=0)
        if is_slight and loadings[belongs].sum() < SUMMED_SHARE * opposite.sum():
            return []
        if not self.is_spectrum:
            order = np.argsort(-loadings, kind="stable")
            return list(order[belongs[order], None])
        edges = np.flatnonzero(np.diff(belongs, prepend=False, append=False)).reshape(-1, 2)
        regions = [np.arange(start, end) for start, end in edges]
        return sorted(regions, key=lambda region: -loadings[region].sum())

    def _name(self, member: Member) -> str:
        """A region is named as "1200–1250 nm"."""
        first, last = (listed([self.names[j]]) for j in member[[0, -1]])
        unit = last.lstrip("0123456789.,")
        return first if len(member) == 1 else f"{first.removesuffix(unit) or first}–{last}"

    @cached_property
    def _shown(self) -> tuple[list[Member], list[Member]]:
        """The ends take turns until the sentence is full. Each gets at least one name."""
        shown: tuple[list[Member], list[Member]] = [], []
        letters, most = 0, MOST_REGIONS if self.is_spectrum else MOST_NAMES
        for turn, pair in enumerate(zip_longest(*self._ends)):
            for end, member in zip(shown, pair, strict=True):
                if member is not None:
                    letters += len(self._name(member)) + 2
                    if turn and (letters > MOST_LETTERS or sum(map(len, shown)) == most):
                        return shown
                    end.append(member)
        return shown

    def _phrase(self, members: list[Member], shown: list[Member]) -> str:
        if not members:
            return ""
        names = joined(map(self._name, shown))
        if len(members) > len(shown):
            names = _("{names} and {count:,} more", names=names, count=len(members) - len(shown))
        return bracketed(names, self._range(self.loadings[np.concatenate(members)]))

    def _range(self, loadings: Array) -> str:
        sizes = np.abs(loadings)
        low, high = (figure(loadings[j], ".2f") for j in (sizes.argmin(), sizes.argmax()))
        span = low if low == high else _("{low} to {high}", low=low, high=high)
        if self.is_factor:
            return _("factor loadings {span}", span=span)
        if not self.is_standardized:
            return f"r = {span}"
        if len(loadings) == 1:
            return _("loading {value}", value=span)
        return _("loadings {span}", span=span)
