# Written by python -m tools.stubs.
# fmt: off
# ruff: noqa: E501

from pathlib import Path
from typing import Any, TypedDict, Unpack, type_check_only

from pandas import DataFrame

from xlpls.api.call import call as call
from xlpls.errors import InputError as InputError

__version__: str
__all__: list[str]

@type_check_only
class _CodaPlsOptions(TypedDict, total=False):
    y: Any
    zeros: Any
    y_blocks: Any
    x_blocks: Any
    total: Any
    x: Any
    exclude: Any
    exclude_rows: Any
    where: Any
    average: Any
    min_present: Any
    missing: Any
    id: Any
    weights: Any
    folds: Any
    replicates: Any
    test: Any
    seed: Any
    cv: Any
    split: Any
    group: Any
    names: Any
    axes: Any
    bands: Any
    response: Any
    language: Any
    header: Any
    samples: Any
    decimal: Any
    below_detection: Any
    totals: Any
    gap_codes: Any
    matrix: Any
    divisor: Any
    join: Any

@type_check_only
class _AllCodaPlsOptions(_CodaPlsOptions, total=False):
    ncomp: Any

@type_check_only
class CodaPlsModel:
    def findings(self, **options: Unpack[_AllCodaPlsOptions]) -> DataFrame:
        """What the analysis found, in plain sentences."""
    def summary(self, **options: Unpack[_AllCodaPlsOptions]) -> DataFrame:
        """The rows used and dropped, the columns left out and why, and the settings in force."""
    def coef(self, **options: Unpack[_AllCodaPlsOptions]) -> DataFrame:
        """The regression of the y parts on the x parts, both as centred log-ratios (clr)."""
    def coef_test(self, **options: Unpack[_AllCodaPlsOptions]) -> DataFrame:
        """Each coefficient with its jackknife standard error, t and p, from the cross-validation folds. The p values are approximate."""
    def weights(self, **options: Unpack[_AllCodaPlsOptions]) -> DataFrame:
        """The unit-length SIMPLS weights on the x parts' clr coordinates."""
    def factors(self, **options: Unpack[_AllCodaPlsOptions]) -> DataFrame:
        """The PLS factors as two-part compositions: two columns for each component."""
    def fitted(self, **options: Unpack[_AllCodaPlsOptions]) -> DataFrame:
        """Each row's fitted compositions, which sum to 1, or to `total=100`."""
    def scores(self, **options: Unpack[_AllCodaPlsOptions]) -> DataFrame:
        """Each row's position on each component."""
    def r2(self, **options: Unpack[_AllCodaPlsOptions]) -> DataFrame:
        """The share of y's total variance, in Aitchison geometry, explained with 1 … `ncomp` components: in training (R²) and cross-validated (Q²)."""
    def predict(self, new_x: Any, /, **options: Unpack[_AllCodaPlsOptions]) -> DataFrame:
        """The predicted compositions of new samples."""

def coda_pls(y: Any=None, x: Any=None, /, ncomp: int | None=None, **options: Unpack[_CodaPlsOptions]) -> CodaPlsModel:
    """PLS between compositions: `coda_pls(y, x, x_blocks=(10, 8)).fitted()`."""

@type_check_only
class _FactorOptions(TypedDict, total=False):
    zeros: Any
    standardize: Any
    scaling: Any
    rotation: Any
    extraction: Any
    correlation: Any
    ranking: Any
    x: Any
    exclude: Any
    exclude_rows: Any
    where: Any
    average: Any
    min_present: Any
    missing: Any
    id: Any
    weights: Any
    supplementary: Any
    lower_is_better: Any
    test: Any
    seed: Any
    pretreat: Any
    derivative: Any
    window: Any
    polyorder: Any
    group: Any
    names: Any
    axes: Any
    bands: Any
    alpha: Any
    row: Any
    threshold: Any
    language: Any
    header: Any
    samples: Any
    decimal: Any
    below_detection: Any
    totals: Any
    gap_codes: Any
    matrix: Any
    sample_size: Any
    divisor: Any
    join: Any

@type_check_only
class _AllFactorOptions(_FactorOptions, total=False):
    ncomp: Any

@type_check_only
class FactorModel:
    def findings(self, **options: Unpack[_AllFactorOptions]) -> DataFrame:
        """What the analysis found, in plain sentences."""
    def summary(self, **options: Unpack[_AllFactorOptions]) -> DataFrame:
        """The rows used and dropped, the columns left out and why, and the settings in force."""
    def correlations(self, **options: Unpack[_AllFactorOptions]) -> DataFrame:
        """The correlations among the factors."""
    def fit(self, **options: Unpack[_AllFactorOptions]) -> DataFrame:
        """Whether the factors are enough: the χ² test, RMSEA and TLI of maximum likelihood, the size of the residual correlations, and the share of variance explained."""
    def variance(self, **options: Unpack[_AllFactorOptions]) -> DataFrame:
        """The variance that each rotated factor explains, its share, and the cumulative share."""
    def loadings(self, **options: Unpack[_AllFactorOptions]) -> DataFrame:
        """Factor analysis: the pattern matrix of factor loadings (因子負荷量), and each variable's communality and uniqueness. The defaults are maximum likelihood and promax."""
    def structure(self, **options: Unpack[_AllFactorOptions]) -> DataFrame:
        """The structure matrix: each variable's correlation with each factor."""
    def scores(self, **options: Unpack[_AllFactorOptions]) -> DataFrame:
        """Each row's factor scores, by the regression method."""

