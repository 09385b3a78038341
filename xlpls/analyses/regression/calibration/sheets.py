"""The tables that a calibration has where its data calls for them."""

from dataclasses import replace

from xlpls.analyses.common.charts import CLOUD, cloud_chart
from xlpls.analyses.regression.calibration.testing import MOST_TOLD
from xlpls.catalogue.looks import PERCENT, WHOLE
from xlpls.catalogue.results import Results
from xlpls.catalogue.sheet import Shown
from xlpls.catalogue.source import Call
from xlpls.core.search.candidates import MOST_CANDIDATES
from xlpls.language import _


def search_tables(results: Results, family: str) -> list[Shown]:
    """What any search for a pre-treatment found."""
    if not results.may(results.analysis(f"{family}_SUMMARY").options.searches):
        return []
    search = Call(f"{family}_PLOT_SEARCH", (MOST_CANDIDATES, 3), named=f"{family.lower()}_search")
    note = _(
        "The first is in use. The order follows the last column, which adds a little to the "
        "error for each component. The best of many errors is partly luck, so quote the one "
        "in the summary."
    )
    formats = [WHOLE, None, None]
    return [Shown(search, _("Pre-treatments tried"), note, formats=formats, wraps=False)]


def tables_of_the_test(results: Results, family: str) -> list[Shown]:
    a, room = results.analysis(f"{family}_SUMMARY"), results.room
    figures = Call(f"{family}_TEST", (max(7, room.responses), room.responses + 1), optional=True)
    if not results.allows(figures):
        return []
    samples = Call(f"{family}_TEST_FITTED", (room.rows, 3 * room.responses), optional=True)
    by_sample = Shown(samples, _("Test samples"), _("They had no part in making the model."))
    if a.data.classes:
        note = _("True classes in rows, predicted classes in columns.")
        counts = Shown(figures, _("Confusion table"), note, formats=[WHOLE], shade="confusion")
        by_sample = replace(by_sample, formats=[PERCENT], shade="misses")
        return [counts, by_sample]
    note = _(
        "RMSEP is the typical error, bias its constant part and SEP the rest. The slope should be "
        "near 1. RPD is the spread of the measured values over SEP."
    )
    cloud = Call(f"{family}_PLOT_TEST", (CLOUD[0], 3), optional=True)
    title = _("Test set: predicted against measured")
    reading = _("On the line, a prediction is exact. Points that all lie to one side show a bias.")
    charts = [
        # A template may have no test set, and its cover no chart to spare.
        cloud_chart(title, reading, each, guide=True, on_cover=results.fixed(1, 0))
        for each in results.for_each(cloud, lambda: a.responses[:MOST_TOLD])
        if results.allows(each)
    ]
    merit = Shown(figures, _("Figures of merit"), note, shade="counted", charts=charts)
    return [merit, by_sample]
