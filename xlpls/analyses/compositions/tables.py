"""Log-ratio coordinates, and PLS between compositions."""

import numpy as np

from xlpls.analyses.compositions.analysis import CODA, CODA_PLS, CodaAnalysis, Compositions
from xlpls.catalogue.formula import Topic, formula
from xlpls.catalogue.table import Table
from xlpls.core import simplex
from xlpls.language import N_, _
from xlpls.reading.columns.compositions import block_slices, block_widths


@formula(
    CODA,
    "CLR",
    Topic.DATA,
    N_("Centred log-ratios: the log of each part over its row's geometric mean."),
)
def clr(a: Compositions) -> Table:
    return a.by_row(a.data.x.names, simplex.by_block(simplex.clr, a.x_parts(a.data), a.x_widths))


@formula(
    CODA,
    "CLR_INV",
    Topic.DATA,
    N_("Centred log-ratios back to parts that sum to 1, or to `total=100`."),
)
def clr_inv(a: Compositions) -> Table:
    return a.by_row(a.data.x.names, a.shares(a.data.x.values, a.x_widths))


@formula(
    CODA,
    "ILR",
    Topic.DATA,
    N_("Isometric log-ratios as pivot coordinates: each part against the parts after it."),
)
def ilr(a: Compositions) -> Table:
    blocks = [a.data.x.names[block] for block in block_slices(a.x_widths)]
    headers = [h for names in blocks for h in [f"ilr {name}" for name in names[:-1]] or names]
    return a.by_row(headers, simplex.by_block(simplex.ilr, a.x_parts(a.data), a.x_widths))


@formula(
    CODA,
    "ILR_INV",
    Topic.DATA,
    N_(
        "Pivot coordinates back to parts that sum to 1, or to `total=100`. `x_blocks` counts the "
        "parts."
    ),
)
def ilr_inv(a: Compositions) -> Table:
    x = a.data.x
    parts = a.options.x_blocks or (len(x.columns) + 1,)
    widths = block_widths(tuple(max(count - 1, 1) for count in parts), x, "x_blocks")
    blocks = [
        x.values[:, block]
        if count == 1
        else a.options.total * simplex.ilr_inverse(x.values[:, block])
        for count, block in zip(parts, block_slices(widths), strict=True)
    ]
    headers = [_("Part {number}", number=number) for number in range(1, sum(parts) + 1)]
    return a.by_row(headers, np.hstack(blocks))


@formula(
    CODA_PLS,
    "COEF",
    Topic.MODEL,
    N_("The regression of the y parts on the x parts, both as centred log-ratios (clr)."),
)
def coef(a: CodaAnalysis) -> Table:
    return a.with_intercept(a.model)


@formula(
    CODA_PLS,
    "WEIGHTS",
    Topic.VARIABLES,
    N_("The unit-length SIMPLS weights on the x parts' clr coordinates."),
)
def weights(a: CodaAnalysis) -> Table:
    return a.by_component(a.model.x_weights)


@formula(
    CODA_PLS,
    "FITTED",
    Topic.ROWS,
    N_("Each row's fitted compositions, which sum to 1, or to `total=100`."),
)
def fitted(a: CodaAnalysis) -> Table:
    return a.by_row(a.responses, a.shares(a.model.fitted, a.y_widths))


@formula(CODA_PLS, "PREDICT", Topic.NEW, N_("The predicted compositions of new samples."), new=True)
def predict(a: CodaAnalysis) -> Table:
    new, rows = a.new_samples()
    return a.by_row(a.responses, a.shares(a.model.predict(rows), a.y_widths), new)


@formula(
    CODA_PLS,
    "R2",
    Topic.VALIDATION,
    N_(
        "The share of y's total variance, in Aitchison geometry, explained with 1 … `ncomp` "
        "components: in training (R²) and cross-validated (Q²)."
    ),
    columns=("R²", "Q²"),
)
def r2(a: CodaAnalysis) -> Table:
    squares = a.problem.y_block.squares
    explained = np.cumsum(squares @ a.largest_model.y_shares) / squares.sum()
    values = np.column_stack([explained, a.validated.pooled_q2(a.units)])
    return Table(_("Components"), ["R²", "Q²"], range(1, len(values) + 1), values)


@formula(
    CODA_PLS,
    "FACTORS",
    Topic.ROWS,
    N_("The PLS factors as two-part compositions: two columns for each component."),
)
def factors(a: CodaAnalysis) -> Table:
    headers = [f"{name} {side}" for name in a.components(a.model.ncomp) for side in "+−"]
    return a.by_row(headers, simplex.two_part_factors(a.model.scores))
