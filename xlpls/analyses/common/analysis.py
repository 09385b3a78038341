"""The analysis of a table of numbers, and what all models of components can do."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from xlpls.analyses.common.offers import offers
from xlpls.analyses.common.options import ModelOptions
from xlpls.analyses.common.treatments import mixed_spectrum, naming_cells
from xlpls.catalogue.analysis import Analysis, Ranges, shared
from xlpls.catalogue.formula import Group
from xlpls.catalogue.table import Table
from xlpls.core.arrays import Array, Indices
from xlpls.core.block import Block
from xlpls.core.kennard_stone import kennard_stone
from xlpls.core.models import Projection
from xlpls.core.outliers import Distances
from xlpls.errors import InputError
from xlpls.language import _
from xlpls.reading.dataset import Dataset, read_dataset
from xlpls.reading.layout.ranges import read_frame, read_new_frame, read_new_pair
from xlpls.reading.limits import SMALLEST_SPREAD, check_distances
from xlpls.reading.new_samples import read_new_data
from xlpls.reading.options import Options
from xlpls.reading.remarks import Remark

# The formulas of every model with outliers, and of every model with scores to plot.
MODELS, PLANES = Group(), Group()


class TableAnalysis(Analysis):
    data: Dataset

    least_rows = 1

    @classmethod
    def read(cls, known: Ranges, options: Options) -> Dataset:
        frame = read_frame(known["data"], "data", options)
        return read_dataset(frame, None, options, cls.least_rows)

    @property
    def remarks(self) -> list[Remark]:
        """What was guessed or changed on the way from the cells to the model."""
        return list(self.data.remarks)

    @property
    def variables(self) -> list[str]:
        """The names of the variables that the model sees."""
        return self.data.x.names

    def by_row(
        self, columns: Sequence[str], values: NDArray[Any], of: Dataset | None = None
    ) -> Table:
        """A table that lines up beside the data: one row for each, used or not."""
        rows = (of or self.data).rows
        return Table(rows.title, columns, rows.labels, rows.spread(values))

    def by_variable(self, columns: Sequence[str], values: NDArray[Any]) -> Table:
        return Table(_("Variable"), columns, self.variables, values)


class ModelAnalysis(TableAnalysis):
    """An analysis into components."""

    options: ModelOptions

    least_rows = 2

    @classmethod
    def read(cls, known: Ranges, options: Options) -> Dataset:
        return cls.with_test_share(partial(super().read, known), options)

    @classmethod
    def with_test_share(cls, read: Callable[[Options], Dataset], options: Options) -> Dataset:
        """What `read` gives, with any share in `test` split off by Kennard-Stone.

        The table is then read again, so that nothing is learned from the test rows.
        """
        data = read(options)
        if not (share := options.test_share):
            return data
        x, samples = cls(data, options).rows_to_split()
        means = np.zeros((samples.max() + 1, x.shape[1]))
        np.add.at(means, samples, x / np.bincount(samples)[samples, None])
        count = len(means) - round(share * len(means))
        if not cls.least_rows <= count < len(means):
            raise InputError(
                _(
                    "`test={share}` leaves {count:,} of the {total:,} samples for the model and "
                    "{rest:,} for the test. Choose another share.",
                    share=options.test,
                    count=count,
                    total=len(means),
                    rest=len(means) - count,
                )
            )
        check_distances(*means.shape)
        held = ~np.isin(samples, kennard_stone(means, count))
        data = read(replace(options, test_rows=tuple(data.rows.positions[held].tolist())))
        text = _(
            "Kennard-Stone chose {count:,} samples that span x for the model. The other {rest:,} "
            "are the test set, and lie among them: new samples may be harder to predict.",
            count=count,
            rest=len(means) - count,
        )
        return replace(data, remarks=(*data.remarks, Remark(_("Test set"), text)))

    def rows_to_split(self) -> tuple[Array, Indices]:
        """x as the model sees it, and each row's sample. A sample's rows stay together."""
        return self.x.values, np.arange(len(self.data.rows))

    @property
    def remarks(self) -> list[Remark]:
        return [*super().remarks, *mixed_spectrum(self.data.x, self.options), *self._offers()]

    @shared
    def _offers(self) -> list[Remark]:
        return list(offers(self.data, self.options))

    @property
    def ncomp(self) -> int | None:
        return self.options.ncomp

    @property
    def x(self) -> Block:
        raise NotImplementedError

    def fit(self, count: int) -> Projection:
        """`count` components, or all that the data has."""
        raise NotImplementedError

    @property
    def model(self) -> Projection:
        """The model with `ncomp` components, or with the default number."""
        raise NotImplementedError

    @property
    def outlier_model(self) -> Projection:
        return self.model

    @property
    def dominant(self) -> int | None:
        """The variable that holds so much of the variance that the others hardly count."""
        shares = self.x.squares / self.x.squares.sum()
        return int(shares.argmax()) if len(shares) > 2 and shares.max() > 0.8 else None

    @property
    def featured(self) -> list[int]:
        """The variables that the findings name, which no chart of arrows leaves out."""
        return [] if self.dominant is None else [self.dominant]

    @shared
    def distances(self, model: Projection) -> Distances:
        return Distances(model)

    def treat(self, x: Array) -> Array:
        """Raw rows as the model sees them: missing values filled in, spectra pre-treated."""
        raise NotImplementedError

    def component(self, number: int) -> str:
        return f"PC{number}"

    def exactly(self, count: int) -> Projection:
        """`count` components, or an error that says how many the data has."""
        self.check_count(count, self.fit(count).ncomp)
        return self.fit(count)

    @property
    def ddof(self) -> int:
        # A covariance matrix has been divided already, and its stand-in rows use n-1.
        return int(self.options.divisor == "n-1" or self.data.is_matrix)

    def components(self, count: int) -> list[str]:
        """Headers for the first components, with the names that the user gave them."""
        headers = [self.component(number) for number in range(1, count + 1)]
        names = self.options.names
        given = re.split(r"\|" if "|" in names else "[,，、]", names) if names else []
        for a, name in enumerate(given[:count]):
            headers[a] += f" {name.strip()}".rstrip()
        return headers

    def by_component(self, values: Array) -> Table:
        """Variables × components."""
        return self.by_variable(self.components(values.shape[1]), values)

    def new_samples(self) -> tuple[Dataset, Array]:
        """The new samples, with any responses, and their usable rows ready for the model."""
        like = self.data.x.frame
        if "new_y" in self.new:
            y, x = read_new_pair(self.new["new_y"], self.new["new_x"], self.options, like)
        else:
            [(name, given)] = self.new.items()
            y, x = None, read_new_frame(given, name, self.options, like)
        new = read_new_data(x, self.data, self.options, y)
        return new, self.treat_new(new) if len(new.rows) else new.x.values

    def treat_new(self, new: Dataset) -> Array:
        with naming_cells(new):
            return self.treat(new.x.values)

    def check_count(self, count: int, available: int) -> None:
        if count > available:
            raise InputError(
                _(
                    "{count} components were asked for, but this data has only {available}. "
                    "Use {available} or fewer.",
                    count=count,
                    available=available,
                )
            )

    def checked(self, x: Block, raw: Array) -> Block:
        """The block of predictors, if something in it varies by enough to compute with."""
        check_spread(x, raw, self.variables)
        if not x.sd.any():
            raise InputError(_("Every variable is constant, so there is nothing to analyse."))
        return x


def check_spread(block: Block, raw: Array, names: Sequence[str]) -> None:
    if block.sd.min() >= SMALLEST_SPREAD:
        return
    small = np.flatnonzero(block.sd < SMALLEST_SPREAD)
    spread = np.fmax.reduce(raw[:, small]) - np.fmin.reduce(raw[:, small])
    for j in small[(spread > 0) & (spread < 1e3 * SMALLEST_SPREAD)][:1]:
        raise InputError(
            _(
                "{name} varies by less than the limit of {limit:g}. Use a smaller unit.",
                name=names[j],
                limit=SMALLEST_SPREAD,
            )
        )
