"""The short list of readings that rest on weak evidence, each of which one reply settles."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from enum import Enum
from itertools import accumulate

from xlpls.language import N_, _, joined
from xlpls.reading.columns.names import listed
from xlpls.reading.survey.answers import USUAL_TOPS, answer_kind, is_an_answer, parse, tolerated
from xlpls.reading.survey.codebook.entries import (
    ONE_QUESTION,
    REVERSED,
    YES,
    Codebook,
    CodebookEntry,
    Role,
    said,
)
from xlpls.reading.survey.codebook.lookup import choose
from xlpls.reading.survey.options import ExportOptions
from xlpls.reading.survey.questions.choice_columns import has_doubtful_commas
from xlpls.reading.survey.questions.classifying import Guesses
from xlpls.reading.survey.questions.tick_all import unheaded_runs
from xlpls.reading.survey.scales.scale import Direction, Scale

_LONGEST_TEXT = 255  # letters that a formula can return in one cell
_ORDER_ROOM = 130  # of those, for a scale's answers
_SUBJECT_ROOM = 60  # and for the columns' labels
_SHORTEST_ANSWER = 10  # letters to which an answer is cut, at least


class Reason(Enum):
    """Each is a question to which "yes" confirms the reading that it shows."""

    UNKNOWN_ORDER = N_("Only counted for now. Are these answers a scale, lowest first: {order}?")
    ORDER = N_("Is this the order of the answers, lowest first: {order}?")
    SET_ASIDE = N_("Is {missing} no answer, beside the scale {order}?")
    ENDS = N_("Is {worst} the worst answer and {best} the best?")
    NOT_ASKED = N_("Does 0 mean “not asked”, with {worst} the worst answer and {best} the best?")
    MAY_BE_CODES = N_(
        "Are these ratings, with the highest number best? They may be codes or counts."
    )
    MAY_BE_RATINGS = N_("Is it right that these numbers are no ratings? They are not analysed.")
    SLIDERS = N_("Are these ratings from 0 to 100, with 100 the best?")
    TICK_BOXES = N_(
        "Are these tick boxes rightly grouped? The last column of the table below names each "
        "one's question."
    )
    OPTIONS = N_("Are these the options of a tick-all question: {order}?")


@dataclass(frozen=True)
class Doubt:
    reason: Reason
    columns: tuple[int, ...]  # by their places
    subject: str  # their labels
    question: str
    replies: tuple[str, ...]  # the likely ones

    @property
    def text(self) -> str:
        room = _LONGEST_TEXT - len(self.question) - 2
        subject = self.subject if len(self.subject) <= room else self.subject[: room - 1] + "…"
        return _("{columns}: {question}", columns=subject, question=self.question)


def find_doubts(guesses: Guesses, codebook: Codebook, options: ExportOptions) -> list[Doubt]:
    """One doubt for each scale or question, in the sheet's order."""
    sheet = guesses.sheet
    named = set(choose(sheet, (*options.items, *options.x, *options.y), "items"))
    in_runs = {j: run for run in unheaded_runs(sheet.columns, codebook) for j in run}
    alike: dict[tuple[Reason, Hashable], list[int]] = defaultdict(list)
    for j, entry in enumerate(codebook):
        if entry.is_settled or entry.role not in (guesses.role(j), Role.OUTCOME, Role.INDICATORS):
            continue
        if j in in_runs:
            alike[Reason.TICK_BOXES, in_runs[j]].append(j)
        elif reason := _reason(guesses, j, entry, options, j in named):
            alike[reason, _shown(reason, entry)].append(j)
    return [_doubt(reason, places, guesses, codebook) for (reason, _key), places in alike.items()]


def _reason(
    guesses: Guesses, j: int, entry: CodebookEntry, options: ExportOptions, is_named: bool
) -> Reason | None:
    """`is_named` says that an option makes the column an item or the outcome."""
    role = guesses.role(j)
    if role is Role.UNKNOWN_SCALE and entry.unvalued and entry.role is not Role.INDICATORS:
        return Reason.UNKNOWN_ORDER
    if role is Role.MULTI_SELECT and has_doubtful_commas(entry.unvalued):
        return Reason.OPTIONS
    if role is Role.NUMBER and j in guesses.near_misses and not is_named:
        return Reason.MAY_BE_RATINGS
    if role is not Role.ITEM:
        return None
    if j not in guesses.scales:
        return None if is_named else Reason.SLIDERS
    scale, is_undirected = guesses.scales[j], j in guesses.undirected and not options.best
    if j in guesses.ratings.group_of:
        if is_undirected or _is_inferred(scale) or _is_part_of_neighbour(guesses, j):
            return Reason.ORDER
        return Reason.SET_ASIDE if _set_aside(guesses, j, entry) else None
    is_stated = (scale.low, scale.high) in options.scale
    if j in guesses.relations.lone and not (is_named or is_stated):
        return Reason.MAY_BE_CODES
    if j in guesses.not_asked and not is_stated:
        return Reason.NOT_ASKED
    # Below a top of 10, a 0 is as often the code for no answer as the lowest point.
    has_doubtful_ends = scale.end_guessed or (scale.low == 0 and scale.high < max(USUAL_TOPS))
    return Reason.ENDS if is_undirected or (has_doubtful_ends and not is_stated) else None


