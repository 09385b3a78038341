"""The analyses behind the survey formulas: of ratings that are numbers, and of a raw export."""

from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Any

import numpy as np

from xlpls.analyses.common.correlations import with_polychoric
from xlpls.analyses.pca.analysis import PcaAnalysis
from xlpls.analyses.pca.options import PcaOptions
from xlpls.analyses.regression.analysis import PlsAnalysis
from xlpls.analyses.regression.options import PlsOptions
from xlpls.analyses.survey.answers.nps_questions import promoter_questions
from xlpls.analyses.survey.answers.reversal import with_true_labels
from xlpls.analyses.survey.options import AlphaOptions, DriverOptions, SurveyOptions
from xlpls.analyses.survey.privacy.client_copy import study_for_client
from xlpls.analyses.survey.privacy.small_groups import Segments, find_segments
from xlpls.analyses.survey.study import Study, is_top_two, scale_ends, select
from xlpls.catalogue.analysis import Analysis, Ranges, shared
from xlpls.catalogue.formula import (
    DATA,
    KNOWN_X,
    KNOWN_Y,
    NCOMP,
    OPTIONS,
    Argument,
    ArgumentRole,
    Family,
)
from xlpls.catalogue.table import Table
from xlpls.cells import Cell
from xlpls.core.arrays import Array, Mask
from xlpls.core.block import Block
from xlpls.core.groups import Groups, summarise
from xlpls.core.pairwise import Correlated, Pairwise
from xlpls.errors import InputError
from xlpls.language import N_, _
from xlpls.reading.columns.names import distinct
from xlpls.reading.columns.usable import Variables
from xlpls.reading.dataset import Dataset
from xlpls.reading.frame import Frame, Range
from xlpls.reading.layout.ranges import read_frame
from xlpls.reading.rows.selection import Rows
from xlpls.reading.survey.reader import Coded, code_export
from xlpls.reading.survey.scales.numeric import rated, refuse_texts
from xlpls.reading.survey.scoring import Variable

FEWEST_RESPONDENTS = 5  # for a model: one for each fold of its cross-validation


@dataclass(frozen=True, eq=False, kw_only=True)
class Ratings(Dataset):
    """Ratings as x, and perhaps outcomes as y."""

    answers: Array  # as they were given, with NaN for none
    ends: Array  # items × (low, high), of their scales
    judged: Mask  # the items that may be called a strength or a weakness
    outcomes_directed: Mask  # whether the high end is known to be the good one

    @property
    def labels(self) -> list[str]:
        return [*self.x.names, *self.y_names]

    @cached_property
    def means(self) -> Array:
        return summarise(self.answers.T, self.weights).means[:, 0]

    @cached_property
    def top_two(self) -> Array:
        return summarise(map(is_top_two, self.answers.T, self.ends), self.weights).means[:, 0]

    @cached_property
    def pairs(self) -> Pairwise:
        """Of the items' real answers, and then of the outcomes."""
        both = np.hstack([self.answers, self.y.values]) if self.y else self.answers
        return Pairwise.of(both, self.weights)


class AlphaAnalysis(PcaAnalysis):
    @classmethod
    def read(cls, known: Ranges, options: Any) -> Dataset:
        refuse_texts(read_frame(known["data"], "data", options))
        data = super().read(known, options)
        [(values, _ends)] = rated([data.x], options)
        return replace(data, x=replace(data.x, values=values))


class Drivers(PlsAnalysis):
    """PLS of outcomes on ratings."""

    data: Ratings

    @classmethod
    def read(cls, known: Ranges, options: Any) -> Ratings:
        for name, given in known.items():
            refuse_texts(read_frame(given, name, replace(options, header=False)))
        data = super().read(known, options)
        assert data.y
        (x, ends), *y = rated([data.x, *([] if data.classes else [data.y])], options)
        outcomes = replace(data.y, values=y[0][0]) if y else data.y
        data = replace(data, x=replace(data.x, values=x), y=outcomes)
        return Ratings(
            **{field.name: getattr(data, field.name) for field in fields(data)},
            answers=x,
            ends=ends,
            judged=np.ones(len(ends), dtype=bool),
            outcomes_directed=np.full(len(data.y_names), not data.classes),
        )


class Structure(PcaAnalysis):
    """PCA of ratings. The correlations come from real answers, and the scores from filled ones."""

    data: Ratings

    @property
    @shared
    def x(self) -> Block:
        data = self.data
        block = self.checked(Block.of(data.x.values, data.weights, ddof=self.ddof), data.x.values)
        if self.options.correlation == "polychoric":
            return with_polychoric(block, data.answers, data.x.names)
        if np.isnan(data.answers).any():
            return Correlated.like(block, data.pairs.correlations, data.pairs.shares)
        return block


