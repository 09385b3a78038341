"""Validating a model of classes on a test set."""

import numpy as np

from xlpls.analyses.regression.analysis import RegressionAnalysis
from xlpls.analyses.regression.classes.rule import evidence, validated
from xlpls.analyses.regression.classes.tables import classified, confusion_table
from xlpls.catalogue.finding import Finding, Findings, Rank, caution
from xlpls.catalogue.table import Table
from xlpls.core.validation.classes import Classification
from xlpls.language import _
from xlpls.reading.columns.names import listed
from xlpls.reading.dataset import Dataset


def tested_confusion(a: RegressionAnalysis, test: Dataset) -> Table:
    """A class that the model never saw has a row, after the others, and no column."""
    counts = _outcome(a, test).confusion[:, : len(a.responses)]
    return confusion_table(counts, test.y_names, a.responses)


def tested_samples(a: RegressionAnalysis, test: Dataset) -> Table:
    headers, values = classified(a, evidence(a, a.treat_new(test)), test)
    labels = [test.rows.labels[i] for i in test.rows.positions]
    return Table(test.rows.title, headers, labels, values)


def tested_classes(a: RegressionAnalysis, test: Dataset, topic: str) -> Findings:
    if unseen := test.y_names[len(a.responses) :]:
        text = _(
            "The test set has classes that the model never saw, so it takes their samples for "
            "others: {names}.",
            names=listed(unseen, 3),
        )
        yield caution(text)
    found = _outcome(a, test)
    if not found.judged.any():
        return
    # The same classes' share in cross-validation, since the test set may lack some.
    rates = np.pad(validated(a).sensitivity, (0, len(unseen)))
    expected = np.nan_to_num(rates[found.judged], nan=validated(a).balanced_accuracy).mean()
    text = _(
        "On {rows:,.0f} test samples the model recognises {share:.0%} of each class on average, "
        "where cross-validation gave {expected:.0%}.",
        rows=found.sizes[found.judged].sum(),
        share=found.balanced_accuracy,
        expected=expected,
    )
    spread = found.standard_error((expected + found.balanced_accuracy) / 2)
    is_worse = found.balanced_accuracy < expected - 2 * spread
    yield Finding(topic, text, Rank.CAUTION if is_worse else Rank.ANSWER)


def _outcome(a: RegressionAnalysis, test: Dataset) -> Classification:
    """The classification of the test samples whose class is given."""
    assert test.y
    is_given = ~np.isnan(test.y.values).any(axis=1)
    indicators, found = test.y.values[is_given], evidence(a, a.treat_new(test))[is_given]
    unseen = (0, len(test.y_names) - len(a.responses))
    return Classification(
        indicators.argmax(axis=1),
        np.pad(found, ((0, 0), unseen), constant_values=-np.inf),
        np.ones(len(found)),
        indicators.any(axis=0) & np.pad(a.priors.possible, unseen),
    )
