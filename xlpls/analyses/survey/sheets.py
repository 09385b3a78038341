"""Which sheets a survey has. The client's copy is without the working ones."""

from dataclasses import replace

from xlpls.analyses.common.cover import with_cover
from xlpls.analyses.survey.answers.choices import questions
from xlpls.analyses.survey.answers.scores import no_ratings
from xlpls.analyses.survey.answers.sheets import answer_tables
from xlpls.analyses.survey.codebook.sheet import codebook_sheet
from xlpls.analyses.survey.drivers.sheets import driver_tables
from xlpls.analyses.survey.layout import (
    is_for_client,
    item_room,
    stacked,
    survey_call,
    survey_of,
)
from xlpls.analyses.survey.segments.sheets import segment_tables
from xlpls.analyses.survey.structure.sheets import scores_table, structure_tables
from xlpls.catalogue.results import Results
from xlpls.catalogue.sheet import Sheet, Shown
from xlpls.catalogue.source import Call
from xlpls.language import _
from xlpls.reading.survey.codebook.entries import Role


def sheets(results: Results) -> list[Sheet]:
    a = survey_of(results)
    # With unknown scales the codebook is the way on, so it is written all the same.
    is_survey = a.coded.variables or len(questions(a)) > 1 or a.coded.with_role(Role.UNKNOWN_SCALE)
    if not results.may(bool(is_survey)):
        raise no_ratings(a)
    has_models = results.may(not a.lacks)
    has_drivers = has_models and results.may(bool(a.study.outcomes))
    tables = {
        _("Answers"): answer_tables(results),
        _("Drivers"): driver_tables(results) if has_drivers else [],
        _("Segments"): segment_tables(results, has_drivers),
        _("Structure"): structure_tables(results) if has_models else [],
    }
    found = [Sheet(name, stacked(results, own)) for name, own in tables.items() if own]
    findings, title = Call("SURVEY_FINDINGS", (60, 1)), _("Survey report")
    if is_for_client(results):
        cover, *rest = with_cover(results, findings, title, found, working_notes=False)
        # Whoever makes the copy is still told the doubts, notes and advice that it leaves out.
        return [replace(cover, findings=replace(findings, options="client=FALSE")), *rest]
    working = [*_respondent_sheets(results, has_models), codebook_sheet(results)]
    return with_cover(results, findings, title, [*found, *working])


def _respondent_sheets(results: Results, has_models: bool) -> list[Sheet]:
    room = (results.room.rows, item_room(results))
    call = replace(survey_call(results, "CODE", room), named="coded")
    coded = Shown(
        call,
        _("Answers as numbers"),
        _("Every respondent, in the data's order, with nothing imputed. A blank is no answer."),
        formats=["General"],
    )
    tables = [scores_table(results), coded] if has_models else [coded]
    return [Sheet(_("Respondents"), [tables], shares_rows=True)] if results.allows(call) else []
