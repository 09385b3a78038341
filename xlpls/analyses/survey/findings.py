"""What a survey shows, and what was done to its answers, in plain sentences."""

import numpy as np

from xlpls.analyses.common.findings import ignored_options
from xlpls.analyses.survey.analysis import SURVEY_ROTATED, ExportAnalysis
from xlpls.analyses.survey.answers.choices import questions
from xlpls.analyses.survey.answers.nps_questions import votes
from xlpls.analyses.survey.answers.tables import grids
from xlpls.analyses.survey.codebook.findings import reading_notes
from xlpls.analyses.survey.drivers.findings import MOST_DESCRIBED, driver_findings
from xlpls.analyses.survey.notes import sample_findings
from xlpls.analyses.survey.phrases import first_named, named
from xlpls.analyses.survey.segments.findings import segment_findings, who_differs
from xlpls.analyses.survey.structure.findings import structure_findings
from xlpls.analyses.survey.study import scale_ends
from xlpls.catalogue.finding import Finding, Findings, Rank, caution, findings_table
from xlpls.catalogue.formula import Topic, formula
from xlpls.catalogue.table import Table
from xlpls.core.groups import LEVEL, standing_out, summarise, welch
from xlpls.language import N_, _


@formula(
    SURVEY_ROTATED,
    "FINDINGS",
    Topic.OVERVIEW,
    N_("What a survey export shows, and how its answers were read, in plain sentences."),
)
def findings(a: ExportAnalysis) -> Table:
    found = [*sample_findings(a), *_outcomes(a), *_net_promoters(a)]
    found += _without_models(a) if a.lacks else driver_findings(a)
    found += [*_ratings(a), *_choices(a), *segment_findings(a)]
    found += [] if a.lacks else structure_findings(a)
    found += [*reading_notes(a.coded), *ignored_options(a.options)]
    if a.options.client:
        found = list(filter(_concerns_the_client, found))
    return findings_table(dict.fromkeys(found))


def _concerns_the_client(finding: Finding) -> bool:
    """A scale that is unknown is shown as a choice question, of which nothing need be said."""
    return finding.rank in (Rank.CAUTION, Rank.ANSWER) and finding.topic != _("Unknown scale")


def _without_models(a: ExportAnalysis) -> Findings:
    """A client misses the drivers only if there is an outcome to explain."""
    if a.lacks and (a.study.outcomes or not a.options.client):
        yield caution(a.lacks)


def _outcomes(a: ExportAnalysis) -> Findings:
    study, scored = a.study, a.nps_questions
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
    for question in a.nps_questions[:MOST_DESCRIBED]:
        everyone, *by_segment = a.counted([votes(question)])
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
                marks = standing_out(scores)[0]
                yield Finding("NPS", who_differs(a, "NPS", 100 * scores.means[0], marks, "+.0f"))


def _ratings(a: ExportAnalysis) -> Findings:
    """Within the largest grid, since importance does not compare with satisfaction."""
    study, scored = a.study, a.nps_questions
    rated = [v for v in study.items if v.ends and v.direction_known and v not in scored]
    each = [[item for item in grid.ratings if item in rated] for grid in grids(study)]
    items = max(each, key=len, default=[])
    means = summarise(study.each(items), study.weights).means[:, 0]
    order, count = np.argsort(-means, kind="stable"), min(3, len(items) // 2)
    if not count or np.ptp(means) < 0.005:
        return
    highest, lowest = (
        first_named([items[j].label for j in own], [f"{means[j]:.2f}" for j in own], 180)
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


def _choices(a: ExportAnalysis) -> Findings:
    """Where nothing was rated, these are the result."""
    for question in [] if a.study.described else questions(a)[:MOST_DESCRIBED]:
        chosen = [np.where(question.answered, who, np.nan) for who in question.choices.values()]
        shares = a.counted(chosen)[0].means[:, 0]
        leading = np.argsort(-shares, kind="stable")[:2].tolist()
        names = [[*question.choices][j] for j in leading]
        text = _(
            "The commonest answers to {question} are {answers}.",
            question=named(question.label, 80),
            answers=first_named(names, [f"{shares[j]:.0%}" for j in leading]),
        )
        yield Finding(_("Choices"), text)
