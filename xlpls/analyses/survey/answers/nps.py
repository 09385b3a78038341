"""The Net Promoter Score, of everyone who answered its question."""

import numpy as np

from xlpls.analyses.survey.analysis import SURVEY, ExportAnalysis
from xlpls.analyses.survey.answers.nps_questions import has_eleven_points, votes
from xlpls.analyses.survey.phrases import INDENT
from xlpls.catalogue.formula import Topic, formula
from xlpls.catalogue.table import Table
from xlpls.cells import Cell
from xlpls.core.arrays import Array
from xlpls.errors import InputError
from xlpls.language import N_, _
from xlpls.reading.survey.scoring import Variable

NORMAL_95 = 1.959964


@formula(
    SURVEY,
    "NPS",
    Topic.DATA,
    N_(
        "The Net Promoter Score of each 0–10 question on recommending, or of those in `y=`, with "
        "its 95% limits and the shares behind it; with `by=`, also of each segment."
    ),
)
def nps(a: ExportAnalysis) -> Table:
    overall, by_segment = list[list[Cell]](), list[list[Cell]]()
    for question in _questions(a):
        everyone, *segments = nps_figures(a, question)
        overall.append([question.label, *everyone])
        for name, line in zip(a.segments.names if segments else [], segments, strict=True):
            if a.options.as_report:
                overall.append([INDENT + name, *line])
            else:
                by_segment.append([f"{question.label}: {name}", *line])
    columns = ["n", _("Promoters"), _("Passives"), _("Detractors"), "NPS"]
    columns += [_("Lower 95%"), _("Upper 95%")]
    return Table.of(_("Question"), columns, overall + by_segment)


def _questions(a: ExportAnalysis) -> list[Variable]:
    """In a report an outcome is there to be explained, and gets no score for that alone."""
    outcomes = [outcome for outcome in a.study.outcomes if has_eleven_points(outcome)]
    if outcomes and not (a.options.nps or a.options.as_report):
        return outcomes
    if not a.nps_questions:
        raise InputError(
            _("No question from 0 to 10 asks about recommending. Name yours with `nps=`.")
        )
    return a.nps_questions


def counted_votes(a: ExportAnalysis, question: Variable) -> Array:
    return np.where(a.counted_in(question.entry.column), votes(question), np.nan)


def nps_figures(a: ExportAnalysis, question: Variable) -> list[list[float]]:
    """The formula's rows for everyone and then, with by=, for the segments."""
    cast = counted_votes(a, question)
    kinds = [np.where(np.isnan(cast), np.nan, cast == vote) for vote in (1, 0, -1)]
    lines: list[list[float]] = []
    for part in a.counted([*kinds, cast]):
        promoters, passives, detractors, score = part.means
        limits = _adjusted_wald(promoters, detractors, part.sizes[0])
        columns = [part.counts[0], promoters, passives, detractors, 100 * score, *100 * limits]
        lines += np.column_stack(columns).tolist()
    return lines


def _adjusted_wald(promoters: Array, detractors: Array, size: Array) -> Array:
    """95% limits, after adding 3 respondents: ¾ of a promoter, ¾ of a detractor, and passives.

    Unlike Wald's own, they keep their width when everyone is a promoter.
    """
    up, down = ((share * size + 3 / 4) / (size + 3) for share in (promoters, detractors))
    margin = NORMAL_95 * np.sqrt((up + down - (up - down) ** 2) / (size + 3))
    return np.asarray(np.clip([up - down - margin, up - down + margin], -1, 1))
