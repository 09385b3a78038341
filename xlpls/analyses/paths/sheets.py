"""The sheets of a path model, with the tables in the order that journals expect."""

from dataclasses import replace

import numpy as np

from xlpls.analyses.common.cover import with_cover
from xlpls.analyses.paths import cautions
from xlpls.analyses.paths.analysis import PathAnalysis
from xlpls.analyses.paths.charts import diagram, means_chart
from xlpls.analyses.paths.model_table import header
from xlpls.analyses.paths.plots import MOST_BOXES
from xlpls.analyses.paths.questionnaire import Export
from xlpls.analyses.paths.segments import FEWEST_FOR_PATHS, segments
from xlpls.analyses.survey.codebook.sheet import codebook_sheet
from xlpls.catalogue.looks import FIXED, P_VALUE, WHOLE
from xlpls.catalogue.results import Results
from xlpls.catalogue.sheet import Sheet, Shown
from xlpls.catalogue.source import Call, Given, InputCell, Lower
from xlpls.cells import Cell
from xlpls.language import _
from xlpls.reading.survey.codebook.entries import NO, YES, said

# A template's room.
_CONSTRUCTS, _ARROWS, _PAIRS, _SEGMENTS = MOST_BOXES, 60, 100, 8
_SPARE_ROWS = 4  # of the model's table, for more constructs
_OPEN_ROUTES = 20
_MODEL_LOOKS = [(width, "prose") for width in (20, 34, 50, 11, 18)]
_TWO = "0.00"
_TESTED = '[<0.001]"< 0.001 *";[<0.05]0.000" *";0.000_ _*'


def sheets(results: Results) -> list[Sheet]:
    a: PathAnalysis = results.analysis("PATH_SUMMARY")
    has_arrows = results.may(bool(a.model.arrows))
    found = [_model_used() if results.live else _model(a)]
    found.append(_measurement(results, has_arrows))
    if has_arrows:
        found.append(_paths(results))
    if results.may(bool(a.options.by and segments(a).names[1:])):
        found.append(_segments(results, a, has_arrows))
    is_own = results.may(not a.options.client)
    if is_own:
        found.append(_scores(results))
    if is_own and results.may(isinstance(a.data.source, Export)):
        found.append(codebook_sheet(results))
    settings = Shown(Call("PATH_SUMMARY", (14, 1)), _("Data and settings"), prose=True)
    cover, *rest = with_cover(
        results,
        Call("PATH_FINDINGS", (45, 1)),
        _("Path model") if has_arrows else _("Scales"),
        found,
        charts=[] if has_arrows else [means_chart(a)],
        details=[settings],
        working_notes=is_own,
    )
    is_drawn = has_arrows and results.may(len(a.model.rows) <= MOST_BOXES)
    return [replace(cover, charts=[diagram(results, a)] if is_drawn else []), *rest]


def _model_used() -> Sheet:
    """A template's own model is among its sheets of input. While that is empty, this is a draft."""
    note = _("To change a draft, paste this table's values into the sheet Model, and edit them.")
    call = Call("PATH_MODEL", (_CONSTRUCTS, 4))
    table = Shown(call, _("Constructs and arrows"), note, prose=True, looks=_MODEL_LOOKS)
    return Sheet(_("Model used"), [[table]])


def _model(a: PathAnalysis) -> Sheet:
    rows = [row.cells for row in a.model.rows] + [[None] * 5] * _SPARE_ROWS
    note = _(
        "Edit the yellow cells, then choose Run again. List items as q1, q2, q3 or as q1:q3, and "
        "the constructs that predict this one with commas between. Formative items make up their "
        "construct, and need not go together."
    )
    table = Given("tbl_path_model", [header(), *map(_input_row, rows)])
    return Sheet(
        _("Model"),
        [[Shown(table, _("Constructs and arrows"), note, prose=True, looks=_MODEL_LOOKS)]],
    )


def _input_row(cells: list[Cell]) -> list[InputCell]:
    choices = [(), (), (), (said(NO), said(YES)), ()]
    return [InputCell(cell or None, choices=own) for cell, own in zip(cells, choices, strict=True)]


def _marked(condition: str, digits: str = FIXED) -> str:
    """A number format that sets off a figure which misses its threshold, on paper too."""
    # Calc adds a minus of its own to a conditional section, so none is spelled out here.
    mark = "▼" if condition.startswith("<") else "▲"
    return f'[Red][{condition}]"{mark} "{digits};{digits}'


def _stacked(results: Results, name: str, tables: list[Shown]) -> Sheet:
    """A template's tables stand side by side, since each keeps room to grow downwards."""
    return Sheet(name, results.fixed([[table] for table in tables], [tables]))


