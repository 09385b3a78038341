"""The sheets that a regression of classes has in the place of a regression's own."""

from dataclasses import replace

from xlpls.analyses.regression.analysis import MOST_SEARCHED
from xlpls.analyses.regression.sheets import RegressionLayout
from xlpls.catalogue.chart import LABEL, At, Axis, Chart, Layer
from xlpls.catalogue.looks import FIXED, PALETTE, PERCENT, WARNING, WHOLE
from xlpls.catalogue.sheet import Sheet, Shown
from xlpls.catalogue.source import Call
from xlpls.language import _, sentences


class ClassLayout(RegressionLayout):
    @property
    def _as_lines(self) -> bool:
        """A template ranks the variables, which suits any number of named ones."""
        return self.results.fixed(self._analysis.data.x.is_spectrum, False)

    def _spectra(self) -> list[Sheet]:
        """Not even a template draws named variables as a spectrum."""
        a = self._analysis
        return super()._spectra() if a.data.x.is_spectrum or a.options.searches else []

    def _components(self) -> Sheet:
        tried = max(self.results.room.components, MOST_SEARCHED)
        accuracy = Shown(
            self._call("ACCURACY", tried, 2),
            _("Accuracy"),
            _("Cross-validated. The balanced accuracy counts each class alike, however small."),
            formats=[PERCENT],
        )
        usual = super()._components()
        rules, (_rmsep, q2, *others) = usual.bands
        note = _(
            "Of each class's 0/1 column. It is low for a class between two others, even if that "
            "is well recognised."
        )
        tables = [accuracy, replace(q2, note=note), *others]
        chart = _accuracy_chart(self._call("PLOT_ACCURACY", tried + 1, 5))
        return replace(usual, bands=[rules, tables], charts=[chart])

    def _predictions(self) -> Sheet:
        rows, classes = self.results.room.rows, self.results.room.responses
        metrics = Shown(
            self._call("CLASS_METRICS", classes + 1, 4),
            _("How well each class is recognised"),
            _(
                "Sensitivity is the share of a class that is found; specificity is the share of "
                "the other rows not taken for it. An AUC of 0.5 is guessing."
            ),
            formats=[WHOLE, PERCENT, PERCENT, FIXED],
        )
        counted = self.results.fixed(len(self._analysis.responses), classes)
        confusion = Shown(
            self._call("CONFUSION", classes, classes + 1),
            _("Confusion table"),
            _("True classes in rows, cross-validated classes in columns."),
            formats=[*[WHOLE] * counted, PERCENT],
            shade="confusion",
        )
        validated = Shown(
            self._call("CV_FITTED", rows, classes + 2),
            _("Cross-validated"),
            _("From a model that did not see the row. A red row was taken for another class."),
            formats=[PERCENT],
            shade="misses",
        )
        fitted = Shown(
            self._call("FITTED", rows, classes + 2),
            _("Fitted"),
            _("From the model of all rows."),
            formats=[PERCENT],
        )
        by_row = [validated, *self.results.fixed([fitted], [])]
        return Sheet(_("Predictions"), [[metrics, confusion], by_row])

    def _equation_note(self) -> str:
        return _("For each class's 0/1 column. A row's class is not found from these alone.")

    def _coefficient_leaders(self) -> Chart:
        """A template cannot name the class on a bar chart's axis."""
        usual = super()._coefficient_leaders()
        if self.results.fixed(True, False):
            note = _("The 20 largest in size. A bar to the right speaks for the class named below.")
            return replace(usual, note=note)
        note = _(
            "The 20 largest in size. A bar to the right speaks for the first class, or for that in "
            "`response=`."
        )
        return replace(usual, note=note, y=Axis())

    def _scores(self) -> Sheet:
        usual = super()._scores()
        cloud, *others = usual.charts
        note = _("These rows were fitted, so the classes look further apart than they are.")
        return replace(usual, charts=[replace(cloud, note=sentences(note, cloud.note)), *others])

    def _checks(self) -> list[Sheet]:
        """Without the comparison of methods, whose errors say nothing of classes."""
        return [replace(sheet, bands=sheet.bands[:1]) for sheet in super()._checks()]

    def _new_samples(self) -> Sheet:
        usual = super()._new_samples()
        (predictions, *others), *below = usual.bands
        note = _(
            "Every sample is given one of the known classes, even a flagged one that belongs to "
            "none."
        )
        predictions = replace(predictions, note=note, formats=[PERCENT])
        return replace(usual, bands=[[predictions, *others], *below])


def _accuracy_chart(accuracy: Call) -> Chart:
    return Chart(
        _("Balanced accuracy by components"),
        _(
            "Trust the cross-validated line, and stop where it levels off. The red diamond marks "
            "the model in use, and the grey line is guessing."
        ),
        [
            Layer(accuracy, "line", "components", "training", colours=PALETTE[1:]),
            Layer(accuracy, "trend", "components", "validated"),
            Layer(accuracy, "mark", "components", "in use", colours=[WARNING]),
            Layer(accuracy, "guide", "components", "guessing"),
        ],
        Axis(At(accuracy, "components"), (0, None), 1),
        Axis(At(accuracy, LABEL), (0, 1), format="0%"),
        on_cover=4,
    )
