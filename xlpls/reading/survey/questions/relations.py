"""What the columns' relations to one another say of their roles."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from xlpls.core.arrays import Array
from xlpls.core.pairwise import Pairwise
from xlpls.reading.survey.answers import FEWEST_POINTS, USUAL_TOPS
from xlpls.reading.survey.export.sheet import AnswerColumn
from xlpls.reading.survey.questions.choice_columns import checked
from xlpls.reading.survey.questions.derived import recoded_copies, totals
from xlpls.reading.survey.questions.ratings import FEWEST_PAIRS, RELATED, RatingColumns
from xlpls.reading.survey.scales.ends import Ends

_SAMPLED_ROWS = 1000  # which give a correlation to within 0.03
_MOST_COMPARED = 600  # columns, twice what can be analysed; time grows with their square
_FEWEST_ANSWERS = 100  # with which a true correlation of 0.5 is all but sure to pass 0.3
_UNRELATED = 0.2  # below this with every rating, a column is no likely item even among its like
_FEWEST_RATINGS = 3  # to compare with, or to make a scale of their own


@dataclass(frozen=True, eq=False)
class Relations:
    ratings: RatingColumns
    checkboxes: dict[int, AnswerColumn]

    @cached_property
    def copies(self) -> dict[int, int]:
        """For each recoded copy, the place of its rating."""
        columns = dict(sorted((self.ratings.columns | self.checkboxes).items()))
        return recoded_copies(columns, list(self._ends)) if len(columns) <= _MOST_COMPARED else {}

    @cached_property
    def totals(self) -> set[int]:
        """Sums and means that are small enough to pass for ratings."""
        bare = [k for k, j in enumerate(self._places) if j in self._bare]
        if not bare:
            return set()
        boxes = [c for j, c in self.checkboxes.items() if j not in self.copies][:_MOST_COMPARED]
        ticks = (_sampled(column.spread(checked(column))) for column in boxes)
        values = np.column_stack([self._values, *ticks])
        pairs = Pairwise.of(values, None) if boxes else self._pairs
        return {self._places[k] for k in totals(values, pairs.correlations, bare)}

    @cached_property
    def codes(self) -> set[int]:
        """Bare numbers on an odd scale of their own, which go with none of the ratings."""
        shared = Counter(self._ends.values())
        odd = [
            j
            for j in self._outside_grids
            if self._ends[j][1] not in USUAL_TOPS and self._ends[j] not in self.ratings.stated
            if shared[self._ends[j]] < _FEWEST_RATINGS and self._answers(j) >= _FEWEST_ANSWERS
        ]
        if len(self._places) - len(odd) < _FEWEST_RATINGS:
            return set()
        return {j for j in odd if self._strongest(j, odd) <= RELATED}

    @cached_property
    def lone(self) -> set[int]:
        """Bare numbers that are taken as ratings, though neither place nor data bears that out."""
        found = set()
        for j in self._outside_grids if len(self._places) > 1 else ():
            is_among_its_like = self._ends[j] in (self._ends.get(j - 1), self._ends.get(j + 1))
            strongest = self._strongest(j)
            is_unrelated = self._answers(j) >= _FEWEST_ANSWERS and strongest < _UNRELATED
            if is_unrelated or (not is_among_its_like and strongest <= RELATED):
                found.add(j)
        return found

    @cached_property
    def _ends(self) -> dict[int, Ends]:
        scales = self.ratings.scales.items()
        return {j: (s.low, s.high) for j, s in scales if s.points >= FEWEST_POINTS}

    @cached_property
    def _bare(self) -> set[int]:
        return self._ends.keys() - self.ratings.group_of.keys()

    @cached_property
    def _outside_grids(self) -> list[int]:
        columns = self.ratings.columns
        return [j for j in self._places if j in self._bare and not columns[j].heading.question]

    @cached_property
    def _places(self) -> list[int]:
        return [j for j in self._ends if j not in self.copies][:_MOST_COMPARED]

    @cached_property
    def _values(self) -> Array:
        """Evenly spaced respondents × the ratings at `_places`."""
        scales = self.ratings.scales
        return np.column_stack([_sampled(self.ratings.values(j, scales[j])) for j in self._places])

    @cached_property
    def _pairs(self) -> Pairwise:
        return Pairwise.of(self._values, None)

    def _answers(self, j: int) -> int:
        return self.ratings.columns[j].label_counts.total()

    def _strongest(self, j: int, aside: Sequence[int] = ()) -> float:
        """The size of the column's largest correlation with another rating that is not `aside`."""
        own, *others = np.searchsorted(self._places, [j, *aside])
        return float(np.delete(self._strengths[own], [own, *others]).max(initial=0))

    @cached_property
    def _strengths(self) -> Array:
        """The correlations' sizes, or 0 where too few answered both."""
        are_enough = np.rint(self._pairs.shares * len(self._values)) >= FEWEST_PAIRS
        return np.where(are_enough, np.abs(np.nan_to_num(self._pairs.correlations)), 0)


def _sampled(values: Array) -> Array:
    return values[:: len(values) // _SAMPLED_ROWS + 1].copy()
