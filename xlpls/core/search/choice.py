"""Nested cross-validation: the search's winner on all rows, and again without each fold."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property, partial

import numpy as np

from xlpls.core.arrays import Array, Indices
from xlpls.core.regression import Problem
from xlpls.core.search.candidates import Candidate
from xlpls.core.search.errors import squared_errors
from xlpls.core.search.trials import OUTSIDE
from xlpls.core.validation.cross import Validation, cross_validate
from xlpls.core.validation.split import Split

MOST_COMPONENTS = 20


@dataclass(frozen=True)
class CandidateResult:
    """A candidate at its best number of components."""

    candidate: Candidate
    ncomp: int
    rmse: float  # cross-validated; several responses are pooled in standard deviations
    # The least of many errors is partly luck, and more so in a large model of few rows. This is
    # the error times 1 + components / rows, about as in Akaike's (1970) final prediction error.
    score: float


@dataclass(frozen=True, eq=False)
class Search:
    problem: Problem  # before any candidate's steps
    candidates: Sequence[Candidate]
    folds: Indices
    inner_folds: Indices  # how the rows outside a fold are split when the search is repeated
    ncomp: int | None = None  # or None to search for that too

    @cached_property
    def ranking(self) -> list[CandidateResult]:
        """The winner first."""
        return self._rankings(self.folds[None])[0]

    @cached_property
    def winners(self) -> list[CandidateResult]:
        """For each fold, the winner of a search that never saw it."""
        return [ranking[0] for ranking in self._rankings(self._repetitions)]

    @property
    def can_be_repeated(self) -> bool:
        """Whether every training set within every fold has two rows."""
        return all(_fewest_training_rows(assigned) >= 2 for assigned in self._repetitions)

    @cached_property
    def chosen(self) -> Problem:
        return self.ranking[0].candidate.added_to(self.problem)

    @cached_property
    def split(self) -> Split:
        """The chosen problem's folds, each of which is treated as its own winner says."""
        problems = {
            candidate: candidate.added_to(self.problem)
            for candidate in {winner.candidate for winner in self.winners}
        }
        own = tuple(problems[winner.candidate] for winner in self.winners)
        shared = {each.name: getattr(self.chosen, each.name) for each in fields(Problem)}
        return Split(_TreatedByFold(**shared, folds=self.folds, by_fold=own), self.folds)

    @property
    def most_components(self) -> int:
        return self._most_components(self.folds)

    def validation(self) -> Validation:
        """The nested errors. At the number of components in use, each fold has its winner's own."""
        validation = cross_validate(self.split, self.most_components)
        sizes = np.array([winner.ncomp for winner in self.winners])[self.folds]
        errors, chosen = validation.errors.copy(), self.chosen.fit(self.ranking[0].ncomp).ncomp
        errors[:, chosen] = errors[np.arange(len(errors)), sizes.clip(max=validation.ncomp)]
        weights = validation.y.weights
        return replace(
            validation,
            bias=np.average(errors, 0, weights),
            squares=np.average(errors**2, 0, weights),
            find_errors=partial(np.asarray, errors),
        )

    @cached_property
    def _repetitions(self) -> Indices:
        is_held = self.folds == np.arange(self.folds.max() + 1)[:, None]
        return np.where(is_held, OUTSIDE, self.inner_folds)

    def _rankings(self, searches: Indices) -> list[list[CandidateResult]]:
        limits = [self._most_components(assigned) for assigned in searches]
        squares = squared_errors(self.problem, self.candidates, searches, max(limits))
        y = self.problem.y_block
        units = y.sd if len(y.sd) > 1 else 1.0
        rankings = []
        for assigned, found, most in zip(searches, squares, limits, strict=True):
            inside = assigned != OUTSIDE
            weight = inside.sum() if y.weights is None else y.weights[inside].sum()
            errors = np.sqrt((found[:, :most] / units**2).mean(axis=2) / weight)
            rankings.append(self._ranked(errors, int(inside.sum())))
        return rankings

    def _most_components(self, assigned: Indices) -> int:
        wanted, width = self.ncomp or MOST_COMPONENTS, self.problem.x.shape[1]
        return min(wanted, _fewest_training_rows(assigned) - 1, width)

    def _ranked(self, errors: Array, rows: int) -> list[CandidateResult]:
        """From candidates × components."""
        scores = errors * (1 + np.arange(1, errors.shape[1] + 1) / rows)
        best = np.full(len(errors), errors.shape[1] - 1) if self.ncomp else scores.argmin(axis=1)
        outcomes = [
            CandidateResult(candidate, int(a) + 1, float(errors[k, a]), float(scores[k, a]))
            for k, (candidate, a) in enumerate(zip(self.candidates, best, strict=True))
        ]
        return sorted(outcomes, key=lambda outcome: outcome.score)


def _fewest_training_rows(folds: Indices) -> int:
    sizes = np.bincount(folds[folds != OUTSIDE])
    return int(sizes.sum() - sizes.max())


@dataclass(frozen=True, eq=False, kw_only=True)
class _TreatedByFold(Problem):
    folds: Indices
    by_fold: tuple[Problem, ...]

    @cached_property
    def learns(self) -> bool:
        return True

    def holding_out(self, rows: Indices) -> tuple[Problem, Array]:  # type: ignore[override]
        return self.by_fold[int(self.folds[rows[0]])].holding_out(rows)
