"""A first model for the user to edit, from the grids, the items' names or the factors."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import compress, groupby

import numpy as np

from xlpls.analyses.common.factors import factor_model
from xlpls.analyses.paths.model import MOST_CONSTRUCTS, MOST_ITEMS, find_items
from xlpls.analyses.paths.model_table import ModelRow
from xlpls.analyses.paths.questionnaire import Questionnaire
from xlpls.analyses.survey.phrases import fitted, text_width
from xlpls.core.arrays import Array
from xlpls.core.block import Block
from xlpls.core.factors import parallel_count
from xlpls.core.paths.measurement import CLEAR_LOADING, contrary_items
from xlpls.core.pca import fit_pca
from xlpls.errors import InputError
from xlpls.language import N_, _
from xlpls.reading.columns.names import distinct

_NAME_WIDTH = 32  # letters, which fit a box of the diagram
_MOST_LETTERS = 250  # of a list, since a formula's cell holds 255
_SHORT_NAME = 24  # letters of a long question, where they tell it from the others
# The name of an item's scale, as in sat1, SAT_02, sat3r and Pe1_Waiting_time.
_PREFIX = re.compile(r"(\D+?)[-_. ]?\d+[_-]?[rR]?|([A-Za-z]+\d+)_\D.*")
# These number a questionnaire's questions, whatever they are about.
_NO_SCALE = frozenset({"q", "v", "x", "var", "item", "question", "問", "設問", "题", "问题"})
_GRID_NUMBER = re.compile(r"[A-Za-z]?\d+")  # Q5, which says less than its text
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
    answers = source.answers(ratings) if ratings else None
    usable = _mostly_complete(answers.values, ratings) if answers else {}
    if not answers or len(usable) < 2:
        raise InputError(
            _(
                "No model can be drafted, because fewer than 2 columns hold ratings that most "
                "respondents gave. Check the range, or give a table of constructs and their items."
            )
        )
    scales = dict(zip(ratings, map(str, answers.ends), strict=True))
    groups, basis = _by_names(source, {j: scales[j] for j in usable}), _BY_NAMES
    if not groups:
        groups, basis = _by_factors(usable, seed), _BY_FACTORS
    groups = groups[:MOST_CONSTRUCTS]
    names = distinct([fitted(name, _NAME_WIDTH) for name, _own in groups])
    starts = [re.split("[,，、:：;；]", label)[0][:_SHORT_NAME] for label in source.labels]
    rows = [
        ModelRow(
            name,
            _spelled(own, source, starts),
            reversed=_spelled(_contrary(own, usable), source, starts),
            number=number,
        )
        for number, (name, (_name, own)) in enumerate(zip(names, groups, strict=True), 2)
    ]
    used = {j for _name, own in groups for j in own}
    return Draft(rows, basis, [source.labels[j] for j in source.ratings if j not in used])


def _mostly_complete(values: Array, ratings: list[int]) -> dict[int, Array]:
    """The best answered columns that half the respondents have in full, with their values."""
    missing = np.isnan(values[~np.isnan(values).all(axis=1)])
    order = np.argsort(missing.sum(axis=0), kind="stable")
    incomplete = np.logical_or.accumulate(missing[:, order], axis=1).sum(axis=0)
    kept = np.sort(order[2 * incomplete <= len(missing)])
    complete = values[:, kept][~np.isnan(values[:, kept]).any(axis=1)]
    pairs = zip(kept.tolist(), complete.T, strict=True)
    return {ratings[k]: column for k, column in pairs if column.size and np.ptp(column)}


def _by_names(source: Questionnaire, scales: Mapping[int, str]) -> list[tuple[str, list[int]]]:
    """Nothing, unless grids and names sort most items into two or more groups.

    Another item stands alone if it is on the rating scale of a group. If not, it is likely a code.
    """
    groups = defaultdict(list)
    for j in scales:
        groups[source.grids[j] or _prefix(source.codes[j]) or source.labels[j]].append(j)
    shared = [own for own in groups.values() if len(own) > 1]
    if len(shared) < 2 or 2 * sum(map(len, shared)) <= len(scales):
        return []
    usual = {scales[j] for own in shared for j in own}
    return [
        (_group_name(key, source.stems[own[0]]) if len(own) > 1 else source.labels[own[0]], own)
        for key, own in groups.items()
        if scales[own[0]] in usual
    ]


def _prefix(code: str) -> str:
    found = _PREFIX.fullmatch(code)
    prefix = (found[1] or found[2]) if found else ""
    return "" if prefix.casefold() in _NO_SCALE else prefix


def _group_name(key: str, stem: str) -> str:
    """A grid's question, unless that is long and the grid has a code such as PHQ9."""
    is_telling = text_width(stem) <= _NAME_WIDTH or _GRID_NUMBER.fullmatch(key)
    return (stem if stem and is_telling else key).rstrip(":：")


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


def _spelled(columns: Sequence[int], source: Questionnaire, starts: list[str]) -> str:
    """A list that reads back as these columns, with first:last for three or more in a row.

    `starts` holds the first words of each column's label.
    """
    runs = [
        [j for _k, j in run] for _key, run in groupby(enumerate(columns), lambda p: p[1] - p[0])
    ]
    found = []
    for names in (source.codes, starts, source.labels):
        spans = [
            f"{names[run[0]]}:{names[run[-1]]}" if run[2:] else ", ".join(names[j] for j in run)
            for run in runs
        ]
        for text in (", ".join(spans), ", ".join(names[j] for j in columns)):
            with suppress(InputError):
                found += [text] if find_items(text, source, "") == list(columns) else []
            if found and len(found[-1]) <= _MOST_LETTERS:
                return found[-1]
    return min(found, key=len, default=text)
