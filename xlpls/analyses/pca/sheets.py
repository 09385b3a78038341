"""The sheets of a PCA."""

from dataclasses import replace

from xlpls.analyses.common.charts import influence_chart
from xlpls.analyses.common.monitoring import monitor_charts
from xlpls.analyses.common.sheets import (
    model_sheet,
    new_outliers,
    new_samples_sheet,
    outlier_causes,
    outliers,
    samples_sheet,
    variables_sheet,
    with_summary,
)
from xlpls.analyses.common.spectra import spectra_charts
from xlpls.analyses.pca.charts import (
    lead_pictures,
    scatter_matrix,
    scree_chart,
    variable_charts,
    variance_call,
)
from xlpls.analyses.pca.ranking_sheet import ranking_sheets, row_ranks, variable_weights
from xlpls.catalogue.chart import Chart
from xlpls.catalogue.looks import FIXED, PERCENT, WHOLE
from xlpls.catalogue.results import Results
from xlpls.catalogue.sheet import Sheet, Shown
from xlpls.catalogue.source import Call
from xlpls.language import _

MOST_CORRELATED, MOST_SUPPLEMENTARY = 40, 60
_OPEN_COMPONENTS = 15  # in the table of variances, whose further rows are folded


def sheets(results: Results) -> list[Sheet]:
    has_rows = results.may(not results.analysis("PCA_SUMMARY").data.is_matrix)
    shown = [*ranking_sheets(results), _model(results, has_rows), _variables(results, has_rows)]
    if has_rows:
        shown.append(_samples(results))
    if results.has_new:
        shown.append(_new_samples(results))
    title = _("Principal component analysis")
    return with_summary(results, "PCA", title, shown, lead_pictures(results))


def _model(results: Results, has_rows: bool) -> Sheet:
    variance = Shown(
        variance_call(results),
        _("Variance of the components"),
        _("An eigenvalue is a component's variance, and its share is that of the total variance."),
        formats=[None, None, PERCENT, PERCENT],
        charts=[scree_chart(results)] if has_rows else [],  # else it is on the Summary
        folded_from=results.fixed(_OPEN_COMPONENTS + 1, None),
    )
    rules = Shown(
        Call("PCA_NCOMP", (3, 1)),
        _("How many to keep"),
        _("Parallel analysis, which compares with uncorrelated data, is the most reliable."),
        formats=[WHOLE],
        charts=[*variable_charts(results), *(_row_charts(results) if has_rows else [])],
    )
    return model_sheet(
        results, [variance, *_factor_model(results), *_supplementary(results), rules]
    )


def _row_charts(results: Results) -> list[Chart]:
    spectra = spectra_charts(results, "PCA")
    return [
        influence_chart(results, "PCA"),
        *(monitor_charts(results, "PCA") if results.has_new else []),
        *spectra,
        *([scatter_matrix(results)] if results.may(not spectra) else []),
    ]


def _supplementary(results: Results) -> list[Shown]:
    if not results.may(bool(results.analysis("PCA_SUMMARY").options.supplementary)):
        return []
    note = _(
        "A number's correlation with each component, and a category's mean score. These "
        "columns did not shape the components."
    )
    call = Call("PCA_SUPPLEMENTARY", (MOST_SUPPLEMENTARY, results.room.components))
    return [Shown(call, _("Supplementary columns"), note, formats=[FIXED])]


