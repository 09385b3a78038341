"""How a regression's components were chosen and validated, in words. Compositions say it too."""

from collections.abc import Iterator

from xlpls.analyses.common.summary import Line
from xlpls.analyses.regression.analysis import RegressionAnalysis
from xlpls.catalogue.finding import Finding, Findings, caution
from xlpls.core.validation import selection
from xlpls.language import _
from xlpls.reading.errors import InputError
from xlpls.reading.names import listed


def model_size(a: RegressionAnalysis) -> Findings:
    values = {"count": a.model.ncomp, "validation": _validation_name(a)}
    if a.ncomp:
        yield Finding(
            _("Model"),
            _("Components: {count}, as asked. Cross-validation: {validation}.", **values),
        )
    elif a.choice:
        text = _(
            "Components: {count}, the fewest that predict within one standard error of the best. "
            "Cross-validation: {validation}.",
            **values,
        )
        yield Finding(_("Model"), text)
    yield from map(caution, _choice_notes(a))


def _choice_notes(a: RegressionAnalysis) -> Iterator[str]:
    """Where the automatic number of components should not be taken at its word."""
    if a.ncomp:
        return
    if a.choice == 0:
        yield _(
            "The one-sigma rule chose 0 components: no model predicts clearly better "
            "than the mean. "
            "The tables show 1 component."
        )
    tried = a.default_validation
    if selection.minimum(tried, a.units) == tried.ncomp < a.fit(tried.ncomp + 1).ncomp:
        yield _(
            "The best model was the largest tried, with {count} components. A larger "
            "ncomp may do better.",
            count=tried.ncomp,
        )


def _validation_name(a: RegressionAnalysis) -> str:
    if a.data.folds is not None:
        return _("{count} folds from {column}", count=a.fold_count, column=a.options.folds)
    if a.fold_count == len(a.folds):
        return _("leave-one-out")
    return _("{count} random folds", count=a.fold_count)


def model_lines(a: RegressionAnalysis) -> Iterator[Line]:
    yield _("Classes") if a.data.classes else _("Responses"), listed(a.responses, 12)
    yield from a.method_settings()
    try:
        yield "cv", _validation_name(a)
    except InputError:
        yield "cv", _("not possible with these rows")
    yield _("Components chosen by"), "ncomp" if a.ncomp else _("the one-sigma rule")
    yield from ((_("Note"), note) for note in _choice_notes(a))
