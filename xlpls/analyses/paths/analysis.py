"""The fit behind the path formulas."""

from dataclasses import dataclass

import numpy as np

from xlpls.analyses.paths.drafting import Draft, draft
from xlpls.analyses.paths.model import Model, resolve
from xlpls.analyses.paths.model_table import read_model
from xlpls.analyses.paths.options import PathOptions
from xlpls.analyses.paths.questionnaire import Questionnaire, read_questionnaire
from xlpls.analyses.paths.sample import Sample, take_sample
from xlpls.analyses.survey.analysis import SCALE_LABELS
from xlpls.catalogue.analysis import Analysis, Ranges, shared
from xlpls.catalogue.formula import OPTIONS, Argument, ArgumentRole, Family
from xlpls.catalogue.table import Table
from xlpls.core.arrays import Array, Mask
from xlpls.core.block import Block
from xlpls.core.paths.bootstrap import Inference, Resamples, infer, resample
from xlpls.core.paths.fitting import MOST_ITERATIONS, Design, PathFit, fit_paths, inverse
from xlpls.core.paths.measurement import htmt, reliabilities
from xlpls.errors import InputError
from xlpls.language import N_, _
from xlpls.reading.frame import Range
from xlpls.reading.limits import check_refits

DEFAULT_RUNS, _FEWEST_RUNS = 5000, 500
_MOST_CORRELATIONS = 10_000_000  # in all the default resamples: about a third of a second's worth


@dataclass(frozen=True, eq=False)
class Reading:
    source: Questionnaire
    model: Model
    draft: Draft | None  # where the user gave no model


class PathAnalysis(Analysis):
    data: Reading
    options: PathOptions

    @classmethod
    def read(cls, known: Ranges, options: PathOptions) -> Reading:
        cells = {name: held.cells for name, held in known.items() if isinstance(held, Range)}
        rows = read_model(cells.get("model", []))
        source = read_questionnaire(known["data"], cells.get("scale_labels"), options)
        drafted = None if rows else draft(source, options.seed)
        return Reading(source, resolve(drafted.rows if drafted else rows, source), drafted)

    @property
    def model(self) -> Model:
        return self.data.model

    @property
    @shared
    def design(self) -> Design:
        return self.model.design(self.options.weighting == "equal")

    @property
    @shared
    def sample(self) -> Sample:
        source, columns = self.data.source, self.model.columns
        labels = [source.labels[j] for j in columns]
        return take_sample(source.answers(columns), labels, self.model, self.options.missing)

    @property
    @shared
    def x(self) -> Block:
        return Block.of(self.sample.values, self.sample.weights)

    @property
    @shared
    def fit(self) -> PathFit:
        fit = fit_paths(self.x.correlations, self.design)
        if not (np.isfinite(fit.weights).all() and np.isfinite(fit.paths).all()):
            raise self._why_unfitted()
        return fit

    @property
    def runs(self) -> int:
        """Named scales alone have nothing to test, unless the user asks for the loadings' p."""
        if self.options.runs or not self.model.arrows:
            return self.options.runs or 0
        steps = _MOST_CORRELATIONS // self.design.needed_correlations // _FEWEST_RUNS
        return min(max(steps, 1) * _FEWEST_RUNS, DEFAULT_RUNS)

    @property
    def resamples(self) -> Resamples:
        return self._resamples(self.runs)

    @property
    def inference(self) -> Inference:
        """Of the arrows' coefficients."""
        return infer(self.resamples.coefficients)

    @property
    def is_reflective(self) -> Mask:
        """Reliability and validity mean nothing for several formative items."""
        return np.asarray(~self.design.formative | (self.design.sizes == 1))

    @property
    def reliability(self) -> Array:
        """Constructs × (α, ρA, composite reliability, AVE)."""
        found = reliabilities(self.x.correlations, self.fit)
        return np.where(self.is_reflective[:, None], found, np.nan)

    @property
    def htmt(self) -> Array:
        both = np.outer(self.is_reflective, self.is_reflective)
        return np.where(both, htmt(self.x.correlations, self.design), np.nan)

    @property
    def scale_scores(self) -> Array:
        """Respondents × constructs: the plain mean of the items, on the answers' own scale."""
        return np.asarray(self.sample.values @ (self.design.membership / self.design.sizes))

    def need_arrows(self) -> None:
        if not self.model.arrows:
            raise InputError(
                _("The model has no arrows. Say what predicts what in its third column.")
            )

    def by_construct(self, columns: list[str], values: Array) -> Table:
        return Table(_("Construct"), columns, self.model.names, values)

    @shared
    def _resamples(self, runs: int) -> Resamples:
        check_refits(runs, len(self.x.sd) ** 2)
        return resample(self.x, self.fit, runs, self.options.seed)

    def _why_unfitted(self) -> InputError:
        matrix, design, rows = self.x.correlations, self.design, self.model.rows
        equal = PathFit.of(matrix, np.ones(len(matrix)), design)
        for k, block in enumerate(design.blocks):
            is_singular = design.formative[k] and np.isnan(inverse(matrix[block, block])).any()
            if is_singular or np.isnan(equal.weights[block]).any():
                return rows[k].error(
                    _(
                        "one of its items follows exactly from the others, or there are too few "
                        "respondents for them. Take out a total or a repeated item."
                    )
                )
        for k in np.flatnonzero(np.isnan(equal.paths).any(axis=0)).tolist():
            return rows[k].error(
                _(
                    "one of its predictors follows exactly from the others, or there are too few "
                    "respondents for them. Remove an arrow."
                )
            )
        return InputError(
            _(
                "The items' weights did not converge in {count} iterations. A construct may be "
                "unrelated to all those that it is linked with. Use `weighting=equal`.",
                count=MOST_ITERATIONS,
            )
        )


ANSWERS = Argument(
    "data",
    N_("The answers with their header: a table of numbers, or a survey as it was exported."),
    ArgumentRole.KNOWN,
    input="data",
)
MODEL = Argument(
    "model",
    N_(
        "A table with the columns Construct, Items, Predicted by, Formative and Reversed. Leave "
        "it out to have the constructs drafted."
    ),
    ArgumentRole.KNOWN,
    optional=True,
    input="model",
)
PATH = Family("PATH", PathAnalysis, PathOptions, (ANSWERS, MODEL, SCALE_LABELS, OPTIONS))
