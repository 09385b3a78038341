"""The pre-treatments that a search tries: a scatter correction, a filter and a scaling."""

from dataclasses import dataclass, replace
from itertools import product

from xlpls.core.block import Scaling
from xlpls.core.recipe import Recipe
from xlpls.core.regression import Problem
from xlpls.core.treatments import Msc, Savgol, Settings, Snv

SEARCHED_STEPS = (Snv.name, Msc.name, Savgol.name)
SCATTERS = ("", Snv.name, Msc.name)
# Each a derivative and a window. (0, 0) is no filter.
FILTERS = ((0, 0), (0, 11), *product((1, 2), (5, 11, 21, 31)))
# Scaling is tried with few of them: it is the costliest to validate, and on public spectra more
# such candidates gained nothing.
SCALED_SCATTERS, SCALED_FILTERS = ("", Snv.name), ((0, 0), (1, 11), (2, 11))
MOST_CANDIDATES = len(SCATTERS) * len(FILTERS) + len(SCALED_SCATTERS) * len(SCALED_FILTERS)


@dataclass(frozen=True)
class Candidate:
    scatter: str
    derivative: int
    window: int
    scaling: Scaling
    regions: tuple[int, ...]

    @property
    def names(self) -> tuple[str, ...]:
        """Those of its steps, in order."""
        return tuple(filter(None, [self.scatter, Savgol.name if self.window else ""]))

    @property
    def settings(self) -> Settings:
        return Settings(self.regions, self.window, derivative=self.derivative)

    def added_to(self, problem: Problem) -> Problem:
        """The problem with these steps after its own."""
        steps = (*problem.recipe.steps, *Recipe.of(self.names, self.settings).steps)
        return replace(problem, recipe=replace(problem.recipe, steps=steps), x_scaling=self.scaling)


def usual_candidates(regions: tuple[int, ...], scaling: Scaling | None) -> list[Candidate]:
    """Those that suit a spectrum in these unbroken parts, the simplest first.

    Without a given `scaling`, that is searched too.
    """
    tried = [(scaling or Scaling.NONE, *pair) for pair in product(SCATTERS, FILTERS)]
    if scaling is None:
        tried += [(Scaling.UNIT, *pair) for pair in product(SCALED_SCATTERS, SCALED_FILTERS)]
    return [
        Candidate(scatter, derivative, window, each, regions)
        for each, scatter, (derivative, window) in tried
        if window <= min(regions) and not (scatter and sum(regions) < Snv.least_columns)
    ]
