"""Survey formulas that describe the ratings: their means, and the share of each answer."""

import re
from collections import Counter
from dataclasses import dataclass

import numpy as np

from xlpls.analyses.survey.analysis import SURVEY, ExportAnalysis
from xlpls.analyses.survey.answers.reversal import point_of
from xlpls.analyses.survey.answers.scores import no_ratings
from xlpls.analyses.survey.phrases import BAR_LABEL, fitted
from xlpls.analyses.survey.study import Study, scale_ends
from xlpls.catalogue.formula import Topic, formula
from xlpls.catalogue.table import Table
from xlpls.cells import as_number
from xlpls.core.arrays import Array, ratio
from xlpls.core.groups import summarise
from xlpls.errors import InputError
from xlpls.language import N_, _, bracketed
from xlpls.reading.survey.answers import parse
from xlpls.reading.survey.scoring import Variable

BANDS = ("lowest", "low", "middle", "high", "highest")


@dataclass(frozen=True, eq=False)
class RatingGrid:
    """The ratings that have the same answers."""

    ratings: list[Variable]
    wordings: dict[int, str]  # of each point, from the lowest up
    question: str = ""  # that all its ratings stand under, if there is one

    @property
    def has_outcome(self) -> bool:
        return self.ratings[0].is_outcome  # since outcomes come first


def grids(study: Study) -> list[RatingGrid]:
    """The largest first."""
    alike: dict[object, list[Variable]] = {}
    for rating in study.described:
        if rating.ends:
            key = frozenset(rating.entry.values.items()), rating.entry.reversed
            alike.setdefault(key, []).append(rating)
    found = [
        RatingGrid(own, _wordings(study, own), _question(study, own)) for own in alike.values()
    ]
    return sorted(found, key=lambda grid: -len(grid.ratings))


def _question(study: Study, ratings: list[Variable]) -> str:
    """In a 问卷星 export only a grid's first column spells the question out."""
    headings = [study.column_of(rating).heading for rating in ratings]
    if len({heading.question for heading in headings}) > 1 or len(ratings) < 2:
        return ""
    return next((heading.stem for heading in headings if heading.stem), "").rstrip(":：")


def _wordings(study: Study, ratings: list[Variable]) -> dict[int, str]:
    """Of several spellings of an answer, the commonest."""
    counts: Counter[str] = Counter()
    for rating in ratings:
        counts.update(study.column_of(rating).counts)
    wordings = {}
    for answer in sorted(ratings[0].entry.values, key=counts.__getitem__):
        point = int(np.floor(point_of(ratings[0], answer) + 0.5))
        wordings[point] = _wording(answer, point)
    return dict(sorted(wordings.items()))


def _wording(answer: str, point: int) -> str:
    """The answer as it was given, but with no number that belies the point at which it counts."""
    label = parse(answer)
    if not label or label.number is None or abs(label.number - point) <= 0.5:
        return answer if as_number(answer) is None else str(point)
    if label.words:
        return f"{point} = {label.text}"
    return bracketed(str(point), _("answered {number:g}", number=label.number))


def _chosen_grid(a: ExportAnalysis) -> RatingGrid:
    """The one that the option `grid` numbers, or else all the ratings as one."""
    found = grids(a.study)
    if not found:
        raise no_ratings(a)
    if a.options.grid and a.options.grid > len(found):
        raise InputError(_("grid must be a number from 1 to {count}.", count=len(found)))
    if a.options.grid or len(found) == 1:
        return found[(a.options.grid or 1) - 1]
    points = sorted({point for grid in found for point in grid.wordings})
    ratings = [variable for variable in a.study.described if variable.ends]
    return RatingGrid(ratings, {point: str(point) for point in points})


