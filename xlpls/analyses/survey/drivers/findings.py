"""What drives each outcome, and what to do about it, in plain sentences."""

import numpy as np

from xlpls.analyses.survey.analysis import Drivers, ExportAnalysis
from xlpls.analyses.survey.drivers import importance
from xlpls.analyses.survey.drivers.portfolio import (
    IMPROVE,
    STRENGTH,
    has_too_few,
    portfolio,
    verdicts,
)
from xlpls.analyses.survey.phrases import all_named, first_named, named
from xlpls.catalogue.finding import Finding, Findings, Rank, caution
from xlpls.language import N_, _, figure, sentences

MOST_DESCRIBED = 8
LOW_R2 = 0.2  # below which the items miss most of what moves the outcome
OVERFITTING = 0.15  # an R² that lies this far above Q² is not told
ENOUGH_FOR_AN_ITEM = 5  # respondents, the usual least for a regression's predictor
# An item may restate the outcome if it shares half its variance, and dwarfs the next of several.
RESTATING_CORRELATION, RESTATING_LEAD, FEWEST_TO_HIDE = 0.7, 2, 3


def driver_findings(a: ExportAnalysis) -> Findings:
    if not a.study.outcomes:
        text = _("To see what drives an outcome, such as overall satisfaction, name it with `y=`.")
        yield Finding(_("Drivers"), text, Rank.ADVICE)
        return
    d = a.drivers
    for k, name in enumerate(d.responses[:MOST_DESCRIBED]):
        if importance.predicts(d)[k]:
            yield from _explained(d, k)
            yield from _priorities(d, k)
            yield from _restatement(d, k)
        else:
            text = _(
                "The items predict {outcome} no better than its mean does, so they are not ranked.",
                outcome=named(name, 100, a.labels),
            )
            yield Finding(_("Drivers"), text)
    for question in [each for each in a.nps_questions if each in a.study.items][:1]:
        yield _may_be_outcome(named(question.label, among=a.labels))
    if importance.predicts(d).any() and has_too_few(d):
        yield caution(
            _(
                "With under 2 respondents for each item, the drivers' order is rough, and no "
                "strength or priority is named."
            )
        )
    elif importance.predicts(d).any() and d.x.effective_rows < ENOUGH_FOR_AN_ITEM * len(d.x.sd):
        yield caution(_("With under 5 respondents for each item, the drivers' order is rough."))


def _explained(d: Drivers, k: int) -> Findings:
    r2, q2 = importance.relative(d)[:, k].sum(), d.validated.q2[d.model.ncomp - 1, k]
    if r2 - q2 < OVERFITTING:
        sentence = N_(
            "Together the items account for {r2:.0%} of the variation in {outcome}, and for "
            "{q2:.0%} among respondents whom the model had not seen."
        )
    else:
        sentence = N_(
            "Together the items account for {q2:.0%} of the variation in {outcome}, among "
            "respondents whom the model had not seen."
        )
    text = _(sentence, outcome=named(d.responses[k], 80, d.data.labels), r2=r2, q2=q2)
    rest = _("So most of what moves it was not asked.") if r2 < LOW_R2 else ""
    yield Finding(_("Drivers"), sentences(text, rest))
    leading = importance.by_importance(d, k)[:3]
    shares = [figure(share, ".0%") for share in importance.shares(d)[leading, k]]
    names = first_named([d.data.x.names[j] for j in leading], shares, 205, d.data.labels)
    yield Finding(_("Drivers"), _("The largest shares of that go to {items}.", items=names))


def _priorities(d: Drivers, k: int) -> Findings:
    plan, found, order = portfolio(d, k), verdicts(d, k), importance.by_importance(d, k)
    names, outcome = d.data.x.names, named(d.responses[k], among=d.data.labels)
    if not d.data.outcomes_directed[k]:
        text = _(
            "No strength or priority is named, because it is not known which answer to {outcome} "
            "is the good one.",
            outcome=outcome,
        )
        yield Finding(_("Priorities"), text)
        return
    for verdict, sentence in (
        (IMPROVE, N_("Important for {outcome}, yet rated below average: {items}.")),
        (STRENGTH, N_("Important for {outcome}, and rated above average: {items}.")),
    ):
        if own := [names[j] for j in order if found[j] == verdict]:
            yield Finding(
                _(verdict),
                _(sentence, outcome=outcome, items=all_named(own, room=145, among=names)),
            )
    if any(found) and IMPROVE not in found:
        text = _(
            "No item is both clearly important for {outcome} and clearly rated below average, so "
            "none is named to improve first.",
            outcome=outcome,
        )
        yield Finding(_("Priorities"), text)
    if against := [names[j] for j in order if plan.lowers[j]]:
        text = _(
            "People who answer higher on {items} tend to answer lower on {outcome}.",
            items=all_named(against, room=125, among=names),
            outcome=outcome,
        )
        yield Finding(_("Drivers"), text)
    rated = ~np.isnan(plan.performance)
    if plan.is_mostly_reversed:
        text = _(
            "Most items run against {outcome}, so none gets a verdict. Where a low answer is the "
            "good one, to it or to them, mark that as reversed in the codebook.",
            outcome=outcome,
        )
        yield Finding(_("Direction"), text, Rank.ADVICE)
    elif against := [names[j] for j in order if plan.lowers[j] and rated[j]]:
        text = _(
            "These run against the outcome, so they get no verdict: {items}. Where a low answer is "
            "the good one, mark the item as reversed in the codebook.",
            items=all_named(against, room=110, among=names),
        )
        yield Finding(_("Direction"), text, Rank.ADVICE)


def _restatement(d: Drivers, k: int) -> Findings:
    """A second overall question, such as "Would you recommend us?", hides the real drivers."""
    correlations, own = importance.correlations(d)[:, k], importance.relative(d)[:, k]
    first, second = importance.by_importance(d, k)[:2]
    leads = len(own) > FEWEST_TO_HIDE and own[first] > RESTATING_LEAD * own[second]
    if leads and abs(correlations[first]) > RESTATING_CORRELATION:
        item = named(d.data.x.names[first], among=d.data.labels)
        yield caution(
            _(
                "{item} goes so closely with {outcome} (r = {r:.2f}) that it may only say the "
                "same thing, and hide the real drivers.",
                item=item,
                outcome=named(d.responses[k], among=d.data.labels),
                r=correlations[first],
            )
        )
        yield _may_be_outcome(item)


def _may_be_outcome(item: str) -> Finding:
    text = _("If {item} is an outcome itself, add it to `y=` or to `exclude=`.", item=item)
    return Finding(_("Drivers"), text, Rank.ADVICE)
