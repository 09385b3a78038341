"""The familiar Solver sheet, with the weights from a formula and ordinary formulas as proof."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TypeAlias

import numpy as np

from xlpls.analyses.common.charts import (
    circle_chart,
    score_chart,
)
from xlpls.analyses.common.sheets import with_summary
from xlpls.analyses.pca.charts import scree_chart
from xlpls.catalogue.looks import FIXED, PERCENT
from xlpls.catalogue.results import Results
from xlpls.catalogue.sheet import Sheet, Shown
from xlpls.catalogue.source import Call, Computed, Given, cells_of
from xlpls.cells import Cell, as_text
from xlpls.core.arrays import Array
from xlpls.language import _

Line: TypeAlias = list[Cell | Computed]
DIGITS = "0.0000000"


def sheets(results: Results) -> list[Sheet]:
    room = results.room
    centred = Call("PCA_CENTERED", (room.rows, room.variables))
    eigenvectors = Call("PCA_EIGENVECTORS", (room.variables, 2), ncomp=2)
    grid = results.cells(centred)
    values = _numbers([row[1:] for row in grid[1:]])
    weights = _numbers([row[1:3] for row in results.cells(eigenvectors)[1:]])
    first = _Step(1, centred.name, grid, values, weights[:, 0], results)
    second = replace(
        first, number=2, table="tbl_solver_residuals", x=first.residuals, weights=weights[:, 1]
    )
    data = Shown(
        centred,
        _("The data, less each column's mean"),
        _("Subtracting the mean changes no variance."),
    )
    residuals = Shown(
        first.residual_table(second.table),
        _("What the first component leaves"),
        _("Each cell is x − score × weight, from the sheet before."),
    )
    shown = [
        first.sheet(data, first),
        second.sheet(residuals, first),
        _plots(results),
        _disagreement(results, eigenvectors),
    ]
    return with_summary(results, "PCA", _("PCA without Solver"), shown)


def _numbers(cells: Sequence[Sequence[Cell]]) -> Array:
    return np.array(
        [[cell if isinstance(cell, float) else np.nan for cell in row] for row in cells]
    )


@dataclass(frozen=True)
class _Step:
    """One component's sheet. The values, NaN where blank, are those that its formulas give."""

    number: int
    table: str  # the name of the table that holds x
    grid: list[list[Cell]]  # the centred data, for its labels
    x: Array
    weights: Array
    results: Results

    @property
    def scores(self) -> Array:
        return np.where(np.isnan(self.x[:, 0]), np.nan, np.nansum(self.x * self.weights, axis=1))

    @property
    def residuals(self) -> Array:
        return np.asarray(self.x - np.outer(self.scores, self.weights))

    @property
    def variances(self) -> Array:
        return np.asarray(self.x[~np.isnan(self.x[:, 0])].var(axis=0))

    def name(self, part: str) -> str:
        return f"tbl_solver_{part}{self.number}"

    def sheet(self, data: Shown, first: "_Step") -> Sheet:
        weights = Shown(
            self._weight_table(),
            _("Weights"),
            _(
                "These are the cells that Solver would change, from 0.5 each. "
                "PCA_EIGENVECTORS gives them at once."
            ),
            formats=[DIGITS],
        )
        proof = Shown(
            self._proof_table(first),
            _("The proof"),
            _("No other weights that meet the constraint give the scores a larger variance."),
            formats=[DIGITS],
        )
        scores = Shown(
            self._score_table(),
            _("Scores"),
            _("SUMPRODUCT of the row and the weights."),
            formats=[FIXED],
        )
        return Sheet(
            _("Component {number}", number=self.number), [[proof, weights], [scores, data]]
        )

    def residual_table(self, name: str) -> Given:
        lines: list[Line] = [[self._label(0, j) for j in range(len(self.grid[0]))]]
        for i, row in enumerate(self.residuals, 1):
            score, line = cells_of(self.name("scores"), i, 1), Line([self._label(i, 0)])
            for j, value in enumerate(row, 1):
                x, weight = cells_of(self.table, i, j), cells_of(self.name("weights"), 1, j)
                line.append(self._cell(x, f"{x}-{score}*{weight}", value))
            lines.append(line)
        return Given(name, lines)

    def _weight_table(self) -> Given:
        lines: list[Line] = [[_("Variable")], [_("Weight")], [_("Variance (VARP)")]]
        for j, (weight, variance) in enumerate(zip(self.weights, self.variances, strict=True), 1):
            source = cells_of("tbl_pca_eigenvectors", j, self.number)
            lines[0].append(self._label(0, j))
            lines[1].append(self._cell(source, source, weight))
            lines[2].append(
                self._cell(source, f"VARP({cells_of(self.table, 1, j, len(self.x))})", variance)
            )
        return Given(self.name("weights"), lines)

    def _score_table(self) -> Given:
        width = len(self.weights)
        weights = cells_of(self.name("weights"), 1, 1, 1, width)
        lines: list[Line] = [[self._label(0, 0), _("Score")]]
        for i, score in enumerate(self.scores, 1):
            formula = f"SUMPRODUCT({cells_of(self.table, i, 1, 1, width)},{weights})"
            lines.append(
                [self._label(i, 0), self._cell(cells_of(self.table, i, 1), formula, score)]
            )
        return Given(self.name("scores"), lines)

    def _proof_table(self, first: "_Step") -> Given:
        width, own = len(self.weights), self.name("proof")
        variance = float(np.nanvar(self.scores))
        scores = cells_of(self.name("scores"), 1, 1, len(self.x))
        weights = cells_of(self.name("weights"), 1, 1, 1, width)
        lines = [
            (
                _("Constraint: sum of squared weights"),
                f"SUMSQ({weights})",
                np.nansum(self.weights**2),
            ),
            (_("Variance of the scores (VARP)"), f"VARP({scores})", variance),
        ]
        shares = [(_("Share of total variance"), first), (_("Share of remaining variance"), self)]
        for label, step in shares[: self.number]:
            total = f"SUM({cells_of(step.name('weights'), 2, 1, 1, width)})"
            lines.append(
                (label, f"{cells_of(own, 2, 1)}/{total}", variance / np.nansum(step.variances))
            )
        given = cells_of(self.name("weights"), 1, 1)
        cells: list[Line] = [
            [label, self._cell(given, formula, value)] for label, formula, value in lines
        ]
        return Given(own, [[_("Measure"), _("Value")], *cells])

    def _cell(self, needs: str, formula: str, value: float) -> Cell | Computed:
        """The formula, blank wherever the cell that it needs holds no number."""
        shown = "" if np.isnan(value) else float(value)
        return self.results.fixed(shown, Computed(f'IF(ISNUMBER({needs}),{formula},"")', shown))

    def _label(self, row: int, column: int) -> Cell | Computed:
        text = as_text(self.grid[row][column])
        formula = f'{cells_of("tbl_pca_centered", row, column)}&""'
        return self.results.fixed(text, Computed(formula, text))


