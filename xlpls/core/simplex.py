"""Aitchison's geometry of compositions, one composition to a row."""

from collections.abc import Callable, Sequence

import numpy as np

from xlpls.core.arrays import Array


def closure(parts: Array) -> Array:
    return np.asarray(parts / parts.sum(axis=-1, keepdims=True))


def clr(parts: Array) -> Array:
    logs = np.log(parts)
    return np.asarray(logs - logs.mean(axis=-1, keepdims=True))


def clr_inverse(coordinates: Array) -> Array:
    return closure(np.exp(coordinates - coordinates.max(axis=-1, keepdims=True)))


def pivot_basis(parts: int) -> Array:
    """Parts × coordinates, orthonormal: coordinate i sets part i against the later parts."""
    later = np.arange(parts - 1, 0, -1)
    contrasts = np.eye(parts, parts - 1) - np.tri(parts, parts - 1, -1) / later
    return np.asarray(contrasts * np.sqrt(later / (later + 1)))


def ilr(parts: Array) -> Array:
    return clr(parts) @ pivot_basis(parts.shape[-1])


def ilr_inverse(coordinates: Array) -> Array:
    return clr_inverse(coordinates @ pivot_basis(coordinates.shape[-1] + 1).T)


def two_part_factors(scores: Array) -> Array:
    """Each score as a two-part composition whose one ilr coordinate it is, side by side."""
    return ilr_inverse(scores[:, :, None]).reshape(len(scores), -1)


def replace_zeros(parts: Array, smallest: Array) -> Array:
    """Multiplicative replacement (Martín-Fernández 2003) by 65% of each part's `smallest` share."""
    shares = closure(parts)
    fill = 0.65 * smallest * (shares == 0)
    # However many zeros a row has, its measured parts keep at least half of it.
    fill /= np.maximum(2 * fill.sum(axis=1, keepdims=True), 1.0)
    return np.asarray(shares * (1 - fill.sum(axis=1, keepdims=True)) + fill)


def by_block(transform: Callable[[Array], Array], data: Array, widths: Sequence[int]) -> Array:
    """Transform each composition by itself. A block of one column is a real variable, and stays."""
    blocks = np.split(data, np.cumsum(widths)[:-1], axis=1)
    return np.hstack([transform(block) if block.shape[1] > 1 else block for block in blocks])
