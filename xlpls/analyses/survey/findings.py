"""What a survey shows, and what was done to its answers, in plain sentences."""

import numpy as np

from xlpls.analyses.common.findings import ignored_options
from xlpls.analyses.survey import choices, segments
from xlpls.analyses.survey.analysis import SURVEY_ROTATED, ExportAnalysis
from xlpls.analyses.survey.driver_findings import MOST_DESCRIBED, driver_findings
from xlpls.analyses.survey.notes import sample_findings
from xlpls.analyses.survey.phrases import all_named, named
from xlpls.analyses.survey.reading_notes import reading_notes
from xlpls.analyses.survey.structure_findings import structure_findings
from xlpls.analyses.survey.study import scale_ends
from xlpls.catalogue.finding import Finding, Findings, Rank, caution, findings_table
from xlpls.catalogue.formula import Topic, formula
from xlpls.catalogue.table import Table
from xlpls.core.arrays import Array
from xlpls.core.groups import LEVEL, holm, summarise, welch
from xlpls.language import N_, _, bracketed


@formula(
    SURVEY_ROTATED,
    "FINDINGS",
    Topic.OVERVIEW,
    N_("What a survey export shows, and how its answers were read, in plain sentences."),
)
def findings(a: ExportAnalysis) -> Table:
    found = [*sample_findings(a), *_outcomes(a), *_net_promoters(a)]
    found += [caution(a.lacks)] if a.lacks else driver_findings(a)
    found += [*_ratings(a), *_segments(a)]
    found += [] if a.lacks else structure_findings(a)
    found += [*reading_notes(a.coded), *ignored_options(a.options)]
    if a.options.client:
        found = [each for each in found if each.rank in (Rank.CAUTION, Rank.ANSWER)]
    return findings_table(found)


def _outcomes(a: ExportAnalysis) -> Findings:
    study, scored = a.study, choices.nps_questions(a)
    rated = [v for v in study.outcomes if v.ends and v not in scored and study.used.any()]
    for outcome in rated[:MOST_DESCRIBED]:
        (low, high), own = scale_ends([outcome])[0], [outcome]
        mean, share = summarise([*study.each(own), *study.top_two(own)], study.weights).means[:, 0]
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
        names = {"outcome": named(outcome.label, 90), "answer": named(outcome.high_answer)}
        yield Finding(
            _("Outcome"), _(sentence, mean=mean, share=share, low=low, high=high, **names)
        )


def _net_promoters(a: ExportAnalysis) -> Findings:
    for question in choices.nps_questions(a)[:MOST_DESCRIBED]:
        everyone, *by_segment = choices.net_scores(a, question)
        score, margin = 100 * everyone.means[0, 0], 100 * everyone.margins[0, 0]
        text = _(
            "The Net Promoter Score is {score:+.0f}, give or take {margin:.0f}, from {question}.",
            score=score,
            margin=margin,
            question=named(question.label, 120),
        )
        yield Finding("NPS", text)
        for scores in by_segment:
            if welch(scores)[0, 3] < LEVEL:
                yield Finding("NPS", _extremes(a, "NPS", 100 * scores.means[0], "+.0f"))


def _ratings(a: ExportAnalysis) -> Findings:
    """Among the items on the commonest scale, since the means of others don't compare."""
    study, scored = a.study, choices.nps_questions(a)
    items = [v for v in study.items if v.ends and v.direction_known and v not in scored]
    scales = [item.ends for item in items]
    commonest = max(scales, key=scales.count, default=None)
    items = [item for item in items if item.ends == commonest]
    means = summarise(study.each(items), study.weights).means[:, 0]
    order = np.argsort(-means, kind="stable")
    if count := min(3, len(items) // 2):
        for sentence, own in (
            (N_("The highest means are those of {items}."), order[:count]),
            (N_("The lowest means are those of {items}."), order[::-1][:count]),
        ):
            names = all_named([items[j].label for j in own], [f"{means[j]:.2f}" for j in own], 215)
            yield Finding(_("Ratings"), _(sentence, items=names))


def _segments(a: ExportAnalysis) -> Findings:
    if not a.options.by:
        return
    topic, column, least = _("Segments"), named(a.segments.title), a.options.min_base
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
        yield Finding(topic, text, Rank.NOTE)
    if not a.study.described or (leading := segments.headline(a)) is None:
        return
    means, labels = segments.means(a), [variable.label for variable in a.study.described]
    p = holm(welch(means)[:, 3])
    others = [labels[j] for j in np.argsort(p, kind="stable") if p[j] < LEVEL and j != leading]
    if p[leading] < LEVEL:
        yield Finding(topic, _extremes(a, named(labels[leading]), means.means[leading], ".2f"))
        if others:
            text = _("The segments also differ on {items}.", items=all_named(others, room=200))
            yield Finding(topic, text)
    elif others:
        text = _(
            "The segments show no clear difference on {outcome}, but they do on {items}.",
            outcome=named(labels[leading]),
            items=all_named(others),
        )
        yield Finding(topic, text)
    else:
        text = _("By {column}, no mean differs by more than chance could explain.", column=column)
        yield Finding(topic, text)


def _extremes(a: ExportAnalysis, measure: str, values: Array, style: str) -> str:
    highest, lowest = (
        bracketed(named(a.segments.names[k], 32), f"{values[k]:{style}}")
        for k in (np.nanargmax(values), np.nanargmin(values))
    )
    return _(
        "By {column}, {measure} is highest in {highest} and lowest in {lowest}.",
        column=named(a.segments.title),
        measure=measure,
        highest=highest,
        lowest=lowest,
    )
