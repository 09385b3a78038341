"""Which of a survey's items go together, and which go with none, in plain sentences."""

import numpy as np

from xlpls.analyses.common.correlations import correlation_notes
from xlpls.analyses.survey.analysis import ExportAnalysis
from xlpls.analyses.survey.phrases import all_named, named
from xlpls.analyses.survey.structure import tables
from xlpls.catalogue.finding import Finding, Findings, Rank
from xlpls.language import N_, _

# Further groups are told among the notes, so that the answer stays short.
MOST_LEADING, MOST_TOLD = 3, 8


def structure_findings(a: ExportAnalysis) -> Findings:
    s = a.structure
    if has_groups(a):
        kmo, p = tables.adequacy(a).values[0, [0, 3]]
        is_doubtful = kmo < 0.6 or p >= 0.05
        yield from _groups(a, Rank.NOTE if is_doubtful else Rank.ANSWER)
        yield Finding(_("Structure"), _adequacy(kmo, p, is_doubtful), Rank.NOTE)
    elif len(a.structure_items) > 2:
        yield Finding(_("Structure"), _("The items form no groups beyond what chance would give."))
    yield from correlation_notes(s.x, a.options.correlation)
    yield from _odd_items(a)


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
            names = all_named(members, room=180)
            text = _("{items} go together (α = {alpha:.2f}).", items=names, alpha=alpha)
            yield Finding(name, text, rank)
        elif len(members) == 1:
            yield Finding(name, _("{item} stands alone.", item=named(members[0], 180)), rank)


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
    significance = "p < 0.001" if p < 0.001 else f"p = {p:.3f}"
    return _(sentence, kmo=kmo, p=significance)


def _odd_items(a: ExportAnalysis) -> Findings:
    s = a.structure
    if names := [s.data.x.names[j] for j in tables.reverse_keyed(a)]:
        text = _(
            "These look reverse-keyed, since they run against the items they go with: {items}. If "
            "so, mark them as reversed in the codebook.",
            items=all_named(names),
        )
        yield Finding(_("Direction"), text, Rank.ADVICE)
    closest = np.abs(s.x.correlations - np.eye(len(a.structure_items))).max(axis=1)
    chance = max(0.1, 3 / np.sqrt(s.x.effective_rows))
    bare = {a.coded.codebook[j].column for j in a.coded.bare}
    apart = [
        item.label
        for item, r in zip(a.structure_items, closest, strict=True)
        if r < chance and item.entry.column in bare
    ]
    if 0 < len(apart) <= len(a.structure_items) / 3:
        text = _(
            "These numbers are related to no other item, and may be codes and not ratings: "
            "{items}. If so, leave them out.",
            items=all_named(apart),
        )
        yield Finding(_("Check"), text, Rank.ADVICE)
