"""The sheets of PLS and PCR."""

from dataclasses import dataclass, replace

from xlpls.analyses.common.charts import (
    CLOUD,
    circle_chart,
    influence_chart,
    score_chart,
)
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
from xlpls.analyses.regression.analysis import MOST_SEARCHED, RegressionAnalysis
from xlpls.analyses.regression.calibration.sheets import search_tables, tables_of_the_test
from xlpls.analyses.regression.charts import (
    explained_chart,
    permutation_chart,
    predicted_chart,
    rmsep_chart,
    variable_charts,
)
from xlpls.analyses.regression.opls.sheets import OplsView, opls_view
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

    def sheets(self, title: str) -> list[Sheet]:
        results, family = self.results, self.family
        opls = opls_view(results) if family == "PLS" else OplsView()
        test, search = tables_of_the_test(results, family), search_tables(results, family)
        # A template does not know whether it will need these, so it gives them no sheets.
        model = [*self._validation(), *self._checks(), self._y_loadings()]
        model += results.fixed([], [*test, *search])
        by_variable = [*self._coefficients(), *opls.by_variable, *self._loadings()]
        by_variable += [*outlier_causes(results, family), self._correlations()]
        by_row = [*self._predictions(), outliers(results, family), self._scores(), *opls.by_row]
        shown = [
            model_sheet(results, model),
            variables_sheet(by_variable),
            samples_sheet([*by_row, *self._fitted()]),
            Sheet(_("Charts"), [], [*self._score_charts(), *opls.charts, *self._other_charts()]),
            Sheet(_("Test set"), results.fixed([[table] for table in test], [])),
            Sheet(_("Pre-treatment"), results.fixed([search], [])),
            new_samples_sheet(self._new_samples() if results.has_new else []),
        ]
        return with_summary(results, family, title, shown)

    @property
    def _analysis(self) -> RegressionAnalysis:
        analysis: RegressionAnalysis = self.results.analysis(f"{self.family}_SUMMARY")
        return analysis

    def _has(self, name: str) -> bool:
        return f"{self.family}_{name}" in self.results.formulas

    def _call(self, name: str, rows: int, columns: int) -> Call:
        return Call(f"{self.family}_{name}", (rows, columns))

    @property
    def _most_tried(self) -> int:
        return max(self.results.room.components, MOST_SEARCHED)

    # The sheet Model

    def _validation(self) -> list[Shown]:
        tried, responses = self._most_tried, self.results.room.responses
        cloud = self._call("PLOT_PREDICTED", CLOUD[0], 4)
        clouds = self.results.for_each(cloud, lambda: self._analysis.responses[:MOST_CHARTED])
        rmsep = Shown(
            self._call("RMSEP", tried + 1, 3 * responses),
            "RMSEP",
            _("The typical error of a prediction, in the response's own units."),
            charts=[
                rmsep_chart(self._call("PLOT_RMSEP", tried + 1, 4)),
                *(predicted_chart(self.results, self.family, each) for each in clouds),
            ],
        )
        q2 = self._q2(_("The cross-validated R². At 0 or below, the mean predicts as well."))
        return [rmsep, self._rules(), q2, self._explained()]

    def _q2(self, note: str) -> Shown:
        call = self._call("Q2", self._most_tried, self.results.room.responses)
        return Shown(call, "Q²", note, formats=[FIXED])

    def _rules(self) -> Shown:
        note = _(
            "The minimum tends to overfit. The other two rules take the simplest "
            "model that is about as good."
        )
        if self.results.fixed(self._analysis.searched_size, None):
            note = _(
                "The search chose the number in use, and not these rules. At that number, the "
                "cross-validated error is that of the whole search, and so may stand out."
            )
        return Shown(self._call("NCOMP", 3, 1), _("How many to keep"), note, formats=[WHOLE])

    def _explained(self) -> Shown:
        results, room = self.results, self.results.room
        variance = self._call("VARIANCE", self._most_tried, room.responses + 1)
        drawn = results.fixed(variance, self._call("VARIANCE", room.components, room.responses + 1))
        return Shown(
            variance,
            _("Explained variance"),
            _("Cumulative, in training."),
            formats=[PERCENT],
            charts=[explained_chart(results, drawn)],
        )

    def _checks(self) -> list[Shown]:
        # A template would repeat them at every edit.
        if not self.results.fixed(is_tested(self._analysis), False):
            return []
        permutation = Shown(
            self._call("PERMUTATION", 4, 1),
            _("Is the model more than chance?"),
            _(
                "The same analysis after shuffling y. A p below 0.05 says that shuffled "
                "data rarely does as well. With `cv=auto` it takes 10 folds, so its figure may "
                "differ a little from the Summary's."
            ),
            # The least p is 1 in runs + 1, which must not show as 0.
            formats=["0." + "0" * max(3, len(str(self._analysis.options.runs or 0)))],
            charts=[permutation_chart(self.results, self.family)],
        )
        comparison = Shown(
            Call("REGRESSION_COMPARE", (4, 11)),
            _("Would another method do better?"),
            _(
                "RMSEP on the same folds. With `cv=auto`, above 60 rows these are 10, so PLS may "
                "differ a little from the table above. OLS is blank where the predictors are "
                "collinear or too many."
            ),
        )
        # The errors of 0/1 columns say nothing of classes.
        return [permutation] if self._analysis.data.classes else [permutation, comparison]

    def _y_loadings(self) -> Shown:
        room = self.results.room
        call = self._call("YLOADINGS", room.responses, room.components)
        return Shown(call, _("Y loadings"), _("The regression of each response on the scores."))

    # The sheet Variables

    def _coefficients(self) -> list[Shown]:
        room = self.results.room
        tables = [
            Shown(
                self._call("COEF", room.variables + 1, room.responses),
                _("Coefficients"),
                self._equation_note(),
                leading_rows=1,
            ),
            Shown(
                self._call("STD_COEF", room.variables, room.responses),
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
        if self._has("VIP"):
            note = _("Above 1, a predictor is more important than the average.")
            vip = self._call("VIP", room.variables, 1)
            tables.insert(2, Shown(vip, "VIP", note, formats=[FIXED], shade="signed"))
        return tables

    def _equation_note(self) -> str:
        if self.results.fixed(self._analysis.options.terms != "linear", False):
            return _("The factors are centred on their means before they are multiplied.")
        if not self.results.may(bool(self._analysis.options.pretreat)):
            return _("In the data's units: the intercept plus each coefficient times its variable.")
        return _(
            "The intercept plus each coefficient times its variable, taken after any "
            "pre-treatment. For raw spectra, write a predictor workbook."
        )

    def _loadings(self) -> list[Shown]:
        room = self.results.room.variables, self.results.room.components
        note = _("The regression of each predictor on the scores.")
        tables = [Shown(self._call("LOADINGS", *room), _("X loadings"), note, shade="signed")]
        if self._has("WEIGHTS"):
            note = _("The unit-length weights that define each component.")
            weights = self._call("WEIGHTS", *room)
            tables.append(Shown(weights, _("Weights"), note, formats=[FIXED], shade="signed"))
        return tables

    def _correlations(self) -> Shown:
        room = self.results.room
        return Shown(
            self._call("CORRELATIONS", room.variables + room.responses, room.components),
            _("Correlations"),
            _("Of each predictor, then each response, with each component."),
            formats=[FIXED],
            shade="correlation",
        )

    # The sheets Samples and New samples

    def _predictions(self) -> list[Shown]:
        by_row = self._call("DIAGNOSTICS", self.results.room.rows, 7)
        note = _(
            "A cross-validated value comes from a model that did not see the row. A flag says that "
            "the measured value is too far from it for chance: check that value."
        )
        formats = [None, None, None, None, FIXED, "0.00", WHOLE]
        return [
            Shown(each, _("Measured and predicted"), note, formats=formats, shade="flag")
            for each in self.results.for_each(
                by_row, lambda: self._analysis.responses[:MOST_CHARTED]
            )
        ]

    def _scores(self) -> Shown:
        scores = self._call("SCORES", self.results.room.rows, self.results.room.components)
        return Shown(scores, _("Scores"), _("Each row's position on each component."))

    def _fitted(self) -> list[Shown]:
        size = self.results.room.rows, self.results.room.responses + 1
        return [
            Shown(self._call("FITTED", *size), _("Fitted"), _("From the model of all rows.")),
            Shown(
                self._call("CV_FITTED", *size),
                _("Cross-validated"),
                _("From a model that did not see the row."),
            ),
            Shown(self._call("RESIDUALS", *size), _("Residuals"), _("Measured minus fitted.")),
        ]

    def _new_samples(self) -> list[Shown]:
        room = self.results.room
        intervals = Shown(
            self._call("INTERVAL", room.rows, 3 * room.responses),
            _("Predictions and their limits"),
            _(
                "For a sample like the known ones, the measured value falls outside its limits "
                "with a chance of alpha, by default 5%."
            ),
        )
        predictions = Shown(
            self._call("PREDICT", room.rows, room.responses + 1),
            _("Predictions"),
            _("Expect errors of about the cross-validated one, unless the sample is flagged."),
        )
        return [intervals, new_outliers(self.results, self.family), predictions]

    # The sheet Charts

    def _score_charts(self) -> list[Chart]:
        # The cover's lead where there is no chart of predictions, as with classes.
        cloud = replace(score_chart(self.results, self.family), on_cover=2)
        has_names = self.results.may(not self._analysis.data.x.is_spectrum)
        return [cloud, circle_chart(self.family)] if has_names else [cloud]

    def _other_charts(self) -> list[Chart]:
        results, family = self.results, self.family
        return [
            *variable_charts(results, family),
            influence_chart(results, family),
            *self._spectra(),
            *(monitor_charts(results, family) if results.has_new else []),
        ]

    def _spectra(self) -> list[Chart]:
        return spectra_charts(self.results, self.family)
