"""The PCA formulas."""

import numpy as np

from xlpls.analyses.common.clouds import at_even_steps
from xlpls.analyses.common.correlations import is_smoothed, no_adequacy_after_smoothing
from xlpls.analyses.pca.analysis import PCA, PcaAnalysis, scaled_loadings
from xlpls.catalogue.formula import Topic, formula
from xlpls.catalogue.table import Table
from xlpls.core import factors
from xlpls.core.nonnegative import nonnegative_components
from xlpls.errors import InputError
from xlpls.language import N_, _
from xlpls.reading.limits import check_size


@formula(
    PCA,
    "VARIANCE",
    Topic.COMPONENTS,
    N_(
        "Each component's eigenvalue, standard deviation, share of variance (contribution ratio) "
        "and cumulative share. For each variable's contribution, see PCA_CONTRIBUTIONS."
    ),
    columns=("eigenvalue", "sd", "share", "cumulative"),
)
def variance(a: PcaAnalysis) -> Table:
    model = a.model if a.ncomp else a.complete
    eigenvalues, shares = model.score_variances, model.x_shares
    return Table(
        _("Component"),
        [_("Eigenvalue"), _("Standard deviation"), _("Contribution ratio"), _("Cumulative ratio")],
        a.components(model.ncomp),
        np.column_stack([eigenvalues, np.sqrt(eigenvalues), shares, np.cumsum(shares)]),
    )


@formula(
    PCA,
    "EIGENVECTORS",
    Topic.VARIABLES,
    N_(
        "The eigenvectors: the unit-length weights that make the scores. Solver sheets and R "
        "princomp call these loadings; compare PCA_LOADINGS."
    ),
)
def eigenvectors(a: PcaAnalysis) -> Table:
    return a.by_component(a.model.rotations)


@formula(
    PCA,
    "LOADINGS",
    Topic.VARIABLES,
    N_(
        "The principal component loadings: each eigenvector times the root of its eigenvalue. For "
        "the unit weights that Solver sheets and R princomp call loadings, see PCA_EIGENVECTORS."
    ),
)
def loadings(a: PcaAnalysis) -> Table:
    return a.by_component(scaled_loadings(a.model))


@formula(
    PCA,
    "CORRELATIONS",
    Topic.VARIABLES,
    N_(
        "Each variable's correlation with each component, which some books call its factor "
        "loading. On standardised data it equals PCA_LOADINGS."
    ),
)
def correlations(a: PcaAnalysis) -> Table:
    return a.by_component(a.model.x_correlations)


@formula(
    PCA,
    "CONTRIBUTIONS",
    Topic.VARIABLES,
    N_(
        "Each variable's share of each component; a column sums to 1. For a component's share of "
        "variance, see PCA_VARIANCE."
    ),
)
def contributions(a: PcaAnalysis) -> Table:
    return a.by_component(a.model.rotations**2)


@formula(
    PCA,
    "COS2",
    Topic.VARIABLES,
    N_("The share of each variable that each component shows: the squared correlation."),
)
def cos2(a: PcaAnalysis) -> Table:
    return a.by_component(a.model.x_correlations**2)


@formula(
    PCA,
    "CENTERED",
    Topic.DATA,
    N_("The data as PCA sees it: each column less its mean, and scaled if it is standardised."),
)
def centered(a: PcaAnalysis) -> Table:
    return a.by_row(a.variables, a.x.values)


@formula(
    PCA,
    "SCORES",
    Topic.ROWS,
    N_("The principal component scores: each row's position on each component."),
)
def scores(a: PcaAnalysis) -> Table:
    return a.by_row(a.components(a.model.ncomp), a.model.scores)


@formula(
    PCA, "PROJECT", Topic.NEW, N_("The scores of new samples on the components of data."), new=True
)
def project(a: PcaAnalysis) -> Table:
    new, rows = a.new_samples()
    return a.by_row(a.components(a.model.ncomp), a.model.project(rows), new)