def factor(data: Any, ncomp: int | None=None, **options: Unpack[_FactorOptions]) -> FactorModel:
    """Exploratory factor analysis, by default maximum likelihood and promax: `factor(data, 3)`."""

@type_check_only
class _PathOptions(TypedDict, total=False):
    best: Any
    scale: Any
    by: Any
    min_base: Any
    weighting: Any
    exclude: Any
    exclude_rows: Any
    where: Any
    missing: Any
    id: Any
    weights: Any
    seed: Any
    runs: Any
    client: Any
    language: Any
    header: Any
    decimal: Any
    totals: Any
    gap_codes: Any

@type_check_only
class _AllPathOptions(_PathOptions, total=False):
    ...

@type_check_only
class PathModel:
    def findings(self, **options: Unpack[_AllPathOptions]) -> DataFrame:
        """What the analysis found, in plain sentences."""
    def summary(self, **options: Unpack[_AllPathOptions]) -> DataFrame:
        """The rows used and dropped, the columns left out and why, and the settings in force."""
    def model(self, **options: Unpack[_AllPathOptions]) -> DataFrame:
        """The model's table. Without one, a draft from the grids, the items' names or the factors: paste it as values, edit it, and pass it as model."""
    def coef(self, **options: Unpack[_AllPathOptions]) -> DataFrame:
        """PLS path model (PLS-SEM): each arrow's path coefficient, effect size f² and VIF, with its bootstrap standard error, t, p and 95% limits."""
    def correlations(self, **options: Unpack[_AllPathOptions]) -> DataFrame:
        """The correlations among the constructs."""
    def effects(self, **options: Unpack[_AllPathOptions]) -> DataFrame:
        """Mediation: the direct, indirect and total effect between constructs that others lie between, with the indirect effect's bootstrap limits and p."""
    def fornell_larcker(self, **options: Unpack[_AllPathOptions]) -> DataFrame:
        """Discriminant validity by Fornell and Larcker: each construct's √AVE, by how much that exceeds its largest correlation with another, and those correlations."""
    def htmt(self, **options: Unpack[_AllPathOptions]) -> DataFrame:
        """Discriminant validity by the heterotrait-monotrait ratio (HTMT). Two constructs are distinct if it is below 0.85 or, for like concepts, 0.90."""
    def means(self, **options: Unpack[_AllPathOptions]) -> DataFrame:
        """Each scale as the plain mean of its items: its mean, standard deviation, number of items and Cronbach's α."""
    def reliability(self, **options: Unpack[_AllPathOptions]) -> DataFrame:
        """Each construct's standardised Cronbach's α, ρA, composite reliability (CR), average variance extracted (AVE), R² and adjusted R²."""
    def routes(self, **options: Unpack[_AllPathOptions]) -> DataFrame:
        """Specific indirect effects: that of each route by itself, with its bootstrap limits and p."""
    def cross_loadings(self, **options: Unpack[_AllPathOptions]) -> DataFrame:
        """Each item's correlation with every construct. That with its own should be the largest."""
    def loadings(self, **options: Unpack[_AllPathOptions]) -> DataFrame:
        """Each item's outer loading and weight, with their bootstrap p, and its VIF, mean, standard deviation and construct."""
    def scale_scores(self, **options: Unpack[_AllPathOptions]) -> DataFrame:
        """Each respondent's mean of each construct's items, after any are reversed."""
    def scores(self, **options: Unpack[_AllPathOptions]) -> DataFrame:
        """Each respondent's standardised score on each construct."""
    def segments(self, **options: Unpack[_AllPathOptions]) -> DataFrame:
        """Each scale's mean in each segment of `by=`, with Welch's test of equal means."""
    def segment_coef(self, **options: Unpack[_AllPathOptions]) -> DataFrame:
        """Multigroup analysis: the path coefficients in each segment of `by=`, and the p of their being equal."""

def path(data: Any, model: Any=None, scale_labels: Any=None, **options: Unpack[_PathOptions]) -> PathModel:
    """A PLS path model of a questionnaire: `path(data, model).coef()`.

    `model` has the columns Construct, Items and Predicted by. Without it, one is drafted."""

@type_check_only
class _PcaOptions(TypedDict, total=False):
    zeros: Any
    scaling: Any
    rotation: Any
    extraction: Any
    correlation: Any
    ranking: Any
    x: Any
    exclude: Any
    exclude_rows: Any
    where: Any
    average: Any
    min_present: Any
    missing: Any
    id: Any
    weights: Any
    supplementary: Any
    lower_is_better: Any
    test: Any
    seed: Any
    pretreat: Any
    derivative: Any
    window: Any
    polyorder: Any
    group: Any
    names: Any
    axes: Any
    bands: Any
    alpha: Any
    row: Any
    threshold: Any
    language: Any
    header: Any
    samples: Any
    decimal: Any
    below_detection: Any
    totals: Any
    gap_codes: Any
    matrix: Any
    sample_size: Any
    divisor: Any
    join: Any

