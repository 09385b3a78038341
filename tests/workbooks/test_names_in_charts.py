"""A score plot names its rows where they are few, as far as the names can be read."""

import numpy as np
import pandas as pd
import pytest

from tests.support import run
from tests.workbooks.drawn import charts_of


@pytest.mark.parametrize(("crowd", "all_named"), [(4, True), (20, False)])
def test_only_a_crowd_loses_names(tmp_path, crowd, all_named):
    angles = np.arange(6) * np.pi / 3
    ring = 10 * np.column_stack([np.cos(angles), np.sin(angles)])
    points = np.vstack([ring, 0.2 * np.random.default_rng(0).normal(size=(crowd, 2))])
    names = [f"Site {chr(65 + k)}" for k in range(len(points))]
    pd.DataFrame(points, names, ["Cu", "Zn"]).to_csv(tmp_path / "sites.csv", index_label="Site")
    run("pca", tmp_path / "sites.csv", "-o", tmp_path / "report.xlsx")
    [chart] = [each for each in charts_of(tmp_path / "report.xlsx") if each.title == "Scores"]
    shown = {series.name for series in chart.having("hidden", labelled=True)}
    assert shown > set(names[:6])
    assert (shown == set(names)) == all_named
