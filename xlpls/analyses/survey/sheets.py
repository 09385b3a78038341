"""Which sheets a survey has. The client's copy is without the working ones."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from xlpls.analyses.common.cover import with_cover
from xlpls.analyses.survey.answers.choices import questions
from xlpls.analyses.survey.answers.scores import no_ratings
from xlpls.analyses.survey.answers.sheets import answer_sheets, choice_sheets, nps_sheets
from xlpls.analyses.survey.codebook.sheet import codebook_sheet
from xlpls.analyses.survey.drivers.sheets import driver_sheets, model_sheet
from xlpls.analyses.survey.drivers.what_if import what_if_sheets
from xlpls.analyses.survey.layout import is_for_client, item_room, survey_call, survey_of
from xlpls.analyses.survey.phrases import text_width
from xlpls.analyses.survey.segments.sheets import segment_sheets
from xlpls.analyses.survey.structure.sheets import (
    loadings_sheet,
    reliability_sheets,
    scores_sheet,
    structure_sheet,
)
from xlpls.catalogue.results import Results
from xlpls.catalogue.sheet import Sheet, Shown
from xlpls.catalogue.source import Call
from xlpls.language import _
from xlpls.reading.survey.codebook.entries import Role

LONG_TABLE, LABEL_LINE = 30, 40  # in lines, and the letters that a line of a label holds


def sheets(results: Results) -> list[Sheet]:
    a = survey_of(results)
    # With unknown scales the codebook is the way on, so it is written all the same.
    is_survey = a.coded.variables or len(questions(a)) > 1 or a.coded.with_role(Role.UNKNOWN_SCALE)
    if not results.may(bool(is_survey)):
        raise no_ratings(a)
    has_models = results.may(not a.lacks)
    has_drivers = has_models and results.may(bool(a.study.outcomes))
    found = [*answer_sheets(results), *nps_sheets(results)]
    if has_drivers:
        found += [*driver_sheets(results), *what_if_sheets(results)]
    if results.may(bool(a.options.by)):
        found += segment_sheets(results, has_drivers)
    found += choice_sheets(results)
    if has_models:
        found += reliability_sheets(results)
    if is_for_client(results):
        found = [part for sheet in found for part in _for_paper(results, sheet)]
    else:
        found += _working_sheets(results, has_models, has_drivers)
    findings, notes = Call("SURVEY_FINDINGS", (60, 1)), not is_for_client(results)
    cover, *rest = with_cover(results, findings, _("Survey report"), found, working_notes=notes)
    # Whoever makes a client's copy is still told the notes and advice that it leaves out.
    told = findings if notes else replace(findings, options="client=FALSE")
    return [replace(cover, findings=told), *rest]


def _for_paper(results: Results, sheet: Sheet) -> Iterator[Sheet]:
    """A long table ends its sheet, since only one header can repeat on the pages of a sheet."""
    parts: list[list[Sequence[Shown]]] = [[]]
    for band in sheet.bands:
        source = band[0].source
        parts[-1].append(band)
        cells = results.cells(source) if isinstance(source, Call) else source.cells
        if sum(1 + text_width(str(row[0])) // LABEL_LINE for row in cells) > LONG_TABLE:
            parts.append([])
    yield replace(sheet, bands=parts[0], is_upright=True)
    for number, bands in enumerate(filter(None, parts[1:]), 2):
        yield Sheet(f"{sheet.name} {number}", bands, title=sheet.name, is_upright=True)


def _working_sheets(results: Results, has_models: bool, has_drivers: bool) -> list[Sheet]:
    found = [model_sheet(results)] if has_drivers else []
    if has_models:
        found += [structure_sheet(results), loadings_sheet(results), scores_sheet(results)]
    room = (results.room.rows, item_room(results))
    call = replace(survey_call(results, "CODE", room), named="coded")
    coded = Shown(
        call,
        _("Answers as numbers"),
        _("Every respondent, in the data's order, before gaps are filled. A blank is no answer."),
        formats=["General"],
    )
    if results.allows(call):
        found.append(Sheet(_("Coded"), [[coded]]))
    return [*found, codebook_sheet(results)]