class ExportAnalysis(Analysis):
    """A survey as it was exported. `ncomp` is the number of rotated components."""

    data: Coded
    options: SurveyOptions

    @classmethod
    def read(cls, known: Ranges, options: SurveyOptions) -> Coded:
        ranges = {name: held for name, held in known.items() if isinstance(held, Range)}
        labels = ranges["scale_labels"].cells if "scale_labels" in ranges else None
        return with_true_labels(code_export(ranges["data"], options, labels))

    @property
    def coded(self) -> Coded:
        return self.data

    @property
    def labels(self) -> list[str]:
        """Of the items and outcomes, which must be told apart where they are shortened."""
        return [variable.label for variable in self.coded.variables]

    @property
    @shared
    def study(self) -> Study:
        if self.options.client:
            return study_for_client(self.coded, self.options.min_base)
        return select(self.coded)

    @property
    @shared
    def segments(self) -> Segments:
        if not self.options.by:
            raise InputError(_("Name the column whose segments to compare, with `by=`."))
        by, least, used = self.options.by, self.options.min_base, self.study.used
        return find_segments(self.coded, used, by, least, hides_blanks=self.options.client)

    def counted(self, variables: list[Array]) -> list[Groups]:
        """Of everyone who answered, whatever else they did; and then, with by=, of the segments."""
        rows, weights = self.study.counted, self.study.counted_weights
        own = [values[rows] for values in variables]
        by_segment = [self.segments.summary(own, weights, rows)] if self.options.by else []
        return [summarise(own, weights), *by_segment]

    def counted_in(self, column: str) -> Mask:
        """Who counts toward a column's shares, or its Net Promoter Score.

        An item or outcome is also described among the respondents who are analysed. In a client's
        copy both must count the same people, or subtraction would give the few others' answers.
        """
        study = self.study
        is_shown_twice = any(variable.entry.column == column for variable in study.described)
        return study.used if self.options.client and is_shown_twice else study.counted

    @property
    def nps_questions(self) -> list[Variable]:
        shown = self.study.coded.variables
        return [v for v in promoter_questions(self.coded, self.options.nps) if v in shown]

    @property
    def lacks(self) -> str | None:
        """Why no model can be fitted, if none can."""
        study = self.study
        if len(study.items) < 2:
            return _(
                "There are no drivers and no groups of items, because fewer than 2 items can be "
                "used."
            )
        if study.used.sum() < FEWEST_RESPONDENTS:
            return _(
                "There are no drivers and no groups of items, because fewer than {least} "
                "respondents can be used.",
                least=FEWEST_RESPONDENTS,
            )
        return None

    @property
    def structure(self) -> Structure:
        """The PCA of the `structure_items`."""
        return Structure(self._structure_data(), self.options.converted(PcaOptions), self.memo)

    @property
    def structure_items(self) -> list[Variable]:
        """A question's indicators add up to one, so they stay out unless they are nearly all."""
        items = self._analysable().items
        ratings = [item for item in items if not item.is_indicator]
        return ratings if len(ratings) > 2 else items

    @property
    def drivers(self) -> Drivers:
        """The PLS of the outcomes on the items."""
        if not self.study.outcomes:
            raise InputError(_("Name the outcome to explain, with `y=`."))
        return Drivers(
            self._driver_data(), self.options.converted(PlsOptions, ncomp=None), self.memo
        )

    @shared
    def _structure_data(self) -> Ratings:
        return self._ratings(self.structure_items, [])

    @shared
    def _driver_data(self) -> Ratings:
        return self._ratings(self._analysable().items, self.study.outcomes)

    def _ratings(self, items: list[Variable], outcomes: list[Variable]) -> Ratings:
        study = self.study
        chosen = slice(None) if items == study.items else [item in items for item in study.items]
        labels = [item.label for item in items]
        return Ratings(
            self.rows(study.used),
            _variables(items, study.filled[:, chosen]),
            _variables(outcomes, study.values(outcomes)) if outcomes else None,
            weights=study.weights,
            answers=study.answers[:, chosen],
            ends=scale_ends(items),
            # Being recommended is a result, and nothing that one could set out to improve.
            judged=_directed(items) & ~np.isin(labels, [v.label for v in self.nps_questions]),
            outcomes_directed=_directed(outcomes),
        )

    def _analysable(self) -> Study:
        if self.lacks:
            raise InputError(self.lacks)
        return self.study

    def rows(self, used: np.ndarray | bool = True) -> Rows:
        """Every row below the header, of which the respondents' (or the `used` ones') count."""
        sheet, ids = self.coded.sheet, self.coded.respondents
        places = sheet.rows - sheet.body.start
        mask = np.zeros(len(sheet.body), dtype=bool)
        mask[places] = used
        if ids is None:
            return Rows(_("Row"), range(1, len(mask) + 1), mask)
        labels: list[Cell] = [""] * len(mask)
        for place, label in zip(places.tolist(), ids[1], strict=True):
            labels[place] = label
        return Rows(ids[0], labels, mask)

    def by_item(self, items: list[Variable], columns: dict[str, Array]) -> Table:
        values = np.column_stack(list(columns.values()))
        return Table(_("Item"), list(columns), [item.label for item in items], values)


def _directed(variables: list[Variable]) -> Mask:
    """Nothing says whether making a choice is good."""
    return np.array([v.direction_known and not v.is_indicator for v in variables], dtype=bool)


def _variables(variables: list[Variable], values: Array) -> Variables:
    names = distinct([variable.label for variable in variables])
    return Variables(Frame("data", values, names), list(range(len(names))), values)


EXPORT = Argument(
    "data",
    N_("The survey as it was exported, with its header rows."),
    ArgumentRole.KNOWN,
    input="data",
)
SCALE_LABELS = Argument(
    "scale_labels",
    N_("A codebook, or one scale's answers from the lowest up. Leave it out to have them found."),
    ArgumentRole.KNOWN,
    optional=True,
    input="codebook",
)
ALPHA = Family("SURVEY", AlphaAnalysis, AlphaOptions, (DATA, OPTIONS))
DRIVERS = Family("SURVEY", Drivers, DriverOptions, (KNOWN_Y, KNOWN_X, NCOMP, OPTIONS))
SURVEY = Family("SURVEY", ExportAnalysis, SurveyOptions, (EXPORT, SCALE_LABELS, OPTIONS))
SURVEY_ROTATED = Family(
    "SURVEY", ExportAnalysis, SurveyOptions, (EXPORT, SCALE_LABELS, NCOMP, OPTIONS)
)
