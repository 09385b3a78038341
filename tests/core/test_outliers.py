"""Which rows lie further out than chance explains."""

import numpy as np
import pytest

import xlpls
from tests.support import made_up
from xlpls.core.block import Block
from xlpls.core.outliers import Distances
from xlpls.core.pca import fit_pca


@pytest.mark.parametrize(("rows", "columns"), [(15, 4), (100, 8), (600, 10), (30, 200)])
def test_one_clean_table_in_twenty_has_a_row_beyond_chance(rows, columns):
    found = []
    for seed in range(300):
        distances = Distances(fit_pca(Block.of(made_up(seed, rows, columns)[1]), 2))
        x = distances.model.x.values
        furthest = np.array([distances.t2(x).argmax(), distances.q(x).argmax()])
        found.append(distances.beyond_chance(furthest, 0.05).any())
    assert np.mean(found) == pytest.approx(0.05, abs=0.03)


@pytest.mark.parametrize(("rows", "columns"), [(40, 6), (600, 10), (30, 200)])
def test_two_wild_rows_do_not_hide_each_other(rows, columns):
    x = made_up(1, rows, columns)[1]
    x[[3, 8]] += np.random.default_rng(1).choice([-4, 4], (2, columns)) * x.std(axis=0)
    said, named = xlpls.pca(x).findings().loc["Outliers"].item().split(":")
    assert "worth a look" in said
    assert sorted(named.strip(" .").split(", ")) == ["no. 4", "no. 9"]
