"""The tables on which items go together."""

from xlpls.analyses.survey.charts import scree_chart
from xlpls.analyses.survey.layout import TWO, is_for_client, item_room, survey_call, survey_of
from xlpls.analyses.survey.structure.findings import has_groups
from xlpls.analyses.survey.structure.tables import MOST_EIGENVALUES, has_factors, rotation_method
from xlpls.analyses.survey.study import MOST_ITEMS
from xlpls.catalogue.looks import FIXED, P_VALUE, PERCENT, WHOLE
from xlpls.catalogue.results import Results
from xlpls.catalogue.sheet import Shown
from xlpls.language import _, sentences


def structure_tables(results: Results) -> list[Shown]:
    if is_for_client(results):
        return [_reliability(results)] if has_groups(survey_of(results)) else []
    return [_loadings(results), _reliability(results), *_components(results), *_checks(results)]


def _are_factors(results: Results) -> bool:
    """A template's titles cannot follow its settings, so they speak of components."""
    return results.fixed(has_factors(survey_of(results).options), False)


def _loadings(results: Results) -> Shown:
    call = survey_call(results, "LOADINGS", (item_room(results), 1 + results.room.components))
    title = _("Rotated loadings")
    note = _(
        "How closely each item follows each component; with varimax, their correlation. The "
        "communality is the share of the item that they hold together."
    )
    if _are_factors(results):
        title = _("Factor loadings")
        note = _(
            "The pattern: each item's regression on the factors. The communality is the share of "
            "the item that they hold together."
        )
    naming = _("Say what each component's items have in common with `names=`.")
    return Shown(call, title, sentences(note, naming), formats=[TWO], shade="correlation")


def _reliability(results: Results) -> Shown:
    return Shown(
        survey_call(results, "RELIABILITY", (item_room(results), 5)),
        _("Groups of items, and their reliability"),
        _(
            "With an α above 0.7, a group measures one thing. An item without which α rises fits "
            "it badly. One with a loading below 0 runs the other way, and counts that way in α."
        ),
        formats=["General", *[TWO] * 4],
    )


def _components(results: Results) -> list[Shown]:
    are_factors = _are_factors(results)
    components = Shown(
        survey_call(results, "COMPONENTS", (results.room.components, 6)),
        _("Factors") if are_factors else _("Rotated components"),
        _(
            "An item counts toward the component on which it loads most, if by 0.3 or more. α "
            "turns round those that load below 0; above 0.7, they measure one thing."
        ),
        formats=[FIXED, PERCENT, PERCENT, PERCENT, WHOLE, FIXED],
    )
    if not results.may(rotation_method(survey_of(results).options) == "promax"):
        return [components]
    call = survey_call(results, "COMPONENT_CORRELATIONS", (results.room.components,) * 2)
    title = _("Factor correlations") if are_factors else _("Correlations among the components")
    return [components, Shown(call, title, formats=[TWO], shade="correlation")]


def _checks(results: Results) -> list[Shown]:
    adequacy = Shown(
        survey_call(results, "ADEQUACY", (1, 4)),
        _("Do the items suit this analysis?"),
        _("The usual demands are a KMO above 0.6 and a p below 0.05."),
        formats=[FIXED, "#,##0.0", WHOLE, P_VALUE],
    )
    call = survey_call(results, "PARALLEL", (MOST_EIGENVALUES, 4))
    title, formats = _("Eigenvalues before rotation"), [FIXED, FIXED, PERCENT, PERCENT]
    return [adequacy, Shown(call, title, formats=formats, charts=[scree_chart(call)])]


def scores_table(results: Results) -> Shown:
    return Shown(
        survey_call(results, "SCORES", (results.room.rows, 2 + results.room.components)),
        _("Respondents' scores"),
        _(
            "Standardised. The composite score weights each component by its variance. A "
            "respondent who was left out has none."
        ),
        formats=[WHOLE, *[FIXED] * MOST_ITEMS],
    )
