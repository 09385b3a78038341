"""The findings describe a component whole."""

import re

import numpy as np
import pandas as pd
import pytest

import xlpls
from tests.support import made_up

SUBJECTS = ["Reading", "History", "French", "Algebra", "Physics"]


def sentences(*arguments, **options):
    return xlpls.pca(*arguments, **options).findings().iloc[:, 0]


def marks(seed):
    rng = np.random.default_rng(seed)
    ability, leaning = rng.normal(size=(2, 200, 1))
    x = ability + 0.6 * leaning * [1, 1, 1, -1, -1] + rng.normal(0, 0.2, (200, 5))
    return pd.DataFrame(x * [1, 1, 1, 0.7, 0.7], columns=SUBJECTS)


@pytest.mark.parametrize("standardize", [True, False])
@pytest.mark.parametrize("seed", range(3))
def test_general_ability_and_both_ends_of_a_contrast(seed, standardize):
    data = marks(seed)
    found = sentences(data, None, standardize)
    r = data.corrwith(pd.Series(xlpls.pca(data, 1, standardize).scores()["PC1"].to_numpy()))
    assert found["PC1"].startswith("All 5 variables rise together")
    assert f"{r.min():.2f} to {r.max():.2f}" in found["PC1"]
    assert ("loadings" in found["PC1"]) == standardize
    more, less = (set(re.findall("[A-Z][a-z]+", end)) for end in found["PC2"].split("and less"))
    assert (more, less) == (set(SUBJECTS[3:]), set(SUBJECTS[:3]))


def test_an_unrelated_variable_is_in_neither_end():
    data = marks(0).assign(Shoe=np.random.default_rng(9).normal(size=200))
    assert set(re.findall("[A-Z][a-z]+", sentences(data)["PC1"])) == set(SUBJECTS)


@pytest.mark.parametrize("language", ["en", "ja", "zh"])
def test_long_names_leave_both_ends_within_a_cell(language):
    x = made_up(0, 80, 40)[1]
    data = pd.DataFrame(x, columns=[f"{'Household income ' * 3}{k}"[::-1] for k in range(40)])
    assert sentences(data, language=language).str.len().max() <= 255
    assert re.fullmatch(r".* and \d+ more .*, and less .* and \d+ more .*", sentences(data)["PC1"])


def test_a_spectrum_is_described_by_its_regions():
    rng, axis = np.random.default_rng(0), np.arange(400, 600, 2)
    shape = 1.0 * ((axis >= 420) & (axis <= 470)) - ((axis >= 520) & (axis <= 540))
    x = np.outer(rng.normal(size=300), shape) + rng.normal(0, 0.05, (300, 100))
    found = sentences(pd.DataFrame(x, columns=[f"{place} nm" for place in axis]))["PC1"]
    assert re.fullmatch(r".* more 420–470 nm .*, and less 520–540 nm .*", found)