@type_check_only
class _AllPcaOptions(_PcaOptions, total=False):
    ncomp: Any
    standardize: Any

@type_check_only
class PcaModel:
    def findings(self, **options: Unpack[_AllPcaOptions]) -> DataFrame:
        """What the analysis found, in plain sentences."""
    def summary(self, **options: Unpack[_AllPcaOptions]) -> DataFrame:
        """The rows used and dropped, the columns left out and why, and the settings in force."""
    def adequacy(self, **options: Unpack[_AllPcaOptions]) -> DataFrame:
        """Whether the variables share enough to be worth factoring: KMO, Bartlett's test, and each variable's MSA. Above 0.6 is the usual demand."""
    def centered(self, **options: Unpack[_AllPcaOptions]) -> DataFrame:
        """The data as PCA sees it: each column less its mean, and scaled if it is standardised."""
    def correlation_matrix(self, **options: Unpack[_AllPcaOptions]) -> DataFrame:
        """The correlation of every variable with every other. most=50 thins out a spectrum."""
    def ncomp(self, **options: Unpack[_AllPcaOptions]) -> DataFrame:
        """How many components to keep, by three rules: cumulative share (`threshold=0.95`), eigenvalue above the mean, and parallel analysis."""
    def variance(self, **options: Unpack[_AllPcaOptions]) -> DataFrame:
        """Each component's eigenvalue, standard deviation, share of variance (contribution ratio) and cumulative share. For each variable's contribution, see PCA_CONTRIBUTIONS."""
    def biplot(self, **options: Unpack[_AllPcaOptions]) -> DataFrame:
        """The direction in which each variable grows on two components, its correlations with them, and its cos² in their plane. `axes=1,3` picks another plane."""
    def contributions(self, **options: Unpack[_AllPcaOptions]) -> DataFrame:
        """Each variable's share of each component; a column sums to 1. For a component's share of variance, see PCA_VARIANCE."""
    def correlations(self, **options: Unpack[_AllPcaOptions]) -> DataFrame:
        """Each variable's correlation with each component, which some books call its factor loading. On standardised data it equals PCA_LOADINGS."""
    def cos2(self, **options: Unpack[_AllPcaOptions]) -> DataFrame:
        """The share of each variable that each component shows: the squared correlation."""
    def eigenvectors(self, **options: Unpack[_AllPcaOptions]) -> DataFrame:
        """The eigenvectors: the unit-length weights that make the scores. Solver sheets and R princomp call these loadings; compare PCA_LOADINGS."""
    def loadings(self, **options: Unpack[_AllPcaOptions]) -> DataFrame:
        """The principal component loadings: each eigenvector times the root of its eigenvalue. For the unit weights that Solver sheets and R princomp call loadings, see PCA_EIGENVECTORS."""
    def ranking_weights(self, **options: Unpack[_AllPcaOptions]) -> DataFrame:
        """The equation of PCA_RANKING's composite score: each scaled variable's weight, and the intercept and coefficients for the values as they stand in the data."""
    def rotated(self, **options: Unpack[_AllPcaOptions]) -> DataFrame:
        """Loadings after varimax rotation, which ties each variable to few components; `rotation=promax` lets the components correlate. `extraction=ml` gives common factors."""
    def supplementary(self, **options: Unpack[_AllPcaOptions]) -> DataFrame:
        """For the columns in `supplementary=`, which don't shape the components: a number's correlation with the scores, and each category's mean score."""
    def ranking(self, **options: Unpack[_AllPcaOptions]) -> DataFrame:
        """Ranks the rows by a composite score: the mean of their component scores, weighted by the eigenvalues. Name costs and the like in `lower_is_better`. Without ncomp, it uses the components whose eigenvalue is above the mean."""
    def rotated_scores(self, **options: Unpack[_AllPcaOptions]) -> DataFrame:
        """Each row's scores on the rotated components of PCA_ROTATED, with a variance of 1."""
    def scores(self, **options: Unpack[_AllPcaOptions]) -> DataFrame:
        """The principal component scores: each row's position on each component."""
    def new_contributions(self, new_data: Any, /, **options: Unpack[_AllPcaOptions]) -> DataFrame:
        """What each variable adds to the T² and the Q of the new sample given by `row=`, or else of the most outlying one."""
    def new_findings(self, new_data: Any, /, **options: Unpack[_AllPcaOptions]) -> DataFrame:
        """What the analysis found, together with what it found in the new samples."""
    def new_outliers(self, new_data: Any, /, **options: Unpack[_AllPcaOptions]) -> DataFrame:
        """T², Q, their limits and a flag for new samples. A flagged sample is unlike the known ones, so its result is an extrapolation."""
    def project(self, new_data: Any, /, **options: Unpack[_AllPcaOptions]) -> DataFrame:
        """The scores of new samples on the components of data."""
    def outliers(self, **options: Unpack[_AllPcaOptions]) -> DataFrame:
        """Each row's distance within the model (Hotelling T²) and from it (Q), their limits, and 1 where it passes either. At `alpha=0.05`, 5% of clean rows pass each limit."""
    def row_contributions(self, **options: Unpack[_AllPcaOptions]) -> DataFrame:
        """What each variable adds to the T² and the Q of the row given by `row=`, or else of the most outlying row."""
    def nonnegative(self, **options: Unpack[_AllPcaOptions]) -> DataFrame:
        """The best weights that are never negative, each on what the last left over. Solver returns these while its non-negative box is ticked; they are not principal components."""