@formula(
    PCA,
    "BIPLOT",
    Topic.VARIABLES,
    N_(
        "The direction in which each variable grows on two components, its correlations with them, "
        "and its cos² in their plane. `axes=1,3` picks another plane."
    ),
)
def biplot(a: PcaAnalysis) -> Table:
    model, axes = a.exactly(max(*a.options.axes, a.ncomp or 1)), [n - 1 for n in a.options.axes]
    names = [a.components(model.ncomp)[axis] for axis in axes]
    found = model.x_correlations[:, axes]
    return a.by_variable(
        [
            *(_("Direction on {component}", component=name) for name in names),
            *(_("Correlation with {component}", component=name) for name in names),
            _("cos² in the plane"),
        ],
        np.column_stack([model.rotations[:, axes], found, np.vecdot(found, found)]),
    )


@formula(
    PCA,
    "NCOMP",
    Topic.COMPONENTS,
    N_(
        "How many components to keep, by three rules: cumulative share (`threshold=0.95`), "
        "eigenvalue above the mean, and parallel analysis."
    ),
)
def ncomp(a: PcaAnalysis) -> Table:
    rules: list[tuple[str, int | None]] = [
        (_("Cumulative ratio of {share:.0%}", share=a.options.threshold), a.reaching_threshold),
        (_("Eigenvalue above the mean"), a.above_mean),
    ]
    if a.is_size_known:
        rules.append((_("Parallel analysis"), a.parallel))
    else:
        rules.append((_("Parallel analysis (needs `sample_size=`)"), None))
    return Table.of(_("Rule"), [_("Components")], rules)


@formula(
    PCA,
    "ROTATED",
    Topic.VARIABLES,
    N_(
        "Loadings after varimax rotation, which ties each variable to few components; "
        "`rotation=promax` lets the components correlate. `extraction=ml` gives common factors."
    ),
)
def rotated(a: PcaAnalysis) -> Table:
    return a.by_variable(a.factor_names, a.factors.pattern)


@formula(
    PCA,
    "ROTATED_SCORES",
    Topic.ROWS,
    N_("Each row's scores on the rotated components of PCA_ROTATED, with a variance of 1."),
)
def rotated_scores(a: PcaAnalysis) -> Table:
    return a.by_row(a.factor_names, a.factors.scores(a.x))


@formula(
    PCA,
    "ADEQUACY",
    Topic.DATA,
    N_(
        "Whether the variables share enough to be worth factoring: KMO, Bartlett's test, and "
        "each variable's MSA. Above 0.6 is the usual demand."
    ),
)
def adequacy(a: PcaAnalysis) -> Table:
    a.check_size_known()
    varies = a.x.varies
    if is_smoothed(a.x):
        raise InputError(no_adequacy_after_smoothing())
    if not a.is_factorable:
        raise InputError(
            _(
                "KMO and Bartlett's test need two or more variables, more rows than variables, and "
                "no variable that the others add up to. Leave out totals and repeated columns."
            )
        )
    matrix = a.x.correlations[np.ix_(varies, varies)]
    each = np.full(len(varies), np.nan)
    overall, each[varies] = factors.sampling_adequacy(matrix)
    measures = ["KMO", _("Bartlett χ²"), _("Degrees of freedom"), "p", *a.variables]
    values = np.array([overall, *factors.sphericity(matrix, a.x), *each])
    return Table(_("Measure"), [_("Value")], measures, values[:, None])


@formula(
    PCA,
    "NONNEGATIVE",
    Topic.COMPARISON,
    N_(
        "The best weights that are never negative, each on what the last left over. Solver "
        "returns these while its non-negative box is ticked; they are not principal components."
    ),
)
def nonnegative(a: PcaAnalysis) -> Table:
    values = np.vstack(nonnegative_components(a.x, a.model.ncomp))
    rows = [*a.variables, _("Share of total variance"), _("Share of remaining variance")]
    return Table(_("Variable"), a.components(a.model.ncomp), rows, values)


@formula(
    PCA,
    "CORRELATION_MATRIX",
    Topic.DATA,
    N_("The correlation of every variable with every other. most=50 thins out a spectrum."),
)
def correlation_matrix(a: PcaAnalysis) -> Table:
    picked = at_even_steps(len(a.x.sd), a.options.most)
    check_size(len(picked), len(picked))
    names = np.take(a.variables, picked).tolist()
    return Table(_("Variable"), names, names, a.x.correlations_of(picked))
