"""The evidence that rows are repeated measurements of one sample."""

import numpy as np
import pytest

from xlpls.core.block import Block
from xlpls.core.validation.replicates import are_replicates, find_near_duplicates, were_seen


def scans(sizes, width=6):
    rng, samples = np.random.default_rng(0), np.repeat(np.arange(len(sizes)), sizes)
    x = rng.normal(size=(len(sizes), width))[samples] + rng.normal(0, 0.02, (len(samples), width))
    return samples, x, rng.normal(size=(len(sizes), 1))[samples]


@pytest.mark.parametrize(("largest", "expected"), [(10, True), (11, False)])
def test_unnamed_groups_must_be_of_like_size(largest, expected):
    samples, x, y = scans([5] * 9 + [largest])
    y = y + np.linspace(0, 0.01, len(y))[:, None]
    assert are_replicates(samples, Block.of(x), y, False, named_so=False) == expected


@pytest.mark.parametrize(("count", "expected"), [(8, True), (7, False)])
def test_four_classes_need_eight_samples(count, expected):
    samples, x, _y = scans([3] * count)
    assert are_replicates(samples, Block.of(x), np.eye(4)[samples % 4], True, True) == expected


def test_samples_of_one_class_are_told_apart_by_their_near_duplicates():
    samples, x, _y = scans([2] * 30, width=3)
    x[1::2] = x[::2] + 1e-4
    found = find_near_duplicates(Block.of(x), np.eye(2)[samples % 2], np.arange(60), True)
    assert ((found[:, None] == found) == (samples[:, None] == samples)).all()


def test_rows_of_a_coarse_grid_coincide_by_chance():
    x = np.random.default_rng(0).integers(7, size=(200, 5)).astype(float)
    y = x.sum(axis=1, keepdims=True)
    assert not were_seen(x[:20], y[:20], x, y, False)


@pytest.mark.parametrize("rows", [20, 60, 200])
def test_a_test_set_of_any_size_is_known_for_a_repeat(rows):
    _samples, x, y = scans([2] * rows)
    assert were_seen(x[1::2], y[1::2], x[::2], y[::2], False)
    assert not were_seen(x[rows:], y[rows:], x[:rows], y[:rows], False)
