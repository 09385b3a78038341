"""What an analysis says in words."""

from collections.abc import Iterable, Iterator
from enum import IntEnum
from typing import NamedTuple, TypeAlias

from xlpls.catalogue.table import Table
from xlpls.language import _


class Rank(IntEnum):
    """What a sentence is to the reader. They are shown in this order."""

    CAUTION = 0  # a reason not to take the answer at its word
    ANSWER = 1
    NOTE = 2  # how the data was read and analysed
    ADVICE = 3  # what to change for another run


class Finding(NamedTuple):
    topic: str
    text: str
    rank: Rank = Rank.ANSWER


Findings: TypeAlias = Iterator[Finding]
Sentences: TypeAlias = Iterator[tuple[str, str]]  # each with its topic


def caution(text: str) -> Finding:
    return Finding(_("Caution"), text, Rank.CAUTION)


def ranked(rank: Rank, sentences: Iterable[tuple[str, str]]) -> Findings:
    return (Finding(topic, text, rank) for topic, text in sentences)


def findings_table(*parts: Iterable[Finding]) -> Table:
    found = sorted((finding for part in parts for finding in part), key=lambda each: each.rank)
    return Table.of(_("Topic"), [_("Finding")], [(each.topic, each.text) for each in found])
