"""Which worded columns share a scale, so that each shows answers that nobody chose in another."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache

from xlpls.reading.survey.answers import FEWEST_POINTS, Label
from xlpls.reading.survey.export.sheet import AnswerColumn
from xlpls.reading.survey.scales.fitting import ColumnGroup
from xlpls.reading.survey.scales.known import known_scale
from xlpls.reading.survey.scales.scale import Scale
from xlpls.reading.survey.vocabulary import key, phrases

_MANY_ANSWERS = 50  # from which on an unchosen point was probably never offered
_FAR = 30  # in columns; past this, distance says nothing more
_BLOCK = 3  # columns with just the same answers, which then have a scale of their own
_FULL_SCALE = 5  # the points of the commonest scales, of which shorter ones may be a part


@dataclass(frozen=True, eq=False)
class _Member:
    place: int
    column: AnswerColumn
    answers: frozenset[Label]
    alike: list[int]  # the places of all columns with just these answers


@dataclass(eq=False)
class _Pool:
    """A group to which columns are still being added."""

    places: set[int] = field(default_factory=set)
    questions: set[str] = field(default_factory=set)
    answers: frozenset[Label] = frozenset()

    def add(self, member: _Member) -> None:
        self.places.add(member.place)
        self.questions |= {member.column.heading.question} - {""}
        self.answers |= member.answers

    def distance(self, member: _Member) -> int:
        """How many columns away the pool's nearest member is; 0 within one grid."""
        if member.column.heading.question in self.questions:
            return 0
        near = (n for n in range(1, _FAR) if {member.place - n, member.place + n} & self.places)
        return next(near, _FAR)


def groups(columns: dict[int, AnswerColumn]) -> list[ColumnGroup]:
    """Every column that holds words in one group, with any of bare numbers that belong there."""
    alike = _alike(columns)
    pools: list[_Pool] = []
    # The fullest come first, so that the others find the whole scale to join.
    for answers in sorted(alike, key=len, reverse=True):
        is_well_answered = (
            sum(columns[j].label_counts.total() for j in alike[answers]) >= _MANY_ANSWERS
        )
        for j in alike[answers]:
            member = _Member(j, columns[j], answers, alike[answers])
            # In a small sample, two columns of a grid may have no answer in common.
            question = columns[j].heading.question
            related = [p for p in pools if answers & p.answers or question in p.questions]
            related.sort(key=lambda pool: pool.distance(member))
            pool = next((pool for pool in related if _joins(member, pool, is_well_answered)), None)
            if pool is None and not columns[j].is_bare:
                pools.append(pool := _Pool())
            if pool:
                pool.add(member)
    whole = [ColumnGroup({j: columns[j] for j in sorted(pool.places)}) for pool in pools]
    return [part for group in whole for part in _parts(group)]


def _alike(columns: dict[int, AnswerColumn]) -> dict[frozenset[Label], list[int]]:
    """The places of the columns that have each set of answers."""
    found = defaultdict(list)
    for j, column in columns.items():
        found[_points(column)].append(j)
    return found


def _points(column: AnswerColumn) -> frozenset[Label]:
    """The column's answers without ways of not answering, unless those are all that it has."""
    labels = frozenset(column.label_counts)
    points = frozenset(label for label in labels if not label.opts_out)
    # Beside a plain yes and no, "I never tried" is a third choice.
    return labels if _are_yes_and_no(points) else points or labels


def _are_yes_and_no(labels: frozenset[Label]) -> bool:
    sure = {label.words for label in labels if not label.opts_out} - phrases("unsure").fixed
    return len(sure) == 2 and sure <= phrases("yes_or_no").fixed


def _joins(member: _Member, pool: _Pool, is_well_answered: bool) -> bool:
    """Whether the column is on the pool's scale.

    `is_well_answered` says that many answered the columns that have just the member's answers.
    """
    own, theirs = member.answers, pool.answers
    if own == theirs:
        return True
    if member.column.is_bare:
        return own < theirs and pool.distance(member) == 0
    codes = [label.number for label in own | theirs if label.number is not None]
    if len(set(codes)) < len(codes):
        return False
    ours, before, shared = map(_known, (own, theirs, own | theirs))
    if pool.distance(member) == 0:
        return bool(shared) or 2 * len(own & theirs) > len(own)
    if _are_yes_and_no(own) or _are_yes_and_no(theirs):
        return own < theirs and len(own) == 1
    is_pair = len(own) < FEWEST_POINTS and pool.distance(member) > 1
    is_whole = ours and not ours.unchosen and (is_pair or is_well_answered)
    if ours and is_whole and _stands_apart(member, pool, ours.points):
        return False
    if own < theirs:
        # Yes and no, in any language, are no part of a longer scale.
        return bool(ours) or len(own) >= FEWEST_POINTS or not is_well_answered
    if ours and before:
        may_grow = not is_well_answered and bool(before.unchosen or before.points < _FULL_SCALE)
        return bool(shared and (shared.points <= max(ours.points, before.points) or may_grow))
    return len(own - theirs) == 1 and len(own & theirs) >= FEWEST_POINTS


def _known(labels: frozenset[Label]) -> Scale | None:
    """Only its length and its unchosen points are of use, since it is found from texts alone."""
    return _known_texts(frozenset(label.text for label in labels))


@lru_cache(maxsize=1024)
def _known_texts(texts: frozenset[str]) -> Scale | None:
    return known_scale([Label(None, key(text), text) for text in sorted(texts)])


def _stands_apart(member: _Member, pool: _Pool, points: int) -> bool:
    """Whether a column whose answers make a whole scale keeps that, and not the pool's longer one.

    The shorter its scale, the likelier that it is the pool's with some points unchosen.
    """
    beside = {member.place - 1, member.place + 1}
    if points < FEWEST_POINTS or len(member.alike) >= _BLOCK:
        return True
    if points >= _FULL_SCALE:
        return len(member.alike) > 1 or not beside <= pool.places
    return points > FEWEST_POINTS and not beside.isdisjoint(member.alike)


def _parts(group: ColumnGroup) -> Iterator[ColumnGroup]:
    """The group or, if it has no scale and some of its columns have one without it, those apart."""
    if group.scale:
        yield group
        return
    alike = _alike(group.columns)
    rest = dict(group.columns)
    for places in alike.values() if len(alike) > 1 else ():
        part = ColumnGroup({j: group.columns[j] for j in places})
        if part.scale and not part.scale.unchosen and part.scale.points != FEWEST_POINTS:
            yield part
            rest = {j: column for j, column in rest.items() if j not in part.columns}
    if rest:
        yield group if len(rest) == len(group.columns) else ColumnGroup(rest)
