"""How a regression's components were chosen and validated, in words. Compositions say it too."""

from collections.abc import Iterator

from xlpls.analyses.common.summary import Line
from xlpls.analyses.regression.analysis import RegressionAnalysis
from xlpls.analyses.regression.calibration.search import options_text
from xlpls.analyses.regression.verdict import doubts
from xlpls.catalogue.finding import Finding, Findings, Rank, Sentences, caution
from xlpls.core.terms import Terms
from xlpls.core.validation import selection
from xlpls.errors import InputError
from xlpls.language import _, joined, sentences
from xlpls.reading.columns.names import listed


def model_size(a: RegressionAnalysis) -> Findings:
    count = {"count": a.model.ncomp}
    if a.ncomp:
        yield Finding(_("Model"), _("The number of components is {count}, as asked.", **count))
    elif a.searched_size:
        text = _("The number of components, {count}, was chosen with the pre-treatment.", **count)
        yield Finding(_("Model"), text)
    elif a.choice:
        text = _(
            "The number of components is {count}: more would not predict clearly better.", **count
        )
        yield Finding(_("Model"), text)
    text = _("Predictions were checked by cross-validation: {how}.", how=a.folds.description)
    yield Finding(_("Validation"), text, Rank.NOTE)
    yield from map(caution, doubts(a))
    yield from map(caution, _choice_notes(a))
    yield from (Finding(topic, text, Rank.NOTE) for topic, text in _centres(a))
    yield from _replicates(a)
    yield from _drift(a)


def _centres(a: RegressionAnalysis) -> Sentences:
    """Where there are added terms, the equation cannot be used without these."""
    for step in a.problem.treat.steps:
        if isinstance(step, Terms):
            pairs = zip(a.variables, step.centres, strict=False)
            centres = joined(f"{listed([name])} = {centre:.8g}" for name, centre in pairs)
            text = _(
                "In the equation, each factor is measured from its mean: {means}.", means=centres
            )
            yield _("Terms"), text


def _replicates(a: RegressionAnalysis) -> Findings:
    grouping = a.fold_planner.replicates
    if not grouping:
        return
    counts = {"rows": len(grouping.units), "samples": grouping.units.max() + 1}
    if grouping.column:
        text = _(
            "The {rows:,} rows are {samples:,} samples measured repeatedly, as the column "
            "{column} shows.",
            column=listed([grouping.column]),
            **counts,
        )
    else:
        text = _(
            "The {rows:,} rows are {samples:,} samples measured repeatedly: some have the same "
            "response and nearly the same predictors.",
            **counts,
        )
    if a.folds.keep_together(grouping.units):
        more = _("Each sample's rows were validated together. `replicates=none` parts them.")
        yield Finding(_("Replicates"), sentences(text, more), Rank.NOTE)
    else:
        more = _("These folds part them, so the model looks better than it is.")
        yield caution(sentences(text, more))


def _drift(a: RegressionAnalysis) -> Findings:
    grouping = a.fold_planner.drift
    if not grouping:
        return
    if grouping.column:
        text = _(
            "The values drift with {column}, and drift can pass for a relation.",
            column=listed([grouping.column]),
        )
    else:
        text = _("The values drift from row to row, and drift can pass for a relation.")
    if a.folds.are_blocks:
        more = _(
            "The model was therefore validated on whole blocks that it had not seen. If the order "
            "means nothing, set `split=random`."
        )
    else:
        more = _("Folds that mix neighbours in time make a model look better than it is.")
    yield caution(sentences(text, more))


def _choice_notes(a: RegressionAnalysis) -> Iterator[str]:
    """Where the automatic number of components should not be taken at its word."""
    if a.ncomp or a.searched_size:
        return
    tried = a.default_validation
    if selection.minimum(tried, a.units) == tried.ncomp < a.fit(tried.ncomp + 1).ncomp:
        yield _(
            "The best model was the largest tried, with {count} components. A larger `ncomp` may "
            "do better.",
            count=tried.ncomp,
        )


def model_lines(a: RegressionAnalysis) -> Iterator[Line]:
    yield _("Classes") if a.data.classes else _("Responses"), listed(a.responses, 12)
    yield from a.method_settings()
    if a.options.terms != "linear":
        yield "terms", a.options.terms
        yield from _centres(a)
    if a.data.classes:
        yield "priors", a.options.priors
    try:
        yield "cv", a.folds.description
    except InputError:
        yield "cv", _("not possible with these rows")
    if grouping := a.fold_planner.replicates:
        yield _("Samples"), int(grouping.units.max()) + 1
    if a.search:
        yield _("Chosen by the search"), options_text(a, a.search.ranking[0].candidate)
    rule = _("the search") if a.searched_size else _("the one-sigma rule")
    yield _("Components chosen by"), "ncomp" if a.ncomp else rule
    if not a.ncomp:
        notes = [*doubts(a), *_choice_notes(a)] if a.choice == 0 else _choice_notes(a)
        yield from ((_("Note"), note) for note in notes)
