"""The sheets of PLS and PCR."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from xlpls.analyses.common.charts import (
    CLOUD,
    circle_chart,
    leader_chart,
    profile_chart,
    score_chart,
)
from xlpls.analyses.common.clouds import MOST_ARROWS
from xlpls.analyses.common.sheets import framed, new_sample_sheet, outlier_sheet
from xlpls.analyses.regression.analysis import MOST_SEARCHED, RegressionAnalysis
from xlpls.analyses.regression.calibration.sheets import sheets_of_the_test, spectra_sheets
from xlpls.analyses.regression.charts import (
    coefficient_bars,
    coefficient_leaders,
    coefficient_ranking,
    explained_chart,
    loading_bars,
    predicted_chart,
    rmsep_chart,
    vip_chart,
)
from xlpls.analyses.regression.significance import is_tested
from xlpls.catalogue.chart import Chart
from xlpls.catalogue.looks import (
    FIXED,
    P_VALUE,
    PERCENT,
    WHOLE,
)
from xlpls.catalogue.results import Results
from xlpls.catalogue.sheet import Sheet, Shown
from xlpls.catalogue.source import Call
from xlpls.language import _

MOST_CHARTED = 6


@dataclass(frozen=True)
class RegressionLayout:
    results: Results
    family: str
    views: Sequence[Sheet] = ()  # other views of the scores, which follow their sheet

    def sheets(self, title: str) -> list[Sheet]:
        results = self.results
        shown = [
            *self._spectra(),
            self._components(),
            self._predictions(),
            *sheets_of_the_test(results, self.family),
            self._coefficients(),
            self._scores(),
            *self.views,
            self._loadings(),
            outlier_sheet(results, self.family),
            *self._checks(),
            *([self._new_samples()] if results.has_new else []),
        ]
        return framed(results, self.family, title, shown)

    @property
    def _analysis(self) -> RegressionAnalysis:
        analysis: RegressionAnalysis = self.results.analysis(f"{self.family}_SUMMARY")
        return analysis

    @property
    def _as_lines(self) -> bool:
        """A template draws lines, which unlike bars suit any number of variables."""
        return self.results.may(self._analysis.data.x.is_spectrum)

    @property
    def _are_many(self) -> bool:
        """Whether the variables are too many for a bar each, so that the leading ones are shown."""
        return self.results.may(len(self._analysis.data.x.names) > MOST_ARROWS)

    def _has(self, name: str) -> bool:
        return f"{self.family}_{name}" in self.results.formulas

    def _call(self, name: str, rows: int, columns: int) -> Call:
        return Call(f"{self.family}_{name}", (rows, columns))

    def _spectra(self) -> list[Sheet]:
        return spectra_sheets(self.results, self.family)

    def _components(self) -> Sheet:
        responses, tried = (
            self.results.room.responses,
            max(self.results.room.components, MOST_SEARCHED),
        )
        variance = self._call("VARIANCE", tried, responses + 1)
        rmsep = Shown(
            self._call("RMSEP", tried + 1, 3 * responses),
            "RMSEP",
            _("The typical error of a prediction, in the response's own units."),
        )
        q2 = Shown(
            self._call("Q2", tried, responses),
            "Q²",
            _("The cross-validated R². At 0 or below, the mean predicts as well."),
            formats=[FIXED],
        )
        shares = Shown(
            variance, _("Explained variance"), _("Cumulative, in training."), formats=[PERCENT]
        )
        note = _(
            "The minimum tends to overfit. The other two rules take the simplest "
            "model that is about as good."
        )
        if self.results.fixed(self._analysis.searched_size, None):
            note = _(
                "The search chose the number in use, and not these rules. At that number, the "
                "cross-validated error is that of the whole search, and so may stand out."
            )
        rules = Shown(self._call("NCOMP", 3, 1), _("How many to keep"), note, formats=[WHOLE])
        # Unlike a line, a template's bars take their place whether they are used or not.
        bars = self._call("VARIANCE", self.results.room.components, responses + 1)
        charts = [
            rmsep_chart(self._call("PLOT_RMSEP", tried + 1, 4)),
            explained_chart(self.results, self.results.fixed(variance, bars)),
        ]
        return Sheet(_("Components"), [[rules], [rmsep, q2, shares]], charts)

    def _predictions(self) -> Sheet:
        results, a = self.results, self._analysis
        size = results.room.rows, results.room.responses + 1
        cloud = self._call("PLOT_PREDICTED", CLOUD[0], 4)
        clouds = results.for_each(cloud, lambda: a.responses[:MOST_CHARTED])
        charts = [predicted_chart(results, self.family, each) for each in clouds]
        by_row = self._call("DIAGNOSTICS", results.room.rows, 7)
        note = _(
            "A cross-validated value comes from a model that did not see the row. A flag says that "
            "the measured value is too far from it for chance: check that value."
        )
        formats = [None, None, None, None, FIXED, "0.00", WHOLE]
        tables = [
            Shown(each, _("Measured and predicted"), note, formats=formats, shade="flag")
            for each in results.for_each(by_row, lambda: a.responses[:MOST_CHARTED])
        ]
        tables += [
            Shown(self._call("FITTED", *size), _("Fitted"), _("From the model of all rows.")),
            Shown(
                self._call("CV_FITTED", *size),
                _("Cross-validated"),
                _("From a model that did not see the row."),
            ),
            Shown(self._call("RESIDUALS", *size), _("Residuals"), _("Measured minus fitted.")),
        ]
        return Sheet(_("Predictions"), [tables], charts)

    def _coefficients(self) -> Sheet:
        results, room = self.results, self.results.room
        ranking = self._call("PLOT_RANKING", MOST_ARROWS, 2)
        standardized = self._call("STD_COEF", room.variables, room.responses)
        tables = [
            Shown(
                self._call("COEF", room.variables + 1, room.responses),
                _("Coefficients"),
                self._equation_note(),
            ),
            Shown(
                standardized,
                _("Standardised coefficients"),
                _("In standard deviations, so that variables can be compared."),
                shade="signed",
            ),
            Shown(
                self._call("COEF_TEST", room.variables, 4 * room.responses),
                _("Jackknife tests"),
                _(
                    "From how much each coefficient varies between the folds. The p "
                    "values are approximate."
                ),
                formats=[None, None, "0.00", P_VALUE],
            ),
        ]
        if self._as_lines:
            note = _("The regression coefficients along the variables, in the data's units.")
            charts = [profile_chart(results, self.family, _("Coefficients"), note, "coefficient")]
        elif self._are_many:
            charts = [self._coefficient_leaders()]
        else:
            charts = [coefficient_bars(standardized)]
        few_variables = results.may(not self._analysis.data.x.is_spectrum)
        if self._has("VIP"):
            note = _("Above 1, a predictor is more important than the average.")
            vip = self._call("VIP", room.variables, 1)
            tables.insert(2, Shown(vip, "VIP", note, formats=[FIXED], shade="signed"))
            if self._as_lines:
                charts.append(profile_chart(results, self.family, "VIP", note, "VIP"))
            if few_variables:
                charts.append(vip_chart(ranking))
        elif self._as_lines and few_variables:
            charts.append(coefficient_ranking(ranking))
        return Sheet(_("Coefficients"), [tables], charts)

    def _coefficient_leaders(self) -> Chart:
        return coefficient_leaders(self._call("PLOT_COEF_LEADERS", MOST_ARROWS, 1))

    def _equation_note(self) -> str:
        if not self.results.may(bool(self._analysis.options.pretreat)):
            return _("In the data's units: the intercept plus each coefficient times its variable.")
        return _(
            "The intercept plus each coefficient times its variable, taken after any "
            "pre-treatment. For raw spectra, write a predictor workbook."
        )

    def _scores(self) -> Sheet:
        room = self.results.room
        scores = self._call("SCORES", room.rows, room.components)
        correlations = self._call("CORRELATIONS", room.variables + room.responses, room.components)
        tables = [
            Shown(scores, _("Scores"), _("Each row's position on each component.")),
            Shown(
                correlations,
                _("Correlations"),
                _("Of each predictor, then each response, with each component."),
                formats=[FIXED],
                shade="correlation",
            ),
        ]
        # The cover's lead where there is no chart of predictions, as with classes.
        cloud = replace(score_chart(self.results, self.family), on_cover=2)
        charts = [cloud, circle_chart(self.family)]
        return Sheet(_("Scores"), [tables], charts)

    def _loadings(self) -> Sheet:
        room = self.results.room
        loadings = self._call("LOADINGS", room.variables, room.components)
        note = _("How each predictor follows the first three components.")
        if self._as_lines:
            chart = profile_chart(self.results, self.family, _("Loadings"), note, "loading")
        elif self._are_many:
            chart = leader_chart(self.family)
        else:
            chart = loading_bars(loadings, note)
        tables = [
            Shown(
                loadings,
                _("X loadings"),
                _("The regression of each predictor on the scores."),
                shade="signed",
            ),
            Shown(
                self._call("YLOADINGS", room.responses, room.components),
                _("Y loadings"),
                _("The regression of each response on the scores."),
            ),
        ]
        if self._has("WEIGHTS"):
            weights = self._call("WEIGHTS", room.variables, room.components)
            note = _("The unit-length weights that define each component.")
            tables.insert(1, Shown(weights, _("Weights"), note, formats=[FIXED], shade="signed"))
        return Sheet(_("Loadings"), [tables], [chart])

    def _checks(self) -> list[Sheet]:
        # A template would repeat them at every edit.
        if not self.results.fixed(is_tested(self._analysis), False):
            return []
        permutation = Shown(
            self._call("PERMUTATION", 4, 1),
            _("Is the model more than chance?"),
            _(
                "The same analysis after shuffling y. A p below 0.05 says that shuffled "
                "data rarely does as well."
            ),
            # The least p is 1 in runs + 1, which must not show as 0.
            formats=["0." + "0" * max(3, len(str(self._analysis.options.runs or 0)))],
        )
        comparison = Shown(
            Call("REGRESSION_COMPARE", (4, 11)),
            _("Would another method do better?"),
            _(
                "RMSEP on the same folds. With `cv=auto`, above 60 rows these are 10, so PLS may "
                "differ a little from the other sheets. OLS is blank where the predictors are "
                "collinear or too many."
            ),
        )
        return [Sheet(_("Checks"), [[permutation], [comparison]])]

    def _new_samples(self) -> Sheet:
        results = self.results
        room = (results.room.rows, results.room.responses + 1)
        predictions = Shown(
            Call(f"{self.family}_PREDICT", room),
            _("Predictions"),
            _("Expect errors of about the cross-validated one, unless the sample is flagged."),
        )
        if self._analysis.data.classes:
            return new_sample_sheet(results, self.family, predictions)
        intervals = Shown(
            self._call("INTERVAL", results.room.rows, 3 * results.room.responses),
            _("Predictions and their limits"),
            _(
                "For a sample like the known ones, the measured value falls outside its limits "
                "with a chance of alpha, by default 5%."
            ),
        )
        return new_sample_sheet(results, self.family, intervals, predictions)
