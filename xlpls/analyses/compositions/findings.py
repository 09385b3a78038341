"""What a PLS between compositions found, in plain sentences, and what went into it."""

from xlpls.analyses.common.findings import FINDINGS_HELP, data_used, leading
from xlpls.analyses.common.summary import SUMMARY_HELP, summary_table
from xlpls.analyses.compositions.analysis import CODA_PLS, CodaAnalysis
from xlpls.analyses.compositions.tables import r2 as r2_table
from xlpls.analyses.regression.account import model_lines, model_size
from xlpls.catalogue.finding import Finding, Findings, Rank, caution, findings_table
from xlpls.catalogue.formula import Topic, formula
from xlpls.catalogue.table import Table
from xlpls.language import N_, _, bracketed, joined, sentences
from xlpls.reading.columns.compositions import block_slices, closed_widths
from xlpls.reading.columns.names import listed


@formula(CODA_PLS, "SUMMARY", Topic.OVERVIEW, SUMMARY_HELP)
def summary(a: CodaAnalysis) -> Table:
    settings = [
        ("y_blocks", ", ".join(map(str, a.y_widths))),
        ("x_blocks", ", ".join(map(str, a.x_widths))),
        ("zeros", a.options.zeros),
    ]
    return summary_table(a, settings, model_lines(a))


@formula(CODA_PLS, "FINDINGS", Topic.OVERVIEW, FINDINGS_HELP)
def findings(a: CodaAnalysis) -> Table:
    opening = _(
        "{rows:,} rows and {variables:,} predictors were used, the parts as log-ratios.",
        rows=len(a.data.rows),
        variables=len(a.x.sd),
    )
    return findings_table(
        data_used(a, opening), _doubtful_blocks(a), _composition(a), _blocks(a), model_size(a)
    )


def _doubtful_blocks(a: CodaAnalysis) -> Findings:
    """Columns are one composition unless the user parts them, which is easily forgotten."""
    assert a.data.y
    advice = {
        "y_blocks": (a.data.y, N_("To keep them apart, set `y_blocks={widths}`.")),
        "x_blocks": (a.data.x, N_("To keep them apart, set `x_blocks={widths}`.")),
    }
    for option, (parts, remedy) in advice.items():
        if getattr(a.options, option):
            continue
        widths = closed_widths(parts.values)
        if not 1 < max(widths) < sum(widths):
            continue
        whole = next(block for block in block_slices(widths) if block.stop - block.start > 1)
        text = _(
            "{names} add up to a whole by themselves, yet the columns beside them were taken as "
            "parts of it.",
            names=listed(parts.names[whole]),
        )
        yield caution(sentences(text, _(remedy, widths=",".join(map(str, widths)))))


def _blocks(a: CodaAnalysis) -> Findings:
    """Blocks go by position, so say which columns they turned out to hold."""
    sides = [
        (_("Responses"), a.responses, a.y_widths),
        (_("Predictors"), a.data.x.names, a.x_widths),
    ]
    for topic, names, widths in sides:
        blocks = [names[block] for block in block_slices(widths)]
        wholes = [bracketed("", listed(block, 12)).strip() for block in blocks if len(block) > 1]
        if wholes:
            text = _("Parts of one whole: {parts}.", parts=joined(wholes[:4]))
            yield Finding(topic, text, Rank.NOTE)
        if plain := [block[0] for block in blocks if len(block) == 1]:
            yield Finding(topic, _("Ordinary variables: {names}.", names=listed(plain)), Rank.NOTE)


def _composition(a: CodaAnalysis) -> Findings:
    r2, q2 = r2_table(a).values[a.model.ncomp - 1]
    if q2 <= 0:
        yield Finding(
            _("Accuracy"),
            _("The model predicts no better than the mean composition: Q² is {q2:.3f}.", q2=q2),
        )
        return
    text = _(
        "The model explains {r2:.1%} of the responses' total variance (R²), and {q2:.1%} in "
        "cross-validation (Q²).",
        r2=r2,
        q2=q2,
    )
    yield Finding(_("Accuracy"), text)
    effects = a.model.coefficients * a.x.sd[:, None]
    for name, effect in list(zip(a.responses, effects.T, strict=True))[:6]:
        text = _(
            "Its log-ratio changes most, per standard deviation, with {variables}.",
            variables=leading(a.data.x.names, effect, 3, "+.2f"),
        )
        yield Finding(name, text)
