"""The findings' account of each choice made in reading an export."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from xlpls.analyses.common.findings import remarked
from xlpls.analyses.survey.notes import some_of
from xlpls.catalogue.finding import Finding, Findings, Rank, Sentences, ranked
from xlpls.language import N_, _
from xlpls.reading.columns.names import listed
from xlpls.reading.survey.answers import parse
from xlpls.reading.survey.codebook.doubts import Reason
from xlpls.reading.survey.codebook.entries import ANALYSED, Role
from xlpls.reading.survey.reader import Coded
from xlpls.reading.survey.scales.scale import Direction

_NOT_ANALYSED = {
    Role.CATEGORY: N_("Counted as choices, and not used as items: {names}."),
    Role.MULTI_SELECT: N_("Counted as multi-select questions, and not used as items: {names}."),
    Role.RANKING: N_("Not analysed, because they are rankings: {names}."),
    Role.NUMBER: N_("Not analysed, because their numbers lie on no rating scale: {names}."),
    Role.DERIVED: N_("Not used as items, because they were computed from others: {names}."),
    Role.DEMOGRAPHIC: N_("Not used as items, because they describe the respondent: {names}."),
    Role.LEFT_OUT: N_("Left out as asked: {names}."),
}
_UNCHOSEN_END = N_(
    "Nobody chose an end of these, so a scale from {low:g} to {high:g} is inferred: {names}. Check "
    "it in the codebook."
)
_UNLIKE_MOST = N_(
    "Unlike most, these run from {low:g} to {high:g}, so their means don't compare with the "
    "others': {names}."
)
_MOST_DOUBTS_TOLD = 5  # the Codebook has them all


def reading_notes(coded: Coded) -> Findings:
    yield from remarked(coded.sheet.remarks)
    yield from _doubts(coded)
    yield from ranked(Rank.CAUTION, _unknown_scales(coded))
    yield from ranked(Rank.CAUTION, _unknown_directions(coded))
    yield from ranked(Rank.NOTE, ((_("Direction"), text) for text in _direction(coded)))
    yield from ranked(Rank.ADVICE, _advice(coded))
    yield from ranked(Rank.NOTE, _ends(coded))
    yield from ranked(Rank.NOTE, _missing(coded))
    for role, sentence in _NOT_ANALYSED.items():
        if names := _questions(coded, role):
            yield Finding(_("Other columns"), _(sentence, names=some_of(names, 4)), Rank.NOTE)


def _doubts(coded: Coded) -> Findings:
    if coded.doubts:
        text = _(
            "Doubts on how answers were read: {count:,}. Settle them at the top of the Codebook.",
            count=len(coded.doubts),
        )
        yield Finding(_("To check"), text, Rank.CAUTION)
    for doubt in coded.doubts[:_MOST_DOUBTS_TOLD]:
        is_choice = doubt.reason in (Reason.TICK_BOXES, Reason.OPTIONS)
        yield Finding(_("Choices") if is_choice else _("Scales"), doubt.text, Rank.NOTE)


def _questions(coded: Coded, role: Role) -> list[str]:
    """The columns of this role. Those of one multi-select or ranking are named once."""
    counted = {j: question.label for run, question in coded.questions_by_place.items() for j in run}
    is_shared = role in (Role.MULTI_SELECT, Role.RANKING)
    names = (
        counted.get(j) or (is_shared and (h.stem or h.question)) or h.label
        for j, h in enumerate(column.heading for column in coded.sheet.columns)
        if coded.codebook[j].role is role
    )
    return list(dict.fromkeys(names))


def _unknown_scales(coded: Coded) -> Sentences:
    sentence = N_("Only counted, because the order of their answers is unknown: {names}.")
    if names := coded.with_role(Role.UNKNOWN_SCALE):
        yield _("Unknown scale"), _(sentence, names=some_of(names, 4))
    if _has_unordered_outcome(coded):
        text = _("The outcome's answers have no known order, so each is an outcome of its own.")
        yield _("Unknown scale"), text


def _has_unordered_outcome(coded: Coded) -> bool:
    return sum(variable.is_outcome and variable.is_indicator for variable in coded.variables) > 2


def _advice(coded: Coded) -> Sentences:
    if _has_unordered_outcome(coded):
        text = _("If such answers form a scale, give them values in the codebook and run again.")
        yield _("Unknown scale"), text
    if coded.needs_direction and not coded.options.best:
        yield _("Direction"), _("If 1 is the best of the bare numbers, run again with `best=low`.")


def _unknown_directions(coded: Coded) -> Sentences:
    by_high_end = defaultdict(list)
    for variable in coded.variables:
        if not variable.direction_known:
            by_high_end[variable.high_answer].append(variable.label)
    for answer, names in by_high_end.items():
        text = _(
            "Only the data gave the order of the answers to {names}. “{answer}” was taken as the "
            "high end.",
            names=some_of(names, 2),
            answer=listed([answer]),
        )
        yield _("Direction"), text


def _direction(coded: Coded) -> Iterator[str]:
    turned = [j for j in coded.bare if coded.runs_down(j)]
    if turned:
        yield _(
            "Where ratings are bare numbers, 1 was taken as the best answer (`best=low`). They are "
            "turned round, so that higher is better throughout."
        )
    elif coded.needs_direction and not coded.options.best:
        yield _("Where ratings are bare numbers, the highest was assumed to be the best answer.")
    elif coded.bare:
        yield _("Where ratings are bare numbers, the highest was taken as the best (`best=high`).")
    kept = [
        coded.sheet.columns[j].heading.label
        for j, scale in coded.guesses.scales.items()
        if scale.direction is Direction.NUMBERS
        and j not in turned
        and coded.codebook[j].role in ANALYSED
    ]
    if kept and coded.options.best == "low":
        yield _(
            "`best=low` was not applied to these, because their scale or the codebook says that "
            "the highest is best: {names}.",
            names=some_of(kept, 3),
        )
    overruled = [j for j, scale in coded.guesses.scales.items() if scale.overrules_codes]
    analysed = [j for j, entry in enumerate(coded.codebook) if entry.role in ANALYSED]
    others = [j for j in analysed if j not in turned + overruled]
    if worded := [coded.codebook[j].label for j in others if coded.runs_down(j)]:
        yield _(
            "1 is the best answer in these, so they are turned round: {names}.",
            names=some_of(worded, 4),
        )
    if names := [variable.label for variable in coded.variables if variable.entry.reversed]:
        yield _("Reversed as the codebook says: {names}.", names=some_of(names, 4))


def _ends(coded: Coded) -> Sentences:
    ratings = [variable for variable in coded.variables if variable.ends]
    ends = Counter(variable.ends for variable in ratings if variable.ends)
    in_doubt = {coded.codebook[j].column for doubt in coded.doubts for j in doubt.columns}
    for place, ((low, high), _count) in enumerate(ends.most_common()):
        alike = [variable for variable in ratings if variable.ends == (low, high)]
        inferred = [v for v in alike if v.end_guessed and v.entry.column not in in_doubt]
        for sentence, found in ((_UNCHOSEN_END, inferred), (_UNLIKE_MOST, alike if place else [])):
            if found:
                names = some_of([variable.label for variable in found], 3)
                yield _("Scales"), _(sentence, low=low, high=high, names=names)


def _missing(coded: Coded) -> Sentences:
    named: Counter[str] = Counter()
    others = 0
    for variable in coded.variables:
        for answer, count in variable.unread.items():
            if answer in variable.entry.missing or parse(answer) is None:
                named[answer] += count
            else:
                others += count
    if named:
        answers = [f"{listed([answer])} ({count:,})" for answer, count in named.most_common(6)]
        yield _("No answer"), _("Counted as no answer: {answers}.", answers=", ".join(answers))
    if others:
        text = _("Write-ins among the ratings, counted as no answer: {count:,}.", count=others)
        yield _("No answer"), text