@formula(
    SURVEY,
    "ITEMS",
    Topic.DATA,
    N_(
        "For each outcome and item of a survey export: how many answered, the mean, the standard "
        "deviation, the top-two-box share, and the ends of its scale."
    ),
)
def items(a: ExportAnalysis) -> Table:
    study, variables = a.study, a.study.described
    if not variables:
        raise no_ratings(a)
    found, ends = summarise(study.each(variables), study.weights), scale_ends(variables)
    columns = {
        _("Answered"): found.counts,
        _("No answer"): study.used.sum() - found.counts,
        _("Mean"): found.means,
        _("Standard deviation"): np.sqrt(
            found.spreads * found.counts / np.maximum(found.counts - 1, 1)
        ),
        _("Top two"): summarise(study.top_two(variables), study.weights).means,
        _("Scale from"): ends[:, 0],
        _("Scale to"): ends[:, 1],
    }
    return a.by_item(variables, columns)


@formula(
    SURVEY,
    "DISTRIBUTION",
    Topic.DATA,
    N_(
        "The share of each rating's answers on each point of its scale, from a survey export. "
        "Where there are several scales, grid=1 gives the commonest under its own wordings."
    ),
)
def distribution(a: ExportAnalysis) -> Table:
    grid = _chosen_grid(a)
    points, ends = np.array(list(grid.wordings)), scale_ends(grid.ratings)
    shares = [
        _shares(np.floor(values + 0.5), points, a.study.weights)
        for values in a.study.each(grid.ratings)
    ]
    is_on_scale = (ends[:, :1] - 0.5 < points) & (points <= ends[:, 1:] + 0.5)
    labels = [rating.label for rating in grid.ratings]
    return Table(
        _("Item"), [*grid.wordings.values()], labels, np.where(is_on_scale, shares, np.nan)
    )


def _shares(values: Array, points: Array, weights: Array | None) -> Array:
    """Of those who answered, at each of these rising points."""
    answered = ~np.isnan(values)
    places = np.searchsorted(points, values[answered])
    totals = np.bincount(places, None if weights is None else weights[answered], len(points))
    return ratio(totals, totals.sum(), np.nan)


@formula(
    SURVEY,
    "PLOT_ANSWERS",
    Topic.CHARTS,
    N_(
        "For a diverging bar chart: each rating's answers in five bands, after a spacer that "
        "centres them. Outcomes come first, then the items from the best rated down."
    ),
    columns=("spacer", *BANDS),
)
def plot_answers(a: ExportAnalysis) -> Table:
    grid = _chosen_grid(a)
    ratings = grid.ratings
    shares = np.array(
        [
            _shares(_bands(values, ends), np.arange(float(len(BANDS))), a.study.weights)
            for values, ends in zip(a.study.each(ratings), scale_ends(ratings), strict=True)
        ]
    )
    left = shares @ [1, 1, 0.5, 0, 0]
    is_item = np.array([not rating.is_outcome for rating in ratings])
    order = np.lexsort((left, is_item))[: a.options.most]
    is_one_scale = a.options.grid or len(grids(a.study)) == 1
    names = [_("Lowest"), _("Low"), _("Middle"), _("High"), _("Highest")]
    # The spacer's name is blank, since Calc would drop the wrong entry from the legend.
    return Table(
        _("Item"),
        [" ", *(_band_names(grid) if is_one_scale else names)],
        [fitted(ratings[j].label, BAR_LABEL, a.labels) for j in order],
        np.column_stack([1 - left, shares])[order],
    )


def _bands(values: Array, ends: Array) -> Array:
    """0 to 4. The outer bands hold a scale's end point or, from six points up, its last two."""
    offset, reach = values - ends.mean(), (ends[1] - ends[0]) / 2
    is_outer = np.abs(offset) >= (reach - 1 if reach > 2 else reach)
    return np.asarray(2 + np.sign(offset) * np.where(is_outer, 2, 1))


def _band_names(grid: RatingGrid) -> list[str]:
    """The answers' own words. A band that the scale lacks has none."""
    bands = _bands(np.array([*grid.wordings], dtype=float), scale_ends(grid.ratings)[0])
    names = []
    for band in range(len(BANDS)):
        own = [word for word, b in zip(grid.wordings.values(), bands, strict=True) if b == band]
        ends = dict.fromkeys(own[:1] + own[-1:])
        names.append(" – ".join(fitted(re.split(" [(]|（", end)[0], 32) for end in ends) or " ")
    return names
