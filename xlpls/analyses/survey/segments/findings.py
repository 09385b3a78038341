"""How the segments differ, in plain sentences."""

import numpy as np

from xlpls.analyses.survey.analysis import ExportAnalysis
from xlpls.analyses.survey.phrases import all_named, named
from xlpls.analyses.survey.segments import tables
from xlpls.catalogue.finding import Finding, Findings, Rank, caution
from xlpls.core.arrays import Array
from xlpls.core.groups import LEVEL, holm, standing_out, welch
from xlpls.language import N_, _, sentences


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
        yield from (Finding(_("Segments"), text) for text in _differences(a, leading))


def _differences(a: ExportAnalysis, leading: int) -> list[str]:
    means, labels = tables.means(a), [variable.label for variable in a.study.described]
    p, subject = holm(welch(means)[:, 3]), named(labels[leading])
    others = [labels[j] for j in np.argsort(p, kind="stable") if p[j] < LEVEL and j != leading]
    if p[leading] < LEVEL:
        told = [who_differs(a, subject, means.means[leading], standing_out(means)[leading], ".2f")]
        if others:
            told += [_("The segments also differ on {items}.", items=all_named(others, room=200))]
        return told
    if others:
        return [
            _(
                "The segments show no clear difference on {outcome}, but they do on {items}.",
                outcome=subject,
                items=all_named(others),
            )
        ]
    column = named(a.segments.title)
    return [_("By {column}, no mean differs by more than chance could explain.", column=column)]


def who_differs(a: ExportAnalysis, measure: str, values: Array, marks: Array, style: str) -> str:
    """Names only the segments that stand out: the extreme one is often just the smallest."""
    told = [
        _("{measure} differs by {column}.", measure=measure, column=named(a.segments.title, 32))
    ]
    for side, sentence in (
        (1, N_("It is clearly higher in {segments}.")),
        (-1, N_("It is clearly lower in {segments}.")),
    ):
        if own := [k for k in np.argsort(-side * values).tolist() if marks[k] == side]:
            names = [a.segments.names[k] for k in own]
            asides = [f"{values[k]:{style}}" for k in own]
            told.append(_(sentence, segments=all_named(names, asides, room=55, longest=24)))
    return sentences(*told)
