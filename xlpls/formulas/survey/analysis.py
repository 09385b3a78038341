"""The analyses behind the survey formulas: of ratings that are numbers, and of a raw export."""

from dataclasses import dataclass, replace

import numpy as np

from xlpls.core.arrays import Array
from xlpls.formulas.analysis import Analysis, shared
from xlpls.formulas.catalogue import DATA, KNOWN_X, KNOWN_Y, NCOMP, OPTIONS, Argument, Family
from xlpls.formulas.pca_analysis import PcaAnalysis
from xlpls.formulas.regression_analysis import PlsAnalysis
from xlpls.formulas.table import Table
from xlpls.language import N_, _
from xlpls.reading.cells import Cell, Cells
from xlpls.reading.columns import Variables
from xlpls.reading.dataset import Dataset
from xlpls.reading.errors import InputError
from xlpls.reading.frame import Frame, Range, read_frame
from xlpls.reading.names import distinct
from xlpls.reading.rows import Rows
from xlpls.reading.survey.coded import Coded, code_export
from xlpls.reading.survey.coding import Variable
from xlpls.reading.survey.numeric import rated, refuse_texts
from xlpls.reading.survey.study import Study, scale_ends, select

FEWEST_RESPONDENTS = 5


class AlphaAnalysis(PcaAnalysis):
    def read(self) -> Dataset:
        refuse_texts(read_frame(self.ranges["data"], "data", self.options))
        data = super().read()
        [(values, _ends)] = rated([data.x], self.options.best)
        return replace(data, x=replace(data.x, values=values))


class DriverAnalysis(PlsAnalysis):
    """PLS of outcomes on ratings."""

    @property
    def data(self) -> Dataset:
        return self.ratings()[0]

    @shared
    def ratings(self) -> tuple[Dataset, Array, Array]:
        """The dataset, the items' answers with their gaps, and the ends of their scales."""
        for name in ("known_y", "known_x"):
            refuse_texts(read_frame(self.ranges[name], name, replace(self.options, header=False)))
        data = self.read()
        assert data.y
        (x, ends), *y = rated([data.x, *([] if data.classes else [data.y])], self.options.best)
        outcomes = replace(data.y, values=y[0][0]) if y else data.y
        return replace(data, x=replace(data.x, values=x), y=outcomes), x, ends


@dataclass(eq=False, kw_only=True)
class Structure(PcaAnalysis):
    """The PCA of an export's items."""

    prepared: Dataset
    items: list[Variable]

    @property
    def data(self) -> Dataset:
        return self.prepared


@dataclass(eq=False, kw_only=True)
class Drivers(DriverAnalysis):
    """The PLS of an export's outcomes on its items."""

    prepared: Dataset
    study: Study

    def ratings(self) -> tuple[Dataset, Array, Array]:
        return self.prepared, self.study.answers, scale_ends(self.study.items)


class ExportAnalysis(Analysis):
    """A survey as it was exported. `ncomp` is the number of rotated components."""

    def cells_of(self, name: str) -> Cells | None:
        held = self.ranges.get(name)
        return held.cells if isinstance(held, Range) else None

    @property
    @shared
    def coded(self) -> Coded:
        return code_export(self.cells_of("data") or [], self.options, self.cells_of("scale_labels"))

    @property
    @shared
    def study(self) -> Study:
        return select(self.coded)

    @property
    def lacks(self) -> str | None:
        """Why there is nothing to analyse, if there is not."""
        study = self.study
        if len(study.items) < 2:
            return _(
                "Nothing was analysed, because fewer than 2 items can be used. Choose items, or "
                "give the answers their values in the codebook."
            )
        if study.used.sum() < FEWEST_RESPONDENTS:
            return _(
                "Nothing was analysed, because fewer than {least} respondents can be used.",
                least=FEWEST_RESPONDENTS,
            )
        return None

    @property
    def structure(self) -> Structure:
        prepared, items = self._structure_data()
        return Structure(
            {}, self.ncomp, True, self.options, self.memo, prepared=prepared, items=items
        )

    @property
    def drivers(self) -> Drivers:
        if not self.study.outcomes:
            raise InputError(_("Name the outcome to explain, with the option y."))
        prepared = self._driver_data()
        return Drivers({}, None, True, self.options, self.memo, prepared=prepared, study=self.study)

    @shared
    def _structure_data(self) -> tuple[Dataset, list[Variable]]:
        """A question's indicators add up to one, so they stay out unless they are nearly all."""
        study = self._analysable()
        kept = [j for j, item in enumerate(study.items) if not item.is_indicator]
        kept = kept if len(kept) > 2 else list(range(len(study.items)))
        items = [study.items[j] for j in kept]
        x = _variables(items, study.filled[:, kept])
        return Dataset(self.rows(study.used), x, weights=study.weights), items

    @shared
    def _driver_data(self) -> Dataset:
        study = self._analysable()
        x = _variables(study.items, study.filled)
        y = _variables(study.outcomes, study.values(study.outcomes))
        return Dataset(self.rows(study.used), x, y, weights=study.weights)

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


def _variables(variables: list[Variable], values: Array) -> Variables:
    names = distinct([variable.label for variable in variables])
    return Variables(Frame("data", values, names), list(range(len(names))), values)


EXPORT = Argument("data", N_("The survey as it was exported, with its header rows."))
SCALE_LABELS = Argument(
    "scale_labels",
    N_("A codebook, or one scale's answers from the lowest up. Leave it out to have them found."),
    True,
)
ALPHA = {"SURVEY": Family(AlphaAnalysis, (DATA, OPTIONS))}
DRIVERS = {"SURVEY": Family(DriverAnalysis, (KNOWN_Y, KNOWN_X, NCOMP, OPTIONS))}
SURVEY = {"SURVEY": Family(ExportAnalysis, (EXPORT, SCALE_LABELS, OPTIONS))}
SURVEY_ROTATED = {"SURVEY": Family(ExportAnalysis, (EXPORT, SCALE_LABELS, NCOMP, OPTIONS))}