def _is_inferred(scale: Scale) -> bool:
    """Whether known wordings leave the order or the length open.

    One unchosen point of five or seven leaves no doubt: happy samples often lack the lowest.
    """
    is_nearly_whole = len(scale.unchosen) == 1 and scale.points in USUAL_TOPS
    return (
        scale.direction is Direction.NOTHING
        or scale.data_helped
        or scale.is_loose
        or scale.overrules_codes
        or bool(scale.unchosen and not is_nearly_whole)
    )


def _is_part_of_neighbour(guesses: Guesses, j: int) -> bool:
    """Whether a longer scale beside the column's own has all its answers, and so may be its."""
    groups = guesses.ratings.group_of
    own = groups[j]
    beside = (groups.get(i) for i in (min(own.columns) - 1, max(own.columns) + 1))
    return any(other and other.scale and set(own.offered) < set(other.offered) for other in beside)


def _set_aside(guesses: Guesses, j: int, entry: CodebookEntry) -> list[str]:
    """The answers that count as missing, though they don't say so and are too many for errors."""
    counts = guesses.sheet.columns[j].counts
    found = [
        answer
        for answer in entry.missing
        if answer in counts and is_an_answer(answer) and answer_kind(answer) != "number"
    ]
    is_rare = sum(counts[answer] for answer in found) <= tolerated(sum(counts.values()))
    return [] if is_rare else found


def _shown(reason: Reason, entry: CodebookEntry) -> Hashable:
    """What columns with one reason must also share to be settled together."""
    if reason in (Reason.ENDS, Reason.NOT_ASKED):
        return _ends(entry)
    return tuple(entry.order) if "{order}" in reason.value else None


def _doubt(reason: Reason, places: list[int], guesses: Guesses, codebook: Codebook) -> Doubt:
    entry = codebook[places[0]]
    worst, best = _ends(entry)
    missing = _set_aside(guesses, places[0], entry) if reason is Reason.SET_ASIDE else []
    question = _(
        reason.value,
        order=_brief(entry.order, " / " if reason is Reason.OPTIONS else " < "),
        missing=listed(missing, 1),
        worst=worst,
        best=best,
    )
    subject = _subject([codebook[j].label for j in places])
    return Doubt(reason, tuple(places), subject, question, (said(YES), *_replies(reason, entry)))


def _subject(labels: list[str]) -> str:
    """As many whole labels as fit, but at least the first, and a count of the rest."""
    ends = accumulate(len(label) + len(", ") for label in labels)
    shown = max(sum(end <= _SUBJECT_ROOM for end in ends), 1)
    names = joined(label[:_ORDER_ROOM] for label in labels[:shown])
    rest = len(labels) - shown
    return _("{names} and {count:,} more", names=names, count=rest) if rest else names


def _ends(entry: CodebookEntry) -> tuple[int, int]:
    """The numbers that count as the worst answer and as the best."""
    numbers = [label.number or 0 for label in map(parse, entry.order) if label] or [0]
    return round(numbers[0]), round(numbers[-1])


def _brief(answers: list[str], separator: str) -> str:
    most = max(_ORDER_ROOM // max(len(answers), 1) - len(separator), _SHORTEST_ANSWER)
    text = separator.join(answers)
    if len(text) > _ORDER_ROOM:
        text = separator.join(a if len(a) <= most else a[: most - 1] + "…" for a in answers)
    return text if len(text) <= _ORDER_ROOM else text[: _ORDER_ROOM - 1] + "…"


def _replies(reason: Reason, entry: CodebookEntry) -> Iterator[str]:
    """The likeliest alternatives to "yes"."""
    if reason is Reason.TICK_BOXES:
        yield said(ONE_QUESTION)
    elif reason is Reason.MAY_BE_RATINGS:
        yield Role.ITEM.word
    elif reason is not Reason.OPTIONS:
        yield said(REVERSED)
    if reason in (Reason.ENDS, Reason.NOT_ASKED):
        low, high = sorted(_ends(entry))
        longer = [(low, top) for top in USUAL_TOPS if top > high][:1]
        for ends in [(1 - low, high), *longer] if low in (0, 1) else ():
            yield "{} to {}".format(*ends)
    if reason is not Reason.TICK_BOXES:
        yield Role.NUMBER.word if reason is Reason.SLIDERS else Role.CATEGORY.word
    yield Role.LEFT_OUT.word
