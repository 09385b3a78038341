"""What the search for a pre-treatment found."""

from dataclasses import replace

import numpy as np

from xlpls.analyses.common.options import SEARCH
from xlpls.analyses.regression.analysis import REGRESSIONS, RegressionAnalysis
from xlpls.catalogue.finding import Finding, Findings, Rank
from xlpls.catalogue.formula import Topic, formula
from xlpls.catalogue.table import Table
from xlpls.core.block import Scaling
from xlpls.core.search.candidates import Candidate
from xlpls.core.search.choice import CandidateResult, Search
from xlpls.language import N_, _, joined, sentences

# An error that is lower by less than this share is no reason to prefer a treatment.
SMALL_GAIN = 0.05


@formula(
    REGRESSIONS,
    "SEARCH",
    Topic.VALIDATION,
    N_(
        "The usual pre-treatments of spectra, each with its components and cross-validated RMSEP. "
        "The first is the one that `pretreat=search` uses, and its label is the options for it."
    ),
)
def search_table(a: RegressionAnalysis) -> Table:
    if not a.search:
        a = replace(a, options=a.options.searching(), memo=a.memo.setdefault((SEARCH, a.ncomp), {}))
    assert a.search
    error = _("Cross-validated RMSEP")
    if len(a.responses) > 1:
        error = _("RMSEP of all responses, in standard deviations")
    ranking = a.search.ranking
    return Table(
        _("Options"),
        [_("Components"), error, _("With an allowance for size")],
        [options_text(a, outcome.candidate) for outcome in ranking],
        np.array([[outcome.ncomp, outcome.rmse, outcome.score] for outcome in ranking]),
    )


@formula(
    REGRESSIONS,
    "PLOT_SEARCH",
    Topic.CHARTS,
    N_("For a workbook: the table of SEARCH, if the model is made by a search."),
)
def any_search(a: RegressionAnalysis) -> Table:
    """A template would otherwise search at every edit."""
    if a.search:
        return search_table(a)
    line = [_("None. To try the usual ones, set `pretreat=search`."), None]
    return Table.of(_("Options"), [_("Components")], [line])


def options_text(a: RegressionAnalysis, candidate: Candidate) -> str:
    """The options that give this candidate with no search."""
    steps = [*a.options.before_search().pretreat, *candidate.names]
    settings = [f"pretreat={','.join(steps) or 'none'}"]
    if candidate.window:
        settings += [f"derivative={candidate.derivative}", f"window={candidate.window}"]
    return "; ".join([*settings, f"scaling={candidate.scaling.name.lower()}"])


def search_findings(a: RegressionAnalysis) -> Findings:
    if not a.search:
        if a.data.x.is_spectrum and not a.options.pretreat:
            text = _(
                "Spectra often predict better after a pre-treatment. `pretreat=search` tries the "
                "usual ones and takes the best."
            )
            yield Finding(_("Pre-treatment"), text, Rank.ADVICE)
        return
    winner = a.search.ranking[0]
    text = _(
        "Of {count} ways to treat the spectra, the best is: {treatment}.",
        count=len(a.search.ranking),
        treatment=in_words(winner.candidate),
    )
    yield Finding(_("Pre-treatment"), sentences(text, _gain(a, a.search, winner)))
    text = _(
        "The cross-validated figures include the search: it was repeated without each fold. They "
        "are therefore less flattering than those in the table of pre-treatments."
    )
    yield Finding(_("Pre-treatment"), text, Rank.NOTE)


def in_words(candidate: Candidate) -> str:
    filters = (
        _("smoothing over {window} points", window=candidate.window),
        _("the first derivative over {window} points", window=candidate.window),
        _("the second derivative over {window} points", window=candidate.window),
    )
    scalings = {
        Scaling.UNIT: _("each column standardised"),
        Scaling.PARETO: _("Pareto scaling"),
        Scaling.NONE: _("no scaling"),
    }
    steps = [candidate.scatter.upper()] if candidate.scatter else []
    if candidate.window:
        steps.append(filters[candidate.derivative])
    return joined([*(steps or [_("no treatment")]), scalings[candidate.scaling]])


def _gain(a: RegressionAnalysis, search: Search, winner: CandidateResult) -> str:
    """Against the model that these settings give with no search."""
    plain = next(
        each
        for each in search.ranking
        if not each.candidate.names and each.candidate.scaling is a.options.x_scaling
    )
    if plain is winner or not plain.rmse:
        return ""
    gain = 1 - winner.rmse / plain.rmse
    if gain < SMALL_GAIN:
        return _("Untreated spectra do about as well.")
    # The errors themselves are not quoted, since the winner's is partly luck.
    return _("In the search its error was {gain:.0%} below that of untreated spectra.", gain=gain)