def _plots(results: Results) -> Sheet:
    room = results.room
    variance = Shown(
        Call("PCA_VARIANCE", (room.variables, 4), ncomp="auto"),
        _("Variance of the components"),
        _("All components at once. Name them on the Settings sheet, and the charts follow."),
        formats=[DIGITS, DIGITS, PERCENT, PERCENT],
    )
    charts = [
        score_chart(results, "PCA"),
        circle_chart("PCA"),
        scree_chart(results),
    ]
    return Sheet(_("Charts"), [[variance]], charts)


def _disagreement(results: Results, eigenvectors: Call) -> Sheet:
    room = results.room
    true = Shown(
        eigenvectors,
        _("The true weights"),
        _("From PCA_EIGENVECTORS. Some weights are negative, and have to be."),
        formats=[FIXED],
    )
    solver = Shown(
        Call("PCA_NONNEGATIVE", (room.variables + 2, 2), ncomp=2),
        _("What Solver returns"),
        _(
            "Solver's box “Make Unconstrained Variables Non-Negative” is ticked by default. A "
            "weight that should be negative then stops at 0, and the result is no principal "
            "component. PCA_NONNEGATIVE gives the same."
        ),
        formats=[FIXED],
    )
    shares = Shown(
        Call("PCA_VARIANCE", (2, 4), ncomp=2, suffix="_two"),
        _("The true shares"),
        _(
            "A second Solver sheet takes its ratio to the variance that remains, not to the "
            "total. On iris that makes a component of about 5% look like 66%."
        ),
        formats=[None, None, PERCENT, PERCENT],
    )
    return Sheet(_("Why Solver disagrees"), [[true, solver, shares]])
