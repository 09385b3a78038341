"""Which columns share a scale, so that one column's unchosen answers are known from the others."""

from dataclasses import dataclass

from xlpls.reading.survey.scales import Labels, Scale, fit

# From this many answers on, it tells something that nobody chose a point.
_MANY = 50


@dataclass(frozen=True)
class Candidate:
    """A column whose answers fit a scale, and its place on the sheet."""

    place: int
    question: str
    labels: Labels
    scale: Scale
    answers: int


@dataclass
class _Pool:
    labels: Labels
    scale: Scale
    members: list[Candidate]

    def distance(self, column: Candidate) -> tuple[bool, int]:
        return not self.asks(column), min(abs(m.place - column.place) for m in self.members)

    def asks(self, column: Candidate) -> bool:
        return bool(column.question) and any(m.question == column.question for m in self.members)


def shared_scales(columns: list[Candidate]) -> dict[int, Scale]:
    """The scale of each column, by its place."""
    pools: list[_Pool] = []
    for column in sorted(columns, key=lambda column: -len(column.labels)):
        for pool in sorted(pools, key=lambda pool: pool.distance(column)):
            if scale := _joined(pool, column, columns):
                pool.labels, pool.scale = pool.labels | column.labels, scale
                pool.members.append(column)
                break
        else:
            pools.append(_Pool(column.labels, column.scale, [column]))
    return {member.place: pool.scale for pool in pools for member in pool.members}


def undirected(scales: dict[int, Scale]) -> list[int]:
    """The columns in which only the user can say whether 1 is the best answer.

    A scale from 0 or below never runs that way, nor does a long one beside short ones.
    """
    points = {j: scale.points for j, scale in scales.items() if scale.bare and scale.low == 1}
    return [j for j in points if 2 < points[j] < 10] or [j for j in points if points[j] > 2]


def _joined(pool: _Pool, column: Candidate, columns: list[Candidate]) -> Scale | None:
    """The pool's scale with this column in it, or None if the column is on another."""
    if column.labels == pool.labels:
        return pool.scale
    if not pool.asks(column) and _has_own_scale(column, pool, columns):
        return None
    if column.labels < pool.labels:
        return pool.scale
    scale = fit(pool.labels | column.labels)
    if not scale or pool.labels.isdisjoint(column.labels):
        return None
    grows = scale.points > max(pool.scale.points, column.scale.points)
    is_settled = not pool.scale.unchosen and pool.scale.points > 4
    return (
        None
        if grows and (is_settled or (column.answers >= _MANY and not pool.asks(column)))
        else scale
    )


def _has_own_scale(column: Candidate, pool: _Pool, columns: list[Candidate]) -> bool:
    """Whether the column is a whole shorter scale, and not the pool's with points unchosen."""
    own = column.scale
    if own.bare and own.points < 3 and column.answers >= 10:
        return True
    twins = [other for other in columns if other.labels == column.labels]
    if sum(twin.answers for twin in twins) < _MANY:
        return False
    if pool.scale.points - own.points > 2 and own.points > 3:
        return True
    if own.unchosen:
        return False
    beside = {column.place - 1, column.place + 1}
    if len(twins) > 2 or (own.points > 3 and any(twin.place in beside for twin in twins)):
        return True
    is_enclosed = beside <= {member.place for member in pool.members}
    return own.points > 4 and (len(twins) > 1 or not is_enclosed)
