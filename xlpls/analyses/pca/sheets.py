"""The sheets of a PCA."""

from xlpls.analyses.common.charts import (
    circle_chart,
    leader_chart,
    profile_chart,
    score_chart,
)
from xlpls.analyses.common.clouds import MOST_ARROWS
from xlpls.analyses.common.sheets import framed, new_sample_sheet, outlier_sheet
from xlpls.analyses.common.spectra import spectra_charts
from xlpls.analyses.pca.charts import biplot, scatter_matrix, scree_chart, variance_call
from xlpls.catalogue.looks import (
    FIXED,
    PERCENT,
    WHOLE,
)
from xlpls.catalogue.results import Results
from xlpls.catalogue.sheet import Sheet, Shown
from xlpls.catalogue.source import Call
from xlpls.language import _

MOST_CORRELATED, MOST_SUPPLEMENTARY = 40, 60


def sheets(results: Results) -> list[Sheet]:
    has_rows = results.may(not results.analysis("PCA_SUMMARY").data.is_matrix)
    shown = [
        _first_look(results, has_rows),
        _variance(results),
        *([_scores(results)] if has_rows else []),
        _loadings(results),
        _contributions(results),
        *([outlier_sheet(results, "PCA")] if has_rows else []),
        *([_new_samples(results)] if results.has_new else []),
    ]
    return framed(results, "PCA", _("Principal component analysis"), shown)


def _first_look(results: Results, has_rows: bool) -> Sheet:
    matrix = Shown(
        Call(
            "PCA_CORRELATION_MATRIX", (MOST_CORRELATED, MOST_CORRELATED), f"most={MOST_CORRELATED}"
        ),
        _("Correlation matrix"),
        _(
            "Strongly correlated variables will share a component. Of more than {count} variables, "
            "{count} are shown, at even steps.",
            count=MOST_CORRELATED,
        ),
        formats=[FIXED],
        shade="correlation",
    )
    if not has_rows:
        return Sheet(_("First look"), [[matrix]])
    spectra = spectra_charts(results, "PCA")
    pairs = [scatter_matrix(results)] if results.may(not spectra) else []
    return Sheet(_("First look"), [[matrix]], [*pairs, *spectra])


def _variance(results: Results) -> Sheet:
    variance = Shown(
        variance_call(results),
        _("Variance of the components"),
        _("The contribution ratio (寄与率) is a component's share of the total variance."),
        formats=[None, None, PERCENT, PERCENT],
    )
    rules = Shown(
        Call("PCA_NCOMP", (3, 1)),
        _("How many to keep"),
        _("Parallel analysis, which compares with uncorrelated data, is the most reliable."),
        formats=[WHOLE],
    )
    return Sheet(_("Variance"), [[variance, rules]], [scree_chart(results)])


def _scores(results: Results) -> Sheet:
    room = results.room
    tables = [
        Shown(
            Call("PCA_SCORES", (room.rows, room.components)),
            _("Scores"),
            _("Each row's position on each component."),
        ),
        Shown(
            Call("PCA_BIPLOT", (room.variables, 5), optional=True),
            _("Directions and correlations"),
            _(
                "A direction is the slope of the variable on the two scores. A correlation says "
                "how closely the variable follows one of them."
            ),
            formats=[FIXED],
        ),
    ]
    if results.may(bool(results.analysis("PCA_SUMMARY").options.supplementary)):
        note = _(
            "A number's correlation with each component, and a category's mean score. These "
            "columns did not shape the components."
        )
        call = Call("PCA_SUPPLEMENTARY", (MOST_SUPPLEMENTARY, room.components))
        # In a template they are mostly unused, and must not push the scores off the screen.
        place = results.fixed(0, len(tables))
        tables.insert(place, Shown(call, _("Supplementary columns"), note, formats=[FIXED]))
    return Sheet(_("Scores"), [tables], [score_chart(results, "PCA"), biplot(results)])


def _loadings(results: Results) -> Sheet:
    room = (results.room.variables, results.room.components)
    charts = [circle_chart("PCA")]
    variables = results.analysis("PCA_SUMMARY").data.x
    if results.may(variables.is_spectrum):
        note = _("The weights of the first three components, along the variables.")
        charts.append(profile_chart(results, "PCA", _("Eigenvectors"), note, "loading"))
    if results.may(len(variables.names) > MOST_ARROWS and not variables.is_spectrum):
        charts.append(leader_chart("PCA"))
    tables = [
        Shown(
            Call("PCA_EIGENVECTORS", room),
            _("Eigenvectors"),
            _(
                "The unit-length weights that make the scores (固有ベクトル). Solver sheets and R "
                "princomp call these loadings."
            ),
            formats=[FIXED],
            shade="signed",
        ),
        Shown(
            Call("PCA_LOADINGS", room),
            _("Loadings"),
            _(
                "Each eigenvector times its component's standard deviation. On standardised data "
                "they equal the correlations."
            ),
            shade="signed",
        ),
        Shown(
            Call("PCA_CORRELATIONS", room),
            _("Correlations"),
            _(
                "Each variable's correlation with each component (因子負荷量). Name a "
                "component from these."
            ),
            formats=[FIXED],
            shade="correlation",
        ),
    ]
    if results.may(bool(results.analysis("PCA_ROTATED").options.rotation)):
        note = _("Rotation ties each variable to few components, which makes them easier to name.")
        tables.append(Shown(Call("PCA_ROTATED", room), _("Rotated loadings"), note, shade="signed"))
    return Sheet(_("Loadings"), [tables], charts)


def _contributions(results: Results) -> Sheet:
    room = (results.room.variables, results.room.components)
    notes = {
        "PCA_CONTRIBUTIONS": (
            _("Contributions of the variables"),
            _(
                "Each variable's share of a component; a column sums to 100%. A component's own "
                "share (寄与率) is on the Variance sheet."
            ),
        ),
        "PCA_COS2": ("cos²", _("The share of each variable that a component shows.")),
    }
    tables = [
        Shown(Call(name, room), *texts, formats=[PERCENT], shade="correlation")
        for name, texts in notes.items()
    ]
    return Sheet(_("Contributions"), [tables])


def _new_samples(results: Results) -> Sheet:
    room = results.room
    scores = Shown(
        Call("PCA_PROJECT", (room.rows, room.components)),
        _("Scores of the new samples"),
        _("They are placed on the known samples' components, which they do not change."),
    )
    return new_sample_sheet(results, "PCA", scores)
