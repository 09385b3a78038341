"""What a survey shows, and what was done to its answers, in plain sentences."""

import numpy as np

from xlpls.analyses.common.findings import ignored_options
from xlpls.analyses.survey import drivers, structure
from xlpls.analyses.survey.analysis import SURVEY_ROTATED, Drivers, ExportAnalysis
from xlpls.analyses.survey.notes import sample_notes, some_of
from xlpls.analyses.survey.reading_notes import reading_notes
from xlpls.analyses.survey.segments import segment_means, segment_size
from xlpls.catalogue.finding import Rank, Sentences, caution, findings_table, ranked
from xlpls.catalogue.formula import Topic, formula
from xlpls.catalogue.table import Table
from xlpls.core.arrays import Array
from xlpls.language import N_, _
from xlpls.reading.names import listed
from xlpls.reading.survey.study import Study, scale_ends, top_two_shares, weighted_means

MOST_DESCRIBED = 8


@formula(
    SURVEY_ROTATED,
    "FINDINGS",
    Topic.OVERVIEW,
    N_("What a survey export shows, and how its answers were read, in plain sentences."),
)
def findings(a: ExportAnalysis) -> Table:
    notes = [*ranked(Rank.NOTE, sample_notes(a)), *reading_notes(a.coded)]
    if a.lacks:
        return findings_table([caution(a.lacks)], notes)
    answers = [*_outcomes(a), *_ratings(a), *_structure(a), *_segments(a), *_odd_items(a)]
    return findings_table(ranked(Rank.ANSWER, answers), notes, ignored_options(a.options))


def _outcomes(a: ExportAnalysis) -> Sentences:
    if not a.study.outcomes:
        yield _("Drivers"), _("No outcome was chosen, so there is no analysis of drivers.")
        return
    d = a.drivers
    for k, name in enumerate(d.responses[:MOST_DESCRIBED]):
        figures = {
            "outcome": listed([name]),
            "q2": d.validated.q2[d.model.ncomp - 1, k],
            "r2": drivers.importance(d)[1][:, k].sum(),
        }
        if not drivers.predicts(d)[k]:
            text = _(
                "The items predict {outcome} no better than its mean does (cross-validated Q² "
                "{q2:.2f}), so they are not ranked.",
                **figures,
            )
            yield _("Drivers"), text
            continue
        text = _(
            "The items explain {r2:.0%} of the variation in {outcome}, and {q2:.0%} in "
            "cross-validation. Largest shares of that: {items}.",
            items=_leading(d, k),
            **figures,
        )
        yield _("Drivers"), text
        yield from _priorities(d, k)
        yield from _restatement(d, k)
    if d.x.effective_rows < 5 * len(d.x.sd):
        text = _("With under 5 respondents for each item, the weights are rough and R² too high.")
        yield _("Caution"), text


def _leading(d: Drivers, k: int) -> str:
    plan = drivers.portfolio(d, k)
    order = np.argsort(-plan.importance, kind="stable")[:3]
    return ", ".join(f"{listed([d.data.x.names[j]])} ({plan.importance[j]:.0%})" for j in order)


def _priorities(d: Drivers, k: int) -> Sentences:
    plan = drivers.portfolio(d, k)
    order, quadrants = np.argsort(-plan.importance, kind="stable"), np.array(plan.quadrants)
    weak, strong = drivers.QUADRANTS[1]
    for topic, among, sentence in (
        (
            weak,
            quadrants == weak,
            N_("Important for {outcome}, and rated below average: {items}."),
        ),
        (
            strong,
            quadrants == strong,
            N_("Important for {outcome}, and rated above average: {items}."),
        ),
        (
            N_("Drivers"),
            plan.lowers,
            N_("Higher answers to these go with a lower {outcome}: {items}."),
        ),
    ):
        if names := [d.data.x.names[j] for j in order if among[j]]:
            yield _(topic), _(sentence, outcome=listed([d.responses[k]]), items=some_of(names, 4))


def _restatement(d: Drivers, k: int) -> Sentences:
    """A second overall question, such as "Would you recommend us?", hides the real drivers."""
    correlations, weights = (part[:, k] for part in drivers.importance(d))
    second, first = np.argsort(weights)[-2:]
    if len(weights) > 3 and abs(correlations[first]) > 0.7 and weights[first] > 2 * weights[second]:
        text = _(
            "{item} goes so closely with {outcome} (r = {r:.2f}) that it may be an outcome "
            "itself. If so, choose it as one, or leave it out.",
            item=listed([d.data.x.names[first]]),
            outcome=listed([d.responses[k]]),
            r=correlations[first],
        )
        yield _("Check"), text