def pca(data: Any, ncomp: int | None=None, standardize: bool=True, **options: Unpack[_PcaOptions]) -> PcaModel:
    """Principal component analysis of an array or DataFrame: `pca(data).scores()`."""

@type_check_only
class _PcrOptions(TypedDict, total=False):
    y: Any
    classes: Any
    zeros: Any
    scaling: Any
    terms: Any
    priors: Any
    x: Any
    exclude: Any
    exclude_rows: Any
    where: Any
    average: Any
    min_present: Any
    missing: Any
    id: Any
    weights: Any
    folds: Any
    replicates: Any
    test: Any
    seed: Any
    runs: Any
    cv: Any
    split: Any
    pretreat: Any
    derivative: Any
    window: Any
    polyorder: Any
    group: Any
    names: Any
    axes: Any
    bands: Any
    alpha: Any
    row: Any
    response: Any
    language: Any
    header: Any
    samples: Any
    decimal: Any
    below_detection: Any
    totals: Any
    gap_codes: Any
    matrix: Any
    sample_size: Any
    divisor: Any
    join: Any

@type_check_only
class _AllPcrOptions(_PcrOptions, total=False):
    ncomp: Any
    standardize: Any

@type_check_only
class PcrModel:
    def ols_coef(self, **options: Unpack[_AllPcrOptions]) -> DataFrame:
        """Ordinary least squares coefficients, as LINEST gives, in the layout of PLS_COEF."""
    def findings(self, **options: Unpack[_AllPcrOptions]) -> DataFrame:
        """What the analysis found, in plain sentences."""
    def summary(self, **options: Unpack[_AllPcrOptions]) -> DataFrame:
        """The rows used and dropped, the columns left out and why, and the settings in force."""
    def coef(self, **options: Unpack[_AllPcrOptions]) -> DataFrame:
        """The regression equation in the data's units: intercept + SUMPRODUCT gives the prediction. With `pretreat`, it holds for the treated spectra, not the raw ones."""
    def coef_test(self, **options: Unpack[_AllPcrOptions]) -> DataFrame:
        """Each coefficient with its jackknife standard error, t and p, from the cross-validation folds. The p values are approximate."""
    def std_coef(self, **options: Unpack[_AllPcrOptions]) -> DataFrame:
        """Coefficients in standard deviations, so that variables in different units compare."""
    def ncomp(self, **options: Unpack[_AllPcrOptions]) -> DataFrame:
        """How many components to keep, by three rules: the least cross-validated error, the smallest model within one standard error of it, and a randomization test."""
    def variance(self, **options: Unpack[_AllPcrOptions]) -> DataFrame:
        """The cumulative share explained of the predictors (X), and of each response (R²)."""
    def contributions(self, **options: Unpack[_AllPcrOptions]) -> DataFrame:
        """Each predictor's share of each component: its squared unit weight. A column sums to 1."""
    def correlations(self, **options: Unpack[_AllPcrOptions]) -> DataFrame:
        """The correlation of each predictor, then each response, with each component."""
    def loadings(self, **options: Unpack[_AllPcrOptions]) -> DataFrame:
        """The x loadings P: the regression of each predictor on the scores."""
    def yloadings(self, **options: Unpack[_AllPcrOptions]) -> DataFrame:
        """The y loadings: the regression of each response on the scores."""
    def fitted(self, **options: Unpack[_AllPcrOptions]) -> DataFrame:
        """The model's value for each row that it was fitted to."""
    def residuals(self, **options: Unpack[_AllPcrOptions]) -> DataFrame:
        """Measured minus fitted, for each row."""
    def scores(self, **options: Unpack[_AllPcrOptions]) -> DataFrame:
        """Each row's position on each component."""
    def accuracy(self, **options: Unpack[_AllPcrOptions]) -> DataFrame:
        """With y taken as classes: the cross-validated balanced accuracy, and the share of rows that are right, with 1 … `ncomp` components."""
    def class_metrics(self, **options: Unpack[_AllPcrOptions]) -> DataFrame:
        """With y taken as classes: each one's size, sensitivity, specificity and AUC, all cross-validated. The mean sensitivity is the balanced accuracy."""
    def confusion(self, **options: Unpack[_AllPcrOptions]) -> DataFrame:
        """With y taken as classes: the true classes in rows, against the cross-validated ones in columns, and the share that is right."""
    def cv_fitted(self, **options: Unpack[_AllPcrOptions]) -> DataFrame:
        """Each row's cross-validated prediction, from a model that did not see that row."""
    def permutation(self, **options: Unpack[_AllPcrOptions]) -> DataFrame:
        """A test of the whole model: its best Q² in 10 folds, or for classes its best balanced accuracy, against those after shuffling y, `runs=199` times. A small p says that the model is more than chance."""
    def q2(self, **options: Unpack[_AllPcrOptions]) -> DataFrame:
        """The cross-validated R² with 1 … `ncomp` components. At 0 or below, the mean predicts as well."""
    def rmsep(self, **options: Unpack[_AllPcrOptions]) -> DataFrame:
        """The root mean squared error with 0, 1, … `ncomp` components: in training, cross-validated (CV), and CV adjusted for its smaller training sets."""
    def search(self, **options: Unpack[_AllPcrOptions]) -> DataFrame:
        """The usual pre-treatments of spectra, each with its components and cross-validated RMSEP. The first is the one that `pretreat=search` uses, and its label is the options for it."""
    def test(self, *test_set: Any, **options: Unpack[_AllPcrOptions]) -> DataFrame:
        """RMSEP, bias, SEP, slope, R² and RPD on a test set: new samples with their measured values, or else the rows that `test=` marks. For classes, a confusion table."""
    def test_fitted(self, *test_set: Any, **options: Unpack[_AllPcrOptions]) -> DataFrame:
        """Each test sample's measured and predicted values, and the error: predicted − measured."""
    def interval(self, new_x: Any, /, **options: Unpack[_AllPcrOptions]) -> DataFrame:
        """Each new sample's prediction, with limits that hold its measured value 95% of the time (`alpha=0.05`). They come from the cross-validated error, and widen with leverage."""
    def new_contributions(self, new_x: Any, /, **options: Unpack[_AllPcrOptions]) -> DataFrame:
        """What each variable adds to the T² and the Q of the new sample given by `row=`, or else of the most outlying one."""
    def new_findings(self, new_x: Any, /, **options: Unpack[_AllPcrOptions]) -> DataFrame:
        """What the analysis found, together with what it found in the new samples."""
    def new_outliers(self, new_x: Any, /, **options: Unpack[_AllPcrOptions]) -> DataFrame:
        """T², Q, their limits and a flag for new samples. A flagged sample is unlike the known ones, so its result is an extrapolation."""
    def predict(self, new_x: Any, /, **options: Unpack[_AllPcrOptions]) -> DataFrame:
        """The predicted responses of new samples."""
    def diagnostics(self, **options: Unpack[_AllPcrOptions]) -> DataFrame:
        """Each row's measured, fitted and cross-validated value of the `response=` given, its leverage and studentised residual, and 1 where the measured value is in doubt."""
    def outliers(self, **options: Unpack[_AllPcrOptions]) -> DataFrame:
        """Each row's distance within the model (Hotelling T²) and from it (Q), their limits, and 1 where it passes either. At `alpha=0.05`, 5% of clean rows pass each limit."""
    def row_contributions(self, **options: Unpack[_AllPcrOptions]) -> DataFrame:
        """What each variable adds to the T² and the Q of the row given by `row=`, or else of the most outlying row."""
    def predictor(self, path: str | Path, *test_set: Any, **options: Unpack[_AllPcrOptions]) -> None:
        """Write the model as a workbook of ordinary formulas."""

