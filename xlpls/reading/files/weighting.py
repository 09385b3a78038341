"""The case weights that a file names for itself, as SPSS's WEIGHT BY does."""

from collections.abc import Iterable
from dataclasses import replace

from xlpls.cells import folded
from xlpls.reading.frame import Frame, Range
from xlpls.reading.options import Options


def with_file_weights(options: Options, known: Iterable[Range | Frame]) -> Options:
    """The file's weights are the default. If the user overrules them, they are no variable."""
    own = next((held.weights for held in known if isinstance(held, Range) and held.weights), None)
    if own is None:
        return options
    if not options.weights:
        return replace(options, weights=own)
    weights = None if folded(options.weights) == "none" else options.weights
    is_own = weights and folded(weights) in folded(own)
    return replace(options, weights=weights, exclude=options.exclude + (() if is_own else (own,)))