def _ratings(a: ExportAnalysis) -> Sentences:
    study = a.study
    for outcome in [variable for variable in study.outcomes if variable.ends][:MOST_DESCRIBED]:
        values, ends = study.values([outcome]), scale_ends([outcome])
        text = _(
            "{outcome} averages {mean:.2f} on a scale from {low:g} to {high:g}. Top-two-box "
            "share: {share:.0%}.",
            outcome=listed([outcome.label]),
            mean=weighted_means(values, study.weights)[0],
            low=ends[0, 0],
            high=ends[0, 1],
            share=top_two_shares(values, ends, study.weights)[0],
        )
        yield _("Ratings"), text
    ends, means = scale_ends(study.items), weighted_means(study.answers, study.weights)
    levels = (means - ends[:, 0]) / (ends[:, 1] - ends[:, 0])
    order = [j for j in np.argsort(-levels, kind="stable") if study.items[j].ends]
    if count := min(3, len(order) // 2):
        named = [f"{listed([study.items[j].label])} ({means[j]:.2f})" for j in order]
        text = _(
            "Rated highest: {highest}. Rated lowest: {lowest}.",
            highest=", ".join(named[:count]),
            lowest=", ".join(named[::-1][:count]),
        )
        yield _("Ratings"), text


def _structure(a: ExportAnalysis) -> Sentences:
    s = a.structure
    found = structure.rotation(s)
    figures = {"count": len(found.shares), "share": found.shares.sum(), "parallel": s.parallel}
    if a.options.ncomp:
        text = _(
            "Components: {count}, as asked; parallel analysis finds {parallel}. They hold "
            "{share:.0%} of the items' variance.",
            **figures,
        )
    elif s.parallel:
        text = _(
            "Groups of items that stand out from chance (parallel analysis): {count}. They hold "
            "{share:.0%} of the items' variance.",
            **figures,
        )
    else:
        yield _("Structure"), _("No group of items stands out from chance (parallel analysis).")
        return
    yield _("Structure"), text
    for k, name in enumerate(structure.component_names(s)[:MOST_DESCRIBED]):
        members = [s.data.x.names[j] for j in found.members(k)]
        if len(members) > 1:
            alpha = structure.component_alpha(s, k)
            yield name, _("{items} (α = {alpha:.2f}).", items=some_of(members, 6), alpha=alpha)
        elif members:
            yield name, _("{item} alone.", item=listed(members))
    yield _("Structure"), _adequacy(*structure.adequacy(a).values[0, [0, 3]])


def _adequacy(kmo: float, p: float) -> str:
    if np.isnan(kmo):
        return _(
            "There is no KMO or Bartlett's test, because some items add up to others or there are "
            "fewer respondents than items."
        )
    figures = {"kmo": kmo, "p": "p < 0.001" if p < 0.001 else f"p = {p:.3f}"}
    if kmo >= 0.6 and p < 0.05:
        return _("The items suit this analysis: KMO {kmo:.2f}, Bartlett's test {p}.", **figures)
    return _(
        "The items share little, so read the components with care: KMO {kmo:.2f}, Bartlett's "
        "test {p}.",
        **figures,
    )


def _segments(a: ExportAnalysis) -> Sentences:
    if not a.options.by:
        return
    study = a.study
    title, segments = study.segments
    name, values = _("Composite score"), structure.component_scores(a.structure)[1][:, None]
    if study.outcomes:
        name, values = study.outcomes[0].label, study.values(study.outcomes[:1])
    means = {label: segment_means(study, values, rows)[0] for label, rows in segments.items()}
    if not _differ(study, values, means):
        text = _(
            "By {column}, {measure} differs no more than chance would make it.",
            column=listed([title]),
            measure=listed([name]),
        )
        yield _("Segments"), text
        return
    named = [
        f"{listed([label])} ({means[label]:.2f}, n = {segments[label].sum():,})"
        for label in sorted(means, key=means.__getitem__)
    ]
    text = _(
        "By {column}, {measure} is highest in {highest} and lowest in {lowest}.",
        column=listed([title]),
        measure=listed([name]),
        highest=named[-1],
        lowest=named[0],
    )
    yield _("Segments"), text


def _differ(study: Study, values: Array, means: dict[str, float]) -> bool:
    """A χ² test, at 5%, that the segments have one mean."""
    from scipy.special import chdtrc

    sizes = [segment_size(study, members) for members in study.segments[1].values()]
    found = np.array(list(means.values()))
    between = sizes @ (found - np.average(found, weights=sizes)) ** 2
    variance = weighted_means((values - weighted_means(values, study.weights)) ** 2, study.weights)
    return bool(chdtrc(len(sizes) - 1, between / variance[0]) < 0.05)


def _odd_items(a: ExportAnalysis) -> Sentences:
    s = a.structure
    if names := [s.data.x.names[j] for j in structure.reverse_keyed(a)]:
        text = _(
            "These look reverse-keyed, since they run against the items they go with: {items}. If "
            "so, mark them as reversed in the codebook.",
            items=some_of(names, 10),
        )
        yield _("Check"), text
    closest = np.abs(s.x.correlations - np.eye(len(a.structure_items))).max(axis=1)
    chance = max(0.1, 3 / np.sqrt(s.x.effective_rows))
    bare = {a.coded.codebook[j].column for j in a.coded.bare}
    apart = [
        i.label
        for i, r in zip(a.structure_items, closest, strict=True)
        if r < chance and i.entry.column in bare
    ]
    if 0 < len(apart) <= len(a.structure_items) / 3:
        text = _(
            "These numbers are related to no other item, and may be codes and not ratings: "
            "{items}. If so, leave them out.",
            items=some_of(apart, 5),
        )
        yield _("Check"), text
