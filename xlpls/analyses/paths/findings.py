"""What a path model found, in plain sentences, and what went into it.

The data shows only that constructs go together, so no sentence says that one brings about another.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from xlpls.analyses.common.findings import FINDINGS_HELP, ignored_options
from xlpls.analyses.common.summary import SUMMARY_HELP
from xlpls.analyses.paths import cautions
from xlpls.analyses.paths.analysis import PATH, PathAnalysis
from xlpls.analyses.paths.effects import indirect
from xlpls.analyses.paths.model_table import header
from xlpls.analyses.paths.segments import FEWEST_FOR_PATHS, compared_paths, scale_means, segments
from xlpls.analyses.survey.phrases import all_named, fitted, named
from xlpls.catalogue.finding import Finding, Findings, Rank, caution, findings_table
from xlpls.catalogue.formula import Topic, formula
from xlpls.catalogue.table import Table
from xlpls.cells import Cell
from xlpls.core.groups import LEVEL, holm, standing_out, welch
from xlpls.core.paths.fitting import explained, indirect_effects
from xlpls.language import N_, _, figure, sentences

# More than these would crowd the first sheet. The tables have them all.
_MOST_PREDICTED, _MOST_MEDIATED, _MOST_DIFFERING = 6, 3, 2
_NAME, _TOPIC_WIDTH = 32, 24  # letters
_SENTENCE_LETTERS = 250  # since a formula's cell holds 255

_SIDES = {
    1: N_("It is clearly higher in {segments}."),
    -1: N_("It is clearly lower in {segments}."),
}
_PARTLY = N_("{first} is linked to {last} both directly and through {between}.")
_FULLY = N_("{first} is linked to {last} through {between}, with no clear direct path left.")
_UNTESTED = N_("{first} is linked to {last} through {between}; the model has no direct path.")


@formula(PATH, "SUMMARY", Topic.OVERVIEW, SUMMARY_HELP)
def summary(a: PathAnalysis) -> Table:
    rows = a.sample.rows
    lines: list[Sequence[Cell]] = [
        [_("Rows used"), len(rows)],
        [_("Rows dropped"), len(rows.used) - len(rows)],
        [_("Constructs"), len(a.model.rows)],
        [_("Number of items"), len(a.model.columns)],
        [_("Arrows"), len(a.model.arrows)],
        ["weighting", "equal" if a.design.equal_weights else "path"],
        ["missing", a.options.missing],
        ["runs", a.runs],
        [_("Resamples that failed"), a.resamples.failed],
        ["seed", a.options.seed],
    ]
    if a.sample.imputed:
        lines.append([_("Values imputed"), a.sample.imputed])
    if a.sample.weights is not None:
        lines.append([_("Effective number of rows"), round(a.x.effective_rows, 1)])
    return Table.of(_("Entry"), [_("Value")], lines)


@formula(PATH, "FINDINGS", Topic.OVERVIEW, FINDINGS_HELP)
def findings(a: PathAnalysis) -> Table:
    weak = list(cautions.measurement_cautions(a))
    return findings_table(
        _draft(a),
        [*_paths(a), *_mediation(a)] if a.model.arrows else _scales(a),
        _segments(a) if a.options.by else [],
        _method(a),
        cautions.sample_cautions(a),
        weak or _sound_measurement(a),
        cautions.collinearity_cautions(a),
        cautions.resampling_cautions(a),
        _items(a),
        a.sample.answers.notes,
        ignored_options(a.options),
    )


def _draft(a: PathAnalysis) -> Findings:
    topic, draft = _("Model"), a.data.draft
    if draft:
        yield Finding(topic, sentences(_(draft.basis), _("Check it, and name the constructs.")))
        if draft.unused:
            text = _(
                "Not in the draft, since they fit no group or too many lack them: {names}.",
                names=all_named(draft.unused),
            )
            yield Finding(topic, text, Rank.NOTE)
    if not a.model.arrows and len(a.model.rows) > 1:
        text = _(
            "For a path model, type each construct's predictors into the model's column "
            "“{column}”, with commas between.",
            column=header()[2],
        )
        yield Finding(topic, text, Rank.ADVICE)


def _paths(a: PathAnalysis) -> Findings:
    holds, shares = a.inference.p < LEVEL, explained(a.fit)
    text = _(
        "Paths that hold at the 5% level: {count} of {total}.", count=holds.sum(), total=len(holds)
    )
    yield Finding(_("Paths"), text)
    # The final outcomes come first: those that the most other constructs lead up to.
    ones = np.ones(len(holds))
    before = np.count_nonzero(a.design.square(ones) + indirect_effects(ones, a.design), axis=0)
    for target in sorted(a.design.predictors, key=lambda k: -before[k])[:_MOST_PREDICTED]:
        opening = _("The model explains {share:.0%} of it.", share=shares[target])
        for room in range(_SENTENCE_LETTERS, 40, -20):
            text = sentences(opening, *_predictors(a, target, room))
            if len(text) <= _SENTENCE_LETTERS:
                break
        yield Finding(fitted(a.model.names[target], _TOPIC_WIDTH, a.model.names), text)


def _predictors(a: PathAnalysis, target: int, room: int) -> Iterator[str]:
    """Each list of names keeps within the `room`."""
    values, holds = a.fit.coefficients, a.inference.p < LEVEL
    sources, targets = a.design.arrows.T
    kinds = {
        N_("It is higher with more {names}."): holds & (values > 0),
        N_("It is lower with more {names}."): holds & (values < 0),
        N_("No clear path comes from {names}."): ~holds,
    }
    order = np.argsort(-np.abs(values), kind="stable")
    for sentence, chosen in kinds.items():
        if arrows := [k for k in order.tolist() if chosen[k] and targets[k] == target]:
            names = [a.model.names[k] for k in sources[arrows]]
            asides = [figure(values[k], ".2f") for k in arrows if holds[k]]
            shown = all_named(names, asides, room, min(_NAME, room // 2), a.model.names)
            yield _(sentence, names=shown)


def _mediation(a: PathAnalysis) -> Findings:
    """Told by whether the direct path holds too, as in Zhao, Lynch and Chen (2010)."""
    found, names = indirect(a, a.runs), a.model.names
    direct_p = dict(zip(a.model.arrows, a.inference.p, strict=True))
    clear = np.flatnonzero(found.inference.p < LEVEL).tolist()
    if len(found.pairs) and not clear:
        yield Finding(_("Mediation"), _("No indirect effect is clearly different from 0."))
    # Those with a direct arrow come first, since the user has asked how much of it is left.
    clear.sort(key=lambda k: (not found.direct[k], -abs(found.effects[k])))
    for k in clear[:_MOST_MEDIATED]:
        source, target = found.pairs[k].tolist()
        p = direct_p.get((source, target))
        sentence = _UNTESTED if p is None else _PARTLY if p < LEVEL else _FULLY
        link = _(
            sentence,
            first=named(names[source], _NAME, names),
            last=named(names[target], _NAME, names),
            between=all_named(_mediators(a, source, target), room=56, longest=_NAME),
        )
        size = _(
            "Indirect effect {effect:.2f} (95%: {lower:.2f} to {upper:.2f}).",
            effect=found.effects[k],
            lower=found.inference.lower[k],
            upper=found.inference.upper[k],
        )
        yield Finding(_("Mediation"), sentences(link, size))


def _mediators(a: PathAnalysis, source: int, target: int) -> list[str]:
    """Those that carry at least half as much of the effect as the one that carries most."""
    totals = a.fit.paths + indirect_effects(a.fit.coefficients, a.design)
    carried = np.abs(totals[source] * totals[:, target])
    order = np.argsort(-carried, kind="stable")
    return [a.model.names[k] for k in order if 2 * carried[k] >= carried.max()]


def _scales(a: PathAnalysis) -> Findings:
    names, ends = a.model.names, a.sample.answers.ends
    means = np.average(a.scale_scores, axis=0, weights=a.sample.weights)
    if len(names) < 2:
        text = _("{name} has a mean of {mean:.2f}.", name=named(names[0]), mean=means[0])
        yield Finding(_("Means"), text)
        return
    if (ends == ends[0]).all():
        text = _(
            "{highest} has the highest mean ({high:.2f}), and {lowest} the lowest ({low:.2f}).",
            highest=named(names[means.argmax()]),
            high=means.max(),
            lowest=named(names[means.argmin()]),
            low=means.min(),
        )
        yield Finding(_("Means"), text)
    between = np.triu(a.fit.correlations, 1)
    first, second = np.unravel_index(np.abs(between).argmax(), between.shape)
    text = _(
        "The strongest correlation is between {first} and {second} ({value:.2f}).",
        first=named(names[first]),
        second=named(names[second]),
        value=between[first, second],
    )
    yield Finding(_("Correlations"), text)


def _sound_measurement(a: PathAnalysis) -> Findings:
    if (a.is_reflective & (a.design.sizes > 1)).any():
        text = _("The scales meet the usual thresholds of reliability and validity.")
        yield Finding(_("Measurement"), text)


def _segments(a: PathAnalysis) -> Findings:
    found, topic = segments(a), _("Segments")
    column, least = named(found.title, _NAME), a.options.min_base
    if len(found.names) < 2:
        yield caution(
            _(
                "The segments of {column} are not compared, because that would reveal the answers "
                "of fewer than {least} people.",
                column=column,
                least=least,
            )
        )
        return
    if found.too_small:
        text = _(
            "Segments of fewer than {least} people have no figures of their own. There are "
            "{count} of those.",
            least=least,
            count=found.too_small,
        )
        yield Finding(topic, text, Rank.NOTE)
    yield from (Finding(topic, text) for text in _segment_means(a, column))
    if a.model.arrows:
        yield Finding(topic, _segment_paths(a, column))


def _segment_means(a: PathAnalysis, column: str) -> Iterator[str]:
    """Names only the segments that stand out: the extreme one is often just the smallest."""
    groups, names = scale_means(a), a.model.names
    p, marks = holm(welch(groups)[:, 3]), standing_out(groups)
    differing = [k for k in np.argsort(p, kind="stable").tolist() if p[k] < LEVEL]
    if not differing:
        yield _("By {column}, no mean differs by more than chance could explain.", column=column)
    for k in differing[:_MOST_DIFFERING]:
        told = [_("{measure} differs by {column}.", measure=named(names[k], _NAME), column=column)]
        for side, sentence in _SIDES.items():
            if own := np.flatnonzero(marks[k] == side).tolist():
                means = [figure(groups.means[k, s], ".2f") for s in own]
                shown = all_named([segments(a).names[s] for s in own], means, room=55, longest=24)
                told.append(_(sentence, segments=shown))
        yield sentences(*told)
    if others := [names[k] for k in differing[_MOST_DIFFERING:]]:
        yield _("The segments also differ on {items}.", items=all_named(others))


def _segment_paths(a: PathAnalysis, column: str) -> str:
    p = holm(compared_paths(a, a.runs)[1])
    if np.isnan(p).all():
        return _(
            "The paths are not compared. That needs two segments of at least {least} respondents, "
            "in each of which the model can be fitted.",
            least=FEWEST_FOR_PATHS,
        )
    if names := [a.model.route(*a.model.arrows[k]) for k in np.flatnonzero(p < LEVEL)]:
        return _("By {column}, these paths differ: {names}.", column=column, names=all_named(names))
    return _("By {column}, no path differs by more than chance could explain.", column=column)


def _method(a: PathAnalysis) -> Findings:
    count = len(a.x.values)
    if a.design.equal_weights:
        how = _("Each construct is the mean of its standardised items.")
    else:
        how = _("PLS path model on standardised items, with the path weighting scheme.")
    size = _("Respondents: {count:,}.", count=count)
    if a.sample.weights is not None:
        size = _(
            "Respondents: {count:,}, whose weights make them count as {size:,.0f}.",
            count=count,
            size=a.x.effective_rows,
        )
    texts = [sentences(how, size)]
    if a.model.arrows:
        grouped = _(
            "For speed they draw from {count:,} random groups of respondents.",
            count=a.resamples.units,
        )
        runs = _("Limits and p values come from {runs:,} bootstrap resamples.", runs=a.runs)
        texts += [
            sentences(runs, grouped if a.resamples.units < count else ""),
            _("The arrows' directions are assumed. The data shows only what goes together."),
        ]
    if a.sample.imputed:
        text = _(
            "Missing values filled in from the other items: {count:,}. The limits treat them as "
            "real answers.",
            count=a.sample.imputed,
        )
        texts.append(text)
    return (Finding(_("Method"), text, Rank.NOTE) for text in texts)


def _items(a: PathAnalysis) -> Findings:
    model, labels, ends = a.model, a.data.source.labels, a.sample.answers.ends
    blocks = zip(model.names, a.design.blocks, strict=True)
    lists = {
        N_("Reversed as the model says: {names}."): [
            labels[j] for j in model.columns if j in model.reversed
        ],
        N_("Left out as asked: {names}."): [labels[j] for j in model.left_out],
        N_("These mix items on different scales, so their plain mean says little: {names}."): [
            name for name, own in blocks if (np.ptp(ends[own], axis=0) > 0).any()
        ],
    }
    for sentence, names in lists.items():
        if names:
            yield Finding(_("Items"), _(sentence, names=all_named(names)), Rank.NOTE)
