"""Which of a survey's items go together, and which go with none, in plain sentences."""

import numpy as np

from xlpls.analyses.common.correlations import (
    correlation_notes,
    is_smoothed,
    no_adequacy_after_smoothing,
)
from xlpls.analyses.common.factors import factor_cautions
from xlpls.analyses.survey.analysis import ExportAnalysis
from xlpls.analyses.survey.phrases import all_named, named
from xlpls.analyses.survey.structure import tables
from xlpls.catalogue.finding import Finding, Findings, Rank
from xlpls.core.groups import LEVEL
from xlpls.language import N_, _, figure

# Further groups are told among the notes, so that the answer stays short.
MOST_LEADING, MOST_TOLD = 3, 8
LEAST_KMO = 0.6  # the usual demand, and the foot of what Kaiser called mediocre
# An item is unrelated if its best correlation is negligible, or within 3 standard errors of 0.
NEGLIGIBLE_CORRELATION, CHANCE_Z = 0.1, 3
MOST_UNRELATED = 1 / 3  # of the items; where more are, the survey just has little structure


def structure_findings(a: ExportAnalysis) -> Findings:
    s = a.structure
    if has_groups(a):
        kmo, p = tables.adequacy(a).values[0, [0, 3]]
        is_doubtful = kmo < LEAST_KMO or p >= LEVEL
        yield from _groups(a, Rank.NOTE if is_doubtful else Rank.ANSWER)
        text = no_adequacy_after_smoothing() if is_smoothed(s.x) else _adequacy(kmo, p, is_doubtful)
        yield Finding(_("Structure"), text, Rank.NOTE)
    elif len(a.structure_items) > 2:
        yield Finding(_("Structure"), _("The items form no groups beyond what chance would give."))
    yield from _extraction(a)
    yield from correlation_notes(s.x, a.options.correlation)
    yield from _odd_items(a)


def _extraction(a: ExportAnalysis) -> Findings:
    if not tables.has_factors(a.options):
        return
    s, rotation = a.structure, tables.rotation_method(a.options)
    if a.options.extraction == "ml":
        text = _(
            "The groups are maximum likelihood factors, rotated by {rotation}.", rotation=rotation
        )
    else:
        text = _("The groups are principal axis factors, rotated by {rotation}.", rotation=rotation)
    yield Finding(_("Method"), text, Rank.NOTE)
    yield from factor_cautions(tables.rotation(s).model, s.data.x.names)


def has_groups(a: ExportAnalysis) -> bool:
    return bool(a.options.ncomp or (len(a.structure_items) > 2 and a.structure.parallel))


def _groups(a: ExportAnalysis, rank: Rank) -> Findings:
    s = a.structure
    found = tables.rotation(s)
    count, share = len(found.shares), found.shares.sum()
    if count > 1:
        sentence = N_(
            "The items fall into {count} groups that people answer alike, which hold {share:.0%} "
            "of their variation."
        )
    else:
        sentence = N_(
            "The items have one thing in common, which holds {share:.0%} of their variation."
        )
    yield Finding(_("Structure"), _(sentence, count=count, share=share), rank)
    if s.ncomp and s.ncomp != s.parallel:
        text = _(
            "{count} components were asked for, where parallel analysis finds {parallel}.",
            count=count,
            parallel=s.parallel,
        )
        yield Finding(_("Structure"), text, Rank.NOTE)
    rank = rank if count <= MOST_LEADING else Rank.NOTE
    for k, name in enumerate(tables.group_names(a)[:MOST_TOLD]):
        members = [s.data.x.names[j] for j in found.members(k)]
        if not np.isnan(alpha := tables.component_alpha(s, k)):
            names = all_named(members, room=180, among=a.labels)
            text = _("{items} go together (α = {alpha:.2f}).", items=names, alpha=alpha)
            yield Finding(name, text, rank)
        elif len(members) == 1:
            yield Finding(
                name, _("{item} stands alone.", item=named(members[0], 180, a.labels)), rank
            )


def _adequacy(kmo: float, p: float, is_doubtful: bool) -> str:
    if np.isnan(kmo):
        sentence = N_(
            "There is no KMO or Bartlett's test, because some items add up to others or too few "
            "people answered."
        )
    elif not is_doubtful:
        sentence = N_("The items suit this analysis: KMO {kmo:.2f}, Bartlett's test {p}.")
    else:
        sentence = N_(
            "The items have little in common, so their groups are uncertain: KMO {kmo:.2f}, "
            "Bartlett's test {p}."
        )
    significance = "p < 0.001" if p < 0.001 else f"p = {figure(p, '.3f')}"
    return _(sentence, kmo=kmo, p=significance)


def _odd_items(a: ExportAnalysis) -> Findings:
    s = a.structure
    labels = s.data.x.names
    for sides in tables.opposed_items(a)[:MOST_TOLD]:
        few, many = (all_named([labels[j] for j in side], (), 70, 48, labels) for side in sides)
        text = _(
            "Reverse-keyed items? Answers to {few} run against those to {many}. In the codebook, "
            "reverse the side where high is bad.",
            few=few,
            many=many,
        )
        yield Finding(_("Direction"), text, Rank.ADVICE)
    closest = np.abs(s.x.correlations - np.eye(len(a.structure_items))).max(axis=1)
    chance = max(NEGLIGIBLE_CORRELATION, CHANCE_Z / np.sqrt(s.x.effective_rows))
    bare = {a.coded.codebook[j].column for j in a.coded.bare}
    apart = [
        item.label
        for item, r in zip(a.structure_items, closest, strict=True)
        if r < chance and item.entry.column in bare
    ]
    if 0 < len(apart) <= MOST_UNRELATED * len(a.structure_items):
        text = _(
            "These numbers are related to no other item, and may be codes and not ratings: "
            "{items}. If so, leave them out.",
            items=all_named(apart, among=labels),
        )
        yield Finding(_("Check"), text, Rank.ADVICE)
