"""Survey formulas for questions that are counted: choices, and the Net Promoter Score.

They count everyone who answered the question, whether or not they gave an outcome.
"""

import re
from collections.abc import Iterator

import numpy as np

from xlpls.analyses.survey.analysis import SURVEY, ExportAnalysis
from xlpls.catalogue.formula import Topic, formula
from xlpls.catalogue.table import Table
from xlpls.core.arrays import Array, Mask
from xlpls.core.groups import Groups, summarise
from xlpls.language import N_, _, bracketed
from xlpls.reading.cells import Cell
from xlpls.reading.errors import InputError
from xlpls.reading.survey.coding import Variable
from xlpls.reading.survey.naming import choose
from xlpls.reading.survey.questions import ChoiceQuestion

INDENT = "    "
MOST_LISTED, RARE = 15, 0.01
_RECOMMENDING = re.compile(
    r"recomm?[ae]nd|promoter|(?<![a-z])e?nps(?![a-z])|empfehl|aanbevel|consigli"
    r"|推[奨薦荐]|[薦勧奨]め|すすめ|ススメ|추천",
    re.IGNORECASE,
)


def questions(a: ExportAnalysis) -> list[ChoiceQuestion]:
    """All but the one that sorts into segments, whose small ones are not to be named.

    Where there is only one answer, nobody had a choice, or it is a comment that was sent twice.
    """
    by = a.segments.title if a.options.by else None
    return [
        question
        for question in a.coded.choice_questions
        if question.label != by and is_shown(question)
    ]


def is_shown(question: ChoiceQuestion) -> bool:
    return len(question.choices) > 1


@formula(
    SURVEY,
    "FREQUENCIES",
    Topic.DATA,
    N_(
        "How many chose each answer of a survey export's single- and multiple-choice questions, "
        "and their share of those who answered; with by=, also the share in each segment."
    ),
)
def frequencies(a: ExportAnalysis) -> Table:
    if not questions(a):
        raise InputError(_("No column holds a single- or multiple-choice question."))
    columns = [_("Count"), _("Share"), *(a.segments.names if a.options.by else [])]
    lines: list[list[Cell]] = []
    for question in questions(a):
        choices = _commonest(question) if a.options.as_report else dict(question.choices)
        others = question.answered & ~np.any(list(choices.values()), axis=0)
        if others.any() and not question.several:
            choices[_("Other answers")] = others
        votes = [np.where(question.answered, who, np.nan) for who in choices.values()]
        overall, *segments = _summaries(a, votes)
        counts = [int(np.sum(vote[a.study.counted] == 1)) for vote in votes]
        shares = np.hstack([part.means for part in (overall, *segments)]).tolist()
        if a.options.as_report:
            lines.append([_heading(question, int(overall.counts[0, 0])), *[None] * len(columns)])
        for name, count, own in zip(choices, counts, shares, strict=True):
            label = INDENT + name if a.options.as_report else f"{question.label}: {name}"
            lines.append([label, count, *own])
    return Table.of(_("Answer"), columns, lines)


def _commonest(question: ChoiceQuestion) -> dict[str, Mask]:
    """In a long list of single choices, the rare ones are left to count among the others."""
    if question.several or len(question.choices) <= MOST_LISTED:
        return dict(question.choices)
    least = RARE * question.answered.sum()
    return {name: who for name, who in question.choices.items() if who.sum() >= least}


def _heading(question: ChoiceQuestion, count: int) -> str:
    several = _("n={count:,}, several answers allowed", count=count)
    return bracketed(question.label, several if question.several else f"n={count:,}")


def _summaries(a: ExportAnalysis, variables: list[Array]) -> Iterator[Groups]:
    """Of everyone and then, with by=, of the segments."""
    counted, weights = a.study.counted, a.study.counted_weights
    own = [values[counted] for values in variables]
    yield summarise(own, weights)
    if a.options.by:
        yield a.segments.summary(own, weights, counted)


def nps_questions(a: ExportAnalysis, with_outcomes: bool = False) -> list[Variable]:
    """Those that `nps` names, or else perhaps the outcomes, or else those on recommending."""
    scored = [variable for variable in a.coded.variables if _has_eleven_points(variable)]
    if a.options.nps:
        wanted = [a.coded.codebook[j].column for j in choose(a.coded.sheet, a.options.nps, "nps")]
        by_column = {variable.entry.column: variable for variable in scored}
        for column in (column for column in wanted if column not in by_column):
            message = _("nps: “{column}” is no item or outcome from 0 to 10.", column=column[:100])
            raise InputError(message)
        return [by_column[column] for column in wanted]
    if with_outcomes and (outcomes := [variable for variable in scored if variable.is_outcome]):
        return outcomes
    return [v for v in scored if _RECOMMENDING.search(f"{v.entry.column} {v.label}")]


def _has_eleven_points(variable: Variable) -> bool:
    """In a small or happy sample nobody gives 0, and the scale is then read as starting at 1."""
    return variable.direction_known and variable.ends in ((0, 10), (1, 10), (0, 9), (1, 11))


def votes(question: Variable) -> Array:
    """1 for a promoter (9 or 10), 0 for a passive, −1 for a detractor (up to 6)."""
    score = question.values - 1 if question.ends == (1, 11) else question.values
    return np.select([score >= 9, score > 6, score <= 6], [1.0, 0.0, -1.0], np.nan)


def net_scores(a: ExportAnalysis, question: Variable) -> list[Groups]:
    """The mean vote of everyone and then, with by=, of the segments."""
    return list(_summaries(a, [votes(question)]))


@formula(
    SURVEY,
    "NPS",
    Topic.DATA,
    N_(
        "The Net Promoter Score of each 0–10 question on recommending, or of those in y=, with its "
        "95% limits and the shares behind it; with by=, also of each segment."
    ),
    columns=("n", "promoters", "passives", "detractors", "score", "lower", "upper"),
)
def nps(a: ExportAnalysis) -> Table:
    found = nps_questions(a, with_outcomes=not a.options.as_report)
    if not found:
        raise InputError(
            _("No question from 0 to 10 asks about recommending. Name yours with nps=.")
        )
    overall, by_segment = list[list[Cell]](), list[list[Cell]]()
    for question in found:
        everyone, *segments = _nps_lines(a, question)
        overall.append([question.label, *everyone])
        for name, line in zip(a.segments.names if segments else [], segments, strict=True):
            if a.options.as_report:
                overall.append([INDENT + name, *line])
            else:
                by_segment.append([f"{question.label}: {name}", *line])
    columns = ["n", _("Promoters"), _("Passives"), _("Detractors"), "NPS"]
    columns += [_("Lower 95%"), _("Upper 95%")]
    return Table.of(_("Question"), columns, overall + by_segment)


def _nps_lines(a: ExportAnalysis, question: Variable) -> list[list[float]]:
    cast = votes(question)
    kinds = [np.where(np.isnan(cast), np.nan, cast == vote) for vote in (1, 0, -1)]
    lines: list[list[float]] = []
    for part in _summaries(a, [*kinds, cast]):
        score, margin = 100 * part.means[-1], 100 * part.margins[-1]
        limits = np.clip([score - margin, score + margin], -100, 100)
        lines += np.column_stack([part.counts[-1], *part.means[:-1], score, *limits]).tolist()
    return lines
