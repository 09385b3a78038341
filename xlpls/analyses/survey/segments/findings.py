"""How the segments differ, in plain sentences."""

import numpy as np

from xlpls.analyses.survey.analysis import ExportAnalysis
from xlpls.analyses.survey.answers.choices import choice_shares
from xlpls.analyses.survey.phrases import all_named, named
from xlpls.analyses.survey.segments import tables
from xlpls.analyses.survey.segments.choices import Difference, differences
from xlpls.analyses.survey.study import is_share
from xlpls.catalogue.finding import Finding, Findings, Rank, caution
from xlpls.core.arrays import Array
from xlpls.core.groups import LEVEL, holm, standing_out, welch
from xlpls.language import N_, _, figure, sentences

MOST_CHOICE_DIFFERENCES = 3  # that get a sentence of their own
SEGMENT_NAME = 24  # characters, so that a sentence has room for several


def segment_findings(a: ExportAnalysis) -> Findings:
    if not a.options.by:
        return
    column, least = named(a.segments.title), a.options.min_base
    if len(a.segments.names) < 2:
        yield caution(
            _(
                "The segments of {column} are not compared, because that would reveal the answers "
                "of fewer than {least} people.",
                column=column,
                least=least,
            )
        )
        return
    if a.segments.too_small:
        text = _(
            "Segments of fewer than {least} people have no figures of their own. There are "
            "{count} of those.",
            least=least,
            count=a.segments.too_small,
        )
        yield Finding(_("Segments"), text, Rank.NOTE)
    if a.study.described and (leading := tables.headline(a)) is not None:
        yield from (Finding(_("Segments"), text) for text in _mean_differences(a, leading))
    yield from _choice_differences(a)


def _mean_differences(a: ExportAnalysis, leading: int) -> list[str]:
    means, labels = tables.means(a), [variable.label for variable in a.study.described]
    p, subject = holm(welch(means)[:, 3]), named(labels[leading], among=labels)
    others = [labels[j] for j in np.argsort(p, kind="stable") if p[j] < LEVEL and j != leading]
    if p[leading] < LEVEL:
        style = ".0%" if is_share(a.study.described[leading]) else ".2f"
        told = [who_differs(a, subject, means.means[leading], standing_out(means)[leading], style)]
        if others:
            items = all_named(others, room=200, among=labels)
            told += [_("The segments also differ on {items}.", items=items)]
        return told
    if others:
        return [
            _(
                "The segments show no clear difference on {outcome}, but they do on {items}.",
                outcome=subject,
                items=all_named(others, among=labels),
            )
        ]
    column = named(a.segments.title)
    return [_("By {column}, no mean differs by more than chance could explain.", column=column)]


def _choice_differences(a: ExportAnalysis) -> Findings:
    found, labels = differences(a), [question.label for question in choice_shares(a, True)]
    for each in found[:MOST_CHOICE_DIFFERENCES]:
        lead = _differs(a, named(each.question.label, among=labels))
        yield Finding(_("Segments"), sentences(lead, _contrast(a, each) if each.answers else ""))
    if others := [each.question.label for each in found[MOST_CHOICE_DIFFERENCES:]]:
        items = all_named(others, room=200, among=labels)
        yield Finding(_("Segments"), _("The segments also differ on {items}.", items=items))
    if labels and not found:
        text = _(
            "By {column}, no choice differs by more than chance could explain.",
            column=named(a.segments.title),
        )
        yield Finding(_("Segments"), text, Rank.NOTE if a.study.described else Rank.ANSWER)


def _contrast(a: ExportAnalysis, difference: Difference) -> str:
    """The answer that differs most, in the segments that lie most clearly above and below."""
    question, names = difference.question, a.segments.names
    j = difference.answers[0]
    high, low = np.nanargmax(difference.residuals[j]), np.nanargmin(difference.residuals[j])
    return _(
        "{high_share:.0%} in {high} chose {answer}, against {low_share:.0%} in {low}.",
        answer=named(question.answers[j], 44, question.answers),
        high=named(names[high], SEGMENT_NAME, names),
        low=named(names[low], SEGMENT_NAME, names),
        high_share=question.segment_shares[j, high],
        low_share=question.segment_shares[j, low],
    )


def _differs(a: ExportAnalysis, measure: str) -> str:
    return _("{measure} differs by {column}.", measure=measure, column=named(a.segments.title, 32))


def who_differs(a: ExportAnalysis, measure: str, values: Array, marks: Array, style: str) -> str:
    """Names only the segments that stand out: the extreme one is often just the smallest."""
    told = [_differs(a, measure)]
    for side, sentence in (
        (1, N_("It is clearly higher in {segments}.")),
        (-1, N_("It is clearly lower in {segments}.")),
    ):
        if own := [k for k in np.argsort(-side * values).tolist() if marks[k] == side]:
            names = [a.segments.names[k] for k in own]
            asides = [figure(values[k], style) for k in own]
            segments = all_named(names, asides, 55, SEGMENT_NAME, a.segments.names)
            told.append(_(sentence, segments=segments))
    return sentences(*told)
