"""What a client's copy may be made from: questions that single out no small group."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import compress, groupby

import numpy as np

from xlpls.analyses.survey.phrases import all_named, named
from xlpls.analyses.survey.privacy.small_groups import (
    Segments,
    partitions,
    shown_groups,
    with_others,
)
from xlpls.analyses.survey.study import Study, is_two_valued, select
from xlpls.core.arrays import Mask
from xlpls.errors import InputError
from xlpls.language import _, bracketed
from xlpls.reading.survey.questions.choice_questions import ChoiceQuestion
from xlpls.reading.survey.reader import Coded
from xlpls.reading.survey.scoring import Variable


def study_for_client(coded: Coded, min_base: int) -> Study:
    """The study without the variables that would reveal a small group."""
    study = select(coded)
    if study.used.sum() < min_base:
        raise InputError(
            _(
                "A client's copy shows no group of fewer than {least} people, and only {count} "
                "respondents can be analysed. To send it all the same, lower `min_base`.",
                least=min_base,
                count=int(study.used.sum()),
            )
        )
    columns = [list(own) for _column, own in groupby(coded.variables, lambda v: v.entry.column)]
    outcomes = [own for own in columns if own[0].is_outcome and not _are_opinions(own)]
    for own in outcomes:
        if not any(_safe_variables(own, study.used, min_base)):
            raise InputError(
                _(
                    "A client's copy shows no group of fewer than {least} people, and fewer than "
                    "that gave one of the answers to {outcome}. Choose another outcome, or lower "
                    "`min_base`.",
                    least=min_base,
                    outcome=named(own[0].entry.label),
                )
            )
    sides = [who for own in outcomes for who in _sides(own, study.used, min_base)]
    kept = [
        variable
        for own in columns
        if own[0].is_outcome or not _has_small_cell(own, sides, study.used, min_base)
        for variable in _safe_variables(own, study.used, min_base)
    ]
    if len(kept) == len(coded.variables):
        return study
    # With fewer items, other respondents may be left out.
    return study_for_client(replace(coded, variables=kept), min_base)


def _safe_variables(variables: list[Variable], used: Mask, min_base: int) -> Iterator[Variable]:
    """Those of one column.

    An item of two values parts the respondents into two groups, and its correlation with the
    outcome gives the mean of each.
    """
    answered = used & ~np.isnan(variables[0].values)
    if answered.sum() < min_base:
        return
    if _are_opinions(variables):
        yield from variables
        return
    chosen = _chosen(variables, answered)
    for places in partitions(chosen):
        sizes = [int(chosen[j].sum()) for j in places]
        shown = shown_groups(sizes, min_base, hidden=answered.sum() - sum(sizes))
        yield from (variables[j] for j in compress(places, shown))


def _has_small_cell(variables: list[Variable], sides: list[Mask], used: Mask, least: int) -> bool:
    """Whether a choice has few people on one of the `sides` of a yes/no outcome.

    The correlation of two such variables, with their shares, gives their whole cross-table.
    """
    if not sides or _are_opinions(variables):
        return False
    groups = _sides(variables, used, least)
    return any(0 < (who & side).sum() < least for who in groups for side in sides)


def _sides(variables: list[Variable], used: Mask, least: int) -> list[Mask]:
    """Who has the higher, and who the lower, of each variable's two values, unless too few do."""
    answered = used & ~np.isnan(variables[0].values)
    sides = (side for who in _chosen(variables, answered) for side in (who, answered & ~who))
    return [side for side in sides if side.sum() >= least]


def _chosen(variables: list[Variable], answered: Mask) -> list[Mask]:
    """Who has the higher of each variable's two values."""
    return [answered & (each.values > np.nanmin(each.values)) for each in variables]


def _are_opinions(variables: list[Variable]) -> bool:
    """Whether a column is a rating or a number, and so no group of people."""
    first, *others = variables
    return not others and not is_two_valued(first)


def shown_means(study: Study, segments: Segments, variable: Variable, has_figures: Mask) -> Mask:
    """The segments in which a variable's mean is no small count of people in disguise."""
    own = [each for each in study.described if each.entry.column == variable.entry.column]
    if variable.is_indicator and not variable.is_outcome:
        return np.zeros_like(has_figures)  # its shares stand among the choices
    if _are_opinions(own):
        return has_figures
    answered = study.used & ~np.isnan(variable.values)
    shown = segments.shown_shares(_chosen(own, answered), answered, has_figures)
    return np.asarray(shown[own.index(variable)])


def pooled(question: ChoiceQuestion, counted: Mask, min_base: int) -> ChoiceQuestion:
    """The question without the answers that a small group gave, or that all but such a one did."""
    answered = question.answered & counted
    choices = {name: who & answered for name, who in question.choices.items()}
    common = {name: who for name, who in choices.items() if who.sum() >= min_base}
    if len(partitions([*choices.values()])) > 1:
        base = answered.sum()
        nearly_all = [name for name, who in common.items() if 0 < base - who.sum() < min_base]
        common = {name: who for name, who in common.items() if name not in nearly_all}
        if nearly_all:
            aside = _("nearly all chose {answers}", answers=all_named(nearly_all))
            question = replace(question, label=bracketed(question.label, aside))
    elif common and (rest := answered & ~np.any([*common.values()], axis=0)).any():
        if rest.sum() >= min_base:
            common[_("Other answers")] = rest | common.get(_("Other answers"), False)
        else:
            smallest = min(common, key=lambda name: int(common[name].sum()))
            common[with_others(smallest)] = common.pop(smallest) | rest
    return replace(question, answered=answered, choices=common)