def pcr(y: Any=None, x: Any=None, /, ncomp: int | None=None, standardize: bool=True, **options: Unpack[_PcrOptions]) -> PcrModel:
    """Principal component regression of y on x: `pcr(y, x).coef()`."""

@type_check_only
class _PlsOptions(TypedDict, total=False):
    y: Any
    classes: Any
    zeros: Any
    scaling: Any
    terms: Any
    priors: Any
    x: Any
    exclude: Any
    exclude_rows: Any
    where: Any
    average: Any
    min_present: Any
    missing: Any
    id: Any
    weights: Any
    folds: Any
    replicates: Any
    test: Any
    seed: Any
    runs: Any
    cv: Any
    split: Any
    algorithm: Any
    vip: Any
    pretreat: Any
    derivative: Any
    window: Any
    polyorder: Any
    group: Any
    names: Any
    axes: Any
    bands: Any
    alpha: Any
    row: Any
    response: Any
    language: Any
    header: Any
    samples: Any
    decimal: Any
    below_detection: Any
    totals: Any
    gap_codes: Any
    matrix: Any
    sample_size: Any
    divisor: Any
    join: Any

@type_check_only
class _AllPlsOptions(_PlsOptions, total=False):
    ncomp: Any
    standardize: Any

@type_check_only
class PlsModel:
    def opls_loadings(self, **options: Unpack[_AllPlsOptions]) -> DataFrame:
        """The regression of each predictor on the predictive score and on the orthogonal ones."""
    def opls_splot(self, **options: Unpack[_AllPlsOptions]) -> DataFrame:
        """Each scaled predictor's covariance and correlation with the predictive score. One that is large in both is a strong and reliable marker."""
    def opls_vip(self, **options: Unpack[_AllPlsOptions]) -> DataFrame:
        """Each predictor's importance in the predictive component, as in R's ropls. The squares average 1."""
    def opls_scores(self, **options: Unpack[_AllPlsOptions]) -> DataFrame:
        """The PLS model turned so that one component predicts, rising with y or toward the second class, and the others are unrelated to y: each row's position on these."""
    def findings(self, **options: Unpack[_AllPlsOptions]) -> DataFrame:
        """What the analysis found, in plain sentences."""
    def summary(self, **options: Unpack[_AllPlsOptions]) -> DataFrame:
        """The rows used and dropped, the columns left out and why, and the settings in force."""
    def coef(self, **options: Unpack[_AllPlsOptions]) -> DataFrame:
        """The regression equation in the data's units: intercept + SUMPRODUCT gives the prediction. With `pretreat`, it holds for the treated spectra, not the raw ones."""
    def coef_test(self, **options: Unpack[_AllPlsOptions]) -> DataFrame:
        """Each coefficient with its jackknife standard error, t and p, from the cross-validation folds. The p values are approximate."""
    def std_coef(self, **options: Unpack[_AllPlsOptions]) -> DataFrame:
        """Coefficients in standard deviations, so that variables in different units compare."""
    def ncomp(self, **options: Unpack[_AllPlsOptions]) -> DataFrame:
        """How many components to keep, by three rules: the least cross-validated error, the smallest model within one standard error of it, and a randomization test."""
    def variance(self, **options: Unpack[_AllPlsOptions]) -> DataFrame:
        """The cumulative share explained of the predictors (X), and of each response (R²)."""
    def contributions(self, **options: Unpack[_AllPlsOptions]) -> DataFrame:
        """Each predictor's share of each component: its squared unit weight. A column sums to 1."""
    def correlations(self, **options: Unpack[_AllPlsOptions]) -> DataFrame:
        """The correlation of each predictor, then each response, with each component."""
    def loadings(self, **options: Unpack[_AllPlsOptions]) -> DataFrame:
        """The x loadings P: the regression of each predictor on the scores."""
    def markers(self, **options: Unpack[_AllPlsOptions]) -> DataFrame:
        """With y taken as classes: each variable's VIP, Welch's p, the false discovery rate q, each class's mean and, for two classes, the fold change."""
    def vip(self, **options: Unpack[_AllPlsOptions]) -> DataFrame:
        """Variable importance in projection. The squares average 1, so above 1 is above average."""
    def weights(self, **options: Unpack[_AllPlsOptions]) -> DataFrame:
        """The weights W, of unit length, that define each component."""
    def yloadings(self, **options: Unpack[_AllPlsOptions]) -> DataFrame:
        """The y loadings: the regression of each response on the scores."""
    def fitted(self, **options: Unpack[_AllPlsOptions]) -> DataFrame:
        """The model's value for each row that it was fitted to."""
    def residuals(self, **options: Unpack[_AllPlsOptions]) -> DataFrame:
        """Measured minus fitted, for each row."""
    def scores(self, **options: Unpack[_AllPlsOptions]) -> DataFrame:
        """Each row's position on each component."""
    def yscores(self, **options: Unpack[_AllPlsOptions]) -> DataFrame:
        """The y scores as R gives them: Yq/q′q, made orthogonal to the earlier x scores."""
    def accuracy(self, **options: Unpack[_AllPlsOptions]) -> DataFrame:
        """With y taken as classes: the cross-validated balanced accuracy, and the share of rows that are right, with 1 … `ncomp` components."""
    def class_metrics(self, **options: Unpack[_AllPlsOptions]) -> DataFrame:
        """With y taken as classes: each one's size, sensitivity, specificity and AUC, all cross-validated. The mean sensitivity is the balanced accuracy."""
    def confusion(self, **options: Unpack[_AllPlsOptions]) -> DataFrame:
        """With y taken as classes: the true classes in rows, against the cross-validated ones in columns, and the share that is right."""
    def cv_fitted(self, **options: Unpack[_AllPlsOptions]) -> DataFrame:
        """Each row's cross-validated prediction, from a model that did not see that row."""
    def permutation(self, **options: Unpack[_AllPlsOptions]) -> DataFrame:
        """A test of the whole model: its best Q² in 10 folds, or for classes its best balanced accuracy, against those after shuffling y, `runs=199` times. A small p says that the model is more than chance."""
    def q2(self, **options: Unpack[_AllPlsOptions]) -> DataFrame:
        """The cross-validated R² with 1 … `ncomp` components. At 0 or below, the mean predicts as well."""
    def rmsep(self, **options: Unpack[_AllPlsOptions]) -> DataFrame:
        """The root mean squared error with 0, 1, … `ncomp` components: in training, cross-validated (CV), and CV adjusted for its smaller training sets."""
    def search(self, **options: Unpack[_AllPlsOptions]) -> DataFrame:
        """The usual pre-treatments of spectra, each with its components and cross-validated RMSEP. The first is the one that `pretreat=search` uses, and its label is the options for it."""
    def test(self, *test_set: Any, **options: Unpack[_AllPlsOptions]) -> DataFrame:
        """RMSEP, bias, SEP, slope, R² and RPD on a test set: new samples with their measured values, or else the rows that `test=` marks. For classes, a confusion table."""
    def test_fitted(self, *test_set: Any, **options: Unpack[_AllPlsOptions]) -> DataFrame:
        """Each test sample's measured and predicted values, and the error: predicted − measured."""
    def interval(self, new_x: Any, /, **options: Unpack[_AllPlsOptions]) -> DataFrame:
        """Each new sample's prediction, with limits that hold its measured value 95% of the time (`alpha=0.05`). They come from the cross-validated error, and widen with leverage."""
    def new_contributions(self, new_x: Any, /, **options: Unpack[_AllPlsOptions]) -> DataFrame:
        """What each variable adds to the T² and the Q of the new sample given by `row=`, or else of the most outlying one."""
    def new_findings(self, new_x: Any, /, **options: Unpack[_AllPlsOptions]) -> DataFrame:
        """What the analysis found, together with what it found in the new samples."""
    def new_outliers(self, new_x: Any, /, **options: Unpack[_AllPlsOptions]) -> DataFrame:
        """T², Q, their limits and a flag for new samples. A flagged sample is unlike the known ones, so its result is an extrapolation."""
    def predict(self, new_x: Any, /, **options: Unpack[_AllPlsOptions]) -> DataFrame:
        """The predicted responses of new samples."""
    def diagnostics(self, **options: Unpack[_AllPlsOptions]) -> DataFrame:
        """Each row's measured, fitted and cross-validated value of the `response=` given, its leverage and studentised residual, and 1 where the measured value is in doubt."""
    def outliers(self, **options: Unpack[_AllPlsOptions]) -> DataFrame:
        """Each row's distance within the model (Hotelling T²) and from it (Q), their limits, and 1 where it passes either. At `alpha=0.05`, 5% of clean rows pass each limit."""
    def row_contributions(self, **options: Unpack[_AllPlsOptions]) -> DataFrame:
        """What each variable adds to the T² and the Q of the row given by `row=`, or else of the most outlying row."""
    def select_pcr(self, **options: Unpack[_AllPlsOptions]) -> DataFrame:
        """PLS picks the variables whose VIP is at least `vip=1`, and PCR fits them. The other variables get a coefficient of 0."""
    def svd(self, **options: Unpack[_AllPlsOptions]) -> DataFrame:
        """The singular vectors of X′Y, for x and then y, and its singular values. The first is the first PLS direction; later ones differ, because PLS deflates."""
    def svd_scores(self, **options: Unpack[_AllPlsOptions]) -> DataFrame:
        """The scores Xu of each PLS_SVD component, then the scores Yv."""
    def regression_compare(self, **options: Unpack[_AllPlsOptions]) -> DataFrame:
        """Training and cross-validated RMSEP of OLS, PCR, PLS and PLS-selected PCR, on the same folds: with `cv=auto`, 10 of them above 60 rows. OLS is blank where the predictors are collinear or too many."""
    def regression_simulate(self, **options: Unpack[_AllPlsOptions]) -> DataFrame:
        """The bias and spread of each method's coefficients over `runs=1000` refits (300 above 100 predictors), with normal noise of standard deviation noise=0.2 added to x and y."""
    def predictor(self, path: str | Path, *test_set: Any, **options: Unpack[_AllPlsOptions]) -> None:
        """Write the model as a workbook of ordinary formulas."""

