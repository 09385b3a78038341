"""Which worded columns share a scale, so that each shows answers that nobody chose in another."""

from collections import Counter
from collections.abc import Iterator

from xlpls.reading.survey.answers import Label
from xlpls.reading.survey.scales.fitting import ColumnGroup
from xlpls.reading.survey.scales.known import known_scale
from xlpls.reading.survey.sheet import AnswerColumn

# From this many answers on, it tells something that nobody chose a point.
_MANY = 50


def groups(columns: dict[int, AnswerColumn]) -> list[ColumnGroup]:
    """Every column that holds words in one group, with any of bare numbers that belong there."""
    answers = {j: _points(column) for j, column in columns.items()}
    found: list[list[int]] = []
    # The fullest come first, so that the others find the whole scale to join.
    for j in sorted(columns, key=lambda j: -len(answers[j])):
        nearest = sorted(found, key=lambda members: _distance(j, members, columns))
        joined = next((group for group in nearest if _joins(j, group, columns, answers)), None)
        if joined:
            joined.append(j)
        elif not columns[j].is_bare:
            found.append([j])
    whole = [ColumnGroup({j: columns[j] for j in sorted(members)}) for members in found]
    return [part for group in whole for part in _parts(group)]


def _points(column: AnswerColumn) -> frozenset[Label]:
    """Ways of not answering say nothing of the scale, unless they are all that there is."""
    labels = frozenset(column.label_counts)
    return frozenset(label for label in labels if not label.opts_out) or labels


def _same_grid(j: int, members: list[int], columns: dict[int, AnswerColumn]) -> bool:
    question = columns[j].heading.question
    return bool(question) and any(columns[i].heading.question == question for i in members)


def _distance(j: int, members: list[int], columns: dict[int, AnswerColumn]) -> int:
    return 0 if _same_grid(j, members, columns) else min(abs(i - j) for i in members)


def _joins(
    j: int,
    members: list[int],
    columns: dict[int, AnswerColumn],
    answers: dict[int, frozenset[Label]],
) -> bool:
    own, theirs = answers[j], frozenset[Label]().union(*(answers[i] for i in members))
    if own == theirs:
        return True
    if own.isdisjoint(theirs):
        return False
    if columns[j].is_bare:
        return own < theirs and _distance(j, members, columns) == 0
    codes = Counter(label.number for label in own | theirs if label.number is not None)
    if max(codes.values(), default=1) > 1:
        return False
    ours, shared = known_scale(list(own)), known_scale(list(own | theirs))
    if _same_grid(j, members, columns):
        return bool(shared) or 2 * len(own & theirs) > len(own)
    twins = [columns[i] for i in columns if answers[i] == own]
    is_attested = sum(twin.label_counts.total() for twin in twins) >= _MANY
    if ours and not ours.unchosen and (ours.points == 2 or is_attested):
        is_enclosed = {j - 1, j + 1} <= set(members)
        has_twin_beside = own in (answers.get(j - 1), answers.get(j + 1))
        # The shorter a whole scale, the likelier that it is the longer one with points unchosen.
        is_own = {2: True, 3: len(twins) > 2, 4: len(twins) > 2 or has_twin_beside}
        if is_own.get(ours.points, len(twins) > 1 or not is_enclosed):
            return False
    if own < theirs:
        # Yes and no, in any language, are no part of a longer scale.
        return bool(ours) or len(own) > 2 or not is_attested
    before = known_scale(list(theirs))
    if ours and before:
        longest = max(ours.points, before.points)
        may_grow = not is_attested and bool(before.unchosen or before.points < 5)
        return shared is not None and (shared.points <= longest or may_grow)
    return len(own - theirs) == 1 and len(own) > 3


def _parts(group: ColumnGroup) -> Iterator[ColumnGroup]:
    """The group or, if it has no scale and some of its columns have one without it, those apart."""
    if group.scale:
        yield group
        return
    twins: dict[frozenset[Label], dict[int, AnswerColumn]] = {}
    for j, column in group.columns.items():
        twins.setdefault(_points(column), {})[j] = column
    rest = dict(group.columns)
    for part in map(ColumnGroup, twins.values() if len(twins) > 1 else ()):
        if part.scale and not part.scale.unchosen and part.scale.points != 3:
            yield part
            rest = {j: column for j, column in rest.items() if j not in part.columns}
    if rest:
        yield group if len(rest) == len(group.columns) else ColumnGroup(rest)