def _measurement(results: Results, has_arrows: bool) -> Sheet:
    square, reliable = (_CONSTRUCTS, _CONSTRUCTS), _marked(f"<{cautions.LEAST_RELIABILITY}")
    means = Shown(
        Call("PATH_MEANS", (_CONSTRUCTS, 4)),
        _("Means of the scales"),
        _("Each scale is the mean of its items. ▼ marks an α under 0.7."),
        formats=[_TWO, _TWO, WHOLE, reliable],
    )
    reliability = Shown(
        Call("PATH_RELIABILITY", (_CONSTRUCTS, 6)),
        _("Reliability and convergent validity"),
        _("▼ marks a reliability under 0.7, or an average variance extracted (AVE) under 0.5."),
        formats=[reliable, reliable, reliable, _marked(f"<{cautions.LEAST_AVE}"), FIXED, FIXED],
    )
    correlations = Shown(
        Call("PATH_FORNELL_LARCKER", (_CONSTRUCTS, _CONSTRUCTS + 2)),
        _("Correlations, and discriminant validity (Fornell-Larcker)"),
        _("√AVE should exceed all a construct's correlations. ▼ marks where it does not."),
        formats=[FIXED, f'{FIXED};[Red]"▼ "-{FIXED}', *[FIXED] * _most_constructs(results)],
    )
    htmt = Shown(
        Call("PATH_HTMT", square),
        _("Discriminant validity (HTMT)"),
        _("▲ marks a ratio above 0.85. Up to 0.90 is accepted between like concepts."),
        formats=[_marked(f">{cautions.GOOD_HTMT}")],
    )
    others = [correlations, htmt] if results.may(_most_constructs(results) > 1) else []
    tables = [_loadings(results), reliability, *others]
    tables = [*tables, means] if has_arrows else [means, *tables]
    return _stacked(results, _("Measurement"), tables)


def _loadings(results: Results) -> Shown:
    call = Call("PATH_LOADINGS", (results.room.variables, 8))
    note = _(
        "▼ marks a loading under 0.7. For formative items read the weight and its p, and look for "
        "a VIF under 5."
    )
    formats = [FIXED, P_VALUE, P_VALUE, _TWO, _TWO, _TWO, "_W@"]
    title = _("Loadings and weights")
    if results.live:
        return Shown(call, title, note, formats=[_marked(f"<{cautions.GOOD_LOADING}"), *formats])
    # A report knows which items are formative, and so need not reach the threshold.
    a, cells = results.analysis(call.formula), results.cells(call)
    for j in np.flatnonzero(
        a.is_reflective[a.design.owner] & (a.fit.loadings < cautions.GOOD_LOADING)
    ):
        cells[j + 1][1] = Lower(a.fit.loadings[j])
    return Shown(Given(call.name, cells), title, note, formats=[FIXED, *formats])


def _most_constructs(results: Results) -> int:
    return results.fixed(len(results.analysis("PATH_SUMMARY").model.rows), _CONSTRUCTS)


def _paths(results: Results) -> Sheet:
    tables = [
        Shown(
            Call("PATH_COEF", (_ARROWS, 8), optional=True),
            _("Path coefficients"),
            _(
                "* marks a path that holds at the 5% level, and ▲ a VIF above 5. An f² of 0.02 "
                "is small, 0.15 medium and 0.35 large."
            ),
            formats=[
                *(FIXED, FIXED, _marked(f">{cautions.MOST_VIF}", _TWO)),
                *(FIXED, _TWO, _TESTED, FIXED, FIXED),
            ],
        )
    ]
    effects = Call("PATH_EFFECTS", (_PAIRS, 7), optional=True)
    if results.allows(effects):
        note = _("The limits and the first p are those of the indirect effect.")
        formats = [*[FIXED] * 5, _TESTED, _TESTED]
        tables.append(Shown(effects, _("Indirect and total effects"), note, formats=formats))
    routes = Call("PATH_ROUTES", (_PAIRS, 4), optional=True)
    if results.allows(routes):
        tables.append(
            Shown(
                routes,
                _("Specific indirect effects"),
                _("The product of the coefficients along each route."),
                formats=[FIXED, FIXED, FIXED, _TESTED],
                folded_from=results.fixed(_OPEN_ROUTES + 1, None),
            )
        )
    return _stacked(results, _("Paths"), tables)


def _segments(results: Results, a: PathAnalysis, has_arrows: bool) -> Sheet:
    def formats(of_segments: str, *of_tests: str) -> list[str]:
        if results.live:  # which cannot know where the segments end
            return [FIXED]
        return [*[of_segments] * len(segments(a).names), *of_tests, P_VALUE, _TESTED]

    tables = [
        Shown(
            Call("PATH_SEGMENTS", (_CONSTRUCTS, _SEGMENTS + 5), optional=True),
            _("Means by segment"),
            _("Welch's test of equal means. Holm's correction allows for testing many scales."),
            formats=formats(_TWO, _TWO, WHOLE, "0.0"),
        )
    ]
    if has_arrows:
        note = _(
            "The model is fitted in each segment of at least {least} respondents. The p is that of "
            "the coefficients being equal.",
            least=FEWEST_FOR_PATHS,
        )
        call = Call("PATH_SEGMENT_COEF", (_ARROWS, _SEGMENTS + 2), optional=True)
        tables.append(Shown(call, _("Paths by segment"), note, formats=formats(FIXED)))
    return _stacked(results, _("Segments"), tables)


def _scores(results: Results) -> Sheet:
    room = (results.room.rows, _CONSTRUCTS)
    tables = [
        Shown(
            Call("PATH_SCORES", room),
            _("Construct scores"),
            _("Standardised, with mean 0 and standard deviation 1."),
            formats=[FIXED],
        ),
        Shown(
            Call("PATH_SCALE_SCORES", room),
            _("Means of the items"),
            _("On the answers' own scale, after any reversal."),
            formats=[_TWO],
        ),
    ]
    return Sheet(_("Respondents"), [tables], shares_rows=True)
