"""The findings' account of who and what was analysed."""

import numpy as np

from xlpls.analyses.survey.analysis import ExportAnalysis
from xlpls.analyses.survey.phrases import all_named, named
from xlpls.catalogue.finding import Finding, Findings, Rank, Sentences, ranked
from xlpls.language import _
from xlpls.reading.columns.names import listed
from xlpls.reading.survey.codebook.entries import Role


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
    turned = [variable.label for variable in study.described if variable.entry.reversed]
    if turned and a.options.client:
        text = _("These are turned round, so that high is good: {items}.", items=all_named(turned))
        yield Finding(_("Ratings"), text)
    yield from ranked(Rank.NOTE, _left_out_and_filled(a))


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
    if (gaps := np.isnan(study.answers).sum()) and not a.lacks:
        text = _(
            "Gaps filled in from the respondent's other answers: {count:,}, or {share:.1%} of all.",
            count=gaps,
            share=gaps / study.answers.size,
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
    while most > 1 and len(listed(names[:most], most)) > 130:
        most -= 1
    shown = listed(names[:most], most)
    if len(names) <= most:
        return shown
    return _("{names} and {count:,} more", names=shown, count=len(names) - most)


def naming(topic: str, sentence: str, names: list[str]) -> Sentences:
    """The sentence as often as it takes to name them all, since a cell holds only so much."""
    for start in range(0, len(names), 4):
        yield topic, _(sentence, names=listed(names[start : start + 4]))