def pls(y: Any=None, x: Any=None, /, ncomp: int | None=None, standardize: bool=True, **options: Unpack[_PlsOptions]) -> PlsModel:
    """Partial least squares regression of y on x: `pls(y, x, 10, cv="loo").rmsep()`."""

@type_check_only
class _SurveyOptions(TypedDict, total=False):
    y: Any
    best: Any
    scale: Any
    items: Any
    by: Any
    min_base: Any
    ncomp: Any
    rotation: Any
    extraction: Any
    correlation: Any
    nps: Any
    x: Any
    exclude: Any
    exclude_rows: Any
    where: Any
    id: Any
    weights: Any
    seed: Any
    runs: Any
    cv: Any
    split: Any
    algorithm: Any
    vip: Any
    client: Any
    names: Any
    response: Any
    language: Any
    header: Any
    decimal: Any
    totals: Any
    divisor: Any

@type_check_only
class _AllSurveyOptions(_SurveyOptions, total=False):
    ...

@type_check_only
class SurveyModel:
    def findings(self, **options: Unpack[_AllSurveyOptions]) -> DataFrame:
        """What a survey export shows, and how its answers were read, in plain sentences."""
    def adequacy(self, **options: Unpack[_AllSurveyOptions]) -> DataFrame:
        """KMO and Bartlett's test for a survey export's items. Blank where some add up to others."""
    def code(self, **options: Unpack[_AllSurveyOptions]) -> DataFrame:
        """A survey export's ratings as numbers, 1 for the most negative or least. “Don't know” and codes such as 99 have no value. `best=low` says that a bare 1 is the best answer."""
    def codebook(self, **options: Unpack[_AllSurveyOptions]) -> DataFrame:
        """How each column of a survey export was read: its role, and its answers' values. Paste it as values, edit it, and pass it as scale_labels."""
    def distribution(self, **options: Unpack[_AllSurveyOptions]) -> DataFrame:
        """The share of each rating's answers on each point of its scale, from a survey export. Where there are several scales, grid=1 gives the commonest under its own wordings."""
    def doubts(self, **options: Unpack[_AllSurveyOptions]) -> DataFrame:
        """What to check in how a survey export was read. Paste it as values beside or above the codebook, enter your replies, and pass both as scale_labels."""
    def frequencies(self, **options: Unpack[_AllSurveyOptions]) -> DataFrame:
        """How many chose each answer of a survey export's single- and multiple-choice questions, and their share of those who answered; with `by=`, also the share in each segment."""
    def items(self, **options: Unpack[_AllSurveyOptions]) -> DataFrame:
        """For each outcome and item of a survey export: how many answered, the mean, the standard deviation, the top-two-box share, and the ends of its scale."""
    def nps(self, **options: Unpack[_AllSurveyOptions]) -> DataFrame:
        """The Net Promoter Score of each 0–10 question on recommending, or of those in `y=`, with its 95% limits and the shares behind it; with `by=`, also of each segment."""
    def effects(self, **options: Unpack[_AllSurveyOptions]) -> DataFrame:
        """The outcome of a survey export, then its items from the most important down: the mean, the outcome's change for one point more (by PLS), and the ends of the scale."""
    def key_drivers(self, **options: Unpack[_AllSurveyOptions]) -> DataFrame:
        """The table of SURVEY_DRIVERS, straight from a survey export. `y=` names the outcomes."""
    def ranking(self, **options: Unpack[_AllSurveyOptions]) -> DataFrame:
        """A survey export's items from the most important down: the quadrant, the share of R² with its 95% interval, the mean, the top-two-box share and the correlation."""
    def components(self, **options: Unpack[_AllSurveyOptions]) -> DataFrame:
        """Each rotated component of a survey export: its variance, its weight in the composite score, and its items' number and α."""
    def component_correlations(self, **options: Unpack[_AllSurveyOptions]) -> DataFrame:
        """The correlations among a survey export's components, which `rotation=promax` allows."""
    def parallel(self, **options: Unpack[_AllSurveyOptions]) -> DataFrame:
        """Parallel analysis of a survey export: the leading eigenvalues, and those that unrelated items reach once in twenty times."""
    def loadings(self, **options: Unpack[_AllSurveyOptions]) -> DataFrame:
        """Rotated loadings of a survey export's items, sorted by component, and communalities."""
    def reliability(self, **options: Unpack[_AllSurveyOptions]) -> DataFrame:
        """For the items of each rotated component of a survey export: the loading, the component's α, its α without the item, and the item's correlation with the sum of the others."""
    def scores(self, **options: Unpack[_AllSurveyOptions]) -> DataFrame:
        """For each respondent of a survey export: 1 for a straight-liner, the variance-weighted composite score (综合得分), and the standardised score on each rotated component."""
    def fit(self, **options: Unpack[_AllSurveyOptions]) -> DataFrame:
        """How well a survey export's items explain each outcome: R² by least squares and by PLS, and PLS's cross-validated Q² and error."""
    def choice_tests(self, **options: Unpack[_AllSurveyOptions]) -> DataFrame:
        """Whether the segments of `by=` differ on each choice question of a survey export: Pearson's chi-squared test, Cramér's V, and p after Holm's correction."""
    def segments(self, **options: Unpack[_AllSurveyOptions]) -> DataFrame:
        """The segments of the column `by=` side by side: their size, and the mean of each outcome, item and component of a survey export."""
    def segment_drivers(self, **options: Unpack[_AllSurveyOptions]) -> DataFrame:
        """Each item's share of R² within each segment of `by=`. A segment is blank if it has under 30 respondents or under 3 for each item."""
    def segment_tests(self, **options: Unpack[_AllSurveyOptions]) -> DataFrame:
        """Whether the segments of `by=` differ on each outcome and item: Welch's F, its p before and after Holm's correction, and the segments that stand out."""
    def segment_top_two(self, **options: Unpack[_AllSurveyOptions]) -> DataFrame:
        """Each rating's top-two-box share within each segment of `by=`."""
    def compare(self, **options: Unpack[_AllSurveyOptions]) -> DataFrame:
        """The errors of OLS, PCR, PLS and PLS-selected PCR on a survey export, on the same folds."""
    def select_pcr(self, **options: Unpack[_AllSurveyOptions]) -> DataFrame:
        """The equation of PLS_SELECT_PCR for a survey export: PLS picks the items, PCR fits them."""

def survey(data: Any, scale_labels: Any=None, **options: Unpack[_SurveyOptions]) -> SurveyModel:
    """A survey export, as a file or a DataFrame: `survey(data, y="Overall").ranking()`.

    `scale_labels` is a codebook, or one scale's answers from the lowest up."""
