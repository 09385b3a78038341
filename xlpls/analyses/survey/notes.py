"""The findings' account of who and what was analysed."""

import numpy as np

from xlpls.analyses.survey.analysis import ExportAnalysis
from xlpls.analyses.survey.answers.reversal import turned_columns
from xlpls.analyses.survey.phrases import ROOM, all_named, named
from xlpls.catalogue.finding import Finding, Findings, Rank, Sentences, ranked
from xlpls.language import _
from xlpls.reading.columns.names import listed
from xlpls.reading.survey.codebook.entries import Role

NAMES_IN_A_CELL = 4


def sample_findings(a: ExportAnalysis) -> Findings:
    study, topic = a.study, _("Sample")
    used, everyone = int(study.used.sum()), len(study.used)
    if used == everyone:
        text = _("{all:,} people answered.", all=everyone)
    else:
        text = _(
            "{all:,} people answered, and {used:,} could be analysed.", all=everyone, used=used
        )
    yield Finding(topic, text)
    if study.weights is not None:
        text = _(
            "Every figure is weighted by {column}, and is as precise as if {size:,.0f} had "
            "answered.",
            column=named(a.options.weights or ""),
            size=study.effective_size,
        )
        yield Finding(topic, text)
    elif names := a.coded.with_role(Role.WEIGHT):
        text = _(
            "Nothing is weighted. To weight by {column}, name it with `weights=`.",
            column=named(names[0]),
        )
        yield Finding(topic, text, Rank.ADVICE)
    if a.options.client:
        yield from _for_the_client(a)
    yield from ranked(Rank.NOTE, _left_out_and_filled(a))


def _for_the_client(a: ExportAnalysis) -> Findings:
    """What the client needs of the working notes, to read the figures rightly."""
    if a.options.where:
        text = _(
            "Only respondents who meet this are counted: {condition}.", condition=a.options.where
        )
        yield Finding(_("Sample"), text)
    columns = turned_columns(a.coded)
    if turned := [v.label for v in a.study.described if v.ends and v.entry.column in columns]:
        items = all_named(turned, among=a.labels)
        text = _("These are turned round, so that high is good: {items}.", items=items)
        yield Finding(_("Ratings"), text)
    withheld = len(a.coded.variables) - len(a.study.coded.variables)
    if withheld:
        text = _(
            "Items left out, because they would reveal a group of fewer than {least} people: "
            "{count}.",
            least=a.options.min_base,
            count=withheld,
        )
        yield Finding(_("Privacy"), text)


def _left_out_and_filled(a: ExportAnalysis) -> Sentences:
    study, topic = a.study, _("Sample")
    yield from ((topic, _(reason, count=count)) for reason, count in study.dropped.items())
    if rows := a.coded.sheet.other_rows:
        text = _(
            "Set aside as totals, notes, repeated headers, previews or spam: row {rows}.",
            rows=listed([row + 1 for row in rows]),
        )
        yield topic, text
    for reason, items in study.left_out.items():
        yield from naming(topic, reason, [item.label for item in items])
    if (missing := np.isnan(study.answers).sum()) and not a.lacks:
        text = _(
            "Missing answers imputed from the respondent's other answers: {count:,}, or "
            "{share:.1%} of all.",
            count=missing,
            share=missing / study.answers.size,
        )
        yield topic, text
    if count := study.straight_liners.sum():
        text = _(
            "Straight-liners, who gave every item the same answer: {count:,}. They are kept, and "
            "flagged beside their scores.",
            count=count,
        )
        yield topic, text


def some_of(names: list[str], most: int) -> str:
    """The first names, as many as suit a cell, and a count of the rest."""
    while most > 1 and len(listed(names[:most], most)) > ROOM:
        most -= 1
    shown = listed(names[:most], most)
    if len(names) <= most:
        return shown
    return _("{names} and {count:,} more", names=shown, count=len(names) - most)


def naming(topic: str, sentence: str, names: list[str]) -> Sentences:
    """The sentence as often as it takes to name them all, since a cell holds only so much."""
    for start in range(0, len(names), NAMES_IN_A_CELL):
        yield topic, _(sentence, names=listed(names[start : start + NAMES_IN_A_CELL]))
