"""A first model for the user to edit, from the grids, the items' names or the factors."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import compress

import numpy as np

from xlpls.analyses.common.factors import factor_model
from xlpls.analyses.paths.model import MOST_CONSTRUCTS, MOST_ITEMS, find_items
from xlpls.analyses.paths.model_table import ModelRow
from xlpls.analyses.paths.questionnaire import Questionnaire
from xlpls.analyses.survey.phrases import fitted
from xlpls.core.arrays import Array
from xlpls.core.block import Block
from xlpls.core.factors import parallel_count
from xlpls.core.paths.measurement import CLEAR_LOADING, contrary_items
from xlpls.core.pca import fit_pca
from xlpls.errors import InputError
from xlpls.language import N_, _
from xlpls.reading.columns.names import distinct

_NAME_WIDTH = 32  # letters, which fit a box of the diagram
_NUMBERED = re.compile(r"(\D+?)[-_. ]?\d+[_-]?[rR]?")  # sat1, SAT_02, sat3r
_BY_NAMES = N_("The model is a draft, from the grids and the items' names.")
_BY_FACTORS = N_("The model is a draft, from the items that go together in this data.")


@dataclass(frozen=True)
class Draft:
    rows: list[ModelRow]
    basis: str  # a sentence, still to be translated
    unused: list[str]  # the ratings that are in no construct


def draft(source: Questionnaire, seed: int) -> Draft:
    """It has no arrows, since only the user can say what should predict what."""
    ratings = source.ratings[:MOST_ITEMS]
    usable = _mostly_complete(source, ratings) if ratings else {}
    if len(usable) < 2:
        raise InputError(
            _(
                "No model can be drafted, because fewer than 2 columns hold ratings that most "
                "respondents gave. Check the range, or give a table of constructs and their items."
            )
        )
    groups, basis = _by_names(source, list(usable)), _BY_NAMES
    if not groups:
        groups, basis = _by_factors(usable, seed), _BY_FACTORS
    groups = groups[:MOST_CONSTRUCTS]
    names = distinct([fitted(name, _NAME_WIDTH) for name, _own in groups])
    rows = [
        ModelRow(
            name,
            _spelled(own, source),
            reversed=_spelled(_contrary(own, usable), source),
            number=number,
        )
        for number, (name, (_name, own)) in enumerate(zip(names, groups, strict=True), 2)
    ]
    used = {j for _name, own in groups for j in own}
    return Draft(rows, basis, [source.labels[j] for j in source.ratings if j not in used])


def _mostly_complete(source: Questionnaire, ratings: list[int]) -> dict[int, Array]:
    """The best answered columns that half the respondents have in full, with their values."""
    values = source.answers(ratings).values
    missing = np.isnan(values[~np.isnan(values).all(axis=1)])
    order = np.argsort(missing.sum(axis=0), kind="stable")
    incomplete = np.logical_or.accumulate(missing[:, order], axis=1).sum(axis=0)
    kept = np.sort(order[2 * incomplete <= len(missing)])
    complete = values[:, kept][~np.isnan(values[:, kept]).any(axis=1)]
    pairs = zip(kept.tolist(), complete.T, strict=True)
    return {ratings[k]: column for k, column in pairs if column.size and np.ptp(column)}


def _by_names(source: Questionnaire, columns: list[int]) -> list[tuple[str, list[int]]]:
    """Nothing, unless they sort most items into two or more groups. The others stand alone."""
    groups = defaultdict(list)
    for j in columns:
        numbered = _NUMBERED.fullmatch(source.codes[j])
        groups[source.grids[j] or (numbered[1] if numbered else source.labels[j])].append(j)
    sizes = [len(own) for own in groups.values() if len(own) > 1]
    if len(sizes) < 2 or 2 * sum(sizes) <= len(columns):
        return []
    return [
        (name.rstrip(":：") if len(own) > 1 else source.labels[own[0]], own)
        for name, own in groups.items()
    ]


def _by_factors(values: Mapping[int, Array], seed: int) -> list[tuple[str, list[int]]]:
    """Each item goes to the promax component on which it loads most."""
    x = Block.of(np.column_stack(list(values.values())))
    count = max(parallel_count(fit_pca(x, x.largest_rank), seed), 1)
    sizes = np.abs(factor_model(x, [], count, "components", "promax").pattern)
    homes = np.where(sizes.max(axis=1) >= min(CLEAR_LOADING, sizes.max()), sizes.argmax(axis=1), -1)
    groups = [[j for j, home in zip(values, homes, strict=True) if home == k] for k in range(count)]
    numbered = enumerate(filter(None, groups), 1)
    return [(_("Factor {number}", number=number), own) for number, own in numbered]


def _contrary(columns: list[int], values: Mapping[int, Array]) -> list[int]:
    x = Block.of(np.column_stack([values[j] for j in columns]))
    return list(compress(columns, contrary_items(x.correlations)))


def _spelled(columns: Sequence[int], source: Questionnaire) -> str:
    """The shortest list that reads back as these columns."""
    if not columns:
        return ""
    for names in (source.codes, source.labels):
        spans = [f"{names[columns[0]]}:{names[columns[-1]]}"] if len(columns) > 2 else []
        for text in (*spans, ", ".join(names[j] for j in columns)):
            with suppress(InputError):
                if find_items(text, source, "") == list(columns):
                    return text
    return text
