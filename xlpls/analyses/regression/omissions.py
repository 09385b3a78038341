"""What the model lacks, where the table holds a far better one: a text column, or interactions."""

from collections.abc import Iterator

import numpy as np

from xlpls.analyses.regression.analysis import RegressionAnalysis
from xlpls.analyses.regression.terms import with_terms
from xlpls.catalogue.analysis import shared
from xlpls.core.arrays import Array, column_squares, ratio
from xlpls.core.block import Block
from xlpls.core.validation.split import Split
from xlpls.language import _
from xlpls.reading.columns import categories
from xlpls.reading.columns.names import listed
from xlpls.reading.columns.usable import IS_DATE, IS_TEXT

# A text column is worth naming if it alone has at least this Q², and this many times the model's.
# Beside a model that works, it is more often a grade that was derived from the response.
LEAST_TEXT_Q2, TEXT_ADVANTAGE = 0.25, 2
# A column that gives a class exactly only restates it, as a sample's type does the class QC.
MOST_TEXT_Q2 = 1 - 1e-9
# A designed experiment is small, and has few factors, each at a few levels. A central composite
# design has five, and a Doehlert design seven.
MOST_RUNS, MOST_FACTORS, MOST_LEVELS = 300, 10, 7
# More terms are far better if they reach this Q², and leave at most this share of the PRESS.
LEAST_TERMS_Q2, PRESS_LEFT = 0.5, 0.5
# Either must also pass an F test, since a small table's Q² can be high by chance.
# An unreplicated design has so few degrees of freedom that even plain interactions only reach 1%.
TEXT_LEVEL, TERMS_LEVEL = 0.005, 0.01


def omissions(a: RegressionAnalysis) -> list[str]:
    """A caution for each, with the setting that mends it."""
    return [] if "terms" in a.options.unused else _omissions(a)


@shared
def _omissions(a: RegressionAnalysis) -> list[str]:
    return [*_text_column(a), *_more_terms(a)]


def _text_column(a: RegressionAnalysis) -> Iterator[str]:
    roles, y = a.data.roles, a.problem.y_block.values
    planner, found = a.fold_planner, []
    in_folds = {each.column for each in (planner.replicates, planner.drift) if each}
    for (frame, j), reason in roles.others.items() if roles else ():
        if reason not in (IS_TEXT, IS_DATE) or frame.names[j] in in_folds:
            continue
        levels = categories.levels(frame, j, a.data.rows.used)
        if len(levels) < 2 or not categories.are_few(levels, len(y)):
            continue
        members = np.nan_to_num(categories.indicators(frame, j, levels)[a.data.rows.used])
        q2 = _q2_of_means(members, y)
        restates = (q2 >= MOST_TEXT_Q2) & bool(a.data.classes)
        for k in np.flatnonzero((q2 >= LEAST_TEXT_Q2) & ~restates).tolist():
            is_better = q2[k] >= TEXT_ADVANTAGE * a.default_validation.q2[:, k].max()
            if is_better and _nested_p(members[:, :0], members, y[:, k]) < TEXT_LEVEL:
                found.append((q2[k], frame.names[j], a.responses[k]))
    if found:
        best, column, response = max(found)
        yield _(
            "{column} was left out, but by itself it predicts {response} far better than this "
            "model (Q² {q2:.2f}). To use it, name it in `x=` with the other predictors.",
            column=listed([column]),
            response=listed([response]),
            q2=best,
        )


def _q2_of_means(members: Array, y: Array) -> Array:
    """Each centred response's leave-one-out Q², predicted by the mean of the row's category."""
    sizes = members.sum(axis=0)
    others = (members @ (sizes - 1))[:, None]
    predicted = np.where(others > 0, (members @ (members.T @ y) - y) / others.clip(1), 0.0)
    return np.asarray(1 - column_squares(y - predicted) / column_squares(y))


def _more_terms(a: RegressionAnalysis) -> Iterator[str]:
    if a.data.classes or a.search or a.options.terms == "quadratic" or not _is_design(a):
        return
    kinds = ["interactions", "quadratic"][a.options.terms == "interactions" :]
    x, y, offer = a.x.values, a.problem.y, None
    now = best = a.default_validation.q2.max(axis=0)
    for terms in kinds:
        problem = with_terms(a.linear_problem, a.data.x, terms)
        wider = problem.x_block.values
        if wider.shape == x.shape:
            continue
        gaining = [k for k in range(y.shape[1]) if _terms_p(x, wider, y[:, k]) < TERMS_LEVEL]
        if not gaining:
            continue
        split = Split(problem, a.fold_planner.folds_for(problem).of_rows)
        q2 = a.validate(split, min(wider.shape[1], split.fewest_training_rows - 1)).q2.max(axis=0)
        for k in gaining:
            if q2[k] >= LEAST_TERMS_Q2 and 1 - q2[k] < PRESS_LEFT * (1 - best[k]):
                offer, best = (terms, k), np.maximum(best, q2)
    if offer:
        terms, k = offer
        yield _(
            "The factors' effects are not straight lines that add up. With `terms={terms}`, "
            "{response} is predicted far better: Q² rises from {now:.2f} to {q2:.2f}.",
            terms=terms,
            response=listed([a.responses[k]]),
            now=now[k],
            q2=best[k],
        )


def _is_design(a: RegressionAnalysis) -> bool:
    x = a.data.x
    if len(x.values) > MOST_RUNS or len(x.columns) > 2 * MOST_FACTORS:
        return False
    levels = max(len(np.unique(factor)) for factor in x.values.T)
    return len(set(x.columns)) <= MOST_FACTORS and levels <= min(MOST_LEVELS, len(x.values) / 2)


def _terms_p(x: Array, wider: Array, y: Array) -> float:
    """The p value of all the added terms or, where runs are few, of the best one."""
    added, left = wider[:, x.shape[1] :], _residuals(x, y)[0]
    new_parts = _residuals(x, added)[0]
    best = ratio((left @ new_parts) ** 2, column_squares(new_parts)).argmax()
    alone = _nested_p(x, np.column_stack([x, added[:, best]]), y) * added.shape[1]
    return 2 * min(_nested_p(x, wider, y), alone)  # Bonferroni's correction, twice


def _nested_p(fewer: Array, more: Array, y: Array) -> float:
    """The F test of two nested least squares models, each with an intercept."""
    from scipy.special import fdtrc

    (left, small), (still_left, large) = (_residuals(x, y) for x in (fewer, more))
    before, after = left @ left, still_left @ still_left
    added, freedom = large - small, len(y) - large
    rounding = 1e-20 * len(y) * y.var()
    if not (added > 0 and freedom > 0 and before > rounding):
        return 1.0
    statistic = (before - after) / added / (max(after, rounding) / freedom)
    return float(fdtrc(added, freedom, max(float(statistic), 0.0)))


def _residuals(x: Array, y: Array) -> tuple[Array, int]:
    """The residuals of least squares, and the number of coefficients that it could estimate."""
    x, y = Block.of(x).values, y - y.mean(axis=0)
    slopes, _squares, rank, _singular = np.linalg.lstsq(x, y, 1e-8)
    return y - x @ slopes, int(rank) + 1
