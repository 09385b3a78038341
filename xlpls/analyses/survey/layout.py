"""What a survey's sheets have in common."""

from collections.abc import Iterable
from dataclasses import replace

from xlpls.analyses.survey.analysis import ExportAnalysis
from xlpls.analyses.survey.study import MOST_ITEMS
from xlpls.catalogue.results import Results
from xlpls.catalogue.sheet import Shown
from xlpls.catalogue.source import Call
from xlpls.language import N_, _, sentences

TWO, WHOLE_PERCENT = "0.00", "0%"
AS_REPORT = "as_report=TRUE"
TEMPLATE_SEGMENTS = 10
MARKS = N_(
    "▲ and ▼ mark a segment that is clearly higher or lower than the others. A blank keeps the "
    "answers of fewer than {count} people from being seen or worked out."
)


def survey_of(results: Results) -> ExportAnalysis:
    a: ExportAnalysis = results.analysis("SURVEY_FINDINGS")
    return a


def is_for_client(results: Results) -> bool:
    return results.fixed(survey_of(results).options.client, False)


def survey_call(results: Results, name: str, room: tuple[int, int], options: str = "") -> Call:
    """A template has every table, and says why in the place of one that its data doesn't allow."""
    return Call(f"SURVEY_{name}", room, options, optional=results.fixed(False, True))


def item_room(results: Results) -> int:
    return min(results.room.variables, MOST_ITEMS)


def stacked(results: Results, tables: list[Shown]) -> list[list[Shown]]:
    """One below the other; but side by side where each keeps room for any number of rows."""
    return results.fixed([[table] for table in tables], [tables])


def folded(results: Results, tables: list[Shown]) -> list[Shown]:
    """Details that few need: a report shows only their titles, until they are unfolded."""
    hint = _("Click the + in the margin to see this table.")
    closed = [replace(each, note=sentences(each.note, hint), folded_from=0) for each in tables]
    return results.fixed(closed, tables)


def each_outcome(results: Results, call: Call) -> list[Call]:
    found = results.for_each(
        replace(call, options=""), lambda: survey_of(results).drivers.responses
    )
    return [
        replace(own, options="; ".join(filter(None, [own.options, call.options]))) for own in found
    ]


def allowed(results: Results, calls: Iterable[Call]) -> list[Call]:
    return [call for call in calls if results.allows(call)]
