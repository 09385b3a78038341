"""What a regression of classes found, in plain sentences."""

from dataclasses import replace

import numpy as np

from xlpls.analyses.common.findings import ignored_options
from xlpls.analyses.regression.analysis import RegressionAnalysis
from xlpls.analyses.regression.classes.markers import markers
from xlpls.analyses.regression.classes.rule import validated
from xlpls.analyses.regression.verdict import is_telling
from xlpls.catalogue.finding import Finding, Findings, Rank, caution
from xlpls.core.validation.classes import Classification
from xlpls.language import _, joined
from xlpls.reading.columns.names import listed

# One row more or less changes the sensitivity of a smaller class by over 20 points.
FEW_ROWS = 5
# Whole numbers may be codes for classes if there are this few, each in this many rows on average.
MOST_CODES, ROWS_PER_CODE = 8, 3


def class_findings(a: RegressionAnalysis) -> Findings:
    found = validated(a)
    yield from _small_classes(a, found)
    yield Finding(_("Accuracy"), _headline(found))
    if is_telling(a):
        yield from _mistakes(a, found)
        yield from markers(a)


def _small_classes(a: RegressionAnalysis, found: Classification) -> Findings:
    names, sizes = np.array(a.responses), a.problem.y.sum(axis=0)
    cautions = {
        _(
            "A class of one row can be neither learned nor checked, so the accuracy leaves it out: "
            "{names}. If it is a typing mistake, correct it."
        ): sizes == 1,
        _(
            "A class whose rows all lie in one fold cannot be checked, so the accuracy leaves it "
            "out: {names}."
        ): (sizes > 1) & ~found.judged,
        _("With fewer than five rows, the figures for a class are rough: {names}."): found.judged
        & (sizes < FEW_ROWS),
    }
    for text, concerned in cautions.items():
        if concerned.any():
            yield caution(text.format(names=listed(names[concerned].tolist(), 3)))


def _headline(found: Classification) -> str:
    return _(
        "In cross-validation the model recognises {share:.0%} of each class on average (the "
        "balanced accuracy). Guessing would get {guessing:.0%}.",
        share=found.balanced_accuracy,
        guessing=found.guessing,
    )


def _mistakes(a: RegressionAnalysis, found: Classification) -> Findings:
    names, judged = [listed([name]) for name in a.responses], np.flatnonzero(found.judged)
    worst = int(np.nanargmin(found.sensitivity))
    if found.sensitivity[worst] == 1:
        return
    if len(judged) == 2:
        first, second = judged
        text = _(
            "It recognises {one:.0%} of {first} and {other:.0%} of {second}. The AUC is {auc:.2f}.",
            one=found.sensitivity[first],
            first=names[first],
            other=found.sensitivity[second],
            second=names[second],
            auc=found.auc[second],
        )
    else:
        wrong = np.where(np.arange(len(names)) == worst, 0, found.confusion[worst])
        text = _(
            "The hardest class is {name}: {share:.0%} of it is recognised, and it is most often "
            "taken for {other}.",
            name=names[worst],
            share=found.sensitivity[worst],
            other=names[wrong.argmax()],
        )
    yield Finding(_("Classes"), text)


def perhaps_classes(a: RegressionAnalysis) -> Findings:
    """For a response of amounts, where the values or the settings suggest classes."""
    if a.options.priors != "equal":
        yield from ignored_options(replace(a.options, ignored=("priors",)))
    y = a.problem.y
    if a.options.classes is False or y.shape[1] > 1 or (y % 1).any():
        return
    values = np.unique(y)
    if len(values) <= min(MOST_CODES, len(y) / ROWS_PER_CODE):
        text = _(
            "{name} holds only the values {values}, which were taken as amounts. If they are codes "
            "for classes, set `classes=TRUE`.",
            name=listed(a.responses),
            values=joined(f"{value:.0f}" for value in values),
        )
        yield Finding(_("Classes"), text, Rank.ADVICE)
