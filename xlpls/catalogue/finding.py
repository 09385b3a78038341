"""What an analysis says in words."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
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


@dataclass(frozen=True, eq=False)
class FindingsTable(Table):
    findings: Sequence[Finding] = ()


def findings_table(*parts: Iterable[Finding]) -> FindingsTable:
    found = sorted((finding for part in parts for finding in part), key=lambda each: each.rank)
    lines = [(each.topic, each.text) for each in found]
    return replace(FindingsTable.of(_("Topic"), [_("Finding")], lines), findings=found)