def _variables(results: Results, has_rows: bool) -> Sheet:
    room = (results.room.variables, results.room.components)
    tables = [
        Shown(
            Call("PCA_LOADINGS", room),
            _("Principal component loadings"),
            _("Name a component from these. On standardised data they equal the correlations."),
            shade="signed",
        ),
        *_rotated(results),
        Shown(
            Call("PCA_EIGENVECTORS", room),
            _("Eigenvectors"),
            _("The weights that make the scores. Solver sheets and R call these loadings."),
            formats=[FIXED],
            shade="signed",
        ),
        Shown(
            Call("PCA_CONTRIBUTIONS", room),
            _("Contributions of the variables"),
            _("Each variable's share of a component. A column sums to 100%."),
            formats=[PERCENT],
            shade="correlation",
        ),
        Shown(
            Call("PCA_COS2", room),
            "cos²",
            _("The share of each variable that a component shows."),
            formats=[PERCENT],
            shade="correlation",
        ),
        Shown(
            Call("PCA_CORRELATIONS", room),
            _("Correlations"),
            _("Each variable's correlation with each component."),
            formats=[FIXED],
            shade="correlation",
        ),
    ]
    if has_rows:
        note = _(
            "A direction is the slope of the variable on the two scores. A correlation says "
            "how closely the variable follows one of them."
        )
        call = Call("PCA_BIPLOT", (results.room.variables, 5), optional=True)
        tables.append(Shown(call, _("Directions and correlations"), note, formats=[FIXED]))
        tables += outlier_causes(results, "PCA")
    if _has_factors(results):
        tables[:2] = tables[1], tables[0]  # the factors are what was asked for
    tables += results.fixed([], [variable_weights(results)])
    return variables_sheet([*tables, _correlation_matrix()])


def _has_factors(results: Results) -> bool:
    """A template shows factors in the places of its rotated components."""
    extraction = results.analysis("PCA_SUMMARY").options.extraction
    return results.fixed(extraction in ("ml", "principal_axis"), False)


def _factor_model(results: Results) -> list[Shown]:
    if not _has_factors(results):
        return []
    room = (results.room.components, results.room.components)
    fit = _("A small p says that these factors leave some of the correlations unexplained.")
    return [
        Shown(
            Call("FACTOR_VARIANCE", room),
            _("Variance of the factors"),
            formats=[FIXED, PERCENT, PERCENT],
        ),
        Shown(
            Call("FACTOR_CORRELATIONS", room),
            _("Factor correlations"),
            formats=[FIXED],
            shade="correlation",
        ),
        Shown(Call("FACTOR_FIT", room), _("Fit of the factors"), fit),
    ]


def _is_rotated(results: Results) -> bool:
    return results.may(bool(results.analysis("PCA_ROTATED").options.wants_rotation))


def _rotated(results: Results) -> list[Shown]:
    call = Call("PCA_ROTATED", (results.room.variables, results.room.components))
    if _has_factors(results):
        note = _("The communality is the share of a variable that the factors explain.")
        call = replace(call, formula="FACTOR_LOADINGS")
        return [Shown(call, _("Factor loadings"), note, formats=[FIXED], shade="correlation")]
    note = _("Rotation ties each variable to few components, which makes them easier to name.")
    return (
        [Shown(call, _("Rotated loadings"), note, shade="signed")] if _is_rotated(results) else []
    )


def _correlation_matrix() -> Shown:
    room, options = (MOST_CORRELATED, MOST_CORRELATED), f"most={MOST_CORRELATED}"
    note = _(
        "Strongly correlated variables will share a component. Of more than {count} variables, "
        "{count} are shown, at even steps.",
        count=MOST_CORRELATED,
    )
    call = Call("PCA_CORRELATION_MATRIX", room, options)
    return Shown(call, _("Correlation matrix"), note, formats=[FIXED], shade="correlation")


def _samples(results: Results) -> Sheet:
    scores = Shown(
        Call("PCA_SCORES", (results.room.rows, results.room.components)),
        _("Principal component scores"),
        _("Each row's position on each component."),
    )
    tables = [scores]
    if _is_rotated(results):
        call = Call("PCA_ROTATED_SCORES", (results.room.rows, results.room.components))
        title = _("Factor scores") if _has_factors(results) else _("Rotated scores")
        tables.append(Shown(call, title, _("Each row's position after rotation.")))
    if results.may(results.analysis("PCA_SUMMARY").options.wants_ranking):
        tables.append(row_ranks(results))
    return samples_sheet([*tables, outliers(results, "PCA")])


def _new_samples(results: Results) -> Sheet:
    scores = Shown(
        Call("PCA_PROJECT", (results.room.rows, results.room.components)),
        _("Scores of the new samples"),
        _("They are placed on the known samples' components, which they do not change."),
    )
    return new_samples_sheet([scores, new_outliers(results, "PCA")])
