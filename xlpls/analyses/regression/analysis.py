"""The fit and the cross-validation behind the PLS and PCR formulas."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

import numpy as np

from xlpls.analyses.common.analysis import MODELS, PLANES, ModelAnalysis, check_spread
from xlpls.analyses.common.treatments import make_recipe, naming_cells
from xlpls.analyses.regression.folds import FoldPlanner, Folds
from xlpls.analyses.regression.options import PlsOptions, RegressionOptions
from xlpls.analyses.regression.searching import plan_search
from xlpls.analyses.regression.terms import term_names, with_terms
from xlpls.catalogue.analysis import Ranges, shared
from xlpls.catalogue.formula import (
    KNOWN_X,
    KNOWN_Y,
    NCOMP,
    NEW_X,
    OPTIONS,
    STANDARDIZE,
    Family,
    Group,
)
from xlpls.catalogue.table import Table
from xlpls.core import methods
from xlpls.core.arrays import Array, Indices
from xlpls.core.block import Block, Scaling
from xlpls.core.discriminant import Priors
from xlpls.core.models import Regression
from xlpls.core.regression import Problem
from xlpls.core.search.choice import Search
from xlpls.core.validation import selection
from xlpls.core.validation.classes import judged_classes, validate_classes
from xlpls.core.validation.cross import Validation, cross_validate
from xlpls.core.validation.split import Split
from xlpls.errors import InputError
from xlpls.language import _
from xlpls.reading.columns.names import find_column
from xlpls.reading.dataset import Dataset, read_dataset
from xlpls.reading.layout.ranges import read_pair
from xlpls.reading.limits import check_refits
from xlpls.reading.options import Options

MOST_SEARCHED = 100  # components
# Components tried at first. Many predictors, as in a spectrum, often need twice as many.
FIRST_TRIED, MANY_PREDICTORS = 10, 100


class RegressionAnalysis(ModelAnalysis):
    options: RegressionOptions

    @property
    def method(self) -> methods.Method:
        raise NotImplementedError

    def method_settings(self) -> list[tuple[str, str]]:
        """What the summary says of the method, where there is a choice."""
        return []

    @classmethod
    def read(cls, known: Ranges, options: Options) -> Dataset:
        y, x = read_pair(known["known_y"], known["known_x"], options)
        return cls.with_test_share(partial(read_dataset, x, y, least_rows=cls.least_rows), options)

    def rows_to_split(self) -> tuple[Array, Indices]:
        """Before any search, which would look at the responses of the test rows."""
        x, replicates = self.linear_problem.x_block.values, self.fold_planner.replicates
        return x, replicates.units if replicates else np.arange(len(x))

    @classmethod
    def is_read_as(cls, data: Dataset, settings: Mapping[str, object]) -> bool:
        return settings == {"classes": True} and bool(data.classes)

    def make_problem(self) -> Problem:
        data, options = self.data, self.options
        assert data.y
        return Problem(
            data.x.values,
            data.y.values,
            data.weights,
            self.method,
            x_scaling=options.x_scaling,
            y_scaling=Scaling.of(options.standardize),
            ddof=self.ddof,
            recipe=make_recipe(data.x, options.before_search()),
        )

    @property
    def problem(self) -> Problem:
        return self.search.chosen if self.search else self._with_terms

    @property
    @shared
    def search(self) -> Search | None:
        return plan_search(self.fold_planner, self.folds) if self.options.searches else None

    @property
    def searched_size(self) -> int | None:
        """The number of components, where a search chose it. It never does for classes."""
        if self.search and not (self.ncomp or self.data.classes):
            return self.fit(self.search.ranking[0].ncomp).ncomp
        return None

    @property
    @shared
    def _with_terms(self) -> Problem:
        return with_terms(self.linear_problem, self.data.x, self.options.terms)

    @property
    @shared
    def variables(self) -> list[str]:
        return term_names(self.data.x, self.options.terms)

    @property
    @shared
    def linear_problem(self) -> Problem:
        """The problem as it was given, with neither a search's steps nor added terms."""
        problem = self.make_problem()
        with naming_cells(self.data):
            self.checked(problem.x_block, problem.x)
        check_spread(problem.y_block, problem.y, self.responses)
        if not problem.y_block.sd.all():
            raise InputError(
                _(
                    "The response {name} is the same in every row used, so there is nothing to "
                    "predict. Leave it out, or check the range.",
                    name=self.responses[problem.y_block.sd.argmin()],
                )
            )
        return problem

    @property
    def x(self) -> Block:
        return self.problem.x_block

    @property
    def responses(self) -> list[str]:
        return self.data.y_names

    @property
    def response(self) -> int:
        """The one response that a chart shows."""
        wanted = self.options.response
        return find_column(self.responses, wanted, "response") if wanted else 0

    def treat(self, x: Array) -> Array:
        return self.problem.treat(x)

    def new_samples(self) -> tuple[Dataset, Array]:
        new, rows = super().new_samples()
        return new, rows if len(rows) else np.empty((0, len(self.variables)))

    @shared
    def fit(self, count: int) -> Regression:
        return self.problem.fit(count)

    def exactly(self, count: int) -> Regression:
        super().exactly(count)
        return self.fit(count)

    @property
    def model(self) -> Regression:
        if count := self.ncomp or self.searched_size:
            return self.exactly(count)
        return self._leading(max(self.choice, 1))

    @property
    def units(self) -> Array:
        """What each response is measured in when several are pooled."""
        return self.problem.y_block.sd

    @property
    @shared
    def choice(self) -> int:
        """The one-sigma number of components, which may be 0, unless a search chose it."""
        return self.searched_size or selection.one_sigma(self.default_validation, self.units)

    @property
    @shared
    def fold_planner(self) -> FoldPlanner:
        return FoldPlanner(self.data, self.linear_problem, self.options)

    @property
    @shared
    def folds(self) -> Folds:
        if self.options.searches:
            return self.fold_planner.search_folds()
        return self.fold_planner.folds_for(self.problem)

    @property
    @shared
    def split(self) -> Split:
        return self.search.split if self.search else Split(self.problem, self.folds.of_rows)

    def validate(
        self, split: Split, count: int, how: Callable[[Split, int], Validation] = cross_validate
    ) -> Validation:
        """Cross-validate any problem of these rows, within the limit on refits."""
        if split.refits_every_fold(count):
            check_refits(split.count, split.problem.x.size)
        with naming_cells(self.data):
            return how(split, count)

    @shared
    def validation(self, count: int) -> Validation:
        """The cross-validation of up to `count` components: for classes, by misclassification."""
        if not self.data.classes:
            return self.validate(self.split, count)
        if judged_classes(self.split).sum() < 2:
            raise InputError(
                _(
                    "Cross-validation needs two classes that each have rows in more than one fold. "
                    "Add samples of each class, or use other folds."
                )
            )
        return self.validate(self.split, count, partial(validate_classes, priors=self.priors))

    def refuse_search(self) -> None:
        """For a formula that refits many times, and so cannot repeat a search each time."""
        if self.options.searches:
            raise InputError(
                _(
                    "This would be flattered by `pretreat=search`, which it cannot repeat. The "
                    "cross-validated figures already allow for the search. Or name a treatment."
                )
            )

    @property
    def priors(self) -> Priors:
        return Priors.of(self.problem.y, are_equal=self.options.priors == "equal")

    @property
    def default_validation(self) -> Validation:
        return self._every_size()[1]

    @shared
    def _every_size(self) -> tuple[Regression, Validation]:
        """The largest model tried and its validation. The bound doubles while it is the best."""
        if self.search and self.searched_size:
            model = self.fit(self.search.most_components)
            with naming_cells(self.data):
                return model, self.search.validation().first(model.ncomp)
        most = 2 * FIRST_TRIED if np.count_nonzero(self.x.sd) > MANY_PREDICTORS else FIRST_TRIED
        while True:
            model = self._fit_beside_folds(most)
            validation = self.validation(min(model.ncomp, self.split.fewest_training_rows - 1))
            validation = validation.first(max(validation.rank, 1))
            can_grow = most < min(self.x.largest_rank, MOST_SEARCHED)
            if not (can_grow and selection.minimum(validation, self.units) == most):
                return model, validation
            most = min(2 * most, MOST_SEARCHED)

    @property
    def validated(self) -> Validation:
        """The validation of every model up to `ncomp`, or up to the default largest."""
        return self.validation(self.largest_model.ncomp) if self.ncomp else self.default_validation

    @property
    def largest_model(self) -> Regression:
        """The largest of the models that are `validated`."""
        if not self.ncomp:
            return self._leading(self.default_validation.ncomp)
        model = self._fit_beside_folds(self.ncomp)
        self.check_count(self.ncomp, model.ncomp)
        return model

    @shared
    def _fit_beside_folds(self, count: int) -> Regression:
        """`fit`, from the work of the folds where they save a pass over the data."""
        return self.split.fit(count) if self.split.shortens else self.fit(count)

    @shared
    def _leading(self, count: int) -> Regression:
        return self._every_size()[0].first(count)

    @property
    def cross_validated(self) -> Array:
        """Each row's prediction by the model of `ncomp` components that left it out."""
        return self.problem.y + self.validated.errors[:, self.model.ncomp]

    def with_intercept(self, model: Regression) -> Table:
        values = np.concatenate([model.intercept[None], model.coefficients])
        return Table(_("Variable"), self.responses, [_("Intercept"), *self.variables], values)

    def per_response(
        self, measures: Sequence[str], parts: Sequence[Array]
    ) -> tuple[list[str], Array]:
        """Headers and columns that give every measure of one response, then of the next."""
        headers = [f"{name}: {measure}" for name in self.responses for measure in measures]
        return headers, np.stack(parts, axis=-1).reshape(len(parts[0]), -1)


class PlsAnalysis(RegressionAnalysis):
    options: PlsOptions

    @property
    def method(self) -> methods.Method:
        return methods.PLS_METHODS[self.options.algorithm]

    def method_settings(self) -> list[tuple[str, str]]:
        return [("algorithm", self.options.algorithm)]

    def component(self, number: int) -> str:
        return _("Comp {number}", number=number)


class PcrAnalysis(RegressionAnalysis):
    @property
    def method(self) -> methods.Method:
        return methods.PCR


# The formulas that PLS and PCR share, and those that PLS between compositions has too.
REGRESSIONS, EQUATIONS = Group(), Group()

ARGUMENTS = (KNOWN_Y, KNOWN_X, NCOMP, STANDARDIZE, OPTIONS)
_GROUPS = (REGRESSIONS, EQUATIONS, MODELS, PLANES)
PLS = Family("PLS", PlsAnalysis, PlsOptions, ARGUMENTS, new=(NEW_X,), groups=_GROUPS)
PCR = Family("PCR", PcrAnalysis, RegressionOptions, ARGUMENTS, new=(NEW_X,), groups=_GROUPS)
