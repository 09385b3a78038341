"""What people answered, in plain sentences."""

import numpy as np

from xlpls.analyses.survey.analysis import ExportAnalysis
from xlpls.analyses.survey.answers.choices import ChoiceShares, choice_shares
from xlpls.analyses.survey.answers.nps import counted_votes, nps_figures
from xlpls.analyses.survey.answers.tables import grids
from xlpls.analyses.survey.drivers.findings import MOST_DESCRIBED
from xlpls.analyses.survey.phrases import first_named, named
from xlpls.analyses.survey.segments.findings import who_differs
from xlpls.analyses.survey.study import is_two_valued
from xlpls.catalogue.finding import Finding, Findings
from xlpls.core.groups import LEVEL, standing_out, summarise, welch
from xlpls.language import N_, _, figure
from xlpls.reading.survey.scoring import Variable

MOST_NAMED = 3  # at each end of a ranking
LEAST_RANGE = 0.005  # means that lie closer would all be printed alike
MOST_CHOICE_FINDINGS = 6  # which, with the cautions, fill the first page
_ANSWERED = N_("{share:.0%} answered {answer} to {question}.")


def outcome_findings(a: ExportAnalysis) -> Findings:
    scored = a.nps_questions
    outcomes = [v for v in a.study.outcomes if v not in scored and a.study.used.any()]
    for outcome in outcomes[:MOST_DESCRIBED]:
        yield Finding(_("Outcome"), _outcome(a, outcome))


def _outcome(a: ExportAnalysis, outcome: Variable) -> str:
    study, name = a.study, named(outcome.label, 90, a.labels)
    [values] = study.each([outcome])
    if is_two_valued(outcome):
        # Of a yes or no that nobody affirmed, the highest value is still that of "Yes".
        high = max(outcome.entry.values.values(), default=np.nanmax(outcome.values))
        share = summarise([1.0 * (values == high)], study.weights).means[0, 0]
        if outcome.is_indicator and outcome.label != study.column_of(outcome).heading.label:
            return _("{share:.0%} chose {outcome}.", share=share, outcome=name)
        answer = outcome.high_answer or _answer_at(a, outcome, high)
        return _(_ANSWERED, share=share, answer=named(answer), question=name)
    mean, share = summarise([values, *study.top_two([outcome])], study.weights).means[:, 0]
    if not outcome.ends:
        return _("{outcome} averages {mean:,.2f}.", outcome=name, mean=mean)
    low, high = outcome.ends
    if not outcome.direction_known:
        sentence = N_(
            "{outcome} averages {mean:.2f} on a scale from {low:g} to {high:g}, where {high:g} "
            "is {answer}."
        )
    elif high - low > 2:
        sentence = N_(
            "{outcome} averages {mean:.2f} on a scale from {low:g} to {high:g}, and "
            "{share:.0%} give one of the top two answers."
        )
    else:
        sentence = N_(
            "{outcome} averages {mean:.2f} on a scale from {low:g} to {high:g}, and "
            "{share:.0%} give the top answer."
        )
    answer = named(outcome.high_answer)
    return _(sentence, outcome=name, answer=answer, mean=mean, share=share, low=low, high=high)


def _answer_at(a: ExportAnalysis, variable: Variable, value: float) -> str:
    """What the respondents who have this value wrote."""
    column = a.study.column_of(variable)
    return column.answers[int(column.index[np.argmax(variable.values == value)])]


def nps_findings(a: ExportAnalysis) -> Findings:
    for question in a.nps_questions[:MOST_DESCRIBED]:
        *_shares, score, lower, upper = nps_figures(a, question)[0]
        text = _(
            "The Net Promoter Score is {score:+.0f} (95% limits {lower:+.0f} to {upper:+.0f}), "
            "from {question}.",
            score=score,
            lower=lower,
            upper=upper,
            question=named(question.label, 120, a.labels),
        )
        yield Finding("NPS", text)
        for scores in a.counted([counted_votes(a, question)])[1:]:
            if welch(scores)[0, 3] < LEVEL:
                marks = standing_out(scores)[0]
                yield Finding("NPS", who_differs(a, "NPS", 100 * scores.means[0], marks, "+.0f"))


def rating_findings(a: ExportAnalysis) -> Findings:
    """The extremes within the largest grid, since importance does not compare with satisfaction."""
    study, scored = a.study, a.nps_questions
    rated = [v for v in study.items if v.ends and v.direction_known and v not in scored]
    each = [[item for item in grid.ratings if item in rated] for grid in grids(study)]
    items = max(each, key=len, default=[])
    means = summarise(study.each(items), study.weights).means[:, 0]
    order, count = np.argsort(-means, kind="stable"), min(MOST_NAMED, len(items) // 2)
    if not count or np.ptp(means) < LEAST_RANGE:
        return
    highest, lowest = (
        first_named(
            [items[j].label for j in own], [figure(means[j], ".2f") for j in own], 180, a.labels
        )
        for own in (order[:count], order[::-1][:count])
    )
    if len(items) == len(rated):
        yield Finding(_("Ratings"), _("The highest means are those of {items}.", items=highest))
    else:
        text = _(
            "Of the {count} items on the commonest scale, the highest means are those of {items}.",
            count=len(items),
            items=highest,
        )
        yield Finding(_("Ratings"), text)
    yield Finding(_("Ratings"), _("The lowest means are those of {items}.", items=lowest))


def leading_choices(a: ExportAnalysis) -> list[ChoiceShares]:
    """The choice questions that are the survey's result: where they outnumber its ratings.

    Those that only some were asked come last, and demographics only if there is nothing else.
    """
    found, ratings = choice_shares(a, True), sum(bool(v.ends) for v in a.study.described)
    opinions = [question for question in found if not question.is_demographic]
    if a.study.outcomes or (ratings and len(opinions) <= ratings):
        return []
    half = a.study.counted.sum() / 2
    ordered = sorted(opinions or found, key=lambda question: question.everyone.counts[0, 0] < half)
    return ordered[:MOST_CHOICE_FINDINGS]


def choice_findings(a: ExportAnalysis) -> Findings:
    labels = [question.label for question in choice_shares(a, True)]
    for question in leading_choices(a):
        shares, name = question.shares, named(question.label, 90, labels)
        if (yes := question.affirmed) is not None:
            answer = named(question.answers[yes])
            yield Finding(
                _("Choices"), _(_ANSWERED, share=shares[yes], answer=answer, question=name)
            )
            continue
        leading = np.argsort(-shares, kind="stable")[:MOST_NAMED].tolist()
        answers = first_named(
            [question.answers[j] for j in leading],
            [figure(shares[j], ".0%") for j in leading],
            among=question.answers,
        )
        text = _(
            "The commonest answers to {question} are {answers}.",
            question=name,
            answers=answers,
        )
        yield Finding(_("Choices"), text)
