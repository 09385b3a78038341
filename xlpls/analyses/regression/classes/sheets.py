"""The tables and charts that a regression of classes has in the place of a regression's own."""

from dataclasses import replace

from xlpls.analyses.regression.charts import roc_chart
from xlpls.analyses.regression.sheets import RegressionLayout
from xlpls.catalogue.chart import LABEL, At, Axis, Chart, Layer
from xlpls.catalogue.looks import FIXED, P_VALUE, PALETTE, PERCENT, WARNING, WHOLE
from xlpls.catalogue.sheet import Shown
from xlpls.catalogue.source import Call
from xlpls.language import _, sentences


class ClassLayout(RegressionLayout):
    def _spectra(self) -> list[Chart]:
        """Not even a template draws named variables as a spectrum."""
        return super()._spectra() if self._analysis.data.x.is_spectrum else []

    def _validation(self) -> list[Shown]:
        classes = self.results.room.responses
        metrics = Shown(
            self._call("CLASS_METRICS", classes + 1, 4),
            _("How well each class is recognised"),
            _(
                "Sensitivity is the share of a class that is found; specificity is the share of "
                "the other rows not taken for it. An AUC of 0.5 is guessing."
            ),
            formats=[WHOLE, PERCENT, PERCENT, FIXED],
            charts=[roc_chart(self.results, self.family)],
        )
        counted = self.results.fixed(len(self._analysis.responses), classes)
        confusion = Shown(
            self._call("CONFUSION", classes, classes + 1),
            _("Confusion table"),
            _("True classes in rows, cross-validated classes in columns."),
            formats=[*[WHOLE] * counted, PERCENT],
            shade="confusion",
        )
        accuracy = Shown(
            self._call("ACCURACY", self._most_tried, 2),
            _("Accuracy"),
            _("Cross-validated. The balanced accuracy counts each class alike, however small."),
            formats=[PERCENT],
            charts=[_accuracy_chart(self._call("PLOT_ACCURACY", self._most_tried + 1, 5))],
        )
        note = _(
            "Of each class's 0/1 column. It is low for a class between two others, even if that "
            "is well recognised."
        )
        explained = replace(self._explained(), charts=())
        return [metrics, confusion, accuracy, self._rules(), self._q2(note), explained]

    def _coefficients(self) -> list[Shown]:
        if not self._has("MARKERS"):
            return super()._coefficients()
        room = self.results.room
        markers = Shown(
            self._call("MARKERS", room.variables, room.responses + 4),
            _("Markers"),
            _(
                "A marker has a VIP above 1 and a small q, which is p adjusted for the number of "
                "variables. The means are of the raw values."
            ),
            formats=[
                FIXED,
                P_VALUE,
                P_VALUE,
                *[None] * (len(self._analysis.responses) + room.responses),
            ],
        )
        return [markers, *super()._coefficients()]

    def _equation_note(self) -> str:
        return _("For each class's 0/1 column. A row's class is not found from these alone.")

    def _predictions(self) -> list[Shown]:
        room = self.results.room
        validated = Shown(
            self._call("CV_FITTED", room.rows, room.responses + 2),
            _("Cross-validated"),
            _("From a model that did not see the row. A red row was taken for another class."),
            formats=[PERCENT],
            shade="misses",
        )
        return [validated]

    def _fitted(self) -> list[Shown]:
        call = self._call("FITTED", self.results.room.rows, self.results.room.responses + 2)
        fitted = Shown(call, _("Fitted"), _("From the model of all rows."), formats=[PERCENT])
        return self.results.fixed([fitted], [])

    def _new_samples(self) -> list[Shown]:
        _intervals, flags, predictions = super()._new_samples()
        note = _(
            "Every sample is given one of the known classes, even a flagged one that belongs to "
            "none."
        )
        return [replace(predictions, note=note, formats=[PERCENT]), flags]

    def _score_charts(self) -> list[Chart]:
        cloud, *others = super()._score_charts()
        note = _("These rows were fitted, so the classes look further apart than they are.")
        return [replace(cloud, note=sentences(note, cloud.note)), *others]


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
