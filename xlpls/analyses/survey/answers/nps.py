"""The Net Promoter Score, of everyone who answered its question."""

import numpy as np

from xlpls.analyses.survey.analysis import SURVEY, ExportAnalysis
from xlpls.analyses.survey.answers.nps_questions import has_eleven_points, votes
from xlpls.analyses.survey.phrases import INDENT
from xlpls.catalogue.formula import Topic, formula
from xlpls.catalogue.table import Table
from xlpls.cells import Cell
from xlpls.errors import InputError
from xlpls.language import N_, _
from xlpls.reading.survey.scoring import Variable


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


def nps_figures(a: ExportAnalysis, question: Variable) -> list[list[float]]:
    """The formula's rows for everyone and then, with by=, for the segments."""
    cast = votes(question)
    kinds = [np.where(np.isnan(cast), np.nan, cast == vote) for vote in (1, 0, -1)]
    lines: list[list[float]] = []
    for part in a.counted([*kinds, cast]):
        score, margin = 100 * part.means[-1], 100 * part.margins[-1]
        limits = np.clip([score - margin, score + margin], -100, 100)
        lines += np.column_stack([part.counts[-1], *part.means[:-1], score, *limits]).tolist()
    return lines
